//! The shapes that are measured on. Those that are generated are the same in every run.

use std::f64::consts::TAU;
use std::path::Path;

use fastrand::Rng;
use polylab::formats::{self, Format, WriteOptions};
use polylab::geom::{Outline, Point, Rect, Vector, point, vector};
use polylab::scene::{Geometry, Scene, Shape};
use polylab::store;

use crate::Outcome;

pub struct Inputs {
    pub gon16: Outline,
    pub map: Outline,
    pub coast: Outline,
    pub star: Outline,
    pub world: Scene,
    pub gons: Scene,
}

impl Inputs {
    pub fn new(map: Option<&Path>, world: Option<&Path>) -> Outcome<Inputs> {
        let load = |path: &Path| {
            store::load(path, Default::default(), &Default::default()).map(|loaded| loaded.scene)
        };
        let map = match map.map(load).transpose()? {
            Some(scene) => scene
                .shapes()
                .first()
                .ok_or("the map has no shape")?
                .geometry
                .outline()
                .clone(),
            None => coastline(40_000, 2),
        };
        let island = |number: u32| {
            let centre = vector(f64::from(number % 20), f64::from(number / 20)) * 270.0;
            Geometry::Polygon(coastline(400, number.into()).map(|p| p + centre))
        };
        let world = world
            .map(load)
            .transpose()?
            .unwrap_or_else(|| scene_of((0..240).map(island)));
        let mut rng = Rng::with_seed(3);
        let gon = |_| {
            let (centre, radius) = (
                point(rng.f64() * 1920.0, rng.f64() * 1080.0),
                50.0 + rng.f64() * 250.0,
            );
            Geometry::Polygon(round(10, centre, |_| radius * (0.6 + 0.4 * rng.f64())))
        };
        let gons = scene_of((0..1000).map(gon));
        let star = round(20_000, point(0.0, 0.0), |corner| {
            if corner % 2 == 0 {
                100.0
            } else {
                20.0 + 30.0 * rng.f64()
            }
        });
        Ok(Inputs {
            gon16: round(16, point(0.0, 0.0), |_| 100.0),
            map,
            coast: coastline(1_000_000, 1),
            star,
            world,
            gons,
        })
    }
}

pub fn scene_of(geometries: impl IntoIterator<Item = Geometry>) -> Scene {
    Scene::new(geometries.into_iter().map(Shape::new), Default::default())
}

pub fn scene_of_one(outline: &Outline) -> Scene {
    scene_of([Geometry::Polygon(outline.clone())])
}

pub fn round(corners: usize, centre: Point, mut radius: impl FnMut(usize) -> f64) -> Outline {
    Outline::from_ring(
        (0..corners)
            .map(|n| centre + Vector::at_degrees(n as f64 * 360.0 / corners as f64) * radius(n))
            .collect(),
    )
}

/// A simple ring, as rough at every scale as a real coast: each edge is bent at its middle, again
/// and again, which gives a fractal dimension near 1.2.
pub fn coastline(vertices: usize, seed: u64) -> Outline {
    let mut rng = Rng::with_seed(seed);
    let corner = |n: u8| point(0.0, 0.0) + Vector::at_degrees(f64::from(n) * 60.0 + TAU) * 100.0;
    // Each vertex, and the side to which the edge after it bends next.
    let mut ring: Vec<(Point, f64)> = (0..6).map(|n| (corner(n), 1.0)).collect();
    while ring.len() < vertices {
        let mut wanted = vertices - ring.len();
        let mut finer = Vec::with_capacity(ring.len() * 2);
        for (index, &(from, side)) in ring.iter().enumerate() {
            let to = ring[(index + 1) % ring.len()].0;
            finer.push((from, -side));
            if rng.usize(..ring.len() - index) < wanted {
                wanted -= 1;
                // Each half stays within the triangle of this bend, so the ring cannot cross itself.
                finer.push((
                    from.lerp(to, 0.45 + 0.1 * rng.f64())
                        + (to - from).left() * (side * (0.2 + 0.14 * rng.f64())),
                    -side,
                ));
            }
        }
        ring = finer;
    }
    Outline::from_ring(ring.into_iter().map(|vertex| vertex.0).collect())
}

pub fn anywhere(rng: &mut Rng, area: Rect) -> Point {
    area.min + vector(rng.f64() * area.size().x, rng.f64() * area.size().y)
}

pub fn encoded(scene: &Scene, format: Format) -> Outcome<Vec<u8>> {
    Ok(formats::write(
        scene,
        format,
        &WriteOptions {
            path: Some(Path::new("/")),
            ..Default::default()
        },
    )?
    .bytes)
}

pub fn bytes_of(points: impl IntoIterator<Item = Point>) -> Vec<u8> {
    points
        .into_iter()
        .flat_map(|p| [p.x, p.y])
        .flat_map(f64::to_ne_bytes)
        .collect()
}
