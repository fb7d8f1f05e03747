//! The games in the lanes, from deal to deal.

use chancegames_simd::Vector;

use super::deal::{Deal, Seat};
use super::deck::Deck;
use super::digits::{Digits, MOST_SPINS};
use super::ledger::{bytes, Endings, Ledger};
use super::{Job, Mode, MOST_PLAYERS};
use crate::Result;

/// Plays until every lane has finished its block. `SEATS` is the number of players, or
/// [`MOST_PLAYERS`] for any.
#[inline(always)]
pub(super) fn play<V: Vector, const SEATS: usize, const MODE: Mode>(job: Job) -> Result<()> {
    let Job { setup, moves, at_turn, key, batch, sink, progress } = job;
    let (course, dealer, none) = (&setup.course, &setup.course.spinner.dealer, V::splat8(0));
    let n_players = move || if SEATS < MOST_PLAYERS { SEATS } else { setup.n_players.min(SEATS) };
    let (mut deck, digits) = (Deck::new(dealer, key, batch), Digits::new(dealer));
    let mut deal = Deal::<V>::new(setup, moves, at_turn, sink.buffer.is_some());
    let mut ledger = Ledger::<SEATS>::new::<V>(setup, batch);
    let mut starts = [none; SEATS];
    for (number, start) in starts[..n_players()].iter_mut().enumerate() {
        *start = V::splat8(course.rules.start.of(number) as u8);
    }
    let seat = Seat { square: none, seen: none, is_seen: none, is_stuck: none, jumps: none };
    let (mut seats, mut offsets) = ([seat; SEATS], [[none; MOST_SPINS]; SEATS]);
    // The deals that each lane's game has had, up to 255, and the one with turn `at_turn`.
    let (mut age, seen_age) = (none, V::splat8(((at_turn - 1) / dealer.spins_per_hand) as u8));
    let mut ended = V::splat8(255);
    while ledger.busy != 0 {
        let dealt = ledger.sit_out::<V>(deck.deal(n_players(), ledger.busy));
        V::apart(
            #[inline(always)]
            || {
                for (number, offsets) in offsets[..n_players()].iter_mut().enumerate() {
                    digits.take(deck.hands(number, n_players()), moves.offsets.as_ref(), offsets);
                }
            },
        );
        for (seat, &start) in seats[..n_players()].iter_mut().zip(&starts) {
            seat.square = ended.select(start, seat.square);
            seat.is_seen = seat.is_seen.without(ended);
            seat.is_stuck = seat.is_stuck.without(ended);
        }
        (deal.due, deal.allowed) = (age.eq8(seen_age), ledger.rounds_left());
        let (turns, playing) = V::apart(
            #[inline(always)]
            || deal.play::<SEATS, MODE>(&mut seats, n_players(), &offsets, dealt),
        );
        ended = dealt.without(playing);
        age = age.saturating_add8(dealt.and(V::splat8(1))).without(ended);

        let endings = endings(&deal, &seats[..n_players()], ended.bits() & ledger.busy);
        ledger.store(&seats[..n_players()], endings.all, deal.keeps::<MODE>());
        ledger.settle::<V, MODE>(endings, &bytes(turns), n_players(), sink)?;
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
    for seat in seats {
        won = won.or(seat.square.eq8(deal.goal));
        stuck = stuck.and(seat.is_stuck);
        if seats.len() > 1 {
            near = near.or(seat.square.look_up8(&deal.moves.near));
        }
    }
    Endings {
        all,
        won: all & won.bits(),
        close: all & won.and(near).bits(),
        stuck: all & stuck.bits(),
    }
}
