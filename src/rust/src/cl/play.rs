//! One game. Students call this in loops, so the result is a filled-in copy of a
//! prototype that R built once, with its names, classes and set-up in place.

use chancegames_engine::cl::{self, Drawn, Ending, Game, Hands, Player, Replay, Setup};
use chancegames_engine::{Progress, Result, MISSING};
use extendr_api::prelude::*;

use crate::columns::VectorType;
use crate::fault::answer;
use crate::list_builder::ListBuilder;
use crate::session::{draw_key, watch, Generator};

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

fn write_moves(game: &Game, mut frame: ListBuilder, progress: &mut Progress) -> Result<()> {
    let (moves, rows, n_players) = (&game.moves, game.moves.len(), game.players.len() as i32);
    let turns = (0..rows as u32).map(|row| (row / n_players as u32) as i32 + 1);
    frame.set(0, VectorType::Integer, rows, (1..n_players + 1).cycle(), progress)?;
    frame.set(1, VectorType::Integer, rows, turns, progress)?;
    frame.set(2, VectorType::Integer, rows, moves.iter().map(|step| step.spin), progress)?;
    frame.set(
        3,
        VectorType::Integer,
        rows,
        moves.iter().map(|step| step.landed as i32),
        progress,
    )?;
    frame.set(
        4,
        VectorType::Integer,
        rows,
        moves.iter().map(|step| step.square as i32),
        progress,
    )?;
    frame.set_rows(rows);
    Ok(())
}

fn write_game(game: &Game, mut list: ListBuilder, progress: &mut Progress) -> Result<()> {
    let mut per_player = |at, value: fn(&Player) -> u32| {
        let values = game.players.iter().map(|player| value(player) as i32);
        list.set(at, VectorType::Integer, game.players.len(), values, progress)
    };
    per_player(TURNS, |player| player.turns)?;
    per_player(CHUTES, |player| player.chutes)?;
    per_player(LADDERS, |player| player.ladders)?;
    per_player(POSITIONS, |player| player.square)?;
    let mut single = |at, kind, value| list.set(at, kind, 1, std::iter::once(value), progress);
    let (winner, close) = match game.outcome.ending {
        Ending::Won { seat, close } => (seat as i32 + 1, close.into()),
        _ => (MISSING, MISSING),
    };
    single(WINNER, VectorType::Integer, winner)?;
    single(CLOSE, VectorType::Logical, close)?;
    single(TOTAL_TURNS, VectorType::Integer, game.outcome.total_turns as i32)?;
    match game.outcome.ending {
        Ending::Won { .. } => {}
        Ending::AllStuck => list.set_text(ENDING, "stuck"),
        Ending::OutOfRounds => list.set_text(ENDING, "max_rounds"),
        Ending::OutOfSpins => list.set_text(ENDING, "out_of_spins"),
    }
    write_moves(game, list.inner(MOVES), progress)
}

// `spins` is an integer vector to replay, or else whether to spin R's own generator.
#[extendr]
fn native_play(engine: ExternalPtr<Setup>, prototype: Robj, spins: Robj) -> Robj {
    let setup = &*engine;
    answer(|| {
        watch(None, |progress| {
            let game = if let Some(faces) = spins.as_integer_slice() {
                cl::play(setup, &mut Replay(faces), progress)?
            } else if spins.as_bool() == Some(true) {
                let mut generator = Generator::load();
                cl::play(setup, &mut Drawn::new(setup, |n| generator.index(n)), progress)?
            } else {
                cl::play(setup, &mut Hands::new(setup, draw_key().stream(0))?, progress)?
            };
            ListBuilder::copy(&prototype, |list| write_game(&game, list, progress))
        })
    })
}

extendr_module! {
    mod play;
    fn native_play;
}
