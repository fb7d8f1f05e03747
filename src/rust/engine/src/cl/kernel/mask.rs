//! Sets of lanes, a bit for each.

use super::LANES;

/// The lanes whose item passes `test`.
#[inline(always)]
pub(super) fn lanes_where<T: Copy>(items: &[T; LANES], test: impl Fn(T) -> bool) -> u32 {
    let mut flags = [0; LANES];
    for (flag, &item) in flags.iter_mut().zip(items) {
        *flag = u8::from(test(item));
    }
    // Bytes first, because that vectorises. The product gathers eight into its top byte.
    let mut bits = 0;
    for at in (0..LANES).step_by(8) {
        let mut eight = [0; 8];
        eight.copy_from_slice(&flags[at..at + 8]);
        bits |=
            ((u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32) << at;
    }
    bits
}

/// The lanes of a set, in order.
#[inline(always)]
pub(super) fn each_lane(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
