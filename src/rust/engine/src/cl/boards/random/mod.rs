//! Random boards.
//!
//! Starts are drawn first, already spaced, and then ends. A jump that finds no end
//! and a board that strands a player are repaired by small random changes, with a
//! fresh draw now and then. The search stops after a fixed amount of work, so a seed
//! has the same outcome on every machine.

mod layout;
mod request;

use layout::Layout;
pub use request::{Constraint, Jumps, Request};

use crate::cl::play::{Ending, Hands, Scalar};
use crate::cl::rules::{Board, Course, Rules, Spinners};
use crate::cl::setup::{reach, Reach, Setup, Standing};
use crate::stream::Stream;
use crate::{Error, Key, Progress, Result};

/// Repairs of a trap before the search starts afresh.
const REPAIRS_PER_DRAW: usize = 30;

/// A random board.
#[derive(Clone, Debug)]
pub struct RandomBoard {
    /// The board.
    pub board: Board,
    /// Whether most of some trial games outlasted `max_rounds`.
    pub slow: bool,
}

/// The work that the search may still do.
struct Budget<'a, 'p> {
    left: u64,
    traps: bool,
    progress: &'a mut Progress<'p>,
}

impl Budget<'_, '_> {
    fn spend(&mut self, steps: usize) -> Result<()> {
        self.left =
            self.left.checked_sub(steps as u64).ok_or(Error::NotFound { traps: self.traps })?;
        self.progress.spend(steps)
    }
}

/// Finds a board that meets `request` and on which no player can get stuck.
pub fn random_board(
    request: &Request,
    spinners: impl Into<Spinners>,
    rules: Rules,
    key: Key,
    progress: &mut Progress,
) -> Result<RandomBoard> {
    let mut course = Course::new(Board::new(request.squares, [])?, spinners, rules)?;
    request.check()?;
    let moves = course.n_spins() as usize * course.n_stages() as usize;
    let mut budget = Budget {
        left: 50_000_000 + 300 * request.squares + 8 * moves as u64,
        traps: false,
        progress,
    };
    let mut stream = key.stream(0);
    loop {
        let mut layout = Layout::draw(request, &mut stream, &mut budget)?;
        for _ in 0..REPAIRS_PER_DRAW {
            if !layout.find_ends(&mut stream, &mut budget)? {
                break;
            }
            course = course.with_board(Board::new(request.squares, layout.jumps())?)?;
            budget.spend(2 * moves + 100)?;
            let last_trap = |(seat, reach): (usize, &Reach)| {
                let squares = &reach.standings[..course.last() as usize];
                Some((seat, squares.iter().rposition(|&standing| standing == Standing::Stuck)?))
            };
            let reaches = reach(&course, budget.progress)?;
            let Some((seat, trap)) = reaches.iter().enumerate().find_map(last_trap) else {
                let n_players = course.rules.start.squares().len().max(reaches.len());
                let setup = Setup::new(course, n_players, progress)?;
                return Ok(RandomBoard {
                    slow: is_slow(&setup, stream, progress)?,
                    board: setup.course.board,
                });
            };
            budget.traps = true;
            layout.loosen(&course, seat, trap as u32, &mut stream);
        }
    }
}

/// Plays up to 101 games, fewer if they are very long, for a majority verdict.
fn is_slow(setup: &Setup, stream: Stream, progress: &mut Progress) -> Result<bool> {
    let (mut hands, mut game) = (Hands::new(setup, stream)?, Scalar::new(setup)?);
    let (mut finished, mut abandoned, mut turns) = (0, 0, 0);
    while finished.max(abandoned) < 51 && turns < 50_000_000 {
        let outcome = game.run(&mut hands, progress, |_| Ok(()))?;
        turns += outcome.total_turns;
        match outcome.ending {
            Ending::Won { .. } => finished += 1,
            _ => abandoned += 1,
        }
    }
    Ok(abandoned > finished)
}
