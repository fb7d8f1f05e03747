//! One player's seat, in every lane, and the kernel's inner loop.

use super::chunks::{Chunks, Place, Point, State};
use crate::cl::play::Player;
use crate::cl::simulate::kernel::LANES;
use crate::stream::take_digit;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Seat<S> {
    pub states: [S; LANES],
    /// The table index of each chunk of the latest hand, and then the state after it.
    /// There are at most 13; with room for 16, `% 16` stands in for a bounds check.
    trail: [[S; LANES]; 16],
    /// The rest is counted only when games are kept. The latest hand's jumps, packed as
    /// in the tables: before each item of the trail, and in all.
    jumps_before: [[u8; LANES]; 16],
    jumps_in_hand: [u8; LANES],
    /// The jumps of the game's earlier hands.
    chutes: [u32; LANES],
    ladders: [u32; LANES],
    /// The state in which a game begins.
    pub start: S,
}

impl<S: State> Seat<S> {
    pub fn new(start: S) -> Self {
        Self {
            states: [start; LANES],
            trail: [[S::default(); LANES]; 16],
            jumps_before: [[0; LANES]; 16],
            jumps_in_hand: [0; LANES],
            chutes: [0; LANES],
            ladders: [0; LANES],
            start,
        }
    }

    /// Plays a hand in each of the first lanes.
    #[inline(always)]
    pub fn play(&mut self, tables: &Chunks<S>, hands: impl Iterator<Item = u32>) {
        // Naming the usual lengths lets the compiler unroll them.
        match tables.chunks_per_hand {
            6.. if S::PADDED == 0 => self.play_spins(tables, hands),
            2 => self.play_chunks(tables, hands, 2),
            3 => self.play_chunks(tables, hands, 3),
            4 => self.play_chunks(tables, hands, 4),
            chunks => self.play_chunks(tables, hands, chunks),
        }
    }

    #[inline(always)]
    fn play_chunks(&mut self, tables: &Chunks<S>, hands: impl Iterator<Item = u32>, chunks: usize) {
        let next = &tables.next[..if S::PADDED > 0 { S::PADDED } else { tables.next.len() }];
        let n_chunks = u128::from(tables.n_chunks);
        for (lane, hand) in (0..LANES).zip(hands) {
            // `take_digit`, with the hand in the high half: one instruction then
            // gives both the digit and the rest.
            let (mut hand, mut state) = (u64::from(hand) << 32, self.states[lane]);
            for indexes in &mut self.trail[..chunks] {
                let product = u128::from(hand) * n_chunks;
                hand = product as u64;
                indexes[lane] = S::from_low(state.index() + (product >> 64) as usize);
                state = next[indexes[lane].index()];
            }
            self.states[lane] = state;
        }
        self.trail[chunks] = self.states;
    }

    /// The same for a large table, a spin of every lane at a time. Its lookups miss the
    /// cache, and in this order none waits for the one before.
    #[inline(always)]
    fn play_spins(&mut self, tables: &Chunks<S>, dealt: impl Iterator<Item = u32>) {
        let (next, mut hands, mut n_lanes) = (&tables.next[..], [0; LANES], 0);
        for (hand, dealt) in hands.iter_mut().zip(dealt) {
            (*hand, n_lanes) = (dealt, n_lanes + 1);
        }
        for indexes in &mut self.trail[..tables.chunks_per_hand] {
            for lane in 0..n_lanes.min(LANES) {
                let index = self.states[lane].index()
                    + take_digit(&mut hands[lane], tables.n_chunks) as usize;
                (indexes[lane], self.states[lane]) = (S::from_low(index), next[index]);
            }
        }
        self.trail[tables.chunks_per_hand] = self.states;
    }

    /// Where the player was at `point` of the latest hand.
    #[inline(always)]
    pub fn place(&self, lane: usize, point: Point<S>) -> Place<S> {
        point.place(self.trail[point.chunk % 16][lane])
    }

    /// Adds the previous hand's jumps to the games', and looks up the latest hand's.
    #[inline(always)]
    pub fn count_jumps(&mut self, tables: &Chunks<S>, n_lanes: usize) {
        for (lane, &packed) in self.jumps_in_hand.iter().enumerate() {
            self.chutes[lane] = self.chutes[lane].wrapping_add((packed & 15).into());
            self.ladders[lane] = self.ladders[lane].wrapping_add((packed >> 4).into());
        }
        let jumps = &tables.jumps[..];
        for (chunk, indexes) in self.trail[..tables.chunks_per_hand].iter().enumerate().take(15) {
            for (lane, index) in indexes.iter().enumerate().take(n_lanes) {
                self.jumps_before[chunk + 1][lane] =
                    self.jumps_before[chunk][lane].wrapping_add(jumps[index.index()]);
            }
        }
        self.jumps_in_hand = self.jumps_before[tables.chunks_per_hand];
    }

    /// The player whose game ended at `point`, after `turns` turns. Clears the counts.
    #[inline(always)]
    pub fn retire(&mut self, lane: usize, point: Point<S>, turns: u32) -> Player {
        let place = self.place(lane, point);
        let packed = self.jumps_before[point.chunk % 16][lane] + place.jumps;
        self.jumps_in_hand[lane] = 0;
        Player {
            square: place.square.into(),
            turns,
            chutes: std::mem::take(&mut self.chutes[lane]) + u32::from(packed & 15),
            ladders: std::mem::take(&mut self.ladders[lane]) + u32::from(packed >> 4),
        }
    }
}
