//! The games in the kernel's lanes, from deal to deal.

use std::ops::Range;

use super::mask::{each_lane, lanes_where};
use super::seat::{Deck, Seat, WORDS};
use super::tables::{Point, Tables};
use super::{Kernel, LANES};
use crate::cl::game::game_length;
use crate::cl::simulate::Sink;
use crate::cl::{Ending, Outcome, Player};
use crate::parallel::Batch;
use crate::stream::{Sieve, Stream};
use crate::{memory, Key, Pace, Result};

/// The last turn of a game, within its last hand.
#[derive(Clone, Copy)]
struct LastTurn {
    /// From 1.
    turn: u32,
    seat: usize,
}

impl LastTurn {
    /// The spins of the last hand that `seat` got to play.
    #[inline(always)]
    fn turns_of(self, seat: usize) -> u32 {
        self.turn - u32::from(seat > self.seat)
    }
}

/// The state of a batch. `N` is the number of players, or 0 if it is not a constant.
pub(super) struct Lanes<'a, const N: usize> {
    tables: &'a Tables,
    at_turn: u32,
    max_rounds: u32,
    /// The states of the first square and the last.
    start: u16,
    goal: u16,
    /// 2³² over the number of chunks, to turn states into rows without dividing.
    per_chunk: u64,
    /// The spins in a hand, and the point after each number of them.
    hand: u32,
    points: [Point<'a>; 16],

    sieve: Sieve,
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
    players: Vec<Player>,
}

impl<'a, const N: usize> Lanes<'a, N> {
    pub fn new(kernel: &'a Kernel, key: Key, batch: Batch) -> Result<Self> {
        let (course, tables, n_players) =
            (&kernel.setup.course, &kernel.tables, kernel.setup.n_players);
        let (hand, sieve) = course.spinner.hand();
        let mut blocks = batch.blocks();
        let start = tables.state(course.rules.start);
        Ok(Self {
            tables,
            at_turn: kernel.at_turn,
            max_rounds: course.rules.max_rounds,
            start,
            goal: tables.state(course.last()),
            per_chunk: (1_u64 << 32).div_ceil(tables.n_chunks.into()),
            hand,
            points: std::array::from_fn(|spins| tables.point(spins)),
            sieve,
            streams: batch.blocks().map(|(block, _)| key.stream(block)).collect(),
            deck: [[0; WORDS]; LANES],
            next_word: WORDS,
            rows: std::array::from_fn(|_| blocks.next().map_or(0..0, |(_, rows)| rows)),
            busy: u32::MAX >> (32 - batch.blocks().count()),
            rounds: [0; LANES],
            seats: memory::filled(Seat::new(start), n_players)?,
            best: [0; LANES],
            best_seat: [0; LANES],
            players: memory::filled(Player::default(), n_players)?,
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
    pub fn play(&mut self, sink: &mut Sink, pace: &mut Pace) -> Result<()> {
        let mut rounds_dealt = 0;
        while self.busy != 0 {
            self.deal();
            rounds_dealt += u64::from(self.hand);
            let won = self.busy & lanes_where(&self.best, |best| best >= self.goal);
            let mut at_limit = 0;
            if rounds_dealt >= self.max_rounds.into() {
                at_limit =
                    self.busy & lanes_where(&self.rounds, |rounds| rounds >= self.max_rounds);
            }
            self.count_squares(won, &mut sink.tally.squares);
            if sink.page.is_some() {
                self.count_jumps(self.busy & !won & !at_limit);
            }
            for lane in each_lane(won & !at_limit) {
                self.settle(lane, self.winning_turn(lane), true, sink)?;
            }
            for lane in each_lane(at_limit) {
                self.settle_at_limit(lane, won >> lane & 1 == 1, sink)?;
            }
            pace.advance((won | at_limit).count_ones() as usize);
            pace.spend(LANES * self.n_players())?;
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
                    self.streams[lane].fill(&mut self.deck[lane], self.sieve);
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

    /// The turn that won, in a lane where somebody reached the goal.
    #[inline(always)]
    fn winning_turn(&self, lane: usize) -> LastTurn {
        let spins_left = (u64::from(self.best[lane] - self.goal) * self.per_chunk) >> 32;
        let seat = if N == 1 { 0 } else { self.best_seat[lane].into() };
        LastTurn { turn: self.hand - spins_left as u32, seat }
    }

    /// Counts the squares of the players who took turn `at_turn` in this deal.
    #[inline(always)]
    fn count_squares(&self, won: u32, squares: &mut [u64]) {
        if self.at_turn > self.max_rounds {
            return;
        }
        let turn = (self.at_turn - 1) % self.hand + 1;
        let (point, seats) = (self.points[turn as usize], &self.seats[..self.n_players()]);
        let due = self.busy
            & lanes_where(&self.rounds, |rounds| rounds == self.at_turn - turn + self.hand);
        for lane in each_lane(due & !won) {
            for seat in seats {
                squares[usize::from(seat.square(lane, point))] += 1;
            }
        }
        for lane in each_lane(due & won) {
            let last = self.winning_turn(lane);
            for (number, seat) in seats.iter().enumerate() {
                squares[usize::from(seat.square(lane, point))] +=
                    u64::from(turn <= last.turns_of(number));
            }
        }
    }

    /// Adds this deal's jumps to the games that go on.
    #[inline(always)]
    fn count_jumps(&mut self, lanes: u32) {
        let (end, n_players) = (self.points[self.hand as usize], self.n_players());
        for lane in each_lane(lanes) {
            for seat in &mut self.seats[..n_players] {
                seat.count_jumps(lane, end);
            }
        }
    }

    /// Records the game that ended in `lane`, and starts the next.
    #[inline(always)]
    fn settle(&mut self, lane: usize, last: LastTurn, won: bool, sink: &mut Sink) -> Result<()> {
        let n_players = self.n_players();
        let seats = &mut self.seats[..n_players];
        let rounds = std::mem::take(&mut self.rounds[lane]) - self.hand;
        let point_of = |seat: usize| self.points[last.turns_of(seat) as usize % 16];

        let losers = (0..n_players - 1).map(|other| other + usize::from(other >= last.seat));
        let close =
            losers.fold(false, |close, seat| close | seats[seat].is_near(lane, point_of(seat)));
        let ending = if won { Ending::Won { seat: last.seat, close } } else { Ending::OutOfRounds };
        let outcome =
            Outcome { ending, total_turns: game_length(n_players, rounds + last.turn, last.seat) };
        sink.tally.add(outcome)?;
        if let Some(page) = &mut sink.page {
            let players = &mut self.players[..n_players];
            for (number, (player, seat)) in players.iter_mut().zip(&mut *seats).enumerate() {
                *player = seat.retire(lane, point_of(number), rounds + last.turns_of(number));
            }
            page.write(self.rows[lane].start, outcome, players)?;
        }

        for seat in seats {
            seat.states[lane] = self.start;
        }
        self.rows[lane].start += 1;
        if self.rows[lane].is_empty() {
            self.busy &= !(1 << lane);
        }
        Ok(())
    }

    /// Settles a game whose latest hand holds round `max_rounds`: a later win is too late.
    #[cold]
    fn settle_at_limit(&mut self, lane: usize, won: bool, sink: &mut Sink) -> Result<()> {
        let limit = LastTurn {
            turn: self.max_rounds + self.hand - self.rounds[lane],
            seat: self.n_players() - 1,
        };
        let in_time = won.then(|| self.winning_turn(lane)).filter(|win| win.turn <= limit.turn);
        self.settle(lane, in_time.unwrap_or(limit), in_time.is_some(), sink)
    }
}
