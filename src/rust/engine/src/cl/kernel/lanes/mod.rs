//! The games in the kernel's lanes, from deal to deal.

mod record;

use std::ops::Range;

use super::mask::{each_lane, lanes_where};
use super::seat::{Deck, Seat, WORDS};
use super::tables::{Point, Tables};
use super::{Kernel, LANES};
use crate::cl::dealer::Dealer;
use crate::cl::records::Sink;
use crate::parallel::Batch;
use crate::stream::Stream;
use crate::{memory, Key, Progress, Result};

/// The state of a batch. `N` is the number of players, or 0 if it is not a constant.
pub(super) struct Lanes<'a, const N: usize> {
    tables: &'a Tables,
    at_turn: u32,
    max_rounds: u32,
    has_traps: bool,
    /// The state of the last square.
    goal: u16,
    /// 2³² over the number of chunks, to turn states into rows without dividing.
    per_chunk: u64,
    /// The spins in a hand, and the point after each number of them.
    hand: u32,
    points: [Point<'a>; 16],

    dealer: &'a Dealer,
    streams: Vec<Stream>,
    deck: Deck,
    next_word: usize,

    /// Each lane's games still to play, and the lanes that have any.
    rows: [Range<usize>; LANES],
    busy: u32,
    /// Rounds that each lane's game has been dealt, the latest hand included.
    rounds: [u32; LANES],
    seats: Vec<Seat>,
    /// The highest state after the latest deal, and the first seat to have it.
    best: [u16; LANES],
    best_seat: [u16; LANES],
}

impl<'a, const N: usize> Lanes<'a, N> {
    pub fn new(kernel: &'a Kernel, key: Key, batch: Batch) -> Result<Self> {
        let (course, tables, n_players) =
            (&kernel.setup.course, &kernel.tables, kernel.setup.n_players);
        let dealer = &course.spinner.dealer;
        let mut blocks = batch.blocks();
        let mut seats = memory::filled(Seat::new(0), n_players)?;
        for (number, seat) in seats.iter_mut().enumerate() {
            *seat = Seat::new(tables.state(course.rules.start.of(number)));
        }
        Ok(Self {
            tables,
            at_turn: kernel.at_turn,
            max_rounds: course.rules.max_rounds,
            has_traps: kernel.setup.traps().next().is_some(),
            goal: tables.state(course.last()),
            per_chunk: (1_u64 << 32).div_ceil(tables.n_chunks.into()),
            hand: dealer.spins_per_hand,
            points: std::array::from_fn(|spins| tables.point(spins)),
            dealer,
            streams: batch.blocks().map(|(block, _)| key.stream(block)).collect(),
            deck: [[0; WORDS]; LANES],
            next_word: WORDS,
            rows: std::array::from_fn(|_| blocks.next().map_or(0..0, |(_, rows)| rows)),
            busy: u32::MAX >> (32 - batch.blocks().count()),
            rounds: [0; LANES],
            seats,
            best: [0; LANES],
            best_seat: [0; LANES],
        })
    }

    #[inline(always)]
    fn n_players(&self) -> usize {
        if N == 0 {
            self.seats.len()
        } else {
            N
        }
    }

    /// Plays until every lane has finished its block.
    #[inline(always)]
    pub fn play(&mut self, sink: &mut Sink, progress: &mut Progress) -> Result<()> {
        let mut rounds_dealt = 0;
        while self.busy != 0 {
            self.deal();
            rounds_dealt += u64::from(self.hand);
            let won = self.busy & lanes_where(&self.best, |best| best >= self.goal);
            let mut unusual = if self.has_traps { self.all_stuck(self.busy & !won) } else { 0 };
            if rounds_dealt >= self.max_rounds.into() {
                unusual |=
                    self.busy & lanes_where(&self.rounds, |rounds| rounds >= self.max_rounds);
            }
            self.count_squares(won, &mut sink.tally.squares);
            if sink.buffer.is_some() {
                for seat in &mut self.seats {
                    seat.count_jumps(self.tables);
                }
            }
            for lane in each_lane(won & !unusual) {
                self.settle(lane, self.winning_turn(lane), None, sink)?;
            }
            for lane in each_lane(unusual) {
                self.settle_unusual(lane, sink)?;
            }
            progress.advance((won | unusual).count_ones() as usize);
            progress.spend(LANES * self.n_players())?;
        }
        Ok(())
    }

    /// Plays a hand for every seat, and finds the leaders.
    #[inline(always)]
    fn deal(&mut self) {
        let n_players = self.n_players();
        let (mut best, mut best_seat) = ([0; LANES], [0; LANES]);
        for (number, seat) in (0..).zip(&mut self.seats[..n_players]) {
            if self.next_word == WORDS {
                for lane in each_lane(self.busy) {
                    self.dealer.fill(&mut self.deck[lane], &mut self.streams[lane]);
                }
                self.next_word = 0;
            }
            seat.play(self.tables, &self.deck, self.next_word);
            self.next_word += 1;
            for lane in 0..LANES {
                best_seat[lane] =
                    if seat.states[lane] > best[lane] { number } else { best_seat[lane] };
                best[lane] = best[lane].max(seat.states[lane]);
            }
        }
        (self.best, self.best_seat) = (best, best_seat);
        for rounds in &mut self.rounds {
            *rounds = rounds.wrapping_add(self.hand);
        }
    }
}
