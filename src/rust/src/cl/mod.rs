//! Chutes and Ladders.

mod input;
mod markov;
mod play;

use chancegames_engine::cl::{self, InOrder, Jumps, Method, Plan, Records, Request, Setup};
use chancegames_engine::Progress;
use extendr_api::prelude::*;

use crate::columns::{doubles, integers, Columns};
use crate::fault::answer;
use crate::session::{draw_key, watch, Generator};

#[extendr]
fn native_check_board(board: List) -> Robj {
    answer(|| input::board(&board).map(drop))
}

#[extendr]
fn native_setup(course: List, n_players: i32) -> Robj {
    answer(|| {
        let course = input::course(&course)?;
        let setup = watch(None, |progress| Setup::new(course, n_players as usize, progress))?;
        let traps = setup.traps().map(|square| square as i32);
        Ok(list!(
            traps = integers(setup.traps().count(), traps, &mut Progress::unwatched())?,
            min_possible = setup.least_length().map(|turns| turns as f64),
            engine = ExternalPtr::new(setup)
        ))
    })
}

#[extendr]
fn native_simulate(
    engine: ExternalPtr<Setup>,
    n_games: f64,
    at_turn: i32,
    keep_games: bool,
    threads: i32,
    use_r: bool,
    report: Robj,
) -> Robj {
    let (setup, plan) = (&*engine, Plan { n_games: n_games as u64, at_turn: at_turn as u32 });
    answer(|| {
        let rows = plan.n_games * setup.n_players() as u64;
        let mut players = keep_games.then(|| Columns::new(rows, 6)).transpose()?;
        let mut games = keep_games.then(|| Columns::new(plan.n_games, 2)).transpose()?;
        let records = games.as_mut().zip(players.as_mut());
        let records = records
            .map(|(games, players)| Records { games: games.table(), players: players.table() });
        watch(Some(&report), |progress| {
            let tally = if use_r {
                let mut generator = Generator::load();
                let mut spins = InOrder(generator.spins(setup.course().spinner()));
                cl::simulate_from(setup, plan, &mut spins, records, progress)?
            } else {
                cl::simulate(
                    setup,
                    plan,
                    draw_key(),
                    (Method::Fastest, threads as usize),
                    records,
                    progress,
                )?
            };
            let lengths = tally.lengths()?;
            Ok(list!(
                total_turns = doubles(lengths.iter().map(|row| row.0 as f64), progress)?,
                lengths = doubles(lengths.iter().map(|row| row.1 as f64), progress)?,
                winners = doubles(tally.winners(setup)?.into_iter().map(|n| n as f64), progress)?,
                squares = doubles(tally.squares.iter().map(|&n| n as f64), progress)?,
                first_lengths = doubles(tally.first_lengths().iter().map(|&n| n as f64), progress)?,
                close = tally.close,
                stuck = tally.stuck,
                out_of_rounds = tally.out_of_rounds
            ))
        })
        .map(|counts| {
            list!(
                counts = counts,
                games = Columns::named(games, ["winner", "total_turns", "close"]),
                players = Columns::named(
                    players,
                    ["game", "player", "turns", "chutes", "ladders", "position"]
                )
            )
        })
    })
}

#[extendr]
fn native_solve(engine: ExternalPtr<Setup>, at_turn: i32, report: Robj) -> Robj {
    answer(|| {
        watch(Some(&report), |progress| {
            let solution = cl::solve(&engine, at_turn as u32, progress)?;
            Ok(list!(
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
            ))
        })
    })
}

#[extendr]
fn native_transitions(course: List) -> Robj {
    answer(|| {
        let course = input::course(&course)?;
        watch(None, |progress| doubles(cl::transitions(&course, progress)?.into_iter(), progress))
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
        let (spinner, rules) = (input::spinner(&course)?, input::rules(&course));
        watch(None, |progress| {
            let found = cl::random_board(&request, spinner, rules, draw_key(), progress)?;
            let n_jumps = found.board.jumps().count();
            Ok(list!(
                from = integers(n_jumps, found.board.jumps().map(|jump| jump.0 as i32), progress)?,
                to = integers(n_jumps, found.board.jumps().map(|jump| jump.1 as i32), progress)?,
                slow = found.slow
            ))
        })
    })
}

extendr_module! {
    mod cl;
    fn native_check_board;
    fn native_setup;
    fn native_simulate;
    fn native_solve;
    fn native_transitions;
    fn native_random_board;
    use markov;
    use play;
}
