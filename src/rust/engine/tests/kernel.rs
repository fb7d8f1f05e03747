//! The kernel against its oracle, the scalar player.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::{Error, Progress};
use common::*;

#[test]
fn the_kernel_plays_the_scalar_players_games_on_random_setups() {
    let mut stream = key(1).stream(0);
    for case in 0..300 {
        let (setup, _) = any_setup(&mut stream);
        let plan =
            Plan { n_games: 2100 + stream.below(1500), at_turn: 1 + stream.below(26) as u32 };
        let oracle = keep(&setup, plan, key(case), (Method::Scalar, 1));
        assert!(keep(&setup, plan, key(case), (Method::Fastest, 2)) == oracle, "{setup:?}");
        let tally = simulate(
            &setup,
            plan,
            key(case),
            (Method::Fastest, 1),
            None,
            &mut Progress::unwatched(),
        );
        assert!(tally.unwrap() == oracle.tally, "{setup:?}");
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
        let oracle = keep(&setup, plan, key(2), (Method::Scalar, 1));
        for threads in [1, 2, 7] {
            assert!(keep(&setup, plan, key(2), (Method::Fastest, threads)) == oracle);
        }
        let shorter = keep(&setup, Plan { n_games: 5_000, ..plan }, key(2), (Method::Fastest, 1));
        assert_eq!(shorter.games[1], oracle.games[1][..5_000]);
        let mut hands = Hands::new(&setup, key(2).stream(0));
        let first = play(&setup, &mut hands, &mut Progress::unwatched()).unwrap();
        assert_eq!(first.outcome.total_turns, oracle.games[1][0] as u64);
    }
}

#[test]
fn a_watcher_sees_progress_and_stops_every_thread() {
    let setup = classic(2, &DIE, RULES).unwrap();
    for method in [Method::Fastest, Method::Scalar] {
        let mut watcher = |done| if done > 100_000 { Err(Error::Stopped) } else { Ok(()) };
        let plan = Plan { n_games: 1_000_000_000_000, at_turn: 6 };
        let result =
            simulate(&setup, plan, key(3), (method, 3), None, &mut Progress::new(&mut watcher));
        assert_eq!(result.unwrap_err(), Error::Stopped);
    }
}
