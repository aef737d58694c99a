//! The charts of a game experiment.
//!
//! A *variant* is a number of knights together with a motion. Each variant has a [`Grid`] of
//! results.

use super::data::ReportData;
use super::tables::{any_entry, comparison_warnings, program_notes};
use super::words::{self, label, variant};
use crate::game::Motion;
use crate::kinds::games::analysis::{Entry, Grid, Row, Study};
use crate::kinds::games::results::Results;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point, Series};
use crate::render::game::picture;
use crate::render::number::counted;
use crate::render::selection::evenly;

/// The most variants that get charts.
const MOST_VARIANTS: usize = 6;

/// The most charts of single boards, for all variants together.
const MOST_BOARDS: usize = 6;

/// The most scenarios that a chart shows.
const MOST_SCENARIOS: usize = 8;

/// The one chart of the one-page report.
///
/// It shows the first of these that the experiment has: scenarios, several variants, several
/// numbers of pawns, several boards.
pub fn headline(study: &Study, grids: &[Grid]) -> Chart {
    if study.protocol.has_scenarios() {
        return nodes_by_scenario(study);
    }
    if let Some(chart) = turns_by_variant(grids) {
        return chart;
    }
    let grid = &grids[0];
    if grid.largest().len() == 1 && grid.boards.len() > 1 {
        return nodes_by_board(study, grid);
    }
    nodes_by_pawns(study, grid, grid.largest())
}

/// The length of the shortest routes in each variant, if it is known for at least two variants.
pub fn turns_by_variant(grids: &[Grid]) -> Option<Chart> {
    let mut plot = Plot::new(Axis::linear("pawns"), Axis::linear("fewest turns"));
    for grid in grids.iter().take(MOST_VARIANTS) {
        let name = format!(
            "{}, {}",
            counted(grid.knights as u64, "knight"),
            grid.motion
        );
        let points = grid
            .largest()
            .iter()
            .map(|row| Point::new(pawns(row), row.mean_optimum()));
        plot.series.push(Series::line(&name, points));
    }
    if plot.series.iter().filter(|line| is_drawn(line)).count() < 2 {
        return None;
    }
    let row = grids[0].largest()[0];
    let title = format!("Shortest routes on {}", row.lineup.board);
    let games = counted(row.games, "game");
    let caption = format!("The mean length of the shortest routes, over {games} for each point.");
    Some(Chart::new("turns-by-variant", &title, &caption, plot))
}

/// A picture of one of the games, with its shortest routes.
pub fn game(results: &Results) -> Option<Chart> {
    let (game, solution) = results.example.as_ref()?;
    let turns = counted(solution.lower_bound.into(), "turn");
    let caption = format!("One of the games, with a shortest way to win it: {turns}.");
    Some(picture::figure("game", &caption, game, solution))
}

/// Every chart of the long report.
pub fn all(data: &ReportData) -> Vec<Chart> {
    let study = data.study;
    let grids = &data.grids[..data.grids.len().min(MOST_VARIANTS)];
    let mut charts = Vec::new();
    for grid in grids {
        let has_several_boards = grid.boards.len() > 1;
        if grid.largest().len() > 1 || !has_several_boards {
            for rows in evenly(&grid.boards, MOST_BOARDS / grids.len()) {
                charts.push(nodes_by_pawns(study, grid, rows));
            }
        }
        if has_several_boards {
            charts.push(nodes_by_board(study, grid));
        }
    }
    if let Some(grid) = grids.first() {
        charts.extend([
            success(study, grid),
            estimates(study, grid),
            seconds(study, grid),
        ]);
    }
    charts.extend(game(data.results));
    charts
}

/// The median nodes against the number of pawns. All `rows` have the same board.
pub fn nodes_by_pawns(study: &Study, grid: &Grid, rows: &[&Row]) -> Chart {
    let board = &rows[0].lineup.board;
    let plot = median_nodes(study, rows, Axis::linear("pawns"), pawns);
    let name = format!("nodes-by-pawns-{board}");
    let title = format!("Nodes by pawns on {board}");
    variant_chart(grid, &name, &title, &median_caption(study), plot)
}

/// The nodes of each entrant in some of the scenarios.
pub fn nodes_by_scenario(study: &Study) -> Chart {
    let (_, scenarios) = study.random_and_scenarios();
    let rows = Vec::from_iter(evenly(scenarios, MOST_SCENARIOS));
    let names = rows.iter().filter_map(|row| row.lineup.name());
    let mut plot = median_nodes(study, &rows, Axis::names("scenario", names), pawns);
    // On an axis of names, the position of a point is the index of its name.
    for series in &mut plot.series {
        series.geometry = Geometry::Points;
        for (index, point) in series.points.iter_mut().enumerate() {
            point.x = index as f64;
        }
    }
    let caption = format!(
        "Nodes expanded in {} of {}. A run that is cut off is not drawn.",
        rows.len(),
        counted(scenarios.len() as u64, "scenario"),
    );
    let caption = with_notes(&caption, comparison_warnings(study));
    Chart::new("nodes-by-scenario", "Nodes by scenario", &caption, plot)
}

fn nodes_by_board(study: &Study, grid: &Grid) -> Chart {
    let rows = grid.across_boards();
    let plot = median_nodes(study, &rows, Axis::log("squares"), squares);
    let title = format!(
        "Nodes by board, with {}",
        words::pawns(rows[0].lineup.pawns)
    );
    variant_chart(grid, "nodes-by-board", &title, &median_caption(study), plot)
}

/// Plots the median nodes of `rows`, with a line at the cutoff if some run reached it.
fn median_nodes(study: &Study, rows: &[&Row], x_axis: Axis, x: fn(&Row) -> f64) -> Plot {
    let mut plot = Plot::new(x_axis, Axis::log("nodes expanded"));
    plot.series = lines(study, rows, x, |entry| Some(entry.median? as f64));
    if any_entry(rows, |entry| entry.figures.out_of_nodes > 0) {
        plot.limit = Some(("cutoff".to_owned(), study.protocol.limits.cutoff as f64));
    }
    plot
}

fn median_caption(study: &Study) -> String {
    let caption = "Median nodes expanded. A point is left out where most of the runs are cut off.";
    with_notes(caption, comparison_warnings(study))
}

fn with_notes(caption: &str, mut notes: Vec<String>) -> String {
    notes.insert(0, caption.to_owned());
    notes.join(" ")
}

fn seconds(study: &Study, grid: &Grid) -> Chart {
    let rows = grid.across_boards();
    let mut plot = Plot::new(Axis::log("squares"), Axis::log("seconds for a game"));
    plot.series = lines(study, &rows, squares, |entry| entry.figures.mean_seconds());
    let title = format!("Time by board, with {}", words::pawns(rows[0].lineup.pawns));
    let caption =
        "The mean measured time. A run that was cut off counts its time up to the cutoff.";
    let caption = with_notes(caption, program_notes(study));
    variant_chart(grid, "seconds", &title, &caption, plot)
}

fn success(study: &Study, grid: &Grid) -> Chart {
    let rows = grid.largest();
    let mut plot = Plot::new(Axis::linear("pawns"), Axis::share("games won"));
    plot.series = lines(study, rows, pawns, |entry| entry.figures.success_rate());
    let title = format!("Games won on {}", rows[0].lineup.board);
    let caption = "The share of the games won within the limits. summary.csv has the intervals, and counts any games that cannot be won.";
    variant_chart(grid, "games-won", &title, caption, plot)
}

fn estimates(study: &Study, grid: &Grid) -> Chart {
    let rows = grid.largest();
    let mut plot = Plot::new(Axis::linear("pawns"), Axis::linear("estimate ÷ optimum"));
    plot.series = lines(study, rows, pawns, |entry| entry.figures.estimate.ratio());
    let title = format!("Estimates against the optimum on {}", rows[0].lineup.board);
    let caption = "The sum of each heuristic's estimates at the start, divided by the sum of the \
        proved optima. A value above 1 means that the heuristic overestimates.";
    variant_chart(grid, "estimates", &title, caption, plot)
}

fn squares(row: &Row) -> f64 {
    row.lineup.board.area() as f64
}

fn pawns(row: &Row) -> f64 {
    row.lineup.pawns as f64
}

fn is_drawn(line: &Series) -> bool {
    line.points.iter().any(|point| point.y.is_some())
}

/// A line for each entrant, with a point for each of `rows`.
fn lines(
    study: &Study,
    rows: &[&Row],
    x: fn(&Row) -> f64,
    y: fn(&Entry) -> Option<f64>,
) -> Vec<Series> {
    let mut lines = Vec::new();
    for (index, entrant) in study.entrants.iter().enumerate() {
        let points = rows
            .iter()
            .map(|row| Point::new(x(row), y(&row.entries[index])));
        let mut line = Series::line(&label(entrant), points);
        line.key = entrant.to_string();
        lines.push(line);
    }
    lines
}

/// Makes a chart about `grid`. Its name and title mention the variant, unless that is the
/// assignment's own: one knight against alternating pawns.
fn variant_chart(grid: &Grid, name: &str, title: &str, caption: &str, plot: Plot) -> Chart {
    let caption = &format!("{caption} The games have {}.", variant(grid));
    if (grid.knights, grid.motion) == (1, Motion::Alternate) {
        return Chart::new(name, title, caption, plot);
    }
    let name = format!("{name}-{}-{}", grid.knights, grid.motion);
    let title = format!("{title}, {}", variant(grid));
    Chart::new(&name, &title, caption, plot)
}
