//! Plays many games of a show, on several threads.

use super::random::words;
use super::{Facts, Show};
use crate::parallel::{share_out, Batch};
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
    let n_known = if games.is_some() { show.n_cells().min(CELLS_JUDGED_ONCE) } else { 0 };
    let known: Vec<_> = (0..n_known).map(|cell| show.facts(cell)).collect();
    let by_case = if games.is_none() { show.cells_of_cases() } else { None };
    let jobs = Batch::cut(n_games, 64)
        .map(|batch| (batch, games.as_mut().map(|games| games.take(batch.n_games))));
    let new_tally = || memory::filled(0_u64, by_case.as_ref().map_or(show.n_cells(), Vec::len));
    let tallies =
        share_out(jobs, threads, progress, new_tally, |counts, (batch, mut games), progress| {
            let mut cells = [0; BLOCK];
            for (block, rows) in batch.blocks() {
                let cells = &mut cells[..rows.len()];
                if by_case.is_some() {
                    count_cases(key, block, cells.len(), counts);
                } else {
                    match &mut games {
                        Some(games) => {
                            games.take(cells.len()).play(show, key, block, cells, &known)
                        }
                        None => show.play_block(key, block, cells, &mut []),
                    }
                    count(cells, counts);
                }
                progress.advance(cells.len());
                progress.spend(cells.len() * show.n_facts())?;
            }
            Ok(())
        })?;
    let mut totals = memory::filled(0, show.n_cells())?;
    for counts in tallies {
        for (i, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            totals[by_case.as_ref().map_or(i, |cells| cells[i] as usize)] += count;
        }
    }
    Ok(totals)
}
