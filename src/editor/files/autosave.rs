//! The thread that writes recovery files and watches the open file, so that an idle window can rest.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::editor::jobs::Waker;
use crate::scene::Scene;
use crate::store::recovery::Slot;
use crate::store::{FileError, Stamp};

/// How often the open file is looked at.
const TICK: Duration = Duration::from_millis(400);

/// How long changes gather before they are written.
const DELAY: Duration = Duration::from_secs(1);

/// Unsaved work.
pub struct Work {
    pub scene: Scene,
    /// Where it came from.
    pub note: String,
}

/// What the autosaver is told.
pub enum Order {
    /// Write this soon.
    Keep(Box<Work>),
    /// There is no unsaved work.
    Forget,
    /// Keep the work in this slot from now on.
    Adopt(Slot),
    /// Wake the window when this file changes.
    Watch(Option<PathBuf>),
}

/// The handle of the thread. Dropping it writes what is still waiting, also while a panic unwinds.
pub struct Autosaver {
    orders: Option<Sender<Order>>,
    failures: Receiver<FileError>,
    thread: Option<JoinHandle<()>>,
}

impl Autosaver {
    pub fn start(folder: PathBuf, waker: Waker) -> Autosaver {
        let (orders, inbox) = channel();
        let (outbox, failures) = channel();
        let worker = Worker {
            folder,
            waker,
            outbox,
            slot: None,
            waiting: None,
            has_failed: false,
            watched: None,
            last_seen: None,
        };
        Autosaver {
            orders: Some(orders),
            failures,
            thread: Some(std::thread::spawn(move || worker.serve(&inbox))),
        }
    }

    pub fn send(&self, order: Order) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(order);
        }
    }

    /// Why work could not be written, if that has happened since this was last asked.
    pub fn take_failure(&self) -> Option<FileError> {
        self.failures.try_recv().ok()
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

struct Waiting {
    work: Box<Work>,
    /// When the oldest change that is not written yet came.
    since: Instant,
}

struct Worker {
    folder: PathBuf,
    waker: Waker,
    outbox: Sender<FileError>,
    slot: Option<Slot>,
    waiting: Option<Waiting>,
    has_failed: bool,
    watched: Option<PathBuf>,
    last_seen: Option<Stamp>,
}

impl Worker {
    fn serve(mut self, inbox: &Receiver<Order>) {
        let mut is_last = false;
        while !is_last {
            let first = inbox.recv_timeout(TICK);
            is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
            for order in first.into_iter().chain(inbox.try_iter()) {
                self.obey(order);
            }

            let is_due = |waiting: &mut Waiting| is_last || waiting.since.elapsed() >= DELAY;
            if let Some(waiting) = self.waiting.take_if(is_due) {
                let written = self.write(&waiting.work);
                self.report(written);
            }
            self.watch();
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Keep(work) => {
                let since = self
                    .waiting
                    .take()
                    .map_or_else(Instant::now, |old| old.since);
                self.waiting = Some(Waiting { work, since });
            }
            Order::Forget => {
                self.waiting = None;
                if let Some(slot) = &self.slot {
                    slot.clear();
                }
            }
            Order::Adopt(slot) => {
                if let Some(old) = self.slot.replace(slot) {
                    old.clear();
                }
            }
            Order::Watch(path) => {
                self.watched = path;
                self.last_seen = None;
            }
        }
    }

    fn write(&mut self, work: &Work) -> Result<(), FileError> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => Slot::create(&self.folder)?,
        };
        self.slot.insert(slot).write(&work.scene, &work.note)
    }

    /// A failure is told once, until writing has worked again.
    fn report(&mut self, written: Result<(), FileError>) {
        let had_failed = self.has_failed;
        self.has_failed = written.is_err();
        if !had_failed && let Err(error) = written {
            let _ = self.outbox.send(error);
            (self.waker)();
        }
    }

    fn watch(&mut self) {
        let now = self.watched.as_deref().and_then(Stamp::of);
        if now != self.last_seen {
            self.last_seen = now;
            (self.waker)();
        }
    }
}
