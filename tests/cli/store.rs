//! Stored runs are reused by what they mean, shared out, and never trusted blindly.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use knightlab::kinds::tours::plan::TourPlan;
use knightlab::lab::Kind;
use knightlab::tour::{Outcome, Record};

use crate::forge;
use crate::lab::{Lab, Reply};

/// 49 starts, with three trials of one rule and one of the other.
const SWEEP: &str = r#"
    boards = [5, 6]
    heuristics = ["mine", "corner-distance"]
    cutoff = 300
    trials = 3
    symmetry = false
    define = { mine = "edge, random" }
"#;

/// 80 games, and three searches on each.
pub const GAMES: &str = r#"
    kind = "game"
    boards = [6, 8]
    pawns = [2, 4]
    searches = ["bfs", "dfs", "astar:spanning-tree"]
    trials = 20
    cutoff = 200
"#;

const RUN: &str = "run sweep.toml --out out --no-report";

/// The two counts that `run` reports.
pub fn computed_and_reused(reply: &Reply) -> (u64, u64) {
    let after = |word: &str| {
        let (_, rest) = reply.err.split_once(word).expect(&reply.err);
        let number = rest.split_whitespace().next().unwrap();
        number.replace(',', "").parse().unwrap()
    };
    (after("Computed"), after("reused"))
}

/// A runs.csv without the timings that end a game's lines.
pub fn untimed(runs: &str) -> String {
    if !runs
        .lines()
        .take(1)
        .any(|headings| headings.ends_with(",seconds"))
    {
        return runs.to_owned();
    }
    let lines = runs.lines().map(|line| line.rsplit_once(',').unwrap().0);
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The contents of every file under `folder`, by its path from there.
pub fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            let inside = snapshot(&entry.path()).into_iter();
            files.extend(inside.map(|(path, bytes)| (name.join(path), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// Runs `text` in the folder `out`, checks it against a fresh folder, and counts the new runs.
#[track_caller]
fn computes(lab: &Lab, text: &str) -> u64 {
    let (computed, reused) = computed_and_reused(&lab.write("sweep.toml", text).ok(RUN));
    lab.ok("run sweep.toml --out fresh --no-report");
    assert!(
        untimed(&lab.read("out/runs.csv")) == untimed(&lab.read("fresh/runs.csv")),
        "{text}"
    );
    assert_eq!(computed + reused, lab.rows("out/runs.csv").len() as u64);
    fs::remove_dir_all(lab.path("fresh")).unwrap();
    computed
}

fn swept() -> Lab {
    let lab = Lab::new();
    assert_eq!(computes(&lab, SWEEP), 4 * 49);
    lab
}

#[test]
fn an_extended_experiment_computes_only_what_is_new() {
    let lab = swept();
    for (old, new, runs) in [
        ("[5, 6]", "[7, 5, 6]", 4 * 25),
        ("trials = 3", "trials = 5", 2 * 49),
        ("[\"mine\",", "[\"warnsdorff\", \"mine\",", 49),
        (
            "cutoff",
            "move_order = [87654321, 12345678]\ncutoff",
            4 * 49,
        ),
    ] {
        assert_eq!(computes(&lab, &SWEEP.replace(old, new)), runs, "{new}");
    }
}

/// On a network drive, even a lock that is granted may not keep another machine from the same file.
#[test]
fn no_process_adds_to_an_existing_log_or_leaves_an_empty_one() {
    let lab = swept();
    let first_log = fs::read(lab.path("out/store/main.runs")).unwrap();
    let extended = SWEEP.replace("trials = 3", "trials = 4");
    assert_eq!(computes(&lab, &extended), 49);
    assert_eq!(computes(&lab, &extended), 0);
    assert!(fs::read(lab.path("out/store/main.runs")).unwrap() == first_log);
    assert!(lab.path("out/store/main.2.runs").exists());
    assert!(!lab.path("out/store/main.3.runs").exists());
}

#[test]
fn renaming_reordering_and_shrinking_compute_nothing() {
    let lab = swept();
    for (old, new) in [
        ("mine", "yours"),
        (
            "\"mine\", \"corner-distance\"",
            "\"corner-distance\", \"mine\"",
        ),
        ("[5, 6]", "[6, 5]"),
        ("edge, random", "(edge),random"),
        ("trials = 3", "trials = 2"),
        ("cutoff = 300", "cutoff = 40"),
        ("symmetry = false", "symmetry = true"),
        ("symmetry = false", "starts = [[3, 3], [1, 5], [1, 1]]"),
        ("mine", "mine"),
    ] {
        assert_eq!(computes(&lab, &SWEEP.replace(old, new)), 0, "{new}");
    }
}

#[test]
fn a_rule_under_two_names_is_computed_once() {
    let twins = SWEEP
        .replace("[\"mine\",", "[\"twin\", \"mine\",")
        .replace("{ mine", "{ twin = 'edge,random', mine");
    let lab = Lab::new();
    let reply = lab.write("sweep.toml", twins).ok(RUN);
    assert_eq!(computed_and_reused(&reply), (4 * 49, 0));
    assert!(reply.err.contains("Skipped 147 runs"));
    let runs = lab.read("out/runs.csv");
    let without =
        |name| Vec::from_iter(runs.lines().filter(|line| !line.contains(name))).join("\n");
    assert_eq!(without("mine").replace("twin", "mine"), without("twin"));
}

#[test]
fn a_higher_cutoff_reruns_only_the_runs_that_were_cut_off() {
    let lab = swept();
    let runs = lab.rows("out/runs.csv");
    let cut_off = runs.iter().filter(|run| run["outcome"] == "cutoff").count() as u64;
    assert!((1..4 * 49).contains(&cut_off));
    assert_eq!(computes(&lab, &SWEEP.replace("300", "5000")), cut_off);
    for cutoff in ["300", "301", "5000"] {
        assert_eq!(computes(&lab, &SWEEP.replace("300", cutoff)), 0);
    }
}

#[test]
fn a_changed_meaning_gets_new_runs_and_the_old_ones_serve_again() {
    let lab = swept();
    for (old, new, runs) in [
        ("edge, random", "-edge, random", 3 * 49),
        ("cutoff", "seed = 2\ncutoff", 3 * 49),
        ("cutoff", "search = 'greedy'\ncutoff", 4 * 49),
        ("cutoff", "piece = '0,1'\ncutoff", 4 * 49),
    ] {
        assert_eq!(computes(&lab, &SWEEP.replace(old, new)), runs, "{new}");
        assert_eq!(computes(&lab, SWEEP), 0);
    }
}

#[test]
fn games_are_extended_and_reused_in_the_same_way() {
    let lab = Lab::new();
    assert_eq!(computes(&lab, GAMES), 3 * 80);
    let runs = lab.rows("out/runs.csv");
    let cut_off = runs.iter().filter(|run| run["outcome"] != "solved").count() as u64;
    assert!(cut_off > 0);
    for (old, new, runs) in [
        ("[2, 4]", "[4, 3, 2]", 3 * 40),
        ("trials = 20", "trials = 21", 3 * 4),
        (
            "\"bfs\", \"dfs\"",
            "\"dfs\", \"astar:farthest\", \"bfs\"",
            80,
        ),
        ("cutoff", "seed = 2\ncutoff", 3 * 80),
        ("cutoff", "motion = 'flee'\ncutoff", 3 * 80),
        ("cutoff = 200", "cutoff = 5000", cut_off),
        ("cutoff", "cutoff", 0),
    ] {
        assert_eq!(computes(&lab, &GAMES.replace(old, new)), runs, "{new}");
    }
}

#[test]
fn a_changed_shape_file_gets_new_runs_and_a_report_needs_no_file() {
    let (lab, text) = (
        Lab::new(),
        "boards = 'shape.txt'\nheuristics = 'warnsdorff'\nstarts = [2, 2]",
    );
    for (first_row, runs) in [("#....", 1), ("....#", 1), ("#....", 0)] {
        lab.write("shape.txt", format!("{first_row}\n{}", ".....\n".repeat(4)));
        assert_eq!(computes(&lab, text), runs);
    }
    let runs = lab.read("out/runs.csv");
    for name in ["shape.txt", "sweep.toml", "out/runs.csv"] {
        fs::remove_file(lab.path(name)).unwrap();
    }
    lab.ok("report out");
    assert_eq!(lab.read("out/runs.csv"), runs);
}

#[test]
fn threads_engines_and_shards_change_no_byte() {
    // The larger sweep has several blocks, and its listed orders and starts are not sorted.
    let large = "boards = [7, 6]\nheuristics = ['warnsdorff-random', 'pohl']\nsearch = 'greedy'
        trials = 900\nmove_order = [87654321, 12345678]\nstarts = [[3, 3], [1, 5], [5, 1]]";
    for text in [SWEEP, large, GAMES] {
        let lab = Lab::new();
        lab.write("sweep.toml", text)
            .ok(&format!("{RUN} --threads 1"));
        let expected = untimed(&lab.read("out/runs.csv"));
        let again = |options: &str| {
            let reply = lab.ok(&format!("run sweep.toml --no-report --out {options}"));
            let folder = options.split(' ').next().unwrap();
            assert!(
                untimed(&lab.read(&format!("{folder}/runs.csv"))) == expected,
                "{options}"
            );
            computed_and_reused(&reply)
        };
        let (all, _) = again("threads --threads 5");
        // Games have only one engine.
        if text != GAMES {
            again("engine --engine reference");
        }

        let shard = |options: &str| lab.command(&format!("run sweep.toml --out {options}"));
        let start = |number| {
            shard(&format!("shards --shard {number}/5"))
                .stderr(Stdio::null())
                .spawn()
        };
        for process in [1, 2, 3, 4, 5].map(start) {
            assert!(process.unwrap().wait().unwrap().success());
        }
        assert_eq!(lab.path("shards").read_dir().unwrap().count(), 1);
        assert_eq!(snapshot(&lab.path("shards/store")).len(), 3 * 5);
        assert_eq!(again("shards"), (0, all));

        for options in ["mixed --shard 2/3", "mixed --shard 1/4"] {
            assert!(shard(options).output().unwrap().status.success());
        }
        let (computed, reused) = again("mixed");
        assert!(computed > all / 3 && reused > all / 3);
    }
}

#[test]
fn runs_that_contradict_each_other_are_refused_until_they_are_recomputed() {
    let lab = swept();
    let expected = lab.read("out/runs.csv");
    let lie = |_, _| Record {
        outcome: Outcome::Exhausted,
        calls: 7,
    };
    lab.write(
        "out/store/shard-1-of-2.runs",
        forge::log(SWEEP, TourPlan::REVISION, lie),
    );
    for command in [RUN, "report out"] {
        lab.refuses(
            command,
            &[
                "contradict",
                "main.runs",
                "shard-1-of-2.runs",
                "--recompute",
            ],
        );
        assert_eq!(lab.read("out/runs.csv"), expected);
    }
    let recomputed = lab.ok(&format!("{RUN} --recompute"));
    assert_eq!(computed_and_reused(&recomputed), (4 * 49, 0));
    assert_eq!(computes(&lab, SWEEP), 0);
}

#[test]
fn runs_of_another_revision_are_reported_but_never_reused() {
    let lab = swept();
    let earlier = |_, _| Record {
        outcome: Outcome::Solved,
        calls: 77,
    };
    lab.write("out/store/main.runs", forge::log(SWEEP, 0, earlier));
    let revision = format!("revision = {}", TourPlan::REVISION);
    let manifest = lab.read("out/manifest.toml");
    lab.write(
        "out/manifest.toml",
        manifest.replace(&revision, "revision = 0"),
    );
    lab.ok("report out");
    assert!(
        lab.rows("out/summary.csv")
            .iter()
            .all(|row| row["mean_calls"] == "77.00")
    );
    assert_eq!(computes(&lab, SWEEP), 4 * 49);
}

#[test]
fn a_folder_in_a_newer_format_is_refused_untouched() {
    for manifest in ["out/manifest.toml", "out/store/shard-1-of-2.toml"] {
        let lab = swept();
        lab.write(manifest, "format = 2\nwho knows what follows");
        let before = snapshot(&lab.path("out"));
        for command in [
            RUN,
            "run sweep.toml --out out --shard 2/2 --recompute",
            "report out",
            "submit sweep.toml --out out --shards 2 --dry-run",
        ] {
            lab.refuses(command, &["format 2", "upgrade"]);
        }
        assert_eq!(snapshot(&lab.path("out")), before);
    }
}

#[test]
fn the_users_files_are_left_alone_and_stale_charts_are_not() {
    let lab = Lab::new();
    let own = [
        "out/notes.md",
        "out/.hidden",
        "out/charts/mine.svg",
        "out/runs.csv.bak",
    ];
    own.iter().for_each(|name| _ = lab.write(name, "mine"));
    let text = "boards = 5\nheuristics = 'warnsdorff'\nstarts = 'corner'\n";
    lab.write("out/report.pdf", "mine")
        .write("sweep.toml", text)
        .ok(RUN);
    assert_eq!(lab.read("out/report.pdf"), "mine");
    lab.write("sweep.toml", text).ok("run sweep.toml --out out");
    assert!(lab.path("out/charts/budget.png").exists());
    lab.write("sweep.toml", format!("{text}search = 'greedy'"));
    lab.ok("run sweep.toml --out out --recompute");
    assert!(!lab.path("out/charts/budget.png").exists());
    assert!(own.iter().all(|name| lab.read(name) == "mine"));
}

#[test]
fn bad_shards_and_folders_are_refused() {
    let lab = Lab::new();
    lab.write("sweep.toml", SWEEP)
        .write("file", "")
        .write("empty/notes", "");
    for shard in ["0/4", "5/4", "1/0", "3", "1/10001"] {
        lab.refuses(&format!("{RUN} --shard {shard}"), &["I/N"]);
    }
    lab.refuses(
        "run sweep.toml --out file",
        &["cannot create the folder file"],
    );
    lab.refuses("report empty", &["holds no results"]);
    lab.refuses("report nowhere", &["holds no results"]);
    assert_eq!(snapshot(&lab.path("")).len(), 3);
}

/// These folders are never regenerated. A new format adds its own beside them.
#[test]
fn the_folders_of_every_format_open_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/folders");
    for fixture in fixtures
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let (lab, mut files) = (Lab::new(), snapshot(&fixture));
        // A tuning experiment has no runs.csv.
        let table = ["runs.csv", "candidates.csv"]
            .into_iter()
            .find(|name| files.contains_key(Path::new(name)))
            .unwrap();
        let expected = String::from_utf8(files.remove(Path::new(table)).unwrap()).unwrap();
        for (path, bytes) in files {
            lab.write(&format!("out/{}", path.display()), bytes);
        }
        lab.ok("report out");
        let runs = lab.read(&format!("out/{table}"));
        // Later versions may add columns at the end.
        assert_eq!(runs.lines().count(), expected.lines().count());
        for (line, old) in runs.lines().zip(expected.lines()) {
            assert!(format!("{line},").starts_with(&format!("{old},")), "{line}");
        }
    }
}

#[test]
fn a_dry_run_counts_what_a_run_would_reuse_and_writes_nothing() {
    let lab = swept();
    lab.write("sweep.toml", SWEEP.replace("trials = 3", "trials = 5"));
    let before = snapshot(&lab.path("out"));
    for (options, stored, rest) in [
        ("", "196 runs", "98 to compute, in "),
        ("--recompute", "0 runs", "294 to compute, in "),
    ] {
        let said = lab.ok(&format!("{RUN} --dry-run {options}")).err;
        assert!(said.starts_with(stored) && said.contains(rest), "{said}");
    }
    assert_eq!(snapshot(&lab.path("out")), before);
    assert_eq!(computed_and_reused(&lab.ok(RUN)), (98, 196));
    assert!(
        lab.ok(&format!("{RUN} --dry-run"))
            .err
            .contains("None is left")
    );
}

#[test]
fn a_dry_run_does_not_wait_for_an_endless_search() {
    let lab = Lab::new();
    lab.write(
        "sweep.toml",
        "boards = 9\nheuristics = 'fixed'\nstarts = [1, 2]\ncutoff = 1e18",
    );
    let said = lab.ok(&format!("{RUN} --dry-run --engine reference")).err;
    assert!(said.contains("1 to compute, in an unknown time"), "{said}");
}

#[test]
fn a_run_says_what_it_is_waiting_for() {
    let lab = swept();
    let lock = fs::File::create(lab.path("out/store/main.lock")).unwrap();
    lock.lock().unwrap();
    let mut command = lab.command(&format!("{RUN} --wait"));
    let piped = command.stdout(Stdio::null()).stderr(Stdio::piped());
    let mut process = piped.spawn().unwrap();
    let mut lines = BufReader::new(process.stderr.take().unwrap()).lines();
    let first = lines.next().unwrap().unwrap();
    drop(lock);
    assert!(first.starts_with("Waiting for") && first.ends_with("runs in out"));
    assert!(process.wait().unwrap().success());
}
