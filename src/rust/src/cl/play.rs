//! One game. Students call this in loops, so the result is a filled-in copy of a
//! prototype that R built once, with its names, classes and set-up in place.

use chancegames_engine::cl::{self, Bump, Ending, Game, Hands, Player, Replay, Setup, Spin};
use chancegames_engine::{Progress, Result, MISSING};
use extendr_api::prelude::*;
use extendr_ffi::SEXP;

use crate::fault::answer;
use crate::generator::{draw_key, with_spins};
use crate::prototype::Blank;
use crate::session::watch;
use crate::values::ToR;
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

fn write_game(game: &Game, prototype: &Robj, progress: &mut Progress) -> Result<SEXP> {
    let (winner, close, ending) = match game.outcome.ending {
        Ending::Won { seat, close } => (seat as i32 + 1, close.into(), None),
        Ending::AllStuck => (MISSING, MISSING, Some("stuck")),
        Ending::OutOfRounds => (MISSING, MISSING, Some("max_rounds")),
        Ending::OutOfSpins => (MISSING, MISSING, Some("out_of_spins")),
    };
    let singles =
        [(WINNER, winner), (CLOSE, close), (TOTAL_TURNS, game.outcome.total_turns as i32)];
    let mut lengths = [(MOVES, game.spins.len()); 9];
    lengths[1] = (BUMPS, game.bumps.len());
    lengths[2..5].copy_from_slice(&singles.map(|(at, _)| (at, 1)));
    lengths[5..].copy_from_slice(&PER_PLAYER.map(|(at, _)| (at, game.players.len())));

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
        list.set(&[ENDING], &ending.to_r()?);
    }
    Ok(list.finish())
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

/// `spins` is what to replay, or else whether to spin R's own generator.
fn play(setup: &Setup, prototype: &Robj, spins: &Robj) -> Result<SEXP> {
    watch(None, |progress| {
        let game = match spins.as_logical_slice() {
            Some(use_r) => play_at_random(setup, use_r[0].is_true(), progress)?,
            None => replay(setup, spins, progress)?,
        };
        write_game(&game, prototype, progress)
    })
}

/// This is bound by hand, because `#[extendr]` would protect the result: see [`crate::prototype`].
///
/// # Safety
/// R must call it, with live objects.
#[no_mangle]
unsafe extern "C" fn chancegames_play(engine: SEXP, prototype: SEXP, spins: SEXP) -> SEXP {
    // SAFETY: the arguments are live. Nothing is allocated between making a result and returning it.
    let result = std::panic::catch_unwind(|| unsafe {
        let [engine, prototype, spins] = [engine, prototype, spins].map(|arg| Robj::from_sexp(arg));
        let setup = <&ExternalPtr<Setup>>::try_from(&engine).expect("R passes a set-up");
        play(setup, &prototype, &spins).unwrap_or_else(|error| answer::<()>(|| Err(error)).get())
    });
    result.ok().unwrap_or_else(|| throw_r_error("The engine failed to play a game. This is a bug."))
}
