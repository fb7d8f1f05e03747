//! The chances under the rule `bump`, from the value of every joint position.
//!
//! A position's value is the chance of some outcome from there. The values with one more turn to
//! go are means of those that the turn can lead to.

use super::super::joint::{Joint, Mover};
use super::super::{NEGLIGIBLE, TOLERANCE};
use super::Moment;
use crate::cl::setup::Setup;
use crate::{memory, Progress, Result};

pub(super) fn chances(
    setup: &Setup,
    moments: &[Moment],
    progress: &mut Progress,
) -> Result<Vec<f64>> {
    let (n, mut joint) = (setup.n_players, Joint::new(setup, progress)?);
    let mut chances = memory::filled(0.0, moments.len() * n)?;
    let mut values = memory::filled(0.0, moments.len())?;
    let mut back = Backwards { joint: &mut joint, last: setup.course.last(), moments };
    // How far ahead must one look, until no game is still going on?
    let mut n_rounds = 0;
    back.joint.probs.fill(1.0);
    loop {
        back.round(None, n_rounds, &mut values, progress)?;
        let is_open =
            |(moment, &value): (&Moment, &f64)| moment.rounds_left > n_rounds && value > TOLERANCE;
        if !moments.iter().zip(&values).any(is_open) {
            break;
        }
        n_rounds += 1;
    }
    for winner in 0..n {
        back.joint.probs.fill(0.0);
        for rounds_left in 0..=n_rounds {
            back.round(Some(winner), rounds_left, &mut values, progress)?;
        }
        chances.iter_mut().skip(winner).step_by(n).zip(&values).for_each(|(to, &from)| *to = from);
    }
    Ok(chances)
}

/// The values are kept in the joint race's `probs`.
struct Backwards<'a, 'b> {
    joint: &'a mut Joint<'b>,
    last: u32,
    moments: &'a [Moment],
}

impl Backwards<'_, '_> {
    /// Goes back through a round that has `rounds_left` after it, and notes the `values` of the
    /// moments that have so many. The outcome is that `winner` wins, or else that the game goes on.
    fn round(
        &mut self,
        winner: Option<usize>,
        rounds_left: u32,
        values: &mut [f64],
        progress: &mut Progress,
    ) -> Result<()> {
        for seat in (0..self.joint.movers.len()).rev() {
            let reward = f64::from(winner == Some(seat));
            self.undo_bumps(seat);
            for (moment, value) in self.moments.iter().zip(&mut *values) {
                if moment.seat == seat && moment.rounds_left >= rounds_left {
                    *value = self.value_of(moment, reward);
                }
            }
            progress.spend(self.moments.len())?;
            self.undo_turn(seat, reward, progress)?;
        }
        Ok(())
    }

    fn undo_bumps(&mut self, seat: usize) {
        let Joint { probs, dead_ends, movers, .. } = self.joint;
        dead_ends.iter().for_each(|&position| probs[position as usize] = 0.0);
        for &(before, after) in &movers[seat].bumps {
            probs[before as usize] = probs[after as usize];
        }
    }

    fn value_of(&self, moment: &Moment, reward: f64) -> f64 {
        let Joint { probs, movers, .. } = &*self.joint;
        let others: usize = (0..movers.len())
            .filter(|&seat| seat != moment.seat)
            .map(|seat| moment.places[seat] as usize * movers[seat].stride)
            .sum();
        let value = |to: u32| match to == self.last {
            true => reward,
            false => probs[others + to as usize * movers[moment.seat].stride],
        };
        moment.ends.iter().map(|&(to, chance)| chance * value(to)).sum()
    }

    fn undo_turn(&mut self, seat: usize, reward: f64, progress: &mut Progress) -> Result<()> {
        let Joint { probs, next, movers, base, .. } = self.joint;
        let Mover { matrix, stride, .. } = &movers[seat];
        let span = stride * *base;
        for (after, before) in probs.chunks_exact(span).zip(next.chunks_exact_mut(span)) {
            for (from, sums) in before.chunks_exact_mut(*stride).enumerate() {
                let row = matrix.row(from);
                progress.spend(1 + row.len() * stride / 4)?;
                if let [sum] = sums {
                    let value = |to| if to == self.last { reward } else { after[to as usize] };
                    *sum = row.iter().map(|&(to, chance)| chance * value(to)).sum();
                    continue;
                }
                sums.fill(0.0);
                for &(to, chance) in row {
                    if to == self.last {
                        sums.iter_mut().for_each(|sum| *sum += chance * reward);
                    } else {
                        let values = &after[to as usize * stride..];
                        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += chance * value);
                    }
                }
            }
            before.iter_mut().for_each(|sum| *sum = if *sum < NEGLIGIBLE { 0.0 } else { *sum });
        }
        std::mem::swap(probs, next);
        Ok(())
    }
}
