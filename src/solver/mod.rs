//! A tour from any square, or the reason that none exists.

mod obstacle;
mod reasonable;

pub use obstacle::Obstacle;
pub use reasonable::Reasonable;
