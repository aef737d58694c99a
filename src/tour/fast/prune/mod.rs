//! The search that really makes its calls. It serves a run that prunes, or that stops at its first
//! dead end.
//!
//! A pruned subtree does not hold all the paths from its root, so counting paths does not give its
//! size. But the size of a dead subtree still does not depend on the order of the moves. When few
//! squares are left, [`endgame`] finds that size without sorting any moves.

mod connectivity;
mod endgame;

use super::position::Position;
use super::stack::CallStack;
use crate::tour::plain::attempt::Attempt;
use crate::tour::rules::variable::SearchState;
use crate::tour::{Outcome, Prune, Record};
use connectivity::Connectivity;
use endgame::Endgame;

/// The buffers that are kept from one attempt to the next.
#[derive(Default)]
pub struct PruningBuffers {
    connectivity: Connectivity,
    endgame: Endgame,
}

/// The search's note about a call: whether its square disconnected the free squares, once that has
/// been tested. If it did, the test `disconnected` prunes each child of the call.
type IsSplit = Option<bool>;

/// A subtree that held no tour.
pub struct DeadSubtree {
    /// The number of squares on the path before the subtree's root.
    pub depth: usize,
    /// The calls that the attempt had made when it left the subtree.
    pub ended_at: u64,
}

/// One attempt in progress.
pub struct PrunedSearch<'s, 'a, 'p> {
    stack: &'s mut CallStack<'a, 'p, IsSplit>,
    pruner: &'s mut PruningBuffers,
    prune: Prune,
    attempt: &'s Attempt,
    calls: u64,
    /// The dead subtrees that came before the current path, in order.
    pub dead_subtrees: Vec<DeadSubtree>,
    /// The endgame is tried only with this many free squares or fewer. It is the most free squares
    /// that the search has backtracked to since the endgame last failed.
    horizon: usize,
    /// The nodes that the endgame may expand. The search earns this credit by making calls. So
    /// failed tries never take much longer than the search.
    credit: u64,
    /// Whether the endgame's squares include all the free ones.
    has_endgame: bool,
}

impl<'s, 'a, 'p> PrunedSearch<'s, 'a, 'p> {
    /// Takes over a first descent that was made without pruning. The path is cut back to the first
    /// call that pruning stops.
    pub fn new(
        stack: &'s mut CallStack<'a, 'p, IsSplit>,
        pruner: &'s mut PruningBuffers,
        attempt: &'s Attempt,
    ) -> Self {
        let mut search = Self {
            prune: stack.position.grid().setup().heuristic().prune(),
            calls: stack.depth() as u64,
            stack,
            pruner,
            attempt,
            dead_subtrees: Vec::new(),
            horizon: 0,
            credit: 0,
            has_endgame: false,
        };
        search.back_up_to_first_pruned();
        search
    }

    /// Cuts the path back to its first pruned call.
    ///
    /// Along a path, squares only lose links and fall out of reach. So the pruned calls are the
    /// last calls of the descent. The very last call is an exception: it may pass the tests because
    /// it has no moves.
    fn back_up_to_first_pruned(&mut self) {
        self.pruner.connectivity.clear(self.stack.position);
        let depth = self.stack.depth();
        let mut backwards = Vec::new();
        let mut first_pruned = None;
        for back in 0..depth {
            if back == backwards.len() {
                backwards = self.stack.cells_backwards().take(2 * back + 64).collect();
            }
            if back > 0 {
                self.stack.position.leave(backwards[back - 1]);
            }
            let position = &*self.stack.position;
            let cell = backwards[back];
            let is_pruned = self.prune.disconnected
                && self.pruner.connectivity.spread(position, cell) < position.remaining()
                || self.prune.dead_ends && has_dead_ends(position, cell, self.stack.start);
            if is_pruned {
                first_pruned = Some(depth - back);
            } else if back > 0 {
                break;
            }
        }
        let left = depth - self.stack.position.visited_count();
        for &cell in backwards[..left].iter().rev() {
            self.stack.position.enter(cell);
        }
        if let Some(depth) = first_pruned {
            while self.stack.depth() > depth {
                self.stack.pop();
            }
            self.stack.top().drop_untried();
            self.calls = depth as u64;
        }
    }

    /// Finishes the attempt.
    pub fn finish(&mut self) -> Record {
        let outcome = loop {
            if self.stack.is_tour() {
                break Outcome::Solved;
            }
            let Some(child) = self.stack.next_child() else {
                if !self.attempt.backtracks {
                    break Outcome::Stuck;
                }
                self.pop_frame();
                if self.stack.depth() == 0 {
                    break Outcome::Exhausted;
                }
                continue;
            };
            if self.calls >= self.attempt.limit {
                break Outcome::Cutoff;
            }
            self.calls += 1;
            self.credit += CREDIT_PER_CALL;
            let cell = child.node.here;
            let is_disconnected = self.prune.disconnected && self.is_split();
            self.stack.position.enter(cell);
            let is_pruned = is_disconnected
                || self.prune.dead_ends
                    && has_dead_ends(self.stack.position, cell, self.stack.start);
            if is_pruned || self.skips_subtree(cell) {
                self.stack.push_leaf(&child.node);
            } else {
                self.stack.push(&child.node);
            }
        };
        let calls = self.calls;
        Record { outcome, calls }.within(self.attempt.limit)
    }

    fn pop_frame(&mut self) {
        self.horizon = self.horizon.max(self.stack.position.remaining());
        self.stack.pop();
        let setup = self.stack.position.grid().setup();
        setup.note_calls(self.attempt.earlier_calls + self.calls);
        self.has_endgame &= self.stack.position.remaining() <= endgame::CAPACITY;
        let depth = self.stack.depth();
        // This subtree replaces the subtrees inside it. Those of the start's children are always
        // kept, because they explain an exhausted search.
        while self
            .dead_subtrees
            .pop_if(|inner| inner.depth > depth.max(1))
            .is_some()
        {}
        self.dead_subtrees.push(DeadSubtree {
            depth,
            ended_at: self.calls,
        });
    }

    /// Whether entering the top frame's square disconnected the free squares.
    fn is_split(&mut self) -> bool {
        let top = self.stack.frames.len() - 1;
        let frame = &mut self.stack.frames[top];
        let connectivity = &mut self.pruner.connectivity;
        *frame
            .notes
            .get_or_insert_with(|| connectivity.is_cut_vertex(self.stack.position, frame.cell))
    }

    /// Tries to skip the subtree below `cell`, which has just been entered. That succeeds if the
    /// endgame finds that the subtree is dead, and its calls fit under the limit. The calls are
    /// then added.
    fn skips_subtree(&mut self, cell: usize) -> bool {
        let position = &*self.stack.position;
        if !(1..=self.horizon.min(endgame::CAPACITY - 1)).contains(&position.remaining()) {
            return false;
        }
        if !self.has_endgame {
            let price = 1_000 + position.grid().fresh_cells().len() as u64 / 8;
            if self.credit < price {
                return false;
            }
            self.credit -= price / 2;
            let path = std::iter::once(cell).chain(self.stack.cells_backwards());
            self.pruner.endgame.load(position, path, self.stack.start);
            self.has_endgame = true;
        }
        let mut budget = self.credit;
        let Some(calls) = self.pruner.endgame.calls_below(position, cell, &mut budget) else {
            self.credit /= 2;
            self.horizon = 0;
            return false;
        };
        self.credit += (self.credit - budget) / NODES_PER_CREDIT;
        let fits = calls <= self.attempt.limit - self.calls;
        if fits {
            self.calls += calls;
        }
        fits
    }
}

/// A call here takes about as long as this many nodes of the endgame.
const CREDIT_PER_CALL: u64 = 4;

/// A try that succeeds earns one credit for this many nodes.
const NODES_PER_CREDIT: u64 = 6;

/// The test of `dead-ends`, with the piece on `here`.
///
/// Only a square of degree 0 or 1 can have too few links, and the position counts those squares. A
/// neighbour of `here` has one more link than its degree. In a closed search, so has a neighbour of
/// the start. We count those few neighbours here.
#[inline]
fn has_dead_ends(position: &Position, here: usize, start: usize) -> bool {
    let [isolated, leaves] = position.low_degree_counts();
    let grid = position.grid();
    let neighbours_of_degree = |cell, degree| {
        position
            .unvisited_neighbours(cell)
            .filter(move |&other| position.degree(other) == degree)
    };
    if isolated + leaves == 0 {
        false
    } else if grid.setup().is_closed() {
        let linked_enough = neighbours_of_degree(here, 0)
            .filter(|&cell| grid.joins(cell, start))
            .count()
            + neighbours_of_degree(here, 1).count()
            + neighbours_of_degree(start, 1)
                .filter(|&cell| !grid.joins(cell, here))
                .count();
        linked_enough < isolated + leaves
    } else if isolated == 0 {
        leaves > 1 && leaves - neighbours_of_degree(here, 1).count() > 1
    } else {
        neighbours_of_degree(here, 0).count() < isolated
            || isolated + leaves - neighbours_of_degree(here, 1).count() > 1
    }
}
