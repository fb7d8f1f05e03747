//! Reads a deal back: where players stood, and which games ended and how.

use super::Games;
use crate::cl::play::{Ending, Outcome};
use crate::cl::rules::game_length;
use crate::cl::setup::Standing;
use crate::cl::simulate::kernel::by_hand::chunks::State;
use crate::cl::simulate::kernel::by_hand::seat::Seat;
use crate::cl::simulate::kernel::lanes::{each_lane, lanes_where};
use crate::cl::simulate::Sink;
use crate::Result;

/// The last turn of a game, within its last hand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LastTurn {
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

impl<S: State, const N: usize> Games<'_, S, N> {
    /// The turn that won, in a lane where somebody reached the goal.
    #[inline(always)]
    pub(super) fn winning_turn(&self, lane: usize) -> LastTurn {
        let spins_left =
            (u64::from(self.best[lane].into() - self.goal.into()) * self.per_chunk) >> 32;
        let seat = if N == 1 { 0 } else { self.best_seat[lane].index() };
        LastTurn { turn: self.hand - spins_left as u32, seat }
    }

    #[inline(always)]
    fn is_stuck(&self, seat: &Seat<S>, lane: usize, spins: u32) -> bool {
        seat.place(lane, self.points[spins as usize % 16]).standing == Standing::Stuck
    }

    /// Those of `lanes` in which the deal left every player stuck.
    #[inline(always)]
    pub(super) fn all_stuck(&self, mut lanes: u32) -> u32 {
        for seat in &self.seats[..self.n_players()] {
            for lane in each_lane(lanes) {
                lanes &= !(u32::from(!self.is_stuck(seat, lane, self.hand)) << lane);
            }
        }
        lanes
    }

    /// The turn on which the last player got stuck, in a lane where all did.
    fn stranding_turn(&self, lane: usize) -> Option<LastTurn> {
        let turns = self.seats.iter().enumerate().map(|(number, seat)| {
            let free = (0..self.hand).filter(|&spins| !self.is_stuck(seat, lane, spins));
            LastTurn { turn: free.count() as u32, seat: number }
        });
        turns.max()
    }

    /// Counts the squares of the players who took turn `at_turn` in this deal, and were
    /// not stuck before it.
    #[inline(always)]
    pub(super) fn count_squares(&self, won: u32, squares: &mut [u64]) {
        if self.at_turn > self.max_rounds {
            return;
        }
        let turn = (self.at_turn - 1) % self.hand + 1;
        let (point, seats) = (self.points[turn as usize], &self.seats[..self.n_players()]);
        let due = self.lanes.busy
            & lanes_where(&self.rounds, |rounds| rounds == self.at_turn - turn + self.hand);
        let doubtful = if self.has_traps { due } else { due & won };
        for lane in each_lane(due & !doubtful) {
            for seat in seats {
                squares[seat.place(lane, point).square.index()] += 1;
            }
        }
        for lane in each_lane(doubtful) {
            let last = (won >> lane & 1 == 1).then(|| self.winning_turn(lane));
            for (number, seat) in seats.iter().enumerate() {
                let taken = last.map_or(true, |last| turn <= last.turns_of(number));
                let counts = taken && !self.is_stuck(seat, lane, turn - 1);
                squares[seat.place(lane, point).square.index()] += u64::from(counts);
            }
        }
    }

    /// Records the game in `lane`, which was won unless `unfinished`, and starts the next.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        lane: usize,
        last: LastTurn,
        unfinished: Option<Ending>,
        sink: &mut Sink,
    ) -> Result<()> {
        let n_players = self.n_players();
        let seats = &mut self.seats[..n_players];
        let rounds = std::mem::take(&mut self.rounds[lane]) - self.hand;
        let point_of = |seat: usize| self.points[last.turns_of(seat) as usize % 16];

        let mut close = false;
        for other in 0..n_players - 1 {
            let loser = other + usize::from(other >= last.seat);
            close |= seats[loser].place(lane, point_of(loser)).standing == Standing::Near;
        }
        let ending = unfinished.unwrap_or(Ending::Won { seat: last.seat, close });
        let outcome =
            Outcome { ending, total_turns: game_length(n_players, rounds + last.turn, last.seat) };
        let row = self.lanes.finish_game(lane);
        if let Some(kept) = self.outcomes.get_mut(row) {
            *kept = outcome;
            let players = &mut self.players[row * n_players..][..n_players];
            for (number, (player, seat)) in players.iter_mut().zip(&mut *seats).enumerate() {
                *player = seat.retire(lane, point_of(number), rounds + last.turns_of(number));
            }
        } else {
            sink.tally.add(sink.batch.first_game + row as u64, std::iter::once(outcome))?;
        }

        for seat in seats {
            seat.states[lane] = seat.start;
        }
        Ok(())
    }

    /// Settles a game that left everyone stuck, or whose latest hand holds round
    /// `max_rounds`. Whatever came after that round does not count.
    #[inline(never)]
    pub(super) fn settle_unusual(&mut self, lane: usize, sink: &mut Sink) -> Result<()> {
        let end = if self.best[lane] >= self.goal {
            Some((self.winning_turn(lane), None))
        } else if self.all_stuck(1 << lane) != 0 {
            self.stranding_turn(lane).map(|last| (last, Some(Ending::AllStuck)))
        } else {
            None
        };
        let limit = LastTurn {
            turn: self.max_rounds + self.hand - self.rounds[lane],
            seat: self.n_players() - 1,
        };
        let (last, unfinished) =
            end.filter(|&(last, _)| last <= limit).unwrap_or((limit, Some(Ending::OutOfRounds)));
        self.settle(lane, last, unfinished, sink)
    }
}
