//! What a search is given, and what it gives back.

use std::hash::Hash;
use std::ops::{AddAssign, ControlFlow};

use serde::{Deserialize, Serialize};

/// A start, the steps that lead on from each state, and the goals.
pub trait StateSpace {
    /// Everything that the future depends on. Searches store millions, so keep it small.
    type State: Copy + Eq + Hash;

    /// Where every search begins.
    fn start(&self) -> Self::State;

    /// Whether a search may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` for each state one step from `state`, in a fixed order, until `visit` breaks.
    fn successors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// If the states can be numbered, how many numbers there are, and the number of `state`.
    ///
    /// The searches then look states up by number, which is fastest if a state's successors have
    /// numbers near its own. That changes their speed and nothing else.
    fn numbering(&self, _state: &Self::State) -> Option<(u64, u64)> {
        None
    }

    /// Called now and then with the search's work, and the lower bound that it has reached.
    fn observe(&self, _counters: Counters, _lower_bound: u32) {}

    /// Called for every node that is about to be expanded.
    fn on_expand(&self, _expansion: Expansion<Self::State>) {}

    /// Called for every successor that is stored as a node.
    fn on_store(&self, _state: &Self::State) {}
}

/// A node that is about to be expanded, in the tree of its search.
#[derive(Clone, Copy, Debug)]
pub struct Expansion<'a, State> {
    /// The node's place in the order of storing. The start is 0.
    pub node: usize,
    /// The estimate of A*'s heuristic for the node.
    pub estimate: Option<u32>,
    /// The work done before it.
    pub counters: Counters,
    /// The state of each node.
    pub states: &'a [State],
    /// The parent of each node. The start is its own parent.
    pub parents: &'a [u32],
}

/// When a search gives up. Both limits stop it at the same state on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// The most nodes to expand. A search is cut off only when it needs one more.
    pub cutoff: u64,
    /// The most memory to fill with nodes.
    pub megabytes: u64,
}

/// 20 million nodes and one gigabyte.
impl Default for Limits {
    fn default() -> Self {
        Self {
            cutoff: 20_000_000,
            megabytes: 1024,
        }
    }
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counters {
    /// Nodes whose successors were asked for. A goal is never expanded.
    pub expanded: u64,
    /// Successors generated, whether or not their states had been met before.
    pub generated: u64,
    /// The most nodes held in memory at once, the start included.
    pub stored: u64,
}

/// Adds the work of a later search, which reuses the memory of the earlier.
impl AddAssign for Counters {
    fn add_assign(&mut self, later: Self) {
        self.expanded += later.expanded;
        self.generated += later.generated;
        self.stored = self.stored.max(later.stored);
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It reached a goal.
    Solved,
    /// It reached one of its [`Limits`].
    Cutoff(Limit),
    /// No goal can be reached.
    Exhausted,
}

/// Which of the [`Limits`] stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// The number of nodes expanded.
    Nodes,
    /// The memory for the nodes stored.
    Memory,
    /// The user stopped waiting. Only a snapshot of a running search has this limit.
    Interrupt,
}

impl Outcome {
    /// `solved`, `cutoff` or `exhausted`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Cutoff(_) => "cutoff",
            Self::Exhausted => "exhausted",
        }
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found<State> {
    /// How it ended.
    pub outcome: Outcome,
    /// The states from the start to a goal, both included. Empty unless solved.
    pub path: Vec<State>,
    /// The search has proved that no path has fewer steps than this.
    pub lower_bound: u32,
    /// The work done.
    pub counters: Counters,
}
