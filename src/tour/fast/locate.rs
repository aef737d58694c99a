//! Where the piece stood when a search that does not prune was cut off.

use super::count::Counter;
use super::stack::CallStack;

/// Takes a search from its first call to the point where it needs more than `limit` calls. It must
/// neither find a tour nor end before that.
///
/// This is the plain search, except that a subtree which ends before that point is skipped whole.
pub fn advance_to_cutoff(stack: &mut CallStack<()>, limit: u64, counter: &mut Counter) {
    let mut room = limit - 1;
    // First children are entered uncounted, or a long descent would count at every step.
    let mut is_first_child = true;
    loop {
        let Some(child) = stack.next_child() else {
            stack.pop();
            is_first_child = false;
            continue;
        };
        if room == 0 {
            return;
        }
        if !is_first_child {
            let cell = stack.top().cell;
            let size = counter.paths(stack.position, cell, 1 << child.move_index, room);
            if size <= room {
                room -= size;
                continue;
            }
        }
        stack.position.enter(child.node.here);
        stack.push(&child.node);
        room -= 1;
        is_first_child = true;
    }
}
