//! Shares a block among several lanes, and counts its games in order.
//!
//! A game begins at the deal after the last one ended, so a block's games are one sequence. But a
//! lane can begin at a guessed deal, further on. Its first games are not the block's. Soon one of
//! them ends at the same deal as a true game, and from there on all its games are true.
//!
//! So the lanes run a relay. A block's first lane begins at its start, and its games count until it
//! *meets* the next lane in that way. If they never meet, it plays the whole block.

use std::ops::Range;

use chancegames_simd::{Vector, MOST_LANES};

use super::deck::Starts;
use super::ledger::Ledger;
use super::logs::{Ended, Logs};
use super::{each_lane, MOST_PLAYERS, UNSEEN};
use crate::cl::setup::Setup;
use crate::cl::simulate::{Sink, Tally};
use crate::{Progress, Result};

/// The fewest and the most deals between two counts. With fewer, counting would take longer than
/// playing. With more, the logs would outgrow the processor's caches.
const FEWEST_DEALS: usize = 6;
const MOST_DEALS: usize = 384;

/// How far apart the lanes of a block begin. The last lane must play all that the others leave,
/// so it is better to spread them a little too far.
pub(super) fn deals_apart(n_games: usize, n_lanes: usize, deals_per_game: f64) -> usize {
    (1.03 * deals_per_game * n_games as f64 / n_lanes as f64) as usize
}

/// About how many games it takes for every lane to have met the next. Each game that ends has
/// about one chance in `deals_per_game`, and the slowest of 64 lanes takes some four times the mean.
pub(super) fn games_to_meet(deals_per_game: f64) -> f64 {
    4.0 * deals_per_game
}

/// What the lanes are to do next.
pub(super) struct Orders {
    /// The lanes whose games are wanted, a bit for each. The others play on, to no effect.
    pub busy: u64,
    pub n_deals: usize,
    /// Whether all those games are sure to count, in any order. They then need no logs.
    pub at_once: bool,
}

/// One of the runs that share the vector.
struct Part<'a, 't, 'r> {
    sink: &'a mut Sink<'t, 'r>,
    /// Its lanes, a bit for each.
    lanes: u64,
    /// The players on each square after turn `at_turn`.
    squares: [u64; 256],
}

struct Block {
    part: usize,
    /// The games that are still to be counted, as rows of the batch.
    rows: Range<usize>,
    /// The lane whose games are true, and those that wait to be met.
    lanes: Range<usize>,
}

pub(super) struct Relay<'a, 't, 'r, const SEATS: usize, const ROOM: usize> {
    n_players: usize,
    spins_per_deal: usize,
    /// The deals so far, and the most to play.
    dealt: u64,
    most_deals: u64,
    /// After this many, the lanes that have not been met are given up, or their logs could grow
    /// for ever. One lane could have played a whole block by then.
    patience: u64,
    parts: Vec<Part<'a, 't, 'r>>,
    blocks: Vec<Block>,
    /// Each lane's games that were added at once, since the last count.
    added: [usize; MOST_LANES],
}

impl<'a, 't, 'r, const SEATS: usize, const ROOM: usize> Relay<'a, 't, 'r, SEATS, ROOM> {
    pub fn new(
        setup: &Setup,
        starts: Starts,
        most_deals: u64,
        sinks: &'a mut [Sink<'t, 'r>],
    ) -> Self {
        let (per_block, mut parts, mut blocks) = (starts.per_block, Vec::new(), Vec::new());
        for (part, sink) in sinks.iter_mut().enumerate() {
            for (_, rows) in sink.batch.blocks() {
                let first = blocks.len() * per_block;
                blocks.push(Block { part, rows, lanes: first..first + per_block });
            }
            let lanes = lanes_of(&blocks[part * starts.n_blocks..]);
            parts.push(Part { sink, lanes, squares: [0; 256] });
        }
        Self {
            n_players: setup.n_players,
            spins_per_deal: setup.n_players * setup.course.spinners.dealer.spins_per_hand as usize,
            dealt: 0,
            most_deals,
            patience: (per_block * starts.deals_apart) as u64,
            parts,
            blocks,
            added: [0; MOST_LANES],
        }
    }

    /// Counts the games that are known to be true, and asks for more until there are enough.
    pub fn count(
        &mut self,
        logs: &mut Logs<SEATS, ROOM>,
        progress: &mut Progress,
    ) -> Result<Option<Orders>> {
        let mut blocks = std::mem::take(&mut self.blocks);
        for block in &mut blocks {
            progress.advance(self.follow(block, logs)?);
        }
        blocks.retain(|block| !block.rows.is_empty() && self.dealt < self.most_deals);
        self.blocks = blocks;
        if self.blocks.is_empty() {
            for Part { sink, squares, .. } in &mut self.parts {
                let counts = sink.tally.squares.iter_mut().zip(&squares[..UNSEEN.into()]);
                counts.for_each(|(count, more)| *count += more);
            }
            return Ok(None);
        }
        let orders = self.orders(logs);
        self.dealt += orders.n_deals as u64;
        progress.spend(orders.n_deals * self.spins_per_deal)?;
        Ok(Some(orders))
    }

    /// What to play next. No game takes less than a deal, so a lane that lacks *n* games can play
    /// *n* deals and waste none. Games that are added at once cannot be taken back, so then no lane
    /// may play more deals than that.
    fn orders(&self, logs: &Logs<SEATS, ROOM>) -> Orders {
        let lacking = self.blocks.iter().map(|block| {
            let waiting: usize = logs.by_lane[block.lanes.clone()].iter().map(Vec::len).sum();
            block.rows.len().saturating_sub(waiting) / block.lanes.len()
        });
        let is_plain = |block: &Block| {
            let sink = &self.parts[block.part].sink;
            block.lanes.len() == 1
                && block.rows.len() >= FEWEST_DEALS
                && sink.records.is_none()
                && !Tally::notes(sink.batch.first_game + block.rows.start as u64)
        };
        let at_once = self.blocks.iter().all(is_plain);
        let n_deals = if at_once { lacking.min() } else { lacking.max() }.unwrap_or(0);
        let n_deals =
            (n_deals.clamp(FEWEST_DEALS, MOST_DEALS) as u64).min(self.most_deals) as usize;
        Orders { busy: lanes_of(&self.blocks), n_deals, at_once }
    }

    /// Follows a block's games from lane to lane, as far as they go. Returns how many there were.
    fn follow(&mut self, block: &mut Block, logs: &mut Logs<SEATS, ROOM>) -> Result<usize> {
        let first_row = block.rows.start;
        block.rows.start += std::mem::take(&mut self.added[block.lanes.start]);
        // The games at the start of a lane's log that were only guesses.
        let mut n_guessed = 0;
        while let [log, waiting @ ..] = &mut logs.by_lane[block.lanes.clone()] {
            let games = &log[n_guessed..];
            let met = waiting.first().and_then(|next| meeting(games, next));
            let n_games = met.map_or(games.len(), |[mine, _]| mine).min(block.rows.len());
            self.add(block, &games[..n_games])?;
            block.rows.start += n_games;
            log.clear();
            let Some([_, guessed]) = met else {
                if self.dealt > self.patience {
                    block.lanes.end = block.lanes.start + 1;
                }
                break;
            };
            n_guessed = guessed;
            block.lanes.start += 1;
        }
        Ok(block.rows.start - first_row)
    }

    #[inline(always)]
    fn n_players(&self) -> usize {
        if SEATS < MOST_PLAYERS {
            SEATS
        } else {
            self.n_players
        }
    }

    /// Counts the game that each of `lanes` has ended. This is only for orders that are `at_once`.
    #[inline(always)]
    pub fn add_at_once<V: Vector>(
        &mut self,
        lanes: u64,
        ledger: &mut Ledger<SEATS, ROOM>,
    ) -> Result<()> {
        let (n_players, added) = (self.n_players(), &mut self.added);
        for Part { sink, lanes: own, squares } in &mut self.parts {
            sink.tally.count(each_lane(lanes & *own).map(
                #[inline(always)]
                |lane| {
                    added[lane] += 1;
                    ledger
                        .seen(lane, n_players)
                        .for_each(|square| squares[usize::from(square)] += 1);
                    ledger.take_end::<V>(lane).outcome(n_players)
                },
            ))?;
        }
        Ok(())
    }

    /// Counts the next games of a block.
    #[inline(never)]
    fn add(&mut self, block: &Block, games: &[Ended<SEATS, ROOM>]) -> Result<()> {
        let n_players = self.n_players();
        let Part { sink, squares, .. } = &mut self.parts[block.part];
        for game in games {
            game.seen[..n_players].iter().for_each(|&square| squares[usize::from(square)] += 1);
        }
        let outcomes = games.iter().map(|game| game.end.outcome(n_players));
        sink.add(
            block.rows.start,
            outcomes,
            (n_players, |at, seat| games[at].player(seat, n_players)),
        )
    }
}

fn lanes_of(blocks: &[Block]) -> u64 {
    blocks.iter().flat_map(|block| block.lanes.clone()).fold(0, |lanes, lane| lanes | 1 << lane)
}

/// How many games of each lane there are up to the first two that end at the same deal.
fn meeting<const SEATS: usize, const ROOM: usize>(
    mine: &[Ended<SEATS, ROOM>],
    next: &[Ended<SEATS, ROOM>],
) -> Option<[usize; 2]> {
    let first = next.first()?.deal;
    let (mut i, mut j) = (mine.partition_point(|game| game.deal < first), 0);
    loop {
        let (a, b) = (mine.get(i)?.deal, next.get(j)?.deal);
        (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        if a == b {
            return Some([i, j]);
        }
    }
}
