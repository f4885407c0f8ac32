//! The crossing probe: a segment from an anchor to the cursor.

use super::kit::{Context, Gesture, Mark, Surroundings, Tool, ToolKind};
use crate::editor::live::Probe;
use crate::editor::pointer::Event;
use crate::explain::{Method, Question};
use crate::geom::Point;
use crate::scene::Geometry;

/// The crossing probe.
pub const TOOL: ToolKind = ToolKind {
    name: "Crossing probe",
    key: "X",
    icon: "ruler",
    new: || Box::new(CrossTool { anchor: None }),
};

struct CrossTool {
    anchor: Option<Point>,
}

impl Tool for CrossTool {
    fn handle(&mut self, event: Event, context: &mut Context) {
        if event == Event::Move && context.pointer.shift && self.anchor.is_some() {
            context.aim(self.anchor);
            return;
        }

        let cursor = context.land(event).map(|cursor| cursor.at);
        match event {
            Event::Press { .. } => self.anchor = cursor,
            Event::Cancel => self.anchor = None,
            Event::Confirm => {
                if let (Some(from), Some(to)) = (self.anchor, cursor)
                    && from != to
                {
                    context.add_drawn(Geometry::line(vec![from, to]), &[]);
                    self.anchor = None;
                }
            }
            _ => {}
        }
    }

    fn hint(&self, _: &Surroundings) -> String {
        let hint = match self.anchor {
            None => "Click to set the anchor, then move about",
            Some(_) => {
                "Click moves the anchor · Enter keeps the segment · E explains · Esc lets go"
            }
        };
        hint.to_owned()
    }

    fn gesture(&self) -> Gesture {
        match self.anchor {
            None => Gesture::None,
            Some(_) => Gesture::Holding,
        }
    }

    fn drop_gesture(&mut self) {
        self.anchor = None;
    }

    fn marks(&self, _: &Surroundings) -> Vec<Mark> {
        self.anchor.into_iter().map(Mark::Dot).collect()
    }

    fn probe(&self, around: &Surroundings) -> Probe {
        let mut probe = Probe::default();
        if let Some(anchor) = self.anchor {
            probe.path.push(anchor);
            probe.path.extend(around.cursor.map(|cursor| cursor.at));
        }
        probe
    }

    fn explain(&self, question: &mut Question, _: &Surroundings) {
        question.method = Method::Split;
        if let Some(anchor) = self.anchor {
            question.anchor = anchor;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::Command;
    use crate::editor::testing::{ARCH_AND_LINE, Hand};

    #[test]
    fn it_tells_what_the_segment_crosses_and_meets() {
        let mut hand = Hand::new(ARCH_AND_LINE);
        hand.tool(super::TOOL).click(-1.0, 6.0).hover(7.0, 6.0);
        assert!(hand.readout().starts_with(
            "cuts crosses 1 polygon\n#1: cuts, 4 inside\n3 splits, meets other lines at 1 point"
        ));
    }

    #[test]
    fn enter_keeps_the_segment() {
        let mut hand = Hand::new("");
        hand.tool(super::TOOL).click(0.0, 0.0).hover(3.0, 1.0);
        assert_eq!(hand.run(Command::Confirm).wkt(), "LINESTRING(0 0,3 1)");
    }
}
