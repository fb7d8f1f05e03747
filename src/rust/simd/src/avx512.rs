//! AVX-512 with VBMI: 64 bytes, whose shuffle looks up 128 entries at a time.
#![allow(clippy::incompatible_msrv)] // build.rs leaves this out for an older Rust.

use std::arch::asm;
use std::arch::x86_64::*;

use crate::{binary, memory, Table, Task, Vector};

#[derive(Clone, Copy)]
struct Avx512(__m512i);

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vbmi,bmi1,popcnt")]
unsafe fn enabled<R>(work: impl FnOnce() -> R) -> R {
    work()
}

pub fn run<T: Task>(task: T) -> Option<T::Output> {
    let found = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    found.then(|| {
        Avx512::apart(
            #[inline(always)]
            || task.run::<Avx512>(),
        )
    })
}

/// Rust's intrinsic for this widens its operands. In a loop, the compiler then does not find
/// the one instruction again, and the work takes three times as long.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vbmi,bmi1,popcnt")]
unsafe fn mul_high(a: __m512i, b: __m512i) -> __m512i {
    let product;
    // SAFETY: the caller has found this instruction, which touches only these registers.
    unsafe {
        asm!(
            "vpmulhuw {}, {}, {}",
            lateout(zmm_reg) product,
            in(zmm_reg) a,
            in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags)
        );
    }
    product
}

impl Avx512 {
    /// Looks up the low seven bits in the first 128 of `entries`.
    #[inline(always)]
    fn look_up_half(self, entries: &[u8]) -> Self {
        let (low, high) = (Self::load8(entries), Self::load8(&entries[64..]));
        // SAFETY: `run` has found this instruction.
        Self(unsafe { _mm512_permutex2var_epi8(low.0, self.0, high.0) })
    }
}

impl Vector for Avx512 {
    const LANES: usize = 64;

    memory!();

    // A function that lacks the features keeps `enabled` from being inlined into its caller.
    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `run` has found each feature that is enabled.
        unsafe { enabled(work) }
    }

    binary! {
        and(a, b) = _mm512_and_si512(a, b);
        or(a, b) = _mm512_or_si512(a, b);
        xor(a, b) = _mm512_xor_si512(a, b);
        without(a, b) = _mm512_andnot_si512(b, a);
        add8(a, b) = _mm512_add_epi8(a, b);
        sub8(a, b) = _mm512_sub_epi8(a, b);
        saturating_add8(a, b) = _mm512_adds_epu8(a, b);
        eq8(a, b) = _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b));
        le8(a, b) = _mm512_movm_epi8(_mm512_cmple_epu8_mask(a, b));
        add16(a, b) = _mm512_add_epi16(a, b);
        le16(a, b) = _mm512_movm_epi16(_mm512_cmple_epu16_mask(a, b));
        mul_low16(a, b) = _mm512_mullo_epi16(a, b);
        mul_high16(a, b) = mul_high(a, b);
        add32(a, b) = _mm512_add_epi32(a, b);
        le32(a, b) = _mm512_movm_epi32(_mm512_cmple_epu32_mask(a, b));
        mul_low32(a, b) = _mm512_mullo_epi32(a, b);
    }

    #[inline(always)]
    fn splat32(value: u32) -> Self {
        // SAFETY: `run` has found this instruction.
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: `run` has found this instruction. 0xca is the truth table of a choice.
        Self(unsafe { _mm512_ternarylogic_epi32::<0xca>(self.0, yes.0, no.0) })
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: `run` has found this instruction.
        unsafe { _mm512_movepi8_mask(self.0) }
    }

    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        // SAFETY: `run` has found this instruction.
        Self(unsafe { _mm512_rolv_epi32(self.0, Self::splat32(bits).0) })
    }

    #[inline(always)]
    fn look_up_short8(self, entries: &[u8; 16]) -> Self {
        // SAFETY: `run` has found these instructions, and there are 16 bytes to load.
        Self(unsafe {
            let entries = _mm512_broadcast_i32x4(_mm_loadu_si128(entries.as_ptr().cast()));
            _mm512_shuffle_epi8(entries, self.0)
        })
    }

    #[inline(always)]
    fn look_up8(self, table: &Table) -> Self {
        let low = self.look_up_half(&table.bytes);
        if table.len <= 128 {
            return low;
        }
        let high = self.look_up_half(&table.bytes[128..]);
        // SAFETY: `run` has found this instruction.
        Self(unsafe { _mm512_mask_blend_epi8(self.bits(), low.0, high.0) })
    }
}
