//! The bucket: a flood fill of the raster panel's pixels, which is stored in the scene.

use super::kit::{Context, Control, Options, Row, Surroundings, Tool, ToolKind};
use crate::editor::live::Probe;
use crate::editor::pointer::Event;
use crate::explain::{Method, Question};
use crate::raster::Color;
use crate::raster::flood::Connectivity;
use crate::scene::{Edit, PALETTE, Paint, Seed};

/// The bucket.
pub const TOOL: ToolKind = ToolKind {
    name: "Bucket",
    key: "B",
    icon: "paint-bucket",
    new: || Box::new(BucketTool::default()),
};

struct BucketTool {
    /// What it fills with. Its own place is not used.
    fill: Seed,
}

impl Default for BucketTool {
    fn default() -> BucketTool {
        let fill = Seed {
            paint: Paint::solid(PALETTE[4]),
            ..Seed::default()
        };
        BucketTool { fill }
    }
}

impl Tool for BucketTool {
    fn handle(&mut self, event: Event, context: &mut Context) {
        match (event, context.land(event)) {
            (Event::Press { is_double: false }, Some(cursor)) => {
                let seed = Seed {
                    at: cursor.at,
                    ..self.fill.clone()
                };
                let edit = Edit::change_settings(context.scene(), |new| new.seeds.push(seed));
                context.change("bucket fill", vec![edit]);
            }
            (Event::Back, _) => {
                let edit = Edit::change_settings(context.scene(), |new| {
                    new.seeds.pop();
                });
                context.change("remove a bucket fill", vec![edit]);
            }
            _ => {}
        }
    }

    fn hint(&self, _: &Surroundings) -> String {
        "Click stores a fill in the scene · Backspace takes the last one back · E explains"
            .to_owned()
    }

    fn probe(&self, _: &Surroundings) -> Probe {
        Probe {
            bucket: Some(self.fill.clone()),
            ..Probe::default()
        }
    }

    fn show_options(
        &self,
        around: &Surroundings,
        show: &mut dyn FnMut(Vec<Row>),
    ) -> Option<Options> {
        let front = around.scene.shapes().last();
        let usual_boundary = front.map_or(Color::BLACK, |shape| shape.style.edge_color());

        let mut edited = self.fill.clone();
        let mut is_four = edited.connectivity == Connectivity::Four;
        let mut fills_own_color = edited.until.is_none();
        let mut boundary = edited.until.unwrap_or(usual_boundary);

        let through = Control::Switch {
            choices: ["4 sides", "8 neighbours"],
            is_first: &mut is_four,
            why_not_first: None,
        };
        let mut fills = vec![Control::Switch {
            choices: ["The seed's colour", "Up to a colour"],
            is_first: &mut fills_own_color,
            why_not_first: None,
        }];
        if edited.until.is_some() {
            fills.push(Control::Color(&mut boundary));
        }
        show(vec![
            Row::labelled("Paint", vec![Control::Paint(&mut edited.paint)]),
            Row::labelled("Through", vec![through]),
            Row::labelled("Fills", fills),
        ]);

        edited.until = (!fills_own_color).then_some(boundary);
        edited.connectivity = if is_four {
            Connectivity::Four
        } else {
            Connectivity::Eight
        };
        Options::if_changed(&self.fill, edited)
    }

    fn set_options(&mut self, options: &Options) {
        options.copy_to(&mut self.fill);
    }

    fn paint_mut(&mut self) -> Option<&mut Paint> {
        Some(&mut self.fill.paint)
    }

    fn prime(&self, question: &mut Question, _: &Surroundings) {
        question.bucket = self.fill.clone();
    }

    fn explain(&self, question: &mut Question, _: &Surroundings) {
        question.method = Method::Flood;
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::Command;
    use crate::editor::testing::{Hand, SQUARE};
    use crate::geom::point;

    #[test]
    fn it_tells_what_a_click_would_fill() {
        let readout = Hand::new(SQUARE)
            .tool(super::TOOL)
            .hover(2.0, 2.0)
            .readout();
        assert!(readout.contains("would be filled"));
    }

    #[test]
    fn a_click_stores_a_fill_and_backspace_takes_it_back() {
        let mut hand = Hand::new(SQUARE);
        hand.tool(super::TOOL).click(2.0, 2.0);
        assert_eq!(hand.editor.scene().settings.seeds[0].at, point(2.0, 2.0));
        assert_eq!(hand.run(Command::Back).editor.scene().settings.seeds, []);
    }
}
