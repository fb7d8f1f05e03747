//! The kernels against their oracle, the scalar player. `vector.rs` has the vector kernel.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::{Error, Progress};
use common::*;

const SCALAR: &[Kernel] = &[Kernel::Scalar];

/// The kernel for a processor with no vector instructions.
fn kernel_for(setup: &Setup, plan: Plan, keep: bool) -> Kernel {
    Kernel::choose(&Kernel::with_simd("none").unwrap(), setup, plan, keep).unwrap()
}

/// Compares each kernel that admits a set-up with the scalar player, with games kept and
/// not. Returns the kernels that played.
fn assert_kernels_agree(setup: &Setup, plan: Plan, seed: u16) -> Vec<Kernel> {
    let (oracle, mut played) = (keep(setup, plan, key(seed), (SCALAR, 1)), Vec::new());
    for only in Kernel::ALL.chunks(1).filter(|&only| only != SCALAR) {
        let admits = |keep| Kernel::choose(only, setup, plan, keep) == Ok(only[0]);
        if admits(true) {
            assert!(keep(setup, plan, key(seed), (only, 2)) == oracle, "{only:?} {setup:?}");
        }
        if admits(false) {
            let tally =
                simulate(setup, plan, key(seed), (only, 1), None, &mut Progress::unwatched());
            assert!(tally.unwrap() == oracle.tally, "{only:?} {setup:?}");
            played.push(only[0]);
        }
    }
    played
}

#[test]
fn the_kernels_play_the_scalar_players_games_on_random_setups() {
    let (mut stream, mut played) = (key(1).stream(0), Vec::new());
    for case in 0..400 {
        let (setup, _) = any_setup(&mut stream);
        let plan =
            Plan { n_games: 3100 + stream.below(1200), at_turn: 1 + stream.below(26) as u32 };
        played.extend(assert_kernels_agree(&setup, plan, case));
    }
    for (kernel, least) in [(Kernel::ByHand, 120), (Kernel::BySpin, 25), (Kernel::Serial, 350)] {
        assert!(played.iter().filter(|&&used| used == kernel).count() >= least, "{kernel:?}");
    }
}

#[test]
fn the_quickest_kernel_that_admits_the_work_is_chosen() {
    let (sixes, bump) = (Rules { again_on: vec![6], ..RULES }, Rules { bump: true, ..RULES });
    let apart = Rules { start: Start::Each(vec![0, 5]), ..sixes.clone() };
    for (n_players, rules, n_games, keep, kernel) in [
        (2, &RULES, 10_000, true, Kernel::ByHand),
        (2, &RULES, 100, true, Kernel::Serial),
        (2_000, &RULES, 10_000, false, Kernel::Scalar),
        (2, &sixes, 10_000, false, Kernel::BySpin),
        (2, &sixes, 10_000, true, Kernel::Serial),
        (2, &apart, 10_000, false, Kernel::Serial),
        (1, &bump, 10_000, false, Kernel::ByHand),
        (2, &bump, 10_000, false, Kernel::Serial),
        (65, &bump, 10_000, false, Kernel::Scalar),
    ] {
        let setup = classic(n_players, &DIE, rules.clone()).unwrap();
        assert_eq!(kernel_for(&setup, Plan { n_games, at_turn: 6 }, keep), kernel, "{rules:?}");
    }
}

#[test]
fn boards_too_large_for_16_bits_play_in_lanes_too() {
    let jumps: Vec<_> = (1..1000)
        .map(|i| (i * 19, i * 19 + (i % 7 - 3) * 50 + 1))
        .filter(|jump| jump.1 >= 0)
        .collect();
    let (many, few): (Vec<_>, _) = ((1..=200).collect(), vec![1, 2, 50, 100, 150, 300]);
    for (n_players, faces) in [(1, &many), (2, &few), (5, &many), (5, &few)] {
        let rules = Rules { max_rounds: 150, start: Start::All(8_000), ..RULES };
        let course = course(20_000, &jumps, faces, rules).unwrap();
        let setup = Setup::new(course, n_players, &mut Progress::unwatched()).unwrap();
        let plan = Plan { n_games: 15_400, at_turn: 50 };
        assert_eq!(kernel_for(&setup, plan, true), Kernel::ByHand);
        assert_kernels_agree(&setup, plan, 1);
    }
}

#[test]
fn threads_and_batches_change_nothing() {
    let traps = &[2, 3, 5][..];
    for (n_players, faces) in
        [(1, &DIE[..]), (2, &DIE), (3, &DIE), (4, &DIE), (10, &DIE), (1, traps), (3, traps)]
    {
        let setup = classic(n_players, faces, RULES).unwrap();
        let plan = Plan { n_games: 70_001, at_turn: 6 };
        assert_eq!(kernel_for(&setup, plan, true), Kernel::ByHand);
        let oracle = keep(&setup, plan, key(2), (SCALAR, 1));
        for threads in [1, 2, 7] {
            assert!(keep(&setup, plan, key(2), (Kernel::ALL, threads)) == oracle);
        }
        let shorter = keep(&setup, Plan { n_games: 5_000, ..plan }, key(2), (Kernel::ALL, 1));
        assert_eq!(shorter.games[1], oracle.games[1][..5_000]);
        let mut hands = Hands::new(&setup, key(2).stream(0)).unwrap();
        let first = play(&setup, &mut hands, &mut Progress::unwatched()).unwrap();
        assert_eq!(first.outcome.total_turns, oracle.games[1][0] as u64);
    }
}

#[test]
fn a_watcher_sees_progress_and_stops_every_thread() {
    let setup = classic(2, &DIE, RULES).unwrap();
    for kernels in [Kernel::ALL, &[Kernel::Serial], SCALAR] {
        let mut watcher = |done| if done > 100_000 { Err(Error::Stopped) } else { Ok(()) };
        let plan = Plan { n_games: 1_000_000_000_000, at_turn: 6 };
        let result =
            simulate(&setup, plan, key(3), (kernels, 3), None, &mut Progress::new(&mut watcher));
        assert_eq!(result.unwrap_err(), Error::Stopped);
    }
}
