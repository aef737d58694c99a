//! A heuristic at work on one game.
//!
//! A* asks for millions of estimates, so little is computed twice. A knight's distances to all the
//! pawns are kept for each square, and a spanning tree for each set of pawns.

use super::formula::{Aggregate, Heuristic, Term};
use super::tables::{Distance, Forests, Landmarks, Reach, smaller};
use crate::expression::Expression;
use crate::game::bounds;
use crate::game::chase::{Chase, Landing, PawnNumber, PawnSet};
use crate::game::distance::UNREACHABLE;
use crate::game::exact::PricedPath;
use crate::game::setup::{MAX_KNIGHTS, Motion};

/// Estimates are no larger than this.
pub const MAX_ESTIMATE: u32 = 1_000_000_000;

/// A value that is less than this above a whole number is that number, but for rounding errors.
const TOLERANCE: f64 = 1e-9;

pub struct Estimator<'a> {
    /// Over the places of `terms`.
    expression: Expression<usize>,
    terms: Vec<Evaluator<'a>>,
    /// The turns that captures take, which the built-in terms share.
    captures: Reach<'a>,
    values: Vec<f64>,
    is_admissible: bool,
}

impl<'a> Estimator<'a> {
    pub fn new(chase: &'a Chase<'a>, heuristic: &Heuristic) -> Self {
        let terms = heuristic.terms();
        let place = |term: &Term| terms.iter().take_while(|&other| other != term).count();
        let expression = heuristic
            .expression()
            .substitute(&|term| Expression::Variable(place(term)));
        let evaluator = |term| Evaluator::new(chase, term, terms.len());
        Self {
            expression,
            terms: terms.iter().map(evaluator).collect(),
            captures: Reach::new(Distance::new(chase, None, 1)),
            values: vec![0.0; terms.len()],
            is_admissible: heuristic.formula().is_none(),
        }
    }

    /// The turns that `knights` need to capture `left`, or `None` if it is proved that they cannot.
    #[inline]
    pub fn estimate(&mut self, knights: &[Landing], left: PawnSet) -> Option<u32> {
        if left.is_empty() {
            return Some(0);
        }
        if !self.is_admissible {
            for (value, term) in self.values.iter_mut().zip(&mut self.terms) {
                *value = term.value(&mut self.captures, knights, left);
            }
            return Some(round_up(self.expression.value(&|&term| self.values[term])));
        }
        // A built-in heuristic is one whole number, or the average of two.
        let mut sum = 0;
        for term in &mut self.terms {
            sum += term.value(&mut self.captures, knights, left) as u32;
        }
        let turns = if self.terms.len() == 1 {
            sum
        } else {
            sum.div_ceil(2)
        };
        (turns < UNREACHABLE).then_some(turns)
    }

    /// The estimate for the start of the game.
    pub fn estimate_start(&mut self, chase: &Chase) -> Option<u32> {
        let words = PawnSet::words_of(&chase.all_pawns(), chase.tracks.len());
        self.estimate(
            &chase.starts(),
            PawnSet {
                words: &words,
                first: 0,
            },
        )
    }
}

/// What is negative or not a number counts as 0.
#[inline]
fn round_up(value: f64) -> u32 {
    let whole = (value as u32).min(MAX_ESTIMATE);
    (whole + u32::from(value - f64::from(whole) > TOLERANCE)).min(MAX_ESTIMATE)
}

#[inline]
fn larger(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

/// Computes one [`Term`].
enum Evaluator<'a> {
    Pawns,
    /// The built-in `farthest`.
    LastCapture,
    Nearest(Reach<'a>),
    Farthest(Reach<'a>),
    Sum(Reach<'a>),
    Tree(Forests<'a>),
    /// The built-in bound among pawns that do not flee.
    SpanningTree(Forests<'a>),
    FleeingTree(Landmarks<'a>),
    /// With room for a list of the pawns.
    PricedPath(Box<PricedPath<'a>>, Vec<PawnNumber>),
}

impl<'a> Evaluator<'a> {
    fn new(chase: &'a Chase<'a>, term: &Term, caches: usize) -> Self {
        let distance = |formula| Distance::new(chase, formula, caches);
        match term {
            Term::Pawns => Self::Pawns,
            Term::Farthest => Self::LastCapture,
            Term::SpanningTree if chase.game.motion != Motion::Flee => {
                let forests = Forests::new(distance(None), chase.game.knights.len());
                Self::SpanningTree(forests)
            }
            Term::SpanningTree => Self::FleeingTree(Landmarks::new(chase)),
            Term::PricedPath => Self::PricedPath(Box::new(PricedPath::new(chase)), Vec::new()),
            Term::Over(aggregate, formula) => {
                let distance = distance(Some(formula.clone()));
                match aggregate {
                    Aggregate::Nearest => Self::Nearest(Reach::new(distance)),
                    Aggregate::Farthest => Self::Farthest(Reach::new(distance)),
                    Aggregate::Sum => Self::Sum(Reach::new(distance)),
                    Aggregate::Tree => Self::Tree(Forests::new(distance, 1)),
                }
            }
        }
    }

    #[inline(always)]
    fn value(&mut self, captures: &mut Reach, knights: &[Landing], left: PawnSet) -> f64 {
        match self {
            Self::Pawns => left
                .words
                .iter()
                .map(|bits| bits.count_ones())
                .sum::<u32>()
                .into(),
            Self::LastCapture => captures.fold(knights, left, 0.0, larger),
            Self::Nearest(reach) => reach.fold(knights, left, f64::INFINITY, smaller),
            Self::Farthest(reach) => reach.fold(knights, left, f64::NEG_INFINITY, larger),
            Self::Sum(reach) => reach.fold(knights, left, 0.0, |sum, next| sum + next),
            Self::Tree(forests) => forests.weights(knights[0].turn, left)[0],
            Self::SpanningTree(forests) => {
                let nearest = |knight| captures.fold(&[knight], left, f64::INFINITY, smaller);
                spanning_tree(knights, nearest, forests.weights(0, left))
            }
            Self::FleeingTree(landmarks) => {
                let (pawns, forests) = landmarks.of(knights, left);
                let nearest = |knight| {
                    let row = captures.row_of(knight);
                    pawns
                        .iter()
                        .map(|&pawn| row[pawn as usize])
                        .fold(f64::INFINITY, smaller)
                };
                spanning_tree(knights, nearest, forests)
            }
            Self::PricedPath(bound, room) => {
                let turns = bound.estimate(knights, left.list(room));
                turns.unwrap_or(UNREACHABLE).into()
            }
        }
    }
}

/// [`bounds::Bounds::spanning_tree`], given each knight's turns to its `nearest` pawn, and the weights of
/// the lightest `forests`.
#[inline(always)]
fn spanning_tree(
    knights: &[Landing],
    mut nearest: impl FnMut(Landing) -> f64,
    forests: &[f64],
) -> f64 {
    if let &[knight] = knights {
        return smaller(nearest(knight) + forests[0], UNREACHABLE.into());
    }
    let mut walks = [0; MAX_KNIGHTS];
    for (walk, &knight) in walks.iter_mut().zip(knights) {
        *walk = nearest(knight) as u32;
    }
    walks[..knights.len()].sort_unstable();
    let mut walked = 0;
    let moves = walks.iter().zip(forests).map(|(walk, &forest)| {
        walked += walk;
        walked + forest as u32
    });
    bounds::fewest_turns(moves).into()
}
