//! The tests, as one program so that it is linked once. Every random case comes from a fixed seed.

mod cli;
mod editing;
mod explaining;
mod files;
mod formats;
mod jobs;
mod layers;
mod monkey;
mod pixels;
mod questions;
mod reshaping;
mod support;
#[allow(dead_code, reason = "the unit tests use the rest")]
#[path = "../../src/testing.rs"]
mod testing;
#[cfg(feature = "gui")]
mod ui;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
