//! The chances of players who never affect each other.
//!
//! A player wins with their *t*-th turn from now if they finish with it, those who move before
//! them have not finished in *t* turns, and those who move after them have not in *t* − 1.

use super::super::independent::Models;
use super::super::{NEGLIGIBLE, TOLERANCE};
use super::Moment;
use crate::cl::rules::TurnMatrix;
use crate::cl::setup::{Setup, Standing};
use crate::{memory, Progress, Result};

/// The chances that a player finishes with exactly some number of turns, that they are then still
/// in the race, and that they are stuck.
#[derive(Clone, Copy, Default)]
struct Fate {
    finishing: f64,
    live: f64,
    stuck: f64,
}

impl Fate {
    fn waiting(self) -> f64 {
        self.live + self.stuck
    }

    /// The fate of a player who is in each of some places with its chance.
    fn mixed(places: &[(u32, f64)], fates: &[Self]) -> Self {
        places.iter().fold(Self::default(), |sum, &(place, chance)| {
            let fate = fates[place as usize];
            Self {
                finishing: sum.finishing + chance * fate.finishing,
                live: sum.live + chance * fate.live,
                stuck: sum.stuck + chance * fate.stuck,
            }
        })
    }
}

/// One kind of player's fate from each place, after the latest turn and before it.
struct Outlook<'a> {
    matrix: TurnMatrix,
    standings: &'a [Standing],
    now: Vec<Fate>,
    before: Vec<Fate>,
}

impl<'a> Outlook<'a> {
    fn new(setup: &'a Setup, seat: usize, progress: &mut Progress) -> Result<Self> {
        let standings = setup.standings(seat);
        let at_once = |&standing: &Standing| Fate {
            finishing: f64::from(standing == Standing::Won),
            live: f64::from(standing.is_live()),
            stuck: f64::from(standing == Standing::Stuck),
        };
        let now: Vec<_> = standings.iter().map(at_once).collect();
        let matrix = TurnMatrix::new(&setup.course, seat, progress)?;
        Ok(Self { matrix, standings, before: now.clone(), now })
    }

    fn look_further(&mut self, progress: &mut Progress) -> Result<()> {
        std::mem::swap(&mut self.now, &mut self.before);
        let flushed = |prob: f64| if prob < NEGLIGIBLE { 0.0 } else { prob };
        for (place, (fate, standing)) in self.now.iter_mut().zip(self.standings).enumerate() {
            let row = self.matrix.row(place);
            progress.spend(row.len())?;
            *fate = if standing.is_live() {
                let Fate { finishing, live, stuck } = Fate::mixed(row, &self.before);
                Fate { finishing: flushed(finishing), live: flushed(live), stuck }
            } else {
                Fate { finishing: 0.0, ..*fate }
            };
        }
        Ok(())
    }
}

impl Moment {
    fn fate_of(&self, seat: usize, fates: &[Fate]) -> Fate {
        if seat == self.seat {
            Fate::mixed(&self.ends, fates)
        } else {
            fates[self.places[seat] as usize]
        }
    }
}

pub(super) fn chances(
    setup: &Setup,
    moments: &[Moment],
    progress: &mut Progress,
) -> Result<Vec<f64>> {
    let (n, Models { models, seats }) = (setup.n_players, Models::of(setup)?);
    let outlooks = models.iter().map(|&seat| Outlook::new(setup, seat, progress));
    let mut outlooks = outlooks.collect::<Result<Vec<_>>>()?;
    let mut chances = memory::filled(0.0, moments.len() * n)?;
    let mut open: Vec<_> = moments.iter().zip(chances.chunks_exact_mut(n)).collect();
    for (moment, chances) in &mut open {
        let seat = moment.seat;
        chances[seat] = moment.fate_of(seat, &outlooks[seats[seat]].now).finishing;
    }
    let (mut later, mut turns) = (memory::filled(0.0, n)?, 0);
    while !open.is_empty() {
        turns += 1;
        outlooks.iter_mut().try_for_each(|outlook| outlook.look_further(progress))?;
        progress.spend(2 * n * open.len())?;
        open.retain_mut(|(moment, chances)| {
            let order = (moment.seat + 1..n).chain(0..=moment.seat);
            let mut waiting = 1.0;
            for seat in order.clone().rev() {
                later[seat] = waiting;
                waiting *= moment.fate_of(seat, &outlooks[seats[seat]].before).waiting();
            }
            let (mut earlier, mut all_stuck) = (1.0, 1.0);
            for seat in order {
                if turns - u32::from(seat > moment.seat) > moment.rounds_left {
                    return false;
                }
                let fate = moment.fate_of(seat, &outlooks[seats[seat]].now);
                chances[seat] += earlier * fate.finishing * later[seat];
                (earlier, all_stuck) = (earlier * fate.waiting(), all_stuck * fate.stuck);
            }
            earlier - all_stuck > TOLERANCE
        });
    }
    Ok(chances)
}
