//! The arrows in a picture of a board.
//!
//! Each arrow takes the cheapest curve that [`route`] finds, at the costs in [`sheet`]. Only
//! arithmetic and square roots are used, so every computer draws the same arrows.

mod curve;
mod point;
mod route;
mod sheet;

pub use point::Point;

use crate::cl::rules::Board;
use crate::{Progress, Result};
use curve::Curve;
use sheet::Sheet;

/// The search keeps this many curves for each arrow, unless that would take more than [`EFFORT`].
const WIDEST_SEARCH: usize = 50;
/// The most that the curves kept, times the length of all the arrows, may come to.
const EFFORT: f64 = 12_000.0;

/// One jump's arrow.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    /// The square on which it starts.
    pub from: u32,
    /// Its corners, in order. It runs from the middle of that square to the circle where it ends.
    pub outline: Vec<Point>,
}

/// What a picture of a board draws over its squares.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrows {
    /// The radius of the circle around each end of a jump.
    pub radius: f64,
    /// The longest come first, so that they are drawn under the short ones.
    pub arrows: Vec<Arrow>,
}

/// The arrows of a board that has `n_cols` squares in each row. A square is one unit wide, square
/// 1 has its middle at (1, 1), and square 0 lies to its left.
pub fn arrows(board: &Board, n_cols: u32, progress: &mut Progress) -> Result<Arrows> {
    let mut sheet = Sheet::new(board, n_cols)?;
    let mut curves: Vec<_> = board.jumps().map(|jump| Curve::plain(jump, &sheet)).collect();
    // A short arrow has the least freedom, so it chooses first.
    curves.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let total: f64 = curves.iter().map(Curve::length).sum();
    let width = ((EFFORT / total) as usize).min(WIDEST_SEARCH);
    // A board with more arrows than that has no room between them.
    if width >= 4 && !sheet.is_strip() {
        curves.iter().for_each(|curve| sheet.mark(curve, 0.3));
        // Each arrow chooses again once the others have, unless there are too many for that.
        for weight in [0.3, 1.0].into_iter().take(if width >= 16 { 2 } else { 1 }) {
            for curve in &mut curves {
                sheet.mark(curve, -weight);
                route::improve(curve, &sheet, width, progress)?;
                sheet.mark(curve, 1.0);
            }
        }
    }
    let arrow = |curve: &Curve| {
        let line = if sheet.is_strip() { curve.arch() } else { curve.line() };
        Arrow { from: curve.squares[0], outline: outline(line, &sheet) }
    };
    Ok(Arrows { radius: sheet.radius, arrows: curves.iter().rev().map(arrow).collect() })
}

/// Cuts `line` short where it comes within `reach` of its last point, and returns its new end.
fn shorten(line: &mut Vec<Point>, reach: f64) -> Point {
    let end = line[line.len() - 1];
    let mut inside = end;
    while line.len() > 1 && (line[line.len() - 1] - end).length() < reach {
        inside = line.pop().unwrap_or(end);
    }
    let outside = line[line.len() - 1];
    let (near, far) = ((inside - end).length(), (outside - end).length());
    let cut = inside + (outside - inside) * ((reach - near) / (far - near));
    if (cut - outside).length() > 1e-6 {
        line.push(cut);
    }
    cut
}

fn outline(mut line: Vec<Point>, sheet: &Sheet) -> Vec<Point> {
    let tip = shorten(&mut line, sheet.radius);
    let head = sheet.head.min(0.5 * (tip - line[0]).length());
    let neck = shorten(&mut line, head);
    let last = line.len() - 1;
    let edge = |i: usize, side: f64| {
        let ahead = if i == last { tip - neck } else { line[i + 1] - line[i.saturating_sub(1)] };
        line[i] + ahead.unit().left() * (side * head)
    };
    let left = (0..=last).map(|i| edge(i, sheet::SHAFT));
    let right = (0..=last).rev().map(|i| edge(i, -sheet::SHAFT));
    left.chain([edge(last, 0.62), tip, edge(last, -0.62)]).chain(right).collect()
}
