//! The table in Wildenberg's layout: a row per board, and failures and average per heuristic.
//!
//! A greedy run that finds a tour always makes the same number of calls. So for greedy runs, the
//! share solved replaces the average. If the mean failures per sweep would be a small fraction, the
//! table counts the failed runs instead.

use super::subject::Subject;
use crate::kinds::programs::report::{CLAIM_MARK, CLAIM_NOTE};
use crate::kinds::tours::analysis::{Failures, Figures, Measure};
use crate::kinds::tours::plan::{Calls, Starts};
use crate::render::number::{counted, grouped, significant};
use crate::render::table::{Cell, Column, Table, format};
use crate::render::words::when;

/// What a column shows of a heuristic.
#[derive(Clone, Copy)]
enum Shown {
    Measure(Measure),
    /// The failed runs, as in `3 of 200`.
    FailedRuns,
    /// The 95% interval of the share solved.
    Interval,
}

/// The table for people to read. Published figures stand in a row under the row of their board.
pub fn table(subject: Subject, boards: &[usize], heuristics: &[usize]) -> Table {
    let sources = subject.plan.sources();
    let columns = columns(subject, heuristics);
    // The column of starts is left out if it could only say 1.
    let leading = if has_one_start(subject) { 1 } else { 2 };
    let mut table = Table::headed(&["board"], &["starts"][..leading - 1]);
    for &(heuristic, shown) in &columns {
        let heading = match shown {
            Shown::Measure(measure) => heading(measure),
            Shown::FailedRuns => "failed",
            Shown::Interval => "95% interval",
        };
        table.add_group(subject.name(heuristic), &[heading]);
    }
    for &board in boards {
        let mut row = first_cells(subject, board)[..leading].to_vec();
        for &(heuristic, shown) in &columns {
            row.push(marked_cell(subject.summary.of(board, heuristic), shown));
        }
        table.push(row);
        for &source in &sources {
            let label = source.filter(|_| sources.len() > 1).unwrap_or("published");
            let mut row = [label, ""].map(Cell::text)[..leading].to_vec();
            let mut has_figures = false;
            for &(heuristic, shown) in &columns {
                let Shown::Measure(measure) = shown else {
                    row.push(Cell::text(""));
                    continue;
                };
                let value = published(subject, source, board, heuristic, measure);
                has_figures |= value.is_some();
                row.push(published_cell(measure, value));
            }
            if has_figures {
                table.push(row.into_iter().map(Cell::aside));
            }
        }
    }
    add_notes(&mut table, subject);
    let all = subject.board_count();
    let note = format!(
        "This shows {} of the {} boards; table.csv has all.",
        boards.len(),
        grouped(all)
    );
    table.note_if(boards.len() < all, &note);
    let shown = heuristics.len();
    let note = format!("This shows {shown} of the heuristics; table.csv has all.");
    table.note_if(shown < subject.protocol.heuristics.len(), &note);
    table
}

/// table.csv. It has exactly one row per board, so published figures get columns of their own.
pub fn csv(subject: Subject) -> Table {
    let measures = measures(subject);
    let sources = subject.plan.sources();
    let boards = 0..subject.board_count();
    let is_unfinished = subject.summary.missing() > 0;
    let mut table = Table::headed(&["board"], &["starts"]);
    for board in boards.clone() {
        table.push(first_cells(subject, board));
    }
    let mut add_column = |heading: String, cell: &dyn Fn(usize) -> Cell| {
        table.columns.push(Column::number(heading));
        for (board, row) in table.rows.iter_mut().enumerate() {
            row.push(cell(board));
        }
    };
    for heuristic in subject.all_heuristics() {
        let name = subject.name(heuristic);
        let figures = |board| subject.summary.of(board, heuristic);
        for &measure in &measures {
            let is_claim = subject.protocol.calls(heuristic) == Calls::Claimed
                && measure == Measure::MeanCalls;
            let heading = format!(
                "{name} {}{}",
                heading(measure),
                when(is_claim, " (its own claim)")
            );
            add_column(heading, &|board| our_cell(figures(board), measure));
        }
        for &source in &sources {
            for &measure in &measures {
                let value = |board| published(subject, source, board, heuristic, measure);
                if boards.clone().any(|board| value(board).is_some()) {
                    let source = source.unwrap_or("published");
                    let heading = format!("{name} {} ({source})", heading(measure));
                    add_column(heading, &|board| published_cell(measure, value(board)));
                }
            }
        }
        if is_unfinished {
            add_column(format!("{name} runs missing"), &|board| {
                Cell::count(figures(board).missing)
            });
        }
    }
    add_column("rows".into(), &|board| {
        Cell::text(subject.board(board).rows())
    });
    add_column("cols".into(), &|board| {
        Cell::text(subject.board(board).cols())
    });
    table
}

/// The number that `source` gives for a heuristic on a board.
pub fn published(
    subject: Subject,
    source: Option<&str>,
    board: usize,
    heuristic: usize,
    measure: Measure,
) -> Option<f64> {
    subject
        .plan
        .published
        .iter()
        .filter(|figure| {
            figure.board == board
                && figure.heuristic == heuristic
                && figure.source.as_deref() == source
        })
        .find_map(|figure| measure.published(figure))
}

pub fn heading(measure: Measure) -> &'static str {
    match measure {
        Measure::Failures => "failures",
        Measure::MeanCalls => "average",
        Measure::SuccessRate => "solved",
    }
}

/// A published number, with as many digits as its source gave.
pub fn published_cell(measure: Measure, value: Option<f64>) -> Cell {
    Cell::maybe(value, |value| match measure {
        Measure::SuccessRate => Cell::number(value, significant(100.0 * value, 6) + "%"),
        Measure::Failures | Measure::MeanCalls => Cell::number(value, grouped(value)),
    })
}

/// The failed runs, as in `3 of 200`.
pub fn failed_runs(failures: Failures) -> Cell {
    Cell::text(grouped(failures.count) + " of " + &grouped(failures.runs))
}

fn has_one_start(subject: Subject) -> bool {
    matches!(subject.protocol.starts, Starts::Corner | Starts::Random)
}

/// Whether the starts of some board are swept more than once.
fn has_repeats(subject: Subject) -> bool {
    subject
        .summary
        .figures()
        .iter()
        .any(|figures| figures.sweeps > 1 && figures.starts() > 0)
}

fn is_published(subject: Subject, measure: Measure) -> bool {
    subject
        .plan
        .published
        .iter()
        .any(|figure| measure.published(figure).is_some())
}

/// Whether the table counts the failures over all runs. Otherwise it gives them per sweep, as
/// published tables do.
fn counts_failures(subject: Subject) -> bool {
    let has_tiny_mean = subject
        .summary
        .figures()
        .iter()
        .filter_map(Figures::failures_per_sweep)
        .any(|mean| mean > 0.0 && mean < 0.5);
    !is_published(subject, Measure::Failures)
        && (has_tiny_mean || has_one_start(subject) && has_repeats(subject))
}

/// The columns after the board and its starts: the heuristic of each column, and what it shows.
fn columns(subject: Subject, heuristics: &[usize]) -> Vec<(usize, Shown)> {
    let mut usual = Vec::from_iter(measures(subject).into_iter().map(Shown::Measure));
    if counts_failures(subject) {
        usual[0] = Shown::FailedRuns;
    }
    let is_of_rates = !subject.backtracks()
        && has_one_start(subject)
        && !is_published(subject, Measure::Failures);
    let mut columns = Vec::new();
    for &heuristic in heuristics {
        let mut shown = usual.clone();
        if is_of_rates && subject.plan.has_chance(heuristic) {
            shown.push(Shown::Interval);
        } else if is_of_rates && subject.summary.of(0, heuristic).sweeps == 1 {
            // The failures of a single run would only repeat the share solved.
            shown.remove(0);
        }
        columns.extend(shown.into_iter().map(|shown| (heuristic, shown)));
    }
    columns
}

fn measures(subject: Subject) -> Vec<Measure> {
    if !subject.backtracks() {
        vec![Measure::Failures, Measure::SuccessRate]
    } else if is_published(subject, Measure::SuccessRate) {
        Measure::ALL.into()
    } else {
        vec![Measure::Failures, Measure::MeanCalls]
    }
}

fn first_cells(subject: Subject, board: usize) -> [Cell; 2] {
    let starts = subject.summary.starts(board);
    [Cell::text(subject.board(board)), Cell::count(starts)]
}

fn our_cell(figures: &Figures, measure: Measure) -> Cell {
    let calls = figures.solved;
    Cell::maybe(measure.ours(figures), |value| match measure {
        Measure::Failures => Cell::number(significant(value, 9), failures(value)),
        Measure::MeanCalls => Cell::number(format!("{calls:.2}"), grouped(calls)),
        Measure::SuccessRate => Cell::share(value),
    })
}

/// A cell of our results, with a mark if the calls are only claimed or some runs are missing.
fn marked_cell(figures: &Figures, shown: Shown) -> Cell {
    let mut cell = match shown {
        Shown::Measure(measure) => our_cell(figures, measure),
        Shown::FailedRuns => Cell::maybe(Failures::of([figures]), failed_runs),
        Shown::Interval => format::range(figures.interval()),
    };
    let is_average = matches!(shown, Shown::Measure(Measure::MeanCalls));
    if is_average && figures.calls == Calls::Claimed && figures.solved.weight() > 0 {
        cell.shown += CLAIM_MARK;
    }
    if !figures.is_finished() {
        cell.shown += "†";
    }
    cell
}

/// Formats a mean number of failures. It gets enough decimals not to look like a whole number,
/// unless it is one: 63.999 is not shown as 64.00.
fn failures(mean: f64) -> String {
    let mean = significant(mean, 12).parse().unwrap_or(mean);
    for places in 2..9 {
        let text = format!("{mean:.places$}");
        if text.parse::<f64>().is_ok_and(|shown| shown.fract() != 0.0) {
            return grouped(text);
        }
    }
    grouped(format!("{mean:.0}"))
}

fn add_notes(table: &mut Table, subject: Subject) {
    let note = "† This experiment is unfinished, and these figures lack some runs.";
    table.note_if(subject.summary.missing() > 0, note);
    if let Some(cutoff) = subject.summary.cutoff() {
        let cutoff = counted(cutoff, "call");
        let note = format!(
            "A run fails if it finds no tour within {cutoff}. An average is the mean \
                calls of the solved runs."
        );
        table.notes.push(note);
    }
    let note = "There is no cutoff, so a heuristic fails only from a start that has no tour. An \
        average is the mean calls of the solved runs.";
    table.note_if(subject.summary.is_uncut(), note);
    let note = "A run of a program fails if its verdict is not “valid”.";
    table.note_if(subject.has_programs(), note);
    table.note_if(subject.has_claims(), CLAIM_NOTE);
    table.notes.extend(subject.gaps());
    if counts_failures(subject) {
        let is_weighted = |figures| Failures::of([figures]).is_some_and(Failures::is_weighted);
        let note = "Mirror-image starts behave alike, so only one of each was run. The counts are of those runs.";
        table.note_if(subject.summary.figures().iter().any(is_weighted), note);
    } else {
        let note = "With several trials or move orders, failures are a mean: 30 failures in 10 \
            trials are shown as 3.";
        table.note_if(has_repeats(subject), note);
    }
    if let [Some(source)] = subject.plan.sources()[..] {
        table
            .notes
            .push(format!("Published figures are from {source}."));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_of_failures_is_never_rounded_to_a_whole_number() {
        let shown = [0.0, 0.0004, 1.955, 63.999, 1200.0].map(failures);
        assert_eq!(shown, ["0", "0.0004", "1.96", "63.999", "1,200"]);
    }
}
