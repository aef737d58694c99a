//! First descents under Warnsdorff's rule and its relatives, many at once.
//!
//! One move reads eight cells, lowers them, and goes to the least. That is a few dozen
//! instructions, but each move must wait for the one before. So a thread keeps several walks in
//! *lanes* and moves them in turn, and the processor overlaps them. Lanes are independent, and may
//! hold different boards.
//!
//! All the keys of a candidate are packed into 16 bits, so that choosing is one minimum:
//!
//! ```text
//! 15      14..12   11..8    7..6   5..3    2..0
//! taken | before | degree |      | after | tie       `before` and `after` rank the keys of the
//! taken |  0 0 | degree | lookahead      | tie       square alone on either side of `degree`
//! ```
//!
//! `tie` is the move's rank in the move order, or in the shuffle of `random`.

mod kernel;
mod lanes;
mod portable;
mod ranks;
#[cfg(target_arch = "x86_64")]
mod sse;

use super::course::Course;
use super::ranker::Term;
use crate::tour::chance::Chance;
use crate::tour::{Run, Search};
pub use kernel::Processor;

/// The number of moves of every piece that the walker serves.
const MOVES: usize = 8;

/// A run for the walker.
pub struct Walk<'a> {
    /// Its index in the batch.
    pub index: usize,
    pub course: &'a Course<'a>,
    pub run: &'a Run,
}

/// A first descent that has run out of moves.
pub struct Descent<'a> {
    pub calls: u64,
    /// The course's grid as the descent left it.
    pub cells: &'a mut [u8],
    /// Where it ended. This is tracked for backtracking runs only.
    pub end: End<'a>,
}

/// The last call of a descent.
pub struct End<'a> {
    pub cell: usize,
    pub chance: Chance,
    /// The index of each move that led there.
    pub trail: &'a [u8],
}

/// What the keys need beside `degree`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Extra {
    Nothing,
    Ranks,
    Lookahead,
}

/// What decides which code makes a walk's moves. Walks of one style can share the lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Style {
    extra: Extra,
    shuffles: bool,
    /// Whether moves are recorded, and a switching square is watched for.
    tracks: bool,
    is_knight: bool,
}

impl Style {
    fn of(course: &Course) -> Option<Self> {
        let setup = course.setup();
        let (terms, shuffles) = match course.ranker().terms() {
            [terms @ .., Term::Shuffle] => (terms, true),
            terms => (terms, false),
        };
        let mut changing = terms.iter().filter(|term| !matches!(term, Term::Fixed(..)));
        let extra = match (terms, changing.next(), changing.next()) {
            ([Term::Degree], ..) => Extra::Nothing,
            ([Term::Degree, Term::Lookahead], ..) => Extra::Lookahead,
            (_, Some(Term::Degree), None) => Extra::Ranks,
            _ => return None,
        };
        let tracks = setup.search() != Search::Greedy || setup.heuristic().has_own_orders();
        let is_knight = setup.graph().piece().is_knight();
        (course.offsets().len() == MOVES).then_some(Self {
            extra,
            shuffles,
            tracks,
            is_knight,
        })
    }
}

/// Whether the keys of `course` fit the walker's 16 bits, and its piece has eight moves.
pub fn serves(course: &Course) -> bool {
    Style::of(course).is_some()
}

/// Makes the first descent of each of `walks`, all of which the walker must serve.
pub fn descend(walks: &[Walk], processor: Processor, ended: &mut dyn FnMut(&Walk, Descent)) {
    let same_course = |a: &Walk, b: &Walk| std::ptr::eq(a.course, b.course);
    let mut series: Vec<(Style, &[Walk])> = (walks.chunk_by(same_course))
        .map(|walks| {
            (
                Style::of(walks[0].course).expect("the walker serves it"),
                walks,
            )
        })
        .collect();
    series.sort_by_key(|(style, _)| *style);
    for alike in series.chunk_by(|a, b| a.0 == b.0) {
        let walks: Vec<&Walk> = alike.iter().flat_map(|(_, walks)| *walks).collect();
        lanes::walk_all(&walks, alike[0].0, processor, ended);
    }
}
