//! Plays one deal in every lane: the kernel's inner loop.

use chancegames_simd::Vector;

use super::digits::MOST_SPINS;
use super::moves::ByteMoves;
use super::{Mode, ANY, KEPT, MOST_PLAYERS, PLAIN};
use crate::cl::rules::Rules;
use crate::cl::setup::Setup;

/// One player's seat, in every lane.
#[derive(Clone, Copy)]
pub(super) struct Seat<V> {
    pub start: V,
    pub square: V,
    /// The square after turn `at_turn`, where that counts.
    pub seen: V,
    /// A mask of where the player is stuck.
    pub is_stuck: V,
    /// The jumps of the latest deal, packed as in the tables.
    pub jumps: V,
}

/// What a deal is played by.
pub(super) struct Deal<'a, V> {
    pub moves: &'a ByteMoves,
    pub rules: &'a Rules,
    pub goal: V,
    largest_sum: V,
    keep: bool,
    pub n_rounds: usize,
    /// The round of its deal, from 0, that turn `at_turn` is, and the turns of a game before it.
    seen_round: usize,
    pub first_seen: V,
    /// The turns that each lane's game has had, up to 255.
    pub age: V,
    /// The turns that each has left, up to 255, if any may run out.
    pub allowed: Option<V>,
}

impl<'a, V: Vector> Deal<'a, V> {
    #[inline(always)]
    pub fn new(setup: &'a Setup, moves: &'a ByteMoves, at_turn: u32, keep: bool) -> Self {
        let n_rounds = setup.course.spinners.dealer.spins_per_hand as usize;
        Self {
            moves,
            rules: &setup.course.rules,
            goal: V::splat8(setup.course.last() as u8),
            largest_sum: V::splat8(moves.largest_sum),
            keep,
            n_rounds,
            seen_round: (at_turn as usize - 1) % n_rounds,
            first_seen: V::splat8(((at_turn as usize - 1) * setup.n_players) as u8),
            age: V::splat8(0),
            allowed: None,
        }
    }

    /// Whether games are kept.
    #[inline(always)]
    pub fn keeps<const MODE: Mode>(&self) -> bool {
        MODE == KEPT || (MODE != PLAIN && self.keep)
    }

    /// Plays the `offsets` of the first `n_players` seats in the lanes that are `playing`.
    /// Returns the turns that each lane took, and the lanes whose game goes on.
    #[inline(always)]
    pub fn play<const SEATS: usize, const MODE: Mode>(
        &self,
        stored: &mut [Seat<V>; SEATS],
        n_players: usize,
        offsets: &[[V; MOST_SPINS]; SEATS],
        mut playing: V,
    ) -> (V, V) {
        // A few seats stay in registers, if they are a copy.
        let mut copy = if SEATS < MOST_PLAYERS { Some(*stored) } else { None };
        let seats = match &mut copy {
            Some(copy) => &mut copy[..],
            None => &mut stored[..n_players],
        };
        let has_traps = MODE == ANY && self.moves.has_traps;
        let (mut turns, mut n_free) = (V::splat8(0), V::splat8(seats.len() as u8));
        // Where the seats would be if no game ended. Moving these, a turn need not wait to hear
        // whether the turn before it won.
        let (mut ahead, mut was_stuck) = ([turns; SEATS], [turns; SEATS]);
        for (number, seat) in seats.iter_mut().enumerate() {
            (ahead[number], was_stuck[number]) = (seat.square, seat.is_stuck);
            seat.jumps = V::splat8(0);
            n_free = n_free.add8(seat.is_stuck);
        }
        let due =
            self.age.eq8(self.first_seen.sub8(V::splat8((self.seen_round * seats.len()) as u8)));
        for round in 0..self.n_rounds.min(MOST_SPINS) {
            for (number, (seat, offsets)) in seats.iter_mut().zip(offsets).enumerate() {
                let (to, jumps) = self.step::<MODE>(ahead[number], offsets[round]);
                (ahead[number], seat.square) = (to, playing.select(to, seat.square));
                seat.jumps = seat.jumps.add8(jumps.and(playing));
                if round == self.seen_round {
                    seat.seen = due.and(playing).without(seat.is_stuck).select(to, seat.seen);
                }
                let mut ends = to.eq8(self.goal);
                if has_traps {
                    let is_stuck = to.look_up8(&self.moves.of_seat(number).stuck);
                    n_free = n_free.add8(is_stuck).sub8(was_stuck[number]);
                    (was_stuck[number], ends) = (is_stuck, ends.or(n_free.eq8(V::splat8(0))));
                    seat.is_stuck = playing.select(is_stuck, seat.is_stuck);
                }
                turns = turns.sub8(playing);
                playing = playing.without(ends);
            }
            if let Some(allowed) = self.allowed {
                playing = playing.without(allowed.le8(turns));
            }
        }
        if let Some(copy) = copy {
            *stored = copy;
        }
        (turns, playing)
    }

    /// Where a spin leads, as in [`crate::cl::Course::step`], and its jumps if games are kept.
    #[inline(always)]
    pub fn step<const MODE: Mode>(&self, from: V, offset: V) -> (V, V) {
        let (moves, keep) = (self.moves, self.keeps::<MODE>());
        let sum = from.saturating_add8(offset);
        let mut moving = sum.le8(self.largest_sum);
        let mut to = sum.look_up8(&moves.by_sum.to);
        let mut jumps = if keep { sum.look_up8(&moves.by_sum.jumps) } else { V::splat8(0) };
        for (square, by_offset) in if MODE == ANY { &moves.exceptions[..] } else { &[] } {
            let here = from.eq8(V::splat8(*square));
            moving = moving.or(here);
            to = here.select(offset.look_up8(&by_offset.to), to);
            if keep {
                jumps = here.select(offset.look_up8(&by_offset.jumps), jumps);
            }
        }
        (moving.select(to, from), jumps.and(moving))
    }
}
