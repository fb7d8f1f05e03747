//! Strategies of the user's own, as tables.
//!
//! A *situation* is what a contestant sees: the pick, and a set of opened doors. Situations
//! are numbered by pick, and then by set. A *layout* is a set of doors with prizes. With one
//! prize, its number is that door's.

use super::sets::Sets;
use super::{Monty, N_FACTS, OFFERED, STAY, SWITCH};
use crate::shows::random::{side_stream, words, Weighted};
use crate::shows::{check_coin_count, check_strategy_count, pack, Facts, Fault};
use crate::{memory, Key, Result};

/// The first cells are for games without an offer, in which every strategy keeps the pick.
/// After them come two for each situation and layout: a random switch loses, or it wins.
/// Each is then split by a *coin* for each random strategy: a low bit that says if it won.
const CELLS_WITHOUT_OFFER: u32 = OFFERED;

const FIRST_COIN_STREAM: u64 = 64;

/// What a user's strategy does in each of [`Monty::situations`].
#[derive(Clone, Debug)]
pub enum Strategy<'a> {
    /// A final door for each.
    Doors(Vec<u32>),
    /// The chance of ending on each door, for each in turn.
    Chances(&'a [f64]),
}

#[derive(Clone, Debug)]
enum Table {
    Doors(Vec<u32>),
    Chances { chances: Weighted, coin: u32 },
}

#[derive(Clone, Debug)]
pub(super) struct Strategies {
    tables: Vec<Table>,
    n_coins: u32,
    /// Each situation's row in the tables. No game reaches those that were not asked about.
    rows: Vec<u32>,
    pub layouts: Vec<Vec<u32>>,
    numbering: Vec<Vec<u32>>,
    n_sets: u32,
    picks: std::ops::Range<u32>,
}

/// The words that the user's strategy `number` draws its doors with, in a block's games.
pub(super) fn tosses(key: Key, number: usize, block: u64, n_games: usize) -> Vec<u32> {
    words(side_stream(key, FIRST_COIN_STREAM + number as u64, block), 1, n_games)[..n_games].into()
}

/// The door that a strategy with these `chances` takes, given its word from [`Monty::first_toss`].
pub fn drawn_door(chances: &[f64], word: u32) -> Result<u32> {
    Ok(Weighted::new(chances, chances.len().max(1))?.draw_one(0, word))
}

impl Strategies {
    pub fn new(game: &Monty, strategies: &[Strategy]) -> Result<Self> {
        check_strategy_count(strategies.len())?;
        let n_random = strategies.iter().filter(|x| matches!(x, Strategy::Chances(_))).count();
        check_coin_count(n_random)?;
        game.check_branches(n_random as u32)?;
        let (sets, picks, n_doors) = (game.sets(), game.picks(), game.n_doors as usize);
        let n_sets = sets.count() as u32;
        let (mut rows, mut n_rows) = (memory::filled(0, picks.len() * n_sets as usize)?, 0);
        game.each_offer(|situation, _, _| {
            rows[situation as usize] = n_rows as u32;
            n_rows += 1;
        })?;
        let (mut tables, mut n_coins) = (Vec::new(), 0);
        for strategy in strategies {
            tables.push(match strategy {
                Strategy::Doors(doors) if doors.len() == n_rows => Table::Doors(doors.clone()),
                Strategy::Chances(chances) if chances.len() == n_rows * n_doors => {
                    n_coins += 1;
                    Table::Chances { chances: Weighted::new(chances, n_doors)?, coin: n_coins - 1 }
                }
                _ => return Err(Fault::Malformed.into()),
            });
        }
        let layouts = Sets::list_all(game.n_doors, game.n_prizes);
        Ok(Self { tables, n_coins, rows, layouts, numbering: sets.numbering(), n_sets, picks })
    }

    pub fn len(&self) -> usize {
        self.tables.len()
    }

    pub fn n_cells(&self) -> usize {
        (CELLS_WITHOUT_OFFER as usize + 2 * self.rows.len() * self.layouts.len()) << self.n_coins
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

    /// The same for one set.
    pub fn number_of(&self, set: &[u32]) -> u32 {
        self.numbering.iter().zip(set).map(|(row, &place)| row[place as usize]).sum()
    }

    /// The cell of a game with the built-in `facts`, before any coins.
    #[inline(always)]
    pub fn cell(&self, situation: u32, layout: u32, facts: u32) -> u32 {
        let (switch, n_layouts) = (u32::from(facts & SWITCH != 0), self.layouts.len() as u32);
        let offered = CELLS_WITHOUT_OFFER + 2 * (situation * n_layouts + layout) + switch;
        if facts & OFFERED == 0 {
            facts
        } else {
            offered
        }
    }

    /// The situation and the prizes of such a cell, if it has an offer.
    fn offer_in(&self, cell: u32) -> Option<(u32, &[u32])> {
        let (both, n_layouts) = (cell.checked_sub(CELLS_WITHOUT_OFFER)? / 2, self.layouts.len());
        Some((both / n_layouts as u32, &self.layouts[both as usize % n_layouts]))
    }

    fn row(&self, situation: u32) -> usize {
        self.rows[situation as usize] as usize
    }

    /// Each random strategy's number, chances and coin.
    fn random(&self) -> impl Iterator<Item = (usize, &Weighted, u32)> {
        self.tables.iter().enumerate().filter_map(|(number, table)| match table {
            Table::Doors(_) => None,
            Table::Chances { chances, coin } => Some((number, chances, *coin)),
        })
    }

    /// Adds the coins to the cells of a block's games.
    pub fn toss_coins(&self, key: Key, block: u64, cells: &mut [u32]) {
        cells.iter_mut().for_each(|cell| *cell <<= self.n_coins);
        for (number, chances, coin) in self.random() {
            let words = tosses(key, number, block, cells.len());
            for (cell, word) in cells.iter_mut().zip(words) {
                if let Some((situation, prizes)) = self.offer_in(*cell >> self.n_coins) {
                    let door = chances.draw_one(self.row(situation), word);
                    *cell |= u32::from(prizes.binary_search(&door).is_ok()) << coin;
                }
            }
        }
    }

    /// Shares the `weight` of a cell among the ways that its coins can fall.
    pub fn weigh_coins(
        &self,
        cell: u32,
        weight: f64,
        add: &mut dyn FnMut(usize, f64) -> Result<()>,
    ) -> Result<()> {
        let first = (cell as usize) << self.n_coins;
        let Some((situation, prizes)) = self.offer_in(cell) else { return add(first, weight) };
        (0..1 << self.n_coins).try_for_each(|coins| {
            let chance_of_coin = |(_, chances, coin): (_, &Weighted, u32)| {
                let chance = |&door: &u32| chances.chance(self.row(situation), door);
                let wins = prizes.iter().map(chance).sum::<f64>().min(1.0);
                if coins >> coin & 1 == 1 {
                    wins
                } else {
                    1.0 - wins
                }
            };
            add(first | coins, weight * self.random().map(chance_of_coin).product::<f64>())
        })
    }

    pub fn facts(&self, cell: usize) -> Facts {
        let (coins, cell) = (cell, (cell >> self.n_coins) as u32);
        let Some((situation, prizes)) = self.offer_in(cell) else {
            let own = pack(self.tables.iter().map(|_| cell & STAY != 0));
            return Facts::from(cell) | own << N_FACTS;
        };
        let has_prize = |door: u32| prizes.binary_search(&door).is_ok();
        let pick = self.picks.start + situation / self.n_sets;
        let built_in = u32::from(has_prize(pick)) * STAY + cell % 2 * SWITCH + OFFERED;
        let own = pack(self.tables.iter().map(|table| match table {
            Table::Doors(doors) => doors.get(self.row(situation)).is_some_and(|&x| has_prize(x)),
            Table::Chances { coin, .. } => coins >> coin & 1 == 1,
        }));
        Facts::from(built_in) | own << N_FACTS
    }
}
