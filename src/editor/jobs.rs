//! Work that may be too slow for a frame.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use crate::geom::cancel::Token;

/// Called from any thread when there is something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// How long a frame waits for a job that it has just begun.
const WITHIN_A_FRAME: Duration = Duration::from_millis(10);

/// How long to wait for jobs that are running already.
#[derive(Clone)]
pub struct Pace {
    pub waker: Waker,
    /// Whether to wait until each is done, as tests do.
    pub patient: bool,
    /// Set when the job behind a live result has panicked.
    pub failed: Arc<AtomicBool>,
}

impl Pace {
    /// Whether a job has panicked since this was last asked.
    pub fn take_failure(&self) -> bool {
        self.failed.swap(false, Ordering::Relaxed)
    }
}

/// A result on its way from another thread. Dropping it cancels the work.
pub struct Job<T>(Receiver<T>, Token);

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.1.cancel();
    }
}

/// The job's thread panicked.
pub struct Failed;

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (sender, receiver) = channel();
        let waker = waker.clone();
        let token = Token::default();
        let watched = token.clone();
        std::thread::spawn(move || {
            // A pool of its own, so that every thread of the job watches its token.
            let pool = rayon::ThreadPoolBuilder::new()
                .start_handler(move |_| watched.watch())
                .build();
            if let Ok(pool) = pool
                && let Ok(result) = catch_unwind(AssertUnwindSafe(|| pool.install(work)))
            {
                let _ = sender.send(result);
            }
            drop(sender);
            waker();
        });
        Job(receiver, token)
    }

    pub fn poll(&self, pace: &Pace) -> Option<Result<T, Failed>> {
        self.wait(pace, Duration::ZERO)
    }

    fn wait(&self, pace: &Pace, time: Duration) -> Option<Result<T, Failed>> {
        match self
            .0
            .recv_timeout(if pace.patient { Duration::MAX } else { time })
        {
            Err(RecvTimeoutError::Timeout) => None,
            outcome => Some(outcome.map_err(|_| Failed)),
        }
    }
}

/// How a result is to be had.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Small enough to do at once.
    Inline,
    /// On a thread, though still within this frame if it turns out quick.
    Thread,
    /// Not begun for now.
    Later,
}

impl Effort {
    pub fn inline_if(small: bool) -> Effort {
        if small {
            Effort::Inline
        } else {
            Effort::Thread
        }
    }
}

/// A result that is made again when its key changes. At most one job runs for it at a time.
pub struct Cached<K, T> {
    wanted: Option<K>,
    running: Option<(K, Job<T>)>,
    done: Option<(K, Option<T>)>,
    /// Counts the results, so that what is made from them can key on it.
    version: u64,
}

impl<K, T> Default for Cached<K, T> {
    fn default() -> Self {
        Cached {
            wanted: None,
            running: None,
            done: None,
            version: 0,
        }
    }
}

impl<K: Clone + PartialEq, T: Send + 'static> Cached<K, T> {
    /// `plan` is called only if the result is out of date, and gives the effort and the work.
    pub fn refresh<W>(&mut self, key: K, pace: &Pace, plan: impl FnOnce() -> (Effort, W))
    where
        W: FnOnce() -> T + Send + 'static,
    {
        self.wanted = Some(key.clone());
        self.collect(pace, Duration::ZERO);
        if self.running.is_none() && self.is_behind() {
            match plan() {
                (Effort::Inline, work) => self.set(key, Some(work())),
                (Effort::Thread, work) => {
                    self.running = Some((key, Job::spawn(&pace.waker, work)));
                    self.collect(pace, WITHIN_A_FRAME);
                }
                (Effort::Later, _) => {}
            }
        }
    }

    /// The same for work that is always small.
    pub fn refresh_now(&mut self, key: K, work: impl FnOnce() -> T) {
        self.wanted = Some(key.clone());
        if self.is_behind() {
            self.set(key, Some(work()));
        }
    }

    fn collect(&mut self, pace: &Pace, time: Duration) {
        if let Some(outcome) = self
            .running
            .as_ref()
            .and_then(|(_, job)| job.wait(pace, time))
            && let Some((key, _)) = self.running.take()
        {
            pace.failed.fetch_or(outcome.is_err(), Ordering::Relaxed);
            self.set(key, outcome.ok());
        }
    }

    fn set(&mut self, key: K, value: Option<T>) {
        self.done = Some((key, value));
        self.version += 1;
    }

    /// Forgets the result, and abandons any job.
    pub fn clear(&mut self) {
        if self.wanted.is_some() {
            *self = Cached {
                version: self.version + 1,
                ..Cached::default()
            };
        }
    }

    /// Whether a result is wanted that is not there yet.
    pub fn is_behind(&self) -> bool {
        self.wanted.as_ref() != self.done.as_ref().map(|done| &done.0)
    }

    /// The result for the key last asked for.
    pub fn fresh(&self) -> Option<&T> {
        self.latest().filter(|_| !self.is_behind())
    }

    /// The last result, which may be for an earlier key.
    pub fn latest(&self) -> Option<&T> {
        self.done.as_ref()?.1.as_ref()
    }

    pub fn version(&self) -> u64 {
        self.version
    }
}
