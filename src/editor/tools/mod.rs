//! The tools. Each is one file, and one row of [`TOOLS`].

pub mod bucket;
pub mod circle;
pub mod clip;
pub mod cross;
pub mod hole;
mod kit;
pub mod knife;
pub mod lasso;
pub mod line;
pub mod point;
pub mod polygon;
pub mod rays;
pub mod rectangle;
pub mod redraw;
pub mod select;

pub use kit::{
    Context, Control, Gesture, Mark, Options, Row, Sketch, Surroundings, Tint, Tool, ToolKind,
};

/// Every tool, in the groups and the order of the tool strip. The first is the one to start with.
pub const TOOLS: &[&[ToolKind]] = &[
    &[select::TOOL, lasso::TOOL],
    &[
        polygon::TOOL,
        hole::TOOL,
        line::TOOL,
        rectangle::TOOL,
        circle::TOOL,
        point::TOOL,
        knife::TOOL,
        redraw::TOOL,
    ],
    &[cross::TOOL, clip::TOOL, rays::TOOL, bucket::TOOL],
];

/// One of each tool, so that each keeps its options, and which of them is in hand.
pub(super) struct Toolbox {
    tools: Vec<(ToolKind, Box<dyn Tool>)>,
    current: usize,
}

impl Default for Toolbox {
    fn default() -> Toolbox {
        let kinds = TOOLS.concat().into_iter();
        Toolbox {
            tools: kinds.map(|kind| (kind, (kind.new)())).collect(),
            current: 0,
        }
    }
}

impl Toolbox {
    pub fn kind(&self) -> ToolKind {
        self.tools[self.current].0
    }

    pub fn current(&self) -> &dyn Tool {
        &*self.tools[self.current].1
    }

    pub fn current_mut(&mut self) -> &mut dyn Tool {
        &mut *self.tools[self.current].1
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn Tool> {
        self.tools.iter().map(|(_, tool)| &**tool)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn Tool>> {
        self.tools.iter_mut().map(|(_, tool)| tool)
    }

    /// The tool that is put down must have no gesture going on.
    pub fn choose(&mut self, kind: ToolKind) {
        if let Some(index) = self.tools.iter().position(|(own, _)| *own == kind) {
            self.current = index;
        }
    }
}
