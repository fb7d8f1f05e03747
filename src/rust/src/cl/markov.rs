//! One player's Markov chain, and boards made to order.

use chancegames_engine::cl::{self, Course, Design, JumpRow, Order};
use chancegames_engine::{Progress, Result};
use extendr_api::prelude::*;

use super::input;
use crate::fault::answer;
use crate::generator::draw_key;
use crate::session::watch;
use crate::values::record;
use crate::vectors::{doubles, integers, ints, VectorType};

/// The engine's NaN is a number that does not exist, which R calls `NA`.
fn column(values: impl ExactSizeIterator<Item = f64>, progress: &mut Progress) -> Result<Robj> {
    doubles(values.map(|value| if value.is_nan() { f64::na() } else { value }), progress)
}

/// What each of the first `n` places is.
pub fn places(course: &Course, n: usize, progress: &mut Progress) -> Result<Robj> {
    let on = || (0..n as u32).map(|place| course.put_on(course.spot_of(place)));
    let misses = (0..n as u32).map(|place| course.is_rest(place).into());
    record!(
        square = integers(n, on().map(|step| step.square as i32), progress)?,
        memory = integers(n, on().map(|step| step.memory), progress)?,
        misses = ints(VectorType::Logical, n, misses, progress)?
    )
}

#[extendr]
fn native_squares(course: List, report: Robj) -> Robj {
    answer(|| {
        let course = input::course(&course)?;
        watch(Some(&report), |progress| {
            let squares = cl::solve_squares(&course, progress)?;
            record!(
                places = places(&course, squares.visits.len(), progress)?,
                p_finish = column(squares.p_finish.into_iter(), progress)?,
                turns_left = column(squares.turns_left.into_iter(), progress)?,
                sd_left = column(squares.sd_left.into_iter(), progress)?,
                visits = column(squares.visits.into_iter(), progress)?,
                p_visit = column(squares.p_visit.into_iter(), progress)?
            )
        })
    })
}

#[extendr]
fn native_jumps(course: List, report: Robj) -> Robj {
    answer(|| {
        let course = input::course(&course)?;
        watch(Some(&report), |progress| {
            let jumps = cl::solve_jumps(&course, progress)?;
            let mut each =
                |value: fn(&JumpRow) -> f64| column(jumps.rows.iter().map(value), progress);
            let rows = record!(
                from = each(|row| row.from.into())?,
                uses = each(|row| row.uses)?,
                p_used = each(|row| row.removal.p_used)?,
                effect = each(|row| row.removal.effect)?,
                p_finish_without = each(|row| row.removal.p_finish)?
            )?;
            record!(rows = rows, p_finish = jumps.p_finish)
        })
    })
}

#[extendr]
fn native_turns(course: List, turns: &[i32], report: Robj) -> Robj {
    answer(|| {
        let course = input::course(&course)?;
        watch(Some(&report), |progress| {
            let turns: Vec<u32> = turns.iter().map(|&turn| turn as u32).collect();
            doubles(cl::solve_turns(&course, &turns, progress)?.into_iter(), progress)
        })
    })
}

#[extendr]
fn native_best(course: List, report: Robj) -> Robj {
    answer(|| {
        let course = input::course(&course)?;
        watch(Some(&report), |progress| {
            let best = cl::best_spinners(&course, progress)?;
            let choice = best.choice.iter().map(|&number| number as i32 + 1);
            record!(
                choice = integers(choice.len(), choice, progress)?,
                turns_left = column(best.turns_left.into_iter(), progress)?,
                p_finish = column(best.p_finish.into_iter(), progress)?
            )
        })
    })
}

#[extendr]
fn native_shortest(course: List) -> Robj {
    answer(|| {
        let course = input::course(&course)?;
        watch(None, |progress| {
            let [spins, outcomes] = cl::shortest_game(&course, progress)?;
            record!(spins = spins, outcomes = outcomes)
        })
    })
}

// `counts` is the columns, chutes, ladders and players. `target` is the mean and its tolerance.
#[extendr]
fn native_design(course: List, counts: &[i32], target: &[f64], report: Robj) -> Robj {
    let order = Order {
        n_cols: counts[0] as u32,
        n_chutes: counts[1] as u32,
        n_ladders: counts[2] as u32,
        n_players: counts[3] as usize,
        mean_turns: target[0],
        tolerance: target[1],
    };
    answer(|| {
        let (key, course) = (draw_key()?, input::course(&course)?);
        watch(Some(&report), |progress| match cl::design_board(&course, order, key, progress)? {
            Design::Found(board) => {
                let n_jumps = board.jumps().count();
                record!(
                    outcome = "found",
                    from = integers(n_jumps, board.jumps().map(|jump| jump.0 as i32), progress)?,
                    to = integers(n_jumps, board.jumps().map(|jump| jump.1 as i32), progress)?
                )
            }
            Design::Nearest(mean) => record!(outcome = "nearest", nearest = mean),
            Design::Crowded => record!(outcome = "crowded"),
            Design::Unplayable => record!(outcome = "unplayable"),
        })
    })
}

extendr_module! {
    mod markov;
    fn native_squares;
    fn native_jumps;
    fn native_turns;
    fn native_best;
    fn native_shortest;
    fn native_design;
}
