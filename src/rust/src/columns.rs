//! Long R vectors that Rust fills.

use chancegames_engine::{Limit, Progress, Result, Table};
use extendr_api::prelude::*;
use extendr_api::AsTypedSlice;

use crate::values::{allocate, named_list, VectorType};

/// Items written between two chances to interrupt.
const STRETCH: usize = 1 << 16;

fn cells(vector: &mut Robj) -> &mut [i32] {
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
    pub fn named(columns: Option<Self>, names: [&str; N]) -> Result<Robj> {
        columns.map_or(Ok(Robj::default()), |columns| named_list(&names, columns.0.into()))
    }
}
