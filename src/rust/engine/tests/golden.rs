//! The stream's layout is a promise to users. If a test here fails, fix the code.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::shows::big_deal::BigDeal;
use chancegames_engine::shows::monty::{Host, Monty};
use chancegames_engine::{shows, Progress};
use common::*;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The lengths of one block's games, straight from the words in `stream.rs`.
fn documented_lengths(
    course: &Course,
    k: u64,
    hand: u32,
    n_players: usize,
    block: u64,
) -> Vec<i32> {
    let mut rng = ChaCha8Rng::from_seed(std::array::from_fn(|i| [0x34, 0x12][i % 2]));
    rng.set_stream(block);
    let mut draw = || loop {
        let product = u64::from(rng.next_u32()) * k.pow(hand);
        if product % (1 << 32) >= (1 << 32) % k.pow(hand) {
            return product >> 32;
        }
    };
    let game = |_| {
        let (mut squares, mut length) = (vec![0; n_players], 0);
        loop {
            let hands: Vec<u64> = squares.iter().map(|_| draw()).collect();
            for digit in (0..hand).rev() {
                for (square, hand) in squares.iter_mut().zip(&hands) {
                    *square = course.step(*square, (hand / k.pow(digit) % k) as i32 + 1).square;
                    length += 1;
                    if *square == course.last() {
                        return length;
                    }
                }
            }
        }
    };
    (0..1024).map(game).collect()
}

#[test]
fn games_follow_the_documented_layout() {
    let hands = [
        (4, 12),
        (5, 9),
        (6, 9),
        (7, 9),
        (8, 6),
        (20, 6),
        (21, 4),
        (90, 4),
        (91, 3),
        (406, 3),
        (407, 2),
        (8192, 2),
        (8193, 1),
    ];
    for (k, hand) in hands {
        let faces: Vec<i32> = (1..=k).collect();
        let course = course(100, &CLASSIC, &faces, RULES).unwrap();
        let setup = Setup::new(course.clone(), 2, &mut Progress::unwatched()).unwrap();
        let run = keep(&setup, Plan { n_games: 3072, at_turn: 6 }, key(0x1234), (Kernel::ALL, 1));
        assert_eq!(
            run.games[1][2048..],
            documented_lengths(&course, k as u64, hand, 2, 2),
            "{k} faces"
        );
    }
}

#[test]
fn a_key_gives_the_released_games() {
    let progress = &mut Progress::unwatched();
    let run = keep(
        &classic(3, &DIE, RULES).unwrap(),
        Plan { n_games: 100_000, at_turn: 6 },
        key(1),
        (Kernel::ALL, 2),
    );
    assert_eq!((run.games[1].iter().sum::<i32>(), run.tally.close), (6_405_776, 31_296));

    let huge = Monty::new(10_000, 5_000, Host::Fall).unwrap();
    assert_eq!(
        shows::simulate(&huge, 100_000, key(1), 2, None, progress).unwrap()[..8],
        [50053, 0, 0, 0, 49935, 7, 5, 0]
    );
    assert_eq!(
        shows::simulate(&BigDeal, 100_000, key(1), 2, None, progress).unwrap()[8..],
        [0, 5516, 22281, 0, 0, 11200, 10935, 0]
    );
}

/// Stream `number` of `key(0x1234)`, as plain words.
fn words(number: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::from_seed(std::array::from_fn(|i| [0x34, 0x12][i % 2]));
    rng.set_stream(number);
    rng
}

/// Plays block 2 from hands of nine faces, each game from a new hand, and compares.
fn assert_block_follows(setup: &Setup, mut hand: impl FnMut() -> Vec<u32>) {
    let plan = Plan { n_games: 4096, at_turn: 6 };
    let run = keep(setup, plan, key(0x1234), (Kernel::ALL, 1));
    for &length in &run.games[1][2048..3072] {
        let mut positions = std::iter::repeat_with(&mut hand).flatten();
        let mut spins = InOrder { spin: |_: &Spinner| positions.next().unwrap(), luck: || 0.0 };
        let game = play(setup, &mut spins, &mut Progress::unwatched()).unwrap();
        assert_eq!(game.outcome.total_turns, length as u64);
    }
}

#[test]
fn shared_hands_follow_the_documented_layout() {
    for rules in [Rules { again_on: vec![6], ..RULES }, Rules { bump: true, ..RULES }] {
        let (mut rng, n) = (words(2), 6_u64.pow(9));
        assert_block_follows(&classic(3, &DIE, rules).unwrap(), || loop {
            let product = u64::from(rng.next_u32()) * n;
            if product % (1 << 32) >= (1 << 32) % n {
                break (0..9)
                    .rev()
                    .map(|digit| ((product >> 32) / 6_u64.pow(digit) % 6) as u32)
                    .collect();
            }
        });
    }
}

#[test]
fn weighted_hands_follow_the_documented_layout() {
    let weights: [u128; 6] = [1, 2, 1, 0, 1, 6];
    let spinner = Spinner::weighted(&DIE, &weights.map(|weight| weight as f64)).unwrap();
    let course = Course::new(board(100, &CLASSIC).unwrap(), spinner, RULES).unwrap();
    let faces = |outcome: usize| [outcome / 36, outcome / 6 % 6, outcome % 6];
    let mut so_far = 0;
    let ends: Vec<u128> = (0..216)
        .map(|outcome| {
            so_far += faces(outcome).map(|face| weights[face]).iter().product::<u128>();
            (so_far << 63) / 11_u128.pow(3)
        })
        .collect();
    let outcome = |number: u128| ends.iter().position(|&end| end > number).unwrap();
    let (mut leading, mut trailing, mut n_unsettled) = (words(2), words(2 + (1 << 63)), 0);
    assert_block_follows(&Setup::new(course, 1, &mut Progress::unwatched()).unwrap(), || {
        let (first, second) = (leading.next_u32(), leading.next_u32());
        let groups = [first & 0xffff, first >> 16, second & 0xffff].map(|bits| {
            let mut number = u128::from(bits) << 47;
            if outcome(number) != outcome(number + (1 << 47) - 1) {
                number += u128::from(trailing.next_u64() >> 17);
                n_unsettled += 1;
            }
            faces(outcome(number)).map(|face| face as u32)
        });
        groups.concat()
    });
    assert!(n_unsettled > 10, "{n_unsettled}");
}

#[test]
fn paired_spins_follow_the_documented_layout() {
    let (spinner, mut spins) =
        (Spinner::new(&[1, 2, 3, 4]).unwrap(), CommonSpins::new(key(0x1234)));
    for game in 0..5 {
        for seat in [0, 2, 1] {
            let mut rng = ChaCha8Rng::from_seed(std::array::from_fn(|i| [0x34, 0x12][i % 2]));
            rng.set_stream((1 << 62) + (game << 20) + seat);
            spins.begin_turn(seat as usize);
            for _ in 0..20 {
                let face = (rng.next_u64() >> 62) as i32 + 1;
                assert_eq!(spins.next_face(&spinner).unwrap(), Some(face));
            }
        }
        spins.end_game();
    }
}
