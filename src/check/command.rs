//! Builds the command for each run from the user's words and templates. No shell is involved.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::Path;

use crate::disk;
use crate::input::diagnostic::Diagnostic;
use crate::kinds::programs::{Examination, feedback};
use crate::lab::is_clutter;

/// The placeholder in a command that `--each` replaces with the path of each file.
const FILE: &str = "{file}";

/// A program to check.
pub struct Submission {
    pub name: String,
    /// Whether the submitted file is itself the command, as in `-- {file}`.
    ///
    /// If such a command cannot start, only this submission fails. If a shared command such as
    /// `python3` cannot start, the whole check stops.
    pub(super) is_its_own_command: bool,
    words: Vec<OsString>,
}

impl Submission {
    /// The single program that the command `words` starts.
    pub fn alone(words: &[String]) -> Result<Self, Diagnostic> {
        if words.iter().any(|word| word.contains(FILE)) {
            let message = "`{file}` stands for each file of a folder, but no folder is named";
            return Err(Diagnostic::new(message).help("add `--each FOLDER`"));
        }
        // The program is tour.py in `python3 tour.py fast`, and Tour in `java -cp out Tour`.
        let file = words[1..].iter().find(|word| Path::new(word).is_file());
        let word = match file {
            Some(file) => file,
            None if stem(Path::new(&words[0])) == "java" => &words[words.len() - 1],
            None => &words[0],
        };
        Ok(Self {
            name: stem(Path::new(word)),
            is_its_own_command: false,
            words: words.iter().map(OsString::from).collect(),
        })
    }

    /// A program for each file and subfolder of `folder`, whose path replaces `{file}` in `words`.
    pub fn each_in(folder: &Path, words: &[String]) -> Result<Vec<Self>, Diagnostic> {
        if !words.iter().any(|word| word.contains(FILE)) {
            let message = "with --each, the command must contain `{file}`";
            return Err(Diagnostic::new(message).help("write it as in `-- python3 \"{file}\"`"));
        }
        let paths = disk::files_in(folder, |_| true);
        let mut paths = paths.map_err(|error| Diagnostic::new(error.to_string()))?;
        paths.retain(|path| !is_clutter(path));
        if paths.is_empty() {
            let message = format!("there are no programs in {}", folder.display());
            return Err(Diagnostic::new(message));
        }
        let submissions = paths.iter().map(|path| Self {
            name: stem(path),
            is_its_own_command: words[0].contains(FILE),
            words: words.iter().map(|word| with_file(word, path)).collect(),
        });
        Ok(submissions.collect())
    }

    /// Adds a number to each name that is in use already, as in `warnsdorff (2)`.
    pub fn make_names_unique(submissions: &mut [Self], taken_names: &[String]) {
        // Each name becomes a file name, and most file systems ignore letter case.
        let file_name = |name: &String| feedback::file_stem(name).to_lowercase();
        let mut taken: HashSet<_> = taken_names.iter().map(file_name).collect();
        for submission in submissions {
            let plain_name = submission.name.clone();
            let mut number = 1;
            while !taken.insert(file_name(&submission.name)) {
                number += 1;
                submission.name = format!("{plain_name} ({number})");
            }
        }
    }
}

/// A file's name without its extension, or a folder's whole name.
fn stem(path: &Path) -> String {
    let name = if path.is_dir() {
        path.file_name()
    } else {
        path.file_stem()
    };
    name.unwrap_or(path.as_os_str()).display().to_string()
}

/// `word`, with `path` in place of each `{file}`.
fn with_file(word: &str, path: &Path) -> OsString {
    let parts = Vec::from_iter(word.split(FILE).map(OsStr::new));
    parts.join(path.as_os_str())
}

/// The templates for a program's arguments and standard input, such as `{rows} {cols}`.
pub struct Templates {
    arguments: String,
    input: Option<String>,
}

impl Templates {
    /// The user's templates, or else the defaults of `examination`, which must have a case.
    pub fn new(
        examination: &dyn Examination,
        command: &[String],
        arguments: Option<&str>,
        input: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let names = Vec::from_iter(examination.values(0).into_iter().map(|(name, _)| name));
        for template in arguments.into_iter().chain(input) {
            if let Some(unknown) = names_in(template).find(|name| !names.contains(name)) {
                return Err(Diagnostic::unknown("name in braces", unknown, names));
            }
        }
        for name in names {
            if command.contains(&format!("{{{name}}}")) {
                let message = format!("`{{{name}}}` is not replaced by its value after `--`");
                let help = format!("put it before `--`, as in `--args \"{{{name}}}\"`");
                return Err(Diagnostic::new(message).help(help));
            }
        }
        let input = input.or(examination.default_input());
        Ok(Self {
            arguments: arguments
                .unwrap_or(examination.default_arguments())
                .to_owned(),
            input: input.map(|template| template.replace("\\n", "\n")),
        })
    }

    /// Fills the templates with the `values` of one case, for a run of `submission`.
    pub(super) fn invocation(
        &self,
        submission: &Submission,
        values: &[(&str, String)],
    ) -> Invocation {
        let mut words = submission.words.clone();
        for template in self.arguments.split_whitespace() {
            words.push(filled(template, values).into());
        }
        let input = self
            .input
            .as_ref()
            .map(|template| filled(template, values).trim_end().to_owned() + "\n");
        Invocation { words, input }
    }
}

/// The placeholders in `template`: each word that stands alone between braces.
///
/// Other braces, such as those of JSON, are plain text.
fn names_in(template: &str) -> impl Iterator<Item = &str> {
    let after_braces = template.split('{').skip(1);
    let enclosed = after_braces.filter_map(|rest| Some(rest.split_once('}')?.0));
    enclosed.filter(|name| !name.is_empty() && name.chars().all(char::is_alphanumeric))
}

fn filled(template: &str, values: &[(&str, String)]) -> String {
    let mut text = template.to_owned();
    for (name, value) in values {
        text = text.replace(&format!("{{{name}}}"), value);
    }
    text
}

/// The command line and the input of one run.
pub struct Invocation {
    /// The program, and then its arguments.
    pub words: Vec<OsString>,
    /// Its standard input.
    pub input: Option<String>,
}

/// The command as a person would type it: for PowerShell on Windows, and for sh elsewhere.
impl fmt::Display for Invocation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(input) = &self.input {
            let lines = Vec::from_iter(input.lines().map(quoted));
            if cfg!(windows) {
                write!(out, "{} | ", lines.join(","))?;
            } else {
                write!(out, "printf '%s\\n' {} | ", lines.join(" "))?;
            }
        }
        let words = self
            .words
            .iter()
            .map(|word| quoted_if_needed(&word.to_string_lossy()));
        let command = Vec::from_iter(words).join(" ");
        if cfg!(windows) && command.starts_with('\'') {
            out.write_str("& ")?;
        }
        out.write_str(&command)
    }
}

/// `word`, in quotes if it needs them.
fn quoted_if_needed(word: &str) -> String {
    let punctuation = if cfg!(windows) { "-_./\\:" } else { "-_./:,+" };
    let is_plain = |character: char| character.is_alphanumeric() || punctuation.contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    quoted(word)
}

fn quoted(text: &str) -> String {
    if !cfg!(windows) {
        return format!("'{}'", text.replace('\'', r"'\''"));
    }
    // PowerShell treats curly quotes as straight quotes. A quote is escaped by doubling it.
    let mut text = text.to_owned();
    for quote in ["'", "‘", "’", "‚", "‛"] {
        text = text.replace(quote, &quote.repeat(2));
    }
    format!("'{text}'")
}
