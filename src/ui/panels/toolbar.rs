//! The strip of tools.

use eframe::egui::{Button, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::tools::TOOLS;
use crate::editor::{Action, Command, Editor};
use crate::ui::theme;

/// A button for each tool, with a line between the groups.
pub fn show(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    // In a low window the buttons close up, so that all of them show.
    let count: usize = TOOLS.iter().map(|group| group.len()).sum();
    let height = ((ui.available_height() - 20.0) / count as f32 - 4.0).clamp(18.0, 30.0);
    ui.spacing_mut().button_padding.y = 0.0;

    for (number, &group) in TOOLS.iter().enumerate() {
        if number > 0 {
            ui.separator();
        }
        for &kind in group {
            let icon = Icon::try_from(kind.icon).unwrap_or(Icon::Wrench);
            let button = Button::selectable(editor.tool_kind() == kind, theme::icon(icon, 17.0));
            let response = ui
                .add(button.min_size(vec2(31.0, height)))
                .accessible_name(kind.name)
                .on_hover_text(format!("{} ({})", kind.name, kind.key));
            if response.clicked() {
                actions.push(Command::Tool(kind).into());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tool_names_an_icon_that_exists() {
        for kind in TOOLS.concat() {
            assert!(Icon::try_from(kind.icon).is_ok(), "{}", kind.icon);
        }
    }
}
