//! Tells the author of a program what its answers have in common with those of our searches.
//!
//! For example, the program may give the same routes as BFS, and always count one node more.

use super::GameExamination;
use crate::game::search::{Counters, Limits, Outcome};
use crate::game::verify::Answer;
use crate::game::{Game, Search};
use crate::kinds::programs::Checked;
use crate::render::number::{counted, grouped};
use crate::render::words::{listed, quoted};

/// The most games that our searches play again for a comparison.
const MOST_GAMES: usize = 20;

/// The limits of our searches in those games.
const LIMITS: Limits = Limits {
    cutoff: 200_000,
    megabytes: 32,
};

/// The ways in which a program may count its work. Each phrase follows "its count" in a sentence.
const WAYS_TO_COUNT: [&str; 5] = [
    "equals the nodes expanded by",
    "seems to include the goal: it is one more than the nodes expanded by",
    "seems to leave out the start: it is one less than the nodes expanded by",
    "is of the nodes generated, not expanded, by",
    "is of the nodes stored, not expanded, by",
];

/// What a program would print for a search with these `counters`, in each of [`WAYS_TO_COUNT`].
fn possible_counts(counters: Counters) -> [u64; 5] {
    let expanded = counters.expanded;
    [
        expanded,
        expanded + 1,
        expanded.saturating_sub(1),
        counters.generated,
        counters.stored,
    ]
}

/// A game that the program won, and its answer.
struct WonGame {
    case: usize,
    game: Game,
    answer: Answer,
}

/// Says how the program's valid routes compare with the shortest, if it has valid routes.
pub fn route_lengths(examination: &GameExamination, runs: &[Checked]) -> Option<String> {
    let mut valid = 0;
    let mut shortest = 0;
    let mut longer = 0;
    let mut example = None;
    for (case, run) in runs.iter().enumerate() {
        let Some(turns) = run.judgement.turns else {
            continue;
        };
        let best_known = examination.best_known(case);
        valid += 1;
        if turns == best_known.lower_bound {
            shortest += 1;
        }
        if let Some(best) = best_known.turns().filter(|&best| best < turns) {
            longer += 1;
            example.get_or_insert((case, turns, best));
        }
    }
    if valid == 0 {
        return None;
    }
    let mut text = format!(
        "Its valid routes are the shortest possible in {}, and longer in {}.",
        counted(shortest, "game"),
        grouped(longer)
    );
    if shortest + longer < valid {
        text += " In the others, the optimum is not known.";
    }
    if let Some((case, turns, best)) = example {
        let case = &examination.cases[case];
        text += &format!(" On {case} it takes {turns} turns, and {best} are enough.");
    }
    Some(text)
}

/// Says which of our searches give the same routes or counts as the program, in its smallest games.
///
/// If none does, it names the search whose counts are nearest.
pub fn similar_searches(examination: &GameExamination, outputs: &[(usize, String)]) -> Vec<String> {
    let won_games = smallest_games(examination, outputs);
    let searches = examination
        .protocol
        .searches
        .iter()
        .filter(|search| **search != Search::Default);
    let sentences = Vec::from_iter(
        searches
            .clone()
            .filter_map(|search| agreement(search, &won_games)),
    );
    if !sentences.is_empty() {
        return sentences;
    }
    let nearest = searches
        .filter_map(|search| difference(examination, search, &won_games))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    Vec::from_iter(nearest.map(|(_, sentence)| sentence))
}

/// The mean relative distance between the program's counts and those of `search`, and a sentence
/// about the first game in which they differ.
fn difference(
    examination: &GameExamination,
    search: &Search,
    won_games: &[WonGame],
) -> Option<(f64, String)> {
    let mut games = 0;
    let mut equal = 0;
    let mut distance = 0.0;
    let mut first_difference = None;
    for WonGame { case, game, answer } in won_games {
        let claim = answer.expanded?;
        let solution = game.solve(search.clone(), LIMITS);
        if solution.outcome != Outcome::Solved {
            break;
        }
        let our_count = solution.counters.expanded;
        games += 1;
        distance += claim.abs_diff(our_count) as f64 / claim.max(our_count).max(1) as f64;
        if claim == our_count {
            equal += 1;
        } else {
            first_difference.get_or_insert((*case, claim, our_count));
        }
    }
    let (case, claim, our_count) = first_difference?;
    let sentence = format!(
        "Its counts are nearest to those of {}, and equal them in {equal} of the {} compared. \
         On {} it says {}, and we expand {}. To list our nodes, make that game with \
         `knightlab game new`, and use `knightlab game solve --trace`.",
        quoted(&search.to_string()),
        counted(games, "game"),
        examination.cases[case],
        grouped(claim),
        grouped(our_count)
    );
    Some((distance / games as f64, sentence))
}

/// Reads the program's `outputs` for its smallest games.
fn smallest_games(examination: &GameExamination, outputs: &[(usize, String)]) -> Vec<WonGame> {
    let mut outputs = Vec::from_iter(outputs);
    outputs.sort_by_key(|(case, _)| {
        let (settings, _) = examination.games[*case];
        (settings.knights, settings.pawns, settings.board.area())
    });
    let mut won_games = Vec::new();
    for (case, output) in outputs.into_iter().take(MOST_GAMES) {
        let game = examination.game(*case);
        if let Ok(answer) = Answer::read(&game, output) {
            won_games.push(WonGame {
                case: *case,
                game,
                answer,
            });
        }
    }
    won_games
}

/// Says what the program and `search` have in common in all the games that were compared.
///
/// The comparison ends when nothing is left in common, or when a game is too large for `search`.
fn agreement(search: &Search, won_games: &[WonGame]) -> Option<String> {
    let mut games = 0;
    let mut has_same_routes = true;
    // The indices of the ways to count that fit every game so far.
    let mut ways = Vec::from_iter(0..WAYS_TO_COUNT.len());
    for WonGame { game, answer, .. } in won_games {
        let solution = game.solve(search.clone(), LIMITS);
        if solution.outcome != Outcome::Solved {
            break;
        }
        games += 1;
        for (ours, theirs) in solution.routes.iter().zip(&answer.routes) {
            // The program may leave out the start.
            has_same_routes &= ours == theirs || ours[1..] == theirs[..];
        }
        ways.retain(|&way| answer.expanded == Some(possible_counts(solution.counters)[way]));
        if !has_same_routes && ways.is_empty() {
            return None;
        }
    }
    if games == 0 {
        return None;
    }
    let name = quoted(&search.to_string());
    let mut clauses = Vec::new();
    if has_same_routes {
        clauses.push(format!("its routes are those of {name}"));
    }
    if let Some(&way) = ways.first() {
        clauses.push(format!("its count {} {name}", WAYS_TO_COUNT[way]));
    }
    Some(format!(
        "In the {} compared, {}.",
        counted(games, "game"),
        listed(clauses)
    ))
}
