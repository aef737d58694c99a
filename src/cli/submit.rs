//! `knightlab submit`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, anyhow, ensure};

use super::Exit;
use super::target::{Opened, Target};
use crate::disk;
use crate::render::escape::printable;
use crate::render::number::counted;
use crate::seed::Seed;
use crate::store::{Manifest, Shard};

/// Hand an experiment to Slurm: an array job of shards, and a job that gathers and reports
///
/// The jobs run a frozen copy of the definition, on as many threads as Slurm gives them. After a
/// failure, the same command computes only what is missing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab submit mine.toml --shards 16 --dry-run
  knightlab submit mine.toml --shards 16 -- --cpus-per-task=8 --time=2:00:00")]
pub struct Submit {
    #[command(flatten)]
    target: Target,

    /// The number of tasks in the array job
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Shard::MAX_COUNT))]
    shards: u64,

    /// Print the job script, and do nothing
    #[arg(long)]
    dry_run: bool,

    /// Options for sbatch. Both jobs get them, except that --array is for the shards alone
    #[arg(last = true, value_name = "SBATCH_ARGS")]
    sbatch_args: Vec<String>,
}

impl Submit {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let opened = self.target.open()?;
        let jobs = Jobs::new(&opened, self.shards, &self.sbatch_args)?;
        if self.dry_run {
            std::io::stdout().write_all(jobs.script()?.as_bytes())?;
        } else {
            let sbatch = which::which("sbatch").map_err(|_| {
                anyhow!(
                    "sbatch is not on the PATH, so there is no Slurm to submit to\n\
                     help: submit from a cluster's login node, or use `knightlab run --shard I/N`"
                )
            })?;
            jobs.freeze(&opened)?;
            jobs.submit(&sbatch)?;
        }
        Ok(super::run::exit_for(&opened.experiment))
    }
}

/// The two jobs of a submission, which share one script.
struct Jobs {
    name: String,
    shards: u64,
    /// The results folder, and the folder inside it for the jobs' files. Both are absolute.
    results: PathBuf,
    files: PathBuf,
    /// The frozen definition. Its name follows its contents, so no later submission changes it.
    frozen: PathBuf,
    /// The user's options for the array job, and for both jobs.
    array_options: Vec<String>,
    shared_options: Vec<String>,
}

impl Jobs {
    fn new(opened: &Opened, shards: u64, options: &[String]) -> anyhow::Result<Self> {
        let files = std::path::absolute(opened.folder.store().join("slurm"))?;
        let fingerprint = Seed::new(0).with_text(&toml::to_string(&opened.definition)?);
        let (array_options, shared_options) = split_off_array(options);
        Ok(Self {
            name: opened.definition.name.clone(),
            shards,
            results: std::path::absolute(opened.folder.path())?,
            frozen: files.join(format!("{:016x}.toml", fingerprint.bits())),
            files,
            array_options,
            shared_options,
        })
    }

    fn freeze(&self, opened: &Opened) -> anyhow::Result<()> {
        // Slurm accepts a job whose log has no folder, and then fails it.
        disk::create_folder(&self.files)?;
        // The manifest stands for no runs, so it has no revision.
        disk::replace(
            &self.frozen,
            Manifest::begin(&opened.definition, 0).to_toml(),
        )?;
        Ok(disk::replace(&self.script_path(), self.script()?)?)
    }

    fn submit(&self, sbatch: &Path) -> anyhow::Result<()> {
        let array = queue(sbatch, self.array_arguments()?).context("cannot submit the shards")?;
        let gather = queue(sbatch, self.gather_arguments(&array)?).with_context(|| {
            format!("the shards are job {array}, but a plain `knightlab run` must gather them")
        })?;
        anstream::eprintln!(
            "Submitted {} and a job that gathers them. Their logs will be in {}",
            counted(self.shards, "shard"),
            self.files.display(),
        );
        Ok(writeln!(std::io::stdout(), "{array}\n{gather}")?)
    }

    fn script_path(&self) -> PathBuf {
        self.frozen.with_extension(format!("{}.sh", self.shards))
    }

    fn script(&self) -> anyhow::Result<String> {
        let comment = |arguments: Vec<String>| {
            let words = shlex::try_join(arguments.iter().map(String::as_str))?;
            anyhow::Ok(format!("#   sbatch {}", printable(&words)))
        };
        let program = std::env::current_exe()?;
        let (frozen, results) = (text(&self.frozen)?, text(&self.results)?);
        let run = shlex::try_join([text(&program)?, "run", frozen, "--out", results, "--wait"])?;
        Ok(format!(
            r#"#!/bin/sh
# Submitted twice: as an array of shards, and as the job that gathers them.
{array}
{gather}

set -- --threads "${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-1}}}}"
if [ -n "${{SLURM_ARRAY_TASK_ID:-}}" ]; then
    set -- "$@" --shard "$SLURM_ARRAY_TASK_ID/{shards}"
fi
exec {run} "$@"
"#,
            array = comment(self.array_arguments()?)?,
            gather = comment(self.gather_arguments("ARRAY_JOB")?)?,
            shards = self.shards,
        ))
    }

    fn array_arguments(&self) -> anyhow::Result<Vec<String>> {
        let mut options = vec![format!("--array=1-{}", self.shards)];
        options.extend_from_slice(&self.array_options);
        self.arguments("shards", "%A_%a", options)
    }

    fn gather_arguments(&self, array_job: &str) -> anyhow::Result<Vec<String>> {
        // Unless it is killed, a job whose parent has failed stays in the queue for ever.
        let options = vec![
            format!("--dependency=afterok:{array_job}"),
            "--kill-on-invalid-dep=yes".into(),
        ];
        self.arguments("gather", "%j", options)
    }

    /// A later option overrides an earlier one, so the user's follow the defaults.
    fn arguments(&self, job: &str, id: &str, own: Vec<String>) -> anyhow::Result<Vec<String>> {
        let defaults = [
            "--parsable".into(),
            "--nodes=1".into(),
            "--ntasks=1".into(),
            format!("--job-name={}-{job}", printable(&self.name)),
            format!("--output={}", log_pattern(text(&self.files)?, job, id)),
            "--open-mode=append".into(),
        ];
        let script = text(&self.script_path())?.to_owned();
        Ok([&defaults[..], &self.shared_options, &own, &[script]].concat())
    }
}

/// The path of a job's log in `folder`, in Slurm's notation, in which `id` stands for its number.
fn log_pattern(folder: &str, job: &str, id: &str) -> String {
    // One backslash anywhere switches off every `%`, so then a job's tasks share a log.
    match folder.contains('\\') {
        true => format!("{}/{job}.log", folder.replace('\\', r"\\")),
        false => format!("{}/{job}-{id}.log", folder.replace('%', "%%")),
    }
}

/// Runs sbatch, and returns the number of the job.
fn queue(sbatch: &Path, arguments: Vec<String>) -> anyhow::Result<String> {
    // A job inherits this environment, which may itself be that of a job.
    let output = (Command::new(sbatch).args(arguments))
        .env_remove("SLURM_ARRAY_TASK_ID")
        .env_remove("SLURM_CPUS_PER_TASK")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "sbatch failed ({})", output.status);
    // A site's wrapper may print notices first, and a cluster's name may follow the number.
    let printed = String::from_utf8_lossy(&output.stdout);
    let last_line = printed.trim_end().lines().last().unwrap_or_default();
    let number = last_line
        .split([' ', ';'])
        .find(|word| word.parse::<u64>().is_ok());
    Ok(number.context("sbatch printed no job number")?.to_owned())
}

/// The `--array` options among sbatch's `options`, and the others.
fn split_off_array(options: &[String]) -> (Vec<String>, Vec<String>) {
    let mut is_value = false;
    options.iter().cloned().partition(|option| {
        let is_array = is_value || option.starts_with("--array") || option.starts_with("-a");
        is_value = option == "--array" || option == "-a";
        is_array
    })
}

fn text(path: &Path) -> anyhow::Result<&str> {
    (path.to_str()).with_context(|| format!("the path {} is not UTF-8", path.display()))
}
