//! Tours and move graphs in a sentence or two.

use crate::board::{Board, MoveGraph, SymmetryKind};
use crate::render::escape;
use crate::render::number::{counted, grouped};
use crate::render::words::when;
use crate::tour::construct::{Failure, MAX_SEARCHED_SQUARES, Reasonable, Route};
use crate::tour::{Constraints, Record};

/// The board's name. Its rows and columns are spelt out wherever people could swap them.
pub fn board(board: &Board) -> String {
    let name = escape::printable(&board.to_string());
    let rows = counted(board.rows().into(), "row");
    let cols = counted(board.cols().into(), "column");
    match (board.area() - board.square_count()) as u64 {
        0 if board.rows() == board.cols() => name,
        0 => format!("{name} ({rows}, {cols})"),
        holes => format!("{name} ({rows}, {cols}, {})", counted(holes, "hole")),
    }
}

/// What `route` is, and where it starts and ends.
pub fn route(route: &Route) -> String {
    route_with(route, None)
}

/// Like [`route`], and names the route's kind of symmetry, if it has one.
pub fn route_with(route: &Route, symmetric: Option<SymmetryKind>) -> String {
    let graph = route.graph();
    let visited = grouped(route.square_count());
    let piece = graph.piece().noun();
    let name = board(graph.board());
    let what = if !route.is_tour() {
        let all = grouped(graph.board().square_count());
        format!("A {piece}'s route over {visited} of the {all} squares of {name}")
    } else if route.is_closed() {
        format!("A closed {piece}'s tour of {name}")
    } else {
        format!("An open {piece}'s tour of {name}")
    };
    let symmetry = symmetry(symmetric);
    format!(
        "{what}{symmetry}, from {} to {}.",
        route.start(),
        route.end()
    )
}

/// Where a tour must begin and end, such as ` from (1,1) to (2,3)`. The words begin with a space.
pub fn ends(constraints: &Constraints) -> String {
    let from = match &constraints.prefix[..] {
        [] => String::new(),
        [start] => format!(" from {start}"),
        all @ [start, .., head] => format!(
            " from {start} by the {} given squares up to {head}",
            all.len()
        ),
    };
    match constraints.end {
        Some(end) if constraints.prefix.len() > 1 => format!("{from} and on to {end}"),
        Some(end) => format!("{from} to {end}"),
        None => from,
    }
}

/// The symmetry that a tour must have, if any. The words begin with a space.
pub fn symmetry(kind: Option<SymmetryKind>) -> String {
    kind.map_or(String::new(), |kind| {
        format!(" with {} symmetry", kind.name())
    })
}

/// Why the solver gave no tour of `graph` that meets `constraints`, within `cutoff` steps.
pub fn failure(
    graph: &MoveGraph,
    constraints: &Constraints,
    symmetric: Option<SymmetryKind>,
    cutoff: u64,
    failure: &Failure,
) -> String {
    let closed = when(constraints.closed, "closed ");
    let tour = format!("{closed}tour{}", symmetry(symmetric));
    let piece = graph.piece().noun();
    let name = board(graph.board());
    let place = format!("for the {piece} on {name}{}", ends(constraints));
    match failure {
        Failure::Impossible(obstacle) => format!("No {tour} exists {place}: {obstacle}."),
        Failure::Cutoff => format!(
            "No tour was found within the limit of {}. There may still be a {tour} {place}.",
            counted(cutoff, "step")
        ),
        Failure::TooLarge => format!("{} is too large: {failure}", graph.board()),
    }
}

/// How a run of the heuristic called `name` ended.
pub fn run(name: &str, record: Record) -> String {
    let name = escape::printable(name);
    let calls = counted(record.calls, "call");
    format!("{name}: {} after {calls}.", record.outcome)
}

/// The size of `graph` and its degrees, in two lines.
pub fn graph(graph: &MoveGraph) -> [String; 2] {
    // Each edge has two ends.
    let mut ends = 0;
    let mut degrees = Vec::new();
    for (degree, count) in graph.degree_counts() {
        ends += degree as u64 * count;
        degrees.push(format!("{} of degree {degree}", grouped(count)));
    }
    let piece = graph.piece().noun();
    let name = board(graph.board());
    let squares = counted(graph.board().square_count() as u64, "square");
    let edges = counted(ends / 2, "edge");
    [
        format!("The {piece}'s move graph on {name}: {squares}, {edges}."),
        format!("Squares: {}.", degrees.join(", ")),
    ]
}

/// What is known about the tours of `graph` without a search, unless it is too large to survey.
pub fn prospects(graph: &MoveGraph) -> Option<String> {
    let is_small = graph.board().area() <= MAX_SEARCHED_SQUARES;
    if !is_small && !Reasonable::is_exact(graph) {
        return None;
    }
    let reasonable = Reasonable::new(graph);
    let starts = format!("Reasonable squares: {}.", grouped(reasonable.count()));
    let obstacle_to_any_tour = reasonable.obstacle_from(reasonable.first());
    Some(
        match (obstacle_to_any_tour, reasonable.obstacle_to_closing()) {
            (Some(obstacle), _) => format!("No tour exists: {obstacle}."),
            (None, Some(obstacle)) => format!("{starts} No closed tour exists: {obstacle}."),
            (None, None) => starts,
        },
    )
}
