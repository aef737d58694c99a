//! Tours and move graphs in a sentence or two.

use crate::board::{Board, MoveGraph};
use crate::render::escape;
use crate::render::number::{counted, grouped};
use crate::solver::{MAX_SEARCHED_SQUARES, Reasonable, Route};
use crate::tour::Record;

/// The board's name with its rows and columns spelt out, since people swap them.
pub fn board(board: &Board) -> String {
    let holes = match board.area() - board.square_count() {
        0 => String::new(),
        holes => format!(", {}", counted(holes as u64, "hole")),
    };
    let (rows, cols) = (
        counted(board.rows().into(), "row"),
        counted(board.cols().into(), "column"),
    );
    format!(
        "{} ({rows}, {cols}{holes})",
        escape::printable(&board.to_string())
    )
}

/// What `route` is, and where it starts and ends.
pub fn route(route: &Route) -> String {
    let (graph, visited) = (route.graph(), grouped(route.square_count()));
    let (piece, name) = (graph.piece(), board(graph.board()));
    let what = match route.is_tour() {
        true if route.is_closed() => format!("A closed {piece}'s tour of {name}"),
        true => format!("An open {piece}'s tour of {name}"),
        false => {
            let all = grouped(graph.board().square_count());
            format!("A {piece}'s route over {visited} of the {all} squares of {name}")
        }
    };
    format!("{what}, from {} to {}.", route.start(), route.end())
}

/// How a run of the heuristic called `name` ended.
pub fn run(name: &str, record: Record) -> String {
    let (name, calls) = (escape::printable(name), counted(record.calls, "call"));
    format!("{name}: {} after {calls}.", record.outcome)
}

/// The size of `graph` and its degrees, in two lines.
pub fn graph(graph: &MoveGraph) -> [String; 2] {
    let counts = graph.degree_counts();
    let ends: u64 = counts
        .iter()
        .map(|(&degree, &count)| degree as u64 * count)
        .sum();
    let degrees = Vec::from_iter(
        counts
            .iter()
            .map(|(degree, count)| format!("{} of degree {degree}", grouped(count))),
    );
    let squares = counted(graph.board().square_count() as u64, "square");
    let (piece, name, edges) = (
        graph.piece(),
        board(graph.board()),
        counted(ends / 2, "edge"),
    );
    [
        format!("The {piece}'s move graph on {name}: {squares}, {edges}."),
        format!("Squares: {}.", degrees.join(", ")),
    ]
}

/// What is known about the tours of `graph` without a search, unless it is too large to survey.
pub fn prospects(graph: &MoveGraph) -> Option<String> {
    let is_small = graph.board().area() <= MAX_SEARCHED_SQUARES;
    let reasonable = (is_small || Reasonable::is_exact(graph)).then(|| Reasonable::new(graph))?;
    let starts = format!("Reasonable squares: {}.", grouped(reasonable.count()));
    Some(
        match (
            reasonable.obstacle_from(reasonable.first()),
            reasonable.obstacle_to_closing(),
        ) {
            (Some(obstacle), _) => format!("No tour exists: {obstacle}."),
            (None, Some(obstacle)) => format!("{starts} No closed tour exists: {obstacle}."),
            (None, None) => starts,
        },
    )
}
