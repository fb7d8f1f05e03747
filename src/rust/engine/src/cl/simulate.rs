//! Many games.

use std::ops::Range;

use super::game::{Event, Scalar};
use super::kernel::{Kernel, LANES};
use super::records::{Records, Sink};
use super::{Hands, Setup, Spins, Tally};
use crate::parallel::{share_out, Batch};
use crate::stream::BLOCK;
use crate::{Key, Progress, Result};

/// What to simulate.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// How many games.
    pub n_games: u64,
    /// The turn, from 1, after which players' squares are counted.
    pub at_turn: u32,
}

impl Plan {
    fn largest_batch(self, blocks: usize) -> usize {
        self.n_games.min((blocks * BLOCK) as u64) as usize
    }
}

/// How to play the games. Both methods give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The kernel, where it applies.
    Fastest,
    /// The scalar player.
    Scalar,
}

/// Plays the games of `key` on at most `threads` threads.
pub fn simulate(
    setup: &Setup,
    plan: Plan,
    key: Key,
    (method, threads): (Method, usize),
    mut records: Option<Records>,
    progress: &mut Progress,
) -> Result<Tally> {
    // A batch of few blocks would leave most of the kernel's lanes idle.
    let fills_lanes = |n_games: u64| n_games > 2 * BLOCK as u64;
    let kernel =
        if fills_lanes(plan.n_games) { Kernel::new(setup, plan.at_turn, method)? } else { None };
    let blocks = if kernel.is_some() { LANES } else { 1 };
    let kept = records.as_ref().map(|_| plan.largest_batch(blocks));
    let jobs = Batch::cut(plan.n_games, blocks)
        .map(|batch| (batch, records.as_mut().map(|records| records.take(batch, setup))));
    let play_batch = |sink: &mut Sink, (batch, records): (Batch, _), progress: &mut Progress| {
        sink.first_game = batch.first_game;
        match &kernel {
            Some(kernel) if fills_lanes(batch.n_games as u64) => {
                kernel.play(key, batch, sink, progress)?
            }
            _ => batch.blocks().try_for_each(|(block, rows)| {
                let mut hands = Hands::new(setup, key.stream(block));
                play_in_turn(setup, plan.at_turn, rows, &mut hands, sink, progress)
            })?,
        }
        sink.flush(records, batch, progress)
    };
    let sinks = share_out(jobs, threads, progress, || Sink::new(setup, kept), play_batch)?;
    sinks.into_iter().try_fold(Tally::new(setup)?, |total, sink| total.merge(sink.tally))
}

/// Plays games one after another from the caller's own source of spins.
pub fn simulate_from(
    setup: &Setup,
    plan: Plan,
    spins: &mut impl Spins,
    mut records: Option<Records>,
    progress: &mut Progress,
) -> Result<Tally> {
    let mut sink = Sink::new(setup, records.as_ref().map(|_| plan.largest_batch(1)))?;
    for batch in Batch::cut(plan.n_games, 1) {
        sink.first_game = batch.first_game;
        play_in_turn(setup, plan.at_turn, 0..batch.n_games, spins, &mut sink, progress)?;
        sink.flush(records.as_mut().map(|records| records.take(batch, setup)), batch, progress)?;
    }
    Ok(sink.tally)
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
            if let Event::TurnEnded { round, began, square } = event {
                let counts = round == at_turn && setup.standing(began).is_live();
                sink.tally.squares[square as usize] += u64::from(counts);
            }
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
