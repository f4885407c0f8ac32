//! The shapes that are measured on. Those that are generated are the same in every run.

use std::f64::consts::TAU;
use std::path::Path;

use fastrand::Rng;
use polylab::formats::{self, Format, ReadOptions, WriteOptions};
use polylab::geom::{Outline, Point, Rect, Vector, point, vector};
use polylab::scene::{Geometry, Scene, Settings, Shape};
use polylab::store::{self, Progress};

use crate::Outcome;

/// Each input, under the name that its rows have.
pub struct Inputs {
    /// A regular 16-gon.
    pub gon16: Outline,
    /// One real outline, or a stand-in.
    pub map: Outline,
    /// A coastline of a million vertices.
    pub coast: Outline,
    /// 10,000 spikes.
    pub star: Outline,
    /// Many real shapes, or a stand-in.
    pub world: Scene,
    /// A thousand overlapping 10-gons.
    pub gons: Scene,
}

impl Inputs {
    /// Reads the files that are given, and generates the rest.
    pub fn new(map: Option<&Path>, world: Option<&Path>) -> Outcome<Inputs> {
        let map = match map {
            Some(path) => {
                let scene = load(path)?;
                let shape = scene.shapes().first().ok_or("the map has no shape")?;
                shape.geometry.outline().clone()
            }
            None => coastline(40_000, 2),
        };
        let world = match world {
            Some(path) => load(path)?,
            None => scene_of((0..240).map(island)),
        };

        let mut rng = Rng::with_seed(3);
        let gons = scene_of((0..1000).map(|_| random_decagon(&mut rng)));
        let star = star(&mut rng);

        Ok(Inputs {
            gon16: radial_polygon(16, point(0.0, 0.0), |_| 100.0),
            map,
            coast: coastline(1_000_000, 1),
            star,
            world,
            gons,
        })
    }
}

fn load(path: &Path) -> Outcome<Scene> {
    let loaded = store::load(path, ReadOptions::default(), &Progress::default())?;
    Ok(loaded.scene)
}

fn island(number: u32) -> Geometry {
    let centre = vector(f64::from(number % 20), f64::from(number / 20)) * 270.0;
    Geometry::Polygon(coastline(400, number.into()).map(|p| p + centre))
}

fn random_decagon(rng: &mut Rng) -> Geometry {
    let centre = point(rng.f64() * 1920.0, rng.f64() * 1080.0);
    let radius = 50.0 + rng.f64() * 250.0;
    let outline = radial_polygon(10, centre, |_| radius * (0.6 + 0.4 * rng.f64()));
    Geometry::Polygon(outline)
}

fn star(rng: &mut Rng) -> Outline {
    radial_polygon(20_000, point(0.0, 0.0), |corner| {
        if corner % 2 == 0 {
            100.0
        } else {
            20.0 + 30.0 * rng.f64()
        }
    })
}

/// A scene with a plain shape for each geometry.
pub fn scene_of(geometries: impl IntoIterator<Item = Geometry>) -> Scene {
    Scene::new(geometries.into_iter().map(Shape::new), Settings::default())
}

/// A scene of one polygon.
pub fn scene_of_one(outline: &Outline) -> Scene {
    scene_of([Geometry::Polygon(outline.clone())])
}

/// A ring whose corners are at equal angles about a centre, each at its own radius.
pub fn radial_polygon(
    corners: usize,
    centre: Point,
    mut radius: impl FnMut(usize) -> f64,
) -> Outline {
    let mut ring = Vec::with_capacity(corners);
    for corner in 0..corners {
        let direction = Vector::at_degrees(corner as f64 * 360.0 / corners as f64);
        ring.push(centre + direction * radius(corner));
    }
    Outline::from_ring(ring)
}

#[derive(Clone, Copy)]
struct CoastVertex {
    at: Point,
    /// 1 if the edge after it next bends to the left, and -1 if to the right.
    side: f64,
}

/// A simple ring, as rough at every scale as a real coast: each edge is bent at its middle, again
/// and again, which gives a fractal dimension near 1.2.
pub fn coastline(vertices: usize, seed: u64) -> Outline {
    let mut ring = Vec::new();
    for corner in 0..6 {
        let at = point(0.0, 0.0) + Vector::at_degrees(f64::from(corner) * 60.0 + TAU) * 100.0;
        ring.push(CoastVertex { at, side: 1.0 });
    }

    let mut rng = Rng::with_seed(seed);
    while ring.len() < vertices {
        ring = bend_edges(&ring, vertices - ring.len(), &mut rng);
    }
    Outline::from_ring(ring.into_iter().map(|vertex| vertex.at).collect())
}

/// Bends `wanted` edges that are chosen at random, or all if there are no more than that.
fn bend_edges(ring: &[CoastVertex], mut wanted: usize, rng: &mut Rng) -> Vec<CoastVertex> {
    let mut finer = Vec::with_capacity(ring.len() * 2);
    for (index, vertex) in ring.iter().enumerate() {
        let from = vertex.at;
        let to = ring[(index + 1) % ring.len()].at;
        let side = -vertex.side;
        finer.push(CoastVertex { at: from, side });

        if rng.usize(..ring.len() - index) < wanted {
            wanted -= 1;

            // Each half stays within the triangle of this bend, so the ring cannot cross itself.
            let middle = from.lerp(to, 0.45 + 0.1 * rng.f64());
            let height = vertex.side * (0.2 + 0.14 * rng.f64());
            let at = middle + (to - from).left() * height;
            finer.push(CoastVertex { at, side });
        }
    }
    finer
}

/// A point that is equally likely to be anywhere in the area.
pub fn random_point(rng: &mut Rng, area: Rect) -> Point {
    area.min + vector(rng.f64() * area.size().x, rng.f64() * area.size().y)
}

/// The scene as a file in that format would hold it.
pub fn encoded(scene: &Scene, format: Format) -> Outcome<Vec<u8>> {
    let options = WriteOptions {
        path: Some(Path::new("/")),
        ..WriteOptions::default()
    };
    Ok(formats::write(scene, format, &options)?.bytes)
}

/// Each x and y as an f64, in this machine's byte order.
pub fn bytes_of(points: impl IntoIterator<Item = Point>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for p in points {
        bytes.extend(p.x.to_ne_bytes());
        bytes.extend(p.y.to_ne_bytes());
    }
    bytes
}
