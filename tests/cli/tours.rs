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
