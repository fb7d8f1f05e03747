//! Finds the moves that a rule of the user's own must be asked about.
//!
//! Which moves a player can make depends on the answers so far, so the caller answers a batch of
//! questions at a time, until there are no more.

use std::collections::{HashMap, HashSet};

use super::{Answer, Course, OnStreak, Question};
use crate::{Error, Limit, Result};

/// A kind of player, a square and a memory.
type State = (usize, u32, i32);

/// A search of all that players can reach.
pub struct Survey {
    course: Course,
    /// Each move that is known or has been asked about, and whether a player can make it.
    known: HashMap<Question, (Vec<Answer>, bool)>,
    n_answers: u64,
    n_batches: u64,
    seen: HashSet<State>,
    waiting: Vec<State>,
    /// The kinds of player, each with a memory, that have been followed back to their starts.
    sent_home: HashSet<(usize, i32)>,
}

impl Survey {
    /// `course` has every rule but the user's own. The rest is as in [`super::OwnRule`].
    pub fn new(course: Course, memories: &[i32], from_any_square: bool) -> Result<Self> {
        let n_listed = course.rules.start.squares().len().max(course.spinners.n_kinds());
        let is_counted = n_listed > 1 || course.spinners.n_players().is_some();
        if is_counted && memories.len() != 1 && memories.len() != n_listed {
            return Err(Error::MemoriesForPlayers { got: memories.len(), n_players: n_listed });
        }
        let mut firsts = Vec::new();
        for seat in 0..n_listed.max(memories.len()) {
            let (kind, memory) = (course.spinners.kind_of(seat), memories[seat % memories.len()]);
            firsts.push((kind, course.rules.start.of(seat), memory));
        }
        for kind in (0..course.spinners.n_kinds()).filter(|_| from_any_square) {
            Limit::OwnMoves.check(firsts.len() as u64)?;
            firsts.extend((0..course.last()).map(|square| (kind, square, memories[0])));
        }
        let mut survey = Self {
            course,
            known: HashMap::new(),
            n_answers: 0,
            n_batches: 0,
            seen: HashSet::new(),
            waiting: Vec::new(),
            sent_home: HashSet::new(),
        };
        firsts.into_iter().try_for_each(|state| survey.visit(state))?;
        Ok(survey)
    }

    /// Takes in the outcomes of some moves. Those of one move are together.
    pub fn learn(&mut self, table: &[(Question, Answer)]) -> Result<()> {
        self.n_batches += 1;
        Limit::OwnDepth.check(self.n_batches)?;
        for &(question, answer) in table {
            self.n_answers += 1;
            Limit::OwnMoves.check(self.n_answers)?;
            self.known.entry(question).or_default().0.push(answer);
        }
        Ok(())
    }

    /// Follows every answer, and returns the moves that it then comes to and knows nothing of.
    pub fn questions(&mut self) -> Result<Vec<Question>> {
        let (mut questions, mut blocked, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(state @ (kind, from, memory)) = self.waiting.pop() {
            let (course, mut is_blocked) = (&self.course, false);
            let faces = course.spinners.of(kind, from).distinct();
            for &(face, _) in faces {
                let step = course.step(from, face);
                let question =
                    Question { memory, from, face, landed: step.landed, to: step.square };
                let (answers, is_met) = self.known.entry(question).or_default();
                if !std::mem::replace(is_met, true) && answers.is_empty() {
                    questions.push(question);
                }
                check(answers, course.last())?;
                is_blocked |= answers.is_empty();
                let possible = answers.iter().filter(|answer| answer.prob > 0.0);
                ends.extend(possible.map(|answer| (kind, answer.to, answer.memory)));
            }
            Limit::OwnMoves.check(self.known.len() as u64)?;
            let rules = &course.rules;
            let may_cancel =
                rules.streak.is_some() && faces.iter().any(|&(face, _)| course.spins_again(face));
            if let (true, OnStreak::Square(square)) = (may_cancel, rules.on_streak) {
                ends.push((kind, square, memory));
            }
            let goes_home = rules.bump || (may_cancel && rules.on_streak == OnStreak::Restart);
            if goes_home && self.sent_home.insert((kind, memory)) {
                ends.extend(course.seats_of(kind).map(|seat| (kind, rules.start.of(seat), memory)));
            }
            blocked.extend(is_blocked.then_some(state));
            ends.drain(..).try_for_each(|state| self.visit(state))?;
        }
        self.waiting = blocked;
        questions.sort_unstable();
        Ok(questions)
    }

    fn visit(&mut self, state: State) -> Result<()> {
        if state.1 != self.course.last() && self.seen.insert(state) {
            Limit::OwnMoves.check(self.seen.len() as u64)?;
            self.waiting.push(state);
        }
        Ok(())
    }

    /// Each move that a player can make, in order, with its outcomes.
    pub(super) fn moves(&self) -> Vec<(Question, &[Answer])> {
        let met = self.known.iter().filter(|(_, (_, is_met))| *is_met);
        let mut moves: Vec<_> = met.map(|(&asked, (answers, _))| (asked, &answers[..])).collect();
        moves.sort_unstable_by_key(|&(asked, _)| asked);
        moves
    }
}

/// A table that was kept may have been changed since.
fn check(answers: &[Answer], last: u32) -> Result<()> {
    let total: f64 = answers.iter().map(|answer| answer.prob).sum();
    let is_valid = answers.iter().all(|answer| answer.to <= last && answer.prob >= 0.0);
    (answers.is_empty() || is_valid && total.is_normal()).then_some(()).ok_or(Error::OtherTable)
}
