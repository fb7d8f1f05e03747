//! Chutes and Ladders.
//!
//! [`Course::step`] is the one statement of how a spin moves a player, and
//! [`Course::spin`] of how spins make up a turn. The scalar player, the kernels' tables,
//! the solvers and the board generator derive from them.

mod board;
mod course;
mod dealer;
mod design;
mod game;
mod generate;
mod kernel;
mod markov;
mod matrix;
mod quickest;
mod reach;
mod records;
mod rules;
mod setup;
mod simulate;
mod solve;
mod spinner;
mod spins;
mod tally;
mod trace;
mod turn;

pub use board::{Board, Jump, JumpKind};
pub use course::{Course, Move};
pub use design::{design_board, Design, Order};
pub use game::{check_recordable, play, Bump, Ending, Game, Outcome, Player, Spin};
pub use generate::{random_board, Constraint, Jumps, RandomBoard, Request};
pub use kernel::Kernel;
pub use markov::{
    shortest_game, solve_jumps, solve_squares, solve_turns, JumpAnswers, JumpRow, Removal,
    SquareAnswers,
};
pub use matrix::{transitions, TurnMatrix};
pub use records::Records;
pub use rules::{FaceRule, Nature, OnStreak, Overshoot, Rules, Start};
pub use setup::Setup;
pub use simulate::{count_squares, simulate, simulate_buffered, simulate_from, Plan};
pub use solve::{solve, Solution};
pub use spinner::Spinner;
pub use spins::{BulkSpins, FreshKeys, Hands, InOrder, Replay, SpinBuffer, Spins};
pub use tally::Tally;
pub use trace::{trace, Step, StepKind, Trace, TracedSpin};
pub use turn::Turn;
