//! The table in Wildenberg's layout: a row per board, and failures and average per heuristic.
//!
//! A greedy run that solves a board always makes the same calls, so there the share solved takes
//! the place of the average. Where a mean number of failures per sweep would be a small fraction,
//! the failed runs are counted instead.

use super::subject::Subject;
use crate::kinds::tours::analysis::{Failures, Figures, Measure};
use crate::kinds::tours::plan::{Published, Starts};
use crate::render::number::{counted, grouped, percent, percent_range, significant};
use crate::render::table::{Cell, Column, Table};

/// What a column shows of a heuristic.
#[derive(Clone, Copy)]
enum Shown {
    Measure(Measure),
    Count,
    Interval,
}

impl Shown {
    fn measure(self) -> Option<Measure> {
        match self {
            Self::Measure(measure) => Some(measure),
            Self::Count | Self::Interval => None,
        }
    }
}

/// The table as people read it, with published figures in a row under their board's.
pub fn table(subject: Subject, boards: &[usize], heuristics: &[usize]) -> Table {
    let sources = sources(subject);
    let places: Vec<(usize, Shown)> = (heuristics.iter())
        .flat_map(|&h| shown(subject, h).into_iter().map(move |shown| (h, shown)))
        .collect();
    let columns = places.iter().map(|&(h, shown)| {
        let heading = match shown {
            Shown::Measure(measure) => heading(measure),
            Shown::Count => "failed",
            Shown::Interval => "95% interval",
        };
        Column::number(heading).under(subject.name(h))
    });
    let leading = if has_one_start(subject) { 1 } else { 2 };
    let mut table = Table::new(first_columns().into_iter().take(leading).chain(columns));
    for &board in boards {
        let cells = (places.iter()).map(|&(h, shown)| marked(subject.summary.of(board, h), shown));
        table.push(
            first_cells(subject, board)
                .into_iter()
                .take(leading)
                .chain(cells),
        );
        for &source in &sources {
            let value = |h, measure| published(subject, source, board, h, measure);
            let figures = (places.iter()).filter_map(|&(h, shown)| value(h, shown.measure()?));
            if figures.count() > 0 {
                let label = source.filter(|_| sources.len() > 1).unwrap_or("published");
                let first = [label, ""].map(Cell::text).into_iter().take(leading);
                let cells = places.iter().map(|&(h, shown)| match shown {
                    Shown::Measure(measure) => published_cell(measure, value(h, measure)),
                    Shown::Count | Shown::Interval => Cell::text(""),
                });
                table.push(first.chain(cells).map(Cell::aside));
            }
        }
    }
    table.notes = notes(subject, boards, heuristics, &sources);
    table
}

/// table.csv: strictly a row per board, with published figures in columns of their own.
pub fn csv(subject: Subject) -> Table {
    let (measures, sources, boards) = (
        measures(subject),
        sources(subject),
        0..subject.protocol.boards.len(),
    );
    let is_unfinished = subject.summary.missing() > 0;
    let mut table = Table::new(first_columns());
    boards
        .clone()
        .for_each(|board| table.push(first_cells(subject, board)));
    let mut add = |column: Column, cell: &dyn Fn(usize) -> Cell| {
        table.columns.push(column);
        table
            .rows
            .iter_mut()
            .enumerate()
            .for_each(|(board, row)| row.push(cell(board)));
    };
    for heuristic in subject.all_heuristics() {
        let column = |heading: &str| Column::number(heading).under(subject.name(heuristic));
        for &measure in &measures {
            add(column(heading(measure)), &|board| {
                ours(subject.summary.of(board, heuristic), measure)
            });
        }
        for (&source, &measure) in sources
            .iter()
            .flat_map(|s| measures.iter().map(move |m| (s, m)))
        {
            let value = |board| published(subject, source, board, heuristic, measure);
            if boards.clone().any(|board| value(board).is_some()) {
                let heading = format!("{} ({})", heading(measure), source.unwrap_or("published"));
                add(column(&heading), &|board| {
                    published_cell(measure, value(board))
                });
            }
        }
        if is_unfinished {
            let missing = |board| Cell::count(subject.summary.of(board, heuristic).missing);
            add(column("runs missing"), &missing);
        }
    }
    add(Column::number("rows"), &|board| {
        Cell::text(subject.board(board).rows())
    });
    add(Column::number("cols"), &|board| {
        Cell::text(subject.board(board).cols())
    });
    table
}

pub fn caption(subject: Subject) -> String {
    match subject.cutoff() {
        Some(_) => "Failures and average calls of each heuristic on each board.",
        None => "How often each heuristic finds a tour on each board.",
    }
    .to_owned()
}

fn has_one_start(subject: Subject) -> bool {
    matches!(subject.protocol.starts, Starts::Corner | Starts::Random)
}

/// Whether failures are counted over all runs, and not per sweep as published ones are.
fn counts_failures(subject: Subject) -> bool {
    let is_tiny = |figures: &Figures| {
        figures
            .failures_per_sweep()
            .is_some_and(|mean| mean > 0.0 && mean < 0.5)
    };
    let has_repeats = subject
        .summary
        .figures()
        .iter()
        .any(|figures| figures.sweeps > 1);
    (subject.plan.published.iter()).all(|published| published.failures.is_none())
        && (has_one_start(subject) && has_repeats || subject.summary.figures().iter().any(is_tiny))
}

fn shown(subject: Subject, heuristic: usize) -> Vec<Shown> {
    let mut shown = Vec::from_iter(measures(subject).into_iter().map(Shown::Measure));
    let has_published_failures =
        (subject.plan.published.iter()).any(|published| published.failures.is_some());
    if counts_failures(subject) {
        shown[0] = Shown::Count;
    }
    if subject.cutoff().is_none() && has_one_start(subject) && !has_published_failures {
        if subject.plan.sweeps()[heuristic].has_chance() {
            shown.push(Shown::Interval);
        } else if subject.summary.of(0, heuristic).sweeps == 1 {
            // The failures of a single run would only repeat the share solved.
            shown.remove(0);
        }
    }
    shown
}

fn measures(subject: Subject) -> Vec<Measure> {
    let has_rates = subject
        .plan
        .published
        .iter()
        .any(|published| published.success_rate.is_some());
    match subject.cutoff() {
        Some(_) if has_rates => Measure::ALL.into(),
        Some(_) => vec![Measure::Failures, Measure::MeanCalls],
        None => vec![Measure::Failures, Measure::SuccessRate],
    }
}

pub fn heading(measure: Measure) -> &'static str {
    match measure {
        Measure::Failures => "failures",
        Measure::MeanCalls => "average",
        Measure::SuccessRate => "solved",
    }
}

/// The sources of the published figures, in the order of their first mention.
pub fn sources<'a>(subject: Subject<'a>) -> Vec<Option<&'a str>> {
    let mut sources = Vec::new();
    for published in &subject.plan.published {
        if !sources.contains(&published.source.as_deref()) {
            sources.push(published.source.as_deref());
        }
    }
    sources
}

pub fn published(
    subject: Subject,
    source: Option<&str>,
    board: usize,
    heuristic: usize,
    measure: Measure,
) -> Option<f64> {
    let is_meant = |published: &&Published| {
        (published.board, published.heuristic) == (board, heuristic)
            && published.source.as_deref() == source
    };
    subject
        .plan
        .published
        .iter()
        .filter(is_meant)
        .find_map(|published| measure.published(published))
}

fn first_columns() -> [Column; 2] {
    [Column::text("board"), Column::number("starts")]
}

fn first_cells(subject: Subject, board: usize) -> [Cell; 2] {
    [
        Cell::text(subject.board(board)),
        Cell::count(subject.summary.of(board, 0).starts()),
    ]
}

fn ours(figures: &Figures, measure: Measure) -> Cell {
    Cell::maybe(measure.ours(figures), |value| match measure {
        Measure::Failures => Cell::number(significant(value, 9), failures(value)),
        Measure::MeanCalls => {
            Cell::number(format!("{:.2}", figures.solved), grouped(figures.solved))
        }
        Measure::SuccessRate => Cell::share(value),
    })
}

fn marked(figures: &Figures, shown: Shown) -> Cell {
    let mut cell = match shown {
        Shown::Measure(measure) => ours(figures, measure),
        Shown::Count => Cell::maybe(Failures::of([figures]), |own| {
            Cell::text(format_args!(
                "{} of {}",
                grouped(own.count),
                grouped(own.runs)
            ))
        }),
        Shown::Interval => Cell::maybe(figures.interval(), |ends| Cell::text(percent_range(ends))),
    };
    if !figures.is_finished() {
        cell.shown += "†";
    }
    cell
}

/// A mean number of failures, which looks whole only if it is.
pub fn failures(mean: f64) -> String {
    let mean = significant(mean, 12).parse().unwrap_or(mean);
    let is_telling = |text: &String| text.parse::<f64>().is_ok_and(|shown| shown.fract() != 0.0);
    let mut roundings = (2..9).map(|places| format!("{mean:.places$}"));
    grouped(
        roundings
            .find(is_telling)
            .unwrap_or_else(|| format!("{mean:.0}")),
    )
}

/// A published number, with the digits that it was given.
pub fn published_cell(measure: Measure, value: Option<f64>) -> Cell {
    Cell::maybe(value, |value| match measure {
        Measure::SuccessRate if value == 0.0 || value == 1.0 => Cell::number(value, percent(value)),
        Measure::SuccessRate => Cell::number(value, significant(100.0 * value, 6) + "%"),
        Measure::Failures | Measure::MeanCalls => Cell::number(value, grouped(value)),
    })
}

fn notes(
    subject: Subject,
    boards: &[usize],
    heuristics: &[usize],
    sources: &[Option<&str>],
) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(progress) = subject.progress().sentence() {
        notes.push(format!(
            "† This experiment is unfinished. {progress} Marked figures lack some."
        ));
    }
    if let Some(cutoff) = subject.cutoff() {
        let cutoff = counted(cutoff, "call");
        notes.push(format!(
            "A failure finds no tour within {cutoff}. Averages are over the solved runs."
        ));
    }
    let has_sweeps = (subject.summary.figures().iter()).any(|figures| figures.sweeps > 1);
    if !counts_failures(subject) && has_sweeps {
        notes.push(
            "Failures are per sweep of the starts: a mean over all trials and move orders."
                .to_owned(),
        );
    }
    let is_weighted = |figures| Failures::of([figures]).is_some_and(Failures::is_weighted);
    if counts_failures(subject) && subject.summary.figures().iter().any(is_weighted) {
        notes.push(
            "A sample's counts are of the runs made, which symmetry let stand for others."
                .to_owned(),
        );
    }
    if let [Some(source)] = sources {
        notes.push(format!("Published figures are from {source}."));
    }
    notes.extend(subject.abridged(boards, "table.csv"));
    if heuristics.len() < subject.protocol.heuristics.len() {
        notes.push(format!(
            "This shows {} of the heuristics; table.csv has all.",
            heuristics.len()
        ));
    }
    notes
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
