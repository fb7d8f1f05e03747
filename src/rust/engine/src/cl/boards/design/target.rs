//! How a layout plays, and how near that is to the order.
//!
//! The exact mean of several players' game is too slow to find for every layout. So it is
//! predicted from one player's mean, and the ratio of the two on an earlier layout that was
//! solved exactly.

use super::layout::Layout;
use super::Order;
use crate::cl::rules::{game_length, Board, Course};
use crate::cl::setup::{earliest_win, reach, Setup, Standing};
use crate::cl::solve::{mean_turns, solve};
use crate::{Error, Progress, Result};

/// The steps of an `f32` from one power of two to the next.
const STEPS_PER_DOUBLING: f64 = (1 << 23) as f64;

/// How a layout plays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Play {
    /// The squares where a player is stuck, and the turns by which the shortest game is too short.
    pub faults: u32,
    /// One player's mean turns, if there are no faults.
    solo_mean: f32,
    /// The mean of the whole game over `solo_mean`.
    pub ratio: f64,
    /// Whether `ratio` is this layout's own, and not an earlier one's.
    pub is_exact: bool,
}

pub(super) struct Target<'a> {
    bare: &'a Course,
    order: Order,
    /// The round and the seat of the earliest win with no jumps, if there is one.
    bare_win: Option<(u32, usize)>,
    solves_left: u64,
    /// A board that is within the tolerance.
    pub found: Option<Board>,
    /// The exact mean that came nearest.
    pub nearest: Option<f64>,
}

/// The steps of an `f32` between two positive numbers. It grows as the log of their ratio.
fn distance(a: f64, b: f64) -> i64 {
    (i64::from((a as f32).to_bits()) - i64::from((b as f32).to_bits())).abs()
}

impl<'a> Target<'a> {
    pub fn new(bare: &'a Course, order: Order, progress: &mut Progress) -> Result<Self> {
        // This checks the players. Jumps may yet make a way to the last square.
        match Setup::new(bare.clone(), order.n_players, progress) {
            Ok(_) | Err(Error::Unwinnable { .. }) => {}
            Err(error) => return Err(error),
        }
        let bare_win = earliest_win(bare, progress)?;
        let mut target = Self { bare, order, bare_win, solves_left: 0, found: None, nearest: None };
        target.solves_left = (2_000_000_000 / target.exact_work()).clamp(25, 2_000);
        Ok(target)
    }

    pub fn is_done(&self) -> bool {
        self.found.is_some() || self.solves_left == 0
    }

    /// The squares, times the faces, times the stages of a turn: the size of one player's chain.
    pub fn n_moves(&self) -> u64 {
        let spinners = &self.bare.spinners;
        self.bare.n_nodes() as u64 * (spinners.most_faces() * spinners.n_kinds()) as u64
    }

    /// About how many multiplications it takes to solve a board exactly.
    fn exact_work(&self) -> u64 {
        let (Order { n_players, mean_turns, .. }, rules) = (self.order, &self.bare.rules);
        let rounds =
            (35 * (1 + mean_turns.min(1e9) as u64 / n_players as u64)).min(rules.max_rounds.into());
        let others = if rules.bump { n_players as u32 - 1 } else { 0 };
        let positions = u64::from(self.bare.last()).saturating_pow(others);
        (rounds * (self.n_moves() + 20 * n_players as u64)).saturating_mul(positions)
    }

    fn course(&self, layout: &Layout) -> Result<Course> {
        self.bare.with_board(Board::new(self.bare.last().into(), layout.jumps())?)
    }

    pub fn play(&self, layout: &Layout, ratio: f64, progress: &mut Progress) -> Result<Play> {
        let course = self.course(layout)?;
        let reaches = reach(&course, progress)?;
        let stuck = reaches
            .iter()
            .flat_map(|reach| &reach.standings)
            .filter(|&&standing| standing == Standing::Stuck)
            .count();
        let faults = stuck as u32 + self.shortfall(earliest_win(&course, progress)?);
        let play = Play { faults, solo_mean: 0.0, ratio, is_exact: false };
        if faults > 0 {
            return Ok(play);
        }
        match mean_turns(&course, progress) {
            Ok(mean) => Ok(Play { solo_mean: mean.min(f32::MAX.into()) as f32, ..play }),
            Err(Error::TooExtreme) => Ok(Play { faults: 1, ..play }),
            Err(error) => Err(error),
        }
    }

    /// The shortest game needs a third of the turns that it has with no jumps, counted both for
    /// the winner and for all the players.
    fn shortfall(&self, win: Option<(u32, usize)>) -> u32 {
        let (Some(win), Some(bare)) = (win, self.bare_win) else { return 0 };
        let n = self.order.n_players;
        let total = |(round, seat)| game_length(n, round, seat);
        let missing = total(bare).div_ceil(3).saturating_sub(total(win)).div_ceil(n as u64);
        bare.0.div_ceil(3).saturating_sub(win.0).max(missing as u32)
    }

    /// How far the predicted mean is from the target, as a [`distance`].
    pub fn distance(&self, play: Play) -> i64 {
        distance(f64::from(play.solo_mean) * play.ratio, self.order.mean_turns)
    }

    /// The part of [`Self::distance`] that lies beyond half the tolerance. It does not count
    /// while there are faults.
    pub fn miss(&self, play: Play) -> i64 {
        let allowed = (self.order.tolerance / 2.0 * STEPS_PER_DOUBLING) as i64;
        if play.faults == 0 {
            (self.distance(play) - allowed).max(0)
        } else {
            0
        }
    }

    /// Solves a layout that has no faults exactly, and notes how near it came.
    pub fn solve(&mut self, layout: &Layout, play: Play, progress: &mut Progress) -> Result<Play> {
        self.solves_left = self.solves_left.saturating_sub(1);
        let setup = Setup::new(self.course(layout)?, self.order.n_players, progress)?;
        let lengths = solve(&setup, 1, progress)?.lengths;
        if lengths.is_empty() {
            return Ok(play);
        }
        let exact: f64 = lengths.iter().map(|&(turns, prob)| turns as f64 * prob).sum();
        let (mean, wanted) = (f64::from(exact as f32), self.order.mean_turns);
        if self.nearest.map_or(true, |nearest| distance(mean, wanted) < distance(nearest, wanted)) {
            self.nearest = Some(mean);
        }
        // The margin covers what the rounding took off.
        if (mean - wanted).abs() + mean * f64::from(f32::EPSILON) <= self.order.tolerance * wanted {
            self.found = Some(setup.course.board);
        }
        Ok(Play { ratio: mean / f64::from(play.solo_mean), is_exact: true, ..play })
    }
}
