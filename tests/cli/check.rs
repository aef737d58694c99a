//! `knightlab check` on tour experiments.

use std::thread::sleep;
use std::time::Duration;

use crate::lab::{Lab, Reply};
use crate::student::command;

const SMALL: &str =
    "boards = ['3x4', 5]\nheuristics = ['corner-distance', 'warnsdorff', 'fixed']\n";
const ONE_START: &str = "boards = 6\nheuristics = ['warnsdorff']\nstarts = [[1, 2]]\n";

fn lab_with(experiment: &str) -> Lab {
    let lab = Lab::new();
    lab.write("e.toml", experiment);
    lab
}

#[track_caller]
fn check(lab: &Lab, status: i32, options: &str, habit: &str) -> Reply {
    let command = command(habit);
    lab.exits(
        status,
        &format!("check e.toml --out out --timeout 100 {options} -- {command}"),
    )
}

fn column(lab: &Lab, file: &str, name: &str) -> Vec<String> {
    let rows = lab.rows(&format!("out/{file}"));
    rows.into_iter().map(|row| row[name].clone()).collect()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no `{words}` in:\n{text}");
}

/// No process makes the file of the stand-in's beats any longer.
#[track_caller]
fn assert_nothing_lives(lab: &Lab) {
    sleep(Duration::from_millis(200));
    let beats = lab.read("beats").len();
    sleep(Duration::from_millis(200));
    assert_eq!(lab.read("beats").len(), beats);
}

#[test]
fn a_right_program_gets_the_figures_of_its_heuristic_and_a_report_needs_no_program() {
    let lab = lab_with(&format!("{SMALL}move_order = '43218765'"));
    let reply = check(&lab, 0, "", "right");
    assert_says(&reply.out, "19 runs: 19 valid");
    assert_says(
        &reply.out,
        "those of “warnsdorff” with the move order 43218765",
    );
    assert_says(&reply.out, "Its calls equal ours");
    assert!(
        lab.read("out/checks.csv")
            .starts_with("program,board,row,col,verdict,calls,seconds,note\n")
    );
    for board in lab.rows("out/summary.csv").chunks(4) {
        let (rule, program) = (&board[1], &board[3]);
        for name in [
            "runs",
            "solved",
            "mean_calls",
            "capped_mean_calls",
            "median_calls",
        ] {
            assert_eq!(rule[name], program[name]);
        }
        assert_eq!(
            [&rule["calls_claimed"], &program["calls_claimed"]],
            ["false", "true"]
        );
    }
    assert_says(&lab.read("out/table.md"), "‡");
    assert_says(&lab.read("out/charts/seconds.svg"), "seconds for a run");

    let files = ["checks.csv", "ranking.csv", "seconds.csv", "report.md"];
    let before = files.map(|name| lab.read(&format!("out/{name}")));
    for name in files {
        std::fs::remove_file(lab.path(&format!("out/{name}"))).unwrap();
    }
    lab.ok("report out");
    assert_eq!(files.map(|name| lab.read(&format!("out/{name}"))), before);
    lab.ok("run out/manifest.toml --out again --no-report");
    assert_eq!(lab.rows("again/summary.csv").len(), 6);
}

#[test]
fn a_changed_program_is_never_answered_from_the_store() {
    let lab = lab_with(ONE_START);
    check(&lab, 0, "", "right");
    assert_eq!(column(&lab, "summary.csv", "solved"), ["1", "1"]);
    check(&lab, 1, "", "gives-up");
    assert_eq!(column(&lab, "summary.csv", "solved"), ["1", "0"]);
}

#[test]
fn each_mistake_gets_its_verdict_and_its_cause() {
    let lab = lab_with(ONE_START);
    for (habit, verdict, cause) in [
        ("counts-from-0", "wrong", "seems to count from 0"),
        ("swaps", "wrong", "swap the row and the column"),
        ("wraps", "wrong", "comes back at the other"),
        ("stops-early", "wrong", "after 35 of the 36 squares"),
        ("floods", "wrong", "more than the limit of 2,001,152 bytes"),
        ("gives-up", "no-answer", "printed no tour"),
        ("crashes", "crashed", "exit status 3"),
        ("reads", "crashed", "waits for input"),
    ] {
        let reply = check(&lab, 1, "", habit);
        assert_eq!(column(&lab, "checks.csv", "verdict"), [verdict], "{habit}");
        assert_says(&column(&lab, "checks.csv", "note")[0], cause);
        assert_says(&reply.out, &format!("{habit} 6 6 1 2\n"));
    }
    check(
        &lab,
        0,
        "--args '{rows} {cols} {row0} {col0}'",
        "counts-from-0",
    );
    check(&lab, 0, r"--input '{rows} {cols}\n{row} {col}'", "reads");
}

#[test]
fn other_counts_and_other_ties_are_explained() {
    let lab = lab_with(SMALL);
    for (habit, words) in [
        ("skips-start", "always one fewer"),
        ("counts-backtracks", "only the moves that are taken back"),
        ("counts-both-ways", "each move forward and each move back"),
        (
            "miscounts",
            "On 3x4 from (1,1) it says 36, and with that move order we count 12",
        ),
        ("greedy", "There “warnsdorff” has to backtrack"),
        ("rotates-ties", "follow “warnsdorff”"),
    ] {
        assert_says(&check(&lab, 0, "", habit).out, words);
    }
    lab.write(
        "e.toml",
        "boards = ['3x4', '4x5']\nheuristics = ['warnsdorff', 'fixed']",
    );
    let reply = check(&lab, 0, "", "counts-tries");
    assert_says(&reply.out, "those of “fixed”");
    assert_says(&reply.out, "moves that leave the board");
    lab.write(
        "e.toml",
        "boards = 5\nheuristics = ['corner-distance', 'random']",
    );
    assert_says(
        &check(&lab, 0, "", "right").out,
        "no heuristic in this experiment",
    );
}

#[test]
fn calls_that_were_not_printed_are_absent_and_decide_nothing() {
    let lab = lab_with(ONE_START);
    check(&lab, 0, "", "silent");
    for name in [
        "mean_calls",
        "capped_mean_calls",
        "median_calls",
        "max_calls",
    ] {
        assert_eq!(column(&lab, "summary.csv", name)[1], "");
    }
    assert_eq!(column(&lab, "ranking.csv", "capped_mean_calls")[1], "");
    assert_eq!(column(&lab, "comparisons.csv", "undecided"), ["1"]);
}

#[test]
fn a_program_enters_any_kind_of_tour_experiment() {
    for (settings, runs) in [
        ("search = 'greedy'", 13),
        ("search = 'greedy'\nmove_order = 'all'", 13),
        (
            "starts = 'random'\ntrials = 100\nmove_order = ['12345678', '87654321']",
            13,
        ),
        ("cutoff = 'none'\n[report]\nbaseline = 'warnsdorff'", 13),
        ("starts = [[1, 1], [1, 2]]\ncutoff = 30", 2),
    ] {
        let lab = lab_with(&format!(
            "boards = 5\nheuristics = ['warnsdorff']\n{settings}"
        ));
        check(&lab, 0, "", "greedy");
        let verdicts = column(&lab, "checks.csv", "verdict");
        let valid = verdicts
            .iter()
            .filter(|verdict| *verdict == "valid")
            .count();
        assert!(verdicts.len() == runs && valid < runs, "{settings}");
        assert_eq!(
            column(&lab, "summary.csv", "solved")[1],
            valid.to_string(),
            "{settings}"
        );
    }
}

#[test]
fn no_process_outlives_its_run() {
    let lab = lab_with(ONE_START);
    check(&lab, 0, "", "leaves-a-child");
    assert_nothing_lives(&lab);

    let lab = lab_with(ONE_START);
    lab.exits(
        1,
        &format!("check e.toml --out out --timeout 3 -- {}", command("hangs")),
    );
    assert_eq!(column(&lab, "checks.csv", "verdict"), ["timeout"]);
    assert_nothing_lives(&lab);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_every_program() {
    let lab = lab_with(ONE_START);
    let arguments = format!("check e.toml --timeout 100 -- {}", command("hangs"));
    let mut process = crate::process::Process::start(&lab, &arguments);
    process.await_that(|| lab.path("beats").exists());
    process.interrupt();
    assert_eq!(process.0.wait().unwrap().code(), Some(130));
    assert_nothing_lives(&lab);
}

#[test]
fn a_class_gets_a_ranking_feedback_and_scores_and_its_output_stays_text() {
    let lab =
        lab_with("boards = ['3x4', 6]\nheuristics = ['warnsdorff']\nstarts = [[1, 1], [2, 2]]");
    lab.write("class/=ada.txt", "crashes");
    lab.write("class/bob.txt", "gives-up");
    lab.write("class/warnsdorff.txt", "right");
    lab.write("class/README.md", "Hand in one file.");
    let reply = check(&lab, 1, "--each class --gradescope results.json", "{file}");
    let ranking = column(&lab, "ranking.csv", "heuristic");
    assert_eq!(ranking, ["warnsdorff", "warnsdorff (2)", "'=ada", "bob"]);
    let feedback = lab.read("out/feedback/=ada.txt");
    assert_says(&feedback, "=1+<b>");
    assert!(!feedback.contains("bob"));
    assert!(!(feedback + &reply.out).contains(['\u{1b}', '\u{7}']));

    let scores: serde_json::Value = serde_json::from_str(&lab.read("results.json")).unwrap();
    let tests = scores["tests"].as_array().unwrap();
    let points = Vec::from_iter(tests.iter().map(|test| test["score"].as_u64().unwrap()));
    // On 3x4 no tour starts on (2,2), so giving up there earns the point.
    assert_eq!(points, [0, 0, 1, 0, 2, 2]);
    assert!(tests.iter().all(|test| test["max_score"] == 2));

    check(&lab, 1, "", "crashes");
    assert!(!lab.read("out/report.html").contains("=1+<b>"));
    assert!(!lab.path("out/feedback/bob.txt").exists());
}

#[test]
#[cfg(unix)]
fn names_that_give_the_same_file_name_each_get_their_feedback() {
    let lab = lab_with(ONE_START);
    lab.write("class/a:b.txt", "right");
    lab.write("class/a_b.txt", "gives-up");
    check(&lab, 0, "--each class", "{file}");
    assert_says(&lab.read("out/feedback/a_b.txt"), "1 valid");
    assert_says(&lab.read("out/feedback/a_b (2).txt"), "1 no-answer");
}

#[test]
fn a_check_that_cannot_work_is_refused_and_writes_nothing() {
    let lab = lab_with(ONE_START);
    lab.write("many.toml", "boards = 1000\nheuristics = ['warnsdorff']");
    lab.write("command.toml", format!("{ONE_START}command = 'python3'"));
    lab.write("class/ada.py", "");
    lab.refuses(
        "check e.toml -- no-such-program",
        &["`no-such-program` was not found"],
    );
    lab.refuses(
        "check e.toml --each class -- no-such-program {file}",
        &["was not found"],
    );
    lab.refuses("check e.toml --args {rowz} -- x", &["`rowz`", "`row`"]);
    lab.refuses("check e.toml -- x {rows}", &["--args"]);
    lab.refuses("check e.toml -- x {file}", &["--each"]);
    lab.refuses("check e.toml --each class -- x", &["{file}"]);
    lab.refuses(
        "check e.toml --each nowhere -- x {file}",
        &["no programs in nowhere"],
    );
    lab.refuses("check e.toml --timeout 0 -- x", &["seconds above 0"]);
    lab.refuses("check many.toml -- x", &["limit of 250000"]);
    lab.refuses("check command.toml -- x", &["command"]);
    lab.refuses("check rates -- x", &["tours or of games"]);
    assert!(!lab.path("results").exists());
}
