//! The thread that writes recovery files and watches the open file, so that an idle window need not wake.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::jobs::Waker;
use crate::scene::Scene;
use crate::store::recovery::Slot;
use crate::store::{FileError, Stamp};

const TICK: Duration = Duration::from_millis(400);

/// How long changes gather before they are written.
const DELAY: Duration = Duration::from_secs(1);

pub(super) enum Order {
    /// Unsaved work, and a note of where it came from.
    Keep(Box<Scene>, String),
    /// There is no unsaved work.
    Forget,
    /// Keep the work in this slot from now on.
    Adopt(Slot),
    Watch(Option<PathBuf>),
}

pub(super) struct Keeper {
    orders: Option<Sender<Order>>,
    pub failures: Receiver<FileError>,
    thread: Option<JoinHandle<()>>,
}

impl Keeper {
    pub fn start(folder: PathBuf, waker: Waker) -> Keeper {
        let ((orders, inbox), (outbox, failures)) = (channel(), channel());
        let thread = std::thread::spawn(move || serve(&folder, &inbox, &outbox, &waker));
        Keeper {
            orders: Some(orders),
            failures,
            thread: Some(thread),
        }
    }

    pub fn send(&self, order: Order) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(order);
        }
    }
}

/// What is still to be written is written, also while a panic unwinds.
impl Drop for Keeper {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn serve(
    folder: &std::path::Path,
    inbox: &Receiver<Order>,
    outbox: &Sender<FileError>,
    waker: &Waker,
) {
    let (mut slot, mut waiting) = (None::<Slot>, None::<(Instant, Box<Scene>, String)>);
    let (mut watched, mut has_failed) = (None::<(PathBuf, Option<Stamp>)>, false);
    loop {
        let order = inbox.recv_timeout(TICK);
        let is_last = matches!(order, Err(RecvTimeoutError::Disconnected));
        for order in order.into_iter().chain(inbox.try_iter()) {
            match order {
                Order::Keep(scene, note) => {
                    waiting = Some((
                        waiting.map_or_else(Instant::now, |first| first.0),
                        scene,
                        note,
                    ))
                }
                Order::Forget => {
                    waiting = None;
                    slot.iter().for_each(Slot::clear);
                }
                Order::Adopt(other) => slot.replace(other).iter().for_each(Slot::clear),
                Order::Watch(path) => watched = path.map(|path| (path, None)),
            }
        }
        if let Some((_, scene, note)) =
            waiting.take_if(|waiting| is_last || waiting.0.elapsed() >= DELAY)
        {
            let written = slot
                .take()
                .map_or_else(|| Slot::create(folder), Ok)
                .and_then(|own| slot.insert(own).write(&scene, &note));
            // Said once, until it has worked again.
            if let (Err(error), false) = (
                &written,
                std::mem::replace(&mut has_failed, written.is_err()),
            ) {
                let _ = outbox.send(error.clone());
                waker();
            }
        }
        if let Some((path, seen)) = &mut watched
            && std::mem::replace(seen, Stamp::of(path)) != *seen
        {
            waker();
        }
        if is_last {
            return;
        }
    }
}
