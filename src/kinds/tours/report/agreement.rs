//! The findings on published figures: how many of them the runs bear out.

use super::subject::Subject;
use super::wildenberg;
use crate::kinds::tours::analysis::{Measure, Placement, Study};
use crate::render::words::listed_briefly;

/// A sentence for each heuristic and source.
pub fn all(study: &Study, subject: Subject) -> Vec<String> {
    let mut sentences = Vec::new();
    for source in wildenberg::sources(subject) {
        for heuristic in subject.all_heuristics() {
            let is_meant = |placement: &&Placement| {
                placement.published.heuristic == heuristic
                    && placement.published.source.as_deref() == source
            };
            let placements: Vec<&Placement> = study.placements.iter().filter(is_meant).collect();
            if !placements.is_empty() {
                let from = source
                    .map(|source| format!(" by {source}"))
                    .unwrap_or_default();
                let figures = format!("published for {}{from}", subject.quoted(heuristic));
                sentences.push(agreement(subject, &placements, &figures));
            }
        }
    }
    sentences
}

fn agreement(subject: Subject, placements: &[&Placement], published: &str) -> String {
    let judged: Vec<_> = placements
        .iter()
        .copied()
        .filter(|placement| placement.agrees.is_some())
        .collect();
    let Some(first) = judged.first() else {
        return format!(
            "The figures {published} involve chance, and cannot be matched exactly. Placing them takes several trials with symmetry switched off."
        );
    };
    let relation = match (
        &first.spread,
        subject.plan.sweeps()[first.published.heuristic].has_chance(),
    ) {
        (Some(_), _) => "within the central 95% of our sweeps",
        (None, true) => "within our 95% interval",
        (None, false) => "equal to ours, to the precision given",
    };
    let others: Vec<_> = judged
        .iter()
        .copied()
        .filter(|placement| placement.agrees == Some(false))
        .collect();
    let (all, agreeing) = (judged.len(), judged.len() - others.len());
    let mut sentence = match (all, agreeing) {
        (1, 1) => format!("The figure {published} is {relation}."),
        (1, _) => return format!("The figure {published} is not {relation}."),
        _ if others.is_empty() => format!("All {all} figures {published} are {relation}."),
        (_, 1) => format!("Of the {all} figures {published}, 1 is {relation}."),
        _ => format!("Of the {all} figures {published}, {agreeing} are {relation}."),
    };
    if !others.is_empty() {
        let name = |placement: &Placement| {
            let what = match placement.measure {
                Measure::SuccessRate => "success rate",
                other => wildenberg::heading(other),
            };
            format!("the {what} on {}", subject.board(placement.published.board))
        };
        let verb = if others.len() == 1 {
            "exception is"
        } else {
            "exceptions are"
        };
        sentence += &format!(
            " The {verb} {}.",
            listed_briefly(others.into_iter().map(name), 5)
        );
    }
    sentence
}
