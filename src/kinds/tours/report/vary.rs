//! The charts that plot a result against each parameter under `[vary]`.

use crate::input::diagnostic::fold_name;
use crate::input::setting::distinct;
use crate::kinds::tours::plan::Protocol;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point, Series};
use crate::stats::Interval;

/// The most lines in one chart.
const MOST_LINES: usize = 40;

/// A parameter gets a log axis if its values are all above 0, and differ by at least this factor.
const WIDE_FACTOR: f64 = 50.0;

/// What one heuristic did.
pub struct Measured {
    /// Its index in the protocol.
    pub heuristic: usize,
    /// The board, if the results of several boards are kept apart.
    pub board: Option<String>,
    /// The result.
    pub value: Option<f64>,
    /// Its 95% interval, or bounds where there is no result.
    pub interval: Option<Interval>,
}

/// A chart for each parameter. The first is called `vary`, and each other `vary-NAME`.
pub fn varied_charts(
    protocol: &Protocol,
    results: &[Measured],
    y: &Axis,
    caption: &str,
) -> Vec<Chart> {
    let values = protocol.variants.iter().flat_map(|variant| &variant.values);
    let mut charts = Vec::new();
    for parameter in distinct(values.map(|(name, _)| name).collect()) {
        let mut lines = lines(protocol, results, parameter);
        let mut caption = caption.to_owned();
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES);
            caption += &format!(" Only the first {MOST_LINES} lines are shown.");
        }
        let mut plot = Plot::new(axis(parameter, &lines), y.clone());
        for line in lines {
            add_with_bounds(&mut plot, line);
        }
        let mut name = "vary".to_owned();
        if !charts.is_empty() {
            name += &format!("-{}", fold_name(parameter));
        }
        charts.push(Chart::new(
            &name,
            &format!("The effect of {parameter}"),
            &caption,
            plot,
        ));
    }
    charts
}

/// Adds `series` to `plot`. A point that has bounds but no value becomes a hollow marker at its upper
/// bound.
pub fn add_with_bounds(plot: &mut Plot, mut series: Series) {
    let mut bounds = Vec::new();
    for point in series.points.iter_mut().filter(|point| point.y.is_none()) {
        bounds.extend(point.band.take().map(|ends| Point::new(point.x, ends.high)));
    }
    let name = format!("{}, at most", series.name);
    plot.series.push(series);
    if !bounds.is_empty() {
        plot.add(&name, Geometry::Reference, bounds);
    }
}

/// A line for each set of variants that differ only in `parameter`.
fn lines(protocol: &Protocol, results: &[Measured], parameter: &str) -> Vec<Series> {
    let mut lines: Vec<Series> = Vec::new();
    for variant in &protocol.variants {
        let Some(x) = variant.value(parameter) else {
            continue;
        };
        let heuristic = protocol.index_of(&variant.name());
        for result in results
            .iter()
            .filter(|result| Some(result.heuristic) == heuristic)
        {
            let mut name = variant.name_without(parameter);
            if let Some(board) = &result.board {
                name += &format!(" on {board}");
            }
            let point = Point::new(x, result.value).within(result.interval);
            match lines.iter_mut().find(|line| line.name == name) {
                Some(line) => line.points.push(point),
                None => lines.push(Series::new(&name, Geometry::Line, [point])),
            }
        }
    }
    for line in &mut lines {
        line.points.sort_by(|a, b| a.x.total_cmp(&b.x));
    }
    lines
}

fn axis(parameter: &str, lines: &[Series]) -> Axis {
    let mut values = lines
        .iter()
        .flat_map(|line| &line.points)
        .map(|point| point.x);
    let least = values.clone().fold(f64::INFINITY, f64::min);
    if least > 0.0 && values.any(|value| value >= WIDE_FACTOR * least) {
        return Axis::log(parameter);
    }
    Axis::linear(parameter)
}
