//! Charts and pictures, and the settings that adjust them.

use crate::lab::Lab;
use crate::report::reported;

const EXPERIMENT: &str =
    "boards = '5..8'\nheuristics = ['warnsdorff', 'fixed', 'roth']\nsearch = 'greedy'\n";

#[test]
fn a_chart_is_adjusted_by_name_and_its_pdf_is_signed() {
    let lab = reported(&format!(
        "{EXPERIMENT}report.author = 'A. Author'
        [charts.failure]
        title = ''\nwidth = '8.4 cm'\nheuristics = ['roth', 'warnsdorff']\ny_range = ['0.1%', 0.5]"
    ));
    let svg = lab.read("out/charts/failure.svg");
    assert!(
        svg.contains(r#"width="238.11pt""#)
            && !svg.contains("\nFailure rate\n")
            && svg.contains("\n0.1%\n")
    );
    let mut series = Vec::from_iter(
        lab.rows("out/charts/failure.csv")
            .into_iter()
            .map(|row| row["series"].clone()),
    );
    series.dedup();
    assert_eq!(series, ["roth", "warnsdorff"]);
    for file in ["out/charts/failure.pdf", "out/report.pdf"] {
        let pdf = String::from_utf8_lossy(&std::fs::read(lab.path(file)).unwrap()).into_owned();
        assert!(
            pdf.contains("/Title") && pdf.contains("(A. Author)"),
            "{file}"
        );
    }
}

#[test]
fn settings_that_cannot_be_met_are_named() {
    let lab = Lab::new();
    for (setting, cause) in [
        ("width = 8.4", "cm, mm, in or pt"),
        ("width = '1cm'", "from 5cm"),
        ("y_range = [0.1, 0.01]", "a lower end"),
        ("y_range = 0.1", "two ends"),
        ("y_scale = 'logg'", "`log`"),
        ("titel = ''", "`title`"),
    ] {
        lab.write("e.toml", format!("{EXPERIMENT}[charts.failure]\n{setting}"));
        lab.refuses("run e.toml", &["e.toml:5:", cause]);
    }
    let game = "kind = 'game'\nboards = 5\npawns = [1, 2]\nsearches = ['bfs', 'dfs']\n";
    lab.write(
        "g.toml",
        format!("{game}charts.faliure.title = ''\ncharts.games-won.heuristics = ['dfs', 'x']"),
    );
    let notes = lab.ok("run g.toml --out out").err;
    assert!(
        notes.contains("[charts.faliure]: this report has no such chart")
            && notes.contains("no `x`"),
        "{notes}"
    );
    assert_eq!(lab.rows("out/charts/games-won.csv").len(), 2);
}

#[test]
fn a_single_dot_is_no_chart_and_a_replayed_sample_says_that_it_is_one() {
    let lab = reported(
        "boards = 8\nheuristics = 'random'\nsearch = 'greedy'\nstarts = 'corner'\ntrials = 1500",
    );
    assert!(!lab.path("out/charts/success.svg").exists());
    assert!(
        lab.read("out/report.md")
            .contains("a random sample, 1,000 of the 1,500 failed walks")
    );
    let runs = lab.rows("out/runs.csv");
    for row in lab.rows("out/lengths.csv") {
        let walks = runs.iter().filter(|run| run["calls"] == row["min_length"]);
        assert_eq!(row["walks"], walks.count().to_string());
    }
}

#[test]
fn the_picture_of_a_stuck_walk_magnifies_what_it_missed() {
    let lab = Lab::new();
    let walk = "tour 200 --heuristic roth --greedy --start 2,172";
    lab.exits(1, &format!("{walk} -o with.svg"));
    let svg = lab.read("with.svg");
    // Each of the six has a mark on the board, and a square in the view beside it.
    let pink = Vec::from_iter(svg.lines().filter(|line| line.contains("#f58fb0")));
    assert_eq!(
        pink.iter()
            .filter(|line| line.starts_with("<circle"))
            .count(),
        6
    );
    let runs = pink[pink.len() - 1].split("v1h-").skip(1);
    let squares = runs.map(|run| run.split('z').next().unwrap().parse::<u32>().unwrap());
    assert!(squares.sum::<u32>() == 6 && svg.contains("magnified"));

    lab.exits(1, &format!("{walk} --no-caption -o without.svg"));
    assert!(!lab.read("without.svg").contains("squares"));
}
