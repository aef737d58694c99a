//! Filling the vacancies of a cover.
//!
//! Greedy links leave few vacancies, but those that could fill each other may lie far apart. A
//! vacancy travels by displacement: its square takes a link from a neighbour's partner, which then
//! has the vacancy.

use std::collections::VecDeque;

use super::Failure;
use super::cover::Cover;
use crate::board::Colouring;

/// The distance of a square from which no vacancy can be reached.
const ENDLESS: u32 = u32::MAX;

/// Makes as many links as it can within `cutoff` steps, and lists the vacancies that are left.
///
/// If every move changes colour, as a `colouring` then shows, no cover has fewer.
pub(super) fn fill(
    cover: &mut Cover,
    colouring: Option<&Colouring>,
    cutoff: u64,
) -> Result<Vec<u32>, Failure> {
    let wanting = link_greedily(cover);
    match colouring {
        Some(colouring) => drain(cover, wanting, colouring, cutoff)?,
        None => wander(cover, wanting, cutoff)?,
    }
    let vacancies = |square| std::iter::repeat_n(square, cover.vacancies(square));
    Ok(cover.squares().flat_map(vacancies).collect())
}

/// Links each square to its earliest free neighbours, and lists the vacancies that are left.
fn link_greedily(cover: &mut Cover) -> Vec<u32> {
    let mut wanting = Vec::new();
    for square in cover.squares() {
        for _ in 0..cover.vacancies(square) {
            let free = (cover.unlinked(square)).filter(|&other| cover.vacancies(other) > 0);
            match free.min() {
                Some(other) => cover.link(square, other),
                None => wanting.push(square),
            }
        }
    }
    wanting
}

/// Lets the vacancies of one colour run downhill into those of the other, until none can.
///
/// This is the push-relabel method for matchings. Distances go stale as the links change: they
/// are mended in passing, and now and then measured afresh.
fn drain(
    cover: &mut Cover,
    wanting: Vec<u32>,
    colouring: &Colouring,
    cutoff: u64,
) -> Result<(), Failure> {
    let is_sink = |&square: &u32| colouring.colour(cover.square(square)) == Some(0);
    let (mut sinks, mut sources): (VecDeque<u32>, VecDeque<u32>) =
        wanting.into_iter().partition(is_sink);
    while !sinks.is_empty() && !sources.is_empty() {
        if cover.steps >= cutoff {
            return Err(Failure::Cutoff);
        }
        let mut distances = distances_to(cover, sinks.clone());
        let has_a_way = |square: &&u32| distances[**square as usize] != ENDLESS;
        let mut moving: VecDeque<u32>;
        (moving, sources) = sources.iter().partition(has_a_way);
        if moving.is_empty() {
            break;
        }
        for _ in 0..distances.len() / 4 + 1 {
            let Some(square) = moving.pop_front() else {
                break;
            };
            moving.extend(push(cover, square, &mut distances));
        }
        sources.extend(moving);
        sinks.retain(|&square| cover.vacancies(square) > 0);
    }
    Ok(())
}

/// For each square, how many links must be made and cut on the way to one of the `sinks`.
fn distances_to(cover: &mut Cover, mut sinks: VecDeque<u32>) -> Vec<u32> {
    let mut distances = vec![ENDLESS; cover.graph.board().area()];
    for &sink in &sinks {
        distances[sink as usize] = 0;
    }
    while let Some(square) = sinks.pop_front() {
        let distance = distances[square as usize];
        let mut is_new = |square: u32, distance: u32| {
            let own = &mut distances[square as usize];
            std::mem::replace(own, distance.min(*own)) == ENDLESS
        };
        for other in cover.unlinked(square) {
            if is_new(other, distance + 1) {
                sinks.extend(cover.linked(other).filter(|&p| is_new(p, distance + 2)));
            }
        }
        cover.steps += cover.graph.piece().moves().len() as u64;
    }
    distances
}

/// Links `square` to its neighbour nearest a sink, and gives the square that this displaces.
fn push(cover: &mut Cover, square: u32, distances: &mut [u32]) -> Option<u32> {
    let distance = |&square: &u32| distances[square as usize];
    let other = cover.unlinked(square).min_by_key(distance)?;
    let is_full = cover.vacancies(other) == 0;
    let displaced = cover.linked(other).min_by_key(distance).filter(|_| is_full);
    if let Some(displaced) = displaced {
        cover.unlink(other, displaced);
    }
    cover.link(square, other);
    cover.steps += 2 * cover.graph.piece().moves().len() as u64;

    let one_more = |least: Option<u32>| least.unwrap_or(ENDLESS).saturating_add(1);
    let onward = cover.unlinked(square).map(|s| distances[s as usize]);
    distances[square as usize] = one_more(onward.min());
    if cover.vacancies(other) == 0 {
        let onward = cover.linked(other).map(|s| distances[s as usize]);
        distances[other as usize] = one_more(onward.min());
    }
    displaced
}

/// Repairs one vacancy after another. Without colours any two can fill each other, so one is
/// seldom far to seek.
fn wander(cover: &mut Cover, mut wanting: Vec<u32>, cutoff: u64) -> Result<(), Failure> {
    let (mut vacancies, mut kicks) = (wanting.len(), 100 + wanting.len());
    while vacancies > 1
        && let Some(square) = wanting.pop()
    {
        if cover.steps >= cutoff {
            return Err(Failure::Cutoff);
        } else if cover.vacancies(square) == 0 {
            continue;
        } else if cover.repair(square, None, usize::MAX) {
            vacancies -= 2;
        } else if let Some(other) = cover.random_unlinked(square).filter(|_| kicks > 0) {
            // Among cycles of odd length a repair can miss its way, so the vacancy moves on.
            kicks -= 1;
            match cover.make_room(other) {
                Some(displaced) => wanting.push(displaced),
                None => vacancies -= 2,
            }
            cover.link(square, other);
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
    fn draining_leaves_as_few_vacancies_as_repairing_one_by_one() {
        let mut stream = Seed::new(5).stream();
        let mut compared = 0;
        for _ in 0..400 {
            let piece = stream.choose(&["knight", "zebra", "0,1"]).parse().unwrap();
            let board = with_random_holes(13, 16, stream.below(30), &mut stream);
            let start = board.squares().next().unwrap();
            let graph = MoveGraph::new(board, piece);
            let (colouring, closed) = (graph.colouring(), stream.below(2) == 0);
            if colouring.separated().is_some() {
                continue;
            }
            let mut cover = Cover::empty(&graph, start, closed);
            let drained = fill(&mut cover, Some(&colouring), u64::MAX).unwrap();

            let mut cover = Cover::empty(&graph, start, closed);
            for square in cover.squares() {
                while cover.vacancies(square) > 0 && cover.repair(square, None, usize::MAX) {}
            }
            let repaired: usize = cover.squares().map(|square| cover.vacancies(square)).sum();
            assert_eq!(drained.len(), repaired, "{graph:?}");
            compared += 1;
        }
        assert!(compared > 200);
    }
}
