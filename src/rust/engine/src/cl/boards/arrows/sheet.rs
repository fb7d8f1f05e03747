//! The board as a picture, and what it costs an arrow to pass each point of it.

use super::curve::Curve;
use super::point::Point;
use crate::cl::rules::Board;
use crate::{memory, Result};

/// Half the width of an arrow's shaft, as a share of the length of its head.
pub(super) const SHAFT: f64 = 0.19;

// The costs of one square's length of arrow.
const IN_A_CIRCLE: f64 = 500.0;
const NEAR_A_CIRCLE: f64 = 3.0;
const OFF_THE_BOARD: f64 = 35.0;
const OVER_A_NUMBER: f64 = 7.0;
const ACROSS_AN_ARROW: f64 = 2.0;
const ALONG_AN_ARROW: f64 = 28.0;
const ACROSS_A_HEAD: f64 = 20.0;

/// Arrows keep this many cells of [`Sheet::traffic`] apart.
const REACH: f64 = 4.0;

/// How much arrow is near a point: in all, near a head, and by direction (the sums of the products
/// of the coordinates of the arrows' headings).
#[derive(Clone, Copy, Default)]
struct Traffic {
    heads: f32,
    xx: f32,
    xy: f32,
    yy: f32,
}

pub(super) struct Sheet {
    n_cols: u32,
    n_rows: u32,
    /// The size of arrows, which keep much the same size on the page whatever the size of a square.
    pub scale: f64,
    /// The length of an arrow's head.
    pub head: f64,
    /// The radius of a circle. Small squares give more of their room to it.
    pub radius: f64,
    /// Whether a jump starts or ends on each square.
    circles: Vec<bool>,
    /// A fine grid over the board and a margin, row by row.
    traffic: Vec<Traffic>,
    cell: f64,
    width: usize,
}

impl Sheet {
    pub fn new(board: &Board, n_cols: u32) -> Result<Self> {
        let n_rows = board.last() / n_cols;
        let side = f64::from(n_rows.max(n_cols));
        let root = (side / side.clamp(7.0, 16.0)).sqrt();
        let scale = root * root.sqrt();
        let mut circles = memory::filled(false, board.last() as usize + 1)?;
        for (from, to) in board.jumps() {
            (circles[from as usize], circles[to as usize]) = (true, true);
        }
        let cell = 0.1 * scale;
        let n_cells = |squares: u32| (f64::from(squares + 2) / cell) as usize + 1;
        Ok(Self {
            n_cols,
            n_rows,
            scale,
            head: 0.34 * scale,
            radius: if side <= 16.0 { 0.3 } else { 0.38 },
            circles,
            traffic: memory::filled(Traffic::default(), n_cells(n_cols) * n_cells(n_rows))?,
            cell,
            width: n_cells(n_cols),
        })
    }

    pub fn is_strip(&self) -> bool {
        self.n_rows == 1 || self.n_cols == 1
    }

    pub fn middle(&self, square: u32) -> Point {
        let Some(before) = square.checked_sub(1) else { return Point { x: 0.0, y: 1.0 } };
        let (row, along) = (before / self.n_cols, before % self.n_cols);
        let column = if row % 2 == 0 { along + 1 } else { self.n_cols - along };
        Point { x: column.into(), y: (row + 1).into() }
    }

    /// The square that a point lies in, if any, and how far it is from the middle.
    fn square_at(&self, point: Point) -> Option<(u32, f64)> {
        let (column, row) = ((point.x + 0.5) as u32, (point.y + 0.5) as u32);
        let square = match (column, row) {
            (0, 1) if self.circles[0] => 0,
            _ if column == 0 || row == 0 || column > self.n_cols || row > self.n_rows => {
                return None
            }
            _ if row % 2 == 1 => (row - 1) * self.n_cols + column,
            _ => row * self.n_cols + 1 - column,
        };
        Some((square, (point - Point { x: column.into(), y: row.into() }).length()))
    }

    fn cell_at(&self, x: f64, y: f64) -> Option<usize> {
        let (column, row) = (((x + 0.5) / self.cell) as usize, ((y + 0.5) / self.cell) as usize);
        Some(row * self.width + column).filter(|&i| column < self.width && i < self.traffic.len())
    }

    fn is_head(&self, curve: &Curve, point: Point) -> bool {
        (point - curve.end).length() < self.radius + self.head
    }

    /// Adds a curve to the traffic, so many times.
    pub fn mark(&mut self, curve: &Curve, weight: f64) {
        for piece in 0..curve.detour.len() {
            for (point, step) in curve.samples(piece, Curve::around(&curve.detour, piece)) {
                let (heading, heads) = (step.unit(), f64::from(self.is_head(curve, point)));
                // Along a straight arrow, these add up to about 1.
                let amount = weight * step.length() / (REACH * self.cell);
                for (across, up) in (-3..=3).flat_map(|i| (-3..=3).map(move |j| (i, j))) {
                    let near = 1.0 - f64::from(across * across + up * up) / (REACH * REACH);
                    let x = point.x + f64::from(across) * self.cell;
                    if let Some(i) = self.cell_at(x, point.y + f64::from(up) * self.cell) {
                        let (sum, amount) = (&mut self.traffic[i], amount * near * near);
                        sum.heads += (amount * heads) as f32;
                        sum.xx += (amount * heading.x * heading.x) as f32;
                        sum.xy += (amount * heading.x * heading.y) as f32;
                        sum.yy += (amount * heading.y * heading.y) as f32;
                    }
                }
            }
        }
    }

    /// What it costs a curve to take a short `step` at `point`.
    pub fn cost(&self, curve: &Curve, point: Point, step: Point) -> f64 {
        let ground = match self.square_at(point) {
            None => OFF_THE_BOARD,
            Some((square, distance)) if curve.squares.contains(&square) => {
                if distance < self.radius {
                    return 0.0;
                }
                0.0
            }
            Some((square, distance)) if self.circles[square as usize] => {
                let gap = distance - (self.radius + SHAFT * self.head + 0.03).min(0.5);
                if gap < 0.0 {
                    IN_A_CIRCLE * (0.5 - gap)
                } else {
                    NEAR_A_CIRCLE * (1.0 - gap / 0.12).max(0.0)
                }
            }
            Some((_, distance)) => OVER_A_NUMBER * (1.0 - distance / (self.radius + 0.03)).max(0.0),
        };
        let length = step.length();
        let traffic = self.cell_at(point.x, point.y).map_or(0.0, |i| {
            let Traffic { heads, xx, xy, yy } = self.traffic[i];
            let [heads, xx, xy, yy] = [heads, xx, xy, yy].map(f64::from);
            let along = xx * step.x * step.x + 2.0 * xy * step.x * step.y + yy * step.y * step.y;
            let across = if self.is_head(curve, point) { ACROSS_A_HEAD } else { ACROSS_AN_ARROW };
            ACROSS_A_HEAD * heads + across * (xx + yy) + ALONG_AN_ARROW * along / (length * length)
        });
        // Arrows that cross on a number are hidden by it.
        (ground + traffic * (1.0 + ground.min(OVER_A_NUMBER) / 2.0)) * length
    }
}
