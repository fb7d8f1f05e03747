//! The states of the chain, and the moves between them.
//!
//! A move is one spin or one jump, and not a whole turn, which may have any number of spins.
//! Turns are counted by the visits to the states in which a turn begins.

use std::collections::HashMap;

use super::linear::Sparse;
use crate::cl::rules::{Board, Course, OnStreak, Turn};
use crate::{memory, Error, Limit, Progress, Result};

/// Where a player is, with all that the rules remember of their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    square: u32,
    /// [`Turn::stage`], which is 0 if the next spin begins a turn.
    stage: u32,
    /// [`Turn::began`], or 0 if the rules will not ask for it.
    began: u32,
    /// Whether the player is about to take the jump that starts on `square`.
    jumping: bool,
}

impl State {
    fn between_turns(square: u32) -> Self {
        Self { square, stage: 0, began: 0, jumping: false }
    }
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

/// The first states are the squares between turns, numbered as on the board.
pub(super) struct Chain {
    /// The last square, which has no moves.
    pub last: usize,
    /// A state that spins has an entry for each distinct face, in the spinner's order.
    pub moves: Sparse,
    /// Where each state comes in the order of elimination.
    pub places: Vec<u32>,
    /// In order of `square`.
    pub jumps: Vec<JumpState>,
}

impl Chain {
    /// The chain of a player whose own start is `home`.
    pub fn new(course: &Course, home: u32, progress: &mut Progress) -> Result<Self> {
        let (last, faces) = (course.last(), course.spinner.distinct());
        Limit::ChainMoves.check(u64::from(last) * faces.len() as u64)?;
        let mut states = States::new(course, home)?;
        let (mut moves, mut jumps) = (Sparse::new(), Vec::new());
        while let Some(state) = states.get(moves.n_rows()) {
            if state.jumping {
                moves.push(states.after_jump(state)?, 1.0)?;
                let without = states.number(State { jumping: false, ..state })?;
                let jump = JumpState { square: state.square, state: moves.n_rows(), without };
                memory::push(&mut jumps, jump)?;
            } else if state.square != last {
                for &(face, prob) in faces {
                    moves.push(states.after_spin(state, face)?, prob)?;
                }
            }
            moves.end_row()?;
            Limit::ChainMoves.check(moves.n_entries() as u64)?;
            progress.spend(4 * faces.len())?;
        }
        jumps.sort_by_key(|jump| jump.square);
        let mut places = memory::filled(0, moves.n_rows())?;
        let all = (0..).map_while(|number| states.get(number));
        places.iter_mut().zip(all).for_each(|(place, state)| *place = states.place(state));
        Ok(Self { last: last as usize, moves, places, jumps })
    }

    pub fn n_states(&self) -> usize {
        self.places.len()
    }

    pub fn begins_turn(&self, state: usize) -> bool {
        state < self.last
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
    /// The course with no jumps. It says how a turn would go on where a jump wins the game.
    bare: Course,
    home: u32,
    keeps_began: bool,
    /// The states that come after the squares.
    others: Vec<State>,
    numbers: HashMap<State, u32>,
}

impl<'a> States<'a> {
    fn new(course: &'a Course, home: u32) -> Result<Self> {
        Ok(Self {
            course,
            bare: course.with_board(Board::new(course.last().into(), [])?)?,
            home,
            keeps_began: course.rules.streak.is_some() && course.rules.on_streak == OnStreak::Undo,
            others: Vec::new(),
            numbers: HashMap::new(),
        })
    }

    fn get(&self, number: usize) -> Option<State> {
        match number.checked_sub(self.course.last() as usize + 1) {
            None => Some(State::between_turns(number as u32)),
            Some(other) => self.others.get(other).copied(),
        }
    }

    /// Going up the board keeps the elimination's front small, unless the states inside turns
    /// are very many. Then they go together: by turn if a turn may be undone, and by stage if
    /// a streak is long beside the board.
    fn place(&self, state: State) -> u32 {
        let n_stages = self.course.n_stages();
        match state.stage {
            1.. if self.keeps_began => n_stages + state.began,
            1.. if 4 * n_stages > self.course.last() => state.stage,
            _ => n_stages + state.square,
        }
    }

    #[inline]
    fn number(&mut self, state: State) -> Result<usize> {
        if !state.jumping && (state.stage == 0 || state.square == self.course.last()) {
            return Ok(state.square as usize);
        }
        let new = self.course.last() + 1 + self.others.len() as u32;
        let bytes = 64 * self.others.len() as u64;
        self.numbers.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes })?;
        let number = *self.numbers.entry(state).or_insert(new);
        if number == new {
            memory::push(&mut self.others, state)?;
        }
        Ok(number as usize)
    }

    #[inline]
    fn after_spin(&mut self, state: State, face: i32) -> Result<usize> {
        let turn = match state {
            State { square, stage: 0, .. } => Turn::begin(self.home, square),
            State { square, stage, began, .. } => Turn { home: self.home, began, square, stage },
        };
        let (step, rest) = self.course.spin(turn, face);
        let jumping = step.chutes + step.ladders > 0;
        let rest = if jumping { self.bare.spin(turn, face).1 } else { rest };
        self.number(State {
            square: step.landed,
            stage: rest.map_or(0, |turn| turn.stage),
            began: rest.filter(|_| self.keeps_began).map_or(0, |turn| turn.began),
            jumping,
        })
    }

    fn after_jump(&mut self, state: State) -> Result<usize> {
        let step = self.course.land_on(state.square);
        let square = self.course.board.leads_to(state.square);
        self.number(State { square, jumping: step.chutes + step.ladders > 1, ..state })
    }
}
