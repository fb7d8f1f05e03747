//! R bindings: conversions and R's generator. The rules are in `chancegames-engine`.
//!
//! R checks types before it calls, so a failed conversion here is a bug and panics.
//! What a user can get wrong comes back as a fault value, which R words and raises.

// extendr's macros generate undocumented items, and its `SEXP` is an opaque pointer.
#![allow(missing_docs, improper_ctypes)]

mod cl;
mod fault;
mod generator;
mod prototype;
mod session;
mod shows;
mod text;
mod values;
mod vectors;

use chancegames_engine::Limit;
use extendr_api::prelude::*;

#[extendr]
fn native_cores() -> i32 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get() as i32)
}

// The limits that R applies while it checks an argument.
#[extendr]
fn native_limits() -> Robj {
    let max = |limit: Limit| limit.max() as f64;
    fault::answer(|| {
        values::record!(
            faces = max(Limit::Faces),
            players = max(Limit::Players),
            games = max(Limit::Games),
            threads = max(Limit::Threads)
        )
    })
}

extendr_module! {
    mod chancegames;
    fn native_cores;
    fn native_limits;
    use cl;
    use shows;
    use text;
}
