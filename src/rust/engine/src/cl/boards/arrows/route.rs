//! Finds a cheap curve for one arrow: a beam search over coarse detours, and then small nudges.

use super::curve::Curve;
use super::sheet::Sheet;
use crate::{Progress, Result};

/// The coarse detours are multiples of this share of the arrows' size.
const STEP: f64 = 0.14;
/// The most steps by which a detour can bend at one piece.
const SHARPEST: i32 = 5;

/// The costs of bending and of straying from the ideal curve. A ladder is stiffer than a chute.
const BENDING: [f64; 2] = [14.0, 4.0];
const STRAYING: f64 = 0.35;

/// What one piece of a curve costs with this `detour`.
fn piece_cost(curve: &Curve, sheet: &Sheet, piece: usize, detour: [f64; 3]) -> f64 {
    let passing: f64 =
        curve.samples(piece, detour).map(|(point, step)| sheet.cost(curve, point, step)).sum();
    let length = curve.length() / curve.detour.len() as f64 / sheet.scale;
    let [before, own, after] = detour.map(|value| value / sheet.scale);
    let bend = before - 2.0 * own + after;
    let stiffness = BENDING[usize::from(curve.is_chute())];
    passing / sheet.scale + stiffness * bend * bend / length + STRAYING * own * own * length
}

fn cost(curve: &Curve, sheet: &Sheet, pieces: std::ops::Range<usize>) -> f64 {
    pieces.map(|piece| piece_cost(curve, sheet, piece, Curve::around(&curve.detour, piece))).sum()
}

/// The beginning of a detour: its latest two values, in steps, and what it has cost.
#[derive(Clone, Copy)]
struct Partial {
    latest: [i32; 2],
    cost: f64,
    /// Its position among those that are one value shorter.
    parent: usize,
}

/// The cheapest coarse detour, if one is found that costs less than `limit`. At each piece the
/// search keeps the `width` cheapest.
fn search(curve: &Curve, sheet: &Sheet, width: usize, limit: f64) -> Option<Vec<f64>> {
    let (n_pieces, step) = (curve.detour.len(), STEP * sheet.scale);
    let first = |steps: i32| Partial { latest: [-steps, steps], cost: 0.0, parent: 0 };
    let mut stages = vec![(-SHARPEST..=SHARPEST).map(first).collect::<Vec<_>>()];
    for piece in 0..n_pieces {
        let mut longer = Vec::new();
        for (parent, &Partial { latest: [a, b], cost, .. }) in stages[piece].iter().enumerate() {
            let is_last = piece + 1 == n_pieces;
            for c in if is_last { -b..=-b } else { 2 * b - a - SHARPEST..=2 * b - a + SHARPEST } {
                let detour = [a, b, c].map(|steps| step * f64::from(steps));
                // It must still be able to come back.
                if c.unsigned_abs() as usize <= SHARPEST as usize * (n_pieces - piece) {
                    let cost = cost + piece_cost(curve, sheet, piece, detour);
                    longer.extend((cost < limit).then_some(Partial {
                        latest: [b, c],
                        cost,
                        parent,
                    }));
                }
            }
        }
        longer.sort_by(|a, b| a.latest.cmp(&b.latest).then(a.cost.total_cmp(&b.cost)));
        longer.dedup_by_key(|partial| partial.latest);
        longer.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        longer.truncate(width);
        stages.push(longer);
    }
    let (mut detour, mut best) = (vec![0.0; n_pieces], 0);
    for piece in (0..n_pieces).rev() {
        let partial = stages[piece + 1].get(best)?;
        (detour[piece], best) = (step * f64::from(partial.latest[0]), partial.parent);
    }
    Some(detour)
}

/// Moves one value at a time by `step`, wherever that saves something. Says whether any moved.
fn nudge(curve: &mut Curve, sheet: &Sheet, step: f64) -> bool {
    let (n_pieces, mut has_moved) = (curve.detour.len(), false);
    for piece in 0..n_pieces {
        let (near, old) = (piece.saturating_sub(1)..n_pieces.min(piece + 2), curve.detour[piece]);
        let mut best = (cost(curve, sheet, near.clone()), old);
        for value in [old - step, old + step] {
            curve.detour[piece] = value;
            let cost = cost(curve, sheet, near.clone());
            if cost < best.0 {
                (best, has_moved) = ((cost, value), true);
            }
        }
        curve.detour[piece] = best.1;
    }
    has_moved
}

/// Gives `curve` a detour that costs no more than the one that it has.
pub(super) fn improve(
    curve: &mut Curve,
    sheet: &Sheet,
    width: usize,
    progress: &mut Progress,
) -> Result<()> {
    progress.spend(200 * width * curve.length() as usize)?;
    let limit = cost(curve, sheet, 0..curve.detour.len());
    if let Some(detour) = search(curve, sheet, width, limit) {
        curve.detour = detour;
    }
    for step in [0.4, 0.15].map(|share| share * STEP * sheet.scale) {
        for _ in 0..4 {
            if !nudge(curve, sheet, step) {
                break;
            }
        }
    }
    Ok(())
}
