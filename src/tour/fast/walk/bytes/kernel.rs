//! What a set of instructions must provide to make one move.
#![expect(unsafe_code, reason = "bounds checks would be a third of a move")]

use crate::tour::fast::grid::TAKEN_BIT;
use crate::tour::fast::walk::style::MOVES;

/// The bit of a packed key that says that its square is taken.
pub const TAKEN_KEY: u32 = (TAKEN_BIT as u32) << 8;

/// The instructions that make one move.
pub trait Kernel {
    /// Takes the square at `cell`, lowers its neighbours, and chooses among them.
    ///
    /// Returns the least packed key in the low 16 bits, and the index of its move above them.
    ///
    /// # Safety
    ///
    /// `cell` must point at a square in a padded grid with this `layout`, and the processor
    /// must have the kernel's instructions.
    unsafe fn step(
        cell: *mut u8,
        layout: &Layout,
        ties: &u64,
        ranks: Option<&u64>,
        looks_ahead: bool,
    ) -> u32;

    /// Starts to bring `address` into the cache, if the processor can be told to.
    fn prefetch(_address: *const u64) {}
}

/// How the cells lie in memory.
#[derive(Default)]
pub struct Layout {
    pub offsets: [isize; MOVES],
    /// The offsets of the cells below and above.
    pub down: isize,
    pub up: isize,
}
