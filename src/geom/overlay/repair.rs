//! Valid outlines of what invalid polygons cover.

use super::combine::combine_shapes;
use super::engine::{self, Rings};
use super::operation::Operation;
use crate::geom::query::region::Covered;
use crate::geom::query::validation::validate;
use crate::geom::{Chain, FillRule, Outline, Piece, Region};

/// What the region's rule fills. The first call after an edit checks the rings and, if need be,
/// repairs a copy, which can take seconds. [`Region::prepared`] then reads the result at no cost.
pub fn prepare(region: Region<'_>) -> Covered<'_> {
    if let Some(covered) = region.as_stored(validate(region.outline)) {
        return covered;
    }

    let cached = &region.outline.cache.repaired[region.rule as usize];
    let repaired = cached.get_or_init(|| Box::new(Outline::from_pieces(fill(region))));
    Covered::left_turning(repaired)
}

/// Valid pieces that cover what the region's rule fills, however its rings cross.
pub fn fill(region: Region) -> Vec<Piece> {
    if region.rule == FillRule::NonZero
        && let Some(parts) = like_parts(region.outline)
    {
        return combine_shapes(Operation::Union, [parts, Vec::new()]);
    }
    engine::fill(region)
}

/// Each part's rings, if the parts are many, valid alone and all turn the same way.
fn like_parts(outline: &Outline) -> Option<Vec<Rings>> {
    outline.parts().nth(32)?;
    let turns_left = outline.chains()[0].turns_left();
    let rings = |part: &[Chain]| {
        let alone = Outline::new(part.to_vec());
        let covered = Region::new(&alone, FillRule::NonZero)
            .as_stored(validate(&alone))
            .filter(|_| part[0].turns_left() == turns_left)?;
        Some(covered.left_turning_rings().collect())
    };
    outline.parts().map(rings).collect()
}
