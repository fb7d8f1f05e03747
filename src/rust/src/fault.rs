//! Engine errors as R values.
//!
//! Returning `Err` to extendr would go through a panic and pass the message to R as a
//! format string, so no binding does.

use chancegames_engine::cl::{FaceRule, SquareRule};
use chancegames_engine::shows::Fault;
use chancegames_engine::{Error, Result};
use extendr_api::Robj;
use extendr_ffi::SEXP;

use crate::values::{record, with_class, ToR};

extern "C" {
    fn chancegames_stopped() -> SEXP;
}

/// Runs a binding. An error becomes a list of class `chancegames_fault`.
pub fn answer<T: ToR>(work: impl FnOnce() -> Result<T>) -> Robj {
    let described =
        work().and_then(ToR::to_r).or_else(|error| with_class(fault(error)?, "chancegames_fault"));
    // SAFETY: this is R's thread, and the object lives as long as the package.
    described.unwrap_or_else(|_| unsafe { Robj::from_sexp(chancegames_stopped()) })
}

fn fault(error: Error) -> Result<Robj> {
    match error {
        // R has begun a jump, so nothing new may be made.
        Error::Stopped => Err(error),
        Error::OutOfMemory { bytes } => record!(kind = "memory", bytes = bytes),
        Error::Limit { limit, got } => {
            record!(
                kind = "limit",
                what = format!("{limit:?}").as_str(),
                got = got,
                limit = limit.max()
            )
        }
        Error::NoSuchSimd => record!(kind = "simd"),
        Error::Show(fault) => show_fault(fault),
        Error::OffBoard { jump, square, last } => {
            record!(kind = "off_board", jump = jump + 1, square = square, last = last)
        }
        Error::JumpToItself { jump, square } => {
            record!(kind = "to_itself", jump = jump + 1, square = square)
        }
        Error::JumpFromLast { jump, square } => {
            record!(kind = "from_last", jump = jump + 1, square = square)
        }
        Error::SharedStart { jump, square } => {
            record!(kind = "shared_start", jump = jump + 1, square = square)
        }
        Error::WrongDirection { jump, from, to } => {
            record!(kind = "direction", jump = jump + 1, from = from, to = to)
        }
        Error::TooFar { rule, square, last } => too_far(rule, square, last),
        Error::SpecialTwice { square } => {
            record!(kind = "rule", problem = "special_twice", square = square)
        }
        Error::SeveralSpinners => record!(kind = "rule", problem = "several_spinners"),
        Error::SpinnersForPlayers { n_spinners, n_players } => {
            record!(kind = "rule", problem = "n_spinners", got = n_spinners, n_players = n_players)
        }
        Error::StartsForSpinners { n_starts, n_players } => {
            record!(
                kind = "rule",
                problem = "starts_spinners",
                got = n_starts,
                n_players = n_players
            )
        }
        Error::ChoicesForSquares { got, last } => {
            record!(kind = "rule", problem = "n_choices", got = got, last = last)
        }
        Error::BadChoice => record!(kind = "rule", problem = "choice"),
        Error::ChoiceWithStreak => record!(kind = "rule", problem = "choice_with_streak"),
        Error::LongTurn { limit, by_own_rule } => {
            let problem = if by_own_rule { "long_own_turn" } else { "long_turn" };
            record!(kind = "rule", problem = problem, limit = limit)
        }
        Error::MemoriesForPlayers { got, n_players } => {
            record!(kind = "rule", problem = "n_memories", got = got, n_players = n_players)
        }
        Error::SeveralMemories => record!(kind = "rule", problem = "several_memories"),
        Error::ChoiceWithMemory => record!(kind = "rule", problem = "choice_with_memory"),
        Error::OtherTable => record!(kind = "rule", problem = "other_table"),
        Error::NoOutcome { face, from, n_outcomes } => {
            record!(kind = "rule", problem = "outcome", face = face, from = from, n = n_outcomes)
        }
        Error::StartsForPlayers { n_starts, n_players } => {
            record!(kind = "rule", problem = "n_starts", n_starts = n_starts, n_players = n_players)
        }
        Error::SeveralStarts => record!(kind = "rule", problem = "several_starts"),
        Error::NoSuchFace { rule, face } => {
            let rule = match rule {
                FaceRule::AgainOn => "again_on",
                FaceRule::EnterOn => "enter_on",
            };
            record!(kind = "rule", problem = "no_such_face", rule = rule, face = face)
        }
        Error::NotAFace { face } => record!(kind = "rule", problem = "not_a_face", face = face),
        Error::EndlessBumps => record!(kind = "rule", problem = "endless_bumps"),
        Error::EndlessTurn => record!(kind = "rule", problem = "endless_turn"),
        Error::RingOfJumps { square } => record!(kind = "rule", problem = "ring", square = square),
        Error::BadWeights => record!(kind = "rule", problem = "weights"),
        Error::Unwinnable { start, last } => {
            record!(kind = "unwinnable", start = start, last = last)
        }
        Error::TooExtreme => record!(kind = "too_extreme"),
        Error::NoRoom { constraint, count, needed, last } => {
            record!(
                kind = "no_room",
                constraint = format!("{constraint:?}").as_str(),
                count = count,
                needed = needed,
                last = last
            )
        }
        Error::NotFound { traps } => record!(kind = "not_found", traps = traps),
    }
}

fn too_far(rule: SquareRule, square: u32, last: u32) -> Result<Robj> {
    let rule = match rule {
        SquareRule::Start => "start",
        SquareRule::OnStreak => "on_streak",
        SquareRule::LoseTurnAt => "lose_turn_at",
        SquareRule::AgainAt => "again_at",
    };
    record!(kind = "rule", problem = "too_far", rule = rule, square = square, last = last)
}

/// A game show's fault, for `word_show_fault()` in R.
fn show_fault(fault: Fault) -> Result<Robj> {
    macro_rules! show {
        ($what:literal $(, $name:ident = $value:expr)*) => {
            record!(kind = "show", what = $what $(, $name = $value)*)
        };
    }
    match fault {
        Fault::Doors { limit } => show!("doors", limit = limit),
        Fault::Opened { got, limit } => show!("opened", got = got, limit = limit),
        Fault::Malformed => show!("malformed"),
        Fault::HostOpensOne { got } => show!("host_opens_one", got = got),
        Fault::HostOpensPick { prize, pick } => {
            show!("host_opens_pick", prize = prize + 1, pick = pick + 1)
        }
        Fault::Branches { limit } => show!("branches", limit = limit),
        Fault::Strategies { got, limit } => show!("strategies", got = got, limit = limit),
        Fault::RandomStrategies { got, limit } => show!("coins", got = got, limit = limit),
        Fault::Prizes { got, limit } => show!("prizes", got = got, limit = limit),
        Fault::SeveralPrizes => show!("several_prizes"),
        Fault::PrizesListed { limit } => show!("prizes_listed", limit = limit),
        Fault::ImpossiblePrize { prize } => show!("impossible_prize", prize = prize + 1),
        Fault::ImpossibleObservation => show!("impossible_observation"),
    }
}
