//! The sections of a report that need no runs: the size of the state space, and the heuristics.

use super::data::ReportData;
use super::heuristics;
use crate::game::{Heuristic, Motion};
use crate::kinds::games::plan::GameSettings;
use crate::render::document::Document;
use crate::render::game::pawn_noun;
use crate::render::number::{counted, grouped, power_of_ten};

pub fn write(document: &mut Document, data: &ReportData) {
    document.heading("State space");
    document.paragraph(state_space(data));

    document.heading("Heuristics");
    let mut used = Vec::new();
    for heuristic in data.heuristics() {
        add_with_parts(heuristic, &mut used);
    }
    if used.is_empty() {
        return document
            .paragraph("This experiment has no A* search, so it compares no heuristics.");
    }
    let has_formulas = used.iter().any(|heuristic| heuristic.formula().is_some());
    document.paragraph(if has_formulas {
        "A heuristic guesses the turns left. If it is never too high (it is admissible), A* returns a shortest route. \
         Each pawn has a distance to its nearest knight: “nearest” is the smallest, “farthest” the largest, and “sum” \
         the total. “tree” is a minimum spanning tree of the pawns. “leaps” counts knight moves."
    } else {
        "Each heuristic is the cost of an easier task, in true knight moves. So none overestimates \
         (each is admissible), and A* returns a shortest route."
    });
    for &heuristic in &used {
        let (lead, text) = definition(data, heuristic);
        document.led_paragraph(lead, text);
    }
    let has_built_ins = used.iter().any(|heuristic| heuristic.formula().is_none());
    if has_built_ins && (data.has_several_knights() || data.has(Motion::Flee)) {
        document.paragraph(
            "A built-in heuristic counts the turns until some knight can meet a pawn. Several \
             knights share the moves of a tree or path evenly, since one of them must make at least its share.",
        );
    }
}

/// Adds `heuristic` to `used`, after the heuristics that its formula names.
fn add_with_parts<'a>(heuristic: &'a Heuristic, used: &mut Vec<&'a Heuristic>) {
    if !used.contains(&heuristic) {
        for part in heuristic.parts() {
            add_with_parts(part, used);
        }
        used.push(heuristic);
    }
}

/// The bold lead and the text of the paragraph that defines `heuristic`.
fn definition(data: &ReportData, heuristic: &Heuristic) -> (String, String) {
    let text = match heuristic {
        Heuristic::Farthest => {
            "the moves needed to capture the farthest pawn. That pawn has to be captured, whatever else happens."
        }
        Heuristic::SpanningTree => {
            "the moves to the nearest pawn, plus a minimum spanning tree of the pawns left. A route must reach a \
             first pawn, and its path through the rest is a spanning tree, so it costs at least \
             the minimum."
        }
        Heuristic::Average => {
            "the mean of farthest and spanning-tree, rounded up. A mean of lower bounds is a lower bound, and \
             turns are whole numbers."
        }
        Heuristic::PricedPath => {
            "the shortest path through the pawns if edges may be used in fractions (a linear program). Every \
             real route is such a path, so none is shorter."
        }
        Heuristic::Formula(formula) => {
            let mut audits = data.results.audits.heuristics.iter();
            let audit = audits.find(|audit| audit.heuristic == *heuristic);
            let finding = audit.map_or(String::new(), |audit| heuristics::finding(data, audit));
            // A formula that has no name is called by its text.
            if heuristic.to_string() == formula.text() {
                return (format!("{heuristic}."), finding);
            }
            let text = format!("{}. {finding}", formula.text());
            return (format!("{heuristic} ="), text.trim_end().to_owned());
        }
    };
    (format!("{heuristic}:"), text.to_owned())
}

/// Says why the experiment's built-in heuristics are worth trying, if it has any.
pub fn reasons(data: &ReportData) -> Option<String> {
    let mut merits = Vec::new();
    for heuristic in data.heuristics() {
        merits.push(match heuristic {
            Heuristic::Farthest => "farthest is the simplest, and suits games with few pawns",
            Heuristic::SpanningTree => "spanning-tree takes every pawn into account",
            Heuristic::Average => "average tests whether its two parts do better together",
            Heuristic::PricedPath => "priced-path takes longer per node for a closer bound",
            Heuristic::Formula(_) => continue,
        });
    }
    if merits.is_empty() {
        return None;
    }
    Some(format!(
        "The obvious choices can overestimate: one knight's move covers 3 squares of Manhattan distance \
         and 2.24 of Euclidean, and a sum of the distances to all pawns counts shared moves many times. \
         These never overestimate: {}.",
        merits.join("; ")
    ))
}

fn state_space(data: &ReportData) -> String {
    let [knights, pieces, formula, branching] = if data.has_several_knights() {
        [
            "the knights' squares",
            "k knights and p pawns",
            "N(N−1)…(N−k+1) · 2ᵖ",
            "8ᵏ",
        ]
    } else {
        ["the knight's square", "p pawns", "N · 2ᵖ", "8"]
    };
    let mut text = format!("A state is {knights} and the set of pawns left. ");
    if data.has(Motion::Alternate) {
        text += "An alternating pawn steps between two squares. A knight that lands on either captures it, at once or \
                 after the pawn's step. So such pawns need no turn number in the state. ";
    }
    text += &format!("With {pieces} on N squares there are at most {formula} states. ");
    if data.has(Motion::Flee) {
        text += "Among fleeing pawns a state also holds a clock. It stops once all pawns wait in corners, so it \
                 multiplies that number by at most rows + columns − 1. ";
    }
    let kinds = data.study.protocol.lineups.iter();
    let largest = kinds
        .max_by(|a, b| log10_of_states(a).total_cmp(&log10_of_states(b)))
        .expect("an experiment has a game");
    text + &format!(
        "That makes {} for the largest games here: {} against {} on {}. A turn costs 1 and leads \
         to at most {branching} states. The goal is any state with no pawn left.",
        states_in_words(largest),
        counted(largest.knights as u64, "knight"),
        counted(largest.pawns as u64, pawn_noun(largest.motion)),
        largest.board,
    )
}

/// The factors of the bound on the number of states.
fn factors(settings: &GameSettings) -> impl Iterator<Item = u64> {
    settings.state_factors().chain([settings.clock_values()])
}

/// The logarithm of the number of states. The number itself may be too large for a float.
fn log10_of_states(settings: &GameSettings) -> f64 {
    factors(settings)
        .map(|factor| libm::log10(factor as f64))
        .sum()
}

/// The number of states. It is exact below 10¹², and rounded above, as in `about 2.7 × 10¹⁵`.
fn states_in_words(settings: &GameSettings) -> String {
    let exact = factors(settings).try_fold(1, u64::checked_mul);
    if let Some(states @ ..1_000_000_000_000) = exact {
        return grouped(states);
    }
    // Digits that would round to 10.0 are written as 1.0, with the next power.
    let power = (log10_of_states(settings) - libm::log10(0.995)).floor();
    let digits = libm::exp10(log10_of_states(settings) - power);
    format!("about {digits:.1} × {}", power_of_ten(power as i32))
}
