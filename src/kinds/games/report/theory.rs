//! The state space and the heuristics: what holds whatever the runs show.

use super::heuristics;
use crate::game::{Heuristic, Motion};
use crate::kinds::games::analysis::{Grid, Study};
use crate::kinds::games::plan::GameSettings;
use crate::render::document::Document;
use crate::render::number::{counted, grouped, power_of_ten};

pub fn write(document: &mut Document, study: &Study, grids: &[Grid]) {
    let has = |motion| grids.iter().any(|grid| grid.motion == motion);
    let has_teams = grids.iter().any(|grid| grid.knights > 1);
    document.heading("State space");
    document.paragraph(state_space(study, has_teams));

    document.heading("Heuristics");
    let used = heuristics(study);
    if used.is_empty() {
        return document
            .paragraph("This experiment has no A* search, so it compares no heuristics.");
    }
    document.paragraph(
        "Each heuristic rests on the cost of an easier task, in true knight moves. So none overestimates \
         (each is admissible), and A* returns a shortest route.",
    );
    for (name, heuristic) in Heuristic::ALL {
        let is_part = matches!(heuristic, Heuristic::Farthest | Heuristic::SpanningTree);
        if used.contains(&heuristic) || (is_part && used.contains(&Heuristic::Average)) {
            document.led_paragraph(format!("{name}:"), why_admissible(heuristic));
        }
    }
    let variants = [
        has_teams.then_some(
            "With several knights, a pawn's distance is from the nearest knight, and the moves of a \
             tree or path are shared out evenly, since some knight must make at least its share.",
        ),
        has(Motion::Flee).then_some(
            "A fleeing pawn's distance is the first turn in which a knight can meet it, and two pawns \
             count as no farther apart than the nearest parts of what remains of their flights.",
        ),
    ];
    if variants.iter().any(Option::is_some) {
        document.paragraph(variants.into_iter().flatten().collect::<Vec<_>>().join(" "));
    }
}

/// Why the experiment's heuristics are worth trying, if it has any.
pub fn reasons(study: &Study) -> Option<String> {
    let merit = |heuristic| match heuristic {
        Heuristic::Farthest => "farthest is cheap, and tells most when few pawns are left",
        Heuristic::SpanningTree => "spanning-tree takes every pawn into account",
        Heuristic::Average => "average tests whether its two parts do better together",
        Heuristic::PricedPath => "priced-path spends more on each node for a closer bound",
    };
    let merits: Vec<&str> = heuristics(study).into_iter().map(merit).collect();
    (!merits.is_empty()).then(|| {
        format!(
            "The obvious choices can overestimate: one knight's move covers 3 squares of Manhattan distance \
             and 2.24 of Euclidean, and a sum of the distances to all pawns counts shared moves many times. \
             Among those that never do, {}.",
            merits.join("; ")
        )
    })
}

fn state_space(study: &Study, has_teams: bool) -> String {
    let largest = |motion| {
        let lineups = study.rows.iter().map(|row| row.lineup);
        let lineup = lineups
            .filter(|lineup| lineup.motion == motion)
            .max_by(|a, b| magnitude(a).total_cmp(&magnitude(b)))?;
        let team = match has_teams {
            true => format!(" with {}", counted(lineup.knights as u64, "knight")),
            false => String::new(),
        };
        let (states, pawns) = (size(lineup), counted(lineup.pawns as u64, "pawn"));
        Some(format!(
            "{states} for the largest games here, {pawns} on {}{team}",
            lineup.board
        ))
    };
    let (knights, pieces, formula, branching) = match has_teams {
        true => (
            "the knights' squares",
            "k knights and p pawns",
            "N(N−1)…(N−k+1) · 2ᵖ",
            "8ᵏ",
        ),
        false => ("the knight's square", "p pawns", "N · 2ᵖ", "8"),
    };
    let clock = "The clock stops once all pawns wait in corners, so it takes at most T = rows + columns − 1 values.";
    let mut text = String::new();
    if let Some(largest) = largest(Motion::Alternate) {
        text += &format!(
            "A knight that lands on either of an alternating pawn's two squares captures it: the pawn stands \
             there, or steps there next. So the turn does not matter, and a state is {knights} and the set \
             of pawns left. With {pieces} on N squares there are at most {formula} states: {largest}. "
        );
    }
    match largest(Motion::Flee) {
        Some(largest) if text.is_empty() => {
            text += &format!(
                "Where a fleeing pawn can be captured depends on the turn, so a state is {knights}, the set \
                 of pawns left and a clock. {clock} With {pieces} on N squares there are at most \
                 {formula} · T states: {largest}. "
            );
        }
        Some(largest) => {
            text += &format!(
                "Among fleeing pawns the turn does matter, so a state also holds a clock. {clock} That \
                 makes at most {formula} · T states: {largest}. "
            );
        }
        None => {}
    }
    text + &format!(
        "A turn costs 1 and leads to at most {branching} states, and the goal is any state with no pawn left."
    )
}

/// The factors of the bound on the number of states.
fn factors(lineup: &GameSettings) -> impl Iterator<Item = u64> {
    lineup.state_factors().chain([lineup.clock_values()])
}

fn why_admissible(heuristic: Heuristic) -> &'static str {
    match heuristic {
        Heuristic::Farthest => {
            "the moves needed to capture the farthest pawn. That pawn has to be captured, whatever else happens."
        }
        Heuristic::SpanningTree => {
            "the moves to the nearest pawn, plus a minimum spanning tree of the pawns left. A route must reach \
             a first pawn, and its path through the rest is a spanning tree, so it is no lighter than the minimum."
        }
        Heuristic::Average => {
            "the mean of those two, rounded up. A mean of lower bounds is a lower bound, and turns are whole numbers."
        }
        Heuristic::PricedPath => {
            "the shortest path through the pawns if fractions of legs are allowed, by linear programming. Every \
             real route is such a path, so none is shorter."
        }
    }
}

/// The logarithm of the number of states, which may itself be too large for a float.
fn magnitude(lineup: &GameSettings) -> f64 {
    factors(lineup)
        .map(|factor| libm::log10(factor as f64))
        .sum()
}

/// The number of states: exact up to a million million, and `about 2.7 × 10¹⁵` beyond.
fn size(lineup: &GameSettings) -> String {
    let exact = factors(lineup).try_fold(1, u64::checked_mul);
    if let Some(states @ ..1_000_000_000_000) = exact {
        return grouped(states);
    }
    // What would round to 10.0 belongs to the next power.
    let power = (magnitude(lineup) - libm::log10(0.995)).floor();
    format!(
        "about {:.1} × {}",
        libm::exp10(magnitude(lineup) - power),
        power_of_ten(power as i32)
    )
}
