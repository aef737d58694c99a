//! Reads `[vary]`, whose *parameters* are names that stand for several numbers in turn.
//!
//! With `w = [0, 0.5]`, the definition `mine = "degree + w * edge"` becomes two *variants*, called
//! `mine w=0` and `mine w=0.5`.

use super::MAX_HEURISTICS;
use crate::input::diagnostic::Diagnostic;
use crate::input::range::split_step;
use crate::input::setting::{Entry, Setting, Settings, distinct};
use crate::kinds::tours::plan::keys::KEYS;
use crate::tour::KeyNames;

/// The most names under `[vary]`.
const MAX_PARAMETERS: usize = 10;

/// The greatest absolute value of a parameter.
const LARGEST: f64 = 1e18;

const HELP: &str = "write a list such as `[0, 0.1, 0.5]`, or a range such as `\"0..1 step 0.1\"`";

/// One name under `[vary]`.
pub struct Parameter<'a> {
    pub entry: Entry<'a>,
    pub values: Vec<f64>,
}

/// One of the heuristics into which `[vary]` expands a definition.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// The name of the definition.
    pub rule: String,
    /// Each varied name that the definition uses, with its value here.
    pub values: Vec<(String, f64)>,
}

impl Variant {
    /// The name of the variant, such as `mine w=0.1`.
    pub fn name(&self) -> String {
        self.name_without("")
    }

    /// The name without the value of `parameter`. The variants on one line of a chart share it.
    pub fn name_without(&self, parameter: &str) -> String {
        let mut name = self.rule.clone();
        for (other, value) in self.values.iter().filter(|(other, _)| other != parameter) {
            name += &format!(" {other}={value}");
        }
        name
    }

    /// The value of `parameter`, if the definition uses that parameter.
    pub fn value(&self, parameter: &str) -> Option<f64> {
        let found = self.values.iter().find(|(name, _)| name == parameter);
        found.map(|(_, value)| *value)
    }

    /// A variant of `rule` for each way to choose the values of its `parameters`.
    pub(super) fn all(rule: &str, parameters: &[&Parameter]) -> Result<Vec<Self>, Diagnostic> {
        let mut variants = vec![Self {
            rule: rule.to_owned(),
            values: Vec::new(),
        }];
        for parameter in parameters {
            if variants.len() * parameter.values.len() > MAX_HEURISTICS {
                return Err(super::too_many());
            }
            let mut longer = Vec::new();
            for variant in &variants {
                for &value in &parameter.values {
                    let mut variant = variant.clone();
                    variant.values.push((parameter.entry.key.to_owned(), value));
                    longer.push(variant);
                }
            }
            variants = longer;
        }
        Ok(variants)
    }
}

/// Reads `[vary]`. A parameter may not have a name that already means something in a key.
pub fn read<'a>(
    settings: &Settings<'a>,
    names: &KeyNames,
) -> Result<Vec<Parameter<'a>>, Diagnostic> {
    let Some(setting) = settings.get("vary") else {
        return Ok(Vec::new());
    };
    let table = setting.table()?;
    table.refuse_strays("[vary]", &KEYS)?;
    if table.entries().len() > MAX_PARAMETERS {
        return Err(setting.expected(&format!("at most {MAX_PARAMETERS} names")));
    }
    let mut names = names.with_numbers([("squares", 0.0)]);
    let mut parameters = Vec::new();
    for entry in table.entries() {
        let place = |why: Diagnostic| why.at(entry.key_span.clone());
        names.check_unused(entry.key).map_err(place)?;
        if !names.is_free(entry.key) {
            let refusal = Diagnostic::new(format!("a number cannot be called `{}`", entry.key));
            return Err(place(refusal.help("use letters, digits and `_`")));
        }
        names = names.with_numbers([(entry.key, 0.0)]);
        parameters.push(Parameter {
            entry: entry.clone(),
            values: read_values(entry.value)?,
        });
    }
    Ok(parameters)
}

fn read_values(list: Setting) -> Result<Vec<f64>, Diagnostic> {
    let mut values = Vec::new();
    for item in list.list()? {
        if item.text()?.contains("..") {
            values.extend(item.parse(parse_range)?);
        } else {
            let number = item.number(-LARGEST..=LARGEST);
            values.push(number.map_err(|_| item.expected("a number up to 1e18").help(HELP))?);
        }
        if values.len() > MAX_HEURISTICS {
            return Err(item.blame(super::too_many()));
        }
    }
    // Adding 0 turns -0 into 0.
    let bits = values.iter().map(|value| (value + 0.0).to_bits());
    Ok(distinct(bits.collect())
        .into_iter()
        .map(f64::from_bits)
        .collect())
}

/// Reads a range such as `0..1 step 0.1`. Each value is the number that a person would type.
fn parse_range(text: &str) -> Result<Vec<f64>, Diagnostic> {
    let number = |word: &str| match word.trim().replace('_', "").parse::<f64>() {
        Ok(number) if number.abs() <= LARGEST => Ok(number),
        _ => Err(Diagnostic::new(format!("`{}` is not a number", word.trim())).help(HELP)),
    };
    let (ends, step) = split_step(text);
    let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
    if last.starts_with('.') {
        return Err(Diagnostic::new("a range has two dots, and no more").help(HELP));
    }
    let first = number(first)?;
    let last = number(last.trim_start_matches('='))?;
    let step = number(step)?;
    if step <= 0.0 || last < first {
        let message = "a range must begin with its smaller number, and have a step above 0";
        return Err(Diagnostic::new(message).help(HELP));
    }
    let decimals = |number: f64| number.to_string().split('.').nth(1).map_or(0, str::len);
    let decimals = decimals(first).max(decimals(step));
    let mut values = Vec::new();
    for index in 0..=MAX_HEURISTICS {
        // Rounding to the decimals of the input turns 0.30000000000000004 into 0.3.
        match number(&format!("{:.decimals$}", first + index as f64 * step)) {
            Ok(value) if value <= last => values.push(value),
            _ => return Ok(values),
        }
    }
    Err(super::too_many())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_gives_the_numbers_that_a_person_would_type() {
        assert_eq!(
            parse_range("0..0.3 step 0.1").unwrap(),
            [0.0, 0.1, 0.2, 0.3]
        );
        assert_eq!(
            parse_range("-0.15 .. 0.5 STEP 0.3").unwrap(),
            [-0.15, 0.15, 0.45]
        );
        assert_eq!(parse_range("1..3").unwrap(), [1.0, 2.0, 3.0]);
        for bad in [
            "1..0",
            "0..1 step 0",
            "0..1 step 0,5",
            "0..1 step 1e-9",
            "0...5",
            "a..b",
        ] {
            assert!(parse_range(bad).is_err(), "{bad}");
        }
    }
}
