//! R's random number generator. Everything here must be called on R's own thread.

use std::cell::Cell;

use chancegames_engine::cl::{InOrder, SpinBuffer, Spinner, Spinners};
use chancegames_engine::r_random::{is_default_kind, MersenneSpins, WeightedIndex};
use chancegames_engine::{Error, Key, Result};
use extendr_api::{GetSexp, Robj};
use extendr_ffi::{R_unif_index, SEXP};

use crate::values::ToR;
use crate::vectors::receive;

extern "C" {
    fn unif_rand() -> f64;
    fn Rf_revsort(values: *mut f64, items: *mut u32, len: i32);
    fn chancegames_load_generator() -> bool;
    fn chancegames_save_generator() -> bool;
    fn chancegames_random_seed(seed: SEXP) -> SEXP;
}

thread_local! {
    /// Whether R's generator has state that is not yet in `.Random.seed`.
    static LOADED: Cell<bool> = const { Cell::new(false) };
}

fn load() -> Result<()> {
    // SAFETY: bindings run on R's thread.
    let loaded = unsafe { chancegames_load_generator() };
    LOADED.set(loaded);
    loaded.then_some(()).ok_or(Error::Stopped)
}

/// Writes any loaded state to `.Random.seed`, and says whether there was one.
fn save() -> Result<bool> {
    let was_loaded = LOADED.take();
    // SAFETY: bindings run on R's thread.
    let saved = !was_loaded || unsafe { chancegames_save_generator() };
    saved.then_some(was_loaded).ok_or(Error::Stopped)
}

/// Runs `work`, which may draw from R's generator but must not make R objects.
fn loaded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    load()?;
    let result = work();
    save().and(result)
}

/// Runs R code in the middle of other work. That code must see the generator's true state.
pub fn while_saved(code: impl FnOnce() -> Result<()>) -> Result<()> {
    let was_loaded = save()?;
    code()?;
    if was_loaded {
        load()
    } else {
        Ok(())
    }
}

/// Runs `work` on keys from R's generator. Sixteen bits a draw is what every `RNGkind()`
/// can give.
pub fn with_keys<T>(work: impl FnOnce(&dyn Fn() -> Key) -> Result<T>) -> Result<T> {
    // SAFETY: `work` cannot keep the function, so the generator is loaded whenever it runs.
    loaded(|| work(&|| Key::from_draws(|| (unsafe { unif_rand() } * 65536.0) as u16)))
}

/// One key from R's generator.
pub fn draw_key() -> Result<Key> {
    with_keys(|next_key| Ok(next_key()))
}

/// The keys that `n` calls of [`draw_key`] would give.
pub fn draw_keys(n: i32) -> Result<Vec<Key>> {
    with_keys(|next_key| Ok((0..n).map(|_| next_key()).collect()))
}

fn weighted_index(spinner: &Spinner) -> Option<WeightedIndex> {
    // SAFETY: the two slices have one length, which the limit on faces keeps small.
    let sort = |probs: &mut [f64], items: &mut [u32]| unsafe {
        Rf_revsort(probs.as_mut_ptr(), items.as_mut_ptr(), items.len() as i32)
    };
    spinner.weights().map(|weights| WeightedIndex::new(weights, sort))
}

/// Runs `work` on spins as `sample.int(n, 1, prob = prob) - 1` would give them, calling R
/// for each. An outcome is picked by `runif(1)`.
pub fn with_spins<T>(
    spinners: &Spinners,
    work: impl FnOnce(&mut InOrder<&mut dyn FnMut(&Spinner) -> u32>) -> Result<T>,
) -> Result<T> {
    let weighted: Vec<_> = spinners.all().iter().map(weighted_index).collect();
    // SAFETY: `work` cannot keep the function, so the generator is loaded whenever it runs.
    let mut spins = |spinner: &Spinner| unsafe {
        match &weighted[spinner.number()] {
            Some(index) => index.pick(unif_rand()),
            None => R_unif_index(spinner.faces().len() as f64) as u32,
        }
    };
    // SAFETY: as above.
    let luck = || unsafe { unif_rand() };
    loaded(|| work(&mut InOrder { spin: &mut spins, luck }))
}

fn random_seed(replacement: Robj) -> Result<Robj> {
    // SAFETY: this is R's thread.
    unsafe { receive(chancegames_random_seed(replacement.get()), 0) }
}

/// The same spins without calling R, for R's default generator.
pub struct DefaultGenerator {
    /// The first number of `.Random.seed`, which codes the kinds.
    kinds: i32,
    pub spins: SpinBuffer<MersenneSpins>,
}

impl DefaultGenerator {
    /// `None` under another kind of generator or of sampling.
    pub fn read(spinner: &Spinner) -> Result<Option<Self>> {
        // R checks `.Random.seed`, and makes one if there is none.
        loaded(|| Ok(()))?;
        let seed = random_seed(Robj::default())?;
        let Some((&kinds, state)) = seed.as_integer_slice().and_then(<[i32]>::split_first) else {
            return Ok(None);
        };
        let spins =
            MersenneSpins::new(state, spinner.faces().len() as u32, weighted_index(spinner));
        Ok(spins
            .filter(|_| is_default_kind(kinds))
            .map(|spins| Self { kinds, spins: SpinBuffer::new(spins) }))
    }

    /// Leaves R's generator as it would be if R had made the spins.
    pub fn write(self) -> Result<()> {
        random_seed(
            [&[self.kinds][..], &self.spins.source.state(self.spins.left())].concat().to_r()?,
        )
        .map(drop)
    }
}
