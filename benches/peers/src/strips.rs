//! `strip`: the triangles of a thick line, against lyon.

use lyon_tessellation::path::Path;
use lyon_tessellation::{
    BuffersBuilder, LineJoin, StrokeOptions, StrokeTessellator, StrokeVertex, VertexBuffers, math,
};
use polylab::geom::construct::strip::{StripVertex, build_strip};
use polylab::geom::construct::stroke::{Cap, Join, Stroke};
use polylab::geom::{Chain, Point, point};

use crate::inputs::Inputs;
use crate::race::{Bench, race, time};

/// lyon works in f32 and merges near points, so both sides get a line with edges about this long.
const MEAN_EDGE: f64 = 40.0;

const STROKE: Stroke = Stroke {
    width: 10.0,
    join: Join::Miter,
    cap: Cap::Butt,
};

/// lyon's triangles. A vertex is x, y, the distance along the line, and the side.
type Mesh = VertexBuffers<[f32; 4], u32>;

/// Reports the row of `strip`, if it is wanted. The line is the map's longest ring.
pub fn run(bench: &Bench, inputs: &Inputs) {
    if !bench.wants("strip") {
        return;
    }

    let rings = inputs.map.chains().iter();
    if let Some(ring) = rings.max_by_key(|ring| ring.edge_count()) {
        against_lyon(bench, &scaled_line(ring));
    }
}

fn scaled_line(ring: &Chain) -> Vec<Point> {
    let length: f64 = ring.edges().map(|(a, b)| a.distance(b)).sum();
    let scale = MEAN_EDGE * ring.edge_count() as f64 / length;
    let centre = ring.bounds().centre();

    let scaled = |&p: &Point| point(0.0, 0.0) + (p - centre) * scale;
    ring.vertices().iter().map(scaled).collect()
}

fn against_lyon(bench: &Bench, line: &[Point]) {
    let mut strip = Vec::new();
    let ours = || time(|| build_strip(line, STROKE, &mut strip));

    let path = lyon_path(line);
    let options = StrokeOptions::default()
        .with_line_width(STROKE.width as f32)
        .with_line_join(LineJoin::Miter);
    let mut tessellator = StrokeTessellator::new();
    let mut mesh = Mesh::new();
    let theirs = || {
        mesh.clear();
        time(|| {
            let mut builder = BuffersBuilder::new(&mut mesh, lyon_vertex);
            tessellator.tessellate_path(&path, &options, &mut builder)
        })
    };

    let times = race(ours, theirs);
    let differs = (strip_area(&strip) / mesh_area(&mesh) - 1.0).abs() > 0.05;
    bench.report(["strip", "map", "lyon"], times, usize::from(differs));
}

fn lyon_path(line: &[Point]) -> Path {
    let mut builder = Path::builder();
    builder.begin(math::point(line[0].x as f32, line[0].y as f32));
    for p in &line[1..] {
        builder.line_to(math::point(p.x as f32, p.y as f32));
    }
    builder.end(false);
    builder.build()
}

fn lyon_vertex(vertex: StrokeVertex) -> [f32; 4] {
    let at = vertex.position();
    [at.x, at.y, vertex.advancement(), vertex.side().to_f32()]
}

fn strip_area(strip: &[StripVertex]) -> f64 {
    let mut area = 0.0;
    for corners in strip.windows(3) {
        area += triangle_area(corners[0].at, corners[1].at, corners[2].at);
    }
    area
}

fn mesh_area(mesh: &Mesh) -> f64 {
    let at = |index: u32| {
        let [x, y, ..] = mesh.vertices[index as usize];
        point(x.into(), y.into())
    };

    let mut area = 0.0;
    for corners in mesh.indices.chunks(3) {
        area += triangle_area(at(corners[0]), at(corners[1]), at(corners[2]));
    }
    area
}

fn triangle_area(a: Point, b: Point, c: Point) -> f64 {
    (b - a).cross(c - a).abs() / 2.0
}
