//! One game. Students call this in loops, so the result is a filled-in copy of a
//! prototype that R built once, with its names, classes and set-up in place.

use chancegames_engine::cl::{self, Bump, Ending, Game, Hands, Player, Replay, Setup, Spin};
use chancegames_engine::{Progress, Result, MISSING};
use extendr_api::prelude::*;

use crate::fault::answer;
use crate::generator::{draw_key, with_spins};
use crate::prototype::Blank;
use crate::session::watch;
use crate::values::{set_element, ToR};
use crate::vectors::fill;

/// Positions in the prototype: see `game_prototype()` in R.
const WINNER: usize = 0;
const TURNS: usize = 1;
const CHUTES: usize = 2;
const LADDERS: usize = 3;
const TOTAL_TURNS: usize = 4;
const POSITIONS: usize = 5;
const CLOSE: usize = 6;
const MOVES: usize = 7;
const ENDING: usize = 8;
const BUMPS: usize = 11;

const MOVE_COLUMNS: [fn(&Spin) -> i32; 5] = [
    |spin| spin.seat as i32 + 1,
    |spin| spin.round as i32,
    |spin| spin.face,
    |spin| spin.landed as i32,
    |spin| spin.square as i32,
];

/// These follow, under a rule of the user's own.
const OWN_COLUMNS: [fn(&Spin) -> i32; 2] = [|spin| spin.memory, |spin| spin.outcome];

const BUMP_COLUMNS: [fn(&Bump) -> i32; 4] = [
    |bump| bump.after as i32,
    |bump| bump.seat as i32 + 1,
    |bump| bump.from as i32,
    |bump| bump.to as i32,
];

type Count = fn(&Player) -> u32;

const PER_PLAYER: [(usize, Count); 4] = [
    (TURNS, |player| player.turns),
    (CHUTES, |player| player.chutes),
    (LADDERS, |player| player.ladders),
    (POSITIONS, |player| player.square),
];

fn write_game(game: &Game, prototype: &Robj, progress: &mut Progress) -> Result<Robj> {
    let (winner, close, ending) = match game.outcome.ending {
        Ending::Won { seat, close } => (seat as i32 + 1, close.into(), None),
        Ending::AllStuck => (MISSING, MISSING, Some("stuck")),
        Ending::OutOfRounds => (MISSING, MISSING, Some("max_rounds")),
        Ending::OutOfSpins => (MISSING, MISSING, Some("out_of_spins")),
    };
    let singles =
        [(WINNER, winner), (CLOSE, close), (TOTAL_TURNS, game.outcome.total_turns as i32)];
    let mut lengths = [-1; BUMPS + 1];
    singles.iter().for_each(|&(at, _)| lengths[at] = 1);
    PER_PLAYER.iter().for_each(|&(at, _)| lengths[at] = game.players.len() as i32);
    (lengths[MOVES], lengths[BUMPS]) = (game.spins.len() as i32, game.bumps.len() as i32);

    let mut list = Blank::new(prototype, &lengths)?;
    singles.iter().for_each(|&(at, value)| list.cells(&[at]).fill(value));
    for (at, value) in PER_PLAYER {
        fill(list.cells(&[at]), game.players.iter().map(|player| value(player) as i32), progress)?;
    }
    for (at, value) in MOVE_COLUMNS.into_iter().enumerate() {
        fill(list.cells(&[MOVES, at]), game.spins.iter().map(value), progress)?;
    }
    for (at, value) in (MOVE_COLUMNS.len()..list.n_columns(MOVES)).zip(OWN_COLUMNS) {
        fill(list.cells(&[MOVES, at]), game.spins.iter().map(value), progress)?;
    }
    // Only a game with bumping has this table.
    for (at, value) in BUMP_COLUMNS.into_iter().enumerate().filter(|_| !game.bumps.is_empty()) {
        fill(list.cells(&[BUMPS, at]), game.bumps.iter().map(value), progress)?;
    }
    if let Some(ending) = ending {
        set_element(&mut list.0, ENDING, &ending.to_r()?);
    }
    Ok(list.0)
}

fn play_at_random(setup: &Setup, use_r: bool, progress: &mut Progress) -> Result<Game> {
    cl::check_recordable(setup, progress)?;
    if use_r {
        with_spins(setup.course().spinners(), |spins| cl::play(setup, spins, progress))
    } else {
        cl::play(setup, &mut Hands::new(setup, draw_key()?.stream(0))?, progress)
    }
}

/// `spins` is the faces, or a list of them and the outcomes.
fn replay(setup: &Setup, spins: &Robj, progress: &mut Progress) -> Result<Game> {
    if let Some(faces) = spins.as_integer_slice() {
        return cl::play(setup, &mut Replay::of(faces), progress);
    }
    let parts: Vec<_> = spins.as_list().expect("R passes a list").values().collect();
    let [faces, outcomes] = [0, 1].map(|at| parts[at].as_integer_slice().unwrap_or_default());
    cl::play(setup, &mut Replay { faces, outcomes }, progress)
}

// `spins` is what to replay, or else whether to spin R's own generator.
#[extendr]
fn native_play(engine: ExternalPtr<Setup>, prototype: Robj, spins: Robj) -> Robj {
    let setup = &*engine;
    answer(|| {
        watch(None, |progress| {
            let game = match spins.as_logical_slice() {
                Some(use_r) => play_at_random(setup, use_r[0].is_true(), progress)?,
                None => replay(setup, &spins, progress)?,
            };
            write_game(&game, &prototype, progress)
        })
    })
}

extendr_module! {
    mod play;
    fn native_play;
}
