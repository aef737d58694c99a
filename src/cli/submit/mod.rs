//! `knightlab submit`: hands an experiment to Slurm.
//!
//! It submits two jobs. An array job computes the shards. A second job waits for the array job,
//! gathers the shards and writes the report.
//!
//! The user's options go to sbatch unchanged. In sbatch a later option overrides an earlier one.
//! So our defaults come before the user's options, and the options that a job needs come after.

mod memory;
mod sbatch;

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Exit;
use super::output::{Output, note_moved_aside};
use super::target::{OpenExperiment, Target};
use crate::disk::{self, Draft, Ledger};
use crate::lab::{Definition, Manifest, Shard};
use crate::render::escape::printable;
use crate::render::number::counted;
use crate::seed::Seed;
use memory::MemoryRequest;
use sbatch::{Queued, Sbatch};

/// Submit an experiment to a Slurm cluster
///
/// An array job computes the shards. A second job then gathers the shards and writes the report.
/// The jobs run a copy of the experiment, so later edits do not affect them. They use one thread
/// for each CPU that Slurm gives them. After a failure, give the same command again: it computes
/// only the missing runs.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab submit mine.toml --shards 16 --dry-run
  knightlab submit mine.toml --shards 16 -- --cpus-per-task=8 --time=2:00:00")]
pub struct Submit {
    #[command(flatten)]
    target: Target,

    /// The number of shards. The array job has one task for each shard
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Shard::MAX_COUNT))]
    shards: u64,

    /// Print the job script, and submit nothing
    #[arg(long)]
    dry_run: bool,

    /// Options for sbatch. Both jobs get them, but --array applies only to the shards
    #[arg(last = true, value_name = "SBATCH_ARGS")]
    sbatch_args: Vec<String>,
}

impl Submit {
    pub fn execute(self) -> anyhow::Result<Exit> {
        for word in &self.sbatch_args {
            ensure!(
                word != ":" && !is_script(word),
                "`{word}` is not an option for sbatch, and `submit` writes its own job script"
            );
        }
        let opened = self.target.open("", None)?;
        opened.experiment.check_shards(self.shards)?;
        let jobs = Jobs::new(&opened, self.shards, self.sbatch_args)?;
        if self.dry_run {
            Output::Standard.write(jobs.script()?)?;
        } else if jobs.is_test {
            jobs.test(&Sbatch::find()?)?;
        } else {
            let sbatch = Sbatch::find()?;
            jobs.freeze()?;
            jobs.submit(&sbatch)?;
        }
        Ok(super::run::exit_for(&opened.experiment))
    }
}

/// The two jobs of a submission, which share one script.
struct Jobs<'a> {
    definition: &'a Definition,
    shards: u64,
    /// The absolute path of the results folder.
    results: PathBuf,
    /// The absolute path of the subfolder for the jobs' script and logs.
    files: PathBuf,
    /// The path of the copy of the definition that the jobs run. Its name is a hash of its
    /// contents, so a later submission never changes it.
    frozen: PathBuf,
    sbatch_args: Vec<String>,
    is_test: bool,
    is_quiet: bool,
    memory: Option<MemoryRequest>,
}

impl<'a> Jobs<'a> {
    fn new(
        opened: &'a OpenExperiment,
        shards: u64,
        mut sbatch_args: Vec<String>,
    ) -> anyhow::Result<Self> {
        let files = std::path::absolute(opened.folder.store().join("slurm"))?;
        let definition = opened.experiment.definition();
        let fingerprint = Seed::new(0).with_text(&toml::to_string(definition)?);
        // With `--quiet`, sbatch would not print the first job's number, which the second job
        // needs.
        let is_quiet = sbatch_args.iter().any(|word| is_quiet_option(word));
        sbatch_args.retain(|word| !is_quiet_option(word));
        Ok(Self {
            definition,
            shards,
            results: std::path::absolute(opened.folder.path())?,
            frozen: files.join(format!("{:016x}.toml", fingerprint.bits())),
            files,
            is_test: sbatch_args.iter().any(|word| word == "--test-only"),
            is_quiet,
            memory: MemoryRequest::for_experiment(&opened.experiment, &sbatch_args),
            sbatch_args,
        })
    }

    /// Writes the copy of the definition and the job script.
    fn freeze(&self) -> anyhow::Result<()> {
        // Slurm accepts a job whose log has no folder, and then fails it.
        disk::create_folder(&self.files)?;
        // This manifest describes no runs, so its revision is 0.
        let frozen = Manifest::begin(self.definition, 0).to_toml();
        let ledger = Ledger::open(&self.files.join("outputs.ledger"));
        let script = (self.script_path(), self.script()?);
        for (path, text) in [(self.frozen.clone(), frozen), script] {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ledger.finish(&name, Draft::with_contents(&path, text)?, note_moved_aside)?;
        }
        Ok(())
    }

    /// Asks Slurm whether it would accept both jobs. Writes nothing in the results folder.
    fn test(&self, sbatch: &Sbatch) -> anyhow::Result<()> {
        let mut script = tempfile::NamedTempFile::new()?;
        script.write_all(self.script()?.as_bytes())?;
        sbatch
            .test(&self.array_options()?, script.path())
            .context("Slurm would refuse the shards")?;
        sbatch
            .test(&self.gather_options(None, None)?, script.path())
            .context("Slurm would refuse the job that gathers the shards")?;
        self.tell("Slurm would accept both jobs. Nothing was submitted.");
        Ok(())
    }

    fn submit(&self, sbatch: &Sbatch) -> anyhow::Result<()> {
        let array = sbatch
            .queue(&self.array_options()?, &self.script_path())
            .context("cannot submit the shards")?;
        self.announce(&array)?;
        let number = &array.number;
        let options = self.gather_options(Some(number), array.cluster.as_deref())?;
        let gather = sbatch
            .queue(&options, &self.script_path())
            .with_context(|| {
                format!(
                    "the shards are job {number}, but the gathering job was not submitted. \
                     When the shards have ended, gather them with `knightlab run`"
                )
            })?;
        self.announce(&gather)?;
        let shards = counted(self.shards, "shard");
        let logs = self.files.display();
        self.tell(&format!(
            "Submitted {shards} and a job that gathers them. Their logs will be in {logs}"
        ));
        Ok(())
    }

    /// Prints the number of `job`. Fails if sbatch waited for the job and the job failed.
    fn announce(&self, job: &Queued) -> anyhow::Result<()> {
        // A closed pipe must not keep the second job from being submitted.
        let _ = writeln!(std::io::stdout(), "{}", job.number);
        ensure!(
            job.status.success(),
            "job {} ran and failed ({})\nhelp: see its logs in {}, and submit again",
            job.number,
            job.status,
            self.files.display()
        );
        Ok(())
    }

    fn tell(&self, note: &str) {
        if !self.is_quiet {
            say!("{note}");
        }
    }

    fn script_path(&self) -> PathBuf {
        self.frozen.with_extension(format!("{}.sh", self.shards))
    }

    /// A comment for the script, which shows the sbatch command with these `arguments`.
    fn command_comment(&self, mut arguments: Vec<String>) -> anyhow::Result<String> {
        arguments.push(utf8_path(&self.script_path())?.to_owned());
        let words = shlex::try_join(arguments.iter().map(String::as_str))?;
        Ok(format!("#   sbatch {}", printable(&words)))
    }

    fn script(&self) -> anyhow::Result<String> {
        let program = std::env::current_exe()?;
        let frozen = utf8_path(&self.frozen)?;
        let results = utf8_path(&self.results)?;
        let run = shlex::try_join([
            utf8_path(&program)?,
            "run",
            frozen,
            "--out",
            results,
            "--wait",
        ])?;
        Ok(format!(
            r#"#!/bin/sh
# This script is submitted twice: as the array job of the shards, and as the gathering job.
{array}
{gather}

threads=${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-1}}}}
{thread_limit}set -- --threads "$threads"
# The gathering job is not an array job, or has only task 0. Every other task makes one shard.
if [ "${{SLURM_ARRAY_TASK_MAX:-${{SLURM_ARRAY_TASK_ID:-0}}}}" -ne 0 ]; then
    if [ "$SLURM_ARRAY_TASK_ID" -lt 1 ] || [ "$SLURM_ARRAY_TASK_ID" -gt {shards} ]; then
        echo "Task $SLURM_ARRAY_TASK_ID has no work: the shards count from 1 to {shards}." >&2
        exit 0
    fi
    set -- "$@" --shard "$SLURM_ARRAY_TASK_ID/{shards}"
fi
exec {run} "$@"
"#,
            array = self.command_comment(self.array_options()?)?,
            gather = self.command_comment(self.gather_options(Some("ARRAY_JOB"), None)?)?,
            thread_limit = self.thread_limit(),
            shards = self.shards,
        ))
    }

    /// The lines of the script that keep the threads within the memory that was asked for.
    fn thread_limit(&self) -> String {
        let Some(most) = self.memory.as_ref().and_then(|memory| memory.most_threads) else {
            return String::new();
        };
        format!(
            r#"if [ "$threads" -gt {most} ]; then
    echo "The job's memory is for {most} threads. To use more, submit it with your own --mem." >&2
    threads={most}
fi
"#
        )
    }

    fn array_options(&self) -> anyhow::Result<Vec<String>> {
        let mut options = self.default_options("shards", "%A_%a")?;
        options.push(format!("--array=1-{}", self.shards));
        options.extend_from_slice(&self.sbatch_args);
        Ok(options)
    }

    fn gather_options(
        &self,
        array_job: Option<&str>,
        cluster: Option<&str>,
    ) -> anyhow::Result<Vec<String>> {
        let mut options = self.default_options("gather", "%j")?;
        options.extend_from_slice(&self.sbatch_args);
        if let Some(array_job) = array_job {
            options.push(format!("--dependency=afterok:{array_job}"));
            // If the array job fails, this job would otherwise stay in the queue for ever.
            options.push("--kill-on-invalid-dep=yes".into());
        }
        // No option undoes the user's --array, but a later one replaces it.
        if self
            .sbatch_args
            .iter()
            .any(|word| may_be_array_option(word))
        {
            options.push("--array=0".into());
        }
        // A job's number means nothing on another cluster.
        options.extend(cluster.map(|name| format!("--clusters={name}")));
        Ok(options)
    }

    fn default_options(&self, job: &str, id: &str) -> anyhow::Result<Vec<String>> {
        let mut options = vec![
            "--parsable".into(),
            "--nodes=1".into(),
            "--ntasks=1".into(),
            format!("--job-name={}-{job}", printable(&self.definition.name)),
            format!("--output={}", log_pattern(utf8_path(&self.files)?, job, id)),
            "--open-mode=append".into(),
        ];
        options.extend(self.memory.as_ref().map(|memory| memory.option.clone()));
        Ok(options)
    }
}

/// The path of a job's log in `folder`, as a file name pattern of Slurm.
///
/// `id` is the pattern for the job's number, such as `%j`.
fn log_pattern(folder: &str, job: &str, id: &str) -> String {
    // A backslash anywhere switches off every `%` pattern. The tasks of a job then share one log.
    if folder.contains('\\') {
        return format!("{}/{job}.log", folder.replace('\\', r"\\"));
    }
    format!("{}/{job}-{id}.log", folder.replace('%', "%%"))
}

/// Whether sbatch would take `word` for a job script.
fn is_script(word: &str) -> bool {
    let mut start = [0; 2];
    Path::new(word).is_file()
        && File::open(word).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && start == *b"#!"
}

/// Whether `word` may be `--array`, an abbreviation of it, or a group of short options with `a`.
///
/// A wrong `true` does no harm.
fn may_be_array_option(word: &str) -> bool {
    let is_short = word.starts_with('-') && !word.starts_with("--");
    word.starts_with("--ar") || (is_short && word.contains('a'))
}

fn is_quiet_option(word: &str) -> bool {
    word == "--quiet" || word == "-Q"
}

fn utf8_path(path: &Path) -> anyhow::Result<&str> {
    path.to_str()
        .with_context(|| format!("the path {} is not UTF-8", path.display()))
}
