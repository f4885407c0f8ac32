//! Words for the raster methods. Positions in these captions are in pixels.

use super::recorder::{FnObserver, Recorder};
use super::{Mark, Question, Step, Tone};
use crate::formats::number::{brief, counted};
use crate::geom::{Location, point};
use crate::raster::circle::{self, CircleMethod, CircleStep, mirrored};
use crate::raster::flood::FloodStep;
use crate::raster::scan::line::{LineStep, midpoint_line};
use crate::raster::scan::{ScanConverter, ScanStep};
use crate::raster::{Path, Span};
use crate::render::project::{Detail, Projector};
use crate::render::{ClassicCircle, Options, Viewport, bucket, render};
use crate::scene::{Geometry, Scene, Seed, Shape};

const SET: Tone = Tone::Verdict(Location::Inside);

/// How many items a caption lists.
const MOST_LISTED: usize = 4;

/// How many of a row's edges, and of its spans, are marked.
const MOST_MARKED: usize = 256;

fn pixel((x, y): (i32, i32), tone: Tone) -> Mark {
    Mark::Pixels(Span::solid(y, x, x + 1), tone)
}

/// The first few items, and how many more there are.
fn few<T>(items: &[T], word: impl Fn(&T) -> String) -> String {
    let words: Vec<String> = items.iter().take(MOST_LISTED).map(word).collect();
    let listed = words.join(", ");
    if items.len() > MOST_LISTED {
        format!("{listed} and {} more", items.len() - MOST_LISTED)
    } else {
        listed
    }
}

/// The scan-line fill of a shape, a row at a time.
pub(super) fn scan_lines(shape: &Shape, viewport: &Viewport, out: &mut Recorder) {
    let area = viewport.area();
    let mut path = Path::default();
    Projector::new(*viewport, area, 2.0, Detail::Centres).geometry(&shape.geometry, &mut path);
    out.push_caption(
        "Each edge waits in a table under the first row whose centres it reaches, \
         and moves by its inverse slope from row to row.",
    );

    let mut pixels = 0;
    let mut observer = FnObserver(|step| out.push(|| scan_step(&step, viewport)));
    ScanConverter::default().fill(&path, shape.rule, area, &mut observer, |span| {
        pixels += span.width();
    });

    out.push_caption(&format!(
        "No edge is left, and the {} rule has filled {}.",
        shape.rule.word(),
        counted(pixels, "pixel")
    ));
}

fn scan_step(step: &ScanStep, viewport: &Viewport) -> Step {
    let at = |x: f64| viewport.to_scene(point(x, f64::from(step.y) + 0.5));
    let mut marks = vec![Mark::Segment(
        at(0.0),
        at(viewport.width.into()),
        Tone::Focus,
    )];
    for edge in step.active.iter().take(MOST_MARKED) {
        marks.push(Mark::Dot(at(edge.x), Tone::Focus));
    }

    let filled = step
        .spans
        .iter()
        .take(MOST_MARKED)
        .map(|&span| Mark::Pixels(span, SET));
    Step::new(scan_caption(step), marks).with_lasting(filled)
}

fn scan_caption(step: &ScanStep) -> String {
    if step.active.is_empty() {
        return format!("Row {} has no active edge.", step.y);
    }

    let edges = few(&step.active, |edge| {
        format!("x = {:.2} (1/m = {})", edge.x, brief(edge.inverse_slope, 3))
    });
    let filled = if step.spans.is_empty() {
        "hold no pixel centre between them".to_owned()
    } else {
        let spans = few(&step.spans, |span| {
            format!("{} to {}", span.x0, span.x1 - 1)
        });
        format!("fill the pixels {spans}")
    };
    format!(
        "In row {}, {} edges are active, {} of them new: {edges}; they {filled}.",
        step.y,
        step.active.len(),
        step.entered
    )
}

/// A bucket fill of the rendered scene, a span at a time.
pub(super) fn flood(scene: &Scene, options: &Options, question: &Question, out: &mut Recorder) {
    let seed = Seed {
        at: question.at,
        ..question.bucket.clone()
    };
    let reach = match seed.until {
        Some(color) => format!("up to the colour {color}"),
        None => "of the seed's colour".to_owned(),
    };
    out.push_caption(&format!(
        "The bucket takes a whole span {reach} at a time, \
         and notes the rows above and below it to search later."
    ));

    let (image, _) = render(scene, options);
    let mut observer = FnObserver(|step| out.push(|| flood_step(&step)));
    let filled = bucket::region(&image, &options.viewport, &seed, &mut observer).count();

    if filled == 0 {
        out.push_caption(
            "The seed is off the image or on the boundary colour, so nothing is filled.",
        );
    } else {
        out.push_caption(&format!(
            "Nothing is left to search, and the region has {}.",
            counted(filled, "pixel")
        ));
    }
}

fn flood_step(step: &FloodStep) -> Step {
    let span = step.span;
    let caption = format!(
        "Row {} is filled from pixel {} to {}, with {} still to search.",
        span.y,
        span.x0,
        span.x1 - 1,
        counted(step.pending, "stretch")
    );
    let marks = step
        .next
        .iter()
        .map(|&next| Mark::Pixels(next, Tone::Faint))
        .chain([Mark::Pixels(span, Tone::Focus)]);
    Step::new(caption, marks).with_lasting([Mark::Pixels(span, SET)])
}

/// The midpoint method, on the shape's edge nearest to the point.
pub(super) fn line(shape: &Shape, viewport: &Viewport, question: &Question, out: &mut Recorder) {
    let Some((a, b)) = question.edge(shape) else {
        out.push_caption("The line has no segment to draw.");
        return;
    };
    let area = viewport.area();
    let mut path = Path::default();
    Projector::new(*viewport, area, 2.0, Detail::Full).points(&[a, b], false, &mut path);
    let start = "Along the longer axis, the sign of d says on which side of the midpoint \
        between two pixels the line passes.";
    out.push(|| Step::new(start, []).with_lasting([Mark::Segment(a, b, Tone::Focus)]));

    let mut plotted = 0;
    let mut observer = FnObserver(|step| out.push(|| line_step(step, viewport)));
    for (a, b) in path.open_edges() {
        midpoint_line(a, b, area, &mut observer, |_, _| plotted += 1);
    }

    out.push_caption(&format!(
        "The segment took {}, and one or two additions for each.",
        counted(plotted, "pixel")
    ));
}

fn line_step(step: LineStep, viewport: &Viewport) -> Step {
    let choice = if step.goes_diagonally {
        "beyond the midpoint and the next is diagonal"
    } else {
        "short of the midpoint and the next is straight on"
    };
    let caption = format!(
        "Pixel {:?} is set; d = {}, so the line passes {choice}.",
        step.pixel,
        brief(step.decision, 4)
    );
    let midpoint = Mark::Dot(viewport.to_scene(step.midpoint), Tone::Focus);
    Step::new(caption, [midpoint]).with_lasting([pixel(step.pixel, SET)])
}

/// A circle's outline, by the method in the raster settings.
pub(super) fn circle(shape: &Shape, options: &Options, out: &mut Recorder) {
    let Geometry::Circle(round) = &*shape.geometry else {
        return;
    };
    let Some(ClassicCircle { centre, radius }) = ClassicCircle::new(round, &options.viewport)
    else {
        out.push_caption(
            "In the raster panel this circle is too large or not round, \
             so it is drawn as a line instead.",
        );
        return;
    };
    out.push_caption(&format!(
        "The radius is {} about pixel {centre:?}, by the method chosen under the raster panel.",
        counted(radius as usize, "pixel")
    ));

    let method = options.raster.circles;
    let mut observer = FnObserver(|step| out.push(|| circle_step(step, method, centre)));
    let cost = circle::outline(method, radius, &mut observer, |_, _| {});

    out.push_caption(&format!("The outline took {cost}."));
}

fn circle_step(step: CircleStep, method: CircleMethod, (x, y): (i32, i32)) -> Step {
    let at_offset = |(dx, dy), tone| pixel((x + dx, y + dy), tone);
    let copies: Vec<Mark> = mirrored(method, step.offset)
        .map(|offset| at_offset(offset, SET))
        .collect();

    let choice = match step.decision {
        Some(d) if d < 0 => {
            format!("; d = {d}, so the next midpoint is inside the circle and y stays")
        }
        Some(d) => {
            format!("; d = {d}, so the next midpoint is not inside the circle and y steps in")
        }
        None => String::new(),
    };
    let caption = format!(
        "The offset {:?} gives {}{choice}.",
        step.offset,
        counted(copies.len(), "pixel")
    );
    Step::new(caption, [at_offset(step.offset, Tone::Focus)]).with_lasting(copies)
}
