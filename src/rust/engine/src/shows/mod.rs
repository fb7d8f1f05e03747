//! Game shows: games in which several strategies are judged on the same draws.
//!
//! A show sorts its games into numbered *cells*, so finely that the cell says who won.
//! [`simulate`] counts the games in each cell, and [`solve`] adds up the cells' chances.

pub mod big_deal;
mod fault;
pub mod monty;
mod random;
mod simulate;

use std::collections::BTreeMap;

pub use fault::Fault;
pub use simulate::{first_games, repeat, simulate, Games};

use crate::{Key, Progress, Result};

/// The most strategies or advisers that a user can add. Each takes a bit of [`Facts`].
const MOST_STRATEGIES: usize = 100;

/// The most of those that leave their choice to chance. Each doubles the number of cells.
const MOST_COINS: usize = 12;

/// Yes-or-no facts about a game, a bit for each: the show's own, and then whether each of
/// the user's strategies won.
pub type Facts = u128;

/// A game that can be simulated and solved.
pub trait Show: Sync {
    /// The number of cells.
    fn n_cells(&self) -> usize;

    /// The number of facts.
    fn n_facts(&self) -> usize;

    /// What is true of the games in `cell`.
    fn facts(&self, cell: usize) -> Facts;

    /// Calls `add(cell, weight)` for each way that a game can go. Weights are in proportion
    /// to chances.
    fn weigh(&self, add: &mut dyn FnMut(usize, f64) -> Result<()>) -> Result<()>;

    /// Plays the first games of a block, and writes the cell of each. If games are kept,
    /// `numbers` has the show's integer columns to fill. Otherwise it is empty.
    fn play_block(&self, key: Key, block: u64, cells: &mut [u32], numbers: &mut [&mut [i32]]);

    /// The work of one game, in the steps of [`Progress::spend`].
    fn steps(&self) -> usize {
        self.n_facts()
    }

    /// The cell of each case, if there are few cases and nothing else decides a game. Games
    /// that are not kept can then be counted by case, which is faster.
    fn cells_of_cases(&self) -> Option<Vec<u32>> {
        None
    }
}

/// The exact chance of each possible set of facts.
pub fn solve(show: &impl Show, progress: &mut Progress) -> Result<BTreeMap<Facts, f64>> {
    let mut sums = BTreeMap::<Facts, Sum>::new();
    let mut total = Sum::default();
    show.weigh(&mut |cell, weight| {
        if weight > 0.0 {
            sums.entry(show.facts(cell)).or_default().add(weight);
            total.add(weight);
        }
        progress.spend(show.steps())
    })?;
    Ok(sums.into_iter().map(|(facts, sum)| (facts, sum.value / total.value)).collect())
}

/// The number of games with each set of facts, from the counts that [`simulate`] gives.
pub fn count_facts(show: &impl Show, counts: &[u64]) -> BTreeMap<Facts, u64> {
    let mut totals = BTreeMap::new();
    for (cell, &count) in counts.iter().enumerate().filter(|(_, &count)| count > 0) {
        *totals.entry(show.facts(cell)).or_default() += count;
    }
    totals
}

/// Kahan's sum, which stays accurate over millions of terms.
#[derive(Default)]
struct Sum {
    value: f64,
    excess: f64,
}

impl Sum {
    fn add(&mut self, term: f64) {
        let term = term - self.excess;
        let value = self.value + term;
        self.excess = (value - self.value) - term;
        self.value = value;
    }
}

fn check_strategy_count(got: usize) -> Result<()> {
    if got > MOST_STRATEGIES {
        return Err(Fault::Strategies { got, limit: MOST_STRATEGIES }.into());
    }
    Ok(())
}

fn check_coin_count(got: usize) -> Result<()> {
    if got > MOST_COINS {
        return Err(Fault::RandomStrategies { got, limit: MOST_COINS }.into());
    }
    Ok(())
}

/// Takes the lowest digit, below `base`, off `case`.
fn next_digit(case: &mut u64, base: u32) -> u32 {
    let digit = *case % u64::from(base);
    *case /= u64::from(base);
    digit as u32
}

/// Packs facts into bits, the first one lowest.
fn pack(facts: impl DoubleEndedIterator<Item = bool>) -> Facts {
    facts.rev().fold(0, |bits, fact| bits << 1 | Facts::from(fact))
}
