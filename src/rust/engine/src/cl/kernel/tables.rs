//! Tables that play several spins with one lookup, built from [`Course::step`].
//!
//! A *chunk* is `width` spins as one number, the first spin its leading digit. A *row*
//! is a square before the last, or the last square plus the spins of the hand that
//! were left over after winning: after a hand, the highest row is the first winner's.
//! A *state* is a row times the number of chunks, so `state + chunk` indexes a table.

use crate::cl::reach::Standing;
use crate::cl::Setup;
use crate::{memory, Result};

/// A table whose 16-bit index is in bounds without a check.
pub(super) type Lookup<T> = [T; 1 << 16];

/// The most spins in a chunk. More would outgrow the processor's nearest cache.
const WIDEST: u32 = 3;

/// What the first few spins of a chunk do.
pub(super) struct Prefix {
    /// The square that they lead to.
    pub square: Box<Lookup<u16>>,
    /// What that square means to the player.
    pub standing: Box<Lookup<Standing>>,
    /// Chutes in the low four bits, ladders in the high four. A hand has at most 12.
    pub jumps: Box<Lookup<u8>>,
}

/// A point in a hand: `chunk` whole chunks, then a prefix of the next.
#[derive(Clone, Copy)]
pub(super) struct Point<'a> {
    pub chunk: usize,
    pub prefix: &'a Prefix,
}

pub(super) struct Tables {
    /// The state after a whole chunk.
    pub next: Box<Lookup<u16>>,
    /// The first 0, 1, … `width` spins of a chunk.
    prefixes: Vec<Prefix>,
    pub n_chunks: u32,
    pub chunks_per_hand: usize,
}

fn lookup<T: Clone + Default>() -> Result<Box<Lookup<T>>> {
    let items = memory::filled(T::default(), 1 << 16)?;
    Ok(items.try_into().unwrap_or_else(|_| unreachable!("the vector has the array's length")))
}

impl Tables {
    /// The widest tables that fit, or `None` if even single spins do not.
    pub fn new(setup: &Setup) -> Result<Option<Self>> {
        let spinner = &setup.course.spinner;
        let hand = spinner.dealer.spins_per_hand;
        let (k, n_rows) = (spinner.faces().len() as u64, setup.course.last() + hand);
        let fits = |width: &u32| hand % width == 0 && k.pow(*width) * u64::from(n_rows) <= 1 << 16;
        let Some(width) = (1..=WIDEST).rev().find(fits) else { return Ok(None) };
        let prefix = |_| Ok(Prefix { square: lookup()?, standing: lookup()?, jumps: lookup()? });
        let mut tables = Self {
            next: lookup()?,
            prefixes: (0..=width).map(prefix).collect::<Result<_>>()?,
            n_chunks: k.pow(width) as u32,
            chunks_per_hand: (hand / width) as usize,
        };
        for chunk in 0..tables.n_chunks {
            let face = |digit| spinner.faces()[(u64::from(chunk) / k.pow(digit) % k) as usize];
            let spins: Vec<i32> = (0..width).rev().map(face).collect();
            (0..n_rows).for_each(|row| tables.fill(setup, row, chunk, &spins));
        }
        Ok(Some(tables))
    }

    /// The state of a row.
    pub fn state(&self, row: u32) -> u16 {
        (row * self.n_chunks) as u16
    }

    /// The jumps of a whole chunk.
    pub fn jumps(&self) -> &Lookup<u8> {
        &self.prefixes[self.prefixes.len() - 1].jumps
    }

    /// The point after `spins` spins of a hand, or its end if it has fewer.
    pub fn point(&self, spins: usize) -> Point<'_> {
        let width = self.prefixes.len() - 1;
        let spins = spins.min(width * self.chunks_per_hand);
        let chunk = spins.saturating_sub(1) / width;
        Point { chunk, prefix: &self.prefixes[spins - chunk * width] }
    }

    fn fill(&mut self, setup: &Setup, mut row: u32, chunk: u32, spins: &[i32]) {
        let (index, last) = (usize::from(self.state(row)) + chunk as usize, setup.course.last());
        let mut jumps = 0;
        for (taken, prefix) in self.prefixes.iter_mut().enumerate() {
            prefix.square[index] = row.min(last) as u16;
            prefix.standing[index] = setup.standing(row.min(last));
            prefix.jumps[index] = jumps;
            match spins.get(taken) {
                Some(&spin) if row < last => {
                    let step = setup.course.step(row, spin);
                    row = step.square;
                    jumps += step.chutes as u8 + ((step.ladders as u8) << 4);
                }
                Some(_) => row += 1,
                None => {}
            }
        }
        self.next[index] = self.state(row);
    }
}
