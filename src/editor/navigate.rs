//! Moving the view to what the user is pointing at.

use super::Editor;
use super::live::{Chosen, Finding, THIN};
use super::pointer::{PICK, Spot};
use super::tools::select;
use super::view::FIT_MARGIN;
use crate::geom::Point;
use crate::probe::sliver::widest_miss;

impl Editor {
    /// The point of a shape that the cursor has snapped to, and where the mouse itself is.
    fn snapped(&self) -> Option<(Point, Point)> {
        let spot = self.workspace.cursor?;
        let pointer = self.pointer()?;
        (spot.shape.is_some() && pointer.is_near(spot.at, PICK)).then_some((spot.at, pointer.at))
    }

    /// Magnifies about a point. A snapped point is brought under the mouse and kept there instead,
    /// since the pixel or two between them would grow with each step.
    pub(super) fn zoom(&mut self, about: Point, factor: f64) {
        let Some((snapped, mouse)) = self.snapped() else {
            self.view.camera.zoom(about, factor);
            return;
        };

        let before = self.view.camera.unit();
        self.view.camera.pan(snapped - mouse);
        self.view.camera.zoom(snapped, factor);
        if let Some(pointer) = &mut self.mouse.pointer {
            pointer.at = snapped;
            pointer.unit *= self.view.camera.unit() / before;
        }
    }

    /// Zooms to a gap or an overlap, or selects a vertex outside the picture and zooms to that.
    pub(super) fn show_finding(&mut self, finding: Finding) {
        self.interrupt_drag();
        if !finding.is_in(self.scene()) {
            return;
        }

        let miss = match &finding {
            Finding::Defect(defect) => {
                self.view.camera.fit(defect.bounds, 2.0 * FIT_MARGIN);
                widest_miss(self.scene(), defect, THIN * self.camera().unit())
            }
            Finding::Stray(stray) => {
                self.choose_tool(select::TOOL);
                let selection = &mut self.workspace.selection;
                selection.set_vertex(stray.shape, stray.vertex);
                let area = finding.bounds().grown(4.0 * stray.distance);
                self.view.camera.fit(area, FIT_MARGIN);
                None
            }
        };
        self.workspace.live.neighbours.chosen = Some(Chosen { finding, miss });
    }

    /// Centres on a contact of the live relation, and asks about its point.
    pub(super) fn show_contact(&mut self, at: Point) {
        self.workspace.live.relations.chosen = Some(at);
        self.workspace.cursor = Some(Spot::free(at));
        self.mouse.pointer = None;

        let centre = self.camera().view().centre();
        self.view.camera.pan(at - centre);
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::testing::{Hand, SQUARE};
    use crate::editor::{Action, Command};
    use crate::geom::point;

    #[test]
    fn zooming_keeps_a_snapped_vertex_under_the_mouse() {
        let mut hand = Hand::new(SQUARE);
        let mouse = point(4.01, 4.01);
        let camera = *hand.hover(mouse.x, mouse.y).editor.camera();
        let on_screen = (mouse - camera.view().centre()) / camera.unit();

        let factor = 1000.0;
        hand.act(Action::Zoom {
            about: mouse,
            factor,
        });
        let camera = *hand.run(Command::ZoomIn).editor.camera();
        let vertex = (point(4.0, 4.0) - camera.view().centre()) / camera.unit();
        assert!((vertex - on_screen).length() < 1e-6);
    }
}
