//! The best spinners, against every possible choice.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::{Error, Progress, Result};
use common::*;

fn best(board: Board, all: &[Spinner], rules: Rules) -> Result<BestSpinners> {
    let seats = (0..all.len() as u32).map(Choice::Always).collect();
    let course = Course::new(board, Spinners::by_player(all.to_vec(), seats)?, rules)?;
    best_spinners(&course, &mut Progress::unwatched())
}

fn dice(sizes: &[i32]) -> Vec<Spinner> {
    sizes.iter().map(|&size| Spinner::new(&Vec::from_iter(1..=size)).unwrap()).collect()
}

#[test]
fn the_classic_board_has_its_known_choices() {
    let on_classic = |sizes| best(board(100, &CLASSIC).unwrap(), &dice(sizes), RULES).unwrap();
    let found = on_classic(&[3, 6]);
    assert!((found.turns_left[0] - 27.01669289).abs() < 1e-8);
    let small: Vec<_> = (0..100).filter(|&square| found.choice[square] == 0).collect();
    let runs =
        [0..=2, 6..=6, 25..=27, 33..=33, 43..=44, 48..=50, 56..=58, 76..=79, 81..=83, 97..=99];
    assert_eq!(small, Vec::from_iter(runs.into_iter().flatten()));
    assert!((on_classic(&[4, 6, 8, 12, 20]).turns_left[0] - 13.173248644).abs() < 1e-9);
    assert!(on_classic(&[6, 6]).choice.iter().all(|&choice| choice == 0));
}

#[test]
fn no_choice_does_better_on_tiny_boards() {
    let (mut stream, mut n_checked, mut n_risky) = (key(8).stream(0), 0, 0);
    while n_checked < 1200 {
        let mut below = |n: i32| stream.below(n as u64) as i32;
        let last = 2 + below(6);
        let jumps: Vec<_> = (0..below(3)).map(|_| (1 + below(last), below(last + 1))).collect();
        let faces = [(); 2].map(|()| Vec::from_iter((0..1 + below(3)).map(|_| below(6) - 1)));
        let all: Vec<_> = faces.iter().map(|faces| Spinner::new(faces).unwrap()).collect();
        let rules = any_rules(&mut stream, last as u32, &faces[0], 1);
        let rules = Rules { streak: None, start: Start::All(rules.start.of(0)), ..rules };
        let Ok(board) = board(last as u64, &jumps) else { continue };
        let found = best(board.clone(), &all, rules.clone());
        if !matches!(found, Ok(_) | Err(Error::Unwinnable { .. })) {
            continue;
        }
        // The chance of finishing and the mean turns, if there is any chance.
        let outcome = |choice: Vec<u32>| {
            let spinners = Spinners::shared(all.clone(), Choice::BySquare(choice)).unwrap();
            let course = Course::new(board.clone(), spinners, rules.clone()).unwrap();
            let (squares, start) = (
                solve_squares(&course, &mut Progress::unwatched()).ok()?,
                rules.start.of(0) as usize,
            );
            Some((squares.p_finish[start], squares.turns_left[start]))
        };
        let choices =
            (0..1 << last).map(|bits| (0..last).map(|square| bits >> square & 1).collect());
        let outcomes: Vec<_> = choices.filter_map(outcome).collect();
        n_checked += 1;
        let Ok(found) = found else {
            assert!(outcomes.is_empty());
            continue;
        };
        let (finish, turns) = outcome(found.choice).unwrap();
        n_risky += usize::from(finish < 1.0);
        for other in outcomes {
            assert!(other.0 < finish + 1e-12, "{board:?} {faces:?} {rules:?}");
            assert!(
                other.0 < finish - 1e-12 || other.1 > turns - 1e-9,
                "{board:?} {faces:?} {rules:?}"
            );
        }
    }
    assert!(n_risky >= 10, "{n_risky}");
}
