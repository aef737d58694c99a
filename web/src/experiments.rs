//! Planning an experiment, making its runs, and getting its files.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::Mutex;

use knightlab::kinds::AnyPlan;
use knightlab::lab::{Files, InMemory, Plan};
use knightlab::render::number::{counted, grouped};
use knightlab::{Definition, Event, Experiment, Options, disk};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Answer, to_json};

/// The most runs in a browser, which holds all of them and their runs.csv in memory.
const MOST_RUNS: u64 = 3_000_000;

/// WebAssembly can address 4 GB. A count that asks for clearly more is not begun.
const MOST_MEGABYTES: u64 = 5_000;

#[wasm_bindgen]
extern "C" {
    /// Tells the page what share of this worker's runs is made, and how many that is.
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(share: f64, runs: f64);
}

/// An experiment's file, with the files that it names.
#[derive(Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub files: BTreeMap<String, String>,
}

/// The experiment whose [`Source`] is the JSON `source`.
pub fn read(source: &str) -> Answer<Experiment> {
    let source: Source = serde_json::from_str(source)?;
    let mut definition = Definition::new(&source.name, &source.text);
    definition.files = source.files;
    Ok(Experiment::new(definition)?)
}

/// The source of a shipped experiment.
#[wasm_bindgen]
pub fn shipped(name: &str) -> Answer {
    // Validating collects the files that it names.
    let definition = Experiment::new(Definition::shipped(name)?)?
        .definition()
        .clone();
    Ok(to_json(&Source {
        name: definition.name,
        text: definition.text,
        files: definition.files,
    }))
}

/// The text of a user's file, in any encoding that the command line reads.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Answer {
    Ok(disk::read_text_from(bytes, Definition::MAX_MEGABYTES)?)
}

/// What an experiment will do, and into how many shards it can be dealt, up to `workers`.
#[wasm_bindgen]
pub fn plan(source: &str, workers: u32) -> Answer {
    let experiment = read(source)?;
    let runs = match experiment.plan() {
        AnyPlan::Tours(plan) => plan.run_count(),
        AnyPlan::Games(plan) => plan.run_count(),
        // These store few runs, however long they take.
        _ => 0,
    };
    let megabytes = experiment.peak_megabytes(1).unwrap_or(0);
    let mut too_large = (runs > MOST_RUNS).then(|| {
        format!(
            "This experiment has {}, and a browser has room for {}.",
            counted(runs, "run"),
            grouped(MOST_RUNS)
        )
    });
    let is_count = matches!(experiment.plan(), AnyPlan::Counts(_));
    if is_count && megabytes > MOST_MEGABYTES {
        too_large = Some("This count's `memory` is more than a browser can give.".to_owned());
    }
    let rejected = experiment.rejected().iter();
    let left_out =
        rejected.map(|rule| format!("The rule `{}` is left out: {}", rule.name, rule.diagnostic));
    // Each shard of a count would take all of its memory.
    let can_share = !is_count && experiment.check_shards(workers.into()).is_ok();
    Ok(to_json(&json!({
        "outline": experiment.outline(),
        "shards": if can_share { workers } else { 1 },
        "tooLarge": too_large,
        "leftOut": Vec::from_iter(left_out),
    })))
}

/// Makes the runs of a `shard`, such as `1/4`, that `log` lacks. Gives the log of those.
#[wasm_bindgen(js_name = runShard)]
pub fn run_shard(source: &str, log: &[u8], shard: &str) -> Answer<Vec<u8>> {
    let observer = |event| {
        if let Event::Progress(progress) | Event::Computed(progress) = event {
            tell_progress(progress.share(), progress.computed as f64);
        }
    };
    let options = Options {
        observer: &observer,
        ..Options::default()
    };
    Ok(read(source)?.run_shard_in_memory(log, shard.parse()?, &options)?)
}

/// report.html, and the warnings of the report.
#[wasm_bindgen]
pub fn report(source: &str, log: &[u8]) -> Answer {
    let warnings = Mutex::new(Vec::new());
    let observer = |event| {
        if let Event::Note(note) = event
            && let Some(warning) = note.strip_prefix("warning: ")
        {
            warnings
                .lock()
                .expect("there is one thread")
                .push(warning.to_owned());
        }
    };
    let options = Options {
        observer: &observer,
        ..Options::default()
    };
    let html = one_file(source, log, "report.html", &options)?;
    Ok(to_json(&json!({
        "html": String::from_utf8(html)?,
        "warnings": warnings,
    })))
}

/// One file of the results folder.
#[wasm_bindgen]
pub fn file(source: &str, log: &[u8], path: &str) -> Answer<Vec<u8>> {
    one_file(source, log, path, &Options::default())
}

fn one_file(source: &str, log: &[u8], path: &str, options: &Options) -> Answer<Vec<u8>> {
    let is_wanted = |other: &str| other == path;
    let memory = InMemory {
        log,
        is_wanted: &is_wanted,
    };
    let (_, mut files) = read(source)?.run_in_memory(memory, options)?;
    let missing = || JsError::new(&format!("this experiment has no file {path}"));
    files.remove(path).ok_or_else(missing)
}

/// The whole results folder, as a ZIP file.
#[wasm_bindgen]
pub fn folder(source: &str, log: &[u8]) -> Answer<Vec<u8>> {
    let memory = InMemory {
        log,
        ..InMemory::default()
    };
    let (_, files) = read(source)?.run_in_memory(memory, &Options::default())?;
    zipped(files)
}

/// An experiment's file with the files that it names, as a ZIP file.
#[wasm_bindgen(js_name = sourceFolder)]
pub fn source_folder(source: &str) -> Answer<Vec<u8>> {
    let source: Source = serde_json::from_str(source)?;
    let mut files = source.files;
    files.insert(source.name + ".toml", source.text);
    // A path may have come with somebody's address, so none may lead out of the folder.
    files.retain(|path, _| {
        path.split(['/', '\\'])
            .all(|part| !["", ".."].contains(&part) && !part.contains(':'))
    });
    zipped(
        files
            .into_iter()
            .map(|(path, text)| (path, text.into()))
            .collect(),
    )
}

fn zipped(files: Files) -> Answer<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        archive.start_file(path, SimpleFileOptions::default())?;
        archive.write_all(&contents)?;
    }
    Ok(archive.finish()?.into_inner())
}
