//! Painting many shapes without drawing what later ones hide.
//!
//! Layers are added front to back, and only the spans that no opaque layer in front has covered
//! are kept. They are then painted back to front, so the pixels are those of the plain painter's
//! algorithm.

use super::shader::Shader;
use crate::raster::{BitPlane, Cover, PixelBox, Surface};

#[derive(Default)]
pub struct Layers {
    /// None where too little overlaps to repay keeping track.
    hidden: Option<BitPlane>,
    shown: Cover,
    /// Each layer's shader, and where its spans and its tiles begin.
    shaders: Vec<(Shader, usize, usize)>,
}

impl Layers {
    pub fn begin(&mut self, area: PixelBox, culls_hidden: bool) {
        self.hidden = culls_hidden.then(|| BitPlane::new(area));
        self.shown.clear();
        self.shaders.clear();
    }

    /// Whether nothing added from now on could show there.
    pub fn hides(&self, area: impl FnOnce() -> PixelBox) -> bool {
        self.hidden
            .as_ref()
            .is_some_and(|hidden| hidden.all_set(area()))
    }

    /// Adds a layer behind the others.
    pub fn add_behind(&mut self, shader: Shader, cover: &Cover) {
        let (shown, opaque) = (&mut self.shown, shader.is_opaque());
        self.shaders
            .push((shader, shown.spans.len(), shown.tiles.len()));
        let Some(hidden) = &mut self.hidden else {
            shown.spans.extend_from_slice(&cover.spans);
            return shown.tiles.extend_from_slice(&cover.tiles);
        };
        for &span in &cover.spans {
            let before = shown.spans.len();
            hidden.each_run(span, false, |run| shown.spans.push(run));
            if opaque && span.coverage == 255 && shown.spans.len() > before {
                hidden.set_span(span);
            }
        }
        shown
            .tiles
            .extend(cover.tiles.iter().filter(|tile| hidden.claim(tile, opaque)));
    }

    pub fn paint(&self, surface: &mut Surface) {
        let (mut spans, mut tiles) = (&self.shown.spans[..], &self.shown.tiles[..]);
        for (shader, first_span, first_tile) in self.shaders.iter().rev() {
            shader.paint(surface, &spans[*first_span..], &tiles[*first_tile..]);
            (spans, tiles) = (&spans[..*first_span], &tiles[..*first_tile]);
        }
    }
}
