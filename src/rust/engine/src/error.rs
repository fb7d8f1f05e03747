//! Faults, as data. The caller words them.

use crate::cl::{Constraint, FaceRule, SquareRule};
use crate::{shows, Limit};

/// The result of anything that can be refused or stopped.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request was refused or stopped.
///
/// `jump` fields are zero-based positions in the list of jumps that was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // Each variant's line explains its fields.
pub enum Error {
    /// The caller's watcher asked to stop.
    Stopped,
    /// The system would not give `bytes` of memory.
    OutOfMemory { bytes: u64 },
    /// A quantity must lie between 1 and its `limit`, and is `got`.
    Limit { limit: Limit, got: u64 },
    /// Vector instructions were asked for that this build or this processor lacks.
    NoSuchSimd,
    /// A game show was refused.
    Show(shows::Fault),
    /// A jump starts outside `1..=last`, or ends outside `0..=last`.
    OffBoard { jump: usize, square: i32, last: u32 },
    /// A jump leads to its own square.
    JumpToItself { jump: usize, square: u32 },
    /// A jump starts on the last square.
    JumpFromLast { jump: usize, square: u32 },
    /// A jump starts where an earlier one does.
    SharedStart { jump: usize, square: u32 },
    /// A jump listed as a chute goes up, or one listed as a ladder goes down.
    WrongDirection { jump: usize, from: u32, to: u32 },
    /// A rule names a square that is not before the last.
    TooFar { rule: SquareRule, square: u32, last: u32 },
    /// A square both costs a turn and gives another spin.
    SpecialTwice { square: u32 },
    /// There is more than one starting square, and not one for each player.
    StartsForPlayers { n_starts: usize, n_players: usize },
    /// The work describes one player, and the players start on different squares.
    SeveralStarts,
    /// The work describes one player, and the players have different spinners.
    SeveralSpinners,
    /// Each seat has a spinner, and there are not as many as there are players.
    SpinnersForPlayers { n_spinners: usize, n_players: usize },
    /// Each seat has a start and a spinner, and their numbers differ.
    StartsForSpinners { n_starts: usize, n_players: usize },
    /// Spinners are chosen for `got` squares, and not for each before the last.
    ChoicesForSquares { got: usize, last: u32 },
    /// A choice is of a spinner that is not in the list.
    BadChoice,
    /// The best spinner would depend on how far a streak has got.
    ChoiceWithStreak,
    /// A turn may have more than `limit` spins on average, or never end.
    LongTurn { limit: u64, by_own_rule: bool },
    /// There is more than one first memory, and not one for each player.
    MemoriesForPlayers { got: usize, n_players: usize },
    /// The work describes one player, and the players begin with different memories.
    SeveralMemories,
    /// The best spinner would depend on the player's memory.
    ChoiceWithMemory,
    /// The table of a rule of the user's own was made for another game.
    OtherTable,
    /// A replay does not give a possible outcome, of `n_outcomes`, for a spin from this square.
    NoOutcome { face: i32, from: u32, n_outcomes: usize },
    /// A rule lists a face that never comes up.
    NoSuchFace { rule: FaceRule, face: i32 },
    /// A replay has a face that the spinner cannot show.
    NotAFace { face: i32 },
    /// Every face spins again, and no streak ends the turn.
    EndlessTurn,
    /// The players are sure to bump each other for ever.
    EndlessBumps,
    /// Chained jumps lead from `square` back to it.
    RingOfJumps { square: u32 },
    /// A spinner lacks a weight of 0 or more for each face, or their sum is 0 or too large.
    BadWeights,
    /// No spins lead from the starting square to the last.
    Unwinnable { start: u32, last: u32 },
    /// A mean length is so great, or a chance of finishing so small, that it does not fit an `f64`.
    TooExtreme,
    /// `count` jumps need `needed` squares to meet `constraint`, and the board has `last`.
    NoRoom { constraint: Constraint, count: u64, needed: u64, last: u32 },
    /// The search for a random board gave up; `traps` if some boards fitted but stranded a player.
    NotFound { traps: bool },
}
