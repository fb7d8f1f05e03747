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
pub(super) struct Ended<const SEATS: usize, const ROOM: usize> {
    /// The deals of its block up to its end.
    pub deal: u32,
    pub end: End,
    /// Each player's square after turn `at_turn`.
    pub seen: [u8; SEATS],
    /// If games are kept, each player's last square, and their chutes and ladders.
    pub squares: [u8; ROOM],
    pub jumps: [[u32; 2]; ROOM],
}

impl<const SEATS: usize, const ROOM: usize> Ended<SEATS, ROOM> {
    #[inline(always)]
    pub fn player(&self, seat: usize, n_players: usize) -> Player {
        let (turns, [chutes, ladders]) = (self.end.turns, self.jumps[seat]);
        let turns = turns / n_players as u32 + u32::from(seat < turns as usize % n_players);
        Player { square: self.squares[seat].into(), turns, chutes, ladders }
    }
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
pub(super) struct Logs<const SEATS: usize, const ROOM: usize> {
    pub by_lane: [Vec<Ended<SEATS, ROOM>>; MOST_LANES],
}

impl<const SEATS: usize, const ROOM: usize> Logs<SEATS, ROOM> {
    /// Makes room for each of `lanes` to end a game in each of so many deals.
    pub fn make_room(&mut self, lanes: u64, n_deals: usize) {
        for lane in each_lane(lanes) {
            let log = &mut self.by_lane[lane];
            // A log's first room should last for a short run.
            log.reserve(if log.capacity() == 0 { n_deals.max(48) } else { n_deals });
        }
    }

    /// Adds to a log that has room. A loop that cannot allocate keeps its numbers in registers.
    #[inline(always)]
    pub fn push(&mut self, lane: usize, game: Ended<SEATS, ROOM>) {
        let log = &mut self.by_lane[lane];
        assert!(log.len() != log.capacity(), "room has been made");
        log.push(game);
    }
}
