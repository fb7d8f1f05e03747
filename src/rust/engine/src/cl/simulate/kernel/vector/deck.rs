//! The hands of every lane, a deal at a time.
//!
//! A *row* has one word of each lane's stream, in four vectors. A deal takes a row for each
//! hand. When a lane's word is rejected, that lane falls out of step with the rows: it then
//! has a *lag* of some good words left over, and takes its hands from that many rows back. If
//! it is short of words, it sits the deal out.

use chancegames_simd::{Vector, MOST_LANES};

use super::chacha::{self, WORDS};
use super::{each_lane, word_of, MOST_PLAYERS};
use crate::cl::rules::Dealer;
use crate::stream::{Stream, Uniform};
use crate::Key;

/// The rows that are made at a time.
const FRESH: usize = 2 * WORDS;
/// Room before them for the rows of a lag, and for those that did not fill a deal.
const OLD: usize = 2 * MOST_PLAYERS;

/// The most bytes of words to keep, of those that are made to find where the lanes begin.
const MOST_AHEAD: usize = 1 << 19;

/// A word for each lane.
pub(super) type Row<V> = [V; 4];

/// Where the lanes begin. Each block has some consecutive lanes, of which the first is at its start.
/// If there are several runs, the blocks of each follow those of the one before.
#[derive(Clone, Copy)]
pub(super) struct Starts {
    pub first_block: u64,
    /// The blocks of each run.
    pub n_blocks: usize,
    pub per_block: usize,
    /// About how far each of the others is from the one before.
    pub deals_apart: usize,
}

pub(super) struct Deck<'a, V> {
    dealer: &'a Dealer,
    /// The words of each lane's key, for each of a row's four vectors.
    keys: [[V; 8]; 4],
    /// Each lane's stream, the ChaCha block at which it began, and how many have been made since.
    blocks: Row<V>,
    firsts: Row<V>,
    counter: u64,
    /// The next ChaCha blocks, if they have been made already.
    ahead: std::vec::IntoIter<[V; WORDS]>,
    /// The deals so far, and what to add for each lane's place in its block: the deal at which it
    /// began, less those that it has sat out.
    n_deals: u32,
    head_starts: [u32; MOST_LANES],
    /// The lanes that sit out the latest deal.
    idle: u64,
    /// A weighted spinner's hands come from the dealer. Otherwise this is empty.
    streams: Vec<[Stream; 2]>,
    rows: [Aligned; OLD + FRESH],
    /// The first row of the latest deal.
    at: usize,
    /// Each lane's lag, in all four bytes of its word.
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

#[inline(always)]
fn row_of<V: Vector>(value: impl Fn(usize) -> usize) -> Row<V> {
    let mut row = Aligned([0; MOST_LANES]);
    (0..V::LANES).for_each(|lane| row.0[word_of::<V>(lane)] = value(lane) as u32);
    [row.load(0), row.load(1), row.load(2), row.load(3)]
}

#[inline(always)]
fn keys_of<V: Vector>(key: impl Fn(usize) -> Key) -> [[V; 8]; 4] {
    let mut rows = [Aligned([0; MOST_LANES]); 8];
    for lane in 0..V::LANES {
        rows.iter_mut()
            .zip(key(lane).words())
            .for_each(|(row, word)| row.0[word_of::<V>(lane)] = word);
    }
    let mut keys = [[V::splat8(0); 8]; 4];
    for (group, words) in keys.iter_mut().enumerate() {
        for (word, row) in words.iter_mut().zip(&rows) {
            *word = row.load(group);
        }
    }
    keys
}

impl<'a, V: Vector> Deck<'a, V> {
    #[inline(always)]
    pub fn new(dealer: &'a Dealer, keys: &[Key], starts: Starts, n_hands: usize) -> Self {
        let Starts { first_block, n_blocks, per_block, deals_apart } = starts;
        let apart = (deals_apart * n_hands).div_ceil(WORDS);
        // The key and the number of each block in turn. Spare lanes begin the list again.
        let block =
            |at: usize| (keys[at / n_blocks % keys.len()], first_block + (at % n_blocks) as u64);
        let weighted = if dealer.uniform().is_none() { 0..keys.len() * n_blocks } else { 0..0 };
        let mut deck = Self {
            dealer,
            keys: keys_of(|lane| block(lane / per_block).0),
            blocks: row_of(|lane| block(lane / per_block).1 as usize),
            firsts: row_of(|lane| lane % per_block * apart),
            counter: 0,
            ahead: Vec::new().into_iter(),
            n_deals: 0,
            head_starts: [0; MOST_LANES],
            idle: 0,
            streams: weighted.map(block).map(|(key, at)| key.stream(at).with_companion()).collect(),
            // No spinner rejects this word.
            rows: [Aligned([u32::MAX; MOST_LANES]); OLD + FRESH],
            at: OLD + FRESH,
            lags: Aligned([0; MOST_LANES]),
        };
        if let Some(uniform) = dealer.uniform().filter(|_| per_block > 1) {
            let accepted = V::apart(
                #[inline(always)]
                || deck.count_accepted(uniform, apart),
            );
            deck.find_places(&accepted, per_block, n_hands);
        }
        deck
    }

    /// How many words each lane will accept among its first `n_sixteens` × 16. The words are kept,
    /// because making them is much of a short run's work.
    #[inline(always)]
    fn count_accepted(&mut self, uniform: Uniform, n_sixteens: usize) -> Aligned {
        let (range, threshold) = (V::splat32(uniform.range), V::splat32(uniform.threshold));
        let mut counts = Aligned([0; MOST_LANES]);
        let mut ahead = Vec::with_capacity((4 * n_sixteens).min(MOST_AHEAD / (WORDS * V::LANES)));
        for later in 0..n_sixteens as u64 {
            for group in 0..4 {
                let words =
                    chacha::block(&self.keys[group], self.blocks[group], self.firsts[group], later);
                let mut count = counts.load::<V>(group);
                for word in words {
                    count = count.add32(threshold.le32(word.mul_low32(range)).and(V::splat32(1)));
                }
                count.store32(&mut counts.0[group * V::LANES / 4..]);
                if ahead.len() < ahead.capacity() {
                    ahead.push(words);
                }
            }
        }
        self.ahead = ahead.into_iter();
        counts
    }

    /// Works out the deal in which each lane begins. If it begins in the middle of one, it gets a
    /// lag of made-up words, which spoil only a game that would never have counted.
    fn find_places(&mut self, accepted: &Aligned, per_block: usize, n_hands: usize) {
        let mut before = 0;
        for lane in 0..V::LANES {
            before *= u32::from(lane % per_block > 0);
            self.head_starts[lane] = before / n_hands as u32;
            self.lags.0[word_of::<V>(lane)] = before % n_hands as u32 * 0x0101_0101;
            before += accepted.0[word_of::<V>(lane)];
        }
    }

    /// The deals of a lane's block, before the latest. The number wraps.
    #[inline(always)]
    pub fn deals_before(&self, lane: usize) -> u32 {
        self.n_deals.wrapping_add(self.head_starts[lane]).wrapping_sub(1)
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
            for group in 0..4 {
                let (blocks, firsts) = (self.blocks[group], self.firsts[group]);
                let words = match self.ahead.next() {
                    Some(words) => words,
                    None => chacha::block(&self.keys[group], blocks, firsts, self.counter),
                };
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
        for (lane, streams) in self.streams.iter_mut().enumerate() {
            self.dealer.fill(&mut hands, streams);
            self.rows[OLD..]
                .iter_mut()
                .zip(hands)
                .for_each(|(row, hand)| row.0[word_of::<V>(lane)] = hand);
        }
    }

    /// Turns up the next deal, and returns those of the `busy` lanes that must sit it out.
    #[inline(always)]
    pub fn deal(&mut self, n_hands: usize, busy: u64) -> u64 {
        for lane in each_lane(std::mem::take(&mut self.idle)) {
            self.head_starts[lane] = self.head_starts[lane].wrapping_sub(1);
        }
        if self.at + n_hands > OLD + FRESH {
            V::apart(
                #[inline(always)]
                || self.refill(n_hands),
            );
        }
        (self.at, self.n_deals) = (self.at + n_hands, self.n_deals.wrapping_add(1));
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
        for lane in each_lane(rejected.bits() & busy) {
            self.idle |= u64::from(self.drop_rejected(lane, n_hands)) << lane;
        }
        self.idle
    }

    /// Closes up a lane's good words towards the end of the deal, and returns whether there
    /// are too few.
    #[inline(never)]
    fn drop_rejected(&mut self, lane: usize, n_hands: usize) -> bool {
        let uniform = self.dealer.uniform().expect("only a fair spinner rejects words");
        let column = word_of::<V>(lane);
        let lag = &mut self.lags.0[column];
        let rows = &mut self.rows[self.at - n_hands - (*lag & 255) as usize..self.at];
        let mut n_good = 0;
        for i in (0..rows.len()).rev() {
            let word = rows[i].0[column];
            rows[rows.len() - 1 - n_good].0[column] = word;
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
