//! A race with bumping, which follows the chance of every joint position.
//!
//! A *position* is a number whose digits are the players' places, the first seat's leading.
//! Nobody stands on the last square while the game is on, so if that is the highest place, it
//! is the base.

use super::{Race, Unfinished, Win, NEGLIGIBLE};
use crate::cl::rules::{game_length, TurnMatrix};
use crate::cl::setup::{Setup, Standing};
use crate::{memory, Limit, Progress, Result};

/// How one seat's turn changes the position.
pub(super) struct Mover {
    pub matrix: TurnMatrix,
    /// The place value of this seat's digit.
    pub stride: usize,
    /// The positions in which this seat's turn ends with a bump, and what they become.
    pub bumps: Vec<(u32, u32)>,
}

pub(super) struct Joint<'a> {
    setup: &'a Setup,
    pub base: usize,
    pub movers: Vec<Mover>,
    pub first: usize,
    /// For each position, the players who stand one spin from winning.
    n_near: Vec<u8>,
    /// The positions in which everyone is stuck for good.
    pub dead_ends: Vec<u32>,
    /// The chance of each position with the game still on, and room for the next turn's.
    pub probs: Vec<f64>,
    pub next: Vec<f64>,
    stuck: f64,
}

impl<'a> Joint<'a> {
    pub fn new(setup: &'a Setup, progress: &mut Progress) -> Result<Self> {
        let (course, n) = (&setup.course, setup.n_players as u32);
        let base = course.n_places() - u32::from(course.n_places() == course.last() + 1);
        Limit::JointPositions.check(u64::from(base.max(2)).saturating_pow(n))?;
        let (base, start) = (base as usize, &course.homes);
        let mover = |seat: u32| {
            let matrix = TurnMatrix::new(course, seat as usize, progress)?;
            Ok(Mover { matrix, stride: base.pow(n - 1 - seat), bumps: Vec::new() })
        };
        let mut joint = Self {
            setup,
            base,
            movers: (0..n).map(mover).collect::<Result<_>>()?,
            first: (0..n as usize)
                .fold(0, |position, seat| position * base + start.of(seat) as usize),
            n_near: memory::filled(0, base.pow(n))?,
            dead_ends: Vec::new(),
            probs: memory::filled(0.0, base.pow(n))?,
            next: memory::filled(0.0, base.pow(n))?,
            stuck: 0.0,
        };
        joint.classify(progress)?;
        joint.restart();
        Ok(joint)
    }

    /// Applies the rules to every position, once.
    fn classify(&mut self, progress: &mut Progress) -> Result<()> {
        let (setup, base) = (self.setup, self.base as u32);
        let mut places = vec![0; setup.n_players];
        for position in 0..self.probs.len() as u32 {
            progress.spend(places.len().pow(2))?;
            for (place, mover) in places.iter_mut().zip(&self.movers) {
                *place = position / mover.stride as u32 % base;
            }
            let is_near = |&(seat, &place): &_| setup.standing(seat, place) == Standing::Near;
            self.n_near[position as usize] =
                places.iter().enumerate().filter(is_near).count() as u8;
            if setup.all_stuck(places.iter().copied()) {
                memory::push(&mut self.dead_ends, position)?;
            }
            for (own, mover) in self.movers.iter_mut().enumerate() {
                let end = setup.course.square_of(places[own]);
                let after = places.iter().enumerate().fold(0, |after, (seat, &place)| {
                    let home = setup.course.bumped(seat, place, end).filter(|_| seat != own);
                    after * base + home.unwrap_or(place)
                });
                if after != position {
                    memory::push(&mut mover.bumps, (position, after))?;
                }
            }
        }
        Ok(())
    }

    fn restart(&mut self) {
        self.probs.fill(0.0);
        (self.probs[self.first], self.stuck) = (1.0, 0.0);
    }

    fn take_turn(&mut self, seat: usize, progress: &mut Progress) -> Result<Win> {
        let (Mover { matrix, stride, bumps }, last) =
            (&self.movers[seat], self.setup.course.last());
        let (span, mut win) = (stride * self.base, Win::default());
        // A span holds the positions that differ only in this seat and later ones.
        let spans = self.probs.chunks_exact(span).zip(self.next.chunks_exact_mut(span));
        for ((probs, next), n_near) in spans.zip(self.n_near.chunks_exact(span)) {
            next.fill(0.0);
            for (from, probs) in probs.chunks_exact(*stride).enumerate() {
                if probs.iter().all(|&prob| prob < NEGLIGIBLE) {
                    continue;
                }
                for &(to, chance) in matrix.row(from) {
                    if to == last {
                        let own =
                            u8::from(self.setup.standing(seat, from as u32) == Standing::Near);
                        for (prob, &n_near) in probs.iter().zip(&n_near[from * stride..]) {
                            win.prob += chance * prob;
                            win.close += if n_near > own { chance * prob } else { 0.0 };
                        }
                    } else if let [prob] = probs {
                        next[to as usize] += chance * prob;
                    } else {
                        let sums = &mut next[to as usize * stride..][..*stride];
                        sums.iter_mut().zip(probs).for_each(|(sum, prob)| *sum += chance * prob);
                    }
                }
                progress.spend(1 + matrix.row(from).len() * stride / 4)?;
            }
        }
        std::mem::swap(&mut self.probs, &mut self.next);
        for &(before, after) in bumps {
            self.probs[after as usize] += std::mem::take(&mut self.probs[before as usize]);
        }
        for &position in &self.dead_ends {
            self.stuck += std::mem::take(&mut self.probs[position as usize]);
        }
        Ok(win)
    }

    /// Drops negligible chances, and sums the rest.
    fn sweep(&mut self) -> f64 {
        let keep = |prob: &mut f64| {
            *prob = if *prob < NEGLIGIBLE { 0.0 } else { *prob };
            *prob
        };
        self.probs.iter_mut().map(keep).sum()
    }
}

impl Race for Joint<'_> {
    fn play_round(&mut self, wins: &mut [Win], progress: &mut Progress) -> Result<Unfinished> {
        for (seat, win) in wins.iter_mut().enumerate() {
            *win = self.take_turn(seat, progress)?;
        }
        Ok(Unfinished { tail: self.sweep(), stuck: self.stuck })
    }

    fn squares_at(&mut self, at_turn: u32, progress: &mut Progress) -> Result<Vec<f64>> {
        let course = &self.setup.course;
        let mut squares = memory::filled(0.0, course.last() as usize + 1)?;
        let mut wins = vec![Win::default(); self.movers.len()];
        self.restart();
        for _ in 1..at_turn {
            let tail = self.play_round(&mut wins, progress)?.tail;
            if tail == 0.0 {
                return Ok(squares);
            }
            self.probs.iter_mut().for_each(|prob| *prob /= tail);
        }
        for seat in 0..self.movers.len() {
            let Mover { matrix, stride, .. } = &self.movers[seat];
            for (from, probs) in (0..self.base).cycle().zip(self.probs.chunks_exact(*stride)) {
                let prob: f64 = probs.iter().sum();
                if self.setup.standing(seat, from as u32).is_live() {
                    for &(to, chance) in matrix.row(from) {
                        squares[course.square_of(to) as usize] += chance * prob;
                    }
                }
            }
            self.take_turn(seat, progress)?;
        }
        Ok(squares)
    }

    /// Follows which positions are possible, until that set repeats (Brent's method).
    fn greatest_length(&mut self, at_limit: bool, progress: &mut Progress) -> Result<Option<f64>> {
        let (n, max_rounds) = (self.setup.n_players, self.setup.course.rules.max_rounds);
        let (mut latest, mut marked, mut marked_round) =
            (None, memory::filled(false, self.probs.len())?, 0);
        let mut round = 0;
        marked[self.first] = true;
        self.restart();
        while round < max_rounds {
            round += 1;
            for seat in 0..n {
                if self.take_turn(seat, progress)?.prob > 0.0 {
                    latest = Some((round, seat));
                }
                self.probs.iter_mut().for_each(|prob| *prob = f64::from(*prob > 0.0));
            }
            if self.probs.iter().map(|&prob| prob > 0.0).eq(marked.iter().copied()) {
                match latest.filter(|&(won, _)| won > marked_round) {
                    None => break,
                    Some(_) if !at_limit => return Ok(Some(f64::INFINITY)),
                    Some((won, seat)) => {
                        let period = round - marked_round;
                        let skipped = (max_rounds - round) / period * period;
                        (round, latest) = (round + skipped, Some((won + skipped, seat)));
                    }
                }
            } else if round.is_power_of_two() {
                marked.iter_mut().zip(&self.probs).for_each(|(mark, &prob)| *mark = prob > 0.0);
                marked_round = round;
            }
        }
        Ok(latest.map(|(round, seat)| game_length(n, round, seat) as f64))
    }
}
