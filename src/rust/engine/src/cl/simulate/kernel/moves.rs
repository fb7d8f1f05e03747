//! Every spin from every node, looked up in place of [`crate::cl::Course::spin`].
//!
//! A *row* is a node of one seat, or of all if they have the same spinners. First come the
//! places before the last square, then the last square, and then the middles of turns. A
//! *state* is a row times the size of the wheel, so `state + spin` indexes the table.

use crate::cl::rules::{outcome_at, Course, Next};
use crate::cl::setup::{Setup, Standing};
use crate::{memory, Progress, Result};

/// Past this many moves, the table would take too much memory.
const MOST_MOVES: usize = 1 << 24;

/// In place of a state: the turn ends on the player's own start.
pub(super) const HOME: u32 = u32::MAX;
/// In place of a state: the turn ends where it began.
pub(super) const BEGAN: u32 = u32::MAX - 1;

/// What the row of a place stands for.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub place: u32,
    pub square: u32,
    pub standing: Standing,
}

pub(crate) struct MoveTable {
    /// The state after each move.
    pub(super) next: Vec<u32>,
    /// The chutes and the ladders of each move, if games are kept. Otherwise empty.
    pub(super) jumps: Vec<[u32; 2]>,
    /// The rows up to the last square's.
    pub(super) rows: Vec<Row>,
    /// The state of each seat's start.
    pub(super) homes: Vec<u32>,
    pub(super) n_faces: u32,
    /// The state of the last square. A turn has ended in any state up to this one.
    pub(super) goal: u32,
    /// 2³² over the number of faces, to turn states into rows without dividing.
    per_face: u64,
}

fn n_rows(course: &Course) -> usize {
    course.spinners.n_kinds() * (course.n_nodes() - 1) + 1
}

#[inline(always)]
fn row_of(course: &Course, kind: usize, node: u32) -> u32 {
    let (n_places, kind) = (course.n_places(), kind as u32);
    let goal = course.spinners.n_kinds() as u32 * (n_places - 1);
    match node.checked_sub(n_places) {
        None if node == course.last() => goal,
        None => kind * (n_places - 1) + node - u32::from(node > course.last()),
        Some(later) => goal + 1 + kind * (course.n_nodes() as u32 - n_places) + later,
    }
}

impl MoveTable {
    /// The number of moves in a course's table.
    pub fn n_moves(course: &Course) -> usize {
        n_rows(course).saturating_mul(course.spinners.dealer.n_faces as usize)
    }

    /// Whether the table is small enough to build.
    pub fn fits(course: &Course) -> bool {
        Self::n_moves(course) <= MOST_MOVES
    }

    /// The row of the last square.
    pub fn goal_row(course: &Course) -> u32 {
        row_of(course, 0, course.last())
    }

    pub fn new(setup: &Setup, keep: bool, progress: &mut Progress) -> Result<Self> {
        let course = &setup.course;
        let (spinners, len) = (&course.spinners, Self::n_moves(course));
        let n_faces = spinners.dealer.n_faces;
        let state = |seat, node| row_of(course, spinners.kind_of(seat), node) * n_faces;
        let mut table = Self {
            next: memory::filled(0, len)?,
            jumps: memory::filled([0; 2], if keep { len } else { 0 })?,
            rows: memory::filled(Row::default(), Self::goal_row(course) as usize + 1)?,
            homes: (0..setup.n_players).map(|seat| state(seat, course.homes.of(seat))).collect(),
            n_faces,
            goal: state(0, course.last()),
            per_face: (1_u64 << 32).div_ceil(n_faces.into()),
        };
        for seat in 0..spinners.n_kinds() {
            let home = if spinners.n_kinds() > 1 { table.homes[seat] } else { HOME };
            for (place, &standing) in (0..).zip(setup.standings(seat)) {
                let row = Row { place, square: course.square_of(place), standing };
                table.rows[row_of(course, seat, place) as usize] = row;
            }
            for node in 0..course.n_nodes() as u32 {
                let square = course.square_of(node);
                if square == course.last() {
                    continue;
                }
                let faces = spinners.of(seat, square).on_wheel();
                progress.spend(faces.len())?;
                let (spot, first) = (course.spot_of(node), state(seat, node) as usize);
                for (position, &face) in faces.iter().enumerate() {
                    let pick = |ends: &[f64]| Ok(outcome_at(ends, spinners.luck_at(position)));
                    let (step, next) = course.next(seat, node, course.way(spot, face, pick)?);
                    let index = first + position;
                    table.next[index] = match next {
                        Next::Node(node) => state(seat, node),
                        Next::Home => home,
                        Next::Began => BEGAN,
                    };
                    if let Some(jumps) = table.jumps.get_mut(index) {
                        *jumps = [step.chutes, step.ladders];
                    }
                }
            }
        }
        Ok(table)
    }

    /// The number of the row of a state.
    #[inline(always)]
    pub(super) fn row_number(&self, state: u32) -> u32 {
        ((u64::from(state) * self.per_face) >> 32) as u32
    }

    /// The row of a state that is at most the goal.
    #[inline(always)]
    pub(super) fn row(&self, state: u32) -> Row {
        self.rows[self.row_number(state) as usize]
    }
}
