//! Meshes, and Wavefront OBJ.

use std::fmt::Write;

use crate::formats::notices::{Loss, Notices};
use crate::formats::shared::number::push_points;
use crate::geom::convex::triangulate;
use crate::geom::point;
use crate::geom::strip::{StripVertex, build_strip, triangles};
use crate::geom::stroke::{Cap, Join, Stroke};
use crate::scene::{Kind, Scene, Shape};

/// What replaces the lines' own styles.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshOptions {
    pub width: Option<f64>,
    pub join: Option<Join>,
    pub cap: Option<Cap>,
}

/// One strip for each part of a line, 1 wide unless told otherwise.
pub fn strips(shape: &Shape, options: MeshOptions) -> impl Iterator<Item = Vec<StripVertex>> {
    let style = &shape.style;
    let width = options.width.or(style.width).unwrap_or(1.0);
    let stroke = Stroke {
        width,
        join: options.join.unwrap_or(style.join),
        cap: options.cap.unwrap_or(style.cap),
    };
    let lines = shape
        .geometry
        .stored()
        .filter(|_| shape.kind() == Kind::Line)
        .into_iter()
        .flat_map(|lines| lines.chains());
    lines.map(move |line| {
        let mut strip = Vec::new();
        build_strip(line.points(), stroke, &mut strip);
        strip
    })
}

/// An object for each visible line and area, flat in z, with every face turning left. An area's
/// texture coordinates are its own x and y.
pub fn write(scene: &Scene, options: MeshOptions, notices: &mut Notices) -> String {
    let mut mesh = Mesh::default();
    for (number, shape) in scene.visible(|_| true) {
        if shape.kind() == Kind::Point {
            notices.lose(Loss::Points);
            continue;
        }
        // A name ends at a line break or a comment, and a backslash would join the next line to it.
        let name = scene.label(number).replace(
            |c: char| c.is_whitespace() || c.is_control() || "#\\".contains(c),
            "_",
        );
        let _ = writeln!(mesh.text, "o {name}");
        for strip in strips(shape, options) {
            let first = mesh.vertices + 1;
            for &vertex in &strip {
                mesh.vertex(vertex);
            }
            for (at, [a, b, c]) in triangles(&strip) {
                let turns_left = (b.at - a.at).cross(c.at - a.at) >= 0.0;
                mesh.face(
                    if turns_left { [0, 1, 2] } else { [0, 2, 1] }
                        .map(|corner| first + at + corner),
                );
            }
        }
        let (area, first) = (
            shape.region().map(triangulate).unwrap_or_default(),
            mesh.vertices + 1,
        );
        area.corners.iter().for_each(|&at| {
            mesh.vertex(StripVertex {
                at,
                u: at.x,
                v: at.y,
            })
        });
        area.triangles
            .iter()
            .for_each(|corners| mesh.face(corners.map(|corner| first + corner as usize)));
    }
    mesh.text
}

#[derive(Default)]
struct Mesh {
    text: String,
    vertices: usize,
}

impl Mesh {
    fn vertex(&mut self, vertex: StripVertex) {
        push_points(&mut self.text, [&vertex.at], ["v ", " ", " 0\n"], "");
        push_points(
            &mut self.text,
            [&point(vertex.u, vertex.v)],
            ["vt ", " ", "\n"],
            "",
        );
        self.vertices += 1;
    }

    fn face(&mut self, [a, b, c]: [usize; 3]) {
        let _ = writeln!(self.text, "f {a}/{a} {b}/{b} {c}/{c}");
    }
}
