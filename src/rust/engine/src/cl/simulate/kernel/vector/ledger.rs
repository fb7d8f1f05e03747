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

#[inline(always)]
pub(super) fn bytes<V: Vector>(vector: V) -> Bytes {
    let mut bytes = [0; MOST_LANES];
    vector.store8(&mut bytes);
    bytes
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
    /// The jumps of the game so far, by block.
    chutes: [u32; MOST_LANES],
    ladders: [u32; MOST_LANES],
}

#[derive(Clone, Copy, Default)]
struct Lane {
    /// The rows of the games that it has still to play.
    row: u32,
    end: u32,
    /// The rounds dealt that its present game had no part in.
    missed: u64,
}

pub(super) struct Ledger<const SEATS: usize> {
    /// The lanes that have games left, a bit for each. The others play on, to no effect.
    pub busy: u64,
    lanes: [Lane; MOST_LANES],
    seats: [Stored; SEATS],
    rounds_per_deal: u64,
    /// The rounds of all the deals before this one.
    rounds: u64,
    max_rounds: u32,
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
                missed: 0,
            })
        });
        let (bytes, counts) = ([0; MOST_LANES], [0; MOST_LANES]);
        Self {
            busy: lanes.iter().rev().fold(0, |busy, lane| busy << 1 | u64::from(lane.end > 0)),
            lanes,
            seats: [Stored { seen: bytes, square: bytes, chutes: counts, ladders: counts }; SEATS],
            rounds_per_deal: setup.course.spinner.dealer.spins_per_hand.into(),
            rounds: 0,
            max_rounds: setup.course.rules.max_rounds,
            squares: [0; 256],
            unseen: 0,
        }
    }

    /// Notes that the `idle` lanes miss this deal, and returns a mask of the others.
    #[inline(always)]
    pub fn sit_out<V: Vector>(&mut self, idle: u64) -> V {
        if idle == 0 {
            return V::splat8(255);
        }
        let mut dealt = [255; MOST_LANES];
        for lane in each_lane(idle) {
            dealt[lane] = 0;
            self.lanes[lane].missed += self.rounds_per_deal;
        }
        V::load8(&dealt)
    }

    /// The rounds before `max_rounds` in each lane, up to 255, once any game could reach it.
    #[inline(always)]
    pub fn rounds_left<V: Vector>(&self) -> Option<V> {
        if self.rounds + self.rounds_per_deal < self.max_rounds.into() {
            return None;
        }
        let mut left = [0; MOST_LANES];
        for (left, lane) in left.iter_mut().zip(&self.lanes).take(V::LANES) {
            let played = self.rounds.wrapping_sub(lane.missed) as u32;
            *left = self.max_rounds.wrapping_sub(played).min(255) as u8;
        }
        Some(V::load8(&left))
    }

    /// Copies what [`Self::settle`] will read of the lanes that `ended`.
    #[inline(always)]
    pub fn store<V: Vector>(&mut self, seats: &[Seat<V>], ended: u64, keep: bool) {
        for (stored, seat) in self.seats.iter_mut().zip(seats) {
            seat.seen.and(seat.is_seen).store8(&mut stored.seen);
            self.unseen += u64::from((ended & !seat.is_seen.bits()).count_ones());
            if keep {
                seat.square.store8(&mut stored.square);
                let low_four = V::splat32(15);
                for group in 0..4 {
                    let (packed, at) = (seat.jumps, group * V::LANES / 4);
                    let chutes = if group == 0 {
                        packed
                    } else {
                        packed.rotate_left32(32 - 8 * group as u32)
                    };
                    let ladders = packed.rotate_left32(28 - 8 * group as u32);
                    for (counts, more) in
                        [(&mut stored.chutes[at..], chutes), (&mut stored.ladders[at..], ladders)]
                    {
                        V::load32(counts).add32(more.and(low_four)).store32(counts);
                    }
                }
            }
        }
    }

    /// Records the games that ended in this deal, after `turns` of its turns.
    #[inline(always)]
    pub fn settle<V: Vector, const MODE: Mode>(
        &mut self,
        endings: Endings,
        turns: &Bytes,
        n_players: usize,
        sink: &mut Sink,
    ) -> Result<()> {
        for lane in each_lane(endings.won) {
            let seat = (usize::from(turns[lane]) - 1) % n_players;
            let ending = Ending::Won { seat, close: endings.close >> lane & 1 == 1 };
            self.record::<V, MODE>(lane, ending, turns[lane], n_players, sink)?;
        }
        for lane in each_lane(endings.all & !endings.won) {
            let is_stuck = endings.stuck >> lane & 1 == 1;
            let ending = if is_stuck { Ending::AllStuck } else { Ending::OutOfRounds };
            self.record::<V, MODE>(lane, ending, turns[lane], n_players, sink)?;
        }
        sink.tally.close += u64::from(endings.close.count_ones());
        self.rounds += self.rounds_per_deal;
        Ok(())
    }

    #[inline(always)]
    fn record<V: Vector, const MODE: Mode>(
        &mut self,
        lane: usize,
        ending: Ending,
        turns: u8,
        n_players: usize,
        sink: &mut Sink,
    ) -> Result<()> {
        let Lane { row, end, missed } = self.lanes[lane];
        (self.lanes[lane].row, self.lanes[lane].missed) =
            (row + 1, self.rounds + self.rounds_per_deal);
        self.busy &= !(u64::from(row + 1 == end) << lane);
        for seat in &self.seats[..n_players] {
            self.squares[usize::from(seat.seen[lane])] += 1;
        }
        let rounds = self.rounds - missed;
        let outcome = Outcome { ending, total_turns: rounds * n_players as u64 + u64::from(turns) };
        sink.tally.add_length(sink.first_game + u64::from(row), outcome)?;
        let Some(buffer) = sink.buffer.as_mut().filter(|_| MODE != PLAIN) else { return Ok(()) };
        let players = &mut buffer.players[row as usize * n_players..][..n_players];
        for (number, (player, seat)) in players.iter_mut().zip(&mut self.seats).enumerate() {
            let own_turns = (u32::from(turns) + (n_players - 1 - number) as u32) / n_players as u32;
            *player = Player {
                square: seat.square[lane].into(),
                turns: rounds as u32 + own_turns,
                chutes: std::mem::take(&mut seat.chutes[block_in::<V>(lane) % MOST_LANES]),
                ladders: std::mem::take(&mut seat.ladders[block_in::<V>(lane) % MOST_LANES]),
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
