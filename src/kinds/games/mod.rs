//! Game experiments: searches that play the knight game.

pub mod analysis;
pub mod plan;
pub mod report;
