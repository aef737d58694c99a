//! Records a run for playback: the choices on its path, and the first calls of each dead end.
//!
//! Each node of the search has its own chance. So the reference search can start at the root of any
//! dead end, and it makes exactly the calls that the run made there.

use super::choice::Choice;
use crate::tour::plain::attempt::Attempt;
use crate::tour::plain::reference::{self, Path};
use crate::tour::rules::variable::SearchState;
use crate::tour::{Outcome, Prune, Run, Setup, Trace};

/// The most calls that are kept of one dead end.
const MOST_CALLS_PER_DEAD_END: u64 = 1_000;

/// The most calls that are kept of all the dead ends together.
const MOST_CALLS_IN_ALL: u64 = 20_000;

/// To prune, the reference search looks at every square in each call. This is the most squares that
/// it may look at in all.
const SQUARES_TO_TEST: u64 = 2_000_000;

/// The last attempt of a run, in detail.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// The decision at each square of the path. An exhausted search has only the decision at its
    /// start.
    pub choices: Vec<Choice>,
    /// The candidates of those choices that led to no tour, in the order in which they were tried.
    pub dead_ends: Vec<DeadEnd>,
    /// Which of the choices lost the last tour, if a short further search shows that.
    pub fatal: Option<usize>,
}

/// A subtree that holds no tour.
#[derive(Clone, Debug, PartialEq)]
pub struct DeadEnd {
    /// Which of the path's choices tried it.
    pub choice: usize,
    /// Its place among that choice's candidates.
    pub place: usize,
    /// The number of calls in the subtree.
    pub calls: u64,
    /// The first of those calls. A large subtree is not kept whole.
    pub first_calls: Vec<RecordedCall>,
}

/// A call inside a dead end.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedCall {
    /// The number of moves from the dead end's first call to this call.
    pub depth: usize,
    /// Its square and candidates.
    pub choice: Choice,
}

impl Setup {
    /// Records the attempt on which the `trace` of `run` ended.
    pub fn record(&self, run: &Run, trace: &Trace) -> Recording {
        let mut trace = trace.clone();
        if trace.record.outcome == Outcome::Exhausted {
            trace.path = vec![run.start];
        }
        let choices = self.explain(run, &trace);
        let fatal = self.fatal_move(&trace, &choices);
        let dead_ends = self.dead_ends(run, Attempt::last(self, run, &trace), &choices);
        Recording {
            choices,
            dead_ends,
            fatal,
        }
    }

    fn dead_ends(&self, run: &Run, attempt: Attempt, choices: &[Choice]) -> Vec<DeadEnd> {
        let sizes = Vec::from_iter(choices.iter().flat_map(|choice| choice.wasted.clone()));
        let mut budget = MOST_CALLS_IN_ALL;
        if self.heuristic().prune() != Prune::NONE {
            budget = budget.min(SQUARES_TO_TEST / self.graph().board().area() as u64);
        }
        let limits = share_out(budget, &sizes);
        let mut dead_ends = Vec::new();
        let mut path = Path::new(self, run);
        let mut chance = attempt.chance;
        for (index, choice) in choices.iter().enumerate() {
            path.mark(choice.from);
            for (place, &calls) in choice.wasted.iter().enumerate() {
                let part = Attempt {
                    chance: chance.child(place),
                    limit: limits[dead_ends.len()],
                    ..attempt
                };
                let first_calls = first_calls(&mut path, choice, place, &part);
                dead_ends.push(DeadEnd {
                    choice: index,
                    place,
                    calls,
                    first_calls,
                });
            }
            chance = chance.child(choice.taken.unwrap_or_default());
        }
        dead_ends
    }
}

/// The first calls under the candidate in `place` of `choice`, up to the limit of `attempt`. `path`
/// must end at `choice`.
fn first_calls(
    path: &mut Path,
    choice: &Choice,
    place: usize,
    attempt: &Attempt,
) -> Vec<RecordedCall> {
    let mut calls = Vec::new();
    if attempt.limit == 0 {
        return calls;
    }
    let length = path.visited_count();
    let top = choice.candidates[place].square;
    reference::depth_first(path, top, attempt, |path, chance| {
        calls.push(RecordedCall {
            depth: path.visited_count() - length - 1,
            choice: Choice::at_end_of(path, chance, None),
        });
    });
    while path.visited_count() > length {
        path.remove_mark();
    }
    calls
}

/// Shares a `budget` of calls among dead ends of these `sizes`. Each gets an equal share, and what
/// the small dead ends do not need goes to the large.
fn share_out(mut budget: u64, sizes: &[u64]) -> Vec<u64> {
    let mut by_size = Vec::from_iter(0..sizes.len());
    by_size.sort_by_key(|&index| sizes[index]);
    let mut shares = vec![0; sizes.len()];
    for (served, index) in by_size.into_iter().enumerate() {
        let equal_share = budget / (sizes.len() - served) as u64;
        shares[index] = sizes[index].min(MOST_CALLS_PER_DEAD_END).min(equal_share);
        budget -= shares[index];
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{MoveGraph, Square};
    use crate::tour::{Heuristic, Search};

    /// The depth and the square of every call of the last attempt, as the reference makes them.
    fn every_call(setup: &Setup, run: &Run, trace: &Trace) -> Vec<(usize, Square)> {
        let mut calls = Vec::new();
        let attempt = Attempt::last(setup, run, trace);
        let mut path = Path::new(setup, run);
        reference::depth_first(&mut path, run.start, &attempt, |path, _| {
            calls.push((path.visited_count() - 1, path.here()));
        });
        calls
    }

    fn assert_is_the_search(setup: &Setup, run: &Run) -> Outcome {
        let trace = setup.trace(run);
        let recording = setup.record(run, &trace);
        let expected = every_call(setup, run, &trace);
        let mut next = 0;
        for (index, choice) in recording.choices.iter().enumerate() {
            assert_eq!(expected[next], (index, choice.from));
            next += 1;
            for dead_end in recording.dead_ends.iter().filter(|end| end.choice == index) {
                let kept = dead_end.first_calls.len() as u64;
                assert_eq!(kept, dead_end.calls.min(MOST_CALLS_PER_DEAD_END));
                for (call, expected) in dead_end.first_calls.iter().zip(&expected[next..]) {
                    assert_eq!(*expected, (index + 1 + call.depth, call.choice.from));
                }
                next += dead_end.calls as usize;
            }
        }
        assert_eq!(next, expected.len(), "{} {run:?}", setup.heuristic());
        trace.record.outcome
    }

    #[test]
    fn a_recording_holds_the_calls_of_the_reference_search() {
        let mut outcomes = Vec::new();
        for (board, keys, prune, restart, closed) in [
            ("5", "row", "none", "none", false),
            ("4", "random", "none", "none", false),
            ("4", "edge", "dead-ends", "none", false),
            ("3x6", "edge", "disconnected", "none", false),
            ("5x6", "degree, random", "none", "luby", true),
            ("6", "random", "dead-ends,disconnected", "100", true),
            ("6", "edge, random", "none", "stuck", false),
        ] {
            let graph = MoveGraph::new(board.parse().unwrap(), "knight".parse().unwrap());
            let heuristic = Heuristic::from_keys(keys).unwrap();
            let heuristic = heuristic.with_prune(prune.parse().unwrap());
            let heuristic = heuristic.with_restart(restart.parse().unwrap());
            let search = Search::Backtrack { cutoff: 3_000 };
            let setup = Setup::new(graph.clone(), heuristic, search, 1).unwrap();
            let setup = setup.with_closed(closed);
            for start in graph.board().squares().step_by(5) {
                let run = Run::plain(graph.piece(), start);
                outcomes.push(assert_is_the_search(&setup, &run));
            }
        }
        for outcome in [Outcome::Solved, Outcome::Cutoff, Outcome::Exhausted] {
            assert!(outcomes.contains(&outcome));
        }
    }

    #[test]
    fn the_fatal_move_of_a_walk_is_the_first_that_backtracking_takes_back() {
        let graph = MoveGraph::new("5".parse().unwrap(), "knight".parse().unwrap());
        let setup = |search| Setup::new(graph.clone(), "row".parse().unwrap(), search, 1).unwrap();
        let greedy = setup(Search::Greedy);
        let whole = setup(Search::Backtrack { cutoff: 10_000_000 });
        for start in graph.board().squares().step_by(6) {
            let run = Run::plain(graph.piece(), start);
            let fatal = greedy.record(&run, &greedy.trace(&run)).fatal;
            let dead_ends = whole.record(&run, &whole.trace(&run)).dead_ends;
            assert_eq!(fatal, Some(dead_ends[0].choice));
        }
    }

    #[test]
    fn the_largest_dead_ends_are_kept_when_there_are_too_many() {
        assert_eq!(share_out(100, &[500, 2, 70]), [49, 2, 49]);
        assert_eq!(share_out(2, &[5, 1, 9, 2]), [1, 0, 1, 0]);
    }
}
