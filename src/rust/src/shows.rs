//! Monty Hall and the Big Deal. R numbers doors and curtains from 1, the engine from 0.

use chancegames_engine::shows::big_deal::{self, Advised, BigDeal, Case};
use chancegames_engine::shows::monty::{
    can_open, drawn_door, Host, Monty, Options, Strategy, MOST_DOORS_LISTED,
};
use chancegames_engine::shows::{self, Facts, Fault, Games, Show};
use chancegames_engine::{Key, Limit, Result};
use extendr_api::prelude::*;

use crate::fault::answer;
use crate::generator::{draw_key, draw_keys};
use crate::session::watch;
use crate::values::{record, ToR};
use crate::vectors::{allocate, cells, doubles, VectorType};

/// A field of a list, or `NULL`.
fn field(list: &List, name: &str) -> Robj {
    list.iter().find(|&(key, _)| key == name).map(|(_, value)| value).unwrap_or_default()
}

/// A whole number of either of R's types. One that is too large becomes the largest.
fn count(list: &List, name: &str) -> Result<u64> {
    let value = field(list, name);
    let number = value.as_real().or_else(|| value.as_integer().map(f64::from));
    Ok(number.ok_or(Fault::Malformed)? as u64)
}

/// The elements of a field that is a list, or none if it is absent.
fn elements(list: &List, name: &str) -> Vec<Robj> {
    field(list, name).as_list().map_or_else(Vec::new, |items| items.values().collect())
}

fn from_zero(numbers: &[i32]) -> Vec<u32> {
    numbers.iter().map(|&n| (n as u32).wrapping_sub(1)).collect()
}

fn from_one(numbers: impl IntoIterator<Item = u32>) -> Vec<i32> {
    numbers.into_iter().map(|n| n as i32 + 1).collect()
}

/// Reads the set-up that `monty_setup()` makes in R.
fn monty(setup: &List) -> Result<Monty> {
    let size = |name| count(setup, name).map(|n| u32::try_from(n).unwrap_or(u32::MAX));
    let host = match field(setup, "host").as_str() {
        // The weights of a biased or custom host replace the standard one.
        Some("standard" | "biased" | "custom") => Host::Standard,
        Some("crawl") => Host::Crawl,
        Some("fall") => Host::Fall,
        Some("devilish") => Host::Devilish,
        Some("angelic") => Host::Angelic,
        _ => return Err(Fault::Malformed.into()),
    };
    let doors = |value: &Robj| from_zero(value.as_integer_slice().unwrap_or_default());
    let (prior, weights) = (field(setup, "prior"), field(setup, "host_weights"));
    let tables = elements(setup, "strategies");
    let strategies: Vec<_> = tables
        .iter()
        .map(|x| x.as_real_slice().map_or_else(|| Strategy::Doors(doors(x)), Strategy::Chances))
        .collect();
    Monty::new(size("n_doors")?, size("n_opened")?, host)?.with(Options {
        pick: doors(&field(setup, "pick")).pop(),
        prior: prior.as_real_slice(),
        host_weights: weights.as_real_slice(),
        strategies: &strategies,
        n_prizes: size("n_prizes").ok(),
        paired: field(setup, "paired").as_bool() == Some(true),
    })
}

/// The Big Deal with the user's advisers, if the set-up has any.
fn advised(setup: &List) -> Result<Option<Advised>> {
    let advisers = elements(setup, "advisers");
    let chances: Vec<_> = advisers.iter().map(|x| x.as_real_slice().unwrap_or_default()).collect();
    (!chances.is_empty()).then(|| Advised::new(&chances)).transpose()
}

/// The chance of each possible outcome, and a logical column for each of its facts.
fn outcomes(show: &impl Show) -> Result<(Vec<Facts>, Robj)> {
    let chances = watch(None, |progress| shows::solve(show, progress))?;
    let column = |bit| chances.keys().map(|facts| facts >> bit & 1 == 1).collect::<Vec<_>>();
    let facts = (0..show.n_facts()).map(|bit| column(bit).to_r()).collect::<Result<Vec<_>>>()?;
    let prob: Vec<_> = chances.values().copied().collect();
    Ok((chances.into_keys().collect(), record!(facts = facts, prob = prob)?))
}

/// Plays and keeps `rows` games. `lengths` has the length of each integer column.
fn keep_games<T>(
    show: &impl Show,
    rows: u64,
    lengths: &[u64],
    play: impl FnOnce(Games) -> Result<T>,
) -> Result<(T, Robj)> {
    let column =
        |kind, rows| Limit::KeptRows.check(rows).and_then(|()| allocate(kind, rows as usize));
    let numbers = lengths.iter().map(|&length| column(VectorType::Integer, length));
    let facts = (0..show.n_facts()).map(|_| column(VectorType::Logical, rows));
    let mut columns = numbers.chain(facts).collect::<Result<Vec<_>>>()?;
    let mut numbers: Vec<_> = columns.iter_mut().map(cells).collect();
    let facts = numbers.split_off(lengths.len());
    let result = play(Games { rows: rows as usize, numbers, facts })?;
    Ok((result, columns.to_r()?))
}

/// The lengths of the integer columns of so many kept games.
type Lengths<'a> = &'a dyn Fn(u64) -> Result<Vec<u64>>;

/// `run` is `list(n_games, keep_games, threads, n_first)`. The first `n_first` games are always
/// kept, with `n_short` integer columns.
fn simulate(
    show: &impl Show,
    (lengths, n_short): (Lengths, usize),
    run: &List,
    report: &Robj,
) -> Result<Robj> {
    let (n_games, threads) = (count(run, "n_games")?, count(run, "threads")? as usize);
    Limit::Games.check(n_games)?;
    let (possible, outcomes) = outcomes(show)?;
    let key = draw_key()?;
    let play = |games: Option<Games>| {
        watch(Some(report), |progress| {
            shows::simulate(show, n_games, key, threads, games, progress)
        })
    };
    let (counts, games) = if field(run, "keep_games").as_bool() == Some(true) {
        keep_games(show, n_games, &lengths(n_games)?, |games| play(Some(games)))?
    } else {
        (play(None)?, Robj::default())
    };
    let counts = shows::count_facts(show, &counts);
    let n: Vec<_> = possible.iter().map(|facts| *counts.get(facts).unwrap_or(&0) as f64).collect();
    let rows = n_games.min(count(run, "n_first")?);
    let (_, first) = keep_games(show, rows, &lengths(rows)?[..n_short], |games| {
        shows::first_games(show, key, games);
        Ok(())
    })?;
    record!(outcomes = outcomes, n = n, games = games, first_games = first)
}

/// `run` is `list(times, n_games, threads)`. Gives the wins of each fact, for each run in turn.
fn repeat(show: &impl Show, run: &List, report: &Robj) -> Result<Robj> {
    let (n_games, threads) = (count(run, "n_games")?, count(run, "threads")? as usize);
    let keys = draw_keys(count(run, "times")? as i32)?;
    watch(Some(report), |progress| {
        let runs = shows::repeat(show, n_games, &keys, threads, progress)?;
        let wins = |i: usize| {
            let (counts, bit) = (&runs[i / show.n_facts()], i % show.n_facts());
            counts.iter().filter(|(facts, _)| *facts >> bit & 1 == 1).map(|(_, &n)| n as f64).sum()
        };
        doubles((0..runs.len() * show.n_facts()).map(wins), progress)
    })
}

#[extendr]
fn native_can_open(pick: &[i32], prize: &[i32], door: &[i32]) -> Robj {
    let can = |i: usize| can_open(pick[i] as u32 - 1, prize[i] as u32 - 1, door[i] as u32 - 1);
    answer(|| Ok((0..door.len()).map(can).collect::<Vec<_>>()))
}

#[extendr]
fn native_check_monty(setup: List) -> Robj {
    answer(|| monty(&setup).map(drop))
}

#[extendr]
fn native_monty_host_cases(setup: List) -> Robj {
    answer(|| {
        let cases = monty(&setup)?.host_cases()?;
        let [prize, pick] = [0, 1].map(|i| from_one(cases.iter().map(|case| case[i])));
        record!(prize = prize, pick = pick)
    })
}

// `opened` has each situation's doors in turn.
#[extendr]
fn native_monty_situations(setup: List) -> Robj {
    answer(|| {
        let (picks, opened): (Vec<_>, Vec<_>) = monty(&setup)?.situations()?.into_iter().unzip();
        record!(pick = from_one(picks), opened = from_one(opened.concat()))
    })
}

#[extendr]
fn native_monty_branches(setup: List) -> Robj {
    answer(|| {
        let branches = monty(&setup)?.branches()?;
        record!(
            prize = from_one(branches.iter().map(|branch| branch.prize)),
            opened = from_one(branches.iter().flat_map(|branch| branch.opened.clone())),
            offered = branches.iter().map(|branch| branch.offered).collect::<Vec<_>>(),
            chance = branches.iter().map(|branch| branch.chance).collect::<Vec<_>>()
        )
    })
}

#[extendr]
fn native_posterior_monty(setup: List, opened: &[i32]) -> Robj {
    answer(|| {
        let doors = monty(&setup)?.posterior(&from_zero(opened))?;
        record!(prior = doors.prior, likelihood = doors.likelihood, posterior = doors.posterior)
    })
}

#[extendr]
fn native_play_monty(setup: List, prize: &[i32], n_strategies: i32) -> Robj {
    answer(|| {
        let (monty, key) = (monty(&setup)?, draw_key()?);
        let game = monty.play(key, &from_zero(prize))?;
        let toss = |number| f64::from(Monty::first_toss(key, number));
        record!(
            prize = from_one(game.prizes),
            pick = game.pick as i32 + 1,
            opened = from_one(game.opened),
            offered = game.offered,
            switched_to = game.switched_to as i32 + 1,
            tosses = (0..n_strategies as usize).map(toss).collect::<Vec<_>>()
        )
    })
}

#[extendr]
fn native_drawn_door(chances: &[f64], toss: f64) -> Robj {
    answer(|| Ok(drawn_door(chances, toss as u32)? as i32 + 1))
}

#[extendr]
fn native_simulate_monty(setup: List, run: List, report: Robj) -> Robj {
    answer(|| {
        let monty = monty(&setup)?;
        let n_short = if count(&setup, "n_opened")? == 1 { 3 } else { 2 };
        simulate(&monty, (&|rows| monty.column_lengths(rows), n_short), &run, &report)
    })
}

#[extendr]
fn native_repeat_monty(setup: List, run: List, report: Robj) -> Robj {
    answer(|| repeat(&monty(&setup)?, &run, &report))
}

#[extendr]
fn native_most_doors_listed() -> f64 {
    MOST_DOORS_LISTED as f64
}

#[extendr]
fn native_solve_monty(setup: List) -> Robj {
    answer(|| Ok(outcomes(&monty(&setup)?)?.1))
}

#[extendr]
fn native_big_deal_situations() -> Robj {
    let [contestant, held, opened, unchosen] =
        [0, 1, 2, 3].map(|i| from_one(big_deal::situations().map(|seen| seen[i] as u32)));
    answer(|| record!(contestant = contestant, held = held, opened = opened, unchosen = unchosen))
}

/// Game 1 of `key`, with any draws that R gave in place of the random ones.
fn big_deal_case(key: Key, prizes: &[i32], picks: &[i32], guess: &[i32]) -> Case {
    fn given<const N: usize>(numbers: &[i32]) -> Option<[usize; N]> {
        <[i32; N]>::try_from(numbers).ok().map(|numbers| numbers.map(|n| n as usize - 1))
    }
    let drawn = BigDeal.draw(key);
    Case {
        prizes: given(prizes).unwrap_or(drawn.prizes),
        picks: given(picks).unwrap_or(drawn.picks),
        guess: given(guess).map_or(drawn.guess, |[guess]| guess),
    }
}

#[extendr]
fn native_play_big_deal(setup: List, prizes: &[i32], picks: &[i32], guess: &[i32]) -> Robj {
    let numbers = |numbers: &[usize]| from_one(numbers.iter().map(|&n| n as u32));
    answer(|| {
        let (advised, key) = (advised(&setup)?, draw_key()?);
        let case = big_deal_case(key, prizes, picks, guess);
        let (game, own) = (case.play(), advised.map_or_else(Vec::new, |x| x.advise(key, case)));
        let with_own = |built_in: [bool; 4], i: usize| -> Vec<bool> {
            built_in.into_iter().chain(own.iter().map(|shout| shout[i])).collect()
        };
        record!(
            prizes = numbers(&case.prizes),
            picks = numbers(&case.picks),
            opened = numbers(&[game.opened]),
            contestant = numbers(&[game.contestant]),
            held = numbers(&[game.held]),
            unchosen = numbers(&[game.unchosen]),
            guess = numbers(&[case.guess]),
            advice = with_own(game.switch, 0),
            right = with_own(game.right, 1)
        )
    })
}

#[extendr]
fn native_simulate_big_deal(setup: List, run: List, report: Robj) -> Robj {
    answer(|| {
        let columns: (Lengths, _) = (&|rows| Ok(vec![rows; 6]), 6);
        match advised(&setup)? {
            Some(show) => simulate(&show, columns, &run, &report),
            None => simulate(&BigDeal, columns, &run, &report),
        }
    })
}

#[extendr]
fn native_repeat_big_deal(setup: List, run: List, report: Robj) -> Robj {
    answer(|| match advised(&setup)? {
        Some(show) => repeat(&show, &run, &report),
        None => repeat(&BigDeal, &run, &report),
    })
}

#[extendr]
fn native_solve_big_deal(setup: List) -> Robj {
    answer(|| Ok(advised(&setup)?.map_or_else(|| outcomes(&BigDeal), |show| outcomes(&show))?.1))
}

extendr_module! {
    mod shows;
    fn native_can_open;
    fn native_check_monty;
    fn native_monty_host_cases;
    fn native_monty_situations;
    fn native_monty_branches;
    fn native_posterior_monty;
    fn native_play_monty;
    fn native_drawn_door;
    fn native_simulate_monty;
    fn native_repeat_monty;
    fn native_most_doors_listed;
    fn native_solve_monty;
    fn native_big_deal_situations;
    fn native_play_big_deal;
    fn native_simulate_big_deal;
    fn native_repeat_big_deal;
    fn native_solve_big_deal;
}
