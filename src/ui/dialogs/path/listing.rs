//! The list of a folder's files, under the path field.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use eframe::egui::{Button, ScrollArea, Ui, vec2};

use super::typed::{TypedPath, is_folder};
use crate::editor::jobs::Memo;
use crate::ui::widgets;

const ROW: f32 = 18.0;

/// A row that was clicked.
pub struct Picked {
    /// Its path. A folder's ends in a separator.
    pub path: String,
    /// Whether it was clicked twice.
    pub is_double: bool,
}

/// The names in the folder that is being typed.
#[derive(Default)]
pub struct Listing(Memo<PathBuf, Vec<String>>);

impl Listing {
    /// Draws the folder's entries. When reading, those are the ones that begin as was typed.
    pub fn show(&mut self, ui: &mut Ui, typed: &TypedPath) -> Option<Picked> {
        let path = typed.resolve();
        let mut folder = path.as_path();
        if !is_folder(&path) {
            folder = path.parent().unwrap_or(Path::new(""));
        }
        let folder = std::path::absolute(Path::new(".").join(folder)).unwrap_or_default();

        let mut start = String::new();
        if !path.exists() && typed.extension.is_none() {
            let name = path.file_name().unwrap_or_default();
            start = name.to_string_lossy().to_lowercase();
        }
        let all = self.0.update(folder.clone(), |folder| names_in(folder));
        let matches = |name: &&String| name.to_lowercase().starts_with(&start);
        let names: Vec<&String> = all.iter().filter(matches).collect();

        let mut picked = None;
        let height = (ui.ctx().content_rect().height() - 440.0).clamp(40.0, 180.0);
        let list = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        list.show_rows(ui, ROW, names.len(), |ui, rows| {
            for name in &names[rows] {
                if let Some(row) = show_row(ui, &folder, name) {
                    picked = Some(row);
                }
            }
            widgets::follow_focus(ui);
        });
        picked
    }
}

fn show_row(ui: &mut Ui, folder: &Path, name: &str) -> Option<Picked> {
    let button = Button::new(name)
        .frame_when_inactive(false)
        .right_text("")
        .truncate()
        .min_size(vec2(ui.available_width(), ROW));
    let response = ui.add(button);
    if !response.clicked() {
        return None;
    }

    let path = if name.starts_with("..") {
        folder.parent().unwrap_or(folder).join("")
    } else {
        folder.join(name)
    };
    Some(Picked {
        path: path.display().to_string(),
        is_double: response.double_clicked(),
    })
}

/// Folders first, each ending in a separator, and no hidden files.
fn names_in(folder: &Path) -> Vec<String> {
    let mut names = vec![format!("..{MAIN_SEPARATOR}")];
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let mut name = entry.file_name().to_string_lossy().into_owned();
        if !entry.path().is_file() {
            name.push(MAIN_SEPARATOR);
        }
        if !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort_by_cached_key(|name| (!name.ends_with(MAIN_SEPARATOR), name.to_lowercase()));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_come_first_and_hidden_files_are_left_out() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("zones")).unwrap();
        for name in ["B.wkt", "a.wkt", ".hidden"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }

        let names = names_in(folder.path()).join(" ");
        assert_eq!(names.replace(MAIN_SEPARATOR, "/"), "../ zones/ a.wkt B.wkt");
    }
}
