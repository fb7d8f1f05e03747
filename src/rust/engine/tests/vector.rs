//! Each back end of the vector kernel against the scalar player.
//! Only the back ends that this processor has can run. If `CHANCEGAMES_SIMD` names one, it must.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::{Error, Progress};
use common::*;

fn back_ends() -> Vec<Kernel> {
    let kernels = Kernel::with_simd(&std::env::var("CHANCEGAMES_SIMD").unwrap_or_default());
    kernels
        .unwrap()
        .into_iter()
        .filter(|kernel| matches!(kernel, Kernel::Vector(backend) if backend.is_available()))
        .collect()
}

fn assert_same_games(setup: &Setup, plan: Plan, seed: u16) {
    let oracle = keep(setup, plan, key(seed), (&[Kernel::Scalar], 1));
    for only in back_ends().chunks(1) {
        assert_eq!(Kernel::choose(only, setup, plan, true), Ok(only[0]), "{setup:?}");
        assert!(keep(setup, plan, key(seed), (only, 1)) == oracle, "{only:?} {setup:?}");
        let tally = simulate(setup, plan, key(seed), (only, 2), None, &mut Progress::unwatched());
        assert!(tally.unwrap() == oracle.tally, "{only:?} {setup:?}");
    }
}

const PLAN: Plan = Plan { n_games: 11_300, at_turn: 6 };

#[test]
fn random_setups_give_the_scalar_players_games() {
    let (mut stream, back_ends) = (key(7).stream(0), back_ends());
    let mut n_tried = 0;
    for case in 0..400 {
        let (setup, _) = any_setup(&mut stream);
        let most = [1_000, 4_000, 12_000][case as usize % 3];
        let plan = Plan { n_games: 300 + stream.below(most), at_turn: 1 + stream.below(26) as u32 };
        let plays = |only: &[Kernel]| Kernel::choose(only, &setup, plan, true) == Ok(only[0]);
        if back_ends.chunks(1).all(plays) {
            assert_same_games(&setup, plan, case);
            n_tried += 1;
        }
    }
    assert!(n_tried >= 120 || back_ends.is_empty(), "{n_tried}");
}

#[test]
fn runs_that_share_a_vector_keep_their_own_games() {
    let (mut stream, back_ends) = (key(8).stream(0), back_ends());
    let mut n_tried = 0;
    for case in 0..160 {
        let (setup, _) = any_setup(&mut stream);
        let (n_games, n_runs) = [(1, 70), (130, 33), (1_300, 5), (3_100, 3)][case as usize % 4];
        let plan = Plan { n_games, at_turn: 1 + stream.below(9) as u32 };
        let keys: Vec<_> = (0..n_runs).map(|run| key(100 * case + run)).collect();
        let runs = |only: &[Kernel], threads| {
            repeat(&setup, plan, &keys, (only, threads), &mut Progress::unwatched()).unwrap()
        };
        let plays = |only: &[Kernel]| Kernel::choose(only, &setup, plan, false) == Ok(only[0]);
        if back_ends.chunks(1).all(plays) {
            let oracle = runs(&[Kernel::Scalar], 1);
            for only in back_ends.chunks(1) {
                assert!(runs(only, 1 + case as usize % 3) == oracle, "{only:?} {setup:?}");
            }
            n_tried += 1;
        }
    }
    assert!(n_tried >= 30 || back_ends.is_empty(), "{n_tried}");
}

#[test]
fn every_lane_plays_its_own_block() {
    for n_players in [1, 2] {
        let setup = classic(n_players, &DIE, Rules { start: Start::All(70), ..RULES }).unwrap();
        assert_same_games(&setup, Plan { n_games: 64 * 1024, at_turn: 2 }, 1);
        assert_same_games(&setup, Plan { n_games: 66_001, at_turn: 2 }, 2);
    }
}

#[test]
fn lanes_share_a_block_at_every_size() {
    for n_players in 1..=5 {
        let setup = classic(n_players, &DIE, RULES).unwrap();
        for n_games in [500, 1_000, 1_024, 1_200, 2_049, 5_000, 10_000] {
            assert_same_games(&setup, Plan { n_games, at_turn: 6 }, n_games as u16);
        }
    }
}

#[test]
fn a_lane_that_meets_no_other_plays_its_whole_block() {
    // Every game takes the same number of deals, or nearly every game does.
    for (last, faces) in [(60, &[1, 1][..]), (84, &[1, 1]), (100, &[3, 3, 3, 3, 3, 4])] {
        let rules = Rules { overshoot: Overshoot::Win, ..RULES };
        let course = course(last, &[], faces, rules).unwrap();
        let setup = Setup::new(course, 2, &mut Progress::unwatched()).unwrap();
        assert_same_games(&setup, Plan { n_games: 2_500, at_turn: 6 }, 8);
    }
}

#[test]
fn rejected_words_leave_a_lane_in_step() {
    // With 19 faces a hand is below 19⁶, and with 89 below 89⁴. Each rejects 1 word in 300 or more.
    for (n_faces, n_players) in [(7, 3), (19, 1), (19, 2), (89, 4), (89, 5), (19, 16)] {
        let n_hands = (1..).map(|spins| u64::pow(n_faces, spins)).take_while(|&n| n <= 1 << 26);
        assert!((1 << 32) % n_hands.last().unwrap() > (1 << 32) / 400);
        let faces: Vec<_> = (1..=n_faces as i32).collect();
        let rules = Rules { overshoot: Overshoot::Win, ..RULES };
        assert_same_games(&classic(n_players, &faces, rules).unwrap(), PLAN, 3);
    }
}

#[test]
fn the_largest_boards_and_spinners_fit_under_every_rule() {
    let jumps = [(3, 250), (129, 2), (200, 254), (250, 140), (252, 127), (253, 128)];
    let primes = vec![1, 2, 3, 5, 7, 11, 13];
    let bounce = Rules { overshoot: Overshoot::Bounce, max_rounds: 40, ..RULES };
    let entering = Rules { enter_on: vec![3], start: Start::Each(vec![0, 251]), ..bounce.clone() };
    for (last, faces, rules) in [
        (254, primes.clone(), Rules { max_rounds: 40, ..RULES }),
        (254, primes.clone(), bounce.clone()),
        (254, vec![-2, 0, 3, 7], entering),
        (254, primes, Rules { overshoot: Overshoot::Win, chain: true, max_rounds: 40, ..RULES }),
        (100, (1..=255).collect(), Rules { max_rounds: 40, ..RULES }),
        (100, (1..=256).collect(), Rules { max_rounds: 40, ..RULES }),
        (251, (1..=1000).collect(), Rules { max_rounds: 40, ..RULES }),
        (251, (1..=9000).collect(), Rules { overshoot: Overshoot::Win, ..RULES }),
        (100, (0..40).map(|face| face * face % 31).collect(), bounce),
    ] {
        let jumps: Vec<_> = jumps.into_iter().filter(|jump| jump.0.max(jump.1) <= last).collect();
        let course = course(last as u64, &jumps, &faces, rules).unwrap();
        assert_same_games(&Setup::new(course, 2, &mut Progress::unwatched()).unwrap(), PLAN, 4);
    }
}

#[test]
fn a_late_face_that_matters_rules_the_vectors_out() {
    let many: Vec<_> = (1..=300).collect();
    let short = Rules { max_rounds: 40, ..RULES };
    for (faces, rules) in [
        ([&many[..], &[2]].concat(), short.clone()),
        (many.clone(), Rules { again_on: vec![280], ..short.clone() }),
        (many.clone(), Rules { again_on: vec![256], ..short }),
    ] {
        let setup = classic(2, &faces, rules).unwrap();
        assert_eq!(Kernel::choose(&back_ends(), &setup, PLAN, true), Ok(Kernel::Scalar));
    }
}

#[test]
fn games_end_at_traps_and_at_the_last_round() {
    for (max_rounds, at_turn) in [(1, 1), (12, 12), (13, 13), (24, 25), (300, 127)] {
        let setup = classic(2, &[2, 3, 5], Rules { max_rounds, ..RULES }).unwrap();
        assert_same_games(&setup, Plan { at_turn, ..PLAN }, 5);
    }
}

#[test]
fn players_spin_again_and_bump() {
    let sixes = Rules { again_on: vec![5, 6], streak: Some(2), max_rounds: 45, ..RULES };
    let fates = [OnStreak::Restart, OnStreak::Undo, OnStreak::Stop, OnStreak::Square(80)];
    for (n_players, on_streak) in [1, 2, 3, 6].into_iter().zip(fates) {
        let start = Start::Each((0..n_players as u32).map(|seat| 20 * (seat % 3)).collect());
        for (streak, bump) in [(None, false), (Some(2), true)] {
            let rules = Rules { on_streak, streak, bump, start: start.clone(), ..sixes.clone() };
            assert_same_games(&classic(n_players, &DIE, rules).unwrap(), PLAN, 6);
        }
    }
}

#[test]
fn a_back_end_is_forced_by_name() {
    assert_eq!(Kernel::with_simd("").unwrap(), Kernel::ALL);
    assert_eq!(Kernel::with_simd("none").unwrap()[0], Kernel::ByHand);
    assert_eq!(Kernel::with_simd("sse"), Err(Error::NoSuchSimd));
    for backend in Backend::ALL {
        let first_two = Kernel::with_simd(backend.name()).map(|kernels| kernels[..2].to_vec());
        let wanted = backend.is_available().then(|| vec![Kernel::Vector(backend), Kernel::ByHand]);
        assert_eq!(first_two.ok(), wanted);
    }
}
