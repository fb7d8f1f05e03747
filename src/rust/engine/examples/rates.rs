//! For `make bench`: the nanoseconds that each kernel takes for a game, as comma-separated
//! values. With `--tiny`, it plays few games.

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;
use std::time::Instant;

use chancegames_engine::cl::{simulate, Kernel, Plan, Setup};
use chancegames_engine::Progress;
use common::{classic, key, DIE, RULES};

/// The best of several runs.
fn best_time(setup: &Setup, plan: Plan, kernels: &[Kernel]) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let tally = simulate(setup, plan, key(1), (kernels, 1), None, &mut Progress::unwatched());
        black_box(tally.unwrap());
        start.elapsed().as_secs_f64() * 1e9 / plan.n_games as f64
    };
    (0..7).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    let n_games = if std::env::args().any(|arg| arg == "--tiny") { 1 << 13 } else { 1 << 19 };
    let (plan, no_simd) = (Plan { n_games, at_turn: 6 }, Kernel::with_simd("none").unwrap());
    println!("players,fastest,no_simd,serial,scalar");
    for n_players in 1..=4 {
        let setup = classic(n_players, &DIE, RULES).unwrap();
        let times = [Kernel::ALL, &no_simd, &[Kernel::Serial], &[Kernel::Scalar]]
            .map(|kernels| best_time(&setup, plan, kernels).to_string());
        println!("{n_players},{}", times.join(","));
    }
}
