//! Reads handed-in rules, under the settings of `[hand_ins]`.

use super::forbidden::Forbidden;
use super::form::{Columns, Form};
use super::rule::RuleReader;
use crate::input::diagnostic::Diagnostic;
use crate::input::setting::{Setting, Settings};
use crate::kinds::tours::plan::keys::KEYS;
use crate::lab::Definition;
use crate::tour::Heuristic;

/// Reads the rules that come from files, folders and forms.
pub struct HandInReader<'a> {
    rules: &'a RuleReader,
    forbidden: Vec<Forbidden>,
    columns: Columns,
}

impl<'a> HandInReader<'a> {
    pub fn new(settings: &Settings, rules: &'a RuleReader) -> Result<Self, Diagnostic> {
        let mut reader = Self {
            rules,
            forbidden: Vec::new(),
            columns: Columns::default(),
        };
        let Some(table) = settings.read("hand_ins", Setting::table)? else {
            return Ok(reader);
        };
        table.refuse_strays("[hand_ins]", &KEYS)?;
        table.allow_only(&["forbid", "name_column", "rule_column"])?;
        if let Some(list) = table.get("forbid").filter(|list| !list.is_empty_list()) {
            for item in list.list()? {
                reader
                    .forbidden
                    .push(item.parse(|name| Forbidden::parse(name, rules))?);
            }
        }
        for heading in table
            .read("name_column", Setting::list)?
            .unwrap_or_default()
        {
            reader.columns.names.push(heading.text()?.to_owned());
        }
        reader.columns.rule = table.read("rule_column", Setting::text)?.map(str::to_owned);
        Ok(reader)
    }

    /// The rule in `text`, unless it uses something that is forbidden.
    pub fn read(&self, text: &str) -> Result<Heuristic, Diagnostic> {
        let rule = self.rules.read_file(text)?;
        for forbidden in &self.forbidden {
            forbidden.check(&rule, text, self.rules)?;
        }
        Ok(rule)
    }

    /// Reads the form at `path`. `definition` keeps a copy of only the names and the rules.
    pub fn read_form(&self, path: &str, definition: &mut Definition) -> Result<Form, Diagnostic> {
        let form =
            definition.parse_file(path, |text| Form::parse(text, &self.columns, self.rules))?;
        definition.files.insert(path.to_owned(), form.csv());
        Ok(form)
    }
}
