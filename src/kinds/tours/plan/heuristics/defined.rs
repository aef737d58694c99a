//! Reads the heuristics under `[define]`. A definition that uses a name from `[vary]` becomes one
//! heuristic for each value of that name.

use super::NamedHeuristic;
use super::rule::RuleReader;
use super::vary::{self, Parameter, Variant};
use crate::input::diagnostic::Diagnostic;
use crate::input::setting::{Entry, Setting, Settings};
use crate::kinds::tours::plan::keys::KEYS;

/// Top-level keys that are also allowed as names of heuristics.
const FREE_NAMES: [&str; 7] = [
    "closed", "prune", "restart", "tables", "engine", "hand_ins", "vary",
];

/// The contents of `[define]` and `[vary]`.
pub struct Defined<'a, 'r> {
    reader: &'r RuleReader,
    entries: Vec<Entry<'a>>,
    parameters: Vec<Parameter<'a>>,
    /// For each definition, the indices of the parameters that it uses.
    uses: Vec<Vec<usize>>,
    /// Each definition, with the first value of every parameter.
    pub heuristics: Vec<NamedHeuristic>,
}

impl<'a, 'r> Defined<'a, 'r> {
    pub fn read(settings: &Settings<'a>, reader: &'r RuleReader) -> Result<Self, Diagnostic> {
        let entries = read_entries(settings, reader)?;
        let mut defined = Self {
            reader,
            uses: vec![Vec::new(); entries.len()],
            entries,
            parameters: vary::read(settings, &reader.names)?,
            heuristics: Vec::new(),
        };
        defined.heuristics = defined
            .read_with(defined.first_values(), defined.entries.len())
            .into_iter()
            .collect::<Result<_, _>>()?;
        // A definition uses a parameter if it cannot be read without that parameter.
        for (index, parameter) in defined.parameters.iter().enumerate() {
            let mut others = defined.first_values();
            others.remove(index);
            let results = defined.read_with(others, defined.entries.len());
            if results.iter().all(Result::is_ok) {
                let Entry { key, key_span, .. } = &parameter.entry;
                let message = format!("no heuristic under `[define]` uses `{key}`");
                return Err(Diagnostic::new(message).at(key_span.clone()));
            }
            for (uses, result) in defined.uses.iter_mut().zip(results) {
                if result.is_err() {
                    uses.push(index);
                }
            }
        }
        Ok(defined)
    }

    /// Whether there is a definition with this `index`, and it uses a varied name.
    pub fn is_varied(&self, index: usize) -> bool {
        self.uses.get(index).is_some_and(|uses| !uses.is_empty())
    }

    /// The heuristics into which the definition with this `index` expands.
    pub fn variants(&self, index: usize) -> Result<Vec<(Variant, NamedHeuristic)>, Diagnostic> {
        let entry = &self.entries[index];
        let used = Vec::from_iter(
            self.uses[index]
                .iter()
                .map(|&parameter| &self.parameters[parameter]),
        );
        let mut variants = Vec::new();
        for variant in Variant::all(entry.key, &used).map_err(|why| entry.value.blame(why))? {
            let mut values = self.first_values();
            for (name, value) in &mut values {
                *value = variant.value(name).unwrap_or(*value);
            }
            let mut named = self.read_with(values, index + 1).swap_remove(index)?;
            named.name = variant.name();
            variants.push((variant, named));
        }
        Ok(variants)
    }

    /// The name of each parameter, with its first value.
    fn first_values(&self) -> Vec<(&'a str, f64)> {
        self.parameters
            .iter()
            .map(|parameter| (parameter.entry.key, parameter.values[0]))
            .collect()
    }

    /// Reads the first `count` definitions, with these `values` for the parameters.
    fn read_with(
        &self,
        values: Vec<(&str, f64)>,
        count: usize,
    ) -> Vec<Result<NamedHeuristic, Diagnostic>> {
        let mut reader = self.reader.clone();
        reader.names = reader.names.with_numbers(values);
        let mut earlier = Vec::new();
        let mut all = Vec::new();
        for entry in &self.entries[..count] {
            let named = reader
                .read(entry.value, &earlier)
                .map(|heuristic| NamedHeuristic {
                    name: entry.key.to_owned(),
                    heuristic,
                });
            earlier.extend(named.clone());
            all.push(named);
        }
        all
    }
}

fn read_entries<'a>(
    settings: &Settings<'a>,
    reader: &RuleReader,
) -> Result<Vec<Entry<'a>>, Diagnostic> {
    let Some(table) = settings.read("define", Setting::table)? else {
        return Ok(Vec::new());
    };
    // A top-level key under `[define]` is usually a setting in the wrong place. But a heuristic may
    // be called `closed` or `restart`, if its value reads as a rule.
    let mut stray_keys = KEYS.to_vec();
    stray_keys.retain(|key| {
        !FREE_NAMES.contains(key)
            || table
                .get(key)
                .is_some_and(|value| reader.read(value, &[]).is_err())
    });
    table.refuse_strays("[define]", &stray_keys)?;
    for entry in table.entries() {
        if reader.names.built_in(entry.key).is_some() {
            let taken = Diagnostic::new(format!("`{}` is a built-in heuristic", entry.key));
            return Err(taken
                .help("give yours another name")
                .at(entry.key_span.clone()));
        }
    }
    Ok(table.entries().to_vec())
}
