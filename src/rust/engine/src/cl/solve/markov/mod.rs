//! One player's game as a Markov chain, solved directly.
//!
//! These functions ignore `max_rounds` and `bump`, and their cost does not grow with the
//! length of a game.

mod best;
mod chain;
mod jumps;
mod linear;
mod shortest;
mod solved;
mod squares;
mod turns;
mod update;

pub use best::{best_spinners, BestSpinners};
pub use jumps::{solve_jumps, JumpAnswers, JumpRow};
pub use shortest::shortest_game;
pub(crate) use solved::mean_turns;
pub use squares::{solve_squares, SquareAnswers};
pub use turns::solve_turns;
pub use update::Removal;
