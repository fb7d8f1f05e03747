//! Where spins come from.

use super::Setup;
use crate::stream::{take_digit, Stream, Uniform};
use crate::{memory, Result};

/// A source of spins.
pub trait Spins {
    /// Called before each round of a game, counting from 1.
    fn begin_round(&mut self, _round: u32) {}

    /// The next face for the player in `seat`, or `None` if there are no more.
    fn spin(&mut self, seat: usize) -> Option<i32>;
}

/// Spins from a ChaCha stream, in the layout that [`crate::stream`] documents.
pub struct Hands<'a> {
    faces: &'a [i32],
    stream: Stream,
    uniform: Uniform,
    spins_per_hand: u32,
    spins_left: u32,
    hands: Vec<u32>,
}

impl<'a> Hands<'a> {
    /// Spins for the consecutive games of one block.
    pub fn new(setup: &'a Setup, stream: Stream) -> Result<Self> {
        let spinner = &setup.course.spinner;
        let (spins_per_hand, uniform) = spinner.hand();
        let hands = memory::filled(0, setup.n_players)?;
        Ok(Self { faces: spinner.faces(), stream, uniform, spins_per_hand, spins_left: 0, hands })
    }
}

impl Spins for Hands<'_> {
    #[inline]
    fn begin_round(&mut self, round: u32) {
        if round == 1 || self.spins_left == 0 {
            self.hands.fill_with(|| self.stream.word(self.uniform));
            self.spins_left = self.spins_per_hand;
        }
        self.spins_left -= 1;
    }

    #[inline]
    fn spin(&mut self, seat: usize) -> Option<i32> {
        Some(self.faces[take_digit(&mut self.hands[seat], self.faces.len() as u32) as usize])
    }
}

/// Spins from the caller's own generator, one call of `draw` a turn.
pub struct Drawn<'a, F> {
    faces: &'a [i32],
    draw: F,
}

impl<'a, F: FnMut(usize) -> usize> Drawn<'a, F> {
    /// `draw(n)` must return a number in `0..n`.
    pub fn new(setup: &'a Setup, draw: F) -> Self {
        Self { faces: setup.course.spinner.faces(), draw }
    }
}

impl<F: FnMut(usize) -> usize> Spins for Drawn<'_, F> {
    #[inline]
    fn spin(&mut self, _seat: usize) -> Option<i32> {
        Some(self.faces[(self.draw)(self.faces.len())])
    }
}

/// Given faces, in order of play.
pub struct Replay<'a>(pub &'a [i32]);

impl Spins for Replay<'_> {
    fn spin(&mut self, _seat: usize) -> Option<i32> {
        let (&face, rest) = self.0.split_first()?;
        self.0 = rest;
        Some(face)
    }
}
