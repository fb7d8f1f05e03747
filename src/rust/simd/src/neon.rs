//! NEON: 16 bytes, whose shuffle looks up 64 entries at a time.

use std::arch::aarch64::*;

use crate::{binary, memory, Table, Task, Vector};

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

pub fn run<T: Task>(task: T) -> Option<T::Output> {
    cfg!(target_feature = "neon").then(|| task.run::<Neon>())
}

/// An intrinsic for numbers of 16 or 32 bits, on bytes.
macro_rules! wide {
    (16, $op:expr, $a:ident, $b:ident) => {
        vreinterpretq_u8_u16($op(vreinterpretq_u16_u8($a), vreinterpretq_u16_u8($b)))
    };
    (32, $op:expr, $a:ident, $b:ident) => {
        vreinterpretq_u8_u32($op(vreinterpretq_u32_u8($a), vreinterpretq_u32_u8($b)))
    };
}

impl Neon {
    /// Replaces the bytes of `found` whose index is in one quarter of `table`.
    #[inline(always)]
    fn look_up_quarter(self, found: Self, table: &Table, quarter: usize) -> Self {
        let entries = &table.bytes[64 * quarter..][..64];
        let index = self.sub8(Self::splat8(64 * quarter as u8));
        // SAFETY: `run` has found these instructions, and `entries` has 64 bytes.
        Self(unsafe { vqtbx4q_u8(found.0, vld1q_u8_x4(entries.as_ptr()), index.0) })
    }
}

impl Vector for Neon {
    const LANES: usize = 16;

    memory!();

    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    binary! {
        and(a, b) = vandq_u8(a, b);
        or(a, b) = vorrq_u8(a, b);
        xor(a, b) = veorq_u8(a, b);
        without(a, b) = vbicq_u8(a, b);
        add8(a, b) = vaddq_u8(a, b);
        sub8(a, b) = vsubq_u8(a, b);
        saturating_add8(a, b) = vqaddq_u8(a, b);
        eq8(a, b) = vceqq_u8(a, b);
        le8(a, b) = vcleq_u8(a, b);
        add16(a, b) = wide!(16, vaddq_u16, a, b);
        le16(a, b) = wide!(16, vcleq_u16, a, b);
        mul_low16(a, b) = wide!(16, vmulq_u16, a, b);
        mul_high16(a, b) = {
            let (a, b) = (vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b));
            let low = vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b)));
            vreinterpretq_u8_u16(vuzp2q_u16(low, vreinterpretq_u16_u32(vmull_high_u16(a, b))))
        };
        add32(a, b) = wide!(32, vaddq_u32, a, b);
        le32(a, b) = wide!(32, vcleq_u32, a, b);
        mul_low32(a, b) = wide!(32, vmulq_u32, a, b);
    }

    #[inline(always)]
    fn splat32(value: u32) -> Self {
        // SAFETY: `run` has found this instruction.
        Self(unsafe { vreinterpretq_u8_u32(vdupq_n_u32(value)) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: `run` has found this instruction.
        Self(unsafe { vbslq_u8(self.0, yes.0, no.0) })
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        let weighted =
            self.and(Self::load8(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]));
        // SAFETY: `run` has found these instructions.
        let halves =
            unsafe { [vaddv_u8(vget_low_u8(weighted.0)), vaddv_u8(vget_high_u8(weighted.0))] };
        u16::from_le_bytes(halves).into()
    }

    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        // SAFETY: `run` has found these instructions. A negative shift goes right.
        Self(unsafe {
            let words = vreinterpretq_u32_u8(self.0);
            let left = vshlq_u32(words, vdupq_n_s32(bits as i32));
            vreinterpretq_u8_u32(vorrq_u32(left, vshlq_u32(words, vdupq_n_s32(bits as i32 - 32))))
        })
    }

    #[inline(always)]
    fn look_up_short8(self, entries: &[u8; 16]) -> Self {
        // SAFETY: `run` has found this instruction.
        Self(unsafe { vqtbl1q_u8(Self::load8(entries).0, self.0) })
    }

    #[inline(always)]
    fn look_up8(self, table: &Table) -> Self {
        let mut found = self.look_up_quarter(self, table, 0);
        if table.len > 64 {
            found = self.look_up_quarter(found, table, 1);
            if table.len > 128 {
                found = self.look_up_quarter(found, table, 2);
                if table.len > 192 {
                    found = self.look_up_quarter(found, table, 3);
                }
            }
        }
        found
    }
}
