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
    spot: u32,
    /// [`Turn::stage`], or 0 if the turn cannot go on.
    stage: u32,
    /// [`Turn::began`], or 0 if the rules will not ask for it.
    began: u32,
    /// Whether the player is about to take the jump that starts on the square `spot`.
    jumping: Option<Jumping>,
}

/// What is to follow a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Jumping {
    /// The rules say, given whether the face that led there earns another spin.
    ByRules { again: bool },
    /// A rule of the user's own has settled on this state.
    To(usize),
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
    /// A state that spins has an entry for each of its [`Course::ways`], in order.
    pub moves: Sparse,
    /// The turn that is under way in each state that spins.
    pub spins: Vec<Option<Turn>>,
    /// Where each state comes in the order of elimination.
    pub ranks: Vec<u32>,
    /// In order of `square`.
    pub jumps: Vec<JumpState>,
}

impl Chain {
    /// The chain of the player in the first seat.
    pub fn new(course: &Course, progress: &mut Progress) -> Result<Self> {
        let (last, n_places) = (course.last(), course.n_places() as usize);
        Limit::ChainMoves.check((0..last).map(|spot| course.ways(0, spot).len() as u64).sum())?;
        let mut states = States::new(course);
        let (mut moves, mut jumps) = (Sparse::new(), Vec::new());
        let (mut spins, mut ranks) = (Vec::new(), Vec::new());
        while let Some(state) = states.get(moves.n_rows()) {
            let (number, spot) = (moves.n_rows(), state.spot);
            let is_rest = course.is_rest(number as u32);
            let is_spin = state.jumping.is_none() && !is_rest && spot != last;
            if is_spin {
                for &(way, prob) in course.ways(0, spot) {
                    moves.push(states.after_spin(state, way)?, prob)?;
                }
                progress.spend(4 * course.ways(0, spot).len())?;
            } else if let Some(jumping) = state.jumping {
                let (with, without) = match jumping {
                    Jumping::To(next) => (next, next),
                    Jumping::ByRules { again } => {
                        (states.after_jump(state, again)?, states.arrival(state, again)?)
                    }
                };
                moves.push(with, 1.0)?;
                memory::push(&mut jumps, JumpState { square: spot, state: number, without })?;
            } else if is_rest {
                moves.push(spot as usize, 1.0)?;
            }
            moves.end_row()?;
            memory::push(&mut spins, is_spin.then(|| states.turn(state)))?;
            memory::push(&mut ranks, states.rank(state))?;
            Limit::ChainMoves.check(moves.n_entries() as u64)?;
        }
        jumps.sort_by_key(|jump| jump.square);
        Ok(Self { last: last as usize, n_places, moves, spins, ranks, jumps })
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
                let spot = self.course.spot_of(number as u32);
                Some(State { spot, stage: 0, began: 0, jumping: None })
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
            _ => n_stages + state.spot,
        }
    }

    fn turn(&self, State { spot, stage, began, .. }: State) -> Turn {
        let began = if stage == 0 { spot } else { began };
        Turn { home: self.course.rules.start.of(0), began, spot, stage }
    }

    /// The number of a state that is not a place.
    #[inline]
    fn number(&mut self, turn: Turn, jumping: Option<Jumping>) -> Result<usize> {
        let began = if self.keeps_began && turn.stage > 0 { turn.began } else { 0 };
        let state = State { spot: turn.spot, stage: turn.stage, began, jumping };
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
    fn number_after(&mut self, spot: u32, after: After) -> Result<usize> {
        match after {
            After::Again(turn) => self.number(turn, None),
            _ => Ok(self.course.node_after(spot, after) as usize),
        }
    }

    #[inline]
    fn after_spin(&mut self, state: State, way: i32) -> Result<usize> {
        let (course, turn) = (self.course, self.turn(state));
        let (step, after) = course.spin(turn, way);
        if step.chutes + step.ladders == 0 || step.overruled {
            return self.number_after(step.spot, after);
        }
        if course.rules.on_move.is_some() {
            let (end, jumps) = (self.number_after(step.spot, after)?, course.jumps_in(step));
            return jumps.collect::<Vec<_>>().iter().rev().try_fold(end, |next, &(from, _)| {
                self.number(Turn::begin(0, from), Some(Jumping::To(next)))
            });
        }
        let again = course.spins_again(way);
        let stage =
            if again || course.may_earn_spins() { course.next_stage(turn, again) } else { 0 };
        self.number(Turn { spot: step.landed, stage, ..turn }, Some(Jumping::ByRules { again }))
    }

    /// The state of a player whose move ends on the square of `state`.
    fn arrival(&mut self, state: State, again: bool) -> Result<usize> {
        self.number_after(state.spot, self.course.arrive(self.turn(state), again, true))
    }

    fn after_jump(&mut self, state: State, again: bool) -> Result<usize> {
        let step = self.course.land_on(state.spot);
        let state = State { spot: self.course.board.leads_to(state.spot), ..state };
        if step.chutes + step.ladders > 1 {
            self.number(self.turn(state), state.jumping)
        } else {
            self.arrival(state, again)
        }
    }
}
