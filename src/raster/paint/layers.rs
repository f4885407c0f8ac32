//! Painting many shapes without drawing what later ones hide.
//!
//! Layers are added front to back, and only the spans that no opaque layer in front has covered
//! are kept. They are then painted back to front, so the pixels are those of the plain painter's
//! algorithm.

use super::shader::Shader;
use crate::geom::cancel::checkpoint;
use crate::raster::{BitPlane, Cover, PixelBox, Surface};

/// A stack of shaded figures, waiting to be painted.
#[derive(Default)]
pub struct Layers {
    /// None where too little overlaps to repay keeping track.
    hidden: Option<BitPlane>,
    shown: Cover,
    /// From front to back.
    layers: Vec<Layer>,
}

/// A shader, and where its pixels begin among those shown.
struct Layer {
    shader: Shader,
    first_span: usize,
    first_tile: usize,
}

impl Layers {
    /// Empties the stack. Only if `culls_hidden` are hidden pixels tracked and left out.
    pub fn begin(&mut self, area: PixelBox, culls_hidden: bool) {
        self.hidden = culls_hidden.then(|| BitPlane::new(area));
        self.shown.clear();
        self.layers.clear();
    }

    /// Whether nothing added from now on could show there.
    pub fn hides(&self, area: impl FnOnce() -> PixelBox) -> bool {
        self.hidden
            .as_ref()
            .is_some_and(|hidden| hidden.all_set(area()))
    }

    /// Adds a layer behind the others.
    pub fn add_behind(&mut self, shader: Shader, cover: &Cover) {
        let shown = &mut self.shown;
        let opaque = shader.is_opaque();
        self.layers.push(Layer {
            shader,
            first_span: shown.spans.len(),
            first_tile: shown.tiles.len(),
        });

        let Some(hidden) = &mut self.hidden else {
            shown.spans.extend_from_slice(&cover.spans);
            shown.tiles.extend_from_slice(&cover.tiles);
            return;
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

    /// Paints the layers from back to front.
    pub fn paint(&self, surface: &mut Surface) {
        let mut spans = &self.shown.spans[..];
        let mut tiles = &self.shown.tiles[..];
        for layer in self.layers.iter().rev() {
            checkpoint();
            layer.shader.paint(
                surface,
                &spans[layer.first_span..],
                &tiles[layer.first_tile..],
            );
            spans = &spans[..layer.first_span];
            tiles = &tiles[..layer.first_tile];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::cancel::stops;
    use crate::raster::{Color, Image};

    /// One layer of a colour over all of `area`.
    fn covered_by(color: Color, area: PixelBox) -> Layers {
        let cover = Cover {
            spans: area.spans().collect(),
            tiles: Vec::new(),
        };
        let mut layers = Layers::default();
        layers.begin(area, true);
        layers.add_behind(Shader::Solid(color.pixel()), &cover);
        layers
    }

    #[test]
    fn only_an_opaque_layer_hides_what_is_behind() {
        let area = Image::filled(4, 4, 0).area();
        assert!(covered_by(Color::BLACK, area).hides(|| area));
        assert!(!covered_by(Color::BLACK.with_alpha(254), area).hides(|| area));
    }

    #[test]
    fn painting_can_be_cancelled() {
        let mut image = Image::filled(4, 4, Color::WHITE.pixel());
        let layers = covered_by(Color::BLACK, image.area());
        assert!(stops(|| layers.paint(&mut image.surface())));
    }
}
