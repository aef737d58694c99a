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
        ("y_range = [0.1, 0.01]", "the lower end first"),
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
        lab.read("out/report.html")
            .contains("a random sample: 1,000 of the 1,500 failed walks")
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
    let runs = pink[pink.len() - 1].split('M').skip(1);
    let squares = runs.map(|run| {
        run.split(['h', 'v'])
            .nth(1)
            .unwrap()
            .parse::<u32>()
            .unwrap()
    });
    assert!(squares.sum::<u32>() == 6 && svg.contains("magnified"));

    lab.exits(1, &format!("{walk} --no-caption -o without.svg"));
    assert!(!lab.read("without.svg").contains("squares"));
}

/// The squares that each map of an SVG paints in `colour`, with the rings of the whole chart.
fn painted(svg: &str, colour: &str) -> (Vec<f64>, usize) {
    let area = |patch: &str| {
        let (_, size) = patch.split_once('h').unwrap();
        let (width, rest) = size.split_once('v').unwrap();
        let (height, _) = rest.split_once('H').unwrap();
        width.parse::<f64>().unwrap() * height.parse::<f64>().unwrap()
    };
    let mut areas = Vec::new();
    for group in svg.split("<g transform=\"translate").skip(1) {
        let paths = group.lines().take_while(|line| *line != "</g>");
        let paths = paths.filter(|line| line.contains(colour));
        areas.push(
            paths
                .flat_map(|path| path.split('M').skip(1))
                .map(area)
                .sum(),
        );
    }
    (areas, svg.matches("<circle").count())
}

const DARKEST: &str = "#46106b";

#[test]
fn the_area_of_failure_on_a_map_is_that_of_the_failed_starts() {
    for (settings, has_rings) in [
        (
            "boards = '10..40 step 6'\nheuristics = 'warnsdorff'\ncutoff = 1e5",
            false,
        ),
        (
            "boards = [8, 80]\nheuristics = 'warnsdorff'\nsearch = 'greedy'",
            false,
        ),
        (
            "boards = [8, 75]\nheuristics = 'roth-endgame'\nsearch = 'greedy'",
            true,
        ),
    ] {
        let lab = reported(settings);
        let failures: f64 = lab.rows("out/summary.csv").last().unwrap()["failures"]
            .parse()
            .unwrap();
        let (areas, rings) = painted(&lab.read("out/charts/starts.svg"), DARKEST);
        // A run that is solved just within the cutoff has the same colour.
        let area = areas[areas.len() - 1];
        assert!(
            (failures..=1.05 * failures).contains(&area),
            "{area} for {failures}"
        );
        assert_eq!(rings as f64, if has_rings { failures } else { 0.0 });
    }
}

#[test]
fn the_user_chooses_the_boards_of_the_maps() {
    let settings = "boards = '8..20'\nheuristics = 'warnsdorff'\ncutoff = 1000\n";
    let mapped = |lab: &Lab| {
        let rows = lab.rows("out/charts/starts.csv");
        let mut boards = Vec::from_iter(rows.iter().map(|row| row["map"].clone()));
        boards.dedup();
        boards
    };
    assert_eq!(
        mapped(&reported(settings)),
        ["8x8", "12x12", "16x16", "20x20"]
    );
    let lab = reported(&format!("{settings}charts.starts.boards = [19, '9..10']"));
    assert_eq!(mapped(&lab), ["19x19", "9x9", "10x10"]);
    for (setting, cause) in [
        ("starts.boards = 7", "7x7 is not among"),
        ("starts.boards = '8..20'", "12 boards at most"),
        ("success.boards = 8", "unknown key"),
    ] {
        lab.write("e.toml", format!("{settings}charts.{setting}"));
        lab.refuses("run e.toml", &["e.toml:4:", cause]);
    }
}

#[test]
fn the_page_links_to_every_file_of_its_charts_and_tables_and_to_its_own_parts() {
    let lab = reported(EXPERIMENT);
    let page = lab.read("out/report.html");
    let links = page.split("href=\"").skip(1);
    let links = Vec::from_iter(links.map(|rest| rest.split('"').next().unwrap()));
    assert!(links.iter().any(|link| link.starts_with('#')));
    for link in &links {
        match link.strip_prefix('#') {
            Some(id) => assert!(page.contains(&format!("id=\"{id}\"")), "{link}"),
            None => assert!(lab.path(&format!("out/{link}")).exists(), "{link}"),
        }
    }
    for folder in ["charts", "tables"] {
        for file in std::fs::read_dir(lab.path(&format!("out/{folder}"))).unwrap() {
            let path = format!("{folder}/{}", file.unwrap().file_name().display());
            assert!(links.contains(&path.as_str()), "{path}");
        }
    }
}
