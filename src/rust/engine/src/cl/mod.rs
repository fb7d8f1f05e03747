//! Chutes and Ladders.
//!
//! [`Course::step`] is the one statement of how a spin moves a player, and
//! [`Course::spin`] of how spins make up a turn. The scalar player, the kernels' tables,
//! the solvers and the board generator derive from them.
//!
//! The folders are layers. Each uses only those before it: `rules`, `setup`, `play`,
//! `simulate`, `solve`, `boards`.

mod boards;
mod play;
mod rules;
mod setup;
mod simulate;
mod solve;

pub use boards::*;
pub use play::*;
pub use rules::*;
pub use setup::*;
pub use simulate::*;
pub use solve::*;
