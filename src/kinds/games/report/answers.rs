//! The assignment's six questions, answered from the runs. Where they cannot tell, it says so.

use super::{heuristics, label, tables, theory, variant, verdicts};
use crate::game::{Heuristic, Motion, Search};
use crate::kinds::games::analysis::{Grid, Row, Study};
use crate::render::document::Document;
use crate::render::number::{counted, grouped, percent, significant};
use crate::render::selection::evenly;
use crate::render::words::listed;

pub fn write(document: &mut Document, study: &Study, grids: &[Grid]) {
    document.heading("1. Which search worked best?");
    document.paragraph(best(study));
    if !study.standings.ranking().is_empty() {
        document.table(
            "The searches over all games, by rank.",
            tables::ranking(study),
        );
    }
    document.heading("2. Which heuristics did you use?");
    document.paragraph(used(study));
    document.heading("3. Why did you choose these heuristics?");
    reasons(document, study, grids);
    document.heading("4. Does the combination of the two heuristics work better or worse than they do individually?");
    combination(document, grids);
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
        document.heading("The variants");
        document.paragraph(variants(grids));
    }
}

fn best(study: &Study) -> String {
    let mut sentences = vec![verdicts::best(study)];
    sentences.extend(verdicts::margin(&study.standings));
    let ran = |search| study.standings.of(search).is_some();
    if (ran(Search::Bfs) || ran(Search::Dfs)) && !heuristics(study).is_empty() {
        sentences.push(
            "A node costs A* more than a blind search, since it computes estimates.".to_owned(),
        );
    }
    if ran(Search::AStar(Heuristic::PricedPath)) {
        sentences.push(
            "A node of priced-path is dear: it solves a linear program for each set of pawns."
                .to_owned(),
        );
    }
    sentences.join(" ") + " runs.csv has the times."
}

fn used(study: &Study) -> String {
    let heuristics = heuristics(study);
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
            "{text} Summed over all games whose optimum is known, the estimates at the start came to \
             these shares of the optima: {shares}."
        ),
    }
}

fn reasons(document: &mut Document, study: &Study, grids: &[Grid]) {
    let Some(reasons) = theory::reasons(study) else {
        return document.paragraph("None was chosen, since this experiment has no A* search.");
    };
    document.paragraph(reasons);
    for trends in grids.iter().filter_map(trends) {
        document.paragraph(trends);
    }
}

/// How the estimates keep up with the optimum as pawns are added.
fn trends(grid: &Grid) -> Option<String> {
    let rows = &grid.largest().0;
    let trend = |(name, heuristic): (&str, Heuristic)| {
        let share = |row: &&Row| {
            let ratio = row.of(Search::AStar(heuristic))?.figures.estimate.ratio()?;
            Some((row.lineup.pawns as u64, percent(ratio)))
        };
        let mut shares = rows.iter().filter_map(share);
        let ((few, first), (many, last)) = (shares.next()?, shares.next_back()?);
        let few = counted(few, "pawn");
        Some(match first == last {
            true => format!("{name} is {first} with {few} and with {many}"),
            false => format!("{name} goes from {first} with {few} to {last} with {many}"),
        })
    };
    let trends: Vec<String> = Heuristic::ALL.into_iter().filter_map(trend).collect();
    (!trends.is_empty()).then(|| {
        let (variant, board, trends) = (variant(grid), &rows[0].lineup.board, trends.join("; "));
        format!("For {variant} on {board}, as a share of the optimum, {trends}.")
    })
}

fn combination(document: &mut Document, grids: &[Grid]) {
    if grids
        .iter()
        .all(|grid| grid.standings.combination().is_none())
    {
        return document.paragraph(
            "To measure this takes games played by A* with farthest, spanning-tree and average.",
        );
    }
    for grid in grids {
        if let Some(found) = grid.standings.combination() {
            let (variant, verdict, evidence) = (
                variant(grid),
                verdicts::verdict(found),
                verdicts::evidence(found),
            );
            document.paragraph(format!(
                "For {variant}, the average is {verdict}. {evidence}"
            ));
        }
    }
    document.paragraph(
        "A mean never exceeds the larger of its two parts, so in no state is it better informed than the \
         better of them; their maximum would be admissible too.",
    );
}

fn larger_boards(document: &mut Document, grid: &Grid) {
    let rows = grid.across_boards();
    let [first, .., last] = rows[..] else {
        let board = &rows[0].lineup.board;
        let is_other = |&side: &u32| (board.rows(), board.cols()) != (side, side);
        let others = listed([30, 50].into_iter().filter(is_other));
        return document.paragraph(format!(
            "This experiment has only {board}. To measure the effect, add {others} to its boards."
        ));
    };
    let (small, large) = (&first.lineup.board, &last.lineup.board);
    document.paragraph(format!(
        "The states grow with the board as a polynomial, not exponentially: {large} has {} squares as {small}. \
         With {} ({}), the median nodes are:",
        as_many(large.area() as f64 / small.area() as f64),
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
                    format!(
                        "; {} on {large} as on {small}",
                        as_many(many as f64 / few as f64)
                    )
                }
                _ => String::new(),
            };
            let shown = [&first].into_iter().chain(evenly(&rows[1..], 4));
            format!(
                "{}: {}{growth}.",
                label(before.search),
                listed(shown.map(nodes))
            )
        },
    ));
}

fn more_pawns(document: &mut Document, study: &Study, grid: &Grid) {
    let (on_board, theory) = (
        grid.largest(),
        "Each further pawn doubles the bound on the number of states.",
    );
    let [first, .., last] = on_board.0[..] else {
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
        let growth = on_board.growth_per_pawn(search);
        let growth = growth.map(|factor| {
            format!(" On the way, a pawn multiplies the median nodes by {factor:.2} on average.")
        });
        let reach = match on_board.reach(search) {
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
    let theory = [
        grids.iter().any(|grid| grid.knights > 1).then_some(
            "Each further knight multiplies a state's successors by up to 8, and the states by up to the \
             number of squares.",
        ),
        grids.iter().any(|grid| grid.motion == Motion::Flee).then_some(
            "Fleeing pawns end up waiting in the corners, and one landing in a corner captures all that wait there.",
        ),
    ];
    let theory = theory.into_iter().flatten().collect::<Vec<_>>().join(" ");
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
        return theory;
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

/// `25 times as many`.
fn as_many(factor: f64) -> String {
    match significant(factor, 2).as_str() {
        "1" => "about as many".to_owned(),
        factor => format!("{} times as many", grouped(factor)),
    }
}
