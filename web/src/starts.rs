//! From a cell of the table to its starts, and from a start to its replay.

use knightlab::board::Square;
use knightlab::kinds::AnyPlan;
use knightlab::kinds::tours::plan::{Sweep, TourPlan};
use knightlab::lab::Plan;
use knightlab::render::board::summary;
use knightlab::render::colour::Colour;
use knightlab::render::replay::tour::{self as replay, Played};
use knightlab::tour::{Outcome, Record, Run};
use knightlab::{Experiment, render};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Answer, experiments, to_json};

/// The most squares of a map. Each is a button.
const MOST_SQUARES: usize = 100 * 100;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Start {
    row: u32,
    col: u32,
    is_solved: bool,
    /// Large counts lose digits here, so this is only for a short label.
    calls: f64,
    colour: String,
    is_dark: bool,
    story: String,
}

/// What the heuristic does from each start of the board.
#[wasm_bindgen]
pub fn starts(source: &str, board: &str, heuristic: &str) -> Answer {
    let experiment = experiments::read(source)?;
    let (plan, series) = find(&experiment, board, heuristic)?;
    let board = plan.sweeps()[series].board();
    if board.area() > MOST_SQUARES {
        let message = "This board is too large for a map on this page. The full report has a chart of its starts.";
        return Err(JsError::new(message));
    }
    let runs = plan.runs(series, 0..plan.series()[series].runs);
    let batch = Vec::from_iter(runs.into_iter().map(|planned| (series, planned)));
    let mut records = Vec::new();
    plan.compute(&batch, &mut |index, record| {
        records.push((batch[index].1.run.start, record))
    });

    let fewest = board.square_count() as u64;
    let solved = records
        .iter()
        .filter(|(_, record)| record.outcome == Outcome::Solved);
    let most = solved
        .map(|(_, record)| record.calls)
        .max()
        .unwrap_or(fewest);
    let start = |&(square, record): &(Square, Record)| {
        let share = share_on_log_scale(record.calls, fewest, most);
        Start {
            row: square.row,
            col: square.col,
            is_solved: record.outcome == Outcome::Solved,
            calls: record.calls as f64,
            colour: Colour::graded(share).to_string(),
            is_dark: share < 0.6,
            story: format!("Start {square}. {}", summary::run(heuristic, record)),
        }
    };
    let scale = (0..=4).map(|step| Colour::graded(f64::from(step) / 4.0).to_string());
    Ok(to_json(&json!({
        "rows": board.rows(),
        "cols": board.cols(),
        "backtracks": plan.protocol().backtracks(),
        "starts": Vec::from_iter(records.iter().map(start)),
        "scale": (most > fewest).then(|| json!({
            "colours": Vec::from_iter(scale),
            "ends": ([fewest, most].map(render::number::grouped)),
        })),
    })))
}

fn share_on_log_scale(value: u64, least: u64, most: u64) -> f64 {
    if most == least {
        return 0.0;
    }
    (value as f64 / least as f64).log(most as f64 / least as f64)
}

/// The page that replays the heuristic's run from a square of the board.
#[wasm_bindgen(js_name = replayRun)]
pub fn replay_run(source: &str, board: &str, heuristic: &str, start: &str) -> Answer {
    let experiment = experiments::read(source)?;
    let (plan, series) = find(&experiment, board, heuristic)?;
    let sweep: &Sweep = &plan.sweeps()[series];
    replay::check_size(sweep.board())?;
    let run = Run {
        order: sweep.orders()[0],
        start: sweep.board().parse_square(start)?,
        trial: 1,
    };
    let played = Played {
        name: heuristic,
        setup: sweep.setup().clone(),
        run,
        trace: sweep.setup().trace(&run),
    };
    Ok(replay::of_runs(&[played], Vec::new()))
}

/// The plan, and the index of the series that has these names. It has one run from each start.
fn find<'a>(
    experiment: &'a Experiment,
    board: &str,
    heuristic: &str,
) -> Answer<(&'a TourPlan, usize)> {
    let AnyPlan::Tours(plan) = experiment.plan() else {
        return Err(JsError::new("this is not a tour experiment"));
    };
    let protocol = plan.protocol();
    let is_meant = |sweep: &Sweep| {
        protocol.boards[sweep.board].to_string() == board
            && protocol.name(sweep.heuristic) == heuristic
    };
    let Some(series) = plan.sweeps().iter().position(is_meant) else {
        return Err(JsError::new(&format!(
            "The table has no “{heuristic}” on {board}."
        )));
    };
    if plan.sweeps()[series].orders().len() > 1 {
        return Err(JsError::new(
            "A map can show only one move order, but this table uses several.",
        ));
    }
    Ok((plan, series))
}
