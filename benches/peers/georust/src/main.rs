//! The wkt and geojson crates, timed for the benchmark that starts this. It speaks as peers.py does.

use std::error::Error;
use std::str::FromStr;
use std::time::Instant;

use geo_types::{Geometry, GeometryCollection};

fn read(text: &str) -> Result<Geometry, Box<dyn Error>> {
    if text.starts_with('{') {
        return Ok(
            GeometryCollection::try_from(&geojson::GeoJson::from_str(text)?)?
                .0
                .remove(0),
        );
    }
    Ok(wkt::Wkt::<f64>::from_str(text)?.try_into()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut text = String::new();
    for request in std::io::stdin().lines() {
        let sets_up = request? != "\"run\"";
        if sets_up {
            text = std::fs::read_to_string("data")?;
        }
        let start = Instant::now();
        let geometry = read(&text)?;
        let seconds = start.elapsed().as_secs_f64();
        if let (true, Geometry::Polygon(polygon)) = (sets_up, geometry) {
            let coordinates = polygon.exterior().coords().flat_map(|c| [c.x, c.y]);
            std::fs::write(
                "answers",
                coordinates.flat_map(f64::to_ne_bytes).collect::<Vec<u8>>(),
            )?;
        }
        println!("{seconds}");
    }
    Ok(())
}
