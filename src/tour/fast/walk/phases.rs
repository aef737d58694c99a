//! Cuts a walk into phases, each with the simplest keys that serve it.
//!
//! For example, `degree, if(remaining < 180, least, -centre)` is Roth's rule until 180 squares are
//! left. Until then it can run as fast as Roth's rule. Within a range of calls, `depth` and
//! `remaining` have bounds. The bounds decide some of a key's tests, and constant folding then
//! removes the branches that are not taken.

use std::rc::Rc;

use super::job::{Phase, PreparedSetup};
use super::style::Style;
use crate::expression::Interval;
use crate::tour::{Heuristic, Key, Setup, Variable};

/// A phase with simpler keys needs its own tables. So it must cover at least 1 / `MOST_PARTS` of a
/// walk.
const MOST_PARTS: usize = 8;

/// Such a phase must also have this many calls, to repay moving each walk to other lanes.
const FEWEST_CALLS: usize = 128;

/// The ends of a phase are found to within 1 / `FINEST_PARTS` of a walk.
const FINEST_PARTS: usize = 512;

/// Simplifying the keys once takes about as long as this many moves.
const MOVES_TO_SIMPLIFY: usize = 4_096;

/// A range of a walk's calls. It begins where the stretch before it ends.
struct Stretch {
    last_call: usize,
    /// Simpler keys that serve in this range. `None` stands for the whole heuristic.
    keys: Option<Vec<Key>>,
}

/// The phases of some walks of one setup.
pub struct Phases<'a> {
    /// The setup with the whole heuristic.
    pub setup: &'a Setup,
    walks: usize,
    /// The last call of each phase, and the phase's setup if it has simpler keys.
    setups: Vec<(u64, Option<Setup>)>,
    /// The style of each phase. Walks can share the lanes if all their styles agree.
    pub styles: Vec<Style>,
}

impl<'a> Phases<'a> {
    /// The phases for `walks` walks of `setup`, whose whole heuristic has this `style`.
    pub fn new(setup: &'a Setup, walks: usize, style: &Style) -> Self {
        let mut setups = Vec::new();
        let mut styles = Vec::new();
        for Stretch { last_call, keys } in stretches(setup, walks) {
            let simpler = keys.map(|keys| setup.with_heuristic(Heuristic::new(keys)));
            styles.push(match &simpler {
                Some(simpler) => Style::new(simpler, walks, style.tracks).0,
                None => style.clone(),
            });
            setups.push((last_call as u64, simpler));
        }
        Self {
            setup,
            walks,
            setups,
            styles,
        }
    }

    /// The tables of the whole heuristic, and those of each phase.
    pub fn prepare(&self) -> (Rc<PreparedSetup<'_>>, Rc<[Phase<'_>]>) {
        let prepare = |setup| Rc::new(PreparedSetup::new(setup, self.walks, self.styles[0].tracks));
        let whole = prepare(self.setup);
        let phases = self.setups.iter().map(|(last_call, setup)| Phase {
            last_call: *last_call,
            prepared: setup.as_ref().map_or_else(|| whole.clone(), prepare),
        });
        let phases = phases.collect();
        (whole, phases)
    }
}

/// The stretches that cover a walk. Only a long stretch gets simpler keys.
fn stretches(setup: &Setup, walks: usize) -> Vec<Stretch> {
    let squares = setup.graph().board().square_count();
    let keys = setup.heuristic().keys();
    let shortest = FEWEST_CALLS.max(squares / MOST_PARTS);
    // The fastest code for a move does not update `last_move`, so a later phase could not read it.
    let reads_last_move = keys.iter().any(|key| key.uses(&Variable::LastMove));
    let mut found = Vec::new();
    if squares > shortest && depend_on_progress(keys) && !reads_last_move {
        let finest = (squares / FINEST_PARTS).max(MOVES_TO_SIMPLIFY.div_ceil(walks));
        bisect(setup, 1, squares, finest, &mut found);
    } else {
        extend(&mut found, squares, None);
    }
    let mut kept = Vec::new();
    let mut calls_before = 0;
    for Stretch { last_call, keys } in found {
        let is_long = last_call - calls_before >= shortest;
        extend(&mut kept, last_call, keys.filter(|_| is_long));
        calls_before = last_call;
    }
    kept
}

/// Adds the stretches of the calls from `first` to `last` to `found`. It halves the range until the
/// keys are the same throughout, or at most `finest` calls are left.
fn bisect(setup: &Setup, first: usize, last: usize, finest: usize, found: &mut Vec<Stretch>) {
    let keys = keys_within(setup, first, last);
    if !depend_on_progress(&keys) {
        extend(found, last, Some(keys));
    } else if last - first < finest {
        extend(found, last, None);
    } else {
        let middle = first.midpoint(last);
        bisect(setup, first, middle, finest, found);
        bisect(setup, middle + 1, last, finest, found);
    }
}

/// Lengthens the last of `stretches` if it has these `keys`, and otherwise adds one.
fn extend(stretches: &mut Vec<Stretch>, last_call: usize, keys: Option<Vec<Key>>) {
    match stretches.last_mut() {
        Some(last) if last.keys == keys => last.last_call = last_call,
        _ => stretches.push(Stretch { last_call, keys }),
    }
}

fn depend_on_progress(keys: &[Key]) -> bool {
    keys.iter()
        .any(|key| key.uses(&Variable::Depth) || key.uses(&Variable::Remaining))
}

/// Keys that sort as the setup's do, in the calls from `first` to `last`.
fn keys_within(setup: &Setup, first: usize, last: usize) -> Vec<Key> {
    let graph = setup.graph();
    let squares = graph.board().square_count();
    let moves = graph.piece().moves().len();
    let between = |low: usize, high: usize| Interval::around([low as f64, high as f64]);
    let bounds = |variable: &Variable| match variable {
        Variable::Depth => between(first, last),
        Variable::Remaining => between(squares - last, squares - first),
        Variable::Degree => between(0, moves),
        _ => variable.bounds(graph, moves),
    };
    let mut keys = Vec::new();
    for key in setup.heuristic().keys() {
        match key.simplified(&bounds) {
            Key::Number(_) => {}
            // Alone, `random` would be a shuffle and no longer a number.
            simple if simple.is_shuffle() => keys.push(key.clone()),
            simple => keys.push(simple),
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{MoveGraph, Piece};
    use crate::tour::Search;

    fn phases_of(rule: &str) -> Vec<String> {
        let graph = MoveGraph::new("100".parse().unwrap(), Piece::knight());
        let setup = Setup::new(graph, rule.parse().unwrap(), Search::Greedy, 1).unwrap();
        let keys = stretches(&setup, 1_000)
            .into_iter()
            .map(|stretch| stretch.keys);
        keys.map(|keys| keys.map_or("whole".to_owned(), |keys| Heuristic::new(keys).to_string()))
            .collect()
    }

    #[test]
    fn each_long_stretch_gets_its_simplest_keys() {
        for (rule, expected) in [
            ("roth", &["whole"][..]),
            ("roth-endgame", &["degree, -centre", "whole"]),
            ("degree + depth * row", &["whole"]),
            (
                "degree + (depth < 99 or remaining <= 9) * least, random",
                &["whole", "degree, random", "whole"],
            ),
            (
                "if(depth < rows * cols / 2, edge, degree)",
                &["edge", "whole", "degree"],
            ),
        ] {
            assert_eq!(phases_of(rule), expected, "{rule}");
        }
    }
}
