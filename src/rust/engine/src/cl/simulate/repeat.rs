//! Many runs of many games.

use super::{Kernel, Plan, Simulator, Tally};
use crate::cl::setup::Setup;
use crate::parallel::{map_in_order, Batch};
use crate::{Key, Limit, Progress, Result};

/// The tally that [`super::simulate`] gives for each of `keys`. The runs share one set of
/// tables, and each is played on one thread.
pub fn repeat(
    setup: &Setup,
    plan: Plan,
    keys: &[Key],
    (kernels, threads): (&[Kernel], usize),
    progress: &mut Progress,
) -> Result<Vec<Tally>> {
    Limit::Threads.check(threads as u64)?;
    let simulator = Simulator::new(setup, plan, kernels, false, progress)?;
    let blocks = simulator.blocks_per_batch(1);
    map_in_order(keys, threads, progress, |&key, progress| {
        let mut sink = simulator.sink(blocks, false)?;
        for batch in Batch::cut(plan.n_games, blocks) {
            sink.first_game = batch.first_game;
            simulator.play(key, batch, &mut sink, progress)?;
        }
        Ok(sink.tally)
    })
}
