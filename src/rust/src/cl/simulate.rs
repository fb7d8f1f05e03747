//! Many games.

use chancegames_engine::cl::{
    self, Backend, CommonSpins, FreshKeys, Kernel, Plan, Records, Setup, Tally,
};
use chancegames_engine::{Progress, Result};
use extendr_api::prelude::*;

use super::sim_result::SimResult;
use crate::fault::answer;
use crate::generator::{draw_key, draw_keys, with_keys, with_spins, DefaultGenerator};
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
    let spinners = setup.course().spinners();
    let generator = match spinners.all() {
        [only] if !setup.course().has_chance() => DefaultGenerator::read(only)?,
        _ => None,
    };
    let Some(mut generator) = generator else {
        return with_spins(spinners, |spins| {
            cl::simulate_from(setup, plan, spins, records, progress)
        });
    };
    let tally = cl::simulate_buffered(setup, plan, &mut generator.spins, records, progress)?;
    generator.write()?;
    Ok(tally)
}

fn kernels() -> Result<Vec<Kernel>> {
    let simd = std::env::var_os("CHANCEGAMES_SIMD").unwrap_or_default();
    Kernel::with_simd(&simd.to_string_lossy().to_lowercase())
}

// For the arguments, see `run_simulation()` in R.
#[extendr]
#[allow(clippy::too_many_arguments)]
fn native_simulate(
    engine: ExternalPtr<Setup>,
    prototype: Robj,
    n_games: f64,
    numbers: Robj,
    at_turn: i32,
    threads: i32,
    source: &str,
    report: Robj,
) -> Robj {
    let (setup, plan) = (&*engine, Plan { n_games: n_games as u64, at_turn: at_turn as u32 });
    answer(|| {
        let mut result = SimResult::new(&prototype, &numbers, setup, plan)?;
        watch(Some(&report), |progress| {
            let records = result.records();
            let tally = match source {
                "chacha" => {
                    let how = (&kernels()?[..], threads as usize);
                    cl::simulate(setup, plan, draw_key()?, how, records, progress)?
                }
                "fresh_keys" => with_keys(|next_key| {
                    let mut spins = FreshKeys::new(setup, next_key);
                    cl::simulate_from(setup, plan, &mut spins, records, progress)
                })?,
                "paired" => {
                    let mut spins = CommonSpins::new(draw_key()?);
                    cl::simulate_from(setup, plan, &mut spins, records, progress)?
                }
                "r" => simulate_as_r(setup, plan, records, progress)?,
                other => panic!("unknown source of spins {other:?}"),
            };
            let sim = result.finish(&tally, (setup, plan), progress)?;
            if tally.stuck + tally.out_of_rounds == 0 {
                return Ok(sim);
            }
            record!(sim = sim, stuck = tally.stuck, out_of_rounds = tally.out_of_rounds)
        })
    })
}

/// The counts of several runs, with a column for each run. A run with fewer lengths than
/// another repeats its longest, with a count of 0.
fn counts_of_runs(setup: &Setup, runs: &[Tally], progress: &mut Progress) -> Result<Robj> {
    let lengths = runs.iter().map(Tally::lengths).collect::<Result<Vec<_>>>()?;
    let winners = lengths.iter().map(|rows| Tally::winners(rows, setup));
    let winners = winners.collect::<Result<Vec<_>>>()?;
    let n_rows = lengths.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let row = |run: usize, at: usize| {
        let longest = lengths[run].last().map_or(0, |row| row.0);
        lengths[run].get(at).copied().unwrap_or((longest, 0))
    };
    let mut matrix = |n_rows: usize, cell: &dyn Fn(usize, usize) -> u64| {
        doubles((0..n_rows * runs.len()).map(|i| cell(i / n_rows, i % n_rows) as f64), progress)
    };
    record!(
        total_turns = matrix(n_rows, &|run, at| row(run, at).0)?,
        lengths = matrix(n_rows, &|run, at| row(run, at).1)?,
        winners = matrix(setup.n_players(), &|run, seat| winners[run][seat])?,
        squares = matrix(setup.course().last() as usize + 1, &|run, at| runs[run].squares[at])?,
        close = matrix(1, &|run, _| runs[run].close)?,
        stuck = matrix(1, &|run, _| runs[run].stuck)?,
        out_of_rounds = matrix(1, &|run, _| runs[run].out_of_rounds)?
    )
}

#[extendr]
fn native_repeat(
    engine: ExternalPtr<Setup>,
    times: i32,
    n_games: f64,
    at_turn: i32,
    threads: i32,
    report: Robj,
) -> Robj {
    let (setup, plan) = (&*engine, Plan { n_games: n_games as u64, at_turn: at_turn as u32 });
    answer(|| {
        let (how, keys) = ((&kernels()?[..], threads as usize), draw_keys(times)?);
        watch(Some(&report), |progress| {
            counts_of_runs(setup, &cl::repeat(setup, plan, &keys, how, progress)?, progress)
        })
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
    fn native_repeat;
    fn native_simd;
    fn native_simulate;
}
