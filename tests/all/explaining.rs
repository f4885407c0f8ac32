//! The observer that explanations come through, across the layers that take one.

use polylab::geom::clip::line::cohen_sutherland;
use polylab::geom::clip::sutherland_hodgman::sutherland_hodgman;
use polylab::geom::query::cross;
use polylab::geom::query::locate::follow_ray;
use polylab::geom::{Chain, Rect, Region, Role, point};
use polylab::raster::flood::{Connectivity, flood};
use polylab::raster::scan::ScanConverter;
use polylab::raster::{Image, Path};

use crate::testing::{any_rule, for_seeds, lattice_point, tangle};

#[test]
fn being_watched_changes_no_result() {
    for_seeds(100, |rng| {
        let outline = tangle(rng, point, 30);
        let rule = any_rule(rng);
        let [p, q, r, s] = [(); 4].map(|()| lattice_point(rng, point));
        let window = Rect::new(r, s);
        let ring = outline.chains()[0].vertices();
        let line = Chain::new(Role::Line, vec![p, q]);
        let image = Image {
            width: 9,
            height: 9,
            pixels: (0..81).map(|_| rng.u8(..4) > 0).collect(),
        };

        macro_rules! results {
            ($observer:expr) => {{
                let mut parts = Vec::new();
                let mut spans = Vec::new();
                cross::split(&line, Region::new(&outline, rule), &mut $observer, |part| {
                    parts.push(part)
                });
                ScanConverter::default().fill(
                    &Path::from_pieces(&outline.to_pieces()),
                    rule,
                    image.area(),
                    &mut $observer,
                    |span| spans.push(span),
                );
                let clipped = (
                    cohen_sutherland(window, p, q, &mut $observer),
                    sutherland_hodgman(ring, window, &mut $observer),
                );
                (
                    follow_ray(&outline, p, &mut $observer, |_, _, _| {}),
                    parts,
                    spans,
                    clipped,
                    flood(&image, (4, 4), Connectivity::Four, None, &mut $observer),
                )
            }};
        }
        assert_eq!(results!(()), results!(Vec::new()));
    });
}
