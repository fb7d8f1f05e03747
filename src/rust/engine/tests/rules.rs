//! The rules of Chutes and Ladders, case by case.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::{Error, Progress};
use common::*;

#[test]
fn overshoot_stays_bounces_or_wins() {
    for (overshoot, landed, square) in
        [(Overshoot::Stay, 97, 97), (Overshoot::Bounce, 98, 78), (Overshoot::Win, 100, 100)]
    {
        let course = course(100, &CLASSIC, &DIE, Rules { overshoot, ..RULES }).unwrap();
        assert_eq!(
            course.step(97, 5),
            Move {
                landed,
                square,
                spot: square,
                chutes: (square < landed).into(),
                overshot: true,
                ..Move::default()
            }
        );
    }
}

#[test]
fn jumps_do_not_chain_and_need_a_move() {
    let course =
        course(30, &[(3, 10), (10, 20)], &DIE, Rules { overshoot: Overshoot::Bounce, ..RULES })
            .unwrap();
    assert_eq!(course.step(0, 3).square, 10);
    assert_eq!(course.step(10, 0).square, 10);
    assert_eq!(course.step(10, 40).square, 10);
    assert_eq!(course.step(10, i32::MAX).square, 0);
    assert_eq!(course.step(10, i32::MIN).square, 0);
}

#[test]
fn a_ladder_wins_and_makes_a_game_close() {
    for (start, spin, close) in [(79, 1, true), (74, 6, true), (97, 3, true)] {
        let game = replay(
            &classic(2, &DIE, Rules { start: Start::All(start), ..RULES }).unwrap(),
            &[spin],
        );
        assert_eq!(
            game.outcome,
            Outcome { ending: Ending::Won { seat: 0, close }, total_turns: 1 }
        );
    }
    let game =
        replay(&classic(2, &DIE, Rules { start: Start::All(73), ..RULES }).unwrap(), &[6, 6, 1]);
    assert_eq!(game.outcome.ending, Ending::Won { seat: 0, close: true });
    let game =
        replay(&classic(2, &DIE, Rules { start: Start::All(92), ..RULES }).unwrap(), &[2, 1, 6]);
    assert_eq!(game.outcome.ending, Ending::Won { seat: 0, close: false });
}

#[test]
fn a_game_ends_with_the_turn_that_leaves_everyone_stuck() {
    let setup = classic(2, &[2, 3, 5], Rules { start: Start::All(94), ..RULES }).unwrap();
    assert_eq!(setup.traps().collect::<Vec<_>>(), [99]);
    let game = replay(&setup, &[5, 2, 2, 3, 2, 2]);
    assert_eq!(game.outcome, Outcome { ending: Ending::AllStuck, total_turns: 4 });
}

#[test]
fn an_unwinnable_board_is_refused() {
    for faces in [&[1][..], &[6, 6], &[0], &[-1]] {
        assert_eq!(
            classic(1, faces, RULES).unwrap_err(),
            Error::Unwinnable { start: 0, last: 100 }
        );
    }
}

#[test]
fn traps_match_a_naive_closure_on_random_courses() {
    let mut stream = key(4).stream(0);
    for _ in 0..1000 {
        let (course, rules) = any_course(&mut stream, 1);
        let start = rules.start.of(0);
        let matrix = TurnMatrix::new(&course, 0, &mut Progress::unwatched()).unwrap();
        let last = course.last() as usize;
        let exits = |from: usize| matrix.row(from).iter().map(|&(to, _)| to as usize);
        let n_places = course.n_places() as usize;
        let (mut reached, mut finishes) = (vec![false; n_places], vec![false; n_places]);
        (reached[start as usize], finishes[last]) = (true, true);
        loop {
            let before = (reached.clone(), finishes.clone());
            for (from, back) in (0..n_places).zip((0..n_places).rev()) {
                exits(from).for_each(|to| reached[to] |= reached[from]);
                finishes[back] |= exits(back).any(|to| finishes[to]);
            }
            if before == (reached.clone(), finishes.clone()) {
                break;
            }
        }
        let traps = (0..last)
            .filter(|&square| reached[square] && !finishes[square])
            .map(|square| square as u32);
        match Setup::new(course.clone(), 1, &mut Progress::unwatched()) {
            Ok(setup) => assert!(setup.traps().eq(traps), "{course:?}"),
            Err(_) => assert!(!reached[last], "{course:?}"),
        }
    }
}
