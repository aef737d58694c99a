//! Tells the user which heuristic gives the same tours as a program, and how the program counts
//! its calls. `matching` does the search, and this module writes the sentences.

use super::judge::last_route;
use super::matching::{self, Answer, Convention, Match};
use crate::board::MoveOrder;
use crate::input::labelled_count;
use crate::kinds::tours::plan::{ProgramStart, TourPlan};
use crate::render::number::{counted, grouped};
use crate::render::words::when;
use crate::tour::construct::Route;
use crate::tour::{Outcome, Setup, Variable};

/// A valid tour that a program printed.
struct PrintedTour {
    board: usize,
    tour: Route,
    claimed_calls: Option<u64>,
}

/// One heuristic of the experiment, paired with all the tours of a program.
struct Comparison<'a> {
    plan: &'a TourPlan,
    heuristic: usize,
    answers: Vec<Answer<'a>>,
}

/// Sentences that compare a program with the heuristics of `plan`.
///
/// `outputs` holds the program's valid outputs, each with the index of its board. `given_up` holds
/// the starts from which the program gave no answer.
pub fn likeness<'a>(
    plan: &TourPlan,
    outputs: impl Iterator<Item = (usize, &'a str)>,
    given_up: &[ProgramStart],
) -> Vec<String> {
    let mut printed = Vec::new();
    for (board, output) in outputs {
        if let Ok(Some(route)) = last_route(&plan.protocol().boards[board], output)
            && let Ok(tour) = route.tour
        {
            printed.push(PrintedTour {
                board,
                tour,
                claimed_calls: labelled_count(output, "calls"),
            });
        }
    }
    if printed.is_empty() {
        return Vec::new();
    }
    let compared = counted(printed.len() as u64, "tour");
    let comparisons: Vec<_> = (0..plan.protocol().first_program())
        .filter_map(|heuristic| Comparison::new(plan, heuristic, &printed))
        .collect();

    // Take the first match, but prefer a match that also explains the calls.
    let best_match = comparisons
        .iter()
        .filter_map(|comparison| Some((comparison, matching::find(&comparison.answers)?)))
        .min_by_key(|(_, found)| found.convention.is_none());
    if let Some((comparison, found)) = best_match {
        let mut sentences = vec![format!(
            "Its tours are those of “{}”{}. We compared {compared}.",
            comparison.name(),
            under_order(&comparison.answers[0], found.order)
        )];
        sentences.extend(on_calls(&comparison.answers, &found));
        sentences.extend(comparison.missed_tour(given_up, found.order));
        return sentences;
    }
    let sentence = match comparisons
        .iter()
        .find(|comparison| comparison.is_followed())
    {
        Some(comparison) => format!(
            "Its tours follow “{}” wherever that heuristic has no tie. We found no move order that \
             breaks the ties as the program does, so we cannot compare the calls. We compared {compared}.",
            comparison.name()
        ),
        None => "We found no heuristic in this experiment that gives all its tours. To see where \
                 a tour departs from one, use `knightlab verify FILE --heuristic NAME`."
            .to_owned(),
    };
    vec![sentence]
}

impl<'a> Comparison<'a> {
    /// Returns `None` if `[only_on]` keeps the heuristic from the board of some tour.
    fn new(plan: &'a TourPlan, heuristic: usize, printed: &'a [PrintedTour]) -> Option<Self> {
        let mut answers = Vec::new();
        for printed in printed {
            answers.push(Answer {
                setup: setup_of(plan, printed.board, heuristic)?,
                tour: &printed.tour,
                claimed_calls: printed.claimed_calls,
            });
        }
        Some(Self {
            plan,
            heuristic,
            answers,
        })
    }

    fn name(&self) -> &str {
        self.plan.protocol().name(self.heuristic)
    }

    /// Whether the heuristic gives every tour under some way of breaking its ties.
    ///
    /// A heuristic is left out if it has no key, or if its first key uses `random`. Such a heuristic
    /// may be able to give any tour at all.
    fn is_followed(&self) -> bool {
        let first_key = self.answers[0].setup.heuristic().keys().first();
        first_key.is_some_and(|key| !key.uses(&Variable::Random))
            && self.answers.iter().all(Answer::follows)
    }

    /// A sentence on a start from which the program gave up, although the heuristic finds a tour.
    fn missed_tour(&self, given_up: &[ProgramStart], order: MoveOrder) -> Option<String> {
        const MOST_TRIED: usize = 20;
        for start in given_up.iter().take(MOST_TRIED) {
            let Some(setup) = setup_of(self.plan, start.board, self.heuristic) else {
                continue;
            };
            let record = matching::trace(setup, order, start.square).record;
            if record.outcome == Outcome::Solved {
                let board = setup.graph().board();
                let backtracks = record.calls > board.square_count() as u64;
                return Some(format!(
                    "On {board} from {} the program gave no answer. There “{}” {}finds a tour in {}.",
                    start.square,
                    self.name(),
                    when(backtracks, "has to backtrack, and "),
                    counted(record.calls, "call")
                ));
            }
        }
        None
    }
}

/// The setup of a heuristic on a board, unless `[only_on]` keeps them apart.
fn setup_of(plan: &TourPlan, board: usize, heuristic: usize) -> Option<&Setup> {
    let protocol = plan.protocol();
    if protocol.left_out.contains(&(board, heuristic)) {
        return None;
    }
    Some(plan.sweeps()[protocol.series(board, heuristic)].setup())
}

/// A clause that names `order`. It is empty for a heuristic that has move orders of its own.
fn under_order(answer: &Answer, order: MoveOrder) -> String {
    if answer.setup.own_order().is_some() {
        return String::new();
    }
    let moves = answer.tour.graph().piece().moves();
    let steps = order
        .indices()
        .map(|index| format!("({},{})", moves[index].down, moves[index].right));
    format!(
        " with the move order {order}, whose steps are {}",
        Vec::from_iter(steps).join(" ")
    )
}

/// A sentence on how the program's count of calls relates to ours.
fn on_calls(answers: &[Answer], found: &Match) -> Option<String> {
    let Some(convention) = found.convention else {
        return first_difference(answers, found.order);
    };
    let sentence = match convention {
        Convention::Ours => "Its calls equal ours.",
        Convention::WithoutStart => {
            "Its calls are always one fewer than ours. We count every square entered, and it leaves out the start or the last square."
        }
        Convention::OneMore => {
            "Its calls are always one more than ours. It seems to make a last call when the board is already full."
        }
        Convention::OnlyBacktracks => {
            "Its calls are ours minus the squares of the board. So it counts only the moves that are taken back."
        }
        Convention::ForwardAndBack => {
            "Its calls differ from ours because it counts each move forward and each move back. We count each square entered."
        }
        Convention::EveryMoveTried => {
            "Its calls differ from ours because it also counts the moves that leave the board or reach a visited square."
        }
    };
    Some(sentence.to_owned())
}

fn first_difference(answers: &[Answer], order: MoveOrder) -> Option<String> {
    answers.iter().find_map(|answer| {
        let claim = answer.claimed_calls?;
        let calls = answer.calls(order).filter(|&calls| calls != claim)?;
        Some(format!(
            "Its calls differ from ours, and no usual way of counting explains that. On {} from {} \
             it says {}, and with that move order we count {}.",
            answer.tour.graph().board(),
            answer.tour.start(),
            grouped(claim),
            grouped(calls)
        ))
    })
}
