//! Engine errors as R values.
//!
//! Returning `Err` to extendr would go through a panic and pass the message to R as a
//! format string, so no binding does.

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
        Error::StartTooFar { start, last } => list!(kind = "start", start = start, last = last),
        Error::Unwinnable { start, last } => list!(kind = "unwinnable", start = start, last = last),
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
