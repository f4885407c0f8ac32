//! The command table's shortcuts, as egui's keys and as text.

use eframe::egui::{Key, Modifiers, Ui};

use crate::editor::Command;
use crate::editor::commands::{Entry, Shortcut, table};

/// The command for a key, if it has one.
pub fn command_for(key: Key, modifiers: Modifiers) -> Option<Command> {
    let matches = |shortcut: &Shortcut| {
        // Some keyboards need Shift for a plus.
        let shift_agrees = shortcut.shift == modifiers.shift || key == Key::Plus;
        Key::from_name(shortcut.key) == Some(key)
            && shortcut.ctrl == modifiers.command
            && shift_agrees
            && !modifiers.alt
    };
    let entry = table()
        .iter()
        .find(|entry| entry.keys.iter().any(matches))?;
    Some(entry.command)
}

/// A command's first shortcut, such as "Ctrl+Shift+S". Empty if it has none.
pub fn keys_text(ui: &Ui, entry: &Entry) -> String {
    let mut text = String::new();
    let Some(shortcut) = entry.keys.first() else {
        return text;
    };

    if shortcut.ctrl {
        let is_mac = ui.ctx().os().is_mac();
        text.push_str(if is_mac { "Cmd+" } else { "Ctrl+" });
    }
    if shortcut.shift {
        text.push_str("Shift+");
    }
    text.push_str(match shortcut.key {
        "Plus" => "+",
        "Minus" => "-",
        name => name,
    });
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_finds_its_own_command() {
        for entry in table() {
            for shortcut in &entry.keys {
                let modifiers = Modifiers {
                    command: shortcut.ctrl,
                    shift: shortcut.shift,
                    ..Modifiers::NONE
                };
                let key = Key::from_name(shortcut.key).unwrap();
                assert_eq!(command_for(key, modifiers), Some(entry.command));
            }
        }
    }

    #[test]
    fn a_plus_zooms_with_shift_and_without() {
        for modifiers in [Modifiers::NONE, Modifiers::SHIFT] {
            assert_eq!(command_for(Key::Plus, modifiers), Some(Command::ZoomIn));
        }
    }

    #[test]
    fn cmd_q_on_macos_is_the_quit_that_asks() {
        let cmd = Modifiers::MAC_CMD | Modifiers::COMMAND;
        assert_eq!(command_for(Key::Q, cmd), Some(Command::Quit));
    }
}
