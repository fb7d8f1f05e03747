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
use crate::{Key, Pace, Result};

/// Games in play at once.
pub(super) const LANES: usize = 32;
/// With more players than this, the lanes' trails no longer fit in cache.
const MOST_PLAYERS: usize = 1024;

pub(super) struct Kernel<'a> {
    setup: &'a Setup,
    tables: Tables,
    at_turn: u32,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    method: Method,
}

impl<'a> Kernel<'a> {
    /// `None` for what is left to the scalar player: crowds, and boards whose
    /// tables would be too large.
    pub fn new(setup: &'a Setup, at_turn: u32, method: Method) -> Result<Option<Self>> {
        if method == Method::Scalar || setup.n_players > MOST_PLAYERS {
            return Ok(None);
        }
        Ok(Tables::new(setup)?.map(|tables| Self { setup, tables, at_turn, method }))
    }

    /// Plays a batch of at most [`LANES`] blocks.
    pub fn play(&self, key: Key, batch: Batch, sink: &mut Sink, pace: &mut Pace) -> Result<()> {
        #[cfg(target_arch = "x86_64")]
        if self.method == Method::Fastest
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            // SAFETY: the processor has the features that the function is compiled for.
            return unsafe { self.play_avx2(key, batch, sink, pace) };
        }
        self.play_with(key, batch, sink, pace)
    }

    /// The same code, compiled with wider vectors.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    unsafe fn play_avx2(
        &self,
        key: Key,
        batch: Batch,
        sink: &mut Sink,
        pace: &mut Pace,
    ) -> Result<()> {
        self.play_with(key, batch, sink, pace)
    }

    /// Compiles the loop once for each usual number of players, and once for any.
    #[inline(always)]
    fn play_with(&self, key: Key, batch: Batch, sink: &mut Sink, pace: &mut Pace) -> Result<()> {
        match self.setup.n_players {
            1 => Lanes::<1>::new(self, key, batch)?.play(sink, pace),
            2 => Lanes::<2>::new(self, key, batch)?.play(sink, pace),
            3 => Lanes::<3>::new(self, key, batch)?.play(sink, pace),
            4 => Lanes::<4>::new(self, key, batch)?.play(sink, pace),
            _ => Lanes::<0>::new(self, key, batch)?.play(sink, pace),
        }
    }
}
