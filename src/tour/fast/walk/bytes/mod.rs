//! The walker of bytes. It keeps a grid of degrees, with a byte for each square.
//!
//! A move reads the cells of the targets, lowers their degrees, and goes to the best target. The
//! leading keys of a rule are packed into one word ([`packing`]). If a knight's rule has no other
//! keys, a move is one minimum ([`fused`]). Any other move is made in [`stages`], which also
//! evaluate the [`later`] keys.
//!
//! A move checks no bounds. Two types make that safe. A `WalkState` keeps the grid on which it
//! began. `Lanes` accepts only walks that were prepared for the style of those lanes.
#![expect(unsafe_code, reason = "bounds checks would be a third of a move")]

mod fused;
mod lane;
mod lanes;
mod later;
mod packing;
mod pipeline;
mod resumable;
mod stages;
mod state;
mod targets;

pub use pipeline::walk_all;
pub use resumable::{GreedyWalk, Walker};
