//! The tables of a game report. The CSV files are declared in results.rs.

use super::words::{label, length_ratio, name_with_claim_mark};
use crate::game::Search;
use crate::kinds::games::analysis::{Entrant, Entry, Row, Study, ToOptimum};
use crate::kinds::programs::report::CLAIM_NOTE;
use crate::render::document::NamedTable;
use crate::render::number::{counted, grouped, significant};
use crate::render::selection::evenly;
use crate::render::table::{Cell, Column, Table, Tabulator, format};

/// The most rows that a table of medians shows. summary.csv has all rows.
const MOST_ROWS: usize = 48;

/// Begins a table with the columns that say which kind of game each of `rows` is about.
///
/// The motion and the knights have a column only if they vary in the experiment.
fn game_columns<'a>(study: &Study, rows: &'a [&'a Row]) -> Tabulator<'a, &'a Row> {
    let kinds = &study.protocol.lineups;
    let mut columns = Tabulator::new(rows);
    columns.text("scenario", |row| Cell::maybe(row.lineup.name(), Cell::text));
    if kinds.iter().any(|kind| kind.motion != kinds[0].motion) {
        columns.text("motion", |row| Cell::text(row.lineup.motion));
    }
    if kinds.iter().any(|kind| kind.knights != kinds[0].knights) {
        columns.number("knights", |row| format::plain(row.lineup.knights));
    }
    columns.text("board", |row| Cell::text(&row.lineup.board));
    columns.number("pawns", |row| format::plain(row.lineup.pawns));
    columns
}

/// The column of `entrant`. All A* searches stand under one upper heading.
fn column(entrant: &Entrant) -> Column {
    match entrant.heuristic() {
        Some(heuristic) => Column::number(heuristic.to_string()).under("A*"),
        None => Column::number(label(entrant)),
    }
}

/// Whether some entry of `rows` passes `test`.
pub fn any_entry(rows: &[&Row], test: fn(&Entry) -> bool) -> bool {
    rows.iter().flat_map(|row| &row.entries).any(test)
}

/// A table of the median nodes of each entrant in `all_rows`. Its files are called `name`.
pub fn medians(study: &Study, name: &str, all_rows: &[&Row]) -> NamedTable {
    let rows = Vec::from_iter(evenly(all_rows, MOST_ROWS).copied());
    let mut columns = game_columns(study, &rows);
    columns.number("turns", |row| {
        format::text(row.mean_optimum().map(|turns| format!("{turns:.1}")))
    });
    for (index, entrant) in study.entrants.iter().enumerate() {
        columns.add(column(entrant), |row| median_cell(&row.entries[index]));
    }
    let mut table = columns.finish();
    if any_entry(&rows, Entry::is_mostly_cut_off) {
        table.notes.push(format!(
            "Cut off: most of the games need more than {}.",
            limits(study)
        ));
    }
    table.note_if(
        rows.len() < all_rows.len(),
        "This shows some of the rows; summary.csv has all.",
    );
    let explanation = format!(
        "“Turns” is the mean length of the shortest routes. It is given only if that length is \
         known for every game of the row. {}",
        games_per_row(all_rows)
    );
    NamedTable::new(
        name,
        "Median nodes expanded",
        &explanation,
        with_warnings(study, table),
    )
}

fn median_cell(entry: &Entry) -> Cell {
    if entry.is_mostly_cut_off() {
        return Cell::number("", "cut off");
    }
    format::count(entry.median)
}

/// `Each row stands for 9 games.`
fn games_per_row(rows: &[&Row]) -> String {
    let games = counted(rows[0].games, "game");
    if rows.iter().all(|row| row.games == rows[0].games) {
        return format!("Each row stands for {games}.");
    }
    format!("A scenario is one game, and each other row stands for {games}.")
}

/// `500,000 nodes or 1,024 MB`.
fn limits(study: &Study) -> String {
    let limits = study.protocol.limits;
    format!(
        "{} or {} MB",
        counted(limits.cutoff, "node"),
        grouped(limits.megabytes)
    )
}

/// The main table, laid out like that of a tour experiment: failures and average for each entrant.
pub fn failures_and_means(study: &Study) -> Table {
    let rows = Vec::from_iter(&study.rows);
    let mut table = game_columns(study, &rows).finish();
    for (index, entrant) in study.entrants.iter().enumerate() {
        table.add_group(&name_with_claim_mark(entrant), &["failures", "average"]);
        for (cells, row) in table.rows.iter_mut().zip(&rows) {
            let figures = &row.entries[index].figures;
            cells.push(Cell::count(figures.runs() - figures.solved()).only_if(figures.runs() > 0));
            cells.push(format::mean(figures.expanded_when_solved.defined()));
        }
    }
    table.notes.push(format!(
        "{} Failures include games that cannot be won. The average is the mean number of nodes \
         expanded in the games won.",
        games_per_row(&rows)
    ));
    with_warnings(study, table)
}

/// A table of the entrants, best first.
pub fn ranking(study: &Study) -> NamedTable {
    let standings = &study.standings;
    let ranking = standings.ranking();
    let mut columns = Tabulator::new(&ranking);
    columns.number("rank", |(rank, ..)| format::plain(rank));
    columns.text("search", |(_, search, _)| Cell::text(label(search)));
    columns.number("won", |(.., figures)| Cell::count(figures.solved()));
    columns.number("nodes", |(.., figures)| format::mean(figures.expanded()));
    columns.number("ms", |(.., figures)| {
        let seconds = figures.mean_seconds();
        format::text(seconds.map(|seconds| grouped(significant(1000.0 * seconds, 2))))
    });
    columns.number("nodes saved", |(_, search, _)| {
        let saved = standings.nodes_over_bfs(search).map(|share| 1.0 - share);
        format::share(saved).only_if(search.search() != Some(&Search::Bfs))
    });
    columns.number("longer routes", |(.., figures)| {
        above_optimum(figures.length)
    });
    columns.number("turns ÷ optimum", |(.., figures)| {
        format::text(figures.length.ratio().map(length_ratio))
    });
    let mut table = columns.finish();
    table.notes.push(format!(
        "Searches that always found shortest routes rank first. A search stops at {}, and such \
         runs are in the means. Nodes saved are relative to BFS, in the games where neither stopped. \
         BFS ends when it generates a goal, but A* only when it is about to expand one, so A* can expand more nodes than BFS.",
        limits(study)
    ));
    table.notes.extend(program_notes(study));
    NamedTable::new(
        "ranking",
        "The searches by rank, with their mean nodes and measured time for a game",
        "",
        table,
    )
}

/// Says in how many games `turns` exceeded the optimum, as in `2 of 40`.
pub fn above_optimum(turns: ToOptimum) -> Cell {
    let text = format!("{} of {}", grouped(turns.above()), grouped(turns.games()));
    Cell::text(text).only_if(turns.games() > 0)
}

/// Warnings for a table or chart in which node counts of different meanings stand side by side.
pub fn comparison_warnings(study: &Study) -> Vec<String> {
    let mut warnings = Vec::new();
    if study.entrants.len() > 1 && study.searches().contains(&Search::Default) {
        warnings.push(
            "The default solver's nodes measure arithmetic. Do not compare them with other nodes."
                .to_owned(),
        );
    }
    warnings.extend(program_notes(study));
    warnings
}

/// Notes that explain the figures of outside programs, if there are any.
pub fn program_notes(study: &Study) -> Vec<String> {
    let mut notes = Vec::new();
    if study.entrants.iter().any(Entrant::claims_nodes) {
        notes.push(CLAIM_NOTE.to_owned());
    }
    if !study.checks.programs.is_empty() {
        let note = "A program has no node count if it failed or printed none. Its time includes \
            its start-up.";
        notes.push(note.to_owned());
    }
    notes
}

fn with_warnings(study: &Study, mut table: Table) -> Table {
    table.notes.extend(comparison_warnings(study));
    table.note_if(study.missing() > 0, "This experiment is unfinished.");
    table
}
