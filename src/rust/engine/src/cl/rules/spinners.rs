//! All the spinners of a game, and who spins which where.
//!
//! The engine's own random streams turn one *wheel* for them all, and each spinner reads its
//! face from the wheel's position. So a spin is drawn in one way, whichever spinner is in use.
//! [`crate::stream`] gives the wheel's layout.

use super::{Dealer, Spinner};
use crate::{Error, Limit, Result};

/// The most positions of a wheel whose positions are equally likely.
const MOST_EVEN: usize = 255;

/// Which spinners a player uses, as positions in a list of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The same one everywhere.
    Always(u32),
    /// One for each square before the last.
    BySquare(Vec<u32>),
}

impl Choice {
    fn numbers(&self) -> &[u32] {
        match self {
            Self::Always(number) => std::slice::from_ref(number),
            Self::BySquare(numbers) => numbers,
        }
    }
}

/// Valid spinners, with a [`Choice`] for everyone or one for each seat.
#[derive(Clone, Debug)]
pub struct Spinners {
    all: Vec<Spinner>,
    choices: Vec<Choice>,
    by_player: bool,
    /// The weights of the wheel's positions, if they have any.
    weights: Option<Vec<f64>>,
    /// See [`Self::luck_at`]. It repeats from face to face.
    luck: Vec<f64>,
    pub(crate) dealer: Dealer,
}

impl From<Spinner> for Spinners {
    fn from(spinner: Spinner) -> Self {
        Self::on_one_wheel(vec![spinner], vec![Choice::Always(0)], false)
    }
}

impl Spinners {
    /// Every player makes the same `choice` among `all`.
    pub fn shared(all: Vec<Spinner>, choice: Choice) -> Result<Self> {
        Self::build(all, vec![choice], false)
    }

    /// Each seat has its own of `choices`.
    pub fn by_player(all: Vec<Spinner>, choices: Vec<Choice>) -> Result<Self> {
        Self::build(all, choices, true)
    }

    fn build(all: Vec<Spinner>, choices: Vec<Choice>, by_player: bool) -> Result<Self> {
        Limit::Spinners.check(all.len().max(choices.len()) as u64)?;
        Limit::Faces.check(all.iter().map(|spinner| spinner.faces().len() as u64).sum())?;
        let mut numbers = choices.iter().flat_map(Choice::numbers);
        if choices.is_empty() || numbers.any(|&number| number as usize >= all.len()) {
            return Err(Error::BadChoice);
        }
        Ok(Self::on_one_wheel(all, choices, by_player))
    }

    fn on_one_wheel(mut all: Vec<Spinner>, choices: Vec<Choice>, by_player: bool) -> Self {
        let (size, weights) = wheel(&mut all);
        all.iter_mut().enumerate().for_each(|(number, spinner)| spinner.number = number);
        let dealer = Dealer::new(size as u32, weights.as_deref());
        Self { all, choices, by_player, weights, luck: vec![0.0], dealer }
    }

    /// Shared spinners, as if each of so many players had their own.
    pub(super) fn for_each_of(&self, n_players: usize) -> Result<Self> {
        Limit::Spinners.check(n_players as u64)?;
        Self::by_player(self.all.clone(), vec![self.choices[0].clone(); n_players])
    }

    /// Cuts each position of the wheel into pieces, so that one spin also picks among outcomes
    /// whose shares of the numbers from 0 to 1 have these `ends`.
    pub(super) fn add_luck(&mut self, ends: &[f64]) -> Result<()> {
        let size = self.dealer.n_faces as usize;
        let mut cuts: Vec<f64> =
            ends.iter().copied().filter(|&end| end < 1.0).chain([0.0]).collect();
        cuts.sort_unstable_by(f64::total_cmp);
        cuts.dedup();
        let fits = |&pieces: &usize| {
            let is_whole = |x: f64| (x - x.round()).abs() < 1e-13;
            self.weights.is_none() && cuts.iter().all(|cut| is_whole(cut * pieces as f64))
        };
        if let Some(pieces) = (1..=MOST_EVEN / size).find(fits) {
            self.luck = (0..pieces).map(|piece| (piece as f64 + 0.5) / pieces as f64).collect();
        } else {
            Limit::Wheel.check((size * cuts.len()) as u64)?;
            let widths = || cuts[1..].iter().chain(&[1.0]).zip(&cuts).map(|(end, cut)| end - cut);
            let whole = self.weights.take().unwrap_or_else(|| vec![1.0; size]);
            let pieces = whole.iter().flat_map(|weight| widths().map(move |width| weight * width));
            (self.weights, self.luck) = (Some(pieces.collect()), cuts.clone());
        }
        let pieces = self.luck.len();
        for spinner in &mut self.all {
            spinner.on_wheel = (0..size * pieces).map(|at| spinner.on_wheel[at / pieces]).collect();
        }
        self.dealer = Dealer::new((size * pieces) as u32, self.weights.as_deref());
        Ok(())
    }

    /// The number from 0 to 1 with which a position of the wheel picks among a move's outcomes.
    #[inline]
    pub(crate) fn luck_at(&self, position: usize) -> f64 {
        self.luck[position % self.luck.len()]
    }

    /// Every spinner, whether or not it is chosen.
    pub fn all(&self) -> &[Spinner] {
        &self.all
    }

    /// The spinner of the player in `seat`, on a `square` before the last.
    #[inline(always)]
    pub fn of(&self, seat: usize, square: u32) -> &Spinner {
        &self.all[match &self.choices[self.kind_of(seat)] {
            Choice::Always(number) => *number,
            Choice::BySquare(numbers) => numbers[square as usize],
        } as usize]
    }

    /// The number of players that they are for, unless they suit any.
    pub fn n_players(&self) -> Option<usize> {
        self.by_player.then_some(self.choices.len())
    }

    /// The seats whose spinners may differ. Each later seat is like the first.
    #[inline]
    pub(crate) fn n_kinds(&self) -> usize {
        self.choices.len()
    }

    /// Which of those seats `seat` is like.
    #[inline(always)]
    pub(crate) fn kind_of(&self, seat: usize) -> usize {
        if self.by_player {
            seat
        } else {
            0
        }
    }

    /// The number of squares in each choice that is made by square.
    pub(crate) fn square_counts(&self) -> impl Iterator<Item = usize> + '_ {
        let by_square = self.choices.iter().filter(|choice| matches!(choice, Choice::BySquare(_)));
        by_square.map(|choice| choice.numbers().len())
    }

    /// The most different faces that any one spinner has.
    pub(crate) fn most_faces(&self) -> usize {
        self.all.iter().map(|spinner| spinner.distinct().len()).max().unwrap_or(0)
    }
}

/// Puts the faces of `all` on one wheel. Returns its size, and its weights if it needs any.
fn wheel(all: &mut [Spinner]) -> (usize, Option<Vec<f64>>) {
    if let [only] = all {
        only.on_wheel = only.faces().to_vec();
        return (only.faces().len(), only.weights().map(<[f64]>::to_vec));
    }
    let fits = |size: &usize| {
        all.iter().all(|spinner| spinner.weights().is_none() && size % spinner.faces().len() == 0)
    };
    if let Some(size) = (1..=MOST_EVEN).find(fits) {
        for spinner in all {
            let faces = spinner.faces();
            spinner.on_wheel = (0..size).map(|at| faces[at * faces.len() / size]).collect();
        }
        return (size, None);
    }
    let mut cuts: Vec<f64> = all.iter().flat_map(Spinner::cuts).chain([0.0]).collect();
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.dedup();
    for spinner in all {
        spinner.on_wheel = cuts.iter().map(|&cut| spinner.quantile(cut)).collect();
    }
    let ends = cuts[1..].iter().chain(&[1.0]);
    (cuts.len(), Some(ends.zip(&cuts).map(|(end, cut)| end - cut).collect()))
}
