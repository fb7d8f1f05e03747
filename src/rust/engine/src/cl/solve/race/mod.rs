//! The exact distribution of a game, found round by round.

mod chances;
mod counts;
mod independent;
mod joint;
mod longest;
mod walk;

pub use chances::win_chances;
pub use counts::solve_counts;

use crate::cl::rules::game_length;
use crate::cl::setup::Setup;
use crate::{memory, Limit, Progress, Result};

/// The iteration stops when the games still to finish are this share of those finished.
const TOLERANCE: f64 = 1e-15;
/// Probabilities below this are dropped: arithmetic on subnormal numbers is very slow.
const NEGLIGIBLE: f64 = 1e-290;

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
    /// The share of all games that end with every player stuck.
    pub stuck: f64,
    /// Whether `max_rounds` stopped the iteration.
    pub out_of_rounds: bool,
    /// The greatest possible length, perhaps infinite; `None` if no game can finish.
    pub greatest_length: Option<f64>,
}

/// The chance that a seat wins in one round, and that it does so in a close game.
#[derive(Clone, Copy, Default)]
struct Win {
    prob: f64,
    close: f64,
}

/// The chances that nobody has won, with the game still on and with it stuck.
#[derive(Clone, Copy)]
struct Unfinished {
    tail: f64,
    stuck: f64,
}

/// A way to follow the chances of all the players' positions.
trait Race {
    /// Plays the next round, and writes each seat's win in it.
    fn play_round(&mut self, wins: &mut [Win], progress: &mut Progress) -> Result<Unfinished>;

    /// Numbers in proportion to [`Solution::squares`]. This starts the race afresh.
    fn squares_at(&mut self, at_turn: u32, progress: &mut Progress) -> Result<Vec<f64>>;

    /// [`Solution::greatest_length`]. This may start the race afresh.
    fn greatest_length(&mut self, at_limit: bool, progress: &mut Progress) -> Result<Option<f64>>;
}

/// Solves a set-up. `progress` counts hundredths of the work that is foreseen.
pub fn solve(setup: &Setup, at_turn: u32, progress: &mut Progress) -> Result<Solution> {
    Limit::SquaresToSolve.check(setup.course.last().into())?;
    if setup.course.rules.bump {
        follow(joint::Joint::new(setup, progress)?, setup, at_turn, progress)
    } else {
        follow(independent::Independent::new(setup, progress)?, setup, at_turn, progress)
    }
}

/// The iteration ends at `max_rounds` or when `tail` is down to the tolerance, whichever is
/// first. Once games have begun to end, the tail falls by about the same factor every round.
fn percent_done(round: u32, max_rounds: u32, tail: f64) -> u64 {
    let share = (f64::from(round) / f64::from(max_rounds)).max(tail.ln() / TOLERANCE.ln());
    // A little work follows the last round.
    ((100.0 * share) as u64).min(99)
}

fn follow(
    mut race: impl Race,
    setup: &Setup,
    at_turn: u32,
    progress: &mut Progress,
) -> Result<Solution> {
    let (n, max_rounds) = (setup.n_players, setup.course.rules.max_rounds);
    let (mut lengths, mut winners) = (Vec::new(), memory::filled(0.0, n)?);
    let mut wins = memory::filled(Win::default(), n)?;
    let (mut finished, mut left, mut round) =
        (Win::default(), Unfinished { tail: 1.0, stuck: 0.0 }, 0);
    let matters = |tail: f64, finished: Win| tail > 0.0 && tail >= TOLERANCE * finished.prob;
    while round < max_rounds && matters(left.tail, finished) {
        round += 1;
        left = race.play_round(&mut wins, progress)?;
        for (seat, win) in wins.iter().enumerate().filter(|(_, win)| win.prob > 0.0) {
            Limit::RowsOfLengths.check(lengths.len() as u64 + 1)?;
            memory::push(&mut lengths, (game_length(n, round, seat), win.prob))?;
            winners[seat] += win.prob;
        }
        // Summed apart, since tiny terms would vanish into the running totals.
        finished.prob += wins.iter().map(|win| win.prob).sum::<f64>();
        finished.close += wins.iter().map(|win| win.close).sum::<f64>();
        progress.advance_to(percent_done(round, max_rounds, left.tail));
    }
    lengths.iter_mut().for_each(|(_, prob)| *prob /= finished.prob);
    winners.iter_mut().for_each(|prob| *prob /= finished.prob);
    let mut squares = if at_turn <= max_rounds {
        race.squares_at(at_turn, progress)?
    } else {
        memory::filled(0.0, setup.course.last() as usize + 1)?
    };
    let total: f64 = squares.iter().sum();
    squares.iter_mut().filter(|prob| **prob > 0.0).for_each(|prob| *prob /= total);
    Ok(Solution {
        lengths,
        winners,
        squares,
        close: finished.close / finished.prob,
        finish: if round < max_rounds && left.stuck == 0.0 { 1.0 } else { finished.prob.min(1.0) },
        tail: left.tail,
        stuck: left.stuck,
        out_of_rounds: matters(left.tail, finished),
        greatest_length: race.greatest_length(round == max_rounds, progress)?,
    })
}
