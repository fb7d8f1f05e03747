//! A race between players who never affect each other.
//!
//! One player's walk then serves everyone who has the same start and spinner. Let *fⱼ(t)* be the
//! chance that seat *j* finishes on their turn *t*, and *Sⱼ(t)* the chance that they have
//! not finished by then. Seat *j* wins in round *t* with chance *fⱼ(t)*, times *S(t)* for
//! each earlier seat and *S(t−1)* for each later one. The same product, with players who
//! stand one spin from winning left out of *S*, is the chance of a win that is not close.

use super::walk::{Shares, Walk};
use super::{longest, Race, Unfinished, Win};
use crate::cl::setup::Setup;
use crate::{memory, Limit, Progress, Result};

/// How one player stands after some turns.
#[derive(Clone, Copy, Default)]
struct Survival {
    won: f64,
    stuck: f64,
    near: f64,
    live: f64,
}

impl Survival {
    fn after(self, turn: Shares) -> Self {
        Self {
            won: self.won + turn.won,
            stuck: self.stuck + turn.stuck,
            near: turn.near,
            live: turn.near + turn.racing,
        }
    }

    fn waiting(self) -> f64 {
        self.live + self.stuck
    }

    /// The chance that none of `n` players has won. Near 1 it comes from the small
    /// complement, or a million players would multiply its rounding error a millionfold.
    fn all_waiting(self, n: usize) -> f64 {
        if self.won < 0.5 {
            (n as f64 * (-self.won).ln_1p()).exp()
        } else {
            self.waiting().powi(n as i32)
        }
    }

    /// The log of the chance that none of `n` waiting players is in a `part` of *S*.
    fn ln_none_in(self, part: f64, n: usize) -> f64 {
        if n == 0 || part == 0.0 {
            return 0.0;
        }
        n as f64 * (-(part / self.waiting()).min(1.0)).ln_1p()
    }
}

/// The players who share a start and a spinner, in the latest round.
#[derive(Clone, Copy, Default)]
struct Group {
    before: Survival,
    now: Survival,
    /// One player's chance of finishing in this round.
    finishing: f64,
    /// Those who have had their turn in it, and those who have not.
    earlier: usize,
    later: usize,
}

/// The players, sorted by their start and their spinner.
pub(super) struct Models {
    /// A seat for each different start and spinner.
    pub models: Vec<usize>,
    /// Each seat's position in that list.
    pub seats: Vec<usize>,
}

impl Models {
    pub fn of(setup: &Setup) -> Result<Self> {
        let course = &setup.course;
        let key = |seat| (course.spinners.kind_of(seat), course.homes.of(seat));
        let n_listed = course.homes.squares().len().max(course.spinners.n_kinds());
        let mut models: Vec<usize> = (0..n_listed).collect();
        models.sort_unstable_by_key(|&seat| key(seat));
        models.dedup_by_key(|seat| key(*seat));
        Limit::StartsToSolve.check(models.len() as u64)?;
        let mut seats = memory::filled(0, setup.n_players)?;
        for (seat, model) in seats.iter_mut().enumerate() {
            *model = models.partition_point(|&model| key(model) < key(seat));
        }
        Ok(Self { models, seats })
    }
}

pub(super) struct Independent<'a> {
    /// A walk and a group for each different start and spinner.
    walks: Vec<Walk<'a>>,
    groups: Vec<Group>,
    /// Each seat's position in those lists.
    seats: Vec<usize>,
}

impl<'a> Independent<'a> {
    pub fn new(setup: &'a Setup, progress: &mut Progress) -> Result<Self> {
        let Models { models, seats } = Models::of(setup)?;
        let walks = models.iter().map(|&seat| Walk::new(setup, seat, progress));
        let mut walks = walks.collect::<Result<Vec<_>>>()?;
        let begin = |walk: &mut Walk| Group {
            now: Survival::default().after(walk.restart()),
            ..Group::default()
        };
        let mut groups: Vec<Group> = walks.iter_mut().map(begin).collect();
        seats.iter().for_each(|&group| groups[group].earlier += 1);
        Ok(Self { walks, groups, seats })
    }
}

impl Race for Independent<'_> {
    fn play_round(&mut self, wins: &mut [Win], progress: &mut Progress) -> Result<Unfinished> {
        let groups = &mut self.groups;
        for (group, walk) in groups.iter_mut().zip(&mut self.walks) {
            let (turn, before, later) = (walk.advance(1.0, progress)?, group.now, group.earlier);
            *group =
                Group { before, now: before.after(turn), finishing: turn.won, earlier: 0, later };
        }
        for (win, &own) in wins.iter_mut().zip(&self.seats) {
            groups[own].later -= 1;
            let (mut prob, mut ln_none_near) = (groups[own].finishing, 0.0);
            for &Group { before, now, earlier, later, .. } in groups.iter() {
                if prob > 0.0 {
                    prob = now.all_waiting(earlier) * prob * before.all_waiting(later);
                    ln_none_near +=
                        now.ln_none_in(now.near, earlier) + before.ln_none_in(before.near, later);
                }
            }
            *win = Win { prob, close: 0.0 - prob * f64::exp_m1(ln_none_near) };
            groups[own].earlier += 1;
            progress.spend(20 * groups.len())?;
        }
        let waiting: f64 =
            groups.iter().map(|group| group.now.all_waiting(group.earlier)).product();
        let ln_none_live: f64 =
            groups.iter().map(|group| group.now.ln_none_in(group.now.live, group.earlier)).sum();
        Ok(Unfinished {
            tail: 0.0 - waiting * ln_none_live.exp_m1(),
            stuck: groups.iter().map(|group| group.now.stuck.powi(group.earlier as i32)).product(),
        })
    }

    /// Whether the others have won by then does not depend on a player's own square. So
    /// each walk is rescaled every turn to those still in the race, and then weighted by
    /// the players expected to take the turn. Logs keep a late turn from underflowing.
    fn squares_at(&mut self, at_turn: u32, progress: &mut Progress) -> Result<Vec<f64>> {
        let mut squares = memory::filled(0.0, self.walks[0].places.len())?;
        let logs = self.walks.iter_mut().map(|walk| LogChances::at(at_turn, walk, progress));
        let logs = logs.collect::<Result<Vec<_>>>()?;
        // First the later seats' share of each seat's weight, then the earlier seats'.
        let (mut weights, mut others) = (memory::filled(0.0, self.seats.len())?, 0.0);
        for (weight, &own) in weights.iter_mut().zip(&self.seats).rev() {
            *weight = logs[own].live_before + others;
            others += logs[own].waiting_before;
        }
        others = 0.0;
        for (weight, &own) in weights.iter_mut().zip(&self.seats) {
            *weight += others;
            others += logs[own].waiting_after;
        }
        let greatest = weights.iter().copied().fold(f64::MIN, f64::max);
        let mut totals = vec![0.0; self.walks.len()];
        for (weight, &own) in weights.iter().zip(&self.seats) {
            totals[own] += (weight - greatest).exp();
        }
        for (walk, total) in self.walks.iter().zip(totals) {
            squares.iter_mut().zip(&walk.places).for_each(|(sum, prob)| *sum += total * prob);
        }
        self.walks[0].setup.course.fold_places(&mut squares);
        Ok(squares)
    }

    fn greatest_length(&mut self, at_limit: bool, progress: &mut Progress) -> Result<Option<f64>> {
        longest::greatest_length(&self.walks, &self.seats, at_limit, progress)
    }
}

/// The logs of one player's chances around a turn.
struct LogChances {
    live_before: f64,
    waiting_before: f64,
    waiting_after: f64,
}

impl LogChances {
    /// Leaves `walk` at the end of turn `at_turn`, for a player who was live before it.
    fn at(at_turn: u32, walk: &mut Walk, progress: &mut Progress) -> Result<Self> {
        let (mut turn, mut ln_live, mut stuck, mut stuck_before) = (walk.restart(), 0.0, 0.0, 0.0);
        for _ in 0..at_turn {
            let live = turn.near + turn.racing;
            (ln_live, stuck_before) = (ln_live + live.ln(), stuck);
            if live == 0.0 {
                turn = Shares::default();
                break;
            }
            turn = walk.advance(1.0 / live, progress)?;
            stuck += ln_live.exp() * turn.stuck;
        }
        let waiting = |ln_live: f64, stuck: f64| {
            if stuck > 0.0 {
                (ln_live.exp() + stuck).ln()
            } else {
                ln_live
            }
        };
        Ok(Self {
            live_before: ln_live,
            waiting_before: waiting(ln_live, stuck_before),
            waiting_after: waiting(ln_live + (turn.near + turn.racing).ln(), stuck),
        })
    }
}
