//! Making boards, at random and to order, and the arrows in a picture of one.

mod arrows;
mod design;
mod random;

pub use arrows::{arrows, Arrow, Arrows, Point};
pub use design::{design_board, Design, Order};
pub use random::{random_board, Constraint, Jumps, RandomBoard, Request};
