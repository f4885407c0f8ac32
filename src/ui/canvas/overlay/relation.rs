//! The boundaries of related shapes, arc by arc, and what a cell of their matrix stands for.

use eframe::egui::Color32;

use crate::editor::Editor;
use crate::editor::live::{Cell, Pair};
use crate::geom::relate::Stretch;
use crate::geom::{Chain, Location, Outline, Rect};
use crate::ui::canvas::pen::Pen;
use crate::ui::theme::part_width;

/// How many stretches of a pair are drawn.
const MOST_STRETCHES: usize = 4000;

/// How many junctions of a pair are marked.
const MOST_JUNCTIONS: usize = 256;

/// The width of what is lit, in interface points.
const LIT: f32 = 5.0;

/// What lies outside the other shape is left as the canvas's texture has it, which is grey.
pub fn draw(pen: &Pen, editor: &Editor) {
    let relations = &editor.live().relations;
    for (number, pair) in relations.current().iter().enumerate() {
        let shapes = pair
            .parties
            .each_ref()
            .map(|party| party.shape(editor.scene()));
        let outlines = shapes.map(|shape| shape.figure().outline());

        each_in_view(pen, pair, outlines, |stretch, chain| {
            let location = stretch.cell[1 - stretch.figure];
            if location == Location::Outside {
                return false;
            }
            let color = pen.colors.verdict(location);
            draw_stretch(pen, chain, stretch, part_width(location) + 0.5, color);
            true
        });

        let junctions = pair.related.junctions.iter();
        let common = junctions.filter(|found| !found.cell.contains(&Location::Outside));
        let seen = common.filter(|found| pen.seen.contains(found.at));
        for junction in seen.take(MOST_JUNCTIONS) {
            // A touch is at a vertex, and must show around that vertex's handle.
            let radius = if junction.is_crossing { 3.5 } else { 7.0 };
            pen.dot(junction.at, radius, pen.colors.verdict(Location::Boundary));
        }

        if number == 0
            && let Some(cell) = relations.lit
        {
            light(pen, pair, outlines, cell);
            for (figure, shape) in shapes.into_iter().enumerate() {
                let is_area = shape.kind().is_area();
                let own = if is_area {
                    Location::Boundary
                } else {
                    Location::Inside
                };
                if cell[figure] == own && cell[1 - figure] == Location::Outside {
                    light_far_chains(pen, pair, figure, outlines[figure]);
                }
            }
        }
    }

    if let Some(at) = relations.chosen
        && relations.contacts().iter().any(|found| found.at() == at)
    {
        pen.hoop(at, 11.0, pen.colors.accent);
    }
}

/// `draw` says whether it drew the stretch.
fn each_in_view(
    pen: &Pen,
    pair: &Pair,
    outlines: [&Outline; 2],
    draw: impl Fn(&Stretch, &Chain) -> bool,
) {
    let mut drawn = 0;
    for stretch in &pair.related.stretches {
        let chain = &outlines[stretch.figure].chains()[stretch.chain];
        let mut bounds = chain.bounds();
        if stretch.edges.len() <= 64 {
            bounds = Rect::around(&chain.points()[stretch.edges.start..=stretch.edges.end]);
        }
        if bounds.meets(pen.seen) && draw(stretch, chain) {
            drawn += 1;
        }
        if drawn == MOST_STRETCHES {
            return;
        }
    }
}

fn draw_stretch(pen: &Pen, chain: &Chain, stretch: &Stretch, width: f32, color: Color32) {
    let mut points = vec![stretch.ends[0]];
    let inner = stretch.edges.start + 1..stretch.edges.end;
    chain.extend_abridged(inner, |bounds| pen.shows_detail(bounds), &mut points);
    points.push(stretch.ends[1]);
    pen.thinned_path(&points, width, color);
}

/// The stretches and the junctions of a cell. Its area is in the canvas's preview.
fn light(pen: &Pen, pair: &Pair, outlines: [&Outline; 2], cell: Cell) {
    each_in_view(pen, pair, outlines, |stretch, chain| {
        if stretch.cell == cell {
            draw_stretch(pen, chain, stretch, LIT, pen.colors.accent);
        }
        stretch.cell == cell
    });

    let junctions = pair.related.junctions.iter();
    let lit = junctions.filter(|found| found.cell == cell && pen.seen.contains(found.at));
    for junction in lit.take(MOST_JUNCTIONS) {
        pen.dot(junction.at, 9.0, pen.colors.accent);
    }
}

/// The chains that have no stretch, since they lie wholly outside the other shape.
fn light_far_chains(pen: &Pen, pair: &Pair, figure: usize, outline: &Outline) {
    let mut is_near = vec![false; outline.chains().len()];
    for stretch in &pair.related.stretches {
        if stretch.figure == figure {
            is_near[stretch.chain] = true;
        }
    }

    let mut drawn = 0;
    let is_seen = |bounds: Rect| bounds.meets(pen.seen);
    outline.each_chain(is_seen, |number, chain| {
        if !is_near[number] && drawn < MOST_STRETCHES {
            let points = chain.abridged(|bounds| pen.shows_detail(bounds));
            pen.thinned_path(&points, LIT, pen.colors.accent);
            drawn += 1;
        }
    });
}
