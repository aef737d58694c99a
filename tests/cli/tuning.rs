//! Searching for rules.

use std::fs;

use crate::lab::Lab;
use crate::store::computed_and_reused;

const FREE: &str = "kind = 'tune'\nboards = '8..14'\ntest_boards = '15..18'\nbaselines = ['corner-distance', 'roth']\nbudget = 8000\n";
const TEMPLATE: &str =
    "rule = 'a * degree + b * corner'\n[parameters]\na = [-1, 1]\nb = [0, 0.3]\n";

#[test]
fn the_winner_is_tested_and_works_as_a_rule_file() {
    let lab = Lab::new();
    let said = lab
        .write("e.toml", format!("{FREE}test_runs = 800\n{TEMPLATE}"))
        .ok("run e.toml --out out")
        .err;
    assert!(
        said.contains("fails less often than “corner-distance”"),
        "{said}"
    );
    assert!(!said.contains("fails less often than “roth”"), "{said}");
    let spent: u64 = lab
        .rows("out/candidates.csv")
        .iter()
        .map(|row| row["runs"].parse::<u64>().unwrap())
        .sum();
    assert!((7_000..=8_000).contains(&spent), "{spent}");

    // The census of the test boards lies in the interval of their sample.
    let census = "boards = '15..18'\nheuristics = 'out/best.txt'\nsearch = 'greedy'";
    lab.write("census.toml", census)
        .ok("run census.toml --out census --no-report");
    let rates = lab
        .rows("census/summary.csv")
        .into_iter()
        .map(|row| row["success_rate"].parse::<f64>().unwrap());
    let exact = 1.0 - rates.sum::<f64>() / 4.0;
    let best = &lab.rows("out/summary.csv")[0];
    let [low, high] = ["ci_low", "ci_high"].map(|end| best[end].parse::<f64>().unwrap());
    assert!((low..=high).contains(&exact), "{exact} {best:?}");
    lab.ok("tour 8 --heuristic out/best.txt");
}

#[test]
fn threads_a_kill_and_the_test_boards_change_no_choice() {
    let lab = Lab::new();
    lab.write("e.toml", FREE)
        .ok("run e.toml --out one --threads 1 --no-report");
    let log = fs::read(lab.path("one/store/main.runs")).unwrap();
    lab.write("killed/store/main.runs", &log[..log.len() / 2]);
    lab.write("killed/manifest.toml", lab.read("one/manifest.toml"));
    assert!(lab.ok("report killed").err.contains("unfinished"));
    assert!(!lab.path("killed/best.txt").exists());
    let (computed, reused) = computed_and_reused(&lab.ok("run e.toml --out killed --threads 5"));
    assert!(computed > 0 && reused > 0);
    assert_eq!(lab.read("killed/summary.csv"), lab.read("one/summary.csv"));

    lab.write("e.toml", FREE.replace("15..18", "20..21"))
        .ok("run e.toml --out other --no-report");
    for file in ["best.txt", "candidates.csv"] {
        for folder in ["killed", "other"] {
            assert_eq!(
                lab.read(&format!("{folder}/{file}")),
                lab.read(&format!("one/{file}"))
            );
        }
    }
}

#[test]
fn it_serves_backtracking_closed_tours_and_other_pieces() {
    let lab = Lab::new();
    let text = "kind = 'tune'\nboards = [6, 8]\ntest_boards = 10\nbaselines = 'warnsdorff'\nbudget = 3000\n";
    for settings in [
        "search = 'backtrack'\ncutoff = 300\nclosed = true",
        "piece = '0,1'",
    ] {
        lab.write("e.toml", format!("{text}{settings}"))
            .ok("run e.toml --out out");
        let candidates = lab.rows("out/candidates.csv");
        let rate = |row: &crate::lab::Row| row["failure_rate"].parse::<f64>().unwrap();
        let winner = lab.read("out/best.txt");
        let winner = candidates
            .iter()
            .find(|row| row["keys"] == winner.trim())
            .unwrap();
        assert!(rate(winner) <= rate(&candidates[0]), "{winner:?}");
        assert_eq!(candidates[0]["keys"], "degree");
    }
}

#[test]
fn a_winner_that_is_no_better_is_called_so() {
    let lab = Lab::new();
    let same = "rule = 'degree, -a * centre'\nparameters.a = [1, 2]";
    lab.write("e.toml", format!("{FREE}{same}"))
        .ok("run e.toml --out out");
    assert!(
        lab.read("out/report.md")
            .contains("no clear difference between the winner and “roth”")
    );
}

#[test]
fn a_few_more_tours_count_where_nearly_all_runs_fail() {
    let text = "kind = 'tune'\nboards = 8\ntest_boards = 10\nclosed = true\nbaselines = 'fixed'
        budget = 1000\nrule = 'degree, -a * centre'\nparameters.a = [1, 2]";
    let said = Lab::new()
        .write("e.toml", text)
        .ok("run e.toml --no-report")
        .err;
    assert!(said.contains("fails less often than “fixed”"), "{said}");
    assert!(said.contains("only 100 different instances"), "{said}");
}

#[test]
fn a_test_that_has_few_instances_is_exact() {
    let lab = Lab::new();
    let rules = "['warnsdorff', 'warnsdorff-random']";
    for (starts, every_start) in [("corner", "corner"), ("random", "all")] {
        let text = format!(
            "kind = 'tune'\nboards = '8..10'\ntest_boards = '11..14'\nbaselines = {rules}
            starts = '{starts}'\nbudget = 1000\n{TEMPLATE}"
        );
        lab.write("e.toml", text).ok("run e.toml --out out");
        let census = format!(
            "boards = '11..14'\nheuristics = 'warnsdorff'\nsearch = 'greedy'\nstarts = '{every_start}'"
        );
        lab.write("census.toml", census)
            .ok("run census.toml --out census --no-report");
        let boards = lab.rows("census/summary.csv");
        let sum = |column: &str| -> f64 {
            boards
                .iter()
                .map(|row| row[column].parse::<f64>().unwrap())
                .sum()
        };
        let summary = lab.rows("out/summary.csv");
        let exact = &summary[1];
        assert_eq!(exact["runs"], sum("runs").to_string());
        assert_eq!(exact["failures"], sum("failures").to_string());
        let rate: f64 = exact["failure_rate"].parse().unwrap();
        assert!((rate - (1.0 - sum("success_rate") / 4.0)).abs() < 1e-8);
        assert_eq!([&exact["ci_low"], &exact["ratio_low"]], ["", ""]);
        assert!(summary[2]["runs"] == "1000" && !summary[2]["ci_low"].is_empty());
    }
}

#[test]
fn bad_settings_are_refused() {
    let lab = Lab::new();
    let text = format!("{FREE}{TEMPLATE}");
    for (right, wrong, cause) in [
        ("15..18", "14..18", "14x14 is in both"),
        ("'15..18'", "4", "no tour is possible on these boards"),
        ("b * corner", "corner", "does not use `b`"),
        ("b * corner", "c * corner", "unknown name `c`"),
        ("b * corner", "b * corner ^ a", "must be a whole number"),
        ("a = [", "row = [", "already means"),
        ("[-1, 1]", "[1, -1]", "the smaller one first"),
        ("8000", "10", "at least 1000"),
        (
            "a = [-1, 1]",
            "a = [-1, 1]\nseed = 2",
            "does not belong under",
        ),
    ] {
        lab.write("e.toml", text.replace(right, wrong))
            .refuses("run e.toml", &[cause, "e.toml:"]);
    }
    lab.write("e.toml", text);
    lab.refuses("run e.toml --shard 1/2", &["cannot be split into shards"]);
    lab.refuses(
        "submit e.toml --shards 2 --dry-run",
        &["cannot be split into shards"],
    );
    assert!(!lab.path("results").exists());
}
