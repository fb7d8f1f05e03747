//! Tables that play several spins with one lookup.
//!
//! A *chunk* is `width` spins as one number, the first spin its leading digit. A *row*
//! is a place's in the [`MoveTable`], or the last square's plus the spins of the hand that
//! were left over after winning: after a hand, the highest row is the first winner's.
//! A *state* is a row times the number of chunks, so `state + chunk` indexes a table.

use crate::cl::setup::{Setup, Standing};
use crate::cl::simulate::kernel::moves::{MoveTable, Row};
use crate::{memory, Progress, Result};

/// The most spins in a chunk. More would outgrow the processor's caches.
const WIDEST: u32 = 3;
/// The bits of a fixed-point reciprocal: enough to divide any index exactly.
const FRACTION: u32 = 40;

/// An integer type for states. Sixteen bits are the quicker, where they are enough.
pub(crate) trait State: Copy + Default + Ord + Into<u32> + Sync {
    /// A length of table that any state indexes without a bounds check, or else 0.
    const PADDED: usize;

    /// The low bits of `n`.
    fn from_low(n: usize) -> Self;

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl State for u16 {
    const PADDED: usize = 1 << 16;

    #[inline(always)]
    fn from_low(n: usize) -> Self {
        n as Self
    }
}

impl State for u32 {
    const PADDED: usize = 0;

    #[inline(always)]
    fn from_low(n: usize) -> Self {
        n as Self
    }
}

/// Where some spins lead.
#[derive(Clone, Copy, Default)]
pub(super) struct Place<S> {
    pub row: S,
    pub square: S,
    /// What the place means to the player.
    pub standing: Standing,
    /// The chutes on the way in the low four bits, and the ladders in the high four.
    pub jumps: u8,
}

/// A point in a hand: `chunk` whole chunks, then the first few spins of the next.
#[derive(Clone, Copy)]
pub(super) struct Point<'a, S> {
    pub chunk: usize,
    places: &'a [Place<S>],
    /// One over the number of ways in which the chunk can go on.
    per_ending: u64,
}

impl<S: State> Point<'_, S> {
    /// Where those few spins lead, given the index of the whole chunk.
    #[inline(always)]
    pub fn place(self, index: S) -> Place<S> {
        self.places[((u64::from(index.into()) * self.per_ending) >> FRACTION) as usize]
    }
}

pub(crate) struct Chunks<S> {
    /// The state after a whole chunk, padded to [`State::PADDED`].
    pub(super) next: Vec<S>,
    /// The jumps of a whole chunk, as in [`Place`]. Empty unless games are kept.
    pub(super) jumps: Vec<u8>,
    /// For 0, 1, … `width - 1` spins: where each list of so many leads from each row.
    places: Vec<Vec<Place<S>>>,
    n_faces: u32,
    pub(super) n_chunks: u32,
    pub(super) chunks_per_hand: usize,
}

/// The most spins in a chunk with which 16-bit states are enough.
pub(super) fn widest_in_16_bits(setup: &Setup) -> Option<u32> {
    let dealer = &setup.course.spinners.dealer;
    let (hand, k) = (dealer.spins_per_hand, u64::from(dealer.n_faces));
    let n_rows = u64::from(MoveTable::goal_row(&setup.course) + hand);
    (1..=WIDEST).rev().find(|&width| hand % width == 0 && k.pow(width) * n_rows <= 1 << 16)
}

/// Each of `places` followed by each spin. `one_spin` has those from each row, `k` a row.
fn after_a_spin<S: State, T: Clone + Default>(
    places: &[Place<S>],
    one_spin: &[Place<S>],
    k: usize,
    value: impl Fn(Place<S>) -> T,
) -> Result<Vec<T>> {
    let mut items = memory::filled(T::default(), places.len() * k)?;
    for (items, before) in items.chunks_exact_mut(k).zip(places) {
        for (item, &after) in items.iter_mut().zip(&one_spin[before.row.index() * k..]) {
            *item = value(Place { jumps: before.jumps + after.jumps, ..after });
        }
    }
    Ok(items)
}

impl<S: State> Chunks<S> {
    pub(super) fn new(
        setup: &Setup,
        table: &MoveTable,
        width: u32,
        progress: &mut Progress,
    ) -> Result<Self> {
        let (hand, last) =
            (setup.course.spinners.dealer.spins_per_hand, table.row_number(table.goal));
        let n_faces = setup.course.spinners.dealer.n_faces;
        let (k, n_chunks) = (n_faces as usize, n_faces.pow(width));
        let place = |row: u32, jumps| {
            let Row { square, standing, .. } = table.rows[row.min(last) as usize];
            let [row, square] = [row, square].map(|number| S::from_low(number as usize));
            Place { row, square, standing, jumps }
        };
        let mut rows = memory::filled(Place::default(), (last + hand) as usize)?;
        let mut one_spin = memory::filled(Place::default(), rows.len() * k)?;
        for (row, spins) in (0..).zip(one_spin.chunks_exact_mut(k)) {
            progress.spend(k)?;
            rows[row as usize] = place(row, 0);
            for (position, spin) in spins.iter_mut().enumerate() {
                *spin = if row < last {
                    let index = table.states[row as usize] as usize + position;
                    let [chutes, ladders] = table.jumps.get(index).copied().unwrap_or_default();
                    place(table.row_number(table.next[index]), (chutes + (ladders << 4)) as u8)
                } else {
                    // An idle lane plays on for ever, and must stay in the table.
                    place((row + 1).min(last + hand - 1), 0)
                };
            }
        }
        let mut places = vec![rows];
        for spins in 1..width as usize {
            places.push(after_a_spin(&places[spins - 1], &one_spin, k, |place| place)?);
        }
        let longest = &places[places.len() - 1];
        let state = |place: Place<S>| S::from_low(place.row.index() * n_chunks as usize);
        let kept = if table.jumps.is_empty() { &[] } else { &longest[..] };
        let mut next = after_a_spin(longest, &one_spin, k, state)?;
        next.resize(next.len().max(S::PADDED), S::default());
        Ok(Self {
            next,
            jumps: after_a_spin(kept, &one_spin, k, |place| place.jumps)?,
            places,
            n_faces,
            n_chunks,
            chunks_per_hand: (hand / width) as usize,
        })
    }

    /// The state of a row.
    pub(super) fn state(&self, row: u32) -> S {
        S::from_low((row * self.n_chunks) as usize)
    }

    /// The point after `spins` spins of a hand, or its end if it has fewer.
    pub(super) fn point(&self, spins: usize) -> Point<'_, S> {
        let width = self.places.len();
        let spins = spins.min(width * self.chunks_per_hand);
        let endings = self.n_faces.pow((width - spins % width) as u32);
        Point {
            chunk: spins / width,
            places: &self.places[spins % width],
            per_ending: (1_u64 << FRACTION).div_ceil(endings.into()),
        }
    }
}
