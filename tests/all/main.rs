//! The tests, as one program so that it is linked once. Every random case comes from a fixed seed.

mod cli;
mod explaining;
mod formats;
mod layers;
#[cfg(feature = "gui")]
mod monkey;
#[allow(dead_code, reason = "the unit tests use the rest")]
#[path = "../../src/testing.rs"]
mod testing;
#[cfg(feature = "gui")]
mod ui;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
