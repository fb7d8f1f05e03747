//! Monty Hall and the Big Deal. R numbers doors and curtains from 1, the engine from 0.

use chancegames_engine::shows::big_deal::{BigDeal, Case};
use chancegames_engine::shows::monty::{can_open, Host, Monty};
use chancegames_engine::shows::{self, Fault, Show};
use chancegames_engine::Result;
use extendr_api::prelude::*;

use crate::columns::Columns;
use crate::fault::answer;
use crate::session::{draw_key, watch};

/// A game show's fault, for `word_show_fault()` in R.
pub fn fault(fault: Fault) -> List {
    let (what, got, limit) = match fault {
        Fault::Doors { got, limit } => ("n_doors", got, limit),
        Fault::Opened { got, limit } => ("n_opened", got, limit),
        Fault::Door { got, limit } => ("door", got, limit),
    };
    list!(kind = "show", what = what, got = got, limit = limit)
}

/// Reads `list(n_doors, n_opened, host)`.
fn monty(setup: &List) -> Result<Monty> {
    let field = |i| setup.elt(i).expect("R passes every field");
    let [n_doors, n_opened] =
        [0, 1].map(|i| field(i).as_integer().expect("R passes integers") as u32);
    let host = match field(2).as_str() {
        Some("standard") => Host::Standard,
        Some("crawl") => Host::Crawl,
        Some("fall") => Host::Fall,
        Some("devilish") => Host::Devilish,
        Some("angelic") => Host::Angelic,
        other => panic!("unknown host {other:?}"),
    };
    Monty::new(n_doors, n_opened, host)
}

/// `run` is `list(n_games, keep_games, threads)`. The first `n_integer` columns are
/// integer, and the rest logical.
fn simulate<const N: usize>(
    show: &impl Show<N>,
    (names, n_integer): ([&str; N], usize),
    run: &List,
    report: &Robj,
) -> Result<List> {
    let field = |i| run.elt(i).expect("R passes every field");
    let n_games = field(0).as_real().expect("R passes a double") as u64;
    let threads = field(2).as_integer().expect("R passes an integer") as usize;
    let keep_games = field(1).as_bool() == Some(true);
    let mut games = keep_games.then(|| Columns::new(n_games, n_integer)).transpose()?;
    let table = games.as_mut().map(Columns::table);
    let counts = watch(Some(report), |progress| {
        shows::simulate(show, n_games, draw_key(), threads, table, progress)
    })?;
    Ok(list!(patterns = counts.map(|n| n as f64).to_vec(), games = Columns::named(games, names)))
}

/// The given numbers counted from 0, or `None` if R gave none.
fn given<const N: usize>(numbers: &[i32]) -> Option<[usize; N]> {
    <[i32; N]>::try_from(numbers).ok().map(|numbers| numbers.map(|n| n as usize - 1))
}

fn from_one(numbers: impl IntoIterator<Item = usize>) -> Vec<i32> {
    numbers.into_iter().map(|n| n as i32 + 1).collect()
}

#[extendr]
fn native_can_open(pick: &[i32], prize: &[i32], door: &[i32]) -> Vec<bool> {
    (0..door.len())
        .map(|i| can_open(pick[i] as u32 - 1, prize[i] as u32 - 1, door[i] as u32 - 1))
        .collect()
}

#[extendr]
fn native_play_monty(setup: List, prize: &[i32], pick: &[i32]) -> Robj {
    let door = |number| given(number).map(|[door]| door as u32);
    answer(|| {
        let game = monty(&setup)?.play(draw_key(), door(prize), door(pick))?;
        Ok(list!(
            prize = game.prize as i32 + 1,
            pick = game.pick as i32 + 1,
            opened = from_one(game.opened.iter().map(|&door| door as usize)),
            offered = game.offered,
            switched_to = game.switched_to as i32 + 1
        ))
    })
}

#[extendr]
fn native_simulate_monty(setup: List, run: List, report: Robj) -> Robj {
    let names = ["prize", "pick", "offered", "stay", "switch"];
    answer(|| simulate(&monty(&setup)?, (names, 2), &run, &report))
}

#[extendr]
fn native_solve_monty(setup: List) -> Robj {
    answer(|| Ok(monty(&setup)?.solve().to_vec()))
}

#[extendr]
fn native_play_big_deal(prizes: &[i32], picks: &[i32], guess: &[i32]) -> List {
    let drawn = BigDeal.draw(draw_key());
    let case = Case {
        prizes: given(prizes).unwrap_or(drawn.prizes),
        picks: given(picks).unwrap_or(drawn.picks),
        guess: given(guess).map_or(drawn.guess, |[guess]| guess),
    };
    let game = case.play();
    list!(
        prizes = from_one(case.prizes),
        picks = from_one(case.picks),
        opened = from_one([game.opened]),
        contestant = from_one([game.contestant]),
        held = from_one([game.held]),
        unchosen = from_one([game.unchosen]),
        guess = from_one([case.guess]),
        advice = game.switch.to_vec(),
        right = game.right.to_vec()
    )
}

#[extendr]
fn native_simulate_big_deal(run: List, report: Robj) -> Robj {
    let names = [
        "grand",
        "pick_1",
        "pick_2",
        "opened",
        "contestant",
        "guess",
        "Jane",
        "Betty",
        "Frank",
        "Fred",
    ];
    answer(|| simulate(&BigDeal, (names, 6), &run, &report))
}

#[extendr]
fn native_solve_big_deal() -> Vec<f64> {
    shows::enumerate(&BigDeal).to_vec()
}

extendr_module! {
    mod shows;
    fn native_can_open;
    fn native_play_monty;
    fn native_simulate_monty;
    fn native_solve_monty;
    fn native_play_big_deal;
    fn native_simulate_big_deal;
    fn native_solve_big_deal;
}
