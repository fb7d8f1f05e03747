//! Turns a stream's words into hands of spins, as [`crate::stream`] documents.

use std::sync::Arc;

use crate::stream::{Stream, Uniform};

/// A group of weighted spins is a number of this many bits.
const BITS: u32 = 63;
/// Its bits after the leading 16, which are seldom needed.
const TRAILING: u32 = BITS - 16;
/// In place of an outcome, for leading bits that do not settle it.
const UNSETTLED: u16 = u16::MAX;

/// The inverse of the distribution function of a group of weighted spins.
#[derive(Debug)]
struct Quantiles {
    groups_per_hand: usize,
    /// Where each outcome's share of the numbers ends.
    ends: Vec<u64>,
    /// The outcome for each value of the leading bits.
    by_leading: Vec<u16>,
}

impl Quantiles {
    fn new(weights: &[f64], spins_per_hand: u32) -> Self {
        let fits =
            |size: &u32| spins_per_hand % size == 0 && (weights.len() as u64).pow(*size) <= 1024;
        let size = [3, 2].into_iter().find(fits).unwrap_or(1);
        let total: f64 = weights.iter().sum();
        let mut sums = (0..size).fold(vec![1.0], |probs, _| {
            probs
                .iter()
                .flat_map(|prob| weights.iter().map(move |weight| prob * (weight / total)))
                .collect()
        });
        (1..sums.len()).for_each(|i| sums[i] += sums[i - 1]);
        let end = |sum: &f64| (sum / sums[sums.len() - 1] * (1_u64 << BITS) as f64) as u64;
        let ends: Vec<u64> = sums.iter().map(end).collect();
        let (mut by_leading, mut start) = (vec![UNSETTLED; 1 << 16], 0_u64);
        for (outcome, &end) in (0..).zip(&ends) {
            let whole = start.div_ceil(1 << TRAILING) as usize..(end >> TRAILING) as usize;
            by_leading.get_mut(whole).unwrap_or_default().fill(outcome);
            start = end;
        }
        Self { groups_per_hand: (spins_per_hand / size) as usize, ends, by_leading }
    }

    /// The outcomes of a hand's groups, as the digits of one number.
    #[inline(always)]
    fn digits(&self, words: &[u32], groups: usize, trailing: &mut Stream) -> u32 {
        let by_leading = &self.by_leading[..1 << 16];
        (0..groups).fold(0, |digits, group| {
            let leading = (words[group / 2] >> (group % 2 * 16)) as u16;
            let outcome = match by_leading[usize::from(leading)] {
                UNSETTLED => self.settle(leading, trailing),
                outcome => outcome.into(),
            };
            digits * self.ends.len() as u32 + outcome
        })
    }

    #[cold]
    fn settle(&self, leading: u16, trailing: &mut Stream) -> u32 {
        let number = u64::from(leading) << TRAILING | trailing.below(1 << TRAILING);
        self.ends.partition_point(|&end| end <= number) as u32
    }
}

/// Deals hands for one spinner, from a block's stream and its companion.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    pub n_faces: u32,
    pub spins_per_hand: u32,
    uniform: Uniform,
    quantiles: Option<Arc<Quantiles>>,
    /// 2⁶⁴ over the number of different hands.
    per_hand: u64,
}

impl Dealer {
    pub fn new(n_faces: u32, weights: Option<&[f64]>) -> Self {
        let fitting = |spins| Some((spins, n_faces.checked_pow(spins).filter(|&n| n <= 1 << 26)?));
        let (spins_per_hand, n_hands) =
            [12, 9, 6, 4, 3, 2].into_iter().find_map(fitting).unwrap_or((1, n_faces));
        Self {
            n_faces,
            spins_per_hand,
            uniform: Uniform::new(n_hands),
            quantiles: weights.map(|weights| Arc::new(Quantiles::new(weights, spins_per_hand))),
            per_hand: u64::MAX / u64::from(n_hands),
        }
    }

    /// Which words are hands as they stand. A weighted spinner has none.
    #[inline(always)]
    pub fn uniform(&self) -> Option<Uniform> {
        self.quantiles.is_none().then_some(self.uniform)
    }

    /// The next hand.
    #[inline]
    pub fn deal(&self, streams: &mut [Stream; 2]) -> u32 {
        let mut hand = [0];
        match &self.quantiles {
            None => hand[0] = streams[0].word(self.uniform),
            Some(quantiles) => self.fill_weighted(quantiles, &mut hand, streams),
        }
        hand[0]
    }

    /// The same hands as repeated calls of [`Self::deal`], in bulk.
    #[inline(always)]
    pub fn fill(&self, hands: &mut [u32], streams: &mut [Stream; 2]) {
        match &self.quantiles {
            None => streams[0].fill(hands, self.uniform),
            Some(quantiles) => self.fill_weighted(quantiles, hands, streams),
        }
    }

    #[inline(never)]
    fn fill_weighted(&self, quantiles: &Quantiles, hands: &mut [u32], streams: &mut [Stream; 2]) {
        // Naming the usual size lets the compiler unroll it.
        match quantiles.groups_per_hand {
            3 => self.fill_groups(quantiles, 3, hands, streams),
            groups => self.fill_groups(quantiles, groups, hands, streams),
        }
    }

    /// Draws the spins, and packs them as the digits of a word like any other hand's.
    #[inline(always)]
    fn fill_groups(
        &self,
        quantiles: &Quantiles,
        groups: usize,
        hands: &mut [u32],
        [leading, trailing]: &mut [Stream; 2],
    ) {
        let (mut words, words_per_hand) = ([0; 128], groups.div_ceil(2));
        for hands in hands.chunks_mut(words.len() / words_per_hand) {
            let words = &mut words[..hands.len() * words_per_hand];
            leading.fill(words, Uniform::new(1));
            for (hand, words) in hands.iter_mut().zip(words.chunks_exact(words_per_hand)) {
                let digits = quantiles.digits(words, groups, trailing);
                // At least 64 words have these digits. Adding 2 makes up for rounding down twice.
                *hand = ((u64::from(digits) * self.per_hand) >> 32) as u32 + 2;
            }
        }
    }
}
