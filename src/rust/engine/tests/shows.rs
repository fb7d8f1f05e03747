//! Monty Hall and the Big Deal.

mod common;

use chancegames_engine::shows::big_deal::BigDeal;
use chancegames_engine::shows::monty::{Host, Monty};
use chancegames_engine::shows::{enumerate, simulate, Show};
use chancegames_engine::Progress;
use common::{key, table};

const HOSTS: [Host; 5] = [Host::Standard, Host::Crawl, Host::Fall, Host::Devilish, Host::Angelic];

fn small_games() -> impl Iterator<Item = (Monty, Host)> {
    let sizes = (3..8).flat_map(|doors| (1..doors - 1).map(move |opened| (doors, opened)));
    sizes.flat_map(|(doors, opened)| {
        HOSTS.map(|host| (Monty::new(doors, opened, host).unwrap(), host))
    })
}

#[test]
fn montys_weighted_classes_equal_full_enumeration() {
    for (monty, _) in small_games() {
        assert_eq!(monty.solve(), enumerate(&monty), "{monty:?}");
    }
}

#[test]
fn a_game_played_door_by_door_is_the_simulations_first() {
    for (monty, host) in small_games() {
        for seed in 0..200 {
            let game = monty.play(key(seed), None, None).unwrap();
            let (row, _) = monty.judge(key(seed).stream(0).below(monty.n_cases()));
            let wins = |door| i32::from(door == game.prize);
            let doors = [game.prize, game.pick].map(|door| door as i32 + 1);
            assert_eq!(
                row,
                [doors[0], doors[1], game.offered.into(), wins(game.pick), wins(game.switched_to)]
            );
            assert!(!game.opened.contains(&game.pick) && !game.opened.contains(&game.switched_to));
            assert_eq!(game.opened.contains(&game.prize), host == Host::Fall && !game.offered);
            assert_eq!(game.switched_to != game.pick, game.offered);
        }
    }
}

#[test]
fn monty_never_opens_the_grand_prize_or_the_unchosen_curtain() {
    let cases: Vec<_> = (0..BigDeal.n_cases()).map(|case| BigDeal.case(case)).collect();
    assert_eq!(cases.len(), 108);
    for (i, case) in cases.iter().enumerate() {
        let game = case.play();
        assert!(!cases[..i].contains(case));
        assert!(
            case.prizes[game.opened] != 0
                && case.picks.contains(&game.opened)
                && game.opened != game.unchosen
        );
    }
}

#[test]
fn counting_by_case_equals_judging_each_game() {
    let n_games = 150_001;
    let mut columns = std::array::from_fn(|_| vec![0; n_games as usize]);
    let kept = simulate(
        &BigDeal,
        n_games,
        key(1),
        3,
        Some(table(&mut columns)),
        &mut Progress::unwatched(),
    );
    assert_eq!(kept, simulate(&BigDeal, n_games, key(1), 1, None, &mut Progress::unwatched()));
    let janes: u64 = kept.unwrap().iter().skip(1).step_by(2).sum();
    assert_eq!(columns[6].iter().sum::<i32>() as u64, janes);
}
