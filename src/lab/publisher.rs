//! Turns stored runs into files, in the same way for every kind of experiment.
//!
//! The files of a folder always belong together. A file from an earlier definition is replaced or
//! removed. runs.csv and summary.csv are written only for a finished experiment.

use serde::Serialize;

use super::destination::Destination;
use super::error::Error;
use super::event::Event;
use super::kind::{Kind, Summary};
use super::store::Manifest;
use super::stored_runs::{RUNS, StoredRuns};
#[cfg(feature = "report")]
use crate::render::document::Context;
use crate::render::escape;
use crate::render::words::Progress;

const SUMMARY: &str = "summary.csv";
const UNFINISHED_SUMMARY: &str = "unfinished-summary.csv";
const RESULTS: &str = "results.json";
/// Where an old runs.csv is kept until a finished experiment writes a new one.
const EARLIER_RUNS: &str = "store/earlier-runs.csv";
/// The report files that must go when the definition changes, even if no ledger lists them.
const REPORT_FILES: [&str; 8] = [
    "report.pdf",
    "report.html",
    "report.md",
    "table.csv",
    "table.md",
    "table.tex",
    "ranking.csv",
    "comparisons.csv",
];

/// Works out the results of `runs`, writes every file, and tells the observer.
pub fn publish<K: Kind>(
    kind: &K,
    manifest: &Manifest,
    mut runs: StoredRuns,
) -> Result<K::Results, Error> {
    let results = kind.analyse(&mut runs)?;
    let summary = kind.summary(&results);
    tell_if_unfinished(&runs, summary.progress);
    let mut written = write_summary(&runs, &summary)?;
    if !runs.stops_at_summary() && !matches!(runs.destination, Destination::Nowhere) {
        runs.destination
            .write(RESULTS, &json::<K>(&results, manifest))?;
        written.push(RESULTS.to_owned());
        #[cfg(feature = "report")]
        {
            let context = Context {
                name: &manifest.definition.name,
                version: &manifest.knightlab,
                settings: kind.report_settings(),
                progress: summary.progress,
            };
            match write_report(kind, &results, context, &runs) {
                Ok(files) => written.extend(files),
                Err(error) => {
                    // An old report would not agree with the new summary.
                    remove_all_but(&runs, &written)?;
                    return Err(error);
                }
            }
        }
        remove_all_but(&runs, &written)?;
    }
    #[cfg(feature = "report")]
    {
        let (notes, table) = kind.screen(&results);
        for sentence in notes {
            note(&runs, &sentence);
        }
        (runs.options.observer)(Event::Table(table.terminal()));
    }
    Ok(results)
}

fn note(runs: &StoredRuns, sentence: &str) {
    (runs.options.observer)(Event::Note(escape::printable(sentence)));
}

fn tell_if_unfinished(runs: &StoredRuns, progress: Progress) {
    if let Some(progress) = progress.sentence() {
        for log in &runs.store.damaged_logs {
            (runs.options.observer)(Event::DamagedLog(log.clone()));
        }
        note(
            runs,
            &format!("This experiment is unfinished. {progress} To continue it, run it again."),
        );
    }
}

/// Writes the files that need no report, and gives their names.
fn write_summary(runs: &StoredRuns, summary: &Summary) -> Result<Vec<String>, Error> {
    let is_finished = summary.progress.missing == 0;
    let name = if is_finished {
        SUMMARY
    } else {
        UNFINISHED_SUMMARY
    };
    let earlier = runs.earlier_file(name);
    runs.destination
        .write(name, summary.table.csv().as_bytes())?;
    let mut written = vec![name.to_owned()];
    for (name, contents) in &summary.files {
        runs.destination.write(name, contents.as_bytes())?;
        written.push(name.clone());
    }
    let Destination::Folder(outputs) = runs.destination else {
        return Ok(written);
    };
    if runs.has_written_runs_csv {
        outputs.remove_own(|name| name == EARLIER_RUNS)?;
    } else {
        // If the store is damaged this may be the only copy of the runs, so it is kept.
        outputs.retire(RUNS, EARLIER_RUNS)?;
    }
    if !is_finished {
        outputs.vacate(SUMMARY)?;
    }
    if runs.stops_at_summary() || cfg!(not(feature = "report")) {
        // No new report will be written, so an old report that is out of date must go.
        if runs.is_edited {
            for name in REPORT_FILES {
                outputs.vacate(name)?;
            }
        }
        if runs.is_edited || earlier != outputs.read(name) {
            remove_all_but(runs, &written)?;
        }
    }
    Ok(written)
}

/// Removes the files that an earlier run wrote and this run did not.
fn remove_all_but(runs: &StoredRuns, written: &[String]) -> Result<(), Error> {
    let Destination::Folder(outputs) = runs.destination else {
        return Ok(());
    };
    let is_current = |name: &str| {
        [RUNS, EARLIER_RUNS].contains(&name) || written.iter().any(|file| file == name)
    };
    Ok(outputs.remove_own(|name| !is_current(name))?)
}

/// Writes every file of the report, and gives their names.
#[cfg(feature = "report")]
fn write_report<K: Kind>(
    kind: &K,
    results: &K::Results,
    context: Context,
    runs: &StoredRuns,
) -> Result<Vec<String>, Error> {
    use rayon::prelude::*;

    let report = kind.report(results, context)?;
    for warning in report.warnings() {
        note(runs, &format!("warning: {warning}"));
    }
    let mut files = report.files();
    files.retain(|file| runs.destination.wants(&file.path));
    files.iter().par_bridge().try_for_each(|file| {
        let contents = (file.make)().map_err(|cause| Error::Picture(cause.to_string()))?;
        runs.destination.write(&file.path, &contents)
    })?;
    Ok(files.into_iter().map(|file| file.path).collect())
}

/// The contents of results.json.
fn json<K: Kind>(results: &K::Results, manifest: &Manifest) -> Vec<u8> {
    #[derive(Serialize)]
    struct Labelled<'a, R> {
        experiment: &'a str,
        kind: &'a str,
        knightlab: &'a str,
        #[serde(flatten)]
        results: R,
    }
    let labelled = Labelled {
        experiment: &manifest.definition.name,
        kind: K::NAME,
        knightlab: &manifest.knightlab,
        results,
    };
    let mut json = serde_json::to_vec_pretty(&labelled).expect("results are plain data");
    json.push(b'\n');
    json
}
