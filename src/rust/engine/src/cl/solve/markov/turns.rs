//! One player's distribution over the squares after given numbers of turns.

use super::linear::{add_scaled, NEGLIGIBLE};
use crate::cl::rules::{Course, TurnMatrix};
use crate::{memory, Limit, Progress, Result};

/// For each of `turns`, which must increase, the chance of each square from 0 to the last.
/// A player who has finished stays on the last square.
///
/// The distribution is advanced a turn at a time, unless it is less work to square the matrix
/// repeatedly. That is so for a distant turn on a small board.
pub fn solve_turns(course: &Course, turns: &[u32], progress: &mut Progress) -> Result<Vec<f64>> {
    let (start, size) = (course.only_start()?, course.n_places() as usize);
    let last = course.last() as usize;
    Limit::RowsOfTurns.check(turns.len() as u64 * size as u64)?;
    let matrix = TurnMatrix::new(course, 0, progress)?;
    let latest = turns[turns.len() - 1];
    let entries: usize = (0..size).map(|from| 1 + matrix.row(from).len()).sum::<usize>() - 1;
    let by_steps = u64::from(latest) * entries as u64;
    // Dense products vectorise, and so cost about a quarter as much.
    let per_bit = ((size * size) as u64).saturating_mul((size + turns.len()) as u64) / 4;
    let by_squaring = per_bit.saturating_mul(n_bits(latest).into());
    Limit::TurnsWork.check(1 + by_steps.min(by_squaring))?;

    let mut table = memory::filled(0.0, turns.len() * size)?;
    table.chunks_mut(size).for_each(|row| row[start as usize] = 1.0);
    if by_steps <= by_squaring {
        step((&matrix, last), turns, &mut table, progress)?;
    } else {
        square((&matrix, last), turns, &mut table, progress)?;
    }
    for row in 0..turns.len() {
        let mut by_place = table[row * size..][..size].to_vec();
        course.fold_places(&mut by_place);
        table[row * (last + 1)..][..=last].copy_from_slice(&by_place);
    }
    table.truncate(turns.len() * (last + 1));
    Ok(table)
}

fn n_bits(turn: u32) -> u32 {
    u32::BITS - turn.leading_zeros()
}

/// Each row of `table` holds the distribution at turn 0, and gets that at its own turn.
fn step(
    (matrix, last): (&TurnMatrix, usize),
    turns: &[u32],
    table: &mut [f64],
    progress: &mut Progress,
) -> Result<()> {
    let size = table.len() / turns.len();
    let (mut now, mut next) = (memory::filled(0.0, size)?, memory::filled(0.0, size)?);
    now.copy_from_slice(&table[..size]);
    let mut done = 0;
    for (row, &turn) in table.chunks_mut(size).zip(turns) {
        for _ in done..turn {
            next.fill(0.0);
            for (from, &prob) in now.iter().enumerate().filter(|(_, p)| **p > NEGLIGIBLE) {
                matrix.row(from).iter().for_each(|&(to, p)| next[to as usize] += prob * p);
                progress.spend(matrix.row(from).len())?;
            }
            next[last] += now[last];
            std::mem::swap(&mut now, &mut next);
            progress.spend(last / 4)?;
        }
        done = turn;
        row.copy_from_slice(&now);
        normalise(row);
    }
    Ok(())
}

/// As [`step`]. A row is multiplied by a power of the matrix for each bit that its turn has.
fn square(
    (matrix, last): (&TurnMatrix, usize),
    turns: &[u32],
    table: &mut [f64],
    progress: &mut Progress,
) -> Result<()> {
    let size = table.len() / turns.len();
    let (mut power, mut next) =
        (memory::filled(0.0, size * size)?, memory::filled(0.0, size * size)?);
    for (from, row) in power.chunks_mut(size).enumerate() {
        matrix.row(from).iter().for_each(|&(to, prob)| row[to as usize] = prob);
    }
    power[last * size + last] = 1.0;
    let mut product = memory::filled(0.0, size)?;
    for bit in 0..n_bits(turns[turns.len() - 1]) {
        if bit > 0 {
            for (row, product) in power.chunks(size).zip(next.chunks_mut(size)) {
                multiply(row, &power, product, progress)?;
            }
            std::mem::swap(&mut power, &mut next);
        }
        for (row, _) in table.chunks_mut(size).zip(turns).filter(|(_, turn)| *turn >> bit & 1 == 1)
        {
            multiply(row, &power, &mut product, progress)?;
            row.copy_from_slice(&product);
        }
    }
    Ok(())
}

fn multiply(
    row: &[f64],
    matrix: &[f64],
    product: &mut [f64],
    progress: &mut Progress,
) -> Result<()> {
    product.fill(0.0);
    for (&prob, moves) in row.iter().zip(matrix.chunks(row.len())).filter(|(p, _)| **p > NEGLIGIBLE)
    {
        add_scaled(product, prob, moves);
    }
    // Otherwise each squaring would double the rounding error in the sum.
    normalise(product);
    progress.spend(matrix.len() / 4)
}

fn normalise(probs: &mut [f64]) {
    let total: f64 = probs.iter().sum();
    probs.iter_mut().for_each(|prob| *prob /= total);
}
