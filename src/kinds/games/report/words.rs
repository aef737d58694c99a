//! The names that a report gives to entrants, variants and numbers.

use crate::game::Search;
use crate::kinds::games::analysis::{Entrant, Grid};
use crate::kinds::programs::report::CLAIM_MARK;
use crate::render::game::pawn_noun;
use crate::render::number::{counted, grouped, significant};

/// `2 knights against fleeing pawns`.
pub fn variant(grid: &Grid) -> String {
    let knights = counted(grid.knights as u64, "knight");
    format!("{knights} against {}s", pawn_noun(grid.motion))
}

/// `3 pawns`.
pub fn pawns(count: usize) -> String {
    counted(count as u64, "pawn")
}

/// What a table or a legend calls `entrant`.
pub fn label(entrant: &Entrant) -> String {
    match entrant.search() {
        Some(Search::Default) => "default solver".to_owned(),
        Some(Search::Bfs) => "BFS".to_owned(),
        Some(Search::Dfs) => "DFS".to_owned(),
        Some(Search::AStar(heuristic)) => format!("A* {heuristic}"),
        None => name_with_claim_mark(entrant),
    }
}

/// The entrant's name as in the CSV files, with a mark if it is a program that prints node counts.
pub fn name_with_claim_mark(entrant: &Entrant) -> String {
    if entrant.claims_nodes() {
        return format!("{entrant}{CLAIM_MARK}");
    }
    entrant.to_string()
}

/// What the middle of a sentence calls `entrant`.
pub fn phrase(entrant: &Entrant) -> String {
    match entrant.search() {
        Some(Search::Default) => "the default solver".to_owned(),
        Some(Search::AStar(heuristic)) => format!("A* with “{heuristic}”"),
        Some(_) => label(entrant),
        None => format!("the program {}", label(entrant)),
    }
}

/// The name of the heuristic if `entrant` is A*, and otherwise the label of `entrant`.
pub fn short_name(entrant: &Entrant) -> String {
    match entrant.heuristic() {
        Some(heuristic) => heuristic.to_string(),
        None => label(entrant),
    }
}

/// Writes a ratio of turns to the optimum, with enough digits that only 1 itself is shown as 1.
pub fn length_ratio(ratio: f64) -> String {
    for digits in 3..17 {
        let rounded = significant(ratio, digits);
        if rounded != "1" {
            return grouped(rounded);
        }
    }
    "1".to_owned()
}
