//! The processor's vector instructions, behind a safe interface. The engine's only
//! `unsafe` code is here.
//!
//! Write an algorithm once, as a [`Task`] over any [`Vector`], and give it to
//! [`Backend::run`]. The types that implement [`Vector`] are private, and `run` is the only
//! way to reach one. It checks the processor first, which is what makes their methods safe.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(avx512)]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod table;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use table::Table;

/// The most bytes in any vector.
pub const MOST_LANES: usize = 64;

/// An instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// AVX-512 with VBMI. It needs Rust 1.89 to build.
    Avx512,
    /// AVX2.
    Avx2,
    /// NEON, on 64-bit ARM.
    Neon,
    /// WebAssembly's, in a browser.
    Wasm,
}

impl Backend {
    /// Every back end, the quickest first.
    pub const ALL: [Self; 4] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Wasm];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Wasm => "wasm",
        }
    }

    /// The bytes in one of its vectors.
    pub fn lanes(self) -> usize {
        match self {
            Self::Avx512 => 64,
            Self::Avx2 => 32,
            Self::Neon | Self::Wasm => 16,
        }
    }

    /// Whether this build and this processor have it.
    pub fn is_available(self) -> bool {
        struct Nothing;
        impl Task for Nothing {
            type Output = ();
            fn run<V: Vector>(self) {}
        }
        self.run(Nothing).is_some()
    }

    /// Does `task` with this back end's vectors, if it is available.
    pub fn run<T: Task>(self, task: T) -> Option<T::Output> {
        match self {
            #[cfg(avx512)]
            Self::Avx512 => avx512::run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::run(task),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon => neon::run(task),
            #[cfg(target_arch = "wasm32")]
            Self::Wasm => wasm::run(task),
            _ => {
                drop(task);
                None
            }
        }
    }
}

/// Work that can be done with any back end.
pub trait Task {
    /// What it gives.
    type Output;

    /// Mark this `#[inline(always)]`, and all that it calls with vectors, closures too.
    /// Code that is not inlined is still right, but each step becomes a call.
    fn run<V: Vector>(self) -> Self::Output;
}

/// [`Self::LANES`] bytes, which are also little-endian numbers of 16 or 32 bits. A method's
/// name ends with the width that it works in. All numbers are unsigned, and wrap.
///
/// A comparison gives a *mask*: all ones where it holds, and zeros elsewhere.
#[allow(missing_docs)] // Those with no comment do what their names say.
pub trait Vector: Copy {
    /// The number of bytes.
    const LANES: usize;

    /// Does `work` in a function of its own, which then has all the registers to itself. Mark
    /// the closure `#[inline(always)]`.
    fn apart<R>(work: impl FnOnce() -> R) -> R;

    fn splat32(value: u32) -> Self;
    /// Loads and stores use the start of the slice, and panic if it is too short.
    fn load8(bytes: &[u8]) -> Self;
    fn load32(words: &[u32]) -> Self;
    fn store8(self, bytes: &mut [u8]);
    fn store32(self, words: &mut [u32]);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// The bytes of `yes` where this mask is set, and of `no` elsewhere.
    fn select(self, yes: Self, no: Self) -> Self;
    /// A bit for each byte of a mask.
    fn bits(self) -> u64;

    fn add8(self, other: Self) -> Self;
    fn sub8(self, other: Self) -> Self;
    fn saturating_add8(self, other: Self) -> Self;
    fn eq8(self, other: Self) -> Self;
    fn le8(self, other: Self) -> Self;
    /// The entry of `table` at each byte. Past its end, the result may be anything.
    fn look_up8(self, table: &Table) -> Self;
    /// The same, and quicker, for at most 16 entries.
    fn look_up_short8(self, entries: &[u8; 16]) -> Self;

    fn add16(self, other: Self) -> Self;
    fn le16(self, other: Self) -> Self;
    fn mul_low16(self, other: Self) -> Self;
    fn mul_high16(self, other: Self) -> Self;

    fn add32(self, other: Self) -> Self;
    fn le32(self, other: Self) -> Self;
    fn mul_low32(self, other: Self) -> Self;
    /// `bits` is from 1 to 31, and should be a constant.
    fn rotate_left32(self, bits: u32) -> Self;

    #[inline(always)]
    fn splat8(value: u8) -> Self {
        Self::splat32(u32::from(value) * 0x0101_0101)
    }

    #[inline(always)]
    fn splat16(value: u16) -> Self {
        Self::splat32(u32::from(value) * 0x0001_0001)
    }
}

/// Defines methods of two vectors, each as an expression of intrinsics.
#[allow(unused_macros)] // Some processors have no back end.
macro_rules! binary {
    ($($name:ident($a:ident, $b:ident) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            // SAFETY: `run` has found these instructions.
            Self(unsafe { $body })
        }
    )*};
}

/// Defines the loads and the stores, for a register that is plain bytes.
#[allow(unused_macros)]
macro_rules! memory {
    () => {
        crate::memory!(load8, store8, u8, Self::LANES);
        crate::memory!(load32, store32, u32, Self::LANES / 4);
    };
    ($load:ident, $store:ident, $item:ty, $len:expr) => {
        #[inline(always)]
        fn $load(items: &[$item]) -> Self {
            // SAFETY: the slice is cut to the size of a vector, and any bytes make one.
            Self(unsafe { std::ptr::read_unaligned(items[..$len].as_ptr().cast()) })
        }

        #[inline(always)]
        fn $store(self, items: &mut [$item]) {
            // SAFETY: the slice is cut to the size of a vector, and any bytes make numbers.
            unsafe { std::ptr::write_unaligned(items[..$len].as_mut_ptr().cast(), self.0) }
        }
    };
}

#[allow(unused_imports)]
pub(crate) use {binary, memory};
