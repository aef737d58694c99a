//! Tour experiments against published and independently computed figures.

use crate::lab::{Lab, Row};

/// Runs an experiment, and reads one of its files.
fn results(experiment: &str, file: &str) -> Vec<Row> {
    let lab = Lab::new();
    lab.write("x.toml", experiment).ok("run x.toml --no-report");
    lab.rows(&format!("results/x/{file}"))
}

/// The given columns of the rows of one heuristic, with spaces between.
fn columns(rows: &[Row], heuristic: &str, names: &[&str]) -> Vec<String> {
    let cells = |row: &Row| {
        names
            .iter()
            .map(|name| &*row[*name])
            .collect::<Vec<_>>()
            .join(" ")
    };
    let rows = rows.iter().filter(|row| row["heuristic"] == heuristic);
    rows.map(cells).collect()
}

#[test]
fn wildenbergs_table_is_reproduced() {
    let lab = Lab::new();
    lab.ok("run wildenberg --no-report");
    let summary = lab.rows("results/wildenberg/summary.csv");
    let names = ["board", "runs", "failures", "mean_calls"];
    assert_eq!(
        columns(&summary, "corner-distance", &names),
        [
            "5x5 13 0 45.31",
            "6x6 36 0 671.78",
            "7x7 25 0 52386.88",
            "8x8 64 16 451371.08",
            "9x9 41 22 3103188.37",
            "10x10 100 12 256166.02",
        ]
    );
    assert_eq!(
        columns(&summary, "warnsdorff", &names[2..]),
        [
            "0 338.54",
            "0 36.00",
            "0 102128.80",
            "0 64.16",
            "0 81.22",
            "0 161.99"
        ]
    );
}

/// Stored runs are reused by later releases, so chance must never change.
#[test]
fn the_runs_of_a_seed_are_pinned() {
    let experiment =
        "boards = '5..7'\nheuristics = 'random'\nmove_order = 14852376\nsymmetry = false";
    assert_eq!(
        columns(
            &results(experiment, "summary.csv"),
            "random",
            &["failures", "mean_calls"]
        ),
        ["0 130188.77", "22 2619944.93", "23 2932939.00"]
    );
}

#[test]
fn every_start_of_5x5_is_exhausted_in_the_known_number_of_calls() {
    let runs = results(
        "boards = 5\nheuristics = ['random', 'pohl']\nstarts = [1, 2]",
        "runs.csv",
    );
    for heuristic in ["random", "pohl"] {
        assert_eq!(
            columns(&runs, heuristic, &["outcome", "calls"]),
            ["exhausted 1829421"]
        );
    }
}

#[test]
fn counts_are_exact_far_past_what_a_plain_search_reaches() {
    let experiment =
        "boards = 8\nheuristics = 'corner-distance'\nmove_order = 14852376\ncutoff = 1e18";
    let calls = columns(
        &results(experiment, "runs.csv"),
        "corner-distance",
        &["calls"],
    );
    let calls: Vec<u64> = calls.iter().map(|calls| calls.parse().unwrap()).collect();
    let mean = calls.iter().sum::<u64>() as f64 / 64.0;
    assert_eq!(format!("{mean:.1}"), "108776012.4");
    assert_eq!(calls.iter().max(), Some(&1_262_765_422));
}

#[test]
fn mirror_images_are_not_merged_under_a_fixed_order() {
    let summary = results("boards = 7\nheuristics = 'warnsdorff'", "summary.csv");
    assert_eq!(
        columns(&summary, "warnsdorff", &["mean_calls"]),
        ["102459.64"]
    );
}

#[test]
fn only_starts_that_a_rule_cannot_tell_apart_are_merged() {
    let experiment = "boards = 6\nsearch = 'greedy'\nheuristics = ['any', 'mirror', 'none']
        [define]
        any = 'degree, corner, random'
        mirror = 'degree, row, random'
        none = 'degree, row, col, random'";
    let runs = results(experiment, "runs.csv");
    for (heuristic, count) in [("any", 6), ("mirror", 18), ("none", 36)] {
        let weights = columns(&runs, heuristic, &["weight"]);
        let total: u32 = weights
            .iter()
            .map(|weight| weight.parse::<u32>().unwrap())
            .sum();
        assert_eq!((weights.len(), total), (count, 36), "{heuristic}");
    }
}

#[test]
fn all_orders_give_the_known_failures_with_an_eighth_of_the_runs() {
    let lab = Lab::new();
    assert!(
        lab.ok("run move-orders --no-report")
            .err
            .contains("322,560 runs")
    );
    let summary = lab.rows("results/move-orders/summary.csv");
    assert_eq!(
        columns(&summary, "warnsdorff", &["runs", "failures"]),
        ["2580480 78832"]
    );
}

/// The sides of the square boards on which a greedy walk from the corner is stuck.
fn stuck_sides(heuristic: &str, last: u32) -> Vec<u32> {
    let experiment = format!(
        "boards = '5..{last}'\nheuristics = '{heuristic}'\nsearch = 'greedy'\nstarts = 'corner'"
    );
    let outcomes = columns(&results(&experiment, "runs.csv"), heuristic, &["outcome"]);
    let stuck = (5..)
        .zip(outcomes)
        .filter(|(_, outcome)| outcome == "stuck");
    stuck.map(|(side, _)| side).collect()
}

#[test]
fn deterministic_ties_fail_on_the_known_boards() {
    assert_eq!(
        stuck_sides("warnsdorff", 120),
        [
            41, 52, 59, 60, 66, 74, 79, 87, 88, 94, 98, 107, 108, 119, 120
        ]
    );
    assert_eq!(stuck_sides("roth", 248), [248]);
    assert_eq!(stuck_sides("squirrel-cull", 250), [74]);
}

#[test]
fn random_ties_succeed_at_the_known_rates() {
    // The last number is the standard error of the known rate, which is 0 where it is exact.
    for (board, starts, trials, known, error) in [
        (7, "corner", 100_000, 0.736916, 0.0),
        (8, "all", 10_000, 0.979074, 0.0),
        (30, "corner", 2_000, 0.971, 0.005),
        (50, "corner", 1_000, 0.835, 0.010),
        (100, "corner", 500, 0.350, 0.013),
        (30, "random", 2_000, 0.815, 0.011),
        (75, "random", 500, 0.306, 0.013),
    ] {
        let experiment = format!(
            "boards = {board}\nheuristics = 'warnsdorff-random'\nsearch = 'greedy'
            starts = '{starts}'\ntrials = {trials}"
        );
        let rate: f64 = results(&experiment, "summary.csv")[0]["success_rate"]
            .parse()
            .unwrap();
        let runs = f64::from(trials) * if starts == "all" { 8.0 } else { 1.0 };
        let spread = f64::hypot(error, (known * (1.0 - known) / runs).sqrt());
        assert!(
            (rate - known).abs() < 3.0 * spread,
            "{board} {starts}: {rate}"
        );
    }
}

#[test]
fn runs_are_the_same_on_any_threads_and_either_engine() {
    let lab = Lab::new();
    for search in ["greedy", "backtrack"] {
        let experiment = format!(
            "boards = ['5..7', '3x10']\nheuristics = ['random', 'warnsdorff-random', 'roth']
            search = '{search}'\ncutoff = 2000\ntrials = 3\nmove_order = [12345678, 87654321]"
        );
        lab.write("x.toml", experiment);
        let [one, five, reference] =
            ["--threads=1", "--threads=5", "--engine=reference"].map(|how| {
                lab.ok(&format!(
                    "run x.toml --no-report {how} --out ./{search}{how}"
                ));
                lab.read(&format!("{search}{how}/runs.csv"))
            });
        assert!(one == five && one == reference, "{search}");
    }
}

#[test]
fn rules_written_out_give_the_runs_of_the_built_in_ones() {
    let experiment = "boards = ['5..9', '4x7']\ncutoff = 1e5
        heuristics = ['corner-distance', 'pohl', 'warnsdorff', 'a', 'b', 'c']
        [define]
        a = 'min(row - 1, rows - row) + min(col - 1, cols - col)'
        b = '100 * degree + lookahead'
        c = '-1 / degree'";
    let (runs, names) = (
        results(experiment, "runs.csv"),
        ["row", "col", "outcome", "calls"],
    );
    for (built_in, written) in [("corner-distance", "a"), ("pohl", "b"), ("warnsdorff", "c")] {
        assert_eq!(
            columns(&runs, built_in, &names),
            columns(&runs, written, &names)
        );
    }
}

#[test]
fn a_greedy_run_is_the_first_descent_of_the_backtracking_one() {
    let [greedy, backtracking] = ["greedy", "backtrack"].map(|search| {
        let experiment = format!(
            "boards = 7\nheuristics = 'warnsdorff-random'\ntrials = 30\nsearch = '{search}'"
        );
        results(&experiment, "runs.csv")
    });
    let is_direct = |run: &Row| run["outcome"] == "solved" && run["calls"] == "49";
    assert!(
        greedy
            .iter()
            .map(is_direct)
            .eq(backtracking.iter().map(is_direct))
    );
    assert!(greedy.iter().any(is_direct) && !greedy.iter().all(is_direct));
}

#[test]
fn explaining_a_run_that_was_cut_off_blames_the_fatal_move() {
    let command = "tour 10 --heuristic 'degree, corner' --start 2,8 --explain -o steps.csv";
    let lab = Lab::new();
    lab.exits(1, command);
    let rows = lab.rows("steps.csv");
    let steps = |remark: &str| -> Vec<u32> {
        let rows = rows.iter().filter(|row| row["choice"].starts_with(remark));
        rows.map(|row| row["step"].parse().unwrap()).collect()
    };
    assert_eq!(steps("unfinished, and the fatal move"), [74]);
    assert_eq!(steps("taken"), Vec::from_iter(1..74));
}
