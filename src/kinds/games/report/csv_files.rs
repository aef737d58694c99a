//! The CSV files that programs read. What is undefined is empty.

use crate::kinds::games::analysis::Study;
use crate::kinds::games::results::Totals;
use crate::render::table::{Cell, Table};
use crate::stats::Verdicts;

/// ranking.csv: a row for each ranked search, best first.
pub fn ranking(study: &Study) -> Table {
    let mut table = Table::for_csv(&format!(
        "rank search {} overestimates longer_routes nodes_over_bfs",
        Totals::HEADINGS
    ));
    for (rank, search, figures) in study.standings.ranking() {
        let totals = Totals::new(figures);
        let mut cells = vec![Cell::text(rank), Cell::text(search)];
        cells.extend(totals.cells());
        cells.extend(totals.excesses());
        cells.push(Cell::maybe(
            study.standings.nodes_over_bfs(search),
            Cell::share,
        ));
        table.push(cells);
    }
    table
}

/// comparisons.csv: a row for each pair of searches.
pub fn comparisons(study: &Study) -> Table {
    let mut table = Table::for_csv("search against wins ties losses undecided p p_holm");
    for pair in study.standings.comparisons() {
        let Verdicts {
            wins,
            ties,
            losses,
            undecided,
        } = pair.test.sample;
        let searches = [pair.first, pair.second].map(Cell::text).into_iter();
        let p_values = [pair.test.p, pair.test.corrected_p].map(Cell::p_value);
        table.push(
            searches
                .chain([wins, ties, losses, undecided].map(Cell::count))
                .chain(p_values),
        );
    }
    table
}
