//! Many runs of many games.

use super::{Kernel, Plan, Simulator, Sink, Tables, Tally};
use crate::cl::setup::Setup;
use crate::parallel::{map_in_order, Batch};
use crate::stream::BLOCK;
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
    let together = simulator.tables.lanes() / blocks;
    match &simulator.tables {
        // Short runs share a vector, which keeps its lanes busy.
        Tables::Vector(kernel) if plan.n_games <= (blocks * BLOCK) as u64 => {
            let together = together.min(keys.len().div_ceil(threads)).max(1);
            let groups: Vec<_> = keys.chunks(together).collect();
            let batch = Batch { first_game: 0, n_games: plan.n_games as usize };
            let tallies = map_in_order(&groups, threads, progress, |keys, progress| {
                let mut tallies =
                    keys.iter().map(|_| Tally::new(setup)).collect::<Result<Vec<_>>>()?;
                let mut sinks: Vec<_> =
                    tallies.iter_mut().map(|tally| Sink { tally, batch, records: None }).collect();
                kernel.play((setup, plan.at_turn), keys, &mut sinks, progress)?;
                Ok(tallies)
            })?;
            Ok(tallies.into_iter().flatten().collect())
        }
        _ => map_in_order(keys, threads, progress, |&key, progress| {
            simulator.in_order(blocks, None, |sink| simulator.play(key, sink, progress))
        }),
    }
}
