//! The games in the lanes, from deal to deal.

use std::ops::Range;

use chancegames_simd::{Vector, MOST_LANES};

use super::deal::{Deal, Seat};
use super::deck::Deck;
use super::digits::{Digits, MOST_SPINS};
use super::{block_in, each_lane, Job, MOST_PLAYERS};
use crate::cl::play::{Ending, Outcome, Player};
use crate::cl::setup::Standing;
use crate::Result;

/// A vector, stored so that one lane can be read.
type Bytes = [u8; MOST_LANES];

#[inline(always)]
fn bytes<V: Vector>(vector: V) -> Bytes {
    let mut bytes = [0; MOST_LANES];
    vector.store8(&mut bytes);
    bytes
}

/// What the settling of a game reads of one seat.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Stored {
    square: Bytes,
    seen: Bytes,
    is_seen: Bytes,
    /// The game's jumps so far, if games are kept.
    chutes: [u32; MOST_LANES],
    ladders: [u32; MOST_LANES],
}

/// `SEATS` is the number of players, or [`MOST_PLAYERS`] for any. `PLAIN` says that there are
/// no traps, exceptions or kept games.
pub(super) struct Games<'a, 'p, V, const SEATS: usize, const PLAIN: bool> {
    job: Job<'a, 'p>,
    /// The games that each lane has still to play.
    rows: [Range<u32>; MOST_LANES],
    /// The lanes that have any, a bit for each. The others play on, to no effect.
    busy: u64,
    /// The deals so far, and how many of them each lane's game had no part in.
    n_deals: u64,
    missed: [u64; MOST_LANES],
    stored: [Stored; SEATS],
    /// The players on each square after turn `at_turn`.
    squares: [u64; 256],
    vector: std::marker::PhantomData<V>,
}

impl<'a, 'p, V: Vector, const SEATS: usize, const PLAIN: bool> Games<'a, 'p, V, SEATS, PLAIN> {
    fn new(job: Job<'a, 'p>) -> Self {
        let blocks: Vec<_> = job.batch.blocks().map(|(_, rows)| rows).collect();
        let rows: [_; MOST_LANES] = std::array::from_fn(|lane| {
            let rows = blocks.get(block_in::<V>(lane)).filter(|_| lane < V::LANES);
            rows.map_or(0..0, |rows| rows.start as u32..rows.end as u32)
        });
        let (none, no_jumps) = ([0; MOST_LANES], [0; MOST_LANES]);
        let stored =
            Stored { square: none, seen: none, is_seen: none, chutes: no_jumps, ladders: no_jumps };
        Self {
            job,
            busy: rows.iter().rev().fold(0, |busy, rows| busy << 1 | u64::from(!rows.is_empty())),
            rows,
            n_deals: 0,
            missed: [0; MOST_LANES],
            stored: [stored; SEATS],
            squares: [0; 256],
            vector: std::marker::PhantomData,
        }
    }

    #[inline(always)]
    fn n_players(&self) -> usize {
        if SEATS < MOST_PLAYERS {
            SEATS
        } else {
            self.job.setup.n_players.min(SEATS)
        }
    }

    /// Plays until every lane has finished its block.
    #[inline(always)]
    pub fn play(job: Job<'a, 'p>) -> Result<()> {
        let (course, moves, at_turn) = (&job.setup.course, job.moves, job.at_turn);
        let (dealer, none) = (&course.spinner.dealer, V::splat8(0));
        let (mut deck, digits) = (Deck::new(dealer, job.key, job.batch), Digits::new(dealer));
        let mut deal = Deal {
            moves,
            goal: V::splat8(course.last() as u8),
            keep: job.sink.buffer.is_some(),
            n_rounds: dealer.spins_per_hand as usize,
            seen_round: ((at_turn - 1) % dealer.spins_per_hand) as usize,
            due: none,
            allowed: None,
        };
        let seen_deal = V::splat8(((at_turn - 1) / dealer.spins_per_hand) as u8);
        let mut games = Self::new(job);
        let n_players = games.n_players();
        let mut starts = [none; SEATS];
        for (number, start) in starts[..n_players].iter_mut().enumerate() {
            *start = V::splat8(course.rules.start.of(number) as u8);
        }
        let seat = Seat { square: none, seen: none, is_seen: none, is_stuck: none, jumps: none };
        let (mut seats, mut offsets) = ([seat; SEATS], [[none; MOST_SPINS]; SEATS]);
        // The deals that each lane's game has had, up to 255.
        let (mut age, mut ended) = (none, V::splat8(255));
        while games.busy != 0 {
            let dealt = games.sit_out(deck.deal(n_players, games.busy));
            for number in 0..n_players {
                seats[number].square = ended.select(starts[number], seats[number].square);
                seats[number].is_seen = seats[number].is_seen.without(ended);
                seats[number].is_stuck = seats[number].is_stuck.without(ended);
                digits.take(deck.hands(number, n_players), &mut offsets[number]);
                if let Some(table) = &moves.offsets {
                    for offset in offsets[number].iter_mut().take(deal.n_rounds) {
                        *offset = offset.look_up8(table);
                    }
                }
            }
            (deal.due, deal.allowed) = (age.eq8(seen_deal), games.rounds_left(deal.n_rounds));
            let mut playing = dealt;
            let turns = deal.play::<PLAIN>(&mut seats[..n_players], &offsets, &mut playing);
            ended = dealt.without(playing);
            age = age.saturating_add8(dealt.and(V::splat8(1))).without(ended);
            games.store(&seats, deal.keep);
            if moves.stuck.is_none() && deal.allowed.is_none() {
                games.settle::<true>(ended.bits(), &bytes(turns), deal.n_rounds)?;
            } else {
                games.settle::<false>(ended.bits(), &bytes(turns), deal.n_rounds)?;
            }
        }
        let squares = &mut games.job.sink.tally.squares;
        squares.iter_mut().zip(games.squares).for_each(|(count, more)| *count += more);
        Ok(())
    }

    /// Returns a mask of the lanes that are not `idle`.
    #[inline(always)]
    fn sit_out(&mut self, idle: u64) -> V {
        if idle == 0 {
            return V::splat8(255);
        }
        let mut dealt = [255; MOST_LANES];
        for lane in each_lane(idle) {
            dealt[lane] = 0;
            self.missed[lane] += 1;
        }
        V::load8(&dealt)
    }

    /// The rounds before `max_rounds` in each lane, up to 255, once any game could reach it.
    #[inline(always)]
    fn rounds_left(&self, n_rounds: usize) -> Option<V> {
        let most = u64::from(self.job.setup.course.rules.max_rounds);
        if (self.n_deals + 1) * (n_rounds as u64) < most {
            return None;
        }
        let mut left = [0; MOST_LANES];
        for (left, &missed) in left.iter_mut().zip(&self.missed).take(V::LANES) {
            let played = (self.n_deals.wrapping_sub(missed) as u32).wrapping_mul(n_rounds as u32);
            *left = (most as u32).wrapping_sub(played).min(255) as u8;
        }
        Some(V::load8(&left))
    }

    #[inline(always)]
    fn store(&mut self, seats: &[Seat<V>; SEATS], keep: bool) {
        let n_players = self.n_players();
        for (stored, seat) in self.stored[..n_players].iter_mut().zip(seats) {
            seat.square.store8(&mut stored.square);
            seat.seen.store8(&mut stored.seen);
            seat.is_seen.and(V::splat8(1)).store8(&mut stored.is_seen);
            if !PLAIN && keep {
                for (lane, packed) in bytes(seat.jumps).into_iter().enumerate().take(V::LANES) {
                    stored.chutes[lane] = stored.chutes[lane].wrapping_add((packed & 15).into());
                    stored.ladders[lane] = stored.ladders[lane].wrapping_add((packed >> 4).into());
                }
            }
        }
    }

    /// Records the games that `ended` in this deal, after `turns` of its turns.
    #[inline(always)]
    fn settle<const ALL_WON: bool>(&mut self, ended: u64, turns: &Bytes, n_rounds: usize) -> Result<()> {
        let (n_players, ended) = (self.n_players(), ended & self.busy);
        let (standings, sink) = (&self.job.moves.standings, &mut *self.job.sink);
        let mut n_close = 0;
        for lane in each_lane(ended) {
            let earlier = self.n_deals - std::mem::replace(&mut self.missed[lane], self.n_deals + 1);
            let (rounds, turns) = (earlier * n_rounds as u64, usize::from(turns[lane]));
            let (mut best, mut close) = (Standing::Stuck, false);
            for seat in &self.stored[..n_players] {
                self.squares[usize::from(seat.seen[lane])] += u64::from(seat.is_seen[lane]);
                let standing = standings[usize::from(seat.square[lane])];
                (best, close) = (best.max(standing), close | (standing == Standing::Near));
            }
            let ending = match best {
                _ if ALL_WON => Ending::Won { seat: (turns - 1) % n_players, close },
                Standing::Won => Ending::Won { seat: (turns - 1) % n_players, close },
                Standing::Stuck => Ending::AllStuck,
                _ => Ending::OutOfRounds,
            };
            let outcome = Outcome { ending, total_turns: rounds * n_players as u64 + turns as u64 };
            let rows = &mut self.rows[lane];
            let row = rows.start as usize;
            rows.start += 1;
            if rows.start == rows.end {
                self.busy &= !(1 << lane);
            }
            n_close += u64::from(matches!(ending, Ending::Won { close: true, .. }));
            sink.tally.add_length(sink.first_game + row as u64, outcome)?;
            if let Some(buffer) = sink.buffer.as_mut().filter(|_| !PLAIN) {
                let players = &mut buffer.players[row * n_players..][..n_players];
                for (number, (player, seat)) in players.iter_mut().zip(&mut self.stored).enumerate() {
                    *player = Player {
                        square: seat.square[lane].into(),
                        turns: rounds as u32 + ((turns + n_players - 1 - number) / n_players) as u32,
                        chutes: std::mem::take(&mut seat.chutes[lane]),
                        ladders: std::mem::take(&mut seat.ladders[lane]),
                    };
                }
                buffer.write(row, outcome)?;
            }
        }
        sink.tally.close += n_close;
        self.n_deals += 1;
        self.job.progress.advance(ended.count_ones() as usize);
        self.job.progress.spend(n_rounds * n_players)
    }
}
