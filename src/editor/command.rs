//! The one table of commands, behind the menus, the palette, the keys and the help sheet.

use super::{Flag, Theme, Tool};
use crate::formats::Format;
use crate::geom::boolean::Operation as Boolean;
use crate::store::EXAMPLES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    Import,
    Example(usize),
    Save,
    SaveAs,
    Export,
    ExportPng,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    CopyAs(Format),
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    SelectAllVertices,
    CopyReadout,
    TypePoint,
    Rename,
    Combine(Boolean),
    Offset,
    Simplify,
    Split,
    Repair,
    Trace,
    Transform,
    MirrorX,
    MirrorY,
    Reverse,
    OriginAtSelection,
    OriginAtCursor,
    Raise,
    Lower,
    ToFront,
    ToBack,
    KeepPieces,
    Unpin,
    Fit,
    ZoomIn,
    ZoomOut,
    Swap,
    Explain,
    Toggle(Flag),
    Theme(Theme),
    Tool(Tool),
    Palette,
    Help,
    Confirm,
    Cancel,
    Back,
    /// Right and up on the screen, in steps.
    Nudge(i8, i8),
    GrowWindow,
    ShrinkWindow,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub command: Command,
    pub label: String,
    /// Such as `Ctrl+Shift+Z`. The first is the one that is shown.
    pub keys: &'static [&'static str],
    /// Its menu, and any submenu. Commands with none have only their keys.
    pub menu: &'static [&'static str],
    /// Whether it begins a group of its menu.
    pub begins_group: bool,
    /// Whether it is in the canvas's context menu too.
    pub in_context: bool,
}

#[derive(Default)]
struct Table {
    entries: Vec<Entry>,
    menu: &'static [&'static str],
    begins_group: bool,
    in_context: bool,
}

impl Table {
    fn group(&mut self, menu: &'static [&'static str]) {
        (self.menu, self.begins_group, self.in_context) = (menu, true, false);
    }

    /// The rest of the group is in the context menu.
    fn contextual(&mut self) {
        self.in_context = true;
    }

    fn add(&mut self, command: Command, label: &str, keys: &'static [&'static str]) {
        let begins_group = std::mem::take(&mut self.begins_group);
        self.entries.push(Entry {
            command,
            label: label.to_owned(),
            keys,
            menu: self.menu,
            begins_group,
            in_context: self.in_context,
        });
    }
}

/// In the order of the menus.
pub fn table() -> &'static [Entry] {
    static TABLE: std::sync::LazyLock<Vec<Entry>> = std::sync::LazyLock::new(|| {
        let mut table = Table::default();
        [file_and_edit, shape, view, tools_and_keys]
            .into_iter()
            .for_each(|fill| fill(&mut table));
        table.entries
    });
    &TABLE
}

impl Command {
    pub fn entry(self) -> Option<&'static Entry> {
        table().iter().find(|entry| entry.command == self)
    }
}

fn file_and_edit(table: &mut Table) {
    use Command::*;

    table.group(&["File"]);
    table.add(New, "New", &["Ctrl+N"]);
    table.add(Open, "Open…", &["Ctrl+O"]);
    table.add(Import, "Import shapes or a backdrop…", &["Ctrl+I"]);

    table.group(&["File", "Examples"]);
    for (number, example) in EXAMPLES.iter().enumerate() {
        table.add(Example(number), example.0, &[]);
    }

    table.group(&["File"]);
    table.add(Save, "Save", &["Ctrl+S"]);
    table.add(SaveAs, "Save as…", &["Ctrl+Shift+S"]);
    table.add(Export, "Export…", &["Ctrl+E"]);
    table.add(ExportPng, "Export PNG…", &[]);

    table.group(&["File"]);
    table.add(Quit, "Quit", &["Ctrl+Q"]);

    table.group(&["Edit"]);
    table.add(Undo, "Undo", &["Ctrl+Z"]);
    table.add(Redo, "Redo", &["Ctrl+Shift+Z", "Ctrl+Y"]);

    table.group(&["Edit"]);
    table.contextual();
    table.add(Cut, "Cut", &["Ctrl+X"]);
    table.add(Copy, "Copy", &["Ctrl+C"]);
    table.add(Paste, "Paste", &["Ctrl+V"]);
    table.add(Duplicate, "Duplicate", &["Ctrl+D"]);
    table.add(Delete, "Delete", &["Delete"]);

    table.group(&["Edit", "Copy as"]);
    table.contextual();
    for format in Format::WRITTEN {
        table.add(CopyAs(format), format.title(), &[]);
    }

    table.group(&["Edit"]);
    table.add(SelectAll, "Select all", &["Ctrl+A"]);
    table.add(SelectAllVertices, "Select all vertices", &["Ctrl+Shift+A"]);

    table.group(&["Edit"]);
    table.add(TypePoint, "Type a point to test", &["T"]);
    table.contextual();
    table.add(CopyReadout, "Copy the readout", &["Ctrl+R"]);

    table.group(&["Edit"]);
    table.add(Toggle(Flag::Snap), "Snap", &["S"]);
    table.add(Toggle(Flag::KeepJoined), "Keep neighbours joined", &["J"]);

    table.group(&["Edit", "Snap to"]);
    for (flag, label) in [
        (Flag::SnapVertices, "Vertices"),
        (Flag::SnapEdges, "Edges"),
        (Flag::SnapMidpoints, "Midpoints"),
        (Flag::SnapCrossings, "Crossings"),
        (Flag::SnapBorder, "The backdrop's border"),
        (Flag::SnapGrid, "The grid"),
        (Flag::SnapPixels, "Whole pixels"),
    ] {
        table.add(Toggle(flag), label, &[]);
    }
}

fn shape(table: &mut Table) {
    use Command::*;

    table.group(&["Shape"]);
    table.contextual();
    table.add(Combine(Boolean::Union), "Union…", &[]);
    table.add(Combine(Boolean::Intersection), "Intersection…", &[]);
    table.add(Combine(Boolean::Difference), "Difference…", &[]);
    table.add(Combine(Boolean::Xor), "Xor…", &[]);

    table.group(&["Shape"]);
    table.contextual();
    table.add(Offset, "Offset…", &[]);
    table.add(Simplify, "Simplify…", &[]);
    table.add(Split, "Split into convex pieces…", &[]);
    table.add(Repair, "Repair…", &[]);

    table.group(&["Shape"]);
    table.add(Trace, "Trace the backdrop…", &[]);

    table.group(&["Shape"]);
    table.add(Transform, "Move, rotate or scale…", &["M"]);
    table.add(MirrorX, "Mirror left to right", &[]);
    table.add(MirrorY, "Mirror top to bottom", &[]);
    table.add(Reverse, "Reverse direction", &[]);
    table.add(OriginAtSelection, "Set the origin at the selection", &[]);
    table.contextual();
    table.add(OriginAtCursor, "Set the origin at the cursor", &[]);

    table.group(&["Shape"]);
    table.contextual();
    table.add(Rename, "Rename", &["F2"]);

    table.group(&["Shape", "Order"]);
    table.contextual();
    table.add(ToFront, "Bring to the front", &["Home"]);
    table.add(Raise, "Raise", &["PageUp"]);
    table.add(Lower, "Lower", &["PageDown"]);
    table.add(ToBack, "Send to the back", &["End"]);

    table.group(&["Shape"]);
    table.add(KeepPieces, "Keep the clip window's pieces", &[]);
    table.add(Unpin, "Remove the clip window", &[]);
}

fn view(table: &mut Table) {
    use Command::*;

    table.group(&["View"]);
    table.add(Fit, "Fit the selection, or everything", &["F"]);
    table.add(ZoomIn, "Zoom in", &["Plus", "Equals"]);
    table.add(ZoomOut, "Zoom out", &["Minus"]);
    table.add(Swap, "Swap the canvas and the raster panel", &["G"]);

    table.group(&["View"]);
    table.add(Toggle(Flag::Chart), "Chart", &["W"]);
    table.contextual();
    table.add(Explain, "Explain step by step", &["E"]);

    table.group(&["View"]);
    table.add(Toggle(Flag::Grid), "Grid", &[]);
    table.add(Toggle(Flag::ParityRay), "Parity ray", &[]);
    table.add(Toggle(Flag::VertexNumbers), "Vertex numbers", &["N"]);
    table.add(Toggle(Flag::RingDirection), "Ring direction", &["D"]);
    table.add(Toggle(Flag::Wireframes), "Strip wireframes", &[]);

    table.group(&["View"]);
    table.add(Toggle(Flag::ShapesPanel), "Shapes panel", &[]);
    table.add(Toggle(Flag::RasterPanel), "Raster panel", &[]);

    table.group(&["View", "Theme"]);
    table.add(Theme(super::Theme::System), "As the system", &[]);
    table.add(Theme(super::Theme::Light), "Light", &[]);
    table.add(Theme(super::Theme::Dark), "Dark", &[]);

    table.group(&["Help"]);
    table.add(Help, "Keys and gestures", &["F1"]);
    table.add(Palette, "Command palette", &["Ctrl+K"]);
}

fn tools_and_keys(table: &mut Table) {
    use Command::{Back, Cancel, Confirm, GrowWindow, Nudge, ShrinkWindow};
    let tool = Command::Tool;

    table.group(&["Tools"]);
    table.add(tool(Tool::Select), "Select, move, edit vertices", &["V"]);
    table.add(tool(Tool::Lasso), "Lasso", &["Q"]);

    table.group(&["Tools"]);
    table.add(tool(Tool::Polygon), "Polygon", &["P"]);
    table.add(tool(Tool::Hole), "Hole", &["H"]);
    table.add(tool(Tool::Line), "Segment or polyline", &["L"]);
    table.add(tool(Tool::Rectangle), "Rectangle", &["R"]);
    table.add(tool(Tool::Circle), "Circle", &["C"]);
    table.add(tool(Tool::Point), "Point", &["O"]);

    table.group(&["Tools"]);
    table.add(tool(Tool::Cross), "Crossing probe", &["X"]);
    table.add(tool(Tool::Clip), "Clip probe", &["K"]);
    table.add(tool(Tool::Rays), "Ray probe", &["Y"]);
    table.add(tool(Tool::Bucket), "Bucket", &["B"]);

    table.group(&[]);
    table.add(Confirm, "Finish, apply or keep", &["Enter"]);
    table.add(Cancel, "Cancel", &["Escape"]);
    table.add(Back, "Take one back", &["Backspace"]);
    table.add(GrowWindow, "Grow the clip window", &["]"]);
    table.add(ShrinkWindow, "Shrink the clip window", &["["]);
    table.add(Nudge(-1, 0), "Nudge left", &["Left"]);
    table.add(Nudge(-10, 0), "Nudge far left", &["Shift+Left"]);
    table.add(Nudge(1, 0), "Nudge right", &["Right"]);
    table.add(Nudge(10, 0), "Nudge far right", &["Shift+Right"]);
    table.add(Nudge(0, 1), "Nudge up", &["Up"]);
    table.add(Nudge(0, 10), "Nudge far up", &["Shift+Up"]);
    table.add(Nudge(0, -1), "Nudge down", &["Down"]);
    table.add(Nudge(0, -10), "Nudge far down", &["Shift+Down"]);
}
