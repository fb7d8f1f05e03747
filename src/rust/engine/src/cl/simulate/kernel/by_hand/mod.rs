//! The kernel for long runs in which each player has their own hand.
//!
//! The lanes move a *deal* at a time: every seat plays a whole hand, with a few table
//! lookups. Only then are the lanes whose game ended settled, by reading back from the
//! trail of lookups where everyone stood at the deciding turn.

mod chunks;
mod deal;
mod seat;

use chunks::{widest_in_16_bits, Chunks, State};
use deal::Games;

use super::{MoveTable, Run};
use crate::cl::rules::Course;
use crate::cl::setup::Setup;
use crate::cl::simulate::Sink;
use crate::{Progress, Result};

pub(crate) enum ByHand {
    Narrow(Chunks<u16>),
    Wide(Chunks<u32>),
}

impl ByHand {
    /// Whether the jumps of a hand always fit in the four bits that count each kind.
    pub fn can_keep(course: &Course) -> bool {
        let moves = course.board.jumps().map(|(from, _)| course.land_on(from));
        let most = moves.map(|step| step.chutes.max(step.ladders)).max().unwrap_or(0);
        most * course.spinners.dealer.spins_per_hand <= 15
    }

    /// Whether a set-up needs states of 32 bits, and so a lookup for every spin.
    pub fn is_wide(setup: &Setup) -> bool {
        widest_in_16_bits(setup).is_none()
    }

    pub fn new(setup: &Setup, table: &MoveTable, progress: &mut Progress) -> Result<Self> {
        Ok(match widest_in_16_bits(setup) {
            Some(width) => Self::Narrow(Chunks::new(setup, table, width, progress)?),
            None => Self::Wide(Chunks::new(setup, table, 1, progress)?),
        })
    }

    pub fn play(
        &self,
        run: Run,
        table: &MoveTable,
        sink: &mut Sink,
        progress: &mut Progress,
    ) -> Result<()> {
        match self {
            Self::Narrow(chunks) => play(chunks, run, table, sink, progress),
            Self::Wide(chunks) => play(chunks, run, table, sink, progress),
        }
    }
}

/// The loop is compiled once for each usual number of players, and once for any.
fn play<S: State>(
    chunks: &Chunks<S>,
    run: Run,
    table: &MoveTable,
    sink: &mut Sink,
    progress: &mut Progress,
) -> Result<()> {
    match run.setup.n_players {
        1 => Games::<S, 1>::new(chunks, run, table, sink)?.play(sink, progress),
        2 => Games::<S, 2>::new(chunks, run, table, sink)?.play(sink, progress),
        3 => Games::<S, 3>::new(chunks, run, table, sink)?.play(sink, progress),
        4 => Games::<S, 4>::new(chunks, run, table, sink)?.play(sink, progress),
        _ => Games::<S, 0>::new(chunks, run, table, sink)?.play(sink, progress),
    }
}
