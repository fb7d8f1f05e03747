//! Plays many games of a show, on several threads.

use super::{Facts, Show};
use crate::parallel::{share_out, Batch};
use crate::stream::BLOCK;
use crate::{memory, Key, Limit, Progress, Result};

/// The columns of kept games, which the caller owns.
#[derive(Default)]
pub struct Games<'a> {
    /// The number of games.
    pub rows: usize,
    /// The show's integer columns. A column may have several numbers for each game.
    pub numbers: Vec<&'a mut [i32]>,
    /// A column of 0 and 1 for each fact.
    pub facts: Vec<&'a mut [i32]>,
}

impl<'a> Games<'a> {
    /// Splits off the first `rows` games.
    fn take(&mut self, rows: usize) -> Games<'a> {
        let all_rows = self.rows;
        let split = |column: &mut &'a mut [i32]| {
            let len = column.len() / all_rows * rows;
            let (front, rest) = std::mem::take(column).split_at_mut(len);
            *column = rest;
            front
        };
        self.rows -= rows;
        Games {
            rows,
            numbers: self.numbers.iter_mut().map(split).collect(),
            facts: self.facts.iter_mut().map(split).collect(),
        }
    }

    fn write_facts(&mut self, cells: &[u32], facts_of_cell: &[Facts]) {
        for (bit, column) in self.facts.iter_mut().enumerate() {
            let mask: Facts = 1 << bit;
            for (value, &cell) in column.iter_mut().zip(cells) {
                *value = (facts_of_cell[cell as usize] & mask != 0).into();
            }
        }
    }
}

/// Plays `n_games`, and counts the games in each cell.
pub fn simulate(
    show: &impl Show,
    n_games: u64,
    key: Key,
    threads: usize,
    mut games: Option<Games>,
    progress: &mut Progress,
) -> Result<Vec<u64>> {
    Limit::Games.check(n_games)?;
    Limit::Threads.check(threads as u64)?;
    let mut facts_of_cell = memory::filled(0, if games.is_some() { show.n_cells() } else { 0 })?;
    for (cell, facts) in facts_of_cell.iter_mut().enumerate() {
        *facts = show.facts(cell);
        progress.spend(show.n_facts())?;
    }
    let jobs = Batch::cut(n_games, 64)
        .map(|batch| (batch, games.as_mut().map(|games| games.take(batch.n_games))));
    let new_tally = || memory::filled(0_u64, show.n_cells());
    let tallies =
        share_out(jobs, threads, progress, new_tally, |counts, (batch, mut games), progress| {
            let mut cells = [0; BLOCK];
            for (block, rows) in batch.blocks() {
                let cells = &mut cells[..rows.len()];
                let mut page =
                    games.as_mut().map_or_else(Games::default, |games| games.take(cells.len()));
                show.play_block(key, block, cells, &mut page.numbers);
                page.write_facts(cells, &facts_of_cell);
                cells.iter().for_each(|&cell| counts[cell as usize] += 1);
                progress.advance(cells.len());
                progress.spend(cells.len() * (1 + page.facts.len()))?;
            }
            Ok(())
        })?;
    let add = |mut totals: Vec<u64>, counts: Vec<u64>| {
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        totals
    };
    Ok(tallies.into_iter().reduce(add).expect("the calling thread has a tally"))
}
