//! Exact answers: for a whole game in [`race`], and for one player in [`markov`].

mod markov;
mod race;

pub(super) use markov::mean_turns;
pub use markov::{
    best_spinners, shortest_game, solve_jumps, solve_squares, solve_turns, BestSpinners,
    JumpAnswers, JumpRow, Removal, SquareAnswers,
};
pub use race::{solve, solve_counts, win_chances, Solution};
