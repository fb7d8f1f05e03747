//! What is known of each lane as plain numbers, and the recording of the games that end.

use chancegames_simd::{Vector, MOST_LANES};

use super::deal::Seat;
use super::{block_in, each_lane, Mode, PLAIN};
use crate::cl::play::{Ending, Outcome, Player};
use crate::cl::setup::Setup;
use crate::cl::simulate::Sink;
use crate::parallel::Batch;
use crate::Result;

/// A vector, stored so that one lane can be read.
type Bytes = [u8; MOST_LANES];

/// A count for each lane, in the order of their blocks.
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
    fn take(&mut self, block: usize) -> u32 {
        std::mem::take(&mut self.0[block % MOST_LANES])
    }
}

/// The lanes whose game ended in a deal, a bit for each. The rest of `all` ran out of rounds.
#[derive(Clone, Copy)]
pub(super) struct Endings {
    pub all: u64,
    pub won: u64,
    pub close: u64,
    pub stuck: u64,
}

/// One seat, in every lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Stored {
    /// The square after turn `at_turn`, or 0 if that does not count.
    seen: Bytes,
    /// The rest is only for kept games.
    square: Bytes,
    chutes: Counts,
    ladders: Counts,
}

#[derive(Clone, Copy, Default)]
struct Lane {
    /// The rows of the games that it has still to play.
    row: u32,
    end: u32,
    block: u32,
}

pub(super) struct Ledger<const SEATS: usize> {
    /// The lanes that have games left, a bit for each. The others play on, to no effect.
    pub busy: u64,
    lanes: [Lane; MOST_LANES],
    seats: [Stored; SEATS],
    /// The turns of each lane's game so far, and the most that it may have.
    turns: Counts,
    most_turns: u32,
    /// No game can have more turns than `dealt` by the end of this deal.
    dealt: u64,
    turns_per_deal: u64,
    /// The players on each square after turn `at_turn`. Square 0 also has those `unseen`.
    squares: [u64; 256],
    unseen: u64,
}

impl<const SEATS: usize> Ledger<SEATS> {
    pub fn new<V: Vector>(setup: &Setup, batch: Batch) -> Self {
        let blocks: Vec<_> = batch.blocks().map(|(_, rows)| rows).collect();
        let lanes: [_; MOST_LANES] = std::array::from_fn(|lane| {
            let rows = blocks.get(block_in::<V>(lane)).filter(|_| lane < V::LANES);
            rows.map_or(Lane::default(), |rows| Lane {
                row: rows.start as u32,
                end: rows.end as u32,
                block: block_in::<V>(lane) as u32,
            })
        });
        let (bytes, counts) = ([0; MOST_LANES], Counts([0; MOST_LANES]));
        let turns_per_deal =
            u64::from(setup.course.spinners.dealer.spins_per_hand) * setup.n_players as u64;
        Self {
            busy: lanes.iter().rev().fold(0, |busy, lane| busy << 1 | u64::from(lane.end > 0)),
            lanes,
            seats: [Stored { seen: bytes, square: bytes, chutes: counts, ladders: counts }; SEATS],
            turns: counts,
            most_turns: setup.course.rules.max_rounds * setup.n_players as u32,
            dealt: turns_per_deal,
            turns_per_deal,
            squares: [0; 256],
            unseen: 0,
        }
    }

    /// The turns that each lane's game has left, up to 255, once any could run out.
    #[inline(always)]
    pub fn turns_left<V: Vector>(&self) -> Option<V> {
        if self.dealt < self.most_turns.into() {
            return None;
        }
        let mut left = [0; MOST_LANES];
        for (lane, left) in left.iter_mut().enumerate().take(V::LANES) {
            *left = self.most_turns.wrapping_sub(self.turns.0[block_in::<V>(lane)]).min(255) as u8;
        }
        Some(V::load8(&left))
    }

    /// Adds a deal's `turns` and jumps, and copies what [`Self::settle`] will read of the lanes
    /// that `ended`.
    #[inline(always)]
    pub fn store<V: Vector>(&mut self, seats: &[Seat<V>], turns: V, ended: u64, keep: bool) {
        self.turns.add(turns, 0, 255);
        self.dealt += self.turns_per_deal;
        for (stored, seat) in self.seats.iter_mut().zip(seats) {
            seat.seen.and(seat.is_seen).store8(&mut stored.seen);
            self.unseen += u64::from((ended & !seat.is_seen.bits()).count_ones());
            if keep {
                seat.square.store8(&mut stored.square);
                stored.chutes.add(seat.jumps, 0, 15);
                stored.ladders.add(seat.jumps, 4, 15);
            }
        }
    }

    /// Records the games that ended in a deal.
    #[inline(always)]
    pub fn settle<const MODE: Mode>(
        &mut self,
        endings: Endings,
        n_players: usize,
        sink: &mut Sink,
    ) -> Result<()> {
        for lane in each_lane(endings.won) {
            let close = endings.close >> lane & 1 == 1;
            self.record::<MODE>(lane, |seat| Ending::Won { seat, close }, n_players, sink)?;
        }
        for lane in each_lane(endings.all & !endings.won) {
            let is_stuck = endings.stuck >> lane & 1 == 1;
            let ending = if is_stuck { Ending::AllStuck } else { Ending::OutOfRounds };
            self.record::<MODE>(lane, |_| ending, n_players, sink)?;
        }
        sink.tally.close += u64::from(endings.close.count_ones());
        Ok(())
    }

    /// `ending` is given the seat that had the last turn.
    #[inline(always)]
    fn record<const MODE: Mode>(
        &mut self,
        lane: usize,
        ending: impl FnOnce(usize) -> Ending,
        n_players: usize,
        sink: &mut Sink,
    ) -> Result<()> {
        let Lane { row, end, block } = self.lanes[lane];
        self.lanes[lane].row += 1;
        self.busy &= !(u64::from(row + 1 == end) << lane);
        for seat in &self.seats[..n_players] {
            self.squares[usize::from(seat.seen[lane])] += 1;
        }
        let turns = self.turns.take(block as usize);
        let (rounds, last_seat) =
            ((turns - 1) / n_players as u32, ((turns - 1) % n_players as u32) as usize);
        let outcome = Outcome { ending: ending(last_seat), total_turns: turns.into() };
        sink.tally.add_length(sink.first_game + u64::from(row), outcome)?;
        let Some(buffer) = sink.buffer.as_mut().filter(|_| MODE != PLAIN) else { return Ok(()) };
        let players = &mut buffer.players[row as usize * n_players..][..n_players];
        for (number, (player, seat)) in players.iter_mut().zip(&mut self.seats).enumerate() {
            *player = Player {
                square: seat.square[lane].into(),
                turns: rounds + u32::from(number <= last_seat),
                chutes: seat.chutes.take(block as usize),
                ladders: seat.ladders.take(block as usize),
            };
        }
        buffer.write(row as usize, outcome)
    }

    /// Adds the batch's counts to `squares`.
    pub fn add_squares(mut self, squares: &mut [u64]) {
        self.squares[0] -= self.unseen;
        squares.iter_mut().zip(self.squares).for_each(|(count, more)| *count += more);
    }
}
