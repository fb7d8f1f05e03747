//! Monty Hall and the Big Deal.

mod common;

use std::collections::BTreeMap;

use chancegames_engine::shows::big_deal::{situations, Advised, BigDeal, N_CASES};
use chancegames_engine::shows::monty::{Host, Monty, Options, Strategy};
use chancegames_engine::shows::{count_facts, simulate, solve, Facts, Fault, Games, Show};
use chancegames_engine::Progress;
use common::key;

const HOSTS: [Host; 5] = [Host::Standard, Host::Crawl, Host::Fall, Host::Devilish, Host::Angelic];
const PRIOR: [f64; 7] = [5.0, 0.0, 2.0, 1.0, 4.0, 0.5, 3.0];

/// Every small game with a built-in host, and its numbers of doors and of opened doors.
fn small_games() -> impl Iterator<Item = (Monty, usize, usize)> {
    let sizes = (3..8).flat_map(|doors| (1..doors - 1).map(move |opened| (doors, opened)));
    sizes.flat_map(|(doors, opened)| {
        HOSTS
            .map(|host| (Monty::new(doors, opened, host).unwrap(), doors as usize, opened as usize))
    })
}

fn exact(show: &impl Show) -> BTreeMap<Facts, f64> {
    solve(show, &mut Progress::unwatched()).unwrap()
}

/// The columns of kept games, and the count of each cell. `widths` has the numbers for each
/// game in each integer column.
fn keep(show: &impl Show, rows: usize, widths: &[usize], seed: u16) -> (Vec<Vec<i32>>, Vec<u64>) {
    let all_widths = widths.iter().copied().chain(vec![1; show.n_facts()]);
    let mut columns: Vec<_> = all_widths.map(|width| vec![0; width * rows]).collect();
    let mut numbers: Vec<_> = columns.iter_mut().map(Vec::as_mut_slice).collect();
    let facts = numbers.split_off(widths.len());
    let games = Some(Games { rows, numbers, facts });
    let counts = simulate(show, rows as u64, key(seed), 3, games, &mut Progress::unwatched());
    (columns, counts.unwrap())
}

/// Adds a strategy that takes the highest closed door.
fn with_highest(monty: &Monty, doors: usize, options: Options) -> Monty {
    let highest = |(_, opened): (u32, Vec<u32>)| (0..doors as u32).rfind(|d| !opened.contains(d));
    let situations = monty.with(options).unwrap().situations().unwrap();
    let strategies = [Strategy::Doors(situations.into_iter().filter_map(highest).collect())];
    monty.with(Options { strategies: &strategies, ..options }).unwrap()
}

/// A host of four doors whose weights are 1, 2, 3 and 4, except for the pick.
fn careless_weights() -> Vec<f64> {
    let cases = Monty::new(4, 1, Host::Standard).unwrap().host_cases().unwrap();
    let weights =
        |[_, pick]: [u32; 2]| (0..4).map(move |d| f64::from((d + 1) * u32::from(d != pick)));
    cases.into_iter().flat_map(weights).collect()
}

fn advised() -> Advised {
    let left = situations().map(|[_, held, _, _]| f64::from(u8::from(held == 0)));
    Advised::new(&[&[0.25; 12], &left, &[0.5; 12]]).unwrap()
}

fn assert_counts_fit(show: &impl Show, counts: &[u64]) {
    let (chances, counts) = (exact(show), count_facts(show, counts));
    let n = counts.values().sum::<u64>() as f64;
    assert!(counts.keys().all(|facts| chances.contains_key(facts)));
    for (facts, chance) in chances {
        let count = *counts.get(&facts).unwrap_or(&0) as f64;
        assert!((count - n * chance).abs() <= 5.0 * (n * chance).sqrt(), "{facts:b}");
    }
}

#[test]
fn montys_weighted_classes_equal_the_sum_over_every_game() {
    for (monty, doors, _) in small_games() {
        for (pick, prior) in
            [(None, None), (None, Some(&PRIOR[..doors])), (Some(2), Some(&PRIOR[..doors]))]
        {
            let options = Options { pick, prior, ..Options::default() };
            let mut gaps = exact(&monty.with(options).unwrap());
            for (facts, chance) in exact(&with_highest(&monty, doors, options)) {
                *gaps.get_mut(&(facts & 7)).unwrap() -= chance;
            }
            assert!(gaps.values().all(|gap| gap.abs() < 1e-15), "{monty:?}");
        }
    }
}

#[test]
fn simulated_games_follow_the_rules_and_the_exact_chances() {
    for (monty, doors, width) in small_games() {
        let options = Options { prior: Some(&PRIOR[..doors]), ..Options::default() };
        let monty = with_highest(&monty, doors, options);
        let (columns, counts) = keep(&monty, 20_000, &[1, 1, width], 1);
        assert_counts_fit(&monty, &counts);
        assert_eq!(
            Ok(counts),
            simulate(&monty, 20_000, key(1), 1, None, &mut Progress::unwatched())
        );
        for (i, opened) in columns[2].chunks(width).enumerate() {
            let [prize, pick, offered, won] = [0, 1, 5, 6].map(|column| columns[column][i]);
            let highest = (1..=doors as i32).rfind(|door| !opened.contains(door)).unwrap();
            assert!(opened.windows(2).all(|pair| pair[0] < pair[1]) && !opened.contains(&pick));
            assert!(offered == 0 || !opened.contains(&prize));
            assert_eq!(won == 1, prize == if offered == 1 { highest } else { pick });
        }
    }
}

#[test]
fn a_game_played_door_by_door_is_the_simulations_first() {
    for (monty, doors, width) in small_games() {
        for seed in 0..100 {
            let prior = (seed % 2 == 0).then_some(&PRIOR[..doors]);
            let monty = monty.with(Options { prior, ..Options::default() }).unwrap();
            let game = monty.play(key(seed), &[]).unwrap();
            let (row, _) = keep(&monty, 1, &[1, 1, width], seed);
            let wins = |door| i32::from(door == game.prizes[0]);
            let [prize, pick] = [game.prizes[0], game.pick].map(|door| door as i32 + 1);
            assert_eq!(
                [0, 1, 3, 4, 5].map(|column| row[column][0]),
                [prize, pick, wins(game.pick), wins(game.switched_to), game.offered.into()]
            );
            assert!(!game.opened.contains(&game.pick) && !game.opened.contains(&game.switched_to));
            assert_eq!(game.opened.contains(&game.prizes[0]), row[2].contains(&prize));
            assert_eq!(game.switched_to != game.pick, game.offered);
            if prior.is_some() {
                assert!(game.opened.iter().map(|&door| door as i32 + 1).eq(row[2].clone()));
            }
        }
    }
}

#[test]
fn long_sets_of_doors_are_even_or_lowest_first() {
    for (width, host) in [18, 22].into_iter().flat_map(|width| HOSTS.map(|host| (width, host))) {
        let monty = Monty::new(40, width as u32, host).unwrap();
        let monty = monty.with(Options { pick: Some(0), ..Options::default() }).unwrap();
        let (columns, _) = keep(&monty, 20_000, &[1, 1, width], 3);
        let mut times_opened = [0.0; 41];
        for (i, opened) in columns[2].chunks(width).enumerate() {
            let (prize, offered) = (columns[0][i], columns[5][i] == 1);
            assert!(opened[0] > 1 && opened.windows(2).all(|pair| pair[0] < pair[1]));
            assert_eq!(opened.contains(&prize), host == Host::Fall && !offered);
            let lowest = (2..).filter(|&door| door != prize).take(width);
            assert!(host != Host::Crawl || lowest.eq(opened.iter().copied()));
            opened.iter().for_each(|&door| times_opened[door as usize] += 1.0 / 20_000.0);
        }
        let even =
            times_opened[2..].iter().all(|share| (share - width as f64 / 39.0).abs() < 0.017);
        assert_eq!(even, host != Host::Crawl);
    }
}

#[test]
fn a_host_given_by_weights_follows_them() {
    let weights = careless_weights();
    let options = Options { host_weights: Some(&weights), ..Options::default() };
    let monty = with_highest(&Monty::new(4, 1, Host::Standard).unwrap(), 4, options);
    assert_counts_fit(&monty, &keep(&monty, 100_000, &[1, 1, 1], 2).1);
    // He ignores the prize, so he shows it in a quarter of the games.
    let no_offer: f64 =
        exact(&monty).iter().filter(|(&facts, _)| facts & 4 == 0).map(|x| x.1).sum();
    assert!((no_offer - 0.25).abs() < 1e-15);
}

#[test]
fn bad_options_are_refused() {
    let monty = Monty::new(3, 1, Host::Standard).unwrap();
    let none = Options::default();
    for options in [
        Options { pick: Some(3), ..none },
        Options { prior: Some(&[1.0, 1.0]), ..none },
        Options { prior: Some(&[0.0; 3]), ..none },
        Options { prior: Some(&[1.0, f64::NAN, 1.0]), ..none },
        Options { prior: Some(&[1.0, -1.0, 1.0]), ..none },
        Options { host_weights: Some(&[1.0; 3]), ..none },
        Options { strategies: &[Strategy::Doors(vec![0])], ..none },
    ] {
        assert_eq!(monty.with(options).unwrap_err(), Fault::Malformed.into());
    }
    assert!(Advised::new(&[&[1.5; 12]]).is_err() && Advised::new(&[&[0.5; 11]]).is_err());
}

#[test]
fn monty_never_opens_the_grand_prize_or_the_unchosen_curtain() {
    let cases: Vec<_> = (0..N_CASES as u64).map(|case| BigDeal.case(case)).collect();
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
fn advisers_are_judged_on_the_same_shows() {
    let (n_games, show) = (150_001, advised());
    let (columns, counts) = keep(&show, n_games, &[1; 6], 1);
    assert_eq!(columns[..10], keep(&BigDeal, n_games, &[1; 6], 1).0);
    assert_counts_fit(&show, &counts);
    let unkept = simulate(&show, n_games as u64, key(1), 1, None, &mut Progress::unwatched());
    assert_eq!(unkept, Ok(counts));
}

/// A number that depends on every value and on its place.
fn digest(column: &[i32]) -> u64 {
    (1..).zip(column).map(|(place, &value)| place * value as u64).sum()
}

/// These values are a promise to users. If the test fails, fix the code.
#[test]
fn a_key_gives_the_released_draws_from_the_side_streams() {
    let opened = |doors, opened: u32, host| {
        let monty = Monty::new(doors, opened, host).unwrap();
        digest(&keep(&monty, 70_000, &[1, 1, opened as usize], 1).0[2])
    };
    let weights = careless_weights();
    let options =
        Options { prior: Some(&PRIOR[..4]), host_weights: Some(&weights), ..Options::default() };
    let careless = Monty::new(4, 1, Host::Standard).unwrap().with(options).unwrap();
    let careless = keep(&careless, 70_000, &[1, 1, 1], 1).0;
    let advice = keep(&advised(), 70_000, &[1; 6], 1).0;
    assert_eq!(
        [
            opened(3, 1, Host::Standard),
            opened(1000, 1, Host::Fall),
            opened(9, 3, Host::Fall),
            opened(9, 6, Host::Standard),
            opened(40, 18, Host::Fall),
            digest(&careless[0]),
            digest(&careless[2]),
            digest(&advice[10]),
            digest(&advice[12]),
        ],
        [
            4903037016,
            1225573622887,
            110303879350,
            441022398619,
            16269966554116,
            4600963463,
            7235310156,
            1432118421,
            1226773033
        ]
    );
}

#[test]
fn several_prizes_and_coins_fit_their_exact_chances() {
    for (host, paired) in [(Host::Standard, false), (Host::Fall, false), (Host::Standard, true)] {
        for n_prizes in 1..=3 {
            let options = Options { n_prizes: Some(n_prizes), paired, ..Options::default() };
            let monty = Monty::new(6, 2, host).unwrap();
            let closed = |(_, opened): (u32, Vec<u32>)| {
                (0..6).map(move |door| f64::from((door + 1) * u32::from(!opened.contains(&door))))
            };
            let situations = monty.with(options).unwrap().situations().unwrap();
            let chances: Vec<_> = situations.into_iter().flat_map(closed).collect();
            let strategies = [Strategy::Chances(&chances), Strategy::Chances(&chances)];
            let monty = monty.with(Options { strategies: &strategies, ..options }).unwrap();
            assert_counts_fit(&monty, &keep(&monty, 50_000, &[n_prizes as usize, 1, 2], 1).1);
        }
    }
}

#[test]
fn each_repeated_run_is_the_simulation_of_its_key() {
    let (show, keys, progress) = (advised(), [1, 2, 3].map(key), &mut Progress::unwatched());
    let runs = chancegames_engine::shows::repeat(&show, 5000, &keys, 2, progress).unwrap();
    let alone = |key| count_facts(&show, &simulate(&show, 5000, key, 1, None, progress).unwrap());
    assert_eq!(runs, keys.map(alone));
}
