//! Fills a list in place. extendr protects each object through a hash map, which for
//! the dozen small vectors of one game costs more than playing it. Here only the outer
//! list is protected, and each vector is safe from the moment that it is stored there.

use std::marker::PhantomData;

use chancegames_engine::{Progress, Result, MISSING};
use extendr_api::{GetSexp, Rinternals, Robj};
use extendr_ffi::{
    R_RowNamesSymbol, Rf_allocVector, Rf_protect, Rf_setAttrib, Rf_unprotect, INTEGER,
    SET_VECTOR_ELT, SEXP, SEXPTYPE, VECTOR_ELT,
};

use crate::columns::{allocate_unprotected, fill, VectorType};

extern "C" {
    fn Rf_shallow_duplicate(object: SEXP) -> SEXP;
}

/// A new list that nothing else refers to, kept alive by the outer one. R checks the
/// positions given to its methods.
pub struct ListBuilder<'a>(SEXP, PhantomData<&'a Robj>);

impl ListBuilder<'_> {
    /// A copy of the list `prototype`, after `write` has changed it.
    pub fn copy(prototype: &Robj, write: impl FnOnce(ListBuilder) -> Result<()>) -> Result<Robj> {
        assert!(prototype.is_list());
        // SAFETY: this is R's thread, and the copy is protected before R allocates again.
        let (copy, list) = unsafe {
            let list = Rf_shallow_duplicate(prototype.get());
            (Robj::from_sexp(list), list)
        };
        write(ListBuilder(list, PhantomData))?;
        Ok(copy)
    }

    /// Replaces the list at position `at` by a copy, and returns that.
    pub fn inner(&mut self, at: usize) -> ListBuilder<'_> {
        // SAFETY: the copy is stored before R allocates again.
        let list = unsafe {
            SET_VECTOR_ELT(self.0, at as _, Rf_shallow_duplicate(VECTOR_ELT(self.0, at as _)))
        };
        ListBuilder(list, PhantomData)
    }

    /// Stores an integer or logical vector of the first `len` values.
    pub fn set(
        &mut self,
        at: usize,
        kind: VectorType,
        len: usize,
        values: impl Iterator<Item = i32>,
        progress: &mut Progress,
    ) -> Result<()> {
        let vector = allocate_unprotected(kind, len)?;
        // SAFETY: the vector is stored before R allocates again, and holds `len` ints.
        let cells = unsafe {
            SET_VECTOR_ELT(self.0, at as _, vector);
            if len == 0 {
                return Ok(());
            }
            std::slice::from_raw_parts_mut(INTEGER(vector), len)
        };
        fill(cells, values, progress)
    }

    /// Stores a string.
    pub fn set_text(&mut self, at: usize, text: &str) {
        let text = Robj::from(text);
        // SAFETY: `text` is protected until it is stored.
        unsafe { SET_VECTOR_ELT(self.0, at as _, text.get()) };
    }

    /// Sets the number of rows of a data frame that had none.
    pub fn set_rows(&mut self, rows: usize) {
        if rows == 0 {
            return;
        }
        // SAFETY: the vector has two ints, and is protected until it is stored.
        unsafe {
            let names = Rf_protect(Rf_allocVector(SEXPTYPE::INTSXP, 2));
            // R's compact form of the row names 1 to `rows`.
            INTEGER(names).cast::<[i32; 2]>().write([MISSING, -(rows as i32)]);
            Rf_setAttrib(self.0, R_RowNamesSymbol, names);
            Rf_unprotect(1);
        }
    }
}
