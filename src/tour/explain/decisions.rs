//! Why a run went the way that it did, step by step.

use super::choice::Choice;
use super::prospect::judge_prospects;
use crate::tour::plain::attempt::Attempt;
use crate::tour::plain::reference::Path;
use crate::tour::{Outcome, Run, Setup, Trace, fast};

/// The most squares of a board on which the fatal move of a stuck walk is looked for.
const MOST_SQUARES_JUDGED: usize = 100 * 100;

impl Setup {
    /// The decision at each square of the `trace` of `run`.
    pub fn explain(&self, run: &Run, trace: &Trace) -> Vec<Choice> {
        let path = &trace.path;
        let attempt = Attempt::last(self, run, trace);
        let mut marked = Path::new(self, run);
        let mut chance = attempt.chance;
        let mut choices = Vec::new();
        for (step, &from) in path.iter().enumerate() {
            marked.mark(from);
            let choice = Choice::at_end_of(&marked, chance, path.get(step + 1));
            chance = chance.child(choice.taken.unwrap_or_default());
            choices.push(choice);
        }
        let calls = trace.record.calls - trace.earlier_calls;
        fast::count_waste(self, run, &attempt, calls, &mut choices);
        if trace.record.outcome == Outcome::Cutoff {
            judge_prospects(self, &mut choices);
        }
        choices
    }

    /// The index in `choices` of the move after which no tour was left, if that is known.
    pub fn fatal_move(&self, trace: &Trace, choices: &[Choice]) -> Option<usize> {
        let is_small = self.graph().board().area() <= MOST_SQUARES_JUDGED;
        if trace.record.outcome != Outcome::Stuck || !is_small {
            return Choice::fatal(choices);
        }
        // Judge a copy. A prospect marks a choice as cut off, and a stuck walk was not cut off.
        let mut judged = choices.to_vec();
        judge_prospects(self, &mut judged);
        Choice::fatal(&judged)
    }
}

#[cfg(test)]
mod tests {
    use crate::board::MoveGraph;
    use crate::tour::{Outcome, Prospect, Run, Search, Setup, reference};

    #[test]
    fn a_cut_off_path_has_a_tour_ahead_as_far_as_the_whole_search_keeps_it() {
        let mut cut_off_runs = 0;
        for (board, keys, closed) in [
            ("5", "row", false),
            ("4x5", "random", false),
            ("3x7", "-col", false),
            ("4", "edge", false),
            ("3x10", "row", true),
        ] {
            let graph = MoveGraph::new(board.parse().unwrap(), "knight".parse().unwrap());
            let setup = |cutoff| {
                let search = Search::Backtrack { cutoff };
                let setup = Setup::new(graph.clone(), keys.parse().unwrap(), search, 1);
                setup.unwrap().with_closed(closed)
            };
            for start in graph.board().squares().step_by(2) {
                let run = Run::plain(graph.piece(), start);
                let tour = reference::search(&setup(10_000_000), &run).path;
                for short in [1, 19, 300].map(setup) {
                    let trace = reference::search(&short, &run);
                    let is_cut_off = trace.record.outcome == Outcome::Cutoff;
                    for (step, choice) in short.explain(&run, &trace).iter().enumerate() {
                        let is_kept = tour.starts_with(&trace.path[..=step]);
                        let expected = if is_kept {
                            Prospect::Tour
                        } else {
                            Prospect::NoTour
                        };
                        assert_eq!(choice.prospect, is_cut_off.then_some(expected));
                    }
                    cut_off_runs += usize::from(is_cut_off);
                }
            }
        }
        assert!(cut_off_runs > 50);
    }

    #[test]
    fn the_choices_account_for_every_call_of_the_reference_search() {
        let mut wasteful_runs = 0;
        for (board, piece) in [("5x6", "knight"), ("9", "knight"), ("8", "fiveleaper")] {
            let graph = MoveGraph::new(board.parse().unwrap(), piece.parse().unwrap());
            for keys in ["warnsdorff", "corner-first", "edge + random, -row"] {
                let search = Search::Backtrack { cutoff: 3_000 };
                let setup = Setup::new(graph.clone(), keys.parse().unwrap(), search, 1).unwrap();
                for start in graph.board().squares().step_by(7) {
                    let run = Run::plain(graph.piece(), start);
                    let trace = reference::search(&setup, &run);
                    let choices = setup.explain(&run, &trace);
                    let wasted: u64 = choices.iter().flat_map(|choice| &choice.wasted).sum();
                    let calls = trace.path.len() as u64 + wasted;
                    assert_eq!(calls, trace.record.calls, "{keys} from {start}");
                    wasteful_runs += usize::from(wasted > 0);
                }
            }
        }
        assert!(wasteful_runs > 20);
    }
}
