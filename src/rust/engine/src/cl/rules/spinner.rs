//! A spinner: faces, and perhaps their weights.

use crate::{Error, Limit, Result};

/// A valid spinner.
#[derive(Clone, Debug)]
pub struct Spinner {
    faces: Vec<i32>,
    weights: Option<Vec<f64>>,
    distinct: Vec<(i32, f64)>,
    /// The chance of each of those faces or a lower one.
    at_most: Vec<f64>,
    /// Its position among a game's [`super::Spinners`].
    pub(super) number: usize,
    /// The face that it shows at each position of their wheel.
    pub(super) on_wheel: Vec<i32>,
}

impl Spinner {
    /// Equally likely faces, in the user's order, repeats included.
    pub fn new(faces: &[i32]) -> Result<Self> {
        Self::build(faces, None)
    }

    /// Faces with a weight for each. The weights need not sum to 1.
    pub fn weighted(faces: &[i32], weights: &[f64]) -> Result<Self> {
        let total: f64 = weights.iter().sum();
        let usable = weights.iter().all(|&weight| weight >= 0.0) && total.is_normal();
        if !usable || weights.len() != faces.len() {
            return Err(Error::BadWeights);
        }
        Self::build(faces, Some(weights))
    }

    fn build(faces: &[i32], weights: Option<&[f64]>) -> Result<Self> {
        Limit::Faces.check(faces.len() as u64)?;
        let weight = |i: usize| weights.map_or(1.0, |weights| weights[i]);
        let total: f64 = (0..faces.len()).map(weight).sum();
        let mut sums = std::collections::BTreeMap::new();
        for (i, &face) in faces.iter().enumerate().filter(|&(i, _)| weight(i) > 0.0) {
            *sums.entry(face).or_insert(0.0) += weight(i);
        }
        let distinct: Vec<_> = sums.into_iter().map(|(face, sum)| (face, sum / total)).collect();
        let add_up = |sum: &mut f64, (_, prob): &(i32, f64)| {
            *sum += prob;
            Some(*sum)
        };
        Ok(Self {
            faces: faces.to_vec(),
            weights: weights.map(<[f64]>::to_vec),
            at_most: distinct.iter().scan(0.0, add_up).collect(),
            distinct,
            number: 0,
            on_wheel: faces.to_vec(),
        })
    }

    /// The faces as given.
    pub fn faces(&self) -> &[i32] {
        &self.faces
    }

    /// Their weights as given, if any were.
    pub fn weights(&self) -> Option<&[f64]> {
        self.weights.as_deref()
    }

    /// Each different face that can come up, with its probability, in increasing order.
    pub fn distinct(&self) -> &[(i32, f64)] {
        &self.distinct
    }

    /// Its position in [`super::Spinners::all`].
    pub fn number(&self) -> usize {
        self.number
    }

    #[inline]
    pub(crate) fn on_wheel(&self) -> &[i32] {
        &self.on_wheel
    }

    /// The lowest face that has a chance of more than `share` at or below it.
    pub(crate) fn quantile(&self, share: f64) -> i32 {
        let below_highest = &self.at_most[..self.at_most.len() - 1];
        self.distinct[below_highest.partition_point(|&sum| sum <= share)].0
    }

    /// The shares below 1 at which [`Self::quantile`] changes.
    pub(super) fn cuts(&self) -> impl Iterator<Item = f64> + '_ {
        self.at_most[..self.at_most.len() - 1].iter().copied().filter(|&share| share < 1.0)
    }

    /// Whether `face` can come up.
    pub fn has(&self, face: i32) -> bool {
        self.distinct.binary_search_by_key(&face, |&(face, _)| face).is_ok()
    }
}
