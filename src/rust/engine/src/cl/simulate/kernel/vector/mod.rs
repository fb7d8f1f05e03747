//! The kernel for long runs on small boards, with the processor's vector instructions.
//!
//! A square fits in a byte and the board in a few vectors, so one shuffle moves a player in
//! every *lane*. Each lane plays the games of one block, a deal at a time. A lane whose game
//! ends stands still for the rest of the deal, and is then settled by itself.

mod chacha;
mod deal;
mod deck;
mod digits;
mod games;
mod ledger;
mod moves;
mod shared;

use chancegames_simd::{Backend, Task, Vector, MOST_LANES};
pub(crate) use moves::ByteMoves;

use crate::cl::setup::Setup;
use crate::cl::simulate::{Plan, Sink};
use crate::parallel::Batch;
use crate::{Key, Progress, Result};

/// With more, the turns of a deal would not fit in a byte.
const MOST_PLAYERS: usize = 16;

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

/// Whether a run's counts fit in their lanes. Its course must also have [`ByteMoves`].
pub(super) fn fits(setup: &Setup, plan: Plan) -> bool {
    let (n_players, rules) = (setup.n_players, &setup.course.rules);
    n_players <= MOST_PLAYERS
        && plan.at_turn as usize * n_players < 255
        && rules.max_rounds.checked_mul(n_players as u32).is_some()
        && rules.streak.map_or(true, |streak| streak <= 255)
        && (rules.streak.is_none() || rules.again_at.is_empty())
        && !(setup.course.shares_hands()
            && (setup.has_traps || setup.course.spinners.n_kinds() > 1))
}

/// A batch to play, of at most as many blocks as there are lanes.
pub(crate) struct Job<'a, 'p> {
    pub setup: &'a Setup,
    pub moves: &'a ByteMoves,
    pub at_turn: u32,
    pub key: Key,
    pub batch: Batch,
    pub sink: &'a mut Sink,
    pub progress: &'a mut Progress<'p>,
}

impl Job<'_, '_> {
    /// The loop is compiled once for each usual number of players and once for any, and for
    /// each [`Mode`].
    pub fn play(self, backend: Backend) -> Result<()> {
        let is_plain = !self.moves.has_traps && self.moves.exceptions.is_empty();
        macro_rules! play_with {
            ($seats:expr) => {
                match (is_plain, self.sink.buffer.is_some()) {
                    _ if self.setup.course.shares_hands() => {
                        backend.run(Compiled::<$seats, SHARED>(self))
                    }
                    (true, false) => backend.run(Compiled::<$seats, PLAIN>(self)),
                    (true, true) => backend.run(Compiled::<$seats, KEPT>(self)),
                    (false, _) => backend.run(Compiled::<$seats, ANY>(self)),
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

struct Compiled<'a, 'p, const SEATS: usize, const MODE: Mode>(Job<'a, 'p>);

impl<const SEATS: usize, const MODE: Mode> Task for Compiled<'_, '_, SEATS, MODE> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<()> {
        games::play::<V, SEATS, MODE>(self.0)
    }
}

/// The block of the batch that a lane plays. The first blocks share the first vector of
/// words, so that a short run need not make the others.
#[inline(always)]
fn block_in<V: Vector>(lane: usize) -> usize {
    lane % 4 * (V::LANES / 4) + lane / 4
}

#[inline(always)]
fn each_lane(bits: u64) -> impl Iterator<Item = usize> {
    super::each_bit::<MOST_LANES>(bits)
}
