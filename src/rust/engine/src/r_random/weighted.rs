//! How R's `sample.int(n, 1, prob = prob)` turns a uniform number into an item.

/// Items in the order that R tries them, with the running sums of their chances.
#[derive(Clone, Debug)]
pub struct WeightedIndex {
    items: Vec<u32>,
    sums: Vec<f64>,
}

impl WeightedIndex {
    /// `sort` must order the chances from greatest to least, and the items with them,
    /// breaking ties as R does.
    pub fn new(weights: &[f64], sort: impl FnOnce(&mut [f64], &mut [u32])) -> Self {
        let total: f64 = weights.iter().sum();
        let mut sums: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
        let mut items: Vec<u32> = (0..weights.len() as u32).collect();
        sort(&mut sums, &mut items);
        // The last item takes whatever the others leave.
        sums.pop();
        (1..sums.len()).for_each(|i| sums[i] += sums[i - 1]);
        Self { items, sums }
    }

    /// The item, from 0, that `uniform` picks.
    #[inline]
    pub fn pick(&self, uniform: f64) -> u32 {
        self.items[self.sums.partition_point(|&sum| sum < uniform)]
    }
}
