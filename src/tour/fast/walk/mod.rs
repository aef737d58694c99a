//! The *walker*, which makes many first descents at once. A *walk* is one first descent: it always
//! takes the best move, until no move is left.
//!
//! A move takes a few dozen instructions, but it must wait for the move before it. So a thread
//! keeps several walks in progress, each in a *lane*. The thread moves the lanes in turn, and the
//! processor overlaps their moves. Lanes are independent, and may hold different boards.
//!
//! There are two walkers. [`bytes`] keeps a byte for each square, and serves every rule and piece
//! on every processor. `bits` keeps a bit for each square. It is faster for most greedy knights,
//! but needs AVX2 or AVX-512.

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
pub use job::{Descent, LastCall, Walk};
pub use phases::Phases;
pub use processor::Processor;
pub use style::Style;

/// Makes the first descent of each of `count` walks. They belong to this many `setups`, and their
/// [`phases`] have these `styles`.
pub fn descend<'a>(
    walks: impl Iterator<Item = Walk<'a>>,
    count: usize,
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))] setups: usize,
    styles: &[Style],
    processor: Processor,
    ended: &mut dyn FnMut(&Walk, Descent),
) {
    #[cfg(target_arch = "x86_64")]
    if let [style] = styles
        && bits::is_faster(count, setups, style, processor)
    {
        return bits::walk_all(walks, count, style, processor, ended);
    }
    bytes::walk_all(walks, count, styles, processor, ended);
}
