//! A template: a rule with parameters, such as `degree, a * row + col` with `a` from 0 to 1.
//!
//! A *point* gives each parameter a place from 0 to 1 within its range, and so stands for one rule.

use super::grammar;
use crate::expression;
use crate::input::diagnostic::Diagnostic;
use crate::input::setting::{Entry, Settings};
use crate::seed::Stream;
use crate::tour::{Heuristic, KeyNames};

const MAX_PARAMETERS: usize = 32;

/// The keys of a rule, in which some names stand for numbers that are to be tuned.
#[derive(Debug)]
pub struct Template {
    text: String,
    names: KeyNames,
    parameters: Vec<Parameter>,
}

#[derive(Debug)]
struct Parameter {
    name: String,
    low: f64,
    high: f64,
}

impl Template {
    /// Reads `rule` and `[parameters]`, if the file has either. Its top level allows `outer_keys`.
    pub fn read(
        settings: &Settings,
        outer_keys: &[&str],
        names: KeyNames,
    ) -> Result<Option<Self>, Diagnostic> {
        if settings.get("rule").is_none() && settings.get("parameters").is_none() {
            return Ok(None);
        }
        let table = settings.require("parameters", "{ a = [0, 1] }")?;
        let parameter_settings = table.table()?;
        parameter_settings.refuse_strays("[parameters]", outer_keys)?;
        let entries = parameter_settings.entries();
        if !(1..=MAX_PARAMETERS).contains(&entries.len()) {
            return Err(table.expected(&format!("from 1 to {MAX_PARAMETERS} parameters")));
        }
        let rule = settings.require("rule", "\"degree, a * row + col\"")?;
        let text = rule.text()?.to_owned();
        let mut parameters = Vec::new();
        for entry in entries {
            parameters.push(Parameter::read(entry, &names)?);
        }
        let template = Self {
            text,
            names,
            parameters,
        };

        // An exponent must be a whole number, so it cannot be a parameter. A parameter may happen
        // to be whole at one of these two places, but not at both.
        for place in [0.5, 0.513] {
            let names = template.names_at(&[place; MAX_PARAMETERS]);
            rule.parse(|text| expression::parse_list(text, &names))?;
        }
        // If the rule can be parsed without some parameter, it does not use that parameter.
        for (index, entry) in entries.iter().enumerate() {
            let mut others = template.values_at(&[0.5; MAX_PARAMETERS]);
            others.remove(index);
            let names = template.names.with_numbers(others);
            if expression::parse_list(&template.text, &names).is_ok() {
                let message = format!("the rule does not use `{}`", entry.key);
                return Err(Diagnostic::new(message).at(entry.key_span.clone()));
            }
        }
        Ok(Some(template))
    }

    /// The rule as the user wrote it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The rule at `point`, if it is a valid rule.
    pub fn at(&self, point: &[f64]) -> Option<Heuristic> {
        let keys = expression::parse_list(&self.text, &self.names_at(point));
        grammar::typeable_rule(keys.ok()?)
    }

    fn names_at(&self, point: &[f64]) -> KeyNames {
        self.names.with_numbers(self.values_at(point))
    }

    fn values_at(&self, point: &[f64]) -> Vec<(&str, f64)> {
        let mut values = Vec::new();
        for (parameter, &place) in self.parameters.iter().zip(point) {
            values.push((parameter.name.as_str(), parameter.value(place)));
        }
        values
    }

    /// A uniformly random point.
    pub fn random_point(&self, stream: &mut Stream) -> Vec<f64> {
        self.parameters.iter().map(|_| stream.fraction()).collect()
    }

    /// A random point near `parent`. The steps shrink as the `elapsed` share of the search grows.
    pub fn near(&self, parent: &[f64], elapsed: f64, stream: &mut Stream) -> Vec<f64> {
        let reach = 0.5 * libm::pow(0.2, elapsed) * libm::exp2(-2.0 * stream.fraction());
        let mut point = Vec::new();
        for place in parent {
            let step = reach * (stream.fraction() - stream.fraction());
            // The best value often lies at an end of its range, so a step past an end stops there.
            point.push((place + step).clamp(0.0, 1.0));
        }
        point
    }
}

impl Parameter {
    fn read(entry: &Entry, names: &KeyNames) -> Result<Self, Diagnostic> {
        let name = entry.key.to_owned();
        names
            .check_unused(&name)
            .map_err(|why| why.at(entry.key_span.clone()))?;
        let mut ends = Vec::new();
        for end in entry.value.list()? {
            ends.push(end.number(-1e9..=1e9)?);
        }
        match ends[..] {
            [low, high] if low < high => Ok(Self { name, low, high }),
            _ => Err(entry
                .value
                .expected("two numbers, the smaller one first, such as [0, 0.5]")),
        }
    }

    /// The value at `place`, rounded to between a hundredth and a thousandth of the range.
    fn value(&self, place: f64) -> f64 {
        let width = self.high - self.low;
        let decimals = (2.0 - libm::floor(libm::log10(width))).max(0.0) as usize;
        let exact = self.low + place * width;
        let rounded: f64 = format!("{exact:.decimals$}").parse().unwrap_or(exact);
        // Adding 0 turns -0 into 0.
        rounded.clamp(self.low, self.high) + 0.0
    }
}
