//! The failures that are no heuristic's fault, because no tour may start there.

use super::subject::Subject;
use crate::kinds::tours::analysis::Caveat;
use crate::render::words::listed_briefly;

/// A sentence for each caveat that holds on some board.
pub fn all(subject: Subject) -> Vec<String> {
    let sentence = |caveat: Caveat| {
        let boards = (0..subject.protocol.boards.len())
            .filter(|&b| Caveat::of(subject.summary, b) == Some(caveat));
        let boards = listed_briefly(boards.map(|board| subject.board(board)), 5);
        (!boards.is_empty()).then(|| match caveat {
            Caveat::NoStart => format!("No run starts on {boards}, where no square is reasonable."),
            Caveat::AllImpossible => format!(
                "On {boards}, no tour begins on any start that was tried, so every heuristic must \
                 fail. These runs count as failures."
            ),
            Caveat::SomeImpossible => format!(
                "On {boards}, no tour begins on some of the starts, so every heuristic must fail \
                 there. These runs count as failures."
            ),
            Caveat::Unknown => format!(
                "On {boards}, a reasonable square may still have no tour, so a failure need not be \
                 the heuristic's fault."
            ),
        })
    };
    use Caveat::*;
    let caveats = [NoStart, AllImpossible, SomeImpossible, Unknown];
    caveats.into_iter().filter_map(sentence).collect()
}
