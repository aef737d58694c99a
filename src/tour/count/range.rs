//! Counts a list of terms, with one sweep for boards that differ only in their length.
//!
//! For example, a sweep of 5x9 passes through nearly all of 5x6, 5x7 and 5x8 on its way. So it can
//! count those boards too, at little extra cost. Terms that share a sweep are called a *group*.

use std::ops::ControlFlow;
use std::vec::IntoIter;

use num_bigint::BigUint;

use super::layers::Keep;
use super::resources::{Resources, TooLarge};
use super::survey::Survey;
use super::sweep::Sweep;
use super::term::{Reduced, Selection, Term};
use crate::board::Board;
use crate::tour::construct::graph::Graph;

/// A long group is cut so that its first part is this many times shorter than the whole.
const FIRST_GROUP_DIVISOR: usize = 16;

type Visit<'a> = &'a mut dyn FnMut(BigUint) -> ControlFlow<()>;

/// Calls `visit` with the count of each of the `terms`, until it breaks or a term is too large.
pub fn count_each(terms: &[Term], resources: &Resources, visit: Visit) -> Result<(), TooLarge> {
    let mut pending = stack_of_groups(terms);
    while let Some(group) = pending.pop() {
        let mut visited = 0;
        let result = count_group(group, resources, &mut |count| {
            visited += 1;
            visit(count)
        });
        match result {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => break,
            Err(refusal) if group.len() == 1 => return Err(refusal),
            Err(_) => {
                // Try the remaining terms in two halves. The shorter boards may fit the memory
                // by themselves, and a single board can be counted in parts.
                let remaining = &group[visited..];
                let halves = remaining.chunks(remaining.len().div_ceil(2));
                pending.extend(halves.rev());
            }
        }
    }
    Ok(())
}

/// Cuts `terms` into groups. The first group is on top of the stack, at the end of the list.
///
/// A sweep gives no count until its longest board is surveyed. So that the first counts appear
/// soon, the shortest boards get small groups: 1,000 boards become groups of 3, 59 and 938.
fn stack_of_groups<'a, 'b>(terms: &'a [Term<'b>]) -> Vec<&'a [Term<'b>]> {
    let mut stack = Vec::new();
    for mut group in terms.chunk_by(is_lengthened).rev() {
        while group.len() >= FIRST_GROUP_DIVISOR {
            let (shorter, longer) = group.split_at(group.len() / FIRST_GROUP_DIVISOR);
            stack.push(longer);
            group = shorter;
        }
        stack.push(group);
    }
    stack
}

/// Whether `next` asks the same question as `term`, about a longer rectangle of the same width.
fn is_lengthened(term: &Term, next: &Term) -> bool {
    let short = term.graph.board();
    let long = next.graph.board();
    let width = |board: &Board| board.rows().min(board.cols());
    let is_longer = short.is_rectangle()
        && long.is_rectangle()
        && width(short) == width(long)
        && short.rows() <= long.rows()
        && short.cols() <= long.cols()
        && short.area() < long.area();
    is_longer
        && term.graph.piece() == next.graph.piece()
        && term.constraints == next.constraints
        && term.selection == next.selection
        && !matches!(term.selection, Selection::Symmetric(_))
}

/// Counts a group of terms in one sweep, and calls `visit` with each count in order.
fn count_group(
    terms: &[Term],
    resources: &Resources,
    visit: Visit,
) -> Result<ControlFlow<()>, TooLarge> {
    if let [only] = terms {
        return Ok(visit(only.count(resources)?));
    }
    (resources.progress)(0.0);

    // Some counts are known without a sweep, such as the 0 of a board that has no tour.
    let mut known_counts = Vec::new();
    let mut terms_to_sweep = Vec::new();
    for term in terms {
        match term.reduce()? {
            Reduced::Known(count) => known_counts.push(Some(count)),
            Reduced::Cycles(_) => {
                known_counts.push(None);
                terms_to_sweep.push(term);
            }
        }
    }
    let mut known_counts = known_counts.into_iter();
    if visit_known_counts(&mut known_counts, visit).is_break() {
        return Ok(ControlFlow::Break(()));
    }
    let Some(longest) = terms_to_sweep.pop() else {
        return Ok(ControlFlow::Continue(()));
    };

    // The graph keeps every edge. A shorter board may need an edge that the longest cannot use.
    let graph = match longest.selection {
        Selection::Paths => Graph::of_paths(longest.graph, longest.constraints),
        _ => Graph::of_tours_in_full(longest.graph, longest.constraints),
    };
    let shorter = Vec::from_iter(terms_to_sweep.iter().map(|term| term.graph.board()));
    let survey = Survey::new(&graph, &shorter, resources, 1.0)?;
    Sweep::new(survey, Keep::Last).count_each(resources, &mut |count| {
        visit(count)?;
        visit_known_counts(&mut known_counts, visit)
    })
}

/// Calls `visit` with the next known counts. Stops after a `None`, which stands for a term whose
/// count comes from the sweep.
fn visit_known_counts(counts: &mut IntoIter<Option<usize>>, visit: Visit) -> ControlFlow<()> {
    while let Some(Some(count)) = counts.next() {
        visit(count.into())?;
    }
    ControlFlow::Continue(())
}
