//! What is known of each lane as plain numbers, from which the games that end are read.

use chancegames_simd::{Vector, MOST_LANES};

use super::deal::Seat;
use super::deck::Deck;
use super::logs::{End, Ended, Logs};
use super::{each_lane, word_of};
use crate::cl::setup::Setup;

/// A count for each lane, in the order of [`word_of`].
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Counts([u32; MOST_LANES]);

impl Counts {
    /// Adds `(byte >> shift) & mask` for each byte of `more`.
    #[inline(always)]
    fn add<V: Vector>(&mut self, more: V, shift: u32, mask: u32) {
        for group in 0..4 {
            let (counts, bits) = (&mut self.0[group * V::LANES / 4..], 8 * group as u32 + shift);
            let more = if bits == 0 { more } else { more.rotate_left32(32 - bits) };
            V::load32(counts).add32(more.and(V::splat32(mask))).store32(counts);
        }
    }

    #[inline(always)]
    fn take<V: Vector>(&mut self, lane: usize) -> u32 {
        std::mem::take(&mut self.0[word_of::<V>(lane)])
    }
}

/// One seat, in every lane, stored so that one lane can be read.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Stored {
    seen: [u8; MOST_LANES],
    /// The rest is only for kept games.
    square: [u8; MOST_LANES],
    chutes: Counts,
    ladders: Counts,
}

#[repr(align(64))]
pub(super) struct Ledger<const SEATS: usize, const ROOM: usize> {
    pub logs: Logs<SEATS, ROOM>,
    seats: [Stored; SEATS],
    endings: [u8; MOST_LANES],
    /// The turns of each lane's game so far, and the most that it may have.
    turns: Counts,
    most_turns: u32,
    /// No game can have more turns than `turns_dealt` by the end of this deal.
    turns_dealt: u64,
    turns_per_deal: u64,
}

impl<const SEATS: usize, const ROOM: usize> Ledger<SEATS, ROOM> {
    pub fn new(setup: &Setup) -> Self {
        let (bytes, counts) = ([0; MOST_LANES], Counts([0; MOST_LANES]));
        let turns_per_deal =
            u64::from(setup.course.spinners.dealer.spins_per_hand) * setup.n_players as u64;
        Self {
            logs: Logs { by_lane: std::array::from_fn(|_| Vec::new()) },
            seats: [Stored { seen: bytes, square: bytes, chutes: counts, ladders: counts }; SEATS],
            endings: bytes,
            turns: counts,
            most_turns: setup.course.rules.max_rounds * setup.n_players as u32,
            turns_dealt: turns_per_deal,
            turns_per_deal,
        }
    }

    /// The turns that each lane's game has left, up to 255, once any could run out.
    #[inline(always)]
    pub fn turns_left<V: Vector>(&self) -> Option<V> {
        if self.turns_dealt < self.most_turns.into() {
            return None;
        }
        let mut left = [0; MOST_LANES];
        for (lane, left) in left.iter_mut().enumerate().take(V::LANES) {
            *left = self.most_turns.wrapping_sub(self.turns.0[word_of::<V>(lane)]).min(255) as u8;
        }
        Some(V::load8(&left))
    }

    /// Adds a deal's `turns` and jumps, and copies what [`Self::log`] will read.
    #[inline(always)]
    pub fn store<V: Vector>(&mut self, seats: &[Seat<V>], turns: V, endings: V, keep: bool) {
        endings.store8(&mut self.endings);
        self.turns.add(turns, 0, 255);
        self.turns_dealt += self.turns_per_deal;
        for (stored, seat) in self.seats.iter_mut().zip(seats) {
            seat.seen.store8(&mut stored.seen);
            if keep {
                seat.square.store8(&mut stored.square);
                stored.chutes.add(seat.jumps, 0, 15);
                stored.ladders.add(seat.jumps, 4, 15);
            }
        }
    }

    /// The players' squares after turn `at_turn`, in the game that `lane` has ended.
    #[inline(always)]
    pub fn seen(&self, lane: usize, n_players: usize) -> impl Iterator<Item = u8> + '_ {
        self.seats[..n_players].iter().map(move |seat| seat.seen[lane])
    }

    /// How that game ended. The lane's count of turns begins again.
    #[inline(always)]
    pub fn take_end<V: Vector>(&mut self, lane: usize) -> End {
        End { turns: self.turns.take::<V>(lane), ending: self.endings[lane] }
    }

    /// Logs the games that `lanes` ended in the deal before the latest.
    #[inline(always)]
    pub fn log<V: Vector>(&mut self, lanes: u64, deck: &Deck<V>, n_players: usize, keep: bool) {
        for lane in each_lane(lanes) {
            let (deal, end) = (deck.deals_before(lane), self.take_end::<V>(lane));
            let mut game =
                Ended { deal, end, seen: [0; SEATS], squares: [0; ROOM], jumps: [[0; 2]; ROOM] };
            for (number, seat) in self.seats[..n_players].iter_mut().enumerate() {
                game.seen[number] = seat.seen[lane];
                if keep {
                    game.squares[number] = seat.square[lane];
                    game.jumps[number] =
                        [seat.chutes.take::<V>(lane), seat.ladders.take::<V>(lane)];
                }
            }
            self.logs.push(lane, game);
        }
    }
}
