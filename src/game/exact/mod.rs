//! The default solver.

mod annealing;
mod branch_and_cut;
mod budget;
mod cuts;
mod deadline;
mod dual_bound;
mod edges;
mod graph;
mod itinerary;
mod priced_path;
mod relaxation;
mod relay;
mod simplex;
mod solver;

pub use priced_path::PricedPath;
pub use solver::solve;

#[cfg(test)]
mod tests;
