//! Reports the audit: how each heuristic compares with true optima, and where it overestimates.

use super::data::ReportData;
use super::tables::above_optimum;
use crate::kinds::games::analysis::Audit;
use crate::render::chart::Chart;
use crate::render::document::{Document, NamedTable};
use crate::render::game::picture;
use crate::render::number::{counted, grouped};
use crate::render::table::{Cell, Column, Tabulator, format};

/// The most positions that are drawn.
const MOST_EXAMPLES: usize = 8;

/// Writes the table, and a picture for each heuristic that overestimates.
pub fn write(document: &mut Document, data: &ReportData) {
    document.table(table(data));
    for example in examples(data) {
        document.chart(example);
    }
}

fn table(data: &ReportData) -> NamedTable {
    let audits = &data.results.audits;
    let mut rows = Vec::new();
    for audit in &audits.heuristics {
        if let Some(figures) = data.study.standings.of(&audit.search) {
            rows.push((audit, figures));
        }
    }
    let too_high = |heading| Column::number(heading).under("too high");
    let mut columns = Tabulator::new(&rows);
    columns.text("heuristic", |(audit, _)| Cell::text(&audit.heuristic));
    columns.number("estimate ÷ optimum", |(_, figures)| {
        format::share(figures.estimate.ratio())
    });
    columns.add(too_high("at the start"), |(_, figures)| {
        above_optimum(figures.estimate)
    });
    columns.add(too_high("on the way"), |(audit, _)| {
        above_optimum(audit.on_the_way)
    });
    let explanation = format!(
        "“Estimate ÷ optimum” is the sum of the estimates at the start of the games, divided by \
         the sum of the optima. “On the way” counts positions along the shortest routes, in a \
         sample of {}.",
        counted(audits.games as u64, "game")
    );
    NamedTable::new(
        "heuristics",
        "The heuristics against the proved optima",
        &explanation,
        columns.finish(),
    )
}

/// Says whether a user's heuristic was found to overestimate, and how often.
pub fn finding(data: &ReportData, audit: &Audit) -> String {
    let mut checked = audit.on_the_way.games();
    let mut too_high = audit.on_the_way.above();
    if let Some(figures) = data.study.standings.of(&audit.search) {
        checked += figures.estimate.games();
        too_high += figures.estimate.above();
    }
    let positions = counted(checked, "position");
    if too_high > 0 {
        format!(
            "It is not admissible: it was too high in {} of the {positions} checked.",
            grouped(too_high)
        )
    } else if audit.example.is_some() {
        "It is not admissible: it is too high in a small test position.".to_owned()
    } else if checked > 0 {
        format!("It was never too high in the {positions} checked. This is not a proof.")
    } else {
        "No optimum is known to check it against.".to_owned()
    }
}

/// A picture for each heuristic that overestimates.
pub fn examples(data: &ReportData) -> Vec<Chart> {
    let mut pictures = Vec::new();
    for audit in &data.results.audits.heuristics {
        if let Some(example) = &audit.example
            && pictures.len() < MOST_EXAMPLES
        {
            let caption = format!(
                "Here “{}” guesses {}, but the game can be won in {}.",
                audit.heuristic,
                counted(example.estimate.into(), "turn"),
                grouped(example.solution.lower_bound)
            );
            let name = format!("overestimate-{}", pictures.len() + 1);
            pictures.push(picture::figure(
                &name,
                &caption,
                &example.game,
                &example.solution,
            ));
        }
    }
    pictures
}
