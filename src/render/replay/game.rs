//! The page of a game: each search's routes turn by turn, and how it spread over the board.

use std::collections::BTreeMap;

use serde::Serialize;

use super::page::{self, Head};
use crate::board::Square;
use crate::game::search::Counters;
use crate::game::{Attempt, Capture, Game, Position, Search, Spread};
use crate::render::game::solution;
use crate::render::game::{describe, knight_letter};
use crate::render::number::{counted, grouped};

/// The most searches that stand side by side.
pub const MAX_SEARCHES: usize = 8;

/// The bytes that the data may take.
const MOST_DATA_BYTES: usize = 4_500_000;

/// The most turns of a route that a page shows.
const MOST_TURNS: usize = 10_000;

/// The most squares of knights and pawns that a page lists, over all turns of all routes.
const SQUARES_IN_TURNS: usize = 1_000_000;

const LEAD: &str = "In each turn the knights move first, and then the pawns. \
    A pawn is captured when a knight lands on it, or when it steps onto a knight.";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GameData {
    #[serde(flatten)]
    head: Head,
    letters: Vec<char>,
    cell_side: u32,
    searches: Vec<AttemptData>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AttemptData {
    name: String,
    verdict: String,
    turn_count: Option<u32>,
    turns: Vec<TurnData>,
    counters: Counters,
    spread: Option<SpreadData>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TurnData {
    story: String,
    knights: Vec<usize>,
    pawns: Vec<Option<usize>>,
    next_squares: Vec<Option<usize>>,
    captures: Vec<CaptureData>,
}

#[derive(Serialize)]
struct CaptureData {
    pawn: usize,
    square: usize,
}

#[derive(Serialize)]
struct SpreadData {
    frames: Vec<FrameData>,
    levels: Vec<Vec<u64>>,
}

#[derive(Serialize)]
struct FrameData {
    counters: Counters,
    g: u32,
    h: Option<u32>,
    f: Option<u32>,
    trails: Vec<Vec<usize>>,
    pawns: Vec<usize>,
}

/// The page of `game`, as up to [`MAX_SEARCHES`] `attempts` played it.
pub fn page(game: &Game, attempts: &[Attempt]) -> String {
    let title = format!("The knight game on {}", describe(game));
    // While the data is too large, the page keeps ever fewer turns and frames.
    let mut thinning = 1;
    loop {
        let mut searches = Vec::new();
        for attempt in attempts {
            let pieces = attempts.len() * (game.knights().len() + game.pawns().len());
            let most_turns = MOST_TURNS.min(SQUARES_IN_TURNS / pieces) / thinning;
            searches.push(attempt_data(game, attempt, most_turns, thinning));
        }
        let spread = attempts.iter().find_map(|attempt| attempt.spread.as_ref());
        let cell_side = spread.map_or(1, |spread| spread.cell_side);
        let notes = notes(attempts, &searches, cell_side);
        let knights = 0..game.knights().len();
        let data = page::pack(&GameData {
            head: Head::new("game", &title, LEAD, notes, game.board()),
            letters: knights.map(|knight| knight_letter(game, knight)).collect(),
            cell_side,
            searches,
        });
        if data.len() <= MOST_DATA_BYTES || thinning > MOST_TURNS {
            return page::html(&title, &[data]);
        }
        thinning *= 4;
    }
}

/// An attempt, with up to `most_turns` of its routes, and one frame in every `thinning`.
fn attempt_data(game: &Game, attempt: &Attempt, most_turns: usize, thinning: usize) -> AttemptData {
    let solution = &attempt.solution;
    let positions = Vec::from_iter(game.replay(&solution.routes).take(most_turns + 1));
    let mut turns = vec![turn_data(game, None, &positions[0])];
    for pair in positions.windows(2) {
        turns.push(turn_data(game, Some(&pair[0]), &pair[1]));
    }
    let spread = attempt.spread.as_ref();
    AttemptData {
        name: attempt.search.to_string(),
        verdict: solution::verdict(solution),
        turn_count: solution.turns(),
        turns,
        counters: solution.counters,
        spread: spread.map(|spread| spread_data(game, spread, thinning)),
    }
}

fn turn_data(game: &Game, before: Option<&Position>, after: &Position) -> TurnData {
    let board = game.board();
    let mut story = solution::narrate(game, before, after);
    let mut captures = Vec::new();
    if let Some(before) = before {
        let made = Vec::from_iter(game.captures(before, &after.knights));
        story += &steps_onto_knights(before, &made);
        for capture in made {
            captures.push(CaptureData {
                pawn: capture.pawn,
                square: board.index(capture.square),
            });
        }
    }
    let mut pawns = vec![None; after.pawns.len()];
    let mut next_squares = pawns.clone();
    for (pawn, square) in after.pawns_left() {
        pawns[pawn] = Some(board.index(square));
        next_squares[pawn] = Some(board.index(game.pawn_step(pawn, square)));
    }
    TurnData {
        story,
        knights: indices(game, &after.knights),
        pawns,
        next_squares,
        captures,
    }
}

/// A sentence for each square from which pawns step onto a knight, in the turn after `before`.
fn steps_onto_knights(before: &Position, captures: &[Capture]) -> String {
    let mut counts = BTreeMap::<Square, usize>::new();
    for capture in captures {
        if let Some(from) = before.pawns[capture.pawn]
            && from != capture.square
        {
            *counts.entry(from).or_default() += 1;
        }
    }
    let mut sentences = String::new();
    for (from, count) in counts {
        sentences += &match count {
            1 => format!(" A pawn steps from {from} onto the knight."),
            _ => format!(" {count} pawns step from {from} onto a knight."),
        };
    }
    sentences
}

fn spread_data(game: &Game, spread: &Spread, thinning: usize) -> SpreadData {
    let frames = spread
        .frames
        .iter()
        .step_by(thinning)
        .map(|frame| FrameData {
            counters: frame.counters,
            g: frame.depth,
            h: frame.estimate,
            f: frame.estimate.map(|h| frame.depth.saturating_add(h)),
            trails: frame
                .trails
                .iter()
                .map(|trail| indices(game, trail))
                .collect(),
            pawns: indices(game, &frame.pawns),
        });
    // The script takes 0 for "never", so the other numbers are raised by 1.
    let levels = spread.levels.iter().map(|firsts| {
        firsts
            .iter()
            .map(|first| first.map_or(0, |nodes| nodes + 1))
            .collect()
    });
    SpreadData {
        frames: frames.collect(),
        levels: levels.collect(),
    }
}

fn indices(game: &Game, squares: &[Square]) -> Vec<usize> {
    squares
        .iter()
        .map(|&square| game.board().index(square))
        .collect()
}

/// How each search went, what the page leaves out of it, and how to read the rest.
fn notes(attempts: &[Attempt], searches: &[AttemptData], cell_side: u32) -> Vec<String> {
    let mut notes = Vec::new();
    for (attempt, data) in attempts.iter().zip(searches) {
        let expanded = data.counters.expanded;
        let nodes = counted(expanded, "node");
        let mut note = format!("{}: {} It expanded {nodes}.", data.name, data.verdict);
        if attempt.search == Search::Default {
            note += " It plans one capture at a time, so only its routes are shown. `--search \
                bfs,dfs,astar` shows searches as they spread.";
        } else if let Some(spread) = &data.spread
            && (spread.frames.len() as u64) < expanded
        {
            let frames = grouped(spread.frames.len());
            note += &format!(
                " The page shows {frames} of these nodes, with growing gaps between them. The \
                 shading counts all nodes."
            );
        }
        let shown = data.turns.len() as u32 - 1;
        if data.turn_count.is_some_and(|turns| turns > shown) {
            note += &format!(" The page leaves out the turns after {}.", grouped(shown));
        }
        notes.push(note);
    }
    if searches.iter().any(|data| data.spread.is_some()) {
        notes.push(
            "A node holds the knights' squares and the remaining pawns, so many nodes share a \
             square. The line shows the end of the route to the node that is expanded next. That \
             route takes g turns. A* estimates that h more turns are needed, and expands the node \
             with the lowest f = g + h."
                .to_owned(),
        );
    }
    if cell_side > 1 {
        notes.push(format!(
            "The shading adds up the knights in blocks of {cell_side}x{cell_side} squares."
        ));
    }
    notes
}
