//! Rules, simulators and exact solvers for three classroom games of chance.
//!
//! The crate knows nothing of R. Constructors validate and return an [`Error`],
//! random functions take a [`Key`], and long ones take a [`Progress`] through which
//! the caller sees progress and can stop them.

#![forbid(unsafe_code)]

pub mod cl;
mod error;
mod limits;
mod memory;
mod parallel;
mod progress;
pub mod r_random;
pub mod shows;
pub mod stream;
mod table;

pub use error::{Error, Result};
pub use limits::Limit;
pub use progress::Progress;
pub use stream::Key;
pub use table::{Table, MISSING};
