//! The result of `simulate_cl()`. A short run takes less time than R would need to build it, so
//! this fills in a copy of a prototype, which `new_cl_sim()` made from no games.

use chancegames_engine::cl::{Plan, Records, Setup, Tally};
use chancegames_engine::{Limit, Progress, Result};
use extendr_api::prelude::*;

use crate::prototype::Blank;
use crate::vectors::{doubles, fill};

/// Positions in the prototype. If games are kept, their two tables come before the `facts` of
/// `new_cl_sim()`.
const LENGTHS: usize = 0;
const WINNERS: usize = 1;
const SQUARES: usize = 2;
const GAMES: usize = 3;
const PLAYERS: usize = 4;
/// Positions among those facts, which begin with the five `numbers` of [`SimResult::finish`].
const AT_TURN: usize = 6;
const FIRST_LENGTHS: usize = 8;

pub struct SimResult {
    list: Blank,
    keeps: bool,
}

impl SimResult {
    /// `numbers` is 1 to `n_games`, which R stores in no space, or `NULL` if games are not kept.
    pub fn new(prototype: &Robj, numbers: &Robj, setup: &Setup, plan: Plan) -> Result<Self> {
        if numbers.is_null() {
            return Ok(Self { list: Blank::new(prototype, &[])?, keeps: false });
        }
        let rows = plan.n_games * setup.n_players() as u64;
        Limit::KeptRows.check(rows)?;
        let lengths = [(GAMES, plan.n_games as usize), (PLAYERS, rows as usize)];
        let mut list = Blank::new(prototype, &lengths)?;
        list.set(&[GAMES, 0], numbers);
        Ok(Self { list, keeps: true })
    }

    /// Where to keep the games, if anywhere.
    pub fn records(&mut self) -> Option<Records<'_>> {
        let (games, players) = self.keeps.then(|| self.list.tables([GAMES, PLAYERS]))?;
        Some(Records { games, players })
    }

    pub fn finish(
        &self,
        tally: &Tally,
        (setup, plan): (&Setup, Plan),
        progress: &mut Progress,
    ) -> Result<Robj> {
        let lengths = tally.lengths()?;
        let winners: Vec<_> = (1..).zip(Tally::winners(&lengths, setup)?).collect();
        let squares = (0..).zip(tally.squares.iter().copied()).filter(|row| row.1 > 0);
        let tables = [(LENGTHS, lengths), (WINNERS, winners), (SQUARES, squares.collect())];
        let (n_games, n_finished) =
            (plan.n_games, plan.n_games - tally.stuck - tally.out_of_rounds);
        let numbers = [
            n_games as f64,
            n_finished as f64,
            tally.close as f64,
            share(n_finished, n_games),
            share(tally.close, n_finished),
        ];

        let (facts, first) = (if self.keeps { PLAYERS + 1 } else { GAMES }, tally.first_lengths());
        let mut sizes: Vec<_> = tables.iter().map(|(at, rows)| (*at, rows.len())).collect();
        sizes.extend((0..numbers.len()).chain([AT_TURN]).map(|at| (facts + at, 1)));
        sizes.push((facts + FIRST_LENGTHS, first.len()));
        let mut list = self.list.with(&sizes)?;
        for (at, rows) in &tables {
            write_table(&mut list, *at, rows, progress)?;
        }
        (facts..).zip(numbers).for_each(|(at, number)| list.doubles(&[at]).fill(number));
        list.cells(&[facts + AT_TURN]).fill(plan.at_turn as i32);
        fill(list.doubles(&[facts + FIRST_LENGTHS]), first.iter().map(|&n| n as f64), progress)?;
        // SAFETY: nothing is allocated before the list is protected again.
        Ok(unsafe { Robj::from_sexp(list.finish()) })
    }
}

fn share(count: u64, total: u64) -> f64 {
    if total > 0 {
        count as f64 / total as f64
    } else {
        f64::na()
    }
}

/// Writes a table of values in increasing order, their shares and their counts.
fn write_table(
    list: &mut Blank,
    at: usize,
    rows: &[(u64, u64)],
    progress: &mut Progress,
) -> Result<()> {
    let total = rows.iter().map(|row| row.1).sum();
    if rows.last().is_some_and(|row| row.0 > i32::MAX as u64) {
        list.set(&[at, 0], &doubles(rows.iter().map(|row| row.0 as f64), progress)?);
    } else {
        fill(list.cells(&[at, 0]), rows.iter().map(|row| row.0 as i32), progress)?;
    }
    fill(list.doubles(&[at, 1]), rows.iter().map(|row| share(row.1, total)), progress)?;
    fill(list.doubles(&[at, 2]), rows.iter().map(|row| row.1 as f64), progress)
}
