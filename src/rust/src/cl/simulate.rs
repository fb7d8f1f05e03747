//! Many games.

use chancegames_engine::cl::{
    self, Backend, FreshKeys, InOrder, Kernel, Plan, Records, Setup, Tally,
};
use chancegames_engine::{Progress, Result};
use extendr_api::prelude::*;

use crate::columns::Columns;
use crate::fault::answer;
use crate::generator::{draw_key, with_keys, with_spins, DefaultGenerator};
use crate::session::watch;
use crate::values::record;
use crate::vectors::doubles;

/// Plays with R's own spins.
fn simulate_as_r(
    setup: &Setup,
    plan: Plan,
    records: Option<Records>,
    progress: &mut Progress,
) -> Result<Tally> {
    let spinner = setup.course().spinner();
    let Some(mut generator) = DefaultGenerator::read(spinner)? else {
        return with_spins(spinner, |spins| {
            cl::simulate_from(setup, plan, &mut InOrder(spins), records, progress)
        });
    };
    let tally = cl::simulate_buffered(setup, plan, &mut generator.spins, records, progress)?;
    generator.write()?;
    Ok(tally)
}

fn counts(setup: &Setup, tally: &Tally, progress: &mut Progress) -> Result<Robj> {
    let lengths = tally.lengths()?;
    record!(
        total_turns = doubles(lengths.iter().map(|row| row.0 as f64), progress)?,
        lengths = doubles(lengths.iter().map(|row| row.1 as f64), progress)?,
        winners =
            doubles(Tally::winners(&lengths, setup)?.into_iter().map(|n| n as f64), progress)?,
        squares = doubles(tally.squares.iter().map(|&n| n as f64), progress)?,
        first_lengths = doubles(tally.first_lengths().iter().map(|&n| n as f64), progress)?,
        close = tally.close,
        stuck = tally.stuck,
        out_of_rounds = tally.out_of_rounds
    )
}

// For `source`, see `run_simulation()` in R.
#[extendr]
fn native_simulate(
    engine: ExternalPtr<Setup>,
    n_games: f64,
    at_turn: i32,
    keep_games: bool,
    threads: i32,
    source: &str,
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
        let counts = watch(Some(&report), |progress| {
            let tally = match source {
                "chacha" => {
                    let simd = std::env::var_os("CHANCEGAMES_SIMD").unwrap_or_default();
                    let kernels = Kernel::with_simd(&simd.to_string_lossy().to_lowercase())?;
                    let how = (&kernels[..], threads as usize);
                    cl::simulate(setup, plan, draw_key()?, how, records, progress)?
                }
                "fresh_keys" => with_keys(|next_key| {
                    let mut spins = FreshKeys::new(setup, next_key);
                    cl::simulate_from(setup, plan, &mut spins, records, progress)
                })?,
                "r" => simulate_as_r(setup, plan, records, progress)?,
                other => panic!("unknown source of spins {other:?}"),
            };
            counts(setup, &tally, progress)
        })?;
        let by_player = ["game", "player", "turns", "chutes", "ladders", "position"];
        record!(
            counts = counts,
            games = Columns::named(games, ["winner", "total_turns", "close"])?,
            players = Columns::named(players, by_player)?
        )
    })
}

// The back ends that this build and this processor have, the quickest first.
#[extendr]
fn native_simd() -> Robj {
    let available = Backend::ALL.into_iter().filter(|backend| backend.is_available());
    let names: Vec<_> = available.map(Backend::name).collect();
    answer(|| Ok(&names[..]))
}

extendr_module! {
    mod simulate;
    fn native_simd;
    fn native_simulate;
}
