//! The sizes past which a request is refused. Each is stated once: here, or for a game
//! show beside its rules.

use crate::{Error, Result};

/// A quantity that has a greatest allowed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Squares on a board.
    Squares,
    /// Squares on a board to be solved exactly.
    SquaresToSolve,
    /// Squares on a board whose dense transition matrix is wanted.
    SquaresInMatrix,
    /// Squares on a board to be designed.
    SquaresToDesign,
    /// Faces on a spinner, or on all of a game's spinners together.
    Faces,
    /// Spinners in a game, and players who have their own.
    Spinners,
    /// The mean turns of a game in which the best spinners are sought.
    TurnsToChoose,
    /// The times that a choice of spinners is improved.
    Improvements,
    /// Squares times distinct faces times stages: the moves that checking a set-up visits.
    Moves,
    /// The rule `streak`.
    Streak,
    /// The mean number of spins in a turn that no streak ends.
    SpinsInTurn,
    /// Entries of the sparse transition matrix.
    TurnEnds,
    /// Different starting squares in a game to be solved exactly.
    StartsToSolve,
    /// Squares to the power of players, in a game with bumping to be solved exactly.
    JointPositions,
    /// Moves between the states of a chain to be solved directly.
    ChainMoves,
    /// Numbers that its elimination stores.
    ChainEntries,
    /// Multiplications in its elimination.
    ChainWork,
    /// Multiplications to find the effect of every jump.
    JumpsWork,
    /// Multiplications to find the distribution after the latest turn that is wanted.
    TurnsWork,
    /// Rows of a table of turns and squares.
    RowsOfTurns,
    /// Players in one game.
    Players,
    /// The rule `max_rounds`.
    Rounds,
    /// Games in one simulation.
    Games,
    /// Threads in one simulation.
    Threads,
    /// Rows of a table of kept games or players.
    KeptRows,
    /// Turns in a kept game, or one player's chutes or ladders in it.
    KeptTurns,
    /// Rows of one game's table of moves.
    RowsOfMoves,
    /// Rows of a solution's table of lengths.
    RowsOfLengths,
    /// Rows of a table of the chances of winning.
    RowsOfChances,
    /// Moves that a rule of the user's own is asked about, and their outcomes.
    OwnMoves,
    /// The spins that it takes to come to the farthest of those moves.
    OwnDepth,
    /// Faces times the pieces into which the chances of those outcomes cut them.
    Wheel,
    /// Rows of a table of the counts of jumps.
    RowsOfCounts,
    /// Numbers that are stored to find them.
    CountsEntries,
    /// Multiplications to find them.
    CountsWork,
}

impl Limit {
    /// The greatest allowed value.
    pub const fn max(self) -> u64 {
        match self {
            Self::Squares | Self::Players | Self::OwnMoves => 1_000_000,
            Self::RowsOfChances | Self::RowsOfCounts => 1_000_000,
            Self::Wheel => 50_000,
            Self::CountsWork => 100_000_000_000,
            Self::SquaresToSolve => 40_000,
            Self::SquaresInMatrix => 5_000,
            Self::SquaresToDesign => 2_500,
            Self::ChainMoves | Self::CountsEntries => 20_000_000,
            Self::ChainEntries => 60_000_000,
            Self::ChainWork | Self::JumpsWork | Self::TurnsWork => 30_000_000_000,
            Self::Faces | Self::OwnDepth => 10_000,
            Self::Games => 1_000_000_000_000,
            Self::Streak | Self::SpinsInTurn | Self::Improvements => 1_000,
            Self::TurnsToChoose => 1_000_000_000,
            Self::StartsToSolve | Self::Spinners => 100,
            Self::JointPositions => 2_000_000,
            Self::Threads => 1024,
            Self::Rounds | Self::KeptTurns => i32::MAX as u64,
            Self::Moves
            | Self::TurnEnds
            | Self::KeptRows
            | Self::RowsOfMoves
            | Self::RowsOfTurns
            | Self::RowsOfLengths => 100_000_000,
        }
    }

    /// Refuses `got` unless it lies between 1 and the limit.
    #[inline]
    pub fn check(self, got: u64) -> Result<()> {
        if (1..=self.max()).contains(&got) {
            Ok(())
        } else {
            Err(Error::Limit { limit: self, got })
        }
    }
}
