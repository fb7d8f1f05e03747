//! The games in the lanes, from deal to deal.

use chancegames_simd::{Vector, MOST_LANES};

use super::deal::{Deal, Seat};
use super::deck::Deck;
use super::digits::{Digits, MOST_SPINS};
use super::ledger::Ledger;
use super::logs::{ALL_STUCK, CLOSE, OUT_OF_ROUNDS};
use super::relay::{Orders, Relay};
use super::shared::Turn;
use super::{each_lane, Job, Mode, KEPT, MOST_PLAYERS, SHARED, UNSEEN};
use crate::Result;

/// Plays until the relay has enough games. `SEATS` is the number of players, or [`MOST_PLAYERS`]
/// for any. A logged game has `ROOM` for that many players, or for none if no game is kept.
#[inline(always)]
pub(super) fn play<V: Vector, const SEATS: usize, const ROOM: usize, const MODE: Mode>(
    job: Job,
) -> Result<()> {
    let Job { kernel, setup, at_turn, keys, sinks, most_deals, progress } = job;
    let (moves, keep) = (&kernel.moves, sinks[0].records.is_some());
    let starts = kernel.starts(sinks[0].batch, keys.len());
    let mut relay = Relay::new(setup, starts, most_deals, sinks);
    let (course, dealer, none) = (&setup.course, &setup.course.spinners.dealer, V::splat8(0));
    let n_players = move || if SEATS < MOST_PLAYERS { SEATS } else { setup.n_players.min(SEATS) };
    let n_hands = move || if MODE == SHARED { 1 } else { n_players() };
    let (mut deck, digits) = (Deck::new(dealer, keys, starts, n_hands()), Digits::new(dealer));
    let (mut deal, mut ledger) =
        (Deal::<V>::new(setup, moves, at_turn, keep), Ledger::<SEATS, ROOM>::new(setup));
    let mut seats =
        [Seat { start: none, square: none, seen: none, is_stuck: none, jumps: none }; SEATS];
    for (number, seat) in seats[..n_players()].iter_mut().enumerate() {
        seat.start = V::splat8(course.rules.start.of(number) as u8);
        (seat.square, seat.seen) = (seat.start, V::splat8(UNSEEN));
    }
    let mut turn = Turn { seat: none, began: none, stage: none };
    let (mut offsets, mut ended) = ([[none; MOST_SPINS]; SEATS], none);
    while let Some(Orders { busy, n_deals, at_once }) = relay.count(&mut ledger.logs, progress)? {
        if !at_once {
            ledger.logs.make_room(busy, n_deals);
        }
        for _ in 0..n_deals {
            let dealt = all_but::<V>(deck.deal(n_hands(), busy));
            V::apart(
                #[inline(always)]
                || {
                    for (number, offsets) in offsets[..n_hands()].iter_mut().enumerate() {
                        let table = moves.of_seat(number).offsets.as_ref();
                        digits.take(deck.hands(number, n_hands()), table, offsets);
                    }
                },
            );
            // The last deal's games are taken only now, so that the processor could make this deal's
            // spins while it was still playing that one.
            let lanes = ended.bits() & busy;
            V::apart(
                #[inline(always)]
                || {
                    if MODE == KEPT || !at_once {
                        ledger.log(lanes, &deck, n_players(), deal.keeps::<MODE>());
                        return Ok(());
                    }
                    relay.add_at_once::<V>(lanes, &mut ledger)
                },
            )?;
            for seat in &mut seats[..n_players()] {
                seat.square = ended.select(seat.start, seat.square);
                seat.seen = ended.select(V::splat8(UNSEEN), seat.seen);
                seat.is_stuck = seat.is_stuck.without(ended);
            }
            (turn.seat, deal.allowed) = (turn.seat.without(ended), ledger.turns_left());
            let (turns, playing) = V::apart(
                #[inline(always)]
                || match MODE {
                    SHARED => {
                        deal.play_shared(&mut seats[..n_players()], &mut turn, &offsets[0], dealt)
                    }
                    _ => deal.play::<SEATS, MODE>(&mut seats, n_players(), &offsets, dealt),
                },
            );
            ended = dealt.without(playing);
            deal.age = deal.age.saturating_add8(turns).without(ended);

            let seats = &seats[..n_players()];
            ledger.store(seats, turns, endings(&deal, seats), deal.keeps::<MODE>());
        }
    }
    Ok(())
}

/// How each lane's game ended, if it did.
#[inline(always)]
fn endings<V: Vector>(deal: &Deal<V>, seats: &[Seat<V>]) -> V {
    let (mut won, mut near, mut stuck) = (V::splat8(0), V::splat8(0), V::splat8(255));
    for (number, seat) in seats.iter().enumerate() {
        won = won.or(seat.square.eq8(deal.goal));
        stuck = stuck.and(seat.is_stuck);
        if seats.len() > 1 {
            near = near.or(seat.square.look_up8(&deal.moves.of_seat(number).near));
        }
    }
    let unfinished = stuck.select(V::splat8(ALL_STUCK), V::splat8(OUT_OF_ROUNDS));
    won.select(near.and(V::splat8(CLOSE)), unfinished)
}

/// A mask of the lanes that are not in `lanes`.
#[inline(always)]
fn all_but<V: Vector>(lanes: u64) -> V {
    if lanes == 0 {
        return V::splat8(255);
    }
    let mut mask = [255; MOST_LANES];
    each_lane(lanes).for_each(|lane| mask[lane] = 0);
    V::load8(&mask)
}
