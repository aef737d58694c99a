//! Every node that a search expands, in order, for comparing it with another program's.

use super::chase::{Landing, PawnSet};
use super::search::Expansion;
use crate::board::Square;

/// A node, as it is expanded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TracedNode {
    /// Its place in the order of expansion, from 1.
    pub order: u64,
    /// The `order` of its parent. The start has none.
    pub parent: Option<u64>,
    /// The turns that lead to it: its g.
    pub depth: u32,
    /// The estimate of A*'s heuristic for the node: its h.
    pub estimate: Option<u32>,
    /// Where each knight stands.
    pub knights: Vec<Square>,
    /// The pawns left, by their places in [`Game::pawns`](super::Game::pawns).
    pub pawns: Vec<usize>,
}

/// Calls a listener for each expansion of a search.
pub struct Tracer<'a> {
    listener: &'a mut dyn FnMut(&TracedNode),
    /// The order and the depth of each stored node, once it is expanded.
    expanded: Vec<(u64, u32)>,
}

impl<'a> Tracer<'a> {
    pub fn new(listener: &'a mut dyn FnMut(&TracedNode)) -> Self {
        Self {
            listener,
            expanded: Vec::new(),
        }
    }

    /// Notes that a node with these `knights` and pawns `left` is about to be expanded.
    #[inline(never)]
    pub fn expand<State>(
        &mut self,
        expansion: Expansion<State>,
        knights: impl Iterator<Item = Landing>,
        left: PawnSet,
    ) {
        let mut node = TracedNode {
            order: expansion.counters.expanded + 1,
            parent: None,
            depth: 0,
            estimate: expansion.estimate,
            knights: knights.map(|knight| knight.square).collect(),
            pawns: left.list().into_iter().map(usize::from).collect(),
        };
        if expansion.node > 0 {
            let (order, depth) = self.expanded[expansion.parents[expansion.node] as usize];
            node.parent = Some(order);
            node.depth = depth + 1;
        }
        self.expanded.resize(expansion.states.len(), (0, 0));
        self.expanded[expansion.node] = (node.order, node.depth);
        (self.listener)(&node);
    }
}
