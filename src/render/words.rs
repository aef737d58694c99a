//! Puts lists, boards and settings into words, for every kind of report.

use super::escape;
use super::number::{counted, grouped};
use crate::board::{Board, Square};

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// Like [`listed`], but a long list names only the first `most` items: `a, b and 5 others`.
pub fn listed_briefly(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > most + 1 {
        let others = items.split_off(most).len();
        items.push(format!("{} others", grouped(others)));
    }
    listed(items)
}

/// A name in quotation marks.
pub fn quoted(name: &str) -> String {
    format!("“{name}”")
}

/// `words` if the condition `holds`, and otherwise an empty string.
pub fn when(holds: bool, words: &str) -> &str {
    if holds { words } else { "" }
}

/// A list of `boards`. Four or more square boards in even steps become a range, such as
/// `6x6 to 12x12 in steps of 2`.
pub fn boards(mut boards: &[Board]) -> String {
    let mut parts = Vec::new();
    while let [first, rest @ ..] = boards {
        let strides = boards.windows(2).map(stride);
        if let Some(stride) = strides.clone().next().flatten()
            && let steps @ 3.. = strides.take_while(|next| *next == Some(stride)).count()
        {
            let last = &boards[steps];
            parts.push(match stride {
                1 => format!("{first} to {last}"),
                _ => format!("{first} to {last} in steps of {stride}"),
            });
            boards = &rest[steps..];
        } else {
            parts.push(first.to_string());
            boards = rest;
        }
    }
    listed_briefly(parts, 200)
}

/// How much longer the side of the second board is. `None` if it is shorter, or if one of the
/// `pair` is not square.
fn stride(pair: &[Board]) -> Option<u32> {
    if !pair.iter().all(is_square) {
        return None;
    }
    pair[1].rows().checked_sub(pair[0].rows())
}

/// The boards and their number, with only the first few and the last of a long list.
pub fn boards_briefly(boards: &[Board]) -> String {
    const MOST_NAMED: usize = 10;
    let mut names: Vec<String> = boards.iter().map(ToString::to_string).collect();
    if names.len() > MOST_NAMED {
        names.splice(3..names.len() - 1, ["...".to_owned()]);
    }
    format!("{} ({})", names.join(", "), boards.len())
}

/// Each row of `board`, with a mark for each `square` and `hole`.
pub fn shape_lines(board: &Board, square: char, hole: char) -> Vec<String> {
    let mark = |at: Square| if board.contains(at) { square } else { hole };
    let line = |row| (1..=board.cols()).map(move |col| mark(Square::new(row, col)));
    (1..=board.rows()).map(|row| line(row).collect()).collect()
}

/// A line for each name and its value, with the values aligned.
pub fn settings<'a>(settings: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let mut text = String::new();
    for (name, value) in settings {
        text += &format!("{name:<12}{}\n", escape::printable(&value));
    }
    text
}

/// Sentences that say which version and seed made the runs, so that a reader can repeat them.
pub fn repeating(version: &str, seed: u64) -> String {
    format!(
        "knightlab {version} made the runs, from seed {seed}. They are the same on every machine. \
         The results folder holds the experiment's definition, in manifest.toml or in a shard's \
         manifest."
    )
}

/// Whether `board` has no holes, and as many rows as columns.
pub fn is_square(board: &Board) -> bool {
    board.is_rectangle() && board.rows() == board.cols()
}

/// Groups the values by their key. The groups are in the order in which their keys first occur.
pub fn grouped_by<K: PartialEq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// How far an experiment has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The runs that have been made.
    pub made: u64,
    /// The runs that are yet to be made.
    pub missing: u64,
}

impl Progress {
    /// A sentence such as `It has 5 of its 9 runs.`, or `None` if no run is missing.
    pub fn sentence(self) -> Option<String> {
        let all = counted(self.made + self.missing, "run");
        (self.missing > 0).then(|| format!("It has {} of its {all}.", grouped(self.made)))
    }
}
