//! Words for the raster methods. Positions in these captions are in pixels.

use super::recorder::{FnObserver, Recorder};
use super::{Mark, Question, Step, Tone};
use crate::formats::number::{brief, counted};
use crate::geom::{Location, point};
use crate::raster::circle::{self, CircleStep, mirrored};
use crate::raster::flood::FloodStep;
use crate::raster::scan::line::{LineStep, midpoint_line};
use crate::raster::scan::{ScanConverter, ScanStep};
use crate::raster::{Path, Span};
use crate::render::project::{Detail, Projector};
use crate::render::{Options, Viewport, bucket, classic_circle, render};
use crate::scene::{Geometry, Scene, Seed, Shape};

const SET: Tone = Tone::Verdict(Location::Inside);

fn pixel((x, y): (i32, i32), tone: Tone) -> Mark {
    Mark::Pixels(Span::solid(y, x, x + 1), tone)
}

/// The first few items, and how many more there are.
fn few<T>(items: &[T], word: impl Fn(&T) -> String) -> String {
    let shown = items
        .iter()
        .take(4)
        .map(word)
        .collect::<Vec<_>>()
        .join(", ");
    if items.len() > 4 {
        format!("{shown} and {} more", items.len() - 4)
    } else {
        shown
    }
}

pub(super) fn scan_lines(shape: &Shape, viewport: &Viewport, out: &mut Recorder) {
    let (projector, mut path) = (
        Projector::new(*viewport, viewport.area(), 2.0, Detail::Centres),
        Path::default(),
    );
    projector.outline(&projector.outline_of(&shape.geometry, 0.0), &mut path);
    out.push_caption("Each edge waits in a table under the first row whose centres it reaches, and moves by its inverse slope from row to row.");
    let mut pixels = 0;
    let mut observer = FnObserver(|step| out.push(|| scan_step(&step, viewport)));
    ScanConverter::default().fill(&path, shape.rule, viewport.area(), &mut observer, |span| {
        pixels += span.width()
    });
    out.push_caption(&format!(
        "No edge is left, and the {} rule has filled {}.",
        shape.rule.word(),
        counted(pixels, "pixel")
    ));
}

fn scan_step(step: &ScanStep, viewport: &Viewport) -> Step {
    let edges = few(&step.active, |edge| {
        format!("x = {:.2} (1/m = {})", edge.x, brief(edge.inverse_slope, 3))
    });
    let spans = few(&step.spans, |span| {
        format!("{} to {}", span.x0, span.x1 - 1)
    });
    let caption = match (step.active.len(), spans.is_empty()) {
        (0, _) => format!("Row {} has no active edge.", step.y),
        (count, none) => {
            let filled = if none {
                "hold no pixel centre between them".to_owned()
            } else {
                format!("fill the pixels {spans}")
            };
            format!(
                "In row {}, {count} edges are active, {} of them new: {edges}; they {filled}.",
                step.y, step.entered
            )
        }
    };
    let at = |x: f64| viewport.to_scene(point(x, f64::from(step.y) + 0.5));
    let dots = step
        .active
        .iter()
        .take(256)
        .map(|edge| Mark::Dot(at(edge.x), Tone::Focus));
    Step::new(
        caption,
        [Mark::Segment(
            at(0.0),
            at(viewport.width.into()),
            Tone::Focus,
        )]
        .into_iter()
        .chain(dots),
    )
    .with_lasting(
        step.spans
            .iter()
            .take(256)
            .map(|&span| Mark::Pixels(span, SET)),
    )
}

pub(super) fn flood(scene: &Scene, options: &Options, question: &Question, out: &mut Recorder) {
    let seed = Seed {
        at: question.at,
        ..question.bucket.clone()
    };
    let reach = seed
        .until
        .map_or("of the seed's colour".to_owned(), |color| {
            format!("up to the colour {color}")
        });
    out.push_caption(&format!(
        "The bucket takes a whole span {reach} at a time, and notes the rows above and below it to search later."
    ));
    let mut observer = FnObserver(|step: FloodStep| {
        out.push(|| {
            let (span, pending) = (step.span, counted(step.pending, "stretch"));
            let caption = format!(
                "Row {} is filled from pixel {} to {}, with {pending} still to search.",
                span.y,
                span.x0,
                span.x1 - 1
            );
            let marks = step
                .next
                .iter()
                .map(|&span| Mark::Pixels(span, Tone::Faint))
                .chain([Mark::Pixels(span, Tone::Focus)]);
            Step::new(caption, marks).with_lasting([Mark::Pixels(span, SET)])
        });
    });
    let filled = bucket::region(
        &render(scene, options).0,
        &options.viewport,
        &seed,
        &mut observer,
    )
    .count();
    out.push_caption(&match filled {
        0 => {
            "The seed is off the image or on the boundary colour, so nothing is filled.".to_owned()
        }
        _ => format!(
            "Nothing is left to search, and the region has {}.",
            counted(filled, "pixel")
        ),
    });
}

pub(super) fn line(shape: &Shape, viewport: &Viewport, question: &Question, out: &mut Recorder) {
    let Some((a, b)) = question.edge(shape) else {
        return out.push_caption("The line has no segment to draw.");
    };
    let mut path = Path::default();
    Projector::new(*viewport, viewport.area(), 2.0, Detail::Full).points(&[a, b], false, &mut path);
    let start = "Along the longer axis, the sign of d says on which side of the midpoint between two pixels the line passes.";
    out.push(|| Step::new(start, []).with_lasting([Mark::Segment(a, b, Tone::Focus)]));
    let mut observer = FnObserver(|step: LineStep| {
        let (side, next) = if step.goes_diagonally {
            ("beyond", "diagonal")
        } else {
            ("short of", "straight on")
        };
        out.push(|| {
            let caption = format!(
                "Pixel {:?} is set; d = {}, so the line passes {side} the midpoint and the next is {next}.",
                step.pixel,
                brief(step.decision, 4)
            );
            Step::new(caption, [Mark::Dot(viewport.to_scene(step.midpoint), Tone::Focus)])
                .with_lasting([pixel(step.pixel, SET)])
        });
    });
    let mut plotted = 0;
    for (a, b) in path.open_edges() {
        midpoint_line(a, b, viewport.area(), &mut observer, |_, _| plotted += 1);
    }
    out.push_caption(&format!(
        "The segment took {}, and one or two additions for each.",
        counted(plotted, "pixel")
    ));
}

pub(super) fn circle(shape: &Shape, options: &Options, out: &mut Recorder) {
    let Geometry::Circle(round) = &*shape.geometry else {
        return;
    };
    let Some(((x, y), radius)) = classic_circle(round, &options.viewport) else {
        return out.push_caption("In the raster panel this circle is too large or not round, so it is drawn as a line instead.");
    };
    let method = options.raster.circles;
    out.push_caption(&format!(
        "The radius is {} about pixel ({x}, {y}), by the method chosen under the raster panel.",
        counted(radius as usize, "pixel")
    ));
    let mut observer = FnObserver(|CircleStep { offset, decision }| {
        out.push(|| {
            let copies: Vec<Mark> = mirrored(method, offset)
                .map(|(dx, dy)| pixel((x + dx, y + dy), SET))
                .collect();
            let choice = decision.map_or(String::new(), |d| match d < 0 {
                true => format!("; d = {d}, so the next midpoint is inside the circle and y stays"),
                false => format!(
                    "; d = {d}, so the next midpoint is not inside the circle and y steps in"
                ),
            });
            let caption = format!(
                "The offset {offset:?} gives {}{choice}.",
                counted(copies.len(), "pixel")
            );
            Step::new(caption, [pixel((x + offset.0, y + offset.1), Tone::Focus)])
                .with_lasting(copies)
        });
    });
    let cost = circle::outline(method, radius, &mut observer, |_, _| {});
    out.push_caption(&format!("The outline took {cost}."));
}
