//! R vectors that Rust fills. Running out of memory is an error value, not a jump.

use chancegames_engine::{Error, Limit, Progress, Result, Table};
use extendr_api::prelude::*;
use extendr_api::AsTypedSlice;
use extendr_ffi::{R_NilValue, SEXP};

/// Items written between two chances to interrupt.
const STRETCH: usize = 1 << 16;

extern "C" {
    /// In `guard.c`.
    fn chancegames_allocate(kind: VectorType, len: f64) -> SEXP;
}

/// R's codes for vector types.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub enum VectorType {
    Logical = 10,
    Integer = 13,
    Double = 14,
}

/// A vector with unspecified contents, which the caller must protect before R next allocates.
pub fn allocate_unprotected(kind: VectorType, len: usize) -> Result<SEXP> {
    // SAFETY: this is R's thread.
    let (vector, nothing) = unsafe { (chancegames_allocate(kind, len as f64), R_NilValue) };
    if vector.is_null() {
        Err(Error::Stopped)
    } else if vector == nothing {
        Err(Error::OutOfMemory {
            bytes: len as u64 * if kind == VectorType::Double { 8 } else { 4 },
        })
    } else {
        Ok(vector)
    }
}

fn allocate(kind: VectorType, len: usize) -> Result<Robj> {
    // SAFETY: the pointer is a new vector.
    allocate_unprotected(kind, len).map(|vector| unsafe { Robj::from_sexp(vector) })
}

fn cells(vector: &mut Robj) -> &mut [i32] {
    if !vector.is_logical() {
        return vector.as_integer_slice_mut().expect("an integer vector");
    }
    let flags: &mut [Rbool] = vector.as_typed_slice_mut().expect("a logical vector");
    // SAFETY: R stores a logical as an `int`, which is all that `Rbool` wraps.
    unsafe { std::slice::from_raw_parts_mut(flags.as_mut_ptr().cast(), flags.len()) }
}

/// Writes `values` into `cells`, with chances to interrupt.
pub fn fill<T>(
    cells: &mut [T],
    mut values: impl Iterator<Item = T>,
    progress: &mut Progress,
) -> Result<()> {
    cells.chunks_mut(STRETCH).try_for_each(|stretch| {
        stretch.iter_mut().zip(&mut values).for_each(|(cell, value)| *cell = value);
        progress.spend(stretch.len())
    })
}

/// An integer vector of the first `len` values.
pub fn integers(
    len: usize,
    values: impl Iterator<Item = i32>,
    progress: &mut Progress,
) -> Result<Robj> {
    let mut vector = allocate(VectorType::Integer, len)?;
    fill(cells(&mut vector), values, progress)?;
    Ok(vector)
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

/// The columns of a table of games.
pub struct Columns<const N: usize>([Robj; N]);

impl<const N: usize> Columns<N> {
    /// The first `n_integer` columns are integer, and the rest logical.
    pub fn new(rows: u64, n_integer: usize) -> Result<Self> {
        Limit::KeptRows.check(rows)?;
        let mut columns: [Robj; N] = std::array::from_fn(|_| Robj::from(()));
        for (i, column) in columns.iter_mut().enumerate() {
            *column = allocate(
                if i < n_integer { VectorType::Integer } else { VectorType::Logical },
                rows as usize,
            )?;
        }
        Ok(Self(columns))
    }

    pub fn table(&mut self) -> Table<'_, N> {
        let mut columns = self.0.iter_mut();
        Table(std::array::from_fn(|_| cells(columns.next().expect("N columns"))))
    }

    /// A named list of the columns, or `NULL` if none were kept.
    pub fn named(columns: Option<Self>, names: [&str; N]) -> Robj {
        columns.map_or_else(Robj::default, |columns| {
            List::from_names_and_values(names, columns.0).expect("as many names as columns").into()
        })
    }
}
