//! Work that may be too slow for a frame.
//!
//! An [`Executor`] runs work. A [`Job`] is one result on its way. A [`Computed`] is a result that
//! is made again whenever the scene or its [`Task`] changes.

mod computed;
mod executor;
mod job;
mod memo;
mod version;

pub use computed::{Computed, Effort, Schedule, Status, Task};
pub use executor::{Executor, Queue, Waker};
pub use job::{Job, JobFailed};
pub use memo::Memo;
pub use version::Version;
