//! What the report of a tour experiment says, and what it must not.

use serde_json::Value;

use crate::lab::Lab;
use crate::report::reported;

fn results(lab: &Lab) -> Value {
    serde_json::from_str(&lab.read("out/results.json")).unwrap()
}

#[track_caller]
fn says(report: &str, sentences: &[&str]) {
    for sentence in sentences {
        assert!(report.contains(sentence), "no `{sentence}` in:\n{report}");
    }
}

#[test]
fn a_census_is_stated_as_a_fact_and_a_sample_with_its_counts() {
    let settings = "boards = '5..13'\nheuristics = ['warnsdorff', 'fixed']\nsearch = 'greedy'\n";
    let census = reported(settings).read("out/report.md");
    says(
        &census,
        &[
            "The results are exact",
            "“warnsdorff” did best.",
            "“warnsdorff” failed in ",
        ],
    );
    assert!(
        !census.contains("sampled") && !census.contains("does worst.") && !census.contains("last")
    );

    let lab = reported(&format!("{settings}starts = 'random'\ntrials = 20"));
    let sample = lab.read("out/report.md");
    let runs = lab.rows("out/runs.csv");
    let failed = runs
        .iter()
        .filter(|run| run["heuristic"] == "warnsdorff" && run["outcome"] == "stuck");
    let failed = failed.count();
    says(
        &sample,
        &[
            &format!("“warnsdorff” failed in {failed} of 180 sampled runs ("),
            "More trials might show more failures.",
            &format!("| 1 | warnsdorff | {failed} of 180 |"),
            "| 20 of 20 |",
        ],
    );
    for claim in [
        "smallest being",
        "never fails",
        "finds no tour",
        "does worst on",
        "| starts |",
    ] {
        assert!(!sample.contains(claim), "`{claim}` in:\n{sample}");
    }
    let results = results(&lab);
    assert_eq!(results["ranking"][0]["failures"]["count"], failed);
    assert_eq!(results["comparisons"][0]["against"], "fixed");
    assert_eq!(results["summary"][2]["rows"], 6);
    for finding in results["findings"].as_array().unwrap() {
        assert!(
            finding["basis"] == "sample" && finding["text"].is_string(),
            "{finding}"
        );
    }
}

#[test]
fn a_lead_that_chance_could_explain_names_no_winner() {
    let lab = reported(
        "boards = 7\nheuristics = ['warnsdorff-random', 'mine']\nsearch = 'greedy'\nstarts = 'corner'
        trials = 30\ndefine.mine = 'degree, -random'",
    );
    let report = lab.read("out/report.md");
    says(&report, &["The sample cannot tell which of", "| 1\\* |"]);
    assert!(!report.contains("did best"));
}

#[test]
fn a_published_rate_of_known_size_is_a_sample() {
    let verdict = |figure: &str| {
        let lab = Lab::new();
        lab.write("e.toml", format!(
            "boards = 7\nheuristics = 'warnsdorff-random'\nsearch = 'greedy'\nstarts = 'corner'\ntrials = 2000
            published = [{{ source = 'Ganzfried 2004', board = 7, heuristic = 'warnsdorff-random', {figure} }}]"
        ));
        lab.ok("run e.toml --out out");
        lab.read("out/report.md")
    };
    // The true rate is 73.7%.
    says(
        &verdict("success_rate = 0.8, runs = 100"),
        &["on both sides: 1 of 1.", "S. Ganzfried (2004)"],
    );
    says(
        &verdict("success_rate = 0.8, runs = 10000"),
        &["on both sides: 0 of 1."],
    );
    says(
        &verdict("success_rate = 0.8"),
        &["but not in theirs: 0 of 1."],
    );
}

#[test]
fn rare_failures_are_counted_and_set_against_the_baseline() {
    let text = "boards = [20, 25, 30]\nheuristics = ['roth', 'mine']\nsearch = 'greedy'
        define.mine = 'degree, -((row-1)^2 + (col-1)^2)'\nreport.baseline = 'Roth'";
    let lab = reported(text);
    let ranking = lab.rows("out/ranking.csv");
    let of = |name: &str, column: &str| {
        let row = ranking.iter().find(|row| row["heuristic"] == name).unwrap();
        row[column].parse::<f64>().ok()
    };
    let ratio = of("mine", "failures").unwrap() / of("roth", "failures").unwrap();
    assert!((of("mine", "failure_ratio").unwrap() - ratio).abs() < 1e-6);
    assert_eq!(
        (of("mine", "failure_ratio_low"), of("roth", "failure_ratio")),
        (None, None)
    );
    let report = lab.read("out/report.md");
    says(
        &report,
        &["Compared with “roth”, “mine” failed ", "\n![Failure rate]"],
    );
    assert!(lab.read("out/tables/baseline.tex").contains("mine"));

    lab.write("e.toml", text.replace("Roth", "pohl"));
    lab.refuses("run e.toml", &["e.toml:5:", "baseline"]);
}

#[test]
fn a_class_ranking_shows_each_rule_and_each_broken_file() {
    let lab = Lab::new();
    lab.write(
        "class.toml",
        "boards = [5, 6]\nheuristics = 'rules'\ncutoff = 2000",
    );
    for (student, rule) in [
        ("ada", "edge"),
        ("bo", "corner"),
        ("cy", "egde"),
        ("di", "corner * 2"),
        ("ed", "(edge)"),
    ] {
        lab.write(&format!("rules/{student}.txt"), rule);
    }
    lab.exits(2, "run class.toml --out out");
    let report = lab.read("out/report.md");
    let place = |text: &str| {
        report
            .find(text)
            .unwrap_or_else(|| panic!("no `{text}` in:\n{report}"))
    };
    assert!(
        place("| di | corner \\* 2 |") < place("| cy | *not ranked")
            && place("| cy | *not ranked") < place("## Details")
            && place("## Methods") < place("“cy”")
    );
    says(&report, &["“ada” and “ed” are the same rule."]);
    assert_eq!(report.matches("the move order can make mirror").count(), 1);
}

#[test]
fn a_walk_that_fills_the_board_but_does_not_close_is_no_tour() {
    let lab =
        reported("boards = [5, 6]\nheuristics = 'warnsdorff'\nsearch = 'greedy'\nclosed = true");
    let runs = lab.rows("out/runs.csv");
    let open = runs
        .iter()
        .filter(|run| run["outcome"] == "stuck" && run["calls"] == "36")
        .count();
    let lengths = lab.rows("out/lengths.csv");
    let row = lengths
        .iter()
        .rfind(|row| row["outcome"] == "stuck")
        .unwrap();
    assert_eq!(
        (&*row["max_length"], &row["walks"]),
        ("36", &open.to_string())
    );
    says(
        &lab.read("out/report.md"),
        &["on 5x5, where no closed tour exists"],
    );
    says(
        &lab.read("out/tables/lengths.md"),
        &[&format!("| 36 | {open} |")],
    );
}

#[test]
fn with_no_cutoff_nothing_speaks_of_one() {
    let lab = reported(
        "boards = [5, 6, '5x6']\nheuristics = ['corner-distance', 'warnsdorff-random', 'warnsdorff']
        cutoff = 'none'\nreport.baseline = 'warnsdorff'",
    );
    let report = lab.read("out/report.md");
    says(
        &report,
        &[
            "“corner-distance” failed in 0 of 79 runs (0%).",
            "by the mean calls.",
        ],
    );
    assert_eq!(lab.rows("out/summary.csv")[1]["ci_low"], "");
    let outline = lab.ok("run sweep.toml --dry-run").out;
    for text in [report, outline, lab.read("out/charts/calls.svg")] {
        let text = text.replace("no cutoff", "");
        for words in ["cutoff", "cut off", "capped", "000,000", "often", "Wilson"] {
            assert!(!text.contains(words), "`{words}` in:\n{text}");
        }
    }
}

#[test]
fn a_heuristic_that_is_kept_from_a_board_is_absent_there() {
    let settings = &format!(
        "boards = '5..8'\nheuristics = ['mine', 'warnsdorff', 'random']\ncutoff = 500
        define.mine = 't'\ntables.t = {:?}\n",
        [[1, 2, 3, 2, 1]; 5]
    );
    let lab = reported(&format!(
        "{settings}[only_on]\nRandom = '3..6'\nmine = 5\nroth = 7"
    ));
    let table = lab.rows("out/table.csv");
    let last = ["starts", "random failures", "mine failures"].map(|name| &*table[3][name]);
    assert_eq!(last, ["64", "", ""]);
    assert!(!table[3]["warnsdorff failures"].is_empty());
    assert_eq!(lab.rows("out/summary.csv").len(), 1 + 4 + 2);
    assert_eq!(lab.rows("out/runs.csv").len(), 13 + 138 + (4 + 6));
    for row in lab.rows("out/ranking.csv") {
        assert_eq!([&row["boards"], &row["boards_unfinished"]], ["1", "0"]);
    }
    says(
        &lab.read("out/report.md"),
        &[
            "“mine” is run only on 5x5; “random” is run only on 5x5 and 6x6.",
            " on the shared boards.",
            "of the 4 boards",
        ],
    );
    lab.write(
        "e.toml",
        format!("{settings}[only_on]\nmine = 5\nrandom = 6"),
    );
    lab.ok("run e.toml");
    says(&lab.read("results/e/report.md"), &["nothing is ranked"]);

    for (lines, cause) in [
        ("mine = 9", "none of these"),
        ("mein = 5", "unknown heuristic"),
        ("mine = 5\ntrials = 2", "does not belong under"),
        (
            "mine = 5\nrandom = 5\nwarnsdorff = '5..7'",
            "no heuristic on 8x8",
        ),
    ] {
        lab.write("e.toml", format!("{settings}[only_on]\n{lines}"));
        lab.refuses("run e.toml", &[cause]);
    }
}

#[test]
fn a_few_sweeps_by_chance_judge_no_published_figure() {
    let lab = reported(
        "boards = 6\nheuristics = 'corner-first'\ncutoff = 3000\ntrials = 3\nsymmetry = false
        published = [{ board = 6, heuristic = 'corner-first', failures = 0 }]",
    );
    says(&lab.read("out/report.md"), &["at least 40 trials"]);
}

#[test]
fn a_rule_that_is_unused_or_empty_is_pointed_out() {
    let lab = Lab::new();
    lab.write(
        "e.toml",
        "boards = 5\nheuristics = 'a'\ndefine = { a = '', b = 'edge' }",
    );
    for said in [
        lab.ok("run e.toml --dry-run").out,
        lab.ok("run e.toml --no-report").err,
    ] {
        says(&said, &["in `heuristics`: b.", "a has no keys"]);
    }
}

#[test]
fn a_lead_on_the_shared_boards_is_not_taken_for_one_on_the_others() {
    let lab = reported(
        "boards = '5..8'\nheuristics = ['random', 'corner-distance', 'warnsdorff']
        move_order = '14852376'\nonly_on.random = 5",
    );
    says(
        &lab.read("out/report.md"),
        &[
            "On 6x6 and 8x8, which the ranking leaves out, “warnsdorff” did better than “corner-distance”.",
        ],
    );
}

#[test]
fn a_name_cites_no_source() {
    let lab = Lab::new();
    lab.write("rules/Holm.txt", "edge");
    lab.write("rules/Kish.txt", "corner");
    lab.write("e.toml", "boards = 5\nheuristics = ['rules', 'pohl']");
    lab.ok("run e.toml --out out");
    let report = lab.read("out/report.md");
    says(&report, &["I. Pohl (1967)", "G. Wildenberg (2002)"]);
    for absent in ["Holm (1979)", "Kish (1965)", "Consortium"] {
        assert!(!report.contains(absent), "`{absent}` in:\n{report}");
    }
}

#[test]
fn a_report_has_five_findings_at_most_and_links_to_every_other_table_and_chart() {
    let lab = reported(
        "boards = '5..9'\nheuristics = ['warnsdorff', 'roth', 'same', 'fixed']\nsearch = 'greedy'
        define.same = 'degree'\nmove_order = [12345678, 87654321]\nreport.baseline = 'roth'
        published = [{ board = 8, heuristic = 'roth', failures = 0 }]",
    );
    let report = lab.read("out/report.md");
    let (first_page, _) = report.split_once("## Details").unwrap();
    assert_eq!(first_page.matches("\n- ").count(), 5, "{first_page}");
    assert_eq!(first_page.matches("\n![").count(), 1);
    says(first_page, &["| rank | heuristic |"]);
    for entry in lab.path("out/charts").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(
            !name.ends_with(".svg") || report.contains(&format!("(charts/{name})")),
            "{name}"
        );
    }
    says(&report, &["(tables/comparisons.md)"]);
    assert!(lab.read("out/tables/comparisons.md").contains("| wins |"));
}

#[test]
fn notes_references_and_times_stand_in_a_tour_report_and_outlast_an_edit() {
    let lab = Lab::new();
    let text = "boards = [6, 8]\nheuristics = 'roth'\nreport = { notes = 'notes.md', references = ['A book.'] }";
    lab.write("e.toml", text)
        .write("notes.md", "My first thought.");
    lab.ok("run e.toml --out out --engine reference");
    let times = lab.read("out/charts/seconds.csv");
    lab.write("notes.md", "A *better* thought.")
        .ok("run e.toml --out out");
    lab.ok("report out");
    says(
        &lab.read("out/report.md"),
        &["## Notes\n\nA better thought.", "![Time]", "- A book."],
    );
    assert_eq!(lab.read("out/charts/seconds.csv"), times);

    lab.write("e.toml", text.replace("roth", "pohl"))
        .ok("run e.toml --out out");
    assert!(!lab.path("out/seconds.csv").exists() && !lab.path("out/charts/seconds.svg").exists());
}

#[test]
fn the_terminal_shows_the_ranking_of_many_heuristics() {
    let lab = Lab::new();
    for number in 1..=9 {
        lab.write(
            &format!("rules/student{number}.txt"),
            format!("degree, (row * {number} + col) % 7"),
        );
    }
    let shown = lab
        .write("e.toml", "boards = [5, 6]\nheuristics = 'rules'")
        .ok("run e.toml")
        .out;
    assert!(
        shown.starts_with("rank") && shown.lines().count() < 15,
        "{shown}"
    );
}
