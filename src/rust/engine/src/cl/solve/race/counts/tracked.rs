//! The chance of each position together with one player's count of one kind of jump.

use std::collections::BTreeMap;

use super::super::NEGLIGIBLE;
use crate::cl::rules::{Course, JumpKind};
use crate::{memory, Limit, Progress, Result};

/// Counts and long turns are followed until they have less than this share of the chance.
const LEAST_SHARE: f64 = 1e-24;

/// For each place, where a turn from there ends, how many jumps it counts, and its chance.
pub(super) struct Turns {
    rows: Vec<Vec<(u32, usize, f64)>>,
    most: usize,
    pub n_entries: u64,
}

impl Turns {
    /// The turns of `seat`, which count jumps of this `kind`, or none.
    pub fn new(
        course: &Course,
        seat: usize,
        kind: Option<JumpKind>,
        progress: &mut Progress,
    ) -> Result<Self> {
        let (mut turns, home) =
            (Self { rows: Vec::new(), most: 0, n_entries: 0 }, course.rules.start.of(seat));
        for began in 0..course.n_places() {
            let (mut ends, mut spinning) = (BTreeMap::new(), BTreeMap::from([((began, 0), 1.0)]));
            while began != course.last() && spinning.values().sum::<f64>() >= LEAST_SHARE {
                for ((node, count), prob) in std::mem::take(&mut spinning) {
                    progress.spend(10 * course.ways(seat, node).len())?;
                    for &(way, chance) in course.ways(seat, node) {
                        let (step, to) = course.follow([home, began], node, way);
                        let jumps = match kind {
                            Some(JumpKind::Chute) => step.chutes,
                            Some(JumpKind::Ladder) => step.ladders,
                            None => 0,
                        };
                        let sums = if to < course.n_places() { &mut ends } else { &mut spinning };
                        *sums.entry((to, count + jumps as usize)).or_insert(0.0) += prob * chance;
                    }
                }
            }
            turns.most = ends.keys().fold(turns.most, |most, &(_, count)| most.max(count));
            turns.n_entries += ends.len() as u64;
            Limit::CountsEntries.check(turns.n_entries.max(1))?;
            let row = ends.into_iter().map(|((to, count), prob)| (to, count, prob)).collect();
            memory::push(&mut turns.rows, row)?;
        }
        Ok(turns)
    }
}

/// A row of chances for each position, with a column for each count.
pub(super) struct Tracked {
    probs: Vec<f64>,
    next: Vec<f64>,
    pub width: usize,
    /// The highest columns, which are kept empty so that no turn can count past them.
    spare: usize,
}

impl Tracked {
    /// A game that begins in the position `first`, and whose jumps are counted by `turns`.
    pub fn new(n_positions: usize, first: usize, turns: &Turns) -> Result<Self> {
        let (spare, width) = (turns.most, turns.most + 1);
        Limit::CountsEntries.check((n_positions * width) as u64)?;
        let mut probs = memory::filled(0.0, n_positions * width)?;
        probs[first * width] = 1.0;
        Ok(Self { next: memory::filled(0.0, probs.len())?, probs, width, spare })
    }

    /// The chance of each count, while nobody has won.
    pub fn by_count(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.width];
        self.probs.chunks_exact(self.width).for_each(|row| add_to(&mut sums, 1.0, row));
        sums
    }

    /// Plays a turn for the player whose place is the digit with this `stride` in a position of
    /// this `base`. Returns the chance that it wins, for each count.
    pub fn take_turn(
        &mut self,
        turns: &Turns,
        [stride, base, last]: [usize; 3],
        progress: &mut Progress,
    ) -> Result<Vec<f64>> {
        let (width, block) = (self.width, stride * self.width);
        let (mut wins, span) = (vec![0.0; width], block * base);
        self.next.fill(0.0);
        for (probs, next) in self.probs.chunks_exact(span).zip(self.next.chunks_exact_mut(span)) {
            for (probs, row) in probs.chunks_exact(block).zip(&turns.rows) {
                if probs.iter().all(|&prob| prob == 0.0) {
                    continue;
                }
                progress.spend(row.len() * (1 + block / 8))?;
                for &(to, count, chance) in row {
                    if to as usize == last {
                        probs
                            .chunks_exact(width)
                            .for_each(|row| add_to(&mut wins[count..], chance, row));
                    } else {
                        add_to(&mut next[to as usize * block..][count..block], chance, probs);
                    }
                }
            }
        }
        std::mem::swap(&mut self.probs, &mut self.next);
        Ok(wins)
    }

    /// Moves all the chances of one position to another, or else drops them.
    pub fn send(&mut self, from: u32, to: Option<u32>) {
        for count in 0..self.width {
            let prob = std::mem::take(&mut self.probs[from as usize * self.width + count]);
            if let Some(to) = to {
                self.probs[to as usize * self.width + count] += prob;
            }
        }
    }

    /// Makes room for the jumps of another turn, and drops negligible chances.
    pub fn make_room(&mut self) -> Result<()> {
        let (sums, n_positions) = (self.by_count(), self.probs.len() / self.width);
        let least = LEAST_SHARE * sums.iter().sum::<f64>();
        let used = sums.iter().rposition(|&sum| sum > least).map_or(1, |most| most + 1);
        let width = self.width.max((used + self.spare).next_multiple_of(8));
        if width > self.width {
            Limit::CountsEntries.check((n_positions * width) as u64)?;
            self.next = memory::filled(0.0, n_positions * width)?;
        }
        for (new, old) in self.next.chunks_exact_mut(width).zip(self.probs.chunks_exact(self.width))
        {
            new[used..].fill(0.0);
            for (new, &old) in new[..used].iter_mut().zip(old) {
                *new = if old < NEGLIGIBLE { 0.0 } else { old };
            }
        }
        std::mem::swap(&mut self.probs, &mut self.next);
        if width > self.width {
            (self.next, self.width) = (memory::filled(0.0, self.probs.len())?, width);
        }
        Ok(())
    }
}

/// Adds `factor` times each of `terms` to `sums`, as far as both go.
#[inline(always)]
pub(super) fn add_to(sums: &mut [f64], factor: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}
