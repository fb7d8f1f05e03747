//! The counts that summarise many games.

use std::collections::HashMap;

use crate::cl::play::{Ending, Outcome};
use crate::cl::setup::Setup;
use crate::{memory, Error, Result};

/// Lengths below this are counted in an array, the rare longer ones in a map.
const SHORT: usize = 1 << 10;
/// The games whose lengths are noted one by one, so that a run can be recognised.
const FIRST: usize = 100;

/// Counts over games. Its size does not depend on how many there were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    short_lengths: Vec<u64>,
    long_lengths: HashMap<u64, u64>,
    first_lengths: [u64; FIRST],
    /// Players on each square after their turn `at_turn`, if not stuck before it.
    pub squares: Vec<u64>,
    /// Finished games that were close.
    pub close: u64,
    /// Games that ended with every player stuck.
    pub stuck: u64,
    /// Games that reached `max_rounds`.
    pub out_of_rounds: u64,
}

impl Tally {
    pub(crate) fn new(setup: &Setup) -> Result<Self> {
        Ok(Self {
            short_lengths: memory::filled(0, SHORT)?,
            long_lengths: HashMap::new(),
            first_lengths: [0; FIRST],
            squares: memory::filled(0, setup.course.last() as usize + 1)?,
            close: 0,
            stuck: 0,
            out_of_rounds: 0,
        })
    }

    /// Counts some games, of which the first has the number `first`, from 0.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        first: u64,
        outcomes: impl Iterator<Item = Outcome> + Clone,
    ) -> Result<()> {
        if Self::notes(first) {
            let noted = self.first_lengths[first as usize..].iter_mut().zip(outcomes.clone());
            noted.for_each(|(length, outcome)| *length = outcome.total_turns);
        }
        self.count(outcomes)
    }

    /// Whether it matters which game has this number.
    #[inline(always)]
    pub(crate) fn notes(game: u64) -> bool {
        game < FIRST as u64
    }

    /// Counts games whose numbers do not matter.
    #[inline(always)]
    pub(crate) fn count(&mut self, outcomes: impl Iterator<Item = Outcome>) -> Result<()> {
        let (lengths, mut n_close) = (&mut self.short_lengths[..SHORT], 0);
        for Outcome { ending, total_turns } in outcomes {
            match ending {
                Ending::Won { close, .. } => {
                    n_close += u64::from(close);
                    if total_turns < SHORT as u64 {
                        lengths[total_turns as usize] += 1;
                    } else {
                        add_long(&mut self.long_lengths, total_turns, 1)?;
                    }
                }
                Ending::AllStuck => self.stuck += 1,
                Ending::OutOfRounds | Ending::OutOfSpins => self.out_of_rounds += 1,
            }
        }
        self.close += n_close;
        Ok(())
    }

    pub(crate) fn merge(mut self, other: Self) -> Result<Self> {
        let add = |mine: &mut [u64], theirs: &[u64]| {
            mine.iter_mut().zip(theirs).for_each(|(a, b)| *a += b)
        };
        add(&mut self.short_lengths, &other.short_lengths);
        add(&mut self.first_lengths, &other.first_lengths);
        add(&mut self.squares, &other.squares);
        for (length, count) in other.long_lengths {
            add_long(&mut self.long_lengths, length, count)?;
        }
        self.close += other.close;
        self.stuck += other.stuck;
        self.out_of_rounds += other.out_of_rounds;
        Ok(self)
    }

    /// Each length of a finished game and its count, in increasing order.
    pub fn lengths(&self) -> Result<Vec<(u64, u64)>> {
        let is_used = |counts: &[u64]| counts.iter().fold(0, |any, count| any | count) > 0;
        let used = 64 * self.short_lengths.chunks(64).rposition(is_used).map_or(0, |at| at + 1);
        let short =
            (0..).zip(self.short_lengths[..used].iter().copied()).filter(|&(_, count)| count > 0);
        let mut lengths = Vec::with_capacity(used);
        for row in short.chain(self.long_lengths.iter().map(|(&length, &count)| (length, count))) {
            memory::push(&mut lengths, row)?;
        }
        lengths.sort_unstable();
        Ok(lengths)
    }

    /// The lengths of the first hundred games, finished or not, in order.
    pub fn first_lengths(&self) -> &[u64] {
        &self.first_lengths[..self.first_lengths.partition_point(|&length| length > 0)]
    }

    /// Wins by seat, given [`Self::lengths`]. Turns go round in order, so a game's length
    /// tells who won it.
    pub fn winners(lengths: &[(u64, u64)], setup: &Setup) -> Result<Vec<u64>> {
        let mut wins = memory::filled(0, setup.n_players)?;
        for &(length, count) in lengths {
            wins[((length - 1) % setup.n_players as u64) as usize] += count;
        }
        Ok(wins)
    }
}

#[cold]
fn add_long(lengths: &mut HashMap<u64, u64>, length: u64, count: u64) -> Result<()> {
    let bytes = 32 * lengths.len() as u64;
    lengths.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes })?;
    *lengths.entry(length).or_default() += count;
    Ok(())
}
