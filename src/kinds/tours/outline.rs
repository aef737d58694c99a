//! What a tour experiment is about to do.

use crate::kinds::tours::plan::{Orders, Starts, Sweep, TourPlan};
use crate::lab::Plan;
use crate::render::number::{counted, grouped};
use crate::render::table::{Cell, Column, Table};
use crate::render::words;
use crate::tour::Search;

/// The settings, and the runs of each heuristic with what symmetry spares it.
pub fn outline(plan: &TourPlan) -> String {
    let protocol = plan.protocol();
    let search = match protocol.search {
        Search::Greedy => "greedy".to_owned(),
        Search::Backtrack { cutoff } => format!("backtrack, cutoff {}", grouped(cutoff)),
    };
    let starts = match &protocol.starts {
        Starts::All => "every reasonable square".to_owned(),
        Starts::Corner => "the corner".to_owned(),
        Starts::Random => "a random reasonable square in each trial".to_owned(),
        Starts::Listed(squares) => counted(squares.len() as u64, "listed square"),
    };
    let orders = match protocol.listed_orders().as_deref() {
        None => "all".to_owned(),
        Some([only]) => only.to_string(),
        Some(_) if protocol.orders == Orders::Clockwise => "clockwise".to_owned(),
        Some(orders) => counted(orders.len() as u64, "listed order"),
    };
    let settings = [
        ("boards", words::boards_briefly(&protocol.bare_boards())),
        ("piece", words::listed(&protocol.pieces)),
        (
            "tours",
            if protocol.closed { "closed" } else { "open" }.to_owned(),
        ),
        ("search", search),
        ("starts", starts),
        ("move order", orders),
        (
            "trials",
            format!(
                "{} where there is chance, seed {}",
                protocol.trials, protocol.seed
            ),
        ),
        ("runs", grouped(plan.run_count())),
    ];
    format!(
        "{}\n{}",
        words::settings(settings),
        runs_by_heuristic(plan).terminal()
    )
}

fn runs_by_heuristic(plan: &TourPlan) -> Table {
    let mut table = Table::new([
        Column::text("heuristic"),
        Column::text("keys"),
        Column::number("boards"),
        Column::number("runs"),
        Column::text("symmetry"),
    ]);
    let heuristics = &plan.protocol().heuristics;
    for (index, named) in heuristics.iter().enumerate() {
        let mut groups: Vec<(String, Vec<&Sweep>)> = Vec::new();
        for sweep in plan.sweeps().iter().skip(index).step_by(heuristics.len()) {
            let reduction = sweep.reduction().to_string();
            match groups.iter_mut().find(|(known, _)| *known == reduction) {
                Some((_, sweeps)) => sweeps.push(sweep),
                None => groups.push((reduction, vec![sweep])),
            }
        }
        for (reduction, sweeps) in groups {
            table.push([
                Cell::text(&named.name),
                Cell::text(&named.heuristic),
                Cell::count(sweeps.len() as u64),
                Cell::count(sweeps.iter().map(|sweep| sweep.run_count()).sum()),
                Cell::text(reduction),
            ]);
        }
    }
    table
}
