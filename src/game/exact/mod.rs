//! The default solver: the shortest routes, and the proof that none are shorter.
//!
//! Among alternating pawns the game is a *generalised travelling salesman problem* (GTSP). Each
//! square that captures a pawn is a vertex, each pawn is a cluster of two vertices, and an edge
//! costs the knight's moves between its ends. A route is a path from the knight's start that visits
//! every cluster. A depot, which stands for both the start and the end, closes it into a tour.
//!
//! The formulation and the cuts follow Fischetti, Salazar González and Toth, "A branch-and-cut
//! algorithm for the symmetric generalized traveling salesman problem", Operations Research 45
//! (1997). Applegate, Bixby, Chvátal and Cook, *The Traveling Salesman Problem* (2006), explain the
//! methods for the plain problem.
//!
//! | file | method |
//! |---|---|
//! | `solver` | Raises a lower bound and shortens the routes until the two meet. Start here |
//! | `graph`, `edges` | The GTSP instance |
//! | `relaxation`, `dual_bound` | Its LP relaxation, and the formula on which every bound rests |
//! | `simplex`, `cuts` | The dual simplex method; separation of subtour, comb and {0, ½} inequalities |
//! | `branch_and_cut`, `branching`, `effort` | The exact method for one knight among alternating pawns |
//! | `relay` | Depth-first branch and bound, for several knights or fleeing pawns |
//! | `annealing` | Simulated annealing, for upper bounds |
//! | `priced_path` | The relaxation as a heuristic for A* and for `relay` |

mod annealing;
mod branch_and_cut;
mod branching;
mod budget;
mod cuts;
mod deadline;
mod dual_bound;
mod edges;
mod effort;
mod graph;
mod itinerary;
mod priced_path;
mod relaxation;
mod relay;
mod simplex;
mod solver;

pub use effort::needs_parity_cuts;
pub use priced_path::PricedPath;
pub use solver::solve;

#[cfg(test)]
mod tests;
