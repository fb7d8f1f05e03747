//! Strategies of the user's own, as tables of final doors.
//!
//! A *situation* is what a contestant sees: the pick, and a set of opened doors. Situations
//! are numbered by pick, and then by set.

use super::{Monty, N_FACTS, OFFERED, STAY, SWITCH};
use crate::shows::{check_strategy_count, pack, Facts, Fault};
use crate::{memory, Result};

/// The first cells are for games without an offer, in which every strategy keeps the pick.
/// After them come two for each situation and prize: a random switch loses, or it wins.
const CELLS_WITHOUT_OFFER: u32 = OFFERED;

#[derive(Clone, Debug)]
pub(super) struct Strategies {
    /// For each strategy, the final door in each situation.
    finals: Vec<Vec<u32>>,
    numbering: Vec<Vec<u32>>,
    n_doors: u32,
    n_sets: u32,
    picks: std::ops::Range<u32>,
}

impl Strategies {
    pub fn new(game: &Monty, choices: &[Vec<u32>]) -> Result<Self> {
        check_strategy_count(choices.len())?;
        let mut asked = Vec::new();
        game.each_offer(|situation, _, _| asked.push(situation))?;
        let (sets, picks) = (game.sets(), game.picks());
        let n_sets = sets.count() as u32;
        let spread = |doors: &Vec<u32>| {
            if doors.len() != asked.len() {
                return Err(Fault::Malformed.into());
            }
            // No game reaches the situations that were not asked about.
            let mut finals = memory::filled(u32::MAX, picks.len() * n_sets as usize)?;
            asked.iter().zip(doors).for_each(|(&at, &door)| finals[at as usize] = door);
            Ok(finals)
        };
        let finals = choices.iter().map(spread).collect::<Result<_>>()?;
        Ok(Self { finals, numbering: sets.numbering(), n_doors: game.n_doors, n_sets, picks })
    }

    pub fn len(&self) -> usize {
        self.finals.len()
    }

    pub fn n_cells(&self) -> usize {
        CELLS_WITHOUT_OFFER as usize + 2 * self.finals[0].len() * self.n_doors as usize
    }

    /// The situation with this `pick`, and the set with this `number`.
    #[inline(always)]
    pub fn situation(&self, pick: u32, number: u32) -> u32 {
        (pick - self.picks.start) * self.n_sets + number
    }

    /// Writes the number of each set. `sets` has a column for each position in a set.
    pub fn number(&self, sets: &[Vec<u32>], numbers: &mut [u32]) {
        // The lowest place counts as itself.
        numbers.copy_from_slice(&sets[0]);
        for (row, column) in self.numbering.iter().zip(sets).skip(1) {
            numbers.iter_mut().zip(column).for_each(|(sum, &place)| *sum += row[place as usize]);
        }
    }

    /// The cell of a game with the built-in `facts`.
    #[inline(always)]
    pub fn cell(&self, situation: u32, prize: u32, facts: u32) -> u32 {
        let switch = u32::from(facts & SWITCH != 0);
        let offered = CELLS_WITHOUT_OFFER + 2 * (situation * self.n_doors + prize) + switch;
        if facts & OFFERED == 0 {
            facts
        } else {
            offered
        }
    }

    pub fn facts(&self, cell: usize) -> Facts {
        let cell = cell as u32;
        let Some(rest) = cell.checked_sub(CELLS_WITHOUT_OFFER) else {
            let own = pack(self.finals.iter().map(|_| cell & STAY != 0));
            return Facts::from(cell) | own << N_FACTS;
        };
        let (situation, prize) = (rest / 2 / self.n_doors, rest / 2 % self.n_doors);
        let pick = self.picks.start + situation / self.n_sets;
        let built_in = u32::from(pick == prize) * STAY + rest % 2 * SWITCH + OFFERED;
        let own = pack(self.finals.iter().map(|doors| doors[situation as usize] == prize));
        Facts::from(built_in) | own << N_FACTS
    }
}
