//! The random stream. **Its layout is a promise to users**: a key gives the same
//! games in every release, on every platform, with any kernel and any number of
//! threads. `tests/golden.rs` pins it.
//!
//! # Layout
//!
//! * **Key.** Sixteen 16-bit draws, each stored little-endian, are the 256-bit key
//!   of ChaCha8. From R, a draw is `floor(65536 * runif(1))`.
//! * **Blocks.** Games are numbered from 0. Block *b* holds games 1024*b* to
//!   1024*b* + 1023, which read ChaCha stream *b* one after another, from its start,
//!   in 32-bit words. So a longer run begins with the games of a shorter one.
//! * **A number below *n*.** Take a word *w* and form *w* × *n*. If the low 32 bits
//!   are below 2³² mod *n*, drop the word and take the next; otherwise the high bits
//!   are the number, exactly uniform (Lemire's method). From *n* = 2³² on, the same
//!   is done in 64 bits with two words, the low one first.
//! * **Chutes and Ladders.** A *hand* is a word accepted for *n* = *kʰ*, where *k* is
//!   the number of faces and *h* is the largest of 12, 9, 6, 4, 3, 2 and 1 with
//!   *kʰ* ≤ 2²⁶ (9 for six faces). Before rounds 1, *h* + 1, 2*h* + 1, … every player
//!   draws a hand, in seat order. To spin, multiply the hand by *k*: the high 32 bits
//!   index the faces as the user listed them, and the low 32 bits are the rest of the
//!   hand. Spins left when a game ends are dropped. One multiplication by *k*³ equals
//!   three by *k*, which lets a kernel play several spins with one lookup.
//! * **Spinning again, and bumping.** If a turn can have several spins, or with `bump` and two or
//!   more players, the players share their hands: one is drawn whenever the last is used up,
//!   and its spins go to whoever spins next. Spins left when a game ends are dropped.
//! * **A missed turn** takes a spin from the hand, like any turn, and ignores it.
//! * **Several spinners** share one *wheel*, which is spun as one spinner would be. If none has
//!   weights, and their numbers of faces have a least common multiple *m* ≤ 255, it has *m*
//!   equally likely positions. At position *p*, a spinner of *k* faces shows the one at
//!   ⌊*pk* / *m*⌋ in its list. Otherwise the wheel is weighted: the numbers from 0 to 1 are cut
//!   wherever any spinner's face would change in a paired game, and each piece is a position.
//! * **Outcomes of a rule of one's own.** A move's outcomes share the numbers from 0 to 1, in the
//!   order listed, and the spin also gives such a number. If any move that a player can make has
//!   several outcomes, each position of the wheel is cut into pieces. If it has no weights, and
//!   every share ends on a multiple of 1 / *m* for a least *m* that leaves at most 255 positions,
//!   there are *m* equal pieces. Otherwise there is a cut wherever any share ends, and the wheel is
//!   weighted. A rule that leaves nothing to chance does not change the wheel.
//! * **A weighted spinner.** A hand has *h* spins as before, drawn in *groups* of *g*: the
//!   largest of 3 and 2 that divides *h* and has *kᵍ* ≤ 1024, or else 1. A group's outcomes
//!   are in order of first spin, then second, then third. Each ends at ⌊2⁶³ × the share of
//!   the probability up to it⌋, computed in order in double precision. A group is a 63-bit
//!   number, and shows the first outcome that ends above it. Its leading 16 bits are half
//!   a word, the low half first, and each hand begins a new word. Only if those bits leave
//!   the outcome open, the other 47 are a number below 2⁴⁷ from stream 2⁶³ + *b*.
//! * **Paired games.** The player in seat *s* of game *g* reads stream 2⁶² + 2²⁰*g* + *s*. A
//!   spin is a number below 2⁵³, as a share of 2⁵³. It shows the lowest face that has more
//!   than that chance at or below it, summed in increasing order in double precision. A move
//!   with several outcomes takes such a number from the stream that is 2⁶¹ further on.
//! * **Game shows.** A game is one number below the count of equally likely cases,
//!   read as mixed-radix digits in the order that each show's `case` method gives.
//!   A single Monty Hall game then goes on reading stream 0 for the door numbers
//!   that do not affect who wins.
//!   Priors, opened doors and users' advisers read streams *s* × 2³² + *b*, for small *s*
//!   from 1, as `shows/random.rs` lays out.
//! * **Random boards** read stream 0, in the order of the search in `cl/boards/random`.
//!   Designed boards read stream 2⁶⁴ − 1, in the order of the search in `cl/boards/design`.

use rand::{Rng, RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Games that share one stream.
pub const BLOCK: usize = 1024;

/// The seed of all the streams of one call.
#[derive(Clone, Copy, Debug)]
pub struct Key([u8; 32]);

impl Key {
    /// Builds a key from sixteen calls of `draw`.
    pub fn from_draws(mut draw: impl FnMut() -> u16) -> Self {
        let mut bytes = [0; 32];
        for pair in bytes.chunks_exact_mut(2) {
            pair.copy_from_slice(&draw().to_le_bytes());
        }
        Self(bytes)
    }

    /// The key as ChaCha8 reads it.
    pub(crate) fn words(&self) -> [u32; 8] {
        std::array::from_fn(|i| u32::from_le_bytes(std::array::from_fn(|j| self.0[4 * i + j])))
    }

    /// The stream of one block of games, at its start.
    pub fn stream(&self, block: u64) -> Stream {
        let mut rng = ChaCha8Rng::from_seed(self.0);
        rng.set_stream(block);
        Stream(rng)
    }
}

/// Accepts the words that give an exactly uniform number below `range`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Uniform {
    pub range: u32,
    /// A word is accepted if its low product with `range` is at least this.
    pub threshold: u32,
}

impl Uniform {
    pub(crate) fn new(range: u32) -> Self {
        Self { range, threshold: range.wrapping_neg() % range }
    }

    #[inline(always)]
    pub(crate) fn accepts(self, word: u32) -> bool {
        word.wrapping_mul(self.range) >= self.threshold
    }
}

/// Takes the next digit, below `base`, out of `word`.
#[inline(always)]
pub(crate) fn take_digit(word: &mut u32, base: u32) -> u32 {
    let product = u64::from(*word) * u64::from(base);
    *word = product as u32;
    (product >> 32) as u32
}

/// One ChaCha8 stream.
pub struct Stream(ChaCha8Rng);

impl Stream {
    /// This stream, and the start of the second stream of its block.
    pub(crate) fn with_companion(self) -> [Self; 2] {
        let companion = Key(self.0.get_seed()).stream(self.0.get_stream() | 1 << 63);
        [self, companion]
    }

    /// The next word that `uniform` accepts.
    #[inline]
    pub(crate) fn word(&mut self, uniform: Uniform) -> u32 {
        loop {
            let word = self.0.next_u32();
            if uniform.accepts(word) {
                return word;
            }
        }
    }

    /// The same words as repeated calls of [`Self::word`], in bulk.
    #[inline(always)]
    pub(crate) fn fill(&mut self, words: &mut [u32], uniform: Uniform) {
        self.0.fill(words);
        // No early exit, so that the compiler vectorises the test.
        if !words.iter().fold(true, |all, &word| all & uniform.accepts(word)) {
            self.replace_rejected(words, uniform);
        }
    }

    #[cold]
    fn replace_rejected(&mut self, words: &mut [u32], uniform: Uniform) {
        let mut kept = 0;
        for i in 0..words.len() {
            words[kept] = words[i];
            kept += usize::from(uniform.accepts(words[i]));
        }
        words[kept..].fill_with(|| self.word(uniform));
    }

    /// An exactly uniform number in `0..n`. Panics if `n` is 0.
    pub fn below(&mut self, n: u64) -> u64 {
        if let Ok(n) = u32::try_from(n) {
            return take_digit(&mut self.word(Uniform::new(n)), n).into();
        }
        let threshold = n.wrapping_neg() % n;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(n);
            if product as u64 >= threshold {
                return (product >> 64) as u64;
            }
        }
    }

    /// A uniform position in a list of `len` items.
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// Fisher–Yates, written out because rand's may change between versions.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.index(i + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_key_gives_the_published_chacha8_keystream() {
        let mut stream = Key::from_draws(|| 0).stream(0);
        let bytes = [0; 2].map(|_| stream.word(Uniform::new(1)).to_le_bytes());
        assert_eq!(bytes, [[0x3e, 0x00, 0xef, 0x2f], [0x89, 0x5f, 0x40, 0xd6]]);
    }

    #[test]
    fn bulk_words_equal_single_words_under_heavy_rejection() {
        let (key, uniform) = (Key::from_draws(|| 7), Uniform::new(3_000_000_000));
        let (mut bulk, mut single) = (key.stream(3), key.stream(3));
        for len in [1, 64, 100, 7] {
            let mut words = vec![0; len];
            bulk.fill(&mut words, uniform);
            assert!(words.iter().all(|&word| word == single.word(uniform)));
        }
    }

    #[test]
    fn draws_are_uniform_where_a_bare_multiply_is_not() {
        // Without rejection, multiples of 3 would come up half the time.
        let mut stream = Key::from_draws(|| 1).stream(0);
        for n in [3 << 30, 3 << 62] {
            let hits = (0..30_000).filter(|_| stream.below(n) % 3 == 0).count();
            assert!((9_600..10_400).contains(&hits), "{hits}");
        }
    }
}
