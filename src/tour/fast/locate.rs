//! Finds the path on which a search was cut off. The search must not prune.

use super::count::PathCounter;
use super::stack::CallStack;

/// Takes a search from its first call to the point where it needs more than `limit` calls. The
/// search must neither find a tour nor end before that point.
///
/// This is the plain search, except that a subtree which ends before that point is skipped whole.
pub fn advance_to_cutoff(stack: &mut CallStack<()>, limit: u64, counter: &mut PathCounter) {
    let mut calls_left = limit - 1;
    // A first child is entered without counting its subtree. Otherwise a long descent would count
    // at every step.
    let mut is_first_child = true;
    loop {
        let Some(child) = stack.next_child() else {
            stack.pop();
            is_first_child = false;
            continue;
        };
        if calls_left == 0 {
            return;
        }
        if !is_first_child {
            let cell = stack.top().cell;
            let size = counter.paths(stack.position, cell, 1 << child.move_index, calls_left);
            if size <= calls_left {
                calls_left -= size;
                continue;
            }
        }
        stack.position.enter(child.node.here);
        stack.push(&child.node);
        calls_left -= 1;
        is_first_child = true;
    }
}
