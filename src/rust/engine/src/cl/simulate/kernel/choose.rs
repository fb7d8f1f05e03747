//! The one place that chooses how games are played.

use super::{ByHand, BySpin, MoveTable};
use crate::cl::rules::Rule;
use crate::cl::setup::Setup;
use crate::stream::BLOCK;
use crate::{Progress, Result};

/// With more players than this, the kernels' hands and trails no longer fit in cache.
const MOST_PLAYERS: usize = 1024;
/// A bump looks at every player. In a larger crowd, a kernel would seldom report progress.
const MOST_BUMPING: usize = 64;
/// With fewer blocks than this, most lanes would be idle.
const FEWEST_LANES: u64 = 4;

/// A way to play many games. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// Many blocks at once, a hand at a time, when each player has their own hand.
    ByHand,
    /// Many blocks at once, a spin at a time, when the players share their hands.
    BySpin,
    /// One game after another, from a table of every move.
    Serial,
    /// The scalar player, which needs no table and plays by any rules.
    Scalar,
}

impl Kernel {
    /// Every kernel, the quickest first.
    pub const ALL: &'static [Self] = &[Self::ByHand, Self::BySpin, Self::Serial, Self::Scalar];

    /// A new rule is in none of these lists, so the scalar player plays it until a kernel
    /// has learned it.
    fn knows(self, rule: Rule) -> bool {
        use Rule::{AgainOn, Bump, Chain, DifferentStarts, EnterOn, Overshoot, Streak};
        match self {
            Self::ByHand => matches!(rule, Overshoot | EnterOn | Chain | DifferentStarts),
            Self::BySpin => matches!(rule, Overshoot | EnterOn | Chain | AgainOn | Streak),
            Self::Serial => matches!(
                rule,
                Overshoot | EnterOn | Chain | DifferentStarts | AgainOn | Streak | Bump
            ),
            Self::Scalar => true,
        }
    }

    /// Whether it can play `n_games` games of `setup`, and keep them if `keep`.
    fn admits(self, setup: &Setup, n_games: u64, keep: bool) -> bool {
        let course = &setup.course;
        let most_players = if course.rules.bump { MOST_BUMPING } else { MOST_PLAYERS };
        let tabled = setup.n_players <= most_players && MoveTable::fits(course);
        let in_lanes = tabled && n_games.div_ceil(BLOCK as u64) >= FEWEST_LANES;
        course.rules.in_force().all(|rule| self.knows(rule))
            && match self {
                Self::ByHand => {
                    in_lanes && !course.shares_hands() && (!keep || ByHand::can_keep(course))
                }
                Self::BySpin => in_lanes && course.shares_hands() && !keep && BySpin::fits(setup),
                Self::Serial => tabled,
                Self::Scalar => true,
            }
    }

    /// The first of `kernels` that admits the work, or else the scalar player.
    pub fn choose(kernels: &[Self], setup: &Setup, n_games: u64, keep: bool) -> Self {
        let admitted = kernels.iter().find(|kernel| kernel.admits(setup, n_games, keep));
        admitted.copied().unwrap_or(Self::Scalar)
    }
}

/// A kernel with the tables that it plays from.
pub(crate) enum Tables {
    ByHand(MoveTable, ByHand),
    BySpin(MoveTable, BySpin),
    Serial(MoveTable),
    Scalar,
}

impl Tables {
    /// Builds the tables of the kernel that [`Kernel::choose`] names.
    pub fn new(
        kernels: &[Kernel],
        setup: &Setup,
        n_games: u64,
        keep: bool,
        progress: &mut Progress,
    ) -> Result<Self> {
        let mut moves = || MoveTable::new(&setup.course, keep, progress);
        Ok(match Kernel::choose(kernels, setup, n_games, keep) {
            Kernel::ByHand => {
                let table = moves()?;
                let kernel = ByHand::new(setup, &table, progress)?;
                Self::ByHand(table, kernel)
            }
            Kernel::BySpin => {
                let table = moves()?;
                let kernel = BySpin::new(setup, &table);
                Self::BySpin(table, kernel)
            }
            Kernel::Serial => Self::Serial(moves()?),
            Kernel::Scalar => Self::Scalar,
        })
    }

    /// Whether the kernel plays many blocks at once.
    pub fn has_lanes(&self) -> bool {
        matches!(self, Self::ByHand(..) | Self::BySpin(..))
    }
}
