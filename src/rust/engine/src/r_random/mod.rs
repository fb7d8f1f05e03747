//! The numbers that R's `sample.int()` gives, for games that must match a plain-R one.

mod mersenne;
mod weighted;

pub use mersenne::MersenneSpins;
pub use weighted::WeightedIndex;
