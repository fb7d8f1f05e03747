//! Many runs of many games.

use super::{Kernel, Plan, Simulator, Tally};
use crate::cl::setup::Setup;
use crate::parallel::map_in_order;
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
        simulator.in_order(blocks, None, |sink| simulator.play(key, sink, progress))
    })
}
