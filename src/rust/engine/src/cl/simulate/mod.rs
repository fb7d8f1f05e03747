//! Many games.

mod kernel;
mod records;
mod repeat;
mod tally;

use std::ops::Range;

pub use chancegames_simd::Backend;
pub use kernel::Kernel;
use kernel::{Job, Run, Serial, Tables};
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

    /// Blocks in a batch: about equal shares, so that no batch leaves most lanes idle.
    fn blocks_per_batch(&self, threads: usize) -> usize {
        let lanes = self.tables.lanes() as u64;
        if lanes == 1 {
            return 1;
        }
        let n_blocks = self.plan.n_games.div_ceil(BLOCK as u64);
        let threads = (n_blocks / FEWEST_FOR_A_THREAD).clamp(1, threads as u64);
        n_blocks.div_ceil(n_blocks.div_ceil(lanes).next_multiple_of(threads)) as usize
    }

    fn sink(&self, blocks: usize, keep: bool) -> Result<Sink> {
        Sink::new(
            self.setup,
            keep.then_some(self.plan.n_games.min((blocks * BLOCK) as u64) as usize),
        )
    }

    /// Plays a batch of the games of `key`.
    fn play(&self, key: Key, batch: Batch, sink: &mut Sink, progress: &mut Progress) -> Result<()> {
        let (setup, at_turn) = (self.setup, self.plan.at_turn);
        let run = |table| Run { setup, table, at_turn, key };
        let hands = |block| Hands::new(setup, key.stream(block));
        match &self.tables {
            Tables::Vector(backend, moves) => {
                Job { setup, moves, at_turn, key, batch, sink, progress }.play(*backend)
            }
            Tables::ByHand(table, kernel) => kernel.play(run(table), batch, sink, progress),
            Tables::BySpin(table, kernel) => kernel.play(run(table), batch, sink, progress),
            Tables::Serial(table) => batch.blocks().try_for_each(|(block, rows)| {
                let mut spins = SpinBuffer::new(hands(block)?);
                Serial::new(setup, table, at_turn).play(rows, &mut spins, sink, progress)
            }),
            Tables::Scalar => batch.blocks().try_for_each(|(block, rows)| {
                play_in_turn(setup, at_turn, rows, &mut hands(block)?, sink, progress)
            }),
        }
    }

    /// Has `play` play the rows of each block in turn, on this thread.
    fn in_order(
        &self,
        mut records: Option<Records>,
        progress: &mut Progress,
        mut play: impl FnMut(Range<usize>, &mut Sink, &mut Progress) -> Result<()>,
    ) -> Result<Tally> {
        let mut sink = self.sink(1, records.is_some())?;
        for batch in Batch::cut(self.plan.n_games, 1) {
            sink.first_game = batch.first_game;
            play(0..batch.n_games, &mut sink, progress)?;
            sink.flush(
                records.as_mut().map(|records| records.take(batch, self.setup)),
                batch,
                progress,
            )?;
        }
        Ok(sink.tally)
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
    let keep = records.is_some();
    let simulator = Simulator::new(setup, plan, kernels, keep, progress)?;
    let blocks = simulator.blocks_per_batch(threads);
    let jobs = Batch::cut(plan.n_games, blocks)
        .map(|batch| (batch, records.as_mut().map(|records| records.take(batch, setup))));
    let play_batch = |sink: &mut Sink, (batch, records): (Batch, _), progress: &mut Progress| {
        sink.first_game = batch.first_game;
        simulator.play(key, batch, sink, progress)?;
        sink.flush(records, batch, progress)
    };
    let sinks = share_out(jobs, threads, progress, || simulator.sink(blocks, keep), play_batch)?;
    let mut tallies = sinks.into_iter().map(|sink| sink.tally);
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
    simulator.in_order(records, progress, |rows, sink, progress| {
        play_in_turn(setup, plan.at_turn, rows, spins, sink, progress)
    })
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
    simulator.in_order(records, progress, |rows, sink, progress| {
        serial.play(rows, spins, sink, progress)
    })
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
    rows: Range<usize>,
    spins: &mut impl Spins,
    sink: &mut Sink,
    progress: &mut Progress,
) -> Result<()> {
    let mut game = Scalar::new(setup)?;
    for row in rows {
        let outcome = game.run(spins, progress, |event| {
            count_square(at_turn, event, &mut sink.tally.squares);
            Ok(())
        })?;
        let players = &game.players;
        sink.tally.add(sink.first_game + row as u64, outcome)?;
        if let Some(buffer) = &mut sink.buffer {
            buffer.write(row, outcome)?;
            buffer.players[row * players.len()..][..players.len()].copy_from_slice(players);
        }
        progress.advance(1);
        progress.spend(players.len())?;
    }
    Ok(())
}
