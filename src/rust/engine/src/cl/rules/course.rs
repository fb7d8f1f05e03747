//! A board, spinners and rules together, and how one spin moves a player.

use super::{Board, Overshoot, Rule, Rules, Spinners};
use crate::{memory, Error, Result};

/// What one spin did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// The square that the spin reached.
    pub landed: u32,
    /// The square after any jumps.
    pub square: u32,
    /// The chutes slid on the way there.
    pub chutes: u32,
    /// The ladders climbed on the way there.
    pub ladders: u32,
    /// Whether the face would have led past the last square.
    pub overshot: bool,
    /// Whether it would have led below square 0.
    pub undershot: bool,
    /// Whether a streak kept it from being played, and sent the player to `square`.
    pub cancelled: bool,
}

impl Move {
    /// A move that takes no jump.
    #[inline]
    pub(crate) fn to(square: u32) -> Self {
        Self { landed: square, square, ..Self::default() }
    }

    /// A jump from `landed` to where this move landed, and then this move's jumps.
    #[inline]
    fn after_jump_from(self, landed: u32) -> Self {
        Self {
            landed,
            chutes: self.chutes + u32::from(self.landed < landed),
            ladders: self.ladders + u32::from(self.landed > landed),
            ..self
        }
    }
}

/// A board, spinners and rules that fit together. It may still be unwinnable.
#[derive(Clone, Debug)]
pub struct Course {
    pub(crate) board: Board,
    pub(crate) spinners: Spinners,
    /// Its lists are sorted, and `streak` is `None` unless it can happen.
    pub(crate) rules: Rules,
    /// Under the rule `chain`, what landing on each square leads to. Otherwise empty.
    chains: Vec<Move>,
    /// The squares on which a player can have a turn to miss, in order.
    pub(super) rests: Vec<u32>,
}

impl Course {
    /// Checks the parts against each other.
    pub fn new(board: Board, spinners: impl Into<Spinners>, mut rules: Rules) -> Result<Self> {
        rules.again_on.sort_unstable();
        rules.enter_on.sort_unstable();
        rules.lose_turn_at.sort_unstable();
        rules.again_at.sort_unstable();
        rules.streak = rules.streak.filter(|_| !rules.again_on.is_empty());
        let chains = if rules.chain { follow_chains(&board)? } else { Vec::new() };
        let mut rests = rules.lose_turn_at.clone();
        if rules.bump && !rests.is_empty() {
            rests.extend(rules.start.squares());
            rests.sort_unstable();
        }
        rests.dedup();
        let course = Self { board, spinners: spinners.into(), rules, chains, rests };
        course.check()?;
        Ok(course)
    }

    /// The same spinners and rules on another board.
    pub fn with_board(&self, board: Board) -> Result<Self> {
        Self::new(board, self.spinners.clone(), self.rules.clone())
    }

    /// The winning square.
    #[inline]
    pub fn last(&self) -> u32 {
        self.board.last()
    }

    /// The spinners.
    pub fn spinners(&self) -> &Spinners {
        &self.spinners
    }

    /// The one square that everyone starts on, for work that describes one player.
    pub fn only_start(&self) -> Result<u32> {
        self.check_one_kind()?;
        let starts = self.rules.start.squares();
        starts
            .iter()
            .all(|&start| start == starts[0])
            .then_some(starts[0])
            .ok_or(Error::SeveralStarts)
    }

    /// Refuses players who have different spinners.
    pub(crate) fn check_one_kind(&self) -> Result<()> {
        (self.spinners.n_kinds() == 1).then_some(()).ok_or(Error::SeveralSpinners)
    }

    /// All that makes a move or a turn differ from the standard game's.
    pub(crate) fn in_force(&self) -> impl Iterator<Item = Rule> {
        let by_player = (self.spinners.n_kinds() > 1).then_some(Rule::SpinnerByPlayer);
        let by_square = self.spinners.square_counts().next().map(|_| Rule::SpinnerBySquare);
        self.rules.in_force().chain(by_player).chain(by_square)
    }

    /// Moves a player on the square `from` by `face`. [`Self::spin`] says whether a
    /// face is played at all.
    #[inline(always)]
    pub fn step(&self, from: u32, face: i32) -> Move {
        let enter_on = &self.rules.enter_on;
        if from == 0 && !enter_on.is_empty() && enter_on.binary_search(&face).is_err() {
            return Move::to(0);
        }
        let last = i64::from(self.last());
        let target = i64::from(from) + i64::from(face);
        let landed = match self.rules.overshoot {
            _ if target <= last => target,
            Overshoot::Stay => from.into(),
            Overshoot::Bounce => last - (target - last),
            Overshoot::Win => last,
        };
        let (overshot, undershot) = (target > last, landed < 0);
        let landed = landed.max(0) as u32;
        let step = if landed == from { Move::to(from) } else { self.land_on(landed) };
        Move { overshot, undershot, ..step }
    }

    /// The move of a player who comes to `square` from another.
    #[inline]
    pub(crate) fn land_on(&self, square: u32) -> Move {
        match self.chains.get(square as usize) {
            Some(&chain) => chain,
            None => Move::to(self.board.leads_to(square)).after_jump_from(square),
        }
    }

    /// Each jump that `step` took, as `(from, to)`, in order.
    pub fn jumps_in(&self, step: Move) -> impl Iterator<Item = (u32, u32)> + '_ {
        let jump_from = |from: u32| (from, self.board.leads_to(from));
        std::iter::successors(Some(jump_from(step.landed)), move |&(_, to)| Some(jump_from(to)))
            .take((step.chutes + step.ladders) as usize)
    }
}

/// Follows the jumps from every square until a square has none.
fn follow_chains(board: &Board) -> Result<Vec<Move>> {
    let mut chains = memory::filled(Move::default(), board.last() as usize + 1)?;
    let mut known = memory::filled(false, chains.len())?;
    let mut path = Vec::new();
    for first in 0..=board.last() {
        let mut square = first;
        while !known[square as usize] && board.leads_to(square) != square {
            if path.len() == chains.len() {
                return Err(Error::RingOfJumps { square });
            }
            memory::push(&mut path, square)?;
            square = board.leads_to(square);
        }
        let mut chain =
            if known[square as usize] { chains[square as usize] } else { Move::to(square) };
        (chains[square as usize], known[square as usize]) = (chain, true);
        while let Some(from) = path.pop() {
            chain = chain.after_jump_from(from);
            (chains[from as usize], known[from as usize]) = (chain, true);
        }
    }
    Ok(chains)
}
