//! What can be wrong with a game show.

/// Why a game show was refused. Doors are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // Each variant's line explains its fields.
pub enum Fault {
    /// There are more than `limit` doors.
    Doors { limit: u32 },
    /// The number of opened doors must lie in `1..=limit`, and is `got`.
    Opened { got: u32, limit: u32 },
    /// A list has the wrong length, or a door, weight or chance is out of range.
    Malformed,
    /// A host given by weights opens one door, not `got`.
    HostOpensOne { got: u32 },
    /// With this `prize`, the host's weights let him open the `pick`.
    HostOpensPick { prize: u32, pick: u32 },
    /// Picks times sets of opened doors times layouts of prizes come to more than `limit`.
    Branches { limit: usize },
    /// The user has `got` strategies or advisers, which is more than `limit`.
    Strategies { got: usize, limit: usize },
    /// `got` of them leave their choice to chance, which is more than `limit`.
    RandomStrategies { got: usize, limit: usize },
    /// The number of prizes must lie in `1..=limit`, and is `got`.
    Prizes { got: u32, limit: u32 },
    /// Several prizes have no meaning with this host, or with a prior.
    SeveralPrizes,
    /// The kept games would list more than `limit` doors with prizes.
    PrizesListed { limit: u64 },
    /// The `prize` is placed where the prior says that it cannot be.
    ImpossiblePrize { prize: u32 },
    /// The host never opens the observed doors, shows no prize and offers the switch.
    ImpossibleObservation,
}

impl From<Fault> for crate::Error {
    fn from(fault: Fault) -> Self {
        Self::Show(fault)
    }
}
