//! Everything about a game but its spins.

use super::game::game_length;
use super::reach::{fewest_turns, standings, Standing};
use super::Course;
use crate::{Error, Limit, Progress, Result};

/// A course that can be won, and a number of players.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) course: Course,
    pub(crate) n_players: usize,
    pub(crate) standings: Vec<Standing>,
    fewest_turns: u32,
}

impl Setup {
    /// Refuses a course on which a player is stuck from the start.
    pub fn new(course: Course, n_players: usize, progress: &mut Progress) -> Result<Self> {
        Limit::Players.check(n_players as u64)?;
        let unwinnable = Error::Unwinnable { start: course.rules.start, last: course.last() };
        let fewest_turns = fewest_turns(&course, progress)?.ok_or(unwinnable)?;
        let standings = standings(&course, progress)?;
        Ok(Self { course, n_players, standings, fewest_turns })
    }

    /// The number of players.
    pub fn n_players(&self) -> usize {
        self.n_players
    }

    /// The least length of a finished game, unless `max_rounds` allows none.
    pub fn least_length(&self) -> Option<u64> {
        (self.fewest_turns <= self.course.rules.max_rounds)
            .then(|| game_length(self.n_players, self.fewest_turns, 0))
    }

    /// The squares that a player can reach and never finish from.
    pub fn traps(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.course.last()).filter(|&square| self.standing(square) == Standing::Stuck)
    }

    #[inline]
    pub(crate) fn standing(&self, square: u32) -> Standing {
        self.standings[square as usize]
    }
}
