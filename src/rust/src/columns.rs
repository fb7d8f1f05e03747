//! The columns of a table that the engine fills.

use chancegames_engine::{Limit, Result, Table};
use extendr_api::prelude::*;

use crate::values::named_list;
use crate::vectors::{allocate, cells, VectorType};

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
