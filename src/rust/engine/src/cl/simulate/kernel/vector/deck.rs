//! The hands of every lane, a deal at a time.
//!
//! A *row* has one word of each block's stream, in four vectors. A deal takes a row for each
//! hand. When a lane's word is rejected, that lane falls out of step with the rows: it then
//! has a *lag* of some good words left over, and takes its hands from that many rows back. If
//! it is short of words, it sits the deal out.

use chancegames_simd::{Vector, MOST_LANES};

use super::chacha::{self, WORDS};
use super::{block_in, each_lane, MOST_PLAYERS};
use crate::cl::rules::Dealer;
use crate::parallel::Batch;
use crate::stream::{Stream, BLOCK};
use crate::Key;

/// The rows that are made at a time.
const FRESH: usize = 4 * WORDS;
/// Room before them for the rows of a lag, and for those that did not fill a deal.
const OLD: usize = 2 * MOST_PLAYERS;

/// A word for each lane.
pub(super) type Row<V> = [V; 4];

pub(super) struct Deck<'a, V> {
    dealer: &'a Dealer,
    key: [u32; 8],
    counter: u64,
    blocks: Row<V>,
    /// The vectors of a row that have any block.
    n_groups: usize,
    /// A weighted spinner's hands come from the dealer. Otherwise this is empty.
    streams: Vec<[Stream; 2]>,
    rows: [Aligned; OLD + FRESH],
    /// The first row of the latest deal.
    at: usize,
    /// Each block's lag, in all four bytes of its word.
    lags: Aligned,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned([u32; MOST_LANES]);

impl Aligned {
    #[inline(always)]
    fn load<V: Vector>(&self, group: usize) -> V {
        V::load32(&self.0[group * V::LANES / 4..])
    }
}

impl<'a, V: Vector> Deck<'a, V> {
    #[inline(always)]
    pub fn new(dealer: &'a Dealer, key: Key, batch: Batch) -> Self {
        let first = (batch.first_game / BLOCK as u64) as u32;
        let blocks = Aligned(std::array::from_fn(|block| first + block as u32));
        let weighted = batch.blocks().filter(|_| dealer.uniform().is_none());
        Self {
            dealer,
            key: key.words(),
            counter: 0,
            blocks: [blocks.load(0), blocks.load(1), blocks.load(2), blocks.load(3)],
            n_groups: batch.blocks().count().div_ceil(V::LANES / 4),
            streams: weighted.map(|(block, _)| key.stream(block).with_companion()).collect(),
            rows: [Aligned([0; MOST_LANES]); OLD + FRESH],
            at: OLD + FRESH,
            lags: Aligned([0; MOST_LANES]),
        }
    }

    #[inline(always)]
    fn refill(&mut self, n_hands: usize) {
        let first_kept = self.at - n_hands;
        self.rows.copy_within(first_kept.., first_kept - FRESH);
        self.at -= FRESH;
        if !self.streams.is_empty() {
            return self.fill_weighted();
        }
        for rows in self.rows[OLD..].chunks_exact_mut(WORDS) {
            for group in 0..self.n_groups.min(4) {
                let words = chacha::block(&self.key, self.counter, self.blocks[group]);
                for (row, word) in rows.iter_mut().zip(words) {
                    word.store32(&mut row.0[group * V::LANES / 4..]);
                }
            }
            self.counter += 1;
        }
    }

    #[inline(never)]
    fn fill_weighted(&mut self) {
        let mut hands = [0; FRESH];
        for (block, streams) in self.streams.iter_mut().enumerate() {
            self.dealer.fill(&mut hands, streams);
            self.rows[OLD..].iter_mut().zip(hands).for_each(|(row, hand)| row.0[block] = hand);
        }
    }

    /// Turns up the next deal, and returns those of the `busy` lanes that must sit it out.
    #[inline(always)]
    pub fn deal(&mut self, n_hands: usize, busy: u64) -> u64 {
        if self.at + n_hands > OLD + FRESH {
            V::apart(
                #[inline(always)]
                || self.refill(n_hands),
            );
        }
        self.at += n_hands;
        let Some(uniform) = self.dealer.uniform() else { return 0 };
        let (range, threshold) = (V::splat32(uniform.range), V::splat32(uniform.threshold));
        let mut rejected = V::splat8(0);
        for group in 0..4 {
            let mut lane_byte = V::splat32(255 << (8 * group));
            let all = lane_byte;
            for row in &self.rows[self.at - n_hands..][..n_hands] {
                lane_byte = lane_byte.and(threshold.le32(row.load::<V>(group).mul_low32(range)));
            }
            rejected = rejected.or(all.without(lane_byte));
        }
        let mut idle = 0;
        for lane in each_lane(rejected.bits() & busy) {
            idle |= u64::from(self.drop_rejected(block_in::<V>(lane), n_hands)) << lane;
        }
        idle
    }

    /// Closes up a block's good words towards the end of the deal, and returns whether there
    /// are too few.
    #[inline(never)]
    fn drop_rejected(&mut self, block: usize, n_hands: usize) -> bool {
        let uniform = self.dealer.uniform().expect("only a fair spinner rejects words");
        let lag = &mut self.lags.0[block];
        let rows = &mut self.rows[self.at - n_hands - (*lag & 255) as usize..self.at];
        let mut n_good = 0;
        for i in (0..rows.len()).rev() {
            let word = rows[i].0[block];
            rows[rows.len() - 1 - n_good].0[block] = word;
            n_good += usize::from(uniform.accepts(word));
        }
        let is_short = n_good < n_hands;
        *lag = (if is_short { n_good } else { n_good - n_hands }) as u32 * 0x0101_0101;
        is_short
    }

    /// One of the hands of the latest deal.
    #[inline(always)]
    pub fn hands(&self, number: usize, n_hands: usize) -> Row<V> {
        let rows = &self.rows[self.at + number + 1 - 2 * n_hands..][..n_hands];
        let mut hands = [V::splat8(0); 4];
        for (group, hand) in hands.iter_mut().enumerate() {
            *hand = rows[n_hands - 1].load(group);
            for lag in 1..n_hands {
                let is_lag = self.lags.load::<V>(group).eq8(V::splat8(lag as u8));
                *hand = is_lag.select(rows[n_hands - 1 - lag].load(group), *hand);
            }
        }
        hands
    }
}
