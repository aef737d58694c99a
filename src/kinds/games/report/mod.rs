//! The tables, charts and reports of a game experiment.
//!
//! There are two reports. The long one is put together here, and `page` makes the short one.

mod answers;
mod charts;
mod data;
mod heuristics;
mod page;
mod tables;
mod theory;
mod verdicts;
mod words;

use super::analysis::Study;
use super::results::Results;
use crate::game::Search;
use crate::input::diagnostic::Diagnostic;
use crate::kinds::programs;
use crate::render::document::{Context, Document, NamedTable};
use crate::render::number::{counted, grouped};
use crate::render::report::Report;
use crate::render::sources::Source;
use crate::render::table::Table;
use crate::stats::LEVEL;
use data::ReportData;

/// What the terminal shows: notes on the searches, and a table of median nodes.
pub fn screen(study: &Study) -> (Vec<String>, Table) {
    let mut times = Vec::new();
    for (index, search) in study.searches().iter().enumerate() {
        let microseconds: u64 = study
            .rows
            .iter()
            .map(|row| row.entries[index].figures.microseconds)
            .sum();
        times.push(format!("{search} {:.2}", microseconds as f64 / 1e6));
    }
    let mut notes = vec![format!("Seconds spent: {}", times.join(", "))];
    notes.extend(
        study
            .searches()
            .iter()
            .filter_map(|search| overestimates(study, search)),
    );
    notes.push("For each search, the table shows the median number of nodes expanded.".to_owned());
    (notes, all_medians(study).body)
}

/// A sentence for an A* search whose heuristic was too high at the start of some game.
///
/// Such a search often expands few nodes, so it looks good in a table of nodes.
fn overestimates(study: &Study, search: &Search) -> Option<String> {
    let estimates = study.standings.of(search)?.estimate;
    if estimates.above() == 0 {
        return None;
    }
    Some(format!(
        "{search} may miss the shortest route: its heuristic was too high at the start of {} of {}.",
        grouped(estimates.above()),
        counted(estimates.games(), "game")
    ))
}

fn all_medians(study: &Study) -> NamedTable {
    tables::medians(study, "medians", &Vec::from_iter(&study.rows))
}

/// Writes the long report, and adds the one page that becomes report.pdf.
pub fn report(results: &Results, context: Context) -> Result<Report, Diagnostic> {
    let data = ReportData::new(results, context);
    let study = data.study;
    let mut document = data.opening();
    if !study.checks.programs.is_empty() {
        document.heading("The programs");
        document.bullets(programs::report::findings(&study.checks));
        document.table(programs::report::verdicts(&study.checks));
        document.paragraph(programs::report::methods(&study.checks));
    }
    theory::write(&mut document, &data);
    answers::write(&mut document, &data);
    document.attach_table(all_medians(study));
    for chart in charts::all(&data) {
        document.attach_chart(chart);
    }
    document.heading("Methods");
    methods(&mut document, study, context.version);
    let mut report = Report::new(tables::failures_and_means(study), document);
    let mut ranking = Table::of(&results.ranking);
    if study.checks.programs.is_empty() {
        ranking.remove("expanded_claimed");
    }
    report.set_csv("ranking.csv", ranking);
    report.set_csv("comparisons.csv", Table::of(&results.comparisons));
    report.set_printed(page::one_page(&data)?);
    Ok(report)
}

/// Says where the games come from.
fn origin_of_games(study: &Study) -> String {
    let (random, scenarios) = study.random_and_scenarios();
    let mut text = String::new();
    if let Some(row) = random.first() {
        text += &format!(
            "For each combination of settings, the experiment makes {}, from seed {}. The knights and pawns are put on \
             different squares, uniformly at random. ",
            counted(row.games, "random game"),
            study.protocol.seed,
        );
    }
    if !scenarios.is_empty() {
        text += "Each scenario is one game, from a file. Scenarios are not a random sample, so \
            their figures may not hold for other games. ";
    }
    text + "Every search plays the same games. A board's size does not include the border."
}

/// Writes the paragraph on medians, tests and intervals.
fn statistics(document: &mut Document, study: &Study) {
    let mut tests = String::new();
    if study.standings.ranking().len() > 1 {
        tests = format!(
            " Searches are compared game by game with the exact two-sided sign test, with Holm's \
             correction for all pairs of searches. A difference is clear if p < {LEVEL}."
        );
        document.cite([Source::Holm]);
    }
    document.cite([Source::Wilson]);
    document.led_paragraph(
        "Statistics.",
        format!(
            "The median of an even number of runs is the lower of the two in the middle. A run \
             that is cut off counts as having more nodes than any run that finishes. So the \
             median is known if at least half of the runs finish.{tests} The intervals in \
             summary.csv are 95% Wilson intervals."
        ),
    );
}

fn methods(document: &mut Document, study: &Study, version: &str) {
    let protocol = &study.protocol;
    document.led_paragraph("Games.", origin_of_games(study));
    document.led_paragraph(
        "Searches.",
        format!(
            "Breadth-first search, depth-first search and A* all remember the states that they have met. \
             A node is expanded when its successors are generated. A run is cut off when it \
             needs to expand more than {}, or when its stored nodes need more than {} MB.",
            counted(protocol.limits.cutoff, "node"),
            grouped(protocol.limits.megabytes),
        ),
    );
    document.cite([Source::HartNilssonRaphael]);
    if protocol.searches.iter().any(Search::has_formula) {
        document.led_paragraph(
            "Optima.",
            "The optimum of a game is the fewest turns that can win. A formula may overestimate, \
             so A* with a formula cannot prove an optimum. So after each such run, \
             knightlab's own solver (the default solver) briefly tries to prove the optimum. Its \
             nodes are not counted. An optimum is known if the default solver or \
             another search proves it.",
        );
    }
    document.led_paragraph(
        "Times.",
        "The times were measured during the runs. They depend on the machine, and on what else \
         the machine was doing.",
    );
    statistics(document, study);
    document.led_paragraph(
        "Repeating it.",
        format!(
            "The runs were made by knightlab {version}. Only their times depend on the machine. The \
             results folder holds the experiment's definition. Once the experiment is finished, \
             runs.csv lists every run and its time. To make a random game again, give its \
             game_seed, board, pawns, knights and motion to \"knightlab game new\"."
        ),
    );
}
