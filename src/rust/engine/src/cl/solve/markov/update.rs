//! The chain without one jump, by a low-rank update.
//!
//! Taking a jump off the board changes one row of the chain for each state in which it can be
//! taken: one row in all, unless a turn can have several spins. Woodbury's formula then gives
//! the new answers from the old factors. It subtracts, so it loses digits when games are very
//! long, and it does not hold if the jump is in a trap or keeps players out of one.

use super::chain::JumpState;
use super::solved::Solved;
use crate::{Progress, Result};

/// The most rows that an update changes. Past this, solving again costs less.
const MOST_ROWS: usize = 32;
/// The most that rounding errors may be magnified, relative to the mean turns.
const MOST_MAGNIFICATION: f64 = 1e5;

/// How a game with a jump differs from a game without it.
#[derive(Clone, Copy, Debug)]
pub struct Removal {
    /// The chance that the jump is taken at all.
    pub p_used: f64,
    /// The mean turns with it, less the mean turns without it, both given a finish.
    /// NaN if either game cannot finish.
    pub effect: f64,
    /// The chance of finishing without it.
    pub p_finish: f64,
}

type Matrix = Vec<Vec<f64>>;

struct Update<'a> {
    jump: &'a [JumpState],
    /// For each of the jump's states, the mean visits to it from every state.
    visits: Matrix,
    /// The inverse of Woodbury's small matrix.
    inverse: Matrix,
}

impl Update<'_> {
    /// What to add to `totals` of the chain with the jump, to get those of the chain without.
    fn correction(&self, totals: &[f64]) -> impl Fn(usize) -> f64 + '_ {
        let gain = |jump: &JumpState| totals[jump.without] - totals[jump.state];
        let weight = |row: &Vec<f64>| row.iter().zip(self.jump).map(|(x, j)| x * gain(j)).sum();
        let weights: Vec<f64> = self.inverse.iter().map(weight).collect();
        move |state| self.visits.iter().zip(&weights).map(|(visits, w)| visits[state] * w).sum()
    }

    /// About how many times a correction magnifies the errors in the totals.
    fn magnification(&self) -> f64 {
        let most_visits = self.visits.iter().zip(self.jump).map(|(visits, j)| visits[j.state]);
        let size: f64 = self.inverse.iter().flatten().map(|x| x.abs()).sum();
        most_visits.fold(0.0, f64::max) * (1.0 + size)
    }
}

/// Removes the jump whose states are `jump`. `None` if the result could not be trusted.
pub(super) fn update(
    solved: &Solved,
    jump: &[JumpState],
    start: usize,
    progress: &mut Progress,
) -> Result<Option<Removal>> {
    if jump.len() > MOST_ROWS || jump.iter().any(|jump| solved.finish[jump.state] == 0.0) {
        return Ok(None);
    }
    let visits_to =
        |j: &JumpState| solved.factors.totals(solved.chain.indicator([j.state])?, progress);
    let visits = jump.iter().map(visits_to).collect::<Result<Matrix>>()?;
    let small = |cell: fn(&[f64], &JumpState) -> f64| {
        invert(jump.iter().map(|j| visits.iter().map(|visits| cell(visits, j)).collect()).collect())
    };
    // The visits from the start are the first visits, each with the returns that follow it.
    let first_visits = small(|visits, j| visits[j.state]);
    let firsts = visits.iter().zip(first_visits).map(|(v, row)| v[start] * row.iter().sum::<f64>());
    let p_used = firsts.sum::<f64>().clamp(0.0, 1.0);
    let inverse = small(|visits, j| visits[j.state] - visits[j.without]);
    let update = Update { jump, visits, inverse };

    let mean = solved.turns_left(start);
    let (effect, p_finish) = if solved.trapped.is_empty() {
        (-update.correction(&solved.turns)(start), 1.0)
    } else {
        let correction = update.correction(&solved.finish);
        let finish = |state| solved.finish[state] + correction(state);
        let turns = solved.total_per_turn(finish, progress)?;
        let without = (turns[start] + update.correction(&turns)(start)) / finish(start);
        (mean - without, finish(start))
    };
    let nearby = jump.iter().map(|j| solved.turns[j.state].max(solved.turns[j.without]));
    let error = update.magnification() * (nearby.fold(mean, f64::max) + effect.abs());
    // A singular matrix gives NaN or infinity, which also fails this test.
    let trusted = error <= MOST_MAGNIFICATION * mean * p_finish;
    Ok(trusted.then_some(Removal { p_used, effect, p_finish }))
}

/// Gauss–Jordan elimination with partial pivoting.
fn invert(mut rows: Matrix) -> Matrix {
    let n = rows.len();
    for (i, row) in rows.iter_mut().enumerate() {
        row.extend((0..n).map(|j| f64::from(u8::from(i == j))));
    }
    for i in 0..n {
        let largest = (i..n).max_by(|&a, &b| rows[a][i].abs().total_cmp(&rows[b][i].abs()));
        rows.swap(i, largest.unwrap_or(i));
        let pivot_row: Vec<f64> = rows[i].iter().map(|x| x / rows[i][i]).collect();
        for row in &mut rows {
            let factor = row[i];
            row.iter_mut().zip(&pivot_row).for_each(|(x, pivot)| *x -= factor * pivot);
        }
        rows[i] = pivot_row;
    }
    rows.into_iter().map(|mut row| row.split_off(n)).collect()
}
