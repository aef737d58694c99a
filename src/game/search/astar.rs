//! A*: expands the node whose depth plus estimate is least.

use std::collections::BTreeMap;

use hashbrown::hash_table::Entry;

use super::problem::{Found, Limits, StateSpace};
use super::tree::{End, Index, Node, Tree, each_successor};

/// Finds a shortest path, provided that `estimate` never exceeds the steps left to a goal.
///
/// `estimate` gives `None` for a state from which no goal can be reached. It need not be
/// consistent: a state that is reached again by a shorter path becomes a new node. Ties go to the
/// lower estimate, and then to the newer node.
pub fn astar<Space: StateSpace>(
    space: &Space,
    estimate: impl FnMut(&Space::State) -> Option<u32>,
    limits: Limits,
) -> Found<Space::State> {
    let mut search = AStar {
        space,
        estimate,
        tree: Tree::new(space.start(), limits),
        depths: vec![0],
        index: Index::default(),
        frontier: BTreeMap::new(),
        lower_bound: 0,
    };
    search.index.entry(&space.start(), &[]).insert(0);
    search.enqueue(0);
    let end = loop {
        if let Err(end) = search.expand_best() {
            break end;
        }
    };
    search.tree.finish(end, search.lower_bound)
}

/// The depth of a node whose state has since been reached by a shorter path.
const SUPERSEDED: u32 = u32::MAX;

struct AStar<'a, Space: StateSpace, Estimate> {
    space: &'a Space,
    estimate: Estimate,
    tree: Tree<Space::State>,
    depths: Vec<u32>,
    index: Index,
    /// The waiting nodes, under their depth plus estimate and their estimate.
    frontier: BTreeMap<(u32, u32), Vec<Node>>,
    lower_bound: u32,
}

impl<Space, Estimate> AStar<'_, Space, Estimate>
where
    Space: StateSpace,
    Estimate: FnMut(&Space::State) -> Option<u32>,
{
    fn expand_best(&mut self) -> Result<(), End> {
        let mut best = self.frontier.first_entry().ok_or(End::Exhausted)?;
        let Some(node) = best.get_mut().pop() else {
            best.remove();
            return Ok(());
        };
        let depth = self.depths[node as usize];
        if depth == SUPERSEDED {
            return Ok(());
        }
        self.lower_bound = self.lower_bound.max(best.key().0);
        if self.space.is_goal(&self.tree.states[node as usize]) {
            return Err(End::Goal(node));
        }
        let state = self.tree.expand(node)?;
        each_successor(self.space, &state, |next| self.reach(next, node, depth + 1))
    }

    #[inline]
    fn reach(&mut self, state: Space::State, parent: Node, depth: u32) -> Result<(), End> {
        self.tree.counters.generated += 1;
        let entry = self.index.entry(&state, &self.tree.states);
        if let Entry::Occupied(known) = &entry {
            let known_depth = &mut self.depths[*known.get() as usize];
            if *known_depth <= depth {
                return Ok(());
            }
            *known_depth = SUPERSEDED;
        }
        let node = self.tree.store(state, parent)?;
        entry.insert(node);
        self.depths.push(depth);
        self.enqueue(node);
        Ok(())
    }

    fn enqueue(&mut self, node: Node) {
        if let Some(estimate) = (self.estimate)(&self.tree.states[node as usize]) {
            let rank = (self.depths[node as usize] + estimate, estimate);
            self.frontier.entry(rank).or_default().push(node);
        }
    }
}
