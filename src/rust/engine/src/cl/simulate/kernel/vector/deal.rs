//! Plays one deal in every lane: the kernel's inner loop.

use chancegames_simd::Vector;

use super::digits::MOST_SPINS;
use super::moves::ByteMoves;

/// One player's seat, in every lane.
#[derive(Clone, Copy)]
pub(super) struct Seat<V> {
    pub square: V,
    /// The square after turn `at_turn`, and a mask of where that counts.
    pub seen: V,
    pub is_seen: V,
    /// A mask of where the player is stuck.
    pub is_stuck: V,
    /// The jumps of the latest deal, packed as in the tables.
    pub jumps: V,
}

/// What a deal is played by.
pub(super) struct Deal<'a, V> {
    pub moves: &'a ByteMoves,
    pub goal: V,
    pub keep: bool,
    pub n_rounds: usize,
    /// The round of the deal, from 0, that is turn `at_turn` in the lanes that are `due`.
    pub seen_round: usize,
    pub due: V,
    /// The rounds that each lane's game has left, if any may run out.
    pub allowed: Option<V>,
}

impl<V: Vector> Deal<'_, V> {
    /// Plays the `offsets` of each seat in the lanes that are `playing`, and clears those whose
    /// game ends. Returns the turns that each lane took.
    #[inline(always)]
    pub fn play<const PLAIN: bool>(
        &self,
        seats: &mut [Seat<V>],
        offsets: &[[V; MOST_SPINS]],
        playing: &mut V,
    ) -> V {
        let stuck = self.moves.stuck.as_ref().filter(|_| !PLAIN);
        let (mut turns, mut n_free) = (V::splat8(0), V::splat8(seats.len() as u8));
        for seat in &mut *seats {
            seat.jumps = V::splat8(0);
            n_free = n_free.add8(seat.is_stuck);
        }
        for round in 0..self.n_rounds.min(MOST_SPINS) {
            for (seat, offsets) in seats.iter_mut().zip(offsets) {
                self.step::<PLAIN>(seat, offsets[round], *playing);
                if round == self.seen_round {
                    seat.seen = self.due.select(seat.square, seat.seen);
                    seat.is_seen = seat.is_seen.or(self.due.and(*playing).without(seat.is_stuck));
                }
                turns = turns.sub8(*playing);
                *playing = playing.without(seat.square.eq8(self.goal));
                if let Some(stuck) = stuck {
                    let was_stuck = std::mem::replace(&mut seat.is_stuck, seat.square.look_up8(stuck));
                    n_free = n_free.add8(seat.is_stuck).sub8(was_stuck);
                    *playing = playing.without(n_free.eq8(V::splat8(0)));
                }
            }
            if let Some(allowed) = self.allowed {
                *playing = playing.without(allowed.le8(V::splat8(round as u8 + 1)));
            }
        }
        turns
    }

    #[inline(always)]
    fn step<const PLAIN: bool>(&self, seat: &mut Seat<V>, offset: V, playing: V) {
        let (moves, keep) = (self.moves, !PLAIN && self.keep);
        let sum = seat.square.saturating_add8(offset);
        let mut moving = sum.le8(V::splat8(moves.largest_sum));
        let mut to = sum.look_up8(&moves.by_sum.to);
        let mut jumps = if keep { sum.look_up8(&moves.by_sum.jumps) } else { to };
        for (square, by_offset) in if PLAIN { &[] } else { &moves.exceptions[..] } {
            let here = seat.square.eq8(V::splat8(*square));
            moving = moving.or(here);
            to = here.select(offset.look_up8(&by_offset.to), to);
            if keep {
                jumps = here.select(offset.look_up8(&by_offset.jumps), jumps);
            }
        }
        moving = moving.and(playing);
        seat.square = moving.select(to, seat.square);
        if keep {
            seat.jumps = seat.jumps.add8(jumps.and(moving));
        }
    }
}
