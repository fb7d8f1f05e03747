//! AVX2: 32 bytes, whose shuffle looks up only 16 entries at a time.

use std::arch::asm;
use std::arch::x86_64::*;

use crate::{binary, memory, Table, Task, Vector};

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[target_feature(enable = "avx,avx2,bmi1,popcnt")]
unsafe fn enabled<R>(work: impl FnOnce() -> R) -> R {
    work()
}

pub fn run<T: Task>(task: T) -> Option<T::Output> {
    let found = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    found.then(|| {
        Avx2::apart(
            #[inline(always)]
            || task.run::<Avx2>(),
        )
    })
}

/// Rust's intrinsic for this widens its operands. In a loop, the compiler then does not find
/// the one instruction again, and the work takes three times as long.
#[inline]
#[target_feature(enable = "avx,avx2,bmi1,popcnt")]
unsafe fn mul_high(a: __m256i, b: __m256i) -> __m256i {
    let product;
    // SAFETY: the caller has found this instruction, which touches only these registers.
    unsafe {
        asm!(
            "vpmulhuw {}, {}, {}",
            lateout(ymm_reg) product,
            in(ymm_reg) a,
            in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags)
        );
    }
    product
}

impl Avx2 {
    /// Sixteen bytes, in both halves.
    #[inline(always)]
    fn twice(bytes: &[u8; 16]) -> Self {
        // SAFETY: `run` has found these instructions, and there are 16 bytes to load.
        Self(unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes.as_ptr().cast())) })
    }
}

impl Vector for Avx2 {
    const LANES: usize = 32;

    memory!();

    // A function that lacks the features keeps `enabled` from being inlined into its caller.
    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `run` has found each feature that is enabled.
        unsafe { enabled(work) }
    }

    binary! {
        and(a, b) = _mm256_and_si256(a, b);
        or(a, b) = _mm256_or_si256(a, b);
        xor(a, b) = _mm256_xor_si256(a, b);
        without(a, b) = _mm256_andnot_si256(b, a);
        add8(a, b) = _mm256_add_epi8(a, b);
        sub8(a, b) = _mm256_sub_epi8(a, b);
        saturating_add8(a, b) = _mm256_adds_epu8(a, b);
        eq8(a, b) = _mm256_cmpeq_epi8(a, b);
        le8(a, b) = _mm256_cmpeq_epi8(a, _mm256_min_epu8(a, b));
        add16(a, b) = _mm256_add_epi16(a, b);
        le16(a, b) = _mm256_cmpeq_epi16(a, _mm256_min_epu16(a, b));
        mul_low16(a, b) = _mm256_mullo_epi16(a, b);
        mul_high16(a, b) = mul_high(a, b);
        add32(a, b) = _mm256_add_epi32(a, b);
        le32(a, b) = _mm256_cmpeq_epi32(a, _mm256_min_epu32(a, b));
        mul_low32(a, b) = _mm256_mullo_epi32(a, b);
    }

    #[inline(always)]
    fn splat32(value: u32) -> Self {
        // SAFETY: `run` has found this instruction.
        Self(unsafe { _mm256_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: `run` has found this instruction.
        Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, self.0) })
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: `run` has found this instruction.
        u64::from(unsafe { _mm256_movemask_epi8(self.0) } as u32)
    }

    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        // SAFETY: `run` has found these instructions.
        Self(unsafe {
            _mm256_or_si256(
                _mm256_sllv_epi32(self.0, Self::splat32(bits).0),
                _mm256_srlv_epi32(self.0, Self::splat32(32 - bits).0),
            )
        })
    }

    #[inline(always)]
    fn look_up_short8(self, entries: &[u8; 16]) -> Self {
        // SAFETY: `run` has found this instruction.
        Self(unsafe { _mm256_shuffle_epi8(Self::twice(entries).0, self.0) })
    }

    #[inline(always)]
    fn look_up8(self, table: &Table) -> Self {
        table.sparse.look_up(self)
    }
}
