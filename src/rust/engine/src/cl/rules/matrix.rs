//! One player's transition matrix: where a whole turn ends, from each place.

use super::Course;
use crate::{memory, Limit, Progress, Result};

/// A turn with no limit on its spins is followed until it has less than this chance of
/// going on, which is far below the rounding error of the chances that remain.
const LEAST_CHANCE: f64 = 1e-20;

/// Chances by node, which can be listed and cleared without visiting every node.
struct SparseVector {
    probs: Vec<f64>,
    used: Vec<u32>,
}

impl SparseVector {
    fn new(len: usize) -> Result<Self> {
        Ok(Self { probs: memory::filled(0.0, len)?, used: Vec::new() })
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

/// Works out where one player's turns end.
pub(crate) struct TurnEnds<'a> {
    course: &'a Course,
    ends: SparseVector,
    going_on: SparseVector,
}

impl<'a> TurnEnds<'a> {
    pub fn new(course: &'a Course) -> Result<Self> {
        let ends = SparseVector::new(course.n_places() as usize)?;
        Ok(Self { course, ends, going_on: SparseVector::new(course.n_nodes())? })
    }

    /// Adds to `entries` each place in which `seat` can end a turn that `began` in one place and
    /// has come to `node`, with its chance.
    pub fn list(
        &mut self,
        seat: usize,
        [began, node]: [u32; 2],
        entries: &mut Vec<(u32, f64)>,
        progress: &mut Progress,
    ) -> Result<()> {
        let Self { course, ends, going_on } = self;
        let (home, n_places) = (course.rules.start.of(seat), course.n_places());
        let mut spinning = vec![(node, 1.0)];
        while spinning.iter().map(|(_, prob)| prob).sum::<f64>() >= LEAST_CHANCE {
            for (node, prob) in spinning.drain(..) {
                let ways = course.ways(seat, node);
                progress.spend(2 * ways.len())?;
                for &(way, chance) in ways {
                    let to = course.follow([home, began], node, way).1;
                    let sums = if to < n_places { &mut *ends } else { &mut *going_on };
                    sums.add(to, prob * chance)?;
                }
            }
            going_on.drain_into(&mut spinning)?;
        }
        ends.drain_into(entries)
    }
}

/// A sparse matrix with a row for each place. The last square's is empty.
#[derive(Clone, Debug)]
pub struct TurnMatrix {
    /// Where each row begins in `entries`, and where the last one ends.
    offsets: Vec<usize>,
    entries: Vec<(u32, f64)>,
}

impl TurnMatrix {
    /// The matrix of the player in `seat`.
    pub fn new(course: &Course, seat: usize, progress: &mut Progress) -> Result<Self> {
        let mut matrix = Self { offsets: vec![0], entries: Vec::new() };
        let mut ends = TurnEnds::new(course)?;
        for began in 0..course.n_places() {
            if began != course.last() {
                ends.list(seat, [began, began], &mut matrix.entries, progress)?;
            }
            Limit::TurnEnds.check(matrix.entries.len() as u64)?;
            memory::push(&mut matrix.offsets, matrix.entries.len())?;
        }
        Ok(matrix)
    }

    /// Each place in which a turn from `from` can end, with its chance, in order.
    #[inline]
    pub fn row(&self, from: usize) -> &[(u32, f64)] {
        &self.entries[self.offsets[from]..self.offsets[from + 1]]
    }
}

/// The dense matrix over the places, by columns. Bumps are left out.
pub fn transitions(course: &Course, progress: &mut Progress) -> Result<Vec<f64>> {
    let (last, size) = (course.last() as usize, course.n_places() as usize);
    Limit::SquaresInMatrix.check(size as u64 - 1)?;
    if course.rules.restarts() {
        course.only_start()?;
    }
    course.check_one_kind()?;
    let sparse = TurnMatrix::new(course, 0, progress)?;
    let mut matrix = memory::filled(0.0, size * size)?;
    for from in 0..size {
        progress.spend(10 * sparse.row(from).len())?;
        for &(to, prob) in sparse.row(from) {
            matrix[to as usize * size + from] = prob;
        }
    }
    matrix[last * size + last] = 1.0;
    Ok(matrix)
}
