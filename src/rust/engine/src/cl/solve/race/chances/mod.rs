//! Each player's chance of winning after every spin of a game.
//!
//! The solver follows one position forwards. Here there are many, so both methods work backwards
//! from the end of the game, for all of them at once.

mod apart;
mod bumping;

use crate::cl::play::{Event, Replay, Scalar};
use crate::cl::rules::{After, TurnEnds};
use crate::cl::setup::Setup;
use crate::{memory, Limit, Progress, Result};

/// How a game stands after a spin.
struct Moment {
    /// The whole rounds that `max_rounds` allows after this one.
    rounds_left: u32,
    /// Who spun.
    seat: usize,
    /// Each place in which their turn can end, with its chance. There is one if it has ended.
    ends: Vec<(u32, f64)>,
    /// Where the other players are, before any bump at the end of that turn.
    places: Vec<u32>,
}

/// Replays a game, and gives each seat's chance of winning before its first spin and after each.
/// What a moment's chances lack of 1 is the chance that nobody wins.
pub fn win_chances(setup: &Setup, game: Replay, progress: &mut Progress) -> Result<Vec<f64>> {
    Limit::SquaresToSolve.check(setup.course.last().into())?;
    Limit::RowsOfChances.check((game.faces.len() as u64 + 1) * setup.n_players as u64)?;
    let moments = moments(setup, game, progress)?;
    let mut chances = if setup.course.rules.bump {
        bumping::chances(setup, &moments, progress)?
    } else {
        apart::chances(setup, &moments, progress)?
    };
    // Where somebody is sure to win, rounding errors must not hide that.
    for chances in chances.chunks_exact_mut(setup.n_players) {
        let total: f64 = chances.iter().sum();
        if total > 1.0 - 1e-12 {
            chances.iter_mut().for_each(|chance| *chance /= total);
        }
    }
    Ok(chances)
}

fn moments(setup: &Setup, mut game: Replay, progress: &mut Progress) -> Result<Vec<Moment>> {
    let course = &setup.course;
    let mut events = Vec::new();
    Scalar::new(setup)?.run(&mut game, progress, |event| memory::push(&mut events, event))?;
    let mut places: Vec<_> = (0..setup.n_players).map(|seat| course.homes.of(seat)).collect();
    // A game begins as if the last player had just ended a round 0.
    let seat = setup.n_players - 1;
    let (rounds_left, ends) = (course.rules.max_rounds, vec![(places[seat], 1.0)]);
    let mut moments = vec![Moment { rounds_left, seat, ends, places: places.clone() }];
    let mut turn_ends = TurnEnds::new(course)?;
    for event in events {
        match event {
            Event::Spun { spin, step, after, .. } => {
                let (seat, node) = (spin.seat as usize, course.node_after(step.spot, after));
                let mut ends = Vec::new();
                if let After::Again(turn) = after {
                    turn_ends.list(seat, [turn.began, node], &mut ends, progress)?;
                } else {
                    places[seat] = node;
                    ends.push((node, 1.0));
                }
                let rounds_left = course.rules.max_rounds - spin.round;
                let moment = Moment { rounds_left, seat, ends, places: places.clone() };
                memory::push(&mut moments, moment)?;
            }
            Event::Bumped { seat, from, .. } => {
                let place = &mut places[seat as usize];
                *place = course.bumped(seat as usize, *place, from).unwrap_or(*place);
            }
            Event::TurnEnded { .. } => {}
        }
    }
    Ok(moments)
}
