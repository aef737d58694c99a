//! `submit`, against a stand-in for sbatch. scripts/try-slurm.sh uses a real one.
#![cfg(unix)]

use std::process::{Command, Output};

use crate::lab::{Lab, runner};

const SWEEP: &str =
    "boards = [5, 6]\nheuristics = 'rules'\ncutoff = 500\nstarts = 'corner'\ntrials = 9";

/// Notes its arguments in job-1, then in job-2. It refuses the partition `closed`, and jobs in the
/// partition `faulty` fail.
const SBATCH: &str = r#"#!/bin/sh
case "$*" in *closed*) echo "sbatch: invalid partition" >&2; exit 1 ;; esac
job=1; [ -e job-1 ] && job=2
printf '%s\n' ${SBATCH_ARRAY_INX:+--array=$SBATCH_ARRAY_INX} "$@" > job-$job
case " $* " in *" -Q "* | *" --test-only "*) exit 0 ;; esac
echo "A notice for 2027"; echo "10$job;west"
case " $* " in *" --wait "*faulty*) exit 9 ;; esac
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
    command.env("SBATCH_ARRAY_INX", "7");
    command.env("PATH", lab.path(path)).output().unwrap()
}

/// Runs the script that was submitted, with these variables from Slurm.
fn run_job(lab: &Lab, variables: &[(&str, &str)]) -> Output {
    let script = lab.read(lab.read("job-1").lines().last().unwrap());
    let script = script.replace("\nexec ", &format!("\nexec {} ", runner()));
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir("/");
    shell.envs(variables.iter().copied()).output().unwrap()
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
        array.contains("--array=1-3\n--time=5\n--array\n1-3%2\n-J\nmy job\n"),
        "{array}"
    );
    assert!(
        array.contains("/100%% a\"b/store/slurm/shards-%A_%a.log\n"),
        "{array}"
    );
    assert!(gather.contains("my job\n--dependency=afterok:101\n--kill-on-invalid-dep=yes\n"));
    assert_eq!(
        gather.lines().rfind(|line| line.contains("--array")),
        Some("--array=0")
    );

    let job = |task: &str| {
        let variables = [("SLURM_ARRAY_TASK_ID", task), ("SLURM_CPUS_PER_TASK", "3")];
        run_job(&lab, &variables)
    };
    assert!(
        ["1", "2", "3"]
            .map(job)
            .iter()
            .all(|task| task.status.success())
    );
    assert!(text(&job("0").stderr).contains("Computed 0 runs"));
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

#[test]
fn the_gathering_job_is_one_task_on_the_cluster_of_the_shards() {
    let lab = lab();
    let output = submit(&lab, "bin", "--shards 4 -- -H -Q -M east,west");
    assert!(output.status.success() && output.stderr.is_empty());
    assert_eq!(text(&output.stdout), "101\n102\n");
    let gather = lab.read("job-2");
    assert!(gather.contains("\n-H\n") && !gather.contains("--arr"));
    assert_eq!(gather.lines().nth_back(1), Some("--clusters=west"));
}

#[test]
fn a_task_that_is_no_shard_does_nothing_and_lets_the_gathering_go_ahead() {
    let lab = lab();
    assert!(submit(&lab, "bin", "--shards 4 -- -Ha0-5").status.success());
    assert!(lab.read("job-2").contains("\n--array=0\n"));
    for task in ["0", "5"] {
        let variables = [("SLURM_ARRAY_TASK_ID", task), ("SLURM_ARRAY_TASK_MAX", "5")];
        let output = run_job(&lab, &variables);
        assert!(output.status.success() && text(&output.stderr).contains("count from 1 to 4"));
    }
    assert!(!lab.path("100% a\"b/manifest.toml").exists());
}

#[test]
fn a_second_script_or_job_is_refused_before_anything_is_queued() {
    let lab = lab();
    for options in ["--hold sbatch.sh", "-c2 : -c4"] {
        let output = submit(&lab, "bin", &format!("--shards 4 -- {options}"));
        assert!(text(&output.stderr).contains("is not an option for sbatch"));
        assert!(!output.status.success() && !lab.path("job-1").exists());
    }
}

#[test]
fn test_only_asks_about_both_jobs_and_writes_nothing() {
    let lab = lab();
    let output = submit(&lab, "bin", "--shards 2 -- --test-only");
    assert!(output.status.success() && output.stdout.is_empty());
    let gather = lab.read("job-2");
    assert!(gather.contains("--test-only") && !gather.contains("--dependency"));
    assert!(!lab.path("100% a\"b").exists());
}

#[test]
fn waiting_tells_a_failed_job_from_a_refused_one() {
    let (good, bad) = (lab(), lab());
    assert!(submit(&good, "bin", "--shards 2 -- -W").status.success());
    let gather = good.read("job-2");
    assert!(gather.contains("\n-W\n"));

    let output = submit(&bad, "bin", "--shards 2 -- --wait -p faulty");
    assert!(text(&output.stderr).contains("job 101 ran and failed"));
    assert!(!output.status.success() && !bad.path("job-2").exists());
}

#[test]
fn count_jobs_ask_for_more_memory_than_their_limit() {
    let lab = lab();
    lab.write("c.toml", "kind = 'count'\nboards = 8\nmemory = 16000");
    let script = lab.ok("submit c.toml --shards 2 --dry-run").out;
    assert!(script.contains("--mem=17000M"), "{script}");
}

#[test]
fn game_jobs_ask_for_memory_unless_the_user_does() {
    let lab = lab();
    let script = |options: &str| lab.ok(&format!("submit {options}")).out;
    assert!(script("game --shards 2 --dry-run").contains("--mem=4096M"));
    // A job that has a whole node still gets only the memory that it asks for.
    assert!(script("game --shards 2 --dry-run -- --exclusive").contains("--mem=4096M"));
    // sbatch refuses --mem beside --mem-per-cpu.
    assert!(!script("game --shards 2 --dry-run -- --mem-per-cpu=4G").contains("--mem="));
    assert!(!script("wildenberg --shards 2 --dry-run").contains("--mem"));
}

#[test]
fn a_job_has_memory_for_however_many_cpus_it_gets() {
    let tours = lab();
    tours.write("it's $mine.toml", SWEEP.replace("500", "1e15"));
    submit(&tours, "bin", "--shards 2 -- -n 8");
    assert!(tours.read("job-1").contains("--mem-per-cpu=600M\n"));

    let games = lab();
    games.write("it's $mine.toml", crate::store::GAMES);
    submit(&games, "bin", "--shards 2 -- --exclusive");
    assert!(
        run_job(&games, &[("SLURM_CPUS_ON_NODE", "128")])
            .status
            .success()
    );
    assert!(
        games
            .read("100% a\"b/manifest.toml")
            .contains("\"--threads\", \"32\"")
    );
}
