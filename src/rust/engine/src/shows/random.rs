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
//! * **Monty Hall, side streams from 2.** The opened doors. A host given by weights makes a
//!   weighted draw from side stream 2. Another host draws a set of doors: step *j* of
//!   `Sets::draw_short` reads side stream 2 + *j*, and `Sets::draw` reads side stream 2.
//! * **Monty Hall, side stream 32.** With several prizes, the case gives the first. The others,
//!   and then the opened doors, are drawn from lists in order of number, as `take_some` in
//!   `monty/several.rs` says. A switcher takes the closed door that the case's choice indexes.
//! * **Monty Hall, paired.** There is no case. The prize, pick, choice and place are each a
//!   number below its base, from side streams 1, 33, 34 and 35.
//! * **Monty Hall, side stream 64 + *j*.** If the user's strategy *j*, counted from 0, gives
//!   chances, it makes a weighted draw of its door, and uses a word even with no offer.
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

/// Distributions over the same doors, one to a row.
#[derive(Clone, Debug)]
pub(super) struct Weighted {
    n_items: usize,
    chances: Vec<f64>,
    thresholds: Vec<u64>,
}

impl Weighted {
    /// `weights` has `n_items` weights for each row in turn.
    pub fn new(weights: &[f64], n_items: usize) -> Result<Self> {
        let mut rows = Self { n_items, chances: Vec::new(), thresholds: Vec::new() };
        for weights in weights.chunks(n_items) {
            let total: f64 = weights.iter().sum();
            if !(total > 0.0 && total.is_finite()) || weights.iter().any(|&weight| weight < 0.0) {
                return Err(Fault::Malformed.into());
            }
            rows.chances.extend(weights.iter().map(|weight| weight / total));
            rows.thresholds.extend(weights.iter().scan(0.0, |sum, weight| {
                *sum += weight;
                Some(threshold(*sum / total))
            }));
        }
        Ok(rows)
    }

    pub fn chance(&self, row: usize, item: u32) -> f64 {
        self.chances[row * self.n_items + item as usize]
    }

    /// Replaces each word by the item that it draws from its row.
    #[inline(always)]
    pub fn draw(&self, words: &mut [u32], rows: impl Iterator<Item = usize>) {
        let games = words.iter_mut().zip(rows);
        // A known number of items lets the compiler unroll the comparisons.
        match self.n_items {
            3 => games.for_each(|(word, row)| *word = self.draw_among(3, row, *word)),
            4 => games.for_each(|(word, row)| *word = self.draw_among(4, row, *word)),
            n => games.for_each(|(word, row)| *word = self.draw_among(n, row, *word)),
        }
    }

    /// The item that one word draws from `row`.
    #[inline(always)]
    pub fn draw_one(&self, row: usize, word: u32) -> u32 {
        self.draw_among(self.n_items, row, word)
    }

    #[inline(always)]
    fn draw_among(&self, n_items: usize, row: usize, word: u32) -> u32 {
        // No word reaches the last threshold.
        let thresholds = &self.thresholds[row * n_items..][..n_items - 1];
        let reached = |threshold: &u64| *threshold <= word.into();
        if n_items <= FEW_ITEMS {
            thresholds.iter().map(|threshold| u32::from(reached(threshold))).sum()
        } else {
            thresholds.partition_point(reached) as u32
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_with_no_weight_is_never_drawn() {
        for len in [3, 4, 9, 40] {
            let mut weights = vec![0.0; len];
            weights[1] = 0.1;
            let mut words = [0, 1 << 31, u32::MAX];
            Weighted::new(&weights, len).unwrap().draw(&mut words, std::iter::repeat(0));
            assert_eq!(words, [1; 3]);
        }
    }
}
