//! Experiments of `kind = "count"`.

use crate::lab::Lab;

fn lab_with(settings: &str) -> Lab {
    let lab = Lab::new();
    lab.write("e.toml", format!("kind = \"count\"\n{settings}"));
    lab
}

#[test]
fn a_sequence_becomes_a_table_a_chart_and_a_b_file() {
    let lab = lab_with("boards = \"3x8..14 step 2\"\nclosed = true\nclasses = true");
    lab.ok("run e.toml");
    let summary = lab.read("results/e/summary.csv");
    assert!(summary.contains("\n3x10,3,10,32,16,6,,\n"), "{summary}");
    let b_file = lab.read("results/e/b-file.txt");
    assert!(
        b_file.ends_with(
            "From a(4) on, the boards are 3x8, 3x10, 3x12, 3x14 (4).\n4 0\n5 6\n6 44\n7 396\n"
        ),
        "{b_file}"
    );
    let chart = lab.read("results/e/charts/counts.csv");
    assert!(chart.contains(",14,2.59769"), "{chart}");
    let report = lab.read("results/e/report.md");
    assert!(report.contains("The number of classes on 3x14 is 396."));
}

#[test]
fn a_tree_gives_the_paths_of_the_oeis() {
    let lab = lab_with("boards = \"3..5\"\ntree = true");
    lab.ok("run e.toml");
    let b_file = lab.read("results/e/b-file.txt");
    assert!(b_file.ends_with("3 56\n4 14980\n5 19005336\n"), "{b_file}");
    let chart = lab.read("results/e/charts/counts.svg");
    assert!(chart.contains("<title>Paths on each board</title>"));
}

#[test]
fn a_count_too_long_for_a_float_is_whole_in_the_data_and_rounded_in_the_report() {
    let lab = lab_with("boards = \"3x2200\"\npiece = \"wazir\"\nclosed = true");
    lab.ok("run e.toml");
    let count = knightlab::tour::count::BigUint::from(2u8).pow(1099);
    assert!(
        lab.read("results/e/b-file.txt")
            .ends_with(&format!(" {count}\n"))
    );
    assert!(
        lab.read("results/e/report.md")
            .contains("about 6.79149e330")
    );
}

#[test]
fn shards_make_the_shares_of_a_count_and_no_share_is_made_twice() {
    let lab = lab_with("boards = [6, \"6x8\"]\nclosed = true\nmemory = 6\nshares = 6");
    lab.ok("run e.toml --shard 1/2");
    lab.ok("report results/e");
    let unfinished = lab.read("results/e/unfinished-summary.csv");
    assert!(unfinished.ends_with("6x8,6,8,,,,,\n"), "{unfinished}");
    lab.ok("run e.toml --shard 2/2");
    assert!(lab.ok("run e.toml --dry-run").err.contains("None is left"));
    lab.ok("run e.toml");
    assert!(lab.read("results/e/summary.csv").contains(",55488142,"));
    let runs = lab.read("results/e/runs.csv");
    let has_work = |line: &&str| line.starts_with("6x8") && !line.ends_with(",0");
    assert!(runs.lines().filter(has_work).count() > 1, "{runs}");
}

#[test]
fn shares_made_with_another_memory_are_not_mixed_in() {
    let settings = "boards = \"6x8\"\nclosed = true\nshares = 4\nmemory = ";
    let lab = lab_with(&format!("{settings}6"));
    lab.ok("run e.toml --shard 2/2");
    lab.write("e.toml", format!("kind = \"count\"\n{settings}500"));
    lab.ok("run e.toml");
    assert!(lab.read("results/e/summary.csv").contains(",55488142,"));
}

#[test]
fn a_board_that_does_not_fit_is_named_and_the_counts_before_it_are_kept() {
    let lab = lab_with("boards = [6, 30]\nclosed = true");
    lab.refuses("run e.toml", &["30x30 was not counted"]);
    lab.ok("report results/e");
    assert!(
        lab.read("results/e/unfinished-summary.csv")
            .contains(",9862,")
    );
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    for (settings, cause) in [
        ("boards = 5\ntree = true\nclosed = true", "cannot be used"),
        (
            "boards = 5\nclasses = true\nstart = \"1,1\"",
            "cannot be used",
        ),
        (
            "boards = \"5x6\"\nsymmetric = \"quarter-turn\"",
            "no quarter",
        ),
        ("boards = \"4..6\"\nstart = \"5,5\"", "off the board 4x4"),
        ("boards = 400", "too large"),
    ] {
        lab_with(settings).refuses("run e.toml", &[cause]);
    }
}
