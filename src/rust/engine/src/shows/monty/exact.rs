//! Exact chances: the host's likelihood, the tree of all games, and Bayes' rule.

use super::sets::choose;
use super::{Host, Monty};
use crate::shows::Fault;
use crate::Result;

/// The most picks times sets of opened doors times layouts of prizes, when all must be gone through.
const MOST_BRANCHES: usize = 2_000_000;

/// One way that a game can go, up to the offer.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// The door with the prize.
    pub prize: u32,
    /// The contestant's first pick.
    pub pick: u32,
    /// The doors that the host opens, in order.
    pub opened: Vec<u32>,
    /// Whether he offers the switch.
    pub offered: bool,
    /// The chance that he opens those doors, given the prize and the pick.
    pub chance: f64,
}

/// Bayes' rule, with a number for each door.
#[derive(Clone, Debug, PartialEq)]
pub struct Posterior {
    /// The chance of the prize, before the host acts.
    pub prior: Vec<f64>,
    /// The chance of the observation, if the prize is there. It can underflow to zero.
    pub likelihood: Vec<f64>,
    /// The chance of the prize, given the observation.
    pub posterior: Vec<f64>,
}

/// The door at `index` among those that [`super::can_open`] allows.
fn nth_openable(pick: u32, prize: u32, index: u32) -> u32 {
    let door = index + u32::from(index >= pick.min(prize));
    door + u32::from((pick != prize) & (door >= pick.max(prize)))
}

fn shows_prize(prize: u32, opened: &[u32]) -> bool {
    opened.binary_search(&prize).is_ok()
}

impl Monty {
    /// The chance that the host opens `opened` (sorted, and without the pick), times
    /// [`Self::scale`]. The chance itself can be too small for a float.
    fn scaled_chance(&self, prize: u32, pick: u32, opened: &[u32]) -> f64 {
        if let Some(weights) = &self.host_weights {
            return weights.chance(self.host_case(prize, pick), opened[0]);
        }
        let lowest = || opened.last() == Some(&nth_openable(pick, prize, self.n_opened - 1));
        f64::from(match self.host {
            Host::Fall => 1,
            _ if shows_prize(prize, opened) => 0,
            Host::Crawl => lowest().into(),
            _ if prize == pick => self.n_choices(),
            _ => self.n_doors - 1,
        })
    }

    fn scale(&self) -> f64 {
        match self.host {
            _ if self.host_weights.is_some() => 1.0,
            Host::Crawl => 1.0,
            Host::Fall => self.sets().count(),
            _ => self.sets().count() * f64::from(self.n_choices()),
        }
    }

    /// [`Self::scaled_chance`] if the host then offers the switch, and otherwise zero.
    fn scaled_likelihood(&self, prize: u32, pick: u32, opened: &[u32]) -> f64 {
        let offered = self.offers(prize == pick, shows_prize(prize, opened));
        f64::from(u8::from(offered)) * self.scaled_chance(prize, pick, opened)
    }

    /// In proportion to the chance that the prize is behind `door`.
    pub(super) fn prior_weight(&self, door: u32) -> f64 {
        self.prior.as_ref().map_or(1.0, |prior| prior.chance(0, door))
    }

    /// Where the prize is, given that the host opened `opened`, showed no prize, and offered
    /// the switch. The game must have a fixed pick.
    pub fn posterior(&self, opened: &[u32]) -> Result<Posterior> {
        let pick = self.pick.ok_or(Fault::Malformed)?;
        let mut opened = opened.to_vec();
        opened.sort_unstable();
        opened.dedup();
        self.check_doors(opened.iter().copied())?;
        if opened.len() != self.n_opened as usize {
            return Err(Fault::Malformed.into());
        }
        if self.n_prizes > 1 {
            return self.posterior_of_several(pick, &opened);
        }
        let each = |value: &dyn Fn(u32) -> f64| (0..self.n_doors).map(value).collect::<Vec<_>>();
        let likelihood = each(&|prize| self.scaled_likelihood(prize, pick, &opened));
        let joint = each(&|prize| self.prior_weight(prize) * likelihood[prize as usize]);
        let (evidence, scale) = (joint.iter().sum::<f64>(), self.scale());
        if evidence == 0.0 || opened.contains(&pick) {
            return Err(Fault::ImpossibleObservation.into());
        }
        let total = if self.prior.is_some() { 1.0 } else { self.n_doors.into() };
        Ok(Posterior {
            prior: each(&|prize| self.prior_weight(prize) / total),
            likelihood: likelihood.iter().map(|scaled| scaled / scale).collect(),
            posterior: joint.iter().map(|joint| joint / evidence).collect(),
        })
    }

    /// Each of `n_coins` random strategies doubles the branches.
    pub(super) fn check_branches(&self, n_coins: u32) -> Result<()> {
        let situations = self.picks().len() as f64 * self.sets().count();
        let branches = situations * choose(self.n_doors, self.n_prizes) * f64::from(1 << n_coins);
        if branches > MOST_BRANCHES as f64 {
            return Err(Fault::Branches { limit: MOST_BRANCHES }.into());
        }
        Ok(())
    }

    /// Calls `visit(situation, pick, opened)` for every pick and every set of other doors.
    pub(super) fn each_situation(
        &self,
        mut visit: impl FnMut(u32, u32, &[u32]) -> Result<()>,
    ) -> Result<()> {
        self.check_branches(0)?;
        let (sets, mut situation) = (self.sets(), 0);
        for pick in self.picks() {
            let mut set = sets.first();
            for _ in 0..sets.count() as u32 {
                visit(situation, pick, &sets.opened(&set, pick).collect::<Vec<_>>())?;
                sets.advance(&mut set);
                situation += 1;
            }
        }
        Ok(())
    }

    /// Like [`Self::each_situation`], for those in which the switch can be offered.
    pub(super) fn each_offer(&self, mut visit: impl FnMut(u32, u32, &[u32])) -> Result<()> {
        self.each_situation(|situation, pick, opened| {
            let possible = |prize| {
                self.prior_weight(prize) * self.scaled_likelihood(prize, pick, opened) > 0.0
            };
            if (0..self.n_doors).any(possible) {
                visit(situation, pick, opened);
            }
            Ok(())
        })
    }

    /// Each pick and set of opened doors with which a contestant can be offered the switch.
    pub fn situations(&self) -> Result<Vec<(u32, Vec<u32>)>> {
        let mut situations = Vec::new();
        self.each_offer(|_, pick, opened| situations.push((pick, opened.to_vec())))?;
        Ok(situations)
    }

    /// Everything that the host might do, for each prize and pick, in a game with one prize.
    pub fn branches(&self) -> Result<Vec<Branch>> {
        let (mut branches, scale) = (Vec::new(), self.scale());
        self.each_situation(|_, pick, opened| {
            for prize in 0..self.n_doors {
                let chance = self.scaled_chance(prize, pick, opened) / scale;
                let offered = self.offers(prize == pick, shows_prize(prize, opened));
                if chance > 0.0 {
                    branches.push(Branch { prize, pick, opened: opened.to_vec(), offered, chance });
                }
            }
            Ok(())
        })?;
        Ok(branches)
    }

    /// Whether a random switch is lucky, with the weight of each answer.
    fn lucks(&self) -> [(bool, f64); 2] {
        [(true, 1.0), (false, f64::from(self.n_choices() - 1))]
    }

    /// Weighs every game in turn.
    pub(super) fn weigh_branches(
        &self,
        add: &mut dyn FnMut(usize, f64) -> Result<()>,
    ) -> Result<()> {
        self.each_situation(|situation, pick, opened| {
            for prize in 0..self.n_doors {
                let weight = self.prior_weight(prize) * self.scaled_chance(prize, pick, opened);
                for (lucky, choices) in self.lucks().into_iter().filter(|_| weight > 0.0) {
                    let facts = self.judge(prize == pick, shows_prize(prize, opened), lucky);
                    let weight = weight * choices;
                    match &self.strategies {
                        Some(own) => {
                            own.weigh_coins(own.cell(situation, prize, facts), weight, add)?
                        }
                        None => add(facts as usize, weight)?,
                    }
                }
            }
            Ok(())
        })
    }

    /// Weighs together the games that a built-in host and the built-in strategies cannot
    /// tell apart, since there can be 10¹⁶ of them.
    pub(super) fn weigh_classes(
        &self,
        add: &mut dyn FnMut(usize, f64) -> Result<()>,
    ) -> Result<()> {
        // A random pick is right one time in `n_doors`, whatever the prior.
        let (if_right, if_wrong) = self.pick.map_or((1.0, f64::from(self.n_doors - 1)), |pick| {
            let others = (0..self.n_doors).filter(|&door| door != pick);
            (self.prior_weight(pick), others.map(|door| self.prior_weight(door)).sum())
        });
        let (if_shown, if_hidden) =
            if self.host == Host::Fall { (self.n_opened, self.n_choices()) } else { (0, 1) };
        let classes = [
            (true, false, if_right * f64::from(if_shown + if_hidden)),
            (false, true, if_wrong * f64::from(if_shown)),
            (false, false, if_wrong * f64::from(if_hidden)),
        ];
        for (right, shown, weight) in classes {
            for (lucky, choices) in self.lucks() {
                add(self.judge(right, shown, lucky) as usize, weight * choices)?;
            }
        }
        Ok(())
    }
}
