//! Rust values as new R objects, allocated behind the guard as in [`crate::vectors`].

use std::ffi::c_char;

use chancegames_engine::{Progress, Result};
use extendr_api::prelude::*;
use extendr_ffi::{R_NilValue, SET_VECTOR_ELT, SEXP};

use crate::vectors::{allocate, doubles, ints, receive, VectorType};

extern "C" {
    fn chancegames_strings(text: *const u8, n: i32, object: SEXP, attribute: *const c_char)
        -> SEXP;
}

/// A character vector, which also becomes the attribute of an object if one is given.
/// The attribute's name must end with a zero byte.
fn strings(items: &[&str], target: Option<(&Robj, &[u8])>) -> Result<Robj> {
    let text: Vec<u8> = items.iter().flat_map(|item| item.bytes().chain([0])).collect();
    // SAFETY: this is R's thread, and every string ends with a zero byte.
    unsafe {
        let (object, attribute) = target
            .map_or((R_NilValue, std::ptr::null()), |(object, name)| {
                (object.get(), name.as_ptr().cast())
            });
        receive(chancegames_strings(text.as_ptr(), items.len() as i32, object, attribute), 0)
    }
}

/// Gives `object` an S3 class.
pub fn with_class(object: Robj, class: &str) -> Result<Robj> {
    strings(&[class], Some((&object, b"class\0")))?;
    Ok(object)
}

/// Stores `value` in a list that nothing else refers to. R checks the position.
fn set_element(list: &mut Robj, at: usize, value: &Robj) {
    assert!(list.is_list() && at < list.len());
    // SAFETY: this is R's thread, and the position is in the list.
    unsafe { SET_VECTOR_ELT(list.get(), at as _, value.get()) };
}

/// A list with names.
pub fn named_list(names: &[&str], values: Vec<Robj>) -> Result<Robj> {
    let list = values.to_r()?;
    strings(names, Some((&list, b"names\0")))?;
    Ok(list)
}

/// A list with names, as `record!(name = value, …)`. It returns early on an error.
macro_rules! record {
    ($($name:ident = $value:expr),+ $(,)?) => {
        $crate::values::named_list(
            &[$(stringify!($name)),+],
            vec![$($crate::values::ToR::to_r($value)?),+],
        )
    };
}
pub(crate) use record;

/// A value that has a form in R.
pub trait ToR {
    fn to_r(self) -> Result<Robj>;
}

impl ToR for Robj {
    fn to_r(self) -> Result<Robj> {
        Ok(self)
    }
}

impl ToR for () {
    fn to_r(self) -> Result<Robj> {
        Ok(Robj::default())
    }
}

impl ToR for &str {
    fn to_r(self) -> Result<Robj> {
        strings(&[self], None)
    }
}

impl ToR for &[&str] {
    fn to_r(self) -> Result<Robj> {
        strings(self, None)
    }
}

/// A list.
impl ToR for Vec<Robj> {
    fn to_r(self) -> Result<Robj> {
        let mut list = allocate(VectorType::List, self.len())?;
        self.iter().enumerate().for_each(|(at, value)| set_element(&mut list, at, value));
        Ok(list)
    }
}

impl ToR for Vec<f64> {
    fn to_r(self) -> Result<Robj> {
        doubles(self.into_iter(), &mut Progress::unwatched())
    }
}

impl ToR for Vec<i32> {
    fn to_r(self) -> Result<Robj> {
        ints(VectorType::Integer, self.len(), self.into_iter(), &mut Progress::unwatched())
    }
}

impl ToR for Vec<bool> {
    fn to_r(self) -> Result<Robj> {
        ints(
            VectorType::Logical,
            self.len(),
            self.into_iter().map(i32::from),
            &mut Progress::unwatched(),
        )
    }
}

/// `None` is `NA`.
impl ToR for Option<f64> {
    fn to_r(self) -> Result<Robj> {
        self.unwrap_or(f64::na()).to_r()
    }
}

/// A single value is a vector of length 1. A count is a double, since it may be large.
macro_rules! single_values {
    ($($from:ty => $to:ty),+) => {
        $(impl ToR for $from {
            fn to_r(self) -> Result<Robj> {
                vec![self as $to].to_r()
            }
        })+
    };
}
single_values!(bool => bool, i32 => i32, f64 => f64, u32 => f64, u64 => f64, usize => f64);
