//! What can be asked about a board, and how the counts of some terms answer it.
//!
//! The *stabiliser* of a tour is the group of all symmetries that map the tour to itself. A term
//! counts tours whose stabiliser includes a given subgroup. Subtracting the tours with a larger
//! stabiliser leaves the tours whose stabiliser is exactly that subgroup (Möbius inversion).
//!
//! A *class* is a tour together with its images under the board's symmetries. On a square board,
//! a tour with a stabiliser of 2 symmetries is in a class of 8 / 2 = 4 tours, so it counts as a
//! quarter of a class. Adding up these fractions gives the classes (Burnside's lemma).

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::range::count_each;
use super::resources::{self, Resources, TooLarge};
use super::term::{Selection, Term};
use crate::board::{MoveGraph, Symmetry, SymmetryKind};
use crate::tour::Constraints;
use crate::tour::construct::symmetric::Group;

/// Something to count on one board.
///
/// ```
/// use knightlab::board::{MoveGraph, Piece, SymmetryKind};
/// use knightlab::tour::Constraints;
/// use knightlab::tour::count::{Question, Resources, Subject};
///
/// let question = Question {
///     graph: MoveGraph::new("6".parse()?, Piece::knight()),
///     constraints: Constraints { closed: true, ..Constraints::default() },
///     subject: Subject::Tours { symmetric: Some(SymmetryKind::QuarterTurn), classes: true },
/// };
/// let total = question.answer(&Resources::with_memory(100)).unwrap();
/// assert_eq!(total.classes(), Some(&5u8.into()));
/// # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Question {
    /// The board and the piece.
    pub graph: MoveGraph,
    /// How the tours begin and end. Calls depend only on the prefix.
    pub constraints: Constraints,
    /// What is counted.
    pub subject: Subject,
}

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Tours. Open tours include those that could close.
    Tours {
        /// Only the tours whose moves a symmetry of this kind maps onto each other. The moves of
        /// an open tour do not include one from its end to its start.
        symmetric: Option<SymmetryKind>,
        /// Whether their classes are counted too. Tours with a given start or end have no classes.
        classes: bool,
    },
    /// The calls of a backtracking search that never stops: one for the last square of the prefix,
    /// and one for each path that goes on from there. Without a prefix, the sum over all starts.
    Calls,
}

impl Subject {
    /// Every tour, and no classes.
    pub const ALL_TOURS: Self = Self::Tours {
        symmetric: None,
        classes: false,
    };
}

/// A number of tours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// With a tour and its reverse as two. A closed tour without a start is a cycle, and counts
    /// once in each direction.
    pub directed: BigUint,
    /// With a tour and its reverse as one, if both meet the constraints.
    pub undirected: Option<BigUint>,
}

impl Count {
    /// The number of tours, given the number of `cycles` of their graph.
    pub(super) fn of_cycles(cycles: BigUint, graph: &MoveGraph, constraints: &Constraints) -> Self {
        let has_two_directions =
            constraints.has_free_direction() && graph.board().square_count() > 1;
        let directions: u8 = if has_two_directions { 2 } else { 1 };
        Self {
            directed: &cycles * directions,
            undirected: constraints.is_reversible().then_some(cycles),
        }
    }
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Total {
    /// The tours, and their classes if those were asked for. The tours of a class are rotations,
    /// reflections and reversals of each other.
    Tours(Count, Option<BigUint>),
    /// The calls.
    Calls(BigUint),
}

impl Total {
    /// The directed tours, or the calls.
    pub fn directed(&self) -> &BigUint {
        match self {
            Self::Tours(count, _) => &count.directed,
            Self::Calls(calls) => calls,
        }
    }

    /// The classes, if they were counted.
    pub fn classes(&self) -> Option<&BigUint> {
        match self {
            Self::Tours(_, classes) => classes.as_ref(),
            Self::Calls(_) => None,
        }
    }

    /// Each of its numbers, with its name in tables and in JSON.
    pub fn named(&self) -> Vec<(&'static str, &BigUint)> {
        let Self::Tours(count, classes) = self else {
            return vec![("calls", self.directed())];
        };
        let mut named = vec![("directed", &count.directed)];
        named.extend(count.undirected.as_ref().map(|count| ("undirected", count)));
        named.extend(classes.as_ref().map(|classes| ("classes", classes)));
        named
    }
}

impl Question {
    /// Counts every term, and gives the answer.
    pub fn answer(&self, resources: &Resources) -> Result<Total, TooLarge> {
        let mut counts = Vec::new();
        for term in self.terms() {
            counts.push(term.count(resources)?);
        }
        Ok(self.total(&counts))
    }

    /// The directed tours, or the calls, from each place of the board, row by row. The prefix is
    /// ignored.
    pub fn by_start(&self, resources: &Resources) -> Result<Vec<BigUint>, TooLarge> {
        let board = self.graph.board();
        resources::check_size(board)?;
        let mut starts = self.constraints.alike_starts(board, Symmetry::of(board));
        if self.subject != Subject::Calls
            && self.constraints.closed
            && self.constraints.end.is_none()
        {
            // A cycle passes through every square.
            starts = vec![board.squares().collect()];
        }
        resources.by_start(board, &starts, |start, part| {
            let mut from_here = self.clone();
            from_here.constraints.prefix = vec![start];
            Ok(from_here.answer(part)?.directed().clone())
        })
    }

    /// The terms whose counts [`Question::total`] needs.
    pub fn terms(&self) -> Vec<Term<'_>> {
        let mut selections = Vec::new();
        for stabiliser in self.stabilisers() {
            if stabiliser.order() > 1 {
                selections.extend(stabiliser.actions().into_iter().map(Selection::Symmetric));
            } else {
                selections.push(Selection::Tours);
            }
        }
        if self.subject == Subject::Calls {
            selections.push(Selection::Paths);
        }
        let term = |selection| Term {
            graph: &self.graph,
            constraints: &self.constraints,
            selection,
        };
        selections.into_iter().map(term).collect()
    }

    /// The answer, given the count of each of its terms.
    pub fn total(&self, counts: &[BigUint]) -> Total {
        let board = self.graph.board();
        if self.subject == Subject::Calls {
            // The term counts paths of two squares or more. The calls include single squares too.
            if self.constraints.prefix.is_empty() {
                return Total::Calls(&counts[0] * 2u8 + board.square_count());
            }
            return Total::Calls(&counts[0] + 1u8);
        }
        let mut counts = counts.iter();
        // Each stabiliser, with the number of tours that have exactly that stabiliser.
        let mut exact: Vec<(Group, BigUint)> = Vec::new();
        for stabiliser in self.stabilisers() {
            let mut tours: BigUint = counts.by_ref().take(stabiliser.actions().len()).sum();
            for (larger, larger_tours) in &exact {
                if larger.includes(&stabiliser) {
                    tours -= larger_tours;
                }
            }
            exact.push((stabiliser, tours));
        }
        let tours = exact.iter().map(|(_, tours)| tours).sum();
        let classes = self.has_classes().then(|| {
            let weighted = exact.iter().map(|(group, tours)| tours * group.order());
            weighted.sum::<BigUint>() / Group::of(board).order()
        });
        let count = Count::of_cycles(tours, &self.graph, &self.constraints);
        Total::Tours(count, classes)
    }

    fn has_classes(&self) -> bool {
        matches!(self.subject, Subject::Tours { classes: true, .. })
            && self.constraints.is_reversible()
    }

    /// The stabilisers that have to be told apart, from the largest down.
    fn stabilisers(&self) -> Vec<Group> {
        let Subject::Tours { symmetric, .. } = self.subject else {
            return Vec::new();
        };
        if symmetric.is_none() && !self.has_classes() {
            return vec![Group::trivial()];
        }
        let mut groups = Group::of(self.graph.board()).subgroups();
        groups.retain(|group| symmetric.is_none_or(|kind| group.has_kind(kind)));
        groups
    }
}

/// Calls `visit` with the answer to each of the `questions`, until it breaks or a count is too
/// large.
///
/// Boards that differ only in their length are counted in one sweep.
pub fn answer_each(
    questions: &[Question],
    resources: &Resources,
    visit: &mut dyn FnMut(&Question, Total) -> ControlFlow<()>,
) -> Result<(), TooLarge> {
    let terms = Vec::from_iter(questions.iter().map(Question::terms));
    let mut counts = Vec::new();
    let mut done = 0;
    // A question about a symmetry that its board lacks has no term to wait for.
    let mut answer_those_ready = |count: Option<BigUint>| {
        counts.extend(count);
        while done < questions.len() && counts.len() == terms[done].len() {
            visit(&questions[done], questions[done].total(&counts))?;
            counts.clear();
            done += 1;
        }
        ControlFlow::Continue(())
    };
    if answer_those_ready(None).is_break() {
        return Ok(());
    }
    count_each(&terms.concat(), resources, &mut |count| {
        answer_those_ready(Some(count))
    })
}
