//! The rules: a board, a spinner and house rules, and what one spin and one turn do.

mod board;
mod checks;
mod course;
mod dealer;
mod house;
mod matrix;
mod nodes;
mod own;
mod spinner;
mod spinners;
mod survey;
mod turn;

pub use board::{Board, Jump, JumpKind};
pub use course::{Course, Move};
pub(super) use dealer::Dealer;
pub(super) use house::Rule;
pub use house::{FaceRule, Nature, OnStreak, Overshoot, Rules, SquareRule, Start};
pub(super) use matrix::TurnEnds;
pub use matrix::{transitions, TurnMatrix};
pub(super) use nodes::Next;
pub(super) use own::outcome_at;
use own::OwnMoves;
pub use own::{Answer, OwnRule, Question};
pub use spinner::Spinner;
pub use spinners::{Choice, Spinners};
pub use survey::Survey;
pub(super) use turn::game_length;
pub use turn::{After, Turn};
