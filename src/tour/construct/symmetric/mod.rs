//! Tours that a rotation or a reflection of the board maps to themselves.

mod group;
mod quotient;

pub use group::{Action, Group};
pub use quotient::{Quotient, TOO_FEW_SQUARES};

use super::exhaustive::{Exhaustive, Finding};
use crate::board::Square;
use crate::seed::{Seed, Stream};

/// The steps of an attempt for each edge of its graph.
const STEPS_PER_EDGE: u64 = 200;

/// Searches the `quotients` in turn for a tour, for about `cutoff` steps in all.
///
/// The exhaustive search ignores parity. So it is restarted until its cycle has an odd number of
/// odd edges. See `Graph::has_parity`.
pub fn search(quotients: &[Quotient], cutoff: u64) -> Option<Vec<Square>> {
    let mut steps_left = cutoff;
    for (attempt, quotient) in (0..).zip(quotients.iter().cycle()) {
        let steps = steps_left.min(STEPS_PER_EDGE * quotient.graph.all_edges().count() as u64);
        if steps == 0 {
            break;
        }
        steps_left -= steps;
        if let Some(tour) = search_once(quotient, Seed::new(attempt).stream(), steps) {
            return Some(tour);
        }
    }
    None
}

/// One attempt of about `steps` steps. It fails also if the cycle has the wrong parity.
fn search_once(quotient: &Quotient, mut stream: Stream, steps: u64) -> Option<Vec<Square>> {
    let mut graph = quotient.graph.clone();
    let odd_edges = Vec::from_iter(graph.all_edges().filter(|(_, edge)| edge.is_odd));
    if !odd_edges.is_empty() && !odd_edges.iter().any(|(_, edge)| edge.is_forced) {
        // Odd edges may be so few that a search would seldom take one.
        let &(from, edge) = stream.choose(&odd_edges);
        graph.force_edge(from, edge);
    }
    let graph = graph.without_parallel_edges().propagated()?;
    let mut search = Exhaustive::of_graph(&graph, stream);
    let Finding::Tour(_) = search.attempt(steps) else {
        return None;
    };
    let mut cycle = Vec::from_iter(graph.all_edges());
    cycle.retain(|(from, edge)| search.joins(*from, edge.to));
    let odd_count = cycle.iter().filter(|(_, edge)| edge.is_odd).count();
    if graph.has_parity && odd_count.is_multiple_of(2) {
        return None;
    }
    quotient
        .tours(cycle.iter().map(|(_, edge)| edge.label))
        .pop()
}
