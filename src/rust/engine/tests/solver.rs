//! The solver against known values, the simulator and brute force.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::Progress;
use common::*;

fn solved(setup: &Setup, at_turn: u32) -> Solution {
    solve(setup, at_turn, &mut Progress::unwatched()).unwrap()
}

#[test]
fn the_classic_board_has_its_known_values() {
    for (n_players, mean, first, close) in [
        (1, 39.2251223082, 1.0, 0.0),
        (2, 52.1540016902, 0.50791159387, 0.189685673107),
        (3, 64.1649439277, 0.342988512977, 0.314758303644),
    ] {
        let solution = solved(&classic(n_players, &DIE, RULES).unwrap(), 6);
        let got: f64 = solution.lengths.iter().map(|&(length, prob)| length as f64 * prob).sum();
        for error in [
            got - mean,
            solution.winners[0] - first,
            solution.close - close,
            solution.squares[42] - 0.0454175240055,
        ] {
            assert!(error.abs() < 1e-9, "{n_players} players: off by {error}");
        }
        assert!(solution.tail < 1e-15);
    }
}

#[test]
fn a_million_players_lose_no_probability() {
    let solution = solved(&classic(1_000_000, &DIE, Rules { max_rounds: 7, ..RULES }).unwrap(), 6);
    assert!((solution.finish - 1.0).abs() < 1e-11, "{}", solution.finish);
}

#[test]
fn the_solver_agrees_with_the_simulator_on_random_setups() {
    let (mut stream, mut with_traps) = (key(5).stream(0), 0);
    for case in 0..620 {
        let (setup, rules) = any_setup(&mut stream);
        let positions = f64::from(setup.course().last()).powi(setup.n_players() as i32);
        let endless_turns = rules.streak.is_none() && !rules.again_on.is_empty();
        let rows = setup.course().last() as usize * setup.n_players();
        // Each of these would take seconds to solve. Smaller games have the same rules.
        if (rules.bump && positions > 3e4) || (endless_turns && rows > 2_000) {
            continue;
        }
        let plan = Plan { n_games: 10_000, at_turn: 1 + stream.below(8) as u32 };
        let tally =
            simulate(&setup, plan, key(case), (Kernel::ALL, 1), None, &mut Progress::unwatched())
                .unwrap();
        let exact = solved(&setup, plan.at_turn);
        let finished = plan.n_games - tally.stuck - tally.out_of_rounds;
        with_traps += usize::from(tally.stuck > 0);
        assert!(agrees(finished, plan.n_games, exact.finish), "{setup:?}");
        assert!(agrees(tally.stuck, plan.n_games, exact.stuck), "{setup:?}");
        let on_squares = tally.squares.iter().sum();
        assert!(
            tally.squares.iter().zip(&exact.squares).all(|(&n, &p)| agrees(n, on_squares, p)),
            "{setup:?}"
        );
        if finished == 0 {
            continue;
        }
        assert!(
            setup.least_length().map_or(true, |least| least == exact.lengths[0].0),
            "{setup:?}"
        );
        assert!(agrees(tally.out_of_rounds, plan.n_games, exact.tail), "{setup:?}");
        assert!(agrees(tally.close, finished, exact.close), "{setup:?}");
        let wins = Tally::winners(&tally.lengths().unwrap(), &setup).unwrap();
        assert!(
            wins.iter().zip(&exact.winners).all(|(&n, &p)| agrees(n, finished, p)),
            "{setup:?}"
        );
        let mut so_far = 0;
        for (length, count) in tally.lengths().unwrap() {
            so_far += count;
            let prob =
                exact.lengths.iter().take_while(|row| row.0 <= length).map(|row| row.1).sum();
            assert!(agrees(so_far, finished, prob), "{setup:?}");
        }
    }
    assert!(with_traps >= 5, "{with_traps}");
}

/// Plays every sequence of spins, and adds each finished game's chance to its length.
fn brute_force(
    setup: &Setup,
    faces: &[i32],
    spins: &mut Vec<i32>,
    found: &mut Vec<(u64, f64, bool)>,
) {
    let outcome = replay(setup, spins).outcome;
    match outcome.ending {
        Ending::Won { close, .. } => {
            found.push((
                outcome.total_turns,
                (faces.len() as f64).powi(-(spins.len() as i32)),
                close,
            ));
        }
        Ending::OutOfSpins => faces.iter().for_each(|&face| {
            spins.push(face);
            brute_force(setup, faces, spins, found);
            spins.pop();
        }),
        _ => {}
    }
}

#[test]
fn the_solver_equals_brute_force_on_tiny_games() {
    let mut stream = key(6).stream(0);
    let mut checked = 0;
    while checked < 3000 {
        let mut below = |n: i32| stream.below(n as u64) as i32;
        let (last, faces) = (2 + below(7), [below(5) - 1, 1 + below(4)]);
        let jumps: Vec<_> = (0..below(3)).map(|_| (1 + below(last), below(last + 1))).collect();
        let (n_players, max_rounds) = (1 + below(3) as usize, 1 + below(4) as u32);
        let mut rules = any_rules(&mut stream, last as u32, &faces, n_players);
        // Every game must be short enough to list.
        (rules.streak, rules.max_rounds) = (rules.streak.or(Some(2)), max_rounds);
        if faces[0] < 0 || rules.overshoot == Overshoot::Bounce || jumps.iter().any(|j| j.1 < j.0) {
            rules.again_at.clear();
        }
        if rules.nature().spins_again && n_players as u32 * max_rounds > 5 {
            continue;
        }
        let Ok(setup) = course(last as u64, &jumps, &faces, rules)
            .and_then(|course| Setup::new(course, n_players, &mut Progress::unwatched()))
        else {
            continue;
        };
        let (exact, mut found) = (solved(&setup, 1), Vec::new());
        brute_force(&setup, &faces, &mut Vec::new(), &mut found);
        let chance = |keep: &dyn Fn(&(u64, f64, bool)) -> bool| {
            found.iter().filter(|g| keep(g)).map(|g| g.1).sum::<f64>()
        };
        assert!((exact.finish - chance(&|_| true)).abs() < 1e-14, "{setup:?}");
        assert!(
            found.is_empty() || (exact.close * exact.finish - chance(&|g| g.2)).abs() < 1e-14,
            "{setup:?}"
        );
        for &(length, prob) in &exact.lengths {
            assert!((prob * exact.finish - chance(&|g| g.0 == length)).abs() < 1e-14, "{setup:?}");
        }
        assert_eq!(setup.least_length(), found.iter().map(|g| g.0).min(), "{setup:?}");
        assert_eq!(
            exact.greatest_length,
            found.iter().map(|g| g.0).max().map(|n| n as f64),
            "{setup:?}"
        );
        checked += 1;
    }
}

#[test]
fn progress_keeps_pace_with_the_work() {
    // Chutes near the end make players go round many times. The second limit cuts games off.
    for (n_players, last, bump, max_rounds) in
        [(1, 1_000, false, 1_000_000), (1, 4_000, false, 9_000), (2, 150, true, 1_000_000)]
    {
        let chutes = [(last - 14, 1), (last - 9, 2), (last - 4, 3)];
        let course = course(last as u64, &chutes, &DIE, Rules { bump, max_rounds, ..RULES });
        let setup = Setup::new(course.unwrap(), n_players, &mut Progress::unwatched()).unwrap();
        let mut reports = Vec::new();
        let mut watcher = |percent| {
            reports.push(percent);
            Ok(())
        };
        solve(&setup, 6, &mut Progress::new(&mut watcher)).unwrap();
        // The watcher is called after equal amounts of work.
        assert!(reports.len() > 20);
        for (i, &percent) in reports.iter().enumerate() {
            let truth = (100 * (i + 1) / reports.len()) as u64;
            assert!(percent.abs_diff(truth) <= 15, "{last} squares: {percent}% at {truth}%");
        }
    }
}
