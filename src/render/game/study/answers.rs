//! The assignment's six questions, answered from the runs. Where they cannot tell, it says so.

use super::{label, phrase, tables, variant};
use crate::analysis::games::{Comparison, Grid, Row, Study};
use crate::game::{Heuristic, Search};
use crate::render::document::Document;
use crate::render::number::{counted, grouped, percent, significant};
use crate::render::words::listed;

/// A difference counts as clear if its corrected p-value is below this.
const LEVEL: f64 = 0.05;

pub fn write(document: &mut Document, study: &Study, grids: &[Grid]) {
    document.heading("1. Which search worked best?");
    document.paragraph(best(study));
    document.table(
        "The searches over all games, best first.",
        tables::ranking(study),
    );
    document.heading("2. Which heuristics did you use?");
    document.paragraph(used(study));
    document.heading("3. Why did you choose these heuristics?");
    document.paragraph(reasons(&grids[0]));
    document.heading("4. Does the combination of the two heuristics work better or worse than they do individually?");
    document.paragraph(combination(study));
    document.heading(
        "5. How well do the searches work if you increase the size of the board to 30x30 or 50x50?",
    );
    larger_boards(document, &grids[0]);
    document.table(
        "The most pawns up to which a search finishes at least half of the games.",
        tables::reach(study, grids),
    );
    document.heading("6. What effect, if any, do scenarios with more or fewer pawns have on the search algorithms?");
    more_pawns(document, study, &grids[0]);
    if grids.len() > 1 {
        document.heading("Several knights, and fleeing pawns");
        document.paragraph(variants(grids));
    }
}

/// The best search, and what it is worth beside BFS and DFS.
pub fn best_in_brief(study: &Study) -> String {
    let standings = &study.standings;
    let Some(&(best, figures)) = standings.ranking().first() else {
        return "No game has been played by every search yet.".to_owned();
    };
    let games = counted(standings.games(), "random game");
    let mut text = match study.plan.protocol().searches.len() {
        1 => format!(
            "The only search was {}. It won {} of {games}",
            phrase(best),
            grouped(figures.solved())
        ),
        _ if figures.solved() == 0 => format!(
            "By the nodes expanded {} came first, but it won none of {games}",
            phrase(best)
        ),
        _ => format!(
            "By the nodes expanded, {} worked best. It won {} of {games}",
            phrase(best),
            grouped(figures.solved())
        ),
    };
    text += if best.is_optimal() && figures.solved() > 0 {
        ", each in the fewest turns possible."
    } else {
        "."
    };
    if let Some(bfs) = standings.of(Search::Bfs).filter(|_| best != Search::Bfs) {
        text += &format!(
            " BFS, whose routes are as short, won {} within the limits.",
            grouped(bfs.solved())
        );
    }
    if let Some(dfs) = standings.of(Search::Dfs).filter(|_| best != Search::Dfs) {
        let length = dfs
            .length
            .ratio()
            .map(|ratio| format!(", with routes {} as long as the shortest", times(ratio)));
        text += &format!(
            " DFS won {}{}.",
            grouped(dfs.solved()),
            length.unwrap_or_default()
        );
    }
    text
}

fn best(study: &Study) -> String {
    let mut text = best_in_brief(study);
    if let Some(&pair) = study.standings.comparisons().first() {
        text += &format!(
            " Next in rank is {}. Against it, the best {}.",
            phrase(pair.second),
            record(pair)
        );
    }
    text + " Nodes differ in price: a blind search spends least on each, and priced-path most, since it solves a \
            linear program for each set of pawns. runs.csv has the times."
}

fn used(study: &Study) -> String {
    let heuristics: Vec<Heuristic> = study
        .plan
        .protocol()
        .searches
        .iter()
        .filter_map(|search| search.heuristic())
        .collect();
    if heuristics.is_empty() {
        return "None: this experiment has no A* search. Add \"astar:farthest\" or another to its searches.".to_owned();
    }
    let share = |&heuristic: &Heuristic| {
        let ratio = study
            .standings
            .of(Search::AStar(heuristic))?
            .estimate
            .ratio()?;
        Some(format!("{} for {heuristic}", percent(ratio)))
    };
    let shares = listed(heuristics.iter().filter_map(share));
    let text = format!("A* ran with {}, as defined above.", listed(&heuristics));
    match shares.is_empty() {
        true => text,
        false => format!(
            "{text} At the start of a game, the estimate's share of the optimum was {shares}."
        ),
    }
}

fn reasons(grid: &Grid) -> String {
    let mut text = "They never overestimate, so A*'s routes are the shortest. The obvious choices do overestimate: \
        one knight's move covers 3 squares of Manhattan distance and 2.24 of Euclidean, and a sum of the \
        distances to all pawns counts shared moves many times. They also see different things. The farthest \
        pawn is cheap to find and tells most when few pawns are left, while a tree or a path takes all of them into account."
        .to_owned();
    let rows = &grid.largest().0;
    let trend = |(name, heuristic): (&str, Heuristic)| {
        let share = |row: &&Row| {
            Some((
                row.lineup.pawns,
                row.of(Search::AStar(heuristic))?.figures.estimate.ratio()?,
            ))
        };
        let mut shares = rows.iter().filter_map(share);
        let ((few, first), (many, last)) = (shares.next()?, shares.next_back()?);
        Some(format!(
            "{name} goes from {} with {} to {} with {many}",
            percent(first),
            counted(few as u64, "pawn"),
            percent(last)
        ))
    };
    let trends: Vec<String> = Heuristic::ALL.into_iter().filter_map(trend).collect();
    if !trends.is_empty() {
        text += &format!(
            " As a share of the optimum on {}, {}.",
            rows[0].lineup.board,
            trends.join("; ")
        );
    }
    text
}

fn combination(study: &Study) -> String {
    let against = |heuristic| {
        study
            .standings
            .compare(Search::AStar(Heuristic::Average), Search::AStar(heuristic))
    };
    let theory = "A mean never exceeds the larger of its two parts, so in no state is it better informed than the \
                  better of them; their maximum would be admissible too.";
    let Some((farthest, tree)) = against(Heuristic::Farthest).zip(against(Heuristic::SpanningTree))
    else {
        return format!(
            "To measure this takes games played by A* with farthest, spanning-tree and average. {theory}"
        );
    };
    let verdict = |pair: Comparison| match pair.verdicts.wins > pair.verdicts.losses {
        _ if pair.corrected_p >= LEVEL => "not clearly different from",
        true => "better than",
        false => "worse than",
    };
    format!(
        "The average is {} farthest, and {} spanning-tree. Against farthest it {}. Against spanning-tree it {}. {theory}",
        verdict(farthest),
        verdict(tree),
        record(farthest),
        record(tree),
    )
}

fn larger_boards(document: &mut Document, grid: &Grid) {
    let rows = grid.across_boards();
    let [first, .., last] = rows[..] else {
        let board = &rows[0].lineup.board;
        return document.paragraph(format!(
            "This experiment has only {board}. To measure the effect, add 30 and 50 to its boards."
        ));
    };
    let (small, large) = (&first.lineup.board, &last.lineup.board);
    document.paragraph(format!(
        "The states grow with the board as a polynomial, not exponentially: {large} has {} the squares of {small}. \
         With {} ({}), the median nodes are:",
        times(large.area() as f64 / small.area() as f64),
        counted(first.lineup.pawns as u64, "pawn"),
        variant(grid),
    ));
    document.bullets(first.entries.iter().zip(&last.entries).enumerate().map(
        |(place, (before, after))| {
            let nodes = |row: &&Row| match row.entries[place].median {
                Some(nodes) => format!("{} on {}", grouped(nodes), row.lineup.board),
                None => format!("unknown on {}", row.lineup.board),
            };
            let growth = match before.median.zip(after.median) {
                Some((few @ 1.., many)) => {
                    format!(", or {} as many", times(many as f64 / few as f64))
                }
                _ => String::new(),
            };
            let shown = [&first].into_iter().chain(tables::evenly(&rows[1..], 4));
            format!(
                "{}: {}{growth}.",
                label(before.search),
                listed(shown.map(nodes))
            )
        },
    ));
}

fn more_pawns(document: &mut Document, study: &Study, grid: &Grid) {
    let (sweep, theory) = (
        grid.largest(),
        "Each further pawn doubles the number of states.",
    );
    let [first, .., last] = sweep.0[..] else {
        return document.paragraph(format!(
            "{theory} To measure the effect, give this experiment several numbers of pawns."
        ));
    };
    let (few, many) = (first.lineup.pawns, last.lineup.pawns);
    document.paragraph(format!(
        "{theory} From {few} to {many} pawns on {} ({}):",
        first.lineup.board,
        variant(grid)
    ));
    document.bullets(study.plan.protocol().searches.iter().map(|&search| {
        let growth = sweep.growth_per_pawn(search);
        let growth = growth.map(|factor| {
            format!(" On the way, a pawn multiplies the median nodes by {factor:.2} on average.")
        });
        let reach = match sweep.reach(search) {
            Some(pawns) if pawns == many => {
                "finishes at least half of the games throughout".to_owned()
            }
            Some(pawns) => format!(
                "finishes at least half of the games up to {}",
                counted(pawns as u64, "pawn")
            ),
            None => format!(
                "does not finish half of the games even with {}",
                counted(few as u64, "pawn")
            ),
        };
        format!("{}: {reach}.{}", label(search), growth.unwrap_or_default())
    }));
}

/// The variants' optima, with the most pawns at which all were proved.
fn variants(grids: &[Grid]) -> String {
    let theory = "Each further knight multiplies a state's successors by up to 8, and the states by the number of \
                  squares. Fleeing pawns end up waiting in the corners, where one landing captures them all.";
    let rows = |place: usize| grids.iter().map(move |grid| grid.largest().0[place]);
    let is_proved = |row: &Row| {
        row.optima.weight() > 0
            && row
                .entries
                .iter()
                .all(|entry| entry.figures.runs() == row.optima.weight())
    };
    let Some(place) = (0..grids[0].largest().0.len()).rfind(|&place| rows(place).all(is_proved))
    else {
        return theory.to_owned();
    };
    let lineup = grids[0].largest().0[place].lineup;
    let turns = rows(place)
        .zip(grids)
        .map(|(row, grid)| format!("{:.1} for {}", row.optima, variant(grid)));
    let (pawns, turns) = (
        counted(lineup.pawns as u64, "pawn"),
        turns.collect::<Vec<_>>().join("; "),
    );
    format!(
        "{theory} With {pawns} on {}, the fewest turns average {turns}.",
        lineup.board
    )
}

/// `needed fewer nodes in 40 games, more in 2 and as many in 8 (p < 0.001)`.
fn record(pair: Comparison) -> String {
    let verdicts = pair.verdicts;
    let neither = match verdicts.undecided {
        0 => String::new(),
        games => format!("; neither finished {} more", grouped(games)),
    };
    let p = match pair.corrected_p {
        ..0.001 => "p < 0.001".to_owned(),
        p => format!("p = {}", significant(p, 2)),
    };
    format!(
        "needed fewer nodes in {}, more in {} and as many in {}{neither} ({p})",
        counted(verdicts.wins, "game"),
        grouped(verdicts.losses),
        grouped(verdicts.ties),
    )
}

fn times(factor: f64) -> String {
    format!("{} times", grouped(significant(factor, 2)))
}
