//! The running R session's interrupts and progress bar.

use std::time::{Duration, Instant};

use chancegames_engine::{Error, Progress, Result};
use extendr_api::{GetSexp, Robj};
use extendr_ffi::{R_NilValue, SEXP};

use crate::generator::while_saved;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

extern "C" {
    fn chancegames_poll(report: SEXP, done: f64) -> bool;
}

/// Runs `work`, letting R handle interrupts and call `report` (an R function)
/// now and then. If R wants to leave the call, `work` gets [`Error::Stopped`].
pub fn watch<T>(report: Option<&Robj>, work: impl FnOnce(&mut Progress) -> Result<T>) -> Result<T> {
    let mut last_poll = None;
    let mut watcher = |done: u64| {
        if last_poll.get_or_insert_with(Instant::now).elapsed() < POLL_INTERVAL {
            return Ok(());
        }
        while_saved(|| {
            // SAFETY: this is R's thread, and the guard stops any jump before it reaches Rust.
            let go_on =
                unsafe { chancegames_poll(report.map_or(R_NilValue, |f| f.get()), done as f64) };
            go_on.then_some(()).ok_or(Error::Stopped)
        })?;
        last_poll = Some(Instant::now());
        Ok(())
    };
    work(&mut Progress::new(&mut watcher))
}
