//! Many terms in turn, with one sweep for the boards that differ only in their length.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::layers::Keep;
use super::resources::{Resources, TooLarge};
use super::survey::Survey;
use super::sweep::Sweep;
use super::term::{Reduced, Selection, Term};
use crate::board::Board;
use crate::tour::construct::graph::Graph;

/// A sweep gives its first count only when all of it is surveyed. So the shortest boards of a
/// range, one in so many, get a sweep of their own.
const ONE_IN: usize = 16;

type Visit<'a> = &'a mut dyn FnMut(BigUint) -> ControlFlow<()>;

/// Hands `visit` the count of each of the `terms` in turn, until it breaks or a term is too large.
pub fn count_each(terms: &[Term], resources: &Resources, visit: Visit) -> Result<(), TooLarge> {
    // The groups of terms that are left, with the next one last.
    let mut groups = Vec::new();
    for mut group in terms.chunk_by(is_lengthened).rev() {
        while group.len() >= ONE_IN {
            let (shortest, others) = group.split_at(group.len() / ONE_IN);
            groups.push(others);
            group = shortest;
        }
        groups.push(group);
    }
    while let Some(group) = groups.pop() {
        let mut done = 0;
        let counted = count_group(group, resources, &mut |count| {
            done += 1;
            visit(count)
        });
        match counted {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => break,
            Err(refusal) if group.len() == 1 => return Err(refusal),
            // The shorter boards may fit by themselves, and a single board can be made in parts.
            Err(_) => {
                let left = &group[done..];
                groups.extend(left.chunks(left.len().div_ceil(2)).rev());
            }
        }
    }
    Ok(())
}

/// Whether `next` asks the same as `term`, of a rectangle that is as wide and longer.
fn is_lengthened(term: &Term, next: &Term) -> bool {
    let (short, long) = (term.graph.board(), next.graph.board());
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

/// Counts terms of which each is the one before it, lengthened.
fn count_group(
    terms: &[Term],
    resources: &Resources,
    visit: Visit,
) -> Result<ControlFlow<()>, TooLarge> {
    if let [only] = terms {
        return Ok(visit(only.count(resources)?));
    }
    (resources.progress)(0.0);
    // Some counts are known without a sweep. Each waits for the count of the swept board before it.
    let mut known = vec![Vec::new()];
    let mut swept = Vec::new();
    for term in terms {
        match term.reduce()? {
            Reduced::Known(count) => known[swept.len()].push(BigUint::from(count)),
            Reduced::Cycles(_) => {
                swept.push(term);
                known.push(Vec::new());
            }
        }
    }
    let mut known = known.into_iter();
    let mut visit_known = |visit: Visit| known.next().into_iter().flatten().try_for_each(visit);
    let flow = visit_known(visit);
    let Some(longest) = swept.pop().filter(|_| flow.is_continue()) else {
        return Ok(flow);
    };
    // A shorter board may use edges that no tour of the longest can.
    let graph = match longest.selection {
        Selection::Paths => Graph::of_paths(longest.graph, longest.constraints),
        _ => Graph::of_tours_in_full(longest.graph, longest.constraints),
    };
    let shorter = Vec::from_iter(swept.iter().map(|term| term.graph.board()));
    let survey = Survey::new(&graph, &shorter, resources, 1.0)?;
    Sweep::new(survey, Keep::Last).count_each(resources, &mut |count| {
        visit(count)?;
        visit_known(visit)
    })
}
