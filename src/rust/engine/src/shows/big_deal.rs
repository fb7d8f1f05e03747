//! The Big Deal. Curtains and contestants are numbered from 0 here, and from 1 in the
//! table of games.

use super::{next_digit, pattern, Pattern, Show};
use crate::Key;

/// The orders of three things.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The game, which has no settings.
#[derive(Clone, Copy, Debug)]
pub struct BigDeal;

/// The draws of one show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// The prize behind each curtain: 0 for the grand prize, 1 the second, 2 the third.
    pub prizes: [usize; 3],
    /// The two contestants' curtains, which differ.
    pub picks: [usize; 2],
    /// Frank's curtain.
    pub guess: usize,
}

/// What happens in a show. Advisers are in the order Jane, Betty, Frank, Fred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// The curtain with the grand prize.
    pub grand: usize,
    /// The curtain that Monty opens.
    pub opened: usize,
    /// The contestant who is offered the switch.
    pub contestant: usize,
    /// That contestant's curtain.
    pub held: usize,
    /// The curtain that nobody picked.
    pub unchosen: usize,
    /// Whether each adviser shouts to switch.
    pub switch: [bool; 4],
    /// Whether following each adviser wins the grand prize.
    pub right: [bool; 4],
}

impl BigDeal {
    /// The draws of case `case`, below 108.
    pub fn case(&self, mut case: u64) -> Case {
        let [prizes, picks, guess] = [6, 6, 3].map(|base| next_digit(&mut case, base) as usize);
        Case { prizes: ORDERS[prizes], picks: [ORDERS[picks][0], ORDERS[picks][1]], guess }
    }

    /// The draws of game 1 of `key`.
    pub fn draw(&self, key: Key) -> Case {
        self.case(key.stream(0).below(self.n_cases()))
    }
}

impl Case {
    /// Plays the show.
    pub fn play(self) -> Game {
        let Case { prizes, picks, guess } = self;
        let contestant = usize::from(prizes[picks[1]] < prizes[picks[0]]);
        let (held, opened, unchosen) =
            (picks[contestant], picks[1 - contestant], 3 - picks[0] - picks[1]);
        let grand = usize::from(prizes[1] == 0) + 2 * usize::from(prizes[2] == 0);
        let switch = [true, false, guess != held, contestant == 1];
        let right = switch.map(|switch| grand == if switch { unchosen } else { held });
        Game { grand, opened, contestant, held, unchosen, switch, right }
    }
}

/// Columns: `grand`, `pick_1`, `pick_2`, `opened`, `contestant`, `guess`, then whether each
/// adviser was right. Bits: the same four.
impl Show<10> for BigDeal {
    fn n_cases(&self) -> u64 {
        (ORDERS.len() * ORDERS.len() * 3) as u64
    }

    fn judge(&self, case: u64) -> ([i32; 10], Pattern) {
        let case = self.case(case);
        let game = case.play();
        let numbers =
            [game.grand, case.picks[0], case.picks[1], game.opened, game.contestant, case.guess];
        let cell = |i: usize| {
            numbers.get(i).map_or_else(|| game.right[i - numbers.len()].into(), |&n| n as i32 + 1)
        };
        (std::array::from_fn(cell), pattern(game.right))
    }
}
