//! The search tree: every node stored, with its parent, and the index that finds one by its state.

use std::hash::{BuildHasher, Hash};
use std::ops::ControlFlow;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::problem::{Counters, Expansion, Found, Limit, Limits, Outcome, StateSpace};

/// A node's place in the order of storing. The start is 0.
pub type Node = u32;

/// The memory for a node apart from its state: a parent, a depth, and entries in the index and the
/// frontier.
const BYTES_BESIDE_STATE: u64 = 24;

/// Why a search stops, and at which goal.
#[derive(Clone, Copy)]
pub enum Stop {
    Goal(Node),
    Cutoff(Limit),
    Exhausted,
}

pub struct SearchTree<State> {
    pub states: Vec<State>,
    pub parents: Vec<Node>,
    pub counters: Counters,
    cutoff: u64,
    capacity: usize,
}

impl<State: Copy> SearchTree<State> {
    pub fn new(start: State, limits: Limits) -> Self {
        let bytes = limits.megabytes.saturating_mul(1 << 20);
        let nodes = bytes / (size_of::<State>() as u64 + BYTES_BESIDE_STATE);
        Self {
            states: vec![start],
            parents: vec![0],
            counters: Counters::default(),
            cutoff: limits.cutoff,
            // Vectors grow by doubling, so only a power of two bounds what they reserve.
            capacity: 1 << nodes.clamp(1, 1 << 31).ilog2(),
        }
    }

    /// Counts an expansion, and gives the state to expand. Now and then it reports `lower_bound`.
    #[inline]
    pub fn expand(
        &mut self,
        space: &impl StateSpace<State = State>,
        node: Node,
        estimate: Option<u32>,
        lower_bound: u32,
    ) -> Result<State, Stop> {
        if self.counters.expanded.is_multiple_of(256) {
            space.observe(self.work(), lower_bound);
        }
        if self.counters.expanded == self.cutoff {
            return Err(Stop::Cutoff(Limit::Nodes));
        }
        space.on_expand(Expansion {
            node: node as usize,
            estimate,
            counters: self.work(),
            states: &self.states,
            parents: &self.parents,
        });
        self.counters.expanded += 1;
        Ok(self.states[node as usize])
    }

    #[inline]
    pub fn store(
        &mut self,
        space: &impl StateSpace<State = State>,
        state: State,
        parent: Node,
    ) -> Result<Node, Stop> {
        if self.states.len() == self.capacity {
            return Err(Stop::Cutoff(Limit::Memory));
        }
        space.on_store(&state);
        self.states.push(state);
        self.parents.push(parent);
        Ok(self.states.len() as Node - 1)
    }

    fn work(&self) -> Counters {
        let stored = self.states.len() as u64;
        Counters {
            stored,
            ..self.counters
        }
    }

    pub fn finish(self, stop: Stop, lower_bound: u32) -> Found<State> {
        let mut path = Vec::new();
        let outcome = match stop {
            Stop::Goal(goal) => {
                path = path_to(goal, &self.states, &self.parents, usize::MAX);
                Outcome::Solved
            }
            Stop::Cutoff(limit) => Outcome::Cutoff(limit),
            Stop::Exhausted => Outcome::Exhausted,
        };
        Found {
            outcome,
            path,
            lower_bound,
            counters: self.work(),
        }
    }
}

/// The states on the path from the start to `node`. Of a long path, only the last `most` are given.
pub fn path_to<State: Copy>(
    mut node: Node,
    states: &[State],
    parents: &[Node],
    most: usize,
) -> Vec<State> {
    let mut path = vec![states[node as usize]];
    while node != 0 && path.len() < most {
        node = parents[node as usize];
        path.push(states[node as usize]);
    }
    path.reverse();
    path
}

/// Finds nodes by their states. It holds only the nodes' numbers; the states stay in the tree.
#[derive(Default)]
pub struct StateIndex(HashTable<Node>);

impl StateIndex {
    /// The place of `state` in the index, whether taken or free.
    #[inline]
    pub fn entry<State: Eq + Hash>(&mut self, state: &State, states: &[State]) -> Entry<'_, Node> {
        let hash = |state: &State| FixedState::default().hash_one(state);
        self.0.entry(
            hash(state),
            |&node| states[node as usize] == *state,
            |&node| hash(&states[node as usize]),
        )
    }
}

/// Runs `visit` on each successor of `state`, until it gives a reason to stop.
#[inline]
pub fn each_successor<Space: StateSpace>(
    space: &Space,
    state: &Space::State,
    mut visit: impl FnMut(Space::State) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut result = Ok(());
    let _ = space.successors(state, |next| match visit(next) {
        Ok(()) => ControlFlow::Continue(()),
        stop => {
            result = stop;
            ControlFlow::Break(())
        }
    });
    result
}
