//! The middle line of an arrow.
//!
//! The straight line between its two squares is cut into equal pieces. The curve leaves it
//! sideways, by a quadratic spline with a control value for each piece, so it is always smooth.

use super::point::Point;
use super::sheet::Sheet;

/// The greatest distance between two points at which a curve's cost is taken.
const SPACING: f64 = 0.16;

pub(super) struct Curve {
    /// Where the jump starts and ends.
    pub squares: [u32; 2],
    pub start: Point,
    pub end: Point,
    /// The way along one piece, and one unit to the left of it.
    along: Point,
    left: Point,
    /// The control values that it would have on an empty board: a wave for a chute, and zeros for
    /// a ladder.
    pub ideal: Vec<f64>,
    /// What is added to those.
    pub detour: Vec<f64>,
    n_samples: usize,
}

impl Curve {
    pub fn plain((from, to): (u32, u32), sheet: &Sheet) -> Self {
        let (start, end) = (sheet.middle(from), sheet.middle(to));
        let length = (end - start).length();
        let n_pieces = ((length / (0.7 * sheet.scale.max(1.0))).ceil() as usize).clamp(2, 24);
        let n_bends = (n_pieces as f64 / 2.6).round().max(2.0);
        let height = if to < from { (0.11 * length).min(0.3 * sheet.scale) } else { 0.0 };
        let wave = |piece: usize| {
            let phase = n_bends * (piece as f64 + 0.5) / n_pieces as f64;
            let side = if phase % 2.0 < 1.0 { height } else { -height };
            side * 4.0 * phase.fract() * (1.0 - phase.fract())
        };
        Self {
            squares: [from, to],
            start,
            end,
            along: (end - start) * (1.0 / n_pieces as f64),
            left: (end - start).unit().left(),
            ideal: (0..n_pieces).map(wave).collect(),
            detour: vec![0.0; n_pieces],
            n_samples: (length / n_pieces as f64 / SPACING).ceil() as usize,
        }
    }

    pub fn is_chute(&self) -> bool {
        self.squares[1] < self.squares[0]
    }

    /// The distance between its ends.
    pub fn length(&self) -> f64 {
        (self.end - self.start).length()
    }

    /// The three of `values` that shape a piece. Mirror images pin the curve's ends.
    pub fn around(values: &[f64], piece: usize) -> [f64; 3] {
        let own = values[piece];
        let before = if piece == 0 { -own } else { values[piece - 1] };
        [before, own, values.get(piece + 1).map_or(-own, |&after| after)]
    }

    /// The point at `share` of a piece that has this `detour`, and the way along the piece there.
    fn at(&self, piece: usize, detour: [f64; 3], share: f64) -> (Point, Point) {
        let ideal = Self::around(&self.ideal, piece);
        let [a, b, c] = [ideal[0] + detour[0], ideal[1] + detour[1], ideal[2] + detour[2]];
        let (slope, bend) = (b - a, a - 2.0 * b + c);
        let aside = 0.5 * (a + b) + share * (slope + 0.5 * share * bend);
        let point = self.start + self.along * (piece as f64 + share) + self.left * aside;
        (point, self.along + self.left * (slope + share * bend))
    }

    /// Points along a piece that has this `detour`, each with the short step that it stands for.
    pub fn samples(
        &self,
        piece: usize,
        detour: [f64; 3],
    ) -> impl Iterator<Item = (Point, Point)> + '_ {
        let share = 1.0 / self.n_samples as f64;
        (0..self.n_samples).map(move |i| {
            let (point, way) = self.at(piece, detour, (i as f64 + 0.5) * share);
            (point, way * share)
        })
    }

    /// Enough points to draw it.
    pub fn line(&self) -> Vec<Point> {
        let n_pieces = self.ideal.len();
        if self.ideal.iter().chain(&self.detour).all(|&value| value == 0.0) {
            return vec![self.start, self.end];
        }
        let n_each = if n_pieces > 12 { 3 } else { 5 };
        let point = |i: usize| {
            let (piece, share) = (i / n_each, (i % n_each) as f64 / n_each as f64);
            self.at(piece, Self::around(&self.detour, piece), share).0
        };
        (0..n_pieces * n_each).map(point).chain([self.end]).collect()
    }

    /// In place of [`Self::line`] on a board of one row or column, which has no room inside.
    /// Ladders arch on one side, and chutes on the other.
    pub fn arch(&self) -> Vec<Point> {
        let height = 0.65 * self.length().sqrt();
        let point = |i: u32| {
            let t = f64::from(i) / 40.0;
            let ahead = (self.end - self.start) * (t * t * (3.0 - 2.0 * t));
            self.start + ahead + self.left * (4.0 * height * t * (1.0 - t))
        };
        (0..=40).map(point).collect()
    }
}
