//! Everything about a game but its spins, and what is possible in it.

mod quickest;
mod reach;

use quickest::least_length;
pub(super) use reach::{earliest_arrival, earliest_win, reach, Reach, Standing};

use crate::cl::rules::{Course, Start};
use crate::{Error, Limit, Progress, Result};

/// A course that every player can win, and a number of players.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) course: Course,
    pub(crate) n_players: usize,
    pub(crate) reach: Reach,
    pub(crate) has_traps: bool,
    least_length: Option<u64>,
}

impl Setup {
    /// Refuses a course on which a player is stuck from the start.
    pub fn new(mut course: Course, n_players: usize, progress: &mut Progress) -> Result<Self> {
        Limit::Players.check(n_players as u64)?;
        if matches!(&course.rules.start, Start::Each(starts) if starts.len() != n_players) {
            let n_starts = course.rules.start.squares().len();
            return Err(Error::StartsForPlayers { n_starts, n_players });
        }
        course.rules.bump &= n_players > 1;
        let reach = reach(&course, progress)?;
        let is_stuck = |start: &&u32| !reach.standings[**start as usize].is_live();
        if let Some(&start) = course.rules.start.squares().iter().find(is_stuck) {
            return Err(Error::Unwinnable { start, last: course.last() });
        }
        let most_turns = u64::from(course.rules.max_rounds) * n_players as u64;
        let least_length = least_length(&course, n_players, &reach, progress)?
            .filter(|&turns| turns <= most_turns);
        let has_traps = reach.standings.contains(&Standing::Stuck);
        Ok(Self { course, n_players, reach, has_traps, least_length })
    }

    /// The board, the spinner and the rules.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// The number of players.
    pub fn n_players(&self) -> usize {
        self.n_players
    }

    /// The least length of a finished game. `None` if `max_rounds` allows none, or if
    /// bumps may be unavoidable and there are too many positions to search.
    pub fn least_length(&self) -> Option<u64> {
        self.least_length
    }

    /// The squares that a player can reach and never finish from by their own spins.
    pub fn traps(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.course.last()).filter(|&square| self.standing(square) == Standing::Stuck)
    }

    #[inline]
    pub(crate) fn standing(&self, square: u32) -> Standing {
        self.reach.standings[square as usize]
    }

    /// Whether players on these squares are stuck for good. A bump frees a player, so
    /// under that rule they must also be where they can never meet.
    pub(crate) fn all_stuck(&self, squares: impl DoubleEndedIterator<Item = u32> + Clone) -> bool {
        // The last seats are the likeliest to be still in the race.
        if !squares.clone().rev().all(|square| self.standing(square) == Standing::Stuck) {
            return false;
        }
        let closed = &self.reach.closed;
        let class =
            |square| closed.binary_search_by_key(&square, |row| row.0).ok().map(|i| closed[i].1);
        let mut seen = std::collections::BTreeSet::new();
        !self.course.rules.bump
            || squares.map(class).all(|class| class.is_some_and(|class| seen.insert(class)))
    }
}
