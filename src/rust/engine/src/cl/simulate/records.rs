//! Where a simulation's results go.

use super::Tally;
use crate::cl::play::{Ending, Outcome, Player};
use crate::cl::setup::Setup;
use crate::parallel::Batch;
use crate::{Limit, Result, Table, MISSING};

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

/// Takes the games of one batch.
pub(super) struct Sink<'t, 'r> {
    pub tally: &'t mut Tally,
    pub batch: Batch,
    /// The batch's rows, if games are kept.
    pub records: Option<Records<'r>>,
}

impl Sink<'_, '_> {
    /// Counts some games, from the batch's row `first` on, and keeps them if games are kept. Only
    /// then is `player_in` asked for the player in each seat of each one.
    #[inline(always)]
    pub fn add(
        &mut self,
        first: usize,
        outcomes: impl ExactSizeIterator<Item = Outcome> + Clone,
        (n_players, player_in): (usize, impl Fn(usize, usize) -> Player),
    ) -> Result<()> {
        let number = self.batch.first_game + first as u64;
        self.tally.add(number, outcomes.clone())?;
        let Some(Records { games, players }) = &mut self.records else { return Ok(()) };
        let (n_games, mut most) = (outcomes.len(), 1);
        let [winner, total_turns, close] = games.rows(first, n_games);
        let [game, seats, turns, chutes, ladders, position] =
            players.rows(first * n_players, n_games * n_players);
        for (row, outcome) in (0..n_games).zip(outcomes) {
            (winner[row], close[row]) = match outcome.ending {
                Ending::Won { seat, close } => (seat as i32 + 1, close.into()),
                _ => (MISSING, MISSING),
            };
            (total_turns[row], most) = (outcome.total_turns as i32, most.max(outcome.total_turns));
            for seat in 0..n_players {
                let (at, player) = (row * n_players + seat, player_in(row, seat));
                (game[at], seats[at]) = ((number as usize + row + 1) as i32, seat as i32 + 1);
                (turns[at], position[at]) = (player.turns as i32, player.square as i32);
                (chutes[at], ladders[at]) = (player.chutes as i32, player.ladders as i32);
                most = most.max(player.chutes.max(player.ladders).into());
            }
        }
        Limit::KeptTurns.check(most)
    }
}
