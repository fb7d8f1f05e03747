//! Allocation that fails with an error. A plain `Vec` would abort the process.

use crate::{Error, Result};

fn out_of_memory<T>(len: usize) -> Error {
    Error::OutOfMemory { bytes: (len as u64).saturating_mul(std::mem::size_of::<T>() as u64) }
}

/// `vec![value; len]`.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| out_of_memory::<T>(len))?;
    items.resize(len, value);
    Ok(items)
}

/// `items.push(item)`.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1).map_err(|_| out_of_memory::<T>(2 * items.len()))?;
    items.push(item);
    Ok(())
}

/// `items.extend_from_slice(more)`.
pub(crate) fn extend<T: Clone>(items: &mut Vec<T>, more: &[T]) -> Result<()> {
    items.try_reserve(more.len()).map_err(|_| out_of_memory::<T>(2 * items.len()))?;
    items.extend_from_slice(more);
    Ok(())
}
