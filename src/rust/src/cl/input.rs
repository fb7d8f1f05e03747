//! Reads the flat lists that `engine_board()` and `engine_course()` build in R.

use std::sync::Arc;

use chancegames_engine::cl::{
    Answer, Board, Choice, Course, Jump, JumpKind, OnStreak, Overshoot, OwnRule, Question, Rules,
    Spinner, Spinners, Start,
};
use chancegames_engine::Result;
use extendr_api::{CanBeNA, Conversions, List, Rinternals, Robj};

fn field(list: &List, name: &str) -> Robj {
    let (_, value) = list.iter().find(|&(key, _)| key == name).expect("R passes every field");
    value
}

fn integers(vector: &Robj) -> &[i32] {
    vector.as_integer_slice().expect("R passes integers")
}

pub fn squares(list: &List) -> u64 {
    field(list, "squares").as_real().expect("R passes a double") as u64
}

pub fn board(list: &List) -> Result<Board> {
    let [from, to, is_ladder] = ["from", "to", "is_ladder"].map(|name| field(list, name));
    let kinds = integers(&is_ladder).iter().map(|flag| match flag {
        0 => Some(JumpKind::Chute),
        1 => Some(JumpKind::Ladder),
        _ => None,
    });
    let jumps = integers(&from).iter().zip(integers(&to)).zip(kinds);
    Board::new(squares(list), jumps.map(|((&from, &to), kind)| Jump { from, to, kind }))
}

fn spinner(list: &List) -> Result<Spinner> {
    let faces = field(list, "faces");
    match field(list, "prob").as_real_slice() {
        Some(weights) => Spinner::weighted(integers(&faces), weights),
        None => Spinner::new(integers(&faces)),
    }
}

fn elements(list: &List, name: &str) -> Vec<Robj> {
    field(list, name).as_list().expect("R passes a list").values().collect()
}

fn numbers(vector: &Robj) -> Vec<u32> {
    vector.as_integer_slice().unwrap_or_default().iter().map(|&number| number as u32).collect()
}

/// See `engine_spinners()` in R.
pub fn spinners(list: &List) -> Result<Spinners> {
    let one = |one: &Robj| spinner(&one.as_list().expect("R passes a list"));
    let all = elements(list, "spinners").iter().map(one).collect::<Result<_>>()?;
    let choice = |choice: &Robj| match choice.as_list() {
        Some(by_square) => Choice::BySquare(numbers(&field(&by_square, "by_square"))),
        None => Choice::Always(integers(choice)[0] as u32),
    };
    let mut choices: Vec<_> = elements(list, "choices").iter().map(choice).collect();
    if field(list, "by_player").as_bool() == Some(true) {
        Spinners::by_player(all, choices)
    } else {
        Spinners::shared(all, choices.remove(0))
    }
}

pub fn rules(list: &List) -> Rules {
    let faces = |name| field(list, name).as_integer_slice().map_or(Vec::new(), <[i32]>::to_vec);
    let number = |name| integers(&field(list, name))[0] as u32;
    let flag = |name| field(list, name).as_bool().expect("R passes a flag");
    let streak = field(list, "streak").as_real().expect("R passes a double");
    Rules {
        overshoot: match field(list, "overshoot").as_str() {
            Some("stay") => Overshoot::Stay,
            Some("bounce") => Overshoot::Bounce,
            Some("win") => Overshoot::Win,
            other => panic!("unknown overshoot rule {other:?}"),
        },
        start: match integers(&field(list, "start")) {
            &[square] => Start::All(square as u32),
            squares => Start::Each(squares.iter().map(|&square| square as u32).collect()),
        },
        max_rounds: number("max_rounds"),
        again_on: faces("again_on"),
        streak: streak.is_finite().then_some(streak as u32),
        on_streak: match field(list, "on_streak").as_str() {
            Some("restart") => OnStreak::Restart,
            Some("undo") => OnStreak::Undo,
            Some("stop") => OnStreak::Stop,
            _ => OnStreak::Square(number("on_streak")),
        },
        enter_on: faces("enter_on"),
        chain: flag("chain"),
        bump: flag("bump"),
        lose_turn_at: numbers(&field(list, "lose_turn_at")),
        again_at: numbers(&field(list, "again_at")),
        on_move: own_rule(list).map(Arc::new),
    }
}

fn own_rule(list: &List) -> Option<OwnRule> {
    // extendr would take `NULL` for a list.
    let table = Some(field(list, "on_move")).filter(|table| !table.is_null())?.as_list()?;
    let (memories, from_any_square) = beginnings(list);
    Some(OwnRule { table: move_table(&table), memories, from_any_square })
}

/// The last two fields of an [`OwnRule`].
pub fn beginnings(list: &List) -> (Vec<i32>, bool) {
    let from_any_square = field(list, "from_any_square").as_bool() == Some(true);
    (integers(&field(list, "memory")).to_vec(), from_any_square)
}

/// See `answer_table()` in R.
pub fn move_table(table: &List) -> Vec<(Question, Answer)> {
    let names = ["from", "spin", "landed", "to", "memory", "new_to", "new_memory"];
    let columns = names.map(|name| field(table, name));
    let [from, spin, landed, to, memory, new_to, new_memory] =
        [0, 1, 2, 3, 4, 5, 6].map(|at| integers(&columns[at]));
    let [again, lose_turn, prob] = ["again", "lose_turn", "prob"].map(|name| field(table, name));
    let flag = |column: &Robj, at: usize| {
        let flag = column.as_logical_slice().expect("R passes flags")[at];
        (!flag.is_na()).then(|| flag.is_true())
    };
    let row = |(at, &prob): (usize, &f64)| {
        let question = Question {
            memory: memory[at],
            from: from[at] as u32,
            face: spin[at],
            landed: landed[at] as u32,
            to: to[at] as u32,
        };
        let (again, lose_turn) = (flag(&again, at), flag(&lose_turn, at));
        (question, Answer { to: new_to[at] as u32, memory: new_memory[at], again, lose_turn, prob })
    };
    prob.as_real_slice().expect("R passes doubles").iter().enumerate().map(row).collect()
}

pub fn course(list: &List) -> Result<Course> {
    Course::new(board(list)?, spinners(list)?, rules(list))
}
