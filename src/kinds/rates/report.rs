//! The table, charts and write-up of a rate experiment.

use super::plan::{LEAST_REPEATS, RatePlan};
use super::results::{Results, Row};
use super::stopping::Ending;
use crate::kinds::tours::plan::Sweep;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point, ScaleKind, Series};
use crate::render::document::Document;
use crate::render::number::{counted, grouped, significant};
use crate::render::report::Report;
use crate::render::table::{Cell, Column, Table};
use crate::render::words::{self, Progress};

/// The most heuristics that the findings speak of one by one.
const MOST_NAMED: usize = 8;

/// Everything that is written about the experiment `name`, which knightlab `version` computed.
pub fn report(plan: &RatePlan, results: &Results, name: &str, version: &str) -> Report {
    let rows = &results.summary;
    let progress = Progress {
        made: rows.iter().map(|row| row.populations).sum(),
        missing: rows.iter().map(|row| row.populations_missing).sum(),
    };
    let scope =
        "A rate is given only where it is already precise, and more runs may prove necessary.";
    let mut document = Document::report(&plan.walks.title_block, name, progress, scope);
    let protocol = plan.walks.protocol();
    let tour = if protocol.closed {
        "a closed tour"
    } else {
        "a tour"
    };
    document.paragraph(format!(
        "How often does a {} that never takes a move back find {tour}, starting from {}? \
         Each rate here is an estimate, carried on until its 95% interval is within {}% of it.",
        words::listed(protocol.pieces.iter().map(|piece| piece.noun())).replace(" and ", " or "),
        plan.starts(),
        significant(100.0 * plan.precision, 3),
    ));
    document.heading("Findings");
    document.bullets(findings(plan, results));
    document.heading("Results");
    charts(plan, results)
        .into_iter()
        .for_each(|chart| document.chart(chart));
    document.named_table(
        "rates",
        "The share of walks that find a tour.",
        table(plan, results),
    );
    document.heading("Methods");
    methods(&mut document, plan, version);
    Report::new(table(plan, results), document)
}

/// A row for each board and heuristic, and any published rate beside it.
pub fn table(plan: &RatePlan, results: &Results) -> Table {
    let has_published = plan
        .walks
        .published
        .iter()
        .any(|figure| figure.success_rate.is_some());
    let mut columns = vec![Column::text("board"), Column::text("heuristic")];
    columns.extend(["success rate", "95% interval", "moves"].map(Column::number));
    columns.extend(has_published.then(|| Column::number("published")));
    let mut table = Table::new(columns);
    for (row, sweep) in results.summary.iter().zip(plan.walks.sweeps()) {
        let rate = match row.ending {
            Ending::Precise | Ending::Impossible => Cell::maybe(row.success_rate, rate_cell),
            Ending::Limit => Cell::text("limit reached"),
            Ending::Unfinished => Cell::text("unfinished"),
        };
        let ends = row.interval.filter(|_| row.ending != Ending::Impossible);
        let ends = Cell::maybe(ends, |ends| {
            Cell::text(format!("{} to {}", spoken(ends.low), spoken(ends.high)))
        });
        let mut cells = vec![
            Cell::text(&row.board),
            Cell::text(&row.heuristic),
            rate,
            ends,
            Cell::count(row.moves),
        ];
        if has_published {
            cells.push(Cell::maybe(published(plan, sweep), rate_cell).aside());
        }
        table.push(cells);
    }
    if has_published {
        table
            .notes
            .push(format!("Published rates are from {}.", sources(plan)));
    }
    table
}

fn rate_cell(rate: f64) -> Cell {
    Cell::number(format!("{rate:.6e}"), spoken(rate))
}

/// `35.2%`, or `5.7e-6` where a percentage would be mostly zeros.
fn spoken(rate: f64) -> String {
    if rate > 0.0 && rate < 1e-4 {
        return format!("{rate:.1e}");
    }
    // Only certainty is shown as 100%.
    let digits = (3..17).find(|&digits| rate == 1.0 || significant(rate, digits) != "1");
    format!("{}%", significant(100.0 * rate, digits.unwrap_or(17)))
}

fn published(plan: &RatePlan, sweep: &Sweep) -> Option<f64> {
    let figures = plan.walks.published.iter();
    let mut own =
        figures.filter(|figure| (figure.board, figure.heuristic) == (sweep.board, sweep.heuristic));
    own.find_map(|figure| figure.success_rate)
}

fn sources(plan: &RatePlan) -> String {
    let sources = plan
        .walks
        .published
        .iter()
        .map(|figure| (figure.source.as_deref(), ()));
    let sources = words::grouped_by(sources).into_iter();
    words::listed(sources.map(|(source, _)| source.unwrap_or("the experiment's file")))
}

fn findings(plan: &RatePlan, results: &Results) -> Vec<String> {
    let mut findings = Vec::new();
    for named in plan.walks.protocol().heuristics.iter().take(MOST_NAMED) {
        let rows = || {
            results
                .summary
                .iter()
                .filter(|row| row.heuristic == named.name)
        };
        let ended = |ending| rows().filter(move |row| row.ending == ending);
        let name = format!("“{}”", named.name);
        if let Some(row) = ended(Ending::Precise).max_by_key(|row| row.squares) {
            findings.push(on_board(&name, row));
        }
        let declines = results
            .declines
            .iter()
            .filter(|decline| decline.heuristic == named.name);
        for decline in declines {
            let [squares, low, high] = [
                decline.halving_squares,
                decline.interval.low,
                decline.interval.high,
            ]
            .map(|squares| grouped(significant(squares, 2)));
            findings.push(format!(
                "From {} to {} the rate of {name} halves, on average, with every {squares} squares \
                 added (95% interval {low} to {high}).",
                decline.from, decline.to,
            ));
        }
        for row in ended(Ending::Limit).take(MOST_NAMED) {
            let bound = match row.interval {
                Some(ends) if ends.low > 0.0 => format!(
                    "it lies between {} and {}",
                    spoken(ends.low),
                    spoken(ends.high)
                ),
                Some(ends) => format!("it is below {}, and may be 0", spoken(ends.high)),
                None => continue,
            };
            findings.push(format!(
                "On {}, {} did not pin down the rate of {name}. With 95% confidence {bound}.",
                row.board,
                counted(row.moves, "move"),
            ));
        }
    }
    let impossible = results
        .summary
        .iter()
        .filter(|row| row.ending == Ending::Impossible);
    let boards = words::grouped_by(impossible.map(|row| (&row.board, ())));
    if !boards.is_empty() {
        let boards = words::listed_briefly(boards.iter().map(|(board, _)| board), MOST_NAMED);
        findings.push(format!(
            "On {boards} no such tour exists, so the rate there is exactly 0."
        ));
    }
    findings
}

fn on_board(name: &str, row: &Row) -> String {
    let (Some(rate), Some(ends)) = (row.success_rate, row.interval) else {
        unreachable!("a precise row has both");
    };
    let odds = |rate: f64| match 1.0 / rate {
        walks @ ..1e12 => grouped(significant(walks, 2)),
        walks => format!("{walks:.1e}"),
    };
    if rate < 0.01 {
        let [middle, fewest, most] = [rate, ends.high, ends.low].map(odds);
        return format!(
            "On {}, about one walk of {name} in {middle} finds a tour (95% interval: one in {fewest} to one in {most}).",
            row.board
        );
    }
    let [rate, low, high] = [rate, ends.low, ends.high].map(spoken);
    format!(
        "On {}, about {rate} of the walks of {name} find a tour (95% interval {low} to {high}).",
        row.board
    )
}

fn charts(plan: &RatePlan, results: &Results) -> Vec<Chart> {
    let protocol = plan.walks.protocol();
    let caption = "Each estimate has its 95% interval. A rate that is not precise is left out.";
    let boards = &protocol.boards;
    if protocol.pieces.len() > 1 || !boards.iter().all(|board| words::is_square(board)) {
        let names = ScaleKind::Names(boards.iter().map(ToString::to_string).collect());
        let plot = plot(
            plan,
            results,
            Axis::new("board", names),
            Geometry::Points,
            |sweep| sweep.board as f64,
        );
        return vec![Chart::new(
            "success",
            "Success rate by board",
            caption,
            plot,
        )];
    }
    let side = |sweep: &Sweep| f64::from(boards[sweep.board].rows());
    let area = |sweep: &Sweep| side(sweep) * side(sweep);
    let by_side = plot(
        plan,
        results,
        Axis::linear("side of the board"),
        Geometry::Line,
        side,
    );
    let by_area = plot(
        plan,
        results,
        Axis::linear("squares of the board"),
        Geometry::Line,
        area,
    );
    let straight =
        "A straight line would mean that every added square lowers the rate by the same factor.";
    vec![
        Chart::new("success", "Success rate by board size", caption, by_side),
        Chart::new("area", "Success rate by area", straight, by_area),
    ]
}

fn plot(
    plan: &RatePlan,
    results: &Results,
    axis: Axis,
    geometry: Geometry,
    x: impl Fn(&Sweep) -> f64,
) -> Plot {
    let mut plot = Plot::new(axis, Axis::log("success rate"));
    for (heuristic, named) in plan.walks.protocol().heuristics.iter().enumerate() {
        let rows = plan.walks.sweeps().iter().zip(&results.summary);
        let mut rows: Vec<_> = rows
            .filter(|(sweep, _)| sweep.heuristic == heuristic)
            .collect();
        rows.sort_by(|a, b| x(a.0).total_cmp(&x(b.0)));
        let ours = rows.iter().map(|(sweep, row)| {
            Point::new(x(sweep), row.success_rate).within(row.success_rate.and(row.interval))
        });
        plot.series.push(Series::new(&named.name, geometry, ours));
        let theirs = rows
            .iter()
            .filter_map(|(sweep, _)| Some(Point::new(x(sweep), published(plan, sweep)?)));
        let theirs = Series::new(&sources(plan), Geometry::Reference, theirs);
        if !theirs.points.is_empty() {
            plot.series.push(theirs);
        }
    }
    plot
}

fn methods(document: &mut Document, plan: &RatePlan, version: &str) {
    let protocol = plan.walks.protocol();
    let rules = protocol
        .heuristics
        .iter()
        .map(|named| format!("“{}” sorts by {}", named.name, named.heuristic));
    document.led_paragraph(
        "Rules.",
        format!(
            "A walk goes to the unvisited square that sorts lowest. {}.",
            words::listed_briefly(rules, MOST_NAMED)
        ),
    );
    document.led_paragraph(
        "Estimates.",
        "They come from multilevel splitting, which Aldous and Vazirani call going with the winners. \
         A population of walks moves a stage at a time. Walks that can no longer finish are dropped, \
         and the others are resampled, those with a compact unvisited region most often. Each copy \
         carries its share of its parent's weight, so the weight that ends on tours is an unbiased \
         estimate of the rate.",
    );
    document.led_paragraph(
        "Intervals.",
        format!(
            "A rate is the mean of at least {LEAST_REPEATS} independent populations, with Student's interval \
             on a log scale. Their number grows by a quarter until that is narrow enough. Where a limit \
             comes first and too few found a tour, the bound is Wilson's, from plain walks."
        ),
    );
    document.led_paragraph(
        "Repeating it.",
        format!(
            "knightlab {version} made the runs, from seed {}. They are the same on every machine.",
            protocol.seed
        ),
    );
}
