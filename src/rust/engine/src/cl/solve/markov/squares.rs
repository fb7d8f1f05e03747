//! Exact answers for every square.

use super::solved::Solved;
use crate::cl::rules::Course;
use crate::{Progress, Result};

/// Columns with an entry for each square, from 0 to the last, and then for any other spots.
#[derive(Clone, Debug)]
pub struct SquareAnswers {
    /// The chance of finishing from here.
    pub p_finish: Vec<f64>,
    /// The mean turns still to take, given a finish. NaN if there can be none.
    pub turns_left: Vec<f64>,
    /// Their standard deviation.
    pub sd_left: Vec<f64>,
    /// The mean turns that a player begins here, in a game from the start. It is infinite
    /// on a square that a stuck player returns to for ever.
    pub visits: Vec<f64>,
    /// The chance of beginning at least one turn here.
    pub p_visit: Vec<f64>,
}

/// Solves the chain of one player.
pub fn solve_squares(course: &Course, progress: &mut Progress) -> Result<SquareAnswers> {
    let (solved, start) = Solved::from_start(course, progress)?;
    let last = solved.chain.last;
    let turns_left = solved.chain.vector(|state| solved.turns_left(state))?;
    let sd_left = standard_deviations(&solved, &turns_left, progress)?;
    let mut visits = solved.visits_from(start, progress)?;
    let returns = solved.factors.diagonal(progress)?;
    let mut p_visit =
        solved.chain.vector(|state| (visits.mean[state] / returns[state]).min(1.0))?;
    visits.trapped.iter().for_each(|&(state, prob)| p_visit[state] = prob);
    p_visit[start] = 1.0;
    (visits.mean[last], p_visit[last]) = (0.0, 0.0);
    course.fold_rests(&mut visits.mean);
    let mut columns = [solved.finish, turns_left, sd_left, visits.mean, p_visit];
    columns.iter_mut().for_each(|column| column.truncate(course.n_spots() as usize));
    let [p_finish, turns_left, sd_left, visits, p_visit] = columns;
    Ok(SquareAnswers { p_finish, turns_left, sd_left, visits, p_visit })
}

/// There are two ways to a variance, and each loses digits where the other does not. The mean
/// square less the squared mean fails on a long board, where the variance is far below both.
/// The sum of each move's squared change in the mean fails when games are very long, and
/// neighbouring squares have almost the same mean.
fn standard_deviations(solved: &Solved, mean: &[f64], progress: &mut Progress) -> Result<Vec<f64>> {
    let Solved { chain, finish, turns, .. } = solved;
    let squares = solved.total_per_turn(|state| 2.0 * turns[state] - finish[state], progress)?;
    let changes = chain.vector(|from| {
        let after = mean[from] - f64::from(u8::from(chain.begins_turn(from)));
        let terms =
            chain.moves.row(from).map(|(to, p)| p * finish[to] * (mean[to] - after).powi(2));
        terms.filter(|term| !term.is_nan()).fold(0.0, |sum, term| sum + term)
    })?;
    let changes = solved.factors.totals(changes, progress)?;
    chain.vector(|state| {
        let mean_square = solved.given_finish(&squares, state);
        let variance = mean_square - mean[state].powi(2);
        if variance > 0.01 * mean_square {
            variance.sqrt()
        } else {
            solved.given_finish(&changes, state).sqrt()
        }
    })
}
