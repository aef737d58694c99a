//! Reading heuristics: the game's vocabulary for the key language, and users' names.

use std::cell::{Cell, RefCell};
use std::str::FromStr;
use std::sync::Arc;

use super::formula::{AGGREGATES, Formula, Heuristic, Term, average};
use super::metric::METRICS;
use crate::expression::{self, Expression, Parser, Vocabulary};
use crate::input::diagnostic::{Diagnostic, fold_name};
use crate::input::setting::Settings;

/// The most heuristics that may be defined.
const MAX_DEFINITIONS: usize = 100;

/// The most numbers, variables and operations in a heuristic, with those that it names written out.
const MAX_SIZE: usize = 1_000;

/// Heuristics that a user has named. They may use each other, in any order.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    named: Vec<Heuristic>,
    /// While a table is being read, the names whose formulas are not read yet.
    pending: Vec<String>,
}

impl Definitions {
    /// Reads the table `[define]`.
    ///
    /// If a formula names a definition that is not read yet, that definition is read first. More
    /// such detours in a row than there are definitions left means that the definitions form a
    /// cycle.
    pub(crate) fn read(table: &Settings) -> Result<Self, Diagnostic> {
        let mut left: Vec<_> = table.entries().iter().collect();
        if let Some(extra) = left.get(MAX_DEFINITIONS) {
            let message = format!("the limit is {MAX_DEFINITIONS} definitions");
            return Err(extra.value.blame(Diagnostic::new(message)));
        }
        let mut definitions = Self::default();
        for entry in &left {
            let checked = definitions.check_name(entry.key);
            checked.map_err(|why| why.at(entry.key_span.clone()))?;
            definitions.pending.push(entry.key.to_owned());
        }
        let mut place = 0;
        let mut detours = 0;
        while !left.is_empty() {
            let entry = left[place];
            let vocabulary = HeuristicVocabulary::new(&definitions);
            let formula = entry
                .value
                .parse(|text| vocabulary.formula(Some(entry.key), text));
            match (formula, vocabulary.awaited.get()) {
                (Err(_), Some(awaited)) if detours < left.len() => {
                    place = awaited;
                    detours += 1;
                }
                (formula, _) => {
                    definitions.named.push(formula?);
                    definitions.pending.remove(place);
                    left.remove(place);
                    place = 0;
                    detours = 0;
                }
            }
        }
        Ok(definitions)
    }

    fn check_name(&self, name: &str) -> Result<(), Diagnostic> {
        let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) {
            let help = "begin with a letter, and use only letters, digits, `_` and `-`";
            return Err(Diagnostic::new(format!("`{name}` cannot name a heuristic")).help(help));
        }
        let built_in = Heuristic::ALL.map(|(name, _)| name);
        let pending = self.pending.iter().map(String::as_str);
        let mut taken = pending
            .chain(built_in)
            .chain(expression::FUNCTIONS)
            .chain(["pawns", "and", "or", "not"]);
        if taken.any(|taken| fold_name(taken) == fold_name(name)) {
            let diagnostic = Diagnostic::new(format!("the name `{name}` is taken"));
            return Err(diagnostic.help(format!("choose another, such as `my-{name}`")));
        }
        Ok(())
    }

    /// Reads the name of a heuristic, or a formula.
    pub fn heuristic(&self, text: &str) -> Result<Heuristic, Diagnostic> {
        match self.named(text) {
            Some(heuristic) => Ok(heuristic),
            None => HeuristicVocabulary::new(self).formula(None, text),
        }
    }

    /// The heuristic of this name, built in or defined.
    fn named(&self, name: &str) -> Option<Heuristic> {
        let name = fold_name(name);
        let built_in = Heuristic::ALL.map(|(_, heuristic)| heuristic);
        let mut all = built_in.iter().chain(&self.named);
        all.find(|known| fold_name(&known.to_string()) == name)
            .cloned()
    }
}

impl FromStr for Heuristic {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Definitions::default().heuristic(text)
    }
}

/// The vocabulary of a whole heuristic.
struct HeuristicVocabulary<'a> {
    definitions: &'a Definitions,
    /// The index of the pending name that stopped the reading, if any.
    awaited: Cell<Option<usize>>,
    /// The heuristics that were named.
    parts: RefCell<Vec<Heuristic>>,
}

impl<'a> HeuristicVocabulary<'a> {
    fn new(definitions: &'a Definitions) -> Self {
        Self {
            definitions,
            awaited: Cell::default(),
            parts: RefCell::default(),
        }
    }

    fn formula(&self, name: Option<&str>, text: &str) -> Result<Heuristic, Diagnostic> {
        let expression = expression::parse(text, self)?;
        if size(&expression) > MAX_SIZE {
            return Err(Diagnostic::new(format!(
                "this heuristic, with the heuristics that it uses, passes the limit of {MAX_SIZE} \
                 values and operations"
            )));
        }
        let lines = text.split(['\n', '\r']);
        let lines = lines.filter_map(|line| line.split('#').next());
        let words: Vec<&str> = lines.flat_map(str::split_whitespace).collect();
        let text = words.join(" ");
        let name = name.unwrap_or(&text).to_owned();
        Ok(Heuristic::Formula(Arc::new(Formula {
            name,
            text,
            parts: self.parts.take(),
            expression,
        })))
    }

    /// Reads a call of `average`, or of an aggregate such as `nearest`. Any other name gives
    /// `None`.
    fn call(&self, name: &str, parser: &mut Parser) -> Resolved {
        let function = name.to_lowercase();
        if function == "average" {
            return match <[_; 2]>::try_from(parser.arguments(name, self)?) {
                Ok([one, other]) => Ok(Some(average(one, other))),
                Err(_) => Err(Diagnostic::new("`average` takes two values")),
            };
        }
        let Some(&(_, aggregate)) = AGGREGATES.iter().find(|(known, _)| *known == function) else {
            return Ok(None);
        };
        match <[_; 1]>::try_from(parser.arguments(name, &METRICS)?) {
            Ok([distance]) => Ok(Some(Expression::Variable(Term::Over(aggregate, distance)))),
            Err(_) => Err(Diagnostic::new(format!("`{function}` takes one distance"))
                .help(format!("for example, write `{function}(leaps)`"))),
        }
    }
}

type Resolved = Result<Option<Expression<Term>>, Diagnostic>;

impl Vocabulary for HeuristicVocabulary<'_> {
    type Variable = Term;

    fn names(&self) -> Vec<&str> {
        let formulas = self.definitions.named.iter().filter_map(Heuristic::formula);
        let mut names = vec!["pawns", "nearest", "sum", "tree"];
        names.extend(Heuristic::ALL.map(|(name, _)| name));
        names.extend(formulas.map(|formula| formula.name.as_str()));
        names.extend(self.definitions.pending.iter().map(String::as_str));
        names
    }

    fn resolve(&self, name: &str, parser: &mut Parser) -> Resolved {
        if parser.has_arguments()
            && let Some(call) = self.call(name, parser)?
        {
            return Ok(Some(call));
        }
        if let Some(heuristic) = self.definitions.named(name) {
            let expression = heuristic.expression();
            self.parts.borrow_mut().push(heuristic);
            return Ok(Some(expression));
        }
        let folded = fold_name(name);
        let mut pending = self.definitions.pending.iter();
        if let Some(place) = pending.position(|known| fold_name(known) == folded) {
            self.awaited.set(Some(place));
            return Err(Diagnostic::new(format!(
                "`{name}` is defined in terms of itself"
            )));
        }
        if METRICS.iter().any(|(known, _)| *known == folded) {
            let help = format!(
                "say which pawns to measure to: `nearest({name})`, `farthest({name})`, `sum({name})` or `tree({name})`"
            );
            return Err(
                Diagnostic::new(format!("`{name}` is a distance, not a heuristic")).help(help),
            );
        }
        if AGGREGATES.iter().any(|(known, _)| *known == folded) {
            let help = format!("for example, write `{name}(leaps)` or `{name}(manhattan)`");
            return Err(Diagnostic::new(format!("`{name}` needs a distance")).help(help));
        }
        Ok((folded == "pawns").then_some(Expression::Variable(Term::Pawns)))
    }
}

fn size<V>(expression: &Expression<V>) -> usize {
    1 + expression.parts().iter().map(size).sum::<usize>()
}
