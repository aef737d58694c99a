//! The state space and the heuristics: what holds whatever the runs show.

use crate::analysis::games::{Grid, Study};
use crate::experiment::games::Lineup;
use crate::game::{Heuristic, Motion};
use crate::render::document::Document;
use crate::render::number::{counted, grouped};

pub fn write(document: &mut Document, study: &Study, grids: &[Grid]) {
    let has = |motion| grids.iter().any(|grid| grid.motion == motion);
    let has_teams = grids.iter().any(|grid| grid.knights > 1);
    document.heading("State space");
    document.paragraph(state_space(
        study,
        has(Motion::Alternate),
        has(Motion::Flee),
        has_teams,
    ));

    document.heading("Heuristics");
    document.paragraph(
        "Each heuristic is the cost of an easier task, in true knight moves. So none overestimates \
         (each is admissible), and A* returns a shortest route.",
    );
    let searches = &study.plan.protocol().searches;
    for (name, heuristic) in Heuristic::ALL {
        if heuristic != Heuristic::PricedPath
            || searches
                .iter()
                .any(|search| search.heuristic() == Some(heuristic))
        {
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

fn state_space(study: &Study, has_alternation: bool, has_flight: bool, has_teams: bool) -> String {
    let lineups = study.rows.iter().map(|row| row.lineup);
    let largest = lineups
        .max_by(|a, b| magnitude(a).total_cmp(&magnitude(b)))
        .expect("a plan has a lineup");
    let (knights, formula, branching) = match has_teams {
        true => (
            "the knights' squares",
            "With k knights and p pawns on N squares there are at most N(N−1)…(N−k+1) · 2ᵖ",
            "8ᵏ",
        ),
        false => (
            "the knight's square",
            "With p pawns on N squares there are at most N · 2ᵖ",
            "8",
        ),
    };
    let mut text = String::new();
    if has_alternation {
        text += "A knight that lands on either of an alternating pawn's two squares captures it: the pawn \
                 stands there, or steps there next. So it does not matter whose square is which in this turn. ";
    }
    text += &format!(
        "A state is {knights} and the set of pawns left, and the goal is any state with none left. A turn \
         costs 1 and leads to at most {branching} states. {formula} states: {} for the largest games here, {} on {}{}.",
        size(largest),
        counted(largest.pawns as u64, "pawn"),
        largest.board,
        if has_teams {
            format!(" with {}", counted(largest.knights as u64, "knight"))
        } else {
            String::new()
        },
    );
    if has_flight {
        text += " Where a fleeing pawn can be captured does depend on the turn, so there a state also holds a \
                 clock, which stops once all pawns wait in the corners. That multiplies the number of states by \
                 less than the board's rows plus its columns.";
    }
    text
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
fn magnitude(lineup: &Lineup) -> f64 {
    lineup
        .state_factors()
        .map(|factor| libm::log10(factor as f64))
        .sum()
}

/// The number of states: exact up to a million million, and `about 2.7 × 10¹⁵` beyond.
fn size(lineup: &Lineup) -> String {
    let exact = lineup.state_factors().try_fold(1, u64::checked_mul);
    if let Some(states @ ..1_000_000_000_000) = exact {
        return grouped(states);
    }
    // What would round to 10.0 belongs to the next power.
    let power = (magnitude(lineup) - libm::log10(0.995)).floor();
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth((digit - b'0').into());
    let exponent: String = power.to_string().bytes().filter_map(raised).collect();
    format!(
        "about {:.1} × 10{exponent}",
        libm::exp10(magnitude(lineup) - power)
    )
}
