//! Every spin from every node, looked up in place of [`crate::cl::Course::spin`].
//!
//! A *row* is a node of one seat, or of all if they have the same spinners. First come the
//! places before the last square, then the last square, and then the middles of turns. A
//! *state* is where a row begins in the table, so `state + spin` is the index of a move.
//!
//! Most rows are the row before, moved on by one: a 2 from square 50 goes where a 3 does from 49.
//! Such rows overlap, which keeps a large board's table in the processor's caches.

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
    /// The state of each row, and the row of each state up to the goal.
    pub(super) states: Vec<u32>,
    row_numbers: Vec<u32>,
    /// The state of the last square. A turn has ended in any state up to this one.
    pub(super) goal: u32,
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
    /// The most moves that a course's table can have.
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
        let (spinners, goal) = (&course.spinners, Self::goal_row(course) as usize);
        let home_row = |seat| row_of(course, spinners.kind_of(seat), course.homes.of(seat));
        let mut table = Self {
            next: Vec::new(),
            jumps: Vec::new(),
            rows: memory::filled(Row::default(), goal + 1)?,
            homes: (0..setup.n_players).map(home_row).collect(),
            states: memory::filled(0, n_rows(course))?,
            row_numbers: Vec::new(),
            goal: 0,
        };
        let mut nodes = memory::filled((0, 0), n_rows(course))?;
        for seat in 0..spinners.n_kinds() {
            for (place, &standing) in (0..).zip(setup.standings(seat)) {
                let row = Row { place, square: course.square_of(place), standing };
                table.rows[row_of(course, seat, place) as usize] = row;
            }
            for node in 0..course.n_nodes() as u32 {
                nodes[row_of(course, seat, node) as usize] = (seat, node);
            }
        }
        let n_faces = spinners.dealer.n_faces as usize;
        let (mut next, mut jumps) =
            (vec![0; n_faces], vec![[0; 2]; if keep { n_faces } else { 0 }]);
        for (row, (seat, node)) in nodes.into_iter().enumerate() {
            progress.spend(n_faces)?;
            // The last square has no moves, and may as well repeat the row before.
            if course.square_of(node) != course.last() {
                table.find_moves(course, (seat, node), &mut next, &mut jumps)?;
            }
            table.states[row] = table.add_row(&next, &jumps)?;
        }

        // So far, every move leads to the number of a row.
        for to in table.next.iter_mut().chain(&mut table.homes).filter(|to| **to < BEGAN) {
            *to = table.states[*to as usize];
        }
        table.goal = table.states[goal];
        table.row_numbers = memory::filled(0, table.goal as usize + 1)?;
        for (row, &state) in (0..).zip(&table.states[..=goal]) {
            table.row_numbers[state as usize] = row;
        }
        Ok(table)
    }

    /// Writes the row to which each spin leads from a node, and its jumps if there is room.
    fn find_moves(
        &self,
        course: &Course,
        (seat, node): (usize, u32),
        rows: &mut [u32],
        jumps: &mut [[u32; 2]],
    ) -> Result<()> {
        let (spinners, spot) = (&course.spinners, course.spot_of(node));
        let faces = spinners.of(seat, course.square_of(node)).on_wheel();
        for (position, (&face, row)) in faces.iter().zip(rows).enumerate() {
            let pick = |ends: &[f64]| Ok(outcome_at(ends, spinners.luck_at(position)));
            let (step, next) = course.next(seat, node, course.way(spot, face, pick)?);
            *row = match next {
                Next::Node(node) => row_of(course, seat, node),
                Next::Home if spinners.n_kinds() > 1 => self.homes[seat],
                Next::Home => HOME,
                Next::Began => BEGAN,
            };
            if let Some(jumps) = jumps.get_mut(position) {
                *jumps = [step.chutes, step.ladders];
            }
        }
        Ok(())
    }

    /// Adds a row's moves, or only its last if the table ends with the others. Returns its state.
    fn add_row(&mut self, next: &[u32], jumps: &[[u32; 2]]) -> Result<u32> {
        let but_last = next.len() - 1;
        let overlaps = !self.next.is_empty()
            && self.next.ends_with(&next[..but_last])
            && (jumps.is_empty() || self.jumps.ends_with(&jumps[..but_last]));
        let first = if overlaps { but_last } else { 0 };
        memory::extend(&mut self.next, &next[first..])?;
        memory::extend(&mut self.jumps, jumps.get(first..).unwrap_or_default())?;
        Ok((self.next.len() - next.len()) as u32)
    }

    /// The number of the row of a state that is at most the goal.
    #[inline(always)]
    pub(super) fn row_number(&self, state: u32) -> u32 {
        self.row_numbers[state as usize]
    }

    /// The row of a state that is at most the goal.
    #[inline(always)]
    pub(super) fn row(&self, state: u32) -> Row {
        self.rows[self.row_number(state) as usize]
    }
}
