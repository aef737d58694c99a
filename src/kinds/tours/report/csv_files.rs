//! The CSV files that programs and gradebooks read. What is undefined is empty.

use super::subject::Subject;
use crate::kinds::tours::analysis::Study;
use crate::render::escape::printable;
use crate::render::number::significant;
use crate::render::table::{Cell, Table};

/// ranking.csv: a row for each heuristic, best first, and then for each rule that is broken.
pub fn ranking(study: &Study) -> Table {
    let subject = Subject::new(study.summary);
    let mut table = Table::for_csv(
        "rank heuristic success_rate ci_low ci_high failures_per_sweep capped_mean_calls \
         no_backtracking_rate mean_share_visited boards boards_unfinished keys note",
    );
    let (backtracks, boards) = (subject.cutoff().is_some(), 0..subject.protocol.boards.len());
    let unfinished = boards
        .filter(|board| !study.summary.is_finished(*board))
        .count();
    let pooled = study.summary.pooled_boards().count();
    for standing in &study.ranking {
        let [low, high] = Cell::ends(standing.interval);
        table.push([
            Cell::text(standing.rank),
            Cell::text(subject.name(standing.heuristic)),
            Cell::share(standing.success_rate),
            low,
            high,
            precise(standing.failures),
            only(backtracks, Cell::decimal(standing.capped_mean, 2)),
            only(backtracks, Cell::share(standing.without_backtracking)),
            only(!backtracks, Cell::share(standing.visited)),
            Cell::text(pooled),
            Cell::text(unfinished),
            Cell::text(&subject.protocol.heuristics[standing.heuristic].heuristic),
            Cell::absent(),
        ]);
    }
    for rule in &subject.plan.rejected {
        let mut row = vec![Cell::absent(); table.columns.len() - 1];
        row[1] = Cell::text(&rule.name);
        row.push(Cell::text(format_args!(
            "not ranked: {}",
            printable(rule.diagnostic.message())
        )));
        table.push(row);
    }
    table
}

/// comparisons.csv: a row for each pair of heuristics.
pub fn comparisons(study: &Study) -> Table {
    let subject = Subject::new(study.summary);
    let mut table = Table::for_csv(
        "heuristic against wins ties losses undecided tested_wins tested_losses p p_holm",
    );
    for pair in &study.comparisons {
        let (verdicts, test) = (pair.verdicts, pair.test);
        table.push([
            Cell::text(subject.name(pair.first)),
            Cell::text(subject.name(pair.second)),
            Cell::count(verdicts.wins),
            Cell::count(verdicts.ties),
            Cell::count(verdicts.losses),
            Cell::count(verdicts.undecided),
            Cell::maybe(test, |test| Cell::count(test.sample.wins)),
            Cell::maybe(test, |test| Cell::count(test.sample.losses)),
            Cell::maybe(test, |test| Cell::p_value(test.p)),
            Cell::maybe(test, |test| Cell::p_value(test.corrected_p)),
        ]);
    }
    table
}

fn only(applies: bool, cell: Cell) -> Cell {
    if applies { cell } else { Cell::absent() }
}

fn precise(value: f64) -> Cell {
    Cell::text(significant(value, 9))
}
