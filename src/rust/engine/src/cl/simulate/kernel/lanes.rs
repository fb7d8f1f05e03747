//! What the two kernels that play many blocks at once have in common. Each *lane* plays
//! the games of one block, and the lanes move in lockstep with no branch on a spin, so
//! that the processor overlaps their work.

use std::ops::Range;

use crate::cl::rules::Dealer;
use crate::parallel::Batch;
use crate::stream::Stream;
use crate::Key;

/// The most games in play at once.
pub(crate) const LANES: usize = 32;
/// Hands drawn from a lane's stream at a time.
const WORDS: usize = 64;

/// Each lane's hands, and its games still to play.
pub(super) struct Lanes<'a> {
    dealer: &'a Dealer,
    streams: Vec<[Stream; 2]>,
    deck: [[u32; WORDS]; LANES],
    next_word: usize,
    rows: [Range<usize>; LANES],
    /// The lanes that have games left, a bit for each. The others play on, to no effect.
    pub busy: u32,
}

impl<'a> Lanes<'a> {
    /// `batch` has at most [`LANES`] blocks.
    pub fn new(dealer: &'a Dealer, key: Key, batch: Batch) -> Self {
        let mut blocks = batch.blocks();
        Self {
            dealer,
            streams: batch.blocks().map(|(block, _)| key.stream(block).with_companion()).collect(),
            deck: [[0; WORDS]; LANES],
            next_word: WORDS,
            rows: std::array::from_fn(|_| blocks.next().map_or(0..0, |(_, rows)| rows)),
            busy: u32::MAX >> (32 - batch.blocks().count()),
        }
    }

    /// The lanes that have a block.
    #[inline(always)]
    pub fn in_use(&self) -> usize {
        self.streams.len().min(LANES)
    }

    /// The next hand of each lane in use.
    #[inline(always)]
    pub fn deal(&mut self) -> impl Iterator<Item = u32> + '_ {
        if self.next_word == WORDS {
            for lane in each_lane(self.busy) {
                self.dealer.fill(&mut self.deck[lane], &mut self.streams[lane]);
            }
            self.next_word = 0;
        }
        let at = self.next_word % WORDS;
        self.next_word += 1;
        self.deck[..self.in_use()].iter().map(move |words| words[at])
    }

    /// Moves `lane` on to its next game, and returns the row of the one that ended.
    #[inline(always)]
    pub fn finish_game(&mut self, lane: usize) -> usize {
        let rows = &mut self.rows[lane];
        rows.start += 1;
        if rows.start == rows.end {
            self.busy &= !(1 << lane);
        }
        rows.start - 1
    }
}

/// The lanes whose item passes `test`.
#[inline(always)]
pub(super) fn lanes_where<T: Copy>(items: &[T; LANES], test: impl Fn(T) -> bool) -> u32 {
    let mut flags = [0; LANES];
    for (flag, &item) in flags.iter_mut().zip(items) {
        *flag = u8::from(test(item));
    }
    // Bytes first, because that vectorises. The product gathers eight into its top byte.
    let mut bits = 0;
    for at in (0..LANES).step_by(8) {
        let mut eight = [0; 8];
        eight.copy_from_slice(&flags[at..at + 8]);
        bits |=
            ((u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32) << at;
    }
    bits
}

/// The lanes of a set, in order.
#[inline(always)]
pub(super) fn each_lane(bits: u32) -> impl Iterator<Item = usize> {
    super::each_bit::<LANES>(bits.into())
}
