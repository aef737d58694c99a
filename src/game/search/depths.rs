//! The least depth at which A* has met each state.
//!
//! Numbered states get a byte each, in pages that are made as they are needed. A state's successors
//! mostly lie in its own page, so few look-ups miss the processor's cache. If the pages grow too
//! sparse, or a depth too large for a byte, a hash table takes over.

use hashbrown::hash_table::Entry;

use super::problem::{Limits, StateSpace};
use super::tree::{Node, SearchTree, StateIndex};

/// The states in a page.
const PAGE: usize = 256;

/// The pages may fill `FREE_BYTES`, plus `BYTES_PER_NODE` for each stored node.
const FREE_BYTES: usize = 1 << 20;
const BYTES_PER_NODE: usize = 128;

/// The depth of a state that has not been met.
const UNMET: u8 = u8::MAX;

/// The depth of a node whose state has since been reached by a shorter path.
const SUPERSEDED: u32 = u32::MAX;

pub enum Depths {
    Paged(Pages),
    Hashed(HashedDepths),
}

pub struct Pages {
    /// Where each page begins in `depths`.
    directory: foldhash::HashMap<u64, usize>,
    /// The page that was used last, and where it begins.
    latest: (u64, usize),
    depths: Vec<u8>,
    most_bytes: usize,
}

#[derive(Default)]
pub struct HashedDepths {
    index: StateIndex,
    /// The depth of each node.
    depths: Vec<u32>,
}

impl Depths {
    /// A table that holds only the start, at depth 0. `tree` must be new.
    pub fn new<Space: StateSpace>(
        space: &Space,
        tree: &SearchTree<Space::State>,
        limits: Limits,
    ) -> Self {
        let mut depths = Self::Paged(Pages {
            directory: Default::default(),
            latest: (u64::MAX, 0),
            depths: Vec::new(),
            // They take the place of the hash table, and a vector may reserve twice its length.
            most_bytes: (limits.megabytes.min(4096) as usize) << 18,
        });
        depths.try_lower(space, &space.start(), 0, tree);
        depths
    }

    /// Records `depth` for `state` and returns true, if `state` has never been met at so low a
    /// depth.
    ///
    /// In that case the caller must store `state` in `tree` next.
    #[inline(always)]
    pub fn try_lower<Space: StateSpace>(
        &mut self,
        space: &Space,
        state: &Space::State,
        depth: u32,
        tree: &SearchTree<Space::State>,
    ) -> bool {
        if let Self::Paged(pages) = self
            && depth < u32::from(UNMET)
            && let Some(known) = pages.depth(space, state, tree.states.len())
        {
            let is_lower = depth < u32::from(*known);
            *known = (*known).min(depth as u8);
            return is_lower;
        }
        self.lower_by_hashing(state, depth, tree)
    }

    #[inline(never)]
    fn lower_by_hashing<State: Eq + std::hash::Hash>(
        &mut self,
        state: &State,
        depth: u32,
        tree: &SearchTree<State>,
    ) -> bool {
        if let Self::Hashed(hashed) = self {
            return hashed.try_lower(state, depth, &tree.states);
        }
        // The pages can no longer be used. Build the hash table from the nodes of the tree.
        *self = Self::Hashed(HashedDepths::default());
        let mut depths = vec![0; tree.states.len()];
        for node in 0..depths.len() {
            if node > 0 {
                depths[node] = depths[tree.parents[node] as usize] + 1;
            }
            self.lower_by_hashing(&tree.states[node], depths[node], tree);
        }
        self.lower_by_hashing(state, depth, tree)
    }

    /// Whether the `state` of `node` has since been met at less than its `depth`.
    #[inline(always)]
    pub fn is_superseded<Space: StateSpace>(
        &mut self,
        space: &Space,
        node: Node,
        state: &Space::State,
        depth: u32,
    ) -> bool {
        match self {
            Self::Paged(pages) => {
                let known = pages.depth(space, state, 0);
                known.is_some_and(|known| u32::from(*known) < depth)
            }
            Self::Hashed(hashed) => hashed.depths[node as usize] == SUPERSEDED,
        }
    }
}

impl Pages {
    /// The byte that holds the depth of `state`.
    ///
    /// Gives `None` if states have no numbers, or if a new page would take too much memory for a
    /// tree of this many `nodes`.
    #[inline(always)]
    fn depth<Space: StateSpace>(
        &mut self,
        space: &Space,
        state: &Space::State,
        nodes: usize,
    ) -> Option<&mut u8> {
        let (_, number) = space.numbering(state)?;
        let page = number / PAGE as u64;
        if page != self.latest.0 {
            let known = self.directory.get(&page).copied();
            self.latest = (page, known.or_else(|| self.add(page, nodes))?);
        }
        Some(&mut self.depths[self.latest.1 + number as usize % PAGE])
    }

    #[inline(never)]
    fn add(&mut self, page: u64, nodes: usize) -> Option<usize> {
        let start = self.depths.len();
        if start >= self.most_bytes.min(FREE_BYTES + BYTES_PER_NODE * nodes) {
            return None;
        }
        self.depths.resize(start + PAGE, UNMET);
        self.directory.insert(page, start);
        Some(start)
    }
}

impl HashedDepths {
    #[inline]
    fn try_lower<State: Eq + std::hash::Hash>(
        &mut self,
        state: &State,
        depth: u32,
        states: &[State],
    ) -> bool {
        let entry = self.index.entry(state, states);
        if let Entry::Occupied(known) = &entry {
            let known_depth = &mut self.depths[*known.get() as usize];
            if *known_depth <= depth {
                return false;
            }
            *known_depth = SUPERSEDED;
        }
        entry.insert(self.depths.len() as Node);
        self.depths.push(depth);
        true
    }
}
