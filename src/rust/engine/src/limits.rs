//! The sizes past which a request is refused.

/// Squares on a board.
pub const SQUARES: u64 = 1_000_000;
/// Squares on a board to be solved exactly.
pub const SQUARES_TO_SOLVE: u64 = 40_000;
/// Squares on a board whose dense transition matrix is wanted.
pub const SQUARES_IN_MATRIX: u64 = 5_000;
/// Faces on a spinner.
pub const FACES: u64 = 10_000;
/// Squares times distinct faces: the moves that checking a set-up visits.
pub const MOVES: u64 = 100_000_000;
/// Players in one game.
pub const PLAYERS: u64 = 1_000_000;
/// Doors in Monty Hall.
pub const DOORS: u64 = 10_000;
/// Rows of any table.
pub const ROWS: u64 = 100_000_000;
