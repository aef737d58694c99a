//! The charts of how sweeps of the starts differ, and where published figures fall among them.

use crate::kinds::tours::analysis::Measure;
use crate::kinds::tours::report::subject::Subject;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point};

/// A histogram of the move orders by their failed runs, on the last board where the orders differ
/// enough to give three bars.
pub fn orders(subject: Subject) -> Option<Chart> {
    let sweeps = subject.plan.sweeps();
    let heuristics = subject.shown_heuristics();
    let shown = subject
        .details
        .orders
        .iter()
        .filter(|orders| heuristics.contains(&sweeps[orders.series].heuristic));
    let last_varied = shown.clone().rfind(|orders| orders.by_failures.len() > 2)?;
    let board = sweeps[last_varied.series].board;
    let mut plot = Plot::new(
        Axis::linear("failed runs under the order"),
        Axis::linear("move orders"),
    );
    for orders in shown.filter(|orders| sweeps[orders.series].board == board) {
        let points = orders
            .by_failures
            .iter()
            .map(|(failed, count)| Point::new(*failed as f64, *count as f64));
        plot.add(subject.series(orders.series).1, Geometry::Bars, points);
    }
    let board = subject.board(board);
    let title = format!("Failures by move order on {board}");
    let caption = format!(
        "Each bar counts the move orders that have a given number of failed \
        runs on {board}."
    );
    Some(Chart::new("orders", &title, &caption, plot))
}

/// The published values of `measure`, each beside the range of our sweeps.
pub fn spread(subject: Subject, measure: Measure) -> Chart {
    let mut names = Vec::new();
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for placement in &subject.details.placements {
        if let Some(spread) = &placement.spread
            && placement.measure == measure
        {
            let published = &placement.published;
            let row = names.len() as f64;
            names.push(format!(
                "{}, {}",
                subject.name(published.heuristic),
                subject.board(published.board)
            ));
            ours.push(Point::new(row, spread.quantile(0.5)).within(spread.central()));
            theirs.push(Point::new(row, placement.value));
        }
    }
    let (name, what, axis) = match measure {
        Measure::Failures => (
            "spread-failures",
            "failures",
            Axis::linear("failures in a sweep"),
        ),
        _ => (
            "spread-calls",
            "averages",
            Axis::log("average calls in a sweep"),
        ),
    };
    let mut plot = Plot::new(Axis::names("heuristic and board", names), axis);
    plot.add("our sweeps: median and central 95%", Geometry::Points, ours);
    plot.add("published", Geometry::Reference, theirs);
    let title = format!("Published {what} compared with ours");
    let caption = format!(
        "The published {what} beside those of our sweeps. A sweep is one run from each start, \
         with one move order and one trial."
    );
    Chart::new(name, &title, &caption, plot)
}
