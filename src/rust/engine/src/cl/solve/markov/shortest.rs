//! The likeliest of the shortest games, by Dijkstra's search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::chain::Chain;
use crate::cl::rules::Course;
use crate::{memory, Error, Progress, Result};

/// The turns taken, and then minus the log of the chance. The log is a whole number of units,
/// so that the same spins in another order tie exactly.
type Cost = (u32, u64);

const UNITS_PER_LOG: f64 = 1e9;

/// The faces and the outcomes with which to replay the game. Among equally likely games, the same
/// one is always chosen.
pub fn shortest_game(course: &Course, progress: &mut Progress) -> Result<[Vec<i32>; 2]> {
    let start = course.only_start()?;
    let chain = Chain::new(course, progress)?;

    let mut best: Vec<Cost> = memory::filled((u32::MAX, 0), chain.n_states())?;
    // The state before each, and the entry in its row that leads here.
    let mut before = memory::filled((0, 0), chain.n_states())?;
    best[start as usize] = (0, 0);
    let mut queue = BinaryHeap::from([Reverse(((0, 0), start as usize))]);
    while let Some(Reverse((cost, from))) = queue.pop() {
        if cost > best[from] {
            continue;
        }
        progress.spend(4 * chain.moves.row(from).len())?;
        let turns = cost.0 + u32::from(chain.begins_turn(from));
        for (entry, (to, prob)) in chain.moves.row(from).enumerate() {
            let cost = (turns, cost.1 + (-prob.ln() * UNITS_PER_LOG).round() as u64);
            if cost < best[to] {
                (best[to], before[to]) = (cost, (from, entry));
                queue.push(Reverse((cost, to)));
            }
        }
    }
    if best[chain.last].0 == u32::MAX {
        return Err(Error::Unwinnable { start, last: course.last() });
    }

    let (mut state, mut faces, mut outcomes) = (chain.last, Vec::new(), Vec::new());
    while state != start as usize {
        let (from, entry) = before[state];
        if let Some(turn) = chain.spins[from] {
            let way = course.ways(0, turn.spot)[entry].0;
            let face = course.face_of(way);
            memory::push(&mut faces, face)?;
            let outcome = course.outcome_of(turn.spot, way).filter(|_| !course.cancels(turn, face));
            outcomes.extend(outcome.map(|at| at as i32 + 1));
        }
        state = from;
    }
    faces.reverse();
    outcomes.reverse();
    Ok([faces, outcomes])
}
