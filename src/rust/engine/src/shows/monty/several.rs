//! Games with several prizes. The line of doors no longer tells who wins, so these are played
//! door by door.

use super::play::{count_from_one, Draws, Game};
use super::{built_in_facts, Host, Monty, Posterior};
use crate::shows::random::side_stream;
use crate::shows::Fault;
use crate::stream::Stream;
use crate::{Key, Result};

const STREAM: u64 = 32;

/// Room for one game, with an entry for each door. With sorting and searching in place of its
/// marks, a block of the largest games would keep an interrupt waiting for a second.
struct Stage {
    line: Vec<u32>,
    is_prize: Vec<bool>,
    is_open: Vec<bool>,
}

impl Stage {
    fn new(n_doors: u32) -> Self {
        let n = n_doors as usize;
        Self { line: vec![0; n], is_prize: vec![false; n], is_open: vec![false; n] }
    }
}

/// The doors that pass `test`, in order, at the start of `line`.
fn line_up(line: &mut [u32], test: impl Fn(usize) -> bool) -> &mut [u32] {
    let mut len = 0;
    for door in 0..line.len() {
        line[len] = door as u32;
        len += usize::from(test(door));
    }
    &mut line[..len]
}

/// Takes `n` of `doors` at random: for *i* from 0, door *i* changes places with one of those
/// from *i* on.
fn take_some<'a>(doors: &'a mut [u32], n: u32, stream: &mut Stream) -> &'a [u32] {
    for i in 0..n as usize {
        doors.swap(i, i + stream.index(doors.len() - i));
    }
    &doors[..n as usize]
}

fn mark_only<'a>(marks: &mut [bool], doors: impl IntoIterator<Item = &'a u32>) {
    marks.fill(false);
    doors.into_iter().for_each(|&door| marks[door as usize] = true);
}

fn has(doors: &[u32], door: u32) -> bool {
    doors.binary_search(&door).is_ok()
}

impl Monty {
    pub(super) fn check_several(&self) -> Result<()> {
        let knows_prizes = match self.host {
            Host::Standard => true,
            Host::Fall => false,
            _ => return Err(Fault::SeveralPrizes.into()),
        };
        if self.prior.is_some() || self.host_weights.is_some() {
            return Err(Fault::SeveralPrizes.into());
        }
        let limit = if knows_prizes { self.n_choices() } else { self.n_doors - 1 };
        if !(1..=limit).contains(&self.n_prizes) {
            return Err(Fault::Prizes { got: self.n_prizes, limit }.into());
        }
        Ok(())
    }

    /// Game `i` of `draws`, which hold its first prize. `given` prizes replace the drawn ones.
    fn deal(
        &self,
        (draws, i): (&Draws, usize),
        given: &[u32],
        stream: &mut Stream,
        Stage { line, is_prize, is_open }: &mut Stage,
    ) -> Game {
        let (first, pick) = (draws.prize[i], draws.pick[i]);
        let others = take_some(line_up(line, |x| x != first as usize), self.n_prizes - 1, stream);
        if given.is_empty() {
            mark_only(is_prize, others.iter().chain([&first]));
        } else {
            mark_only(is_prize, given);
        }
        let can_open = |x: usize| x != pick as usize && (self.host == Host::Fall || !is_prize[x]);
        mark_only(is_open, take_some(line_up(line, can_open), self.n_opened, stream));
        let prizes = line_up(line, |x| is_prize[x]).to_vec();
        let opened = line_up(line, |x| is_open[x]).to_vec();
        let offered = !opened.iter().any(|&door| is_prize[door as usize]);
        let closed = line_up(line, |x| x != pick as usize && !is_open[x]);
        let switched_to = if offered { closed[draws.choice[i] as usize] } else { pick };
        Game { prizes, pick, opened, offered, switched_to }
    }

    /// Game 1 of `key`.
    pub(super) fn play_several(&self, key: Key, draws: &Draws, given: &[u32]) -> Game {
        let stream = &mut side_stream(key, STREAM, 0);
        self.deal((draws, 0), given, stream, &mut Stage::new(self.n_doors))
    }

    /// Writes the cells of a block's games, and their columns if those are kept.
    pub(super) fn play_games_of_several(
        &self,
        (key, block): (Key, u64),
        draws: &Draws,
        cells: &mut [u32],
        columns: &mut [&mut [i32]],
    ) {
        let (mut stream, mut stage) = (side_stream(key, STREAM, block), Stage::new(self.n_doors));
        for (i, cell) in cells.iter_mut().enumerate() {
            let Game { prizes, pick, opened, offered, switched_to } =
                self.deal((draws, i), &[], &mut stream, &mut stage);
            for (column, doors) in columns.iter_mut().zip([&prizes[..], &[pick], &opened]) {
                count_from_one(&mut column[i * doors.len()..], doors.iter().copied());
            }
            let facts = built_in_facts(has(&prizes, pick), offered, has(&prizes, switched_to));
            *cell = self.strategies.as_ref().map_or(facts, |own| {
                let number = own.number_of(&self.sets().with_opened(&opened, pick));
                let layout = own.layouts.binary_search(&prizes).expect("all are listed");
                own.cell(own.situation(pick, number), layout as u32, facts)
            });
        }
    }

    /// The prizes behind the other doors, when the pick is `right` or not.
    fn prizes_elsewhere(&self, right: bool) -> u32 {
        self.n_prizes - u32::from(right)
    }

    /// The chance that the host shows no prize.
    fn chance_of_offer(&self, right: bool) -> f64 {
        let others = self.n_doors - 1;
        let empty = others - self.prizes_elsewhere(right);
        let misses = |i| f64::from(empty.saturating_sub(i)) / f64::from(others - i);
        (0..if self.host == Host::Fall { self.n_opened } else { 0 }).map(misses).product()
    }

    /// The facts of each way that a random switch can go, with its chance.
    fn switches(&self, right: bool, offered: bool) -> [(u32, f64); 2] {
        let (closed, prizes) = (self.n_choices(), self.prizes_elsewhere(right));
        let prizes = prizes.min(closed);
        [(true, prizes), (false, closed - prizes)].map(|(lucky, doors)| {
            (built_in_facts(right, offered, lucky), f64::from(doors) / f64::from(closed))
        })
    }

    /// [`crate::shows::Show::weigh`].
    pub(super) fn weigh_several(
        &self,
        add: &mut dyn FnMut(usize, f64) -> Result<()>,
    ) -> Result<()> {
        let n_empty = self.n_doors - self.n_prizes;
        let Some(own) = &self.strategies else {
            for (right, doors) in [(true, self.n_prizes), (false, n_empty)] {
                let offer = self.chance_of_offer(right);
                for (offered, chance) in [(true, offer), (false, 1.0 - offer)] {
                    for (facts, luck) in self.switches(right, offered) {
                        add(facts as usize, f64::from(doors) * chance * luck)?;
                    }
                }
            }
            return Ok(());
        };
        self.each_situation(|situation, pick, opened| {
            for (layout, prizes) in (0..).zip(&own.layouts) {
                let (right, offered) = (has(prizes, pick), !opened.iter().any(|&x| has(prizes, x)));
                // After a right pick the standard host has one more empty door to choose from,
                // so each set is less likely.
                let weight = f64::from(match self.host {
                    Host::Fall => 1,
                    _ if !offered => 0,
                    _ if right => n_empty - self.n_opened,
                    _ => n_empty,
                });
                for (facts, luck) in self.switches(right, offered) {
                    own.weigh_coins(own.cell(situation, layout, facts), weight * luck, add)?;
                }
            }
            Ok(())
        })
    }

    /// [`Self::posterior`]. Each door's numbers are for a prize being behind it.
    pub(super) fn posterior_of_several(&self, pick: u32, opened: &[u32]) -> Result<Posterior> {
        let n_empty = self.n_doors - self.n_prizes;
        // An offer is likelier after a right pick, by `n_empty` over this.
        let spare = n_empty.checked_sub(if self.host == Host::Fall { self.n_opened } else { 0 });
        let spare = spare.filter(|_| !has(opened, pick)).ok_or(Fault::ImpossibleObservation)?;
        let (n_prizes, prior) =
            (f64::from(self.n_prizes), f64::from(self.n_prizes) / f64::from(self.n_doors));
        let right = n_prizes / (n_prizes + f64::from(spare));
        let other = (n_prizes - right) / f64::from(self.n_choices());
        let likelihood_if_right = self.chance_of_offer(true) / self.sets().count();
        let posterior: Vec<_> = (0..self.n_doors)
            .map(|door| if door == pick { right } else { other * f64::from(!has(opened, door)) })
            .collect();
        Ok(Posterior {
            prior: vec![prior; posterior.len()],
            likelihood: posterior.iter().map(|x| x / right * likelihood_if_right).collect(),
            posterior,
        })
    }
}
