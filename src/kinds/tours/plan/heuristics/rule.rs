//! One heuristic as a user writes it: under `[define]`, or in a file of its own.

use crate::input::diagnostic::Diagnostic;
use crate::input::setting::{self, Setting, Settings};
use crate::tour::Heuristic;

const HELP: &str = "a rule file holds keys, as in `corner, random`, or one `name = \"keys\"`";

/// Reads the file that one student hands in: bare keys, a built-in name, one `name = "keys"`, or
/// an experiment that defines one heuristic.
pub fn read_rule(text: &str) -> Result<Heuristic, Diagnostic> {
    let lines = text.split(['\n', '\r']);
    let code: String = lines.filter_map(|line| line.split('#').next()).collect();
    let heuristic = match Heuristic::built_in(&code) {
        Some(built_in) => built_in,
        None if code.trim().is_empty() => {
            Err(Diagnostic::new("the file holds no keys").help(HELP))?
        }
        // Keys hold no quotes.
        None if code.contains(['"', '\'', '“']) => read_settings(text)?,
        None => Heuristic::from_keys(text)?,
    };
    match heuristic.has_own_orders() {
        true => Err(Diagnostic::new("this heuristic is not a list of keys").help(HELP)),
        false => Ok(heuristic),
    }
}

fn read_settings(text: &str) -> Result<Heuristic, Diagnostic> {
    let document = setting::parse(text).map_err(|diagnostic| diagnostic.help(HELP))?;
    let settings = Settings::of_document(&document, text)?;
    let defined = settings.read("define", Setting::table)?.unwrap_or(settings);
    match defined.entries() {
        [only] => read_keys(only.value),
        [] => Err(Diagnostic::new("the file defines no heuristic").help(HELP)),
        [_, second, ..] => Err(Diagnostic::new("the file must define one heuristic only")
            .at(second.key_span.clone())
            .help(HELP)),
    }
}

/// Reads a text of keys, or a list with a key in each text.
pub fn read_keys(value: Setting) -> Result<Heuristic, Diagnostic> {
    if !value.is_list() {
        return value.parse(str::parse);
    }
    let check = |key: Setting| key.parse(Heuristic::from_keys).map(|key| key.to_string());
    let keys: Vec<String> = value
        .list()?
        .into_iter()
        .map(check)
        .collect::<Result<_, _>>()?;
    Heuristic::from_keys(&keys.join(", ")).map_err(|why| value.blame(why))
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
            "boards = 8\n[define]\nmine = ['degree', '-centre']\n[report]\nauthor = ''",
        ] {
            assert_eq!(read_rule(text).ok(), Heuristic::built_in("roth"), "{text}");
        }
    }

    #[test]
    fn a_rule_that_could_mean_two_things_is_refused() {
        for (text, said) in [
            ("degree\n-centre", "a new key"),
            ("edge + 0,5 * corner", "decimal"),
            ("a = 'edge'\nb = 'corner'", "one heuristic only"),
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
