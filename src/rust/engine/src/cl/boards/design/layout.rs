//! Where the jumps lie, and how good that looks.

use super::geometry::{Grid, Line, Point};
use crate::cl::rules::{Jump, JumpKind};
use crate::stream::Stream;

/// How far a layout is from one that could be printed. Lower is better.
#[derive(Clone, Copy, Debug, Default)]
struct Score {
    /// Jumps along a row, and chutes from the last square.
    misplaced: i32,
    crossings: i32,
    /// Penalty points for clutter and for awkward shapes.
    penalty: i32,
}

impl Score {
    fn add(&mut self, other: Self, sign: i32) {
        self.misplaced += sign * other.misplaced;
        self.crossings += sign * other.crossings;
        self.penalty += sign * other.penalty;
    }
}

/// Jumps on different squares. Jump *j* joins `ends[2j]` and `ends[2j + 1]`, in either order.
#[derive(Clone)]
pub(super) struct Layout {
    grid: Grid,
    /// The ladders come first.
    n_ladders: usize,
    ends: Vec<Point>,
    /// The end that lies on each square.
    owner: Vec<Option<usize>>,
    /// The number of rows that each jump would best span.
    heights: Vec<i32>,
    score: Score,
    /// The score before the latest change, and the ends that it moved, with their old places.
    undo: (Score, Vec<(usize, Point)>),
}

/// A shop's board has a long jump or two, and many short ones.
fn preferred_height(rank: usize, n_rows: i32) -> i32 {
    const TENTHS_OF_BOARD: [i32; 10] = [3, 2, 5, 2, 1, 4, 2, 3, 1, 2];
    ((TENTHS_OF_BOARD[rank % 10] * n_rows.clamp(7, 14) + 5) / 10).min(n_rows - 1)
}

impl Layout {
    /// Puts the ends on any squares. There must be enough of them.
    pub fn random(grid: Grid, n_ladders: usize, n_chutes: usize, stream: &mut Stream) -> Self {
        let mut squares: Vec<i32> = (1..=grid.last()).collect();
        stream.shuffle(&mut squares);
        squares.truncate(2 * (n_ladders + n_chutes));
        let mut owner = vec![None; grid.last() as usize + 1];
        squares.iter().enumerate().for_each(|(end, &square)| owner[square as usize] = Some(end));
        let ranks = (0..n_ladders).chain(0..n_chutes);
        let mut layout = Self {
            grid,
            n_ladders,
            ends: squares.into_iter().map(|square| grid.point(square)).collect(),
            owner,
            heights: ranks.map(|rank| preferred_height(rank, grid.n_rows)).collect(),
            score: Score::default(),
            undo: Default::default(),
        };
        for jump in 0..layout.n_jumps() {
            layout.score.add(layout.score_among(jump, 0..jump), 1);
        }
        layout
    }

    pub fn n_jumps(&self) -> usize {
        self.heights.len()
    }

    /// The jumps, which make a valid board if there are no [`Self::faults`].
    pub fn jumps(&self) -> impl Iterator<Item = Jump> + '_ {
        (0..self.n_jumps()).map(|jump| {
            let Line(from, to) = self.line(jump);
            Jump { from: self.grid.square(from), to: self.grid.square(to), kind: None }
        })
    }

    /// The misplaced jumps, and the crossings beyond one for every three jumps.
    pub fn faults(&self) -> u32 {
        (self.score.misplaced + (self.score.crossings - self.n_jumps() as i32 / 3).max(0)) as u32
    }

    pub fn penalty(&self) -> i64 {
        self.score.penalty.into()
    }

    fn kind(&self, jump: usize) -> JumpKind {
        if jump < self.n_ladders {
            JumpKind::Ladder
        } else {
            JumpKind::Chute
        }
    }

    /// From the jump's start to its end.
    fn line(&self, jump: usize) -> Line {
        let (a, b) = (self.ends[2 * jump], self.ends[2 * jump + 1]);
        if (a.y < b.y) == (self.kind(jump) == JumpKind::Ladder) {
            Line(a, b)
        } else {
            Line(b, a)
        }
    }

    /// The score of one jump's shape, and of how it lies with each of `others`.
    fn score_among(&self, jump: usize, others: impl Iterator<Item = usize>) -> Score {
        let line = self.line(jump);
        let (width, height) = ((line.0.x - line.1.x).abs(), (line.0.y - line.1.y).abs());
        let from_last = self.grid.square(line.0) == self.grid.last();
        let mut score = Score {
            misplaced: i32::from(height == 0 || from_last),
            crossings: 0,
            penalty: 14 * (height - self.heights[jump]).abs()
                + 12 * (width - height).max(0).pow(2)
                + i32::from(width == 0) * if height == 1 { 25 } else { 9 },
        };
        for other in others.filter(|&other| line.gap(self.line(other)) <= 2) {
            let crosses = line.crosses(self.line(other));
            score.crossings += i32::from(crosses);
            score.penalty += 10 * i32::from(crosses)
                + clutter(line, self.line(other), self.kind(jump) == self.kind(other));
        }
        score
    }

    /// Makes one random change: it moves one end, or both, nearby or to anywhere.
    /// Returns false if that came to nothing.
    pub fn change(&mut self, stream: &mut Stream) -> bool {
        self.undo.0 = self.score;
        self.undo.1.clear();
        let end = stream.index(self.ends.len());
        let (this, other) = (self.ends[end], self.ends[end ^ 1]);
        let anywhere = self.grid.point(1 + stream.index(self.grid.last() as usize) as i32);
        let kind = stream.below(8);
        let mut up_to = |most: i32| stream.index(2 * most as usize + 1) as i32 - most;
        let (x, y) = (up_to(2), up_to(2));
        let shift = |point: Point, x, y| Point { x: point.x + x, y: point.y + y };
        let (this, other) = match kind {
            0..=2 => (shift(this, x, y), other),
            3 => (anywhere, other),
            4 => (shift(this, x, y), shift(other, x, y)),
            _ => {
                let height = self.heights[end / 2].max(1);
                (anywhere, shift(anywhere, up_to(height), height))
            }
        };
        if self.grid.contains(this) && self.grid.contains(other) {
            self.move_end(end, this);
            self.move_end(end ^ 1, other);
        }
        !self.undo.1.is_empty()
    }

    /// Takes back the latest change.
    pub fn undo(&mut self) {
        self.score = self.undo.0;
        while let Some((end, point)) = self.undo.1.pop() {
            self.swap(end, point);
        }
    }

    fn move_end(&mut self, end: usize, point: Point) {
        if self.ends[end] == point {
            return;
        }
        let displaced = self.owner[self.grid.square(point) as usize];
        let (first, second) = (end / 2, displaced.map(|end| end / 2).filter(|&j| j != end / 2));
        let rescore = |layout: &mut Self, sign| {
            let others = (0..layout.n_jumps()).filter(|&other| other != first);
            layout.score.add(layout.score_among(first, others.clone()), sign);
            if let Some(second) = second {
                let others = others.filter(|&other| other != second);
                layout.score.add(layout.score_among(second, others), sign);
            }
        };
        rescore(self, -1);
        self.undo.1.push((end, self.ends[end]));
        self.swap(end, point);
        rescore(self, 1);
    }

    /// Puts `end` on `point`. An end that was there takes its old place.
    fn swap(&mut self, end: usize, point: Point) {
        let old = std::mem::replace(&mut self.ends[end], point);
        self.owner.swap(self.grid.square(old) as usize, self.grid.square(point) as usize);
        if let Some(displaced) = self.owner[self.grid.square(old) as usize] {
            self.ends[displaced] = old;
        }
    }
}

/// Penalty points for two jumps that hide each other's ends, or crowd each other.
fn clutter(a: Line, b: Line, same_kind: bool) -> i32 {
    let hidden = [a.passes(b.0), a.passes(b.1), b.passes(a.0), b.passes(a.1)];
    let crowding = |p: Point, q: Point| match p.squared_distance(q) {
        1 => 5,
        2 => 2,
        _ => 0,
    };
    let ends = crowding(a.0, b.0) + crowding(a.0, b.1) + crowding(a.1, b.0) + crowding(a.1, b.1);
    let starts = if same_kind { (9 - a.0.squared_distance(b.0)).max(0) } else { 0 };
    40 * hidden.into_iter().map(i32::from).sum::<i32>() + ends + 2 * starts
}
