//! The window. It turns egui's input into the editor's actions, and draws what the editor holds.

mod app;
mod canvas;
mod dialogs;
mod keys;
mod layout;
mod panels;
mod theme;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::ViewportBuilder;

pub use app::App;

use crate::editor::Editor;
use crate::editor::jobs::Executor;
use crate::store::recovery;

/// The window could not be opened.
#[derive(Debug, thiserror::Error)]
#[error(
    "no window can be opened, as there is no usable display ({cause})\n\
     The commands need none: see `polylab --help`."
)]
pub struct NoDisplay {
    cause: String,
}

impl From<eframe::Error> for NoDisplay {
    fn from(error: eframe::Error) -> NoDisplay {
        // The library's message begins with a place in its own source.
        let message = error.to_string();
        let cause = message.rsplit(": ").next().unwrap_or_default();
        NoDisplay {
            cause: cause.trim_end_matches('.').to_owned(),
        }
    }
}

/// Opens the window on some files, and returns when it is closed.
pub fn run(files: Vec<PathBuf>) -> Result<(), NoDisplay> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"));
    let viewport = ViewportBuilder::default()
        .with_app_id("polylab")
        .with_icon(icon.unwrap_or_default())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([680.0, 420.0]);
    let options = eframe::NativeOptions {
        viewport,
        persist_window: false,
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(leave_out_default_menu)),
        ..Default::default()
    };

    let create = |creation: &eframe::CreationContext| {
        let app = App::new(&creation.egui_ctx, start_editor(creation, &files));
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    Ok(eframe::run_native("polylab", options, Box::new(create))?)
}

/// The Quit of winit's menu ends the process at once. Without that menu, Cmd+Q comes as a key to
/// our own Quit, which asks about unsaved work.
#[cfg(target_os = "macos")]
fn leave_out_default_menu(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::macos::EventLoopBuilderExtMacOS;

    builder.with_default_menu(false);
}

fn start_editor(creation: &eframe::CreationContext, files: &[PathBuf]) -> Editor {
    let stored = creation.storage;
    let preferences = stored.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
    let context = creation.egui_ctx.clone();
    let executor = Executor::threads(Arc::new(move || context.request_repaint()));

    let mut editor = Editor::new(preferences.unwrap_or_default(), executor);
    if let Some(folder) = recovery::state_folder() {
        editor.keep_work_in(folder);
    }
    editor.start_with(files);
    editor
}
