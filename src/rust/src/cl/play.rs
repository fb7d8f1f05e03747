//! One game. Students call this in loops, so the result is a filled-in copy of a
//! prototype that R built once, with its names, classes and set-up in place.

use chancegames_engine::cl::{self, Bump, Ending, Game, Hands, InOrder, Player, Setup, Spin};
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
const BUMPS: usize = 11;

/// Fills a data frame that has a column for each of `columns`.
fn write_frame<T>(
    mut frame: ListBuilder,
    rows: &[T],
    columns: &[fn(&T) -> i32],
    progress: &mut Progress,
) -> Result<()> {
    for (at, column) in columns.iter().enumerate() {
        frame.set(at, VectorType::Integer, rows.len(), rows.iter().map(column), progress)?;
    }
    frame.set_rows(rows.len());
    Ok(())
}

const MOVE_COLUMNS: [fn(&Spin) -> i32; 5] = [
    |spin| spin.seat as i32 + 1,
    |spin| spin.round as i32,
    |spin| spin.face,
    |spin| spin.landed as i32,
    |spin| spin.square as i32,
];

const BUMP_COLUMNS: [fn(&Bump) -> i32; 4] = [
    |bump| bump.after as i32,
    |bump| bump.seat as i32 + 1,
    |bump| bump.from as i32,
    |bump| bump.to as i32,
];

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
    if !game.bumps.is_empty() {
        write_frame(list.inner(BUMPS), &game.bumps, &BUMP_COLUMNS, progress)?;
    }
    write_frame(list.inner(MOVES), &game.spins, &MOVE_COLUMNS, progress)
}

// `spins` is positions among the faces to replay, or else whether to spin R's own generator.
#[extendr]
fn native_play(engine: ExternalPtr<Setup>, prototype: Robj, spins: Robj) -> Robj {
    let setup = &*engine;
    answer(|| {
        watch(None, |progress| {
            let game = if let Some(positions) = spins.as_integer_slice() {
                cl::play(setup, &mut InOrder(positions.iter().map(|&at| at as u32)), progress)?
            } else if spins.as_bool() == Some(true) {
                let mut generator = Generator::load();
                let mut spins = InOrder(generator.spins(setup.course().spinner()));
                cl::play(setup, &mut spins, progress)?
            } else {
                cl::play(setup, &mut Hands::new(setup, draw_key().stream(0)), progress)?
            };
            ListBuilder::copy(&prototype, |list| write_game(&game, list, progress))
        })
    })
}

extendr_module! {
    mod play;
    fn native_play;
}
