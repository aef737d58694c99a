//! The charts of a game experiment.

use super::tables::incomparable;
use super::{label, variant};
use crate::game::{Motion, Search};
use crate::kinds::games::analysis::{BoardRows, Entry, Grid, Row, Study};
use crate::render::chart::{Axis, Chart, Plot, Point, Series};
use crate::render::number::counted;
use crate::render::selection::evenly;

/// The most variants that get charts, and the most boards of them all that get one of their own.
const MOST_VARIANTS: usize = 6;
const MOST_BOARDS: usize = 6;

/// The one chart for a single page: nodes by pawns or, if those do not vary, by board.
///
/// It shows the variant that is farthest from the plain game.
pub fn headline(study: &Study, grids: &[Grid]) -> Chart {
    let grid = (grids.iter())
        .max_by_key(|grid| (grid.motion == Motion::Flee, grid.knights))
        .expect("a plan has a lineup");
    match grid.largest().0.len() == 1 && grid.boards.len() > 1 {
        true => nodes_by_board(study, grid),
        false => nodes_by_pawns(study, grid, grid.largest()),
    }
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
        Plot::new(Axis::linear("pawns"), Axis::share("estimate ÷ optimum")),
    );
    plot.series = lines(study, rows, |row, entry| {
        Point::new(pawns(row), entry.figures.estimate.ratio())
    });
    plot.series
        .retain(|series| series.points.iter().any(|point| point.y.is_some()));
    let title = format!("How close the heuristics come on {}", rows[0].lineup.board);
    let caption =
        "Each heuristic's estimates at the start, as a share of the optima that were proved.";
    chart(study, grid, "estimates", &title, caption, plot)
}

fn pawns(row: &Row) -> f64 {
    row.lineup.pawns as f64
}

/// A line for each search.
fn lines(study: &Study, rows: &[&Row], point: impl Fn(&Row, &Entry) -> Point) -> Vec<Series> {
    let line = |(place, &search): (usize, &Search)| {
        Series::line(
            &label(search),
            rows.iter().map(|row| point(row, &row.entries[place])),
        )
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
