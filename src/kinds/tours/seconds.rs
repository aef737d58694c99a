//! The seconds.csv of a tour experiment: the time taken by the reference engine and by outside
//! programs.
//!
//! The store holds no times, so the previous seconds.csv is read back. A time is kept for as long
//! as the experiment still has the runs that were timed.

use std::collections::HashMap;

use serde::Deserialize;

use super::plan::{Sweep, Timing, TourPlan};
use crate::lab::{Plan, StoredRuns};
use crate::render::table::{columns, format};
use crate::seed::Seed;

pub const FILE: &str = "seconds.csv";

columns! {
    /// The runs of one heuristic on one board that the reference engine or a program made, each on one thread.
    pub struct Timed(plan: &TourPlan, series: usize, sweep: &Sweep, timing: Timing) {
        /// The board.
        board: String = plan.protocol().boards[sweep.board].to_string() => format::text;
        /// The heuristic's name.
        heuristic: String = plan.protocol().name(sweep.heuristic).to_owned() => format::text;
        /// The runs that were timed.
        runs: u64 = timing.runs => format::count;
        /// The calls of those runs. An outside program has none here.
        calls: Option<u64> = timing.calls => format::count;
        /// The time of those runs together.
        seconds: f64 = timing.seconds => format::plain;
        /// The rows of the board.
        rows: u32 = sweep.board().rows() => format::plain;
        /// The columns of the board.
        cols: u32 = sweep.board().cols() => format::plain;
        /// A code for the settings of those runs. A later report uses the code to find their time.
        id: String = id(plan, series) => format::text;
        /// The index of the series.
        series as []: usize = series => format::none;
    }
}

/// A row of an earlier seconds.csv. In the files of version 0.1.0 it has no `id`.
#[derive(Deserialize)]
struct EarlierRow {
    board: String,
    heuristic: String,
    runs: u64,
    calls: Option<u64>,
    seconds: f64,
    id: Option<String>,
}

/// A row for each heuristic on each board that has been timed, by this process or an earlier one.
pub fn timed(plan: &TourPlan, runs: &StoredRuns) -> Vec<Timed> {
    let mut by_id = HashMap::new();
    let mut by_names = HashMap::new();
    let earlier = runs.earlier_file(FILE).unwrap_or_default();
    let mut reader = csv::Reader::from_reader(&earlier[..]);
    for row in reader.deserialize::<EarlierRow>().flatten() {
        let timing = Timing {
            runs: row.runs,
            calls: row.calls,
            seconds: row.seconds,
        };
        if let Some(id) = row.id {
            by_id.insert(id, timing);
        } else if !runs.is_edited() {
            by_names.insert((row.board, row.heuristic), timing);
        }
    }
    for (series, timing) in plan.timings() {
        by_id.insert(id(plan, series), timing);
    }
    let mut rows = Vec::new();
    if by_id.is_empty() && by_names.is_empty() {
        return rows;
    }
    for (series, sweep) in plan.planned_sweeps() {
        let row = Timed::new(plan, series, sweep, Timing::default());
        let names = (row.board, row.heuristic);
        if let Some(&timing) = by_id.get(&row.id).or(by_names.get(&names)) {
            rows.push(Timed::new(plan, series, sweep, timing));
        }
    }
    rows
}

/// A hash of the settings that decide the runs of a series. Identical heuristics are run only once,
/// and have the same hash.
fn id(plan: &TourPlan, series: usize) -> String {
    let code = Seed::new(plan.protocol().cutoff().unwrap_or(0))
        .with(plan.series()[series].runs)
        .with_text(&plan.series()[series].cache_key)
        .with_text(&plan.sweeps()[series].identity_of_draws());
    format!("t{:016x}", code.bits())
}
