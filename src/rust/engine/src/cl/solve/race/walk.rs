//! One player's distribution over the places, advanced a turn at a time.

use super::NEGLIGIBLE;
use crate::cl::rules::{Course, TurnMatrix};
use crate::cl::setup::{Setup, Standing};
use crate::{memory, Progress, Result};

/// Consecutive squares that one face moves to consecutive cells.
struct Run {
    from: u32,
    to: u32,
    len: u32,
    face: u32,
}

/// The matrix of a turn of one spin of one spinner, as runs of moves and then jumps. Runs vectorise.
struct Runs {
    runs: Vec<Run>,
    jumps: Vec<(usize, usize)>,
}

impl Runs {
    fn new(course: &Course, seat: usize, progress: &mut Progress) -> Result<Self> {
        let (last, mut runs) = (course.last(), Vec::<Run>::new());
        for (face, &(spin, _)) in (0..).zip(course.ways(seat, 0)) {
            progress.spend(last as usize)?;
            for from in 0..last {
                let step = course.step(from, spin);
                let follows_board = step == course.land_on(step.landed);
                let to = if follows_board { step.landed } else { last + 1 + step.square };
                match runs.last_mut() {
                    Some(run) if run.face == face && run.to + run.len == to => run.len += 1,
                    _ => memory::push(&mut runs, Run { from, to, len: 1, face })?,
                }
            }
        }
        let jump = |(from, _)| (from as usize, course.land_on(from).square as usize);
        Ok(Self { runs, jumps: course.board.jumps().map(jump).collect() })
    }
}

/// The transition matrix, in the quicker form where it has one.
enum Matrix {
    Runs(Runs),
    Rows(TurnMatrix),
}

/// Where the players who were still in the race are, one turn later.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shares {
    pub won: f64,
    pub stuck: f64,
    pub near: f64,
    pub racing: f64,
}

/// The chances of the player in `seat`.
pub(super) struct Walk<'a> {
    pub setup: &'a Setup,
    pub standings: &'a [Standing],
    seat: usize,
    pub home: u32,
    matrix: Matrix,
    /// The probability of standing in each place after the latest turn.
    pub places: Vec<f64>,
    /// Two cells a place: the first half is before jumps are taken, the second after.
    cells: Vec<f64>,
}

impl<'a> Walk<'a> {
    pub fn new(setup: &'a Setup, seat: usize, progress: &mut Progress) -> Result<Self> {
        let course = &setup.course;
        let is_plain = course.rules.on_move.is_none()
            && course.rules.nature().one_spin_a_turn
            && course.spinners.square_counts().next().is_none();
        let matrix = if is_plain {
            Matrix::Runs(Runs::new(course, seat, progress)?)
        } else {
            Matrix::Rows(TurnMatrix::new(course, seat, progress)?)
        };
        let places = memory::filled(0.0, course.n_places() as usize)?;
        let (standings, home) = (setup.standings(seat), course.homes.of(seat));
        let cells = memory::filled(0.0, 2 * places.len())?;
        Ok(Self { setup, standings, seat, home, matrix, cells, places })
    }

    /// Puts the player on the starting square, and says how that stands.
    pub fn restart(&mut self) -> Shares {
        self.cells.fill(0.0);
        self.cells[self.home as usize] = 1.0;
        self.collect()
    }

    /// Calls `visit` with each place in which a turn from `from` can end.
    pub fn each_end(
        &self,
        from: usize,
        progress: &mut Progress,
        mut visit: impl FnMut(usize),
    ) -> Result<()> {
        let course = &self.setup.course;
        match &self.matrix {
            Matrix::Runs(_) => {
                let faces = course.ways(self.seat, 0);
                faces
                    .iter()
                    .for_each(|&(face, _)| visit(course.step(from as u32, face).square as usize));
                progress.spend(faces.len())
            }
            Matrix::Rows(rows) => {
                rows.row(from).iter().for_each(|&(to, _)| visit(to as usize));
                progress.spend(rows.row(from).len())
            }
        }
    }

    /// Plays a turn for the players who are neither home nor stuck, scaled by `scale`.
    pub fn advance(&mut self, scale: f64, progress: &mut Progress) -> Result<Shares> {
        for (prob, standing) in self.places.iter_mut().zip(self.standings) {
            *prob = if standing.is_live() && *prob > NEGLIGIBLE { *prob * scale } else { 0.0 };
        }
        match &self.matrix {
            Matrix::Runs(Runs { runs, jumps }) => {
                let faces = self.setup.course.ways(self.seat, 0);
                for run in runs {
                    let (len, (_, chance)) = (run.len as usize, faces[run.face as usize]);
                    let sources = &self.places[run.from as usize..][..len];
                    for (cell, prob) in self.cells[run.to as usize..][..len].iter_mut().zip(sources)
                    {
                        *cell += chance * prob;
                    }
                    progress.spend(1 + len / 4)?;
                }
                let (before, after) = self.cells.split_at_mut(self.places.len());
                for &(from, to) in jumps {
                    after[to] += std::mem::take(&mut before[from]);
                }
            }
            Matrix::Rows(rows) => {
                for (from, prob) in self.places.iter().enumerate().filter(|(_, prob)| **prob > 0.0)
                {
                    for &(to, chance) in rows.row(from) {
                        self.cells[to as usize] += chance * prob;
                    }
                    progress.spend(rows.row(from).len())?;
                }
            }
        }
        Ok(self.collect())
    }

    /// Empties the cells into `places`, and sums them by standing.
    fn collect(&mut self) -> Shares {
        let (before, after) = self.cells.split_at_mut(self.places.len());
        for ((prob, before), after) in self.places.iter_mut().zip(before).zip(after) {
            *prob = std::mem::take(before) + std::mem::take(after);
        }
        let mut shares = Shares::default();
        for (&prob, standing) in self.places.iter().zip(self.standings) {
            match standing {
                Standing::Racing | Standing::Unreachable => shares.racing += prob,
                Standing::Near => shares.near += prob,
                Standing::Stuck => shares.stuck += prob,
                Standing::Won => shares.won += prob,
            }
        }
        shares
    }
}
