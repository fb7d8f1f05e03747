//! The running R session: its generator, its interrupts and its progress bar.
//! Everything here must be called on R's own thread.

use std::cell::Cell;
use std::time::{Duration, Instant};

use chancegames_engine::cl::Spinner;
use chancegames_engine::r_sample::WeightedIndex;
use chancegames_engine::{Error, Key, Progress, Result};
use extendr_api::{GetSexp, Robj};
use extendr_ffi::{GetRNGstate, PutRNGstate, R_NilValue, R_unif_index, SEXP};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

extern "C" {
    fn unif_rand() -> f64;
    fn Rf_revsort(values: *mut f64, items: *mut u32, len: i32);
    /// In `guard.c`.
    fn chancegames_poll(progress: SEXP, done: f64) -> bool;
}

thread_local! {
    /// Whether R's generator has state that is not yet in `.Random.seed`.
    static GENERATOR_LOADED: Cell<bool> = const { Cell::new(false) };
}

/// Reads `.Random.seed` or writes it back, and says whether it was loaded before.
fn set_loaded(load: bool) -> bool {
    let was_loaded = GENERATOR_LOADED.with(Cell::take);
    // SAFETY: bindings run on R's thread.
    unsafe {
        if load {
            GetRNGstate();
        } else if was_loaded {
            PutRNGstate();
        }
    }
    // Only now: R raises an error above if `.Random.seed` is corrupt.
    GENERATOR_LOADED.with(|loaded| loaded.set(load));
    was_loaded
}

/// R's generator. Dropping it saves the state in `.Random.seed`.
pub struct Generator(());

impl Generator {
    pub fn load() -> Self {
        set_loaded(true);
        Self(())
    }

    /// Spins as `sample.int(n, 1, prob = prob) - 1` would give them.
    pub fn spins(&mut self, spinner: &Spinner) -> impl Iterator<Item = u32> + '_ {
        let (n, weighted) = (spinner.faces().len() as f64, weighted_index(spinner));
        // SAFETY: the generator is loaded while `self` lives.
        std::iter::repeat_with(move || unsafe {
            match &weighted {
                Some(weighted) => weighted.pick(unif_rand()),
                None => R_unif_index(n) as u32,
            }
        })
    }
}

fn weighted_index(spinner: &Spinner) -> Option<WeightedIndex> {
    // SAFETY: the two slices have one length, which the limit on faces keeps small.
    let sort = |probs: &mut [f64], items: &mut [u32]| unsafe {
        Rf_revsort(probs.as_mut_ptr(), items.as_mut_ptr(), items.len() as i32)
    };
    spinner.weights().map(|weights| WeightedIndex::new(weights, sort))
}

impl Drop for Generator {
    fn drop(&mut self) {
        set_loaded(false);
    }
}

/// A key from R's generator. Sixteen bits a draw is what every `RNGkind()` can give.
pub fn draw_key() -> Key {
    let _generator = Generator::load();
    // SAFETY: the generator is loaded.
    Key::from_draws(|| (unsafe { unif_rand() } * 65536.0) as u16)
}

/// Runs `work`, letting R handle interrupts and call `report` (an R function)
/// now and then. If R wants to leave the call, `work` gets [`Error::Stopped`].
pub fn watch<T>(report: Option<&Robj>, work: impl FnOnce(&mut Progress) -> Result<T>) -> Result<T> {
    let mut last_poll = None;
    let mut watcher = |done: u64| {
        if last_poll.get_or_insert_with(Instant::now).elapsed() < POLL_INTERVAL {
            return Ok(());
        }
        // R code that runs meanwhile must see the generator's true state.
        let was_loaded = set_loaded(false);
        // SAFETY: this is R's thread, and the guard stops any jump before it reaches Rust.
        let go_on =
            unsafe { chancegames_poll(report.map_or(R_NilValue, |f| f.get()), done as f64) };
        set_loaded(was_loaded);
        last_poll = Some(Instant::now());
        go_on.then_some(()).ok_or(Error::Stopped)
    };
    work(&mut Progress::new(&mut watcher))
}
