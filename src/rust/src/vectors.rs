//! New R vectors, which Rust fills.
//!
//! extendr's own conversions allocate unguarded, so that running out of memory would
//! jump over Rust's frames. These go through `allocate.c`, and fail with an error value.

use chancegames_engine::{Error, Progress, Result};
use extendr_api::prelude::*;
use extendr_api::AsTypedSlice;
use extendr_ffi::{R_NilValue, SEXP};

extern "C" {
    fn chancegames_allocate(kind: VectorType, len: f64) -> SEXP;
}

/// R's codes for vector types.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub enum VectorType {
    Logical = 10,
    Integer = 13,
    Double = 14,
    List = 19,
}

/// What a function of `guard.h` returned for a request of about `bytes`, unless it failed.
pub fn check_made(object: SEXP, bytes: u64) -> Result<SEXP> {
    if object.is_null() {
        return Err(Error::Stopped);
    }
    // SAFETY: R sets this once, when it starts.
    (object != unsafe { R_NilValue }).then_some(object).ok_or(Error::OutOfMemory { bytes })
}

/// The same, protected.
///
/// # Safety
/// `object` must be that result, and R must not have allocated since.
pub unsafe fn receive(object: SEXP, bytes: u64) -> Result<Robj> {
    // SAFETY: this is R's thread, and anything but the two nulls is a live object.
    check_made(object, bytes).map(|object| unsafe { Robj::from_sexp(object) })
}

/// A vector with unspecified contents.
pub fn allocate(kind: VectorType, len: usize) -> Result<Robj> {
    let width = if matches!(kind, VectorType::Logical | VectorType::Integer) { 4 } else { 8 };
    // SAFETY: this is R's thread.
    unsafe { receive(chancegames_allocate(kind, len as f64), len as u64 * width) }
}

/// Items written between two chances to interrupt.
const STRETCH: usize = 1 << 16;

/// The cells of an integer or logical vector.
pub fn cells(vector: &mut Robj) -> &mut [i32] {
    if !vector.is_logical() {
        return vector.as_integer_slice_mut().expect("an integer vector");
    }
    let flags: &mut [Rbool] = vector.as_typed_slice_mut().expect("a logical vector");
    // SAFETY: R stores a logical as an `int`, which is all that `Rbool` wraps.
    unsafe { std::slice::from_raw_parts_mut(flags.as_mut_ptr().cast(), flags.len()) }
}

/// Writes `values` into `cells`, with chances to interrupt. Panics unless there is
/// exactly one for each cell, since R must never see a cell that was left unset.
pub fn fill<T>(
    cells: &mut [T],
    mut values: impl Iterator<Item = T>,
    progress: &mut Progress,
) -> Result<()> {
    for stretch in cells.chunks_mut(STRETCH) {
        stretch.fill_with(|| values.next().expect("a value for each cell"));
        progress.spend(stretch.len())?;
    }
    assert!(values.next().is_none(), "a cell for each value");
    Ok(())
}

/// An integer or logical vector of `len` values.
pub fn ints(
    kind: VectorType,
    len: usize,
    values: impl Iterator<Item = i32>,
    progress: &mut Progress,
) -> Result<Robj> {
    let mut vector = allocate(kind, len)?;
    fill(cells(&mut vector), values, progress)?;
    Ok(vector)
}

/// An integer vector of `len` values.
pub fn integers(
    len: usize,
    values: impl Iterator<Item = i32>,
    progress: &mut Progress,
) -> Result<Robj> {
    ints(VectorType::Integer, len, values, progress)
}

/// A double vector.
pub fn doubles(
    values: impl ExactSizeIterator<Item = f64>,
    progress: &mut Progress,
) -> Result<Robj> {
    let mut vector = allocate(VectorType::Double, values.len())?;
    fill(vector.as_real_slice_mut().expect("a double vector"), values, progress)?;
    Ok(vector)
}
