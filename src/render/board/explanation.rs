//! A run's choices as a table: each step's candidates, their keys, and what settled the choice.

use std::cmp::Ordering;

use crate::render::number;
use crate::render::table::{Cell, Column, Table};
use crate::tour::{Choice, Heuristic, Settled};

/// The most squares of a board on which a run is explained.
pub const MAX_EXPLAINED_SQUARES: usize = 400 * 400;

/// A row for each candidate of each of `choices`, in the order in which the search tries them.
pub fn table(heuristic: &Heuristic, choices: impl Iterator<Item = Choice>) -> Table {
    let keys: Vec<String> = heuristic.keys().iter().map(ToString::to_string).collect();
    let places = [
        Column::number("step"),
        Column::text("from"),
        Column::text("candidate"),
        Column::number("move"),
    ];
    let columns = places.into_iter().chain(keys.iter().map(Column::number));
    let mut table = Table::new(columns.chain([Column::text("choice")]));
    for (step, choice) in (1..).zip(choices) {
        for (place, candidate) in choice.candidates.iter().enumerate() {
            // People read the step once, above its candidates; a CSV file has it in every row.
            let step = if place == 0 {
                Cell::count(step)
            } else {
                Cell::number(step, "")
            };
            let from = Cell::text(choice.from);
            let head = [
                step,
                from,
                Cell::text(candidate.square),
                Cell::count(candidate.move_index as u64 + 1),
            ];
            let values = candidate.keys.iter().map(|&key| value(key));
            let remark = Cell::text(remark(&choice, place, &keys));
            table.push(head.into_iter().chain(values).chain([remark]));
        }
    }
    table
}

fn value(key: f64) -> Cell {
    // Adding zero turns -0 into 0.
    let key = key + 0.0;
    let shown = match key.abs() {
        0.0 | 1e-4..1e15 if key.fract() == 0.0 => key.to_string(),
        1e-4..1e15 => number::significant(key, 6),
        _ => format!("{key:.5e}"),
    };
    Cell::number(key, shown)
}

fn remark(choice: &Choice, place: usize, keys: &[String]) -> String {
    let Some((taken, settled)) = choice.taken.zip(choice.settled()) else {
        return "not tried: the run ends here".into();
    };
    match (place.cmp(&taken), settled) {
        (Ordering::Less, _) => "tried first, and led to no tour".into(),
        (Ordering::Greater, _) => String::new(),
        (_, Settled::OnlyMove) if taken == 0 => "taken: the only move".into(),
        (_, Settled::OnlyMove) => "taken: the only move left".into(),
        (_, Settled::Key(key)) => format!("taken: settled by {}", keys[key]),
        (_, Settled::MoveOrder) => "taken: a tie, settled by the move order".into(),
    }
}
