//! Engine errors as R values.
//!
//! Returning `Err` to extendr would go through a panic and pass the message to R as a
//! format string, so no binding does.

use chancegames_engine::cl::FaceRule;
use chancegames_engine::Error;
use extendr_api::prelude::*;

/// Runs a binding. An error becomes a list of class `chancegames_fault`.
pub fn answer<T: Into<Robj>>(work: impl FnOnce() -> chancegames_engine::Result<T>) -> Robj {
    work().map_or_else(fault, Into::into)
}

fn fault(error: Error) -> Robj {
    let mut fault = match error {
        Error::Stopped => list!(kind = "stopped"),
        Error::OutOfMemory { bytes } => list!(kind = "memory", bytes = bytes),
        Error::Limit { limit, got } => {
            list!(kind = "limit", what = format!("{limit:?}"), got = got, limit = limit.max())
        }
        Error::Show(fault) => crate::shows::fault(fault),
        Error::OffBoard { jump, square, last } => {
            list!(kind = "off_board", jump = jump + 1, square = square, last = last)
        }
        Error::JumpToItself { jump, square } => {
            list!(kind = "to_itself", jump = jump + 1, square = square)
        }
        Error::JumpFromLast { jump, square } => {
            list!(kind = "from_last", jump = jump + 1, square = square)
        }
        Error::SharedStart { jump, square } => {
            list!(kind = "shared_start", jump = jump + 1, square = square)
        }
        Error::WrongDirection { jump, from, to } => {
            list!(kind = "direction", jump = jump + 1, from = from, to = to)
        }
        Error::StartTooFar { start, last } => too_far("start", start, last),
        Error::StreakTooFar { square, last } => too_far("on_streak", square, last),
        Error::StartsForPlayers { n_starts, n_players } => {
            list!(kind = "rule", problem = "n_starts", n_starts = n_starts, n_players = n_players)
        }
        Error::SeveralStarts => list!(kind = "rule", problem = "several_starts"),
        Error::NoSuchFace { rule, face } => {
            let rule = match rule {
                FaceRule::AgainOn => "again_on",
                FaceRule::EnterOn => "enter_on",
            };
            list!(kind = "rule", problem = "no_such_face", rule = rule, face = face)
        }
        Error::EndlessTurn => list!(kind = "rule", problem = "endless_turn"),
        Error::RingOfJumps { square } => list!(kind = "rule", problem = "ring", square = square),
        Error::BadWeights => list!(kind = "rule", problem = "weights"),
        Error::Unwinnable { start, last } => list!(kind = "unwinnable", start = start, last = last),
        Error::TooExtreme => list!(kind = "too_extreme"),
        Error::NoRoom { constraint, count, needed, last } => {
            list!(
                kind = "no_room",
                constraint = format!("{constraint:?}"),
                count = count,
                needed = needed,
                last = last
            )
        }
        Error::NotFound { traps } => list!(kind = "not_found", traps = traps),
    };
    fault.set_class(["chancegames_fault"]).expect("a list takes a class");
    fault.into()
}

fn too_far(rule: &str, square: u32, last: u32) -> List {
    list!(kind = "rule", problem = "too_far", rule = rule, square = square, last = last)
}
