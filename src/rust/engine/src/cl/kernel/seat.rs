//! One player's seat, in every lane, and the kernel's inner loop.

use super::tables::{Point, Tables};
use super::LANES;
use crate::cl::reach::Standing;
use crate::cl::Player;

/// Words drawn from a lane's stream at a time.
pub(super) const WORDS: usize = 64;

/// The hands waiting in each lane.
pub(super) type Deck = [[u32; WORDS]; LANES];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Seat {
    pub states: [u16; LANES],
    /// The table index of each chunk of the latest hand. There are at most 12;
    /// with room for 16, `% 16` stands in for a bounds check.
    trail: [[u16; LANES]; 16],
    /// The rest is counted only when games are kept. The latest hand's jumps, packed as
    /// in the tables: before each chunk, and in all.
    jumps_before: [[u8; LANES]; 16],
    jumps_in_hand: [u8; LANES],
    /// The jumps of the game's earlier hands.
    chutes: [u32; LANES],
    ladders: [u32; LANES],
    /// The state in which a game begins.
    pub start: u16,
}

impl Seat {
    pub fn new(start: u16) -> Self {
        Self {
            start,
            states: [start; LANES],
            trail: [[0; LANES]; 16],
            jumps_before: [[0; LANES]; 16],
            jumps_in_hand: [0; LANES],
            chutes: [0; LANES],
            ladders: [0; LANES],
        }
    }

    /// Plays word `at` of each lane. Idle lanes play too, and their states mean nothing.
    #[inline(always)]
    pub fn play(&mut self, tables: &Tables, deck: &Deck, at: usize) {
        // Naming the usual lengths lets the compiler unroll them.
        match tables.chunks_per_hand {
            2 => self.play_chunks(tables, deck, at, 2),
            4 => self.play_chunks(tables, deck, at, 4),
            3 => self.play_chunks(tables, deck, at, 3),
            chunks => self.play_chunks(tables, deck, at, chunks),
        }
    }

    #[inline(always)]
    fn play_chunks(&mut self, tables: &Tables, deck: &Deck, at: usize, chunks: usize) {
        let (next, n_chunks) = (&*tables.next, u128::from(tables.n_chunks));
        for (lane, words) in deck.iter().enumerate() {
            // `take_digit`, with the hand in the high half: one instruction then
            // gives both the digit and the rest.
            let (mut hand, mut state) = (u64::from(words[at % WORDS]) << 32, self.states[lane]);
            for indexes in &mut self.trail[..chunks] {
                let product = u128::from(hand) * n_chunks;
                hand = product as u64;
                indexes[lane] = state.wrapping_add((product >> 64) as u16);
                state = next[usize::from(indexes[lane])];
            }
            self.states[lane] = state;
        }
    }

    #[inline(always)]
    fn index(&self, lane: usize, chunk: usize) -> usize {
        self.trail[chunk % 16][lane].into()
    }

    /// The square at `point` of the latest hand.
    #[inline(always)]
    pub fn square(&self, lane: usize, point: Point) -> u16 {
        point.prefix.square[self.index(lane, point.chunk)]
    }

    /// The player's standing at `point` of the latest hand.
    #[inline(always)]
    pub fn standing(&self, lane: usize, point: Point) -> Standing {
        point.prefix.standing[self.index(lane, point.chunk)]
    }

    /// Adds the previous hand's jumps to the games', and looks up the latest hand's.
    #[inline(always)]
    pub fn count_jumps(&mut self, tables: &Tables) {
        for (lane, &packed) in self.jumps_in_hand.iter().enumerate() {
            self.chutes[lane] = self.chutes[lane].wrapping_add((packed & 15).into());
            self.ladders[lane] = self.ladders[lane].wrapping_add((packed >> 4).into());
        }
        let (jumps, mut so_far) = (tables.jumps(), [0_u8; LANES]);
        for (indexes, before) in
            self.trail[..tables.chunks_per_hand].iter().zip(&mut self.jumps_before)
        {
            *before = so_far;
            for lane in 0..LANES {
                so_far[lane] = so_far[lane].wrapping_add(jumps[usize::from(indexes[lane])]);
            }
        }
        self.jumps_in_hand = so_far;
    }

    /// The player whose game ended at `point`, after `turns` turns. Clears the counts.
    #[inline(always)]
    pub fn retire(&mut self, lane: usize, point: Point, turns: u32) -> Player {
        let packed = self.jumps_before[point.chunk % 16][lane]
            + point.prefix.jumps[self.index(lane, point.chunk)];
        self.jumps_in_hand[lane] = 0;
        Player {
            square: self.square(lane, point).into(),
            turns,
            chutes: std::mem::take(&mut self.chutes[lane]) + u32::from(packed & 15),
            ladders: std::mem::take(&mut self.ladders[lane]) + u32::from(packed >> 4),
        }
    }
}
