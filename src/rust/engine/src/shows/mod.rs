//! Game shows: games in which several strategies are judged on the same draws.

pub mod big_deal;
mod fault;
pub mod monty;

pub use fault::Fault;

use crate::parallel::{share_out, Batch};
use crate::stream::{take_digit, Stream, Uniform, BLOCK};
use crate::{memory, Key, Progress, Result, Table};

/// Shows with at most this many cases are counted by case, and judged once a case.
const FEW_CASES: u64 = 1 << 12;

/// A set of yes-or-no facts about one game, a bit for each, below [`N_PATTERNS`].
pub type Pattern = usize;

/// The number of different patterns.
pub const N_PATTERNS: usize = 16;

/// A game that is settled by one of a number of equally likely cases.
pub trait Show<const COLUMNS: usize>: Sync {
    /// The number of cases.
    fn n_cases(&self) -> u64;

    /// A case's row in the table of games, and its pattern.
    fn judge(&self, case: u64) -> ([i32; COLUMNS], Pattern);
}

/// Takes the lowest digit, below `base`, off `case`.
fn next_digit(case: &mut u64, base: u32) -> u32 {
    let digit = *case % u64::from(base);
    *case /= u64::from(base);
    digit as u32
}

fn pattern<const N: usize>(facts: [bool; N]) -> Pattern {
    facts.iter().rev().fold(0, |bits, &fact| bits << 1 | usize::from(fact))
}

/// Plays `n_games`, and counts the games with each pattern.
pub fn simulate<const COLUMNS: usize>(
    show: &impl Show<COLUMNS>,
    n_games: u64,
    key: Key,
    threads: usize,
    mut table: Option<Table<COLUMNS>>,
    progress: &mut Progress,
) -> Result<[u64; N_PATTERNS]> {
    let by_case = table.is_none() && show.n_cases() <= FEW_CASES;
    let jobs = Batch::cut(n_games, 64)
        .map(|batch| (batch, table.as_mut().map(|table| table.take(batch.n_games))));
    let new_tally =
        || memory::filled(0, if by_case { show.n_cases() as usize } else { N_PATTERNS });
    let tallies =
        share_out(jobs, threads, progress, new_tally, |counts, (batch, mut page), progress| {
            for (block, rows) in batch.blocks() {
                let mut stream = key.stream(block);
                progress.advance(rows.len());
                progress.spend(rows.len())?;
                if by_case {
                    count_cases(&mut stream, rows.len(), counts);
                    continue;
                }
                for row in rows {
                    let (cells, pattern) = show.judge(stream.below(show.n_cases()));
                    counts[pattern] += 1;
                    page.iter_mut().for_each(|page| page.set(row, cells));
                }
            }
            Ok(())
        })?;
    let mut totals = [0; N_PATTERNS];
    for (i, count) in tallies.into_iter().flat_map(|counts| counts.into_iter().enumerate()) {
        totals[if by_case { show.judge(i as u64).1 } else { i }] += count;
    }
    Ok(totals)
}

/// Draws the cases of `n_games` in bulk, and counts each.
fn count_cases(stream: &mut Stream, n_games: usize, counts: &mut [u64]) {
    let n_cases = counts.len() as u32;
    let words = &mut [0; BLOCK][..n_games];
    stream.fill(words, Uniform::new(n_cases));
    for word in words {
        counts[take_digit(word, n_cases) as usize] += 1;
    }
}

/// The exact chance of each pattern, from every case in turn.
pub fn enumerate<const COLUMNS: usize>(show: &impl Show<COLUMNS>) -> [f64; N_PATTERNS] {
    let mut counts = [0_u64; N_PATTERNS];
    (0..show.n_cases()).for_each(|case| counts[show.judge(case).1] += 1);
    counts.map(|count| count as f64 / show.n_cases() as f64)
}
