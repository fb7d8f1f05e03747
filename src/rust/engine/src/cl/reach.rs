//! What is possible on a course, whatever the probabilities.
//!
//! Only forward moves are followed, so memory is linear in the squares.

use super::Course;
use crate::{memory, Progress, Result};

/// What a square means to a player who stands on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// No player can get here.
    #[default]
    Unreachable,
    /// The last square cannot be reached from here.
    Stuck,
    /// The last square can be reached, but not with one spin.
    Racing,
    /// One spin could win.
    Near,
    /// The last square.
    Won,
}

impl Standing {
    /// Whether a player here has not won, and still can.
    pub(crate) fn is_live(self) -> bool {
        matches!(self, Self::Racing | Self::Near)
    }
}

/// A square whose exits the depth-first search is trying.
#[derive(Clone, Copy)]
struct Visit {
    square: u32,
    next_face: usize,
    /// The earliest-seen open square known to be reachable from here.
    low: u32,
}

/// Classifies every square, by Tarjan's search for strongly connected components:
/// the squares of a component can all finish, or none can.
pub(crate) fn standings(course: &Course, progress: &mut Progress) -> Result<Vec<Standing>> {
    const CLOSED: u32 = u32::MAX;
    let (last, faces) = (course.last() as usize, course.spinner.distinct());
    let mut standing = memory::filled(Standing::Unreachable, last + 1)?;
    let mut seen_at = memory::filled(0, last + 1)?;
    (standing[last], seen_at[last]) = (Standing::Won, CLOSED);
    let (mut path, mut open, mut clock) = (Vec::new(), Vec::new(), 0);
    let mut entering = Some(course.rules.start);
    loop {
        if let Some(square) = entering.take() {
            clock += 1;
            (standing[square as usize], seen_at[square as usize]) = (Standing::Stuck, clock);
            memory::push(&mut open, square as usize)?;
            memory::push(&mut path, Visit { square, next_face: 0, low: clock })?;
            progress.spend(faces.len())?;
        }
        let Some(visit) = path.last_mut() else { return Ok(standing) };
        let here = visit.square as usize;
        if let Some(&(face, _)) = faces.get(visit.next_face) {
            let there = course.step(visit.square, face).square;
            // An unseen exit is explored first, then looked at again.
            if seen_at[there as usize] == 0 {
                entering = Some(there);
                continue;
            }
            visit.next_face += 1;
            visit.low = visit.low.min(seen_at[there as usize]);
            standing[here] = standing[here].max(match standing[there as usize] {
                Standing::Won => Standing::Near,
                other => other.min(Standing::Racing),
            });
            continue;
        }
        let low = visit.low;
        path.pop();
        if low == seen_at[here] {
            // `here` is its component's root, and has heard from every member.
            let shared = standing[here].min(Standing::Racing);
            while let Some(member) = open.pop() {
                (standing[member], seen_at[member]) = (standing[member].max(shared), CLOSED);
                if member == here {
                    break;
                }
            }
        } else if let Some(parent) = path.last_mut() {
            parent.low = parent.low.min(low);
        }
    }
}

/// The fewest turns in which one player can win, by breadth-first search.
pub(crate) fn fewest_turns(course: &Course, progress: &mut Progress) -> Result<Option<u32>> {
    let mut seen = memory::filled(false, course.last() as usize + 1)?;
    let mut queue = vec![(course.rules.start, 0)];
    let mut next = 0;
    while let Some(&(from, turns)) = queue.get(next) {
        next += 1;
        progress.spend(course.spinner.distinct().len())?;
        for (step, _) in course.exits(from) {
            if step.square == course.last() {
                return Ok(Some(turns + 1));
            }
            if !std::mem::replace(&mut seen[step.square as usize], true) {
                memory::push(&mut queue, (step.square, turns + 1))?;
            }
        }
    }
    Ok(None)
}
