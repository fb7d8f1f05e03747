//! House rules, as data. [`super::Course`] checks them and plays by them.

use std::sync::Arc;

use super::OwnRule;

/// What a spin past the last square does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overshoot {
    /// The player does not move.
    Stay,
    /// The player goes back from the last square by the excess.
    Bounce,
    /// The player wins.
    Win,
}

/// Where the players start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// Everyone on one square.
    All(u32),
    /// A square for each seat.
    Each(Vec<u32>),
}

impl Start {
    /// The squares as they were given: one, or one for each seat.
    pub fn squares(&self) -> &[u32] {
        match self {
            Self::All(square) => std::slice::from_ref(square),
            Self::Each(squares) => squares,
        }
    }

    /// Whether the players start on different squares.
    pub(crate) fn differ(&self) -> bool {
        self.squares().iter().any(|&square| square != self.of(0))
    }

    /// The start of the player in `seat`.
    #[inline]
    pub fn of(&self, seat: usize) -> u32 {
        match self {
            Self::All(square) => *square,
            Self::Each(squares) => squares[seat],
        }
    }
}

/// Where a player goes whose streak ends their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnStreak {
    /// To their own start.
    Restart,
    /// To where the turn began.
    Undo,
    /// Nowhere.
    Stop,
    /// To this square.
    Square(u32),
}

/// House rules.
#[derive(Clone, Debug)]
pub struct Rules {
    /// What a spin past the last square does.
    pub overshoot: Overshoot,
    /// Where the players start.
    pub start: Start,
    /// The rounds after which a game is abandoned.
    pub max_rounds: u32,
    /// The faces after which a player spins again in the same turn.
    pub again_on: Vec<i32>,
    /// The count of those faces, in one turn, whose last is not played and ends the turn.
    pub streak: Option<u32>,
    /// Where the player then goes.
    pub on_streak: OnStreak,
    /// The only faces that move a player off square 0. Empty means that all do.
    pub enter_on: Vec<i32>,
    /// Whether a jump that ends at the start of another goes on.
    pub chain: bool,
    /// Whether a turn that ends on other players' square sends them to their starts.
    pub bump: bool,
    /// The squares that end the turn of a player who is moved to them, and cost the next.
    pub lose_turn_at: Vec<u32>,
    /// The squares that give such a player another spin in the same turn.
    pub again_at: Vec<u32>,
    /// A rule of the user's own, which has the last word on each move.
    pub on_move: Option<Arc<OwnRule>>,
}

impl Rules {
    /// The game with no house rules.
    pub const STANDARD: Self = Self {
        overshoot: Overshoot::Stay,
        start: Start::All(0),
        max_rounds: 1_000_000,
        again_on: Vec::new(),
        streak: None,
        on_streak: OnStreak::Restart,
        enter_on: Vec::new(),
        chain: false,
        bump: false,
        lose_turn_at: Vec::new(),
        again_at: Vec::new(),
        on_move: None,
    };

    /// The rules that make a move or a turn differ from the standard game's.
    pub(crate) fn in_force(&self) -> impl Iterator<Item = Rule> {
        // Every field is named, so that a new rule does not compile until it is listed.
        let Self {
            overshoot,
            start,
            max_rounds: _,
            again_on,
            streak,
            on_streak: _,
            enter_on,
            chain,
            bump,
            lose_turn_at,
            again_at,
            on_move,
        } = self;
        [
            (Rule::Overshoot, *overshoot != Overshoot::Stay),
            (Rule::DifferentStarts, start.differ()),
            (Rule::AgainOn, !again_on.is_empty()),
            (Rule::Streak, streak.is_some()),
            (Rule::EnterOn, !enter_on.is_empty()),
            (Rule::Chain, *chain),
            (Rule::Bump, *bump),
            (Rule::LoseTurnAt, !lose_turn_at.is_empty()),
            (Rule::AgainAt, !again_at.is_empty()),
            (Rule::OnMove, on_move.is_some()),
        ]
        .into_iter()
        .filter_map(|(rule, in_force)| in_force.then_some(rule))
    }

    /// Whether a streak can send a player back to their start.
    pub(crate) fn restarts(&self) -> bool {
        self.streak.is_some() && self.on_streak == OnStreak::Restart
    }

    /// What these rules mean for the shape of a game.
    pub fn nature(&self) -> Nature {
        // Every field is named, so that a new rule does not compile until it is placed.
        let Self {
            overshoot: _,
            start: _,
            max_rounds: _,
            again_on,
            streak,
            on_streak: _,
            enter_on: _,
            chain,
            bump,
            lose_turn_at,
            again_at,
            on_move,
        } = self;
        let answers = || on_move.iter().flat_map(|rule| &rule.table).map(|(_, answer)| answer);
        let by_face_alone = again_at.is_empty() && answers().all(|one| one.again != Some(true));
        let misses = !lose_turn_at.is_empty() || answers().any(|one| one.lose_turn == Some(true));
        let most_spins_a_turn =
            if again_on.is_empty() { Some(1) } else { *streak }.filter(|_| by_face_alone);
        let at_most_one = again_on.is_empty() && by_face_alone;
        Nature {
            one_spin_a_turn: at_most_one && !misses,
            spins_again: !at_most_one,
            misses_turns: misses,
            most_spins_a_turn,
            one_jump_a_turn: at_most_one && !chain,
            between_players: if *bump { &["bump"] } else { &[] },
        }
    }
}

/// A house rule, without its setting. Each kernel lists those that it can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Overshoot,
    DifferentStarts,
    AgainOn,
    Streak,
    EnterOn,
    Chain,
    Bump,
    LoseTurnAt,
    AgainAt,
    OnMove,
    SpinnerByPlayer,
    SpinnerBySquare,
}

/// Facts about a set of rules, for a caller who need not know which rule causes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nature {
    /// Whether every turn has exactly one spin.
    pub one_spin_a_turn: bool,
    /// Whether a turn can have more.
    pub spins_again: bool,
    /// Whether a turn can have none.
    pub misses_turns: bool,
    /// The most spins that a turn can have, if there is a limit.
    pub most_spins_a_turn: Option<u32>,
    /// Whether no turn has more than one jump.
    pub one_jump_a_turn: bool,
    /// The names of the rules in force by which one player affects another.
    pub between_players: &'static [&'static str],
}

/// A rule that lists faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceRule {
    /// [`Rules::again_on`].
    AgainOn,
    /// [`Rules::enter_on`].
    EnterOn,
}

/// A rule that names squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareRule {
    /// [`Rules::start`].
    Start,
    /// [`Rules::on_streak`].
    OnStreak,
    /// [`Rules::lose_turn_at`].
    LoseTurnAt,
    /// [`Rules::again_at`].
    AgainAt,
}
