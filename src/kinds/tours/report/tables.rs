//! The tables by board and heuristic, each with its caption.

use super::subject::{Subject, shown_heuristics};
use super::wildenberg;
use crate::kinds::tours::analysis::{Figures, Measure, Study};
use crate::render::number::{fixed, grouped, percent_range};
use crate::render::table::{Cell, Column, Table};
use crate::stats::{Interval, Mean};

/// About the most rows in a table of figures by board and heuristic.
const MOST_ROWS: usize = 60;

pub fn details(study: &Study) -> (String, Table) {
    let (subject, heuristics) = (Subject::new(study.summary), shown_heuristics(study));
    let boards = subject.some_boards((MOST_ROWS / heuristics.len()).min(24));
    let mut table = Table::headed(
        &["board", "heuristic"],
        &[
            "solved",
            "95% interval",
            "capped mean",
            "median",
            "backtracks",
            "no backtracking",
            "failed after",
        ],
    );
    let backtracks = subject.cutoff().is_some();
    let mean = |applies: bool, mean: Mean| {
        Cell::maybe(mean.defined().filter(|_| applies), |mean| {
            Cell::text(grouped(mean))
        })
    };
    for (&board, &heuristic) in boards
        .iter()
        .flat_map(|b| heuristics.iter().map(move |h| (b, h)))
    {
        let figures = subject.summary.of(board, heuristic);
        let mark = if figures.is_finished() { "" } else { "†" };
        let straight = figures
            .share(figures.without_backtracking)
            .filter(|_| backtracks);
        table.push([
            Cell::text(format_args!("{}{mark}", subject.board(board))),
            subject.label(heuristic),
            Cell::maybe(figures.success_rate(), Cell::share),
            Cell::maybe(figures.interval(), |ends| Cell::text(percent_range(ends))),
            mean(backtracks, figures.capped()),
            Cell::maybe(median(figures).filter(|_| backtracks), Cell::text),
            mean(backtracks, figures.backtracks()),
            Cell::maybe(straight, Cell::share),
            mean(!backtracks, figures.failed),
        ]);
    }
    table.notes.extend(
        subject
            .progress()
            .sentence()
            .map(|_| "† Unfinished.".to_owned()),
    );
    table.notes.extend(subject.abridged(&boards, "summary.csv"));
    let caption = match backtracks {
        true => {
            "Calls by board. The capped mean and the median take in the failures. Backtracks are \
             the mean calls of a solved run that are not part of its tour; the last column is the share of all runs \
             solved with none."
        }
        false => "Walks by board, with the mean number of squares that a failed walk visited.",
    };
    (caption.to_owned(), table)
}

fn median(figures: &Figures) -> Option<String> {
    match figures.median_calls {
        Some(calls) => Some(grouped(calls)),
        None if figures.made == 0 => None,
        None if 2 * figures.exhausted > figures.runs() => Some("no tour".into()),
        None => Some("over the cutoff".into()),
    }
}

pub fn orders(study: &Study) -> (String, Table) {
    let subject = Subject::new(study.summary);
    let mut table = Table::headed(
        &["board", "heuristic"],
        &["runs", "failed", "orders", "failing"],
    );
    for group in ["best", "worst"] {
        table
            .columns
            .extend(["order", "failed"].map(|heading| Column::number(heading).under(group)));
    }
    let boards = subject.some_boards(MOST_ROWS / subject.protocol.heuristics.len());
    let sweeps = subject.plan.sweeps();
    for orders in study
        .orders
        .iter()
        .filter(|orders| boards.contains(&sweeps[orders.series].board))
    {
        let (sweep, figures) = (
            &sweeps[orders.series],
            &subject.summary.figures()[orders.series],
        );
        let counts = [
            figures.runs(),
            figures.failed.weight(),
            orders.orders(),
            orders.failing(),
        ];
        let extremes = [orders.best, orders.worst].map(|(order, failed)| {
            [Cell::text(order), Cell::count(failed)].map(|cell| cell.only_if(!sweep.has_chance()))
        });
        let names = [
            Cell::text(subject.board(sweep.board)),
            subject.label(sweep.heuristic),
        ]
        .into_iter();
        table.push(
            names
                .chain(counts.map(Cell::count))
                .chain(extremes.into_iter().flatten()),
        );
    }
    table.notes.extend(subject.abridged(&boards, "runs.csv"));
    let mut caption =
        "What the move order does. An order is failing if any run under it failed.".to_owned();
    if study
        .orders
        .iter()
        .any(|orders| !sweeps[orders.series].has_chance())
    {
        caption +=
            " Best and worst go by failed runs and then by effort; of equals, the first is named.";
    }
    if study
        .orders
        .iter()
        .any(|orders| sweeps[orders.series].has_chance())
    {
        caption += " In a sample chance could pick the best and the worst, so none is named.";
    }
    (caption, table)
}

pub fn spreads(study: &Study) -> (String, Table) {
    let subject = Subject::new(study.summary);
    let mut table = Table::headed(&["board", "heuristic", "figure"], &["published"]);
    let ours = ["median", "central 95%", "lower", "equal", "higher"];
    table
        .columns
        .extend(ours.map(|heading| Column::number(heading).under("our sweeps")));
    for placement in &study.placements {
        let Some(spread) = &placement.spread else {
            continue;
        };
        let whole = |value: f64| grouped(fixed(value, 0));
        let Interval { low, high } = spread.central();
        let shares = spread.shares_around(placement.unrounded).map(Cell::share);
        let cells = [
            Cell::text(subject.board(placement.published.board)),
            subject.label(placement.published.heuristic),
            Cell::text(wildenberg::heading(placement.measure)),
            wildenberg::published_cell(placement.measure, Some(placement.value)),
            Cell::text(whole(spread.quantile(0.5))),
            Cell::text(format_args!("{}–{}", whole(low), whole(high))),
        ];
        table.push(cells.into_iter().chain(shares));
    }
    let mut caption = "Where the published figures fall among our sweeps of the starts, one for \
        each move order and trial. A sweep is equal if it rounds to the published figure."
        .to_owned();
    if study
        .placements
        .iter()
        .any(|placement| placement.measure == Measure::MeanCalls)
    {
        caption += " A sweep that solves nothing has no average.";
    }
    (caption, table)
}
