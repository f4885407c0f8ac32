//! Lengths, in user units.

use kurbo::Size;
use svgtypes::{Length, LengthUnit};

use super::element::{Element, is_inherit};
use super::error::SvgError;

/// The font size that browsers begin with.
const MEDIUM: f64 = 16.0;

/// The length in an attribute. None if there is none, or it is `auto`.
pub fn attribute(
    element: &Element,
    name: &'static str,
    viewport: Size,
) -> Result<Option<f64>, SvgError> {
    match element.node.attribute(name).map(str::trim) {
        None | Some("auto") => Ok(None),
        Some(value) => parse(element, name, value, viewport).map(Some),
    }
}

/// A value of the attribute or property `name`, which tells what a percentage is of.
pub fn parse(
    element: &Element,
    name: &'static str,
    value: &str,
    viewport: Size,
) -> Result<f64, SvgError> {
    let whole = match name {
        "x" | "x1" | "x2" | "cx" | "rx" | "width" => viewport.width,
        "y" | "y1" | "y2" | "cy" | "ry" | "height" => viewport.height,
        _ => viewport.width.hypot(viewport.height) / std::f64::consts::SQRT_2,
    };

    if let Some(count) = rems(value) {
        return Ok(count * font_size(element.ancestry().last())?);
    }
    let length = value.parse().map_err(|_| not_a_length(name, value))?;
    resolve(length, whole, Some(element))
}

/// A length in user units, where 100% is `whole` and an em is the font size of `element`.
pub fn resolve(length: Length, whole: f64, element: Option<&Element>) -> Result<f64, SvgError> {
    let number = length.number;
    Ok(match length.unit {
        LengthUnit::None | LengthUnit::Px => number,
        LengthUnit::Em => number * font_size(element)?,
        LengthUnit::Ex => number * font_size(element)? / 2.0,
        LengthUnit::In => number * 96.0,
        LengthUnit::Cm => number * 96.0 / 2.54,
        LengthUnit::Mm => number * 96.0 / 25.4,
        LengthUnit::Pt => number * 96.0 / 72.0,
        LengthUnit::Pc => number * 16.0,
        LengthUnit::Percent => number * whole / 100.0,
    })
}

fn rems(value: &str) -> Option<f64> {
    value.strip_suffix("rem")?.parse().ok()
}

fn font_size(element: Option<&Element>) -> Result<f64, SvgError> {
    let Some(element) = element else {
        return Ok(MEDIUM);
    };
    let value = element
        .declared("font-size")
        .or(element.declared("font").map(size_in_shorthand))
        .or(element.property("font-size"));

    let value = match value {
        Some("medium" | "initial") => return Ok(MEDIUM),
        Some(value) if !is_inherit(value) => value,
        _ => return font_size(element.parent),
    };
    if let Some(count) = rems(value) {
        return Ok(count * font_size(element.ancestry().skip(1).last())?);
    }

    let length: Length = value
        .parse()
        .map_err(|_| not_a_length("font-size", value))?;
    if length.unit == LengthUnit::Percent {
        return Ok(length.number / 100.0 * font_size(element.parent)?);
    }
    resolve(length, 0.0, element.parent)
}

/// The size in a `font` such as `italic 700 12px/1.5 serif`, or else all of it.
fn size_in_shorthand(font: &str) -> &str {
    let is_size = |word: &&str| {
        let length = word.parse::<Length>();
        rems(word).is_some() || length.is_ok_and(|length| length.unit != LengthUnit::None)
    };
    font.split([' ', '/']).find(is_size).unwrap_or(font)
}

fn not_a_length(attribute: &'static str, value: &str) -> SvgError {
    let value = value.to_owned();
    SvgError::NotALength { attribute, value }
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_refused, assert_triangles};
    use crate::testing::{scene, wkt};

    #[test]
    fn an_em_is_16_pixels() {
        assert_triangles(&[
            "<svg width='4em' height='4rem' viewBox='0 0 64 64'><path d='M0 0H40V10.5z'/></svg>",
        ]);
    }

    #[test]
    fn lengths_follow_the_font_and_the_viewport() {
        let drawing = scene(
            "<svg viewBox='0 0 200 50'><g style='font: 700 20px/2 serif'>\
             <line font-size='50%' x1='2em' y1='1rem' x2='10%' y2='10%'/></g></svg>",
        );
        assert_eq!(wkt(&drawing), "LINESTRING(20 16,20 5)");
    }

    #[test]
    fn a_broken_length_is_refused() {
        assert_refused(
            "<svg><rect width='1,5' height='2'/></svg>",
            "`1,5` is not a length",
        );
    }
}
