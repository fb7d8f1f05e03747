//! Numbers for all that one player can be doing, and the graph of spins between them.
//!
//! Between turns a player is in a *place*: a spot (see `own.rs`), or a *rest*, which is a spot with
//! a turn to miss. A spot's number is its own, and the rests come after them. A *node* is a
//! place, or else a spot in the middle of a turn, with its stage.

use super::{After, Course, Move, Turn};

/// Where a spin leads in the graph, which is the same for all players of one kind.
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
        self.n_spots() + self.rests.len() as u32
    }

    #[inline]
    pub(crate) fn has_rests(&self) -> bool {
        !self.rests.is_empty()
    }

    /// Whether a player there has a turn to miss.
    #[inline]
    pub fn is_rest(&self, node: u32) -> bool {
        node >= self.n_spots() && node < self.n_places()
    }

    /// The rest on `spot`, which must have one.
    pub(crate) fn rest_on(&self, spot: u32) -> u32 {
        self.n_spots() + self.rests.partition_point(|&rest| rest < spot) as u32
    }

    /// Adds what each rest has to what its spot has, and leaves only the spots.
    pub(crate) fn fold_rests(&self, by_place: &mut Vec<f64>) {
        let size = self.n_spots() as usize;
        for (rest, &spot) in self.rests.iter().enumerate() {
            by_place[spot as usize] += by_place[size + rest];
        }
        by_place.truncate(size);
    }

    /// Adds what each place has to what its square has, and leaves only the squares.
    pub(crate) fn fold_places(&self, by_place: &mut Vec<f64>) {
        for place in self.last() + 1..self.n_places() {
            by_place[self.square_of(place) as usize] += by_place[place as usize];
        }
        by_place.truncate(self.last() as usize + 1);
    }

    pub(crate) fn n_nodes(&self) -> usize {
        self.n_stages() as usize * self.n_spots() as usize + self.rests.len()
    }

    /// The spot and the stage of a node.
    #[inline(always)]
    pub(crate) fn split(&self, node: u32) -> (u32, u32) {
        let size = self.n_spots();
        match node.checked_sub(self.n_places()) {
            _ if node < size => (node, 0),
            None => (self.rests[(node - size) as usize], 0),
            Some(later) => (later % size, later / size + 1),
        }
    }

    /// The spot of a node.
    #[inline(always)]
    pub fn spot_of(&self, node: u32) -> u32 {
        self.split(node).0
    }

    #[inline(always)]
    pub(crate) fn square_of(&self, node: u32) -> u32 {
        if node <= self.last() {
            return node;
        }
        self.put_on(self.spot_of(node)).square
    }

    /// The node of a player who is on `spot` after a spin.
    #[inline(always)]
    pub(crate) fn node_after(&self, spot: u32, after: After) -> u32 {
        match after {
            After::Ends => spot,
            After::Misses => self.rest_on(spot),
            After::Again(turn) => self.n_places() + (turn.stage - 1) * self.n_spots() + spot,
        }
    }

    /// Each [`Self::way`] in which `seat` can go on from a node whose square is not the last, with
    /// its chance. A rest has one, which [`Self::next`] ignores.
    #[inline(always)]
    pub(crate) fn ways(&self, seat: usize, node: u32) -> &[(i32, f64)] {
        let spot = self.spot_of(node);
        match &self.own {
            _ if self.is_rest(node) => MISSED,
            None => self.spinners.of(seat, spot).distinct(),
            Some(own) => {
                &own.ways[self.spinners.kind_of(seat) * self.n_spots() as usize + spot as usize]
            }
        }
    }

    /// [`Self::spin`] from such a node, for a player with this `home` whose turn `began` there.
    #[inline(always)]
    pub(crate) fn follow(&self, [home, began]: [u32; 2], node: u32, way: i32) -> (Move, u32) {
        let (spot, stage) = self.split(node);
        if self.is_rest(node) {
            return (self.put_on(spot), spot);
        }
        let (step, after) = self.spin(Turn { home, began, spot, stage }, way);
        (step, self.node_after(step.spot, after))
    }

    /// The same for any player of one kind.
    #[inline(always)]
    pub(crate) fn next(&self, kind: usize, node: u32, way: i32) -> (Move, Next) {
        // These two are no squares, so a move to either can only be a streak's.
        const HOME: u32 = u32::MAX;
        const BEGAN: u32 = u32::MAX - 1;
        // With a memory, the way back to the start can lead somewhere new.
        let home = if self.has_memories() { self.rules.start.of(kind) } else { HOME };
        match self.follow([home, BEGAN], node, way) {
            (step, HOME) => (step, Next::Home),
            (step, BEGAN) => (step, Next::Began),
            (step, node) => (step, Next::Node(node)),
        }
    }
}
