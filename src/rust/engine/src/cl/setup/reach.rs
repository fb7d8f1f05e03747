//! What is possible on a course, whatever the probabilities.
//!
//! The searches follow single spins forward, from node to node, so memory is linear in
//! the squares. They leave out a streak's way back to the start or to where the turn
//! began, which leads nowhere new.

use crate::cl::rules::{Course, Next};
use crate::{memory, Progress, Result};

/// What a place means to a player whose turn begins there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// No player can get here.
    #[default]
    Unreachable,
    /// The last square cannot be reached from here.
    Stuck,
    /// The last square can be reached, but not with one spin.
    Racing,
    /// One spin could win.
    Near,
    /// The last square.
    Won,
}

impl Standing {
    /// Whether a player here has not won, and still can.
    pub(crate) fn is_live(self) -> bool {
        matches!(self, Self::Racing | Self::Near)
    }
}

/// What a player's own spins can lead to.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    /// By place.
    pub standings: Vec<Standing>,
    /// The stuck spots in *closed classes*, which are sets that a player goes round
    /// and never leaves. Each comes with a number for its class, in order.
    pub closed: Vec<(u32, u32)>,
}

/// A node whose exits the depth-first search is trying.
#[derive(Clone, Copy)]
struct Visit {
    node: u32,
    next_way: usize,
    /// The earliest-seen open node known to be reachable from here.
    low: u32,
    /// Whether a way out of this node's component is known.
    leaks: bool,
}

/// Tarjan's search for strongly connected components: the nodes of a component can all
/// finish, or none can.
struct Search<'a> {
    course: &'a Course,
    seat: usize,
    /// Whether a streak's way back to the start is a way to win.
    restarts_win: bool,
    /// Its standings are by node until the search ends.
    reach: Reach,
    seen_at: Vec<u32>,
    clock: u32,
    open: Vec<u32>,
}

/// In `seen_at`, a node whose component is complete.
const DONE: u32 = u32::MAX;

impl Search<'_> {
    fn enter(&mut self, node: u32, path: &mut Vec<Visit>) -> Result<()> {
        self.clock += 1;
        self.reach.standings[node as usize] = Standing::Stuck;
        self.seen_at[node as usize] = self.clock;
        memory::push(&mut self.open, node)?;
        memory::push(path, Visit { node, next_way: 0, low: self.clock, leaks: false })
    }

    fn explore(&mut self, root: u32, progress: &mut Progress) -> Result<()> {
        let (course, mut path) = (self.course, Vec::new());
        self.enter(root, &mut path)?;
        while let Some(visit) = path.last_mut() {
            progress.spend(1)?;
            let Some(&(way, _)) = course.ways(self.seat, visit.node).get(visit.next_way) else {
                let visit = *visit;
                path.pop();
                if visit.low == self.seen_at[visit.node as usize] {
                    self.complete(visit)?;
                } else if let Some(parent) = path.last_mut() {
                    parent.low = parent.low.min(visit.low);
                    parent.leaks |= visit.leaks;
                }
                continue;
            };
            let next = course.next(self.seat, visit.node, way).1;
            if next == Next::Home && self.restarts_win {
                let standing = &mut self.reach.standings[visit.node as usize];
                (*standing, visit.leaks) = (Standing::Racing.max(*standing), true);
            } else if let Next::Node(there) = next {
                // An unseen exit is explored first, then looked at again.
                if self.seen_at[there as usize] == 0 {
                    self.enter(there, &mut path)?;
                    continue;
                }
                visit.low = visit.low.min(self.seen_at[there as usize]);
                visit.leaks |= self.seen_at[there as usize] == DONE;
                let heard = match self.reach.standings[there as usize] {
                    Standing::Won => Standing::Near,
                    other => other.min(Standing::Racing),
                };
                let standing = &mut self.reach.standings[visit.node as usize];
                *standing = heard.max(*standing);
            }
            visit.next_way += 1;
        }
        Ok(())
    }

    /// Completes a component, whose root has heard from every member.
    fn complete(&mut self, root: Visit) -> Result<()> {
        let Reach { standings, closed } = &mut self.reach;
        let shared = standings[root.node as usize].min(Standing::Racing);
        while let Some(member) = self.open.pop() {
            standings[member as usize] = standings[member as usize].max(shared);
            self.seen_at[member as usize] = DONE;
            if !root.leaks && member < self.course.n_spots() {
                memory::push(closed, (member, root.node))?;
            }
            if member == root.node {
                break;
            }
        }
        Ok(())
    }
}

/// [`Course::seats_of`], with the spots on which they begin.
pub(super) fn starts_of(course: &Course, kind: usize) -> impl Iterator<Item = (usize, u32)> + '_ {
    course.seats_of(kind).map(|seat| (seat, course.homes.of(seat)))
}

/// Classifies every place, for each seat that has its own spinners, or else once.
pub(crate) fn reach(course: &Course, progress: &mut Progress) -> Result<Vec<Reach>> {
    let of_kind = |kind| {
        let reach = search(course, kind, false, progress)?;
        let is_live = |(_, start)| Standing::is_live(reach.standings[start as usize]);
        let may_escape = course.rules.restarts() && reach.standings.contains(&Standing::Stuck);
        if may_escape && starts_of(course, kind).all(is_live) {
            search(course, kind, true, progress)
        } else {
            Ok(reach)
        }
    };
    (0..course.spinners.n_kinds()).map(of_kind).collect()
}

fn search(
    course: &Course,
    seat: usize,
    restarts_win: bool,
    progress: &mut Progress,
) -> Result<Reach> {
    let standings = memory::filled(Standing::Unreachable, course.n_nodes())?;
    let mut search = Search {
        course,
        seat,
        restarts_win,
        reach: Reach { standings, closed: Vec::new() },
        seen_at: memory::filled(0, course.n_nodes())?,
        clock: 0,
        open: Vec::new(),
    };
    let last = course.last() as usize;
    (search.reach.standings[last], search.seen_at[last]) = (Standing::Won, DONE);
    let mut starts: Vec<_> = starts_of(course, seat).map(|(_, start)| start).collect();
    if course.rules.bump && course.has_memories() {
        // A player can be sent back with any memory.
        let squares: Vec<_> = starts.iter().map(|&start| course.square_of(start)).collect();
        let is_own = |spot: &u32| squares.contains(&course.square_of(*spot));
        starts.extend(course.spots_on_starts().into_iter().filter(is_own));
    }
    for start in starts {
        let bumped_at_rest = course.rules.bump && course.has_rests();
        let root = if bumped_at_rest { course.rest_on(start) } else { start };
        if search.seen_at[root as usize] == 0 {
            search.explore(root, progress)?;
        }
    }
    let Reach { mut standings, mut closed } = search.reach;
    standings.truncate(course.n_places() as usize);
    closed.sort_unstable();
    Ok(Reach { standings, closed })
}

/// The earliest round in which anyone can win, and the first seat that can then, if
/// nobody is bumped.
pub(crate) fn earliest_win(
    course: &Course,
    progress: &mut Progress,
) -> Result<Option<(u32, usize)>> {
    earliest_arrival(course, |_, place| place == course.last(), progress)
}

/// The same for ending a turn in any place that `is_goal` for the seat, as the last square
/// must be.
pub(crate) fn earliest_arrival(
    course: &Course,
    is_goal: impl Fn(usize, u32) -> bool,
    progress: &mut Progress,
) -> Result<Option<(u32, usize)>> {
    let of_kind = |kind| first_arrival(course, kind, |place| is_goal(kind, place), progress);
    let arrivals = (0..course.spinners.n_kinds()).map(of_kind).collect::<Result<Vec<_>>>()?;
    Ok(arrivals.into_iter().flatten().min())
}

/// The search is breadth-first, a turn at a time.
fn first_arrival(
    course: &Course,
    kind: usize,
    is_goal: impl Fn(u32) -> bool,
    progress: &mut Progress,
) -> Result<Option<(u32, usize)>> {
    let (mut seen, n_places) = (memory::filled(false, course.n_nodes())?, course.n_places());
    let mut queue = Vec::new();
    for (seat, start) in starts_of(course, kind) {
        if !std::mem::replace(&mut seen[start as usize], true) {
            memory::push(&mut queue, (start, 1, seat))?;
        }
    }
    let (mut next, mut spinning) = (0, Vec::new());
    while let Some(&(began, round, seat)) = queue.get(next) {
        next += 1;
        spinning.push(began);
        while let Some(node) = spinning.pop() {
            progress.spend(course.ways(kind, node).len())?;
            for &(way, _) in course.ways(kind, node) {
                match course.next(kind, node, way).1 {
                    Next::Node(to) if to < n_places && is_goal(to) => {
                        return Ok(Some((round, seat)))
                    }
                    Next::Node(to) if std::mem::replace(&mut seen[to as usize], true) => {}
                    Next::Node(to) if to < n_places => {
                        memory::push(&mut queue, (to, round + 1, seat))?
                    }
                    Next::Node(to) => memory::push(&mut spinning, to)?,
                    Next::Home | Next::Began => {}
                }
            }
        }
    }
    Ok(None)
}
