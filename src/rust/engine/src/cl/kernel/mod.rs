//! The tuned simulators. All give exactly the scalar player's results, from a table of
//! every move.
//!
//! [`ByHand`] and [`BySpin`] play many blocks at once, and are the quicker where they
//! apply. [`Serial`] plays one game after another, under any rules.

mod by_hand;
mod by_spin;
mod lanes;
mod moves;
mod serial;

pub(super) use by_hand::ByHand;
pub(super) use by_spin::BySpin;
pub(super) use lanes::LANES;
pub(super) use moves::MoveTable;
pub(super) use serial::Serial;

use super::Setup;
use crate::Key;

/// What all the batches of a run share.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub setup: &'a Setup,
    pub table: &'a MoveTable,
    pub at_turn: u32,
    pub key: Key,
}
