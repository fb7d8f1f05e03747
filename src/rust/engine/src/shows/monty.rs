//! Monty Hall. Doors are numbered from 0 here, and from 1 in the table of games.
//!
//! Think of the unpicked doors as a line: the host opens the first `n_opened`, and a
//! switcher takes one of the rest. Only the prize's place in that line affects who wins,
//! so a game costs the same for any number of doors. [`Monty::play`] goes on to fill in
//! the rest of the line.

use super::Fault;
use super::{next_digit, pattern, Pattern, Show, N_PATTERNS};
use crate::{Key, Result};

/// The most doors.
const MOST_DOORS: u32 = 10_000;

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

/// A valid game.
#[derive(Clone, Copy, Debug)]
pub struct Monty {
    n_doors: u32,
    n_opened: u32,
    host: Host,
}

/// The draws of one game.
#[derive(Clone, Copy, Debug)]
struct Case {
    prize: u32,
    pick: u32,
    /// Which of the other closed doors a switcher takes; 0 is the prize, if it is one.
    choice: u32,
    /// The prize's place in the line of a host who does not know it.
    place: u32,
}

/// One game, door by door.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The door with the prize.
    pub prize: u32,
    /// The contestant's first pick.
    pub pick: u32,
    /// The doors that the host opened, in order of number.
    pub opened: Vec<u32>,
    /// Whether he offered the switch.
    pub offered: bool,
    /// Where a contestant who always wants to switch ends up.
    pub switched_to: u32,
}

/// Whether a host who knows where the prize is may open `door`.
pub fn can_open(pick: u32, prize: u32, door: u32) -> bool {
    door != pick && door != prize
}

impl Monty {
    /// Checks the numbers of doors.
    pub fn new(n_doors: u32, n_opened: u32, host: Host) -> Result<Self> {
        if !(1..=MOST_DOORS).contains(&n_doors) {
            return Err(Fault::Doors { got: n_doors.into(), limit: MOST_DOORS.into() }.into());
        }
        let most_opened = n_doors.saturating_sub(2);
        if !(1..=most_opened).contains(&n_opened) {
            return Err(Fault::Opened { got: n_opened.into(), limit: most_opened.into() }.into());
        }
        Ok(Self { n_doors, n_opened, host })
    }

    fn n_choices(&self) -> u32 {
        self.n_doors - 1 - self.n_opened
    }

    fn n_places(&self) -> u32 {
        if self.host == Host::Fall {
            self.n_doors - 1
        } else {
            1
        }
    }

    fn case(&self, mut case: u64) -> Case {
        let bases = [self.n_doors, self.n_doors, self.n_choices(), self.n_places()];
        let [prize, pick, choice, place] = bases.map(|base| next_digit(&mut case, base));
        Case { prize, pick, choice, place }
    }

    fn shows_prize(&self, case: Case) -> bool {
        self.host == Host::Fall && case.pick != case.prize && case.place < self.n_opened
    }

    /// Whether staying wins, whether switching wins, and whether the switch is offered.
    fn facts(&self, case: Case) -> [bool; 3] {
        let stay = case.pick == case.prize;
        let offered = match self.host {
            Host::Standard | Host::Crawl => true,
            Host::Fall => !self.shows_prize(case),
            Host::Devilish => stay,
            Host::Angelic => !stay,
        };
        let switch = if offered { !stay && case.choice == 0 } else { stay };
        [stay, switch, offered]
    }

    /// Plays game 1 of `key`. A given `prize` or `pick` replaces that draw.
    pub fn play(&self, key: Key, prize: Option<u32>, pick: Option<u32>) -> Result<Game> {
        for door in prize.into_iter().chain(pick) {
            if door >= self.n_doors {
                return Err(
                    Fault::Door { got: u64::from(door) + 1, limit: self.n_doors.into() }.into()
                );
            }
        }
        let mut stream = key.stream(0);
        let drawn = self.case(stream.below(self.n_cases()));
        let case =
            Case { prize: prize.unwrap_or(drawn.prize), pick: pick.unwrap_or(drawn.pick), ..drawn };
        let (n_opened, [_, _, offered]) = (self.n_opened as usize, self.facts(case));

        let mut line: Vec<u32> =
            (0..self.n_doors).filter(|&door| can_open(case.pick, case.prize, door)).collect();
        if self.host != Host::Crawl {
            stream.shuffle(&mut line);
        }
        if case.pick != case.prize {
            line.insert(if self.shows_prize(case) { 0 } else { n_opened }, case.prize);
        }
        let switched_to = if offered { line[n_opened + case.choice as usize] } else { case.pick };
        line.truncate(n_opened);
        line.sort_unstable();
        Ok(Game { prize: case.prize, pick: case.pick, opened: line, offered, switched_to })
    }

    /// The exact chance of each pattern. Cases that the rules cannot tell apart are
    /// judged once and weighted, since there can be 10¹⁶ of them.
    pub fn solve(&self) -> [f64; N_PATTERNS] {
        // The digits below `edge` behave like 0, and the others like `edge`.
        let classes = |edge: u32, base: u32| {
            let edge = edge.min(base);
            [(0, u64::from(edge)), (edge, u64::from(base - edge))]
        };
        let mut counts = [0; N_PATTERNS];
        for (pick, picks) in classes(1, self.n_doors) {
            for (choice, choices) in classes(1, self.n_choices()) {
                for (place, places) in classes(self.n_opened, self.n_places()) {
                    counts[pattern(self.facts(Case { prize: 0, pick, choice, place }))] +=
                        picks * choices * places;
                }
            }
        }
        let total = counts.iter().sum::<u64>() as f64;
        counts.map(|count| count as f64 / total)
    }
}

/// Columns: `prize`, `pick`, `offered`, `stay`, `switch`. Bits: stay, switch, offered.
impl Show<5> for Monty {
    fn n_cases(&self) -> u64 {
        [self.n_doors, self.n_doors, self.n_choices(), self.n_places()]
            .into_iter()
            .map(u64::from)
            .product()
    }

    fn judge(&self, case: u64) -> ([i32; 5], Pattern) {
        let case = self.case(case);
        let facts @ [stay, switch, offered] = self.facts(case);
        (
            [
                case.prize as i32 + 1,
                case.pick as i32 + 1,
                offered.into(),
                stay.into(),
                switch.into(),
            ],
            pattern(facts),
        )
    }
}
