//! The greatest possible length of a race between independent players. It comes from
//! the graph, because probabilities underflow.

use super::walk::Walk;
use crate::cl::rules::game_length;
use crate::cl::setup::Standing;
use crate::{memory, Progress, Result};

/// The greatest length of a finished game; infinite if there is none but for
/// `max_rounds`, and the solver stopped short of that. `None` if no game can finish.
/// `seats` gives each seat's walk.
pub(super) fn greatest_length(
    walks: &[Walk],
    seats: &[usize],
    at_limit: bool,
    progress: &mut Progress,
) -> Result<Option<f64>> {
    let delays = walks.iter().map(|walk| delay(walk, progress)).collect::<Result<Vec<_>>>()?;
    let all_can_wait = delays.iter().all(|delay| delay.latest_win.is_none() || delay.can_stick);
    if !at_limit && all_can_wait && delays.iter().any(|delay| delay.latest_win.is_none()) {
        return Ok(Some(f64::INFINITY));
    }
    let end = match delays[..] {
        // The last seat can take the longest win only if the others can avoid winning.
        [Delay { latest_win: Some(round), can_stick }]
            if round <= walks[0].setup.course.rules.max_rounds =>
        {
            Some((round, if can_stick { seats.len() - 1 } else { 0 }))
        }
        _ => latest_win(walks, seats, progress)?,
    };
    Ok(end.map(|(round, seat)| game_length(seats.len(), round, seat) as f64))
}

/// How long one player can take.
struct Delay {
    /// The most turns in which they can win, or `None` if they can go round in a cycle first.
    latest_win: Option<u32>,
    can_stick: bool,
}

/// Squares are visited in topological order (Kahn's method).
fn delay(walk: &Walk, progress: &mut Progress) -> Result<Delay> {
    let standings = walk.standings;
    let (start, last) = (walk.home as usize, walk.setup.course.last() as usize);
    let (mut entries, mut can_stick) = (memory::filled(0_u32, standings.len())?, false);
    let mut ready = vec![start];
    while let Some(from) = ready.pop() {
        walk.each_end(from, progress, |to| {
            can_stick |= standings[to] == Standing::Stuck;
            entries[to] += 1;
            if entries[to] == 1 && to != start && standings[to].is_live() {
                ready.push(to);
            }
        })?;
    }
    let mut turns = memory::filled(0, standings.len())?;
    ready.extend((entries[start] == 0).then_some(start));
    while let Some(from) = ready.pop() {
        walk.each_end(from, progress, |to| {
            turns[to] = turns[to].max(turns[from] + 1);
            entries[to] -= 1;
            if entries[to] == 0 && standings[to].is_live() {
                ready.push(to);
            }
        })?;
    }
    // Every live square leads to the last, so a cycle anywhere leaves it waiting.
    Ok(Delay { latest_win: (entries[last] == 0).then_some(turns[last]), can_stick })
}

/// The last round up to `max_rounds` in which anyone can win, and the last seat that can
/// then. It follows the places that each player can be in.
fn latest_win(
    walks: &[Walk],
    seats: &[usize],
    progress: &mut Progress,
) -> Result<Option<(u32, usize)>> {
    let course = &walks[0].setup.course;
    let (last, max_rounds) = (course.last() as usize, course.rules.max_rounds);
    let mut next = memory::filled(false, course.n_places() as usize)?;
    let waiting = (0..next.len()).filter(|&place| place != last);
    let mut possible = vec![next.clone(); walks.len()];
    possible.iter_mut().zip(walks).for_each(|(now, walk)| now[walk.home as usize] = true);
    let mut latest = None;
    for round in 1..=max_rounds {
        // Once the possible places stop changing, every later round is like this one.
        let mut settled = true;
        for (now, walk) in possible.iter_mut().zip(walks) {
            next.fill(false);
            for from in waiting.clone().filter(|&from| now[from]) {
                walk.each_end(from, progress, |to| next[to] = true)?;
            }
            settled &= next == *now;
            std::mem::swap(now, &mut next);
        }
        let can_wait: Vec<bool> =
            possible.iter().map(|now| waiting.clone().any(|place| now[place])).collect();
        let must_win = seats.iter().position(|&own| !can_wait[own]);
        let in_play = &seats[..must_win.map_or(seats.len(), |seat| seat + 1)];
        if let Some(seat) = in_play.iter().rposition(|&own| possible[own][last]) {
            latest = Some((if settled { max_rounds } else { round }, seat));
        }
        if settled || must_win.is_some() {
            break;
        }
        progress.spend((last + seats.len()) / 8)?;
    }
    Ok(latest)
}
