//! First descents under any rule, many at once.
//!
//! A move is a few dozen instructions, but each must wait for the one before. So a thread keeps
//! several walks in *lanes* and moves them in turn, and the processor overlaps them. Lanes are
//! independent, and may hold different boards.
//!
//! [`bytes`] serves every rule and piece on every processor. `bits` is faster still for most
//! greedy knights, where the processor allows it.

mod band;
#[cfg(target_arch = "x86_64")]
mod bits;
mod bytes;
mod input;
mod job;
mod phases;
#[cfg(target_arch = "x86_64")]
mod planes;
mod processor;
mod quarter;
mod style;
mod tables;
#[cfg(test)]
mod tests;
mod ties;
mod vector;

pub use bytes::{GreedyWalk, Walker};
pub use job::{Descent, End, Walk};
pub use phases::Phases;
pub use processor::Processor;
pub use style::Style;

/// Makes the first descent of each of `count` walks, whose [`phases`] have these `styles`.
pub fn descend<'a>(
    walks: impl Iterator<Item = Walk<'a>>,
    count: usize,
    styles: &[Style],
    processor: Processor,
    ended: &mut dyn FnMut(&Walk, Descent),
) {
    #[cfg(target_arch = "x86_64")]
    if let [style] = styles
        && bits::gains(count, style, processor)
    {
        return bits::walk_all(walks, count, style, processor, ended);
    }
    bytes::walk_all(walks, count, styles, processor, ended);
}
