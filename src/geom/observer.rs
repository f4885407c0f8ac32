//! How an algorithm tells what it is doing without a second copy of it.

/// Receives the steps of an algorithm. With `()` the calls compile to nothing.
pub trait Observer<Step> {
    /// False if steps are ignored, so that work done only to report them can be left out.
    const WATCHING: bool = true;

    /// Receives one step, which is built only if it is wanted.
    fn see(&mut self, step: impl FnOnce() -> Step);
}

impl<Step> Observer<Step> for () {
    const WATCHING: bool = false;

    #[inline(always)]
    fn see(&mut self, _: impl FnOnce() -> Step) {}
}

impl<Step> Observer<Step> for Vec<Step> {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        self.push(step());
    }
}
