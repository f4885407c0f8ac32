//! A hand on the editor.

use polylab::editor::{Command, Editor, Pointer, Tool};
use polylab::geom::point;

pub use crate::testing::*;

/// The editor, driven as the window drives it. An interface point is a hundredth of a unit.
pub struct Hand {
    pub editor: Editor,
    /// The modifiers that are held.
    pub keys: Pointer,
}

impl Hand {
    pub fn new(text: &str) -> Hand {
        let mut editor = Editor::default();
        editor.wait_for_jobs();
        if !text.is_empty() {
            editor.document.replace(scene(text));
        }
        Hand {
            editor,
            keys: Pointer::new(point(0.0, 0.0), 0.01),
        }
    }

    fn then(&mut self, act: impl FnOnce(&mut Editor)) -> &mut Hand {
        act(&mut self.editor);
        self.editor.update();
        self
    }

    fn pointer(&self, x: f64, y: f64) -> Pointer {
        Pointer {
            at: point(x, y),
            ..self.keys
        }
    }

    pub fn run(&mut self, command: Command) -> &mut Hand {
        self.then(|editor| editor.run(command))
    }

    pub fn tool(&mut self, tool: Tool) -> &mut Hand {
        self.run(Command::Tool(tool))
    }

    pub fn hover(&mut self, x: f64, y: f64) -> &mut Hand {
        let pointer = self.pointer(x, y);
        self.then(|editor| editor.pointer_moved(pointer))
    }

    pub fn press(&mut self, x: f64, y: f64, double: bool) -> &mut Hand {
        let pointer = self.pointer(x, y);
        self.then(|editor| editor.pointer_pressed(pointer, double))
    }

    pub fn release(&mut self, x: f64, y: f64) -> &mut Hand {
        let pointer = self.pointer(x, y);
        self.then(|editor| editor.pointer_released(pointer))
    }

    pub fn click(&mut self, x: f64, y: f64) -> &mut Hand {
        self.press(x, y, false).release(x, y)
    }

    pub fn clicks(&mut self, places: &[(f64, f64)]) -> &mut Hand {
        places.iter().fold(self, |hand, &(x, y)| hand.click(x, y))
    }

    pub fn drag(&mut self, path: &[(f64, f64)]) -> &mut Hand {
        let (first, last) = (path[0], path[path.len() - 1]);
        path.iter()
            .fold(self.press(first.0, first.1, false), |hand, &(x, y)| {
                hand.hover(x, y)
            })
            .release(last.0, last.1)
    }

    pub fn wkt(&self) -> String {
        wkt(self.editor.scene())
    }

    pub fn readout(&self) -> String {
        self.editor.readout_text()
    }

    pub fn selected(&self) -> Vec<usize> {
        self.editor.selection.shapes().collect()
    }

    pub fn message(&self) -> String {
        self.editor
            .message
            .clone()
            .map(|message| message.text)
            .unwrap_or_default()
    }
}
