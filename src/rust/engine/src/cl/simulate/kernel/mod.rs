//! The tuned simulators. All give exactly the scalar player's results, from a table of
//! every move.
//!
//! [`Kernel`] names them, says what each can play, and chooses among them.

mod by_hand;
mod by_spin;
mod choose;
mod lanes;
mod moves;
mod serial;
mod vector;

use by_hand::ByHand;
use by_spin::BySpin;
pub use choose::Kernel;
pub(super) use choose::Tables;
use lanes::LANES;
use moves::MoveTable;
pub(super) use serial::Serial;
use vector::Vectors;

use crate::cl::setup::Setup;
use crate::Key;

/// What all the batches of a run share.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub setup: &'a Setup,
    pub at_turn: u32,
    pub key: Key,
}

/// The bits that are set, in order. The compiler can see that each is below `WIDTH`.
#[inline(always)]
fn each_bit<const WIDTH: usize>(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize % WIDTH);
        bits &= bits.wrapping_sub(1);
        bit
    })
}
