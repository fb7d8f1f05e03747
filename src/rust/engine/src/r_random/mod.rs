//! The numbers that R's `sample.int()` gives, for games that must match a plain-R one.

mod mersenne;
mod weighted;

pub use mersenne::MersenneSpins;
pub use weighted::WeightedIndex;

/// Whether `code`, the first number of `.Random.seed`, stands for R's default generator
/// and way of sampling. Its other digits are for draws that no game makes.
pub fn is_default_kind(code: i32) -> bool {
    let (mersenne_twister, rejection) = (code % 100 == 3, code / 10_000 % 10 == 1);
    mersenne_twister && rejection
}

#[cfg(test)]
mod tests {
    use super::is_default_kind;

    #[test]
    fn only_the_generator_and_the_sampling_decide() {
        // The default, with another kind of normal draw, and with a kind of binomial draw.
        assert_eq!([10_403, 10_203, 110_403].map(is_default_kind), [true; 3]);
        // Sampling by rounding, and L'Ecuyer's generator.
        assert_eq!([403, 100_403, 10_407, 110_407].map(is_default_kind), [false; 4]);
    }
}
