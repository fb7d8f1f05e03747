//! The Big Deal with advisers of the user's own.

use super::{draw_cases, played, BigDeal, Case, N_CASES, N_SITUATIONS};
use crate::shows::random::{side_stream, threshold, words};
use crate::shows::{check_coin_count, check_strategy_count, pack, Facts, Fault, Show};
use crate::{Key, Result};

/// One of the user's advisers.
#[derive(Clone, Debug)]
struct Adviser {
    /// The chance of shouting to switch, in each situation.
    chances: [f64; N_SITUATIONS],
    /// For an adviser who is ever in doubt, the bit of a cell that records the shout.
    coin: Option<u32>,
}

impl Adviser {
    fn switches(&self, cell: usize) -> bool {
        self.coin.map_or_else(
            || self.chances[played()[cell & CASE_MASK].situation] == 1.0,
            |coin| cell >> coin & 1 == 1,
        )
    }
}

/// The lowest bits of a cell of [`Advised`] are its case.
const CASE_BITS: u32 = 7;
const CASE_MASK: usize = (1 << CASE_BITS) - 1;

/// The game with the user's advisers after the built-in ones. Each tosses a coin of their own.
#[derive(Clone, Debug)]
pub struct Advised {
    advisers: Vec<Adviser>,
    n_coins: u32,
}

impl Advised {
    /// Takes each adviser's chance of shouting to switch, in each of the [`super::situations`].
    pub fn new(chances: &[&[f64]]) -> Result<Self> {
        check_strategy_count(chances.len())?;
        let mut show = Self { advisers: Vec::new(), n_coins: 0 };
        for &chances in chances {
            let chances: [f64; N_SITUATIONS] = chances.try_into().map_err(|_| Fault::Malformed)?;
            if !chances.iter().all(|chance| (0.0..=1.0).contains(chance)) {
                return Err(Fault::Malformed.into());
            }
            let random = chances.iter().any(|&chance| chance > 0.0 && chance < 1.0);
            show.advisers
                .push(Adviser { chances, coin: random.then_some(CASE_BITS + show.n_coins) });
            show.n_coins += u32::from(random);
        }
        check_coin_count(show.n_coins as usize)?;
        Ok(show)
    }

    /// For each of the user's advisers: whether they shout to switch, and whether they are
    /// right. The coins are those of game 1 of `key`.
    pub fn advise(&self, key: Key, case: Case) -> Vec<[bool; 2]> {
        let number = (0..N_CASES).position(|i| BigDeal.case(i as u64) == case);
        let mut cell = [number.expect("the case is a possible one") as u32];
        self.toss_coins(key, 0, &mut cell);
        self.shouts(cell[0] as usize).collect()
    }

    fn shouts(&self, cell: usize) -> impl DoubleEndedIterator<Item = [bool; 2]> + '_ {
        let switching_wins = played()[cell & CASE_MASK].switching_wins;
        let switches = self.advisers.iter().map(move |adviser| adviser.switches(cell));
        switches.map(move |switch| [switch, switch == switching_wins])
    }

    /// Adds the coins to cells that hold only their cases.
    fn toss_coins(&self, key: Key, block: u64, cells: &mut [u32]) {
        let played = played();
        for (side, adviser) in (1..).zip(&self.advisers) {
            let Some(coin) = adviser.coin else { continue };
            let thresholds = adviser.chances.map(threshold);
            let words = words(side_stream(key, side, block), 1, cells.len());
            for (cell, &word) in cells.iter_mut().zip(&words) {
                let situation = played[*cell as usize & CASE_MASK].situation;
                *cell |= u32::from(u64::from(word) < thresholds[situation]) << coin;
            }
        }
    }
}

/// The columns and facts of [`BigDeal`], and then whether each of the user's advisers is right.
impl Show for Advised {
    fn n_cells(&self) -> usize {
        1 << (CASE_BITS + self.n_coins)
    }

    fn n_facts(&self) -> usize {
        BigDeal.n_facts() + self.advisers.len()
    }

    fn facts(&self, cell: usize) -> Facts {
        played().get(cell & CASE_MASK).map_or(0, |case| {
            let own = pack(self.shouts(cell).map(|[_, right]| right));
            Facts::from(case.facts) | own << BigDeal.n_facts()
        })
    }

    fn weigh(&self, add: &mut dyn FnMut(usize, f64) -> Result<()>) -> Result<()> {
        for (number, case) in played().iter().enumerate() {
            for cell in (number..self.n_cells()).step_by(1 << CASE_BITS) {
                let chance_of_shout = |adviser: &Adviser| {
                    let chance = adviser.chances[case.situation];
                    if adviser.switches(cell) {
                        chance
                    } else {
                        1.0 - chance
                    }
                };
                add(cell, self.advisers.iter().map(chance_of_shout).product())?;
            }
        }
        Ok(())
    }

    fn play_block(&self, key: Key, block: u64, cells: &mut [u32], numbers: &mut [&mut [i32]]) {
        draw_cases(key, block, cells, numbers);
        self.toss_coins(key, block, cells);
    }
}
