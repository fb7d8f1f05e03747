//! Linear algebra for a finite Markov chain. Nothing here knows about the game.
//!
//! The fundamental matrix *N* = (*I* − *Q*)⁻¹ holds the mean number of visits to each state
//! from each other. [`Factors`] gives its products with vectors, and its diagonal.
//!
//! The elimination is Grassmann, Taksar and Heyman's (GTH). A pivot is the sum of the chances
//! of leaving a state, and not 1 less the chance of staying. Nothing is ever subtracted, so the
//! results keep their digits however long the chain runs.
//!
//! It is also frontal. States are eliminated from the start of the board to its end, and all
//! that is kept between steps is a small dense matrix, the *front*. It has a row for each
//! chute that passes over the present square, and a column for each square that can be
//! reached from below. The cost grows with the squares times the size of the front.

mod diagonal;
mod eliminate;
mod plan;
mod sparse;

use plan::Plan;
pub use sparse::Sparse;

use crate::{Progress, Result};

/// Probabilities below this are dropped: arithmetic on subnormal numbers is very slow.
pub const NEGLIGIBLE: f64 = 1e-290;

/// Adds `scale` times `x` to the start of `sum`.
#[inline]
pub fn add_scaled(sum: &mut [f64], scale: f64, x: &[f64]) {
    sum.iter_mut().zip(x).for_each(|(sum, x)| *sum += scale * x);
}

/// *I* − *Q* as (*D* − *L*)(*I* − *U*), with a row of `upper`, a row of `lower` (a column
/// of *L*) and a pivot for each step of the elimination.
pub struct Factors {
    plan: Plan,
    lower: Sparse,
    upper: Sparse,
    pivots: Vec<f64>,
    absorbing: Vec<usize>,
}

impl Factors {
    /// Factorises a transition matrix. The elimination is quick if most moves go to a state
    /// with a greater number in `ranks`, and is right in any case.
    pub fn new(moves: &Sparse, ranks: &[u32], progress: &mut Progress) -> Result<Self> {
        eliminate::eliminate(moves, Plan::new(moves, ranks)?, progress)
    }

    /// One state of each closed class: the one that was eliminated last. *Q* leaves out their
    /// moves, so a chain visits one of them, once, and ends.
    pub fn absorbing(&self) -> &[usize] {
        &self.absorbing
    }

    /// Whether the state `a` was eliminated after the state `b`.
    pub fn is_after(&self, a: usize, b: usize) -> bool {
        self.plan.step_of[a] > self.plan.step_of[b]
    }

    /// About how many multiplications the factorisation took.
    pub fn work(&self) -> u64 {
        self.plan.work
    }

    /// The multiplications in one product with a vector.
    pub fn n_entries(&self) -> usize {
        self.lower.n_entries() + self.upper.n_entries() + self.pivots.len()
    }

    /// *N r*: from each state, the mean total of a `reward` that is paid at every visit.
    pub fn totals(&self, mut reward: Vec<f64>, progress: &mut Progress) -> Result<Vec<f64>> {
        let steps = self.plan.order.iter().map(|&state| state as usize).enumerate();
        for (step, state) in steps.clone() {
            reward[state] /= self.pivots[step];
            self.lower.add_row_to(step, reward[state], &mut reward);
        }
        for (step, state) in steps.rev() {
            reward[state] += self.upper.dot(step, &reward);
        }
        progress.spend(self.n_entries())?;
        Ok(reward)
    }

    /// *s N*: the mean visits to each state, by a chain whose distribution is at first `start`.
    pub fn visits(&self, mut start: Vec<f64>, progress: &mut Progress) -> Result<Vec<f64>> {
        let steps = self.plan.order.iter().map(|&state| state as usize).enumerate();
        for (step, state) in steps.clone() {
            self.upper.add_row_to(step, start[state], &mut start);
        }
        for (step, state) in steps.rev() {
            start[state] = (start[state] + self.lower.dot(step, &start)) / self.pivots[step];
        }
        progress.spend(self.n_entries())?;
        Ok(start)
    }
}
