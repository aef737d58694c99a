//! Exact answers about all the tours of a board: how many, which, and how likely.
//!
//! ```
//! use knightlab::board::{MoveGraph, Piece};
//! use knightlab::tour::Constraints;
//! use knightlab::tour::count::{self, Resources};
//!
//! let graph = MoveGraph::new("6".parse()?, Piece::knight());
//! let closed = Constraints { closed: true, ..Constraints::default() };
//! let tours = count::tours(&graph, &closed, &Resources::with_memory(100)).unwrap();
//! assert_eq!(tours.undirected, Some(9_862u32.into()));
//! # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
//! ```
//!
//! Counting is frontier-based dynamic programming, the transfer-matrix method of Knuth's SIMPATH
//! and DYNAHAM. First `construct::graph` turns the question into one about the cycles of a graph.
//! Then the vertices are finished one at a time. The edges taken so far form paths. Later edges
//! depend only on the degrees of the unfinished vertices, and on which path ends belong together.
//!
//! | word | meaning |
//! |---|---|
//! | frontier | The vertices that have some decided edges, but are not finished |
//! | pattern | A degree of 0, 1 or 2 for each vertex of a frontier |
//! | end | A vertex of degree 1, where a path ends |
//! | matching | A division of the ends into pairs, with one pair for each path |
//! | state | A pattern together with a matching of its ends |
//! | ways | The number of sets of edges that lead to a state |
//! | layer | The ways of all the states of one frontier |
//! | limb | One 32-bit digit of a long number |
//! | sweep | One pass through all the vertices, which computes each layer from an earlier layer |
//! | survey | A cheap first pass, which finds the patterns that can occur. These are *live* |
//!
//! | file | job |
//! |---|---|
//! | `question` | Combines the counts of terms into an answer, by Burnside's lemma for symmetry |
//! | `term` | Turns one term into a graph |
//! | `range` | Counts the boards of a range in one sweep |
//! | `parts`, `split` | Make a count in parts, if it does not fit the memory |
//! | `order` | Chooses the order of the vertices |
//! | `layout` | Lays out the steps of a sweep |
//! | `frontier`, `link` | Number the patterns of degrees, and follow them from step to step |
//! | `matchings` | Numbers the pairings of ends |
//! | `survey` | Finds the patterns that can occur, and so the memory |
//! | `sweep`, `gather`, `layers` | Count step by step, make one step, and hold the numbers |
//! | `trace` | Finds the cycle that has a given number |
//! | `sample`, `symmetric` | Draw tours at random, and list the symmetric ones |
//! | `list` | Enumerates tours by backtracking |
//! | `greedy` | Follows all the walks of a greedy rule |

mod frontier;
mod gather;
mod greedy;
mod layers;
mod layout;
mod link;
mod list;
mod matchings;
mod order;
mod parts;
mod question;
mod range;
mod resources;
mod sample;
mod split;
mod survey;
mod sweep;
mod symmetric;
mod term;
#[cfg(test)]
mod tests;
mod trace;

pub use greedy::{Greedy, MAX_GREEDY_SQUARES};
pub use list::list;
pub use num_bigint::BigUint;
pub use parts::Shares;
pub use question::{Count, Question, Subject, Total, answer_each};
pub use range::count_each;
pub use resources::{MAX_SQUARES, Resources, TooLarge};
pub use sample::Sampler;
pub use symmetric::{SymmetricTours, symmetric_tour};
pub use term::{Term, obstacle};

use super::Constraints;
use super::construct::graph::Graph;
use crate::board::{MoveGraph, Square};
use layers::Keep;
use sweep::Sweep;
use term::Selection;

/// Counts the tours that meet `constraints`. Open tours include those that could close.
///
/// A [`Question`] can also ask about symmetry.
pub fn tours(
    graph: &MoveGraph,
    constraints: &Constraints,
    resources: &Resources,
) -> Result<Count, TooLarge> {
    let term = Term {
        graph,
        constraints,
        selection: Selection::Tours,
    };
    let cycles = term.count(resources)?;
    Ok(Count::of_cycles(cycles, graph, constraints))
}

/// The directed tours from each place of the board, row by row. The constraints' prefix is ignored.
pub fn by_start(
    graph: &MoveGraph,
    constraints: &Constraints,
    resources: &Resources,
) -> Result<Vec<BigUint>, TooLarge> {
    let question = Question {
        graph: graph.clone(),
        constraints: constraints.clone(),
        subject: Subject::ALL_TOURS,
    };
    question.by_start(resources)
}

/// The calls of a backtracking search that never stops: one for the last square of `prefix`, and
/// one for each path that goes on from there. Without a prefix, the sum over all starts.
pub fn calls(
    graph: &MoveGraph,
    prefix: &[Square],
    resources: &Resources,
) -> Result<BigUint, TooLarge> {
    let question = Question {
        graph: graph.clone(),
        constraints: Constraints::default().after(prefix),
        subject: Subject::Calls,
    };
    Ok(question.answer(resources)?.directed().clone())
}

/// Counts the paths from `root` along `edges`. An edge is a pair of indices into `squares`.
///
/// The order of `squares` is a first guess at a good order for the sweep.
pub(super) fn paths_along(
    squares: Vec<Square>,
    edges: &[(usize, usize)],
    root: Square,
    resources: &Resources,
) -> Result<BigUint, TooLarge> {
    let graph = Graph::of_paths_along(squares, edges, root);
    Sweep::of(&graph, Keep::Last, resources)?.count(resources)
}
