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
    for case in 0..170 {
        let (setup, _) = any_setup(&mut stream);
        let plan =
            Plan { n_games: 11_300 + stream.below(1200), at_turn: 1 + stream.below(26) as u32 };
        if Kernel::choose(&back_ends, &setup, plan, true) != Ok(Kernel::Scalar) {
            assert_same_games(&setup, plan, case);
            n_tried += 1;
        }
    }
    assert!(n_tried >= 60 || back_ends.is_empty(), "{n_tried}");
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
    let jumps = [(3, 250), (129, 2), (200, 255), (250, 140), (252, 127), (254, 128)];
    let primes = vec![1, 2, 3, 5, 7, 11, 13];
    let bounce = Rules { overshoot: Overshoot::Bounce, max_rounds: 40, ..RULES };
    let entering = Rules { enter_on: vec![3], start: Start::Each(vec![0, 254]), ..bounce.clone() };
    for (last, faces, rules) in [
        (255, primes.clone(), Rules { max_rounds: 40, ..RULES }),
        (255, primes.clone(), bounce.clone()),
        (255, vec![-2, 0, 3, 7], entering),
        (255, primes, Rules { overshoot: Overshoot::Win, chain: true, max_rounds: 40, ..RULES }),
        (100, (1..=255).collect(), Rules { max_rounds: 40, ..RULES }),
        (100, (0..40).map(|face| face * face % 31).collect(), bounce),
    ] {
        let jumps: Vec<_> = jumps.into_iter().filter(|jump| jump.0.max(jump.1) <= last).collect();
        let course = course(last as u64, &jumps, &faces, rules).unwrap();
        assert_same_games(&Setup::new(course, 2, &mut Progress::unwatched()).unwrap(), PLAN, 4);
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
