//! What each command does, and when it cannot.

use super::camera::{grid_step, round_step};
use super::export::{Export, Product};
use super::files::{Prompt, Purpose, Sequel};
use super::tools::{Event, Gesture};
use super::{Command, Editor, FIT_MARGIN, Flag, Request, Tool, edits};
use crate::formats::Format;
use crate::geom::validity::Problem;
use crate::geom::{Point, Rect, Transform, vector};
use crate::scene::{Edit, YAxis};

impl Editor {
    /// Why a command cannot run now, if it cannot.
    pub fn why_not(&self, command: Command) -> Option<&'static str> {
        use Command::*;
        let scene = self.scene();
        let unlocked = || edits::unlocked(scene, &self.selection);
        let has_areas = |least: usize| {
            unlocked()
                .filter(|&number| scene.shapes()[number].kind().is_area())
                .nth(least - 1)
                .is_some()
        };
        let unless = |can: bool, why| (!can).then_some(why);
        match command {
            Undo => unless(
                self.document.next_undo().is_some() || self.is_drawing(),
                "There is nothing to undo.",
            ),
            Redo => unless(
                self.document.next_redo().is_some(),
                "There is nothing to redo.",
            ),
            Copy | Duplicate | Raise | Lower | ToFront | ToBack | OriginAtSelection
            | SelectAllVertices => unless(!self.selection.is_empty(), "Select a shape first."),
            Cut | Delete | Offset | Simplify | Transform | MirrorX | MirrorY | Reverse => unless(
                unlocked().next().is_some(),
                "Select a shape that is not locked first.",
            ),
            Rename => unless(self.selection.only().is_some(), "Select one shape first."),
            Combine(_) => unless(
                has_areas(2),
                "Select two or more polygons that are not locked first.",
            ),
            Split | Repair => unless(has_areas(1), "Select a polygon that is not locked first."),
            Trace => unless(
                scene.settings.has_backdrop_pixels(),
                "Drop or import an image as the backdrop first.",
            ),
            SelectAll | CopyAs(_) => unless(!scene.shapes().is_empty(), "There are no shapes."),
            KeepPieces | Unpin => unless(
                scene.settings.window.is_some(),
                "Pin a window with the clip probe (K) first.",
            ),
            CopyReadout | OriginAtCursor => unless(
                self.cursor.is_some(),
                "Move the cursor over the canvas first.",
            ),
            _ => None,
        }
    }

    /// For a command that is a setting, whether it is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::Toggle(flag) => Some(self.preferences.is_on(flag)),
            Command::Theme(theme) => Some(self.preferences.theme == theme),
            Command::Tool(tool) => Some(self.tool == tool),
            Command::Swap => Some(self.swapped),
            Command::Explain => Some(self.explanation.is_some()),
            _ => None,
        }
    }

    pub fn run(&mut self, command: Command) {
        use Command::*;
        self.finish_adjusting();
        if let Some(why) = self.why_not(command) {
            return self.say(why);
        }
        let only_looks = matches!(
            command,
            Cancel | Toggle(_) | Theme(_) | ZoomIn | ZoomOut | CopyReadout | Back | Confirm
        );
        if self.is_pressed() && !only_looks && !self.is_drawing() {
            self.drop_gesture();
        }
        let state = self.document.state();
        match command {
            New => self.after_asking(Sequel::New),
            Example(number) => self.after_asking(Sequel::Example(number)),
            Quit => self.after_asking(Sequel::Quit),
            Open => self.files.prompt = Some(Prompt::Path(Purpose::Open)),
            Import => self.files.prompt = Some(Prompt::Path(Purpose::Import)),
            Save => self.save(None),
            SaveAs => self.files.prompt = Some(Prompt::Path(Purpose::SaveAs(None))),
            Export | ExportPng => {
                self.files.prompt = Some(Prompt::Path(Purpose::Export(
                    self.suggested_export(command == ExportPng),
                )))
            }
            Undo | Back if self.is_drawing() => self.send(Event::Back),
            Undo | Redo => self.travel(command == Undo),
            Copy => self.copy(None),
            CopyAs(format) => self.copy(Some(format)),
            Cut => {
                self.selection
                    .set(edits::unlocked(self.scene(), &self.selection).collect::<Vec<_>>());
                self.copy(None);
                self.delete();
            }
            Paste => self.requests.push(Request::Paste),
            Duplicate => self.duplicate(),
            Back if matches!(self.tool, super::Tool::Select | super::Tool::Lasso) => {
                self.run(Delete)
            }
            Back => self.send(Event::Back),
            Delete => self.delete(),
            SelectAll => self.selection.set(
                self.scene()
                    .visible(|_| true)
                    .filter(|(_, shape)| !shape.locked)
                    .map(|found| found.0)
                    .collect::<Vec<_>>(),
            ),
            SelectAllVertices => self.select_all_vertices(),
            CopyReadout => self.requests.push(Request::Copy(self.readout_text())),
            TypePoint => self.requests.push(Request::FocusPoint),
            Rename => self.requests.push(Request::FocusName),
            Palette => self.requests.push(Request::Palette),
            Help => self.requests.push(Request::Help),
            Combine(_) | Offset | Simplify | Split | Repair | Trace | Transform => {
                self.begin_operation(command)
            }
            MirrorX => self.mirror(-1.0, 1.0),
            MirrorY => self.mirror(1.0, -1.0),
            Reverse => {
                self.change("reverse", edits::reverse(self.scene(), &self.selection));
                self.selection.clear_vertices();
            }
            OriginAtSelection => self.set_origin(self.selection.bounds(self.scene()).centre()),
            OriginAtCursor => {
                if let Some(cursor) = self.cursor {
                    self.set_origin(cursor.at);
                }
            }
            Raise | Lower | ToFront | ToBack => self.restack(command),
            KeepPieces => {
                if let Some(window) = &self.scene().settings.window.clone() {
                    self.keep_pieces(window);
                }
            }
            Unpin => {
                _ = self.change(
                    "unpin the clip window",
                    edits::settings(self.scene(), |settings| settings.window = None),
                )
            }
            Fit => self.fit(),
            ZoomIn | ZoomOut => self.camera.zoom(
                self.camera.view().centre(),
                if command == ZoomIn { 1.5 } else { 1.0 / 1.5 },
            ),
            Swap => self.swapped = !self.swapped,
            Explain => self.toggle_explanation(),
            Toggle(flag) => self.preferences.toggle(flag),
            Theme(theme) => self.preferences.theme = theme,
            Tool(tool) => self.choose(tool),
            Confirm if self.operation.is_some() && !self.is_drawing() => self.apply_operation(),
            Confirm => self.send(Event::Confirm),
            Cancel => self.cancel(),
            Nudge(right, _) if right != 0 && self.explanation.is_some() => {
                self.step_explanation(right.into())
            }
            Nudge(right, up) => self.nudge(right.into(), up.into()),
            GrowWindow | ShrinkWindow => {
                let size = self.clip_size() * if command == GrowWindow { 1.25 } else { 0.8 };
                self.clip.size = Some(size)
                    .filter(|size| (1e-35..1e39).contains(&size.length()))
                    .or(self.clip.size);
            }
        }
        // What the cursor had landed on may have moved or gone.
        if self.document.state() != state && self.pointer.is_some() && !self.is_pressed() {
            self.send(Event::Move);
        }
    }

    fn choose(&mut self, tool: Tool) {
        if tool != self.tool && self.finish_gesture() {
            self.tool = tool;
            if self.pointer.is_some() {
                self.send(Event::Move);
            }
        }
    }

    /// Esc closes one thing at a time, the most recent kind first.
    fn cancel(&mut self) {
        self.message = None;
        if self.is_pressed() || !matches!(self.gesture, Gesture::None) {
            self.send(Event::Cancel);
            self.press = None;
        } else if self.operation.take().is_none() && self.explanation.take().is_none() {
            match self.tool {
                Tool::Select => self.send(Event::Cancel),
                _ => self.choose(Tool::Select),
            }
        }
    }

    fn travel(&mut self, back: bool) {
        let label = if back {
            self.document.next_undo()
        } else {
            self.document.next_redo()
        };
        if back {
            self.document.undo(&mut self.selection)
        } else {
            self.document.redo(&mut self.selection)
        }
        self.say(format!(
            "{}: {}",
            if back { "Undone" } else { "Redone" },
            label.unwrap_or_default()
        ));
    }

    fn delete(&mut self) {
        let scene = self.scene();
        if self.selection.vertices().is_empty() {
            self.change(
                "delete",
                vec![Edit::Remove(
                    edits::unlocked(scene, &self.selection).collect(),
                )],
            );
            return self.selection.set([]);
        }
        let count = scene.shapes().len();
        let vertices = edits::moving_vertices(
            scene,
            &self.selection,
            self.preferences.is_on(Flag::KeepJoined),
        );
        self.change("delete vertices", edits::delete_vertices(scene, &vertices));
        if self.scene().shapes().len() == count {
            self.selection.clear_vertices()
        } else {
            self.selection.set([])
        }
    }

    fn duplicate(&mut self) {
        let step = round_step(self.camera.unit() * 12.0);
        let aside = Transform::Move(vector(step, -step * self.up()));
        let copies: Vec<_> = self
            .selected_shapes()
            .iter()
            .map(|shape| shape.with_geometry(shape.geometry.transformed(aside)))
            .collect();
        let numbers = self.scene().shapes().len()..self.scene().shapes().len() + copies.len();
        if self.change("duplicate", vec![Edit::insert_at(numbers.start, copies)]) {
            self.selection.set(numbers);
        }
    }

    fn select_all_vertices(&mut self) {
        for (number, shape) in self
            .selection
            .shapes()
            .zip(self.selected_shapes())
            .collect::<Vec<_>>()
        {
            self.selection.add_vertices(
                number,
                shape
                    .geometry
                    .stored()
                    .into_iter()
                    .flat_map(|outline| outline.vertices())
                    .map(|vertex| vertex.0),
            );
        }
    }

    /// The y of the direction that is up on the screen.
    fn up(&self) -> f64 {
        if self.scene().settings.y_axis == YAxis::Up {
            1.0
        } else {
            -1.0
        }
    }

    pub(super) fn transform(&mut self, label: &'static str, transform: Transform) {
        self.change(
            label,
            edits::transform(
                self.scene(),
                &self.selection,
                transform,
                self.preferences.is_on(Flag::KeepJoined),
            ),
        );
    }

    fn mirror(&mut self, x: f64, y: f64) {
        self.transform(
            "mirror",
            Transform::Scale {
                about: self.selection.bounds(self.scene()).centre(),
                by: vector(x, y),
            },
        );
    }

    /// A step is the grid's or a whole pixel if that is snapped to, else about one screen pixel.
    fn nudge(&mut self, right: f64, up: f64) {
        let snaps_to = |flag| self.preferences.is_on(Flag::Snap) && self.preferences.is_on(flag);
        let step = match (snaps_to(Flag::SnapGrid), snaps_to(Flag::SnapPixels)) {
            (true, _) => grid_step(self.camera.unit()),
            (_, true) => 1.0,
            _ => round_step(self.camera.unit()),
        };
        match self.selection.is_empty() {
            true => self
                .camera
                .pan(vector(right, up * self.up()) * (self.camera.unit() * 24.0)),
            false => self.transform(
                "nudge",
                Transform::Move(vector(right, up * self.up()) * step),
            ),
        }
    }

    fn set_origin(&mut self, origin: Point) {
        if self.change("set the origin", edits::set_origin(self.scene(), origin)) {
            self.camera.pan(Point::default() - origin);
            (self.cursor, self.pointer) = (None, None);
        }
    }

    fn restack(&mut self, command: Command) {
        let count = self.selection.shapes().len();
        let (back, front) = (
            self.selection.shapes().next().unwrap_or(0),
            self.selection.shapes().next_back().unwrap_or(0),
        );
        self.move_selection_to(match command {
            Command::Raise => front + 2 - count,
            Command::Lower => back.saturating_sub(1),
            Command::ToFront => usize::MAX,
            _ => 0,
        });
    }

    /// Restacks the selected shapes so that `position` of the others are behind them.
    pub fn move_selection_to(&mut self, position: usize) {
        let numbers: Vec<usize> = self.selection.shapes().collect();
        let position = position.min(self.scene().shapes().len() - numbers.len());
        self.change("reorder", edits::reorder(self.scene(), &numbers, position));
        self.selection.set(position..position + numbers.len());
    }

    fn fit(&mut self) {
        let everything = Some(self.scene().extent()).filter(|_| self.selection.is_empty());
        self.camera.fit(
            everything.unwrap_or_else(|| self.selection.bounds(self.scene())),
            FIT_MARGIN,
        );
    }

    /// Selects the vertex nearest to a problem, and zooms to the two.
    pub fn show_problem(&mut self, shape: usize, problem: &Problem) {
        self.choose(Tool::Select);
        self.selection.set([shape]);
        let geometry = self.scene().shapes()[shape].geometry.clone();
        let outline = geometry.outline();
        let ends = problem
            .edges
            .into_iter()
            .flat_map(|edge| [edge, outline.after(edge)]);
        let mut ends: Vec<_> = ends
            .map(|id| (outline.vertex(id).distance(problem.at), id))
            .collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.selection.add_vertices(shape, [ends[0].1]);
        let radius = ends
            .iter()
            .map(|end| 1.5 * end.0)
            .find(|&radius| radius > 0.0)
            .unwrap_or(0.0);
        self.camera
            .fit(Rect::at(problem.at).grown(radius), FIT_MARGIN);
    }

    fn suggested_export(&self, png: bool) -> Export {
        let format = self
            .files
            .imported_format()
            .filter(|format| Format::WRITTEN.contains(format));
        let usual = if png {
            Product::Picture
        } else {
            Product::Shapes(format.unwrap_or(Format::GeoJson))
        };
        let last = self
            .files
            .exported
            .filter(|last| !png || last.extension() == "png");
        Export::suggested(self.scene(), last.unwrap_or(usual))
    }
}
