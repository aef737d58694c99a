//! Answers the assignment's six questions from the runs.
//!
//! If the runs cannot answer a question, the text says what to add to the experiment.

use super::data::ReportData;
use super::words::{label, pawns, variant};
use super::{charts, heuristics, tables, theory, verdicts};
use crate::game::Motion;
use crate::kinds::games::analysis::{Grid, Row, Standings, Study};
use crate::render::document::Document;
use crate::render::number::{grouped, significant};
use crate::render::words::listed;

pub fn write(document: &mut Document, data: &ReportData) {
    let study = data.study;
    let grid = data.grids.first();
    document.heading("1. Which search worked best?");
    document.bullets(verdicts::best(&study.standings));
    document.table(tables::ranking(study));
    let (_, scenarios) = study.random_and_scenarios();
    if !scenarios.is_empty() {
        document.table(tables::medians(
            study,
            "by-scenario",
            &Vec::from_iter(scenarios),
        ));
        document.chart(charts::nodes_by_scenario(study));
    }
    document.heading("2. Which heuristics did you use?");
    heuristics_used(document, data);
    document.heading("3. Why did you choose these heuristics?");
    reasons(document, data);
    document.heading("4. Does the combination of the two heuristics work better or worse than they do individually?");
    combination(document, &study.standings);
    document.heading(
        "5. How well do the searches work if you increase the size of the board to 30x30 or 50x50?",
    );
    larger_boards(document, study, grid);
    document.heading("6. What effect, if any, do scenarios with more or fewer pawns have on the search algorithms?");
    more_pawns(document, study, grid);
    if data.grids.len() > 1 {
        variants(document, data);
    }
}

fn heuristics_used(document: &mut Document, data: &ReportData) {
    let used = data.heuristics();
    if used.is_empty() {
        return document.paragraph(
            "None: this experiment has no A* search. Add one to its \
            searches, such as \"astar:farthest\".",
        );
    }
    document.paragraph(format!("A* ran with {}, as defined above.", listed(&used)));
    heuristics::write(document, data);
}

fn reasons(document: &mut Document, data: &ReportData) {
    match (&data.context.settings.notes, theory::reasons(data)) {
        (Some(notes), _) => document.notes(&notes.text),
        (None, Some(reasons)) => document.paragraph(reasons),
        (None, None) => document.paragraph(
            "Write your reasons in a text file, and set notes = \"notes.md\" under [report]. Your \
             reasons will then appear here and in report.pdf.",
        ),
    }
}

fn combination(document: &mut Document, standings: &Standings) {
    let combinations = standings.combinations();
    if combinations.is_empty() {
        return document.paragraph(
            "To measure this, run A* with two heuristics and with their average. For example, use \
             farthest, spanning-tree and average. For two heuristics of your own, the formula is \
             average(one, other).",
        );
    }
    for combination in combinations {
        document.paragraph(verdicts::average(combination));
        document.bullets(combination.map(verdicts::record));
    }
    document.paragraph(
        "The average of two estimates is never above the larger estimate. So the average can be \
         too high only if one of the two heuristics is too high. The ranking above also compares \
         the times and the lengths of the routes.",
    );
}

fn larger_boards(document: &mut Document, study: &Study, grid: Option<&Grid>) {
    document.paragraph(
        "The number of states grows polynomially with the size of the board, not \
        exponentially.",
    );
    let rows = grid.map_or(Vec::new(), Grid::across_boards);
    let (Some(grid), [first, .., last]) = (grid, &rows[..]) else {
        return document.paragraph(
            "To measure the effect, give this experiment random games on several boards.",
        );
    };
    document.paragraph(format!(
        "With {} ({}), we compare the boards {} and {}. {}",
        pawns(first.lineup.pawns),
        variant(grid),
        first.lineup.board,
        last.lineup.board,
        growth(first, last),
    ));
    document.table(tables::medians(study, "by-board", &rows));
}

fn more_pawns(document: &mut Document, study: &Study, grid: Option<&Grid>) {
    document.paragraph("Each extra pawn doubles the upper bound on the number of states.");
    let rows = grid.map_or(&[][..], Grid::largest);
    let (Some(grid), [first, .., last]) = (grid, rows) else {
        return document
            .paragraph("To measure the effect, give this experiment random games with several numbers of pawns.");
    };
    document.paragraph(format!(
        "On {} ({}), we compare games with {} and {} pawns. {}",
        first.lineup.board,
        variant(grid),
        first.lineup.pawns,
        last.lineup.pawns,
        growth(first, last),
    ));
    document.table(tables::medians(study, "by-pawns", rows));
    document.chart(charts::nodes_by_pawns(study, grid, rows));
}

/// Says how the median nodes of each search change from the `first` row to the `last`.
fn growth(first: &Row, last: &Row) -> String {
    let mut factors = Vec::new();
    let mut cut_off = Vec::new();
    for (before, after) in first.entries.iter().zip(&last.entries) {
        let name = label(&after.entrant);
        if after.is_mostly_cut_off() {
            cut_off.push(name);
        } else if let Some(few @ 1..) = before.median
            && let Some(many) = after.median
        {
            let factor = grouped(significant(many as f64 / few as f64, 2));
            factors.push(format!("{factor} for {name}"));
        }
    }
    let mut sentences = Vec::new();
    if !factors.is_empty() {
        sentences.push(format!(
            "That multiplies the median nodes by {}.",
            listed(factors)
        ));
    }
    if !cut_off.is_empty() {
        sentences.push(format!(
            "In the largest of these games, most runs of {} are cut off.",
            listed(cut_off)
        ));
    }
    sentences.join(" ")
}

/// Writes the section on games with several knights or with other motions.
fn variants(document: &mut Document, data: &ReportData) {
    document.heading("The variants");
    if data.has_several_knights() {
        document.paragraph(
            "Each extra knight multiplies the number of a state's successors by up to 8. It also \
             multiplies the number of states by up to the number of squares.",
        );
    }
    if data.has(Motion::Flee) {
        document.paragraph(
            "Fleeing pawns stop in the corners. A knight that lands in a corner captures all the \
             pawns there.",
        );
    }
    if let Some(chart) = charts::turns_by_variant(&data.grids) {
        document.chart(chart);
    }
}
