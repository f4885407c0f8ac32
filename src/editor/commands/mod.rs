//! The commands behind the menus, the palette, the keys and the help sheet.

mod command;
mod explain;
mod run;
mod table;

pub use command::Command;
pub use table::{Entry, Menu, Shortcut, table};
