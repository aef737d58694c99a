//! The page of a tour. It shows one run of a heuristic, two runs side by side, or a route that no
//! heuristic made.

use serde::Serialize;

use super::choices::{BLOCK_LENGTH, Choices};
use super::page::{self, Head};
use crate::board::{Board, MoveGraph, Square, Step};
use crate::input::diagnostic::Diagnostic;
use crate::render::board::{explanation, summary};
use crate::render::escape;
use crate::render::number::{counted, grouped};
use crate::tour::construct::Route;
use crate::tour::{Choice, Outcome, Recording, Run, Setup, Trace};

/// The most squares of a board that a page shows.
pub const MAX_AREA: usize = 500 * 500;

/// The bytes that blocks of choices may take. The paths and the script need less than 1 MB more.
const ROOM_FOR_CHOICES: usize = 3_800_000;

/// A finished run, under the name that it is to have on the page.
pub struct Played<'a> {
    /// The heuristic, as the user called it.
    pub name: &'a str,
    /// What the run searched, and how.
    pub setup: Setup,
    /// Its start, move order and trial.
    pub run: Run,
    /// What came of it.
    pub trace: Trace,
}

#[derive(Serialize)]
struct TourData {
    #[serde(flatten)]
    head: Head,
    moves: Vec<i64>,
    reach: u32,
    runs: Vec<RunData>,
    parting: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunData {
    name: String,
    ending: String,
    is_stuck: bool,
    is_closed: bool,
    leaps: Vec<i64>,
    search: Option<SearchData>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SearchData {
    keys: Vec<String>,
    earlier_calls: String,
    costliest_step: Option<usize>,
    fatal_step: Option<usize>,
    dead_ends: Vec<DeadEndData>,
    blocks: Vec<Option<usize>>,
    block_length: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DeadEndData {
    step: usize,
    place: usize,
    calls: String,
    first_choice: usize,
    squares: Vec<usize>,
    depths: Vec<usize>,
}

/// Refuses a board of more than [`MAX_AREA`] squares.
pub fn check_size(board: &Board) -> Result<(), Diagnostic> {
    if board.area() <= MAX_AREA {
        return Ok(());
    }
    let limit = grouped(MAX_AREA);
    let message = format!("{board} is larger than the limit of {limit} squares for a page");
    Err(Diagnostic::new(message).help("a picture can be larger: try `-o tour.png`"))
}

/// The page of a `route` that no heuristic made.
pub fn of_route(route: &Route) -> String {
    let note = "No heuristic made this tour, so the page has no choices to show. \
        With --heuristic it replays a search.";
    let run = RunData {
        name: "Found without a heuristic".to_owned(),
        ending: summary::route(route),
        is_stuck: false,
        is_closed: route.is_closed(),
        leaps: leaps(route.graph().board(), route.squares()),
        search: None,
    };
    let notes = vec![note.to_owned()];
    finish(route.graph(), vec![run], None, notes, Vec::new())
}

/// The page of one or two `runs` from the same square of one board, which closes with `notes`.
pub fn of_runs(runs: &[Played], mut notes: Vec<String>) -> String {
    let record = |played: &Played| played.setup.record(&played.run, &played.trace);
    let recordings = Vec::from_iter(runs.iter().map(record));
    let mut parting = None;
    if let [first, second] = &recordings[..] {
        parting = first_difference(&first.choices, &second.choices);
        notes.push(match parting {
            Some(index) => format!("The two runs first differ at step {}.", grouped(index + 1)),
            None => "The two runs try the same moves at every step that both reach.".to_owned(),
        });
    }
    let mut parts = Vec::new();
    let mut data = Vec::new();
    for (played, recording) in runs.iter().zip(&recordings) {
        // The runs share the room equally. Room that one run does not use goes to the next.
        let used: usize = parts.iter().map(String::len).sum();
        let room = (ROOM_FOR_CHOICES - used) / (runs.len() - data.len());
        let search = search_data(played, recording, parting, room, &mut parts);
        notes.push(run_note(played, recording, &search));
        data.push(run_data(played, recording, search));
    }
    let parting = parting.map(|index| index + 1);
    finish(runs[0].setup.graph(), data, parting, notes, parts)
}

/// Adds the head to `parts`, and makes the page. `parting` is the step at which two runs part.
fn finish(
    graph: &MoveGraph,
    runs: Vec<RunData>,
    parting: Option<usize>,
    notes: Vec<String>,
    mut parts: Vec<String>,
) -> String {
    let board = graph.board();
    let piece = graph.piece();
    let start = board.square_at(runs[0].leaps[0] as usize);
    let name = summary::board(board);
    let title = format!("The {} on {name}, from {start}", piece.noun());
    let cols = i64::from(board.cols());
    let offset = |step: &Step| i64::from(step.down) * cols + i64::from(step.right);
    parts.push(page::pack(&TourData {
        head: Head::new("tour", &title, &lead(&runs), notes, board),
        moves: piece.moves().iter().map(offset).collect(),
        reach: piece.reach(),
        runs,
        parting,
    }));
    page::html(&title, &parts)
}

/// How the `runs` end, and what the words on the page mean.
fn lead(runs: &[RunData]) -> String {
    let mut lead = match runs {
        [first, second] => format!("First run: {} Second run: {}", first.ending, second.ending),
        _ => format!("Outcome: {}", runs[0].ending),
    };
    let mut searches = runs.iter().filter_map(|run| run.search.as_ref()).peekable();
    if searches.peek().is_some() {
        lead += " A call is one visit to a square, even if it is taken back later.";
    }
    if searches.any(|search| !search.keys.is_empty()) {
        lead += " The rule gives each candidate a key, and the lowest key is tried first.";
    }
    lead
}

/// The index of each square minus the index of the square before. These differences compress well.
fn leaps(board: &Board, squares: impl Iterator<Item = Square>) -> Vec<i64> {
    let mut leaps = Vec::new();
    let mut previous = 0;
    for square in squares {
        let index = board.index(square) as i64;
        leaps.push(index - previous);
        previous = index;
    }
    leaps
}

/// The first of the choices at which two runs try different moves.
fn first_difference(first: &[Choice], second: &[Choice]) -> Option<usize> {
    fn tried(choice: &Choice) -> impl Iterator<Item = Square> {
        let count = choice.taken.map_or(choice.wasted.len(), |taken| taken + 1);
        choice.candidates[..count]
            .iter()
            .map(|candidate| candidate.square)
    }
    first
        .iter()
        .zip(second)
        .position(|(left, right)| !tried(left).eq(tried(right)))
}

fn run_data(played: &Played, recording: &Recording, search: SearchData) -> RunData {
    let graph = played.setup.graph();
    let path = Vec::from_iter(recording.choices.iter().map(|choice| choice.from));
    let outcome = played.trace.record.outcome;
    let calls = counted(played.trace.record.calls, "call");
    let is_closed = outcome == Outcome::Solved && graph.joins(path[0], path[path.len() - 1]);
    let missed = counted((graph.board().square_count() - path.len()) as u64, "square");
    let ending = match outcome {
        Outcome::Solved if is_closed => format!("A closed tour, after {calls}."),
        Outcome::Solved => format!("An open tour, after {calls}."),
        Outcome::Cutoff => format!("The run is cut off after {calls}."),
        Outcome::Stuck => format!("Stuck after {calls}, with {missed} missed."),
        Outcome::Exhausted => {
            let must_close = played.setup.is_closed();
            let tour = if must_close { "closed tour" } else { "tour" };
            format!("The search is exhausted after {calls}: no {tour} has this start.")
        }
    };
    let mut name = escape::printable(played.name);
    if played.trace.restarts > 0 {
        name += &format!(", attempt {}", grouped(played.trace.restarts + 1));
    }
    RunData {
        name,
        ending,
        is_stuck: outcome == Outcome::Stuck,
        is_closed,
        leaps: leaps(graph.board(), path.into_iter()),
        search: Some(search),
    }
}

/// Describes the search of `played`. Adds its blocks of choices to `parts`, up to `room` bytes.
fn search_data(
    played: &Played,
    recording: &Recording,
    parting: Option<usize>,
    mut room: usize,
    parts: &mut Vec<String>,
) -> SearchData {
    let choices = Choices::new(&played.setup, recording);
    let costliest = Choice::costliest(&recording.choices);
    let wanted =
        choices.blocks_by_need([costliest, recording.fatal, parting].into_iter().flatten());
    let mut blocks = vec![None; wanted.len()];
    for number in wanted {
        let part = page::pack(&choices.block(number));
        if part.len() > room {
            break;
        }
        room -= part.len();
        blocks[number] = Some(parts.len());
        parts.push(part);
    }

    let board = played.setup.graph().board();
    let mut first_choice = recording.choices.len();
    let mut dead_ends = Vec::new();
    for dead_end in &recording.dead_ends {
        let calls = dead_end.first_calls.iter();
        let squares = calls.clone().map(|call| board.index(call.choice.from));
        dead_ends.push(DeadEndData {
            step: dead_end.choice + 1,
            place: dead_end.place,
            calls: dead_end.calls.to_string(),
            first_choice,
            squares: squares.collect(),
            depths: calls.map(|call| call.depth).collect(),
        });
        first_choice += dead_end.first_calls.len();
    }
    SearchData {
        keys: choices.keys,
        earlier_calls: played.trace.earlier_calls.to_string(),
        costliest_step: costliest.map(|index| index + 1),
        fatal_step: recording.fatal.map(|index| index + 1),
        dead_ends,
        blocks,
        block_length: BLOCK_LENGTH,
    }
}

/// What a run was, how it went, and what the page leaves out of it.
fn run_note(played: &Played, recording: &Recording, search: &SearchData) -> String {
    let Played {
        name, setup, trace, ..
    } = played;
    let mut sentences = vec![summary::run(name, trace.record)];
    let rule = setup.heuristic().to_string();
    if !rule.is_empty() && rule != *name {
        sentences.push(format!("Its rule is `{}`.", rule.trim_start_matches("; ")));
    }
    if setup.is_closed() {
        sentences.push("Only a closed tour counts as a tour.".to_owned());
    }
    sentences.push(explanation::headline(
        trace,
        &recording.choices,
        recording.fatal,
    ));
    if trace.restarts > 0 {
        let attempts = counted(trace.restarts, "earlier attempt");
        let calls = counted(trace.earlier_calls, "call");
        sentences.push(format!("The page leaves out {attempts}, with {calls}."));
    }
    let mut wasted = 0;
    let mut kept = 0;
    for dead_end in &recording.dead_ends {
        wasted += dead_end.calls;
        kept += dead_end.first_calls.len() as u64;
    }
    if kept < wasted {
        sentences.push(format!(
            "Of the {} in dead ends, {} can be watched; the other {} are only counted.",
            counted(wasted, "call"),
            grouped(kept),
            grouped(wasted - kept),
        ));
    }
    let is_left_out = |step: &usize| search.blocks[step / BLOCK_LENGTH].is_none();
    let left_out = (0..recording.choices.len()).filter(is_left_out).count();
    if left_out > 0 {
        let steps = counted(left_out as u64, "step");
        sentences.push(format!(
            "To stay small, the page leaves out the candidates of {steps}."
        ));
    }
    sentences.join(" ")
}
