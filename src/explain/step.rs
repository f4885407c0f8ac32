//! One step of an explanation: its caption and what it draws.

use crate::formats::number::counted;
use crate::geom::{Location, Point, Rect};
use crate::raster::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// What the step is about.
    Focus,
    /// Context, and what was passed over.
    Faint,
    Verdict(Location),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Segment(Point, Point, Tone),
    Dot(Point, Tone),
    Ring(Vec<Point>, Tone),
    Label(Point, String),
    /// Pixels of the raster panel.
    Pixels(Span, Tone),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// One plain sentence.
    pub caption: String,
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
