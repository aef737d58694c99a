//! Routes and move graphs for other programs to read, as CSV and JSON.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

use crate::board::{MoveGraph, Square};
use crate::render::words::shape_lines;
use crate::tour::construct::Route;
use crate::tour::{Outcome, Record};

/// Writes `step,row,col` for each square of `route`, from step 1.
pub fn route_csv(out: &mut dyn Write, route: &Route) -> io::Result<()> {
    let steps = route.squares().zip(1..);
    let rows = steps.map(|(square, step)| [step, square.row, square.col]);
    csv(out, "step,row,col", rows)
}

/// Writes `row,col,degree` for each square of the board.
pub fn graph_csv(out: &mut dyn Write, graph: &MoveGraph) -> io::Result<()> {
    let row = |square: Square| [square.row, square.col, graph.degree(square) as u32];
    csv(out, "row,col,degree", graph.board().squares().map(row))
}

/// Writes rows of three numbers. Numbers need no quoting, and a general CSV writer would take most
/// of the command's time.
fn csv(
    out: &mut dyn Write,
    heading: &str,
    mut rows: impl Iterator<Item = [u32; 3]>,
) -> io::Result<()> {
    let mut out = buffered(out);
    let mut buffer = itoa::Buffer::new();
    writeln!(out, "{heading}")?;
    rows.try_for_each(|row| {
        for (number, end) in row.into_iter().zip(b",,\n") {
            out.write_all(buffer.format(number).as_bytes())?;
            out.write_all(&[*end])?;
        }
        io::Result::Ok(())
    })?;
    out.flush()
}

/// Writes `route` as one object. The `record` is that of the heuristic's run, if one made it.
pub fn route_json(out: &mut dyn Write, route: &Route, record: Option<Record>) -> io::Result<()> {
    #[derive(Serialize)]
    struct Object<S> {
        #[serde(flatten)]
        graph: GraphFields,
        outcome: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        calls: Option<u64>,
        closed: bool,
        squares: S,
    }
    let outcome = record.map_or(Outcome::Solved, |record| record.outcome);
    let object = Object {
        graph: GraphFields::of(route.graph()),
        outcome: outcome.name(),
        calls: record.map(|record| record.calls),
        closed: route.is_closed(),
        squares: Streamed(|| route.squares().map(pair)),
    };
    json(out, &object)
}

/// Writes `graph` as one object, with the degree and the neighbours of each square.
pub fn graph_json(out: &mut dyn Write, graph: &MoveGraph) -> io::Result<()> {
    #[derive(Serialize)]
    struct Object<S> {
        #[serde(flatten)]
        graph: GraphFields,
        squares: S,
    }
    #[derive(Serialize)]
    struct Entry<N> {
        square: [u32; 2],
        degree: usize,
        neighbours: N,
    }
    let entry = |square| Entry {
        square: pair(square),
        degree: graph.degree(square),
        neighbours: Streamed(move || graph.neighbours(square).map(pair)),
    };
    let squares = Streamed(|| graph.board().squares().map(entry));
    let graph = GraphFields::of(graph);
    json(out, &Object { graph, squares })
}

/// The board and the piece, which a reader needs to check the rest of a JSON object.
#[derive(Serialize)]
pub(super) struct GraphFields {
    board: String,
    rows: u32,
    cols: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<Vec<String>>,
    piece: String,
}

impl GraphFields {
    pub(super) fn of(graph: &MoveGraph) -> Self {
        let board = graph.board();
        Self {
            board: board.to_string(),
            rows: board.rows(),
            cols: board.cols(),
            shape: (!board.is_rectangle()).then(|| shape_lines(board, '.', '#')),
            piece: graph.piece().to_string(),
        }
    }
}

/// A list that is serialised item by item, and never held in memory. `F` makes its iterator.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub(crate) fn pair(square: Square) -> [u32; 2] {
    [square.row, square.col]
}

pub(super) fn json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut out = buffered(out);
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// A buffer of a known type, so that a write of a few bytes is not a dynamic call.
pub(super) fn buffered(out: &mut dyn Write) -> BufWriter<&mut dyn Write> {
    BufWriter::with_capacity(1 << 16, out)
}
