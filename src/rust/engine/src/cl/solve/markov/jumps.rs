//! Exact answers for every chute and ladder.
//!
//! Each jump's effect comes from a low-rank update of the one solution. Where an update cannot
//! be trusted, the board is solved again without the jump. A rule of the user's own would have to
//! be asked about that board, so under one the effect is NaN, and is left to the caller.

use super::chain::Chain;
use super::linear::{Factors, Sparse};
use super::solved::Solved;
use super::update::{update, Removal};
use crate::cl::rules::{Board, Course, Jump};
use crate::{memory, Limit, Progress, Result};

/// Building one move of a chain takes about as long as this many multiplications.
const WORK_PER_MOVE: u64 = 100;

/// The answers for one jump.
#[derive(Clone, Copy, Debug)]
pub struct JumpRow {
    /// Where it starts.
    pub from: u32,
    /// The mean number of times that it is taken in a game. It is infinite in a trap.
    pub uses: f64,
    /// What would change without it.
    pub removal: Removal,
}

/// The answers for all the jumps.
#[derive(Clone, Debug)]
pub struct JumpAnswers {
    /// In order of `from`.
    pub rows: Vec<JumpRow>,
    /// The chance of finishing, with every jump in place.
    pub p_finish: f64,
}

/// Solves the chain of one player. `progress` counts jumps.
pub fn solve_jumps(course: &Course, progress: &mut Progress) -> Result<JumpAnswers> {
    let (solved, start) = Solved::from_start(course, progress)?;
    let visits = solved.visits_from(start, progress)?.mean;
    let products = solved.chain.jumps.len() as u64 * if solved.trapped.is_empty() { 1 } else { 2 };
    let work = 1 + products * solved.factors.n_entries() as u64;
    Limit::JumpsWork.check(work)?;

    let (mut rows, mut to_solve) = (Vec::new(), Vec::new());
    for (from, _) in course.board.jumps() {
        let states = solved.chain.states_of_jump(from);
        let uses = states.iter().fold(0.0, |sum, jump| sum + visits[jump.state]);
        let unused = Removal { p_used: 0.0, effect: 0.0, p_finish: solved.finish[start] };
        let removal = if course.rules.on_move.is_some() {
            let p_used = chance_of_use(&solved.chain, from, start, progress)?;
            Some(Removal { p_used, effect: f64::NAN, p_finish: f64::NAN })
        } else if uses > 0.0 {
            update(&solved, states, start, progress)?
        } else {
            Some(unused)
        };
        match removal {
            Some(_) => progress.advance(1),
            None => memory::push(&mut to_solve, rows.len())?,
        }
        memory::push(&mut rows, JumpRow { from, uses, removal: removal.unwrap_or(unused) })?;
    }

    let per_solve = solved.factors.work() + WORK_PER_MOVE * solved.chain.moves.n_entries() as u64;
    Limit::JumpsWork.check(work + 2 * to_solve.len() as u64 * per_solve)?;
    for row in to_solve {
        let JumpRow { from, removal, .. } = &mut rows[row];
        let without = Solved::new(&without_jump(course, *from)?, progress)?;
        *removal = Removal {
            p_used: chance_of_use(&solved.chain, *from, start, progress)?,
            effect: solved.turns_left(start) - without.turns_left(start),
            p_finish: without.finish[start],
        };
        progress.advance(1);
    }
    Ok(JumpAnswers { rows, p_finish: solved.finish[start] })
}

fn without_jump(course: &Course, start: u32) -> Result<Course> {
    let others = course.board.jumps().filter(|&(from, _)| from != start);
    let others = others.map(|(from, to)| Jump { from: from as i32, to: to as i32, kind: None });
    course.with_board(Board::new(course.last().into(), others)?)
}

/// The chance of taking a jump is the chance of ending there, in a chain that ends there.
fn chance_of_use(chain: &Chain, from: u32, start: usize, progress: &mut Progress) -> Result<f64> {
    let ends = chain.indicator(chain.states_of_jump(from).iter().map(|jump| jump.state))?;
    let mut moves = Sparse::new();
    for (from, &end) in ends.iter().enumerate() {
        chain.moves.row(from).filter(|_| end == 0.0).try_for_each(|(to, p)| moves.push(to, p))?;
        moves.end_row()?;
    }
    Ok(Factors::new(&moves, &chain.ranks, progress)?.totals(ends, progress)?[start].min(1.0))
}
