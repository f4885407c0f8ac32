//! `mesh`: triangle strips for lines and triangles for polygons.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::input::Input;
use crate::cli::options::{Answering, CAPS, JOINS};
use crate::cli::rows::{Cell, Rows, json_array};
use crate::cli::values::{self, one_of};
use crate::cli::{console, output};
use crate::formats::Notices;
use crate::formats::number::shortest;
use crate::formats::obj::{self, MeshOptions};
use crate::geom::construct::strip::StripVertex;
use crate::geom::construct::stroke::{Cap, Join};
use crate::scene::Kind;
use crate::store::overwrite::Replacement;

/// The arguments of `mesh`.
#[derive(Args)]
pub struct Mesh {
    input: PathBuf,

    #[arg(short, long, value_name = "OUT.obj")]
    #[arg(required_unless_present = "json", conflicts_with = "json")]
    output: Option<PathBuf>,

    /// [default: the line's own, else 1]
    #[arg(long, value_name = "W", value_parser = values::positive)]
    width: Option<f64>,

    /// [default: the line's own, else miter]
    #[arg(long, ignore_case = true, value_parser = one_of(JOINS))]
    join: Option<Join>,

    /// [default: the line's own, else butt]
    #[arg(long, ignore_case = true, value_parser = one_of(CAPS))]
    cap: Option<Cap>,

    #[command(flatten)]
    answering: Answering,
}

/// Writes an OBJ file, or prints a row for each strip.
pub fn run(args: &Mesh) -> Result<(), Failure> {
    let input = Input::read(&args.input, &args.answering.reading, Some(Kind::Line))?;
    let options = MeshOptions {
        width: args.width,
        join: args.join,
        cap: args.cap,
    };

    match &args.output {
        Some(path) => write_obj(&input, options, path),
        None => print_strips(&input, options),
    }
}

fn write_obj(input: &Input, options: MeshOptions, path: &Path) -> Result<(), Failure> {
    output::expect_extension(path, "obj")?;

    let mut notices = Notices::default();
    let text = obj::write(&input.scene, options, &mut notices);
    output::write(path, text.as_bytes(), Replacement::Derived, &input.files())?;
    console::notify_all(&input.name, &notices);
    Ok(())
}

fn print_strips(input: &Input, options: MeshOptions) -> Result<(), Failure> {
    input.notify_unless_all(
        Kind::Line,
        "only lines have strips; -o gives the triangles of polygons too",
    );

    let mut rows = Rows::new(true, &["shape", "strip"]);
    for (id, shape) in input.scene.visible(|_| true) {
        let label = input.scene.label(id);
        for strip in obj::strips(shape, options) {
            let vertices = json_array(strip.iter().map(vertex_json));
            rows.push([Cell::Name(&label), Cell::Raw(&vertices)]);
        }
    }
    rows.flush()
}

fn vertex_json(vertex: &StripVertex) -> String {
    json_array([vertex.at.x, vertex.at.y, vertex.u, vertex.v].map(shortest))
}
