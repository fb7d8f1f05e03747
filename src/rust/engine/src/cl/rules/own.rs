//! A rule of the user's own: a table of what it does to each move.
//!
//! The rule can give each player a memory. A *spot* is a square together with a memory. With the
//! first player's first memory, a spot has its square's number. The others that a player can
//! reach come after the last square. Without such a rule, a spot is just a square.

use std::ops::Range;

use super::{Course, Move, Survey};
use crate::{memory, Error, Result};

/// A move as the other rules would play it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Question {
    /// The player's memory before it.
    pub memory: i32,
    /// The square on which it begins.
    pub from: u32,
    /// The face that came up.
    pub face: i32,
    /// The square that the spin reaches.
    pub landed: u32,
    /// The square after any jumps.
    pub to: u32,
}

/// One outcome of a move under the rule.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// The square on which the move ends.
    pub to: u32,
    /// The player's memory after it.
    pub memory: i32,
    /// Whether the player spins again, unless that is left to the other rules.
    pub again: Option<bool>,
    /// The same for missing a turn.
    pub lose_turn: Option<bool>,
    /// Its weight among the outcomes of its move.
    pub prob: f64,
}

/// A rule as the user gives it.
#[derive(Clone, Debug, Default)]
pub struct OwnRule {
    /// Every outcome of every move that a player can make. More do no harm.
    pub table: Vec<(Question, Answer)>,
    /// What each player remembers at first: one number, or one for each seat.
    pub memories: Vec<i32>,
    /// Whether to allow for a player who begins on any square.
    pub from_any_square: bool,
}

/// An outcome, with all that the other rules add to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub face: i32,
    pub step: Move,
    pub again: bool,
    pub misses: bool,
    pub prob: f64,
}

/// A rule as a course plays it.
#[derive(Clone, Debug)]
pub(super) struct OwnMoves {
    pub first_memory: i32,
    /// The memory and the square of each spot after the last square, in order.
    pub spots: Vec<(i32, u32)>,
    /// In order of spot and face. The first stands for any move that no player can make. It wins,
    /// so that it leads to no trap and no endless turn.
    pub rows: Vec<Row>,
    /// For each row, the chance of it or an earlier outcome of its move.
    pub ends: Vec<f64>,
    /// The rows of each spot.
    by_spot: Vec<Range<u32>>,
    /// [`Course::ways`] for each kind of player and each spot.
    pub ways: Vec<Vec<(i32, f64)>>,
    pub has_chance: bool,
}

impl OwnMoves {
    /// `course` has every rule but this one.
    pub fn new(course: &Course, rule: &OwnRule) -> Result<Self> {
        let mut survey = Survey::new(course.clone(), &rule.memories, rule.from_any_square)?;
        survey.learn(&rule.table)?;
        if !survey.questions()?.is_empty() {
            return Err(Error::OtherTable);
        }
        let (last, first_memory, moves) = (course.last(), rule.memories[0], survey.moves());
        let mut spots: Vec<_> = moves.iter().map(|(asked, _)| (asked.memory, asked.from)).collect();
        spots.retain(|&(memory, _)| memory != first_memory);
        spots.dedup();
        let wins = Row { face: 0, step: Move::to(last), again: false, misses: false, prob: 1.0 };
        let mut own = Self {
            first_memory,
            by_spot: memory::filled(0..0, last as usize + 1 + spots.len())?,
            spots,
            rows: vec![wins],
            ends: vec![1.0],
            ways: Vec::new(),
            has_chance: moves.iter().any(|(_, answers)| answers.len() > 1),
        };
        for (question, answers) in moves {
            own.add_move(course, question, answers)?;
        }
        own.list_ways(course)?;
        Ok(own)
    }

    fn add_move(&mut self, course: &Course, asked: Question, answers: &[Answer]) -> Result<()> {
        let (Question { from, face, .. }, last) = (asked, course.last());
        let (usual, first) = (course.step(from, face), self.rows.len() as u32);
        let (total, mut sum): (f64, f64) = (answers.iter().map(|answer| answer.prob).sum(), 0.0);
        for &Answer { to, memory, again, lose_turn, prob } in answers {
            let step = if to == usual.square { usual } else { usual.sent_to(to) };
            let (costs, earns) = course.special(to, usual.landed != from || to != from);
            let row = Row {
                face,
                step: Move { spot: self.spot(last, to, memory), memory, ..step },
                again: again.unwrap_or(earns || course.spins_again(face)),
                misses: lose_turn.unwrap_or(costs) && to != last,
                prob: prob / total,
            };
            sum += prob;
            memory::push(&mut self.rows, row)?;
            memory::push(&mut self.ends, sum / total)?;
        }
        let spot = self.spot(last, from, asked.memory);
        let rows = &mut self.by_spot[spot as usize];
        *rows = if rows.end == 0 { first } else { rows.start }..self.rows.len() as u32;
        Ok(())
    }

    fn list_ways(&mut self, course: &Course) -> Result<()> {
        let last = course.last() as usize;
        for kind in 0..course.spinners.n_kinds() {
            for spot in 0..self.by_spot.len() {
                let square = if spot > last { self.spots[spot - last - 1].1 } else { spot as u32 };
                let mut ways = Vec::new();
                if spot != last {
                    for &(face, prob) in course.spinners.of(kind, square).distinct() {
                        for (way, share) in self.chances(spot as u32, face) {
                            memory::push(&mut ways, (way, prob * share))?;
                        }
                    }
                }
                memory::push(&mut self.ways, ways)?;
            }
        }
        Ok(())
    }

    /// The spot of a square and a memory. If no player can reach that, any will do.
    pub fn spot(&self, last: u32, square: u32, memory: i32) -> u32 {
        self.spots.binary_search(&(memory, square)).map_or(square, |at| last + 1 + at as u32)
    }

    /// The rows of one move.
    pub fn outcomes(&self, spot: u32, face: i32) -> Range<usize> {
        let Range { start, end } = self.by_spot[spot as usize];
        let rows = &self.rows[start as usize..end as usize];
        let before = rows.partition_point(|row| row.face < face);
        let through = rows.partition_point(|row| row.face <= face);
        if before == through {
            return 0..1;
        }
        start as usize + before..start as usize + through
    }

    /// Those that can happen, with their chances.
    pub fn chances(&self, spot: u32, face: i32) -> impl Iterator<Item = (i32, f64)> + '_ {
        let rows = self.outcomes(spot, face).map(|row| (row as i32, self.rows[row].prob));
        rows.filter(|&(_, prob)| prob > 0.0)
    }
}

/// The outcome that a number from 0 to 1 picks, given where each outcome's share `ends`.
#[inline]
pub(crate) fn outcome_at(ends: &[f64], luck: f64) -> usize {
    ends[..ends.len() - 1].partition_point(|&end| end <= luck)
}

impl Course {
    /// The number of spots, the last square included.
    #[inline(always)]
    pub(crate) fn n_spots(&self) -> u32 {
        self.n_spots
    }

    /// Whether players can have different memories.
    pub fn has_memories(&self) -> bool {
        self.n_spots() > self.last() + 1
    }

    /// Whether a move can have several outcomes.
    pub fn has_chance(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.has_chance)
    }

    /// The move of a player who is put on a spot, which gives its square and its memory.
    #[inline(always)]
    pub fn put_on(&self, spot: u32) -> Move {
        let Some(own) = &self.own else { return Move::to(spot) };
        let later = own.spots.get(spot.wrapping_sub(self.last() + 1) as usize);
        let (memory, square) = later.copied().unwrap_or((own.first_memory, spot));
        Move { spot, memory, ..Move::to(square) }
    }

    /// The spot of a player who is taken from `spot` to `square`, and keeps their memory.
    #[inline(always)]
    pub(super) fn taken_to(&self, spot: u32, square: u32) -> u32 {
        let spot_in = |own: &OwnMoves| own.spot(self.last(), square, self.put_on(spot).memory);
        self.own.as_deref().map_or(square, spot_in)
    }

    /// The *way* in which a spin of `face` goes from `spot`. That is the face itself, or under a
    /// rule of one's own, a row of its table. If there are several, `pick` is given where each
    /// one's share of the numbers from 0 to 1 ends, and chooses.
    #[inline(always)]
    pub(crate) fn way(
        &self,
        spot: u32,
        face: i32,
        pick: impl FnOnce(&[f64]) -> Result<usize>,
    ) -> Result<i32> {
        let Some(own) = &self.own else { return Ok(face) };
        let rows = own.outcomes(spot, face);
        let picked = if rows.len() > 1 { pick(&own.ends[rows.clone()])? } else { 0 };
        Ok((rows.start + picked) as i32)
    }

    /// Each way in which it can go, with its chance.
    pub(crate) fn ways_of(&self, spot: u32, face: i32) -> impl Iterator<Item = (i32, f64)> + '_ {
        let own = self.own.iter().flat_map(move |own| own.chances(spot, face));
        own.chain(self.own.is_none().then_some((face, 1.0)))
    }

    /// The face of a way.
    #[inline(always)]
    pub(crate) fn face_of(&self, way: i32) -> i32 {
        self.own.as_ref().map_or(way, |own| own.rows[way as usize].face)
    }

    /// Which of the outcomes of its move from `spot` a way is, if there are several.
    pub(crate) fn outcome_of(&self, spot: u32, way: i32) -> Option<usize> {
        let rows = self.own.as_ref()?.outcomes(spot, self.face_of(way));
        (rows.len() > 1).then(|| way as usize - rows.start)
    }
}
