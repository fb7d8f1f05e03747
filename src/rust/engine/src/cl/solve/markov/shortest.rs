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

/// The spins of the game. Among equally likely games, the same one is always chosen.
pub fn shortest_game(course: &Course, progress: &mut Progress) -> Result<Vec<i32>> {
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

    let (mut state, mut game) = (chain.last, Vec::new());
    while state != start as usize {
        let (from, entry) = before[state];
        if let Some(square) = chain.spins_on[from] {
            memory::push(&mut game, course.faces(0, square)[entry].0)?;
        }
        state = from;
    }
    game.reverse();
    Ok(game)
}
