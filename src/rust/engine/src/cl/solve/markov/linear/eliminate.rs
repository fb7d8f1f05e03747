//! The elimination itself.

use super::plan::Plan;
use super::{add_scaled, Factors, Sparse, NEGLIGIBLE};
use crate::{memory, Progress, Result};

/// The chances with which the states in the front's rows reach those in its columns,
/// by way of states that have been eliminated.
struct Front<'a> {
    plan: &'a Plan,
    /// By columns.
    cells: Vec<f64>,
    /// For each row, the chance of ending in a closed class that has been eliminated.
    absorbed: Vec<f64>,
    /// The column of the state that is being eliminated.
    pivot_column: Vec<f64>,
    row_states: Vec<u32>,
    column_states: Vec<u32>,
}

impl<'a> Front<'a> {
    fn new(plan: &'a Plan) -> Result<Self> {
        let (height, width) = (plan.rows.len, plan.columns.len);
        Ok(Self {
            plan,
            cells: memory::filled(0.0, height * width)?,
            absorbed: memory::filled(0.0, height)?,
            pivot_column: memory::filled(0.0, height)?,
            row_states: memory::filled(0, height)?,
            column_states: memory::filled(0, width)?,
        })
    }

    /// Where the column of `state` starts in `cells`.
    #[inline]
    fn column(&mut self, state: usize) -> usize {
        let slot = self.plan.columns.of(state);
        self.column_states[slot] = state as u32;
        slot * self.plan.rows.len
    }

    /// Moves the column of the state of `step` into `pivot_column`.
    fn take_column(&mut self, step: usize, next_back: &mut usize) {
        let state = self.plan.order[step] as usize;
        let start = self.column(state);
        let cells = &mut self.cells[start..][..self.plan.rows.len];
        for (entry, cell) in self.pivot_column.iter_mut().zip(cells) {
            *entry = if *cell < NEGLIGIBLE { 0.0 } else { *cell };
            *cell = 0.0;
        }
        for back in self.plan.back_moves(step, next_back) {
            let slot = self.plan.rows.of(back.from as usize);
            self.row_states[slot] = back.from;
            self.pivot_column[slot] += back.prob;
        }
    }

    /// Moves the row in `slot`, with the moves in `exits` added, into `exits`.
    /// Returns its chance of being absorbed.
    fn take_row(&mut self, slot: usize, exits: &mut Vec<(usize, f64)>) -> Result<f64> {
        for (to, prob) in exits.drain(..) {
            let start = self.column(to);
            self.cells[start + slot] += prob;
        }
        let cells = self.cells[slot..].iter_mut().step_by(self.plan.rows.len);
        for (cell, &to) in cells.zip(&self.column_states).filter(|(cell, _)| **cell > 0.0) {
            memory::push(exits, (to as usize, std::mem::take(cell)))?;
        }
        // A return to the same state is left out, so the pivot needs no subtraction.
        self.pivot_column[slot] = 0.0;
        Ok(std::mem::take(&mut self.absorbed[slot]))
    }

    /// Sends the share `prob` of `pivot_column` on to the state `to`.
    #[inline]
    fn send(&mut self, to: usize, prob: f64) {
        let start = self.column(to);
        add_scaled(&mut self.cells[start..], prob, &self.pivot_column);
    }
}

/// Factorises the chain whose transition matrix is `moves`.
pub(super) fn eliminate(moves: &Sparse, plan: Plan, progress: &mut Progress) -> Result<Factors> {
    let mut front = Front::new(&plan)?;
    let (mut lower, mut upper) = (Sparse::new(), Sparse::new());
    let mut pivots = memory::filled(0.0, moves.n_rows())?;
    let (mut exits, mut absorbing, mut next_back) = (Vec::new(), Vec::new(), 0);
    for (step, pivot) in pivots.iter_mut().enumerate() {
        let state = plan.order[step] as usize;
        front.take_column(step, &mut next_back);
        exits.clear();
        exits.extend(moves.row(state).filter(|&(to, _)| plan.step_of[to] as usize > step));
        let mut absorbed = match plan.rows.get(state) {
            Some(slot) => front.take_row(slot, &mut exits)?,
            None => 0.0,
        };
        *pivot = exits.iter().fold(absorbed, |sum, (_, prob)| sum + prob);
        if *pivot == 0.0 {
            memory::push(&mut absorbing, state)?;
            (*pivot, absorbed) = (1.0, 1.0);
        }
        for &(to, prob) in &exits {
            upper.push(to, prob / *pivot)?;
            front.send(to, prob / *pivot);
        }
        if absorbed > 0.0 {
            add_scaled(&mut front.absorbed, absorbed / *pivot, &front.pivot_column);
        }
        for (&from, &prob) in front.row_states.iter().zip(&front.pivot_column) {
            if prob > 0.0 {
                lower.push(from as usize, prob)?;
            }
        }
        upper.end_row()?;
        lower.end_row()?;
        progress.spend((1 + exits.len()) * (1 + plan.rows.len / 8))?;
    }
    Ok(Factors { plan, lower, upper, pivots, absorbing })
}
