//! The chances of winning against the solver, and against their own next spin.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::Progress;
use common::*;

/// The chances after the last of `faces`.
fn chances_after(setup: &Setup, faces: &[i32]) -> Vec<f64> {
    let chances = win_chances(setup, Replay::of(faces), &mut Progress::unwatched()).unwrap();
    chances[chances.len() - setup.n_players()..].to_vec()
}

fn is_quick(setup: &Setup, rules: &Rules) -> bool {
    let last = f64::from(setup.course().last());
    last <= 40.0 && (!rules.bump || last.powi(setup.n_players() as i32) < 2e3)
}

#[test]
fn before_the_first_spin_they_are_the_solvers() {
    let mut stream = key(1).stream(0);
    for case in 0..600 {
        let (setup, rules) = any_setup(&mut stream);
        if is_quick(&setup, &rules) {
            let exact = solve(&setup, 1, &mut Progress::unwatched()).unwrap();
            for (chance, share) in chances_after(&setup, &[]).iter().zip(&exact.winners) {
                let expected = if exact.finish > 0.0 { share * exact.finish } else { 0.0 };
                assert!((chance - expected).abs() < 1e-10, "case {case}: {rules:?}");
            }
        }
    }
}

/// This pins every value, in the middle of a turn too, because a game that is over has its own.
#[test]
fn each_is_the_mean_of_those_after_the_next_spin() {
    let (mut stream, mut n_tried) = (key(2).stream(0), 0);
    let faces = [1, 2, 4];
    while n_tried < 1500 {
        let n_players = 1 + stream.below(3) as usize;
        let rules = any_rules(&mut stream, 12, &faces, n_players);
        let mut square = || 1 + stream.below(11) as i32;
        let jumps = [(square(), square()), (square(), square() - 1), (square(), square() + 1)];
        let Ok(setup) = course(12, &jumps, &faces, rules.clone())
            .and_then(|course| Setup::new(course, n_players, &mut Progress::unwatched()))
        else {
            continue;
        };
        let mut spins = Vec::new();
        while spins.len() < 12 {
            let next = faces.map(|face| chances_after(&setup, &[&spins[..], &[face]].concat()));
            for (seat, chance) in chances_after(&setup, &spins).into_iter().enumerate() {
                let mean = next.iter().map(|chances| chances[seat]).sum::<f64>() / 3.0;
                assert!((chance - mean).abs() < 1e-10, "{spins:?} on {jumps:?}: {rules:?}");
            }
            spins.push(faces[stream.below(3) as usize]);
            n_tried += 1;
        }
    }
}
