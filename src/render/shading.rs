//! A scene's paints and backdrop as shaders.

use std::sync::Arc;

use super::Viewport;
use crate::geom::cancel::checkpoint;
use crate::geom::{Point, point};
use crate::raster::paint::{Shader, Tiling};
use crate::raster::{Image, PixelBox};
use crate::scene::{Anchor, Backdrop, Paint, PatternKind};

/// `corner` is the pixel position that [`Anchor::Shape`] stands for, and `scale` the pixels to a
/// texel. A paint whose image is missing is its plain colour.
pub(super) fn shader(paint: &Paint, viewport: &Viewport, scale: i32, corner: Point) -> Shader {
    let plain = || Shader::Solid(paint.color.pixel());
    let Some(pattern) = &paint.pattern else {
        return plain();
    };
    let Some(image) = pattern.picture.pixels.clone() else {
        return plain();
    };

    let anchor = match pattern.anchor {
        Anchor::Shape => corner,
        Anchor::Screen => point(0.0, 0.0),
        Anchor::World => viewport.to_pixel(point(0.0, 0.0)),
    };
    // Texels stay on whole pixels of the final image.
    let wrap = |at: f64, size: usize| {
        (at / f64::from(scale)).round().rem_euclid(size as f64) as i32 * scale
    };
    let origin = (wrap(anchor.x, image.width), wrap(anchor.y, image.height));
    let tiling = Tiling {
        image,
        origin,
        scale,
    };
    tiled(paint, tiling)
}

/// A paint with its pattern laid out as given.
pub(super) fn tiled(paint: &Paint, tiling: Tiling) -> Shader {
    match paint.pattern.as_ref().map(|pattern| pattern.kind) {
        Some(PatternKind::Bitmap) => Shader::Bitmap(tiling, paint.color.pixel()),
        _ => Shader::Pixmap(tiling, paint.color.alpha()),
    }
}

/// One copy of an image that is exactly as large as `area`.
pub(super) fn laid_over(area: PixelBox, image: Image) -> Tiling {
    Tiling {
        image: Arc::new(image),
        origin: (area.x0, area.y0),
        scale: 1,
    }
}

/// The backdrop's pixel under each pixel centre of `area`. It stands upright whichever way y runs.
pub(super) fn backdrop_shader(
    backdrop: &Backdrop,
    viewport: &Viewport,
    area: PixelBox,
) -> Option<Shader> {
    let picture = backdrop.picture.pixels.as_ref()?;
    let placed = viewport.rect_to_pixels(backdrop.bounds());
    let texel = |at: i32, from: f64, length: f64, texels: usize| {
        ((f64::from(at) + 0.5 - from) / length * texels as f64).floor() as i32
    };
    let columns: Vec<i32> = (area.x0..area.x1)
        .map(|x| texel(x, placed.min.x, placed.size().x, picture.width))
        .collect();

    let mut pixels = Vec::with_capacity(area.pixel_count());
    for y in area.y0..area.y1 {
        checkpoint();
        let row = texel(y, placed.min.y, placed.size().y, picture.height);
        let texel_at = |&column: &i32| picture.get(column, row).unwrap_or_default();
        pixels.extend(columns.iter().map(texel_at));
    }

    let image = Image {
        width: area.width(),
        height: area.height(),
        pixels,
    };
    let opacity = (backdrop.opacity * 255.0).round() as u8;
    Some(Shader::Pixmap(laid_over(area, image), opacity))
}

#[cfg(test)]
mod tests {
    use crate::geom::{Rect, point};
    use crate::render::fixtures::{options, own_pixels, picture, scene_with};
    use crate::render::render;
    use crate::scene::Antialias;

    const TWO_PIXELS: &str = "geometry: Polygon([[(0,0),(2,0),(2,1),(0,1)]])";

    #[test]
    fn a_pattern_begins_at_its_anchor() {
        let view = Rect::new(point(1.0, 0.0), point(7.0, 3.0));
        let checks = |anchor: &str| {
            let fields = format!(
                r##"shapes: [(
                    fill: "#000000",
                    pattern: (image: BuiltIn("checks"), kind: Bitmap, anchor: {anchor}),
                    geometry: Polygon([[(2,0),(7,0),(7,3),(2,3)]]),
                )]"##
            );
            picture(&fields, &options(view, (6, 3), Antialias::None))
        };

        assert_eq!(checks("Shape"), ".##..# .##..# ...##.");
        assert_eq!(checks("Screen"), ".#..## .#..## ..##..");
        assert_eq!(checks("World"), "...##. ...##. .##..#");
    }

    #[test]
    fn a_translucent_fill_blends_with_the_background() {
        let fields = format!(r##"shapes: [(fill: "#00000080", {TWO_PIXELS})]"##);
        assert_eq!(picture(&fields, &own_pixels(3, 1, Antialias::None)), "++.");
    }

    #[test]
    fn a_pixmap_paints_its_own_colours() {
        let wall = scene_with(&format!(
            r#"shapes: [(pattern: (image: BuiltIn("bricks"), kind: Pixmap), {TWO_PIXELS})]"#
        ));
        let pattern = wall.shapes()[0].style.fill.pattern.clone().unwrap();
        let bricks = pattern.picture.pixels.unwrap();

        let (image, _) = render(&wall, &own_pixels(2, 1, Antialias::None));
        assert_eq!(image.pixels, bricks.pixels[..2]);
    }
}
