//! A turn: the spins that one player makes before the next player's go.
//!
//! [`Course::spin`] is the one statement of when a turn ends, and [`Course::bumped`]
//! of what it does to the other players.

use super::own::Row;
use super::{Course, Move, OnStreak};

/// A turn that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The square on which the player started.
    pub home: u32,
    /// The spot on which the turn began.
    pub began: u32,
    /// The spot that the player is on.
    pub spot: u32,
    /// 0 before the first spin. After it, a number below [`Course::n_stages`] that tells how
    /// many faces have counted towards a streak.
    pub stage: u32,
}

impl Turn {
    /// A turn before its first spin.
    #[inline]
    pub fn begin(home: u32, spot: u32) -> Self {
        Self { home, began: spot, spot, stage: 0 }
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
    /// Plays a spin that goes this [`Self::way`]. Returns the move, and what follows it.
    #[inline(always)]
    pub(crate) fn spin(&self, turn: Turn, way: i32) -> (Move, After) {
        match &self.own {
            Some(own) => self.spin_by(own.rows[way as usize], turn),
            None => self.spin_face(turn, way),
        }
    }

    /// The same with no rule of the user's own.
    #[inline(always)]
    pub(crate) fn spin_face(&self, turn: Turn, face: i32) -> (Move, After) {
        if self.has_plain_turns {
            return (self.step(turn.spot, face), After::Ends);
        }
        let again = self.spins_again(face);
        if again && self.is_last_of_streak(turn) {
            return (
                Move { cancelled: true, ..Move::to(self.after_streak(turn, |to| to)) },
                After::Ends,
            );
        }
        let step = self.step(turn.spot, face);
        let next = Turn { spot: step.square, stage: self.next_stage(turn, again), ..turn };
        (step, self.arrive(next, again, step.landed != turn.spot))
    }

    /// The same under one.
    #[inline(always)]
    fn spin_by(&self, row: Row, turn: Turn) -> (Move, After) {
        if self.cancels(turn, row.face) {
            let spot = self.after_streak(turn, |square| self.taken_to(turn.spot, square));
            return (Move { cancelled: true, ..self.put_on(spot) }, After::Ends);
        }
        let stage = self.next_stage(turn, self.spins_again(row.face));
        (row.step, self.after(Turn { spot: row.step.spot, stage, ..turn }, row.misses, row.again))
    }

    /// The spot to which a streak sends a player, given the spot that they would have on a square.
    #[inline(always)]
    fn after_streak(&self, turn: Turn, on: impl FnOnce(u32) -> u32) -> u32 {
        match self.rules.on_streak {
            OnStreak::Restart => on(turn.home),
            OnStreak::Undo => turn.began,
            OnStreak::Stop => turn.spot,
            OnStreak::Square(square) => on(square),
        }
    }

    #[inline(always)]
    fn is_last_of_streak(&self, turn: Turn) -> bool {
        self.rules.streak == Some(self.counted(turn) + 1)
    }

    /// Whether `face` completes a streak, and so is not played.
    #[inline(always)]
    pub(crate) fn cancels(&self, turn: Turn, face: i32) -> bool {
        self.spins_again(face) && self.is_last_of_streak(turn)
    }

    /// Whether a spin that ends on `square` costs a turn there, and whether it earns another
    /// spin. `moved` says that it was not wasted.
    #[inline(always)]
    pub(super) fn special(&self, square: u32, moved: bool) -> (bool, bool) {
        let is_in = |squares: &[u32]| moved && squares.binary_search(&square).is_ok();
        (is_in(&self.rules.lose_turn_at), is_in(&self.rules.again_at))
    }

    /// What follows a spin that leaves a player as in `turn`, with no rule of the user's own.
    /// `again` says whether its face earns another.
    #[inline(always)]
    pub(crate) fn arrive(&self, turn: Turn, again: bool, moved: bool) -> After {
        let (costs, earns) = self.special(turn.spot, moved);
        self.after(turn, costs, again || earns)
    }

    #[inline(always)]
    fn after(&self, turn: Turn, misses: bool, again: bool) -> After {
        if misses {
            After::Misses
        } else if again && turn.spot != self.last() {
            After::Again(turn)
        } else {
            After::Ends
        }
    }

    /// Whether something besides its face can earn a spin another.
    #[inline(always)]
    pub(crate) fn may_earn_spins(&self) -> bool {
        self.earns_spins
    }

    /// The stages that a turn can be in before any face has counted, besides the first.
    #[inline(always)]
    fn uncounted(&self) -> u32 {
        u32::from(self.may_earn_spins())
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
    /// the square `end`, if that moves them. Their memory goes with them, and any turn to miss.
    #[inline(always)]
    pub fn bumped(&self, seat: usize, place: u32, end: u32) -> Option<u32> {
        let is_hit = self.rules.bump && self.square_of(place) == end;
        (is_hit && self.rules.start.of(seat) != end).then(|| self.sent_home(seat, place))
    }

    #[cold]
    fn sent_home(&self, seat: usize, place: u32) -> u32 {
        let home = self.taken_to(self.spot_of(place), self.rules.start.of(seat));
        if self.is_rest(place) {
            self.rest_on(home)
        } else {
            home
        }
    }

    #[inline]
    pub(crate) fn spins_again(&self, face: i32) -> bool {
        self.rules.again_on.binary_search(&face).is_ok()
    }

    /// Whether no turn has more than one spin.
    #[inline]
    pub fn spins_once(&self) -> bool {
        self.rules.again_on.is_empty() && !self.may_earn_spins()
    }

    /// Whether the players spin from the same hands: see [`crate::stream`].
    pub(crate) fn shares_hands(&self) -> bool {
        !self.spins_once() || self.rules.bump
    }
}
