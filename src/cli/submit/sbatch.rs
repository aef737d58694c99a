//! Calling sbatch, and reading its answer.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Output, Stdio};

use anyhow::{Context, ensure};

/// The program that queues jobs.
pub struct Sbatch(PathBuf);

/// A job that Slurm has accepted.
pub struct Queued {
    pub number: String,
    /// The cluster that got the job, if sbatch had a choice.
    pub cluster: Option<String>,
    /// The exit status of sbatch. With `--wait`, that is the exit status of the job.
    pub status: ExitStatus,
}

impl Sbatch {
    pub fn find() -> anyhow::Result<Self> {
        which::which("sbatch").ok().map(Self).context(
            "sbatch is not on the PATH, so there is no Slurm to submit to\n\
             help: submit from a cluster's login node, or use `knightlab run --shard I/N`",
        )
    }

    /// Submits `script`. The `options` must include `--parsable`.
    pub fn queue(&self, options: &[String], script: &Path) -> anyhow::Result<Queued> {
        let Output { status, stdout, .. } = self.call(options, script)?;
        // A site's wrapper may print notices first.
        let printed = String::from_utf8_lossy(&stdout);
        let last_line = printed.trim_end().lines().last().unwrap_or_default();
        let (job, cluster) = last_line.split_once(';').unwrap_or((last_line, ""));
        let is_number = |word: &&str| word.parse::<u64>().is_ok();
        // Under --wait, a job that was accepted and then failed gives both a number and a failure.
        ensure!(
            status.success() || is_number(&job),
            "sbatch failed ({status})"
        );
        let number = job.split(' ').find(is_number).context(
            "sbatch printed no job number. Use `squeue` to see whether a job was submitted\n\
             help: write --quiet and --test-only in full, each as a separate argument",
        )?;
        Ok(Queued {
            number: number.to_owned(),
            cluster: (!cluster.is_empty()).then(|| cluster.to_owned()),
            status,
        })
    }

    /// Asks whether Slurm would accept `script`. The `options` must include `--test-only`.
    pub fn test(&self, options: &[String], script: &Path) -> anyhow::Result<()> {
        let status = self.call(options, script)?.status;
        ensure!(status.success(), "sbatch failed ({status})");
        Ok(())
    }

    fn call(&self, options: &[String], script: &Path) -> std::io::Result<Output> {
        Command::new(&self.0)
            .args(options)
            .arg(script)
            // A job inherits this environment, which may itself be that of a job.
            .env_remove("SLURM_ARRAY_TASK_ID")
            .env_remove("SLURM_ARRAY_TASK_MAX")
            .env_remove("SLURM_CPUS_PER_TASK")
            // This would make an array of the gathering job.
            .env_remove("SBATCH_ARRAY_INX")
            .stderr(Stdio::inherit())
            .output()
    }
}
