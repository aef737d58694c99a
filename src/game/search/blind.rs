//! The searches that use no heuristic. They differ only in which waiting node they expand next.
//!
//! Both test for a goal as they generate a state, and drop a state that they have met before.

use hashbrown::hash_table::Entry;

use super::problem::{Found, Limits, StateSpace};
use super::tree::{Node, SearchTree, StateIndex, Stop, each_successor};

/// Expands the oldest waiting node first, and so finds a shortest path.
pub fn breadth_first<Space: StateSpace>(space: &Space, limits: Limits) -> Found<Space::State> {
    let mut search = BlindSearch::new(space, limits);
    // Nodes are stored in the order in which they are to be expanded: the tree is the queue.
    let mut oldest = 0;
    // A goal among the successors of `oldest` would be this many steps from the start.
    let mut steps = 1;
    let mut next_layer = 1;
    let stop = loop {
        if let Err(stop) = search.expand(oldest, steps) {
            break stop;
        }
        if oldest + 1 == search.stored() {
            break Stop::Exhausted;
        }
        oldest += 1;
        if oldest == next_layer {
            steps += 1;
            next_layer = search.stored();
        }
    };
    if matches!(stop, Stop::Goal(0)) {
        steps = 0;
    }
    search.tree.finish(stop, steps)
}

/// Expands the newest node's first successor first. Its path may be far from the shortest.
pub fn depth_first<Space: StateSpace>(space: &Space, limits: Limits) -> Found<Space::State> {
    let mut search = BlindSearch::new(space, limits);
    let mut stack = vec![0];
    let stop = loop {
        let Some(newest) = stack.pop() else {
            break Stop::Exhausted;
        };
        let first_child = search.stored();
        if let Err(stop) = search.expand(newest, 0) {
            break stop;
        }
        stack.extend((first_child..search.stored()).rev());
    };
    search.tree.finish(stop, 0)
}

struct BlindSearch<'a, Space: StateSpace> {
    space: &'a Space,
    tree: SearchTree<Space::State>,
    seen: SeenStates,
}

/// The states met so far: a bit for each state if the states are numbered, or else a hash table.
enum SeenStates {
    Bits(Vec<u64>),
    Hashed(StateIndex),
}

impl<'a, Space: StateSpace> BlindSearch<'a, Space> {
    fn new(space: &'a Space, limits: Limits) -> Self {
        let start = space.start();
        // The bits may take half of the memory, because a node then needs no index entry and no
        // depth.
        let most_bits = limits.megabytes.min(1024) << 22;
        let mut seen = match space.numbering(&start) {
            Some((count, _)) if count <= most_bits => {
                SeenStates::Bits(vec![0; (count / 64) as usize + 1])
            }
            _ => SeenStates::Hashed(StateIndex::default()),
        };
        seen.is_new(space, &start, &[]);
        let tree = SearchTree::new(start, limits);
        Self { space, tree, seen }
    }

    fn stored(&self) -> Node {
        self.tree.states.len() as Node
    }

    #[inline]
    fn expand(&mut self, node: Node, lower_bound: u32) -> Result<(), Stop> {
        let Self { space, tree, seen } = self;
        if node == 0 && space.is_goal(&tree.states[0]) {
            return Err(Stop::Goal(0));
        }
        let state = tree.expand(*space, node, None, lower_bound)?;
        each_successor(*space, &state, |next| {
            tree.counters.generated += 1;
            if seen.is_new(*space, &next, &tree.states) {
                let child = tree.store(*space, next, node)?;
                if space.is_goal(&next) {
                    return Err(Stop::Goal(child));
                }
            }
            Ok(())
        })
    }
}

impl SeenStates {
    /// Whether `state` is met for the first time. If so, the caller must push it onto `states`
    /// next.
    #[inline]
    fn is_new<Space: StateSpace>(
        &mut self,
        space: &Space,
        state: &Space::State,
        states: &[Space::State],
    ) -> bool {
        match self {
            Self::Bits(bits) => {
                let number = space.numbering(state).map_or(0, |(_, number)| number);
                let word = &mut bits[(number / 64) as usize];
                let bit = 1 << (number % 64);
                let is_new = *word & bit == 0;
                *word |= bit;
                is_new
            }
            Self::Hashed(index) => match index.entry(state, states) {
                Entry::Occupied(_) => false,
                Entry::Vacant(place) => {
                    place.insert(states.len() as Node);
                    true
                }
            },
        }
    }
}
