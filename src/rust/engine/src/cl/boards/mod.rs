//! Making boards: at random, and to order.

mod design;
mod random;

pub use design::{design_board, Design, Order};
pub use random::{random_board, Constraint, Jumps, RandomBoard, Request};
