//! Columns that the caller owns and a simulation fills.

/// The value of a cell that has none. It is also R's integer `NA`.
pub const MISSING: i32 = i32::MIN;

/// `N` columns of equal length.
pub struct Table<'a, const N: usize>(pub [&'a mut [i32]; N]);

impl<'a, const N: usize> Table<'a, N> {
    /// So many rows of each column, from `first` on.
    #[inline(always)]
    pub(crate) fn rows(&mut self, first: usize, len: usize) -> [&mut [i32]; N] {
        let mut rows = std::array::from_fn(|_| Default::default());
        for (rows, column) in rows.iter_mut().zip(&mut self.0) {
            *rows = &mut column[first..][..len];
        }
        rows
    }

    /// Splits off the first `rows` rows, for one thread to fill.
    pub(crate) fn take(&mut self, rows: usize) -> Table<'a, N> {
        Table(std::array::from_fn(|i| {
            let (front, rest) = std::mem::take(&mut self.0[i]).split_at_mut(rows);
            self.0[i] = rest;
            front
        }))
    }
}
