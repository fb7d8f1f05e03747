//! The games in the lanes, from deal to deal.

use chancegames_simd::{Vector, MOST_LANES};

use super::deal::{Deal, Seat};
use super::deck::Deck;
use super::digits::{Digits, MOST_SPINS};
use super::ledger::{Endings, Ledger};
use super::shared::Turn;
use super::{each_lane, Job, Mode, MOST_PLAYERS, SHARED};
use crate::Result;

/// Plays until every lane has finished its block. `SEATS` is the number of players, or
/// [`MOST_PLAYERS`] for any.
#[inline(always)]
pub(super) fn play<V: Vector, const SEATS: usize, const MODE: Mode>(job: Job) -> Result<()> {
    let Job { setup, moves, at_turn, key, batch, sink, progress } = job;
    let (course, dealer, none) = (&setup.course, &setup.course.spinners.dealer, V::splat8(0));
    let n_players = move || if SEATS < MOST_PLAYERS { SEATS } else { setup.n_players.min(SEATS) };
    let (mut deck, digits) = (Deck::new(dealer, key, batch), Digits::new(dealer));
    let mut deal = Deal::<V>::new(setup, moves, at_turn, sink.buffer.is_some());
    let mut ledger = Ledger::<SEATS>::new::<V>(setup, batch);
    let n_hands = move || if MODE == SHARED { 1 } else { n_players() };
    let mut seats = [Seat {
        start: none,
        square: none,
        seen: none,
        is_seen: none,
        is_stuck: none,
        jumps: none,
    }; SEATS];
    for (number, seat) in seats[..n_players()].iter_mut().enumerate() {
        seat.start = V::splat8(course.rules.start.of(number) as u8);
    }
    let mut turn = Turn { seat: none, began: none, stage: none };
    let (mut offsets, mut ended) = ([[none; MOST_SPINS]; SEATS], V::splat8(255));
    while ledger.busy != 0 {
        let dealt = all_but::<V>(deck.deal(n_hands(), ledger.busy));
        V::apart(
            #[inline(always)]
            || {
                for (number, offsets) in offsets[..n_hands()].iter_mut().enumerate() {
                    digits.take(
                        deck.hands(number, n_hands()),
                        moves.of_seat(number).offsets.as_ref(),
                        offsets,
                    );
                }
            },
        );
        for seat in &mut seats[..n_players()] {
            seat.square = ended.select(seat.start, seat.square);
            seat.is_seen = seat.is_seen.without(ended);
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

        let endings = endings(&deal, &seats[..n_players()], ended.bits() & ledger.busy);
        ledger.store(&seats[..n_players()], turns, endings.all, deal.keeps::<MODE>());
        ledger.settle::<MODE>(endings, n_players(), sink)?;
        progress.advance(endings.all.count_ones() as usize);
        progress.spend(deal.n_rounds * n_players())?;
    }
    ledger.add_squares(&mut sink.tally.squares);
    Ok(())
}

/// How the games in the lanes `all` ended.
#[inline(always)]
fn endings<V: Vector>(deal: &Deal<V>, seats: &[Seat<V>], all: u64) -> Endings {
    let (mut won, mut near, mut stuck) = (V::splat8(0), V::splat8(0), V::splat8(255));
    for (number, seat) in seats.iter().enumerate() {
        won = won.or(seat.square.eq8(deal.goal));
        stuck = stuck.and(seat.is_stuck);
        if seats.len() > 1 {
            near = near.or(seat.square.look_up8(&deal.moves.of_seat(number).near));
        }
    }
    Endings {
        all,
        won: all & won.bits(),
        close: all & won.and(near).bits(),
        stuck: all & stuck.bits(),
    }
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
