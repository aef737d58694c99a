//! Reads one heuristic as a user writes it: under `[define]`, or in a file of its own.

use std::path::Path;

use super::hand_in::{self, Tidied};
use super::{NamedHeuristic, first_reading};
use crate::expression;
use crate::input::diagnostic::{Diagnostic, fold_name, span_in};
use crate::input::report::ReportSettings;
use crate::input::setting::{self, Entry, Setting, Settings};
use crate::kinds::tours::plan::keys::{KEYS, REPORT_KEYS};
use crate::lab::Definition;
use crate::tour::{Heuristic, Key, KeyNames, Prune, Restart, Table};

const HELP: &str = "a rule file holds keys, as in `corner, random`, or one `name = \"keys\"`";

/// The settings that may stand beside the one heuristic of a rule file.
const RULE_SETTINGS: [&str; 4] = ["closed", "prune", "restart", "tables"];

/// Reads the file that one student hands in: bare keys, a built-in name, one `name = "keys"`, or
/// an experiment that defines one heuristic.
pub fn read_rule(text: &str) -> Result<Heuristic, Diagnostic> {
    RuleReader::default().read_file(text)
}

/// Reads heuristics, using the tables, pruning and restarts of the settings around them.
#[derive(Clone, Debug, Default)]
pub struct RuleReader {
    /// The variables and tables.
    pub names: KeyNames,
    /// The defaults, for a heuristic that does not set its own pruning or restarts.
    prune: Prune,
    restart: Restart,
}

impl RuleReader {
    /// A copy of this reader, with the `prune`, `restart` and `[tables]` of `settings`. A table may
    /// be given as a file only if there is a `definition` to keep a copy of the file.
    pub(crate) fn under(
        &self,
        settings: &Settings,
        mut definition: Option<&mut Definition>,
    ) -> Result<Self, Diagnostic> {
        let prune = settings.read("prune", read_prune)?;
        let restart = settings.read("restart", |restart| {
            restart.parse(|text| Restart::parse(text, &self.names))
        })?;
        let mut reader = self.with_strategy(prune, restart);
        reader.names.is_first_reading |= definition
            .as_ref()
            .is_some_and(|stored| stored.is_first_reading);
        if let Some(tables) = settings.read("tables", Setting::table)? {
            for entry in tables.entries() {
                let table = read_table(
                    entry,
                    definition.as_deref_mut(),
                    reader.names.is_first_reading,
                )?;
                reader
                    .names
                    .add_table(table)
                    .map_err(|why| why.at(entry.key_span.clone()))?;
            }
        }
        Ok(reader)
    }

    fn with_strategy(&self, prune: Option<Prune>, restart: Option<Restart>) -> Self {
        Self {
            names: self.names.clone(),
            prune: prune.unwrap_or(self.prune),
            restart: restart.unwrap_or(self.restart),
        }
    }

    /// Gives `heuristic` the default pruning and restarts.
    pub(crate) fn with_defaults(&self, heuristic: Heuristic) -> Heuristic {
        heuristic.with_prune(self.prune).with_restart(self.restart)
    }

    /// Reads `"degree, corner"`, or `["degree", "corner"]`, or a table that has either as `keys`.
    ///
    /// The keys may name a heuristic that is built in, or one of the `earlier` ones.
    pub(crate) fn read(
        &self,
        value: Setting,
        earlier: &[NamedHeuristic],
    ) -> Result<Heuristic, Diagnostic> {
        if !value.is_table() {
            return self.read_keys_after(value, earlier);
        }
        let table = value.table()?;
        if let Some(closed) = table.get("closed") {
            let message = "`closed` is a setting of the experiment, not of one heuristic";
            let help = "move it to the top of the experiment";
            return Err(closed.blame(Diagnostic::new(message).help(help)));
        }
        table.allow_only(&["keys", "prune", "restart"])?;
        let keys = table.require("keys", "\"corner, random\"")?;
        let heuristic = self.read_keys_after(keys, earlier)?;
        let reader = self.with_strategy(Some(heuristic.prune()), Some(heuristic.restart()));
        Ok(reader.under(&table, None)?.with_defaults(heuristic))
    }

    /// Reads keys that may name `earlier` heuristics. If the keys are only such a name, the result
    /// also has the pruning and restarts of that heuristic.
    fn read_keys_after(
        &self,
        keys: Setting,
        earlier: &[NamedHeuristic],
    ) -> Result<Heuristic, Diagnostic> {
        // A variable or a built-in heuristic wins over an earlier heuristic of the same name.
        if let Ok(heuristic) = self.read_keys(keys) {
            return Ok(heuristic);
        }
        let mut reader = self.clone();
        for NamedHeuristic { name, heuristic } in earlier {
            if keys.text() == Ok(name) {
                return Ok(heuristic.clone());
            }
            if !heuristic.has_own_orders() {
                reader.names.add_heuristic(name, heuristic.keys());
            }
        }
        reader.read_keys(keys)
    }

    fn read_keys(&self, value: Setting) -> Result<Heuristic, Diagnostic> {
        if !value.is_list() {
            return Ok(self.with_defaults(value.parse(|text| Heuristic::parse(text, &self.names))?));
        }
        let mut keys = Vec::new();
        for item in value.list()? {
            keys.extend(item.parse(|text| expression::parse_list(text, &self.names))?);
        }
        self.join(keys).map_err(|why| value.blame(why))
    }

    /// Joins keys that were read in parts. They are parsed again as one text, so that the limit on
    /// the length of a heuristic applies to the whole.
    fn join(&self, parts: Vec<Key>) -> Result<Heuristic, Diagnostic> {
        let whole = Heuristic::new(parts).to_string();
        let keys = expression::parse_list(&whole, &self.names)
            .map_err(|why| Diagnostic::new(why.message()))?;
        Ok(self.with_defaults(Heuristic::new(keys)))
    }

    /// As [`read_rule`].
    pub fn read_file(&self, text: &str) -> Result<Heuristic, Diagnostic> {
        // A text in quotes may hold anything, so a file that is valid TOML is not tidied.
        let is_toml = setting::parse(text).is_ok_and(|document| {
            document
                .get_ref()
                .as_table()
                .is_some_and(|table| !table.is_empty())
        });
        let heuristic = if is_toml && text.contains(['"', '\'']) {
            self.read_settings(text)?
        } else {
            let tidy = if self.names.is_first_reading {
                first_reading::tidy
            } else {
                hand_in::tidy
            };
            let tidied = tidy(text, &self.names)?;
            let reader = self.with_strategy(tidied.prune, tidied.restart);
            reader.read_tidied(&tidied)?
        };
        refuse_own_orders(&heuristic)?;
        Ok(heuristic)
    }

    /// The error for the hand-in at `path`, if its extension is that of a formatted document.
    pub fn refuse_document(path: &str) -> Option<Diagnostic> {
        let extension = Path::new(path).extension()?.to_ascii_lowercase();
        let is_document =
            ["doc", "docx", "odt", "pages", "pdf", "rtf"].contains(&extension.to_str()?);
        is_document.then(|| hand_in::not_plain_text().in_text(path, ""))
    }

    fn read_tidied(&self, tidied: &Tidied) -> Result<Heuristic, Diagnostic> {
        let text = &tidied.text;
        if text.trim().is_empty() {
            return Err(
                Diagnostic::new("the rule has no keys; text after `#` is a comment").help(HELP),
            );
        }
        if text.contains(['"', '\'']) {
            return self.read_settings(text);
        }
        if !tidied.has_tie_break && !hand_in::code_lines(text).all(hand_in::is_one_key) {
            let keys = expression::parse_list(text, &self.names)?;
            return Ok(self.with_defaults(Heuristic::new(keys)));
        }
        let allows_names = !self.names.is_first_reading || hand_in::code_lines(text).count() == 1;
        let mut keys = Vec::new();
        for line in hand_in::code_lines(text) {
            let read = self.read_line(line, allows_names);
            keys.extend(read.map_err(|why| why.within(line, text, span_in(text, line)))?);
        }
        self.join(keys)
    }

    /// The keys on `line`. With `allows_names`, the line may instead name a built-in heuristic.
    fn read_line(&self, line: &str, allows_names: bool) -> Result<Vec<Key>, Diagnostic> {
        let Some(built_in) = self.names.built_in(line).filter(|_| allows_names) else {
            return expression::parse_list(line, &self.names);
        };
        let built_in = Heuristic::from(built_in);
        refuse_own_orders(&built_in)?;
        Ok(built_in.keys().to_vec())
    }

    /// Reads a rule file that is written in TOML.
    fn read_settings(&self, text: &str) -> Result<Heuristic, Diagnostic> {
        let document = setting::parse(text).map_err(|diagnostic| diagnostic.help(HELP))?;
        let settings = Settings::of_document(&document, text)?;
        let reader = self.under(&settings, None)?;
        let defined = match settings.read("define", Setting::table)? {
            Some(defined) => {
                check_experiment(&settings, &defined)?;
                defined
            }
            None => RULE_SETTINGS.into_iter().fold(settings, Settings::without),
        };
        match defined.entries() {
            [only] => reader.read(only.value, &[]),
            [] => Err(Diagnostic::new("the file defines no heuristic").help(HELP)),
            [_, second, ..] => Err(Diagnostic::new("the file must define one heuristic only")
                .at(second.key_span.clone())
                .help(HELP)),
        }
    }
}

fn refuse_own_orders(heuristic: &Heuristic) -> Result<(), Diagnostic> {
    if heuristic.has_own_orders() {
        return Err(Diagnostic::new("this heuristic is not a list of keys").help(HELP));
    }
    Ok(())
}

/// Checks a hand-in that is a whole experiment. It is refused if the student may have meant another
/// rule than the one under `[define]`.
fn check_experiment(settings: &Settings, defined: &Settings) -> Result<(), Diagnostic> {
    let help = |why: Diagnostic| {
        why.help("write your rule under `[define]`, and remove the rule that is there")
    };
    settings.allow_only(&KEYS).map_err(help)?;
    ReportSettings::read(settings, &KEYS, &REPORT_KEYS, |_| Ok(String::new())).map_err(help)?;
    if let ([only], Some(list)) = (defined.entries(), settings.get("heuristics")) {
        let names_rule = |item: &Setting| item.text().map(fold_name) == Ok(fold_name(only.key));
        if !list.list()?.iter().any(names_rule) {
            let message = format!(
                "this list does not include `{}`, the rule that the file defines",
                only.key
            );
            return Err(list.blame(Diagnostic::new(message)));
        }
    }
    Ok(())
}

fn read_prune(setting: Setting) -> Result<Prune, Diagnostic> {
    let mut prune = Prune::NONE;
    if !setting.is_empty_list() {
        for test in setting.list()? {
            prune = prune.and(test.parse(str::parse)?);
        }
    }
    Ok(prune)
}

/// Reads a list of rows, a text with a line for each row, or the path of a file with such a text.
fn read_table(
    entry: &Entry,
    definition: Option<&mut Definition>,
    is_first_reading: bool,
) -> Result<Table, Diagnostic> {
    let value = entry.value;
    if value.is_list() {
        let mut rows = Vec::new();
        for row in value.list()? {
            let mut numbers = Vec::new();
            for cell in row.list()? {
                numbers.push(
                    cell.number(f64::MIN..=f64::MAX)
                        .map_err(|_| cell.expected("a number"))?,
                );
            }
            rows.push(numbers);
        }
        return Table::new(entry.key, &rows).map_err(|why| value.blame(why));
    }
    let read = if is_first_reading {
        first_reading::table
    } else {
        Table::parse
    };
    let parse = |text: &str| read(entry.key, text);
    let text = value.text()?;
    let is_inline = text.contains('\n') || !text.contains(char::is_alphabetic);
    match definition {
        _ if is_inline => value.parse(parse),
        Some(definition) => definition
            .parse_file(text, parse)
            .map_err(|why| value.blame(why)),
        None => Err(value.blame(
            Diagnostic::new("a rule file cannot name other files")
                .help("write the table here, as `[[2, 3], [3, 2]]`"),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_read_however_it_is_handed_in() {
        for text in [
            "# It's mine\r\ndegree,\r\n-centre\r\n",
            "Roth # from the lecture",
            "mine = 'degree, -centre'",
            "boards = 8\n[define]\nmine = ['degree', '-centre']\n[report]\nauthor = 'O’Neil'",
            "Name: Ada O'Neil\nStudent number: 1815\nSection: B\n\ndegree, -centre",
            "Name: Edge\nRule: degree, -centre",
            "// Ada's\ndegree, // fewest moves\n-centre // then the rim",
            "degree\n-centre\n",
            "Key 1: degree\nKey 2: –centre\n",
            "mine = “degree, -centre”",
            "Name: Ada\nmine = ‘degree, -centre’ // mine",
            "\"degree, -centre\"",
            "mine = degree, -centre",
            "degree, -\ncentre",
            "Sort by: degree\nTies: -centre",
            "Written by: Ada\nRule: degree\nBreak ties by: -centre",
            "Student #: s1815\nStudent rule: degree\nThen by: -centre\nName: ada",
            "Strategy: Warnsdorff\nTie-break: -centre",
            "Rule:\ndegree\nTies:\n-centre",
            "degree # first: few moves\n-centre",
        ] {
            assert_eq!(read_rule(text).ok(), Heuristic::built_in("roth"), "{text}");
        }
    }

    #[test]
    fn a_rule_file_may_prune_restart_and_hold_a_table() {
        for text in [
            "Prune: dead-ends\nmine = “t, random”\nRestart: 1000\ntables.t = '1 2'",
            "keys = 't, random'\nprune = 'dead-ends'\nrestart = 1e3\n[tables]\nt = [[1, 2]]",
            "mine = { keys = ['t', 'random'], prune = ['dead-ends'], restart = 1000 }\ntables.t = '1 2'",
            "restart = 1000\nprune = 'disconnected'\n[define.mine]\nkeys = 't, random'\nprune = 'Dead_Ends'\n[tables]\nt = [[1, 2]]",
        ] {
            let rule = read_rule(text).unwrap();
            assert_eq!(rule.to_string(), "t, random; prune dead-ends; restart 1000");
            assert!(rule.tables()[0].rows().eq([[1.0, 2.0]]));
        }
    }

    #[test]
    fn bare_keys_may_have_a_line_that_prunes() {
        for text in ["corner\nprune = 'dead-ends'", "Prune: dead-ends\ncorner"] {
            assert_eq!(
                read_rule(text).unwrap().to_string(),
                "corner; prune dead-ends"
            );
        }
    }

    #[test]
    fn a_rule_that_could_mean_two_things_is_refused() {
        for (text, said) in [
            ("degree\n- centre", "a new key"),
            ("edge, degree\n-centre", "a new key"),
            ("edge + 0,5 * corner", "decimal"),
            ("row // 2, col", "operator"),
            ("row // cols", "operator"),
            ("degree\nthen: the edge", "unknown name `the`"),
            ("Sort by: degre\nTies: corner", "unknown name `degre`"),
            ("Old rule: row\nNew rule: degree", "unclear whether"),
            ("degree, corner\nScore: 64", "unclear whether"),
            ("corner\nPrune: yes", "kind of pruning"),
            (
                "mine = 'edge'\n[define]\nmine = 'row'",
                "unknown key `mine`",
            ),
            (
                "[define]\nmine = 'row'\n[report]\nmine = 'edge'",
                "unknown key `mine`",
            ),
            (
                "heuristics = 'roth'\n[define]\nmine = 'row'",
                "does not include `mine`",
            ),
            ("Rule: degre,\nedge", "unknown name"),
            ("Rule: degre\nedge", "unclear whether"),
            ("Approach: degre\nThen: corner", "unknown name `degre`"),
            ("Approach: few exits\nThen: corner", "unknown name `few`"),
            ("Approach: Greedy\nThen: corner", "unclear whether"),
            ("Written by: Edge\nRule: degree", "unclear whether"),
            ("Written by: Edge\ndegree", "unclear whether"),
            ("Degree: Lowest\ncorner", "unclear whether"),
            ("Restarts: 1000\nrandom", "unclear whether"),
            ("restart: 10\nrandom\nrestart: 20", "set twice"),
            ("degree\nmine = corner", "unknown name"),
            ("edge = 0, degree", "expected an operator"),
            ("{\\rtf1\\ansi degree}", "plain text"),
            ("a = 'edge'\nb = 'corner'", "one heuristic only"),
            ("a = edge\nb = corner", "unknown name"),
            ("# nothing yet", "no keys"),
            ("squirrel-cull", "not a list of keys"),
        ] {
            assert!(
                read_rule(text).unwrap_err().message().contains(said),
                "{text}"
            );
        }
    }
}
