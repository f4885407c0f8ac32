//! The questions that stop everything until they are answered.

use eframe::egui::{self, Context, Ui};

use super::path_dialog::PathDialog;
use super::widgets;
use crate::editor::Editor;
use crate::editor::files::{self, Prompt, Purpose};

/// Gives the number of the button that was pressed. The first takes Enter.
fn question(ui: &mut Ui, title: &str, text: &str, buttons: &[&str]) -> Option<usize> {
    widgets::title(ui, title);
    ui.label(text);
    ui.add_space(14.0);
    let responses: Vec<_> = ui
        .horizontal(|ui| buttons.iter().map(|label| ui.button(*label)).collect())
        .inner;
    if ui.memory(|memory| memory.focused().is_none()) {
        responses[0].request_focus();
    }
    responses.iter().position(egui::Response::clicked)
}

pub fn show(context: &Context, editor: &mut Editor, path_dialog: &mut PathDialog) {
    let Some(mut prompt) = editor.files.prompt.take() else {
        return path_dialog.close();
    };
    let name = editor.files.name();
    let modal = widgets::modal(context, egui::Id::unique(("prompt", std::mem::discriminant(&prompt)))).show(context, |ui| {
        ui.set_width(context.content_rect().width().min(520.0) - 60.0);
        match &mut prompt {
            Prompt::Path(purpose) => path_dialog.show(ui, editor, purpose),
            Prompt::Unsaved(_) => question(
                ui,
                "Save the changes?",
                &format!("{name} has changes that are not saved."),
                &["Save", "Discard", "Cancel"],
            ),
            Prompt::Changed(_) => {
                let text = format!(
                    "{name} on disk is not the version that was opened. Saving over it would lose what is there now."
                );
                question(ui, "The file has changed", &text, &["Save as…", "Overwrite", "Cancel"])
            }
            Prompt::Recover(slots) => {
                let of = files::original(&slots[0]).map_or("a new scene".to_owned(), |path| path.display().to_string());
                let more = if slots.len() > 1 { " Other work is kept too, and the next start offers it." } else { "" };
                let text = format!("polylab did not close properly, and has kept unsaved changes to {of}.{more}");
                question(ui, "Recover unsaved work?", &text, &["Recover", "Discard", "Not now"])
            }
        }
    });
    let Some(answer) = modal.inner.or(modal.should_close().then_some(usize::MAX)) else {
        return editor.files.prompt = Some(prompt);
    };
    context.request_repaint();
    let path = path_dialog.path();
    path_dialog.close();
    match (prompt, answer) {
        (Prompt::Path(purpose), 0) => editor.path_chosen(purpose, &path),
        (Prompt::Unsaved(sequel), 0) => editor.save(Some(sequel)),
        (Prompt::Unsaved(sequel), 1) => editor.go_on(sequel),
        (Prompt::Changed(sequel), 0) => {
            editor.files.prompt = Some(Prompt::Path(Purpose::SaveAs(sequel)))
        }
        (Prompt::Changed(sequel), 1) => {
            if let Some(path) = editor.files.save_path().map(ToOwned::to_owned) {
                editor.save_to(path, sequel.clone());
            }
        }
        (Prompt::Recover(mut slots), 0) => editor.recover(slots.remove(0)),
        (Prompt::Recover(mut slots), 1) => {
            slots.remove(0).clear();
            editor.files.prompt = (!slots.is_empty()).then_some(Prompt::Recover(slots));
        }
        _ => {}
    }
}
