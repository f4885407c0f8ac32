//! Background work.

use std::sync::Arc;
use std::sync::mpsc::channel;

use polylab::editor::jobs::{Job, Waker};
use polylab::geom::cancel::checkpoint;

#[test]
fn dropping_a_job_stops_its_work() {
    let (alive, ended) = channel::<()>();
    let waker: Waker = Arc::new(|| {});
    drop(Job::spawn(&waker, move || {
        let _alive = alive;
        let spin = || loop {
            checkpoint();
        };
        rayon::join(spin, spin)
    }));
    assert!(ended.recv().is_err());
}
