//! The wkt and geojson crates, timed for the benchmark that starts this.
//!
//! It takes the same requests as peers.py.

use std::error::Error;
use std::str::FromStr;
use std::time::Instant;

use geo_types::{Geometry, GeometryCollection, Polygon};

fn read(text: &str) -> Result<Geometry, Box<dyn Error>> {
    if text.starts_with('{') {
        let document = geojson::GeoJson::from_str(text)?;
        let mut collection = GeometryCollection::try_from(&document)?;
        return Ok(collection.0.remove(0));
    }
    Ok(wkt::Wkt::<f64>::from_str(text)?.try_into()?)
}

/// Each x and y of the shell as an f64, in this machine's byte order.
fn shell_bytes(polygon: &Polygon) -> Vec<u8> {
    let mut bytes = Vec::new();
    for coordinate in polygon.exterior().coords() {
        bytes.extend(coordinate.x.to_ne_bytes());
        bytes.extend(coordinate.y.to_ne_bytes());
    }
    bytes
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut text = String::new();
    for request in std::io::stdin().lines() {
        let is_set_up = request? != "\"run\"";
        if is_set_up {
            text = std::fs::read_to_string("data")?;
        }

        let start = Instant::now();
        let geometry = read(&text)?;
        let seconds = start.elapsed().as_secs_f64();

        if is_set_up && let Geometry::Polygon(polygon) = &geometry {
            std::fs::write("answers", shell_bytes(polygon))?;
        }

        // Before the reply, after which the other side's clock starts.
        drop(geometry);
        println!("{seconds}");
    }
    Ok(())
}
