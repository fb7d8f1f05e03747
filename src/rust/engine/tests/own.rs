//! Random rules of the user's own: the kernels against the scalar player, and the solvers against
//! the simulator and each other.

mod common;

use std::sync::Arc;

use chancegames_engine::cl::*;
use chancegames_engine::stream::Stream;
use chancegames_engine::Progress;
use common::*;

/// Changes about a third of the moves, in any way.
fn any_answers(
    stream: &mut Stream,
    asked: Question,
    last: u32,
    [n_memories, kind]: [u64; 2],
) -> Vec<Answer> {
    let usual =
        Answer { to: asked.to, memory: asked.memory, again: None, lose_turn: None, prob: 1.0 };
    let shares: &[f64] = match (stream.below(6), kind % 3) {
        (2.., _) => return vec![usual],
        (0, 1) => &[0.5, 0.5],
        (0, 2) => &[0.3, 0.0, 0.701],
        _ => &[1.0],
    };
    let outcome = |&prob: &f64| {
        let mut flag =
            |is_used: bool| (is_used && stream.below(3) == 0).then(|| stream.below(2) == 0);
        let (again, lose_turn) = (flag(kind % 2 == 0), flag(kind > 6));
        let to =
            if stream.below(2) == 0 { asked.to } else { stream.below(u64::from(last) + 1) as u32 };
        Answer { to, memory: stream.below(n_memories) as i32, again, lose_turn, prob }
    };
    shares.iter().map(outcome).collect()
}

fn any_own_setup(stream: &mut Stream, n_players: usize) -> (Setup, Rules) {
    loop {
        let last = 3 + stream.below(if n_players > 2 { 6 } else { 25 }) as u32;
        let faces = &[1, 2, 3, 5][..2 + stream.below(3) as usize];
        let rules = any_rules(stream, last, faces, n_players);
        let Ok(plain) = course(
            last.into(),
            &[(2, last as i32 / 2 + 2), (last as i32 - 1, 1)],
            faces,
            rules.clone(),
        ) else {
            continue;
        };
        let style = [1 + stream.below(3), stream.below(12)];
        let n_listed = if stream.below(2) == 0 { 1 } else { n_players };
        let memories: Vec<_> = (0..n_listed).map(|_| stream.below(style[0]) as i32).collect();
        let (mut survey, mut table) = (Survey::new(plain, &memories, false).unwrap(), Vec::new());
        loop {
            let known = table.len();
            for asked in survey.questions().unwrap() {
                let answers = any_answers(stream, asked, last, style);
                table.extend(answers.into_iter().map(|answer| (asked, answer)));
            }
            if table.len() == known {
                break;
            }
            survey.learn(&table[known..]).unwrap();
        }
        let on_move = Some(Arc::new(OwnRule { table, memories, from_any_square: false }));
        let own = Rules { on_move, ..rules.clone() };
        let setup =
            course(last.into(), &[(2, last as i32 / 2 + 2), (last as i32 - 1, 1)], faces, own)
                .and_then(|course| Setup::new(course, n_players, &mut Progress::unwatched()));
        if let Ok(setup) = setup {
            return (setup, rules);
        }
    }
}

#[test]
fn the_kernels_play_the_scalar_players_games() {
    let (mut stream, mut chosen) = (key(1).stream(0), Vec::new());
    for case in 0..80 {
        let (setup, rules) = any_own_setup(&mut stream, 1 + case % 4);
        let (plan, key) = (Plan { n_games: 3100, at_turn: 2 }, key(case as u16));
        let expected = keep(&setup, plan, key, (&[Kernel::Scalar], 1));
        for kernels in [Kernel::ALL, &[Kernel::Serial]] {
            assert!(keep(&setup, plan, key, (kernels, 1)) == expected, "case {case}: {rules:?}");
            let tally = simulate(&setup, plan, key, (kernels, 1), None, &mut Progress::unwatched());
            assert_eq!(tally.unwrap(), expected.tally, "case {case}: {rules:?}");
            chosen.push(Kernel::choose(kernels, &setup, plan, false).unwrap());
        }
    }
    assert!([Kernel::ByHand, Kernel::BySpin, Kernel::Serial]
        .iter()
        .all(|one| chosen.contains(one)));
}

#[test]
fn the_solvers_agree_with_the_simulator() {
    let (mut stream, progress) = (key(2).stream(0), &mut Progress::unwatched());
    for case in 0..120 {
        let n_players = 1 + case % 3;
        let (setup, rules) = any_own_setup(&mut stream, n_players);
        let plan = Plan { n_games: 5_000, at_turn: 2 };
        let run = keep(&setup, plan, key(case as u16), (Kernel::ALL, 1));
        let (exact, [winners, lengths, _]) = (solve(&setup, 2, progress).unwrap(), &run.games);
        let finished: Vec<_> = (0..winners.len()).filter(|&game| winners[game] > 0).collect();
        let n_finished = finished.len() as u64;
        let check = |test: &dyn Fn(usize) -> bool, prob: f64| {
            let count = finished.iter().filter(|&&game| test(game)).count();
            assert!(agrees(count as u64, n_finished, prob), "case {case}: {rules:?}");
        };
        assert!(agrees(n_finished, plan.n_games, exact.finish), "case {case}: {rules:?}");
        assert!(agrees(run.tally.stuck, plan.n_games, exact.stuck), "case {case}");
        if exact.finish == 0.0 {
            continue;
        }
        assert!(
            setup.least_length().map_or(true, |least| least == exact.lengths[0].0),
            "case {case}"
        );
        assert!(agrees(run.tally.close, n_finished, exact.close), "case {case}");
        let n_seen: u64 = run.tally.squares.iter().sum();
        for (&count, &prob) in run.tally.squares.iter().zip(&exact.squares) {
            assert!(agrees(count, n_seen, prob), "case {case}: {rules:?}");
        }
        for &(length, prob) in exact.lengths.iter().take(10) {
            check(&|game| lengths[game] as u64 == length, prob);
        }
        let chances = win_chances(&setup, Replay::of(&[]), progress).unwrap();
        let counts = solve_counts(&setup, &exact, progress).unwrap();
        for seat in 0..n_players {
            check(&|game| winners[game] == seat as i32 + 1, exact.winners[seat]);
            assert!((chances[seat] - exact.winners[seat] * exact.finish).abs() < 1e-10);
            for (counts, seen) in counts.iter().zip(&run.players[3..5]) {
                for (count, &prob) in (0..6).zip(&counts[seat]) {
                    check(&|game| seen[game * n_players + seat] == count, prob);
                }
            }
        }
    }
}

#[test]
fn one_players_chain_agrees_with_the_race() {
    let (mut stream, progress) = (key(3).stream(0), &mut Progress::unwatched());
    for case in 0..300 {
        let (setup, rules) = any_own_setup(&mut stream, 1);
        let exact = solve(&setup, 1, progress).unwrap();
        if exact.out_of_rounds || exact.tail > 1e-13 {
            continue;
        }
        let mean: f64 = exact.lengths.iter().map(|&(length, prob)| length as f64 * prob).sum();
        let squares = solve_squares(setup.course(), progress).unwrap();
        let start = rules.start.of(0) as usize;
        assert!((squares.turns_left[start] - mean).abs() < 1e-7, "case {case}: {rules:?}");
        assert!((squares.p_finish[start] - exact.finish).abs() < 1e-9, "case {case}: {rules:?}");
        let [faces, outcomes] = shortest_game(setup.course(), progress).unwrap();
        let game =
            play(&setup, &mut Replay { faces: &faces, outcomes: &outcomes }, progress).unwrap();
        assert!(matches!(game.outcome.ending, Ending::Won { .. }), "case {case}: {rules:?}");
        assert_eq!(game.outcome.total_turns, exact.lengths[0].0, "case {case}: {rules:?}");
    }
}
