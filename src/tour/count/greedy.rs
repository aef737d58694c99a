//! The exact chance that a greedy walk is a tour, when every tie is broken by even chance.
//!
//! All walks advance together, one move at a time. Two walks have the same future if they have
//! visited the same squares and stand on the same square. Such walks are merged, and their chances
//! are added. A walk that can no longer succeed is dropped.

use rayon::prelude::*;

use super::resources::{Resources, TooLarge};
use crate::board::{MAX_MOVES, MoveGraph, Square, Symmetry};
use crate::expression;
use crate::input::diagnostic::Diagnostic;
use crate::tour::construct::{Reasonable, move_between};
use crate::tour::rules::chance::Chance;
use crate::tour::rules::variable::{Node, SearchState};
use crate::tour::{Constraints, Heuristic, Key, Search, Variable};

/// The most squares, holes included, on a board whose walks are followed.
pub const MAX_GREEDY_SQUARES: usize = 10_000;

/// The number of walks that advance between two checks of the memory, on a small board.
const BATCH: usize = 1 << 15;

/// A flood fill finds the walks that have cut the board in two. It is slow, so it runs only once
/// in this many moves.
const FLOOD_INTERVAL: usize = 4;

/// A greedy rule on a board.
pub struct Greedy<'a> {
    graph: &'a MoveGraph,
    heuristic: &'a Heuristic,
    /// The keys, without a final `random`.
    keys: &'a [Key],
    sees_last_move: bool,
    neighbours: Vec<Vec<usize>>,
}

/// Walks that have the same future. Squares go by their index.
#[derive(Clone, Copy)]
struct Walk<const WORDS: usize> {
    visited: [u64; WORDS],
    here: u16,
    /// The number of the move that led here, if the keys see it.
    last_move: u8,
    /// A dead end, on which the walk must end.
    forced_end: Option<u16>,
    chance: f64,
}

impl<'a> Greedy<'a> {
    /// Fails if the heuristic uses chance for more than breaking ties, or if the board is too
    /// large.
    pub fn new(graph: &'a MoveGraph, heuristic: &'a Heuristic) -> Result<Self, Diagnostic> {
        let keys = heuristic.keys_before_shuffle();
        if keys.iter().any(|key| key.uses(&Variable::Random)) {
            let message = "the exact chance cannot be computed with `random` inside an expression";
            let help =
                "write `random` as a key of its own, or estimate the chance by an experiment";
            return Err(Diagnostic::new(message).help(help));
        }
        if heuristic.has_own_orders() {
            let message =
                "this heuristic breaks ties with its own move orders, so chance plays no part";
            return Err(
                Diagnostic::new(message).help("to see its only walk, use `tour --heuristic`")
            );
        }
        if graph.board().area() > MAX_GREEDY_SQUARES {
            let message = format!(
                "the exact chance can be computed for at most {MAX_GREEDY_SQUARES} squares"
            );
            return Err(Diagnostic::new(message));
        }
        heuristic.check(graph, Search::Greedy)?;
        Ok(Self {
            graph,
            heuristic,
            keys,
            sees_last_move: keys.iter().any(|key| key.uses(&Variable::LastMove)),
            neighbours: graph.adjacency(),
        })
    }

    /// The chance that a walk which goes on from the prefix meets `constraints`. Without a prefix
    /// it is the mean over the reasonable starts, or 0 if there are none.
    pub fn chance(
        &self,
        constraints: &Constraints,
        resources: &Resources,
    ) -> Result<f64, TooLarge> {
        if !constraints.prefix.is_empty() {
            return match self.graph.board().area() {
                ..=128 => self.follow::<2>(constraints, resources),
                129..=1_024 => self.follow::<16>(constraints, resources),
                _ => self.follow::<{ MAX_GREEDY_SQUARES.div_ceil(64) }>(constraints, resources),
            };
        }
        let sum: f64 = self.by_start(constraints, resources)?.iter().sum();
        let reasonable = Reasonable::new(self.graph).with_closed(constraints.closed);
        Ok(sum / reasonable.count().max(1) as f64)
    }

    /// The chance from each place of the board, row by row. The constraints' prefix is ignored.
    pub fn by_start(
        &self,
        constraints: &Constraints,
        resources: &Resources,
    ) -> Result<Vec<f64>, TooLarge> {
        let reasonable = Reasonable::new(self.graph).with_closed(constraints.closed);
        let board = self.graph.board();
        let symmetries = self.heuristic.symmetries(self.graph, &Symmetry::of(board));
        let mut starts = constraints.alike_starts(board, symmetries);
        starts.retain(|alike| reasonable.contains(alike[0]));
        resources.by_start(board, &starts, |start, part| {
            self.chance(&constraints.after(&[start]), part)
        })
    }

    /// The chance of success after a prefix that is not empty. `WORDS` words hold a bit for each
    /// square.
    fn follow<const WORDS: usize>(
        &self,
        constraints: &Constraints,
        resources: &Resources,
    ) -> Result<f64, TooLarge> {
        let squares = self.graph.board().square_count();
        let mut walks = vec![self.first_walk::<WORDS>(&constraints.prefix)];
        let mut next = Vec::new();
        for depth in constraints.prefix.len()..squares {
            next.clear();
            for batch in walks.chunks(BATCH * 2 / WORDS) {
                let most_successors = batch.len() * self.graph.piece().moves().len();
                if !reserve(&mut next, most_successors, walks.capacity(), resources) {
                    return Err(TooLarge::Walks {
                        moves: depth - 1,
                        walks: walks.len(),
                    });
                }
                let advance = |mut successors: Vec<_>, walk| {
                    let state = WalkState {
                        greedy: self,
                        constraints,
                        walk,
                        depth,
                    };
                    state.advance(&mut successors);
                    successors
                };
                let shares = batch.par_iter().with_min_len(256);
                let parts: Vec<_> = shares.fold(Vec::new, advance).collect();
                next.extend(parts.iter().flatten());
            }
            merge(&mut next);
            std::mem::swap(&mut walks, &mut next);
            (resources.progress)(depth as f64 / squares as f64);
        }
        let mut chance = 0f64;
        for walk in &walks {
            let end = self.graph.board().square_at(walk.here.into());
            if constraints.may_end(self.graph, end) {
                chance += walk.chance;
            }
        }
        Ok(chance.min(1.0))
    }

    fn first_walk<const WORDS: usize>(&self, prefix: &[Square]) -> Walk<WORDS> {
        let mut walk = Walk {
            visited: [0; WORDS],
            here: 0,
            last_move: 0,
            forced_end: None,
            chance: 1.0,
        };
        for &square in prefix {
            walk.enter(self.graph.board().index(square));
        }
        if self.sees_last_move
            && let [.., from, to] = *prefix
        {
            walk.last_move = move_between(self.graph, from, to) + 1;
        }
        walk
    }
}

/// Makes room for `more` walks in `next`. Returns whether they fit the memory, beside `others`
/// walks that are held elsewhere.
fn reserve<T>(next: &mut Vec<T>, more: usize, others: usize, resources: &Resources) -> bool {
    // The threads first collect the new walks in lists of their own, which may be half empty.
    let mut held = others + next.capacity() + 2 * more;
    let mut growth = 0;
    if next.len() + more > next.capacity() {
        growth = more + next.len() / 4;
        // A list that grows is copied, so the old and the new list exist together.
        held += next.len() + growth;
    }
    let bytes = held * size_of::<T>();
    resources.check(bytes as f64).is_ok() && next.try_reserve_exact(growth).is_ok()
}

/// Adds up the walks with the same future, in an order that does not depend on the threads.
fn merge<const WORDS: usize>(walks: &mut Vec<Walk<WORDS>>) {
    let future = |walk: &Walk<WORDS>| (walk.visited, walk.here, walk.last_move);
    walks.par_sort_unstable_by_key(|walk| (future(walk), walk.chance.to_bits()));
    walks.dedup_by(|later, kept| {
        let is_same = future(later) == future(kept);
        if is_same {
            kept.chance += later.chance;
            kept.forced_end = kept.forced_end.max(later.forced_end);
        }
        is_same
    });
}

impl<const WORDS: usize> Walk<WORDS> {
    fn has_visited(&self, index: usize) -> bool {
        self.visited[index / 64] >> (index % 64) & 1 == 1
    }

    fn enter(&mut self, index: usize) {
        self.visited[index / 64] |= 1 << (index % 64);
        self.here = index as u16;
    }
}

/// A walk of `depth` squares, as keys see it.
struct WalkState<'a, const WORDS: usize> {
    greedy: &'a Greedy<'a>,
    constraints: &'a Constraints,
    walk: &'a Walk<WORDS>,
    depth: usize,
}

impl<const WORDS: usize> WalkState<'_, WORDS> {
    /// Adds a walk for each of the best moves, unless it is hopeless.
    fn advance(&self, successors: &mut Vec<Walk<WORDS>>) {
        if self.depth.is_multiple_of(FLOOD_INTERVAL) && !self.reaches_all() {
            return;
        }
        let here = usize::from(self.walk.here);
        let mut ties = [0; MAX_MOVES];
        let mut count = 0;
        for to in self.unvisited_neighbours(here) {
            ties[count] = to;
            count += 1;
        }
        for key in self.greedy.keys {
            if count > 1 {
                count = self.keep_best(key, &mut ties[..count]);
            }
        }
        for &to in &ties[..count] {
            let mut walk = *self.walk;
            // A skipped neighbour with a single way in can never be left, so the walk must end
            // there.
            let skipped = self.unvisited_neighbours(here).filter(|&other| other != to);
            let mut dead_ends = skipped.filter(|&other| self.degree(other) < 2);
            let can_succeed = dead_ends.all(|end| {
                self.constraints.may_end(self.graph(), self.square(end))
                    && *walk.forced_end.get_or_insert(end as u16) == end as u16
            });
            if can_succeed {
                walk.enter(to);
                if self.greedy.sees_last_move {
                    walk.last_move = self.move_index(to) + 1;
                }
                walk.chance /= count as f64;
                successors.push(walk);
            }
        }
    }

    /// Brings those `candidates` to the front for which `key` is lowest, and counts them.
    fn keep_best(&self, key: &Key, candidates: &mut [usize]) -> usize {
        let node = Node {
            start: self.graph().board().index(self.constraints.prefix[0]),
            here: self.walk.here.into(),
            last_move: self.walk.last_move.into(),
            chance: Chance::default(),
        };
        let mut lowest = i64::MAX;
        let mut count = 0;
        for place in 0..candidates.len() {
            let to = candidates[place];
            let move_index = self.move_index(to).into();
            let value = expression::sort_order(
                key.value(&|variable| variable.value(self, &node, move_index, to)),
            );
            if value < lowest {
                lowest = value;
                count = 0;
            }
            if value == lowest {
                candidates[count] = to;
                count += 1;
            }
        }
        count
    }

    fn move_index(&self, to: usize) -> u8 {
        move_between(
            self.graph(),
            self.square(self.walk.here.into()),
            self.square(to),
        )
    }

    /// Whether every unvisited square can still be reached.
    fn reaches_all(&self) -> bool {
        let mut flood = *self.walk;
        let mut reached = Vec::with_capacity(self.greedy.neighbours.len());
        reached.push(usize::from(flood.here));
        let mut done = 0;
        while let Some(&from) = reached.get(done) {
            for &to in &self.greedy.neighbours[from] {
                if !flood.has_visited(to) {
                    flood.enter(to);
                    reached.push(to);
                }
            }
            done += 1;
        }
        self.depth + done > self.graph().board().square_count()
    }
}

impl<const WORDS: usize> SearchState for WalkState<'_, WORDS> {
    type Place = usize;

    fn graph(&self) -> &MoveGraph {
        self.greedy.graph
    }

    fn square(&self, place: usize) -> Square {
        self.graph().board().square_at(place)
    }

    fn visited_count(&self) -> usize {
        self.depth
    }

    fn unvisited_neighbours(&self, place: usize) -> impl Iterator<Item = usize> {
        let neighbours = self.greedy.neighbours[place].iter().copied();
        neighbours.filter(|&neighbour| !self.walk.has_visited(neighbour))
    }
}
