//! The tables, charts and write-up of a tour experiment, made from its results alone.
//!
//! Page one has the findings, the ranking and one chart. The later pages explain those.

mod charts;
mod figures;
mod lengths;
mod methods;
mod subject;
mod tables;
mod vary;
mod wildenberg;

pub use methods::sources_of;
pub use vary::{Measured, add_with_bounds, varied_charts};

use super::analysis::{Caveat, Claim, Summary};
use super::plan::TourPlan;
use super::results::Results;
use super::sentences;
use crate::kinds::programs;
use crate::render::document::{Context, Document};
use crate::render::report::Report;
use crate::render::table::Table;
use subject::{FEW_HEURISTICS, Subject};

/// What the terminal shows: the notes on symmetry and on hopeless starts, and a screenful of table.
pub fn screen(plan: &TourPlan, results: &Results) -> (Vec<String>, Table) {
    let summary = Summary::new(plan, &results.figures);
    let subject = Subject::new(&summary, results);
    let mut notes = methods::reductions(subject, str::to_owned);
    for (caveat, boards) in Caveat::all(&summary) {
        notes.push(sentences::caveat(
            &summary,
            caveat,
            &summary.board_names(&boards),
        ));
    }
    let table = if results.ranking.len() > FEW_HEURISTICS {
        tables::ranking(subject).body
    } else {
        wildenberg::table(subject, &subject.some_boards(30), &subject.all_heuristics())
    };
    (notes, table)
}

pub fn report(plan: &TourPlan, results: &Results, context: Context) -> Report {
    let summary = Summary::new(plan, &results.figures);
    let subject = Subject::new(&summary, results);
    let boards = Vec::from_iter(0..subject.board_count());
    let table = wildenberg::table(subject, &boards, &subject.all_heuristics());
    let mut report = Report::new(table, write_up(subject, context));
    report.set_csv("table.csv", wildenberg::csv(subject));
    report.set_csv("ranking.csv", tables::ranking_csv(subject));
    report.set_csv("comparisons.csv", Table::of(&results.comparisons));
    if !subject.backtracks() {
        report.set_csv("lengths.csv", lengths::csv(subject));
    }
    report
}

fn write_up(subject: Subject, context: Context) -> Document {
    let scope = "Rankings, comparisons and charts that combine the boards cover only the finished \
        boards.";
    let mut document = Document::report(context, scope);
    let charts = figures::select(subject, &mut document);
    let mut shown = charts.shown.into_iter();
    document.paragraph(methods::outline(subject));
    document.heading("Findings");
    document.bullets(findings(subject));
    if subject.results.ranking.len() > 1 || subject.plan.has_hand_ins {
        document.table(tables::ranking(subject));
    }
    if let Some(chart) = shown.next() {
        document.chart(chart);
    }
    document.notes_section();

    document.heading("Details");
    document.table(programs::report::verdicts(&subject.plan.programs.checks));
    document.table(tables::boards(subject));
    document.table(tables::published(subject));
    document.table(tables::orders(subject));
    match lengths::table(subject) {
        Some(table) if subject.board_count() == 1 => document.table(table),
        Some(table) => document.attach_table(table),
        None => {}
    }
    for chart in shown {
        document.chart(chart);
    }
    document.attach_table(tables::summary(subject));
    document.attach_table(tables::baseline(subject));
    document.attach_table(tables::comparisons(subject));
    for chart in charts.linked {
        document.attach_chart(chart);
    }

    document.heading("Methods");
    methods::write(&mut document, subject, context.version);
    if !subject.plan.rejected.is_empty() {
        document.heading("Files that could not be ranked");
        let rejected = subject.plan.rejected.iter();
        document.bullets(
            rejected.map(|rule| format!("“{}”: {}.", rule.name, rule.diagnostic.message())),
        );
    }
    document
}

/// The findings as bullets. Findings on the same topic share a bullet.
fn findings(subject: Subject) -> Vec<String> {
    if subject.results.ranking.is_empty() {
        let reason = if subject.summary.missing() > 0 {
            "No board is finished yet, so nothing is ranked."
        } else if subject.summary.made() > 0 {
            "No board has runs of every heuristic, so nothing is ranked."
        } else {
            "No board has a square from which a tour could start, so no run was made."
        };
        return vec![reason.to_owned()];
    }
    let mut topics: [Vec<&str>; 5] = Default::default();
    for finding in &subject.results.findings {
        let topic = match finding.claim {
            Claim::Best { .. }
            | Claim::TooCloseToCall { .. }
            | Claim::Overall { .. }
            | Claim::AgainstBaseline { .. }
            | Claim::Overtakes { .. } => 0,
            Claim::Agreement { .. } => 1,
            Claim::FailingBoards { .. } | Claim::Decline { .. } => 2,
            Claim::FailingOrders { .. }
            | Claim::StartMatters { .. }
            | Claim::BestRestart { .. } => 3,
            Claim::Identical { .. } | Claim::Caveat { .. } => 4,
        };
        topics[topic].push(&finding.text);
    }
    let topics = topics.iter().filter(|sentences| !sentences.is_empty());
    let mut bullets = programs::report::findings(&subject.plan.programs.checks);
    bullets.extend(topics.map(|sentences| sentences.join(" ")));
    bullets
}
