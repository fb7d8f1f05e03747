//! Squares as points and jumps as straight lines, in whole numbers.

/// The middle of a square: its column and its row, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn squared_distance(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }
}

/// The rows and columns of a board, whose squares zig-zag up from the bottom left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub n_rows: i32,
    pub n_cols: i32,
}

impl Grid {
    pub fn last(self) -> i32 {
        self.n_rows * self.n_cols
    }

    /// Odd rows run from right to left.
    fn zig_zag(self, along: i32, row: i32) -> i32 {
        if row % 2 == 0 {
            along
        } else {
            self.n_cols - 1 - along
        }
    }

    pub fn point(self, square: i32) -> Point {
        let y = (square - 1) / self.n_cols;
        Point { x: self.zig_zag((square - 1) % self.n_cols, y), y }
    }

    pub fn square(self, Point { x, y }: Point) -> i32 {
        y * self.n_cols + self.zig_zag(x, y) + 1
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (0..self.n_cols).contains(&x) && (0..self.n_rows).contains(&y)
    }
}

/// The line between two different points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line(pub Point, pub Point);

impl Line {
    /// Twice the signed area of the triangle with `point`.
    fn area(self, point: Point) -> i32 {
        let Self(a, b) = self;
        (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)
    }

    /// The gap between the rectangles around two lines, or at most 0 if they overlap.
    pub fn gap(self, other: Self) -> i32 {
        let along = |axis: fn(Point) -> i32| {
            let [a, b, c, d] = [self.0, self.1, other.0, other.1].map(axis);
            (a.min(b) - c.max(d)).max(c.min(d) - a.max(b))
        };
        along(|point| point.x).max(along(|point| point.y))
    }

    /// Whether the lines share a point. Lines that touch or overlap count as crossing.
    pub fn crosses(self, other: Self) -> bool {
        let straddles = |a: Self, b: Self| a.area(b.0).signum() * a.area(b.1).signum() <= 0;
        self.gap(other) <= 0 && straddles(self, other) && straddles(other, self)
    }

    /// Whether the line passes within 0.6 of a square's width of `point`.
    pub fn passes(self, point: Point) -> bool {
        let length = self.0.squared_distance(self.1);
        let beside = (self.0.squared_distance(point) - self.1.squared_distance(point)).abs();
        beside < length && 25 * self.area(point).pow(2) < 9 * length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(a: (i32, i32), b: (i32, i32)) -> Line {
        Line(Point { x: a.0, y: a.1 }, Point { x: b.0, y: b.1 })
    }

    #[test]
    fn lines_that_touch_or_overlap_cross() {
        let upright = line((0, 0), (0, 4));
        assert!(upright.crosses(line((-1, 1), (1, 2))));
        assert!(upright.crosses(line((0, 2), (3, 3))));
        assert!(upright.crosses(line((0, 3), (0, 6))));
        assert!(!upright.crosses(line((0, 5), (0, 6))));
        assert!(!upright.crosses(line((1, 3), (-1, 7))));
    }
}
