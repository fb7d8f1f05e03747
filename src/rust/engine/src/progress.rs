//! Lets the caller follow long work, and stop it.

use crate::Result;

/// Steps between two calls of the watcher: a few milliseconds of work.
const STEPS_PER_REPORT: u64 = 1 << 19;

/// Counts work, and now and then calls a watcher, which may stop it with an error.
pub struct Progress<'a> {
    watcher: Option<&'a mut dyn FnMut(u64) -> Result<()>>,
    steps: u64,
    done: u64,
}

impl<'a> Progress<'a> {
    /// The watcher gets how much is done so far: games, or what the function names.
    pub fn new(watcher: &'a mut dyn FnMut(u64) -> Result<()>) -> Self {
        Self { watcher: Some(watcher), steps: 0, done: 0 }
    }

    /// For work that nobody watches.
    pub fn unwatched() -> Self {
        Self { watcher: None, steps: 0, done: 0 }
    }

    /// Accounts for `steps` of work, each about as costly as one turn.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps as u64;
        if self.steps < STEPS_PER_REPORT {
            return Ok(());
        }
        self.report(self.done)
    }

    /// How much is done.
    pub(crate) fn done(&self) -> u64 {
        self.done
    }

    /// Counts `n` more as done.
    #[inline]
    pub(crate) fn advance(&mut self, n: usize) {
        self.done += n as u64;
    }

    /// Counts `done` in all as done, unless more already is.
    pub(crate) fn advance_to(&mut self, done: u64) {
        self.done = self.done.max(done);
    }

    /// Calls the watcher now.
    #[cold]
    pub(crate) fn report(&mut self, done: u64) -> Result<()> {
        self.steps = 0;
        self.watcher.as_mut().map_or(Ok(()), |watcher| watcher(done))
    }
}
