//! A*'s waiting nodes: the least f = depth + estimate first, then the deepest, then the newest.
//!
//! It is a bucket queue (Dial, 1969) with a stack for each f and depth. Nodes with a large f, which
//! would need too many buckets, wait in a binary heap instead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Node;

/// The values of f below this have buckets.
const BUCKETED: u32 = 1024;

/// Marks the bottom of a stack.
const NONE: Node = Node::MAX;

/// A node, and its place in the order. The greatest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Waiting {
    pub f: Reverse<u32>,
    pub depth: u32,
    pub node: Node,
}

#[derive(Default)]
pub struct Frontier {
    /// For each f and depth the top of a stack.
    tops: Vec<Vec<Node>>,
    /// For each node the one below it in its stack.
    below: Vec<Node>,
    /// The stacks of every lower f are empty.
    least: usize,
    heap: BinaryHeap<Waiting>,
}

impl Frontier {
    /// Adds a node, which must be newer than all before it.
    #[inline(always)]
    pub fn push(&mut self, waiting: Waiting) {
        if waiting.f.0 >= BUCKETED {
            return self.heap.push(waiting);
        }
        let f = waiting.f.0 as usize;
        self.least = self.least.min(f);
        let tops = grow_to_index(&mut self.tops, f, Vec::new());
        let top = grow_to_index(tops, waiting.depth as usize, NONE);
        let below = std::mem::replace(top, waiting.node);
        // A node that was never pushed leaves a gap. Its entry is filled too, but is never read.
        while self.below.len() <= waiting.node as usize {
            self.below.push(below);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Waiting> {
        while let Some(tops) = self.tops.get_mut(self.least) {
            match tops.last_mut() {
                None => self.least += 1,
                Some(&mut NONE) => _ = tops.pop(),
                Some(top) => {
                    let node = std::mem::replace(top, self.below[*top as usize]);
                    let f = Reverse(self.least as u32);
                    let depth = tops.len() as u32 - 1;
                    return Some(Waiting { f, depth, node });
                }
            }
        }
        self.heap.pop()
    }
}

/// The item at `index`, after filling any gap up to it with `empty`.
#[inline]
fn grow_to_index<T: Clone>(items: &mut Vec<T>, index: usize, empty: T) -> &mut T {
    if items.len() <= index {
        items.resize(index + 1, empty);
    }
    &mut items[index]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    #[test]
    fn it_gives_nodes_in_the_order_of_a_plain_heap() {
        let mut stream = Seed::new(1).stream();
        let mut frontier = Frontier::default();
        let mut plain = BinaryHeap::new();
        for node in 0..20_000 {
            if stream.below(2) == 0 {
                assert_eq!(frontier.pop(), plain.pop());
            } else {
                let f = Reverse(BUCKETED - 4 + stream.below(7) as u32);
                let depth = stream.below(4) as u32;
                frontier.push(Waiting { f, depth, node });
                plain.push(Waiting { f, depth, node });
            }
        }
    }
}
