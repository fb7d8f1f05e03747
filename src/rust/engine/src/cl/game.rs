//! The scalar player: one game, one turn at a time.

use super::reach::Standing;
use super::{Move, Setup, Spins};
use crate::{memory, Limit, Progress, Result};

/// One player's place and counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// The square the player stands on.
    pub square: u32,
    /// Turns taken.
    pub turns: u32,
    /// Chutes slid.
    pub chutes: u32,
    /// Ladders climbed.
    pub ladders: u32,
}

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A player reached the last square.
    Won {
        /// The winner, from 0.
        seat: usize,
        /// Whether another player could have won with one more spin.
        close: bool,
    },
    /// Every player is stuck.
    AllStuck,
    /// `max_rounds` rounds were played.
    OutOfRounds,
    /// A replay has no more spins.
    OutOfSpins,
}

/// How and when a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Why it stopped.
    pub ending: Ending,
    /// The turns of all players together.
    pub total_turns: u64,
}

/// A game with every move.
#[derive(Clone, Debug)]
pub struct Game {
    /// How and when it stopped.
    pub outcome: Outcome,
    /// The players at the end, in seat order.
    pub players: Vec<Player>,
    /// The moves in order of play.
    pub moves: Vec<Move>,
}

/// The length of a game that ends with turn `turn` (from 1) of `seat` (from 0).
#[inline]
pub(crate) fn game_length(n_players: usize, turn: u32, seat: usize) -> u64 {
    u64::from(turn - 1) * n_players as u64 + seat as u64 + 1
}

/// Plays one game and records its moves.
pub fn play(setup: &Setup, spins: &mut impl Spins, progress: &mut Progress) -> Result<Game> {
    let mut players = memory::filled(Player::default(), setup.n_players)?;
    let mut moves = Vec::with_capacity(128);
    let outcome = run(setup, &mut players, spins, progress, |_, step| {
        Limit::RowsOfMoves.check(moves.len() as u64 + 1)?;
        memory::push(&mut moves, step)
    })?;
    Ok(Game { outcome, players, moves })
}

/// Plays one game from the start. `on_move` sees each move, and its player before it.
#[inline]
pub(crate) fn run(
    setup: &Setup,
    players: &mut [Player],
    spins: &mut impl Spins,
    progress: &mut Progress,
    mut on_move: impl FnMut(&Player, Move) -> Result<()>,
) -> Result<Outcome> {
    let course = &setup.course;
    players.fill(Player { square: course.rules.start, ..Player::default() });
    let (mut total_turns, mut n_stuck) = (0, 0);
    let ending = 'game: {
        for round in 1..course.rules.max_rounds + 1 {
            progress.spend(players.len())?;
            spins.begin_round(round);
            for (seat, player) in players.iter_mut().enumerate() {
                let Some(spin) = spins.spin(seat) else { break 'game Ending::OutOfSpins };
                let from = player.square;
                let step = course.step(from, spin);
                on_move(player, step)?;
                player.square = step.square;
                player.turns = round;
                player.chutes += u32::from(step.slid());
                player.ladders += u32::from(step.climbed());
                total_turns += 1;
                if step.square == course.last() {
                    let near = |other: &Player| setup.standing(other.square) == Standing::Near;
                    break 'game Ending::Won { seat, close: players.iter().any(near) };
                }
                if setup.standing(step.square) == Standing::Stuck && setup.standing(from).is_live()
                {
                    n_stuck += 1;
                    if n_stuck == setup.n_players {
                        break 'game Ending::AllStuck;
                    }
                }
            }
        }
        Ending::OutOfRounds
    };
    Ok(Outcome { ending, total_turns })
}
