//! The story of a game, told by playing its spins again.

use super::{Event, Replay, Scalar, Spin};
use crate::cl::rules::{After, Move};
use crate::cl::setup::Setup;
use crate::{memory, Limit, Progress, Result, MISSING};

/// One spin, and what the rules made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TracedSpin {
    /// The spin as a game records it.
    pub spin: Spin,
    /// The square that the player stood on before it.
    pub from: u32,
    /// What it did.
    pub step: Move,
    /// What followed it.
    pub after: After,
}

/// Why a piece moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// A spin was played. It may have been wasted.
    Spin,
    /// A streak cancelled a spin, and sent the player somewhere.
    Cancelled,
    /// The player slid down a chute.
    Chute,
    /// The player climbed a ladder.
    Ladder,
    /// Another player's turn ended on this one's square.
    Bump,
    /// The player missed a turn.
    Missed,
}

impl StepKind {
    /// The name of each kind, in the order of their numbers.
    pub const NAMES: [&'static str; 6] = ["spin", "cancelled", "chute", "ladder", "bump", "missed"];
}

/// One movement of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The spin that caused it, from 1.
    pub spin: u32,
    /// Whose piece moved, from 0.
    pub seat: u32,
    /// Why it moved.
    pub kind: StepKind,
    /// The square that it left.
    pub from: u32,
    /// The square that it reached.
    pub to: u32,
}

/// All that happened in a game, in order.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Each spin that was used.
    pub spins: Vec<TracedSpin>,
    /// For each spin: its own step, then its jumps, then its bumps.
    pub steps: Vec<Step>,
}

impl Trace {
    fn add_step(&mut self, seat: u32, kind: StepKind, from: u32, to: u32) -> Result<()> {
        Limit::RowsOfMoves.check(self.steps.len() as u64 + 1)?;
        memory::push(&mut self.steps, Step { spin: self.spins.len() as u32, seat, kind, from, to })
    }
}

/// Plays a game until its spins run out or it ends.
pub fn trace(setup: &Setup, mut game: Replay, progress: &mut Progress) -> Result<Trace> {
    let mut trace = Trace::default();
    Scalar::new(setup)?.run(&mut game, progress, |event| match event {
        Event::Spun { spin, from, step, after } => {
            memory::push(&mut trace.spins, TracedSpin { spin, from, step, after })?;
            let kind = match spin.face {
                MISSING => StepKind::Missed,
                _ if step.cancelled => StepKind::Cancelled,
                _ => StepKind::Spin,
            };
            trace.add_step(spin.seat, kind, from, step.landed)?;
            setup.course.jumps_in(step).try_for_each(|(from, to)| {
                let kind = if to < from { StepKind::Chute } else { StepKind::Ladder };
                trace.add_step(spin.seat, kind, from, to)
            })
        }
        Event::Bumped { seat, from, to } => trace.add_step(seat, StepKind::Bump, from, to),
        Event::TurnEnded { .. } => Ok(()),
    })?;
    Ok(trace)
}
