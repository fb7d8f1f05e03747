//! What every table needs: the factorised chain, the chance of finishing and the mean turns.
//!
//! A *trap* is a closed class other than the last square: a set of states that a player goes
//! round for ever. Where there are traps, turns are counted among the games that finish.

use super::chain::Chain;
use super::linear::{Factors, NEGLIGIBLE};
use crate::cl::rules::Course;
use crate::cl::setup::earliest_win;
use crate::{memory, Error, Progress, Result};

/// The longest mean game that can be solved. Its square must fit in an `f64`.
const MOST_TURNS: f64 = 1e150;

pub(super) struct Solved {
    pub chain: Chain,
    pub factors: Factors,
    /// Each state in a trap, with the absorbing state that stands for that trap.
    pub trapped: Vec<(usize, usize)>,
    /// The chance of finishing from each state.
    pub finish: Vec<f64>,
    /// The chance of not finishing, which keeps its digits when it is tiny.
    pub fail: Vec<f64>,
    /// The mean of the turns left from each state, counting a game that never ends as 0.
    pub turns: Vec<f64>,
}

/// How often the chain is in each state.
pub(super) struct Visits {
    /// The mean number of visits, which is infinite in a trap that can be reached.
    pub mean: Vec<f64>,
    /// Each state in a trap, with the chance of falling into that trap.
    pub trapped: Vec<(usize, f64)>,
}

impl Solved {
    pub fn new(course: &Course, progress: &mut Progress) -> Result<Self> {
        let chain = Chain::new(course, progress)?;
        let factors = Factors::new(&chain.moves, &chain.ranks, progress)?;
        let trapped = find_traps(&chain, &factors)?;
        let (mut finish, mut fail) = (chain.vector(|_| 1.0)?, chain.vector(|_| 0.0)?);
        if !trapped.is_empty() {
            // As a ratio, the chance is exactly 1 wherever no trap can be reached.
            let wins = factors.totals(chain.indicator([chain.last])?, progress)?;
            let traps = chain.indicator(trapped.iter().map(|&(_, trap)| trap))?;
            let losses = factors.totals(traps, progress)?;
            finish = chain.vector(|state| wins[state] / (wins[state] + losses[state]))?;
            fail = losses;
        }
        let mut solved = Self { chain, factors, trapped, finish, fail, turns: Vec::new() };
        solved.turns = solved.total_per_turn(|state| solved.finish[state], progress)?;
        let fits = |(turns, finish): (&f64, &f64)| *turns <= MOST_TURNS * finish.max(NEGLIGIBLE);
        if solved.turns.iter().zip(&solved.finish).all(fits) {
            Ok(solved)
        } else {
            Err(Error::TooExtreme)
        }
    }

    /// The chain of the one player of `course`, and their start. Refuses a start that is stuck.
    pub fn from_start(course: &Course, progress: &mut Progress) -> Result<(Self, usize)> {
        let start = course.only_start()?;
        let solved = Self::new(course, progress)?;
        if solved.finish[start as usize] > NEGLIGIBLE {
            Ok((solved, start as usize))
        } else if earliest_win(course, progress)?.is_some() {
            Err(Error::TooExtreme)
        } else {
            Err(Error::Unwinnable { start, last: course.last() })
        }
    }

    /// From each state, the mean total of a `reward` that is paid whenever a turn begins.
    pub fn total_per_turn(
        &self,
        reward: impl Fn(usize) -> f64,
        progress: &mut Progress,
    ) -> Result<Vec<f64>> {
        let paid = |state| if self.chain.begins_turn(state) { reward(state) } else { 0.0 };
        self.factors.totals(self.chain.vector(paid)?, progress)
    }

    /// `total` among the games that finish from `state`, or NaN if none do.
    pub fn given_finish(&self, total: &[f64], state: usize) -> f64 {
        if self.finish[state] > NEGLIGIBLE {
            total[state] / self.finish[state]
        } else {
            f64::NAN
        }
    }

    pub fn turns_left(&self, state: usize) -> f64 {
        self.given_finish(&self.turns, state)
    }

    pub fn visits_from(&self, start: usize, progress: &mut Progress) -> Result<Visits> {
        let mut mean = self.factors.visits(self.chain.indicator([start])?, progress)?;
        if !mean.iter().all(|visits| visits.is_finite()) {
            return Err(Error::TooExtreme);
        }
        let mut trapped = Vec::new();
        for &(state, trap) in &self.trapped {
            memory::push(&mut trapped, (state, mean[trap].min(1.0)))?;
        }
        for &(state, _) in trapped.iter().filter(|(_, prob)| *prob > 0.0) {
            mean[state] = f64::INFINITY;
        }
        Ok(Visits { mean, trapped })
    }
}

/// A trap is everything that can be reached from its absorbing state.
fn find_traps(chain: &Chain, factors: &Factors) -> Result<Vec<(usize, usize)>> {
    let mut seen = memory::filled(false, chain.n_states())?;
    let mut trapped = Vec::new();
    for &trap in factors.absorbing().iter().filter(|&&state| state != chain.last) {
        let mut next = trapped.len();
        seen[trap] = true;
        memory::push(&mut trapped, (trap, trap))?;
        while let Some(&(from, _)) = trapped.get(next) {
            next += 1;
            for (to, _) in chain.moves.row(from) {
                // There is a way out after all, with a chance too small for an `f64`.
                if to == chain.last || factors.is_after(to, trap) {
                    return Err(Error::TooExtreme);
                }
                if !std::mem::replace(&mut seen[to], true) {
                    memory::push(&mut trapped, (to, trap))?;
                }
            }
        }
    }
    Ok(trapped)
}

/// The first player's mean turns if alone, given a finish. NaN if there can be none.
pub fn mean_turns(course: &Course, progress: &mut Progress) -> Result<f64> {
    Ok(Solved::new(course, progress)?.turns_left(course.rules.start.of(0) as usize))
}
