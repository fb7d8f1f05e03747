//! Many games.

mod kernel;
mod records;
mod repeat;
mod tally;

pub use chancegames_simd::Backend;
pub use kernel::Kernel;
use kernel::{Run, Serial, Tables};
pub use records::Records;
use records::Sink;
pub use repeat::repeat;
pub use tally::Tally;

use crate::cl::play::{BulkSpins, Event, Hands, Replay, Scalar, SpinBuffer, Spins};
use crate::cl::setup::Setup;
use crate::parallel::{share_out, Batch};
use crate::stream::BLOCK;
use crate::{memory, Key, Limit, Progress, Result};

/// With fewer blocks than this for each, threads cost more than they save.
const FEWEST_FOR_A_THREAD: u64 = 16;

/// What to simulate.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// How many games.
    pub n_games: u64,
    /// The turn, from 1, after which players' squares are counted.
    pub at_turn: u32,
}

/// A plan, with the tables that play it.
struct Simulator<'a> {
    setup: &'a Setup,
    plan: Plan,
    tables: Tables,
}

impl<'a> Simulator<'a> {
    /// `keep` says whether it will be given records to fill.
    fn new(
        setup: &'a Setup,
        plan: Plan,
        kernels: &[Kernel],
        keep: bool,
        progress: &mut Progress,
    ) -> Result<Self> {
        Limit::Games.check(plan.n_games)?;
        Ok(Self { setup, plan, tables: Tables::new(kernels, setup, plan, keep, progress)? })
    }

    /// Blocks in a batch: one for a kernel with no lanes, and otherwise about equal shares, so that
    /// no batch leaves most lanes idle.
    fn blocks_per_batch(&self, threads: usize) -> usize {
        let lanes = self.tables.lanes() as u64;
        if lanes == 1 {
            return 1;
        }
        let n_blocks = self.plan.n_games.div_ceil(BLOCK as u64);
        let threads = (n_blocks / FEWEST_FOR_A_THREAD).clamp(1, threads as u64);
        n_blocks.div_ceil(n_blocks.div_ceil(lanes).next_multiple_of(threads)) as usize
    }

    /// Plays a batch of the games of `key`.
    fn play(&self, key: Key, sink: &mut Sink, progress: &mut Progress) -> Result<()> {
        let (setup, at_turn, batch) = (self.setup, self.plan.at_turn, sink.batch);
        let run = Run { setup, at_turn, key };
        let hands = || Hands::new(setup, key.stream(batch.first_block()));
        match &self.tables {
            Tables::Vector(kernel) => {
                kernel.play((setup, at_turn), &[key], std::slice::from_mut(sink), progress)
            }
            Tables::ByHand(table, kernel) => kernel.play(run, table, sink, progress),
            Tables::BySpin(table, kernel) => kernel.play(run, table, sink, progress),
            Tables::Serial(table) => Serial::new(setup, table, at_turn).play(
                &mut SpinBuffer::new(hands()?),
                sink,
                progress,
            ),
            Tables::Scalar => play_in_turn(setup, at_turn, &mut hands()?, sink, progress),
        }
    }

    /// Has `play` play each batch of so many `blocks` in turn, on this thread.
    fn in_order(
        &self,
        blocks: usize,
        mut records: Option<Records>,
        mut play: impl FnMut(&mut Sink) -> Result<()>,
    ) -> Result<Tally> {
        let mut tally = Tally::new(self.setup)?;
        for batch in Batch::cut(self.plan.n_games, blocks) {
            let records = records.as_mut().map(|records| records.take(batch, self.setup));
            play(&mut Sink { tally: &mut tally, batch, records })?;
        }
        Ok(tally)
    }
}

/// Plays the games of `key` on at most `threads` threads, with the first of `kernels` that can.
pub fn simulate(
    setup: &Setup,
    plan: Plan,
    key: Key,
    (kernels, threads): (&[Kernel], usize),
    mut records: Option<Records>,
    progress: &mut Progress,
) -> Result<Tally> {
    Limit::Threads.check(threads as u64)?;
    let simulator = Simulator::new(setup, plan, kernels, records.is_some(), progress)?;
    let jobs = Batch::cut(plan.n_games, simulator.blocks_per_batch(threads))
        .map(|batch| (batch, records.as_mut().map(|records| records.take(batch, setup))));
    let play_batch = |tally: &mut Tally, (batch, records), progress: &mut Progress| {
        simulator.play(key, &mut Sink { tally, batch, records }, progress)
    };
    let mut tallies =
        share_out(jobs, threads, progress, || Tally::new(setup), play_batch)?.into_iter();
    let first = tallies.next().expect("the calling thread has a tally");
    tallies.try_fold(first, Tally::merge)
}

/// Plays games one after another, and asks `spins` for no more than they use.
pub fn simulate_from(
    setup: &Setup,
    plan: Plan,
    spins: &mut impl Spins,
    records: Option<Records>,
    progress: &mut Progress,
) -> Result<Tally> {
    let simulator = Simulator::new(setup, plan, &[Kernel::Scalar], records.is_some(), progress)?;
    simulator.in_order(1, records, |sink| play_in_turn(setup, plan.at_turn, spins, sink, progress))
}

/// The same games, faster, from a source that can make the spins of one spinner ahead. It cannot
/// pick among a move's outcomes.
pub fn simulate_buffered(
    setup: &Setup,
    plan: Plan,
    spins: &mut SpinBuffer<impl BulkSpins>,
    records: Option<Records>,
    progress: &mut Progress,
) -> Result<Tally> {
    // A kernel takes a spin for a missed turn, which only the engine's own streams allow.
    let kernel = if setup.course.has_rests() { Kernel::Scalar } else { Kernel::Serial };
    let simulator = Simulator::new(setup, plan, &[kernel], records.is_some(), progress)?;
    let Tables::Serial(table) = &simulator.tables else {
        return simulate_from(setup, plan, spins, records, progress);
    };
    let serial = Serial::new(setup, table, plan.at_turn);
    simulator.in_order(1, records, |sink| serial.play(spins, sink, progress))
}

/// [`Tally::squares`] for games that were played before, given the faces of each, and the
/// [`Replay::outcomes`] of all.
pub fn count_squares<'a>(
    setup: &Setup,
    at_turn: u32,
    games: impl Iterator<Item = &'a [i32]>,
    outcomes: &'a [i32],
    progress: &mut Progress,
) -> Result<Vec<u64>> {
    let mut squares = memory::filled(0, setup.course.last() as usize + 1)?;
    let (mut game, mut replay) = (Scalar::new(setup)?, Replay { faces: &[], outcomes });
    for faces in games {
        replay.faces = faces;
        game.run(&mut replay, progress, |event| {
            count_square(at_turn, event, &mut squares);
            Ok(())
        })?;
    }
    Ok(squares)
}

#[inline(always)]
fn count_square(at_turn: u32, event: Event, squares: &mut [u64]) {
    if let Event::TurnEnded { round, was_live, square } = event {
        squares[square as usize] += u64::from(round == at_turn && was_live);
    }
}

fn play_in_turn(
    setup: &Setup,
    at_turn: u32,
    spins: &mut impl Spins,
    sink: &mut Sink,
    progress: &mut Progress,
) -> Result<()> {
    let mut game = Scalar::new(setup)?;
    for row in 0..sink.batch.n_games {
        let outcome = game.run(spins, progress, |event| {
            count_square(at_turn, event, &mut sink.tally.squares);
            Ok(())
        })?;
        let players = &game.players;
        sink.add(row, std::iter::once(outcome), (players.len(), |_, seat| players[seat]))?;
        progress.advance(1);
        progress.spend(players.len())?;
    }
    Ok(())
}
