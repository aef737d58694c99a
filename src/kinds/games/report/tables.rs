//! The tables that people read.

use super::words::{label, length_ratio, milliseconds, out_of, progress, time_noun, variant};
use crate::game::Search;
use crate::kinds::games::analysis::{Entry, Figures, Grid, Row, Standings, Study, ToOptimum};
use crate::kinds::games::plan::GameSettings;
use crate::render::number::{counted, grouped, percent};
use crate::render::selection::evenly;
use crate::render::table::{Cell, Column, Table};
use crate::render::words::listed_briefly;
use crate::stats::Mean;

/// The most rows of a table that has one for each board.
const MOST_BOARDS: usize = 24;

/// The columns that say which lineup a row is. Knights and motion show only where they vary.
struct Naming {
    has_knights: bool,
    has_motion: bool,
}

impl Naming {
    fn of(study: &Study) -> Self {
        let (first, last) = (
            study.rows[0].lineup,
            study.rows[study.rows.len() - 1].lineup,
        );
        Self {
            has_knights: first.knights != last.knights,
            has_motion: first.motion != last.motion,
        }
    }

    fn chosen<T>(
        &self,
        [motion, knights, board, pawns]: [T; 4],
    ) -> impl Iterator<Item = T> + use<T> {
        let varying = [
            self.has_motion.then_some(motion),
            self.has_knights.then_some(knights),
        ];
        varying.into_iter().flatten().chain([board, pawns])
    }

    fn columns(&self) -> impl Iterator<Item = Column> + use<> {
        self.chosen([
            Column::text("motion"),
            Column::number("knights"),
            Column::text("board"),
            Column::number("pawns"),
        ])
    }

    fn cells(&self, lineup: &GameSettings) -> impl Iterator<Item = Cell> + use<> {
        let [knights, pawns] =
            [lineup.knights, lineup.pawns].map(|count| Cell::count(count as u64));
        self.chosen([
            Cell::text(lineup.motion),
            knights,
            Cell::text(&lineup.board),
            pawns,
        ])
    }
}

/// A column for each search, with A*'s heuristics under one heading.
fn search_columns(study: &Study) -> impl Iterator<Item = Column> {
    study
        .plan
        .protocol()
        .searches
        .iter()
        .map(|search| match search {
            Search::AStar(heuristic) => Column::number(heuristic.to_string()).under("A*"),
            other => Column::number(label(other)),
        })
}

pub fn medians_caption(study: &Study) -> String {
    let games = counted(study.plan.protocol().trials.into(), "game");
    format!(
        "Median nodes expanded, and the mean length of the shortest routes. Each row stands for {games}."
    )
}

/// The median nodes of each search, for at most `most_rows` lineups.
pub fn medians(study: &Study, most_rows: usize) -> Table {
    let (naming, protocol) = (Naming::of(study), study.plan.protocol());
    let mut table = Table::new(
        naming
            .columns()
            .chain([Column::number("turns")])
            .chain(search_columns(study)),
    );
    let (rows, trials) = (some_rows(study, most_rows), u64::from(protocol.trials));
    let median = |entry: &Entry| match entry.median {
        None if entry.figures.runs() > 0 => Cell::number("", "cut off"),
        median => Cell::maybe(median, Cell::count),
    };
    for row in &rows {
        // The games that were proved are the easier ones, so their mean alone would mislead.
        let unwinnable = row
            .entries
            .iter()
            .map(|entry| entry.figures.exhausted())
            .max();
        let is_whole = row.optima.weight() + unwinnable.unwrap_or(0) == trials;
        let turns = mean(
            if is_whole {
                row.optima
            } else {
                Mean::default()
            },
            1,
        );
        table.push(
            naming
                .cells(row.lineup)
                .chain([turns])
                .chain(row.entries.iter().map(median)),
        );
    }
    let entries = || rows.iter().flat_map(|row| &row.entries);
    if entries().any(|entry| entry.median.is_none() && entry.figures.runs() > 0) {
        let memory = match entries().any(|entry| entry.figures.out_of_memory > 0) {
            true => format!(" or {} MB", grouped(protocol.limits.megabytes)),
            false => String::new(),
        };
        let nodes = counted(protocol.limits.cutoff, "node");
        table.notes.push(format!(
            "Cut off: most of the games need more than {nodes}{memory}."
        ));
    }
    if entries().any(|entry| entry.figures.exhausted() > 0) {
        table
            .notes
            .push("Some games cannot be won. The turns leave them out, and summary.csv counts them as exhausted.".to_owned());
    }
    if rows.len() < study.rows.len() {
        let (shown, all) = (rows.len(), grouped(study.rows.len()));
        let grids = study.grids();
        let boards = grids[0]
            .boards
            .iter()
            .map(|on_board| &on_board.0[0].lineup.board);
        let absent = boards.filter(|&board| rows.iter().all(|row| row.lineup.board != *board));
        let absent = match listed_briefly(absent, 3) {
            none if none.is_empty() => none,
            boards => format!(", and leaves out {boards}"),
        };
        table.notes.push(format!(
            "This shows {shown} of the {all} rows{absent}; summary.csv has all."
        ));
    }
    table.notes.extend(incomparable(study).map(str::to_owned));
    table.notes.extend(unfinished(study));
    table
}

/// All rows if they are few enough. Otherwise the same few numbers of pawns on the largest boards.
fn some_rows<'a>(study: &'a Study, most: usize) -> Vec<&'a Row<'a>> {
    if study.rows.len() <= most {
        return study.rows.iter().collect();
    }
    let mut grids = study.grids();
    grids.truncate(most);
    let per_grid = most / grids.len();
    let boards = (per_grid / grids[0].largest().0.len().min(3)).max(1);
    let on_boards = grids
        .iter()
        .flat_map(|grid| &grid.boards[grid.boards.len().saturating_sub(boards)..]);
    let per_board = per_grid / boards.min(grids[0].boards.len());
    on_boards
        .flat_map(|on_board| evenly(&on_board.0, per_board).copied())
        .collect()
}

/// The layout of the tours' table: failures and average for each search.
pub fn failures_and_means(study: &Study) -> Table {
    let naming = Naming::of(study);
    let columns = |search: &Search| {
        ["failures", "average"].map(|heading| Column::number(heading).under(search.to_string()))
    };
    let mut table = Table::new(
        naming
            .columns()
            .chain(study.plan.protocol().searches.iter().flat_map(columns)),
    );
    let cells = |Entry { figures, .. }: &Entry| {
        let failures = (figures.runs() > 0).then(|| figures.runs() - figures.solved());
        [
            Cell::maybe(failures, Cell::count),
            mean(figures.expanded_when_solved, 0),
        ]
    };
    for row in &study.rows {
        table.push(
            naming
                .cells(row.lineup)
                .chain(row.entries.iter().flat_map(cells)),
        );
    }
    let games = counted(study.plan.protocol().trials.into(), "game");
    table.notes.push(format!(
        "Failures are out of {games}. An average is of the nodes expanded in the games won."
    ));
    if study.standings.unwinnable() > 0 {
        table
            .notes
            .push("Failures include the games that cannot be won.".to_owned());
    }
    table.notes.extend(incomparable(study).map(str::to_owned));
    table.notes.extend(unfinished(study));
    table
}

pub fn ranking_caption(study: &Study) -> String {
    format!(
        "The searches by rank, with their mean nodes and {} for a game.",
        time_noun(study)
    )
}

/// The searches, best first, with the columns that a single page needs.
pub fn brief_ranking(study: &Study) -> Table {
    let standings = &study.standings;
    let numbers = [
        "won",
        "nodes",
        "ms",
        "nodes saved",
        "longer routes",
        "turns ÷ optimum",
    ];
    let mut table = Table::new(
        [Column::text("search")]
            .into_iter()
            .chain(numbers.map(Column::number)),
    );
    let ranking = standings.ranking();
    for &(_, search, figures) in &ranking {
        table.push([
            Cell::text(label(search)),
            Cell::count(figures.solved()),
            mean(figures.expanded, 0),
            time(figures),
            nodes_saved(standings, search),
            longer_routes(figures),
            ratio(figures.length),
        ]);
    }
    let mut notes = Vec::new();
    if ranking.iter().any(|(_, _, figures)| figures.cut_off() > 0) {
        let limits = study.plan.protocol().limits;
        let nodes = counted(limits.cutoff, "node");
        notes.push(format!(
            "A search gives up at {nodes} or {} MB, and that work is counted.",
            grouped(limits.megabytes)
        ));
    }
    if standings.of(&Search::Bfs).is_some() {
        notes.push("Nodes saved are against BFS, in the games that both finished.".to_owned());
    }
    table
        .notes
        .extend((!notes.is_empty()).then(|| notes.join(" ")));
    table
}

fn time(figures: &Figures) -> Cell {
    Cell::maybe(milliseconds(figures), |time| {
        Cell::number(&time, grouped(&time))
    })
}

/// The share of BFS's nodes that `search` does without. It is negative if it needs more.
pub fn nodes_saved(standings: &Standings, search: &Search) -> Cell {
    let saved = standings.nodes_over_bfs(search).map(|share| 1.0 - share);
    Cell::maybe(saved.filter(|_| *search != Search::Bfs), |saved| {
        Cell::number(saved, percent(saved))
    })
}

/// The wins that took more turns than the optimum, among those whose optimum is known.
pub fn longer_routes(figures: &Figures) -> Cell {
    let (longer, games) = (figures.length.above(), figures.length.games());
    Cell::maybe((games > 0).then(|| out_of(longer, games)), |shown| {
        Cell::number(longer, shown)
    })
}

/// The searches, best first.
pub fn ranking(study: &Study) -> Table {
    let numbers = [
        "won",
        "cut off",
        "nodes",
        "ms",
        "most stored",
        "turns ÷ optimum",
    ]
    .map(Column::number);
    let names = [Column::number("rank"), Column::text("search")];
    let mut table = Table::new(names.into_iter().chain(numbers));
    let ranking = study.standings.ranking();
    for &(rank, search, figures) in &ranking {
        table.push([
            Cell::text(rank),
            Cell::text(label(search)),
            Cell::count(figures.solved()),
            Cell::count(figures.cut_off()),
            mean(figures.expanded, 0),
            time(figures),
            Cell::count(figures.most_stored),
            ratio(figures.length),
        ]);
    }
    let has = |test: fn(&Figures) -> bool| ranking.iter().any(|(_, _, figures)| test(figures));
    let notes = [
        (ranking.len() > 1).then_some(
            "Searches that always found shortest routes rank first, and DFS last; then the fewest runs cut off decide, and \
             then the fewest nodes.",
        ),
        has(|figures| figures.cut_off() > 0)
            .then_some("A run that was cut off adds the nodes and the time that it got to, so such a mean is too low."),
        has(|figures| figures.length.games() > 0).then_some(
            "Turns ÷ optimum is a ratio of sums, over the games that the search won and whose optimum is known.",
        ),
    ];
    table
        .notes
        .extend(notes.into_iter().flatten().map(str::to_owned));
    table
}

/// For each board, the most pawns that each search copes with.
pub fn reach(study: &Study, grids: &[Grid]) -> Table {
    let variants = (grids.len() > 1).then(|| Column::text("variant"));
    let mut table = Table::new(
        variants
            .into_iter()
            .chain([Column::text("board")])
            .chain(search_columns(study)),
    );
    let mut has_plus = false;
    for grid in grids {
        for on_board in evenly(&grid.boards, (MOST_BOARDS / grids.len()).max(1)) {
            let most = on_board.0[on_board.0.len() - 1].lineup;
            let searches = &study.plan.protocol().searches;
            has_plus |= searches
                .iter()
                .any(|search| on_board.reach(search) == Some(most.pawns));
            let reach = |search: &Search| match on_board.reach(search) {
                Some(pawns) if pawns == most.pawns => Cell::number(pawns, format!("{pawns}+")),
                pawns => Cell::maybe(pawns, |pawns| Cell::count(pawns as u64)),
            };
            let variant = (grids.len() > 1).then(|| Cell::text(variant(grid)));
            let names = variant.into_iter().chain([Cell::text(&most.board)]);
            table.push(names.chain(searches.iter().map(reach)));
        }
    }
    if has_plus {
        table
            .notes
            .push("A + marks the most pawns that were tried.".to_owned());
    }
    table
}

fn mean(mean: Mean, places: usize) -> Cell {
    let shown =
        |mean: Mean| Cell::number(format!("{mean:.2}"), grouped(format!("{mean:.places$}")));
    Cell::maybe(mean.defined(), shown)
}

pub fn ratio(ratio: ToOptimum) -> Cell {
    Cell::maybe(ratio.ratio(), |ratio| {
        Cell::number(ratio, length_ratio(ratio))
    })
}

/// A warning for wherever the default solver's nodes stand beside those of another search.
pub fn incomparable(study: &Study) -> Option<&'static str> {
    let searches = &study.plan.protocol().searches;
    (searches.len() > 1 && searches.contains(&Search::Default)).then_some(
        "The default solver's nodes count arithmetic, so they do not compare with the others.",
    )
}

fn unfinished(study: &Study) -> Option<String> {
    progress(study)
        .sentence()
        .map(|progress| format!("This experiment is unfinished. {progress}"))
}
