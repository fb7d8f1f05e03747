//! A turn: the spins that one player makes before the next player's go.
//!
//! [`Course::spin`] is the one statement of when a turn ends, and [`Course::bumped`]
//! of what it does to the other players.

use super::{Course, Move, OnStreak};

/// A turn that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The player's own start.
    pub home: u32,
    /// The square on which the turn began.
    pub began: u32,
    /// The square that the player is on.
    pub square: u32,
    /// 0 before the first spin. After it, a number below [`Course::n_stages`] that tells how
    /// many faces have counted towards a streak.
    pub stage: u32,
}

impl Turn {
    /// A turn before its first spin.
    #[inline]
    pub fn begin(home: u32, square: u32) -> Self {
        Self { home, began: square, square, stage: 0 }
    }
}

/// The length of a game that ends with turn `turn` (from 1) of `seat` (from 0).
#[inline]
pub(crate) fn game_length(n_players: usize, turn: u32, seat: usize) -> u64 {
    u64::from(turn - 1) * n_players as u64 + seat as u64 + 1
}

/// What follows a spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    /// The turn ends.
    Ends,
    /// The turn ends, and the player must miss the next.
    Misses,
    /// The player spins again.
    Again(Turn),
}

impl Course {
    /// Plays `face`. Returns the move, and what follows it.
    #[inline(always)]
    pub fn spin(&self, turn: Turn, face: i32) -> (Move, After) {
        let again = self.spins_again(face);
        if again && self.rules.streak == Some(self.counted(turn) + 1) {
            let square = match self.rules.on_streak {
                OnStreak::Restart => turn.home,
                OnStreak::Undo => turn.began,
                OnStreak::Stop => turn.square,
                OnStreak::Square(square) => square,
            };
            return (Move { cancelled: true, ..Move::to(square) }, After::Ends);
        }
        let step = self.step(turn.square, face);
        let next = Turn { square: step.square, stage: self.next_stage(turn, again), ..turn };
        (step, self.arrive(next, again, step.landed != turn.square))
    }

    /// What follows a spin that leaves a player as in `turn`. `again` says whether its face
    /// earns another, and `moved` whether it was not wasted.
    #[inline(always)]
    pub(crate) fn arrive(&self, turn: Turn, again: bool, moved: bool) -> After {
        let is_in = |squares: &[u32]| moved && squares.binary_search(&turn.square).is_ok();
        if is_in(&self.rules.lose_turn_at) {
            After::Misses
        } else if (again || is_in(&self.rules.again_at)) && turn.square != self.last() {
            After::Again(turn)
        } else {
            After::Ends
        }
    }

    /// The stages that a turn can be in before any face has counted, besides the first.
    #[inline(always)]
    fn uncounted(&self) -> u32 {
        u32::from(!self.rules.again_at.is_empty())
    }

    #[inline(always)]
    fn counted(&self, turn: Turn) -> u32 {
        turn.stage.saturating_sub(self.uncounted())
    }

    /// The stage after a spin, if the turn goes on.
    #[inline(always)]
    pub(crate) fn next_stage(&self, turn: Turn, again: bool) -> u32 {
        (self.counted(turn) + u32::from(again) + self.uncounted()).min(self.n_stages() - 1)
    }

    /// The number of values that [`Turn::stage`] can take.
    #[inline]
    pub fn n_stages(&self) -> u32 {
        let without_streak = if self.spins_once() { 1 } else { 2 };
        self.rules.streak.map_or(without_streak, |streak| streak + self.uncounted())
    }

    /// The place to which the player in `seat` goes from `place` when another's turn ends on
    /// the square `end`, if that moves them. A turn that they must miss goes with them.
    #[inline]
    pub fn bumped(&self, seat: usize, place: u32, end: u32) -> Option<u32> {
        (self.rules.bump && self.square_of(place) == end)
            .then(|| self.rules.start.of(seat))
            .filter(|&home| home != end)
            .map(|home| if self.is_rest(place) { self.rest_on(home) } else { home })
    }

    #[inline]
    pub(crate) fn spins_again(&self, face: i32) -> bool {
        self.rules.again_on.binary_search(&face).is_ok()
    }

    /// Whether no turn has more than one spin.
    #[inline]
    pub fn spins_once(&self) -> bool {
        self.rules.again_on.is_empty() && self.rules.again_at.is_empty()
    }

    /// Whether the players spin from the same hands: see [`crate::stream`].
    pub(crate) fn shares_hands(&self) -> bool {
        !self.spins_once() || self.rules.bump
    }
}
