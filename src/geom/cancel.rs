//! Stopping long work from another thread.
//!
//! A thread watches one [`Token`]. Each loop that can run for long calls [`checkpoint`], which
//! unwinds the stack once that token is cancelled. So no algorithm needs a parameter or an error
//! for it, and a half-made result cannot be mistaken for a whole one. The command line watches no
//! token, and a checkpoint then does nothing.

use std::cell::RefCell;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static WATCHED: RefCell<Option<Token>> = const { RefCell::new(None) };
}

/// A flag that its clones share.
#[derive(Clone, Debug, Default)]
pub struct Token(Arc<AtomicBool>);

/// What a cancelled [`checkpoint`] unwinds with. It is no panic, and prints nothing.
#[derive(Debug)]
pub struct Cancelled;

impl Token {
    /// Makes the threads that watch this token stop at their next checkpoint.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets the threads that watch this token work again.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether it has been cancelled since it was last reset.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Makes this the token that the calling thread's checkpoints look at.
    pub fn watch(&self) {
        WATCHED.set(Some(self.clone()));
    }
}

/// Unwinds with [`Cancelled`] if this thread's token has been cancelled. It costs about a
/// nanosecond.
#[inline]
pub fn checkpoint() {
    if WATCHED.with_borrow(|token| token.as_ref().is_some_and(Token::is_cancelled)) {
        resume_unwind(Box::new(Cancelled));
    }
}

/// Whether `work` stops at a checkpoint when its thread's token is cancelled.
#[cfg(test)]
pub(crate) fn stops<T>(work: impl FnOnce() -> T + Send) -> bool {
    let cancelled = || {
        let token = Token::default();
        token.watch();
        token.cancel();
        work();
    };
    let outcome = std::thread::scope(|scope| scope.spawn(cancelled).join());
    outcome.is_err_and(|payload| payload.is::<Cancelled>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_checkpoint_stops_cancelled_work() {
        assert!(stops(checkpoint));
        assert!(!stops(|| {}));
    }

    #[test]
    fn a_reset_token_lets_work_go_on() {
        let token = Token::default();
        token.watch();
        token.cancel();
        token.reset();
        assert!(std::panic::catch_unwind(checkpoint).is_ok());
    }
}
