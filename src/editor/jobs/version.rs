//! Names for the states of things, so that what is made from them can key on those.

use std::sync::atomic::{AtomicU64, Ordering};

/// No two are the same, even across documents. So a key can never match by accident.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version(u64);

impl Version {
    /// One that nothing has had yet.
    pub fn fresh() -> Version {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Version(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Default for Version {
    fn default() -> Version {
        Version::fresh()
    }
}
