//! The names that keys may use: variables, tables, named numbers, and heuristics.

use std::sync::Arc;

use super::built_in::{BUILT_INS, BuiltIn};
use super::key::Key;
use super::table::Table;
use super::variable::{VARIABLES, Variable};
use crate::expression::{self, FUNCTIONS, Parser, Unary, Vocabulary};
use crate::input::diagnostic::{self, Diagnostic, fold_name};

/// The names that version 0.1.0 did not have. Users of that version could use them for tables or
/// numbers.
const LATER_NAMES: [&str; 3] = ["closes", "start_degree", "homing"];

/// The names that a key may use. By default they are the variables and the built-in heuristics.
#[derive(Clone, Debug, Default)]
pub struct KeyNames {
    tables: Vec<Arc<Table>>,
    numbers: Vec<(String, f64)>,
    /// The user's heuristics, each with its keys as text.
    heuristics: Vec<(String, String)>,
    /// Whether keys are read as version 0.1.0 read them, to report on its runs.
    pub(crate) is_first_reading: bool,
}

impl KeyNames {
    /// Lets keys read `table`. It hides any earlier table of the same name.
    pub fn add_table(&mut self, table: Table) -> Result<(), Diagnostic> {
        let name = table.name();
        if !self.is_free(name) {
            let help = "use letters, digits and `_`, and a name that has no meaning in a key yet";
            return Err(Diagnostic::new(format!("a table cannot be called `{name}`")).help(help));
        }
        self.tables.insert(0, Arc::new(table));
        Ok(())
    }

    /// These names, and some more that stand for `numbers`.
    #[must_use]
    pub fn with_numbers<'a>(&self, numbers: impl IntoIterator<Item = (&'a str, f64)>) -> Self {
        let mut names = self.clone();
        for (name, number) in numbers {
            names.numbers.push((name.to_owned(), number));
        }
        names
    }

    /// Lets `name` stand for these `keys`, in a list of keys.
    pub fn add_heuristic(&mut self, name: &str, keys: &[Key]) {
        let keys = Vec::from_iter(keys.iter().map(Key::to_string));
        self.heuristics.push((name.to_owned(), keys.join(", ")));
    }

    /// Whether `name` is a word that is no variable, function or operator.
    pub(crate) fn is_free(&self, name: &str) -> bool {
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let mut words = FUNCTIONS.iter().chain(&["and", "or", "not"]);
        is_word
            && self.variable(name).is_none()
            && !words.any(|word| word.eq_ignore_ascii_case(name))
    }

    /// Refuses `name` as the name of a number, if it already means something in a key.
    pub(crate) fn check_unused(&self, name: &str) -> Result<(), Diagnostic> {
        if expression::parse_list(name, self).is_ok() {
            let message = format!("`{name}` already means something in a key");
            return Err(Diagnostic::new(message).help("choose another name"));
        }
        Ok(())
    }

    /// The built-in heuristic of this `name`, in any letter case.
    pub fn built_in(&self, name: &str) -> Option<&'static BuiltIn> {
        let name = fold_name(name);
        let found = BUILT_INS.iter().find(|built_in| built_in.name == name);
        found.filter(|built_in| self.knows(built_in.name))
    }

    /// The number that `name` stands for.
    pub(super) fn number(&self, name: &str) -> Option<f64> {
        let mut numbers = self.numbers.iter();
        let found = numbers.find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, number)| *number)
    }

    /// The names that stand for numbers.
    pub(super) fn number_names(&self) -> impl Iterator<Item = &str> {
        self.numbers.iter().map(|(name, _)| name.as_str())
    }

    fn variable(&self, name: &str) -> Option<Variable> {
        let name = name.to_lowercase();
        let name = name.replace("center", "centre").replace("column", "col");
        let found = VARIABLES.iter().find(|declared| declared.name == name)?;
        self.knows(found.name).then(|| found.variable.clone())
    }

    fn knows(&self, name: &str) -> bool {
        !(self.is_first_reading && LATER_NAMES.contains(&name))
    }
}

impl Vocabulary for KeyNames {
    type Variable = Variable;

    fn names(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(self.number_names());
        names.extend(self.tables.iter().map(|table| table.name()));
        names.extend(VARIABLES.iter().map(|declared| declared.name));
        names.retain(|name| self.knows(name));
        names
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        if self.list_named(name).is_some() {
            let message = format!("`{name}` is a heuristic, and cannot be part of a key");
            return Diagnostic::new(message)
                .help(format!("put a comma after it, as in `{name}, corner`"));
        }
        let known = self.names().into_iter().chain(FUNCTIONS).collect();
        unknown_without_spoilers("name", name, known, is_spoiler)
    }

    fn resolve(&self, name: &str, _: &mut Parser) -> Result<Option<Key>, Diagnostic> {
        if let Some(number) = self.number(name) {
            let magnitude = Key::Number(number.abs());
            if number < 0.0 {
                // A negative number prints with a sign, and a sign binds less tightly than `^`.
                // With an explicit negation, the key prints with the brackets that it needs.
                return Ok(Some(Key::unary(Unary::Negate, magnitude)));
            }
            return Ok(Some(magnitude));
        }
        let is_named = |table: &&Arc<Table>| table.name().to_lowercase() == name.to_lowercase();
        let table = self.tables.iter().find(is_named).cloned();
        let found = table.map(Variable::Table).or_else(|| self.variable(name));
        Ok(found.map(Key::Variable))
    }

    fn list_named(&self, name: &str) -> Option<&str> {
        if self.is_first_reading {
            return None;
        }
        if let Some((_, keys)) = self.heuristics.iter().find(|(known, _)| known == name) {
            return Some(keys);
        }
        let built_in = self.built_in(name)?;
        (!built_in.own_orders).then_some(built_in.keys)
    }
}

/// Whether `name` is a *spoiler*: a variable that gives away Warnsdorff's rule. Students are meant
/// to discover that rule themselves.
pub(super) fn is_spoiler(name: &str) -> bool {
    use Variable::{Access, Degree, Least, Lookahead, StartDegree};
    let variable = KeyNames::default().variable(name);
    matches!(
        variable,
        Some(Degree | Lookahead | Least | Access | StartDegree)
    )
}

/// The error for an unknown `name`. It suggests a spoiler only if `name` is nearly that spoiler.
pub(super) fn unknown_without_spoilers(
    kind: &str,
    name: &str,
    mut known: Vec<&str>,
    is_spoiler: fn(&str) -> bool,
) -> Diagnostic {
    let typed = fold_name(name);
    let is_typo_of =
        |candidate: &str| strsim::osa_distance(&typed, candidate) <= candidate.len() / 6;
    known.retain(|candidate| !is_spoiler(candidate) || is_typo_of(candidate));
    let help = match diagnostic::nearest(name, &known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("you can use, among others: {}", known.join(", ")),
    };
    Diagnostic::new(format!("unknown {kind} `{name}`")).help(help)
}
