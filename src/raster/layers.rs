//! Painting many shapes without drawing what later ones hide.
//!
//! Layers are added front to back, and only the spans that no opaque layer in front has covered
//! are kept. They are then painted back to front, so the pixels are those of the plain painter's
//! algorithm.

use super::paint::Shader;
use super::{BitPlane, PixelBox, Span, Surface};

#[derive(Default)]
pub struct Layers {
    hidden: BitPlane,
    spans: Vec<Span>,
    /// Each layer's shader, and where its spans begin.
    shaders: Vec<(Shader, usize)>,
}

impl Layers {
    pub fn begin(&mut self, area: PixelBox) {
        self.hidden = BitPlane::new(area);
        self.spans.clear();
        self.shaders.clear();
    }

    /// Whether nothing added from now on could show there.
    pub fn hides(&self, area: PixelBox) -> bool {
        self.hidden.all_set(area)
    }

    /// Adds a layer behind the others. Its spans must not overlap each other.
    pub fn add_behind(&mut self, shader: Shader, spans: &[Span]) {
        let (start, opaque) = (self.spans.len(), shader.is_opaque());
        for &span in spans {
            if span.width() > 1 {
                self.hidden.each_run(span, false, |shown| self.spans.push(shown));
            } else if !self.hidden.get(span.x0, span.y) {
                self.spans.push(span);
            }
            if opaque && span.coverage == 255 {
                self.hidden.set_span(span);
            }
        }
        if self.spans.len() > start {
            self.shaders.push((shader, start));
        }
    }

    /// Visits the pixels that no opaque layer covers.
    pub fn each_uncovered(&self, mut visit: impl FnMut(Span)) {
        self.hidden.area().spans().for_each(|row| self.hidden.each_run(row, false, &mut visit));
    }

    pub fn paint(&self, surface: &mut Surface) {
        let mut end = self.spans.len();
        for (shader, start) in self.shaders.iter().rev() {
            shader.paint(surface, &self.spans[*start..end]);
            end = *start;
        }
    }
}
