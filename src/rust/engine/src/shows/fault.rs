//! What can be wrong with a game show.

/// Why a game show was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // Each variant's line explains its fields.
pub enum Fault {
    /// The number of doors must lie in `1..=limit`, and is `got`.
    Doors { got: u64, limit: u64 },
    /// The number of opened doors must lie in `1..=limit`, and is `got`.
    Opened { got: u64, limit: u64 },
    /// A door, counted from 1, must lie in `1..=limit`, and is `got`.
    Door { got: u64, limit: u64 },
}

impl From<Fault> for crate::Error {
    fn from(fault: Fault) -> Self {
        Self::Show(fault)
    }
}
