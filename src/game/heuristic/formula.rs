//! What a heuristic is: an expression over the pawns left and their distances.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::metric::Metric;
use crate::expression::{Expression, Operator};

/// An estimate of the turns left, for A*.
///
/// The built-in ones are admissible, for any knights and any motion. Read a name or a formula with
/// [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Heuristic {
    /// The turns to capture the pawn that takes longest to reach.
    Farthest,
    /// The turns to the nearest pawn, plus the lightest tree that joins all pawns.
    SpanningTree,
    /// The mean of those two, rounded up.
    Average,
    /// The shortest path through all pawns when fractions of legs are allowed. Much the strongest.
    PricedPath,
    /// A user's formula. It may overestimate.
    Formula(Arc<Formula>),
}

/// A user's heuristic.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(super) name: String,
    pub(super) text: String,
    /// The heuristics that it names.
    pub(super) parts: Vec<Heuristic>,
    /// The formula, with those heuristics written out in full.
    pub(super) expression: Expression<Term>,
}

/// A variable of a formula.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Pawns,
    Farthest,
    SpanningTree,
    PricedPath,
    Over(Aggregate, Expression<Metric>),
}

/// A way to combine the distances to the pawns left, or between them, into one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    Nearest,
    Farthest,
    Sum,
    Tree,
}

pub const AGGREGATES: [(&str, Aggregate); 4] = [
    ("nearest", Aggregate::Nearest),
    ("farthest", Aggregate::Farthest),
    ("sum", Aggregate::Sum),
    ("tree", Aggregate::Tree),
];

impl Heuristic {
    /// Each built-in heuristic, with its name.
    pub const ALL: [(&str, Self); 4] = [
        ("farthest", Self::Farthest),
        ("spanning-tree", Self::SpanningTree),
        ("average", Self::Average),
        ("priced-path", Self::PricedPath),
    ];

    /// Its formula, if it is a user's.
    pub fn formula(&self) -> Option<&Formula> {
        match self {
            Self::Formula(formula) => Some(formula),
            _ => None,
        }
    }

    /// Whether the two have the same formula, whatever their names.
    pub fn means(&self, other: &Self) -> bool {
        self.expression() == other.expression()
    }

    /// The two heuristics whose average it is, however that was written.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let whole = self.expression();
        let [one, other] = whole.parts().first()?.parts() else {
            return None;
        };
        let half = |expression: &Expression<Term>| {
            Self::Formula(Arc::new(Formula {
                name: expression.to_string(),
                text: expression.to_string(),
                parts: Vec::new(),
                expression: expression.clone(),
            }))
        };
        (whole == average(one.clone(), other.clone())).then(|| [one, other].map(half))
    }

    /// The heuristics that it names.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Average => &[Self::Farthest, Self::SpanningTree],
            Self::Formula(formula) => &formula.parts,
            _ => &[],
        }
    }

    /// The variables whose values an estimate needs, each once.
    pub(crate) fn terms(&self) -> Vec<Term> {
        let mut terms = Vec::new();
        for term in self.expression().variables() {
            if !terms.contains(term) {
                terms.push(term.clone());
            }
        }
        terms
    }

    pub(super) fn expression(&self) -> Expression<Term> {
        match self {
            Self::Farthest => Expression::Variable(Term::Farthest),
            Self::SpanningTree => Expression::Variable(Term::SpanningTree),
            Self::Average => average(Self::Farthest.expression(), Self::SpanningTree.expression()),
            Self::PricedPath => Expression::Variable(Term::PricedPath),
            Self::Formula(formula) => formula.expression.clone(),
        }
    }
}

pub fn average(one: Expression<Term>, other: Expression<Term>) -> Expression<Term> {
    let sum = Expression::binary(Operator::Add, one, other);
    Expression::binary(Operator::Divide, sum, Expression::Number(2.0))
}

impl Formula {
    /// What its author wrote, on one line and without comments.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A text that needs no definitions, and is the same however the formula was spelt.
    ///
    /// Stored runs are found by it, so it must not change.
    pub fn written_out(&self) -> String {
        self.expression.to_string()
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.expression == other.expression
    }
}

// No number of an expression is NaN.
impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// Its name. A formula that was given none goes by its text.
impl fmt::Display for Heuristic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Farthest => Self::ALL[0].0,
            Self::SpanningTree => Self::ALL[1].0,
            Self::Average => Self::ALL[2].0,
            Self::PricedPath => Self::ALL[3].0,
            Self::Formula(formula) => &formula.name,
        })
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pawns => out.write_str("pawns"),
            Self::Farthest => Heuristic::Farthest.fmt(out),
            Self::SpanningTree => Heuristic::SpanningTree.fmt(out),
            Self::PricedPath => Heuristic::PricedPath.fmt(out),
            Self::Over(aggregate, distance) => {
                write!(out, "{}({distance})", AGGREGATES[*aggregate as usize].0)
            }
        }
    }
}
