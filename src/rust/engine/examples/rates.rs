//! For `make bench`: ChaCha8's bare rate, which no kernel can beat, and each way of
//! playing. Prints comma-separated values. With `--tiny`, it plays few games.

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;
use std::time::Instant;

use chancegames_engine::cl::{simulate, solve, Kernel, Plan};
use chancegames_engine::Progress;
use common::{classic, key, DIE, RULES};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Nanoseconds for each of `count` items, in the best of several runs.
fn best_time(count: u64, mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e9 / count as f64
    };
    (0..7).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    let (mut rng, mut words) = (ChaCha8Rng::from_seed([1; 32]), [0_u32; 64]);
    let per_word =
        best_time(64 << 18, || (0..1 << 18).for_each(|_| rng.fill(black_box(&mut words[..]))));
    let n_games = if std::env::args().any(|arg| arg == "--tiny") { 1 << 12 } else { 1 << 19 };
    println!("players,ns_per_word,words,fastest,serial,scalar");
    for n_players in 1..=4 {
        let setup = classic(n_players, &DIE, RULES).unwrap();
        let exact = solve(&setup, 6, &mut Progress::unwatched()).unwrap();
        // Every player draws a word for each nine rounds begun.
        let words_for = |length: u64| length.div_ceil(9 * n_players as u64) * n_players as u64;
        let words: f64 =
            exact.lengths.iter().map(|&(length, prob)| words_for(length) as f64 * prob).sum();
        let [fastest, serial, scalar] =
            [Kernel::ALL, &[Kernel::Serial], &[Kernel::Scalar]].map(|kernels| {
                let plan = Plan { n_games, at_turn: 6 };
                best_time(plan.n_games, || {
                    black_box(
                        simulate(
                            &setup,
                            plan,
                            key(1),
                            (kernels, 1),
                            None,
                            &mut Progress::unwatched(),
                        )
                        .unwrap(),
                    );
                })
            });
        println!("{n_players},{per_word},{words},{fastest},{serial},{scalar}");
    }
}
