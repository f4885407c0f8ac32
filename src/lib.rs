//! A polygon editor with exact answers. The layers are listed from the bottom up, and each
//! imports only those before it; docs/architecture.md says what each is for.

#![warn(missing_docs)]

pub mod geom;

pub mod raster;

pub mod scene;

pub mod formats;

pub mod ops;
pub mod probe;
pub mod render;

pub mod explain;

pub mod store;

pub mod editor;

pub mod cli;
#[cfg(feature = "gui")]
pub mod ui;

#[cfg(test)]
extern crate self as polylab;
#[cfg(test)]
#[allow(dead_code, reason = "the tests in tests/ use the rest")]
mod testing;
