//! Describes a tour experiment before it runs.

use crate::kinds::tours::plan::{Orders, Protocol, Starts, TourPlan};
use crate::lab::Plan;
use crate::render::number::{counted, grouped};
use crate::render::table::{Cell, Column, Table};
use crate::render::words;

/// The settings, followed by a table of each heuristic's runs and their reduction by symmetry.
pub fn outline(plan: &TourPlan) -> String {
    let protocol = plan.protocol();
    let search = match protocol.cutoff() {
        Some(cutoff) => format!("backtrack, cutoff {}", grouped(cutoff)),
        None if protocol.backtracks() => "backtrack, no cutoff".to_owned(),
        None => "greedy".to_owned(),
    };
    let orders = match protocol.listed_orders().as_deref() {
        None => "all".to_owned(),
        Some([only]) => only.to_string(),
        Some(_) if protocol.orders == Orders::Clockwise => "clockwise".to_owned(),
        Some(orders) => counted(orders.len() as u64, "listed order"),
    };
    let tours = if protocol.closed { "closed" } else { "open" };
    let Protocol { trials, seed, .. } = protocol;
    let settings = words::settings([
        ("boards", words::boards_briefly(&protocol.bare_boards())),
        ("piece", words::listed(&protocol.pieces)),
        ("tours", tours.to_owned()),
        ("search", search),
        ("starts", starts_in_words(protocol)),
        ("move order", orders),
        (
            "trials",
            format!("{trials} where there is chance, seed {seed}"),
        ),
        ("runs", grouped(plan.run_count())),
    ]);
    let mut table = runs_by_heuristic(plan);
    table.notes = doubts(plan);
    format!("{settings}\n{}", table.terminal())
}

/// Where the runs start.
pub fn starts_in_words(protocol: &Protocol) -> String {
    match &protocol.starts {
        Starts::All => "every square that could start a tour".to_owned(),
        Starts::Corner => "the corner".to_owned(),
        Starts::Random => "a random square that could start a tour".to_owned(),
        Starts::Listed(squares) => words::listed_briefly(squares, 8),
    }
}

/// Warnings about heuristics that are valid, but may not be what the user meant.
pub fn doubts(plan: &TourPlan) -> Vec<String> {
    let protocol = plan.protocol();
    let mut doubts = Vec::new();
    if !plan.unused.is_empty() {
        let names = words::listed_briefly(&plan.unused, 10);
        doubts.push(format!(
            "Defined but not run, because not listed in `heuristics`: {names}."
        ));
    }
    for named in protocol.heuristics_without_programs() {
        if named.heuristic.keys().is_empty() && named.name != "fixed" {
            doubts.push(format!(
                "{} has no keys, so it simply follows the move order.",
                named.name
            ));
        }
    }
    for indices in protocol.identical_heuristics() {
        let names = words::listed_briefly(indices.iter().map(|&index| protocol.name(index)), 10);
        doubts.push(names + " are the same rule, so their runs are the same.");
    }
    doubts
}

fn runs_by_heuristic(plan: &TourPlan) -> Table {
    let mut table = Table::headed(&["heuristic", "keys"], &["boards", "runs"]);
    table.columns.push(Column::text("symmetry"));
    let mut run_counts = vec![Vec::new(); plan.protocol().heuristics.len()];
    for (_, sweep) in plan.planned_sweeps() {
        run_counts[sweep.heuristic].push((sweep.reduction().to_string(), sweep.run_count()));
    }
    for (named, by_board) in plan.protocol().heuristics.iter().zip(run_counts) {
        for (reduction, runs) in words::grouped_by(by_board) {
            table.push([
                Cell::text(&named.name),
                Cell::text(&named.heuristic),
                Cell::count(runs.len() as u64),
                Cell::count(runs.iter().sum()),
                Cell::text(reduction),
            ]);
        }
    }
    table
}
