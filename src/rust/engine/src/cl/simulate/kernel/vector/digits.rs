//! Takes the spins out of a hand in every lane, as [`crate::stream::take_digit`] would.
//!
//! Vectors multiply best in 16 bits, so the spins are taken a *chunk* at a time. The high half
//! of a hand is a fraction with the same leading digits as the whole, unless the low half
//! carries into the last of them. Adding 1 to it mends that, and changes nothing else, as long
//! as the chunk has at most 2¹⁵ values.

use chancegames_simd::{Table, Vector};

use super::deck::Row;
use crate::cl::rules::Dealer;

/// The most spins in a hand.
pub(super) const MOST_SPINS: usize = 12;

pub(super) struct Digits<V> {
    spins_per_hand: usize,
    spins_per_chunk: usize,
    chunk_values: V,
    /// The number of faces, and 256 times that.
    bases: [V; 2],
    fits_bytes: bool,
}

impl<V: Vector> Digits<V> {
    /// The spinner has at most 2¹⁵ faces.
    #[inline(always)]
    pub fn new(dealer: &Dealer) -> Self {
        let fits = |&spins: &u32| u64::from(dealer.n_faces).pow(spins) <= 1 << 15;
        let spins_per_chunk = (1..=dealer.spins_per_hand).take_while(fits).count();
        Self {
            spins_per_hand: dealer.spins_per_hand as usize,
            spins_per_chunk,
            chunk_values: V::splat16(dealer.n_faces.pow(spins_per_chunk as u32) as u16),
            bases: [V::splat16(dealer.n_faces as u16), V::splat16((dealer.n_faces << 8) as u16)],
            fits_bytes: dealer.n_faces <= 255,
        }
    }

    /// Writes each spin's position on the spinner, up to 255, or else its entry in `table`.
    /// Word *j* of vector *g* becomes byte 4*j* + *g*.
    #[inline(always)]
    pub fn take(&self, hands: Row<V>, table: Option<&Table>, spins: &mut [V; MOST_SPINS]) {
        // Naming the sizes for a die lets the compiler unroll the loops.
        match (self.spins_per_hand, self.spins_per_chunk, table) {
            (9, 5, None) => self.take_chunks(hands, None, &mut spins[..9], 5),
            (n_spins, size, _) => self.take_chunks(hands, table, &mut spins[..n_spins], size),
        }
    }

    #[inline(always)]
    fn take_chunks(&self, hands: Row<V>, table: Option<&Table>, spins: &mut [V], size: usize) {
        let (low_half, low_byte) = (V::splat32(0xffff), V::splat16(0xff));
        // The first of each pair is for the even bytes, and the second for the odd.
        let (mut high, mut low) = ([low_half; 2], [low_half; 2]);
        for i in 0..2 {
            high[i] = low_half.select(hands[i].rotate_left32(16), hands[i + 2]);
            low[i] = low_half.select(hands[i], hands[i + 2].rotate_left32(16));
        }
        let short = table.and_then(Table::short);
        for chunk in spins.chunks_mut(size) {
            let mut fractions = high;
            for i in 0..2 {
                let carry = low[i].mul_high16(self.chunk_values);
                let rest = high[i].mul_low16(self.chunk_values).add16(carry);
                // The mask is -1 where the sum did not overflow.
                fractions[i] = high[i].add16(carry.le16(rest)).add16(V::splat16(1));
                (high[i], low[i]) = (rest, low[i].mul_low16(self.chunk_values));
            }
            for spin in chunk {
                let ([even, odd], [base, shifted]) = (fractions, self.bases);
                let position = if size > 1 || self.fits_bytes {
                    low_byte.select(even.mul_high16(base), odd.mul_high16(shifted))
                } else {
                    capped(even.mul_high16(base)).or(capped(odd.mul_high16(base)).rotate_left32(8))
                };
                *spin = match (short, table) {
                    (Some(entries), _) => position.look_up_short8(entries),
                    (None, Some(table)) => position.look_up8(table),
                    (None, None) => position,
                };
                fractions = [even.mul_low16(base), odd.mul_low16(base)];
            }
        }
    }
}

/// Each 16-bit number, or 255 if that is less.
#[inline(always)]
fn capped<V: Vector>(numbers: V) -> V {
    numbers.le16(V::splat16(255)).select(numbers, V::splat16(255))
}
