//! Chutes and Ladders.
//!
//! [`Course::step`] is the one statement of how a spin moves a player. The scalar
//! player, the kernel's tables, the solver and the board generator derive from it.

mod board;
mod course;
mod game;
mod generate;
mod kernel;
mod reach;
mod records;
mod setup;
mod simulate;
mod solve;
mod spinner;
mod spins;
mod tally;

pub use board::{Board, Jump, JumpKind};
pub use course::{Course, Move, Overshoot, Rules};
pub use game::{play, Ending, Game, Outcome, Player};
pub use generate::{random_board, Constraint, Jumps, RandomBoard, Request};
pub use records::Records;
pub use setup::Setup;
pub use simulate::{simulate, simulate_from, Method, Plan};
pub use solve::{solve, transitions, Solution};
pub use spinner::Spinner;
pub use spins::{Drawn, Hands, Replay, Spins};
pub use tally::Tally;
