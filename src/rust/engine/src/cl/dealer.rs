//! Turns a stream's words into hands of spins, as [`crate::stream`] documents.

use crate::stream::{Stream, Uniform};

/// A weighted spin is a number of this many bits.
const BITS: u32 = 63;
/// Its leading bits, which nearly always settle the face.
const LEADING: u32 = 10;
/// In place of a face, for leading bits that do not settle it.
const UNSETTLED: u16 = u16::MAX;

/// The inverse of a weighted spinner's distribution function.
#[derive(Clone, Debug)]
struct Quantiles {
    /// Where each face's share of the numbers ends.
    ends: Vec<u64>,
    /// The face for each value of the leading bits.
    by_leading: Box<[u16; 1 << LEADING]>,
}

impl Quantiles {
    fn new(weights: &[f64]) -> Self {
        let (total, mut so_far) = (weights.iter().sum::<f64>(), 0.0);
        let end = |weight: &f64| {
            so_far += weight;
            (so_far / total * (1_u64 << BITS) as f64) as u64
        };
        let ends: Vec<u64> = weights.iter().map(end).collect();
        let face = |number: u64| ends.partition_point(|&end| end <= number) as u16;
        let by_leading = std::array::from_fn(|leading| {
            let [least, next] = [leading, leading + 1].map(|n| (n as u64) << (BITS - LEADING));
            Some(face(least)).filter(|&first| first == face(next - 1)).unwrap_or(UNSETTLED)
        });
        Self { by_leading: Box::new(by_leading), ends }
    }

    #[inline(always)]
    fn face(&self, leading: u32, stream: &mut Stream) -> u32 {
        match self.by_leading[leading as usize % (1 << LEADING)] {
            UNSETTLED => self.settle(leading % (1 << LEADING), stream),
            face => face.into(),
        }
    }

    #[cold]
    fn settle(&self, leading: u32, stream: &mut Stream) -> u32 {
        let rest = stream.below(1 << (BITS - LEADING));
        let number = u64::from(leading) << (BITS - LEADING) | rest;
        self.ends.partition_point(|&end| end <= number) as u32
    }
}

/// Deals hands for one spinner.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    pub n_faces: u32,
    pub spins_per_hand: u32,
    uniform: Uniform,
    quantiles: Option<Quantiles>,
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
            quantiles: weights.map(Quantiles::new),
            per_hand: u64::MAX / u64::from(n_hands),
        }
    }

    /// The next hand.
    #[inline(always)]
    pub fn deal(&self, stream: &mut Stream) -> u32 {
        match &self.quantiles {
            None => stream.word(self.uniform),
            Some(quantiles) => self.deal_weighted(quantiles, stream),
        }
    }

    /// The same hands as repeated calls of [`Self::deal`], in bulk.
    #[inline(always)]
    pub fn fill(&self, hands: &mut [u32], stream: &mut Stream) {
        match &self.quantiles {
            None => stream.fill(hands, self.uniform),
            Some(quantiles) => hands.fill_with(|| self.deal_weighted(quantiles, stream)),
        }
    }

    /// Draws the spins, and packs them as the digits of a word like any other hand's.
    #[inline(never)]
    fn deal_weighted(&self, quantiles: &Quantiles, stream: &mut Stream) -> u32 {
        let mut digits = 0;
        for taken in (0..self.spins_per_hand).step_by(3) {
            let word = stream.word(Uniform::new(1));
            for spin in (0..3).take_while(|spin| taken + spin < self.spins_per_hand) {
                digits = digits * self.n_faces + quantiles.face(word >> (spin * LEADING), stream);
            }
        }
        // At least 64 words have these digits. Adding 2 makes up for rounding down twice.
        ((u64::from(digits) * self.per_hand) >> 32) as u32 + 2
    }
}
