//! Writes an experiment's summary, tables, charts and reports into its results folder.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use rayon::prelude::*;

use crate::disk;
use crate::render::document::CHART_FOLDER;
use crate::render::report::{self, Report};

/// Writes every file of `report`, and removes the charts that only an earlier report had.
pub fn write_report(folder: &Path, report: &Report) -> anyhow::Result<()> {
    disk::create_folder(&folder.join(CHART_FOLDER))?;
    let files = report.files();
    let earlier = fs::read_to_string(folder.join(report::MARKDOWN)).unwrap_or_default();
    for path in report::chart_paths(&earlier) {
        if files.iter().all(|file| file.path != path) {
            remove(&folder.join(path))?;
        }
    }
    (files.iter().par_bridge())
        .try_for_each(|file| Ok(disk::replace(&folder.join(&file.path), (file.make)()?)?))
}

fn remove(path: &Path) -> Result<(), disk::DiskError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.map_err(disk::failed_to("remove", path)),
    }
}
