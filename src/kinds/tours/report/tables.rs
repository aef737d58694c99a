//! The tables of the write-up, except those in `wildenberg` and `lengths`.

use super::subject::Subject;
use super::wildenberg;
use crate::kinds::programs::report::{CLAIM_MARK, CLAIM_NOTE};
use crate::kinds::tours::analysis::{MAX_PAIRED_RUNS, OrderFigures};
use crate::render::document::NamedTable;
use crate::render::escape::printable;
use crate::render::font::Font;
use crate::render::number::{factor, grouped, whole};
use crate::render::table::{Cell, Column, Table, Tabulator, format};
use crate::render::words::{listed_briefly, when};
use crate::stats::Ratio;

/// The most rows that are shown of a table that also has a CSV file.
const MOST_ROWS: usize = 60;

/// The width of a heuristic's name in a table, and of its keys, in ems.
const NAME_WIDTH: f64 = 18.0;
const KEYS_WIDTH: f64 = 26.0;

/// The ranking, with its notes. For a class it also has a row for each broken hand-in.
pub fn ranking(subject: Subject) -> NamedTable {
    let ranking = &subject.results.ranking;
    let mut table = ranked_rows(subject);
    for rule in subject.plan.rejected.iter().filter(|_| !ranking.is_empty()) {
        table.push_named([
            ("heuristic", shortened(&rule.name, NAME_WIDTH)),
            (
                "rule",
                Cell::text("not ranked: see the end of the report").aside(),
            ),
        ]);
    }
    table.note_if(
        ranking.iter().any(|place| place.may_lead_by_chance),
        "* The lead over the next rank could be due to chance.",
    );
    table.note_if(
        ranking.iter().any(|place| place.failures.is_weighted()),
        "“Failed” counts the runs made. “Solved” gives every start its fair weight, so the two can \
         differ. For example, one run may also count for its mirror images.",
    );
    table.note_if(subject.has_claims(), CLAIM_NOTE);
    table.note_if(
        subject.backtracks() && subject.lacks_calls(),
        "A program with no mean calls is ranked below the others that fail equally often.",
    );
    let order = if subject.summary.is_uncut() && !subject.has_programs() {
        "the mean calls"
    } else if subject.backtracks() {
        "the share solved, and then by the mean calls"
    } else {
        "the share solved"
    };
    let shared = when(
        subject.has_gaps(),
        " The ranking covers only the shared boards.",
    );
    NamedTable::new(
        "ranking",
        "The ranking",
        &format!("Heuristics are ranked by {order}.{shared}"),
        table,
    )
}

/// A row for each ranked heuristic.
fn ranked_rows(subject: Subject) -> Table {
    let mut columns = Tabulator::new(&subject.results.ranking);
    columns.text("rank", |place| {
        Cell::text(place.rank.to_string() + when(place.may_lead_by_chance, "*"))
    });
    columns.text("heuristic", |place| shortened(&place.heuristic, NAME_WIDTH));
    columns.text("rule", |place| {
        shortened(&place.keys, KEYS_WIDTH).only_if(subject.plan.has_hand_ins)
    });
    if subject.summary.can_fail() {
        columns.number("failed", |place| wildenberg::failed_runs(place.failures));
        columns.number("solved", |place| Cell::share(place.success_rate));
        columns.number("95% interval", |place| format::range(place.interval));
    }
    columns.number(&format!("{} calls", subject.mean()), |place| {
        let mut cell = format::mean(place.capped_mean_calls);
        cell.shown += when(place.calls_claimed, CLAIM_MARK);
        cell
    });
    if let Some(baseline) = subject.plan.baseline {
        let group = format!("divided by {}", subject.name(baseline));
        columns.add(Column::number("failures").under(&group), |place| {
            multiple(place.to_baseline.and_then(|ratios| ratios.failures))
        });
        columns.add(
            Column::number("calls, geometric mean").under(&group),
            |place| {
                multiple(
                    place
                        .to_baseline
                        .and_then(|ratios| ratios.geometric_mean_calls),
                )
            },
        );
    }
    columns.finish()
}

/// `text`, with its middle left out if it is wider than `ems`.
fn shortened(text: &str, ems: f64) -> Cell {
    Cell::text(Font::regular(1.0).shorten(text, ems))
}

/// `0.49`, or `0.49 (0.43–0.56)` with its 95% interval.
fn multiple(ratio: Option<Ratio>) -> Cell {
    Cell::maybe(ratio, |ratio| match ratio.interval {
        Some(ends) => Cell::text(format!(
            "{} ({}–{})",
            factor(ratio.value),
            factor(ends.low),
            factor(ends.high)
        )),
        None => Cell::text(factor(ratio.value)),
    })
}

/// ranking.csv: a row for each heuristic, best first, and then for each rule that is broken.
pub fn ranking_csv(subject: Subject) -> Table {
    let mut table = Table::of(&subject.results.ranking);
    for rule in &subject.plan.rejected {
        let note = format!("not ranked: {}", printable(rule.diagnostic.message()));
        table.push_named([
            ("heuristic", Cell::text(&rule.name)),
            ("note", Cell::text(note)),
        ]);
    }
    table
}

pub fn boards(subject: Subject) -> NamedTable {
    let heuristics = subject.shown_heuristics();
    // Many heuristics take several panels, so each panel gets fewer boards.
    let boards = subject.some_boards(if heuristics.len() > 3 { 10 } else { 20 });
    let table = wildenberg::table(subject, &boards, &heuristics);
    NamedTable::new("boards", "Each heuristic on each board", "", table)
}

pub fn summary(subject: Subject) -> NamedTable {
    let table = Table::of(&subject.results.summary)
        .abridged(MOST_ROWS, "summary.csv")
        .select(&[
            "board",
            "heuristic",
            "success_rate",
            "ci_low",
            "ci_high",
            "capped_mean_calls",
            "median_calls",
            "mean_backtracks",
            "no_backtracking_rate",
            "mean_visited_when_stuck",
        ]);
    let caption = when(
        subject.summary.has_cutoffs(),
        "The median is missing if more than half of the runs failed.",
    );
    let caption = caption.to_owned() + subject.claims();
    NamedTable::new(
        "summary",
        "More figures by board",
        caption.trim_start(),
        table,
    )
}

pub fn baseline(subject: Subject) -> NamedTable {
    let mut ranking = subject.results.ranking.clone();
    ranking.retain(|place| place.to_baseline.is_some());
    let columns = [
        "heuristic",
        "failure_ratio",
        "failure_ratio_low",
        "failure_ratio_high",
        "calls_ratio",
        "calls_ratio_low",
        "calls_ratio_high",
    ];
    let explanation = "Each figure is divided by the baseline's figure. A ratio below 1 is \
        better. The calls are compared by their geometric means.";
    NamedTable::new(
        "baseline",
        "Ratios to the baseline",
        &(explanation.to_owned() + subject.claims()),
        Table::of(&ranking).select(&columns),
    )
}

pub fn comparisons(subject: Subject) -> NamedTable {
    let columns = [
        "heuristic",
        "against",
        "wins",
        "ties",
        "losses",
        "undecided",
        "tested_wins",
        "tested_losses",
        "p_holm",
    ];
    let mut table = Table::of(&subject.results.comparisons)
        .abridged(MOST_ROWS, "comparisons.csv")
        .select(&columns);
    let uncompared = &subject.details.uncompared;
    let boards = listed_briefly(uncompared.iter().map(|&board| subject.board(board)), 5);
    let note = format!(
        "Boards with more than {} runs are left out: {boards}.",
        grouped(MAX_PAIRED_RUNS)
    );
    table.note_if(!uncompared.is_empty(), &note);
    let explanation = "Two heuristics are compared in pairs of runs from the same start. A \
        heuristic wins a pair if it finds a tour and the other does not. If both find a tour, the \
        one with fewer calls wins, and equal calls are a tie. If both fail, the pair is \
        undecided. Where there is chance, independent pairs get a sign test, with Holm's \
        correction.";
    table.note_if(
        subject.has_programs() && subject.backtracks(),
        "A program reports its own calls. If it prints no calls and both runs find a tour, the \
         pair is undecided.",
    );
    NamedTable::new("comparisons", "Run against run", explanation, table)
}

pub fn orders(subject: Subject) -> NamedTable {
    let figures = |orders: &OrderFigures| &subject.summary.figures()[orders.series];
    // The best and the worst order are shown only for a census. In a sample, chance could pick them.
    let is_census = |orders: &OrderFigures| !subject.plan.sweeps()[orders.series].has_chance();
    let mut columns = Tabulator::new(&subject.details.orders);
    columns.text("board", |orders| {
        Cell::text(subject.series(orders.series).0)
    });
    columns.text("heuristic", |orders| {
        shortened(subject.series(orders.series).1, NAME_WIDTH)
    });
    columns.number("runs", |orders| Cell::count(figures(orders).runs()));
    columns.number("failed", |orders| {
        Cell::count(figures(orders).failed.weight())
    });
    columns.number("orders", |orders| Cell::count(orders.orders()));
    columns.number("failing", |orders| Cell::count(orders.failing()));
    columns.number("best", |orders| {
        Cell::text(format!("{} ({})", orders.best.0, orders.best.1)).only_if(is_census(orders))
    });
    columns.number("worst", |orders| {
        Cell::text(format!("{} ({})", orders.worst.0, orders.worst.1)).only_if(is_census(orders))
    });
    let explanation = "A move order is “failing” if at least one of its runs failed. The best and \
        the worst order are chosen by their failed runs (in brackets), and then by effort.";
    NamedTable::new(
        "orders",
        "What the move order does",
        explanation,
        columns.finish().abridged(MOST_ROWS / 3, "runs.csv"),
    )
}

/// Where the published figures fall among our sweeps.
pub fn published(subject: Subject) -> NamedTable {
    let rows: Vec<_> = subject
        .details
        .placements
        .iter()
        .filter_map(|placement| Some((placement, placement.spread.as_ref()?)))
        .collect();
    let ours = |heading| Column::number(heading).under("our sweeps");
    let mut columns = Tabulator::new(&rows);
    columns.text("board", |(placement, _)| {
        Cell::text(subject.board(placement.published.board))
    });
    columns.text("heuristic", |(placement, _)| {
        shortened(subject.name(placement.published.heuristic), NAME_WIDTH)
    });
    columns.text("figure", |(placement, _)| {
        Cell::text(wildenberg::heading(placement.measure))
    });
    columns.number("published", |(placement, _)| {
        wildenberg::published_cell(placement.measure, Some(placement.value))
    });
    columns.add(ours("median"), |(_, spread)| {
        Cell::text(whole(spread.quantile(0.5)))
    });
    columns.add(ours("central 95%"), |(_, spread)| {
        Cell::text(whole(spread.central().low) + "–" + &whole(spread.central().high))
    });
    for (index, heading) in ["lower", "equal", "higher"].into_iter().enumerate() {
        columns.add(ours(heading), |(placement, spread)| {
            Cell::share(spread.shares_around(placement.unrounded)[index])
        });
    }
    let explanation = "A sweep is one run from each start, with one move order and one trial. A \
        sweep is “equal” if its figure rounds to the published figure. A sweep that solves \
        nothing has no average.";
    NamedTable::new(
        "published",
        "Published figures compared with ours",
        explanation,
        columns.finish(),
    )
}
