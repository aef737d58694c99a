//! The heuristic that `--heuristic` names.

use std::path::Path;

use anyhow::bail;

use crate::disk;
use crate::kinds::tours::plan::RuleReader;
use crate::lab::Definition;
use crate::tour::{self, Heuristic};

/// Reads the heuristic `name`, which is a built-in name, a list of keys, or the path of a rule
/// file.
///
/// Each of `tables` has the form `NAME=FILE`, and gives a table that the keys can read.
pub fn read(name: &str, tables: &[String]) -> anyhow::Result<Heuristic> {
    let read = |path: &str| disk::read_text(Path::new(path), Definition::MAX_MEGABYTES);
    let mut reader = RuleReader::default();
    for argument in tables {
        let Some((name, path)) = argument.split_once('=') else {
            bail!("--table needs a name and a file, as in `deitel=access.csv`");
        };
        let text = read(path)?;
        let table = tour::Table::parse(name, &text).map_err(|why| why.in_text(path, &text))?;
        reader.names.add_table(table)?;
    }
    let heuristic = Heuristic::parse(name, &reader.names);
    if heuristic.is_ok() || !Path::new(name).is_file() {
        return Ok(heuristic.map_err(|why| why.in_text("--heuristic", name))?);
    }
    if let Some(refusal) = RuleReader::refuse_document(name) {
        return Err(refusal.into());
    }
    let text = read(name)?;
    Ok(reader
        .read_file(&text)
        .map_err(|why| why.in_text(name, &text))?)
}
