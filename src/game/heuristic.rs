//! A*'s heuristics, by name.

use std::fmt;
use std::str::FromStr;

use super::chase::{Chase, Landing, PawnNumber};
use super::distance::UNREACHABLE;
use super::exact::PricedPath;
use crate::input::diagnostic::{self, Diagnostic};

/// An estimate of the turns left, for A*. All are admissible, for any knights and either motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heuristic {
    /// The turns to capture the pawn that takes longest to reach.
    Farthest,
    /// The turns to the nearest pawn, plus the lightest tree that joins all pawns.
    SpanningTree,
    /// The mean of those two, rounded up.
    Average,
    /// The shortest path through all pawns when fractions of legs are allowed. Much the strongest.
    PricedPath,
}

impl Heuristic {
    /// Each heuristic, with its name.
    pub const ALL: [(&str, Self); 4] = [
        ("farthest", Self::Farthest),
        ("spanning-tree", Self::SpanningTree),
        ("average", Self::Average),
        ("priced-path", Self::PricedPath),
    ];
}

impl FromStr for Heuristic {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        diagnostic::choose("heuristic", text, &Self::ALL)
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(Self::ALL[*self as usize].0)
    }
}

/// A heuristic at work on one game.
pub struct Estimator<'a> {
    heuristic: Heuristic,
    priced: PricedPath<'a>,
}

impl<'a> Estimator<'a> {
    pub fn new(chase: &'a Chase<'a>, heuristic: Heuristic) -> Self {
        let priced = PricedPath::new(chase);
        Self { heuristic, priced }
    }

    /// The turns that `knights` need at least to capture `left`, or `None` if they never can.
    #[inline]
    pub fn estimate(&mut self, knights: &[Landing], left: &[PawnNumber]) -> Option<u32> {
        let bounds = &mut self.priced.bounds;
        let turns = match self.heuristic {
            _ if left.is_empty() => 0,
            Heuristic::Farthest => bounds.farthest(knights, left),
            Heuristic::SpanningTree => bounds.spanning_tree(knights, left),
            Heuristic::Average => {
                (bounds.farthest(knights, left) + bounds.spanning_tree(knights, left)).div_ceil(2)
            }
            Heuristic::PricedPath => return self.priced.estimate(knights, left),
        };
        (turns < UNREACHABLE).then_some(turns)
    }
}
