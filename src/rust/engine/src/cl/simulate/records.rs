//! Where a simulation's results go.

use super::Tally;
use crate::cl::play::{Ending, Outcome, Player};
use crate::cl::setup::Setup;
use crate::parallel::Batch;
use crate::{memory, Limit, Progress, Result, Table, MISSING};

/// Where to keep every game. Games and players are numbered from 1.
pub struct Records<'a> {
    /// `winner`, `total_turns`, `close`: a row per game.
    pub games: Table<'a, 3>,
    /// `game`, `player`, `turns`, `chutes`, `ladders`, `position`: a row per game and player.
    pub players: Table<'a, 6>,
}

impl<'a> Records<'a> {
    /// Splits off the rows of the next batch.
    pub(super) fn take(&mut self, batch: Batch, setup: &Setup) -> Self {
        Self {
            games: self.games.take(batch.n_games),
            players: self.players.take(batch.n_games * setup.n_players),
        }
    }
}

/// The games of one batch, by rows. The kernel finishes games out of order, and writing
/// nine columns at each of its lanes' places would overrun the processor's caches.
pub(super) struct RowBuffer {
    games: Vec<[i32; 3]>,
    pub players: Vec<Player>,
}

impl RowBuffer {
    /// Records how the batch's game number `row` ended.
    #[inline(always)]
    pub fn write(&mut self, row: usize, outcome: Outcome) -> Result<()> {
        Limit::KeptTurns.check(outcome.total_turns)?;
        let (winner, close) = match outcome.ending {
            Ending::Won { seat, close } => (seat as i32 + 1, close.into()),
            _ => (MISSING, MISSING),
        };
        self.games[row] = [winner, outcome.total_turns as i32, close];
        Ok(())
    }

    /// Copies the buffer into their batch's records.
    fn copy_to(&self, records: Records, batch: Batch, progress: &mut Progress) -> Result<()> {
        // Naming the usual numbers lets the compiler unroll the loop over the seats.
        match self.players.len() / self.games.len() {
            1 => self.copy_rows(records, batch, 1, progress),
            2 => self.copy_rows(records, batch, 2, progress),
            3 => self.copy_rows(records, batch, 3, progress),
            n_players => self.copy_rows(records, batch, n_players, progress),
        }
    }

    #[inline(always)]
    fn copy_rows(
        &self,
        records: Records,
        batch: Batch,
        n_players: usize,
        progress: &mut Progress,
    ) -> Result<()> {
        let [winner, total_turns, close] =
            records.games.0.map(|column| &mut column[..batch.n_games]);
        for (row, game) in self.games[..batch.n_games].iter().enumerate() {
            [winner[row], total_turns[row], close[row]] = *game;
        }
        let [game, player, turns, chutes, ladders, position] = records.players.0;
        let games = game.chunks_exact_mut(n_players).zip(player.chunks_exact_mut(n_players));
        for ((game, player), number) in games.zip(batch.first_game as i32 + 1..) {
            for ((game, player), seat) in game.iter_mut().zip(player).zip(1..) {
                (*game, *player) = (number, seat);
            }
        }
        let mut jumps = 1;
        let cells = turns.iter_mut().zip(chutes).zip(ladders).zip(position);
        for ((((turns, chutes), ladders), position), player) in cells.zip(&self.players) {
            (*turns, *position) = (player.turns as i32, player.square as i32);
            (*chutes, *ladders) = (player.chutes as i32, player.ladders as i32);
            jumps = jumps.max(player.chutes).max(player.ladders);
        }
        Limit::KeptTurns.check(jumps.into())?;
        progress.spend(batch.n_games * n_players)
    }
}

/// One thread's results.
pub(super) struct Sink {
    pub tally: Tally,
    /// The number of the first game of the batch being played.
    pub first_game: u64,
    /// Present if games are kept.
    pub buffer: Option<RowBuffer>,
}

impl Sink {
    /// `kept` is the most games in a batch, if games are kept.
    pub fn new(setup: &Setup, kept: Option<usize>) -> Result<Self> {
        let buffer = |n_games: usize| -> Result<RowBuffer> {
            let players = memory::filled(Player::default(), n_games * setup.n_players)?;
            Ok(RowBuffer { games: memory::filled([0; 3], n_games)?, players })
        };
        Ok(Self { tally: Tally::new(setup)?, first_game: 0, buffer: kept.map(buffer).transpose()? })
    }

    /// Moves a finished batch's buffer, if any, into its records.
    pub fn flush(
        &self,
        records: Option<Records>,
        batch: Batch,
        progress: &mut Progress,
    ) -> Result<()> {
        self.buffer
            .as_ref()
            .zip(records)
            .map_or(Ok(()), |(buffer, records)| buffer.copy_to(records, batch, progress))
    }
}
