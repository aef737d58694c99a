//! Reads the `heuristics` of an experiment.
//!
//! An item of that list names a built-in heuristic, a definition under `[define]`, a rule file, a
//! folder of rule files, or the CSV file of a form. A *hand-in* is a student's rule from a folder or
//! a form. A broken hand-in is only rejected, and does not stop the experiment.

mod defined;
mod first_reading;
mod forbidden;
mod form;
mod hand_in;
mod hand_in_reader;
mod rule;
mod vary;

pub use rule::{RuleReader, read_rule};
pub use vary::Variant;

use crate::input::diagnostic::{self, Diagnostic};
use crate::input::setting::{Setting, Settings};
use crate::lab::{Definition, Rejected};
use crate::tour::{BUILT_INS, Heuristic};
use defined::Defined;
use form::Form;
use hand_in_reader::HandInReader;

/// The most heuristics in an experiment.
const MAX_HEURISTICS: usize = 1_000;

/// A heuristic, and what the experiment calls it.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedHeuristic {
    /// The name, which may be any text.
    pub name: String,
    /// The keys, pruning and restarts.
    pub heuristic: Heuristic,
}

/// The heuristics of an experiment, and what else reading them found.
#[derive(Default)]
pub struct HeuristicList<'a> {
    pub heuristics: Vec<NamedHeuristic>,
    /// For each heuristic, the item of `heuristics` that names it.
    pub places: Vec<Setting<'a>>,
    /// The hand-ins that are broken.
    pub rejected: Vec<Rejected>,
    /// Every name that means a heuristic in this file, listed or not.
    pub known_names: Vec<String>,
    /// The names of the heuristics that come from a folder or a form.
    pub handed_in: Vec<String>,
    /// The names under `[define]` that the list lacks.
    pub unused: Vec<String>,
    /// The heuristics that `[vary]` has made.
    pub variants: Vec<Variant>,
}

pub fn read<'a>(
    settings: &Settings<'a>,
    definition: &mut Definition,
) -> Result<HeuristicList<'a>, Diagnostic> {
    let reader = RuleReader::default().under(settings, Some(definition))?;
    let hand_ins = HandInReader::new(settings, &reader)?;
    let defined = Defined::read(settings, &reader)?;
    let mut known = defined.heuristics.clone();
    for built_in in &BUILT_INS {
        // The files of version 0.1.0 are read without the built-in heuristics that it lacked.
        if let Some(built_in) = reader.names.built_in(built_in.name) {
            known.push(NamedHeuristic {
                name: built_in.name.to_owned(),
                heuristic: reader.with_defaults(built_in.into()),
            });
        }
    }
    let mut list = HeuristicList {
        known_names: known.iter().map(|named| named.name.clone()).collect(),
        ..HeuristicList::default()
    };

    let items = settings.require("heuristics", "[\"corner-distance\", \"random\"]")?;
    for item in items.list()? {
        let name = item.text()?;
        if list.places.iter().any(|place| place.text() == Ok(name)) {
            continue;
        }
        let blame = |why| item.blame(why);
        match find(name, &list.known_names[..known.len()]) {
            Some(index) if defined.is_varied(index) => {
                for (variant, named) in defined.variants(index)? {
                    list.add_variant(variant, named, item).map_err(blame)?;
                }
            }
            Some(index) => list.add(known[index].clone(), item).map_err(blame)?,
            None => list
                .add_path(name, item, &hand_ins, definition)
                .map_err(blame)?,
        }
        if list.heuristics.len() > MAX_HEURISTICS {
            return Err(blame(too_many()));
        }
    }
    list.check_any_left()?;
    for NamedHeuristic { name, .. } in defined.heuristics {
        let is_run = list.heuristics.iter().any(|named| named.name == name)
            || list.variants.iter().any(|variant| variant.rule == name);
        if !is_run {
            list.unused.push(name);
        }
    }
    Ok(list)
}

/// Whether `name` has one of the `extensions`, and is not a folder.
fn is_file(name: &str, extensions: &[&str], definition: &Definition) -> bool {
    let lower = name.to_lowercase();
    extensions.iter().any(|end| lower.ends_with(end)) && definition.list(name, 1).is_empty()
}

/// The index of `name` among `names`: exactly, or failing that in any letter case.
pub fn find(name: &str, names: &[String]) -> Option<usize> {
    let folded = diagnostic::fold_name(name);
    names.iter().position(|known| known == name).or_else(|| {
        names
            .iter()
            .position(|known| diagnostic::fold_name(known) == folded)
    })
}

/// As [`find`], but an unknown name is an error. `kind` says what the name was meant to be.
pub fn require(kind: &str, name: &str, names: &[String]) -> Result<usize, Diagnostic> {
    find(name, names)
        .ok_or_else(|| Diagnostic::unknown(kind, name, names.iter().map(String::as_str)))
}

impl<'a> HeuristicList<'a> {
    /// Rejects the hand-ins that `check` refuses, so that they do not stop the other heuristics.
    pub fn reject_unfit(
        &mut self,
        check: impl Fn(&Heuristic) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut index = 0;
        while let Some(named) = self.heuristics.get(index) {
            if self.handed_in.contains(&named.name)
                && let Err(diagnostic) = check(&named.heuristic)
            {
                let name = self.heuristics.remove(index).name;
                let diagnostic = diagnostic.in_text(&name, "");
                self.places.remove(index);
                self.rejected.push(Rejected { name, diagnostic });
            } else {
                index += 1;
            }
        }
        self.check_any_left()
    }

    /// If every heuristic was rejected, reports the first of them.
    fn check_any_left(&self) -> Result<(), Diagnostic> {
        match self.rejected.first() {
            Some(first) if self.heuristics.is_empty() => Err(first.diagnostic.clone()),
            _ => Ok(()),
        }
    }

    fn add(&mut self, named: NamedHeuristic, place: Setting<'a>) -> Result<(), Diagnostic> {
        match self
            .heuristics
            .iter()
            .find(|other| other.name == named.name)
        {
            Some(other) if *other == named => {}
            Some(_) => {
                let message = format!("two different heuristics are called `{}`", named.name);
                return Err(Diagnostic::new(message).help("rename one of them"));
            }
            None => {
                self.heuristics.push(named);
                self.places.push(place);
            }
        }
        Ok(())
    }

    fn add_variant(
        &mut self,
        variant: Variant,
        named: NamedHeuristic,
        place: Setting<'a>,
    ) -> Result<(), Diagnostic> {
        if !self.variants.contains(&variant) {
            self.known_names.push(named.name.clone());
            self.variants.push(variant);
        }
        self.add(named, place)
    }

    /// Adds the rules in the rule file, form or folder at `path`.
    fn add_path(
        &mut self,
        path: &str,
        place: Setting<'a>,
        reader: &HandInReader,
        definition: &mut Definition,
    ) -> Result<(), Diagnostic> {
        if is_file(path, &[".csv", ".tsv"], definition) {
            return self.add_form(path, &reader.read_form(path, definition)?, place, reader);
        }
        if !is_file(path, &[".txt"], definition) {
            return self.add_folder(path, place, reader, definition);
        }
        // A single rule is named after its file, or after its whole path if that name is taken.
        let heuristic = definition.parse_file(path, |text| reader.read(text))?;
        let mut name = crate::lab::stem(path);
        if find(&name, &self.known_names).is_some() {
            name = path.to_owned();
        }
        self.known_names.push(name.clone());
        self.add(NamedHeuristic { name, heuristic }, place)
    }

    /// Adds a rule for each file in `folder`. One broken file does not stop the others.
    fn add_folder(
        &mut self,
        folder: &str,
        place: Setting<'a>,
        reader: &HandInReader,
        definition: &mut Definition,
    ) -> Result<(), Diagnostic> {
        let paths = if folder.is_empty() {
            Vec::new()
        } else {
            definition.list(folder, MAX_HEURISTICS + 1)
        };
        if paths.is_empty() {
            return Err(self.not_found(folder));
        }
        if paths.len() > MAX_HEURISTICS {
            return Err(too_many());
        }
        let names = rule_names(folder, &paths, &self.known_names);
        for (path, name) in paths.iter().zip(names) {
            let rule = definition
                .parse_file(path, |text| reader.read(text))
                .map_err(|mistake| RuleReader::refuse_document(path).unwrap_or(mistake));
            self.add_hand_in(name, rule, path, place);
        }
        Ok(())
    }

    /// Adds a rule for each answer in `form`. One broken answer does not stop the others.
    fn add_form(
        &mut self,
        path: &str,
        form: &Form,
        place: Setting<'a>,
        reader: &HandInReader,
    ) -> Result<(), Diagnostic> {
        let answers = form.answers();
        if answers.is_empty() {
            return Err(Diagnostic::new(format!("{path} holds no answers")));
        }
        if answers.len() > MAX_HEURISTICS {
            return Err(too_many());
        }
        let names = Vec::from_iter(answers.iter().map(|answer| answer.name.clone()));
        let unique = are_unique(&names, &self.known_names);
        for (answer, is_unique) in answers.into_iter().zip(unique) {
            // Two answers with one name may come from two students, so both are kept.
            let name = if answer.name.is_empty() {
                format!("row {}", answer.row)
            } else if is_unique {
                answer.name
            } else {
                format!("{} (row {})", answer.name, answer.row)
            };
            let rule = if answer.rule.is_empty() {
                Err(Diagnostic::new("the answer is empty"))
            } else {
                reader.read(answer.rule)
            };
            let origin = format!("{path}, row {}", answer.row);
            let rule = rule.map_err(|mistake| mistake.in_text(&origin, answer.rule));
            self.add_hand_in(name, rule, &origin, place);
        }
        Ok(())
    }

    /// Adds a `rule` that was handed in at `origin`, or rejects it if it is broken.
    fn add_hand_in(
        &mut self,
        name: String,
        rule: Result<Heuristic, Diagnostic>,
        origin: &str,
        place: Setting<'a>,
    ) {
        self.known_names.push(name.clone());
        self.handed_in.push(name.clone());
        let added = rule.and_then(|heuristic| {
            let name = name.clone();
            self.add(NamedHeuristic { name, heuristic }, place)
                .map_err(|clash| clash.in_text(origin, ""))
        });
        if let Err(diagnostic) = added {
            self.rejected.push(Rejected { name, diagnostic });
        }
    }

    /// The error for a `name` that is neither a heuristic nor a folder.
    fn not_found(&self, name: &str) -> Diagnostic {
        if name.to_lowercase().ends_with(".xlsx") {
            Diagnostic::new(format!("`{name}` is a spreadsheet")).help("save it as CSV UTF-8")
        } else if name.contains('/') {
            Diagnostic::new(format!("there is no folder `{name}` with rules in it"))
                .help("paths start from the folder of the experiment file")
        } else if name.contains(',') {
            Diagnostic::new(format!("unknown heuristic `{name}`"))
                .help("put each name in its own quotes; write your own keys under `[define]`")
        } else {
            let known = self.known_names.iter().map(String::as_str);
            Heuristic::unknown(
                name,
                known.filter(|known| Heuristic::built_in(known).is_none()),
            )
        }
    }
}

/// Names the rule in each file of `folder`: `class/ada.txt` in `class` is called `ada`. If that name
/// is not unique, the rule is called by its whole path.
fn rule_names(folder: &str, paths: &[String], taken: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for path in paths {
        let mut name = &path[folder.trim_end_matches('/').len() + 1..];
        if let Some((stem, extension)) = name.rsplit_once('.')
            && extension.len() <= 4
            && extension.chars().all(char::is_alphanumeric)
        {
            name = stem;
        }
        names.push(name.to_owned());
    }
    for (index, is_unique) in are_unique(&names, taken).into_iter().enumerate() {
        if !is_unique {
            names[index] = paths[index].clone();
        }
    }
    names
}

/// For each of `names`, whether it differs from the others and from those that are `taken`.
fn are_unique(names: &[String], taken: &[String]) -> Vec<bool> {
    let all = names.iter().chain(taken);
    let folded: Vec<String> = all.map(|name| diagnostic::fold_name(name)).collect();
    let is_unique = |name: &String| folded.iter().filter(|other| *other == name).count() == 1;
    folded[..names.len()].iter().map(is_unique).collect()
}

fn too_many() -> Diagnostic {
    Diagnostic::new(format!(
        "this exceeds the limit of {MAX_HEURISTICS} heuristics"
    ))
}
