//! Games that were played before, told again from their spins.

use chancegames_engine::cl::{self, After, Replay, Setup, Step, StepKind, TracedSpin};
use chancegames_engine::{Progress, Result};
use extendr_api::prelude::*;

use crate::fault::answer;
use crate::session::watch;
use crate::values::record;
use crate::vectors::{doubles, integers, ints, VectorType};

fn moves(spins: &[TracedSpin], progress: &mut Progress) -> Result<Robj> {
    use VectorType::{Integer, Logical};
    let mut each = |kind, value: fn(&TracedSpin) -> i32| {
        ints(kind, spins.len(), spins.iter().map(value), progress)
    };
    record!(
        player = each(Integer, |row| row.spin.seat as i32 + 1)?,
        turn = each(Integer, |row| row.spin.round as i32)?,
        spin = each(Integer, |row| row.spin.face)?,
        from = each(Integer, |row| row.from as i32)?,
        landed = each(Integer, |row| row.step.landed as i32)?,
        square = each(Integer, |row| row.step.square as i32)?,
        overshot = each(Logical, |row| row.step.overshot.into())?,
        undershot = each(Logical, |row| row.step.undershot.into())?,
        cancelled = each(Logical, |row| row.step.cancelled.into())?,
        ends_turn = each(Logical, |row| (!matches!(row.after, After::Again(_))).into())?,
        loses_turn = each(Logical, |row| (row.after == After::Misses).into())?
    )
}

fn steps(steps: &[Step], progress: &mut Progress) -> Result<Robj> {
    let mut each = |value: fn(&Step) -> u32| {
        integers(steps.len(), steps.iter().map(|step| value(step) as i32), progress)
    };
    record!(
        move = each(|step| step.spin)?,
        player = each(|step| step.seat + 1)?,
        kind = each(|step| step.kind as u32 + 1)?,
        from = each(|step| step.from)?,
        to = each(|step| step.to)?
    )
}

#[extendr]
fn native_trace(engine: ExternalPtr<Setup>, faces: &[i32], outcomes: &[i32]) -> Robj {
    answer(|| {
        watch(None, |progress| {
            let trace = cl::trace(&engine, Replay { faces, outcomes }, progress)?;
            record!(
                moves = moves(&trace.spins, progress)?,
                steps = steps(&trace.steps, progress)?,
                kinds = &StepKind::NAMES[..]
            )
        })
    })
}

#[extendr]
fn native_win_chances(
    engine: ExternalPtr<Setup>,
    faces: &[i32],
    outcomes: &[i32],
    report: Robj,
) -> Robj {
    answer(|| {
        watch(Some(&report), |progress| {
            doubles(
                cl::win_chances(&engine, Replay { faces, outcomes }, progress)?.into_iter(),
                progress,
            )
        })
    })
}

// `faces` has the spins of many games, end to end, and `n_spins` says how many each has.
#[extendr]
fn native_count_squares(
    engine: ExternalPtr<Setup>,
    faces: &[i32],
    n_spins: &[i32],
    outcomes: &[i32],
    at_turn: i32,
) -> Robj {
    let games = n_spins.iter().scan(faces, |rest, &n| {
        let game;
        (game, *rest) = rest.split_at(n as usize);
        Some(game)
    });
    answer(|| {
        watch(None, |progress| {
            let squares = cl::count_squares(&engine, at_turn as u32, games, outcomes, progress)?;
            doubles(squares.into_iter().map(|n| n as f64), progress)
        })
    })
}

extendr_module! {
    mod trace;
    fn native_trace;
    fn native_win_chances;
    fn native_count_squares;
}
