//! Background work.

use std::sync::Arc;
use std::sync::mpsc::channel;

use polylab::editor::jobs::{Cached, Effort, Job, Pace, Waker};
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

#[test]
fn a_job_that_panics_wakes_the_window_and_is_reported() {
    let (wake, woken) = channel();
    let pace = Pace {
        waker: Arc::new(move || _ = wake.send(())),
        patient: true,
        failed: Arc::default(),
    };
    let mut result = Cached::<u8, ()>::default();
    result.refresh(0, &pace, || (Effort::Thread, || panic!("a fault")));
    assert!(woken.recv().is_ok() && pace.take_failure());
}
