//! A board, spinners and rules together, and how one spin moves a player.

use std::ops::Range;
use std::sync::Arc;

use super::{Board, Overshoot, OwnMoves, OwnRule, Rule, Rules, Spinners, Start};
use crate::{memory, Error, Result};

/// What one spin did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// The square that the spin reached.
    pub landed: u32,
    /// The square after any jumps.
    pub square: u32,
    /// That square with the player's memory: see `own.rs`.
    pub spot: u32,
    /// The memory.
    pub memory: i32,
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
    /// Whether a rule of the user's own chose `square`, in place of the board.
    pub overruled: bool,
}

impl Move {
    /// A move that takes no jump.
    #[inline]
    pub(crate) fn to(square: u32) -> Self {
        Self { landed: square, square, spot: square, ..Self::default() }
    }

    /// This move with one jump to `square` in place of its own, or with none if it landed there.
    pub(super) fn sent_to(self, square: u32) -> Self {
        let (chutes, ladders) = ((square < self.landed).into(), (square > self.landed).into());
        Self { square, spot: square, chutes, ladders, overruled: true, ..self }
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
    /// The spots on which a player can have a turn to miss, in order.
    pub(super) rests: Vec<u32>,
    pub(super) own: Option<Arc<OwnMoves>>,
    pub(super) n_spots: u32,
    pub(super) earns_spins: bool,
    /// Whether no face or square earns a spin or costs a turn.
    pub(super) has_plain_turns: bool,
    /// The spots on which the players begin.
    pub(crate) homes: Start,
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
        let (rests, homes, rule) =
            (rules.lose_turn_at.clone(), rules.start.clone(), rules.on_move.take());
        let (spinners, n_spots) = (spinners.into(), board.last() + 1);
        let earns_spins = !rules.again_at.is_empty();
        let has_plain_turns = !earns_spins && rules.again_on.is_empty() && rests.is_empty();
        let mut course = Self {
            board,
            spinners,
            rules,
            chains,
            rests,
            own: None,
            n_spots,
            earns_spins,
            has_plain_turns,
            homes,
        };
        course.check()?;
        if let Some(rule) = rule {
            course.add_own(rule)?;
            course.check_size_and_turns()?;
        }
        if course.rules.bump && !course.rests.is_empty() {
            course.rests.extend(course.spots_on_starts());
        }
        course.rests.sort_unstable();
        course.rests.dedup();
        Ok(course)
    }

    fn add_own(&mut self, rule: Arc<OwnRule>) -> Result<()> {
        let (last, starts, memories) = (self.last(), &self.rules.start, &rule.memories);
        // Where a restart leads then depends on the seat as well as on the memory.
        if self.rules.restarts() && starts.differ() && self.spinners.n_kinds() == 1 {
            self.spinners = self.spinners.for_each_of(starts.squares().len())?;
        }
        let own = OwnMoves::new(self, &rule)?;
        let home = |seat| own.spot(last, starts.of(seat), memories[seat % memories.len()]);
        self.homes = match starts.squares().len().max(memories.len()) {
            1 => Start::All(home(0)),
            n_players => Start::Each((0..n_players).map(home).collect()),
        };
        self.rests = own.rows.iter().filter(|row| row.misses).map(|row| row.step.spot).collect();
        self.n_spots += own.spots.len() as u32;
        self.earns_spins |= own.rows.iter().any(|row| row.again);
        if own.has_chance {
            self.spinners.add_luck(&own.ends)?;
        }
        (self.own, self.rules.on_move) = (Some(Arc::new(own)), Some(rule));
        Ok(())
    }

    /// Every spot whose square is some player's start.
    pub(crate) fn spots_on_starts(&self) -> Vec<u32> {
        let mut spots = self.rules.start.squares().to_vec();
        spots.sort_unstable();
        let is_start = |&spot: &u32| spots.binary_search(&self.put_on(spot).square).is_ok();
        let later: Vec<_> = (self.last() + 1..self.n_spots()).filter(is_start).collect();
        [spots, later].concat()
    }

    /// The seats that have the spinners of `kind`. If all begin alike, only the first is given.
    pub(crate) fn seats_of(&self, kind: usize) -> Range<usize> {
        if self.spinners.n_kinds() > 1 {
            kind..kind + 1
        } else {
            0..self.homes.squares().len()
        }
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
        if self.rules.start.differ() {
            return Err(Error::SeveralStarts);
        }
        self.check_one_kind()?;
        (!self.homes.differ()).then(|| self.homes.of(0)).ok_or(Error::SeveralMemories)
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
    /// face is played at all, and adds any rule of the user's own.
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
        let end = move |from| if step.overruled { step.square } else { self.board.leads_to(from) };
        let jump_from = move |from: u32| (from, end(from));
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
