//! Boards made to order: good to look at, and with a given mean length of game.
//!
//! The search is simulated annealing, in two parts. The first only tidies a random layout.
//! The second also counts the distance from the target, with a weight that keeps growing, so
//! that the board gives up as little of its looks as it must.
//!
//! # Seeds
//!
//! A key gives the same board on every platform and in every release, and `tests/design.rs`
//! pins that. The search reads stream [`STREAM`], stops after a fixed number of steps, and
//! compares only whole numbers. A mean is first rounded to 24 bits, far more coarsely than
//! platforms differ, so two boards with the same mean tie exactly.

mod geometry;
mod layout;
mod search;
mod target;

use geometry::Grid;
use layout::Layout;
use target::Target;

use super::Constraint;
use crate::cl::rules::{Board, Course};
use crate::{Error, Key, Limit, Progress, Result};

/// The stream that the search reads. No game and no other search reads it.
const STREAM: u64 = u64::MAX;

/// What a designed board must be like.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// The width of the board, which must divide its number of squares.
    pub n_cols: u32,
    /// The number of chutes.
    pub n_chutes: u32,
    /// The number of ladders.
    pub n_ladders: u32,
    /// The number of players.
    pub n_players: usize,
    /// The mean length of a finished game, in the turns of all the players.
    pub mean_turns: f64,
    /// How far the mean may be from that, as a share of it.
    pub tolerance: f64,
}

/// The result of the search.
#[derive(Clone, Debug)]
pub enum Design {
    /// A board that meets the order.
    Found(Board),
    /// The mean of the nearest board that met the rest of the order.
    Nearest(f64),
    /// No layout was tidy enough.
    Crowded,
    /// On every tidy layout a player could get stuck, or win too soon, or no game finished.
    Unplayable,
}

/// Searches for a board. `bare` holds the spinner, the rules and a board with no jumps.
pub fn design_board(
    bare: &Course,
    order: Order,
    key: Key,
    progress: &mut Progress,
) -> Result<Design> {
    let squares = u64::from(bare.last());
    Limit::SquaresToDesign.check(squares)?;
    let count = u64::from(order.n_chutes) + u64::from(order.n_ladders);
    if 2 * count > squares {
        let (constraint, last) = (Constraint::Count, bare.last());
        return Err(Error::NoRoom { constraint, count, needed: 2 * count, last });
    }
    let target = Target::new(bare, order, progress)?;

    let grid = Grid { n_rows: (bare.last() / order.n_cols) as i32, n_cols: order.n_cols as i32 };
    let mut stream = key.stream(STREAM);
    let mut layout =
        Layout::random(grid, order.n_ladders as usize, order.n_chutes as usize, &mut stream);
    search::tidy(&mut layout, &mut stream, progress)?;
    if layout.faults() > 0 {
        return Ok(Design::Crowded);
    }
    search::aim(layout, target, &mut stream, progress)
}
