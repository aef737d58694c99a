//! Tour experiments: heuristics that search for tours.

pub mod analysis;
pub mod plan;
pub mod report;
