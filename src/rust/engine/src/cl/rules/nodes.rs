//! Numbers for all that one player can be doing, and the graph of spins between them.
//!
//! Between turns a player is in a *place*: a square, or a *rest*, which is a square with a turn
//! to miss. A square's number is its own, and the rests come after the last square. A *node*
//! is a place, or else a square in the middle of a turn, with its stage.

use super::{After, Course, Move, Turn};

/// Where a spin leads in the graph, which is the same from any start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Node(u32),
    /// The turn ends on the player's own start.
    Home,
    /// The turn ends where it began.
    Began,
}

/// In place of a spinner's faces: a missed turn goes one way.
const MISSED: &[(i32, f64)] = &[(0, 1.0)];

impl Course {
    /// The number of places, the last square included.
    #[inline]
    pub fn n_places(&self) -> u32 {
        self.last() + 1 + self.rests.len() as u32
    }

    /// The square of each rest, in order.
    pub fn rests(&self) -> &[u32] {
        &self.rests
    }

    #[inline]
    pub(crate) fn is_rest(&self, node: u32) -> bool {
        node > self.last() && node < self.n_places()
    }

    /// The rest on `square`, which must have one.
    pub(crate) fn rest_on(&self, square: u32) -> u32 {
        self.last() + 1 + self.rests.partition_point(|&rest| rest < square) as u32
    }

    /// Adds what each rest has to what its square has, and leaves only the squares.
    pub(crate) fn fold_rests(&self, by_place: &mut Vec<f64>) {
        let size = self.last() as usize + 1;
        for (rest, &square) in self.rests.iter().enumerate() {
            by_place[square as usize] += by_place[size + rest];
        }
        by_place.truncate(size);
    }

    pub(crate) fn n_nodes(&self) -> usize {
        self.n_stages() as usize * (self.last() as usize + 1) + self.rests.len()
    }

    /// The square and the stage of a node.
    #[inline(always)]
    pub(crate) fn split(&self, node: u32) -> (u32, u32) {
        let size = self.last() + 1;
        match node.checked_sub(self.n_places()) {
            _ if node < size => (node, 0),
            None => (self.rests[(node - size) as usize], 0),
            Some(later) => (later % size, later / size + 1),
        }
    }

    #[inline(always)]
    pub(crate) fn square_of(&self, node: u32) -> u32 {
        self.split(node).0
    }

    /// The node of a player who is on `square` after a spin.
    #[inline(always)]
    pub(crate) fn node_after(&self, square: u32, after: After) -> u32 {
        match after {
            After::Ends => square,
            After::Misses => self.rest_on(square),
            After::Again(turn) => self.n_places() + (turn.stage - 1) * (self.last() + 1) + square,
        }
    }

    /// The faces that `seat` can spin from a node whose square is not the last, with their
    /// chances. A rest has one, which [`Self::next`] ignores.
    #[inline(always)]
    pub(crate) fn faces(&self, seat: usize, node: u32) -> &[(i32, f64)] {
        if self.is_rest(node) {
            MISSED
        } else {
            self.spinners.of(seat, self.square_of(node)).distinct()
        }
    }

    /// [`Self::spin`] from such a node, for a player with this `home` whose turn `began` there.
    #[inline(always)]
    pub(crate) fn follow(&self, [home, began]: [u32; 2], node: u32, face: i32) -> (Move, u32) {
        let (square, stage) = self.split(node);
        if self.is_rest(node) {
            return (Move::to(square), square);
        }
        let (step, after) = self.spin(Turn { home, began, square, stage }, face);
        (step, self.node_after(step.square, after))
    }

    /// The same for any player.
    #[inline(always)]
    pub(crate) fn next(&self, node: u32, face: i32) -> (Move, Next) {
        // These two are no squares, so a move to either can only be a streak's.
        const HOME: u32 = u32::MAX;
        const BEGAN: u32 = u32::MAX - 1;
        match self.follow([HOME, BEGAN], node, face) {
            (step, HOME) => (step, Next::Home),
            (step, BEGAN) => (step, Next::Began),
            (step, node) => (step, Next::Node(node)),
        }
    }
}
