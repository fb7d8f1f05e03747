//! The kernel for long runs in which players spin again.
//!
//! Each lane keeps its players in a queue, with the one who is to spin at the front. A
//! step plays one spin in every lane, and rotates the queues whose turn ended. All but
//! the table lookup is done for many lanes at a time by vector instructions.

use super::lanes::{each_lane, lanes_where, Lanes, LANES};
use super::moves::{MoveTable, BEGAN, HOME};
use super::Run;
use crate::cl::play::{Ending, Outcome};
use crate::cl::setup::{Setup, Standing};
use crate::cl::simulate::Sink;
use crate::stream::take_digit;
use crate::{Progress, Result};

/// A number for each lane.
type Column = [u16; LANES];

/// In place of a state: in the table, where the turn began, and elsewhere, none.
const NO_STATE: u16 = u16::MAX;

pub(crate) struct BySpin {
    /// The table of moves, in 16 bits.
    next: Vec<u16>,
    homes: [u16; 4],
    /// The turns after which a game is abandoned.
    most_turns: u32,
}

impl BySpin {
    /// Whether a set-up is small enough, with up to four players and no traps.
    pub fn fits(setup: &Setup) -> bool {
        setup.n_players <= 4
            && !setup.has_traps
            && MoveTable::n_moves(&setup.course) < NO_STATE.into()
            && setup.course.rules.max_rounds.checked_mul(setup.n_players as u32).is_some()
    }

    pub fn new(setup: &Setup, table: &MoveTable) -> Self {
        let homes = std::array::from_fn(|seat| table.homes[seat % setup.n_players] as u16);
        let narrow = |&state: &u32| match state {
            HOME => homes[0],
            BEGAN => NO_STATE,
            _ => state as u16,
        };
        let most_turns = setup.course.rules.max_rounds * setup.n_players as u32;
        Self { next: table.next.iter().map(narrow).collect(), homes, most_turns }
    }

    pub fn play(
        &self,
        run: Run,
        table: &MoveTable,
        sink: &mut Sink,
        progress: &mut Progress,
    ) -> Result<()> {
        let lanes = Lanes::new(&run.setup.course.spinners.dealer, run.key, sink.batch);
        match run.setup.n_players {
            1 => Games::<1>::new(self, run, table).play(lanes, sink, progress),
            2 => Games::<2>::new(self, run, table).play(lanes, sink, progress),
            3 => Games::<3>::new(self, run, table).play(lanes, sink, progress),
            _ => Games::<4>::new(self, run, table).play(lanes, sink, progress),
        }
    }
}

/// The games in the lanes, for `N` players.
struct Games<'a, const N: usize> {
    kernel: &'a BySpin,
    run: Run<'a>,
    table: &'a MoveTable,
    /// The players' states. Whoever had the latest turn is last.
    queue: [Column; N],
    /// The state in which the present turn began.
    began: Column,
    /// Each seat's state after turn `at_turn`, once it has been taken.
    seen: [Column; N],
    /// The turns before the present hand, and those in it.
    turns: [u32; LANES],
    taken: Column,
    /// The turns that the hand may hold before the game is over, and before `at_turn`.
    allowed: Column,
    due: Column,
}

/// A loop of its own for each column keeps each simple enough to vectorise.
#[inline(always)]
fn column(value: impl Fn(usize) -> u16) -> Column {
    let mut column = [0; LANES];
    for (lane, cell) in column.iter_mut().enumerate() {
        *cell = value(lane);
    }
    column
}

/// All ones if `test` holds, which as a number is -1, and otherwise 0.
#[inline(always)]
fn mask(test: bool) -> u16 {
    u16::from(test).wrapping_neg()
}

#[inline(always)]
fn select(mask: u16, yes: u16, no: u16) -> u16 {
    (yes & mask) | (no & !mask)
}

impl<'a, const N: usize> Games<'a, N> {
    fn new(kernel: &'a BySpin, run: Run<'a>, table: &'a MoveTable) -> Self {
        let (queue, none) = (std::array::from_fn(|seat| [kernel.homes[seat]; LANES]), [0; LANES]);
        let seen = [[NO_STATE; LANES]; N];
        Self {
            kernel,
            run,
            table,
            queue,
            began: queue[0],
            seen,
            turns: [0; LANES],
            taken: none,
            allowed: none,
            due: none,
        }
    }

    fn play(&mut self, mut lanes: Lanes, sink: &mut Sink, progress: &mut Progress) -> Result<()> {
        let (course, goal) = (&self.run.setup.course, self.table.goal as u16);
        let (spins, n_faces) =
            (course.spinners.dealer.spins_per_hand, course.spinners.dealer.n_faces);
        let next = &self.kernel.next[..];
        while lanes.busy != 0 {
            let mut hands = [0; LANES];
            hands.iter_mut().zip(lanes.deal()).for_each(|(hand, dealt)| *hand = dealt);
            self.begin_hand();
            for _ in 0..spins {
                let mut states = self.queue[0];
                for (state, hand) in states.iter_mut().zip(&mut hands) {
                    *state = state.wrapping_add(take_digit(hand, n_faces) as u16);
                }
                for state in &mut states[..lanes.in_use()] {
                    *state = next[usize::from(*state)];
                }
                self.rotate(&states);
            }
            self.turns
                .iter_mut()
                .zip(self.taken)
                .for_each(|(turns, taken)| *turns += u32::from(taken));
            let won = lanes_where(&self.queue[N - 1], |state| state == goal);
            let over = lanes.busy
                & (won | lanes_where(&self.turns, |turns| turns == self.kernel.most_turns));
            for lane in each_lane(over) {
                self.settle(lane, lanes.finish_game(lane), sink)?;
            }
            progress.advance(over.count_ones() as usize);
            progress.spend(LANES * spins as usize)?;
        }
        Ok(())
    }

    /// Turns the counts that matter in this hand into small numbers.
    #[inline(always)]
    fn begin_hand(&mut self) {
        const FAR: u32 = 100;
        // The turns before the first seat's `at_turn`, plus `N` to keep the difference positive.
        let due = self.run.at_turn.saturating_mul(N as u32);
        for (lane, &turns) in self.turns.iter().enumerate() {
            self.allowed[lane] = (self.kernel.most_turns - turns).min(FAR) as u16;
            self.due[lane] = (due.saturating_sub(turns).min(FAR) as u16).wrapping_sub(N as u16);
        }
        self.taken = [0; LANES];
    }

    /// Gives each lane's front player their new state, unless the game is over.
    #[inline(always)]
    fn rotate(&mut self, states: &Column) {
        let goal = self.table.goal as u16;
        let state =
            column(|lane| select(mask(states[lane] == NO_STATE), self.began[lane], states[lane]));
        let playing = column(|lane| mask(self.taken[lane] != self.allowed[lane]));
        let ended = column(|lane| mask(state[lane] <= goal) & playing[lane]);
        self.queue[0] = column(|lane| select(playing[lane], state[lane], self.queue[0][lane]));
        for place in 0..N {
            let behind = self.queue.get(place + 1).copied().unwrap_or(state);
            let (queue, seen) = (&mut self.queue[place], &mut self.seen[place]);
            *queue = column(|lane| select(ended[lane], behind[lane], queue[lane]));
            let is_due =
                |lane: usize| self.taken[lane] == self.due[lane].wrapping_add(place as u16);
            *seen =
                column(|lane| select(ended[lane] & mask(is_due(lane)), state[lane], seen[lane]));
        }
        self.began = column(|lane| select(ended[lane], self.queue[0][lane], self.began[lane]));
        self.taken = column(|lane| self.taken[lane].wrapping_sub(ended[lane]));
        self.allowed =
            column(|lane| select(mask(state[lane] == goal), self.taken[lane], self.allowed[lane]));
    }

    /// Records the game in `lane`, and starts the next.
    #[inline(always)]
    fn settle(&mut self, lane: usize, row: usize, sink: &mut Sink) -> Result<()> {
        let (table, homes) = (self.table, self.kernel.homes);
        let won = u32::from(self.queue[N - 1][lane]) == table.goal;
        let mut close = false;
        for ((queue, seen), home) in self.queue.iter_mut().zip(&mut self.seen).zip(homes) {
            let state = std::mem::replace(&mut queue[lane], home);
            close |= table.row(state.into()).standing == Standing::Near;
            match std::mem::replace(&mut seen[lane], NO_STATE) {
                NO_STATE => {}
                state => sink.tally.squares[table.row(state.into()).square as usize] += 1,
            }
        }
        self.began[lane] = homes[0];
        let turns = std::mem::take(&mut self.turns[lane]);
        let ending = if won {
            Ending::Won { seat: (turns - 1) as usize % N, close }
        } else {
            Ending::OutOfRounds
        };
        let outcome = Outcome { ending, total_turns: turns.into() };
        sink.tally.add(sink.batch.first_game + row as u64, std::iter::once(outcome))
    }
}
