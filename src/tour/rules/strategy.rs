//! The parts of a heuristic other than its keys: what it prunes, and when it restarts.

use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

use super::names::KeyNames;
use crate::expression::{self, Expression, Operator, Parser, Vocabulary};
use crate::input::diagnostic::{self, Diagnostic};
use crate::input::parse_count;

const RESTART_HELP: &str =
    "expected a number of calls, a multiple such as `2 * squares`, `stuck`, `luby` or `none`";

/// The tests by which a search sees that no tour lies ahead. The reference search defines them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prune {
    /// Some unvisited squares have too few ways in and out.
    pub dead_ends: bool,
    /// Some unvisited square is out of reach.
    pub disconnected: bool,
}

impl Prune {
    /// No pruning.
    pub const NONE: Self = Self {
        dead_ends: false,
        disconnected: false,
    };

    /// The tests that are in `self` or in `other`.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            dead_ends: self.dead_ends || other.dead_ends,
            disconnected: self.disconnected || other.disconnected,
        }
    }
}

/// Reads `dead-ends`, `disconnected`, both with a comma between them, or `none`.
impl FromStr for Prune {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let tests = [
            ("dead-ends", (true, false)),
            ("disconnected", (false, true)),
            ("none", (false, false)),
        ];
        let mut prune = Self::NONE;
        for name in text.split(',') {
            let (dead_ends, disconnected) = diagnostic::choose("kind of pruning", name, &tests)?;
            prune.dead_ends |= dead_ends;
            prune.disconnected |= disconnected;
        }
        Ok(prune)
    }
}

impl fmt::Display for Prune {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match (self.dead_ends, self.disconnected) {
            (false, false) => "none",
            (true, false) => "dead-ends",
            (false, true) => "disconnected",
            (true, true) => "dead-ends,disconnected",
        })
    }
}

/// When a search begins again at its start, with new random numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Restart {
    /// The search never restarts.
    #[default]
    Never,
    /// After this many calls.
    After(NonZeroU64),
    /// After this many calls for each square of the board.
    PerSquare(f64),
    /// At the first dead end.
    Stuck,
    /// After the board's squares times 1, 1, 2, 1, 1, 2, 4, ... calls (Luby, Sinclair and
    /// Zuckerman 1993).
    Luby,
}

impl Restart {
    /// The most calls of the attempt after `restarts` restarts, on a board of `squares` squares.
    pub(crate) fn limit(self, restarts: u64, squares: usize) -> u64 {
        match self {
            Self::Never | Self::Stuck => u64::MAX,
            Self::After(calls) => calls.get(),
            Self::PerSquare(calls) => ((calls * squares as f64).round() as u64).max(1),
            Self::Luby => luby(restarts + 1).saturating_mul(squares as u64),
        }
    }

    /// Reads `stuck`, `luby`, `none`, a number of calls, or a multiple such as `2 * squares`.
    /// Those of `names` that stand for numbers may be used.
    pub fn parse(text: &str, names: &KeyNames) -> Result<Self, Diagnostic> {
        if let Ok(calls) = parse_count(text) {
            return Self::after(calls);
        }
        match expression::parse(text, &RestartNames(names)) {
            Ok(formula) => Self::from_formula(&formula),
            // The text is not valid as a formula. Guess what it was meant to be.
            Err(why) if text.contains('*') => Err(why),
            Err(_) if !text.trim().starts_with(char::is_alphabetic) => {
                Self::after(parse_count(text)?)
            }
            Err(_) => {
                let words = [
                    ("stuck", Self::Stuck),
                    ("luby", Self::Luby),
                    ("none", Self::Never),
                ];
                diagnostic::choose("kind of restart", text, &words)
                    .map_err(|why| why.help(RESTART_HELP))
            }
        }
    }

    /// Accepts a whole number, or a multiple of `squares`.
    fn from_formula(formula: &Expression<Squares>) -> Result<Self, Diagnostic> {
        // The calls, or the calls for each square.
        let calls = formula.value(&|Squares| 1.0);
        let uses_of_squares = formula.variables().len();
        if uses_of_squares == 0 && calls.fract() == 0.0 {
            Self::after(calls as u64)
        } else if uses_of_squares != 1 || !is_multiple(formula) {
            let message = "this is neither a whole number nor a multiple of `squares`";
            Err(Diagnostic::new(message).help(RESTART_HELP))
        } else if calls > 0.0 && calls.is_finite() {
            Ok(Self::PerSquare(calls))
        } else {
            // This gives the error for a restart that comes too soon.
            Self::after(0)
        }
    }

    fn after(calls: u64) -> Result<Self, Diagnostic> {
        let calls = NonZeroU64::new(calls).map(Self::After);
        calls.ok_or_else(|| Diagnostic::new("a restart must come after at least 1 call"))
    }
}

/// The one variable of a restart: the squares of the board.
struct Squares;

/// Whether `formula` is [`Squares`] times some factors.
fn is_multiple(formula: &Expression<Squares>) -> bool {
    match formula {
        Expression::Variable(Squares) => true,
        Expression::Binary(Operator::Multiply, sides) => sides.iter().any(is_multiple),
        _ => false,
    }
}

/// `squares`, and the names that stand for numbers.
struct RestartNames<'a>(&'a KeyNames);

impl Vocabulary for RestartNames<'_> {
    type Variable = Squares;

    fn names(&self) -> Vec<&str> {
        self.0.number_names().chain(["squares"]).collect()
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        let help =
            "a restart can use `squares`; under `[define]` it can also use the names of `[vary]`";
        Diagnostic::new(format!("unknown name `{name}`")).help(help)
    }

    fn resolve(
        &self,
        name: &str,
        _: &mut Parser,
    ) -> Result<Option<Expression<Squares>>, Diagnostic> {
        if name.eq_ignore_ascii_case("squares") {
            return Ok(Some(Expression::Variable(Squares)));
        }
        Ok(self.0.number(name).map(Expression::Number))
    }
}

/// Term `number` of Luby's sequence, from 1. Its first 2^k - 1 terms are the first 2^(k-1) - 1
/// twice over, and then 2^(k-1).
fn luby(mut number: u64) -> u64 {
    while !(number + 1).is_power_of_two() {
        number -= (1 << number.ilog2()) - 1;
    }
    number.div_ceil(2)
}

/// As [`Restart::parse`], with no named numbers.
impl FromStr for Restart {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(text, &KeyNames::default())
    }
}

impl fmt::Display for Restart {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Never => out.write_str("none"),
            Self::After(calls) => write!(out, "{calls}"),
            Self::PerSquare(calls) => write!(out, "{calls} * squares"),
            Self::Stuck => out.write_str("stuck"),
            Self::Luby => out.write_str("luby"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_restart_is_a_count_or_a_multiple_of_the_squares() {
        let names = KeyNames::default().with_numbers([("k", 1.1)]);
        let limit = |text| Restart::parse(text, &names).map(|restart| restart.limit(0, 100));
        for (text, calls) in [
            ("1e3", 1_000),
            ("squares", 100),
            ("k * squares", 110),
            ("squares * 2 * k", 220),
            ("10 * k", 11),
        ] {
            assert_eq!(limit(text), Ok(calls), "{text}");
        }
        for text in [
            "0",
            "-5",
            "k",
            "0 * squares",
            "squares + 1",
            "squares * squares",
            "j * squares",
            "soon",
        ] {
            assert!(limit(text).is_err(), "{text}");
        }
    }

    #[test]
    fn lubys_sequence_begins_as_published() {
        let published = [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1];
        assert!((1..=16).map(luby).eq(published));
    }
}
