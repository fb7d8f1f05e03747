//! Every move of a course, in tables of bytes.
//!
//! An *offset* is a face less the smallest face, and a *sum* is a square plus an offset, or
//! 255 if that is less. Most moves depend only on their sum, so one table has them all. The
//! tables are fitted to [`crate::cl::Course::step`] and know no rule: a square on which some
//! move differs from its sum's is an *exception*, with tables of its own.

use chancegames_simd::Table;

use super::UNSEEN;
use crate::cl::rules::Course;
use crate::cl::setup::{Setup, Standing};

/// Each exception costs every turn a little, and more would make this kernel the slower.
const MOST_EXCEPTIONS: usize = 16;

/// Where some moves end, and their jumps: chutes in the low four bits, ladders in the high.
pub(super) struct Moves {
    pub to: Table,
    pub jumps: Table,
}

impl Moves {
    fn new(moves: impl Iterator<Item = [u8; 2]>) -> Self {
        let (to, jumps): (Vec<u8>, Vec<u8>) = moves.map(|[to, jumps]| (to, jumps)).unzip();
        Self { to: Table::new(&to), jumps: Table::new(&jumps) }
    }
}

/// What depends on a player's spinner.
pub(super) struct SeatTables {
    /// The offset of each position on the wheel, unless that is the position itself.
    pub offsets: Option<Table>,
    /// All ones for each square on which the player is stuck.
    pub stuck: Table,
    /// All ones for each square from which one spin could win.
    pub near: Table,
}

pub(super) struct ByteMoves {
    pub by_sum: Moves,
    /// A larger sum leaves the player in place.
    pub largest_sum: u8,
    /// Each exception's square, and its moves by offset.
    pub exceptions: Vec<(u8, Moves)>,
    /// One for each seat that has its own spinner, or else one for all.
    seats: Vec<SeatTables>,
    pub has_traps: bool,
    /// All ones for each square that earns another spin, if there is any.
    pub again_at: Option<Table>,
    /// All ones for each offset that earns another spin.
    pub again: Table,
}

impl ByteMoves {
    /// `None` if the course does not fit in bytes. Jumps count only if games are kept.
    pub fn new(setup: &Setup, keep: bool) -> Option<Self> {
        let (course, kinds) = (&setup.course, 0..setup.course.spinners.n_kinds());
        let faces_of = |seat| first_faces(course, seat);
        let last = u8::try_from(course.last()).ok().filter(|&last| last != UNSEEN)?;
        kinds.clone().all(|seat| later_faces_are_alike(course, seat)).then_some(())?;
        let least = *kinds.clone().flat_map(faces_of).min()?;
        let offset = |&face: &i32| u8::try_from(face.checked_sub(least)?).ok();
        let offsets_of = |seat| faces_of(seat).iter().map(offset).collect::<Option<Vec<_>>>();
        let by_seat = kinds.clone().map(offsets_of).collect::<Option<Vec<_>>>()?;
        let offsets = by_seat.concat();
        let step = |from: u8, offset: u8| {
            let step = course.step(from.into(), least + i32::from(offset));
            [step.square as u8, if keep { (step.chutes + (step.ladders << 4)) as u8 } else { 0 }]
        };
        // A square on which no turn begins may still be passed in the middle of one.
        let is_used = |&from: &u8| {
            let is_reached = |seat| setup.standing(seat, from.into()) != Standing::Unreachable;
            !course.spins_once() || kinds.clone().any(is_reached)
        };
        let mut moves = Vec::with_capacity(usize::from(last) * offsets.len());
        for from in (0..last).filter(is_used) {
            let sum = |offset| usize::from(from.saturating_add(offset));
            moves.extend(offsets.iter().map(|&offset| (from, sum(offset), step(from, offset))));
        }

        // A move that goes somewhere says more about its sum than one that stays put.
        let mut by_sum = [None; 256];
        for &(_, sum, step) in moves.iter().filter(|&&(from, _, step)| step != [from, 0]) {
            by_sum[sum].get_or_insert(step);
        }
        let largest_sum = by_sum.iter().rposition(Option::is_some)?;
        let mut odd = Vec::new();
        for &(from, sum, step) in &moves {
            let usual =
                if sum > largest_sum { [from, 0] } else { *by_sum[sum].get_or_insert(step) };
            odd.extend((step != usual && odd.last() != Some(&from)).then_some(from));
        }

        // Any entry would do for a sum that no move has. This one keeps the table sparse.
        let unused = |sum: usize| [(sum as u8).wrapping_add(least as u8), 0];
        let widest = *offsets.iter().max()?;
        let exception = |&from: &u8| (from, Moves::new((0..=widest).map(|by| step(from, by))));
        let mask = |holds: bool| if holds { 255 } else { 0 };
        let squares_where = |holds: &dyn Fn(u32) -> bool| {
            Table::new(&(0..=last.into()).map(|square| mask(holds(square))).collect::<Vec<_>>())
        };
        let of_seat = |(seat, offsets): (usize, &Vec<u8>)| SeatTables {
            offsets: (!offsets.iter().copied().eq((0..=255).take(offsets.len())))
                .then(|| Table::new(offsets)),
            stuck: squares_where(&|square| setup.standing(seat, square) == Standing::Stuck),
            near: squares_where(&|square| setup.standing(seat, square) == Standing::Near),
        };
        // The kernel takes a spin that ends where it began to be wasted.
        let again_at = &course.rules.again_at;
        let returns = |&from: &u32| {
            let comes_back = |&face| {
                course.step(from, face).landed != from && course.step(from, face).square == from
            };
            faces_of(0).iter().any(comes_back)
        };
        (odd.len() <= MOST_EXCEPTIONS && !again_at.iter().any(returns)).then(|| Self {
            by_sum: Moves::new((0..=largest_sum).map(|sum| by_sum[sum].unwrap_or(unused(sum)))),
            largest_sum: largest_sum as u8,
            exceptions: odd.iter().map(exception).collect(),
            seats: by_seat.iter().enumerate().map(of_seat).collect(),
            has_traps: setup.has_traps,
            again_at: (!again_at.is_empty())
                .then(|| squares_where(&|square| again_at.contains(&square))),
            again: Table::new(
                &(0..=widest)
                    .map(|by| mask(course.spins_again(least + i32::from(by))))
                    .collect::<Vec<_>>(),
            ),
        })
    }

    #[inline(always)]
    pub fn of_seat(&self, seat: usize) -> &SeatTables {
        &self.seats[seat.min(self.seats.len() - 1)]
    }
}

/// The faces whose positions on the wheel fit in a byte.
fn first_faces(course: &Course, seat: usize) -> &[i32] {
    let faces = course.spinners.of(seat, 0).on_wheel();
    &faces[..faces.len().min(256)]
}

/// Whether the last of those can stand for all that follow it, as when they all overshoot.
fn later_faces_are_alike(course: &Course, seat: usize) -> bool {
    let faces = course.spinners.of(seat, 0).on_wheel();
    let does = |from, face| (course.step(from, face), course.spins_again(face));
    let is_alike =
        |&face| (0..course.last()).all(|from| does(from, face) == does(from, faces[255]));
    faces.len() <= 1 << 15 && faces.iter().skip(256).all(is_alike)
}
