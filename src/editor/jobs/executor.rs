//! Where jobs run: on threads or, in tests, when they are told to.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::geom::cancel::Token;

/// Called from any thread when there is something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// How long a frame waits for a job that it has just begun, so that a quick answer shows at once.
const FRAME_WAIT: Duration = Duration::from_millis(10);

/// How long a question must stay the same before the job for an earlier one is cancelled. While
/// the mouse keeps moving that job may finish, or nothing would ever show.
const PATIENCE: Duration = Duration::from_millis(50);

/// How many thread pools are kept for later jobs.
const IDLE_POOLS: usize = 4;

type Work = Box<dyn FnOnce() + Send>;

/// Runs jobs. No job ever waits for another.
#[derive(Clone)]
pub struct Executor {
    waker: Waker,
    mode: Mode,
}

#[derive(Clone)]
enum Mode {
    Threads { pools: Pools, wait: Duration },
    Manual(Queue),
}

impl Executor {
    /// Runs each job on threads of its own.
    pub fn threads(waker: Waker) -> Executor {
        Executor::with_wait(waker, FRAME_WAIT)
    }

    /// The same, but starting a job waits until it is done. So nothing depends on timing.
    pub fn blocking() -> Executor {
        Executor::with_wait(Arc::new(|| {}), Duration::MAX)
    }

    /// Puts every job, however small, in a queue, and runs none until it is told to.
    pub fn manual(queue: &Queue) -> Executor {
        Executor {
            waker: Arc::new(|| {}),
            mode: Mode::Manual(queue.clone()),
        }
    }

    fn with_wait(waker: Waker, wait: Duration) -> Executor {
        let pools = Pools::default();
        Executor {
            waker,
            mode: Mode::Threads { pools, wait },
        }
    }

    /// What asks the window for a frame.
    pub fn waker(&self) -> &Waker {
        &self.waker
    }

    /// Whether small work may be done at once, on the calling thread.
    pub(super) fn allows_inline(&self) -> bool {
        matches!(self.mode, Mode::Threads { .. })
    }

    /// Whether a job may go on, given how long ago its question last changed.
    pub(super) fn lets_stale_job_finish(&self, unchanged_for: Duration) -> bool {
        match &self.mode {
            Mode::Threads { .. } => unchanged_for < PATIENCE,
            Mode::Manual(queue) => lock(&queue.0).keeps_stale_jobs,
        }
    }

    /// Starts work that must not unwind, and returns how long to wait for it.
    pub(super) fn start(&self, token: Token, work: Work) -> Duration {
        match &self.mode {
            Mode::Threads { pools, wait } => {
                pools.start(token, work);
                *wait
            }
            Mode::Manual(queue) => {
                lock(&queue.0).jobs.push(Queued { token, work });
                Duration::ZERO
            }
        }
    }
}

/// The thread pools that no job is using.
///
/// Each job has a pool to itself. So all of its threads can watch its token, and a library call
/// that cannot be interrupted holds up no other job.
#[derive(Clone, Default)]
struct Pools(Arc<Mutex<Vec<Arc<ThreadPool>>>>);

impl Pools {
    /// If no thread can be made, the work is dropped, which its job reports.
    fn start(&self, token: Token, work: Work) {
        let idle = lock(&self.0).pop();
        let Some(pool) = idle.or_else(new_pool) else {
            return;
        };

        let pools = self.clone();
        let own = pool.clone();
        pool.spawn(move || {
            own.broadcast(|_| token.watch());
            work();

            let mut idle = lock(&pools.0);
            if idle.len() < IDLE_POOLS {
                idle.push(own);
            }
        });
    }
}

fn new_pool() -> Option<Arc<ThreadPool>> {
    let builder = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    builder.build().ok().map(Arc::new)
}

/// The jobs of a manual executor, which a test runs late and in any order.
#[derive(Clone, Default)]
pub struct Queue(Arc<Mutex<QueueState>>);

#[derive(Default)]
struct QueueState {
    jobs: Vec<Queued>,
    keeps_stale_jobs: bool,
}

struct Queued {
    token: Token,
    work: Work,
}

impl Queue {
    /// How many jobs are waiting and have not been cancelled.
    pub fn waiting(&self) -> usize {
        let mut state = lock(&self.0);
        state.jobs.retain(|job| !job.token.is_cancelled());
        state.jobs.len()
    }

    /// Runs one of the jobs that [`Self::waiting`] counted. The oldest is 0.
    pub fn run(&self, index: usize) {
        let job = lock(&self.0).jobs.remove(index);
        (job.work)();
    }

    /// Runs every waiting job, and returns whether there was one.
    pub fn run_all(&self) -> bool {
        let count = self.waiting();
        for _ in 0..count {
            self.run(0);
        }
        count > 0
    }

    /// Whether a job whose question has changed goes on, as it does while the mouse is moving.
    pub fn keep_stale_jobs(&self, keep: bool) {
        lock(&self.0).keeps_stale_jobs = keep;
    }
}

/// Nothing that can panic is done under these locks.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
