//! The moves that a rule of the user's own must be asked about.

use chancegames_engine::cl::{Question, Survey};
use chancegames_engine::{Progress, Result};
use extendr_api::prelude::*;

use super::input;
use crate::fault::answer;
use crate::values::record;
use crate::vectors::integers;

fn questions(survey: &mut Survey) -> Result<Robj> {
    let moves = survey.questions()?;
    let each = |value: fn(&Question) -> i32| {
        integers(moves.len(), moves.iter().map(value), &mut Progress::unwatched())
    };
    record!(
        from = each(|question| question.from as i32)?,
        spin = each(|question| question.face)?,
        landed = each(|question| question.landed as i32)?,
        to = each(|question| question.to as i32)?,
        memory = each(|question| question.memory)?
    )
}

// `course` has no table yet.
#[extendr]
fn native_survey(course: List) -> Robj {
    answer(|| {
        let (memories, from_any_square) = input::beginnings(&course);
        let mut survey = Survey::new(input::course(&course)?, &memories, from_any_square)?;
        record!(moves = questions(&mut survey)?, engine = Robj::from(ExternalPtr::new(survey)))
    })
}

// Takes the answers to the latest moves, and gives the next.
#[extendr]
fn native_learn(mut survey: ExternalPtr<Survey>, table: List) -> Robj {
    answer(|| {
        survey.learn(&input::move_table(&table))?;
        questions(&mut survey)
    })
}

extendr_module! {
    mod survey;
    fn native_survey;
    fn native_learn;
}
