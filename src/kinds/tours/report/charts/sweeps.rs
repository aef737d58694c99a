//! The charts of how sweeps of the starts differ, and where published figures fall among them.

use super::{Charts, drawable};
use crate::kinds::tours::analysis::Measure;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point, ScaleKind, Series};

impl Charts<'_> {
    pub fn orders(&self) -> Option<Chart> {
        let (subject, sweeps) = (self.subject, self.subject.plan.sweeps());
        let varies = self
            .study
            .orders
            .iter()
            .rfind(|orders| orders.by_failures.len() > 2)?;
        let board = sweeps[varies.series].board;
        let mut plot = Plot::new(
            Axis::linear("failed runs under the order"),
            Axis::linear("move orders"),
        );
        let on_board = self
            .study
            .orders
            .iter()
            .filter(|orders| sweeps[orders.series].board == board);
        for orders in on_board.filter(|orders| self.is_shown(orders.series)) {
            let counts = orders.by_failures.iter();
            let points =
                counts.map(|(failures, count)| Point::new(*failures as f64, *count as f64));
            plot.series.push(Series::new(
                subject.series(orders.series).1,
                Geometry::Bars,
                points,
            ));
        }
        plot.apart = plot.series.len() > 2;
        let board = subject.board(board);
        let caption =
            format!("The number of move orders under which so many runs fail on {board}.");
        Some(Chart::new(
            "orders",
            &format!("Failures by move order on {board}"),
            &caption,
            plot,
        ))
    }

    pub fn spread(&self, measure: Measure) -> Option<Chart> {
        let (mut names, mut ours, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
        for placement in self
            .study
            .placements
            .iter()
            .filter(|placement| placement.measure == measure)
        {
            let Some(spread) = &placement.spread else {
                continue;
            };
            let (published, row) = (placement.published, names.len() as f64);
            names.push(format!(
                "{}, {}",
                self.subject.name(published.heuristic),
                self.subject.board(published.board)
            ));
            ours.push(Point::new(row, spread.quantile(0.5)).within(spread.central()));
            theirs.push(Point::new(row, placement.value));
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
        let mut plot = Plot::new(
            Axis::new("heuristic and board", ScaleKind::Names(names)),
            axis,
        );
        plot.series.push(Series::new(
            "our sweeps: median and central 95%",
            Geometry::Points,
            ours,
        ));
        plot.series
            .push(Series::new("published", Geometry::Reference, theirs));
        let caption = format!(
            "The published {what} beside those of our sweeps of the starts, one for each move order and trial."
        );
        Some(Chart::new(
            name,
            &format!("Published {what} among ours"),
            &caption,
            drawable(plot)?,
        ))
    }

    fn is_shown(&self, series: usize) -> bool {
        self.heuristics
            .contains(&self.subject.plan.sweeps()[series].heuristic)
    }
}
