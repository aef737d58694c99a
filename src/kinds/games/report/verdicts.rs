//! Sentences that say which search did best, and how an average of two heuristics did.

use super::words::{phrase, short_name};
use crate::game::Search;
use crate::kinds::games::analysis::{Combination, Comparison, Standings};
use crate::render::number::{counted, grouped, p_equals};
use crate::render::words::listed;

/// Bullet points on the best search and its lead over the runner-up. They stand beside the ranking.
pub fn best(standings: &Standings) -> Vec<String> {
    if standings.games() == 0 {
        return vec!["No game has been played by every search yet.".to_owned()];
    }
    let mut points = vec![format!("{} {}", scope(standings), lead(standings))];
    points.extend(standings.margin().map(record));
    if standings.of(&Search::Default).is_some() {
        points.push("The default solver plans capture by capture, and is not ranked.".to_owned());
    }
    points
}

fn scope(standings: &Standings) -> String {
    let games = counted(standings.games(), "game");
    let mut text = format!("The results cover {games}");
    if standings.unwinnable() > 0 {
        text += &format!(
            ", of which {} proved impossible to win",
            grouped(standings.unwinnable())
        );
    }
    text + "."
}

fn lead(standings: &Standings) -> String {
    let leaders = standings.leaders();
    let verdict = match leaders.len() {
        0 => {
            return "No ranked search both won a game and is known to find shortest routes. None \
            is best."
                .to_owned();
        }
        1 => "worked best",
        _ => "tied for first place",
    };
    let names = listed(leaders.into_iter().map(phrase));
    format!(
        "Of the ranked searches that found shortest routes, {names} {verdict}. We rank by games \
         finished, then by nodes. Fewer nodes can still take more time: see the table."
    )
}

/// `By nodes over all games, the combination “both” is better than “near” and worse than “far”.`
pub fn average(mut combination: Combination) -> String {
    // "Not clearly different" comes last, so that its "not" cannot be read as covering both parts.
    combination.sort_by_key(|pair| pair.test.first_is_better().is_none());
    let name = short_name(combination[0].first);
    let [one, other] = combination.map(against_part);
    format!("By nodes over all games, the combination “{name}” is {one} and {other}.")
}

fn against_part(pair: Comparison) -> String {
    let verdict = match pair.test.first_is_better() {
        None => "not clearly different from",
        Some(true) => "better than",
        Some(false) => "worse than",
    };
    format!("{verdict} “{}”", short_name(pair.second))
}

/// `Compared with DFS, BFS needed fewer nodes in 40 games, more in 2, and the same in 8 (p < 0.001).`
pub fn record(pair: Comparison) -> String {
    let verdicts = pair.test.sample;
    let mut text = format!(
        "Compared with {}, {} needed fewer nodes in {}, more in {}, and the same in {} ({}).",
        phrase(pair.second),
        phrase(pair.first),
        counted(verdicts.wins, "game"),
        grouped(verdicts.losses),
        grouped(verdicts.ties),
        p_equals(pair.test.corrected_p),
    );
    if verdicts.undecided > 0 {
        let games = counted(verdicts.undecided, "other game");
        text += &format!(" In {games}, neither search finished.");
    }
    text
}
