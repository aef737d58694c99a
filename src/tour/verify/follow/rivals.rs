//! The *rivals* of a route: moves that the route does not take, although the heuristic rates them
//! at least as well as the route's move.

use std::cmp::Ordering;

use crate::board::Square;
use crate::tour::plain::reference::{Candidate, Path};
use crate::tour::rules::chance::Chance;
use crate::tour::{Heuristic, Key, Run, Setup, Variable};

/// The values that are tried for a `random` inside an expression.
///
/// If the key only rises or only falls with `random`, the first and the last value decide.
const DRAWS: [f64; 9] = [0.0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.0 - 1e-9];

/// A move that the route does not take.
pub struct Rival {
    /// The index in the route of the square that the move leaves.
    pub step: usize,
    pub candidate: Candidate,
    /// The index of the move that the route takes instead.
    pub taken: usize,
}

#[derive(Default)]
pub struct Rivals {
    /// The moves that the search tries first, however the ties are broken.
    pub better: Vec<Rival>,
    /// The moves that the search tries first if the move order puts them first.
    pub tied: Vec<Rival>,
}

/// The rivals of each move of `route`, from its start to its end.
pub fn along(setup: &Setup, run: &Run, route: &[Square]) -> Rivals {
    let setups = without_chance(setup);
    let mut paths = Vec::from_iter(setups.iter().map(|setup| Path::new(setup, run)));
    let mut rivals = Rivals::default();
    for (step, &[from, to]) in route.array_windows().enumerate() {
        let mut sortings = Vec::new();
        for path in &mut paths {
            path.mark(from);
            sortings.push(path.candidates(Chance::default()));
        }
        // Give the route the best of luck, and every rival the worst.
        let taken = versions(&sortings, to).min_by(by_keys);
        let taken = taken.expect("a route makes legal moves");
        let mut is_tried_earlier = true;
        for candidate in &sortings[0] {
            if candidate.square == to {
                is_tried_earlier = false;
                continue;
            }
            let unluckiest = versions(&sortings, candidate.square).max_by(by_keys);
            let standing = by_keys(&unluckiest.unwrap_or(candidate), &taken);
            let rival = || Rival {
                step,
                candidate: candidate.clone(),
                taken: taken.move_index,
            };
            if setup.heuristic().has_own_orders() {
                // The heuristic's own move orders leave no tie.
                if is_tried_earlier {
                    rivals.better.push(rival());
                }
            } else if standing == Ordering::Less {
                rivals.better.push(rival());
            } else if standing == Ordering::Equal && !setup.heuristic().shuffles_ties() {
                rivals.tied.push(rival());
            }
        }
    }
    rivals
}

/// Setups without chance, which together sort the moves in every way that `setup` can.
fn without_chance(setup: &Setup) -> Vec<Setup> {
    if !setup.heuristic().is_random() {
        return vec![setup.clone()];
    }
    let keys = setup.heuristic().keys_before_shuffle();
    let has_draw = keys.iter().any(|key| key.uses(&Variable::Random));
    let draws = if has_draw { &DRAWS[..] } else { &DRAWS[..1] };
    let mut setups = Vec::new();
    for &draw in draws {
        let keys = keys.iter().map(|key| with_draw(key, draw));
        setups.push(setup.with_heuristic(Heuristic::new(keys.collect())));
    }
    setups
}

fn with_draw(key: &Key, draw: f64) -> Key {
    key.substitute(&|variable| match variable {
        Variable::Random => Key::Number(draw),
        _ => Key::Variable(variable.clone()),
    })
}

/// The move to `square`, with the keys that each of the `sortings` gives it.
fn versions(sortings: &[Vec<Candidate>], square: Square) -> impl Iterator<Item = &Candidate> {
    let candidates = sortings.iter().flatten();
    candidates.filter(move |candidate| candidate.square == square)
}

fn by_keys(a: &&Candidate, b: &&Candidate) -> Ordering {
    a.sort_orders().cmp(b.sort_orders())
}
