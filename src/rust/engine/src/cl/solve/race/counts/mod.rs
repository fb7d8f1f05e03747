//! The distribution of each player's chutes, and of their ladders, in a game that finishes.
//!
//! One player's count is followed along with the position, and is noted when the game ends.

mod tracked;

use super::independent::Models;
use super::joint::Joint;
use super::Solution;
use crate::cl::rules::JumpKind;
use crate::cl::setup::Setup;
use crate::{Limit, Progress, Result};
use tracked::{add_to, Tracked, Turns};

/// The highest counts are left out while they have less than this chance.
const LEAST_CHANCE: f64 = 1e-16;

/// The chances of 0, 1, 2, … jumps.
type Counts = Vec<f64>;

/// For chutes and then for ladders, each seat's distribution. `solution` is the set-up's, and
/// says for how many rounds a game must be followed.
pub fn solve_counts(
    setup: &Setup,
    solution: &Solution,
    progress: &mut Progress,
) -> Result<[Vec<Counts>; 2]> {
    let longest = solution.lengths.last().map_or(0, |&(length, _)| length);
    let n_rounds = longest.div_ceil(setup.n_players as u64);
    let mut of_kind = |kind| -> Result<_> {
        let solver = if setup.course.rules.bump { bumping } else { apart };
        let mut seats = solver(setup, kind, n_rounds, progress)?;
        for counts in &mut seats {
            let total: f64 = counts.iter().sum();
            counts.iter_mut().for_each(|prob| *prob /= total);
            counts.truncate(
                counts.iter().rposition(|&prob| prob >= LEAST_CHANCE).map_or(0, |at| at + 1),
            );
        }
        Ok(seats)
    };
    Ok([of_kind(JumpKind::Chute)?, of_kind(JumpKind::Ladder)?])
}

fn note(counts: &mut Counts, factor: f64, terms: &[f64]) {
    counts.resize(counts.len().max(terms.len()), 0.0);
    add_to(counts, factor, terms);
}

fn bumping(
    setup: &Setup,
    kind: JumpKind,
    n_rounds: u64,
    progress: &mut Progress,
) -> Result<Vec<Counts>> {
    let (course, n, joint) = (&setup.course, setup.n_players, Joint::new(setup, progress)?);
    let of_player = |player| {
        let turns =
            (0..n).map(|seat| Turns::new(course, seat, (seat == player).then_some(kind), progress));
        let turns = turns.collect::<Result<Vec<_>>>()?;
        let mut tracked = Tracked::new(joint.probs.len(), joint.first, &turns[player])?;
        let moves = turns[player].n_entries * (n * n * joint.probs.len() / joint.base) as u64;
        let mut counts = Vec::new();
        for _ in 0..n_rounds {
            check_work(n_rounds, moves, tracked.width)?;
            for (mover, turns) in joint.movers.iter().zip(&turns) {
                let digit = [mover.stride, joint.base, course.last() as usize];
                note(&mut counts, 1.0, &tracked.take_turn(turns, digit, progress)?);
                mover.bumps.iter().for_each(|&(before, after)| tracked.send(before, Some(after)));
                joint.dead_ends.iter().for_each(|&position| tracked.send(position, None));
            }
            tracked.make_room()?;
        }
        Ok(counts)
    };
    (0..n).map(of_player).collect()
}

/// The counts only grow, so work that will be too much is refused as soon as that can be seen.
fn check_work(n_rounds: u64, moves: u64, width: usize) -> Result<()> {
    Limit::CountsWork.check(n_rounds.saturating_mul(moves).saturating_mul(width as u64))
}

/// One player's latest turn, if they played alone.
struct Alone {
    turns: Turns,
    tracked: Tracked,
    /// The chance of each count: without a win before the turn, with a win in it, and with none.
    before: Counts,
    wins: Counts,
    waiting: Counts,
    /// The log of the chance that the turn does not win, if it is taken.
    ln_goes_on: f64,
}

/// Players who never affect each other. A player's count is final if they win, or if another
/// player does before their next turn.
fn apart(
    setup: &Setup,
    kind: JumpKind,
    n_rounds: u64,
    progress: &mut Progress,
) -> Result<Vec<Counts>> {
    let (course, Models { models, seats }) = (&setup.course, Models::of(setup)?);
    let (size, mut players) = (course.n_places() as usize, Vec::new());
    for seat in models {
        let turns = Turns::new(course, seat, Some(kind), progress)?;
        let tracked = Tracked::new(size, course.homes.of(seat) as usize, &turns)?;
        let (before, wins, waiting) = (Vec::new(), Vec::new(), vec![1.0]);
        players.push(Alone { turns, tracked, before, wins, waiting, ln_goes_on: 0.0 });
    }
    let moves =
        players.iter().map(|player| player.turns.n_entries).sum::<u64>() + seats.len() as u64;
    let (mut counts, mut later) = (vec![Vec::new(); seats.len()], vec![0.0; seats.len()]);
    // The chance that nobody has won before this round.
    let mut is_on = 1.0;
    for _ in 0..n_rounds {
        for player in &mut players {
            check_work(n_rounds, moves, player.tracked.width)?;
            Limit::RowsOfCounts.check((seats.len() * player.tracked.width) as u64)?;
            player.wins = player.tracked.take_turn(
                &player.turns,
                [1, size, course.last() as usize],
                progress,
            )?;
            player.before = std::mem::replace(&mut player.waiting, player.tracked.by_count());
            player.tracked.make_room()?;
            let [wins, waiting] =
                [&player.wins, &player.waiting].map(|probs| probs.iter().sum::<f64>());
            player.ln_goes_on = -(wins / waiting).ln_1p();
        }
        let mut sum = 0.0;
        for (later, &own) in later.iter_mut().zip(&seats).rev() {
            *later = sum;
            sum += players[own].ln_goes_on;
        }
        let mut earlier = 0.0_f64;
        for ((counts, &own), later) in counts.iter_mut().zip(&seats).zip(&later) {
            let Alone { before, wins, waiting, ln_goes_on, .. } = &players[own];
            let others = is_on / before.iter().sum::<f64>();
            note(counts, others * -earlier.exp_m1(), before);
            note(counts, others * earlier.exp(), wins);
            note(counts, others * earlier.exp() * -later.exp_m1(), waiting);
            earlier += ln_goes_on;
            progress.spend(wins.len())?;
        }
        is_on *= earlier.exp();
    }
    Ok(counts)
}
