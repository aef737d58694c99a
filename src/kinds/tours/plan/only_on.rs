//! Reads the `[only_on]` table, which limits a heuristic to some of the boards.

use std::collections::{BTreeSet, HashSet};

use super::keys::KEYS;
use super::{Protocol, heuristics};
use crate::input::diagnostic::Diagnostic;
use crate::input::setting::Setting;
use crate::kinds::boards;
use crate::lab::Definition;

/// The pairs of indices (board, heuristic) that are left out.
///
/// The table may name boards and heuristics that the experiment does not run. They are validated,
/// and then ignored.
pub fn read(
    setting: Setting,
    protocol: &Protocol,
    known_names: &[String],
    definition: &mut Definition,
) -> Result<BTreeSet<(usize, usize)>, Diagnostic> {
    let table = setting.table()?;
    let mut stray_keys = KEYS.to_vec();
    stray_keys.retain(|key| heuristics::find(key, known_names).is_none());
    table.refuse_strays("[only_on]", &stray_keys)?;
    let mut left_out = BTreeSet::new();
    for entry in table.entries() {
        let limited = protocol
            .find_heuristics(entry.key, known_names)
            .map_err(|why| why.at(entry.key_span.clone()))?;
        let kept: HashSet<String> = boards::read(entry.value, definition)?
            .iter()
            .map(|(board, _)| board.identity())
            .collect();
        for heuristic in limited {
            let mut boards = 0..protocol.boards.len();
            for board in boards.clone() {
                if !kept.contains(&protocol.boards[board].identity()) {
                    left_out.insert((board, heuristic));
                }
            }
            if boards.all(|board| left_out.contains(&(board, heuristic))) {
                let message = "none of these boards is among the experiment's `boards`";
                return Err(entry.value.blame(Diagnostic::new(message)));
            }
        }
    }
    for (index, board) in protocol.boards.iter().enumerate() {
        if (0..protocol.heuristics.len()).all(|heuristic| left_out.contains(&(index, heuristic))) {
            let unused = Diagnostic::new(format!("this leaves no heuristic on {board}"));
            return Err(setting.blame(unused.help("take that board out of `boards`")));
        }
    }
    Ok(left_out)
}
