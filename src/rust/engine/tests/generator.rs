//! Random boards.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::{Error, Progress, Result};
use common::*;

fn request(squares: u64, chutes: u32, ladders: u32) -> Request {
    let jumps = |count| Jumps { count, shortest: 1, longest: i32::MAX as u32 };
    Request { squares, chutes: jumps(chutes), ladders: jumps(ladders), min_spacing: 1 }
}

/// Makes a board, and checks everything that was asked of it.
fn checked(request: Request, faces: &[i32], rules: Rules, seed: u16) -> Result<RandomBoard> {
    let spinner = Spinner::new(faces)?;
    let found = random_board(
        &request,
        spinner.clone(),
        rules.clone(),
        key(seed),
        &mut Progress::unwatched(),
    )?;
    let jumps: Vec<_> = found.board.jumps().collect();
    for (wanted, up) in [(request.chutes, false), (request.ladders, true)] {
        let lengths: Vec<_> = jumps
            .iter()
            .filter(|(from, to)| (to > from) == up)
            .map(|(from, to)| from.abs_diff(*to))
            .collect();
        assert_eq!(lengths.len(), wanted.count as usize, "{request:?}");
        assert!(
            lengths.iter().all(|length| (wanted.shortest..=wanted.longest).contains(length)),
            "{request:?}"
        );
    }
    assert!(
        jumps.windows(2).all(|pair| pair[1].0 - pair[0].0 >= request.min_spacing),
        "{request:?}"
    );
    let ends: std::collections::HashSet<_> =
        jumps.iter().flat_map(|&(from, to)| [from, to]).collect();
    assert_eq!(ends.len(), 2 * jumps.len(), "{request:?}");
    let setup = Setup::new(
        Course::new(found.board.clone(), spinner, rules)?,
        1,
        &mut Progress::unwatched(),
    );
    assert_eq!(setup.unwrap().traps().count(), 0, "{request:?}");
    Ok(found)
}

#[test]
fn tight_requests_succeed() {
    let lengths = |mut request: Request, shortest, longest| {
        (request.chutes.shortest, request.chutes.longest) = (shortest, longest);
        (request.ladders.shortest, request.ladders.longest) = (shortest, longest);
        request
    };
    let rules = Rules { max_rounds: 100, ..RULES };
    for seed in 0..20 {
        for request in [
            request(100, 23, 22),
            request(100, 25, 25),
            request(1, 0, 0),
            request(2, 0, 1),
            Request { min_spacing: 5, ..request(100, 10, 9) },
            Request { min_spacing: 5, ..request(100, 10, 10) },
            Request { min_spacing: 5, ..lengths(request(100, 10, 9), 10, 30) },
            lengths(request(100, 10, 9), 70, 99),
            lengths(request(100, 20, 20), 3, 3),
            lengths(request(10_000, 2_000, 2_000), 5, 30),
        ] {
            assert!(checked(request, &DIE, rules.clone(), seed).is_ok(), "{request:?}");
        }
        assert!(checked(request(10_000, 5, 5), &[2, 3, 5], rules.clone(), seed).is_ok());
    }
}

#[test]
fn random_requests_are_met_or_refused() {
    let (mut stream, mut met) = (key(7).stream(0), 0);
    let mut below = |n: u32| stream.below(n.into()) as u32;
    for seed in 0..150 {
        let squares = 1 + below(120);
        let mut jumps = || {
            let shortest = 1 + below(2) * below(squares);
            Jumps { count: below(squares / 6 + 1), shortest, longest: shortest + below(squares) }
        };
        let request = Request {
            squares: squares.into(),
            chutes: jumps(),
            ladders: jumps(),
            min_spacing: 1 + below(4),
        };
        match checked(request, &DIE, Rules { max_rounds: 100, ..RULES }, seed) {
            Ok(_) => met += 1,
            Err(error) => {
                assert!(matches!(error, Error::NoRoom { .. } | Error::NotFound { .. }), "{error:?}")
            }
        }
    }
    assert!(met > 100, "{met}");
}

#[test]
fn hopeless_requests_end() {
    let refusal = |request, faces: &[i32]| checked(request, faces, RULES, 1).unwrap_err();
    assert_eq!(
        refusal(request(100, 26, 25), &DIE),
        Error::NoRoom { constraint: Constraint::Count, count: 51, needed: 102, last: 100 }
    );
    assert_eq!(refusal(request(100, 3, 0), &[1]), Error::NotFound { traps: true });
}

#[test]
fn a_board_that_outlasts_the_limit_is_flagged() {
    let slow = |max_rounds| {
        checked(request(100, 0, 0), &DIE, Rules { max_rounds, ..RULES }, 1).unwrap().slow
    };
    assert_eq!((slow(25), slow(45)), (true, false));
}
