//! Where spins come from. Every source gives them in order of play. The engine's own draw
//! positions on the wheel that a game's spinners share.

use std::collections::BTreeMap;

use crate::cl::rules::{outcome_at, Dealer, Spinner, Spinners};
use crate::cl::setup::Setup;
use crate::stream::{take_digit, Stream};
use crate::{memory, Error, Key, Progress, Result, MISSING};

/// A source of single spins.
pub trait Spins {
    /// The face that `spinner` shows next, or `None` if there are no more spins.
    fn next_face(&mut self, spinner: &Spinner) -> Result<Option<i32>>;

    /// Which outcome the latest spin has, given where each one's share of the numbers from 0 to 1
    /// `ends`. `None` if this source cannot say.
    fn pick(&mut self, _ends: &[f64]) -> Option<usize> {
        None
    }

    /// Called before each turn, with the seat whose turn it is.
    fn begin_turn(&mut self, _seat: usize) {}

    /// Called in place of a spin, for a turn that is missed.
    fn miss_turn(&mut self) {}

    /// Called after each game.
    fn end_game(&mut self) {}
}

/// Spins from the caller's own generator.
pub struct InOrder<F> {
    /// Gives a position in a spinner's list of faces.
    pub spin: F,
    /// Gives a number from 0 to 1.
    pub luck: fn() -> f64,
}

impl<F: FnMut(&Spinner) -> u32> Spins for InOrder<F> {
    #[inline]
    fn next_face(&mut self, spinner: &Spinner) -> Result<Option<i32>> {
        Ok(Some(spinner.faces()[(self.spin)(spinner) as usize]))
    }

    fn pick(&mut self, ends: &[f64]) -> Option<usize> {
        Some(outcome_at(ends, (self.luck)()))
    }
}

/// A game to play again. Any number that is [`MISSING`], as for a missed turn, is passed over.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    /// The faces. One that the spinner cannot show is an error.
    pub faces: &'a [i32],
    /// For each move that has several outcomes, the number of its outcome, from 1.
    pub outcomes: &'a [i32],
}

impl<'a> Replay<'a> {
    /// A game in which each move has one outcome.
    pub fn of(faces: &'a [i32]) -> Self {
        Self { faces, outcomes: &[] }
    }
}

#[inline]
fn take_first(numbers: &mut &[i32]) -> Option<i32> {
    let at = numbers.iter().position(|&number| number != MISSING)?;
    let first = numbers[at];
    *numbers = &numbers[at + 1..];
    Some(first)
}

impl Spins for Replay<'_> {
    #[inline]
    fn next_face(&mut self, spinner: &Spinner) -> Result<Option<i32>> {
        let Some(face) = take_first(&mut self.faces) else { return Ok(None) };
        spinner.has(face).then_some(Some(face)).ok_or(Error::NotAFace { face })
    }

    fn pick(&mut self, ends: &[f64]) -> Option<usize> {
        let at = usize::try_from(take_first(&mut self.outcomes)? - 1).ok()?;
        (*ends.get(at)? > if at == 0 { 0.0 } else { ends[at - 1] }).then_some(at)
    }
}

/// An endless source that makes many spins at a time.
pub trait BulkSpins {
    /// Replaces `spins` with the next few, a multiple of [`Self::spins_per_deal`].
    fn fill(&mut self, spins: &mut Vec<u16>);

    /// A game drops the spins that are left of its last deal.
    fn spins_per_deal(&self) -> usize {
        1
    }
}

/// Hands out the spins of a bulk source.
pub struct SpinBuffer<B: ?Sized> {
    spins: Vec<u16>,
    left: usize,
    spins_per_deal: usize,
    /// The source, which has made [`Self::left`] more spins than were taken.
    pub source: B,
}

impl<B: BulkSpins> SpinBuffer<B> {
    /// A buffer with nothing in it yet.
    pub fn new(source: B) -> Self {
        Self { spins: Vec::new(), left: 0, spins_per_deal: source.spins_per_deal(), source }
    }
}

impl<B: BulkSpins + ?Sized> SpinBuffer<B> {
    /// The number of spins made and not yet taken.
    pub fn left(&self) -> usize {
        self.left
    }

    /// Those spins. A caller who takes some must then call [`Self::leave`].
    #[inline(always)]
    pub(crate) fn waiting(&self) -> &[u16] {
        &self.spins[self.spins.len() - self.left..]
    }

    #[inline(always)]
    pub(crate) fn leave(&mut self, left: usize) {
        self.left = left;
    }

    /// The next spins, once all before them have been taken.
    #[cold]
    pub(crate) fn refill(&mut self, progress: &mut Progress) -> Result<&[u16]> {
        progress.spend(self.spins.len())?;
        self.source.fill(&mut self.spins);
        Ok(&self.spins)
    }
}

impl<B: BulkSpins + ?Sized> Spins for SpinBuffer<B> {
    fn next_face(&mut self, spinner: &Spinner) -> Result<Option<i32>> {
        if self.left == 0 {
            self.source.fill(&mut self.spins);
            self.left = self.spins.len();
        }
        let spin = self.waiting()[0];
        self.left -= 1;
        Ok(Some(spinner.on_wheel()[usize::from(spin)]))
    }

    #[inline(always)]
    fn end_game(&mut self) {
        self.left -= (self.left as u32 % self.spins_per_deal as u32) as usize;
    }
}

/// Spins from a ChaCha stream, in the layout that [`crate::stream`] documents.
pub struct Hands<'a> {
    spinners: &'a Spinners,
    dealer: &'a Dealer,
    streams: [Stream; 2],
    /// The hands of a deal, or of several.
    hands: Vec<u32>,
    hands_per_deal: usize,
    /// The hand that is next to spin, and the spins left in the deal.
    next: usize,
    left: usize,
    /// The position of the wheel at the latest spin.
    latest: usize,
}

impl<'a> Hands<'a> {
    /// Spins for the consecutive games of one block.
    pub fn new(setup: &'a Setup, stream: Stream) -> Result<Self> {
        let (dealer, shared) = (&setup.course.spinners.dealer, setup.course.shares_hands());
        let hands_per_deal = if shared { 1 } else { setup.n_players };
        let hands = memory::filled(0, hands_per_deal)?;
        Ok(Self {
            spinners: &setup.course.spinners,
            dealer,
            streams: stream.with_companion(),
            hands,
            hands_per_deal,
            next: 0,
            left: 0,
            latest: 0,
        })
    }

    #[inline(never)]
    fn deal(&mut self) {
        self.hands.fill_with(|| self.dealer.deal(&mut self.streams));
        (self.next, self.left) = (0, self.spins_per_deal());
    }

    #[inline(always)]
    fn next_position(&mut self) -> usize {
        if self.left == 0 {
            self.deal();
        }
        let spin = take_digit(&mut self.hands[self.next], self.dealer.n_faces);
        self.next = if self.next + 1 == self.hands_per_deal { 0 } else { self.next + 1 };
        self.left -= 1;
        spin as usize
    }
}

impl Spins for Hands<'_> {
    #[inline(always)]
    fn next_face(&mut self, spinner: &Spinner) -> Result<Option<i32>> {
        self.latest = self.next_position();
        Ok(Some(spinner.on_wheel()[self.latest]))
    }

    fn pick(&mut self, ends: &[f64]) -> Option<usize> {
        Some(outcome_at(ends, self.spinners.luck_at(self.latest)))
    }

    fn miss_turn(&mut self) {
        self.next_position();
    }

    fn end_game(&mut self) {
        self.left = 0;
    }
}

impl BulkSpins for Hands<'_> {
    fn fill(&mut self, spins: &mut Vec<u16>) {
        let (n, h, k) =
            (self.hands_per_deal, self.dealer.spins_per_hand as usize, self.dealer.n_faces);
        self.hands.resize(128_usize.next_multiple_of(n), 0);
        self.dealer.fill(&mut self.hands, &mut self.streams);
        spins.resize(self.hands.len() * h, 0);
        // Naming the usual sizes lets the compiler unroll them.
        match (n, h) {
            (1, 9) => spread(&self.hands, spins, 1, 9, k),
            (2, 9) => spread(&self.hands, spins, 2, 9, k),
            (3, 9) => spread(&self.hands, spins, 3, 9, k),
            _ => spread(&self.hands, spins, n, h, k),
        }
    }

    fn spins_per_deal(&self) -> usize {
        self.hands_per_deal * self.dealer.spins_per_hand as usize
    }
}

/// Spins for games that each have a key of their own, and so are each the first game of
/// that key. A loop that plays one game at a time has these spins.
pub struct FreshKeys<'a, K> {
    setup: &'a Setup,
    next_key: K,
    /// The spins of the game that is under way.
    hands: Option<Hands<'a>>,
}

impl<'a, K: FnMut() -> Key> FreshKeys<'a, K> {
    /// `next_key` is called once for each game, when it begins.
    pub fn new(setup: &'a Setup, next_key: K) -> Self {
        Self { setup, next_key, hands: None }
    }
}

impl<K: FnMut() -> Key> Spins for FreshKeys<'_, K> {
    #[inline]
    fn next_face(&mut self, spinner: &Spinner) -> Result<Option<i32>> {
        let hands = match &mut self.hands {
            Some(hands) => hands,
            none => none.insert(Hands::new(self.setup, (self.next_key)().stream(0))?),
        };
        hands.next_face(spinner)
    }

    fn pick(&mut self, ends: &[f64]) -> Option<usize> {
        self.hands.as_mut()?.pick(ends)
    }

    fn miss_turn(&mut self) {
        self.hands.iter_mut().for_each(Hands::miss_turn);
    }

    fn end_game(&mut self) {
        self.hands = None;
    }
}

/// Spins that any two set-ups have in common, for one key: each player of each game has a
/// stream of their own. See [`crate::stream`].
pub struct CommonSpins {
    key: Key,
    game: u64,
    seat: usize,
    /// The streams of the seats that have had a turn in this game.
    streams: Vec<Stream>,
    /// Their streams for picking outcomes, once they have needed them.
    luck: BTreeMap<usize, Stream>,
}

impl CommonSpins {
    /// The spins of the games of `key`, from the first.
    pub fn new(key: Key) -> Self {
        Self { key, game: 0, seat: 0, streams: Vec::new(), luck: BTreeMap::new() }
    }

    fn stream_number(&self, seat: usize) -> u64 {
        1 << 62 | self.game << 20 | seat as u64
    }
}

impl Spins for CommonSpins {
    fn next_face(&mut self, spinner: &Spinner) -> Result<Option<i32>> {
        for seat in self.streams.len()..=self.seat {
            let stream = self.key.stream(self.stream_number(seat));
            memory::push(&mut self.streams, stream)?;
        }
        Ok(Some(spinner.quantile(share_from(&mut self.streams[self.seat]))))
    }

    fn pick(&mut self, ends: &[f64]) -> Option<usize> {
        let number = self.stream_number(self.seat) | 1 << 61;
        let stream = self.luck.entry(self.seat).or_insert_with(|| self.key.stream(number));
        Some(outcome_at(ends, share_from(stream)))
    }

    fn begin_turn(&mut self, seat: usize) {
        self.seat = seat;
    }

    fn end_game(&mut self) {
        self.streams.clear();
        self.luck.clear();
        self.game += 1;
    }
}

/// A number from 0 to 1.
fn share_from(stream: &mut Stream) -> f64 {
    stream.below(1 << 53) as f64 / (1_u64 << 53) as f64
}

/// Writes deals of `n` hands, each of `h` spins with `k` faces, in order of play.
#[inline(always)]
fn spread(hands: &[u32], spins: &mut [u16], n: usize, h: usize, k: u32) {
    for (hands, spins) in hands.chunks_exact(n).zip(spins.chunks_exact_mut(n * h)) {
        for (seat, mut hand) in hands.iter().copied().enumerate() {
            (0..h).for_each(|round| spins[round * n + seat] = take_digit(&mut hand, k) as u16);
        }
    }
}
