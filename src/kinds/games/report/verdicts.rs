//! Which search did best, and how the average of two heuristics fared.

use super::{default_solver, phrase, variant};
use crate::game::Search;
use crate::kinds::games::analysis::{Combination, Figures, Grid, Standings, Study};
use crate::render::number::{counted, grouped, p_equals, significant};
use crate::render::words::{grouped_by, listed};
use crate::stats::SignTest;

/// The best search, and what it is worth beside BFS, DFS and the default solver.
pub fn best(study: &Study) -> String {
    let standings = &study.standings;
    if standings.games() == 0 {
        return "No game has been played by every search yet.".to_owned();
    }
    let (leaders, mut sentences) = (standings.leaders(), vec![scope(standings)]);
    sentences.extend(lead(standings, &leaders));
    let other = |search| standings.of(search).filter(|_| !leaders.contains(&search));
    if let Some(bfs) = other(Search::Bfs).filter(|_| !leaders.is_empty()) {
        sentences.push(format!("BFS {}.", wins(standings, bfs)));
    }
    sentences.extend(other(Search::Dfs).map(|dfs| depth_first(standings, dfs, &leaders)));
    if let Some(default) = other(Search::Default) {
        sentences.extend(default_solver(study).map(str::to_owned));
        sentences.push(format!("It {}.", wins(standings, default)));
    }
    sentences.join(" ")
}

/// How the one best search did against the next that finds shortest routes, if there are both.
pub fn margin(standings: &Standings) -> Option<String> {
    standings.margin().map(|pair| {
        let (first, second) = (phrase(pair.first), phrase(pair.second));
        format!(
            "Against {second}, which follows it in the table, {first} {}.",
            record(pair.test)
        )
    })
}

fn scope(standings: &Standings) -> String {
    let games = counted(standings.games(), "random game");
    match standings.unwinnable() {
        0 => format!("The results cover {games}."),
        some => format!(
            "The results cover {games}, of which {} proved impossible to win.",
            grouped(some)
        ),
    }
}

fn lead(standings: &Standings, leaders: &[Search]) -> Option<String> {
    const MEASURE: &str = "by the games finished and then the nodes expanded";
    let class = match standings.of(Search::Default) {
        Some(_) => "Of the turn-by-turn searches that find shortest routes",
        None => "Of the searches that find shortest routes",
    };
    let contenders = standings.contenders();
    let &(_, first, figures) = contenders.first()?;
    let (name, wins) = (phrase(first), wins(standings, figures));
    Some(match leaders {
        _ if contenders.len() == 1 => format!("{class}, only {name} ran. It {wins}."),
        [] if figures.cut_off() == figures.runs() => {
            format!("{class}, none finished a game within the limits, so none is best.")
        }
        [] => format!("{class}, those that finished most often won no game, so none is best."),
        [_] => format!("{class}, {name} worked best, {MEASURE}. It {wins}."),
        tied => {
            let names = listed(tied.iter().copied().map(phrase));
            format!("{class}, {names} tied for first place, {MEASURE}. Each {wins}.")
        }
    })
}

fn depth_first(standings: &Standings, dfs: &Figures, leaders: &[Search]) -> String {
    let mut text = format!("DFS {}", wins(standings, dfs));
    if let Some(&leader) = leaders.first()
        && let Some(best) = standings.of(leader)
        && dfs.cut_off() == 0
        && dfs.expanded.value() < best.expanded.value()
    {
        text += &format!(
            ", and expanded fewer nodes on average than {}",
            phrase(leader)
        );
    }
    let Some(ratio) = dfs.length.ratio() else {
        return match dfs.solved() {
            0 => text + ".",
            _ => text + ". Its routes need not be the shortest.",
        };
    };
    let scope = match dfs.length.games() {
        all if all == dfs.solved() => "Its routes".to_owned(),
        some => format!(
            "In the {} that it won and whose optimum is known, its routes",
            counted(some, "game")
        ),
    };
    match ratio > 1.0 {
        true => format!(
            "{text}. {scope} took, in total, {} times the fewest turns possible.",
            length_ratio(ratio)
        ),
        false => format!("{text}. {scope} happened to be the shortest."),
    }
}

/// A ratio of turns to the optimum, for text and tables alike. Only 1 itself is shown as 1.
pub fn length_ratio(ratio: f64) -> String {
    let mut roundings = (3..17).map(|digits| significant(ratio, digits));
    grouped(
        roundings
            .find(|shown| shown != "1")
            .unwrap_or_else(|| "1".to_owned()),
    )
}

/// `won all 26 that can be won`.
fn wins(standings: &Standings, figures: &Figures) -> String {
    let (won, games) = (figures.solved(), standings.games());
    let winnable = games - standings.unwinnable();
    match won {
        0 if figures.cut_off() > 0 => "won no game within the limits".to_owned(),
        0 => "won no game".to_owned(),
        1 if games == 1 => "won the game".to_owned(),
        1 if winnable == 1 => "won the one that can be won".to_owned(),
        _ if won == games => format!("won all {}", grouped(won)),
        _ if won == winnable => format!("won all {} that can be won", grouped(won)),
        _ => format!("won {} within the limits", grouped(won)),
    }
}

/// `better than farthest and worse than spanning-tree`.
pub fn verdict(combination: Combination) -> String {
    let word = |test: SignTest| match test.first_is_better() {
        None => "not clearly different from",
        Some(true) => "better than",
        Some(false) => "worse than",
    };
    let (farthest, tree) = (word(combination.farthest), word(combination.spanning_tree));
    format!("{farthest} farthest and {tree} spanning-tree")
}

/// The games behind the verdict.
pub fn evidence(combination: Combination) -> String {
    let (farthest, tree) = (
        record(combination.farthest),
        record(combination.spanning_tree),
    );
    format!("Against farthest it {farthest}. Against spanning-tree it {tree}.")
}

/// A sentence for each verdict on the average, with the variants for which it holds.
pub fn combinations(grids: &[Grid]) -> Vec<String> {
    let judged = |grid: &Grid| Some((verdict(grid.standings.combination()?), variant(grid)));
    let groups = grouped_by(grids.iter().filter_map(judged));
    let sentence = |(verdict, variants): (String, Vec<String>)| {
        let scope = match variants.len() {
            all if all == grids.len() && all > 1 => "In every variant".to_owned(),
            _ => format!("For {}", listed(variants)),
        };
        format!("{scope}, the average heuristic was {verdict}.")
    };
    groups.into_iter().map(sentence).collect()
}

/// `needed fewer nodes in 40 games, more in 2 and as many in 8 (p < 0.001)`.
fn record(test: SignTest) -> String {
    let verdicts = test.sample;
    let neither = match verdicts.undecided {
        0 => String::new(),
        _ if verdicts.wins + verdicts.losses + verdicts.ties == 0 => {
            return "cannot be judged, since both were always cut off".to_owned();
        }
        games => format!("; in another {}, both were cut off", grouped(games)),
    };
    let p = p_equals(test.corrected_p);
    format!(
        "needed fewer nodes in {}, more in {} and as many in {} ({p}){neither}",
        counted(verdicts.wins, "game"),
        grouped(verdicts.losses),
        grouped(verdicts.ties),
    )
}
