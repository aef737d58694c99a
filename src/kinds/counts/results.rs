//! What a count experiment returns to its caller, and its files of data.

use serde::Serialize;

use super::plan::CountPlan;
use super::runs::Runs;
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
        /// The tours, with a tour and its reverse as two.
        directed: Option<String> = number(total, "directed") => digits;
        /// The tours, with a tour and its reverse as one. It is absent if a start or an end is given.
        undirected: Option<String> = number(total, "undirected") => digits;
        /// With `classes`: the tours, with rotations, reflections and reversals as one.
        classes: Option<String> = number(total, "classes") => digits;
        /// With `tree`: the calls of a search that never stops.
        calls: Option<String> = number(total, "calls") => digits;
        /// With `tree` and no start: the paths of two squares or more, with a path and its reverse as one.
        paths: Option<String> = total.and_then(|total| paths(question, total)) => digits;
    }
}

fn number(total: Option<&Total>, name: &str) -> Option<String> {
    let found = total?.named().into_iter().find(|named| named.0 == name);
    found.map(|(_, count)| count.to_string())
}

fn paths(question: &Question, total: &Total) -> Option<String> {
    let Total::Calls(calls) = total else {
        return None;
    };
    let squares = question.graph.board().square_count();
    (question.constraints.prefix.is_empty()).then(|| ((calls - squares) / 2u8).to_string())
}

/// What the counts of `plan` are.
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
    /// What its last count is a number of, and that count. The chart and the b-file show this one.
    pub(super) fn headline(&self) -> Option<(&'static str, &str)> {
        let counts = [
            ("paths", &self.paths),
            ("calls", &self.calls),
            ("classes", &self.classes),
            ("undirected tours", &self.undirected),
            ("directed tours", &self.directed),
        ];
        (counts.into_iter()).find_map(|(name, count)| Some((name, count.as_deref()?)))
    }
}

impl Results {
    /// Adds up the stored shares, and lists them in runs.csv.
    pub(super) fn read(plan: &CountPlan, stored: &mut StoredRuns) -> Result<Self, Error> {
        let runs = Runs::new(plan);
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
                let (place, _) = runs.terms[slice.series];
                if slice.runs[0] == 0 {
                    sums[place].push(BigUint::ZERO);
                }
                for record in slice.records {
                    let count = record.and_then(|digits| digits.parse::<BigUint>().ok());
                    is_finished[place] &= count.is_some();
                    made += u64::from(count.is_some());
                    *sums[place].last_mut().expect("share 0 is first") += count.unwrap_or_default();
                }
            },
        )?;
        let mut summary = Vec::new();
        for (place, question) in plan.questions.iter().enumerate() {
            let total = is_finished[place].then(|| question.total(&sums[place]));
            summary.push(Row::new(question, total.as_ref()));
        }
        let missing = runs.run_count() - made;
        let progress = Progress { made, missing };
        Ok(Self { summary, progress })
    }

    /// The sequence as the OEIS takes it: a line of `n a(n)` for each board, up to the first gap.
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

/// The `n` of the first board. On 7x6, 7x8 and 7x10, for example, it is 3, since their length is `2n`.
fn first_index(plan: &CountPlan) -> u32 {
    let Some(lengths) = plan.lengths() else {
        return 1;
    };
    let step = lengths.get(1).map_or(1, |second| second - lengths[0]);
    let is_even_paced = lengths.array_windows().all(|[a, b]| b - a == step);
    if is_even_paced && lengths[0].is_multiple_of(step) {
        return lengths[0] / step;
    }
    1
}

/// A line of runs.csv for each run of `slice`.
fn run_lines(plan: &CountPlan, runs: &Runs, slice: &RunSlice<Runs>) -> Vec<u8> {
    let (place, term) = &runs.terms[slice.series];
    let board = plan.questions[*place].graph.board().to_string();
    let names = escape::leading_fields(&[&board, &term.to_string()]);
    let shares = runs.series()[slice.series].runs;
    let mut lines = Vec::new();
    for (share, count) in slice.finished() {
        lines.extend(&names);
        lines.extend(format!("{},{shares},{count}\n", share + 1).bytes());
    }
    lines
}
