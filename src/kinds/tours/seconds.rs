//! The seconds.csv of a tour experiment: how long the reference engine took over its calls.

use std::collections::HashMap;

use super::plan::TourPlan;
use crate::lab::Plan;
use crate::render::table::{Cell, Column, Table};

/// A row for each heuristic on each board that had runs timed, if any had.
pub fn table(plan: &TourPlan) -> Option<Table> {
    let timings = plan.timings();
    // Identical heuristics are run once, under the first one's series.
    let timed = timings
        .iter()
        .map(|(&series, timing)| (&plan.series()[series].cache_key, timing));
    let by_cache_key: HashMap<_, _> = timed.collect();
    let names = ["board", "heuristic"].map(Column::text);
    let figures = ["runs", "calls", "seconds"].map(Column::number);
    let mut table = Table::new(names.into_iter().chain(figures));
    for (sweep, series) in plan.sweeps().iter().zip(plan.series()) {
        if let Some(timing) = by_cache_key.get(&series.cache_key) {
            let seconds = timing.time.as_secs_f64();
            table.push([
                Cell::text(&plan.protocol().boards[sweep.board]),
                Cell::text(&plan.protocol().heuristics[sweep.heuristic].name),
                Cell::count(timing.runs),
                Cell::count(timing.calls),
                Cell::number(seconds, format!("{seconds:.6}")),
            ]);
        }
    }
    (!timings.is_empty()).then_some(table)
}
