//! The failures that are no heuristic's fault, because no tour may start there.

use super::Subject;
use crate::kinds::tours::analysis::Figures;
use crate::render::words::listed_briefly;
use crate::tour::construct::Reasonable;

/// What keeps runs on one board from finding a tour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Caveat {
    NoStart,
    AllImpossible,
    SomeImpossible,
    Unknown,
}

/// A sentence for each caveat that holds on some board.
pub fn all(subject: Subject) -> Vec<String> {
    let sentence = |caveat: Caveat| {
        let boards = (0..subject.protocol.boards.len()).filter(|&b| of(subject, b) == Some(caveat));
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

/// Whether it is known that no run on `board` could have found a tour.
pub fn is_hopeless(subject: Subject, board: usize) -> bool {
    of(subject, board) == Some(Caveat::AllImpossible)
}

fn of(subject: Subject, board: usize) -> Option<Caveat> {
    let summary = subject.summary;
    let sweep = &subject.plan.sweeps()[summary.series(board, 0)];
    let any = |holds: fn(&Figures) -> bool| {
        (0..subject.protocol.heuristics.len()).any(|heuristic| holds(summary.of(board, heuristic)))
    };
    let (starts, unreasonable) = (summary.of(board, 0).starts(), sweep.unreasonable_starts());
    if starts == 0 {
        Some(Caveat::NoStart)
    } else if unreasonable == starts || any(|all| all.is_finished() && all.exhausted == all.runs())
    {
        Some(Caveat::AllImpossible)
    } else if unreasonable > 0 || any(|all| all.exhausted > 0) {
        Some(Caveat::SomeImpossible)
    } else {
        let is_settled =
            Reasonable::is_exact(sweep.setup().graph()) || any(|all| all.failed.weight() == 0);
        (!is_settled).then_some(Caveat::Unknown)
    }
}
