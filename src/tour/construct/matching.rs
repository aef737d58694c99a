//! Finds a 2-factor, as a maximum 2-matching.
//!
//! First the squares are linked greedily. That leaves few deficient squares, but the ones that
//! could fill each other may lie far apart. On a bipartite move graph, push-relabel (Goldberg and
//! Tarjan) does the rest. Any other graph uses augmenting paths, without Edmonds's blossoms.

use std::collections::VecDeque;

use super::goal::Failure;
use super::two_factor::TwoFactor;
use crate::board::Colouring;

/// The distance of a square from which no deficiency can be reached.
const UNREACHABLE: u32 = u32::MAX;

/// Makes as many links as it can within `cutoff` steps, and lists the deficiencies that are left.
///
/// Pass a `colouring` if every move changes colour. Then the number of deficiencies is the minimum.
pub(super) fn fill(
    factor: &mut TwoFactor,
    colouring: Option<&Colouring>,
    cutoff: u64,
) -> Result<Vec<u32>, Failure> {
    let deficient = link_greedily(factor);
    match colouring {
        Some(colouring) => push_relabel(factor, deficient, colouring, cutoff)?,
        None => augment_each(factor, deficient, cutoff)?,
    }
    let deficiencies = |square| std::iter::repeat_n(square, factor.deficiency(square));
    Ok(factor.squares().flat_map(deficiencies).collect())
}

/// Links each square to its earliest free neighbours, and lists the deficiencies that are left.
fn link_greedily(factor: &mut TwoFactor) -> Vec<u32> {
    let mut deficient = Vec::new();
    for square in factor.squares() {
        for _ in 0..factor.deficiency(square) {
            let free = (factor.unlinked(square)).filter(|&other| factor.deficiency(other) > 0);
            match free.min() {
                Some(other) => factor.link(square, other),
                None => deficient.push(square),
            }
        }
    }
    deficient
}

/// Pushes the deficiencies of one colour towards those of the other, until none can get there.
///
/// Distance labels go stale as the links change. Each push relabels its two squares, and now and
/// then a global relabelling measures them all afresh.
fn push_relabel(
    factor: &mut TwoFactor,
    deficient: Vec<u32>,
    colouring: &Colouring,
    cutoff: u64,
) -> Result<(), Failure> {
    let is_sink = |&square: &u32| colouring.colour(factor.square(square)) == Some(0);
    let (mut sinks, mut sources): (VecDeque<u32>, VecDeque<u32>) =
        deficient.into_iter().partition(is_sink);
    while !sinks.is_empty() && !sources.is_empty() {
        if factor.steps >= cutoff {
            return Err(Failure::Cutoff);
        }
        let mut distances = distances_to(factor, sinks.clone());
        // Only the sources that can reach a sink are pushed in this round.
        let has_a_way = |square: &&u32| distances[**square as usize] != UNREACHABLE;
        let (mut moving, stuck): (VecDeque<u32>, _) = sources.iter().partition(has_a_way);
        sources = stuck;
        if moving.is_empty() {
            break;
        }
        for _ in 0..distances.len() / 4 + 1 {
            let Some(square) = moving.pop_front() else {
                break;
            };
            moving.extend(push(factor, square, &mut distances));
        }
        sources.extend(moving);
        sinks.retain(|&square| factor.deficiency(square) > 0);
    }
    Ok(())
}

/// For each square, how many links must be made or cut on the way to a sink.
///
/// This is a breadth-first search, and `queue` starts with the sinks.
fn distances_to(factor: &mut TwoFactor, mut queue: VecDeque<u32>) -> Vec<u32> {
    let mut distances = vec![UNREACHABLE; factor.graph.board().area()];
    for &sink in &queue {
        distances[sink as usize] = 0;
    }
    while let Some(square) = queue.pop_front() {
        let distance = distances[square as usize];
        for other in factor.unlinked(square) {
            if distances[other as usize] != UNREACHABLE {
                continue;
            }
            distances[other as usize] = distance + 1;
            for partner in factor.linked(other) {
                if distances[partner as usize] == UNREACHABLE {
                    distances[partner as usize] = distance + 2;
                    queue.push_back(partner);
                }
            }
        }
        factor.steps += factor.graph.piece().moves().len() as u64;
    }
    distances
}

/// Links `square` to its neighbour nearest a sink, and gives the square that this displaces.
fn push(factor: &mut TwoFactor, square: u32, distances: &mut [u32]) -> Option<u32> {
    let distance = |&square: &u32| distances[square as usize];
    let other = factor.unlinked(square).min_by_key(distance)?;
    let mut displaced = None;
    if factor.deficiency(other) == 0 {
        displaced = factor.linked(other).min_by_key(distance);
    }
    if let Some(displaced) = displaced {
        factor.unlink(other, displaced);
    }
    factor.link(square, other);
    factor.steps += 2 * factor.graph.piece().moves().len() as u64;

    relabel(square, factor.unlinked(square), distances);
    if factor.deficiency(other) == 0 {
        relabel(other, factor.linked(other), distances);
    }
    displaced
}

/// Sets the distance of `square` to one more than the least distance of its `successors`.
fn relabel(square: u32, successors: impl Iterator<Item = u32>, distances: &mut [u32]) {
    let least = successors.map(|next| distances[next as usize]).min();
    distances[square as usize] = least.unwrap_or(UNREACHABLE).saturating_add(1);
}

/// Augments from one deficient square after another.
///
/// Without colours, any two deficient squares can fill each other. So the paths are usually short.
fn augment_each(
    factor: &mut TwoFactor,
    mut deficient: Vec<u32>,
    cutoff: u64,
) -> Result<(), Failure> {
    let mut deficiencies = deficient.len();
    let mut random_moves_left = 100 + deficient.len();
    while deficiencies > 1
        && let Some(square) = deficient.pop()
    {
        if factor.steps >= cutoff {
            return Err(Failure::Cutoff);
        } else if factor.deficiency(square) == 0 {
            continue;
        } else if factor.augment(square, None, usize::MAX) {
            deficiencies -= 2;
        } else if let Some(other) = factor.random_unlinked(square)
            && random_moves_left > 0
        {
            // Odd cycles can hide an augmenting path from the search, so the deficiency
            // is moved to a random square nearby.
            random_moves_left -= 1;
            match factor.make_room(other) {
                Some(displaced) => deficient.push(displaced),
                None => deficiencies -= 2,
            }
            factor.link(square, other);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::MoveGraph;
    use crate::seed::Seed;
    use crate::tour::construct::tests::with_random_holes;

    #[test]
    fn push_relabel_leaves_as_few_deficiencies_as_augmenting_one_by_one() {
        let mut stream = Seed::new(5).stream();
        let mut compared = 0;
        for _ in 0..400 {
            let piece = stream.choose(&["knight", "zebra", "0,1"]).parse().unwrap();
            let board = with_random_holes(13, 16, stream.below(30), &mut stream);
            let start = board.first_square();
            let graph = MoveGraph::new(board, piece);
            let (colouring, closed) = (graph.colouring(), stream.below(2) == 0);
            if colouring.separated().is_some() {
                continue;
            }
            let mut factor = TwoFactor::empty(&graph, start, closed);
            let left = fill(&mut factor, Some(&colouring), u64::MAX).unwrap();

            let mut factor = TwoFactor::empty(&graph, start, closed);
            for square in factor.squares() {
                while factor.deficiency(square) > 0 && factor.augment(square, None, usize::MAX) {}
            }
            let least: usize = factor.squares().map(|at| factor.deficiency(at)).sum();
            assert_eq!(left.len(), least, "{graph:?}");
            compared += 1;
        }
        assert!(compared > 200);
    }
}
