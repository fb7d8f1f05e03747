//! The tuned simulator. It gives exactly the scalar player's results.
//!
//! Each of [`LANES`] lanes plays the games of one block. The lanes move in lockstep,
//! a *deal* at a time: every seat plays a whole hand, with a few table lookups and no
//! branch, so the processor overlaps the lanes' work. Only then are the lanes whose
//! game ended settled, by reading back from the trail of lookups where everyone stood
//! at the deciding turn.

mod lanes;
mod mask;
mod seat;
mod tables;

use lanes::Lanes;
use tables::Tables;

use super::records::Sink;
use super::{Method, Setup};
use crate::parallel::Batch;
use crate::{Key, Progress, Result};

/// Games in play at once.
pub(super) const LANES: usize = 32;
/// With more players than this, the lanes' trails no longer fit in cache.
const MOST_PLAYERS: usize = 1024;

pub(super) struct Kernel<'a> {
    setup: &'a Setup,
    tables: Tables,
    at_turn: u32,
}

impl<'a> Kernel<'a> {
    /// `None` for what is left to the scalar player: crowds, and boards whose
    /// tables would be too large.
    pub fn new(setup: &'a Setup, at_turn: u32, method: Method) -> Result<Option<Self>> {
        let rules = &setup.course.rules;
        let plain = setup.course.has_simple_turns() && !rules.bump && !rules.chain;
        if method == Method::Scalar || setup.n_players > MOST_PLAYERS || !plain {
            return Ok(None);
        }
        Ok(Tables::new(setup)?.map(|tables| Self { setup, tables, at_turn }))
    }

    /// Plays a batch of at most [`LANES`] blocks. The loop is compiled once for each
    /// usual number of players, and once for any.
    pub fn play(
        &self,
        key: Key,
        batch: Batch,
        sink: &mut Sink,
        progress: &mut Progress,
    ) -> Result<()> {
        match self.setup.n_players {
            1 => Lanes::<1>::new(self, key, batch)?.play(sink, progress),
            2 => Lanes::<2>::new(self, key, batch)?.play(sink, progress),
            3 => Lanes::<3>::new(self, key, batch)?.play(sink, progress),
            4 => Lanes::<4>::new(self, key, batch)?.play(sink, progress),
            _ => Lanes::<0>::new(self, key, batch)?.play(sink, progress),
        }
    }
}
