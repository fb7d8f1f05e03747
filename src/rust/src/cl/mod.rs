//! Chutes and Ladders.

mod input;
mod markov;
mod play;
mod sim_result;
mod simulate;
mod survey;
mod trace;

use chancegames_engine::cl::{self, Jumps, Request, Setup};
use extendr_api::prelude::*;

use crate::fault::answer;
use crate::generator::draw_key;
use crate::session::watch;
use crate::values::record;
use crate::vectors::{doubles, integers};

#[extendr]
fn native_check_board(board: List) -> Robj {
    answer(|| input::board(&board).map(drop))
}

#[extendr]
fn native_arrows(board: List, n_cols: i32) -> Robj {
    answer(|| {
        let board = input::board(&board)?;
        watch(None, |progress| {
            let cl::Arrows { radius, arrows } = cl::arrows(&board, n_cols as u32, progress)?;
            let corners: Vec<_> = arrows
                .iter()
                .flat_map(|arrow| arrow.outline.iter().map(|&corner| (arrow.from, corner)))
                .collect();
            record!(
                radius = radius,
                x = doubles(corners.iter().map(|corner| corner.1.x), progress)?,
                y = doubles(corners.iter().map(|corner| corner.1.y), progress)?,
                from = integers(
                    corners.len(),
                    corners.iter().map(|corner| corner.0 as i32),
                    progress
                )?
            )
        })
    })
}

#[extendr]
fn native_rule_facts(rules: List) -> Robj {
    let nature = input::rules(&rules).nature();
    answer(|| {
        record!(
            one_spin_a_turn = nature.one_spin_a_turn,
            spins_again = nature.spins_again,
            misses_turns = nature.misses_turns,
            most_spins_a_turn = nature.most_spins_a_turn.map_or(f64::INFINITY, f64::from),
            one_jump_a_turn = nature.one_jump_a_turn,
            between_players = nature.between_players
        )
    })
}

#[extendr]
fn native_setup(course: List, n_players: i32) -> Robj {
    answer(|| {
        let course = input::course(&course)?;
        let setup = watch(None, |progress| Setup::new(course, n_players as usize, progress))?;
        let traps = setup.traps().map(|square| square as i32);
        record!(
            traps = traps.collect::<Vec<_>>(),
            min_possible = setup.least_length().map(|turns| turns as f64),
            engine = Robj::from(ExternalPtr::new(setup))
        )
    })
}

#[extendr]
fn native_solve(engine: ExternalPtr<Setup>, at_turn: i32, report: Robj) -> Robj {
    answer(|| {
        watch(Some(&report), |progress| {
            let solution = cl::solve(&engine, at_turn as u32, progress)?;
            record!(
                total_turns = doubles(solution.lengths.iter().map(|row| row.0 as f64), progress)?,
                lengths = doubles(solution.lengths.iter().map(|row| row.1), progress)?,
                winners = doubles(solution.winners.into_iter(), progress)?,
                squares = doubles(solution.squares.into_iter(), progress)?,
                close = solution.close,
                finish = solution.finish,
                tail = solution.tail,
                stuck = solution.stuck,
                out_of_rounds = solution.out_of_rounds,
                max_possible = solution.greatest_length
            )
        })
    })
}

// `prob` has the distributions end to end: each seat's chutes, and then each seat's ladders.
#[extendr]
fn native_counts(engine: ExternalPtr<Setup>, report: Robj) -> Robj {
    answer(|| {
        watch(Some(&report), |progress| {
            let solution = cl::solve(&engine, 1, progress)?;
            let counts = cl::solve_counts(&engine, &solution, progress)?.concat();
            record!(
                lengths =
                    integers(counts.len(), counts.iter().map(|one| one.len() as i32), progress)?,
                prob = doubles(counts.concat().into_iter(), progress)?,
                finish = solution.finish,
                tail = solution.tail,
                stuck = solution.stuck,
                out_of_rounds = solution.out_of_rounds
            )
        })
    })
}

#[extendr]
fn native_transitions(course: List) -> Robj {
    answer(|| {
        let course = input::course(&course)?;
        watch(None, |progress| {
            record!(
                cells = doubles(cl::transitions(&course, progress)?.into_iter(), progress)?,
                places = markov::places(&course, course.n_places() as usize, progress)?
            )
        })
    })
}

#[extendr]
fn native_random_board(course: List, chutes: &[i32], ladders: &[i32], min_spacing: i32) -> Robj {
    let jumps = |wanted: &[i32]| Jumps {
        count: wanted[0] as u32,
        shortest: wanted[1] as u32,
        longest: wanted[2] as u32,
    };
    let request = Request {
        squares: input::squares(&course),
        chutes: jumps(chutes),
        ladders: jumps(ladders),
        min_spacing: min_spacing as u32,
    };
    answer(|| {
        let (spinner, rules) = (input::spinners(&course)?, input::rules(&course));
        watch(None, |progress| {
            let found = cl::random_board(&request, spinner, rules, draw_key()?, progress)?;
            let n_jumps = found.board.jumps().count();
            record!(
                from = integers(n_jumps, found.board.jumps().map(|jump| jump.0 as i32), progress)?,
                to = integers(n_jumps, found.board.jumps().map(|jump| jump.1 as i32), progress)?,
                slow = found.slow
            )
        })
    })
}

extendr_module! {
    mod cl;
    fn native_check_board;
    fn native_arrows;
    fn native_rule_facts;
    fn native_setup;
    fn native_solve;
    fn native_counts;
    fn native_transitions;
    fn native_random_board;
    use markov;
    use simulate;
    use survey;
    use trace;
}
