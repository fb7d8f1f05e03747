//! The diagonal of the fundamental matrix, without the rest of it.
//!
//! Takahashi's equations give the row and the column of each state from those of the states
//! that were eliminated after it. Going backwards, they need only the entries that lie in
//! the front, and here they only add.

use super::{add_scaled, Factors};
use crate::{memory, Progress, Result};

impl Factors {
    /// The mean number of visits to each state by a chain that starts there.
    pub fn diagonal(&self, progress: &mut Progress) -> Result<Vec<f64>> {
        let (rows, columns) = (&self.plan.rows, &self.plan.columns);
        // The cell in the column of state k and the row of state m is the visits to m from k.
        // Cells of slots that are not in use hold leftovers, which never reach one that is.
        let mut cells = memory::filled(0.0, rows.len * columns.len)?;
        let mut visits = memory::filled(0.0, rows.len)?;
        let mut diagonal = memory::filled(0.0, self.pivots.len())?;
        let mut entries = Vec::new();
        for (step, &state) in self.plan.order.iter().enumerate().rev() {
            let (state, pivot) = (state as usize, self.pivots[step]);
            visits.fill(0.0);
            for (to, prob) in self.upper.row(step) {
                add_scaled(&mut visits, prob, &cells[columns.of(to) * rows.len..]);
            }
            entries.clear();
            entries.extend(self.lower.row(step).map(|(from, prob)| (rows.of(from), prob)));
            diagonal[state] = (1.0 + dot(&entries, &visits)) / pivot;
            if let Some(slot) = rows.get(state) {
                for column in cells.chunks_exact_mut(rows.len) {
                    column[slot] = dot(&entries, column) / pivot;
                }
                visits[slot] = diagonal[state];
                progress.spend(columns.len * entries.len() / 4)?;
            }
            cells[columns.of(state) * rows.len..][..rows.len].copy_from_slice(&visits);
            progress.spend((1 + self.upper.row(step).len()) * (1 + rows.len / 8))?;
        }
        Ok(diagonal)
    }
}

/// Four sums run side by side, since one would have to wait for each addition.
#[inline]
fn dot(entries: &[(usize, f64)], x: &[f64]) -> f64 {
    let mut sums = [0.0; 4];
    let chunks = entries.chunks_exact(4);
    let rest = chunks.remainder().iter().fold(0.0, |sum, &(at, value)| sum + value * x[at]);
    for chunk in chunks {
        sums.iter_mut().zip(chunk).for_each(|(sum, &(at, value))| *sum += value * x[at]);
    }
    sums.iter().fold(rest, |total, sum| total + sum)
}
