//! Asking for a path: typed, picked from the folder's list, or found with the system's own dialog.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use eframe::egui::{self, Button, Key, ScrollArea, TextEdit, Ui, vec2};

use super::widgets;
use crate::editor::Editor;
use crate::editor::export::{Export, Forecast, Product};
use crate::editor::files::Purpose;
use crate::editor::jobs::Cached;
use crate::formats::Format;

#[derive(Default)]
pub struct PathDialog {
    /// None until the dialog has opened.
    text: Option<String>,
    /// Where the dialog opened, and so where a bare name is.
    folder: PathBuf,
    /// The open file, which keeps its name whatever that is.
    own: Option<PathBuf>,
    /// What a name gets that does not end so, when writing.
    extension: Option<&'static str>,
    /// The names in a folder, those of folders ending in a separator.
    listing: Cached<PathBuf, Vec<String>>,
    /// The existing file that the user has been told will be replaced.
    warned_of: Option<PathBuf>,
    forecast: Forecast,
}

impl PathDialog {
    pub fn close(&mut self) {
        if self.text.is_some() {
            *self = PathDialog::default();
        }
    }

    pub fn path(&self) -> PathBuf {
        let text = self
            .text
            .as_deref()
            .unwrap_or_default()
            .trim()
            .trim_matches(['"', '\'']);
        let in_home = text
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        let mut path = self.folder.join(in_home.unwrap_or_else(|| text.into()));
        if let Some(extension) = self
            .extension
            .filter(|_| !is_folder(&path) && self.own.as_ref() != Some(&path))
        {
            // These two tell nothing of which shapes format a file is in.
            let neutral = if matches!(extension, "ron" | "png" | "obj") {
                &[][..]
            } else {
                &["txt", "json"]
            };
            let typed = path.extension().unwrap_or_default();
            if !neutral
                .iter()
                .chain([&extension])
                .any(|fitting| typed.eq_ignore_ascii_case(fitting))
            {
                path.add_extension(extension);
            }
        }
        path
    }

    /// Gives 0 once a path is chosen, and 1 if it is cancelled.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, purpose: &mut Purpose) -> Option<usize> {
        let (title, verb) = match purpose {
            Purpose::Open => ("Open", "Open"),
            Purpose::Import => ("Import shapes or a backdrop", "Import"),
            Purpose::Pattern(_) => ("Use an image as a pattern", "Use"),
            Purpose::SaveAs(_) => ("Save the scene as", "Save"),
            Purpose::Export(_) => ("Export", "Export"),
        };
        widgets::title(ui, title);
        let (extension, is_picked) = match purpose {
            Purpose::SaveAs(_) => (Some("ron"), false),
            Purpose::Export(export) => {
                let before = export.product;
                (
                    Some(self.export_options(ui, editor, export)),
                    export.product != before,
                )
            }
            _ => (None, false),
        };
        let is_new = self.text.is_none();
        if is_new {
            self.own = editor.files.origin_path().map(Path::to_owned);
            let beside = self
                .own
                .as_deref()
                .and_then(Path::parent)
                .map(Path::to_owned);
            self.folder = beside
                .or_else(|| std::env::current_dir().ok())
                .unwrap_or_default();
        }
        let (mut focus, old) = (
            is_new || is_picked,
            std::mem::replace(&mut self.extension, extension),
        );
        let suggested = |extension| {
            suggestion(editor, &self.folder, extension)
                .display()
                .to_string()
        };
        let text = self.text.get_or_insert_with(|| suggested(extension));
        if let (Some(old), Some(new), true) = (old, extension, is_picked) {
            let renamed = text
                .strip_suffix(&format!(".{old}"))
                .map_or(text.clone(), |stem| format!("{stem}.{new}"));
            *text = if *text == suggested(Some(old)) {
                suggested(extension)
            } else {
                renamed
            };
        }
        let id = egui::Id::unique("path");
        let field = ui
            .add(
                TextEdit::singleline(text)
                    .id(id)
                    .desired_width(f32::INFINITY),
            )
            .accessible_name("Path");
        let mut is_chosen = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut is_renamed = field.changed();
        if let Some((picked, is_double)) = egui::Frame::group(ui.style())
            .inner_margin(2)
            .show(ui, |ui| self.list(ui))
            .inner
        {
            (is_chosen, focus) = (is_double && !picked.ends_with(MAIN_SEPARATOR), true);
            (self.text, is_renamed) = (Some(picked), true);
        }
        if let (Purpose::Export(export), Some(text), true) = (&mut *purpose, &self.text, is_renamed)
        {
            follow_extension(export, Path::new(text), editor.files.imported_format());
            self.extension = Some(export.product.extension());
        }
        let is_warned = self.warned_of.as_ref() == Some(&self.path());
        if is_warned {
            let warning = match editor.files.has_changed(&self.path()) {
                true => "Another program has changed that file. Replacing it loses those changes.",
                false => "That file exists. Press Replace, or Enter again, to write over it.",
            };
            ui.colored_label(ui.visuals().warn_fg_color, warning);
        } else if let Some(name) = self
            .path()
            .file_name()
            .filter(|_| extension.is_some() && !is_folder(&self.path()))
        {
            ui.weak(format!("Writes {}", name.display()));
        }
        ui.add_space(8.0);
        let cancelled = ui.horizontal(|ui| {
            is_chosen |= ui
                .button(if is_warned { "Replace" } else { verb })
                .clicked();
            if ui
                .button("Browse…")
                .on_hover_text("The system's own dialog, where there is one")
                .clicked()
            {
                is_chosen |= self.browse(editor);
            }
            ui.button("Cancel").clicked()
        });
        let path = self.path();
        if is_chosen
            && (is_folder(&path)
                || (extension.is_some()
                    && path.exists()
                    && self.warned_of.replace(path.clone()) != Some(path)))
        {
            (is_chosen, focus) = (false, true);
        }
        if focus {
            let end =
                egui::text::CCursor::new(self.text.iter().flat_map(|text| text.chars()).count());
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state
                .cursor
                .set_char_range(Some(egui::text::CCursorRange::two(
                    if is_new {
                        egui::text::CCursor::new(0)
                    } else {
                        end
                    },
                    end,
                )));
            state.store(ui.ctx(), id);
            field.request_focus();
        }
        [is_chosen, cancelled.inner]
            .iter()
            .position(|&pressed| pressed)
    }

    /// The folder's entries that begin with what has been typed. Gives the path of one that is
    /// clicked, and whether twice.
    fn list(&mut self, ui: &mut Ui) -> Option<(String, bool)> {
        let path = self.path();
        let folder = if is_folder(&path) {
            &*path
        } else {
            path.parent().unwrap_or(Path::new(""))
        };
        let folder = std::path::absolute(Path::new(".").join(folder)).unwrap_or_default();
        self.listing
            .refresh_now(folder.clone(), || entries(&folder));
        let start = path
            .file_name()
            .filter(|_| !path.exists() && self.extension.is_none())
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let names: Vec<&String> = self
            .listing
            .fresh()?
            .iter()
            .filter(|name| name.to_lowercase().starts_with(&start))
            .collect();
        let mut picked = None;
        let height = (ui.ctx().content_rect().height() - 440.0).clamp(40.0, 180.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false)
            .show_rows(ui, 18.0, names.len(), |ui, rows| {
                for name in &names[rows] {
                    let row = ui.add(
                        Button::new(*name)
                            .frame_when_inactive(false)
                            .right_text("")
                            .truncate()
                            .min_size(vec2(ui.available_width(), 18.0)),
                    );
                    if row.clicked() {
                        let target = if name.starts_with("..") {
                            folder.parent().unwrap_or(&folder).join("")
                        } else {
                            folder.join(name)
                        };
                        picked = Some((target.display().to_string(), row.double_clicked()));
                    }
                }
                widgets::follow_focus(ui);
            });
        picked
    }

    fn browse(&mut self, editor: &Editor) -> bool {
        let path = self.path();
        let dialog = rfd::FileDialog::new().set_directory(if path.is_dir() {
            &path
        } else {
            path.parent().unwrap_or(&path)
        });
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(found) = (if self.extension.is_some() {
            dialog.set_file_name(name).save_file()
        } else {
            dialog.pick_file()
        }) else {
            return false;
        };
        self.text = Some(found.display().to_string());
        // The system's dialog has asked about replacing, but knows of no change.
        self.warned_of = Some(found).filter(|found| !editor.files.has_changed(found));
        true
    }

    /// Returns the extension that goes with the choices.
    fn export_options(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        export: &mut Export,
    ) -> &'static str {
        widgets::form(ui, "export", |ui| {
            let products: Vec<_> = Product::all()
                .map(|product| (product, product.title()))
                .collect();
            widgets::row(ui, "Format", |ui| {
                widgets::choice(ui, "format", &mut export.product, &products)
            });
            widgets::row(ui, "Of", |ui| {
                ui.add_enabled_ui(!editor.selection.is_empty(), |ui| {
                    widgets::switch(
                        ui,
                        &mut export.selection_only,
                        &[(false, "The scene"), (true, "The selection")],
                    )
                });
            });
            if let Product::Shapes(_) = export.product {
                widgets::row(ui, "Numbers", |ui| {
                    let (mut rounds, has_backdrop) = (
                        export.decimals.is_some(),
                        editor.scene().settings.backdrop.is_some(),
                    );
                    ui.add_enabled(
                        has_backdrop,
                        egui::Checkbox::new(&mut export.normalised, "0 to 1 over the backdrop"),
                    )
                    .on_disabled_hover_text("There is no backdrop.");
                    ui.checkbox(&mut rounds, "Round");
                    export.decimals = rounds.then(|| export.decimals.unwrap_or(2));
                    if let Some(decimals) = &mut export.decimals {
                        ui.add(
                            egui::DragValue::new(decimals)
                                .range(0..=17)
                                .suffix(" decimals"),
                        );
                    }
                });
            } else if export.product == Product::Labels {
                widgets::row(ui, "Labels", |ui| {
                    ui.text_edit_singleline(&mut export.labels)
                        .on_hover_text("The names that become 1, 2, 3 and so on")
                });
            }
        });
        editor.forecast(export, &mut self.forecast);
        match self.forecast.fresh() {
            None => _ = ui.weak("Checking what this format can hold…"),
            Some(Err(cause)) => _ = ui.colored_label(ui.visuals().error_fg_color, cause),
            // A blank line, so that the dialog keeps its height.
            Some(Ok(notices)) if notices.messages().is_empty() => _ = ui.weak(" "),
            Some(Ok(notices)) => {
                _ = ui.colored_label(
                    ui.visuals().warn_fg_color,
                    format!("Note: {}.", notices.messages().join("; ")),
                )
            }
        }
        export.product.extension()
    }
}

/// Typing another extension chooses its format.
fn follow_extension(export: &mut Export, path: &Path, input: Option<Format>) {
    let fits = |product: &Product| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(product.extension()))
    };
    let is_geojson = export.product == Product::Shapes(Format::GeoJson)
        && path.extension().is_some_and(|typed| typed == "json");
    if !fits(&export.product) && !is_geojson {
        let named = Format::of_path(path, input).map(Product::Shapes);
        export.product = named
            .or_else(|| Product::all().find(fits))
            .unwrap_or(export.product);
    }
}

/// Whether or not there is such a folder.
fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Under the open file's name if something is being written, unless that file is best left alone.
fn suggestion(editor: &Editor, folder: &Path, extension: Option<&str>) -> PathBuf {
    let Some(extension) = extension else {
        return folder.join("");
    };
    let path = folder.join(editor.files.name()).with_extension(extension);
    if editor.shows_image(&path) || editor.files.has_changed(&path) {
        return folder.join(format!(
            "{}-2.{extension}",
            path.file_stem().unwrap_or_default().display()
        ));
    }
    path
}

fn entries(folder: &Path) -> Vec<String> {
    let named = |entry: std::fs::DirEntry| {
        (
            entry.path().is_file(),
            entry.file_name().to_string_lossy().into_owned(),
        )
    };
    let mut entries: Vec<(bool, String)> = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(named)
        .collect();
    entries.retain(|(_, name)| !name.starts_with('.'));
    entries.push((false, "..".to_owned()));
    entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    entries
        .into_iter()
        .map(|(is_file, name)| {
            if is_file {
                name
            } else {
                format!("{name}{MAIN_SEPARATOR}")
            }
        })
        .collect()
}
