//! Whether the parts of a [`Course`] fit together.

use super::{After, Course, FaceRule, OnStreak, Rules, Spinner, SquareRule, Start, Turn};
use crate::{memory, Error, Limit, Result};

/// The most moves that are tried to show that turns end.
const MOST_WORK: u64 = 300_000_000;

impl Course {
    pub(super) fn check(&self) -> Result<()> {
        self.check_squares()?;
        self.check_spinners()?;
        Limit::Rounds.check(self.rules.max_rounds.into())?;
        self.rules.streak.map_or(Ok(()), |streak| Limit::Streak.check(streak.into()))?;
        self.check_size_and_turns()
    }

    pub(super) fn check_size_and_turns(&self) -> Result<()> {
        Limit::Moves.check(self.n_spins() * u64::from(self.n_stages()))?;
        match self.spinners.all() {
            [spinner] if !self.may_earn_spins() => self.check_faces_end_turns(spinner),
            _ if self.spins_once() => Ok(()),
            _ => self.check_turns_end(),
        }
    }

    /// At least the different spins that there are, over all spots and seats.
    pub(crate) fn n_spins(&self) -> u64 {
        u64::from(self.n_spots() - 1)
            * (self.spinners.most_faces() * self.spinners.n_kinds()) as u64
    }

    fn check_squares(&self) -> Result<()> {
        let (last, Rules { start, on_streak, lose_turn_at, again_at, .. }) =
            (self.last(), &self.rules);
        Limit::Players.check(start.squares().len() as u64)?;
        let on_streak = match on_streak {
            OnStreak::Square(square) => std::slice::from_ref(square),
            _ => &[],
        };
        for (rule, squares) in [
            (SquareRule::Start, start.squares()),
            (SquareRule::OnStreak, on_streak),
            (SquareRule::LoseTurnAt, lose_turn_at),
            (SquareRule::AgainAt, again_at),
        ] {
            if let Some(&square) = squares.iter().find(|&&square| square >= last) {
                return Err(Error::TooFar { rule, square, last });
            }
        }
        let both = lose_turn_at.iter().find(|square| again_at.binary_search(square).is_ok());
        both.map_or(Ok(()), |&square| Err(Error::SpecialTwice { square }))
    }

    fn check_spinners(&self) -> Result<()> {
        let (last, Rules { again_on, enter_on, start, .. }) = (self.last(), &self.rules);
        if let Some(got) = self.spinners.square_counts().find(|&got| got != last as usize) {
            return Err(Error::ChoicesForSquares { got, last });
        }
        if let (Start::Each(starts), Some(n_players)) = (start, self.spinners.n_players()) {
            if starts.len() != n_players {
                return Err(Error::StartsForSpinners { n_starts: starts.len(), n_players });
            }
        }
        let comes_up = |face| self.spinners.all().iter().any(|spinner| spinner.has(face));
        for (rule, faces) in [(FaceRule::AgainOn, again_on), (FaceRule::EnterOn, enter_on)] {
            if let Some(&face) = faces.iter().find(|&&face| !comes_up(face)) {
                return Err(Error::NoSuchFace { rule, face });
            }
        }
        Ok(())
    }

    /// [`Self::check_turns_end`], where only the face says if a turn goes on.
    fn check_faces_end_turns(&self, spinner: &Spinner) -> Result<()> {
        let ending = spinner.distinct().iter().filter(|(face, _)| !self.spins_again(*face));
        let p_end: f64 = ending.map(|(_, prob)| prob).sum();
        match self.rules.streak {
            Some(_) => Ok(()),
            None if p_end == 0.0 => Err(Error::EndlessTurn),
            None => Limit::SpinsInTurn.check(p_end.recip().round() as u64),
        }
    }

    /// Refuses turns that may go on for too long. If *n* spins end a turn with chance *p* or
    /// more, from any square and with any seat's spinners, it has at most *n* / *p* on average.
    /// A face that counts towards a streak is taken to end it, since those are few.
    fn check_turns_end(&self) -> Result<()> {
        let (size, most) = (self.n_spots() as usize, Limit::SpinsInTurn.max());
        let (mut goes_on, mut next) = (memory::filled(1.0, size)?, memory::filled(0.0, size)?);
        for n_spins in 1..=most.min(MOST_WORK / self.n_spins()) {
            for (spot, longer) in (0..).zip(&mut next) {
                let after = |&(way, prob): &(i32, f64)| {
                    let counts = self.rules.streak.is_some() && self.spins_again(self.face_of(way));
                    match self.spin(Turn::begin(0, spot), way).1 {
                        After::Again(turn) if !counts => prob * goes_on[turn.spot as usize],
                        _ => 0.0,
                    }
                };
                let of_seat = |seat| self.ways(seat, spot).iter().map(after).sum();
                let seats = (0..self.spinners.n_kinds()).filter(|_| spot != self.last());
                *longer = seats.map(of_seat).fold(0.0, f64::max);
            }
            std::mem::swap(&mut goes_on, &mut next);
            let p_end = 1.0 - goes_on.iter().copied().fold(0.0, f64::max);
            if n_spins as f64 <= p_end * most as f64 {
                return Ok(());
            }
        }
        Err(Error::LongTurn { limit: most, by_own_rule: self.own.is_some() })
    }
}
