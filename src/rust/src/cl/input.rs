//! Reads the flat lists that `engine_board()` and `engine_course()` build in R.

use chancegames_engine::cl::{Board, Course, Jump, JumpKind, Overshoot, Rules, Spinner};
use chancegames_engine::Result;
use extendr_api::{List, Robj};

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

pub fn spinner(list: &List) -> Result<Spinner> {
    Spinner::new(integers(&field(list, "faces")))
}

pub fn rules(list: &List) -> Rules {
    let overshoot = match field(list, "overshoot").as_str() {
        Some("stay") => Overshoot::Stay,
        Some("bounce") => Overshoot::Bounce,
        Some("win") => Overshoot::Win,
        other => panic!("unknown overshoot rule {other:?}"),
    };
    let [start, max_rounds] =
        ["start", "max_rounds"].map(|name| integers(&field(list, name))[0] as u32);
    Rules { overshoot, start, max_rounds }
}

pub fn course(list: &List) -> Result<Course> {
    Course::new(board(list)?, spinner(list)?, rules(list))
}
