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
    /// The spins so far, below [`Course::n_stages`]. With no `streak` the count
    /// changes nothing, and stops at 1.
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

/// Where a spin leads in the graph of *nodes*, which is the same for every player.
/// A node is a square and a stage. At stage 0 its number is the square's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Node(u32),
    /// The turn ends on the player's own start.
    Home,
    /// The turn ends where it began.
    Began,
}

impl Course {
    /// Plays `face`. Returns the move, and the turn if the player must spin again.
    #[inline(always)]
    pub fn spin(&self, turn: Turn, face: i32) -> (Move, Option<Turn>) {
        let again = self.spins_again(face);
        if again && self.rules.streak == Some(turn.stage + 1) {
            let square = match self.rules.on_streak {
                OnStreak::Restart => turn.home,
                OnStreak::Undo => turn.began,
                OnStreak::Stop => turn.square,
                OnStreak::Square(square) => square,
            };
            return (Move { cancelled: true, ..Move::to(square) }, None);
        }
        let step = self.step(turn.square, face);
        let rest = (again && step.square != self.last()).then(|| Turn {
            square: step.square,
            stage: (turn.stage + 1).min(self.n_stages() - 1),
            ..turn
        });
        (step, rest)
    }

    /// Where the player in `seat` goes from `square` when another's turn ends on `end`,
    /// if that moves them.
    #[inline]
    pub fn bumped(&self, seat: usize, square: u32, end: u32) -> Option<u32> {
        (self.rules.bump && square == end)
            .then(|| self.rules.start.of(seat))
            .filter(|&home| home != end)
    }

    #[inline]
    pub(crate) fn spins_again(&self, face: i32) -> bool {
        self.rules.again_on.binary_search(&face).is_ok()
    }

    /// Whether every turn is one [`Self::step`].
    pub fn has_simple_turns(&self) -> bool {
        self.rules.again_on.is_empty()
    }

    /// Whether the players spin from the same hands: see [`crate::stream`].
    pub(crate) fn shares_hands(&self) -> bool {
        !self.has_simple_turns() || self.rules.bump
    }

    /// The number of values that [`Turn::stage`] can take.
    #[inline]
    pub fn n_stages(&self) -> u32 {
        self.rules.streak.unwrap_or(if self.has_simple_turns() { 1 } else { 2 })
    }

    pub(crate) fn n_nodes(&self) -> usize {
        self.n_stages() as usize * (self.last() as usize + 1)
    }

    /// [`Self::spin`] from a node whose square is not the last.
    #[inline(always)]
    pub(crate) fn next(&self, node: u32, face: i32) -> (Move, Next) {
        // These two are no squares, so a move to either can only be a streak's.
        const HOME: u32 = u32::MAX;
        const BEGAN: u32 = u32::MAX - 1;
        let size = self.last() + 1;
        let (square, stage) = if node < size { (node, 0) } else { (node % size, node / size) };
        let (step, rest) = self.spin(Turn { home: HOME, began: BEGAN, square, stage }, face);
        let next = match step.square {
            HOME => Next::Home,
            BEGAN => Next::Began,
            square => Next::Node(rest.map_or(0, |turn| turn.stage) * size + square),
        };
        (step, next)
    }
}
