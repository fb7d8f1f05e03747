//! The Big Deal. Curtains and contestants are numbered from 0 here, and from 1 in the
//! table of games.

mod advised;

use std::sync::OnceLock;

pub use advised::Advised;

use super::random::words;
use super::{next_digit, pack, Facts, Show};
use crate::stream::take_digit;
use crate::{Key, Result};

/// The equally likely cases: orders of the prizes, times pairs of picks, times guesses.
pub const N_CASES: usize = 6 * 6 * 3;

/// The situations that an adviser can see: contestants, times orders of the curtains.
const N_SITUATIONS: usize = 2 * 6;

/// The orders of three things.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The game with its four built-in advisers.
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
        self.case(key.stream(0).below(N_CASES as u64))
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

/// What the advisers can see, as `[contestant, held, opened, unchosen]`.
pub fn situations() -> [[usize; 4]; N_SITUATIONS] {
    std::array::from_fn(|i| {
        let [held, opened, unchosen] = ORDERS[i % ORDERS.len()];
        [i / ORDERS.len(), held, opened, unchosen]
    })
}

/// A case, played in advance.
struct Played {
    /// `grand`, `pick_1`, `pick_2`, `opened`, `contestant` and `guess`.
    numbers: [i32; 6],
    /// Whether each built-in adviser is right.
    facts: u32,
    /// Its place in [`situations`].
    situation: usize,
    switching_wins: bool,
}

fn played() -> &'static [Played; N_CASES] {
    static PLAYED: OnceLock<[Played; N_CASES]> = OnceLock::new();
    let play = |case: usize| {
        let case = BigDeal.case(case as u64);
        let Game { grand, opened, contestant, held, unchosen, right, .. } = case.play();
        let seen = [contestant, held, opened, unchosen];
        Played {
            numbers: [grand, case.picks[0], case.picks[1], opened, contestant, case.guess]
                .map(|n| n as i32 + 1),
            facts: pack(right.into_iter()) as u32,
            situation: situations().iter().position(|&s| s == seen).expect("all are listed"),
            switching_wins: grand == unchosen,
        }
    };
    PLAYED.get_or_init(|| std::array::from_fn(play))
}

/// Draws the cases of a block, and writes their columns if games are kept.
fn draw_cases(key: Key, block: u64, cases: &mut [u32], numbers: &mut [&mut [i32]]) {
    let mut words = words(key.stream(block), N_CASES as u32, cases.len());
    for (case, word) in cases.iter_mut().zip(&mut words) {
        *case = take_digit(word, N_CASES as u32);
    }
    let played = played();
    for (i, column) in numbers.iter_mut().enumerate() {
        for (value, &case) in column.iter_mut().zip(&*cases) {
            *value = played[case as usize].numbers[i];
        }
    }
}

/// Columns: `grand`, `pick_1`, `pick_2`, `opened`, `contestant`, `guess`. Facts: whether each
/// adviser is right. A game's cell is its facts.
impl Show for BigDeal {
    fn n_cells(&self) -> usize {
        1 << self.n_facts()
    }

    fn n_facts(&self) -> usize {
        4
    }

    fn facts(&self, cell: usize) -> Facts {
        cell as Facts
    }

    fn weigh(&self, add: &mut dyn FnMut(usize, f64) -> Result<()>) -> Result<()> {
        played().iter().try_for_each(|case| add(case.facts as usize, 1.0))
    }

    fn play_block(&self, key: Key, block: u64, cells: &mut [u32], numbers: &mut [&mut [i32]]) {
        draw_cases(key, block, cells, numbers);
        let played = played();
        cells.iter_mut().for_each(|cell| *cell = played[*cell as usize].facts);
    }

    fn cells_of_cases(&self) -> Option<Vec<u32>> {
        Some(played().iter().map(|case| case.facts).collect())
    }
}
