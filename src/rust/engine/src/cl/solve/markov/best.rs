//! The best spinner on each square, by policy iteration.
//!
//! A choice is solved exactly. Then each square takes the spinner that would do best for one
//! spin, if play went on as before, and so on until none changes. A spinner is better if it
//! gives a greater chance of finishing, or the same chance in fewer turns.
//!
//! Only the four operations of arithmetic are used, in a fixed order, so every computer makes
//! the same choices.

use super::solved::Solved;
use crate::cl::rules::{After, Choice, Course, Spinner, Spinners, Turn};
use crate::{memory, Error, Limit, Progress, Result};

/// Numbers whose ratio is this near to 1 are a tie. Rounding errors are far smaller.
const TIE: f64 = 1e-12;

/// Columns with an entry for each square before the last.
#[derive(Clone, Debug)]
pub struct BestSpinners {
    /// The position of the best spinner. A tie goes to the first.
    pub choice: Vec<u32>,
    /// The mean turns still to take with those choices, given a finish. NaN if there can be none.
    pub turns_left: Vec<f64>,
    /// The chance of finishing with them.
    pub p_finish: Vec<f64>,
}

/// What a spinner leads to, as in [`Solved`].
#[derive(Clone, Copy, Default)]
struct Worth {
    finish: f64,
    fail: f64,
    turns: f64,
}

impl Worth {
    /// The odds are compared, since they keep their digits near both 0 and 1.
    fn finishes_less(self, other: Self) -> bool {
        self.finish * other.fail < other.finish * self.fail * (1.0 - TIE)
    }
}

/// Chooses among all the spinners of `course`, for one player. The course must give each
/// spinner a seat, so that its checks hold for any choice.
pub fn best_spinners(course: &Course, progress: &mut Progress) -> Result<BestSpinners> {
    if course.rules.streak.is_some() {
        return Err(Error::ChoiceWithStreak);
    }
    if course.has_memories() {
        return Err(Error::ChoiceWithMemory);
    }
    let (all, last) = (course.spinners.all(), course.last() as usize);
    let solve = |spinners: Spinners, progress: &mut Progress| {
        Solved::new(&Course::new(course.board.clone(), spinners, course.rules.clone())?, progress)
    };
    let by_square =
        |choice: &[u32]| Spinners::shared(all.to_vec(), Choice::BySquare(choice.into()));

    // Choosing at random can finish from wherever any choice can.
    let mut solved = solve(mixture(all)?.into(), progress)?;
    let mut choice = memory::filled(u32::MAX, last)?;
    for round in 1.. {
        Limit::Improvements.check(round)?;
        let [improved, first] = improve(course, &solved, &choice, progress)?;
        if improved == choice {
            let longest = (0..last).map(|square| solved.turns_left(square)).fold(1.0, f64::max);
            Limit::TurnsToChoose.check(longest as u64)?;
            if first != choice {
                (solved, choice) = (solve(by_square(&first)?, progress)?, first);
            }
            break;
        }
        (solved, choice) = (solve(by_square(&improved)?, progress)?, improved);
    }
    let start = course.rules.start.of(0);
    if solved.finish[start as usize] == 0.0 {
        return Err(Error::Unwinnable { start, last: course.last() });
    }
    let turns_left = (0..last).map(|square| solved.turns_left(square)).collect();
    Ok(BestSpinners { choice, turns_left, p_finish: solved.finish[..last].to_vec() })
}

fn mixture(all: &[Spinner]) -> Result<Spinner> {
    let (faces, weights): (Vec<_>, Vec<_>) =
        all.iter().flat_map(Spinner::distinct).copied().unzip();
    Spinner::weighted(&faces, &weights)
}

/// Two best choices after one spin: one that keeps `choice` in a tie, and one that takes the
/// first.
fn improve(
    course: &Course,
    solved: &Solved,
    choice: &[u32],
    progress: &mut Progress,
) -> Result<[Vec<u32>; 2]> {
    let mut best = [memory::filled(0, choice.len())?, memory::filled(0, choice.len())?];
    let mut worths = Vec::new();
    for (square, &present) in choice.iter().enumerate() {
        progress.spend(4 * course.spinners.all().len() * course.spinners.most_faces())?;
        worths.clear();
        worths.extend(course.spinners.all().iter().map(|one| worth(course, solved, square, one)));
        let safer = |a: Worth, b: Worth| if a.finishes_less(b) { b } else { a };
        let safest = worths.iter().copied().fold(worths[0], safer);
        let turns =
            |worth: &Worth| if worth.finishes_less(safest) { f64::INFINITY } else { worth.turns };
        let fewest = worths.iter().map(turns).fold(f64::INFINITY, f64::min);
        let ties = |worth: &Worth| turns(worth) <= fewest * (1.0 + TIE);
        let first = worths.iter().position(ties).unwrap_or(0) as u32;
        let keeps = worths.get(present as usize).is_some_and(ties);
        (best[0][square], best[1][square]) = (if keeps { present } else { first }, first);
    }
    Ok(best)
}

/// The worth of beginning a turn on `square` with `spinner`, and then playing as in `solved`.
fn worth(course: &Course, solved: &Solved, square: usize, spinner: &Spinner) -> Worth {
    let mut sum = Worth::default();
    let ways = |&(face, prob): &(i32, f64)| {
        course.ways_of(square as u32, face).map(move |(way, share)| (way, prob * share))
    };
    for (way, prob) in spinner.distinct().iter().flat_map(ways) {
        let (step, after) = course.spin(Turn::begin(0, square as u32), way);
        let to = step.square as usize;
        // The turns that pass before one would begin on `to`.
        let spent = match after {
            After::Again(_) => 0.0,
            After::Ends => 1.0,
            After::Misses => 2.0,
        };
        sum.finish += prob * solved.finish[to];
        sum.fail += prob * solved.fail[to];
        sum.turns += prob * (solved.turns[to] + spent * solved.finish[to]);
    }
    sum
}
