//! The kernel for small boards, with the processor's vector instructions.
//!
//! A square fits in a byte and the board in a few vectors, so one shuffle moves a player in
//! every *lane*. Each lane plays game after game from one block's stream, a deal at a time. A lane
//! whose game ends stands still for the rest of the deal, and the game is then written in its log.
//! `relay.rs` shares a block among several lanes, and counts the games in the logs. The blocks may
//! be those of several runs.

mod chacha;
mod deal;
mod deck;
mod digits;
mod games;
mod ledger;
mod logs;
mod moves;
mod relay;
mod shared;

use std::sync::Arc;

use chancegames_simd::{Backend, Task, Vector, MOST_LANES};
use deck::Starts;
use moves::ByteMoves;

use crate::cl::setup::Setup;
use crate::cl::simulate::{Plan, Sink, Tally};
use crate::parallel::Batch;
use crate::stream::BLOCK;
use crate::{Key, Progress, Result};

/// The turns of a deal must fit in a byte, and one deal must not need more than 16 words a lane.
const MOST_PLAYERS: usize = 16;
/// In place of a square, for a player who did not take turn `at_turn`.
const UNSEEN: u8 = 255;
/// The deals that each lane plays to find out how long games are.
const TRIAL: u64 = 256;

/// What a compiled loop allows for. It skips the checks for anything else.
type Mode = u8;
/// No traps, exceptions or kept games.
const PLAIN: Mode = 0;
/// Kept games, with no traps or exceptions.
const KEPT: Mode = 1;
/// Anything, as long as each player has their own hand.
const ANY: Mode = 2;
/// Shared hands, with no traps.
const SHARED: Mode = 3;

/// A set-up, ready for one back end.
pub(crate) struct Vectors {
    pub backend: Backend,
    moves: Arc<ByteMoves>,
    /// Only speed depends on this estimate. It is `None` if lanes cannot usefully share a block.
    deals_per_game: Option<f64>,
}

impl Vectors {
    /// Whether a run's counts fit in their lanes.
    pub fn fits(setup: &Setup, plan: Plan) -> bool {
        let (n_players, rules) = (setup.n_players, &setup.course.rules);
        n_players <= MOST_PLAYERS
            && plan.at_turn as usize * n_players < 255
            && rules.max_rounds.checked_mul(n_players as u32).is_some()
            && rules.streak.map_or(true, |streak| streak <= 255)
            && (rules.streak.is_none() || rules.again_at.is_empty())
            && !(setup.course.shares_hands()
                && (setup.has_traps || setup.course.spinners.n_kinds() > 1))
    }

    /// `None` if the course does not fit in bytes.
    pub fn new(backend: Backend, setup: &Setup, keep: bool) -> Result<Option<Self>> {
        let tables = setup.vector_tables[usize::from(keep)].get_or_init(|| {
            ByteMoves::new(setup, keep).map_or(Arc::new(()), |moves| Arc::new(moves))
        });
        let Ok(moves) = Arc::clone(tables).downcast() else { return Ok(None) };
        let mut kernel = Self { backend, moves, deals_per_game: None };
        // A weighted spinner's hands can be dealt only from the start of a block.
        if setup.course.spinners.dealer.uniform().is_some() {
            let deals = setup
                .deals_per_game
                .get()
                .map_or_else(|| kernel.try_out(setup), |&deals| Ok(deals))?;
            setup.deals_per_game.get_or_init(|| deals);
            kernel.deals_per_game =
                (relay::games_to_meet(deals) < BLOCK as f64 / 2.0).then_some(deals);
        }
        Ok(Some(kernel))
    }

    /// The deals of a short trial, for each game that ended in it.
    fn try_out(&self, setup: &Setup) -> Result<f64> {
        let keys = &[Key::from_draws(|| 0)];
        let batch = Batch { first_game: 0, n_games: self.backend.lanes() * BLOCK };
        let sinks = &mut [Sink { tally: &mut Tally::new(setup)?, batch, records: None }];
        let progress = &mut Progress::unwatched();
        Job { kernel: self, setup, at_turn: 1, keys, sinks, most_deals: TRIAL, progress }.play()?;
        Ok((self.backend.lanes() as u64 * TRIAL) as f64 / progress.done().max(1) as f64)
    }

    /// Where the lanes begin, to play a batch of each of so many runs.
    fn starts(&self, batch: Batch, n_runs: usize) -> Starts {
        let (first_block, n_games) = (batch.first_block(), batch.n_games);
        let n_blocks = n_games.div_ceil(BLOCK);
        let Some(deals_per_game) = self.deals_per_game else {
            return Starts { first_block, n_blocks, per_block: 1, deals_apart: 0 };
        };
        let per_block = self.backend.lanes() / (n_runs * n_blocks);
        let deals_apart = relay::deals_apart(n_games.min(BLOCK), per_block, deals_per_game);
        Starts { first_block, n_blocks, per_block, deals_apart }
    }

    /// About how many lanes would be playing games that count.
    pub fn busy_lanes(&self, plan: Plan) -> f64 {
        let n_games = plan.n_games.min((self.backend.lanes() * BLOCK) as u64) as usize;
        let per_block = self.starts(Batch { first_game: 0, n_games }, 1).per_block;
        let most = n_games.min(BLOCK) as f64;
        let wasted = self.deals_per_game.map_or(0.0, relay::games_to_meet);
        n_games as f64 / most.min(most / per_block as f64 + wasted)
    }

    /// Plays the same batch of the games of each of `keys`, into a sink for each. There must be no
    /// more blocks in all than there are lanes.
    pub fn play(
        &self,
        (setup, at_turn): (&Setup, u32),
        keys: &[Key],
        sinks: &mut [Sink],
        progress: &mut Progress,
    ) -> Result<()> {
        Job { kernel: self, setup, at_turn, keys, sinks, most_deals: u64::MAX, progress }.play()
    }
}

/// A batch of some runs to play, or as much of it as takes `most_deals`.
struct Job<'a, 't, 'r, 'p> {
    kernel: &'a Vectors,
    setup: &'a Setup,
    at_turn: u32,
    keys: &'a [Key],
    sinks: &'a mut [Sink<'t, 'r>],
    most_deals: u64,
    progress: &'a mut Progress<'p>,
}

impl Job<'_, '_, '_, '_> {
    /// The loop is compiled once for each usual number of players and once for any, and for
    /// each [`Mode`].
    fn play(self) -> Result<()> {
        let Vectors { backend, moves, .. } = self.kernel;
        let is_plain = !moves.has_traps && moves.exceptions.is_empty();
        macro_rules! play_with {
            ($seats:expr) => {
                match (is_plain, self.sinks[0].records.is_some()) {
                    _ if self.setup.course.shares_hands() => {
                        backend.run(Compiled::<_, $seats, $seats, SHARED>(self))
                    }
                    (true, false) => backend.run(Compiled::<_, $seats, 0, PLAIN>(self)),
                    (true, true) => backend.run(Compiled::<_, $seats, $seats, KEPT>(self)),
                    (false, _) => backend.run(Compiled::<_, $seats, $seats, ANY>(self)),
                }
            };
        }
        let played = match self.setup.n_players {
            1 => play_with!(1),
            2 => play_with!(2),
            3 => play_with!(3),
            4 => play_with!(4),
            _ => play_with!(MOST_PLAYERS),
        };
        played.expect("only an available back end is chosen")
    }
}

struct Compiled<J, const SEATS: usize, const ROOM: usize, const MODE: Mode>(J);

impl<const SEATS: usize, const ROOM: usize, const MODE: Mode> Task
    for Compiled<Job<'_, '_, '_, '_>, SEATS, ROOM, MODE>
{
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<()> {
        games::play::<V, SEATS, ROOM, MODE>(self.0)
    }
}

/// The place of a lane's number, where each lane has 32 bits and four vectors hold them all.
#[inline(always)]
fn word_of<V: Vector>(lane: usize) -> usize {
    (lane % 4 * (V::LANES / 4) + lane / 4) % MOST_LANES
}

#[inline(always)]
fn each_lane(bits: u64) -> impl Iterator<Item = usize> {
    super::each_bit::<MOST_LANES>(bits)
}
