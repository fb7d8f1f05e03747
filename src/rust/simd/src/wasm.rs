//! WebAssembly's 16 bytes, whose shuffle looks up 16 entries at a time. A browser that lacks them
//! refuses the whole module, so there is nothing to check when it runs.
#![allow(unused_unsafe)] // These intrinsics are safe, and `binary!` does not know it.

use std::arch::wasm32::*;

use crate::{binary, memory, Table, Task, Vector};

#[derive(Clone, Copy)]
struct Wasm(v128);

pub fn run<T: Task>(task: T) -> Option<T::Output> {
    Some(Wasm::apart(
        #[inline(always)]
        || task.run::<Wasm>(),
    ))
}

impl Vector for Wasm {
    const LANES: usize = 16;

    memory!();

    #[inline(never)]
    #[target_feature(enable = "simd128")]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    binary! {
        and(a, b) = v128_and(a, b);
        or(a, b) = v128_or(a, b);
        xor(a, b) = v128_xor(a, b);
        without(a, b) = v128_andnot(a, b);
        add8(a, b) = u8x16_add(a, b);
        sub8(a, b) = u8x16_sub(a, b);
        saturating_add8(a, b) = u8x16_add_sat(a, b);
        eq8(a, b) = u8x16_eq(a, b);
        le8(a, b) = u8x16_le(a, b);
        add16(a, b) = u16x8_add(a, b);
        le16(a, b) = u16x8_le(a, b);
        mul_low16(a, b) = u16x8_mul(a, b);
        mul_high16(a, b) = {
            let (low, high) = (u32x4_extmul_low_u16x8(a, b), u32x4_extmul_high_u16x8(a, b));
            u16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high)
        };
        add32(a, b) = u32x4_add(a, b);
        le32(a, b) = u32x4_le(a, b);
        mul_low32(a, b) = u32x4_mul(a, b);
    }

    #[inline(always)]
    fn splat32(value: u32) -> Self {
        Self(u32x4_splat(value))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self(v128_bitselect(yes.0, no.0, self.0))
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        u8x16_bitmask(self.0).into()
    }

    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        Self(v128_or(u32x4_shl(self.0, bits), u32x4_shr(self.0, 32 - bits)))
    }

    #[inline(always)]
    fn look_up_short8(self, entries: &[u8; 16]) -> Self {
        Self(u8x16_swizzle(Self::load8(entries).0, self.0))
    }

    #[inline(always)]
    fn look_up8(self, table: &Table) -> Self {
        table.sparse.look_up(self)
    }
}
