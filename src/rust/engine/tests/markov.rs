//! The direct solver against known values, and against a player followed turn by turn.

mod common;

use std::collections::BTreeMap;

use chancegames_engine::cl::*;
use chancegames_engine::Progress;
use common::*;

fn assert_close(got: f64, wanted: f64) {
    assert!((got - wanted).abs() <= 1e-8 * wanted.abs().max(1.0), "{got} is not {wanted}");
}

/// A small game, with its rules written out again here.
#[derive(Clone)]
struct Small {
    last: i32,
    jumps: BTreeMap<i32, i32>,
    faces: Vec<i32>,
    bounce: bool,
    /// The face that spins again. The second in a turn sends the player to square 0.
    again: Option<i32>,
}

/// What following a player found.
struct Followed {
    /// The chance of each square, after each number of turns from 0.
    turns: Vec<Vec<f64>>,
    /// The mean number of times that the jump from each square is taken.
    uses: Vec<f64>,
}

impl Small {
    fn course(&self) -> chancegames_engine::Result<Course> {
        let overshoot = if self.bounce { Overshoot::Bounce } else { Overshoot::Stay };
        let rules =
            Rules { overshoot, again_on: Vec::from_iter(self.again), streak: Some(2), ..RULES };
        course(self.last as u64, &Vec::from_iter(self.jumps.clone()), &self.faces, rules)
    }

    /// Adds to `next` where a player ends the turn, who spins from `from` with chance `prob`.
    fn spin(&self, from: i32, first: bool, prob: f64, next: &mut [f64], uses: &mut [f64]) {
        let prob = prob / self.faces.len() as f64;
        for &face in &self.faces {
            let again = self.again == Some(face);
            if again && !first {
                next[0] += prob;
                continue;
            }
            let mut to = from + face;
            if to > self.last {
                to = if self.bounce { 2 * self.last - to } else { from };
            }
            if let Some(&end) = self.jumps.get(&to).filter(|_| to != from) {
                uses[to as usize] += prob;
                to = end;
            }
            if again && to != self.last {
                self.spin(to, false, prob, next, uses);
            } else {
                next[to as usize] += prob;
            }
        }
    }

    /// `None` unless the player is as good as sure to finish in 2,000 turns. A player who
    /// reaches `stop` stays there, as on the last square.
    fn follow(&self, start: i32, stop: i32) -> Option<Followed> {
        let size = self.last as usize + 1;
        let (mut turns, mut uses) = (vec![vec![0.0; size]], vec![0.0; size]);
        turns[0][start as usize] = 1.0;
        for turn in 0..2_000 {
            let (mut next, mut playing) = (vec![0.0; size], 0.0);
            for (from, &prob) in (0..).zip(&turns[turn]) {
                if from == self.last || from == stop {
                    next[from as usize] += prob;
                } else {
                    playing += prob;
                    self.spin(from, true, prob, &mut next, &mut uses);
                }
            }
            turns.push(next);
            if playing < 1e-16 {
                return Some(Followed { turns, uses });
            }
        }
        None
    }

    fn whole_game(&self, start: i32) -> Option<Followed> {
        self.follow(start, self.last)
    }
}

impl Followed {
    fn finished(&self) -> impl Iterator<Item = f64> + '_ {
        self.turns.iter().map(|squares| squares[squares.len() - 1])
    }

    /// The mean of the number of turns, to a power.
    fn moment(&self, power: i32) -> f64 {
        let chances = self.finished().skip(1).zip(self.finished()).map(|(now, then)| now - then);
        (1..).zip(chances).map(|(turn, prob)| f64::from(turn).powi(power) * prob).sum()
    }
}

/// Random games that end soon enough to follow.
fn small_games() -> impl Iterator<Item = (Small, Course, Followed)> {
    let mut stream = key(9).stream(0);
    let mut below = move |n: i32| stream.below(n as u64) as i32;
    let games = std::iter::repeat_with(move || {
        let last = 8 + below(20);
        let jumps = (0..below(7)).map(|_| (1 + below(last - 1), below(last + 1))).collect();
        let faces = (0..4).map(|i| if i == 0 { 1 } else { 1 + below(6) }).collect();
        Small { last, jumps, faces, bounce: below(2) == 0, again: (below(2) == 0).then_some(1) }
    });
    games.filter_map(|game| Some((game.clone(), game.course().ok()?, game.whole_game(0)?))).take(40)
}

#[test]
fn the_classic_board_has_its_known_values() {
    let (course, progress) =
        (course(100, &CLASSIC, &DIE, RULES).unwrap(), &mut Progress::unwatched());
    assert_close(solve_squares(&course, progress).unwrap().turns_left[0], 39.2251223082);
    assert_close(solve_turns(&course, &[6], progress).unwrap()[42], 0.0454175240055);
    assert_eq!(shortest_game(&course, progress).unwrap()[0].len(), 7);
}

#[test]
fn a_trap_halves_the_chance_of_finishing() {
    // The first spin leads to 2, and on to the end with another 2, or to 3, which is a trap.
    let course = course(4, &[], &[2, 3], RULES).unwrap();
    let answers = solve_squares(&course, &mut Progress::unwatched()).unwrap();
    assert_close(answers.p_finish[0], 0.5);
    assert_close(answers.turns_left[0], 3.0);
    assert_eq!((answers.p_finish[3], answers.visits[3]), (0.0, f64::INFINITY));
}

#[test]
fn every_squares_answers_are_those_of_a_followed_player() {
    for (game, course, followed) in small_games() {
        let answers = solve_squares(&course, &mut Progress::unwatched()).unwrap();
        for square in 0..game.last {
            let at = square as usize;
            assert_close(answers.visits[at], followed.turns.iter().map(|probs| probs[at]).sum());
            let stopped = game.follow(0, square).unwrap().turns.pop().unwrap();
            assert_close(answers.p_visit[at], stopped[at]);
            if let Some(from_here) = game.whole_game(square) {
                let mean = from_here.moment(1);
                assert_close(answers.p_finish[at], 1.0);
                assert_close(answers.turns_left[at], mean);
                assert_close(answers.sd_left[at].powi(2) + mean * mean, from_here.moment(2));
            }
        }
    }
}

#[test]
fn a_jumps_effect_is_the_change_when_it_is_taken_away() {
    let mut compared = 0;
    for (game, course, followed) in small_games() {
        for row in solve_jumps(&course, &mut Progress::unwatched()).unwrap().rows {
            assert_close(row.uses, followed.uses[row.from as usize]);
            let mut without = game.clone();
            without.jumps.remove(&(row.from as i32));
            if let Some(without) = without.whole_game(0) {
                assert_close(row.removal.effect, followed.moment(1) - without.moment(1));
                compared += 1;
            }
        }
    }
    assert!(compared > 50);
}

#[test]
fn near_and_distant_turns_have_the_followed_players_squares() {
    for (_, course, Followed { turns, .. }) in small_games() {
        // A distant turn is reached by squaring the matrix.
        for wanted in [[0, 1, 2], [3, 9, 1_000_000]] {
            let table = solve_turns(&course, &wanted, &mut Progress::unwatched()).unwrap();
            let rows = wanted.iter().flat_map(|&turn| &turns[(turn as usize).min(turns.len() - 1)]);
            assert_eq!(table.len(), 3 * turns[0].len());
            table.iter().zip(rows).for_each(|(&got, &prob)| assert_close(got, prob));
        }
    }
}

#[test]
fn the_shortest_game_ends_on_the_first_turn_that_can() {
    for (_, course, followed) in small_games() {
        let [spins, _] = shortest_game(&course, &mut Progress::unwatched()).unwrap();
        let game = replay(&Setup::new(course, 1, &mut Progress::unwatched()).unwrap(), &spins);
        let fewest = followed.finished().position(|prob| prob > 0.0).unwrap();
        assert!(matches!(game.outcome.ending, Ending::Won { .. }));
        assert_eq!(game.outcome.total_turns, fewest as u64);
    }
}
