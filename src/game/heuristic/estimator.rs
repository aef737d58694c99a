//! Computes a heuristic's estimates for the states of one game.

use super::formula::{Aggregate, Heuristic, Term};
use super::metric::Metric;
use crate::expression::Expression;
use crate::game::bounds::{Bounds, Forests, PawnDistances, larger, smaller};
use crate::game::chase::{Chase, Landing, PawnSet};
use crate::game::distance::UNREACHABLE;
use crate::game::exact::PricedPath;

/// Estimates are no larger than this.
const MAX_ESTIMATE: u32 = 1_000_000_000;

/// A value that exceeds a whole number by no more than this is rounded down: the excess is a
/// rounding error.
const TOLERANCE: f64 = 1e-9;

pub struct Estimator<'a> {
    /// The heuristic's formula. Its variables are indices into `terms`.
    expression: Expression<usize>,
    terms: Vec<Evaluator<'a>>,
    /// The tables that the built-in terms share.
    bounds: Bounds<'a>,
    values: Vec<f64>,
    is_admissible: bool,
}

impl<'a> Estimator<'a> {
    pub fn new(chase: &'a Chase<'a>, heuristic: &Heuristic) -> Self {
        let terms = heuristic.terms();
        let variable = |term: &Term| {
            let index = terms.iter().take_while(|&other| other != term).count();
            Expression::Variable(index)
        };
        Self {
            expression: heuristic.expression().substitute(&variable),
            terms: terms
                .iter()
                .map(|term| Evaluator::new(chase, term, terms.len()))
                .collect(),
            bounds: Bounds::new(chase),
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
                *value = term.value(&mut self.bounds, knights, left);
            }
            return Some(round_up(self.expression.value(&|&term| self.values[term])));
        }
        // A built-in heuristic is one whole number, or the average of two.
        let mut sum = 0;
        for term in &mut self.terms {
            sum += term.value(&mut self.bounds, knights, left) as u32;
        }
        let is_average = self.terms.len() == 2;
        let turns = if is_average { sum.div_ceil(2) } else { sum };
        (turns < UNREACHABLE).then_some(turns)
    }
}

/// Rounds an estimate up to whole turns. A negative value or NaN gives 0.
#[inline]
fn round_up(value: f64) -> u32 {
    let whole = (value as u32).min(MAX_ESTIMATE);
    (whole + u32::from(value - f64::from(whole) > TOLERANCE)).min(MAX_ESTIMATE)
}

/// Computes one [`Term`].
enum Evaluator<'a> {
    Pawns,
    Farthest,
    SpanningTree,
    PricedPath(Box<PricedPath<'a>>),
    Least(PawnDistances<'a, Expression<Metric>>),
    Greatest(PawnDistances<'a, Expression<Metric>>),
    Sum(PawnDistances<'a, Expression<Metric>>),
    Tree(Forests<'a, Expression<Metric>>),
}

impl<'a> Evaluator<'a> {
    fn new(chase: &'a Chase<'a>, term: &Term, caches: usize) -> Self {
        match term {
            Term::Pawns => Self::Pawns,
            Term::Farthest => Self::Farthest,
            Term::SpanningTree => Self::SpanningTree,
            Term::PricedPath => Self::PricedPath(Box::new(PricedPath::new(chase))),
            Term::Over(aggregate, distance) => {
                let distances = || PawnDistances::new(chase, distance.clone(), caches);
                match aggregate {
                    Aggregate::Nearest => Self::Least(distances()),
                    Aggregate::Farthest => Self::Greatest(distances()),
                    Aggregate::Sum => Self::Sum(distances()),
                    Aggregate::Tree => Self::Tree(Forests::new(chase, distance.clone(), caches)),
                }
            }
        }
    }

    #[inline(always)]
    fn value(&mut self, bounds: &mut Bounds, knights: &[Landing], left: PawnSet) -> f64 {
        match self {
            Self::Pawns => left.len().into(),
            Self::Farthest => bounds.farthest(knights, left).into(),
            Self::SpanningTree => bounds.spanning_tree(knights, left).into(),
            Self::PricedPath(bound) => bound.estimate(knights, left).unwrap_or(UNREACHABLE).into(),
            Self::Least(distances) => distances.fold(knights, left, f64::INFINITY, smaller),
            Self::Greatest(distances) => distances.fold(knights, left, f64::NEG_INFINITY, larger),
            Self::Sum(distances) => distances.fold(knights, left, 0.0, |sum, next| sum + next),
            Self::Tree(forests) => forests.weights(knights[0].turn, left)[0],
        }
    }
}
