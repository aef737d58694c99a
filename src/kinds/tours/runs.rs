//! The runs.csv of a tour experiment: a line for each run.

use crate::kinds::tours::plan::TourPlan;
use crate::lab::RunSlice;
use crate::render::escape;

/// The first line of the file.
pub fn header(plan: &TourPlan) -> String {
    let mark = escape::byte_order_mark(plan.protocol().has_ascii_names());
    format!("{mark}board,heuristic,move_order,row,col,trial,weight,outcome,calls,rows,cols\n")
}

/// A line for each finished run of `slice`. The runs of a program are in checks.csv instead.
///
/// There may be a hundred million lines, so the text that they share is formatted only once.
pub fn lines(plan: &TourPlan, slice: &RunSlice<TourPlan>) -> Vec<u8> {
    let protocol = plan.protocol();
    let sweep = &plan.sweeps()[slice.series];
    if protocol.is_program(sweep.heuristic) {
        return Vec::new();
    }
    let board = protocol.boards[sweep.board].to_string();
    let names = escape::leading_fields(&[&board, protocol.name(sweep.heuristic)]);
    let size = format!(",{},{}\n", sweep.board().rows(), sweep.board().cols());
    let mut lines = Vec::with_capacity(slice.runs.len() * (names.len() + size.len() + 40));
    let mut last_order = None;
    let mut order_text = String::new();
    let mut digits = itoa::Buffer::new();
    for (planned, record) in slice.finished() {
        let run = &planned.run;
        if last_order != Some(planned.order_number) {
            last_order = Some(planned.order_number);
            order_text = format!("{},", run.order);
        }
        lines.extend_from_slice(&names);
        lines.extend_from_slice(order_text.as_bytes());
        for number in [run.start.row, run.start.col, run.trial, planned.weight] {
            lines.extend_from_slice(digits.format(number).as_bytes());
            lines.push(b',');
        }
        lines.extend_from_slice(record.outcome.name().as_bytes());
        lines.push(b',');
        lines.extend_from_slice(digits.format(record.calls).as_bytes());
        lines.extend_from_slice(size.as_bytes());
    }
    lines
}
