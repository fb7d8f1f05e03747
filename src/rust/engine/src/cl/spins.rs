//! Where spins come from. A spin is a position in the spinner's list of faces.

use super::dealer::Dealer;
use super::Setup;
use crate::stream::{take_digit, Stream};

/// A source of spins. One that gives them all in order of play needs only `next_spin`.
pub trait Spins {
    /// The rounds that one deal lasts.
    #[inline]
    fn spins_per_hand(&self) -> u32 {
        u32::MAX
    }

    /// A hand for the next seat.
    #[inline]
    fn deal(&mut self) -> u32 {
        0
    }

    /// The first spin of a turn, for the player who holds `hand`.
    #[inline]
    fn first_spin(&mut self, _hand: &mut u32) -> Option<u32> {
        self.next_spin()
    }

    /// A later spin of a turn, or `None` if there are no more.
    fn next_spin(&mut self) -> Option<u32>;
}

/// Spins from ChaCha streams, in the layout that [`crate::stream`] documents.
pub struct Hands<'a> {
    dealer: &'a Dealer,
    stream: Stream,
    /// The stream of the later spins, its latest hand, and the spins left in that.
    later: Stream,
    later_hand: u32,
    later_left: u32,
}

impl<'a> Hands<'a> {
    /// Spins for the consecutive games of one block.
    pub fn new(setup: &'a Setup, stream: Stream) -> Self {
        let (dealer, later) = (&setup.course.spinner.dealer, stream.companion());
        Self { dealer, stream, later, later_hand: 0, later_left: 0 }
    }
}

impl Spins for Hands<'_> {
    #[inline(always)]
    fn spins_per_hand(&self) -> u32 {
        self.dealer.spins_per_hand
    }

    #[inline(always)]
    fn deal(&mut self) -> u32 {
        self.dealer.deal(&mut self.stream)
    }

    #[inline(always)]
    fn first_spin(&mut self, hand: &mut u32) -> Option<u32> {
        Some(take_digit(hand, self.dealer.n_faces))
    }

    #[inline(always)]
    fn next_spin(&mut self) -> Option<u32> {
        if self.later_left == 0 {
            self.later_hand = self.dealer.deal(&mut self.later);
            self.later_left = self.dealer.spins_per_hand;
        }
        self.later_left -= 1;
        Some(take_digit(&mut self.later_hand, self.dealer.n_faces))
    }
}

/// Spins in order of play, from the caller's own generator or from a list to replay.
pub struct InOrder<I>(pub I);

impl<I: Iterator<Item = u32>> Spins for InOrder<I> {
    #[inline]
    fn next_spin(&mut self) -> Option<u32> {
        self.0.next()
    }
}
