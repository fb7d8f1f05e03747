//! Everything about a game but its spins, and what is possible in it.

mod quickest;
mod reach;

use quickest::least_length;
use reach::starts_of;
pub(super) use reach::{earliest_arrival, earliest_win, reach, Reach, Standing};

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use crate::cl::rules::{Course, Start};
use crate::{Error, Limit, Progress, Result};

/// A course that every player can win, and a number of players.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) course: Course,
    pub(crate) n_players: usize,
    /// One for each seat that has its own spinner, or else one for all.
    reaches: Vec<Reach>,
    pub(crate) has_traps: bool,
    least_length: Option<u64>,
    /// About how many deals of hands a game takes, once a simulation has needed to know.
    pub(crate) deals_per_game: OnceLock<f64>,
    /// The vector kernel's tables, for games that are not kept and for games that are. They take
    /// as long to make as hundreds of games, and only that kernel knows their type.
    pub(crate) vector_tables: [OnceLock<Arc<dyn Any + Send + Sync>>; 2],
}

impl Setup {
    /// Refuses a course on which a player is stuck from the start.
    pub fn new(mut course: Course, n_players: usize, progress: &mut Progress) -> Result<Self> {
        Limit::Players.check(n_players as u64)?;
        if matches!(&course.rules.start, Start::Each(starts) if starts.len() != n_players) {
            let n_starts = course.rules.start.squares().len();
            return Err(Error::StartsForPlayers { n_starts, n_players });
        }
        if matches!(&course.homes, Start::Each(homes) if homes.len() != n_players) {
            return Err(Error::MemoriesForPlayers { got: course.homes.squares().len(), n_players });
        }
        if let Some(n_spinners) = course.spinners.n_players().filter(|&n| n != n_players) {
            return Err(Error::SpinnersForPlayers { n_spinners, n_players });
        }
        course.rules.bump &= n_players > 1;
        let reaches = reach(&course, progress)?;
        for (kind, reach) in reaches.iter().enumerate() {
            let mut starts = starts_of(&course, kind).map(|(_, start)| start);
            if let Some(start) = starts.find(|&start| !reach.standings[start as usize].is_live()) {
                return Err(Error::Unwinnable {
                    start: course.square_of(start),
                    last: course.last(),
                });
            }
        }
        let most_turns = u64::from(course.rules.max_rounds) * n_players as u64;
        let least_length = least_length(&course, n_players, &reaches, progress)?
            .filter(|&turns| turns <= most_turns);
        let has_traps = reaches.iter().any(|reach| reach.standings.contains(&Standing::Stuck));
        Ok(Self {
            course,
            n_players,
            reaches,
            has_traps,
            least_length,
            deals_per_game: OnceLock::new(),
            vector_tables: Default::default(),
        })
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
    pub fn traps(&self) -> impl Iterator<Item = u32> {
        let is_trap = |&spot: &u32| {
            self.reaches.iter().any(|reach| reach.standings[spot as usize] == Standing::Stuck)
        };
        let spots = (0..self.course.n_spots()).filter(is_trap);
        spots.map(|spot| self.course.square_of(spot)).collect::<BTreeSet<_>>().into_iter()
    }

    /// What each place means to the player in `seat`.
    #[inline]
    pub(crate) fn standings(&self, seat: usize) -> &[Standing] {
        &self.reaches[self.course.spinners.kind_of(seat)].standings
    }

    #[inline]
    pub(crate) fn standing(&self, seat: usize, place: u32) -> Standing {
        self.standings(seat)[place as usize]
    }

    /// Whether players in these places are stuck for good. A bump frees a player, so
    /// under that rule they must also be where they can never meet.
    pub(crate) fn all_stuck(
        &self,
        places: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
    ) -> bool {
        let mut seats = places.enumerate();
        // The last seats are the likeliest to be still in the race.
        if !seats.clone().rev().all(|(seat, place)| self.standing(seat, place) == Standing::Stuck) {
            return false;
        }
        let mut taken = BTreeSet::new();
        let keeps_apart = |(seat, place)| {
            let closed = &self.reaches[self.course.spinners.kind_of(seat)].closed;
            let spot = self.course.spot_of(place);
            let Ok(row) = closed.binary_search_by_key(&spot, |row| row.0) else { return false };
            // One spinner's classes never share a square, unless players have memories.
            if self.reaches.len() == 1 && !self.course.has_memories() {
                return taken.insert(closed[row].1);
            }
            let members = closed.iter().filter(|other| other.1 == closed[row].1);
            let squares: BTreeSet<_> = members.map(|one| self.course.square_of(one.0)).collect();
            squares.into_iter().all(|square| taken.insert(square))
        };
        !self.course.rules.bump || seats.all(keeps_apart)
    }
}
