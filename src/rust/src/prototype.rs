//! Fills a copy of a list in place. extendr protects each object through a hash map,
//! which for the dozen small vectors of one game costs more than playing it. Here only
//! the outer list is protected, and one guarded call makes all its vectors.

use chancegames_engine::Result;
use extendr_api::{GetSexp, Length, Rinternals, Robj};
use extendr_ffi::{Rf_xlength, INTEGER, SEXP, VECTOR_ELT};

use crate::vectors::receive;

extern "C" {
    fn chancegames_resize(prototype: SEXP, lengths: *const i32, n: i32) -> SEXP;
}

/// A copy of a prototype, whose new vectors nothing else refers to.
pub struct Blank(pub Robj);

impl Blank {
    /// Each element with a length of 0 or more in `lengths` gets that many unset cells.
    /// It must be an integer or logical vector, or a data frame of those.
    pub fn new(prototype: &Robj, lengths: &[i32]) -> Result<Self> {
        assert!(prototype.is_list());
        let bytes = lengths.iter().map(|&len| 4 * len.max(0) as u64).sum();
        // SAFETY: this is R's thread, and the pointer and the count are one slice's.
        unsafe {
            receive(
                chancegames_resize(prototype.get(), lengths.as_ptr(), lengths.len() as i32),
                bytes,
            )
            .map(Self)
        }
    }

    /// The columns of the data frame at a position.
    pub fn n_columns(&self, at: usize) -> usize {
        assert!(at < self.0.len());
        // SAFETY: this is R's thread, and the position is in the list.
        unsafe { Rf_xlength(VECTOR_ELT(self.0.get(), at as _)) as usize }
    }

    /// The cells of a new vector: the element at `path[0]`, or its column `path[1]`.
    pub fn cells(&mut self, path: &[usize]) -> &mut [i32] {
        // SAFETY: the path leads to a vector of ints that `new` made, which the list keeps alive.
        unsafe {
            let vector = path.iter().fold(self.0.get(), |list, &at| VECTOR_ELT(list, at as _));
            match Rf_xlength(vector) as usize {
                0 => &mut [],
                len => std::slice::from_raw_parts_mut(INTEGER(vector), len),
            }
        }
    }
}
