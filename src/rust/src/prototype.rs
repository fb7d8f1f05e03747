//! Fills a copy of a list in place. extendr protects each object through a large hash map,
//! which for the small vectors of a game or a short run costs more than playing it. Here one
//! guarded call makes them all, and the list goes on R's own stack of protected objects.

use chancegames_engine::{Result, Table};
use extendr_api::{GetSexp, Robj};
use extendr_ffi::{
    Rf_protect, Rf_unprotect, Rf_xlength, INTEGER, REAL, SET_VECTOR_ELT, SEXP, VECTOR_ELT,
};

use crate::vectors::check_made;

extern "C" {
    fn chancegames_resize(prototype: SEXP, lengths: *const i32, n: i32) -> SEXP;
}

/// A copy of a prototype, whose new vectors nothing else refers to.
///
/// A *path* is the position of an element, and then of its column if it is a data frame. It must
/// lead to a vector that is new, and of the type that is asked for.
pub struct Blank(SEXP);

impl Drop for Blank {
    fn drop(&mut self) {
        // SAFETY: `copy` protected the list. Blanks are local values, so the latest goes first.
        unsafe { Rf_unprotect(1) }
    }
}

impl Blank {
    /// Each element whose position is in `lengths` gets that many unset cells, or rows of them.
    pub fn new(prototype: &Robj, lengths: &[(usize, usize)]) -> Result<Self> {
        // SAFETY: the prototype outlives this call.
        Self::copy(unsafe { prototype.get() }, lengths)
    }

    /// The same from this list, for lengths that were not known at first.
    pub fn with(&self, lengths: &[(usize, usize)]) -> Result<Self> {
        Self::copy(self.0, lengths)
    }

    fn copy(list: SEXP, lengths: &[(usize, usize)]) -> Result<Self> {
        let mut all = [-1; 16];
        lengths.iter().for_each(|&(at, len)| all[at] = len.try_into().expect("a limit on rows"));
        let bytes = lengths.iter().map(|&(_, len)| 4 * len as u64).sum();
        // SAFETY: this is R's thread, and the pointer and the count are one array's.
        unsafe {
            let copy = chancegames_resize(list, all.as_ptr(), all.len() as i32);
            Ok(Self(Rf_protect(check_made(copy, bytes)?)))
        }
    }

    /// The list, which must be protected or reach R before anything else is allocated.
    pub fn finish(self) -> SEXP {
        self.0
    }

    fn at(&self, path: &[usize]) -> SEXP {
        // SAFETY: this is R's thread, and the path is one that the prototype has.
        path.iter().fold(self.0, |list, &at| unsafe { VECTOR_ELT(list, at as _) })
    }

    /// The columns of the data frame at a position.
    pub fn n_columns(&self, at: usize) -> usize {
        // SAFETY: this is R's thread.
        unsafe { Rf_xlength(self.at(&[at])) as usize }
    }

    /// Replaces an element, or a column of a data frame that is new.
    pub fn set(&mut self, path: &[usize], value: &Robj) {
        let (&at, list) = path.split_last().expect("a path");
        // SAFETY: this is R's thread, and the path is one that the prototype has.
        unsafe { SET_VECTOR_ELT(self.at(list), at as _, value.get()) };
    }

    /// # Safety
    /// No other slice of the vector may be in use, and the list must outlive this one.
    unsafe fn slice<'a, T>(
        &self,
        path: &[usize],
        data: unsafe extern "C" fn(SEXP) -> *mut T,
    ) -> &'a mut [T] {
        let vector = self.at(path);
        // SAFETY: the vector is one that `copy` made, and holds what `data` points to.
        unsafe {
            match Rf_xlength(vector) as usize {
                0 => &mut [],
                len => std::slice::from_raw_parts_mut(data(vector), len),
            }
        }
    }

    /// The cells of an integer or logical vector.
    pub fn cells(&mut self, path: &[usize]) -> &mut [i32] {
        // SAFETY: the slice borrows all of the list.
        unsafe { self.slice(path, INTEGER) }
    }

    /// The cells of a double vector.
    pub fn doubles(&mut self, path: &[usize]) -> &mut [f64] {
        // SAFETY: the slice borrows all of the list.
        unsafe { self.slice(path, REAL) }
    }

    /// The last columns of two data frames, which must be integer or logical.
    pub fn tables<const M: usize, const N: usize>(
        &mut self,
        [first, second]: [usize; 2],
    ) -> (Table<'_, M>, Table<'_, N>) {
        assert_ne!(first, second);
        // SAFETY: the columns are all different, and together borrow all of the list.
        let column =
            |at, from_end| unsafe { self.slice(&[at, self.n_columns(at) - from_end], INTEGER) };
        (
            Table(std::array::from_fn(|i| column(first, M - i))),
            Table(std::array::from_fn(|i| column(second, N - i))),
        )
    }
}
