//! The games in the kernel's lanes, from deal to deal.

mod record;

use super::chunks::{Chunks, Point, State};
use super::seat::Seat;
use crate::cl::play::{Ending, Outcome, Player};
use crate::cl::simulate::kernel::lanes::{each_lane, lanes_where, Lanes, LANES};
use crate::cl::simulate::kernel::{MoveTable, Run};
use crate::cl::simulate::Sink;
use crate::{memory, Progress, Result};

/// The state of a batch. `N` is the number of players, or 0 if it is not a constant.
pub(super) struct Games<'a, S, const N: usize> {
    tables: &'a Chunks<S>,
    at_turn: u32,
    max_rounds: u32,
    has_traps: bool,
    /// The state of the last square.
    goal: S,
    /// 2³² over the number of chunks, to turn states into rows without dividing.
    per_chunk: u64,
    /// The spins in a hand, and the point after each number of them.
    hand: u32,
    points: [Point<'a, S>; 16],

    lanes: Lanes<'a>,
    /// Rounds that each lane's game has been dealt, the latest hand included.
    rounds: [u32; LANES],
    seats: Vec<Seat<S>>,
    /// The highest state after the latest deal, and the first seat to have it.
    best: [S; LANES],
    best_seat: [S; LANES],

    /// Games that are kept wait here until the batch ends. Writing nine columns at each lane's
    /// place would overrun the processor's caches.
    outcomes: Vec<Outcome>,
    players: Vec<Player>,
}

impl<'a, S: State, const N: usize> Games<'a, S, N> {
    pub fn new(
        tables: &'a Chunks<S>,
        Run { setup, at_turn, key }: Run<'a>,
        table: &MoveTable,
        sink: &Sink,
    ) -> Result<Self> {
        let (course, n_players) = (&setup.course, setup.n_players);
        let dealer = &course.spinners.dealer;
        let mut seats = memory::filled(Seat::new(S::default()), n_players)?;
        for (seat, &home) in seats.iter_mut().zip(&table.homes) {
            *seat = Seat::new(tables.state(table.row_number(home)));
        }
        let n_kept = if sink.records.is_some() { sink.batch.n_games } else { 0 };
        let unplayed = Outcome { ending: Ending::OutOfRounds, total_turns: 0 };
        Ok(Self {
            tables,
            at_turn,
            max_rounds: course.rules.max_rounds,
            has_traps: setup.has_traps,
            goal: tables.state(table.row_number(table.goal)),
            per_chunk: (1_u64 << 32).div_ceil(tables.n_chunks.into()),
            hand: dealer.spins_per_hand,
            points: std::array::from_fn(|spins| tables.point(spins)),
            lanes: Lanes::new(dealer, key, sink.batch),
            rounds: [0; LANES],
            seats,
            best: [S::default(); LANES],
            best_seat: [S::default(); LANES],
            outcomes: memory::filled(unplayed, n_kept)?,
            players: memory::filled(Player::default(), n_kept * n_players)?,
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
        while self.lanes.busy != 0 {
            self.deal();
            rounds_dealt += u64::from(self.hand);
            let won = self.lanes.busy & lanes_where(&self.best, |best| best >= self.goal);
            let mut unusual =
                if self.has_traps { self.all_stuck(self.lanes.busy & !won) } else { 0 };
            if rounds_dealt >= self.max_rounds.into() {
                unusual |=
                    self.lanes.busy & lanes_where(&self.rounds, |rounds| rounds >= self.max_rounds);
            }
            self.count_squares(won, &mut sink.tally.squares);
            if sink.records.is_some() {
                for seat in &mut self.seats {
                    seat.count_jumps(self.tables, self.lanes.in_use());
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
        let player_in = |row, seat| self.players[row * self.n_players() + seat];
        sink.add(0, self.outcomes.iter().copied(), (self.n_players(), player_in))
    }

    /// Plays a hand for every seat, and finds the leaders.
    #[inline(always)]
    fn deal(&mut self) {
        let n_players = self.n_players();
        let (mut best, mut best_seat) = ([S::default(); LANES], [S::default(); LANES]);
        for (number, seat) in (0..).zip(&mut self.seats[..n_players]) {
            seat.play(self.tables, self.lanes.deal());
            for lane in 0..LANES {
                best_seat[lane] = if seat.states[lane] > best[lane] {
                    S::from_low(number)
                } else {
                    best_seat[lane]
                };
                best[lane] = best[lane].max(seat.states[lane]);
            }
        }
        (self.best, self.best_seat) = (best, best_seat);
        for rounds in &mut self.rounds {
            *rounds = rounds.wrapping_add(self.hand);
        }
    }
}
