//! The order of elimination, and the size of the front, worked out before any arithmetic.

use std::ops::Range;

use super::Sparse;
use crate::{memory, Limit, Result};

/// The slot of a state that never enters the front.
const NO_SLOT: u32 = u32::MAX;

/// The rows, or the columns, of the front. A state gives its slot up when it is eliminated.
pub(super) struct Slots {
    of_state: Vec<u32>,
    free: Vec<u32>,
    /// The most that are in use at once.
    pub len: usize,
}

impl Slots {
    fn new(n_states: usize) -> Result<Self> {
        Ok(Self { of_state: memory::filled(NO_SLOT, n_states)?, free: Vec::new(), len: 0 })
    }

    #[inline]
    pub fn get(&self, state: usize) -> Option<usize> {
        Some(self.of_state[state]).filter(|&slot| slot != NO_SLOT).map(|slot| slot as usize)
    }

    /// The slot of a state that is known to have one.
    #[inline]
    pub fn of(&self, state: usize) -> usize {
        self.of_state[state] as usize
    }

    #[inline]
    fn assign(&mut self, state: usize) {
        if self.of_state[state] == NO_SLOT {
            self.of_state[state] = self.free.pop().unwrap_or(self.len as u32);
            self.len = self.len.max(self.of(state) + 1);
        }
    }

    fn release(&mut self, state: usize) -> Result<()> {
        self.get(state).map_or(Ok(()), |slot| memory::push(&mut self.free, slot as u32))
    }

    fn in_use(&self) -> u64 {
        (self.len - self.free.len()) as u64
    }
}

/// A move to a state that is eliminated earlier than the one it leaves.
#[derive(Clone, Copy)]
pub(super) struct BackMove {
    /// The step that eliminates the move's end.
    step: u32,
    pub from: u32,
    pub prob: f64,
}

/// How a chain will be eliminated.
pub(super) struct Plan {
    /// The state that each step eliminates.
    pub order: Vec<u32>,
    /// The step that eliminates each state.
    pub step_of: Vec<u32>,
    back_moves: Vec<BackMove>,
    /// A row for each state that moves back to an eliminated one.
    pub rows: Slots,
    /// A column for each state that an eliminated one moves to.
    pub columns: Slots,
    /// An upper bound on the multiplications in the elimination.
    pub work: u64,
}

/// States go in order of `ranks`, except that one which is entered from a later rank
/// waits until just after it. So only the states that wait can have moves that go back.
fn order_states(moves: &Sparse, ranks: &[u32]) -> Result<Vec<u32>> {
    let mut latest = memory::filled(0, ranks.len())?;
    for (from, &rank) in ranks.iter().enumerate() {
        moves.row(from).for_each(|(to, _)| latest[to] = rank.max(latest[to]));
    }
    let mut keys = memory::filled(0, ranks.len())?;
    for (state, cell) in keys.iter_mut().enumerate() {
        let waits = latest[state] > ranks[state];
        let key = 2 * latest[state].max(ranks[state]) + u32::from(waits);
        *cell = u64::from(key) << 32 | state as u64;
    }
    keys.sort_unstable();
    latest.iter_mut().zip(keys).for_each(|(state, key)| *state = key as u32);
    Ok(latest)
}

impl Plan {
    /// Refuses a chain whose elimination would exceed a limit on memory or on time.
    pub fn new(moves: &Sparse, ranks: &[u32]) -> Result<Self> {
        let order = order_states(moves, ranks)?;
        let mut step_of = memory::filled(0, order.len())?;
        order.iter().zip(0..).for_each(|(&state, step)| step_of[state as usize] = step);
        let mut back_moves = Vec::new();
        for from in 0..order.len() {
            for (to, prob) in moves.row(from).filter(|&(to, _)| step_of[to] < step_of[from]) {
                let back = BackMove { step: step_of[to], from: from as u32, prob };
                memory::push(&mut back_moves, back)?;
            }
        }
        back_moves.sort_by_key(|back| back.step);
        let (rows, columns) = (Slots::new(order.len())?, Slots::new(order.len())?);
        let mut plan = Self { order, step_of, back_moves, rows, columns, work: 0 };
        plan.assign_slots(moves)?;
        Ok(plan)
    }

    fn assign_slots(&mut self, moves: &Sparse) -> Result<()> {
        let (mut in_rows, mut in_columns, mut next_back) = (0, 0, 0);
        for step in 0..self.order.len() {
            let state = self.order[step] as usize;
            for back in self.back_range(step, &mut next_back) {
                self.rows.assign(self.back_moves[back].from as usize);
            }
            self.columns.assign(state);
            for (to, _) in moves.row(state).filter(|&(to, _)| self.step_of[to] as usize > step) {
                self.columns.assign(to);
            }
            in_columns += self.rows.in_use();
            in_rows += match self.rows.get(state) {
                Some(_) => self.columns.in_use(),
                None => moves.row(state).len() as u64,
            };
            self.rows.release(state)?;
            self.columns.release(state)?;
        }
        let width = self.rows.len as u64;
        self.work = (in_rows + self.order.len() as u64) * (width + 1);
        Limit::ChainEntries.check(in_rows + in_columns + width * self.columns.len as u64)?;
        Limit::ChainWork.check(self.work)
    }

    fn back_range(&self, step: usize, next: &mut usize) -> Range<usize> {
        let first = *next;
        *next += self.back_moves[first..].iter().take_while(|b| b.step as usize == step).count();
        first..*next
    }

    /// The moves back to the state of `step`. Ask for each step in turn, with `next` from 0.
    pub fn back_moves(&self, step: usize, next: &mut usize) -> &[BackMove] {
        &self.back_moves[self.back_range(step, next)]
    }
}
