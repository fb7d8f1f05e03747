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
mod moves;

use chancegames_simd::{Backend, Task, Vector};
use games::Games;
pub(crate) use moves::ByteMoves;

use crate::cl::setup::Setup;
use crate::cl::simulate::{Plan, Sink};
use crate::parallel::Batch;
use crate::{Key, Progress, Result};

/// With more, the turns of a deal would not fit in a byte.
const MOST_PLAYERS: usize = 16;

/// Whether a run's counts fit in bytes. Its course must also have [`ByteMoves`].
pub(super) fn fits(setup: &Setup, plan: Plan) -> bool {
    setup.n_players <= MOST_PLAYERS && plan.at_turn <= 255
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
    /// The loop is compiled once for each usual number of players, and once for any. Each is
    /// compiled again without the parts that the plainest runs do not need.
    pub fn play(self, backend: Backend) -> Result<()> {
        let is_plain = self.sink.buffer.is_none()
            && self.moves.stuck.is_none()
            && self.moves.exceptions.is_empty();
        macro_rules! play_with {
            ($seats:expr) => {
                if is_plain {
                    backend.run(Compiled::<$seats, true>(self))
                } else {
                    backend.run(Compiled::<$seats, false>(self))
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

struct Compiled<'a, 'p, const SEATS: usize, const PLAIN: bool>(Job<'a, 'p>);

impl<const SEATS: usize, const PLAIN: bool> Task for Compiled<'_, '_, SEATS, PLAIN> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<()> {
        Games::<V, SEATS, PLAIN>::play(self.0)
    }
}

/// The block of the batch that a lane plays. The first blocks share the first vector of
/// words, so that a short run need not make the others.
#[inline(always)]
fn block_in<V: Vector>(lane: usize) -> usize {
    lane % 4 * (V::LANES / 4) + lane / 4
}

/// The lanes of a set, in order.
#[inline(always)]
fn each_lane(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % 64);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
