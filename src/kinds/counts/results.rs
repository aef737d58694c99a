//! The results of a count experiment, as plain data, and its files summary.csv, runs.csv and
//! b-file.txt.

use serde::Serialize;

use super::plan::CountPlan;
use super::runs::CountRuns;
use crate::lab::{Error, Plan, RunSlice, StoredRuns};
use crate::render::board::counts;
use crate::render::escape;
use crate::render::number::grouped;
use crate::render::table::{Cell, columns, format};
use crate::render::words::{self, Progress};
use crate::tour::count::{BigUint, Question, Subject, Total};

/// What a count experiment shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// A row for each board, in plan order.
    pub summary: Vec<Row>,
    #[serde(skip)]
    pub(super) progress: Progress,
}

columns! {
    /// The counts of one board, each as a string of digits. An unfinished board has none.
    pub struct Row(question: &Question, total: Option<&Total>) {
        /// The board.
        board: String = question.graph.board().to_string() => format::text;
        /// The rows of the board.
        rows: u32 = question.graph.board().rows() => format::plain;
        /// The columns of the board.
        cols: u32 = question.graph.board().cols() => format::plain;
        /// The number of tours. A tour and its reverse count as two.
        directed: Option<String> = number(total, "directed") => digits;
        /// The number of tours, if a tour and its reverse count as one. It is absent if a start or
        /// an end is given.
        undirected: Option<String> = number(total, "undirected") => digits;
        /// With `classes`: the number of tours, if a tour and its rotations, reflections and
        /// reversals count as one.
        classes: Option<String> = number(total, "classes") => digits;
        /// With `tree`: the calls of a backtracking search that tries every path.
        calls: Option<String> = number(total, "calls") => digits;
        /// With `tree` and no start: the number of paths of two squares or more. A path and its
        /// reverse count as one.
        paths: Option<String> = paths(question, total) => digits;
    }
}

/// The digits of the count that `total` calls `name`.
fn number(total: Option<&Total>, name: &str) -> Option<String> {
    let (_, count) = total?
        .named()
        .into_iter()
        .find(|(known, _)| *known == name)?;
    Some(count.to_string())
}

/// The number of undirected paths of two squares or more, if `total` counts calls from every start.
fn paths(question: &Question, total: Option<&Total>) -> Option<String> {
    if let Total::Calls(calls) = total?
        && question.constraints.prefix.is_empty()
    {
        // Each call is a directed path, and there is one path of a single square for each square.
        let squares = question.graph.board().square_count();
        return Some(((calls - squares) / 2u8).to_string());
    }
    None
}

/// Says in words what `plan` counts.
pub fn note(plan: &CountPlan) -> String {
    let first = &plan.questions[0];
    let mut note = counts::note_on(&plan.questions);
    if first.subject == Subject::Calls && first.constraints.prefix.is_empty() {
        note += " A path has two squares or more, and counts once for both directions.";
    }
    note
}

fn digits(count: Option<String>) -> Cell {
    Cell::maybe(count, |count| Cell::number(&count, grouped(&count)))
}

impl Row {
    /// The name and the digits of the row's main count, which the chart and the b-file show.
    ///
    /// This is the last column that has a count.
    pub(super) fn headline(&self) -> Option<(&'static str, &str)> {
        let counts = [
            ("paths", &self.paths),
            ("calls", &self.calls),
            ("classes", &self.classes),
            ("undirected tours", &self.undirected),
            ("directed tours", &self.directed),
        ];
        counts
            .into_iter()
            .find_map(|(name, count)| Some((name, count.as_deref()?)))
    }
}

impl Results {
    /// Adds up the stored shares, and lists them in runs.csv.
    pub(super) fn read(plan: &CountPlan, stored: &mut StoredRuns) -> Result<Self, Error> {
        let runs = CountRuns::new(plan);
        // For each board, the sum of each of its terms.
        let mut sums = vec![Vec::new(); plan.questions.len()];
        let mut is_finished = vec![true; plan.questions.len()];
        let mut made = 0;
        let are_ascii = plan.boards().all(|board| board.to_string().is_ascii());
        let mark = escape::byte_order_mark(are_ascii);
        stored.read_and_list(
            &runs,
            &format!("{mark}board,term,share,shares,count\n"),
            |slice| run_lines(plan, &runs, slice),
            |slice| slice,
            |slice| {
                let (board_index, _) = runs.terms[slice.series];
                // Share 0 begins a new term.
                if slice.runs[0] == 0 {
                    sums[board_index].push(BigUint::ZERO);
                }
                for record in slice.records {
                    if let Some(digits) = record
                        && let Ok(count) = digits.parse::<BigUint>()
                    {
                        *sums[board_index].last_mut().expect("share 0 is first") += count;
                        made += 1;
                    } else {
                        is_finished[board_index] = false;
                    }
                }
            },
        )?;
        let mut summary = Vec::new();
        for (board_index, question) in plan.questions.iter().enumerate() {
            let total = is_finished[board_index].then(|| question.total(&sums[board_index]));
            summary.push(Row::new(question, total.as_ref()));
        }
        let missing = runs.run_count() - made;
        let progress = Progress { made, missing };
        Ok(Self { summary, progress })
    }

    /// The counts as a *b-file*, the format of the On-Line Encyclopedia of Integer Sequences.
    ///
    /// It has a line `n a(n)` for each board, up to the first unfinished board.
    pub(super) fn b_file(&self, plan: &CountPlan) -> String {
        let mut text = format!("# {}\n", note(plan));
        let first = first_index(plan);
        let finished = self.summary.iter().map_while(Row::headline);
        for (index, (name, count)) in (first..).zip(finished) {
            if index == first {
                let boards = words::boards_briefly(&Vec::from_iter(plan.boards().cloned()));
                let boards = escape::printable(&boards);
                text += &format!(
                    "# a(n) is the number of {name}. From a({first}) on, the boards are {boards}.\n"
                );
            }
            text += &format!("{index} {count}\n");
        }
        text
    }
}

/// The `n` of the first board in the b-file.
///
/// For 7x6, 7x8 and 7x10, for example, it is 3, because the growing side is `2n`.
fn first_index(plan: &CountPlan) -> u32 {
    let Some(sides) = plan.growing_sides() else {
        return 1;
    };
    let step = sides.get(1).map_or(1, |second| second - sides[0]);
    let has_equal_steps = sides.array_windows().all(|[a, b]| b - a == step);
    if has_equal_steps && sides[0].is_multiple_of(step) {
        return sides[0] / step;
    }
    1
}

/// A line of runs.csv for each run of `slice`.
fn run_lines(plan: &CountPlan, runs: &CountRuns, slice: &RunSlice<CountRuns>) -> Vec<u8> {
    let (board_index, term) = &runs.terms[slice.series];
    let board = plan.questions[*board_index].graph.board().to_string();
    let names = escape::leading_fields(&[&board, &term.to_string()]);
    let shares = runs.series()[slice.series].runs;
    let mut lines = Vec::new();
    for (share, count) in slice.finished() {
        lines.extend(&names);
        lines.extend(format!("{},{shares},{count}\n", share + 1).bytes());
    }
    lines
}
