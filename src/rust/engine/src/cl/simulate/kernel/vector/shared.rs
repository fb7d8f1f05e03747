//! Plays one deal in every lane when the players share their hands, as they do if they spin
//! again or bump. The deal is then one hand, and each lane has its own idea of whose turn it is.

use chancegames_simd::Vector;

use super::deal::{Deal, Seat};
use super::digits::MOST_SPINS;
use super::ANY;
use crate::cl::rules::OnStreak;

/// The turn that is under way in each lane.
#[derive(Clone, Copy)]
pub(super) struct Turn<V> {
    pub seat: V,
    /// The square on which it began, and its spins so far.
    pub began: V,
    pub stage: V,
}

impl<V: Vector> Deal<'_, V> {
    /// Like [`Self::play`], and by the rules of [`crate::cl::Course::spin`].
    #[inline(always)]
    pub fn play_shared(
        &self,
        seats: &mut [Seat<V>],
        turn: &mut Turn<V>,
        offsets: &[V; MOST_SPINS],
        mut playing: V,
    ) -> (V, V) {
        let (none, one, n_players) = (V::splat8(0), V::splat8(1), V::splat8(seats.len() as u8));
        let (mut now, mut turns) = (*turn, none);
        for seat in &mut *seats {
            seat.jumps = none;
        }
        for &offset in offsets.iter().take(self.n_rounds) {
            let mut mover = Seat { jumps: none, ..seats[0] };
            for (number, seat) in seats.iter().enumerate().skip(1) {
                let is_up = now.seat.eq8(V::splat8(number as u8));
                mover.square = is_up.select(seat.square, mover.square);
                mover.start = is_up.select(seat.start, mover.start);
            }
            let again = self.spin(&mut mover, &mut now, offset, playing);
            let won = mover.square.eq8(self.goal).and(playing);
            let ends = playing.without(again).or(won);
            let before = self.age.saturating_add8(turns);
            let is_due = before.sub8(self.first_seen).le8(n_players.sub8(one)).and(ends);
            let bumps = if self.rules.bump { ends.without(won) } else { none };
            for (number, seat) in seats.iter_mut().enumerate() {
                let is_up = now.seat.eq8(V::splat8(number as u8));
                let is_bumped = seat.square.eq8(mover.square).and(bumps);
                seat.square = is_up.select(mover.square, is_bumped.select(seat.start, seat.square));
                seat.jumps = seat.jumps.add8(mover.jumps.and(is_up));
                seat.seen = is_due.and(is_up).select(mover.square, seat.seen);
            }
            now.seat = now.seat.sub8(ends);
            now.seat = now.seat.without(now.seat.eq8(n_players));
            now.stage = now.stage.without(ends);
            turns = turns.sub8(ends);
            playing = playing.without(won);
            if let Some(allowed) = self.allowed {
                playing = playing.without(allowed.le8(turns));
            }
        }
        *turn = now;
        (turns, playing)
    }

    #[inline(always)]
    fn advance(&self, mover: &mut Seat<V>, offset: V, playing: V) {
        let (to, jumps) = self.step::<ANY>(mover.square, offset);
        (mover.square, mover.jumps) = (playing.select(to, mover.square), jumps.and(playing));
    }

    /// Plays or cancels a spin, and returns the lanes in which it earns another.
    #[inline(always)]
    fn spin(&self, mover: &mut Seat<V>, turn: &mut Turn<V>, offset: V, playing: V) -> V {
        let again = match self.moves.again.short() {
            Some(entries) => offset.look_up_short8(entries),
            None => offset.look_up8(&self.moves.again),
        };
        let Some(streak) = self.rules.streak else {
            let from = mover.square;
            self.advance(mover, offset, playing);
            let Some(squares) = &self.moves.again_at else { return again };
            return again.or(mover.square.look_up8(squares).without(mover.square.eq8(from)));
        };
        turn.began = turn.stage.eq8(V::splat8(0)).select(mover.square, turn.began);
        turn.stage = turn.stage.sub8(playing);
        let cancelled = turn.stage.eq8(V::splat8(streak as u8)).and(again).and(playing);
        self.advance(mover, offset, playing.without(cancelled));
        let square = match self.rules.on_streak {
            OnStreak::Restart => mover.start,
            OnStreak::Undo => turn.began,
            OnStreak::Stop => mover.square,
            OnStreak::Square(square) => V::splat8(square as u8),
        };
        mover.square = cancelled.select(square, mover.square);
        again.without(cancelled)
    }
}
