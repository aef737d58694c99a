//! The charts of a rate experiment.

use super::plan::RatePlan;
use super::results::Results;
use super::side::Side;
use crate::kinds::tours::plan::Sweep;
use crate::kinds::tours::{Measured, add_with_bounds, varied_charts};
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point, Series};
use crate::render::words;

const CAPTION: &str = "Each estimate has its 95% interval. Where a rate is not precise, only its upper bound is drawn.";

/// Every chart that has something to show. The most telling chart comes first.
pub fn all(plan: &RatePlan, results: &Results) -> Vec<Chart> {
    let rarer = Side::of_all(results);
    let mut charts = by_varied_setting(plan, results, rarer);
    charts.retain(Chart::is_worth_drawing);
    charts.push(by_board(plan, results, rarer));
    let mut rows = results.summary.iter();
    if rarer == Side::Failure {
        charts.push(by_board(plan, results, Side::Success));
    } else if rows.any(|row| Side::of_row(row) == Side::Failure) {
        charts.push(by_board(plan, results, Side::Failure));
    }
    if plan.walks.protocol().boards_are_square() {
        let x = Axis::linear("squares of the board");
        let plot = plot(plan, results, Side::Success, x, |sweep| {
            sweep.board().area()
        });
        let caption = "A straight line would mean that every added square lowers the rate by the same factor.";
        charts.push(Chart::new("area", "Success rate by area", caption, plot));
    }
    charts
}

fn by_board(plan: &RatePlan, results: &Results, side: Side) -> Chart {
    let protocol = plan.walks.protocol();
    let mut title = match side {
        Side::Success => "Success rate by board".to_owned(),
        Side::Failure => "Failure rate by board".to_owned(),
    };
    let plot = if protocol.boards_are_square() {
        title += " size";
        let x = Axis::linear("side of the board");
        plot(plan, results, side, x, |sweep| {
            sweep.board().rows() as usize
        })
    } else {
        let x = Axis::names("board", &protocol.boards);
        plot(plan, results, side, x, |sweep| sweep.board)
    };
    Chart::new(side.name(), &title, CAPTION, plot)
}

/// The charts of the rate against the settings in `[vary]`.
fn by_varied_setting(plan: &RatePlan, results: &Results, side: Side) -> Vec<Chart> {
    let mut measured = Vec::new();
    for (sweep, row) in plan.walks.sweeps().iter().zip(&results.summary) {
        measured.push(Measured {
            heuristic: sweep.heuristic,
            board: Some(row.board.clone()),
            value: side.rate(row),
            interval: side.interval(row),
        });
    }
    varied_charts(plan.walks.protocol(), &measured, &rate_axis(side), CAPTION)
}

fn rate_axis(side: Side) -> Axis {
    Axis::log(&format!("{} rate", side.name()))
}

/// Plots the rate of each heuristic, and any published rates. `x` places a sweep on the `axis`.
fn plot(
    plan: &RatePlan,
    results: &Results,
    side: Side,
    axis: Axis,
    x: fn(&Sweep) -> usize,
) -> Plot {
    let protocol = plan.walks.protocol();
    let geometry = if protocol.boards_are_square() {
        Geometry::Line
    } else {
        Geometry::Points
    };
    let mut plot = Plot::new(axis, rate_axis(side));
    let mut rows = Vec::from_iter(plan.walks.sweeps().iter().zip(&results.summary));
    rows.sort_by_key(|(sweep, _)| x(sweep));
    for (heuristic, named) in protocol.heuristics.iter().enumerate() {
        let mut points = Vec::new();
        let mut published_points = Vec::new();
        for (sweep, row) in &rows {
            if sweep.heuristic != heuristic {
                continue;
            }
            let x = x(sweep) as f64;
            points.push(Point::new(x, side.rate(row)).within(side.interval(row)));
            if let Some(rate) = published(plan, sweep, side) {
                published_points.push(Point::new(x, rate));
            }
        }
        add_with_bounds(&mut plot, Series::new(&named.name, geometry, points));
        if !published_points.is_empty() {
            plot.add(&sources(plan), Geometry::Reference, published_points);
        }
    }
    plot
}

/// The published rate of one `side` for the board and heuristic of `sweep`.
pub fn published(plan: &RatePlan, sweep: &Sweep, side: Side) -> Option<f64> {
    let success = plan
        .walks
        .published
        .iter()
        .filter(|figure| figure.board == sweep.board && figure.heuristic == sweep.heuristic)
        .find_map(|figure| figure.success_rate)?;
    Some(match side {
        Side::Success => success,
        Side::Failure => 1.0 - success,
    })
}

/// The sources of the published rates, in words.
pub fn sources(plan: &RatePlan) -> String {
    let sources = plan.walks.sources().into_iter();
    words::listed(sources.map(|source| source.unwrap_or("the experiment's file")))
}
