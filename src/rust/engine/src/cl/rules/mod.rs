//! The rules: a board, a spinner and house rules, and what one spin and one turn do.

mod board;
mod course;
mod dealer;
mod house;
mod matrix;
mod spinner;
mod turn;

pub use board::{Board, Jump, JumpKind};
pub use course::{Course, Move};
pub(super) use dealer::Dealer;
pub(super) use house::Rule;
pub use house::{FaceRule, Nature, OnStreak, Overshoot, Rules, Start};
pub use matrix::{transitions, TurnMatrix};
pub use spinner::Spinner;
pub use turn::Turn;
pub(super) use turn::{game_length, Next};
