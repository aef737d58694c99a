//! A run's choices as a table: each step's candidates, their keys, and what settled the choice.

use crate::render::number::{self, counted, grouped};
use crate::render::table::{Cell, Column, Table};
use crate::render::words::when;
use crate::tour::{Choice, Heuristic, Prospect, Settled, Setup, Trace};

/// The most entries of a table: enough for three keys and a knight on 400x400.
pub const MAX_ENTRIES: usize = 6_000_000;

/// About how many entries the table of a tour has. Half of a square's moves are candidates.
pub fn entries(setup: &Setup) -> usize {
    let graph = setup.graph();
    let columns = setup.heuristic().keys().len() + 6;
    graph.board().square_count() * graph.piece().moves().len() / 2 * columns
}

/// A row for each candidate of each of `choices`, in the order in which the search tries them.
pub fn table(heuristic: &Heuristic, choices: &[Choice]) -> Table {
    let keys: Vec<String> = heuristic.keys().iter().map(ToString::to_string).collect();
    table_with_names(&keys, choices)
}

/// Like [`table`], for people. A long key gets a heading such as `key 1`, and a note spells it out.
pub fn narrow_table(heuristic: &Heuristic, choices: &[Choice]) -> Table {
    const LONGEST_NAME: usize = 40;
    let mut names = Vec::new();
    let mut notes = Vec::new();
    for (key, number) in heuristic.keys().iter().zip(1..) {
        let mut name = key.to_string();
        if name.len() > LONGEST_NAME {
            name = format!("key {number}");
            notes.push(format!("Key {number} is {key}."));
        }
        names.push(name);
    }
    let mut table = table_with_names(&names, choices);
    table.notes.extend(notes);
    table
}

fn table_with_names(keys: &[String], choices: &[Choice]) -> Table {
    let mut table = Table::headed(&[], &["step"]);
    table
        .columns
        .extend(["from", "candidate"].map(Column::text));
    table.add_numbers(&["move"]);
    table.columns.extend(keys.iter().map(Column::number));
    table.add_numbers(&["wasted calls"]);
    table.columns.push(Column::text("choice"));
    for (step, choice) in (1usize..).zip(choices) {
        for (place, candidate) in choice.candidates.iter().enumerate() {
            // People read the step once, above its candidates; a CSV file has it in every row.
            let once = |text: String| Cell::number(&text, if place == 0 { &text } else { "" });
            let mut row = vec![
                once(step.to_string()),
                once(choice.from.to_string()),
                Cell::text(candidate.square),
                Cell::count(candidate.move_index as u64 + 1),
            ];
            for &key in &candidate.keys {
                // Adding zero turns -0 into 0.
                row.push(Cell::number(key + 0.0, key_text(key)));
            }
            let wasted = choice.wasted.get(place);
            row.push(wasted.map_or(Cell::text(""), |&calls| Cell::count(calls)));
            // Steps count from 1, so `step` is the index of the next choice.
            row.push(Cell::text(remark(choice, choices.get(step), place, keys)));
            table.push(row);
        }
    }
    table
}

/// Names the step of `trace` whose dead ends took the most calls.
///
/// It also names the `fatal` move, if there is one: the move after which no tour was possible.
pub fn headline(trace: &Trace, choices: &[Choice], fatal: Option<usize>) -> String {
    let calls = trace.record.calls - trace.earlier_calls;
    let scope = when(trace.restarts > 0, " of the last attempt");
    let mut line = match Choice::costliest(choices) {
        Some(index) => format!(
            "The costliest step{scope} is step {}, on {}: its dead ends took {} of the {}.",
            grouped(index + 1),
            choices[index].from,
            grouped(choices[index].wasted.iter().sum::<u64>()),
            counted(calls, "call"),
        ),
        None => format!("No step{scope} wasted calls: no move was taken back."),
    };
    if let Some(index) = fatal {
        let step = grouped(index + 1);
        let target = choices[index + 1].from;
        line += &format!(
            " The fatal move goes from step {step} to {target}. After that move, no \
            tour was possible."
        );
    }
    line
}

/// The value of a key, as people read it.
pub fn key_text(key: f64) -> String {
    // Adding zero turns -0 into 0.
    let key = key + 0.0;
    match key.abs() {
        0.0 | 1e-4..1e15 if key.fract() == 0.0 => key.to_string(),
        1e-4..1e15 => number::significant(key, 6),
        _ => format!("{key:.5e}"),
    }
}

/// What became of the move that the path takes at `choice`, and that led to `next`.
fn fate(choice: &Choice, next: Option<&Choice>) -> &'static str {
    match (choice.prospect, next.and_then(|next| next.prospect)) {
        (_, None | Some(Prospect::Tour)) => "taken",
        (Some(Prospect::Tour), Some(Prospect::NoTour)) => "unfinished, and the fatal move",
        (_, Some(Prospect::NoTour)) => "unfinished, with no tour ahead",
        (_, Some(Prospect::Unknown)) => "unfinished, and may be fatal",
    }
}

/// What became of the candidate at index `place` of `choice`. `next` is the path's next choice.
pub fn remark(choice: &Choice, next: Option<&Choice>, place: usize, keys: &[String]) -> String {
    match choice.taken {
        _ if place < choice.wasted.len() => "tried, and led to no tour".into(),
        None if choice.is_pruned => "not tried: pruned, since the rest is hopeless".into(),
        None => "not tried: the run ends here".into(),
        Some(taken) if taken != place => String::new(),
        Some(_) => format!("{}: {}", fate(choice, next), reason(choice, place, keys)),
    }
}

/// Why the candidate at index `place` of `choice` is tried before the later candidates.
pub fn reason(choice: &Choice, place: usize, keys: &[String]) -> String {
    match choice.settled_at(place) {
        Settled::OnlyMove if place == 0 => "the only move".into(),
        Settled::OnlyMove => "the only move left".into(),
        Settled::Key(key) => format!("settled by {}", keys[key]),
        Settled::MoveOrder => "a tie, settled by the move order".into(),
    }
}
