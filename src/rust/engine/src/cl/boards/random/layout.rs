//! A board under construction. Every jump always has a start, and the starts are
//! always spaced; a *loose* jump has no end yet.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Budget, Request};
use crate::cl::rules::{Course, Jump, JumpKind};
use crate::stream::Stream;
use crate::{memory, Result};

/// Random squares tried before a search for a free one counts as failed.
const TRIES: usize = 24;

#[derive(Clone, Copy)]
struct Piece {
    kind: JumpKind,
    from: u32,
    to: Option<u32>,
}

pub(super) struct Layout<'a> {
    request: &'a Request,
    pieces: Vec<Piece>,
    /// The piece that starts or ends on each square.
    owner: Vec<Option<u32>>,
    starts: BTreeSet<u32>,
    loose: Vec<usize>,
}

fn pick(range: &Range<u32>, stream: &mut Stream) -> Option<u32> {
    (!range.is_empty()).then(|| range.start + stream.index(range.len()) as u32)
}

/// Draws `count` squares of `range` at least `gap` apart, each such set equally likely:
/// choose from a range shortened by the gaps, then put the gaps back.
fn spaced(range: Range<u32>, count: u32, gap: u32, stream: &mut Stream) -> Vec<u32> {
    let places = (range.len() as u32).saturating_sub(count.saturating_sub(1) * (gap - 1));
    let mut chosen = Vec::new();
    for place in 0..places {
        let so_far = chosen.len() as u32;
        if stream.below((places - place).into()) < (count - so_far).into() {
            chosen.push(range.start + place + so_far * (gap - 1));
        }
    }
    chosen
}

/// Draws the starts, and says which are ladders'.
fn draw_starts(request: &Request, stream: &mut Stream) -> Vec<(JumpKind, u32)> {
    let (up, down) = (request.starts(JumpKind::Ladder), request.starts(JumpKind::Chute));
    let (ladders, chutes, gap) = (request.ladders.count, request.chutes.count, request.min_spacing);
    let mut starts = if ladders == 0 || chutes == 0 || up.end.saturating_add(gap - 1) <= down.start
    {
        [spaced(up.clone(), ladders, gap, stream), spaced(down.clone(), chutes, gap, stream)]
            .concat()
    } else {
        spaced(up.start..down.end, ladders + chutes, gap, stream)
    };
    // Starts with no room for a chute become ladders first, those with none for a ladder last.
    stream.shuffle(&mut starts);
    starts.sort_by_key(|from| i8::from(down.contains(from)) - i8::from(up.contains(from)));
    let kind = |i: u32| if i < ladders { JumpKind::Ladder } else { JumpKind::Chute };
    (0..).map(kind).zip(starts).collect()
}

impl<'a> Layout<'a> {
    /// Places every start. `request` must have passed its check.
    pub fn draw(request: &'a Request, stream: &mut Stream, budget: &mut Budget) -> Result<Self> {
        budget.spend(4 * request.squares as usize)?;
        let mut owner = memory::filled(None, request.squares as usize + 1)?;
        let mut pieces = Vec::new();
        for (kind, from) in draw_starts(request, stream) {
            owner[from as usize] = Some(pieces.len() as u32);
            memory::push(&mut pieces, Piece { kind, from, to: None })?;
        }
        let mut loose: Vec<usize> = (0..pieces.len()).collect();
        stream.shuffle(&mut loose);
        Ok(Self {
            request,
            starts: pieces.iter().map(|piece| piece.from).collect(),
            pieces,
            owner,
            loose,
        })
    }

    /// The jumps that have both ends.
    pub fn jumps(&self) -> impl Iterator<Item = Jump> + '_ {
        let jump = |piece: &Piece| {
            Some(Jump { from: piece.from as i32, to: piece.to? as i32, kind: Some(piece.kind) })
        };
        self.pieces.iter().filter_map(jump)
    }

    /// Gives every loose jump an end; `false` if this layout seems hopeless.
    pub fn find_ends(&mut self, stream: &mut Stream, budget: &mut Budget) -> Result<bool> {
        for _ in 0..2_000 + 200 * self.pieces.len() {
            let Some(id) = self.loose.pop() else { break };
            let ends = self.request.ends(self.pieces[id].kind, self.pieces[id].from);
            budget.spend(2 * TRIES)?;
            let mut tries = (0..TRIES.min(2 * ends.len())).filter_map(|_| pick(&ends, stream));
            match tries.find(|&to| self.owner[to as usize].is_none()) {
                Some(to) => self.attach(id, to),
                None => self.make_room(id, &ends, stream),
            }
        }
        Ok(self.loose.is_empty())
    }

    /// One random change that may help the loose jump `id`, which found no free end.
    fn make_room(&mut self, id: usize, ends: &Range<u32>, stream: &mut Stream) {
        let change = stream.below(4);
        if change == 0 {
            if let Some(to) = pick(ends, stream).filter(|to| !self.starts.contains(to)) {
                self.vacate(to);
                return self.attach(id, to);
            }
        }
        self.loose.push(id);
        let Piece { kind, from, .. } = self.pieces[id];
        match change {
            1 => self.move_anywhere(id, stream),
            2 => {
                let nearby = from.saturating_sub(3)..from + 4;
                pick(&nearby, stream).into_iter().for_each(|from| _ = self.move_start(id, from));
            }
            _ => {
                // Trade kinds, so that a start with no room one way can go the other.
                let other = stream.index(self.pieces.len());
                let Piece { kind: other_kind, from: other_from, .. } = self.pieces[other];
                let fits = |kind, from| self.request.starts(kind).contains(&from);
                if kind != other_kind && fits(other_kind, from) && fits(kind, other_from) {
                    self.detach(other);
                    (self.pieces[id].kind, self.pieces[other].kind) = (other_kind, kind);
                }
            }
        }
    }

    /// One random change that may free players stuck on `trap`: start a jump there, or
    /// move one that catches their spins.
    pub fn loosen(&mut self, course: &Course, seat: usize, trap: u32, stream: &mut Stream) {
        if self.pieces.is_empty() {
            return;
        }
        let faces = course.spinners.of(seat, trap).faces();
        let step = course.step(trap, faces[stream.index(faces.len())]);
        let any = stream.index(self.pieces.len());
        match self.owner[step.landed as usize].filter(|_| step.chutes > 0) {
            Some(chute) => self.move_anywhere(chute as usize, stream),
            None if self.move_start(any, trap) => {}
            None => self.move_anywhere(any, stream),
        }
    }

    fn move_anywhere(&mut self, id: usize, stream: &mut Stream) {
        let starts = self.request.starts(self.pieces[id].kind);
        for _ in 0..TRIES {
            let free = pick(&starts, stream).filter(|&from| self.owner[from as usize].is_none());
            if free.is_some_and(|from| self.move_start(id, from)) {
                return;
            }
        }
    }

    /// Moves a start, if the spacing allows. Whatever ended there becomes loose.
    fn move_start(&mut self, id: usize, from: u32) -> bool {
        let (old, reach) = (self.pieces[id].from, self.request.min_spacing - 1);
        let mut neighbours =
            self.starts.range(from.saturating_sub(reach)..=from.saturating_add(reach));
        if !self.request.starts(self.pieces[id].kind).contains(&from)
            || neighbours.any(|&start| start != old)
        {
            return false;
        }
        self.detach(id);
        self.starts.remove(&old);
        self.owner[old as usize] = None;
        self.vacate(from);
        self.starts.insert(from);
        self.owner[from as usize] = Some(id as u32);
        self.pieces[id].from = from;
        true
    }

    fn attach(&mut self, id: usize, to: u32) {
        self.pieces[id].to = Some(to);
        self.owner[to as usize] = Some(id as u32);
    }

    fn detach(&mut self, id: usize) {
        if let Some(to) = self.pieces[id].to.take() {
            self.owner[to as usize] = None;
            self.loose.push(id);
        }
    }

    /// Frees a square that is no jump's start.
    fn vacate(&mut self, square: u32) {
        if let Some(id) = self.owner[square as usize] {
            self.detach(id as usize);
        }
    }
}
