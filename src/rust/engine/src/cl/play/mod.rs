//! One game: where its spins come from, playing it, and telling its story.

mod game;
mod spins;
mod trace;

pub use game::{check_recordable, play, Bump, Ending, Game, Outcome, Player, Spin};
pub(super) use game::{Event, Scalar};
pub use spins::{BulkSpins, CommonSpins, FreshKeys, Hands, InOrder, Replay, SpinBuffer, Spins};
pub use trace::{trace, Step, StepKind, Trace, TracedSpin};
