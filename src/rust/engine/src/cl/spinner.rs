//! A spinner: equally likely faces.

use crate::stream::Uniform;
use crate::{Limit, Result};

/// A valid spinner.
#[derive(Clone, Debug)]
pub struct Spinner {
    faces: Vec<i32>,
    distinct: Vec<(i32, f64)>,
}

impl Spinner {
    /// Takes the faces in the user's order, repeats included.
    pub fn new(faces: &[i32]) -> Result<Self> {
        Limit::Faces.check(faces.len() as u64)?;
        let mut sorted = faces.to_vec();
        sorted.sort_unstable();
        let mut distinct: Vec<(i32, f64)> = Vec::new();
        for face in sorted {
            match distinct.last_mut() {
                Some((last, count)) if *last == face => *count += 1.0,
                _ => distinct.push((face, 1.0)),
            }
        }
        distinct.iter_mut().for_each(|(_, count)| *count /= faces.len() as f64);
        Ok(Self { faces: faces.to_vec(), distinct })
    }

    /// The faces as given.
    pub fn faces(&self) -> &[i32] {
        &self.faces
    }

    /// Each different face with its probability, in increasing order.
    pub fn distinct(&self) -> &[(i32, f64)] {
        &self.distinct
    }

    /// The spins in a hand, and the range of its word: see [`crate::stream`].
    pub(crate) fn hand(&self) -> (u32, Uniform) {
        let k = self.faces.len() as u32;
        let fitting = |spins| Some((spins, k.checked_pow(spins).filter(|&n| n <= 1 << 26)?));
        let (spins, range) = [12, 9, 6, 4, 3, 2].into_iter().find_map(fitting).unwrap_or((1, k));
        (spins, Uniform::new(range))
    }
}
