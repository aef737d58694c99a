//! `submit`, against a stand-in for sbatch. scripts/try-slurm.sh uses a real one.
#![cfg(unix)]

use std::process::{Command, Output};

use crate::lab::Lab;

const SWEEP: &str =
    "boards = [5, 6]\nheuristics = 'rules'\ncutoff = 500\nstarts = 'corner'\ntrials = 9";

/// Notes its arguments in job-1, then in job-2, and refuses the partition `closed`.
const SBATCH: &str = r#"#!/bin/sh
case "$*" in *closed*) echo "sbatch: invalid partition" >&2; exit 1 ;; esac
job=1; [ -e job-1 ] && job=2
printf '%s\n' "$@" > job-$job
echo "A notice for 2027"; echo "10$job;cluster"
"#;

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("it's $mine.toml", SWEEP)
        .write("rules/a.txt", "edge, random");
    lab.write("sbatch.sh", SBATCH).write("bin/.keep", "");
    // A file that this process had open for writing may be too busy to execute.
    let mut install = Command::new("install");
    assert!(
        install
            .args(["sbatch.sh", "bin/sbatch"])
            .current_dir(lab.path(""))
            .status()
            .unwrap()
            .success()
    );
    lab
}

fn submit(lab: &Lab, path: &str, options: &str) -> Output {
    let mut command = lab.command(&format!(
        "submit \"it's $mine.toml\" --out '100% a\"b' {options}"
    ));
    command.env("PATH", lab.path(path)).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn the_jobs_run_a_frozen_copy_and_give_the_runs_of_one_process() {
    let lab = lab();
    // A broken rule shows in the status, but must not fail the shards.
    lab.write("rules/broken.txt", "edge +");
    lab.exits(2, "run \"it's $mine.toml\" --out alone --no-report");
    let output = submit(
        &lab,
        "bin",
        "--shards 3 -- --time=5 --array 1-3%2 -J 'my job'",
    );
    assert_eq!(
        (output.status.code(), text(&output.stdout)),
        (Some(2), "101\n102\n")
    );
    lab.write("it's $mine.toml", "edited")
        .write("rules/a.txt", "degree");

    let (array, gather) = (lab.read("job-1"), lab.read("job-2"));
    assert!(
        array.contains("--time=5\n-J\nmy job\n--array=1-3\n--array\n1-3%2\n"),
        "{array}"
    );
    assert!(
        array.contains("/100%% a\"b/store/slurm/shards-%A_%a.log\n"),
        "{array}"
    );
    assert!(gather.contains("my job\n--dependency=afterok:101\n--kill-on-invalid-dep=yes\n"));
    assert!(!gather.contains("--array"));

    let job = |task: &str| {
        let mut script = Command::new("sh");
        script.arg(array.lines().last().unwrap()).current_dir("/");
        script
            .env("SLURM_ARRAY_TASK_ID", task)
            .env("SLURM_CPUS_PER_TASK", "3");
        script.output().unwrap()
    };
    assert!(
        ["1", "2", "3"]
            .map(job)
            .iter()
            .all(|task| task.status.success())
    );
    assert!(text(&job("").stderr).contains("Computed 0 runs"));
    assert_eq!(lab.read("100% a\"b/runs.csv"), lab.read("alone/runs.csv"));
    assert!(
        lab.read("100% a\"b/manifest.toml")
            .contains("\"--threads\", \"3\"")
    );
}

#[test]
fn a_dry_run_prints_the_script_and_needs_no_slurm() {
    let lab = lab();
    let output = submit(&lab, "nowhere", "--shards 16 --dry-run");
    let script = text(&output.stdout);
    assert!(output.status.success() && script.starts_with("#!/bin/sh\n"));
    assert!(script.contains("--array=1-16") && script.contains("$SLURM_ARRAY_TASK_ID/16"));
    assert!(!lab.path("100% a\"b").exists());
}

#[test]
fn a_missing_or_refusing_sbatch_is_reported() {
    let lab = lab();
    let missing = submit(&lab, "nowhere", "--shards 2");
    assert!(text(&missing.stderr).contains("sbatch is not on the PATH"));
    assert!(!lab.path("100% a\"b").exists());
    let refused = submit(&lab, "bin", "--shards 2 -- -p closed");
    assert!(text(&refused.stderr).contains("invalid partition"));
    assert_eq!(
        [missing, refused].map(|output| output.status.code()),
        [Some(2); 2]
    );
}
