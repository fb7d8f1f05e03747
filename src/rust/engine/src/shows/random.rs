//! The game shows' random draws. **Their layout is a promise to users**, like that of
//! [`crate::stream`]. `tests/shows.rs` pins it.
//!
//! Block *b* draws its cases from stream *b*. Every other draw comes from a *side stream*:
//! side stream *s* of block *b* is ChaCha stream *s* × 2³² + *b*, which the block's games
//! read in turn. So no such draw changes a case, or a draw of another kind.
//!
//! * **A weighted draw** takes one word. With *cᵢ* the share of the weight in items 0 to
//!   *i*, it gives the number of items for which round(*cᵢ* × 2³²) is at most the word.
//! * **Monty Hall, side stream 1.** With a prior, a weighted draw replaces the case's prize.
//! * **Monty Hall, side stream 2.** The opened doors. A host given by weights makes a
//!   weighted draw. Another host of *n* doors who opens one takes a word accepted for
//!   (*n* − 1)(*n* − 2), and its first digit indexes the doors that he may open. For more
//!   doors, see `Sets::draw`.
//! * **Big Deal, side stream 1 + *j*.** The user's adviser *j*, counted from 0, takes a word
//!   for each game, and shouts to switch if it is below round(chance × 2³²).

use super::Fault;
use crate::stream::{Stream, Uniform, BLOCK};
use crate::{Key, Result};

/// Up to this many items, comparing with each is faster than a binary search.
const FEW_ITEMS: usize = 16;

pub(super) fn side_stream(key: Key, side: u64, block: u64) -> Stream {
    key.stream(side << 32 | block)
}

/// A word accepted for `range`, for each of a block's first `n_games`. The rest are zero.
#[inline(always)]
pub(super) fn words(mut stream: Stream, range: u32, n_games: usize) -> [u32; BLOCK] {
    let mut words = [0; BLOCK];
    stream.fill(&mut words[..n_games], Uniform::new(range));
    words
}

/// The number that a word is below with probability `chance`.
pub(super) fn threshold(chance: f64) -> u64 {
    (chance * (1_u64 << 32) as f64).round() as u64
}

/// A distribution over doors.
#[derive(Clone, Debug)]
pub(super) struct Weighted {
    pub chances: Vec<f64>,
    /// One for each item but the last.
    thresholds: Vec<u64>,
}

impl Weighted {
    pub fn new(weights: &[f64]) -> Result<Self> {
        let total: f64 = weights.iter().sum();
        if !(total > 0.0 && total.is_finite()) || weights.iter().any(|&weight| weight < 0.0) {
            return Err(Fault::Malformed.into());
        }
        let thresholds = weights[..weights.len() - 1].iter().scan(0.0, |sum, weight| {
            *sum += weight;
            Some(threshold(*sum / total))
        });
        Ok(Self {
            chances: weights.iter().map(|weight| weight / total).collect(),
            thresholds: thresholds.collect(),
        })
    }

    #[inline(always)]
    pub fn draw(&self, word: u32) -> u32 {
        let reached = |threshold: &u64| *threshold <= word.into();
        match self.thresholds[..] {
            [first, second] => u32::from(reached(&first)) + u32::from(reached(&second)),
            ref few if few.len() < FEW_ITEMS => few.iter().map(|t| u32::from(reached(t))).sum(),
            ref many => many.partition_point(reached) as u32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_with_no_weight_is_never_drawn() {
        for len in [3, 9, 40] {
            let mut weights = vec![0.0; len];
            weights[1] = 0.1;
            let weighted = Weighted::new(&weights).unwrap();
            assert_eq!([0, 1 << 31, u32::MAX].map(|word| weighted.draw(word)), [1; 3]);
        }
    }
}
