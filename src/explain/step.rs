//! One step of an explanation: its caption and what it draws.

use crate::formats::number::{brief_point, counted};
use crate::geom::{Location, Point, Rect};
use crate::raster::Span;

/// What a mark's colour stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// What the step is about.
    Focus,
    /// Context, and what was passed over.
    Faint,
    /// The colour of inside, boundary or outside.
    Verdict(Location),
}

/// Something drawn over the scene. Points are in scene coordinates.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A straight line between two points.
    Segment(Point, Point, Tone),
    /// A point.
    Dot(Point, Tone),
    /// A closed outline.
    Ring(Vec<Point>, Tone),
    /// Text at a point.
    Label(Point, String),
    /// Pixels of the raster panel.
    Pixels(Span, Tone),
}

/// What is said and drawn at one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// One plain sentence.
    pub caption: String,
    /// Marks that show at this step only.
    pub marks: Vec<Mark>,
    /// Marks that stay through the later steps.
    pub lasting: Vec<Mark>,
}

impl Step {
    pub(super) fn new(caption: impl Into<String>, marks: impl IntoIterator<Item = Mark>) -> Step {
        Step {
            caption: caption.into(),
            marks: marks.into_iter().collect(),
            lasting: Vec::new(),
        }
    }

    pub(super) fn with_lasting(self, lasting: impl IntoIterator<Item = Mark>) -> Step {
        Step {
            lasting: lasting.into_iter().collect(),
            ..self
        }
    }

    /// An edge in focus. `what` completes the sentence about it.
    pub(super) fn edge(a: Point, b: Point, what: &str) -> Step {
        let caption = format!("The edge {} to {} {what}.", brief_point(a), brief_point(b));
        Step::new(caption, [Mark::Segment(a, b, Tone::Focus)])
    }

    /// A part of the index that `what` misses.
    pub(super) fn skip(what: &str, bounds: Rect, edges: usize) -> Step {
        let caption = format!(
            "The {what} misses this box of the index, so its {} are skipped at once.",
            counted(edges, "edge")
        );
        Step::new(
            caption,
            [Mark::Ring(bounds.corners().to_vec(), Tone::Focus)],
        )
    }
}
