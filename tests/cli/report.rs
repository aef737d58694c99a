//! The tables, charts and reports of tour experiments.

use std::path::Path;

use knightlab::kinds::tours::plan::TourPlan;
use knightlab::lab::Kind;
use knightlab::tour::{Outcome, Record};

use crate::forge;
use crate::lab::Lab;
use crate::store::snapshot;

const NAME: &str = "=1+<b>&_%";

/// Runs `text` into the folder `out`, and checks that its report is whole.
pub fn reported(text: &str) -> Lab {
    let lab = Lab::new();
    lab.write("sweep.toml", text).ok("run sweep.toml --out out");
    check_files(&lab);
    lab
}

fn check_files(lab: &Lab) {
    let (files, markdown) = (snapshot(&lab.path("out")), lab.read("out/report.md"));
    assert!(files[Path::new("report.pdf")].starts_with(b"%PDF"));
    let charts: Vec<&str> = (markdown.lines())
        .filter_map(|line| line.rsplit_once("](")?.1.strip_suffix(".svg)"))
        .collect();
    assert!(!charts.is_empty());
    assert_eq!(
        lab.read("out/report.html").matches("<figure class").count()
            - lab.read("out/report.html").matches("\"narrow\"").count(),
        charts.len()
    );
    for chart in charts {
        let file = |extension| &files[&Path::new(chart).with_extension(extension)];
        assert!(file("png").starts_with(b"\x89PNG") && file("pdf").starts_with(b"%PDF"));
        assert!(!lab.rows(&format!("out/{chart}.csv")).is_empty(), "{chart}");
    }
    for (path, bytes) in &files {
        let text = str::from_utf8(bytes).unwrap_or_default();
        let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
        assert!(
            !words.any(|word| word == "NaN" || word == "inf"),
            "{}",
            path.display()
        );
    }
}

#[test]
fn an_awkward_name_stays_text_in_every_file() {
    let lab = reported(include_str!("../data/reports/names.toml"));
    let mut named = Vec::new();
    for (path, bytes) in snapshot(&lab.path("out")) {
        let (name, text) = (path.to_str().unwrap(), String::from_utf8_lossy(&bytes));
        let written = match path.extension().unwrap().to_str().unwrap() {
            "csv" => "'=1+<b>&_%",
            "html" | "svg" => "=1+&lt;b&gt;&amp;_%",
            "md" => r"=1+&lt;b&gt;&amp;\_%",
            "tex" => r"=1+\textless{}b\textgreater{}\&\_\%",
            _ => continue,
        };
        assert!(!text.replace(written, "").contains("=1+"), "{name}");
        let own_scripts = usize::from(name == "report.html");
        assert_eq!(text.matches("<script").count(), own_scripts, "{name}");
        named.extend(text.contains(written).then(|| path.clone()));
    }
    let expected = "runs.csv summary.csv table.csv table.md table.tex ranking.csv comparisons.csv \
                    report.md report.html charts/success.svg charts/success.csv tables/ranking.tex";
    assert!(
        expected.split(' ').all(|name| named.contains(&name.into())),
        "{named:?}"
    );

    // The same runs give the same bytes, and the name comes back from the folder alone.
    let before = snapshot(&lab.path("out"));
    lab.write("sweep.toml", "");
    assert!(lab.ok("report out").out.contains(NAME));
    assert!(snapshot(&lab.path("out")) == before);
}

#[test]
fn what_is_undefined_is_empty_and_a_census_has_no_interval() {
    let lab = reported(
        "boards = 8\nheuristics = ['random', 'fixed', 'warnsdorff']\ncutoff = 100\nstarts = [[1, 1], [2, 2]]",
    );
    let summary = lab.rows("out/summary.csv");
    let columns = [
        "success_rate",
        "ci_low",
        "ci_high",
        "mean_calls",
        "median_calls",
        "capped_mean_calls",
    ];
    let shown: Vec<_> = summary
        .iter()
        .map(|row| columns.map(|name| &*row[name]).join(","))
        .collect();
    assert_eq!(
        shown,
        [
            "0,0,0.657619772,,,100.00",
            "0,,,,,100.00",
            "1,,,64.00,64,64.00"
        ]
    );
    assert!(
        lab.read("out/tables/summary.md")
            .contains("median is missing")
    );
}

#[test]
fn hundreds_of_boards_are_abridged_for_reading_and_whole_in_the_files() {
    let lab = reported(include_str!("../data/reports/many-boards.toml"));
    assert_eq!(lab.rows("out/table.csv").len(), 396);
    assert_eq!(lab.rows("out/charts/success.csv").len(), 2 * 396);
    assert!(lab.read("out/report.md").contains("of the 396 boards"));
}

#[test]
fn forty_heuristics_are_ranked_and_compared() {
    let lab = reported(include_str!("../data/reports/many-heuristics.toml"));
    let ranking = lab.rows("out/ranking.csv");
    let rates: Vec<f64> = ranking
        .iter()
        .map(|row| row["success_rate"].parse().unwrap())
        .collect();
    assert!(rates.len() == 40 && rates.is_sorted_by(|a, b| a >= b) && rates[0] > rates[39]);
    assert_eq!(lab.rows("out/comparisons.csv").len(), 40 * 39 / 2);
    let chart = lab.read("out/charts/success.svg");
    assert!((1..=40).all(|number| chart.contains(&format!("\nrule {number}\n"))));
}

#[test]
fn counts_near_the_highest_cutoff_stay_exact() {
    const CUTOFF: u64 = 1_000_000_000_000_000_000;
    let (lab, text) = (
        Lab::new(),
        "boards = [5, 6]\nheuristics = ['fixed', 'roth']\ncutoff = 1e18",
    );
    let record = |series, index| match (series, index) {
        (1, _) => Record {
            outcome: Outcome::Solved,
            calls: 25,
        },
        (_, 0) => Record {
            outcome: Outcome::Cutoff,
            calls: CUTOFF,
        },
        _ => Record {
            outcome: Outcome::Solved,
            calls: CUTOFF - index,
        },
    };
    lab.write(
        "out/store/main.runs",
        forge::log(text, TourPlan::REVISION, record),
    );
    lab.write("sweep.toml", text).ok("run sweep.toml --out out");
    check_files(&lab);
    let row = &lab.rows("out/summary.csv")[0];
    assert_eq!(row["mean_calls"], "999999999999999993.50");
    assert_eq!(row["median_calls"], "999999999999999994");
    assert!(
        lab.read("out/table.tex")
            .contains("999,999,999,999,999,994")
    );
    assert!(lab.read("out/charts/calls.svg").contains("10¹⁸"));
}

#[test]
fn the_gradebook_has_a_row_for_every_student() {
    let lab = Lab::new();
    lab.write(
        "class.toml",
        "boards = 6\nheuristics = 'rules'\ncutoff = 200",
    );
    for (student, rule) in [
        ("ada", "edge"),
        ("bo", "degree"),
        ("cy", "degre"),
        ("di", "degree + 1"),
    ] {
        lab.write(&format!("rules/{student}.txt"), rule);
    }
    lab.exits(2, "run class.toml --out out");
    let ranking = lab.rows("out/ranking.csv");
    let places: Vec<_> = ranking
        .iter()
        .map(|row| format!("{}{}", row["rank"], row["heuristic"]))
        .collect();
    assert_eq!(places, ["1bo", "1di", "3ada", "cy"]);
    assert!(ranking[3]["note"].contains("degre"));
}

#[test]
fn several_pieces_give_the_runs_that_each_gives_alone() {
    let settings = "boards = [6, 8]\nheuristics = ['warnsdorff', 'random']\ncutoff = 200\n";
    let lab = reported(&format!(
        "{settings}piece = ['fiveleaper', '1,2', 'knight', '0,1']
        published = [{{ board = '8 (0,1)-leaper', heuristic = 'random', failures = 4321 }}]"
    ));
    let mut expected = Vec::new();
    for (piece, name) in [
        ("fiveleaper", "fiveleaper"),
        ("knight", "knight"),
        ("0,1", "(0,1)-leaper"),
    ] {
        lab.write("one.toml", format!("{settings}piece = '{piece}'"));
        lab.ok("run one.toml --out one --no-report");
        for mut run in lab.rows("one/runs.csv") {
            *run.get_mut("board").unwrap() += &format!(" {name}");
            expected.push(run);
        }
    }
    assert!(lab.rows("out/runs.csv") == expected);
    assert_eq!(
        lab.rows("out/table.csv")[5]["random failures (published)"],
        "4321"
    );

    for (line, cause) in [
        ("move_order = 12345678", "not a move order"),
        (
            "published = [{ board = 8, heuristic = 'random' }]",
            "6x6 knight",
        ),
    ] {
        lab.write(
            "bad.toml",
            format!("{settings}piece = ['knight', '0,1']\n{line}"),
        );
        lab.refuses("run bad.toml", &[cause]);
    }
}

#[test]
fn a_published_figure_is_placed_among_the_sweeps() {
    let lab = reported(
        "boards = 6\nheuristics = 'corner-first'\ncutoff = 3000\ntrials = 40\nsymmetry = false
        published = [{ board = 6, heuristic = 'corner-first', failures = 0 }]",
    );
    let mut failures = [0; 40];
    for run in lab.rows("out/runs.csv") {
        failures[run["trial"].parse::<usize>().unwrap() - 1] +=
            u32::from(run["outcome"] != "solved");
    }
    failures.sort_unstable();
    let ours = &lab.rows("out/charts/spread-failures.csv")[0];
    let shown =
        ["low", "failures in a sweep", "high"].map(|name| ours[name].parse::<u32>().unwrap());
    assert_eq!([failures[1], failures[19], failures[38]], shown);
    assert!(
        lab.read("out/report.md")
            .contains("central 95% of our sweeps: 0 of 1.")
    );
}

#[test]
fn no_heuristic_is_blamed_for_a_start_without_a_tour() {
    let lab = reported(
        "boards = '5..10'\nheuristics = 'warnsdorff'\nsearch = 'greedy'\nstarts = [[1, 2]]",
    );
    let report = lab.read("out/report.md");
    assert!(
        report.contains("On 5x5, 7x7 and 9x9, no tour begins on any start"),
        "{report}"
    );
    assert!(
        report.contains("none of the 3 boards where a tour was possible"),
        "{report}"
    );

    lab.write(
        "zebra.toml",
        "boards = [6, 10]\npiece = 'zebra'\nheuristics = 'warnsdorff'\ncutoff = 1e5",
    );
    let notes = lab.ok("run zebra.toml --no-report").err;
    assert!(
        notes.contains("On 6x6, no tour begins on any start"),
        "{notes}"
    );
    assert!(
        notes.contains("On 10x10, knightlab does not know whether a tour exists"),
        "{notes}"
    );
}

#[test]
fn control_characters_in_names_break_no_csv_file() {
    let lab = Lab::new();
    let text = r#"
        boards = 5
        cutoff = 99
        heuristics = ["a\nb", "c\rd", "e\u0000\u001b"]
        define = { "a\nb" = "edge", "c\rd" = "row", "e\u0000\u001b" = "col" }
    "#;
    lab.write("e.toml", text).ok("run e.toml --out out");
    for file in ["runs", "summary", "ranking"] {
        let rows = lab.rows(&format!("out/{file}.csv"));
        let mut names: Vec<&str> = rows.iter().map(|row| row["heuristic"].as_str()).collect();
        names.sort_unstable();
        names.dedup();
        assert_eq!(names, ["a\nb", "c\rd", r"e\u{0}\u{1b}"], "{file}");
    }
    assert!(lab.rows("out/table.csv")[0].contains_key("a\nb failures"));
}

#[test]
fn a_table_of_boards_that_are_not_round_still_shows_many() {
    let lab = Lab::new();
    let text = "boards = ['5..71 step 2', 8]\nheuristics = 'warnsdorff'\nsearch = 'greedy'\nstarts = 'corner'";
    let reply = lab.write("e.toml", text).ok("run e.toml --no-report");
    assert!(
        reply.out.contains("This shows 30 of the 35 boards"),
        "{}",
        reply.out
    );
}
