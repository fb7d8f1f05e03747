//! The two parts of the search.
//!
//! Each step makes one random change, and keeps it unless it costs more than a random
//! allowance. Fewer faults always count for more than any cost.

use super::layout::Layout;
use super::target::{Play, Target};
use super::Design;
use crate::stream::Stream;
use crate::{Progress, Result};

/// The penalty points that a change may add, at the start of tidying and from its end on.
const FIRST_ALLOWANCE: usize = 70;
const LAST_ALLOWANCE: usize = 8;
/// The penalty points for a fault, while tidying.
const POINTS_PER_FAULT: i64 = 150;
/// A point costs as much as missing the target by about 1%, when the weight is 1.
const COST_PER_POINT: i64 = 1 << 17;
/// A miss of about 2%.
const CLOSE: i64 = 1 << 18;
/// The weight doubles this many times, and then starts again from 1.
const DOUBLINGS: usize = 20;

/// Lowers the penalty, and takes out the faults if it can.
pub(super) fn tidy(
    layout: &mut Layout,
    stream: &mut Stream,
    progress: &mut Progress,
) -> Result<()> {
    let n_steps = 2_000 * layout.n_jumps();
    let cost = |layout: &Layout| layout.penalty() + POINTS_PER_FAULT * i64::from(layout.faults());
    // A crowded board may need several tries.
    for _ in 0..(400 / (1 + layout.n_jumps())).clamp(1, 8) {
        for step in 0..n_steps {
            let left = (FIRST_ALLOWANCE - LAST_ALLOWANCE) * (n_steps - step) / n_steps;
            let most = cost(layout) + stream.index(LAST_ALLOWANCE + left) as i64;
            layout.change(stream);
            if cost(layout) > most {
                layout.undo();
            }
            progress.spend(4 * layout.n_jumps())?;
        }
        if layout.faults() == 0 {
            break;
        }
    }
    Ok(())
}

/// Changes a layout that has no faults until it meets the target.
pub(super) fn aim(
    mut layout: Layout,
    mut target: Target,
    stream: &mut Stream,
    progress: &mut Progress,
) -> Result<Design> {
    let n_steps = (400_000_000 / target.n_moves()).clamp(2_000, 80_000) as usize;
    let steps_per_weight = (n_steps / 30).min(2_000);
    let mut play = target.play(&layout, 1.0, progress)?;
    let mut best: Option<(Layout, Play)> = None;
    for step in 0..n_steps {
        // The layout first has time to settle, or a lucky but untidy one would be taken.
        let settled = step >= steps_per_weight || layout.n_jumps() == 0;
        if settled && play.faults == 0 {
            if best.is_none() {
                // The first exact solution gives the ratio that predicts the others.
                play.ratio = target.solve(&layout, play, progress)?.ratio;
            }
            if best.as_ref().map_or(true, |best| target.distance(play) < target.distance(best.1)) {
                best = Some((layout.clone(), play));
            }
        }
        if target.is_done() || layout.n_jumps() == 0 {
            break;
        }
        let weight = 1 << (step / steps_per_weight % DOUBLINGS);
        let step = Step { weight, may_solve: best.is_some() };
        play = step.take(&mut layout, play, &mut target, stream, progress)?;
    }
    if let (None, Some((layout, play))) = (&target.found, best) {
        target.solve(&layout, play, progress)?;
    }
    let nearest = target.nearest.map_or(Design::Unplayable, Design::Nearest);
    Ok(target.found.map_or(nearest, Design::Found))
}

/// One step toward the target.
struct Step {
    /// How much the distance from the target counts, beside the layout's looks.
    weight: i64,
    /// Whether a promising layout may be solved exactly.
    may_solve: bool,
}

impl Step {
    /// Makes one change, or undoes it, and returns how the layout then plays.
    fn take(
        &self,
        layout: &mut Layout,
        old: Play,
        target: &mut Target,
        stream: &mut Stream,
        progress: &mut Progress,
    ) -> Result<Play> {
        // While there are faults the allowance grows too, to let the search wander.
        let scale = if old.faults == 0 { 1 } else { 2 * self.weight.min(64) as usize };
        let allowance = stream.index(LAST_ALLOWANCE * scale) as i64;
        let most = COST_PER_POINT * (layout.penalty() + allowance) + self.weight * target.miss(old);
        progress.spend(4 * layout.n_jumps())?;
        let changed = layout.change(stream);
        let left = most - COST_PER_POINT * layout.penalty();
        if changed && layout.faults() == 0 && left >= 0 {
            let keeps = |faults, miss| (faults, self.weight * miss) <= (old.faults, left);
            let mut new = target.play(layout, old.ratio, progress)?;
            let (miss, old_miss) = (target.miss(new), target.miss(old));
            if keeps(new.faults, miss) {
                // Close to the target, a prediction is too rough to say which layout is nearer.
                let is_close = old.is_exact && old_miss < CLOSE;
                if self.may_solve
                    && new.faults == 0
                    && (miss == 0 || is_close && 2 * miss < old_miss)
                {
                    new = target.solve(layout, new, progress)?;
                }
                if !is_close || keeps(new.faults, target.miss(new)) {
                    return Ok(new);
                }
            }
        }
        layout.undo();
        Ok(old)
    }
}
