//! A sparse matrix, stored by rows.

use crate::{memory, Result};

/// Rows of `(column, value)`, built one after another. A column may repeat in a row.
pub struct Sparse {
    starts: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<f64>,
}

impl Sparse {
    pub fn new() -> Self {
        Self { starts: vec![0], columns: Vec::new(), values: Vec::new() }
    }

    /// Adds an entry to the row that is being built.
    #[inline]
    pub fn push(&mut self, column: usize, value: f64) -> Result<()> {
        memory::push(&mut self.columns, column as u32)?;
        memory::push(&mut self.values, value)
    }

    /// Ends the row that is being built.
    #[inline]
    pub fn end_row(&mut self) -> Result<()> {
        memory::push(&mut self.starts, self.columns.len())
    }

    pub fn n_rows(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn n_entries(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone + '_ {
        let range = self.starts[row]..self.starts[row + 1];
        let columns = self.columns[range.clone()].iter().map(|&column| column as usize);
        columns.zip(self.values[range].iter().copied())
    }

    /// The product of one row with the vector `x`.
    #[inline]
    pub fn dot(&self, row: usize, x: &[f64]) -> f64 {
        self.row(row).fold(0.0, |sum, (column, value)| sum + value * x[column])
    }

    /// Adds `scale` times one row to the vector `x`.
    #[inline]
    pub fn add_row_to(&self, row: usize, scale: f64, x: &mut [f64]) {
        if scale != 0.0 {
            self.row(row).for_each(|(column, value)| x[column] += scale * value);
        }
    }
}
