//! The least length of a game.
//!
//! It is the quickest player's, unless a bump cannot be avoided. With few faces, the
//! players can even be sure to bump each other for ever.

use std::collections::{HashSet, VecDeque};

use super::{earliest_win, Reach};
use crate::cl::rules::{game_length, Course, Next, TurnMatrix};
use crate::{Error, Progress, Result};

/// The search of joint positions gives up past this many squares in all of them.
const MOST_SEARCHED: usize = 1 << 20;

/// The least length if there were no limit on rounds, or `None` if the search gave up.
pub(super) fn least_length(
    course: &Course,
    n_players: usize,
    reaches: &[Reach],
    progress: &mut Progress,
) -> Result<Option<u64>> {
    for (seat, reach) in reaches.iter().enumerate().filter(|_| course.rules.bump) {
        // A bump can even help a player who keeps a memory.
        if course.has_memories() || may_force_a_bump(course, seat, reach, progress)? {
            return search_positions(course, n_players, progress);
        }
    }
    Ok(earliest_win(course, progress)?.map(|(round, seat)| game_length(n_players, round, seat)))
}

/// False if every player can always choose between two squares to end a turn on,
/// and so can always keep off the leader's.
fn may_force_a_bump(
    course: &Course,
    seat: usize,
    reach: &Reach,
    progress: &mut Progress,
) -> Result<bool> {
    let n_places = course.n_places();
    for from in (0..course.last()).filter(|&from| reach.standings[from as usize].is_live()) {
        progress.spend(course.ways(seat, from).len())?;
        let spins = |node| {
            course.ways(seat, node).iter().map(move |&(way, _)| course.next(seat, node, way).1)
        };
        // The ends of the turns of one or two spins are enough to go on.
        let mut ends = spins(from)
            .flat_map(|next| match next {
                Next::Node(node) if node >= n_places => spins(node).collect(),
                _ => vec![next],
            })
            .filter_map(|next| match next {
                Next::Node(place) if place < n_places => Some(course.square_of(place)),
                _ => None,
            });
        let first = ends.next();
        if first != Some(course.last()) && ends.all(|end| Some(end) == first) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A breadth-first search of everyone's places and whose turn it is.
fn search_positions(
    course: &Course,
    n_players: usize,
    progress: &mut Progress,
) -> Result<Option<u64>> {
    if n_players.saturating_mul(course.n_spots() as usize - 1) > MOST_SEARCHED / 16 {
        return Ok(None);
    }
    let starts: Vec<u32> = (0..n_players).map(|seat| course.homes.of(seat)).collect();
    let matrices = (0..n_players).map(|seat| TurnMatrix::new(course, seat, progress));
    let matrices = matrices.collect::<Result<Vec<_>>>()?;
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(0, starts)]));
    while let Some((turns, places)) = queue.pop_front() {
        let mover = (turns % n_players as u64) as usize;
        for &(end, _) in matrices[mover].row(places[mover] as usize) {
            if end == course.last() {
                return Ok(Some(turns + 1));
            }
            progress.spend(10 * n_players)?;
            let square = course.square_of(end);
            let stands = |(seat, &place)| course.bumped(seat, place, square).unwrap_or(place);
            let mut after: Vec<u32> = places.iter().enumerate().map(stands).collect();
            after[mover] = end;
            if seen.insert((mover, after.clone())) {
                queue.push_back((turns + 1, after));
            }
            if seen.len() * n_players > MOST_SEARCHED {
                return Ok(None);
            }
        }
    }
    Err(Error::EndlessBumps)
}
