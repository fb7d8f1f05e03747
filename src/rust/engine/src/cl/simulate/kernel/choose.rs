//! The one place that chooses how games are played.

use chancegames_simd::Backend;

use super::{ByHand, BySpin, MoveTable, Vectors, LANES};
use crate::cl::rules::Rule;
use crate::cl::setup::Setup;
use crate::cl::simulate::Plan;
use crate::stream::BLOCK;
use crate::{Error, Progress, Result};

/// With more players than this, the kernels' hands and trails no longer fit in cache.
const MOST_PLAYERS: usize = 1024;
/// A bump looks at every player. In a larger crowd, a kernel would seldom report progress.
const MOST_BUMPING: usize = 64;
/// With fewer blocks than this, most lanes would be idle.
const FEWEST_LANES: u64 = 4;
/// Fewer games than this do not repay the vector kernel's tables.
const FEWEST_FOR_VECTORS: u64 = 300;
/// A vector takes as long however few of its lanes do useful work. Fewer than this do not repay it.
const FEWEST_BUSY: f64 = 7.0;

/// A way to play many games. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// A game in each byte of a vector, on a small board.
    Vector(Backend),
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
    pub const ALL: &'static [Self] = &[
        Self::Vector(Backend::Avx512),
        Self::Vector(Backend::Avx2),
        Self::Vector(Backend::Neon),
        Self::Vector(Backend::Wasm),
        Self::ByHand,
        Self::BySpin,
        Self::Serial,
        Self::Scalar,
    ];

    /// Every kernel but the vector ones of other back ends than `simd`, which may be "none".
    /// If it is empty, all are left.
    pub fn with_simd(simd: &str) -> Result<Vec<Self>> {
        let is_named = |backend: Backend| backend.name() == simd && backend.is_available();
        if !matches!(simd, "" | "none") && !Backend::ALL.into_iter().any(is_named) {
            return Err(Error::NoSuchSimd);
        }
        let is_other = |kernel| matches!(kernel, Self::Vector(backend) if !is_named(backend));
        Ok(Self::ALL
            .iter()
            .copied()
            .filter(|&kernel| simd.is_empty() || !is_other(kernel))
            .collect())
    }

    /// A new rule is in none of these lists, so the scalar player plays it until a kernel
    /// has learned it.
    fn knows(self, rule: Rule) -> bool {
        use Rule::*;
        let in_a_move = matches!(rule, Overshoot | EnterOn | Chain);
        let in_a_table =
            in_a_move || matches!(rule, LoseTurnAt | OnMove | SpinnerByPlayer | SpinnerBySquare);
        match self {
            Self::Vector(_) => {
                in_a_move
                    || matches!(
                        rule,
                        DifferentStarts | AgainOn | Streak | Bump | AgainAt | SpinnerByPlayer
                    )
            }
            Self::ByHand => in_a_table || rule == DifferentStarts,
            Self::BySpin => in_a_table || matches!(rule, AgainOn | Streak | AgainAt),
            Self::Serial => {
                in_a_table || matches!(rule, DifferentStarts | AgainOn | Streak | AgainAt | Bump)
            }
            Self::Scalar => true,
        }
    }

    /// Whether it can play `plan`, and keep the games if `keep`, as far as that can be told
    /// without its tables.
    fn admits(self, setup: &Setup, plan: Plan, keep: bool) -> bool {
        let course = &setup.course;
        let most_players = if course.rules.bump { MOST_BUMPING } else { MOST_PLAYERS };
        let tabled = setup.n_players <= most_players && MoveTable::fits(course);
        let n_blocks = plan.n_games.div_ceil(BLOCK as u64);
        let in_lanes = tabled && n_blocks >= FEWEST_LANES;
        let can_count = || !keep || ByHand::can_keep(course);
        course.in_force().all(|rule| self.knows(rule))
            && match self {
                Self::Vector(backend) => {
                    plan.n_games >= FEWEST_FOR_VECTORS
                        && backend.is_available()
                        && Vectors::fits(setup, plan)
                        && can_count()
                }
                Self::ByHand => {
                    // `Serial` overlaps two players' lookups, so only many lanes can do better.
                    let fewest =
                        || if ByHand::is_wide(setup) { 8 * setup.n_players.min(2) } else { 0 };
                    in_lanes && !course.shares_hands() && n_blocks >= fewest() as u64 && can_count()
                }
                Self::BySpin => in_lanes && course.shares_hands() && !keep && BySpin::fits(setup),
                // It bumps by comparing states, so each square must have only one.
                Self::Serial => {
                    tabled && (!course.rules.bump || MoveTable::goal_row(course) == course.last())
                }
                Self::Scalar => true,
            }
    }

    /// The first of `kernels` that can do the work, or else the scalar player.
    pub fn choose(kernels: &[Self], setup: &Setup, plan: Plan, keep: bool) -> Result<Self> {
        Ok(match Tables::new(kernels, setup, plan, keep, &mut Progress::unwatched())? {
            Tables::Vector(kernel) => Self::Vector(kernel.backend),
            Tables::ByHand(..) => Self::ByHand,
            Tables::BySpin(..) => Self::BySpin,
            Tables::Serial(_) => Self::Serial,
            Tables::Scalar => Self::Scalar,
        })
    }
}

/// A kernel with the tables that it plays from.
pub(crate) enum Tables {
    Vector(Box<Vectors>),
    ByHand(MoveTable, ByHand),
    BySpin(MoveTable, BySpin),
    Serial(MoveTable),
    Scalar,
}

impl Tables {
    /// Builds the tables of the first of `kernels` that can do the work.
    pub fn new(
        kernels: &[Kernel],
        setup: &Setup,
        plan: Plan,
        keep: bool,
        progress: &mut Progress,
    ) -> Result<Self> {
        for &kernel in kernels.iter().filter(|kernel| kernel.admits(setup, plan, keep)) {
            let mut moves = || MoveTable::new(setup, keep, progress);
            return Ok(match kernel {
                Kernel::Vector(backend) => match Vectors::new(backend, setup, keep)? {
                    Some(kernel) if kernel.busy_lanes(plan) >= FEWEST_BUSY => {
                        Self::Vector(Box::new(kernel))
                    }
                    _ => continue,
                },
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
            });
        }
        Ok(Self::Scalar)
    }

    /// The blocks that the kernel plays at once.
    pub fn lanes(&self) -> usize {
        match self {
            Self::Vector(kernel) => kernel.backend.lanes(),
            Self::ByHand(..) | Self::BySpin(..) => LANES,
            Self::Serial(_) | Self::Scalar => 1,
        }
    }
}
