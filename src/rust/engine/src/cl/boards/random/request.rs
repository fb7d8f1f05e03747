//! What a random board must be like, and the counting bounds on that.

use std::ops::Range;

use crate::cl::rules::JumpKind;
use crate::{Error, Result};

/// The chutes, or the ladders, that are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Jumps {
    /// How many.
    pub count: u32,
    /// The least length, in squares; at least 1.
    pub shortest: u32,
    /// The greatest length.
    pub longest: u32,
}

/// What a random board must be like.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The number of squares.
    pub squares: u64,
    /// Its chutes.
    pub chutes: Jumps,
    /// Its ladders.
    pub ladders: Jumps,
    /// The least distance between two starts; at least 1.
    pub min_spacing: u32,
}

/// A part of a request that needs a least number of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// The number of jumps.
    Count,
    /// The number of chutes.
    ChuteCount,
    /// The chutes' least length.
    ShortestChute,
    /// The ladders' least length.
    ShortestLadder,
    /// The spacing of all starts.
    Spacing,
    /// The spacing together with the chutes' least length.
    SpacedChutes,
    /// The spacing together with the ladders' least length.
    SpacedLadders,
}

impl Request {
    /// Refuses a request that counting alone shows to be impossible.
    pub(super) fn check(&self) -> Result<()> {
        let (chutes, ladders) = (u64::from(self.chutes.count), u64::from(self.ladders.count));
        let span = |count: u64, gap: u32| count.saturating_sub(1) * u64::from(gap) + 1;
        // A chute's start has its length below it, and the last square above.
        let room_for =
            |count: u64, beside: u64, gap| if count == 0 { 0 } else { span(count, gap) + beside };
        let (below, above) =
            (u64::from(self.chutes.shortest) + 1, u64::from(self.ladders.shortest));
        let bounds = [
            (Constraint::Count, chutes + ladders, 2 * (chutes + ladders)),
            // Neither end of a chute can be the last square.
            (Constraint::ChuteCount, chutes, 2 * chutes + 1),
            (Constraint::ShortestChute, chutes, room_for(chutes, below, 1)),
            (Constraint::ShortestLadder, ladders, room_for(ladders, above, 1)),
            (
                Constraint::Spacing,
                chutes + ladders,
                room_for(chutes + ladders, 1, self.min_spacing),
            ),
            (Constraint::SpacedChutes, chutes, room_for(chutes, below, self.min_spacing)),
            (Constraint::SpacedLadders, ladders, room_for(ladders, above, self.min_spacing)),
        ];
        match bounds.into_iter().find(|&(_, _, needed)| needed > self.squares) {
            Some((constraint, count, needed)) => {
                Err(Error::NoRoom { constraint, count, needed, last: self.squares as u32 })
            }
            None => Ok(()),
        }
    }

    /// The squares on which a jump of this kind has room to start.
    pub(super) fn starts(&self, kind: JumpKind) -> Range<u32> {
        let last = self.squares as u32;
        match kind {
            JumpKind::Chute if self.chutes.count > 0 => self.chutes.shortest + 1..last,
            JumpKind::Ladder if self.ladders.count > 0 => 1..last + 1 - self.ladders.shortest,
            _ => 0..0,
        }
    }

    /// The squares on which a jump from `from` may end.
    pub(super) fn ends(&self, kind: JumpKind, from: u32) -> Range<u32> {
        let (chutes, ladders) = (self.chutes, self.ladders);
        match kind {
            JumpKind::Chute => {
                from.saturating_sub(chutes.longest).max(1)
                    ..(from + 1).saturating_sub(chutes.shortest)
            }
            JumpKind::Ladder => {
                from.saturating_add(ladders.shortest)
                    ..from.saturating_add(ladders.longest).min(self.squares as u32) + 1
            }
        }
    }
}
