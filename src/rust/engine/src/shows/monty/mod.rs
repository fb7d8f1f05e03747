//! Monty Hall. Doors are numbered from 0 here, and from 1 in the table of games.
//!
//! Think of the unpicked doors as a line: the host opens the first `n_opened`, and a
//! switcher takes one of the rest. With a built-in host, only the prize's place in that line
//! decides whether staying or switching wins, so a game costs the same for any number of
//! doors. The opened doors are drawn only when something needs them.

mod exact;
mod play;
mod sets;
mod several;
mod strategies;

pub use exact::{Branch, Posterior};
pub use play::Game;
pub use strategies::{drawn_door, Strategy};

use super::random::Weighted;
use super::{Facts, Fault, Show};
use crate::{Key, Result};
use sets::Sets;
use strategies::Strategies;

/// The most doors.
const MOST_DOORS: u32 = 10_000;

/// The most doors, over all kept games, that are listed when the host opens several a game.
pub const MOST_DOORS_LISTED: u64 = 10_000_000;

/// The built-in facts: staying wins, switching wins, and the switch is offered.
const STAY: u32 = 1;
const SWITCH: u32 = 2;
const OFFERED: u32 = 4;
const N_FACTS: usize = 3;

/// How the host behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// Opens random doors that are neither picked nor the prize, and always offers.
    Standard,
    /// Opens the lowest-numbered such doors, and always offers.
    Crawl,
    /// Opens random unpicked doors, and offers unless he showed the prize.
    Fall,
    /// Opens as the standard host does, and offers only when the pick is the prize.
    Devilish,
    /// Opens as the standard host does, and offers only when the pick is not the prize.
    Angelic,
}

/// What a user can vary, besides the numbers of doors and the built-in host.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The contestant's pick in every game. Without it, each door is equally likely.
    pub pick: Option<u32>,
    /// A weight for the prize being behind each door. Without it, they are equal.
    pub prior: Option<&'a [f64]>,
    /// Replaces the host by one who opens one door, and offers unless he showed the prize.
    /// It has a weight for opening each door, for each of [`Monty::host_cases`] in turn.
    pub host_weights: Option<&'a [f64]>,
    /// The user's strategies.
    pub strategies: &'a [Strategy<'a>],
    /// The number of prizes, if it is not one.
    pub n_prizes: Option<u32>,
    /// Whether to draw so that any two games with one key have their luck in common.
    pub paired: bool,
}

/// A valid game.
#[derive(Clone, Debug)]
pub struct Monty {
    n_doors: u32,
    n_opened: u32,
    n_prizes: u32,
    paired: bool,
    host: Host,
    pick: Option<u32>,
    prior: Option<Weighted>,
    host_weights: Option<Weighted>,
    strategies: Option<Strategies>,
}

/// Whether a host who knows where the prize is may open `door`.
pub fn can_open(pick: u32, prize: u32, door: u32) -> bool {
    door != pick && door != prize
}

impl Monty {
    /// Checks the numbers of doors.
    pub fn new(n_doors: u32, n_opened: u32, host: Host) -> Result<Self> {
        if n_doors > MOST_DOORS {
            return Err(Fault::Doors { limit: MOST_DOORS }.into());
        }
        let limit = n_doors.saturating_sub(2);
        if !(1..=limit).contains(&n_opened) {
            return Err(Fault::Opened { got: n_opened, limit }.into());
        }
        let (pick, prior, host_weights, strategies) = (None, None, None, None);
        let (n_prizes, paired) = (1, false);
        Ok(Self {
            n_doors,
            n_opened,
            n_prizes,
            paired,
            host,
            pick,
            prior,
            host_weights,
            strategies,
        })
    }

    /// The game with these numbers of doors and this host, and with `options`.
    pub fn with(&self, options: Options) -> Result<Self> {
        let mut game = Self::new(self.n_doors, self.n_opened, self.host)?;
        game.check_doors(options.pick)?;
        game.pick = options.pick;
        if options.prior.is_some_and(|prior| prior.len() != self.n_doors as usize) {
            return Err(Fault::Malformed.into());
        }
        game.prior = options.prior.map(|prior| Weighted::new(prior, prior.len())).transpose()?;
        if let Some(weights) = options.host_weights {
            game.host = Host::Standard;
            game.host_weights = Some(game.read_host_weights(weights)?);
        }
        (game.n_prizes, game.paired) = (options.n_prizes.unwrap_or(1), options.paired);
        if game.n_prizes != 1 {
            game.check_several()?;
        }
        if !options.strategies.is_empty() {
            game.strategies = Some(Strategies::new(&game, options.strategies)?);
        }
        Ok(game)
    }

    /// Each `[prize, pick]` for which a host of the user's own must give weights.
    pub fn host_cases(&self) -> Result<Vec<[u32; 2]>> {
        if self.n_opened != 1 {
            return Err(Fault::HostOpensOne { got: self.n_opened }.into());
        }
        self.check_branches(0)?;
        let cases = |pick| (0..self.n_doors).map(move |prize| [prize, pick]);
        Ok(self.picks().flat_map(cases).collect())
    }

    fn read_host_weights(&self, weights: &[f64]) -> Result<Weighted> {
        let (cases, n_doors) = (self.host_cases()?, self.n_doors as usize);
        if weights.len() != cases.len() * n_doors {
            return Err(Fault::Malformed.into());
        }
        for ([prize, pick], weights) in cases.into_iter().zip(weights.chunks(n_doors)) {
            if weights[pick as usize] > 0.0 {
                return Err(Fault::HostOpensPick { prize, pick }.into());
            }
        }
        Weighted::new(weights, n_doors)
    }

    fn check_doors(&self, doors: impl IntoIterator<Item = u32>) -> Result<()> {
        if doors.into_iter().any(|door| door >= self.n_doors) {
            return Err(Fault::Malformed.into());
        }
        Ok(())
    }

    /// The lengths of the columns `prize`, `pick` and `opened` of `n_games` kept games. The
    /// last is left out if it lists too many doors.
    pub fn column_lengths(&self, n_games: u64) -> Result<Vec<u64>> {
        let lengths = [self.n_prizes, 1, self.n_opened].map(|n| n_games.saturating_mul(n.into()));
        let fits = |length: &u64| *length == n_games || *length <= MOST_DOORS_LISTED;
        if !fits(&lengths[0]) {
            return Err(Fault::PrizesListed { limit: MOST_DOORS_LISTED }.into());
        }
        Ok(lengths.into_iter().take_while(fits).collect())
    }

    /// The doors that the contestant might pick.
    fn picks(&self) -> std::ops::Range<u32> {
        self.pick.map_or(0..self.n_doors, |pick| pick..pick + 1)
    }

    /// The place of a prize and a pick in [`Self::host_cases`].
    #[inline(always)]
    fn host_case(&self, prize: u32, pick: u32) -> usize {
        ((pick - self.picks().start) * self.n_doors + prize) as usize
    }

    fn sets(&self) -> Sets {
        Sets::new(self.n_doors, self.n_opened)
    }

    /// The closed doors that a switcher chooses among.
    fn n_choices(&self) -> u32 {
        self.n_doors - 1 - self.n_opened
    }

    /// Whether the host offers the switch, when the pick is `right` and the prize is `shown`.
    #[inline(always)]
    fn offers(&self, right: bool, shown: bool) -> bool {
        let (if_right, if_wrong) = (self.host != Host::Angelic, self.host != Host::Devilish);
        (right & if_right | !right & if_wrong) & !shown
    }

    /// A game's built-in facts. A `lucky` switcher takes the prize, if it is there to take.
    #[inline(always)]
    fn judge(&self, right: bool, shown: bool, lucky: bool) -> u32 {
        built_in_facts(right, self.offers(right, shown), !right & lucky)
    }
}

/// The facts of a game in which a switcher, if `offered` the switch, `finds` a prize.
#[inline(always)]
fn built_in_facts(right: bool, offered: bool, finds: bool) -> u32 {
    let switch = offered & finds | !offered & right;
    u32::from(right) * STAY + u32::from(switch) * SWITCH + u32::from(offered) * OFFERED
}

/// Columns: `prize`, `pick` and perhaps `opened`. Facts: `stay`, `switch`, `offered`, and the
/// user's strategies. Without any of those, a game's cell is its facts.
impl Show for Monty {
    fn n_cells(&self) -> usize {
        self.strategies.as_ref().map_or(1 << N_FACTS, Strategies::n_cells)
    }

    fn n_facts(&self) -> usize {
        N_FACTS + self.strategies.as_ref().map_or(0, Strategies::len)
    }

    fn facts(&self, cell: usize) -> Facts {
        self.strategies.as_ref().map_or(cell as Facts, |strategies| strategies.facts(cell))
    }

    fn weigh(&self, add: &mut dyn FnMut(usize, f64) -> Result<()>) -> Result<()> {
        if self.n_prizes > 1 {
            self.weigh_several(add)
        } else if self.host_weights.is_some() || self.strategies.is_some() {
            self.weigh_branches(add)
        } else {
            self.weigh_classes(add)
        }
    }

    fn play_block(&self, key: Key, block: u64, cells: &mut [u32], numbers: &mut [&mut [i32]]) {
        self.play_games(key, block, cells, numbers);
        self.strategies.iter().for_each(|own| own.toss_coins(key, block, cells));
    }

    fn steps(&self) -> usize {
        self.n_facts() + if self.n_prizes > 1 { 4 * self.n_doors as usize } else { 0 }
    }

    fn cells_of_cases(&self) -> Option<Vec<u32>> {
        self.judge_cases()
    }
}
