//! The story of a game.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::{Error, Progress};
use common::*;

fn story(setup: &Setup, faces: &[i32]) -> Trace {
    trace(setup, Replay::of(faces), &mut Progress::unwatched()).unwrap()
}

#[test]
fn a_trace_names_each_step() {
    use StepKind::*;
    let rules = Rules { again_on: vec![3], streak: Some(2), chain: true, bump: true, ..RULES };
    let course = course(10, &[(1, 8), (8, 5)], &[1, 3, 6, -9], rules).unwrap();
    let setup = Setup::new(course, 2, &mut Progress::unwatched()).unwrap();
    let trace = story(&setup, &[1, 1, 3, 3, 6, -9]);
    let steps: Vec<_> =
        trace.steps.iter().map(|s| (s.spin, s.seat, s.kind, s.from, s.to)).collect();
    #[rustfmt::skip]
    assert_eq!(steps, [
        (1, 0, Spin, 0, 1), (1, 0, Ladder, 1, 8), (1, 0, Chute, 8, 5),
        (2, 1, Spin, 0, 1), (2, 1, Ladder, 1, 8), (2, 1, Chute, 8, 5), (2, 0, Bump, 5, 0),
        (3, 0, Spin, 0, 3), (4, 0, Cancelled, 3, 0), (5, 1, Spin, 5, 5), (6, 0, Spin, 0, 0),
    ]);
    let those = |flag: fn(&TracedSpin) -> bool| -> Vec<usize> {
        (1..=6).filter(|spin| flag(&trace.spins[spin - 1])).collect()
    };
    assert_eq!(those(|spin| matches!(spin.after, After::Again(_))), [3]);
    assert_eq!(those(|spin| spin.step.cancelled), [4]);
    assert_eq!(those(|spin| spin.step.overshot), [5]);
    assert_eq!(those(|spin| spin.step.undershot), [6]);
}

#[test]
fn a_face_that_cannot_come_up_is_refused() {
    let refusal =
        trace(&classic(1, &DIE, RULES).unwrap(), Replay::of(&[1, 7]), &mut Progress::unwatched());
    assert_eq!(refusal.unwrap_err(), Error::NotAFace { face: 7 });
}

#[test]
fn steps_join_up_and_agree_with_the_game_and_its_tally() {
    let mut stream = key(31).stream(0);
    for seed in 0..500 {
        let (setup, rules) = any_setup(&mut stream);
        let progress = &mut Progress::unwatched();
        let game = play(&setup, &mut Hands::new(&setup, key(seed).stream(0)).unwrap(), progress);
        let game = game.unwrap();
        let faces: Vec<_> = game.spins.iter().map(|spin| spin.face).collect();
        let mut players: Vec<_> = (0..setup.n_players())
            .map(|seat| Player { square: rules.start.of(seat), ..Player::default() })
            .collect();
        let trace = story(&setup, &faces);
        for step in trace.steps {
            let player = &mut players[step.seat as usize];
            assert_eq!(std::mem::replace(&mut player.square, step.to), step.from);
            player.chutes += u32::from(step.kind == StepKind::Chute);
            player.ladders += u32::from(step.kind == StepKind::Ladder);
        }
        for row in trace.spins {
            players[row.spin.seat as usize].turns +=
                u32::from(!matches!(row.after, After::Again(_)));
        }
        assert_eq!(players, game.players);

        let run = keep(&setup, Plan { n_games: 1, at_turn: 2 }, key(seed), (Kernel::ALL, 1));
        let squares = count_squares(&setup, 2, [&faces[..]].into_iter(), &[], progress);
        assert_eq!(squares.unwrap(), run.tally.squares);
    }
}
