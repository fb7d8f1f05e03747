//! The states of the chain, and the moves between them.
//!
//! A move is one spin or one jump, and not a whole turn, which may have any number of spins.
//! Turns are counted by the visits to the states in which a turn begins.

use std::collections::HashMap;

use super::linear::Sparse;
use crate::cl::rules::{After, Course, OnStreak, Turn};
use crate::{memory, Error, Limit, Progress, Result};

/// Where a player is in the middle of a turn, with all that the rules remember of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    square: u32,
    /// [`Turn::stage`], or 0 if the turn cannot go on.
    stage: u32,
    /// [`Turn::began`], or 0 if the rules will not ask for it.
    began: u32,
    /// If the player is about to take the jump that starts on `square`: whether the face that
    /// led there earns another spin.
    jumping: Option<bool>,
}

/// A state in which the player is about to take a jump.
#[derive(Clone, Copy, Debug)]
pub(super) struct JumpState {
    /// Where the jump starts.
    pub square: u32,
    pub state: usize,
    /// The state that the player would be in if the board had no such jump.
    pub without: usize,
}

/// The first states are the places, with their own numbers.
pub(super) struct Chain {
    /// The last square, which has no moves.
    pub last: usize,
    n_places: usize,
    /// A state that spins has an entry for each distinct face, in the spinner's order.
    pub moves: Sparse,
    /// The square of each state that spins.
    pub spins_on: Vec<Option<u32>>,
    /// Where each state comes in the order of elimination.
    pub ranks: Vec<u32>,
    /// In order of `square`.
    pub jumps: Vec<JumpState>,
}

impl Chain {
    /// The chain of the player in the first seat.
    pub fn new(course: &Course, progress: &mut Progress) -> Result<Self> {
        let (last, n_places) = (course.last(), course.n_places() as usize);
        let faces = |square| course.spinners.of(0, square).distinct();
        Limit::ChainMoves.check((0..last).map(|square| faces(square).len() as u64).sum())?;
        let mut states = States::new(course);
        let (mut moves, mut jumps) = (Sparse::new(), Vec::new());
        let (mut spins_on, mut ranks) = (Vec::new(), Vec::new());
        while let Some(state) = states.get(moves.n_rows()) {
            let (number, square) = (moves.n_rows(), state.square);
            let is_rest = course.is_rest(number as u32);
            let spins = state.jumping.is_none() && !is_rest && square != last;
            if spins {
                for &(face, prob) in faces(square) {
                    moves.push(states.after_spin(state, face)?, prob)?;
                }
                progress.spend(4 * faces(square).len())?;
            } else if let Some(again) = state.jumping {
                moves.push(states.after_jump(state, again)?, 1.0)?;
                let without = states.arrival(state, again)?;
                memory::push(&mut jumps, JumpState { square, state: number, without })?;
            } else if is_rest {
                moves.push(square as usize, 1.0)?;
            }
            moves.end_row()?;
            memory::push(&mut spins_on, spins.then_some(square))?;
            memory::push(&mut ranks, states.rank(state))?;
            Limit::ChainMoves.check(moves.n_entries() as u64)?;
        }
        jumps.sort_by_key(|jump| jump.square);
        Ok(Self { last: last as usize, n_places, moves, spins_on, ranks, jumps })
    }

    pub fn n_states(&self) -> usize {
        self.ranks.len()
    }

    pub fn begins_turn(&self, state: usize) -> bool {
        state < self.n_places && state != self.last
    }

    /// The states in which the jump from `square` is about to be taken.
    pub fn states_of_jump(&self, square: u32) -> &[JumpState] {
        let below = |square| self.jumps.partition_point(|jump| jump.square < square);
        &self.jumps[below(square)..below(square + 1)]
    }

    /// A vector over the states, with 1 at each of `states` and 0 elsewhere.
    pub fn indicator(&self, states: impl IntoIterator<Item = usize>) -> Result<Vec<f64>> {
        let mut vector = memory::filled(0.0, self.n_states())?;
        states.into_iter().for_each(|state| vector[state] = 1.0);
        Ok(vector)
    }

    /// A vector over the states.
    pub fn vector(&self, value: impl Fn(usize) -> f64) -> Result<Vec<f64>> {
        let mut vector = memory::filled(0.0, self.n_states())?;
        vector.iter_mut().enumerate().for_each(|(state, cell)| *cell = value(state));
        Ok(vector)
    }
}

/// Numbers the states as they are found.
struct States<'a> {
    course: &'a Course,
    keeps_began: bool,
    /// The states that come after the places.
    others: Vec<State>,
    numbers: HashMap<State, u32>,
}

impl<'a> States<'a> {
    fn new(course: &'a Course) -> Self {
        let keeps_began = course.rules.streak.is_some() && course.rules.on_streak == OnStreak::Undo;
        Self { course, keeps_began, others: Vec::new(), numbers: HashMap::new() }
    }

    fn get(&self, number: usize) -> Option<State> {
        match number.checked_sub(self.course.n_places() as usize) {
            None => {
                let square = self.course.square_of(number as u32);
                Some(State { square, stage: 0, began: 0, jumping: None })
            }
            Some(other) => self.others.get(other).copied(),
        }
    }

    /// Going up the board keeps the elimination's front small, unless the states inside turns
    /// are very many. Then they go together: by turn if a turn may be undone, and by stage if
    /// a streak is long beside the board.
    fn rank(&self, state: State) -> u32 {
        let n_stages = self.course.n_stages();
        match state.stage {
            1.. if self.keeps_began => n_stages + state.began,
            1.. if 4 * n_stages > self.course.last() => state.stage,
            _ => n_stages + state.square,
        }
    }

    fn turn(&self, State { square, stage, began, .. }: State) -> Turn {
        let began = if stage == 0 { square } else { began };
        Turn { home: self.course.rules.start.of(0), began, square, stage }
    }

    /// The number of a state that is not a place.
    #[inline]
    fn number(&mut self, turn: Turn, jumping: Option<bool>) -> Result<usize> {
        let began = if self.keeps_began && turn.stage > 0 { turn.began } else { 0 };
        let state = State { square: turn.square, stage: turn.stage, began, jumping };
        let new = self.course.n_places() + self.others.len() as u32;
        let bytes = 64 * self.others.len() as u64;
        self.numbers.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes })?;
        let number = *self.numbers.entry(state).or_insert(new);
        if number == new {
            memory::push(&mut self.others, state)?;
        }
        Ok(number as usize)
    }

    #[inline]
    fn number_after(&mut self, square: u32, after: After) -> Result<usize> {
        match after {
            After::Again(turn) => self.number(turn, None),
            _ => Ok(self.course.node_after(square, after) as usize),
        }
    }

    #[inline]
    fn after_spin(&mut self, state: State, face: i32) -> Result<usize> {
        let (course, turn) = (self.course, self.turn(state));
        let (step, after) = course.spin(turn, face);
        if step.chutes + step.ladders == 0 {
            return self.number_after(step.square, after);
        }
        let again = course.spins_again(face);
        let may_go_on = again || !course.rules.again_at.is_empty();
        let stage = if may_go_on { course.next_stage(turn, again) } else { 0 };
        self.number(Turn { square: step.landed, stage, ..turn }, Some(again))
    }

    /// The state of a player whose move ends on the square of `state`.
    fn arrival(&mut self, state: State, again: bool) -> Result<usize> {
        self.number_after(state.square, self.course.arrive(self.turn(state), again, true))
    }

    fn after_jump(&mut self, state: State, again: bool) -> Result<usize> {
        let step = self.course.land_on(state.square);
        let state = State { square: self.course.board.leads_to(state.square), ..state };
        if step.chutes + step.ladders > 1 {
            self.number(self.turn(state), Some(again))
        } else {
            self.arrival(state, again)
        }
    }
}
