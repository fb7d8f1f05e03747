//! Exact answers.
//!
//! Players never affect each other, so one player's chain serves any number of them.
//! Let *f(t)* be the chance that a player finishes on their turn *t*, and *S(t)* the
//! chance that they have not finished by then. Seat *j* of *n*, from 0, wins in round
//! *t* with chance *S(t)ʲ f(t) S(t−1)ⁿ⁻¹⁻ʲ*. The same product, with players who stand one
//! spin from winning left out of *S*, is the chance of a win that is not close.

mod chain;
mod longest;

use chain::{Chain, Turn};

use super::game::game_length;
use super::{Course, Setup};
use crate::{memory, Limit, Progress, Result};

/// The iteration stops when the games still to finish are this share of those finished.
const TOLERANCE: f64 = 1e-15;

/// The exact distribution of a game. Shares are among finished games unless noted.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Each possible length with its probability, in increasing order.
    pub lengths: Vec<(u64, f64)>,
    /// Each seat's chance of winning.
    pub winners: Vec<f64>,
    /// The chance of each square after turn `at_turn`, among players who take that
    /// turn and are not stuck before it. All zero if nobody does.
    pub squares: Vec<f64>,
    /// The share of close games.
    pub close: f64,
    /// The share of all games that finish: exactly 1 if nothing stops them.
    pub finish: f64,
    /// The share of all games that were still in play when the iteration stopped.
    pub tail: f64,
    /// The greatest possible length, perhaps infinite; `None` if no game can finish.
    pub greatest_length: Option<f64>,
}

/// How one player stands after some turns.
#[derive(Clone, Copy)]
struct Survival {
    won: f64,
    stuck: f64,
    near: f64,
    live: f64,
}

impl Survival {
    fn after(self, turn: Turn) -> Self {
        Self {
            won: self.won + turn.won,
            stuck: self.stuck + turn.stuck,
            near: turn.near,
            live: turn.near + turn.racing,
        }
    }

    fn waiting(self) -> f64 {
        self.live + self.stuck
    }

    /// The chance that none of `n` players has won. Near 1 it comes from the small
    /// complement, or a million players would multiply its rounding error a millionfold.
    fn all_waiting(self, n: usize) -> f64 {
        if self.won < 0.5 {
            (n as f64 * (-self.won).ln_1p()).exp()
        } else {
            self.waiting().powi(n as i32)
        }
    }

    /// The log of the chance that none of `n` waiting players is in a `part` of *S*.
    fn ln_none_in(self, part: f64, n: usize) -> f64 {
        if n == 0 || part == 0.0 {
            return 0.0;
        }
        n as f64 * (-(part / self.waiting()).min(1.0)).ln_1p()
    }
}

/// Solves a set-up.
pub fn solve(setup: &Setup, at_turn: u32, progress: &mut Progress) -> Result<Solution> {
    Limit::SquaresToSolve.check(setup.course.last().into())?;
    let (n, max_rounds) = (setup.n_players, setup.course.rules.max_rounds);
    let mut chain = Chain::new(setup, progress)?;
    let mut before = Survival { won: 0.0, stuck: 0.0, near: 0.0, live: 0.0 }.after(chain.restart());
    let (mut lengths, mut winners) = (Vec::new(), memory::filled(0.0, n)?);
    let (mut finish, mut close, mut tail, mut round) = (0.0, 0.0, 1.0, 0);
    while round < max_rounds && tail > 0.0 && tail >= TOLERANCE * finish {
        round += 1;
        let turn = chain.advance(1.0, progress)?;
        let now = before.after(turn);
        // Summed apart, since tiny terms would vanish into the running totals.
        let (mut finish_now, mut close_now) = (0.0, 0.0);
        for (seat, wins) in winners.iter_mut().enumerate().take_while(|_| turn.won > 0.0) {
            let later = n - 1 - seat;
            let prob = now.all_waiting(seat) * turn.won * before.all_waiting(later);
            if prob > 0.0 {
                Limit::RowsOfLengths.check(lengths.len() as u64 + 1)?;
                memory::push(&mut lengths, (game_length(n, round, seat), prob))?;
                *wins += prob;
                finish_now += prob;
                close_now -= prob
                    * (now.ln_none_in(now.near, seat) + before.ln_none_in(before.near, later))
                        .exp_m1();
            }
            progress.spend(20)?;
        }
        (finish, close) = (finish + finish_now, close + close_now);
        tail = 0.0 - now.all_waiting(n) * now.ln_none_in(now.live, n).exp_m1();
        before = now;
        progress.advance(1);
    }
    lengths.iter_mut().for_each(|(_, prob)| *prob /= finish);
    winners.iter_mut().for_each(|prob| *prob /= finish);
    Ok(Solution {
        lengths,
        winners,
        squares: squares_at(setup, &mut chain, at_turn, progress)?,
        close: close / finish,
        finish: if round < max_rounds && setup.traps().next().is_none() {
            1.0
        } else {
            finish.min(1.0)
        },
        tail,
        greatest_length: longest::greatest_length(setup, round == max_rounds, progress)?,
    })
}

/// Whether the others have won by then does not depend on a player's own square, so
/// this is one player's chain, rescaled each turn to those still in the race.
fn squares_at(
    setup: &Setup,
    chain: &mut Chain,
    at_turn: u32,
    progress: &mut Progress,
) -> Result<Vec<f64>> {
    let mut turn = chain.restart();
    for _ in 0..at_turn {
        let live = turn.near + turn.racing;
        if live == 0.0 || at_turn > setup.course.rules.max_rounds {
            return memory::filled(0.0, chain.squares.len());
        }
        turn = chain.advance(1.0 / live, progress)?;
    }
    Ok(std::mem::take(&mut chain.squares))
}

/// The one-turn transition matrix over squares 0 to the last, by columns.
pub fn transitions(course: &Course, progress: &mut Progress) -> Result<Vec<f64>> {
    Limit::SquaresInMatrix.check(course.last().into())?;
    let size = course.last() as usize + 1;
    let mut matrix = memory::filled(0.0, size * size)?;
    for from in 0..course.last() {
        progress.spend(10 * course.spinner.distinct().len())?;
        for (step, prob) in course.exits(from) {
            matrix[step.square as usize * size + from as usize] += prob;
        }
    }
    matrix[size * size - 1] = 1.0;
    Ok(matrix)
}
