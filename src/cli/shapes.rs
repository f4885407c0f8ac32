//! The commands that make geometry.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::Outcome;
use super::args::{Clip, Combine, Each, Mesh, Trace};
use super::input::Input;
use super::output::{self, Destination};
use super::rows::Cell::{Name, Raw};
use super::rows::Rows;
use crate::formats::Notices;
use crate::formats::number::shortest;
use crate::formats::obj::{self, MeshOptions};
use crate::geom::boolean::Operation;
use crate::geom::strip::StripVertex;
use crate::scene::operations::{self, Reshape, Tracing};
use crate::scene::{ClipWindow, Kind, Scene, Shape};
use crate::store::{self, FileError};

/// Writes what becomes of each shape, in order, made on all cores if there are enough. Returns how
/// many left nothing.
fn write_each(
    scene: &Scene,
    make: impl Fn(&Shape) -> Vec<Shape> + Sync,
    mut destination: Destination,
    other: Option<&Input>,
) -> Outcome<usize> {
    let made: Vec<Vec<Shape>> = match scene.shapes() {
        few @ ([] | [_]) => few.iter().map(|shape| make(shape)).collect(),
        many => many.par_iter().map(|shape| make(shape)).collect(),
    };
    if !made.iter().flatten().all(|shape| shape.geometry.in_range()) {
        return Err("the result reaches past the limit of 1e40 for a coordinate"
            .to_owned()
            .into());
    }
    let gone = made.iter().filter(|shapes| shapes.is_empty()).count();
    destination.spares_the_input |= gone > 0;
    destination
        .write(&scene.with_shapes(made.into_iter().flatten()), other)
        .map(|()| gone)
}

/// `convert`, and the commands that treat each shape alone.
pub fn each(args: &Each, reshape: Option<Reshape>) -> Outcome<()> {
    let is_offset = matches!(reshape, Some(Reshape::Offset { .. }));
    let input = Input::read(
        &args.input,
        &args.reading,
        reshape.filter(|_| !is_offset).map(|_| Kind::Polygon),
    )?;
    let destination = Destination::new(&args.writing, &input)?;
    let Some(reshape) = reshape else {
        return destination.write(&input.scene, None);
    };
    input.note_loose_rows(&args.reading);
    if let gone @ 1.. = write_each(
        &input.scene,
        |shape| reshape.apply(shape),
        destination,
        None,
    )? {
        output::say(
            &input.name,
            &format!("shapes of which nothing remains were left out: {gone}"),
        );
    }
    Ok(())
}

pub fn clip(args: &Clip) -> Outcome<()> {
    let input = Input::read(&args.each.input, &args.each.reading, None)?;
    let destination = Destination::new(&args.each.writing, &input)?;
    let by = args
        .by
        .as_ref()
        .map(|by| Input::polygons(by, &args.each.reading))
        .transpose()?;
    let window = args.rect.map(ClipWindow::Rect).or_else(|| {
        let by = by.as_ref()?;
        by.note_unused(Kind::is_area, "only its polygons are the window");
        let whole = match by.scene.shapes() {
            [only] => Shape::clone(only),
            several => operations::combine(Operation::Union, several, &[])?,
        };
        Some(ClipWindow::Polygon(
            Arc::new(whole.geometry.outline().clone()),
            whole.rule,
        ))
    });
    let clip = |shape: &Shape| {
        if shape.hidden {
            return Vec::new();
        }
        Vec::from_iter(
            window
                .as_ref()
                .and_then(|window| window.clip(shape))
                .map(|kept| shape.with_geometry(kept)),
        )
    };
    write_each(&input.scene, clip, destination, by.as_ref()).map(drop)
}

pub fn combine(args: &Combine) -> Outcome<()> {
    if args.b.is_none() && args.operation != Operation::Union {
        return Err(format!("{} needs a second input, B", args.operation.word()).into());
    }
    let first = Input::polygons(&args.a, &args.reading)?;
    let mut destination = Destination::new(&args.writing, &first)?;
    let second = args
        .b
        .as_ref()
        .map(|b| Input::polygons(b, &args.reading))
        .transpose()?;
    second
        .iter()
        .chain([&first])
        .for_each(|input| input.note_unused(Kind::is_area, "its lines and points were skipped"));
    let areas = [&first]
        .into_iter()
        .chain(&second)
        .flat_map(|input| input.scene.shapes())
        .filter(|shape| shape.kind().is_area());
    if areas
        .skip(1)
        .any(|shape| !shape.name.is_empty() || !shape.properties.is_empty())
    {
        output::say(
            &first.name,
            "the result has the first polygon's name and properties; the others' were left out",
        );
    }
    let combined = operations::combine(
        args.operation,
        first.scene.shapes(),
        second.as_ref().map_or(&[], |b| b.scene.shapes()),
    );
    // One shape cannot hold the names and properties of several.
    destination.spares_the_input |= first.scene.shapes().len() > usize::from(combined.is_some());
    destination.write(&first.scene.with_shapes(combined), second.as_ref())
}

pub fn trace(args: &Trace) -> Outcome<()> {
    let input = Input::read(&args.each.input, &args.each.reading, None)?;
    let fault = |cause: String| FileError::new(Path::new(&input.name), cause);
    let mut backdrop =
        input.scene.settings.backdrop.clone().ok_or_else(|| {
            fault("it is not a PNG or JPEG image, and has no backdrop".to_owned())
        })?;
    let mut destination = Destination::new(&args.each.writing, &input)?;
    destination.spares_the_input = true;
    backdrop.picture = store::load_picture(backdrop.picture.source).map_err(fault)?;
    let tracing = Tracing {
        threshold: args.threshold,
        tolerance: args.tolerance,
        invert: args.invert,
    };
    let mut traced = input
        .scene
        .with_shapes(tracing.of_backdrop(&backdrop, input.scene.settings.y_axis));
    if !destination.holds_a_backdrop() {
        traced.settings.backdrop = None;
    }
    destination.write(&traced, None)
}

pub fn mesh(args: &Mesh) -> Outcome<()> {
    let input = Input::read(&args.input, &args.answering.reading, Some(Kind::Line))?;
    let (scene, options) = (
        &input.scene,
        MeshOptions {
            width: args.width,
            join: args.join,
            cap: args.cap,
        },
    );
    if let Some(path) = &args.output {
        output::expect_extension(path, "obj")?;
        let mut notices = Notices::default();
        output::write(
            path,
            obj::write(scene, options, &mut notices).as_bytes(),
            &input.files(),
        )?;
        output::tell(&input.name, &notices);
        return Ok(());
    }
    input.note_unused(
        |kind| kind == Kind::Line,
        "only lines have strips; -o gives the triangles of polygons too",
    );
    let mut rows = Rows::new(true, &["shape", "strip"]);
    let listed = |vertex: &StripVertex| {
        format!(
            "[{}]",
            [vertex.at.x, vertex.at.y, vertex.u, vertex.v]
                .map(shortest)
                .join(",")
        )
    };
    for (number, shape) in scene.visible(|_| true) {
        for strip in obj::strips(shape, options) {
            rows.push([
                Name(&scene.label(number)),
                Raw(&format!(
                    "[{}]",
                    strip.iter().map(listed).collect::<Vec<_>>().join(",")
                )),
            ]);
        }
    }
    rows.flush()
}
