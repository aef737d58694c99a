//! Bytes that knightlab cannot prove to be its own are never lost.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use knightlab::seed::Seed;

use crate::lab::Lab;
use crate::store::snapshot;

pub const SMALL: &str = "boards = 5\nheuristics = 'warnsdorff'\n";
const GREEDY: &str = "boards = 6\nheuristics = 'roth'\nsearch = 'greedy'\nstarts = 'corner'\n";
const GAME: &str = "kind = 'game'\nboards = 5\npawns = 1\nsearches = 'bfs'\ntrials = 1\n";

/// Whether some file in the lab holds exactly `contents`.
fn holds(lab: &Lab, contents: impl AsRef<[u8]>) -> bool {
    snapshot(&lab.path(""))
        .values()
        .any(|bytes| bytes == contents.as_ref())
}

fn kept_files(lab: &Lab) -> usize {
    let files = snapshot(&lab.path(""));
    files
        .keys()
        .filter(|path| path.to_string_lossy().contains(".kept-"))
        .count()
}

#[test]
fn the_users_files_of_our_names_are_kept_with_a_note() {
    let names = [
        "report.md",
        "table.csv",
        "runs.csv",
        "manifest.toml",
        "summary.csv",
    ];
    let lab = Lab::new();
    lab.write("e.toml", SMALL);
    for name in names {
        lab.write(name, format!("my {name}"));
    }
    lab.ok("run e.toml --out . --no-report");
    assert_eq!(lab.read("report.md"), "my report.md");
    assert!(
        lab.ok("run e.toml --out .")
            .err
            .contains("report.kept-1.md")
    );
    for name in names {
        assert_eq!(
            lab.read(&name.replace('.', ".kept-1.")),
            format!("my {name}")
        );
    }
    lab.write("e.toml", GREEDY).ok("run e.toml --out .");
    // The one more is the first definition's manifest.
    assert_eq!(kept_files(&lab), names.len() + 1);
}

#[test]
fn an_edited_report_is_kept_and_what_it_links_is_left_alone() {
    let lab = Lab::new();
    lab.write("e.toml", SMALL).ok("run e.toml --out out");
    let edited = lab.read("out/report.md") + "\n![mine](charts/mine.svg)\n";
    lab.write("out/report.md", &edited)
        .write("out/charts/mine.svg", "<svg/>");
    lab.ok("report out");
    assert_eq!(lab.read("out/report.kept-1.md"), edited);
    assert_eq!(lab.read("out/charts/mine.svg"), "<svg/>");
}

#[test]
fn another_experiment_of_the_same_name_keeps_the_first_ones_manifest() {
    let lab = Lab::new();
    lab.write("e.toml", SMALL).ok("run e.toml --no-report");
    let first = lab.read("results/e/manifest.toml");
    let reply = lab
        .write("other/e.toml", GAME)
        .ok("run other/e.toml --no-report");
    assert!(reply.err.contains("manifest.kept-1.toml"), "{}", reply.err);
    assert!(holds(&lab, first));
}

#[test]
fn outputs_that_came_without_a_store_stay_as_they_are() {
    let lab = Lab::new();
    lab.write("e.toml", SMALL).ok("run e.toml --out out");
    fs::remove_dir_all(lab.path("out/store")).unwrap();
    fs::remove_file(lab.path("out/manifest.toml")).unwrap();
    assert!(!lab.ok("run e.toml --out out").err.contains("kept"));
    assert_eq!(kept_files(&lab), 0);
}

#[test]
fn an_output_never_replaces_an_input_or_a_protected_file() {
    let lab = Lab::new();
    lab.write("rule.txt", "degree")
        .write("shape.txt", ".....\n".repeat(5));
    lab.ok("game new -o g.txt");
    let before = snapshot(&lab.path(""));
    for command in [
        "tour 6 --heuristic rule.txt -o ./rule.txt",
        "tour shape.txt -o shape.txt",
        "board shape.txt -o shape.txt",
        "game solve g.txt -o g.txt",
    ] {
        lab.refuses(command, &["input"]);
    }
    let writable = lab.path("rule.txt").metadata().unwrap().permissions();
    let mut protected = writable.clone();
    protected.set_readonly(true);
    fs::set_permissions(lab.path("rule.txt"), protected).unwrap();
    lab.refuses("tour 6 -o rule.txt", &["read-only"]);
    fs::set_permissions(lab.path("rule.txt"), writable).unwrap();
    assert_eq!(snapshot(&lab.path("")), before);
}

#[test]
fn an_output_replaces_only_an_earlier_output() {
    let lab = Lab::new();
    lab.write("t.txt", "mine").ok("tour 5 -o t.txt");
    assert_eq!(lab.read("t.kept-1.txt"), "mine");
    lab.ok("tour 6 -o t.txt");
    assert_eq!(kept_files(&lab), 1);
}

#[cfg(unix)]
#[test]
fn a_private_output_stays_private() {
    use std::os::unix::fs::PermissionsExt;

    let lab = Lab::new();
    lab.ok("tour 5 -o t.txt");
    fs::set_permissions(lab.path("t.txt"), fs::Permissions::from_mode(0o600)).unwrap();
    lab.ok("tour 6 -o t.txt");
    assert_eq!(
        lab.path("t.txt").metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
}

#[test]
fn every_byte_of_the_users_survives_edits_and_commands_in_any_order() {
    let names = [
        "report.md",
        "report.pdf",
        "runs.csv",
        "summary.csv",
        "unfinished-summary.csv",
        "table.tex",
        "manifest.toml",
        "ranking.csv",
        "charts/budget.svg",
        "charts/mine.svg",
        "report.kept-1.md",
        "store/earlier-runs.csv",
        "store/shard-1-of-2.toml",
        "t.txt",
    ];
    let commands = [
        "run e.toml --out out",
        "run e.toml --out out --no-report",
        "run e.toml --out out --no-report --recompute",
        "run e.toml --out out --shard 1/2",
        "report out",
        "tour 5 -o out/t.txt",
    ];
    let mut chance = Seed::new(12).stream();
    for _ in 0..3 {
        let lab = Lab::new();
        lab.write("e.toml", SMALL);
        let mut written: Vec<Vec<u8>> = Vec::new();
        for step in 0..40 {
            let name = format!("out/{}", names[chance.below(names.len())]);
            match chance.below(8) {
                0..4 => {
                    // What the user overwrites is not knightlab's loss.
                    let mut contents = fs::read(lab.path(&name)).unwrap_or_default();
                    written.retain(|earlier| *earlier != contents);
                    contents.truncate(chance.below(2) * contents.len());
                    contents.extend(format!("\n# mine, step {step}\n").bytes());
                    lab.write(&name, &contents);
                    written.push(contents);
                }
                4 => _ = lab.write("e.toml", [SMALL, GREEDY, GAME][chance.below(3)]),
                _ => {
                    let command = commands[chance.below(commands.len())];
                    let status = lab.command(command).output().unwrap().status;
                    assert!(matches!(status.code(), Some(0 | 2)), "{command}");
                    assert!(
                        written.iter().all(|contents| holds(&lab, contents)),
                        "{command}"
                    );
                }
            }
        }
        assert!(kept_files(&lab) > 0);
    }
}

#[test]
fn a_folder_without_a_ledger_loses_nothing_and_keeps_nothing_stale_in_place() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/folders/format-1-tours");
    let lab = Lab::new();
    let files = snapshot(&fixture);
    for (path, bytes) in &files {
        lab.write(&format!("out/{}", path.display()), bytes);
    }
    lab.write("out/report.md", "an old report")
        .write("e.toml", SMALL);
    lab.ok("run e.toml --out out --no-report");
    assert!(!lab.path("out/report.md").exists() && holds(&lab, "an old report"));
    assert!(holds(&lab, &files[Path::new("runs.csv")]));
    assert!(holds(&lab, &files[Path::new("manifest.toml")]));
}

#[test]
fn a_file_that_cannot_be_replaced_is_named_and_the_rest_is_written() {
    let lab = Lab::new();
    lab.write("e.toml", SMALL)
        .write("out/summary.csv/notes.txt", "mine");
    lab.refuses(
        "run e.toml --out out",
        &["summary.csv", "all other files were written"],
    );
    assert!(lab.path("out/report.pdf").exists() && lab.path("out/runs.csv").exists());
}

#[cfg(windows)]
#[test]
fn a_file_that_is_open_in_a_spreadsheet_is_named_and_the_rest_is_written() {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    let lab = Lab::new();
    lab.write("e.toml", SMALL).ok("run e.toml --out out");
    let mut options = fs::File::options();
    let _open = options
        .read(true)
        .share_mode(FILE_SHARE_READ)
        .open(lab.path("out/summary.csv"))
        .unwrap();
    lab.write("e.toml", GREEDY).refuses(
        "run e.toml --out out",
        &["summary.csv", "another program has it open"],
    );
    assert!(lab.read("out/report.md").contains("roth"));
}

#[test]
fn only_a_csv_file_with_accents_has_a_byte_order_mark() {
    let lab = Lab::new();
    for (name, is_marked) in [("Zoe", false), ("Zoë", true)] {
        lab.write(
            "e.toml",
            format!("boards = 5\nheuristics = '{name}'\ndefine.'{name}' = 'degree'"),
        );
        lab.ok("run e.toml --out out");
        for file in ["out/runs.csv", "out/summary.csv", "out/ranking.csv"] {
            assert_eq!(lab.read(file).starts_with('\u{feff}'), is_marked, "{file}");
        }
    }
}

#[test]
fn a_shard_opens_no_log_of_its_siblings() {
    let lab = Lab::new();
    // A folder in a log's place cannot be read.
    lab.write("e.toml", SMALL)
        .write("out/store/shard-2-of-2.runs/x", "");
    lab.ok("run e.toml --out out --shard 1/2");
}

#[test]
fn a_draft_is_removed_only_when_it_is_a_day_old() {
    let lab = Lab::new();
    let recent = "out/AbC123.knightlab-draft";
    let old = "out/store/dEf456.knightlab-draft";
    lab.write("e.toml", SMALL)
        .write(recent, "half")
        .write(old, "half");
    let two_days_ago = SystemTime::now() - Duration::from_secs(2 * 24 * 60 * 60);
    let file = fs::File::options().write(true).open(lab.path(old));
    file.unwrap().set_modified(two_days_ago).unwrap();
    lab.ok("run e.toml --out out --no-report");
    assert!(lab.path(recent).exists() && !lab.path(old).exists());
}

#[test]
fn the_files_that_macos_adds_are_no_logs() {
    let lab = Lab::new();
    lab.write("e.toml", SMALL);
    lab.write("out/store/._main.runs", b"\0\x05\x16\x07\0\x02\0\0Mac OS X");
    let said = lab.ok("run e.toml --out out --no-report").err;
    assert!(!said.contains("damaged"), "{said}");
}

#[test]
fn an_output_replaces_an_earlier_one_although_the_cache_cannot_be_written() {
    let lab = Lab::new();
    let temporary = tempfile::tempdir().unwrap();
    lab.write("no-folder", "").write("t.txt", "mine");
    for size in 5..=8 {
        let mut command = lab.command(&format!("tour {size} -o t.txt"));
        command.env("XDG_CACHE_HOME", lab.path("no-folder"));
        command.env("LOCALAPPDATA", lab.path("no-folder"));
        command.env("TMPDIR", temporary.path());
        command.env("TMP", temporary.path());
        assert!(command.output().unwrap().status.success());
    }
    assert_eq!(lab.read("t.kept-1.txt"), "mine");
    assert_eq!(kept_files(&lab), 1);
}

#[test]
fn a_repaired_store_is_mentioned() {
    let lab = Lab::new();
    lab.write("e.toml", SMALL)
        .ok("run e.toml --out out --no-report");
    let reply = lab
        .write("out/store/main.runs", "scribble")
        .ok("run e.toml --out out --no-report");
    assert!(reply.err.contains("main.runs is damaged"), "{}", reply.err);
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let lab = Lab::new();
    lab.write("e.toml", SMALL);
    for (command, status) in [
        ("tour 4", 1),
        ("tour 5 --heuristic fixed --greedy", 1),
        ("run e.toml", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut process = lab.command(command);
        process.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(process.status().unwrap().code(), Some(status), "{command}");
    }
    assert!(lab.path("results/e/report.pdf").exists());
}

#[test]
fn an_edit_keeps_the_earlier_manifest_without_a_note() {
    let lab = Lab::new();
    lab.write("e.toml", SMALL).ok("run e --no-report");
    let first = lab.read("results/e/manifest.toml");
    let reply = lab
        .write("e.toml", format!("seed = 2\n{SMALL}"))
        .ok("run ./e.toml --no-report");
    assert!(!reply.err.contains("kept"), "{}", reply.err);
    assert!(holds(&lab, first));
}

#[test]
fn a_class_folder_skips_results_and_misses_no_student() {
    let lab = Lab::new();
    lab.write("class.toml", "boards = 5\nheuristics = 'rules/'");
    lab.write("rules/ann/mine.txt", "degree");
    lab.write("rules/cy/README.txt", "degree");
    lab.write("rules/di.zip", b"PK\x03\x04\x00\xff");
    lab.write("e.toml", SMALL)
        .ok("run e.toml --no-report --out rules/ann/results/mine");
    let said = lab.exits(2, "run class.toml --no-report").err;
    assert_eq!(said.matches("is left out").count(), 2, "{said}");
    assert!(
        said.contains("rules/cy is a folder") && said.contains("a PDF or an archive"),
        "{said}"
    );
    assert_eq!(lab.rows("results/class/summary.csv").len(), 1);
}
