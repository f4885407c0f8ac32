//! One result on its way from another thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use super::executor::Executor;
use crate::geom::cancel::Token;

/// Why a job gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JobFailed {
    /// It panicked, with this message.
    #[error("a fault in polylab ({0})")]
    Panicked(String),
    /// The system gave it no thread.
    #[error("a lack of threads")]
    NoThread,
}

/// Work that has been started. Dropping it cancels the work.
pub struct Job<T> {
    receiver: Receiver<Result<T, JobFailed>>,
    /// What came while the job was being started.
    early: Option<Result<T, JobFailed>>,
    token: Token,
}

impl<T: Send + 'static> Job<T> {
    /// Starts work. The executor's waker is called when it ends, however it ends.
    pub fn spawn(executor: &Executor, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (sender, receiver) = channel();
        let mut job = Job {
            receiver,
            early: None,
            token: Token::default(),
        };

        let waker = executor.waker().clone();
        let work = move || {
            if sender.send(catch_panic(work)).is_ok() {
                waker();
            }
        };
        let wait = executor.start(job.token.clone(), Box::new(work));
        job.early = job.receive(wait);
        job
    }

    /// The outcome, or None while it is pending. A job that has given its outcome is spent.
    pub fn poll(&mut self) -> Option<Result<T, JobFailed>> {
        self.early.take().or_else(|| self.receive(Duration::ZERO))
    }

    fn receive(&self, wait: Duration) -> Option<Result<T, JobFailed>> {
        match self.receiver.recv_timeout(wait) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(JobFailed::NoThread)),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.token.cancel();
    }
}

/// Cancelled work unwinds to here too, but nobody is left to hear of that.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, JobFailed> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        JobFailed::Panicked(message.unwrap_or_default().to_owned())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::geom::cancel::checkpoint;

    /// An executor with real threads, and what hears each time that it wakes the window.
    fn threads() -> (Executor, Receiver<()>) {
        let (wake, woken) = channel();
        let waker = Arc::new(move || wake.send(()).unwrap_or_default());
        (Executor::threads(waker), woken)
    }

    #[test]
    fn dropping_a_job_stops_the_work_on_all_of_its_threads() {
        let (executor, _) = threads();
        let (alive, ended) = channel::<()>();
        let job = Job::spawn(&executor, move || {
            let _alive = alive;
            rayon::broadcast(|_| {
                loop {
                    checkpoint();
                }
            })
        });

        drop(job);
        assert!(ended.recv().is_err());
    }

    #[test]
    fn work_that_cannot_be_interrupted_holds_up_no_other_job() {
        let (executor, woken) = threads();
        let (release, held) = channel::<()>();
        let held = std::sync::Mutex::new(held);
        drop(Job::spawn(&executor, move || {
            rayon::broadcast(|_| held.lock().unwrap().recv().is_ok())
        }));

        let mut next = Job::spawn(&executor, || rayon::join(|| 1, || 2));
        woken.recv().unwrap();
        assert_eq!(next.poll(), Some(Ok((1, 2))));
        drop(release);
    }

    #[test]
    fn a_panic_wakes_the_window_and_is_a_failure() {
        let (executor, woken) = threads();
        let mut job = Job::<()>::spawn(&executor, || panic!("no good"));
        woken.recv().unwrap();
        assert_eq!(job.poll(), Some(Err(JobFailed::Panicked("no good".into()))));
    }

    #[test]
    fn a_cancelled_jobs_threads_serve_the_next() {
        let executor = Executor::blocking();
        for _ in 0..20 {
            let mut job = Job::spawn(&executor, || rayon::broadcast(|_| checkpoint()));
            assert!(job.poll().unwrap().is_ok());
        }
    }
}
