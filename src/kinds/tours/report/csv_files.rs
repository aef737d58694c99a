//! The CSV files that programs and gradebooks read. What is undefined is empty.

use super::subject::Subject;
use crate::kinds::tours::analysis::{Study, Summary};
use crate::render::escape::printable;
use crate::render::number::significant;
use crate::render::table::{Cell, Table};
use crate::stats::Mean;

/// summary.csv: a row for each board and heuristic.
pub fn summary(summary: &Summary) -> Table {
    let subject = Subject::new(summary);
    let mut table = Table::for_csv(
        "board heuristic runs solved failures success_rate ci_low ci_high mean_calls \
         capped_mean_calls median_calls max_calls mean_backtracks no_backtracking_rate exhausted \
         mean_visited_when_stuck failures_per_sweep runs_made runs_missing",
    );
    let mean = |mean: Mean| Cell::text(format_args!("{mean:.2}"));
    let backtracks = subject.cutoff().is_some();
    for (series, figures) in summary.figures().iter().enumerate() {
        let (board, heuristic) = subject.series(series);
        let [low, high] = Cell::ends(figures.interval());
        let straight = figures.share(figures.without_backtracking);
        table.push([
            Cell::text(board),
            Cell::text(heuristic),
            Cell::count(figures.runs()),
            Cell::count(figures.solved.weight()),
            Cell::count(figures.failed.weight()),
            Cell::maybe(figures.success_rate(), Cell::share),
            low,
            high,
            mean(figures.solved),
            only(backtracks, mean(figures.capped())),
            only(backtracks, Cell::maybe(figures.median_calls, Cell::count)),
            only(backtracks, Cell::maybe(figures.max_calls, Cell::count)),
            only(backtracks, mean(figures.backtracks())),
            only(backtracks, Cell::maybe(straight, Cell::share)),
            only(backtracks, Cell::count(figures.exhausted)),
            only(!backtracks, mean(figures.failed)),
            Cell::maybe(figures.failures_per_sweep(), precise),
            Cell::count(figures.made),
            Cell::count(figures.missing),
        ]);
    }
    table
}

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
