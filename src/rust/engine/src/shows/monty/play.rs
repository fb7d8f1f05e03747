//! Random games: a block of them at a time, or one in full.

use super::sets::{door_at, place_of};
use super::strategies::tosses;
use super::{can_open, Host, Monty};
use crate::shows::random::{side_stream, words};
use crate::shows::{next_digit, Fault};
use crate::stream::{take_digit, BLOCK};
use crate::{Key, Result};

/// The most cases that are worth judging in advance.
const FEW_CASES: u64 = 4096;

const PRIZE_STREAM: u64 = 1;
const OPENING_STREAM: u64 = 2;
/// The streams of the prize, pick, choice and place of paired games.
const PAIRED_STREAMS: [u64; 4] = [PRIZE_STREAM, 33, 34, 35];

/// One game, door by door.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The doors with prizes, in order of number.
    pub prizes: Vec<u32>,
    /// The contestant's first pick.
    pub pick: u32,
    /// The doors that the host opened, in order of number.
    pub opened: Vec<u32>,
    /// Whether he offered the switch.
    pub offered: bool,
    /// Where a contestant who always wants to switch ends up.
    pub switched_to: u32,
}

/// The draws of a block of games, by column, so that the compiler can vectorise each step.
pub(super) struct Draws {
    len: usize,
    pub prize: [u32; BLOCK],
    pub pick: [u32; BLOCK],
    /// Which of the other closed doors a switcher takes; 0 is the prize, if it is one.
    pub choice: [u32; BLOCK],
    /// The prize's place in the line. The host shows it if that is below `n_opened`, unless
    /// it was picked.
    place: [u32; BLOCK],
}

impl Draws {
    #[inline(always)]
    fn new(len: usize) -> Self {
        let zeros = [0; BLOCK];
        Self { len, prize: zeros, pick: zeros, choice: zeros, place: zeros }
    }
}

impl Monty {
    /// The bases of a case's digits, lowest first: prize, pick, choice and place.
    fn bases(&self) -> [u32; 4] {
        let n_places = if self.host == Host::Fall { self.n_doors - 1 } else { 1 };
        [self.n_doors, self.n_doors, self.n_choices(), n_places]
    }

    fn n_cases(&self) -> u64 {
        self.bases().into_iter().map(u64::from).product()
    }

    /// [`crate::shows::Show::cells_of_cases`].
    pub(super) fn judge_cases(&self) -> Option<Vec<u32>> {
        let plain = self.prior.is_none()
            && self.host_weights.is_none()
            && self.strategies.is_none()
            && self.n_prizes == 1
            && !self.paired;
        let judge = |mut case: u64| {
            let [prize, pick, choice, place] = self.bases().map(|base| next_digit(&mut case, base));
            let right = prize == self.pick.unwrap_or(pick);
            self.judge(
                right,
                self.host == Host::Fall && !right && place < self.n_opened,
                choice == 0,
            )
        };
        (plain && self.n_cases() <= FEW_CASES).then(|| (0..self.n_cases()).map(judge).collect())
    }

    /// Draws everything but the opened doors.
    fn draw(&self, key: Key, block: u64, draws: &mut Draws) {
        let (bases, len, mut stream) = (self.bases(), draws.len, key.stream(block));
        let Draws { prize, pick, choice, place, .. } = draws;
        if self.paired {
            let columns = [&mut *prize, pick, choice, place].into_iter();
            for ((column, base), side) in columns.zip(bases).zip(PAIRED_STREAMS) {
                *column = words(side_stream(key, side, block), base, len)
                    .map(|mut word| take_digit(&mut word, base));
            }
        } else if self.pick.is_some() && self.prior.is_some() && bases[2..] == [1, 1] {
            // Every digit of the case would be replaced, or is zero.
        } else if let Ok(n_cases) = u32::try_from(self.n_cases()) {
            // Multiplying by each base in turn gives the case's digits, highest first.
            let words = &mut words(stream, n_cases, len)[..len];
            let digits = [&mut *prize, pick, choice, place].into_iter().zip(bases).rev();
            for (column, base) in digits.filter(|&(_, base)| base > 1) {
                column
                    .iter_mut()
                    .zip(&mut *words)
                    .for_each(|(x, word)| *x = take_digit(word, base));
            }
        } else {
            for i in 0..len {
                let mut case = stream.below(self.n_cases());
                [prize[i], pick[i], choice[i], place[i]] =
                    bases.map(|base| next_digit(&mut case, base));
            }
        }
        if self.host != Host::Fall {
            place[..len].fill(self.n_opened);
        }
        if let Some(door) = self.pick {
            pick[..len].fill(door);
        }
        if let Some(prior) = &self.prior {
            *prize = words(side_stream(key, PRIZE_STREAM, block), 1, len);
            prior.draw(&mut prize[..len], std::iter::repeat(0));
        }
    }

    #[inline(always)]
    fn shows_prize(&self, draws: &Draws, i: usize) -> bool {
        (draws.pick[i] != draws.prize[i]) & (draws.place[i] < self.n_opened)
    }

    /// The sets that the host opens, with a column for each position in a set.
    fn draw_sets(&self, key: Key, block: u64, draws: &mut Draws) -> Vec<Vec<u32>> {
        let (sets, len) = (self.sets(), draws.len.min(BLOCK));
        let stream = |step: u32| side_stream(key, OPENING_STREAM + u64::from(step), block);
        let places = |doors: &[u32]| -> Vec<u32> {
            doors[..len]
                .iter()
                .zip(&draws.pick)
                .map(|(&door, &pick)| place_of(door, pick))
                .collect()
        };
        if let Some(weights) = &self.host_weights {
            let mut doors = words(stream(0), 1, len);
            let row = |(&prize, &pick)| self.host_case(prize, pick);
            weights.draw(&mut doors[..len], draws.prize.iter().zip(&draws.pick).map(row));
            (0..len).for_each(|i| draws.place[i] = u32::from(doors[i] != draws.prize[i]));
            return vec![places(&doors)];
        }
        let (prizes, random) = (places(&draws.prize), self.host != Host::Crawl);
        let shown = (0..len).map(|i| self.shows_prize(draws, i));
        if sets.is_short() {
            let words = |step, range| random.then(|| words(stream(step), range, len));
            return sets.draw_short(words, &prizes, shown);
        }
        let (mut stream, mut set) = (random.then(|| stream(0)), Vec::new());
        let mut columns = Vec::new();
        for (&prize, shown) in prizes.iter().zip(shown) {
            sets.draw(stream.as_mut(), prize, shown, &mut set);
            columns.resize_with(set.len(), || Vec::with_capacity(len));
            columns.iter_mut().zip(&set).for_each(|(column, &place)| column.push(place));
        }
        columns
    }

    /// Writes each game's opened doors in turn, from 1.
    fn list_opened(&self, columns: &[Vec<u32>], picks: &[u32], listed: &mut [i32]) {
        if self.n_opened == 1 {
            let doors = columns[0].iter().zip(picks).map(|(&place, &pick)| door_at(place, pick));
            return count_from_one(listed, doors);
        }
        for (i, list) in listed.chunks_mut(self.n_opened as usize).enumerate() {
            let set: Vec<_> = columns.iter().map(|column| column[i]).collect();
            count_from_one(list, self.sets().opened(&set, picks[i]));
        }
    }

    /// [`crate::shows::Show::play_block`].
    pub(super) fn play_games(
        &self,
        key: Key,
        block: u64,
        cells: &mut [u32],
        columns: &mut [&mut [i32]],
    ) {
        let draws = &mut Draws::new(cells.len());
        self.draw(key, block, draws);
        if self.n_prizes > 1 {
            return self.play_games_of_several((key, block), draws, cells, columns);
        }
        for (column, doors) in columns.iter_mut().zip([&draws.prize, &draws.pick]) {
            count_from_one(column, doors.iter().copied());
        }
        let listed = columns.get_mut(2).map(|column| &mut **column).unwrap_or_default();
        if !listed.is_empty() || self.host_weights.is_some() || self.strategies.is_some() {
            let sets = self.draw_sets(key, block, draws);
            self.list_opened(&sets, &draws.pick, listed);
            self.strategies.iter().for_each(|own| own.number(&sets, cells));
        }
        let judge = |i: usize| {
            let right = draws.prize[i] == draws.pick[i];
            self.judge(right, self.shows_prize(draws, i), draws.choice[i] == 0)
        };
        let games = (0..BLOCK).zip(cells);
        match &self.strategies {
            None => games.for_each(|(i, cell)| *cell = judge(i)),
            Some(own) => games.for_each(|(i, cell)| {
                *cell = own.cell(own.situation(draws.pick[i], *cell), draws.prize[i], judge(i));
            }),
        }
    }

    /// The word with which the user's strategy `number` draws its door in game 1 of `key`.
    pub fn first_toss(key: Key, number: usize) -> u32 {
        tosses(key, number, 0, 1)[0]
    }

    /// Game 1 of `key`. Any `given` prizes, which must differ, replace those drawn.
    pub fn play(&self, key: Key, given: &[u32]) -> Result<Game> {
        self.check_doors(given.iter().copied())?;
        if ![0, self.n_prizes as usize].contains(&given.len()) {
            return Err(Fault::Malformed.into());
        }
        if let Some(&prize) = given.iter().find(|&&prize| self.prior_weight(prize) == 0.0) {
            return Err(Fault::ImpossiblePrize { prize }.into());
        }
        let draws = &mut Draws::new(1);
        self.draw(key, 0, draws);
        if self.n_prizes > 1 {
            return Ok(self.play_several(key, draws, given));
        }
        draws.prize[..given.len()].copy_from_slice(given);
        let mut line = self.line_of_empty_doors(key, draws);
        let (prize, pick, n_opened) = (draws.prize[0], draws.pick[0], self.n_opened as usize);
        let shown = self.shows_prize(draws, 0);
        if pick != prize {
            line.insert(if shown { 0 } else { n_opened }, prize);
        }
        let offered = self.offers(pick == prize, shown);
        let switched_to = if offered { line[n_opened + draws.choice[0] as usize] } else { pick };
        line.truncate(n_opened);
        line.sort_unstable();
        Ok(Game { prizes: vec![prize], pick, opened: line, offered, switched_to })
    }

    /// The line of game 1, without the prize.
    ///
    /// With a built-in host and no prior, the released layout shuffles it with the rest of
    /// stream 0. A simulation cannot open the same doors: its later games read those words,
    /// so they would depend on game 1.
    fn line_of_empty_doors(&self, key: Key, draws: &mut Draws) -> Vec<u32> {
        let (prize, pick) = (draws.prize[0], draws.pick[0]);
        let mut line: Vec<u32> =
            (0..self.n_doors).filter(|&door| can_open(pick, prize, door)).collect();
        if self.prior.is_some() || self.host_weights.is_some() {
            let mut opened = vec![0; self.n_opened as usize];
            self.list_opened(&self.draw_sets(key, 0, draws), &[pick], &mut opened);
            line.sort_by_key(|&door| opened.binary_search(&(door as i32 + 1)).is_err());
        } else if self.host != Host::Crawl {
            let mut stream = key.stream(0);
            stream.below(self.n_cases());
            stream.shuffle(&mut line);
        }
        line
    }
}

#[inline(always)]
pub(super) fn count_from_one(column: &mut [i32], doors: impl Iterator<Item = u32>) {
    column.iter_mut().zip(doors).for_each(|(value, door)| *value = door as i32 + 1);
}
