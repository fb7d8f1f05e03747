//! The rules of movement.

use super::{Board, Spinner};
use crate::{Error, Limit, Result};

/// What a spin past the last square does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overshoot {
    /// The player does not move.
    Stay,
    /// The player goes back from the last square by the excess.
    Bounce,
    /// The player wins.
    Win,
}

/// House rules.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// What a spin past the last square does.
    pub overshoot: Overshoot,
    /// Where every player starts.
    pub start: u32,
    /// The rounds after which a game is abandoned.
    pub max_rounds: u32,
}

/// What one spin did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The face that came up.
    pub spin: i32,
    /// The square that the spin reached.
    pub landed: u32,
    /// The square after any jump.
    pub square: u32,
}

impl Move {
    /// Whether the player slid down a chute.
    #[inline]
    pub fn slid(self) -> bool {
        self.square < self.landed
    }

    /// Whether the player climbed a ladder.
    #[inline]
    pub fn climbed(self) -> bool {
        self.square > self.landed
    }
}

/// A board, a spinner and rules that fit together. It may still be unwinnable.
#[derive(Clone, Debug)]
pub struct Course {
    pub(crate) board: Board,
    pub(crate) spinner: Spinner,
    pub(crate) rules: Rules,
}

impl Course {
    /// Checks the parts against each other.
    pub fn new(board: Board, spinner: Spinner, rules: Rules) -> Result<Self> {
        let last = board.last();
        Limit::Moves.check(u64::from(last) * spinner.distinct().len() as u64)?;
        Limit::Rounds.check(rules.max_rounds.into())?;
        if rules.start >= last {
            return Err(Error::StartTooFar { start: rules.start, last });
        }
        Ok(Self { board, spinner, rules })
    }

    /// The winning square.
    #[inline]
    pub fn last(&self) -> u32 {
        self.board.last()
    }

    /// Plays `spin` from the square `from`.
    #[inline]
    pub fn step(&self, from: u32, spin: i32) -> Move {
        let last = i64::from(self.last());
        let target = i64::from(from) + i64::from(spin);
        let landed = match self.rules.overshoot {
            _ if target <= last => target,
            Overshoot::Stay => from.into(),
            Overshoot::Bounce => last - (target - last),
            Overshoot::Win => last,
        };
        let landed = landed.max(0) as u32;
        let square = if landed == from { from } else { self.board.leads_to(landed) };
        Move { spin, landed, square }
    }

    /// Where each different face takes a player from `from`, with its probability.
    pub fn exits(&self, from: u32) -> impl Iterator<Item = (Move, f64)> + '_ {
        self.spinner.distinct().iter().map(move |&(face, prob)| (self.step(from, face), prob))
    }
}
