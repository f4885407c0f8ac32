//! Meshes, and Wavefront OBJ.

use std::fmt::Write;

use super::notices::{Loss, Notices};
use super::shared::limits::checkpoint_at;
use super::shared::number;
use crate::geom::Region;
use crate::geom::cancel::checkpoint;
use crate::geom::construct::convex::triangulate;
use crate::geom::construct::strip::{StripVertex, build_strip, triangles};
use crate::geom::construct::stroke::{Cap, Join, Stroke};
use crate::scene::{Geometry, Kind, Scene, Shape};

/// What replaces the lines' own styles.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshOptions {
    /// The width of every line.
    pub width: Option<f64>,
    /// How every line turns.
    pub join: Option<Join>,
    /// How every line ends.
    pub cap: Option<Cap>,
}

/// One triangle strip for each part of a line, 1 wide unless told otherwise.
pub fn strips(shape: &Shape, options: MeshOptions) -> impl Iterator<Item = Vec<StripVertex>> {
    let style = &shape.style;
    let stroke = Stroke {
        width: options.width.or(style.width).unwrap_or(1.0),
        join: options.join.unwrap_or(style.join),
        cap: options.cap.unwrap_or(style.cap),
    };
    let lines = match &*shape.geometry {
        Geometry::Line(outline) => outline.chains(),
        _ => &[],
    };

    lines.iter().map(move |line| {
        let mut strip = Vec::new();
        build_strip(line.points(), stroke, &mut strip);
        strip
    })
}

/// An object for each visible line and area, flat in z, with every face turning left. An area's
/// texture coordinates are its own x and y.
pub fn write(scene: &Scene, options: MeshOptions, notices: &mut Notices) -> String {
    let mut mesh = Mesh::default();
    for (id, shape) in scene.visible(|_| true) {
        checkpoint();
        if shape.kind() == Kind::Point {
            notices.lose(Loss::Points);
            continue;
        }

        mesh.push_name(&scene.label(id));
        for strip in strips(shape, options) {
            mesh.push_strip(&strip);
        }
        if let Some(region) = shape.region() {
            mesh.push_area(region);
        }
    }
    mesh.text
}

#[derive(Default)]
struct Mesh {
    text: String,
    vertex_count: usize,
}

impl Mesh {
    fn push_name(&mut self, name: &str) {
        // A name ends at a line break or a comment, and a backslash would join the next line to it.
        let is_special = |c: char| c.is_whitespace() || c.is_control() || "#\\".contains(c);
        let _ = writeln!(self.text, "o {}", name.replace(is_special, "_"));
    }

    fn push_strip(&mut self, strip: &[StripVertex]) {
        let first = self.vertex_count + 1;
        for &vertex in strip {
            self.push_vertex(vertex);
        }

        for (start, [a, b, c]) in triangles(strip) {
            let turns_left = (b.at - a.at).cross(c.at - a.at) >= 0.0;
            let corners = if turns_left { [0, 1, 2] } else { [0, 2, 1] };
            self.push_face(corners.map(|corner| first + start + corner));
        }
    }

    fn push_area(&mut self, region: Region) {
        let area = triangulate(region);
        let first = self.vertex_count + 1;
        for &at in &area.corners {
            self.push_vertex(StripVertex {
                at,
                u: at.x,
                v: at.y,
            });
        }
        for corners in &area.triangles {
            self.push_face(corners.map(|corner| first + corner as usize));
        }
    }

    fn push_vertex(&mut self, vertex: StripVertex) {
        checkpoint_at(self.vertex_count);
        self.text.push_str("v ");
        self.push_pair(vertex.at.x, vertex.at.y);
        self.text.push_str(" 0\nvt ");
        self.push_pair(vertex.u, vertex.v);
        self.text.push('\n');
        self.vertex_count += 1;
    }

    fn push_pair(&mut self, first: f64, second: f64) {
        number::push(&mut self.text, first);
        self.text.push(' ');
        number::push(&mut self.text, second);
    }

    /// Vertices are counted from 1.
    fn push_face(&mut self, [a, b, c]: [usize; 3]) {
        checkpoint();
        let _ = writeln!(self.text, "f {a}/{a} {b}/{b} {c}/{c}");
    }
}
