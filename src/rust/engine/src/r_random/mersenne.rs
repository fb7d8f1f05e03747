//! R's default generator, MT19937 (Matsumoto and Nishimura, 1998), a block at a time.

use std::ops::Range;

use super::WeightedIndex;
use crate::cl::BulkSpins;

/// Words of state, which are also the words of a block.
const N: usize = 624;
/// The distance to the word with which each is mixed.
const M: usize = 397;

/// Spins as `sample.int(n, 1, prob = prob) - 1` gives them, under the generator
/// "Mersenne-Twister" and the sample kind "Rejection". It never ends.
pub struct MersenneSpins {
    n_faces: u32,
    weighted: Option<WeightedIndex>,
    words: [u32; N],
    /// The words from which the latest spins were made.
    latest: Range<usize>,
}

fn twist(word: u32, after: u32, far: u32) -> u32 {
    let joined = (word & 0x8000_0000) | (after & 0x7fff_ffff);
    far ^ (joined >> 1) ^ ((joined & 1).wrapping_neg() & 0x9908_b0df)
}

fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    word ^ (word >> 18)
}

impl MersenneSpins {
    /// `state` is `.Random.seed` without its first number: the count of words used, then
    /// the words. `None` if it is not such a state. `n_faces` is from 1 to 2¹⁵.
    pub fn new(state: &[i32], n_faces: u32, weighted: Option<WeightedIndex>) -> Option<Self> {
        let (&used, words) = state.split_first()?;
        let words = <[i32; N]>::try_from(words).ok()?.map(|word| word as u32);
        let used = usize::try_from(used).ok().filter(|used| (1..=N).contains(used))?;
        Some(Self { n_faces, weighted, words, latest: used..used })
    }

    /// The state in which R would be, in the form that `new` reads, if it had made all
    /// but the last `left` spins.
    pub fn state(&self, left: usize) -> [i32; N + 1] {
        let accepted = |&at: &usize| {
            self.weighted.is_some() || u32::from(self.candidate(self.words[at])) < self.n_faces
        };
        let last = self.latest.clone().filter(accepted).nth_back(left);
        let used = last.map_or(self.latest.start, |at| at + 1);
        std::array::from_fn(|i| if i == 0 { used as i32 } else { self.words[i - 1] as i32 })
    }

    /// R takes a word's top 16 bits, keeps as few of their low bits as can number the
    /// faces, and draws again if there is no such face.
    #[inline(always)]
    fn candidate(&self, word: u32) -> u16 {
        ((temper(word) >> 16) & (self.n_faces.next_power_of_two() - 1)) as u16
    }

    /// Makes the next block of words.
    fn regenerate(&mut self) {
        let words = &mut self.words;
        for i in 0..N - M {
            words[i] = twist(words[i], words[i + 1], words[i + M]);
        }
        for i in N - M..N - 1 {
            words[i] = twist(words[i], words[i + 1], words[i + M - N]);
        }
        words[N - 1] = twist(words[N - 1], words[0], words[M - 1]);
    }

    /// Makes the spins of the latest words.
    fn convert(&self, spins: &mut Vec<u16>) {
        let words = &self.words[self.latest.clone()];
        if let Some(weighted) = &self.weighted {
            // R moves a uniform of exactly 0 up to half a step.
            let uniform =
                |word| (f64::from(temper(word)) / 4_294_967_296.0).max(0.5 / 4_294_967_295.0);
            return spins.extend(words.iter().map(|&word| weighted.pick(uniform(word)) as u16));
        }
        // Two passes: the first vectorises, and the second has no branch to mispredict.
        let (mut candidates, mut accepted) = ([0; N], [0; N.next_power_of_two()]);
        candidates.iter_mut().zip(words).for_each(|(spin, &word)| *spin = self.candidate(word));
        let (mut len, n_faces) = (0, self.n_faces as u16);
        for &candidate in &candidates[..words.len()] {
            accepted[len % accepted.len()] = candidate;
            len += usize::from(candidate < n_faces);
        }
        spins.extend_from_slice(&accepted[..len]);
    }
}

impl BulkSpins for MersenneSpins {
    fn fill(&mut self, spins: &mut Vec<u16>) {
        spins.clear();
        while spins.is_empty() {
            if self.latest.end == N {
                self.regenerate();
            }
            self.latest = self.latest.end % N..N;
            self.convert(spins);
        }
    }
}
