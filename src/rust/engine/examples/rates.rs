//! For `make bench`: the nanoseconds that each kernel takes for a game, as comma-separated
//! values. With `--tiny`, it plays few games.

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;
use std::time::Instant;

use chancegames_engine::cl::{simulate, Kernel, Plan, Rules, Setup};
use chancegames_engine::Progress;
use common::{classic, key, DIE, RULES};

/// The time of each list of kernels: the best of several runs, taken in turn.
fn best_times(setup: &Setup, plan: Plan, lists: [&[Kernel]; 4]) -> [f64; 4] {
    let mut best = [f64::INFINITY; 4];
    for _ in 0..15 {
        for (best, kernels) in best.iter_mut().zip(lists) {
            let (start, progress) = (Instant::now(), &mut Progress::unwatched());
            black_box(simulate(setup, plan, key(1), (kernels, 1), None, progress).unwrap());
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / plan.n_games as f64);
        }
    }
    best
}

fn main() {
    let n_games = if std::env::args().any(|arg| arg == "--tiny") { 1 << 12 } else { 1 << 16 };
    let (plan, no_simd) = (Plan { n_games, at_turn: 6 }, Kernel::with_simd("none").unwrap());
    let again = Rules { again_on: vec![6], ..RULES };
    println!("rules,players,fastest,no_simd,serial,scalar");
    for (name, rules) in [
        ("Standard", RULES),
        ("Spin again", again.clone()),
        ("Three sixes", Rules { streak: Some(3), ..again.clone() }),
        ("Spin again and miss turns", Rules { lose_turn_at: vec![19, 52], ..again }),
    ] {
        for n_players in [1, 2, 4] {
            let setup = classic(n_players, &DIE, rules.clone()).unwrap();
            let lists = [Kernel::ALL, &no_simd, &[Kernel::Serial], &[Kernel::Scalar]];
            let times = best_times(&setup, plan, lists).map(|time| time.to_string());
            println!("{name},{n_players},{}", times.join(","));
        }
    }
}
