//! A* (Hart, Nilsson and Raphael, 1968): expands the node whose depth plus estimate is least.

use std::cmp::Reverse;

use super::depths::Depths;
use super::frontier::{Frontier, Waiting};
use super::problem::{Found, Limits, StateSpace};
use super::tree::{Node, SearchTree, Stop, each_successor};

/// Finds a path. If `estimate` never exceeds the steps left to a goal, the path is a shortest one
/// and the lower bound holds.
///
/// `estimate` gives `None` for a state from which no goal can be reached. It need not be
/// consistent: a state that is reached again by a shorter path becomes a new node. Ties go to the
/// lower estimate, and then to the newer node.
pub fn astar<Space: StateSpace>(
    space: &Space,
    estimate: impl FnMut(&Space::State) -> Option<u32>,
    limits: Limits,
) -> Found<Space::State> {
    let tree = SearchTree::new(space.start(), limits);
    let mut search = AStar {
        space,
        estimate,
        depths: Depths::new(space, &tree, limits),
        tree,
        frontier: Frontier::default(),
        lower_bound: 0,
    };
    search.enqueue(0, &space.start(), 0);
    let stop = loop {
        if let Err(stop) = search.expand_best() {
            break stop;
        }
    };
    search.tree.finish(stop, search.lower_bound)
}

struct AStar<'a, Space: StateSpace, Estimate> {
    space: &'a Space,
    estimate: Estimate,
    tree: SearchTree<Space::State>,
    depths: Depths,
    frontier: Frontier,
    lower_bound: u32,
}

impl<Space, Estimate> AStar<'_, Space, Estimate>
where
    Space: StateSpace,
    Estimate: FnMut(&Space::State) -> Option<u32>,
{
    #[inline(always)]
    fn expand_best(&mut self) -> Result<(), Stop> {
        let Waiting { f, depth, node } = self.frontier.pop().ok_or(Stop::Exhausted)?;
        let state = self.tree.states[node as usize];
        if self.depths.is_superseded(self.space, node, &state, depth) {
            return Ok(());
        }
        self.lower_bound = self.lower_bound.max(f.0);
        if self.space.is_goal(&state) {
            return Err(Stop::Goal(node));
        }
        let estimate = Some(f.0 - depth);
        self.tree
            .expand(self.space, node, estimate, self.lower_bound)?;
        each_successor(self.space, &state, |next| self.reach(next, node, depth + 1))
    }

    /// Stores and enqueues a successor, unless its state was already reached in as few steps.
    #[inline(always)]
    fn reach(&mut self, state: Space::State, parent: Node, depth: u32) -> Result<(), Stop> {
        self.tree.counters.generated += 1;
        if self.depths.try_lower(self.space, &state, depth, &self.tree) {
            let node = self.tree.store(self.space, state, parent)?;
            self.enqueue(node, &state, depth);
        }
        Ok(())
    }

    #[inline(always)]
    fn enqueue(&mut self, node: Node, state: &Space::State, depth: u32) {
        if let Some(estimate) = (self.estimate)(state) {
            let f = Reverse(depth.saturating_add(estimate));
            self.frontier.push(Waiting { f, depth, node });
        }
    }
}
