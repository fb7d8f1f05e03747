//! One player's transition matrix: where a whole turn ends, from each square.

use super::{Course, OnStreak, Turn};
use crate::{memory, Limit, Progress, Result};

/// A turn with no limit on its spins is followed until it has less than this chance of
/// going on, which is far below the rounding error of the chances that remain.
const LEAST_CHANCE: f64 = 1e-20;

/// Chances by square, which can be listed and cleared without visiting every square.
struct SparseVector {
    probs: Vec<f64>,
    used: Vec<u32>,
}

impl SparseVector {
    fn new(course: &Course) -> Result<Self> {
        Ok(Self { probs: memory::filled(0.0, course.last() as usize + 1)?, used: Vec::new() })
    }

    fn add(&mut self, square: u32, prob: f64) -> Result<()> {
        let sum = &mut self.probs[square as usize];
        if *sum == 0.0 && prob > 0.0 {
            memory::push(&mut self.used, square)?;
        }
        *sum += prob;
        Ok(())
    }

    fn drain_into(&mut self, entries: &mut Vec<(u32, f64)>) -> Result<()> {
        self.used.sort_unstable();
        self.used.drain(..).try_for_each(|square| {
            memory::push(entries, (square, std::mem::take(&mut self.probs[square as usize])))
        })
    }
}

/// A sparse matrix with a row for each square before the last.
#[derive(Clone, Debug)]
pub struct TurnMatrix {
    /// Where each row begins in `entries`, and where the last one ends.
    offsets: Vec<usize>,
    entries: Vec<(u32, f64)>,
}

impl TurnMatrix {
    /// The matrix of a player whose own start is `home`.
    pub fn new(course: &Course, home: u32, progress: &mut Progress) -> Result<Self> {
        let mut matrix = Self { offsets: vec![0], entries: Vec::new() };
        let (mut ends, mut going_on) = (SparseVector::new(course)?, SparseVector::new(course)?);
        let faces = course.spinner.distinct();
        for began in 0..course.last() {
            let (mut turn, mut spinning) = (Turn::begin(home, began), vec![(began, 1.0)]);
            while spinning.iter().map(|(_, prob)| prob).sum::<f64>() >= LEAST_CHANCE {
                let stage = turn.stage;
                for (square, prob) in spinning.drain(..) {
                    progress.spend(2 * faces.len())?;
                    for &(face, chance) in faces {
                        let (step, rest) = course.spin(Turn { square, stage, ..turn }, face);
                        let sums = if rest.is_some() { &mut going_on } else { &mut ends };
                        sums.add(step.square, prob * chance)?;
                        turn = rest.unwrap_or(turn);
                    }
                }
                going_on.drain_into(&mut spinning)?;
            }
            ends.drain_into(&mut matrix.entries)?;
            Limit::TurnEnds.check(matrix.entries.len() as u64)?;
            memory::push(&mut matrix.offsets, matrix.entries.len())?;
        }
        Ok(matrix)
    }

    /// Each square on which a turn from `from` can end, with its chance, in order.
    #[inline]
    pub fn row(&self, from: usize) -> &[(u32, f64)] {
        &self.entries[self.offsets[from]..self.offsets[from + 1]]
    }
}

/// The dense matrix over squares 0 to the last, by columns. Bumps are left out.
pub fn transitions(course: &Course, progress: &mut Progress) -> Result<Vec<f64>> {
    Limit::SquaresInMatrix.check(course.last().into())?;
    let restarts = course.rules.streak.is_some() && course.rules.on_streak == OnStreak::Restart;
    let sparse =
        TurnMatrix::new(course, if restarts { course.only_start()? } else { 0 }, progress)?;
    let size = course.last() as usize + 1;
    let mut matrix = memory::filled(0.0, size * size)?;
    for from in 0..size - 1 {
        progress.spend(10 * sparse.row(from).len())?;
        for &(to, prob) in sparse.row(from) {
            matrix[to as usize * size + from] = prob;
        }
    }
    matrix[size * size - 1] = 1.0;
    Ok(matrix)
}
