//! Every spin from every node, looked up in place of [`crate::cl::Course::spin`].
//!
//! A *state* is a node times the number of faces, so `state + spin` indexes the table.
//! The states of the squares before the last are below the goal's, and all others above.

use crate::cl::rules::{Course, Next};
use crate::{memory, Progress, Result};

/// Past this many moves, the table would take too much memory.
const MOST_MOVES: usize = 1 << 24;

/// In place of a state: the turn ends on the player's own start.
pub(super) const HOME: u32 = u32::MAX;
/// In place of a state: the turn ends where it began.
pub(super) const BEGAN: u32 = u32::MAX - 1;

pub(crate) struct MoveTable {
    /// The state after each move.
    pub(super) next: Vec<u32>,
    /// The chutes and the ladders of each move, if games are kept. Otherwise empty.
    pub(super) jumps: Vec<[u32; 2]>,
    pub(super) n_faces: u32,
    /// The state of the last square.
    pub(super) goal: u32,
    /// 2³² over the number of faces, to turn states into squares without dividing.
    per_face: u64,
}

impl MoveTable {
    /// The number of moves in a course's table.
    pub fn n_moves(course: &Course) -> usize {
        course.n_nodes().saturating_mul(course.spinner.faces().len())
    }

    /// Whether the table is small enough to build.
    pub fn fits(course: &Course) -> bool {
        Self::n_moves(course) <= MOST_MOVES
    }

    pub fn new(course: &Course, keep: bool, progress: &mut Progress) -> Result<Self> {
        let (faces, len) = (course.spinner.faces(), Self::n_moves(course));
        let n_faces = faces.len() as u32;
        let mut table = Self {
            next: memory::filled(0, len)?,
            jumps: memory::filled([0; 2], if keep { len } else { 0 })?,
            n_faces,
            goal: course.last() * n_faces,
            per_face: (1_u64 << 32).div_ceil(n_faces.into()),
        };
        let is_over = |node: &u32| node % (course.last() + 1) == course.last();
        for node in (0..course.n_nodes() as u32).filter(|node| !is_over(node)) {
            progress.spend(faces.len())?;
            for (index, &face) in ((node * n_faces) as usize..).zip(faces) {
                let (step, next) = course.next(node, face);
                table.next[index] = match next {
                    Next::Node(node) => node * n_faces,
                    Next::Home => HOME,
                    Next::Began => BEGAN,
                };
                if let Some(jumps) = table.jumps.get_mut(index) {
                    *jumps = [step.chutes, step.ladders];
                }
            }
        }
        Ok(table)
    }

    /// The square of a state that is at most the goal.
    #[inline(always)]
    pub(super) fn square(&self, state: u32) -> u32 {
        ((u64::from(state) * self.per_face) >> 32) as u32
    }
}
