//! The scalar player: one game, one turn at a time.

use super::Spins;
use crate::cl::rules::{game_length, After, Course, Move, Turn};
use crate::cl::setup::{earliest_arrival, Setup, Standing};
use crate::{memory, Error, Limit, Progress, Result, MISSING};

/// One player's place and counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// The square the player stands on.
    pub square: u32,
    /// Turns taken.
    pub turns: u32,
    /// Chutes slid.
    pub chutes: u32,
    /// Ladders climbed.
    pub ladders: u32,
}

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A player reached the last square.
    Won {
        /// The winner, from 0.
        seat: usize,
        /// Whether another player could have won with one more spin.
        close: bool,
    },
    /// Every player is stuck.
    AllStuck,
    /// `max_rounds` rounds were played.
    OutOfRounds,
    /// A replay has no more spins.
    OutOfSpins,
}

/// How and when a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Why it stopped.
    pub ending: Ending,
    /// The turns of all players together.
    pub total_turns: u64,
}

/// One spin of a game, or a missed turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spin {
    /// Who spun, from 0.
    pub seat: u32,
    /// The player's own turn, from 1.
    pub round: u32,
    /// The face that came up, or [`MISSING`] for a missed turn.
    pub face: i32,
    /// The square that the spin reached.
    pub landed: u32,
    /// The square after any jumps.
    pub square: u32,
    /// The player's memory after it, under a rule of the user's own.
    pub memory: i32,
    /// Which outcome chance picked, from 1, or [`MISSING`] if there was only one.
    pub outcome: i32,
}

/// A player sent back to their start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bump {
    /// The number of spins played by then.
    pub after: u32,
    /// Who was sent back, from 0.
    pub seat: u32,
    /// The square that they stood on.
    pub from: u32,
    /// Their start.
    pub to: u32,
}

/// A game with every move.
#[derive(Clone, Debug)]
pub struct Game {
    /// How and when it stopped.
    pub outcome: Outcome,
    /// The players at the end, in seat order.
    pub players: Vec<Player>,
    /// The spins in order of play.
    pub spins: Vec<Spin>,
    /// The bumps in order of play.
    pub bumps: Vec<Bump>,
}

/// Something that happened in a game.
pub(crate) enum Event {
    Spun {
        spin: Spin,
        from: u32,
        step: Move,
        after: After,
    },
    /// `was_live` says that the player was not stuck before the turn.
    TurnEnded {
        round: u32,
        was_live: bool,
        square: u32,
    },
    Bumped {
        seat: u32,
        from: u32,
        to: u32,
    },
}

/// Refuses a set-up in which every game that is played to its end has too many moves to
/// record. [`play`] would find that out only after it had filled the memory.
pub fn check_recordable(setup: &Setup, progress: &mut Progress) -> Result<()> {
    let (course, n_players) = (&setup.course, setup.n_players);
    // No shortest way has more turns than there are places.
    if n_players as u64 * u64::from(course.n_places() - 1) <= Limit::RowsOfMoves.max() {
        return Ok(());
    }
    let may_end =
        |seat, place| matches!(setup.standing(seat, place), Standing::Won | Standing::Stuck);
    let most_turns = n_players as u64 * u64::from(course.rules.max_rounds);
    let fewest_turns = earliest_arrival(course, may_end, progress)?
        .map_or(most_turns, |(round, seat)| game_length(n_players, round, seat).min(most_turns));
    Limit::RowsOfMoves.check(fewest_turns)
}

/// Plays one game and records its moves.
pub fn play(setup: &Setup, source: &mut impl Spins, progress: &mut Progress) -> Result<Game> {
    let (mut spins, mut bumps) = (Vec::with_capacity(128), Vec::new());
    let mut game = Scalar::new(setup)?;
    let outcome = game.run(source, progress, |event| match event {
        Event::Spun { spin, .. } => {
            Limit::RowsOfMoves.check(spins.len() as u64 + 1)?;
            memory::push(&mut spins, spin)
        }
        Event::Bumped { seat, from, to } => {
            memory::push(&mut bumps, Bump { after: spins.len() as u32, seat, from, to })
        }
        Event::TurnEnded { .. } => Ok(()),
    })?;
    let jumps = game.players.iter().map(|player| player.chutes.max(player.ladders));
    Limit::KeptTurns.check(jumps.fold(1, u32::max).into())?;
    Ok(Game { outcome, players: game.players, spins, bumps })
}

/// The way in which a spin goes, and its [`Spin::outcome`].
#[inline(always)]
fn choose_way(
    course: &Course,
    turn: Turn,
    face: i32,
    spins: &mut impl Spins,
) -> Result<(i32, i32)> {
    let mut outcome = MISSING;
    let way = course.way(turn.spot, face, |ends| {
        // Chance has no part in a spin that is not played.
        if course.cancels(turn, face) {
            return Ok(0);
        }
        let (from, n_outcomes) = (course.square_of(turn.spot), ends.len());
        let picked = spins.pick(ends).ok_or(Error::NoOutcome { face, from, n_outcomes })?;
        outcome = picked as i32 + 1;
        Ok(picked)
    })?;
    Ok((way, outcome))
}

/// Room to play games in, one after another.
pub(crate) struct Scalar<'a> {
    setup: &'a Setup,
    pub players: Vec<Player>,
    /// Where each of them is between turns.
    places: Vec<u32>,
}

impl<'a> Scalar<'a> {
    pub fn new(setup: &'a Setup) -> Result<Self> {
        let players = memory::filled(Player::default(), setup.n_players)?;
        Ok(Self { setup, players, places: memory::filled(0, setup.n_players)? })
    }

    /// Plays one game from the start, and tells `see` of all that happens.
    pub fn run(
        &mut self,
        spins: &mut impl Spins,
        progress: &mut Progress,
        mut see: impl FnMut(Event) -> Result<()>,
    ) -> Result<Outcome> {
        let rules = &self.setup.course.rules;
        for (seat, player) in self.players.iter_mut().enumerate() {
            *player = Player { square: rules.start.of(seat), ..Player::default() };
            self.places[seat] = self.setup.course.homes.of(seat);
        }
        let ending = match rules.on_move {
            None => self.take_turns::<false>(spins, progress, &mut see)?,
            Some(_) => self.take_turns::<true>(spins, progress, &mut see)?,
        };
        spins.end_game();
        let total_turns = self.players.iter().map(|player| u64::from(player.turns)).sum();
        Ok(Outcome { ending, total_turns })
    }

    /// This is compiled with a rule of the user's own and without, so that other games do not pay
    /// for one.
    #[inline(never)]
    fn take_turns<const OWN: bool>(
        &mut self,
        spins: &mut impl Spins,
        progress: &mut Progress,
        see: &mut impl FnMut(Event) -> Result<()>,
    ) -> Result<Ending> {
        for round in 1..=self.setup.course.rules.max_rounds {
            for seat in 0..self.players.len() {
                if let Some(end) = self.take_turn::<OWN>(seat, round, spins, progress, see)? {
                    return Ok(end);
                }
            }
        }
        Ok(Ending::OutOfRounds)
    }

    /// Plays a turn, and says how it ended the game, if it did.
    #[inline(always)]
    fn take_turn<const OWN: bool>(
        &mut self,
        seat: usize,
        round: u32,
        spins: &mut impl Spins,
        progress: &mut Progress,
        see: &mut impl FnMut(Event) -> Result<()>,
    ) -> Result<Option<Ending>> {
        let (setup, player, began) = (self.setup, &mut self.players[seat], self.places[seat]);
        let course = &setup.course;
        let spot = if OWN { course.spot_of(began) } else { player.square };
        let mut turn = Turn::begin(course.rules.start.of(seat), spot);
        spins.begin_turn(seat);
        let place = loop {
            let from = player.square;
            let (face, outcome, (step, after)) = if course.is_rest(began) {
                spins.miss_turn();
                let step = if OWN { course.put_on(turn.spot) } else { Move::to(from) };
                (MISSING, MISSING, (step, After::Ends))
            } else if let Some(face) = spins.next_face(course.spinners.of(seat, from))? {
                if OWN {
                    let (way, outcome) = choose_way(course, turn, face, spins)?;
                    (face, outcome, course.spin(turn, way))
                } else {
                    (face, MISSING, course.spin_face(turn, face))
                }
            } else {
                return Ok(Some(Ending::OutOfSpins));
            };
            progress.spend(1)?;
            let Move { landed, square, memory, chutes, ladders, .. } = step;
            let spin = Spin { seat: seat as u32, round, face, landed, square, memory, outcome };
            see(Event::Spun { spin, from, step, after })?;
            (player.square, player.turns) = (square, round);
            player.chutes = player.chutes.saturating_add(chutes);
            player.ladders = player.ladders.saturating_add(ladders);
            let After::Again(rest) = after else { break course.node_after(step.spot, after) };
            turn = rest;
        };
        let (square, standings) = (player.square, setup.standings(seat));
        self.places[seat] = place;
        see(Event::TurnEnded { round, was_live: standings[began as usize].is_live(), square })?;
        if square == course.last() {
            let near = |(seat, &place)| setup.standing(seat, place) == Standing::Near;
            return Ok(Some(Ending::Won { seat, close: self.places.iter().enumerate().any(near) }));
        }
        if course.rules.bump {
            progress.spend(self.players.len())?;
            self.bump(seat, see)?;
        }
        let stuck = standings[place as usize] == Standing::Stuck
            && setup.all_stuck(self.places.iter().copied());
        Ok(stuck.then_some(Ending::AllStuck))
    }

    #[inline(always)]
    fn bump(&mut self, mover: usize, see: &mut impl FnMut(Event) -> Result<()>) -> Result<()> {
        let (course, from) = (&self.setup.course, self.players[mover].square);
        for (seat, place) in self.places.iter_mut().enumerate().filter(|&(seat, _)| seat != mover) {
            if let Some(home) = course.bumped(seat, *place, from) {
                let to = course.square_of(home);
                (*place, self.players[seat].square) = (home, to);
                see(Event::Bumped { seat: seat as u32, from, to })?;
            }
        }
        Ok(())
    }
}
