//! One player's distribution over the squares, advanced a turn at a time.

use crate::cl::reach::Standing;
use crate::cl::Setup;
use crate::{memory, Progress, Result};

/// Probabilities below this are dropped: arithmetic on subnormal numbers is very slow.
const NEGLIGIBLE: f64 = 1e-290;

/// Consecutive squares that one face moves to consecutive cells.
struct Run {
    from: u32,
    to: u32,
    len: u32,
    face: u32,
}

/// Where the players who were still in the race are, one turn later.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    pub won: f64,
    pub stuck: f64,
    pub near: f64,
    pub racing: f64,
}

/// The sparse transition matrix, as runs of moves and then jumps, with a vector.
pub(super) struct Chain<'a> {
    setup: &'a Setup,
    runs: Vec<Run>,
    jumps: Vec<(usize, usize)>,
    /// The probability of standing on each square after the latest turn.
    pub squares: Vec<f64>,
    /// Two cells a square: the first half is before jumps are taken, the second after.
    cells: Vec<f64>,
}

impl<'a> Chain<'a> {
    pub fn new(setup: &'a Setup, progress: &mut Progress) -> Result<Self> {
        let course = &setup.course;
        let (last, mut runs) = (course.last(), Vec::<Run>::new());
        for (face, &(spin, _)) in (0..).zip(course.spinner.distinct()) {
            progress.spend(last as usize)?;
            for from in 0..last {
                let step = course.step(from, spin);
                let follows_board = step.square == course.board.leads_to(step.landed);
                let to = if follows_board { step.landed } else { last + 1 + step.square };
                match runs.last_mut() {
                    Some(run) if run.face == face && run.to + run.len == to => run.len += 1,
                    _ => memory::push(&mut runs, Run { from, to, len: 1, face })?,
                }
            }
        }
        let jumps = course.board.jumps().map(|(from, to)| (from as usize, to as usize)).collect();
        let squares = memory::filled(0.0, last as usize + 1)?;
        let mut chain =
            Self { setup, runs, jumps, cells: memory::filled(0.0, 2 * squares.len())?, squares };
        chain.restart();
        Ok(chain)
    }

    /// Puts the player back on the starting square, and says how that stands.
    pub fn restart(&mut self) -> Turn {
        self.cells.fill(0.0);
        self.cells[self.setup.course.rules.start as usize] = 1.0;
        self.collect()
    }

    /// Plays a turn for the players who are neither home nor stuck, scaled by `scale`.
    pub fn advance(&mut self, scale: f64, progress: &mut Progress) -> Result<Turn> {
        for (prob, standing) in self.squares.iter_mut().zip(&self.setup.standings) {
            *prob = if standing.is_live() && *prob > NEGLIGIBLE { *prob * scale } else { 0.0 };
        }
        let faces = self.setup.course.spinner.distinct();
        for run in &self.runs {
            let (len, (_, chance)) = (run.len as usize, faces[run.face as usize]);
            let sources = &self.squares[run.from as usize..][..len];
            for (cell, prob) in self.cells[run.to as usize..][..len].iter_mut().zip(sources) {
                *cell += chance * prob;
            }
            progress.spend(1 + len / 4)?;
        }
        let (before, after) = self.cells.split_at_mut(self.squares.len());
        for &(from, to) in &self.jumps {
            after[to] += std::mem::take(&mut before[from]);
        }
        Ok(self.collect())
    }

    /// Empties the cells into `squares`, and sums them by standing.
    fn collect(&mut self) -> Turn {
        let (before, after) = self.cells.split_at_mut(self.squares.len());
        for ((prob, before), after) in self.squares.iter_mut().zip(before).zip(after) {
            *prob = std::mem::take(before) + std::mem::take(after);
        }
        let mut turn = Turn::default();
        for (&prob, standing) in self.squares.iter().zip(&self.setup.standings) {
            match standing {
                Standing::Racing | Standing::Unreachable => turn.racing += prob,
                Standing::Near => turn.near += prob,
                Standing::Stuck => turn.stuck += prob,
                Standing::Won => turn.won += prob,
            }
        }
        turn
    }
}
