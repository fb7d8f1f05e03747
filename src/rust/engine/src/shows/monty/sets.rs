//! The sets of doors that a host might open: drawing, listing and numbering them.

use crate::stream::{take_digit, Stream, BLOCK};

/// The longest short set. Changing it would change the doors that a key opens.
const SHORT_SET: u32 = 16;

/// The place of the door that was picked.
const NO_PLACE: u32 = u32::MAX;

/// The ways to open some of the unpicked doors.
///
/// A set is written as the sorted *places* of its doors among the unpicked ones. If the host
/// opens more than half of those, it lists the doors that stay closed, which are fewer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sets {
    n_places: u32,
    len: u32,
    lists_opened: bool,
}

/// The place of `door` among the doors other than `pick`.
#[inline(always)]
pub(super) fn place_of(door: u32, pick: u32) -> u32 {
    if door == pick {
        NO_PLACE
    } else {
        door - u32::from(door > pick)
    }
}

/// The inverse of [`place_of`].
#[inline(always)]
pub(super) fn door_at(place: u32, pick: u32) -> u32 {
    place + u32::from(place >= pick)
}

/// The number of ways to choose `k` of `n`. It is exact while small, and may be infinite.
pub(super) fn choose(n: u32, k: u32) -> f64 {
    let Some(rest) = n.checked_sub(k) else { return 0.0 };
    (0..k.min(rest)).fold(1.0, |ways, i| ways * f64::from(n - i) / f64::from(i + 1))
}

impl Sets {
    pub fn new(n_doors: u32, n_opened: u32) -> Self {
        let n_places = n_doors - 1;
        let len = n_opened.min(n_places - n_opened);
        Self { n_places, len, lists_opened: len == n_opened }
    }

    pub fn count(self) -> f64 {
        choose(self.n_places, self.len)
    }

    /// The doors that are open in `set`, in order.
    pub fn opened(self, set: &[u32], pick: u32) -> impl Iterator<Item = u32> + '_ {
        let listed = if self.lists_opened { set } else { &[] };
        let mut closed = set.iter().copied().peekable();
        let unlisted = (0..if self.lists_opened { 0 } else { self.n_places })
            .filter(move |place| closed.next_if_eq(place).is_none());
        listed.iter().copied().chain(unlisted).map(move |place| door_at(place, pick))
    }

    /// The set in which the sorted doors `opened` are open.
    pub fn with_opened(self, opened: &[u32], pick: u32) -> Vec<u32> {
        let is_open = |place| opened.binary_search(&door_at(place, pick)).is_ok();
        (0..self.n_places).filter(|&place| is_open(place) == self.lists_opened).collect()
    }

    /// Every way to choose `len` of the numbers below `n_places`, sorted.
    pub fn list_all(n_places: u32, len: u32) -> Vec<Vec<u32>> {
        let sets = Self { n_places, len, lists_opened: true };
        let next = |set: &Vec<u32>| {
            let mut set = set.clone();
            sets.advance(&mut set);
            Some(set)
        };
        let all = std::iter::successors(Some(sets.first()), next);
        let mut all: Vec<_> = all.take(sets.count() as usize).collect();
        all.sort_unstable();
        all
    }

    /// The set with number 0.
    pub fn first(self) -> Vec<u32> {
        (0..self.len).collect()
    }

    /// Changes `set` to the one with the next number, in colexicographic order.
    pub fn advance(self, set: &mut [u32]) {
        let i = (1..set.len()).take_while(|&i| set[i - 1] + 1 == set[i]).count();
        set[i] += 1;
        (0..).zip(&mut set[..i]).for_each(|(lowest, place)| *place = lowest);
    }

    /// A table in which a set's number is the sum of `table[i][set[i]]`.
    pub fn numbering(self) -> Vec<Vec<u32>> {
        let row = |k| (0..self.n_places).map(|place| choose(place, k) as u32).collect();
        (1..=self.len).map(row).collect()
    }

    /// Whether to use [`Self::draw_short`], whose cost grows with the square of a set's length.
    pub fn is_short(self) -> bool {
        self.len <= SHORT_SET
    }

    /// [`Self::draw`] for many games at once. Returns a column for each position in a set.
    ///
    /// Step *j* takes `words(j, range)`, and the first digit of a game's word indexes the
    /// places that it could still list. Where the prize must be listed, step 0 lists it.
    /// Without words, the lowest doors are opened.
    pub fn draw_short(
        self,
        words: impl Fn(u32, u32) -> Option<[u32; BLOCK]>,
        prizes: &[u32],
        shown: impl Iterator<Item = bool>,
    ) -> Vec<Vec<u32>> {
        let barred = |(&prize, shown)| if shown == self.lists_opened { NO_PLACE } else { prize };
        let barred: Vec<u32> = prizes.iter().zip(shown).map(barred).collect();
        let (mut set, mut taken) = (Vec::new(), vec![barred.clone()]);
        for step in 0..self.len {
            let free = self.n_places - step;
            let crawling = || [if self.lists_opened { 0 } else { u32::MAX }; BLOCK];
            let words = words(step, free * (free - 1)).unwrap_or_else(crawling);
            let index =
                |(&word, &bar)| take_digit(&mut { word }, free - u32::from(bar != NO_PLACE));
            let mut places: Vec<u32> = words.iter().zip(&barred).map(index).collect();
            for column in &taken {
                places.iter_mut().zip(column).for_each(|(x, &other)| *x += u32::from(*x >= other));
            }
            if step == 0 {
                for (place, (&prize, &bar)) in places.iter_mut().zip(prizes.iter().zip(&barred)) {
                    *place = if prize == bar { *place } else { prize };
                }
            }
            if step + 1 < self.len {
                insert_column(&mut taken, places.clone());
            }
            insert_column(&mut set, places);
        }
        set
    }

    /// Draws a set evenly among those in which the `prize`, if it has a place, is `shown` or
    /// not. Without a stream, it opens the lowest such doors.
    ///
    /// This is Floyd's method. To list *m* of the *p* places other than the prize's, for each
    /// *t* from *p* − *m* to *p* − 1 it draws a number below *t* + 1, and lists that number,
    /// or *t* if that number is listed already.
    pub fn draw(self, stream: Option<&mut Stream>, prize: u32, shown: bool, set: &mut Vec<u32>) {
        let prize = (prize != NO_PLACE).then_some(prize);
        let listed_prize = prize.filter(|_| shown == self.lists_opened);
        let pool = self.n_places - u32::from(prize.is_some());
        let wanted = self.len - u32::from(listed_prize.is_some());
        set.clear();
        match stream {
            Some(stream) => {
                for top in pool - wanted..pool {
                    let place = stream.below(u64::from(top) + 1) as u32;
                    insert(set, if set.binary_search(&place).is_ok() { top } else { place });
                }
            }
            None if self.lists_opened => set.extend(0..wanted),
            None => set.extend(pool - wanted..pool),
        }
        if let Some(prize) = prize {
            set.iter_mut().for_each(|place| *place += u32::from(*place >= prize));
        }
        if let Some(prize) = listed_prize {
            insert(set, prize);
        }
    }
}

/// Puts a new `place` in a sorted set.
fn insert(set: &mut Vec<u32>, place: u32) {
    set.insert(set.partition_point(|&other| other < place), place);
}

/// [`insert`] for many sets at once.
fn insert_column(sets: &mut Vec<Vec<u32>>, mut places: Vec<u32>) {
    for column in sets.iter_mut() {
        for (other, place) in column.iter_mut().zip(&mut places) {
            (*other, *place) = ((*place).min(*other), (*place).max(*other));
        }
    }
    sets.push(places);
}
