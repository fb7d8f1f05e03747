//! One game. Students call this in loops, so the result is a filled-in copy of a
//! prototype that R built once, with its names, classes and set-up in place.

use chancegames_engine::cl::{self, Drawn, Ending, Game, Hands, Move, Player, Replay, Setup};
use chancegames_engine::{Pace, Result, MISSING};
use extendr_api::prelude::*;
use extendr_api::SEXP;

use crate::columns::integers;
use crate::fault::answer;
use crate::session::{draw_key, watch, Generator};

extern "C" {
    fn Rf_shallow_duplicate(object: SEXP) -> SEXP;
}

/// Positions in the prototype: see `game_prototype()` in R.
const MOVES: usize = 7;
const ENDING: usize = 8;

/// A copy of `prototype` whose first elements are `values`.
fn filled<const N: usize>(prototype: &Robj, values: [Robj; N]) -> List {
    // SAFETY: this is R's thread, and the copy is protected before R allocates again.
    let copy = unsafe { Robj::from_sexp(Rf_shallow_duplicate(prototype.get())) };
    let mut copy = List::try_from(copy).expect("the prototype is a list");
    for (i, value) in values.into_iter().enumerate() {
        copy.set_elt(i, value).expect("the prototype has every field");
    }
    copy
}

fn moves_frame(game: &Game, prototype: &Robj, pace: &mut Pace) -> Result<List> {
    let (rows, n_players) = (game.moves.len(), game.players.len());
    let of_moves = |value: fn(&Move) -> i32, pace: &mut Pace| {
        integers(rows, game.moves.iter().map(value), pace)
    };
    let columns = [
        integers(rows, (1..n_players as i32 + 1).cycle(), pace)?,
        integers(rows, (0..rows as u32).map(|row| (row / n_players as u32) as i32 + 1), pace)?,
        of_moves(|step| step.spin, pace)?,
        of_moves(|step| step.landed as i32, pace)?,
        of_moves(|step| step.square as i32, pace)?,
    ];
    let mut frame = filled(prototype, columns);
    if rows > 0 {
        // R's compact form of the row names 1 to `rows`.
        let row_names = integers(2, [MISSING, -(rows as i32)].into_iter(), pace)?;
        frame.set_attrib(row_names_symbol(), row_names).expect("a list takes row names");
    }
    Ok(frame)
}

fn game_list(game: &Game, prototype: &List, pace: &mut Pace) -> Result<List> {
    let mut of_players = |value: fn(&Player) -> u32| {
        integers(game.players.len(), game.players.iter().map(|player| value(player) as i32), pace)
    };
    let (winner, close, ending) = match game.outcome.ending {
        Ending::Won { seat, close } => (Some(seat as i32 + 1), Some(close), None),
        Ending::AllStuck => (None, None, Some("stuck")),
        Ending::OutOfRounds => (None, None, Some("max_rounds")),
        Ending::OutOfSpins => (None, None, Some("out_of_spins")),
    };
    let fields = [
        winner.into(),
        of_players(|player| player.turns)?,
        of_players(|player| player.chutes)?,
        of_players(|player| player.ladders)?,
        (game.outcome.total_turns as i32).into(),
        of_players(|player| player.square)?,
        close.into(),
        moves_frame(game, &prototype.elt(MOVES).expect("the prototype has moves"), pace)?.into(),
    ];
    let mut list = filled(prototype.as_robj(), fields);
    if let Some(ending) = ending {
        list.set_elt(ENDING, ending.into()).expect("the prototype has an ending");
    }
    Ok(list)
}

// `spins` is an integer vector to replay, or else whether to spin R's own generator.
#[extendr]
fn native_play(engine: ExternalPtr<Setup>, prototype: List, spins: Robj) -> Robj {
    let setup = &*engine;
    answer(|| {
        watch(&().into(), |pace| {
            let game = if let Some(faces) = spins.as_integer_slice() {
                cl::play(setup, &mut Replay(faces), pace)?
            } else if spins.as_bool() == Some(true) {
                let mut generator = Generator::load();
                cl::play(setup, &mut Drawn::new(setup, |n| generator.index(n)), pace)?
            } else {
                cl::play(setup, &mut Hands::new(setup, draw_key().stream(0))?, pace)?
            };
            game_list(&game, &prototype, pace)
        })
    })
}

extendr_module! {
    mod play;
    fn native_play;
}
