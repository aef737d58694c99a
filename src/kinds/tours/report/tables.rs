//! The write-up's other tables, each with its caption. Each is there only if it has rows.

use super::subject::{Subject, shown_heuristics};
use super::wildenberg::{self, failures};
use crate::kinds::tours::analysis::{Comparison, Figures, MAX_PAIRED_RUNS, Measure, Study};
use crate::render::number::{fixed, grouped, p_value, percent_range};
use crate::render::table::{Cell, Column, Table};
use crate::render::words::listed_briefly;
use crate::stats::{Interval, Mean};

/// About the most rows in a table of figures by board and heuristic.
const MOST_ROWS: usize = 60;

pub fn all(study: &Study) -> Vec<(String, Table)> {
    let tables = [ranking, comparisons, details, orders, spreads].map(|table| table(study));
    let captioned = tables
        .into_iter()
        .map(|(caption, table)| (caption, without_blank_columns(table)));
    captioned
        .filter(|(_, table)| !table.rows.is_empty())
        .collect()
}

fn ranking(study: &Study) -> (String, Table) {
    let subject = Subject::new(study.summary);
    let mut table = headed(
        &["heuristic"],
        &[
            "rank",
            "solved",
            "95% interval",
            "failures",
            "capped mean",
            "no backtracking",
            "board visited",
        ],
    );
    let backtracks = subject.cutoff().is_some();
    for standing in study.ranking.iter().filter(|_| study.ranking.len() > 1) {
        table.push([
            subject.label(standing.heuristic),
            Cell::text(standing.rank),
            Cell::share(standing.success_rate),
            Cell::maybe(standing.interval, |ends| Cell::text(percent_range(ends))),
            Cell::text(failures(standing.failures)),
            Cell::maybe(backtracks.then_some(standing.capped_mean), |mean| {
                Cell::decimal(mean, 0)
            }),
            Cell::maybe(
                backtracks.then_some(standing.without_backtracking),
                Cell::share,
            ),
            Cell::maybe((!backtracks).then_some(standing.visited), Cell::share),
        ]);
    }
    let then = match backtracks {
        true => "the capped mean of the calls, in which a run that is cut off counts as the cutoff",
        false => "the mean share of the board that a walk visits",
    };
    let caption = format!(
        "The ranking: by the share solved, and then by {then}. Each start of each board counts once."
    );
    (caption, table)
}

fn comparisons(study: &Study) -> (String, Table) {
    const MOST_PAIRS: usize = 15;
    let subject = Subject::new(study.summary);
    let mut table = headed(
        &["heuristic", "against"],
        &["wins", "ties", "losses", "undecided", "tested", "p (Holm)"],
    );
    let shows_all = study.comparisons.len() <= MOST_PAIRS;
    let by_first = study.comparisons.chunk_by(|a, b| a.first == b.first);
    let shown = by_first.flat_map(|pairs| if shows_all { pairs } else { &pairs[..1] });
    for Comparison {
        first,
        second,
        verdicts,
        test,
    } in shown
    {
        let names = [first, second].map(|heuristic| subject.label(*heuristic));
        let counts = [
            verdicts.wins,
            verdicts.ties,
            verdicts.losses,
            verdicts.undecided,
        ]
        .map(Cell::count);
        let sample = test.map(|test| {
            format!(
                "{} : {}",
                grouped(test.sample.wins),
                grouped(test.sample.losses)
            )
        });
        let test = [sample, test.map(|test| p_value(test.corrected_p))];
        table.push(
            names
                .into_iter()
                .chain(counts)
                .chain(test.map(|text| Cell::maybe(text, Cell::text))),
        );
    }
    if !shows_all {
        table
            .notes
            .push("This shows neighbours in the ranking; comparisons.csv has every pair.".into());
    }
    if !study.uncompared.is_empty() {
        let boards = listed_briefly(
            study.uncompared.iter().map(|board| subject.board(*board)),
            5,
        );
        let most = grouped(MAX_PAIRED_RUNS);
        table.notes.push(format!(
            "Left out for having more than {most} runs: {boards}."
        ));
    }
    let mut caption = "Run against run, on the same boards and starts. ".to_owned();
    caption += match subject.cutoff() {
        Some(_) => "A win is a tour in fewer calls, or the only tour. ",
        None => "A win is the only tour, and a tie is two tours. ",
    };
    caption += "A pair is undecided when both runs fail.";
    if subject.has_chance() {
        caption +=
            " Where there is chance, the wins and losses among independent pairs are tested.";
    }
    (caption, table)
}

fn details(study: &Study) -> (String, Table) {
    let (subject, heuristics) = (Subject::new(study.summary), shown_heuristics(study));
    let boards = subject.some_boards((MOST_ROWS / heuristics.len()).min(24));
    let mut table = headed(
        &["board", "heuristic"],
        &[
            "solved",
            "95% interval",
            "capped mean",
            "median",
            "backtracks",
            "no backtracking",
            "stuck after",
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
             the mean calls taken back in a solved run; the last column is the share of all runs \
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

fn orders(study: &Study) -> (String, Table) {
    let subject = Subject::new(study.summary);
    let mut table = headed(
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
        let extremes = [orders.best, orders.worst]
            .map(|(order, failed)| [Cell::text(order), Cell::count(failed)]);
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
    let caption = "What the move order does. An order is failing if any run under it fails. \
                   Best and worst go by failed runs and then by effort; of equals, the first is named.";
    (caption.to_owned(), table)
}

fn spreads(study: &Study) -> (String, Table) {
    let subject = Subject::new(study.summary);
    let mut table = headed(&["board", "heuristic", "figure"], &["published"]);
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

fn headed(texts: &[&str], numbers: &[&str]) -> Table {
    let numbers = numbers.iter().copied().map(Column::number);
    Table::new(texts.iter().copied().map(Column::text).chain(numbers))
}

/// Drops what does not apply to this experiment, such as intervals where there is no chance.
fn without_blank_columns(mut table: Table) -> Table {
    for column in (0..table.columns.len()).rev() {
        if table.rows.iter().all(|row| row[column] == Cell::absent()) {
            table.columns.remove(column);
            table
                .rows
                .iter_mut()
                .for_each(|row| drop(row.remove(column)));
        }
    }
    table
}
