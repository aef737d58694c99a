//! Lists and settings in words, for the reports of tours and games alike.

use super::escape;
use super::number::{counted, grouped};
use crate::board::Board;

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// Like [`listed`], but past `most` items the rest are only counted.
pub fn listed_briefly(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > most + 1 {
        let others = items.split_off(most).len();
        items.push(format!("{} others", grouped(others)));
    }
    listed(items)
}

/// The boards, with each even progression of square ones as a range.
pub fn boards(mut boards: &[Board]) -> String {
    let mut parts = Vec::new();
    while let [first, rest @ ..] = boards {
        let step = |pair: &[Board]| {
            pair[1]
                .rows()
                .checked_sub(pair[0].rows())
                .filter(|_| pair.iter().all(is_square))
        };
        let stride = boards.get(..2).and_then(step);
        let steps = boards
            .windows(2)
            .take_while(|pair| stride.is_some() && step(pair) == stride)
            .count();
        match stride.filter(|_| steps >= 3) {
            Some(1) => parts.push(format!("{first} to {}", boards[steps])),
            Some(stride) => {
                parts.push(format!("{first} to {} in steps of {stride}", boards[steps]))
            }
            None => parts.push(first.to_string()),
        }
        boards = if steps >= 3 {
            &boards[steps + 1..]
        } else {
            rest
        };
    }
    listed_briefly(parts, 200)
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

/// A line for each name and its value, with the values aligned.
pub fn settings<'a>(settings: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let line = |(name, value): (&str, String)| format!("{name:<12}{}\n", escape::printable(&value));
    settings.into_iter().map(line).collect()
}

/// Whether one number gives the size of `board`.
pub fn is_square(board: &Board) -> bool {
    board.is_rectangle() && board.rows() == board.cols()
}

/// The values that go with each key, in the order of the keys' first mention.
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
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The runs that have been made.
    pub made: u64,
    /// The runs that are yet to be made.
    pub missing: u64,
}

impl Progress {
    /// `It has 5 of its 9 runs.`, unless it has all.
    pub fn sentence(self) -> Option<String> {
        let all = counted(self.made + self.missing, "run");
        (self.missing > 0).then(|| format!("It has {} of its {all}.", grouped(self.made)))
    }
}
