//! The games that the lanes have finished, until they are counted.

use chancegames_simd::MOST_LANES;

use super::each_lane;
use crate::cl::play::{Ending, Outcome, Player};

// The values of `End::ending`. It is 0 for a game that was won and not close.
pub(super) const CLOSE: u8 = 1;
pub(super) const ALL_STUCK: u8 = 2;
pub(super) const OUT_OF_ROUNDS: u8 = 3;

/// A game in a lane's log.
#[derive(Clone, Copy)]
pub(super) struct Ended<const SEATS: usize> {
    /// The deals of its block up to its end.
    pub deal: u32,
    /// Each player's square after turn `at_turn`.
    pub seen: [u8; SEATS],
    /// Where its players are in the logs.
    pub players: u32,
    pub end: End,
}

/// When and how a game ended.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct End {
    pub turns: u32,
    pub ending: u8,
}

impl End {
    #[inline(always)]
    pub fn outcome(self, n_players: usize) -> Outcome {
        let seat = ((self.turns - 1) % n_players as u32) as usize;
        let ending = match self.ending {
            ..=CLOSE => Ending::Won { seat, close: self.ending == CLOSE },
            ending => unfinished(ending),
        };
        Outcome { ending, total_turns: self.turns.into() }
    }
}

#[cold]
fn unfinished(ending: u8) -> Ending {
    if ending == ALL_STUCK {
        Ending::AllStuck
    } else {
        Ending::OutOfRounds
    }
}

/// The games that have ended.
pub(super) struct Logs<const SEATS: usize> {
    pub by_lane: [Vec<Ended<SEATS>>; MOST_LANES],
    /// Their players, if games are kept.
    pub players: Vec<Player>,
}

impl<const SEATS: usize> Logs<SEATS> {
    /// Makes room for each of `lanes` to end a game in each of so many deals.
    pub fn make_room(&mut self, lanes: u64, n_deals: usize, kept_per_game: usize) {
        if each_lane(lanes).all(|lane| self.by_lane[lane].is_empty()) {
            self.players.clear();
        }
        // A log's first room should last for a short run.
        let room = |log: &Vec<_>| if log.capacity() == 0 { n_deals.max(48) } else { n_deals };
        let mut n_games = 0;
        for lane in each_lane(lanes) {
            let log = &mut self.by_lane[lane];
            n_games += room(log);
            log.reserve(room(log));
        }
        self.players.reserve(n_games * kept_per_game);
    }
}

/// Adds to a log that has room. A loop that cannot allocate keeps its numbers in registers.
#[inline(always)]
pub(super) fn push<T>(items: &mut Vec<T>, item: T) -> &mut T {
    assert!(items.len() != items.capacity(), "room has been made");
    items.push(item);
    items.last_mut().expect("an item")
}
