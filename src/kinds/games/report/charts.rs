//! The charts of a game experiment.

use std::cmp::Reverse;

use super::tables::incomparable;
use super::words::{brief_variant, label, variant};
use crate::game::{Motion, Search};
use crate::kinds::games::analysis::{BoardRows, Entry, Grid, Row, Study};
use crate::render::chart::{Axis, Chart, Plot, Point, Series};
use crate::render::game::picture;
use crate::render::number::counted;
use crate::render::selection::evenly;

/// The most variants that get charts, and the most boards of them all that get one of their own.
const MOST_VARIANTS: usize = 6;
const MOST_BOARDS: usize = 6;

/// The one chart for a single page. It is about what the experiment varies most boldly: the rules,
/// or else the pawns, or else the board.
pub fn headline(study: &Study, grids: &[Grid]) -> Chart {
    if let Some(chart) = turns_by_variant(study, grids) {
        return chart;
    }
    let grid = &grids[0];
    match grid.largest().0.len() == 1 && grid.boards.len() > 1 {
        true => nodes_by_board(study, grid),
        false => nodes_by_pawns(study, grid, grid.largest()),
    }
}

/// What each variant does to the length of a game, if there are several, and their optima are known.
pub fn turns_by_variant(study: &Study, grids: &[Grid]) -> Option<Chart> {
    let trials = u64::from(study.plan.protocol().trials);
    let mut plot = Plot::new(Axis::linear("pawns"), Axis::linear("fewest turns"));
    for grid in grids.iter().take(MOST_VARIANTS) {
        // The games that were proved are the easier ones, so their mean alone would mislead.
        let turns = |row: &Row| row.optima.value().filter(|_| row.optima.weight() == trials);
        let points = grid
            .largest()
            .0
            .iter()
            .map(|row| Point::new(pawns(row), turns(row)));
        plot.series.push(Series::line(&brief_variant(grid), points));
    }
    let is_drawn = |series: &&Series| series.points.iter().any(|point| point.y.is_some());
    let title = format!(
        "Shortest routes on {}",
        grids[0].largest().0[0].lineup.board
    );
    let caption = format!(
        "The mean length of the shortest routes, over {} for each point.",
        counted(trials, "game")
    );
    (plot.series.iter().filter(is_drawn).count() > 1)
        .then(|| Chart::new("turns-by-variant", &title, &caption, plot))
}

/// One of the games, of the variant that is farthest from the plain one, with its shortest routes.
///
/// It has as many pawns, on as large a board, as a small picture can show.
pub fn game(study: &Study) -> Option<Chart> {
    let merit = |&series: &usize| {
        let lineup = study.rows[series].lineup;
        let side = lineup.board.rows().max(lineup.board.cols());
        let variant = (lineup.motion == Motion::Flee, lineup.knights.min(3));
        (
            variant,
            Reverse(side.abs_diff(14)),
            Reverse(lineup.pawns.abs_diff(8)),
        )
    };
    let game = study.deal((0..study.rows.len()).max_by_key(merit)?, 1);
    let solution = game.solve_briefly();
    let caption = format!(
        "One of the games, with a shortest way to win it: {}.",
        counted(solution.turns()?.into(), "turn")
    );
    solution
        .is_optimal()
        .then(|| picture::figure("game", &caption, &game, &solution))
}

pub fn all(study: &Study, grids: &[Grid]) -> Vec<Chart> {
    let (grids, mut charts) = (&grids[..grids.len().min(MOST_VARIANTS)], Vec::new());
    for grid in grids {
        let has_boards = grid.boards.len() > 1;
        if grid.largest().0.len() > 1 || !has_boards {
            let on_boards = evenly(&grid.boards, MOST_BOARDS / grids.len());
            charts.extend(on_boards.map(|on_board| nodes_by_pawns(study, grid, on_board)));
        }
        charts.extend(has_boards.then(|| nodes_by_board(study, grid)));
    }
    let (grid, searches) = (&grids[0], &study.plan.protocol().searches);
    charts.push(success(study, grid));
    if searches.iter().any(|search| search.heuristic().is_some()) {
        charts.push(estimates(study, grid));
    }
    charts.extend(game(study));
    charts
}

fn nodes_by_pawns(study: &Study, grid: &Grid, on_board: &BoardRows) -> Chart {
    let board = &on_board.0[0].lineup.board;
    let plot = nodes(study, Axis::linear("pawns"), &on_board.0, pawns);
    let title = format!("Nodes by pawns on {board}");
    chart(
        study,
        grid,
        &format!("nodes-by-pawns-{board}"),
        &title,
        &nodes_caption(study, &on_board.0),
        plot,
    )
}

fn nodes_by_board(study: &Study, grid: &Grid) -> Chart {
    let rows = grid.across_boards();
    let plot = nodes(study, Axis::log("squares"), &rows, |row| {
        row.lineup.board.area() as f64
    });
    let title = format!(
        "Nodes by board, with {}",
        counted(rows[0].lineup.pawns as u64, "pawn")
    );
    chart(
        study,
        grid,
        "nodes-by-board",
        &title,
        &nodes_caption(study, &rows),
        plot,
    )
}

fn nodes_caption(study: &Study, rows: &[&Row]) -> String {
    let is_cut_off = |entry: &Entry| entry.median.is_none() && entry.figures.runs() > 0;
    let has_gaps = rows.iter().flat_map(|row| &row.entries).any(is_cut_off);
    let sentences = [
        Some("Median nodes expanded."),
        has_gaps.then_some("A point is left out where most of the runs are cut off."),
        incomparable(study),
    ];
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn nodes(study: &Study, x: Axis, rows: &[&Row], place: fn(&Row) -> f64) -> Plot {
    let mut plot = Plot::new(x, Axis::log("nodes expanded"));
    plot.series = lines(study, rows, |row, entry| {
        Point::new(place(row), entry.median.map(|nodes| nodes as f64))
    });
    if rows
        .iter()
        .flat_map(|row| &row.entries)
        .any(|entry| entry.figures.out_of_nodes > 0)
    {
        plot.limit = Some((
            "cutoff".to_owned(),
            study.plan.protocol().limits.cutoff as f64,
        ));
    }
    plot
}

fn success(study: &Study, grid: &Grid) -> Chart {
    let (rows, mut plot) = (
        &grid.largest().0,
        Plot::new(Axis::linear("pawns"), Axis::share("games won")),
    );
    plot.series = lines(study, rows, |row, entry| {
        Point::new(pawns(row), entry.figures.success_rate())
    });
    let title = format!("Games won on {}", rows[0].lineup.board);
    let mut caption =
        "The share of the games won within the limits; summary.csv has the intervals.".to_owned();
    if rows
        .iter()
        .flat_map(|row| &row.entries)
        .any(|entry| entry.figures.exhausted() > 0)
    {
        caption += " Some of these games cannot be won at all.";
    }
    chart(study, grid, "games-won", &title, &caption, plot)
}

fn estimates(study: &Study, grid: &Grid) -> Chart {
    let (rows, mut plot) = (
        &grid.largest().0,
        Plot::new(Axis::linear("pawns"), Axis::linear("estimate ÷ optimum")),
    );
    plot.series = lines(study, rows, |row, entry| {
        Point::new(pawns(row), entry.figures.estimate.ratio())
    });
    plot.series
        .retain(|series| series.points.iter().any(|point| point.y.is_some()));
    let title = format!("How close the heuristics come on {}", rows[0].lineup.board);
    let caption = "Each heuristic's estimates at the start, divided by the optima that were proved. Above 1 is too high.";
    chart(study, grid, "estimates", &title, caption, plot)
}

fn pawns(row: &Row) -> f64 {
    row.lineup.pawns as f64
}

/// A line for each search.
fn lines(study: &Study, rows: &[&Row], point: impl Fn(&Row, &Entry) -> Point) -> Vec<Series> {
    let line = |(place, search): (usize, &Search)| {
        let points = rows.iter().map(|row| point(row, &row.entries[place]));
        Series {
            key: search.to_string(),
            ..Series::line(&label(search), points)
        }
    };
    study
        .plan
        .protocol()
        .searches
        .iter()
        .enumerate()
        .map(line)
        .collect()
}

/// Names a chart after its variant, unless that is the assignment's own.
fn chart(study: &Study, grid: &Grid, name: &str, title: &str, caption: &str, plot: Plot) -> Chart {
    let is_plain = (grid.knights, grid.motion) == (1, Motion::Alternate);
    let name = match is_plain {
        true => name.to_owned(),
        false => format!("{name}-{}-{}", grid.knights, grid.motion),
    };
    let is_alone = grid.boards.len() * grid.largest().0.len() == study.rows.len();
    let variant = if is_plain && is_alone {
        String::new()
    } else {
        format!(", {}", variant(grid))
    };
    Chart::new(&name, &format!("{title}{variant}"), caption, plot)
}
