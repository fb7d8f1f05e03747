//! The greatest possible length, from the graph: probabilities underflow.

use crate::cl::game::game_length;
use crate::cl::reach::Standing;
use crate::cl::Setup;
use crate::{memory, Progress, Result};

/// The greatest length of a finished game; infinite if play can cycle and the solver
/// stopped short of `max_rounds`. `None` if no game can finish.
pub(super) fn greatest_length(
    setup: &Setup,
    reached_limit: bool,
    progress: &mut Progress,
) -> Result<Option<f64>> {
    let last_seat = setup.n_players - 1;
    // The last seat can take the longest win only if the others can avoid winning that long.
    let length = |turn, can_wait| {
        game_length(setup.n_players, turn, if can_wait { last_seat } else { 0 }) as f64
    };
    Ok(match longest_win(setup, progress)? {
        None if !reached_limit => Some(f64::INFINITY),
        Some(turn) if turn <= setup.course.rules.max_rounds => {
            Some(length(turn, setup.traps().next().is_some()))
        }
        _ => latest_win(setup, progress)?.map(|(turn, can_wait)| length(turn, can_wait)),
    })
}

/// The most turns in which one player can win, or `None` if they can go round in a
/// cycle first. Squares are visited in topological order (Kahn's method).
fn longest_win(setup: &Setup, progress: &mut Progress) -> Result<Option<u32>> {
    let course = &setup.course;
    let (start, last) = (course.rules.start as usize, course.last() as usize);
    let exits = |from: usize| {
        let targets = course.exits(from as u32).map(|(step, _)| step.square as usize);
        targets.filter(|&to| setup.standings[to] != Standing::Stuck)
    };
    let mut entries = memory::filled(0_u32, last + 1)?;
    for from in (0..last).filter(|&from| setup.standings[from].is_live()) {
        progress.spend(course.spinner.distinct().len())?;
        exits(from).for_each(|to| entries[to] += 1);
    }
    let mut turns = memory::filled(0, last + 1)?;
    let mut ready = if entries[start] == 0 { vec![start] } else { vec![] };
    while let Some(from) = ready.pop() {
        progress.spend(course.spinner.distinct().len())?;
        for to in exits(from) {
            turns[to] = turns[to].max(turns[from] + 1);
            entries[to] -= 1;
            if entries[to] == 0 && to != last {
                ready.push(to);
            }
        }
    }
    // Every live square leads to the last, so a cycle anywhere leaves it waiting.
    Ok((entries[last] == 0).then_some(turns[last]))
}

/// The last round up to `max_rounds` in which one player can win, and whether they can
/// also end that round without having won.
fn latest_win(setup: &Setup, progress: &mut Progress) -> Result<Option<(u32, bool)>> {
    let course = &setup.course;
    let last = course.last() as usize;
    let (mut now, mut next) = (memory::filled(false, last + 1)?, memory::filled(false, last + 1)?);
    now[course.rules.start as usize] = true;
    let mut latest = None;
    for round in 1..=course.rules.max_rounds {
        next.fill(false);
        for from in (0..last).filter(|&from| now[from]) {
            progress.spend(course.spinner.distinct().len())?;
            course.exits(from as u32).for_each(|(step, _)| next[step.square as usize] = true);
        }
        // Once the possible squares stop changing, every later round is like this one.
        let settled = next == now;
        if next[last] {
            latest = Some((
                if settled { course.rules.max_rounds } else { round },
                next[..last].contains(&true),
            ));
        }
        if settled {
            break;
        }
        std::mem::swap(&mut now, &mut next);
        progress.spend(last / 8)?;
    }
    Ok(latest)
}
