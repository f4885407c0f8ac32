//! The raster panel, the export dialog and `polylab render` draw through one path.

use std::fs;
use std::path::Path;

use polylab::editor::files::Answer;
use polylab::editor::jobs::Executor;
use polylab::editor::{Action, Command, Editor, Preferences};
use polylab::formats::image;
use polylab::store::EXAMPLES;

use super::polylab;

fn act(editor: &mut Editor, action: impl Into<Action>) {
    editor.apply(action.into());
    editor.update();
}

/// Runs a command that asks for a path, and gives it one.
fn write(editor: &mut Editor, command: Command, path: &Path) {
    act(editor, command);
    act(editor, Action::Answer(Answer::Path(path.to_owned())));
}

#[test]
fn export_and_render_give_the_panels_pixels() {
    for (number, example) in EXAMPLES.iter().enumerate() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path();
        let mut editor = Editor::new(Preferences::default(), Executor::blocking());
        act(&mut editor, Command::Example(number));
        act(&mut editor, Command::ZoomIn);

        write(&mut editor, Command::SaveAs, &folder.join("a.ron"));
        write(
            &mut editor,
            Command::ExportPng,
            &folder.join("exported.png"),
        );
        let (status, _, errors) = polylab(folder, &["render", "a.ron", "-o", "rendered.png"], "");
        assert_eq!(status, 0, "{errors}");

        let exported = fs::read(folder.join("exported.png")).unwrap();
        let rendered = fs::read(folder.join("rendered.png")).unwrap();
        assert!(exported == rendered, "{}", example.title);

        let panel = editor.live().raster.rendering.ready().unwrap();
        let pixels = image::pixels(&rendered).unwrap();
        assert!(pixels == panel.image, "{}", example.title);
    }
}
