//! Set-ups shared by the tests.
#![allow(dead_code)]

use chancegames_engine::cl::*;
use chancegames_engine::stream::Stream;
use chancegames_engine::{Key, Progress, Result, Table};

#[rustfmt::skip]
pub const CLASSIC: [(i32, i32); 19] = [
    (1, 38), (4, 14), (9, 31), (21, 42), (28, 84), (36, 44), (51, 67), (71, 91), (80, 100),
    (16, 6), (47, 26), (49, 11), (56, 53), (62, 19), (64, 60), (87, 24), (93, 73), (95, 75), (98, 78),
];
pub const DIE: [i32; 6] = [1, 2, 3, 4, 5, 6];
pub const RULES: Rules = Rules::STANDARD;

pub fn key(seed: u16) -> Key {
    Key::from_draws(|| seed)
}

pub fn board(squares: u64, jumps: &[(i32, i32)]) -> Result<Board> {
    Board::new(squares, jumps.iter().map(|&(from, to)| Jump { from, to, kind: None }))
}

pub fn course(squares: u64, jumps: &[(i32, i32)], faces: &[i32], rules: Rules) -> Result<Course> {
    Course::new(board(squares, jumps)?, Spinner::new(faces)?, rules)
}

pub fn classic(n_players: usize, faces: &[i32], rules: Rules) -> Result<Setup> {
    Setup::new(course(100, &CLASSIC, faces, rules)?, n_players, &mut Progress::unwatched())
}

/// Replays faces.
pub fn replay(setup: &Setup, spins: &[i32]) -> Game {
    play(setup, &mut Replay::of(spins), &mut Progress::unwatched()).unwrap()
}

/// Any mixture of rules, each house rule in about one of four.
pub fn any_rules(stream: &mut Stream, last: u32, faces: &[i32], n_players: usize) -> Rules {
    let mut below = |n: u32| stream.below(n.into()) as u32;
    let [again_on, enter_on] = [3, 5].map(|rarity| {
        let count = if below(rarity) == 0 { 1 + below(2) } else { 0 };
        (0..count).map(|_| faces[below(faces.len() as u32) as usize]).collect()
    });
    let [lose_turn_at, mut again_at] = [(); 2].map(|()| {
        let count = if below(5) == 0 { 1 + below(1 + last / 4) } else { 0 };
        (0..count).map(|_| below(last)).collect::<Vec<_>>()
    });
    again_at.retain(|square| !lose_turn_at.contains(square));
    let square = OnStreak::Square(below(last));
    Rules {
        overshoot: [Overshoot::Stay, Overshoot::Bounce, Overshoot::Win][below(3) as usize],
        start: match below(4) {
            0 => Start::Each((0..n_players).map(|_| below(last)).collect()),
            1 => Start::All(below(last)),
            _ => Start::All(0),
        },
        max_rounds: if below(3) == 0 { 1 + below(30) } else { 300 },
        again_on,
        streak: (below(3) > 0).then(|| 1 + below(3)),
        on_streak: [OnStreak::Restart, OnStreak::Undo, OnStreak::Stop, square][below(4) as usize],
        enter_on,
        chain: below(4) == 0,
        bump: below(4) == 0,
        lose_turn_at,
        again_at,
        on_move: None,
    }
}

fn any_spinner(stream: &mut Stream) -> Spinner {
    let mut below = |n: i32| stream.below(n as u64) as i32;
    let most = [2, 7, 7, 25, 120, 450][below(6) as usize];
    let n_faces = 1 + below(most);
    let faces: Vec<_> = match below(3) {
        0 => (1..=n_faces).collect(),
        1 => (0..3).map(|_| 2 + below(5)).collect(),
        _ => (0..n_faces).map(|_| below(12) - 2).collect(),
    };
    let weights: Vec<f64> = faces.iter().map(|_| below(9).into()).collect();
    let weighted = Spinner::weighted(&faces, &weights).ok().filter(|_| below(4) == 0);
    weighted.unwrap_or_else(|| Spinner::new(&faces).unwrap())
}

/// Mostly one spinner, and otherwise several, by square or by player or both.
fn any_spinners(stream: &mut Stream, last: u32, n_players: usize) -> Spinners {
    let all: Vec<_> = (0..3).map(|_| any_spinner(stream)).collect();
    let kind = stream.below(8);
    let mut choice = |by_square: bool| {
        let mut number = || stream.below(3) as u32;
        if by_square {
            Choice::BySquare((0..last).map(|_| number()).collect())
        } else {
            Choice::Always(number())
        }
    };
    match kind {
        0 => Spinners::shared(all, choice(true)).unwrap(),
        1 => Spinners::by_player(all, (0..n_players).map(|seat| choice(seat == 1)).collect())
            .unwrap(),
        _ => all[0].clone().into(),
    }
}

/// Any board, spinners and rules: chained jumps, zero and negative faces, weights, short limits.
pub fn any_course(stream: &mut Stream, n_players: usize) -> (Course, Rules) {
    loop {
        let mut below = |n: i32| stream.below(n as u64) as i32;
        let most = [3, 12, 40, 150, 600][below(5) as usize];
        let last = 1 + below(most);
        let mut jumps: Vec<_> =
            (0..below(last / 4 + 1)).map(|_| (1 + below(last), below(last + 1))).collect();
        jumps.sort_unstable();
        jumps.dedup_by_key(|jump| jump.0);
        jumps.retain(|&(from, to)| from != to && from != last);
        let spinners = any_spinners(stream, last as u32, n_players);
        let faces = spinners.all()[0].faces();
        let rules = any_rules(stream, last as u32, faces, n_players);
        if let Ok(course) =
            Course::new(board(last as u64, &jumps).unwrap(), spinners, rules.clone())
        {
            return (course, rules);
        }
    }
}

pub fn any_setup(stream: &mut Stream) -> (Setup, Rules) {
    loop {
        let n_players = 1 + stream.below(6) as usize;
        let (course, rules) = any_course(stream, n_players);
        if let Ok(setup) = Setup::new(course, n_players, &mut Progress::unwatched()) {
            return (setup, rules);
        }
    }
}

pub fn table<const N: usize>(columns: &mut [Vec<i32>; N]) -> Table<'_, N> {
    let mut columns = columns.iter_mut();
    Table(std::array::from_fn(|_| columns.next().unwrap().as_mut_slice()))
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub tally: Tally,
    pub games: [Vec<i32>; 3],
    pub players: [Vec<i32>; 6],
}

pub fn keep(setup: &Setup, plan: Plan, key: Key, how: (&[Kernel], usize)) -> Run {
    let mut games = std::array::from_fn(|_| vec![-1; plan.n_games as usize]);
    let mut players = std::array::from_fn(|_| vec![-1; plan.n_games as usize * setup.n_players()]);
    let records = Records { games: table(&mut games), players: table(&mut players) };
    let tally = simulate(setup, plan, key, how, Some(records), &mut Progress::unwatched()).unwrap();
    Run { tally, games, players }
}

/// Five and a half standard errors, with slack for rare events.
pub fn agrees(count: u64, of: u64, prob: f64) -> bool {
    let expected = of as f64 * prob;
    (count as f64 - expected).abs() <= 5.5 * (expected * (1.0 - prob)).abs().sqrt() + 4.0
}
