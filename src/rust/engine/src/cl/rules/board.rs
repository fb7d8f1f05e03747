//! A board: its last square and its jumps.

use crate::{memory, Error, Limit, Result};

/// Which way a jump goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpKind {
    /// Down.
    Chute,
    /// Up.
    Ladder,
}

/// A jump as a user wrote it, not yet checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    /// Where it starts.
    pub from: i32,
    /// Where it ends.
    pub to: i32,
    /// What the user called it, if anything.
    pub kind: Option<JumpKind>,
}

/// A valid board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Where each square leads, from square 0: itself unless a jump starts there.
    leads_to: Vec<u32>,
}

impl Board {
    /// Checks `jumps` against a board of `squares` squares, and reports the first bad one.
    pub fn new(squares: u64, jumps: impl IntoIterator<Item = Jump>) -> Result<Self> {
        Limit::Squares.check(squares)?;
        let mut leads_to = memory::filled(0, squares as usize + 1)?;
        leads_to.iter_mut().zip(0..).for_each(|(to, square)| *to = square);
        let mut board = Self { leads_to };
        for (position, jump) in jumps.into_iter().enumerate() {
            board.add(position, jump)?;
        }
        Ok(board)
    }

    fn add(&mut self, jump: usize, Jump { from, to, kind }: Jump) -> Result<()> {
        let last = self.last();
        let on_board = |square: i32, first: u32| match u32::try_from(square) {
            Ok(square) if (first..=last).contains(&square) => Ok(square),
            _ => Err(Error::OffBoard { jump, square, last }),
        };
        let (from, to) = (on_board(from, 1)?, on_board(to, 0)?);
        if from == to {
            Err(Error::JumpToItself { jump, square: from })
        } else if from == last {
            Err(Error::JumpFromLast { jump, square: from })
        } else if self.leads_to(from) != from {
            Err(Error::SharedStart { jump, square: from })
        } else if kind.is_some_and(|kind| (kind == JumpKind::Ladder) != (to > from)) {
            Err(Error::WrongDirection { jump, from, to })
        } else {
            self.leads_to[from as usize] = to;
            Ok(())
        }
    }

    /// The winning square.
    #[inline]
    pub fn last(&self) -> u32 {
        self.leads_to.len() as u32 - 1
    }

    /// The end of the jump that starts on `square`, or else `square`.
    #[inline]
    pub fn leads_to(&self, square: u32) -> u32 {
        self.leads_to[square as usize]
    }

    /// Every jump as `(from, to)`, in order of `from`.
    pub fn jumps(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        (0..).zip(self.leads_to.iter().copied()).filter(|(from, to)| from != to)
    }
}
