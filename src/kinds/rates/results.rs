//! The results of a rate experiment, as plain data, and its files summary.csv and runs.csv.

use serde::Serialize;

use super::analysis::{self, Decline};
use super::evidence::Evidence;
use super::measure::RowState;
use super::method::Method;
use super::plan::RatePlan;
use super::runs::Round;
use super::stopping::Decision;
use crate::kinds::tours::plan::{Protocol, Sweep};
use crate::lab::RunSlice;
use crate::render::escape;
use crate::render::table::{Cell, columns, format};
use crate::render::words::Progress;
use crate::stats::Interval;

/// What a rate experiment shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// A row for each board and heuristic, in plan order.
    pub summary: Vec<Row>,
    /// How fast each heuristic's rate falls with the board's area, where that is beyond chance.
    pub declines: Vec<Decline>,
    /// Why the figures should not be trusted, if they were stored by a faulty version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<&'static str>,
    #[serde(skip)]
    pub(super) progress: Progress,
}

/// Why a row has no more runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The row's interval is as narrow as the user asked.
    Precise,
    /// It is proved that no tour begins where the row's walks start.
    Impossible,
    /// More runs would pass the limit on moves or on runs, or the rate is too small to estimate.
    Limit,
    /// Some runs have yet to be made.
    Unfinished,
}

impl Ending {
    fn of(decision: Decision) -> Self {
        match decision {
            Decision::Precise(_) => Self::Precise,
            Decision::Impossible => Self::Impossible,
            Decision::Limit(_) => Self::Limit,
            Decision::Wants(_) => Self::Unfinished,
        }
    }
}

columns! {
    /// The success rate of one heuristic on one board.
    pub struct Row(protocol: &Protocol, sweep: &Sweep, evidence: &Evidence, decision: Decision) {
        /// The board, with its piece if there are several.
        board: String = protocol.boards[sweep.board].to_string() => format::text;
        /// The heuristic's name.
        heuristic: String = protocol.name(sweep.heuristic).to_owned() => format::text;
        /// The estimated share of the walks that find a tour. It is absent unless it has the
        /// precision that you asked for.
        success_rate: Option<f64> = decision.rate() => scientific;
        /// The 95% interval of the success rate. If there is no estimate, these are bounds on that
        /// rate.
        interval as [ci_low, ci_high]: Option<Interval> = decision.interval() => scientific_ends;
        /// The number of moves in all walks of this row.
        moves: u64 = evidence.moves() as u64 => format::count;
        /// The number of squares of the board.
        squares: u64 = sweep.board().square_count() as u64 => format::count;
        /// The number of populations that splitting used.
        populations: u64 = evidence.splitting.checkpoint => format::count;
        /// Why the row has no more runs: `precise`, `impossible`, `limit` or `unfinished`.
        /// `impossible` means that no tour begins where the walks start. `limit` means that more
        /// runs would pass `max_moves` or 100,000 runs of a method, or that the rate is too small
        /// to estimate.
        ending: Ending = Ending::of(decision) => |ending| Cell::text(format!("{ending:?}").to_lowercase());
        /// The rows of the board.
        rows: u32 = sweep.board().rows() => format::plain;
        /// The columns of the board.
        cols: u32 = sweep.board().cols() => format::plain;
        /// `plain` or `splitting`: the method that gave the estimate.
        method: Option<Method> = decision.method() => |method| Cell::maybe(method, |method: Method| Cell::text(method.name()));
        /// The number of plain walks.
        plain_walks: u64 = (evidence.plain.plain_walks() + evidence.splitting.plain_walks()) as u64 => format::count;
        /// The estimated share of the walks that find no tour. It is absent if `success_rate` is
        /// absent.
        failure_rate: Option<f64> = decision.rate().map(|rate| 1.0 - rate) => scientific;
        /// The 95% interval of the failure rate. If there is no estimate, these are bounds on that
        /// rate.
        failure_interval as [failure_low, failure_high]: Option<Interval> = decision.interval().map(complement) => scientific_ends;
    }
}

impl Results {
    pub(super) fn new(
        plan: &RatePlan,
        rows: &[RowState],
        progress: Progress,
        warning: Option<&'static str>,
    ) -> Self {
        let protocol = plan.walks.protocol();
        let summary = rows
            .iter()
            .map(|row| Row::new(protocol, row.evidence.sweep, &row.evidence, row.decision));
        Self {
            summary: summary.collect(),
            declines: analysis::declines(plan, rows),
            warning,
            progress,
        }
    }
}

/// Turns an interval of the success rate into one of the failure rate.
fn complement(ends: Interval) -> Interval {
    Interval {
        low: 1.0 - ends.high,
        high: 1.0 - ends.low,
    }
}

fn scientific(rate: Option<f64>) -> Cell {
    Cell::maybe(rate, |rate| format::plain(format!("{rate:.6e}")))
}

fn scientific_ends(interval: Option<Interval>) -> [Cell; 2] {
    format::each_end(interval, scientific)
}

/// The first line of runs.csv.
pub fn runs_header(plan: &RatePlan) -> String {
    let mark = escape::byte_order_mark(plan.walks.protocol().has_ascii_names());
    format!(
        "{mark}board,heuristic,population,estimate,moves,plain_walks,plain_tours,rows,cols,method\n"
    )
}

/// A line of runs.csv for each finished run of `slice`.
pub fn run_lines(plan: &RatePlan, runs: &Round, slice: &RunSlice<Round>) -> Vec<u8> {
    let (sweep, method) = runs.sweep_and_method(slice.series);
    let protocol = plan.walks.protocol();
    let board = protocol.boards[sweep.board].to_string();
    let line_start = escape::leading_fields(&[&board, protocol.name(sweep.heuristic)]);
    let line_end = format!(
        "{},{},{}",
        sweep.board().rows(),
        sweep.board().cols(),
        method.name()
    );
    let mut lines = Vec::new();
    for (number, estimate) in slice.finished() {
        let figures = format!(
            "{},{:e},{},{},{},{line_end}\n",
            number + 1,
            estimate.rate,
            estimate.moves,
            estimate.plain_walks,
            estimate.plain_tours
        );
        lines.extend(&line_start);
        lines.extend(figures.bytes());
    }
    lines
}
