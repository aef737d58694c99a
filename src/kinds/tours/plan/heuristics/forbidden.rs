//! What an instructor forbids in the rules that are handed in: `forbid` under `[hand_ins]`.

use std::ops::Range;

use super::rule::RuleReader;
use crate::expression::{self, Vocabulary};
use crate::input::diagnostic::{Diagnostic, fold_name, span_in};
use crate::tour::{Heuristic, Key, Variable};

/// The search for the forbidden word in a file tests at most this many words.
const MOST_SUSPECTS: usize = 20;

/// One entry of `forbid`.
pub enum Forbidden {
    Variable(Variable),
    Prune,
    Restart,
}

impl Forbidden {
    /// Reads `prune`, `restart`, or the name of a variable or of one of the experiment's tables.
    pub fn parse(name: &str, reader: &RuleReader) -> Result<Self, Diagnostic> {
        match fold_name(name).as_str() {
            "prune" => return Ok(Self::Prune),
            "restart" => return Ok(Self::Restart),
            _ => {}
        }
        if let Ok(Key::Variable(variable)) = expression::parse(name, &reader.names) {
            return Ok(Self::Variable(variable));
        }
        let mut known = vec!["prune", "restart"];
        known.extend(reader.names.names());
        Err(Diagnostic::unknown("variable or setting", name, known))
    }

    /// Refuses a `rule` that uses the forbidden thing. `text` is the file that the rule came from.
    pub fn check(
        &self,
        rule: &Heuristic,
        text: &str,
        reader: &RuleReader,
    ) -> Result<(), Diagnostic> {
        if !self.is_used_by(rule, reader) {
            return Ok(());
        }
        let name = self.name();
        let refusal = Diagnostic::new(format!(
            "the rule uses `{name}`, which this experiment forbids"
        ));
        Err(match self.place(rule, text, reader) {
            Some(span) => refusal.at(span),
            None => refusal,
        })
    }

    fn name(&self) -> String {
        match self {
            Self::Variable(variable) => variable.to_string(),
            Self::Prune => "prune".to_owned(),
            Self::Restart => "restart".to_owned(),
        }
    }

    /// Pruning and restarts count only if they differ from the experiment's defaults.
    fn is_used_by(&self, rule: &Heuristic, reader: &RuleReader) -> bool {
        let plain = reader.with_defaults(rule.clone());
        match self {
            Self::Variable(variable) => rule.keys().iter().any(|key| key.uses(variable)),
            Self::Prune => rule.prune() != plain.prune(),
            Self::Restart => rule.restart() != plain.restart(),
        }
    }

    /// The span of the first word of `text` that uses the forbidden thing.
    ///
    /// A word in a comment or a heading does not count. To tell, the word is replaced by `0` and the
    /// file is read again: if the rule stays the same, the word was not part of it.
    fn place(&self, rule: &Heuristic, text: &str, reader: &RuleReader) -> Option<Range<usize>> {
        text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
            .map(|word| word.trim_matches('-'))
            .filter(|word| self.is_named_by(word, reader))
            .take(MOST_SUSPECTS)
            .map(|word| span_in(text, word))
            .find(|span| {
                let without = format!("{}0{}", &text[..span.start], &text[span.end..]);
                reader.read_file(&without).as_ref() != Ok(rule)
            })
    }

    fn is_named_by(&self, word: &str, reader: &RuleReader) -> bool {
        match self {
            Self::Variable(_) => Heuristic::parse(word, &reader.names)
                .is_ok_and(|rule| self.is_used_by(&rule, reader)),
            Self::Prune | Self::Restart => fold_name(word) == self.name(),
        }
    }
}
