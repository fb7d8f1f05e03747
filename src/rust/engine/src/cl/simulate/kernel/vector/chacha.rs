//! ChaCha8 with a stream in each 32-bit lane, so that word *i* of every stream is one vector.
//! rand_chacha defines the streams, and a test holds this equal to it.

use chancegames_simd::Vector;

/// The words in one block of a stream.
pub(super) const WORDS: usize = 16;

/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

#[inline(always)]
fn quarter_round<V: Vector>(x: &mut [V; WORDS], [a, b, c, d]: [usize; 4]) {
    x[a] = x[a].add32(x[b]);
    x[d] = x[d].xor(x[a]).rotate_left32(16);
    x[c] = x[c].add32(x[d]);
    x[b] = x[b].xor(x[c]).rotate_left32(12);
    x[a] = x[a].add32(x[b]);
    x[d] = x[d].xor(x[a]).rotate_left32(8);
    x[c] = x[c].add32(x[d]);
    x[b] = x[b].xor(x[c]).rotate_left32(7);
}

/// The block that is `later` after number `first` of each of `streams`, which are below 2³². Each
/// lane has its own key.
#[inline(always)]
pub(super) fn block<V: Vector>(keys: &[V; 8], streams: V, first: V, later: u64) -> [V; WORDS] {
    let mut start = [V::splat32(0); WORDS];
    for i in 0..4 {
        start[i] = V::splat32(CONSTANTS[i]);
    }
    start[4..12].copy_from_slice(keys);
    start[12] = first.add32(V::splat32(later as u32));
    // The mask is -1 where that sum did not overflow.
    start[13] = V::splat32((later >> 32) as u32 + 1).add32(first.le32(start[12]));
    start[14] = streams;
    let mut x = start;
    for _ in 0..4 {
        quarter_round(&mut x, [0, 4, 8, 12]);
        quarter_round(&mut x, [1, 5, 9, 13]);
        quarter_round(&mut x, [2, 6, 10, 14]);
        quarter_round(&mut x, [3, 7, 11, 15]);
        quarter_round(&mut x, [0, 5, 10, 15]);
        quarter_round(&mut x, [1, 6, 11, 12]);
        quarter_round(&mut x, [2, 7, 8, 13]);
        quarter_round(&mut x, [3, 4, 9, 14]);
    }
    for i in 0..WORDS {
        x[i] = x[i].add32(start[i]);
    }
    x
}

#[cfg(test)]
mod tests {
    use chancegames_simd::{Backend, Task, MOST_LANES};
    use rand::{RngCore, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    struct Compare;

    impl Task for Compare {
        type Output = ();

        fn run<V: Vector>(self) {
            let seed = std::array::from_fn(|i| 7 * i as u8 + 1);
            let mut draws = seed.chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
            let key = crate::Key::from_draws(|| draws.next().unwrap()).words().map(V::splat32);
            let streams: [u32; MOST_LANES] =
                std::array::from_fn(|i| 999_999_937 * (i as u32 % 4) + i as u32);
            let firsts: [u32; MOST_LANES] = std::array::from_fn(|i| 3 * i as u32);
            for later in [0, 1, 5 << 32 | 9, (1 << 32) - 5] {
                let block = block(&key, V::load32(&streams), V::load32(&firsts), later);
                for (i, word) in block.into_iter().enumerate() {
                    let mut words = [0; MOST_LANES];
                    word.store32(&mut words);
                    for lane in 0..V::LANES / 4 {
                        let mut rng = ChaCha8Rng::from_seed(seed);
                        rng.set_stream(streams[lane].into());
                        let counter = later + u64::from(firsts[lane]);
                        rng.set_word_pos(u128::from(counter) * 16 + i as u128);
                        assert_eq!(words[lane], rng.next_u32());
                    }
                }
            }
        }
    }

    #[test]
    fn each_back_end_gives_the_words_of_rand_chacha() {
        for backend in Backend::ALL {
            assert_eq!(backend.run(Compare).is_some(), backend.is_available());
        }
    }
}
