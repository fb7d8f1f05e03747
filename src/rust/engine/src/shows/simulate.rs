//! Plays many games of a show, on several threads.

use std::collections::BTreeMap;

use super::random::words;
use super::{count_facts, Facts, Show};
use crate::parallel::{map_in_order, share_out, Batch};
use crate::stream::{take_digit, BLOCK};
use crate::{memory, Key, Limit, Progress, Result};

/// With at most this many cells, the same few counters are used again and again.
const FEW_CELLS: usize = 64;

/// When games are kept, the facts of this many cells are found in advance.
const CELLS_JUDGED_ONCE: usize = 4096;

/// The columns of kept games, which the caller owns.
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

    /// Plays one block into these games, which are as many as `cells`.
    fn play(&mut self, show: &impl Show, key: Key, block: u64, cells: &mut [u32], known: &[Facts]) {
        show.play_block(key, block, cells, &mut self.numbers);
        let facts_of = |&cell: &u32| {
            known.get(cell as usize).copied().unwrap_or_else(|| show.facts(cell as usize))
        };
        let facts: Vec<Facts> = cells.iter().map(facts_of).collect();
        for (bit, column) in self.facts.iter_mut().enumerate() {
            let mask: Facts = 1 << bit;
            column
                .iter_mut()
                .zip(&facts)
                .for_each(|(value, facts)| *value = (facts & mask != 0).into());
        }
    }
}

/// Fills `games` with the first games of `key`, without counting them.
pub fn first_games(show: &impl Show, key: Key, mut games: Games) {
    for (block, rows) in (Batch { first_game: 0, n_games: games.rows }).blocks() {
        games.take(rows.len()).play(show, key, block, &mut [0; BLOCK][..rows.len()], &[]);
    }
}

/// Adds a block's games to the counts of their cells.
fn count(cells: &[u32], counts: &mut [u64]) {
    if counts.len() > FEW_CELLS {
        return cells.iter().for_each(|&cell| counts[cell as usize] += 1);
    }
    // Neighbouring games use different counters, so that no addition waits for the last.
    let mut lanes = [[0_u32; FEW_CELLS]; 4];
    let fours = cells.chunks_exact(lanes.len());
    fours.remainder().iter().for_each(|&cell| counts[cell as usize] += 1);
    for four in fours {
        lanes.iter_mut().zip(four).for_each(|(lane, &cell)| lane[cell as usize % FEW_CELLS] += 1);
    }
    for (cell, count) in counts.iter_mut().enumerate() {
        *count += lanes.iter().map(|lane| u64::from(lane[cell])).sum::<u64>();
    }
}

/// Draws the cases of a block, and counts each.
fn count_cases(key: Key, block: u64, n_games: usize, counts: &mut [u64]) {
    let n_cases = counts.len() as u32;
    for word in &mut words(key.stream(block), n_cases, n_games)[..n_games] {
        counts[take_digit(word, n_cases) as usize] += 1;
    }
}

/// Counts the games of a show: by case where that is possible, and otherwise by cell.
struct Counter<'a, S> {
    show: &'a S,
    by_case: Option<Vec<u32>>,
    known: Vec<Facts>,
}

impl<'a, S: Show> Counter<'a, S> {
    fn new(show: &'a S, n_games: u64, threads: usize, keep: bool) -> Result<Self> {
        Limit::Games.check(n_games)?;
        Limit::Threads.check(threads as u64)?;
        let n_known = if keep { show.n_cells().min(CELLS_JUDGED_ONCE) } else { 0 };
        let known = (0..n_known).map(|cell| show.facts(cell)).collect();
        Ok(Self { show, by_case: if keep { None } else { show.cells_of_cases() }, known })
    }

    fn new_counts(&self) -> Result<Vec<u64>> {
        memory::filled(0, self.by_case.as_ref().map_or(self.show.n_cells(), Vec::len))
    }

    fn play(
        &self,
        key: Key,
        (batch, mut games): (Batch, Option<Games>),
        counts: &mut [u64],
        progress: &mut Progress,
    ) -> Result<()> {
        let (show, mut cells) = (self.show, [0; BLOCK]);
        for (block, rows) in batch.blocks() {
            let cells = &mut cells[..rows.len()];
            if self.by_case.is_some() {
                count_cases(key, block, cells.len(), counts);
            } else {
                match &mut games {
                    Some(games) => {
                        games.take(cells.len()).play(show, key, block, cells, &self.known)
                    }
                    None => show.play_block(key, block, cells, &mut []),
                }
                count(cells, counts);
            }
            progress.advance(cells.len());
            progress.spend(cells.len() * show.steps())?;
        }
        Ok(())
    }

    /// The games in each cell, over all of `tallies`.
    fn totals(&self, tallies: Vec<Vec<u64>>) -> Result<Vec<u64>> {
        let mut totals = memory::filled(0, self.show.n_cells())?;
        for counts in tallies {
            for (i, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
                totals[self.by_case.as_ref().map_or(i, |cells| cells[i] as usize)] += count;
            }
        }
        Ok(totals)
    }
}

const BLOCKS_PER_BATCH: usize = 64;

/// Plays `n_games`, and counts the games in each cell.
pub fn simulate(
    show: &impl Show,
    n_games: u64,
    key: Key,
    threads: usize,
    mut games: Option<Games>,
    progress: &mut Progress,
) -> Result<Vec<u64>> {
    let counter = Counter::new(show, n_games, threads, games.is_some())?;
    let jobs = Batch::cut(n_games, BLOCKS_PER_BATCH)
        .map(|batch| (batch, games.as_mut().map(|games| games.take(batch.n_games))));
    let play = |counts: &mut Vec<u64>, job, progress: &mut Progress| {
        counter.play(key, job, counts, progress)
    };
    counter.totals(share_out(jobs, threads, progress, || counter.new_counts(), play)?)
}

/// Plays `n_games` for each of `keys`, and counts each run's games with each set of facts.
pub fn repeat(
    show: &impl Show,
    n_games: u64,
    keys: &[Key],
    threads: usize,
    progress: &mut Progress,
) -> Result<Vec<BTreeMap<Facts, u64>>> {
    let counter = Counter::new(show, n_games, threads, false)?;
    map_in_order(keys, threads, progress, |&key, progress| {
        let mut counts = counter.new_counts()?;
        progress.spend(counts.len())?;
        Batch::cut(n_games, BLOCKS_PER_BATCH)
            .try_for_each(|batch| counter.play(key, (batch, None), &mut counts, progress))?;
        Ok(count_facts(show, &counter.totals(vec![counts])?))
    })
}
