//! The kernel against its oracle, the scalar player.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::{Error, Progress};
use common::*;

fn method_for(setup: &Setup, plan: Plan, keep: bool) -> Method {
    Simulator::new(setup, plan, Method::Fastest, keep, &mut Progress::unwatched()).unwrap().method()
}

/// Compares each kernel with the scalar player, with games kept and not.
fn assert_kernels_agree(setup: &Setup, plan: Plan, seed: u16) {
    let oracle = keep(setup, plan, key(seed), (Method::Scalar, 1));
    for method in [Method::Serial, Method::Fastest] {
        assert!(keep(setup, plan, key(seed), (method, 2)) == oracle, "{setup:?}");
        let tally = simulate(setup, plan, key(seed), (method, 1), None, &mut Progress::unwatched());
        assert!(tally.unwrap() == oracle.tally, "{setup:?}");
    }
}

#[test]
fn the_kernels_play_the_scalar_players_games_on_random_setups() {
    let (mut stream, mut methods) = (key(1).stream(0), Vec::new());
    for case in 0..200 {
        let (setup, _) = any_setup(&mut stream);
        let plan =
            Plan { n_games: 3100 + stream.below(1200), at_turn: 1 + stream.below(26) as u32 };
        assert_kernels_agree(&setup, plan, case);
        methods.push((method_for(&setup, plan, false), setup.course().has_simple_turns()));
    }
    // Each kernel must really have run: a hand at a time, a spin at a time, and serial.
    let kernels = [(Method::Fastest, true), (Method::Fastest, false), (Method::Serial, false)];
    for (method, least) in kernels.into_iter().zip([80, 10, 20]) {
        assert!(methods.iter().filter(|&&used| used == method).count() >= least, "{method:?}");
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
        let rules = Rules { max_rounds: 400, ..RULES };
        let course = course(20_000, &jumps, faces, rules).unwrap();
        let setup = Setup::new(course, n_players, &mut Progress::unwatched()).unwrap();
        let plan = Plan { n_games: 4200, at_turn: 150 };
        assert_eq!(method_for(&setup, plan, true), Method::Fastest);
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
        assert_eq!(method_for(&setup, plan, true), Method::Fastest);
        let oracle = keep(&setup, plan, key(2), (Method::Scalar, 1));
        for threads in [1, 2, 7] {
            assert!(keep(&setup, plan, key(2), (Method::Fastest, threads)) == oracle);
        }
        let shorter = keep(&setup, Plan { n_games: 5_000, ..plan }, key(2), (Method::Fastest, 1));
        assert_eq!(shorter.games[1], oracle.games[1][..5_000]);
        let mut hands = Hands::new(&setup, key(2).stream(0)).unwrap();
        let first = play(&setup, &mut hands, &mut Progress::unwatched()).unwrap();
        assert_eq!(first.outcome.total_turns, oracle.games[1][0] as u64);
    }
}

#[test]
fn a_watcher_sees_progress_and_stops_every_thread() {
    let setup = classic(2, &DIE, RULES).unwrap();
    for method in [Method::Fastest, Method::Serial, Method::Scalar] {
        let mut watcher = |done| if done > 100_000 { Err(Error::Stopped) } else { Ok(()) };
        let plan = Plan { n_games: 1_000_000_000_000, at_turn: 6 };
        let result =
            simulate(&setup, plan, key(3), (method, 3), None, &mut Progress::new(&mut watcher));
        assert_eq!(result.unwrap_err(), Error::Stopped);
    }
}
