//! Many games.

use std::ops::Range;

use super::kernel::{Kernel, LANES};
use super::{game, Ending, Hands, Outcome, Player, Setup, Spins, Tally};
use crate::error::within;
use crate::parallel::{share_out, Batch};
use crate::stream::BLOCK;
use crate::{memory, Key, Pace, Result, Table, MISSING};

/// What to simulate.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// How many games.
    pub n_games: u64,
    /// The turn, from 1, after which players' squares are counted.
    pub at_turn: u32,
}

/// How to play the games. Every method gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The kernel where it applies, with vector instructions if the processor has them.
    Fastest,
    /// The kernel where it applies, without vector instructions.
    Portable,
    /// The scalar player.
    Scalar,
}

/// Where to keep every game. Games and players are numbered from 1.
pub struct Records<'a> {
    /// `winner`, `total_turns`, `close`: a row per game.
    pub games: Table<'a, 3>,
    /// `game`, `player`, `turns`, `chutes`, `ladders`, `position`: a row per game and player.
    pub players: Table<'a, 6>,
}

/// The part of the [`Records`] that belongs to one batch.
pub(crate) struct Page<'a> {
    records: Records<'a>,
    first_game: u64,
}

impl<'a> Records<'a> {
    fn take(&mut self, batch: Batch, n_players: usize) -> Page<'a> {
        let (games, players) =
            (self.games.take(batch.n_games), self.players.take(batch.n_games * n_players));
        Page { records: Records { games, players }, first_game: batch.first_game }
    }
}

impl Page<'_> {
    /// Writes down the batch's game number `row`.
    #[inline]
    pub(crate) fn write(&mut self, row: usize, outcome: Outcome, players: &[Player]) -> Result<()> {
        within("kept_turns", outcome.total_turns, i32::MAX as u64)?;
        let (winner, close) = match outcome.ending {
            Ending::Won { seat, close } => (seat as i32 + 1, close.into()),
            _ => (MISSING, MISSING),
        };
        self.records.games.set(row, [winner, outcome.total_turns as i32, close]);
        let game = self.first_game as u32 + row as u32 + 1;
        for (seat, player) in players.iter().enumerate() {
            let cells =
                [game, seat as u32 + 1, player.turns, player.chutes, player.ladders, player.square];
            self.records.players.set(row * players.len() + seat, cells.map(|cell| cell as i32));
        }
        Ok(())
    }
}

/// Where a batch's results go.
pub(crate) struct Sink<'t, 'p> {
    pub tally: &'t mut Tally,
    pub page: Option<Page<'p>>,
}

/// Plays the games of `key` on at most `threads` threads.
pub fn simulate(
    setup: &Setup,
    plan: Plan,
    key: Key,
    (method, threads): (Method, usize),
    mut records: Option<Records>,
    pace: &mut Pace,
) -> Result<Tally> {
    // A batch of few blocks would leave most of the kernel's lanes idle.
    let fills_lanes = |n_games: u64| n_games > 2 * BLOCK as u64;
    let kernel =
        if fills_lanes(plan.n_games) { Kernel::new(setup, plan.at_turn, method)? } else { None };
    let jobs = Batch::cut(plan.n_games, if kernel.is_some() { LANES } else { 1 })
        .map(|batch| (batch, records.as_mut().map(|records| records.take(batch, setup.n_players))));
    let tallies = share_out(
        jobs,
        threads,
        pace,
        || Tally::new(setup),
        |tally, (batch, page), pace| {
            let mut sink = Sink { tally, page };
            match &kernel {
                Some(kernel) if fills_lanes(batch.n_games as u64) => {
                    kernel.play(key, batch, &mut sink, pace)
                }
                _ => batch.blocks().try_for_each(|(block, rows)| {
                    let mut hands = Hands::new(setup, key.stream(block))?;
                    play_in_turn(setup, plan.at_turn, rows, &mut hands, &mut sink, pace)
                }),
            }
        },
    )?;
    tallies.into_iter().try_fold(Tally::new(setup)?, Tally::merge)
}

/// Plays games one after another from the caller's own source of spins.
pub fn simulate_from(
    setup: &Setup,
    plan: Plan,
    spins: &mut impl Spins,
    mut records: Option<Records>,
    pace: &mut Pace,
) -> Result<Tally> {
    let mut tally = Tally::new(setup)?;
    for batch in Batch::cut(plan.n_games, 1) {
        let page = records.as_mut().map(|records| records.take(batch, setup.n_players));
        play_in_turn(
            setup,
            plan.at_turn,
            0..batch.n_games,
            spins,
            &mut Sink { tally: &mut tally, page },
            pace,
        )?;
    }
    Ok(tally)
}

fn play_in_turn(
    setup: &Setup,
    at_turn: u32,
    rows: Range<usize>,
    spins: &mut impl Spins,
    sink: &mut Sink,
    pace: &mut Pace,
) -> Result<()> {
    let mut players = memory::filled(Player::default(), setup.n_players)?;
    for row in rows {
        let outcome = game::run(setup, &mut players, spins, pace, |before, step| {
            if before.turns + 1 == at_turn && setup.standing(before.square).is_live() {
                sink.tally.squares[step.square as usize] += 1;
            }
            Ok(())
        })?;
        sink.tally.add(outcome)?;
        if let Some(page) = &mut sink.page {
            page.write(row, outcome, &players)?;
        }
        pace.advance(1);
        pace.spend(players.len())?;
    }
    Ok(())
}
