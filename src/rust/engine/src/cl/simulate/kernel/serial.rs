//! Plays one game after another, with a table lookup for each spin.

use super::moves::{MoveTable, BEGAN, HOME};
use crate::cl::play::{BulkSpins, Ending, Outcome, Player, SpinBuffer, Spins};
use crate::cl::rules::game_length;
use crate::cl::setup::{Setup, Standing};
use crate::cl::simulate::Sink;
use crate::{Progress, Result};

/// What changes about a player during a game.
#[derive(Clone, Copy, Default)]
struct Seat {
    state: u32,
    chutes: u32,
    ladders: u32,
}

/// The round and the seat of a game's last turn, and its ending unless that turn won.
type LastTurn = (u32, usize, Option<Ending>);

/// The rules that a compiled loop allows for, a bit for each. It skips the others' checks.
const KEEP: u8 = 1;
const AGAIN: u8 = 2;
const BUMP: u8 = 4;
const TRAPS: u8 = 8;

pub(crate) struct Serial<'a> {
    setup: &'a Setup,
    table: &'a MoveTable,
    at_turn: u32,
    needs: u8,
    /// Whether each position of the wheel may earn another spin. The state says so too, but later.
    again: Vec<bool>,
}

impl<'a> Serial<'a> {
    pub fn new(setup: &'a Setup, table: &'a MoveTable, at_turn: u32) -> Self {
        let course = &setup.course;
        let needs = [
            (KEEP, !table.jumps.is_empty()),
            (AGAIN, !course.spins_once()),
            (BUMP, course.rules.bump),
            (TRAPS, setup.has_traps),
        ];
        let may_go_on = |at: usize| {
            let mut faces = course.spinners.all().iter().map(|spinner| spinner.on_wheel()[at]);
            course.may_earn_spins() || faces.any(|face| course.spins_again(face))
        };
        Self {
            setup,
            table,
            at_turn,
            needs: needs.iter().map(|&(bit, needed)| bit * u8::from(needed)).sum(),
            again: (0..course.spinners.dealer.n_faces as usize).map(may_go_on).collect(),
        }
    }

    /// Plays a batch. The loop is compiled once for each usual number of
    /// players, whose seats then stay in registers, and once for any.
    pub fn play(
        &self,
        spins: &mut SpinBuffer<dyn BulkSpins + '_>,
        sink: &mut Sink,
        progress: &mut Progress,
    ) -> Result<()> {
        macro_rules! play_with {
            ($seats:expr) => {
                match self.needs {
                    0 => self.play_all::<0, _>($seats, spins, sink, progress),
                    KEEP => self.play_all::<KEEP, _>($seats, spins, sink, progress),
                    AGAIN => self.play_all::<AGAIN, _>($seats, spins, sink, progress),
                    BUMP => self.play_all::<BUMP, _>($seats, spins, sink, progress),
                    _ => self.play_all::<{ u8::MAX }, _>($seats, spins, sink, progress),
                }
            };
        }
        let seat = Seat::default();
        match self.setup.n_players {
            1 => play_with!([seat; 1]),
            2 => play_with!([seat; 2]),
            3 => play_with!([seat; 3]),
            n => play_with!(vec![seat; n]),
        }
    }

    fn play_all<const MAY: u8, S: AsMut<[Seat]> + Default>(
        &self,
        mut seats: S,
        spins: &mut SpinBuffer<dyn BulkSpins + '_>,
        sink: &mut Sink,
        progress: &mut Progress,
    ) -> Result<()> {
        let n_kept = if sink.records.is_some() { self.setup.n_players } else { 0 };
        let mut players = vec![Player::default(); n_kept];
        for row in 0..sink.batch.n_games {
            let (round, last, unfinished) =
                self.play_game::<MAY, S>(&mut seats, spins, &mut sink.tally.squares, progress)?;
            spins.end_game();
            let seats = seats.as_mut();
            let near = |seat: &Seat| self.standing(seat.state) == Standing::Near;
            let close = seats.iter().fold(false, |close, seat| close | near(seat));
            let outcome = Outcome {
                ending: unfinished.unwrap_or(Ending::Won { seat: last, close }),
                total_turns: game_length(seats.len(), round, last),
            };
            for (number, player) in players.iter_mut().enumerate() {
                let (Seat { state, chutes, ladders }, turns) =
                    (seats[number], round - u32::from(number > last));
                *player = Player { square: self.table.row(state).square, turns, chutes, ladders };
            }
            sink.add(row, std::iter::once(outcome), (seats.len(), |_, seat| players[seat]))?;
            progress.advance(1);
        }
        Ok(())
    }

    /// Plays a game on a local copy of the seats, and leaves them as it ended. This is
    /// kept small and out of line, so that all it touches fits in registers.
    #[inline(never)]
    fn play_game<const MAY: u8, S: AsMut<[Seat]> + Default>(
        &self,
        stored: &mut S,
        spins: &mut SpinBuffer<dyn BulkSpins + '_>,
        squares: &mut [u64],
        progress: &mut Progress,
    ) -> Result<LastTurn> {
        let mut local = std::mem::take(stored);
        let (seats, next, goal) = (local.as_mut(), &self.table.next[..], self.table.goal);
        for (number, seat) in seats.iter_mut().enumerate() {
            *seat = Seat { state: self.table.homes[number], ..Seat::default() };
        }
        let needs = |rule: u8| MAY & rule != 0 && (MAY == rule || self.needs & rule != 0);
        let max_rounds = self.setup.course.rules.max_rounds;
        let (mut waiting, mut round) = (spins.waiting().iter(), 1);
        let (number, unfinished) = 'game: loop {
            // A macro, because the compiler will not unroll a loop over the seats.
            macro_rules! take_turn {
                ($number:expr) => {
                    let (began, seat) = (seats[$number].state, &mut seats[$number]);
                    loop {
                        let Some(&spin) = waiting.next() else {
                            waiting = spins.refill(progress)?.iter();
                            continue;
                        };
                        let (spin, state) = (usize::from(spin), seat.state as usize);
                        // In two steps, so that the lookup need not wait for an addition.
                        seat.state = next[spin..][state];
                        if needs(KEEP) {
                            self.count_jumps(seat, state + spin);
                        }
                        if !needs(AGAIN)
                            || !self.again[spin]
                            || self.turn_ends(seat, $number, began)
                        {
                            break;
                        }
                    }
                    let state = seat.state;
                    if round == self.at_turn && (!needs(TRAPS) || self.standing(began).is_live()) {
                        self.count_square(state, squares);
                    }
                    if state == goal {
                        break 'game ($number, None);
                    }
                    if needs(BUMP) {
                        self.bump(seats, $number);
                    }
                    if needs(TRAPS)
                        && self.standing(state) == Standing::Stuck
                        && self.all_stuck(seats)
                    {
                        break 'game ($number, Some(Ending::AllStuck));
                    }
                };
            }
            take_turn!(0);
            if seats.len() > 1 {
                take_turn!(1);
            }
            for number in 2..seats.len() {
                take_turn!(number);
            }
            if round == max_rounds {
                break (seats.len() - 1, Some(Ending::OutOfRounds));
            }
            round += 1;
        };
        let left = waiting.len();
        spins.leave(left);
        *stored = local;
        Ok((round, number, unfinished))
    }

    /// This is marked as rare, so that the usual turn runs straight through.
    #[cold]
    fn count_square(&self, state: u32, squares: &mut [u64]) {
        squares[self.table.row(state).square as usize] += 1;
    }

    #[inline(always)]
    fn count_jumps(&self, seat: &mut Seat, index: usize) {
        let [chutes, ladders] = self.table.jumps[index];
        seat.chutes = seat.chutes.saturating_add(chutes);
        seat.ladders = seat.ladders.saturating_add(ladders);
    }

    /// Whether a spin that may earn another has ended the turn all the same.
    #[inline(always)]
    fn turn_ends(&self, seat: &mut Seat, number: usize, began: u32) -> bool {
        if seat.state >= BEGAN {
            seat.state = if seat.state == HOME { self.table.homes[number] } else { began };
            return true;
        }
        seat.state <= self.table.goal
    }

    #[inline(always)]
    fn bump(&self, seats: &mut [Seat], mover: usize) {
        let end = seats[mover].state;
        for (number, seat) in seats.iter_mut().enumerate() {
            if number != mover && seat.state == end {
                seat.state = self.table.homes[number];
            }
        }
    }

    fn all_stuck(&self, seats: &[Seat]) -> bool {
        self.setup.all_stuck(seats.iter().map(|seat| self.table.row(seat.state).place))
    }

    #[inline(always)]
    fn standing(&self, state: u32) -> Standing {
        self.table.row(state).standing
    }
}
