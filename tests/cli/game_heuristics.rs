//! The knight game with a user's own heuristics and notes.

use serde_json::{Value, json};

use crate::lab::Lab;

/// One move wins, though the pawn's squares are 3 and 4 apart by Manhattan distance.
const NEAR: &str = "board = 8\nknights = [1, 1]\npawns = { at = [2, 3], other = [2, 4] }";

const EXPERIMENT: &str = r#"kind = "game"
boards = [7, 9]
pawns = [2, 5]
trials = 6
searches = ["bfs", "astar:near", "astar:bold", "astar:both", "astar:max(1, pawns / 2)"]

[define]
both = "average(near, bold)"
near = "nearest(manhattan) / 3"
bold = "sum(manhattan)"

[report]
"#;

fn solve(lab: &Lab, arguments: &str) -> Value {
    serde_json::from_str(&lab.ok(&format!("game solve {arguments} --format json")).out).unwrap()
}

#[test]
fn a_route_is_optimal_only_if_it_is_as_short_as_that_of_bfs() {
    let lab = Lab::new();
    let mut longer = 0;
    for (seed, motion) in (1..7).zip(["alternate", "flee", "still"].iter().cycle()) {
        lab.ok(&format!(
            "game new --board 8 --seed {seed} --motion {motion} -o {seed}.toml"
        ));
        let found = solve(
            &lab,
            &format!("{seed}.toml --search bfs,astar --heuristic 9*sum(manhattan)"),
        );
        let (blind, own) = (&found[0], &found[1]);
        assert_eq!(own["search"], "astar:9*sum(manhattan)");
        assert_eq!(own["lower_bound"], blind["turns"]);
        assert_eq!(own["optimal"], own["turns"] == blind["turns"]);
        assert!(own["seconds"].is_number());
        longer += usize::from(own["optimal"] == false);
    }
    assert!(longer > 0);
}

#[test]
fn searches_are_compared_in_a_table() {
    let lab = Lab::new();
    lab.write("g.toml", NEAR);
    let text = lab
        .ok("game solve g.toml --search bfs,dfs,astar,astar:max(1,pawns)")
        .out;
    for words in [
        "seconds",
        "bfs",
        "dfs",
        "astar:priced-path",
        "astar:max(1,pawns)",
        "x(2,3)",
    ] {
        assert!(text.contains(words), "no `{words}` in:\n{text}");
    }
    assert_eq!(
        solve(&lab, "g.toml --heuristic nearest(manhattan)")["estimate"],
        json!(3)
    );
    lab.refuses(
        "game solve g.toml --heuristic nearest(leap)",
        &["did you mean `leaps`?"],
    );
    lab.refuses(
        "game solve g.toml --search bfs --heuristic pawns",
        &["takes no heuristic"],
    );
}

#[test]
fn a_report_measures_the_heuristics_that_ran() {
    let lab = Lab::new();
    lab.write("e.toml", EXPERIMENT).ok("run e.toml --out out");
    let runs = lab.rows("out/runs.csv");
    let mut excesses = [0, 0];
    for game in runs.chunks(5) {
        let number = |run: usize, column: &str| game[run][column].parse::<u32>().unwrap();
        for (run, row) in game.iter().enumerate() {
            let is_shortest = number(run, "turns") == number(0, "turns");
            assert_eq!(row["optimal"], is_shortest.to_string());
        }
        excesses[0] += u32::from(number(2, "estimate") > number(0, "turns"));
        excesses[1] += u32::from(number(2, "turns") > number(0, "turns"));
        assert_eq!(game[4]["search"], "astar:max(1, pawns / 2)");
    }
    let ranking = lab.rows("out/ranking.csv");
    let bold = ranking
        .iter()
        .position(|row| row["search"] == "astar:bold")
        .unwrap();
    let counted = ["overestimates", "longer_routes"]
        .map(|column| ranking[bold][column].parse::<u32>().unwrap());
    assert!(counted == excesses && excesses[1] > 0);
    assert!(ranking[..bold].iter().any(|row| row["search"] == "bfs"));

    let report = lab.read("out/report.md").replace('\\', "");
    for words in [
        "**bold =** sum(manhattan). It is not admissible",
        "**near =** nearest(manhattan) / 3. It was never too high",
        "Here “bold” guesses",
        "the combination “both” is",
        "measured time",
    ] {
        assert!(report.contains(words), "no `{words}` in:\n{report}");
    }
    assert!(
        !report.contains("spanning-tree") && lab.path("out/charts/overestimate-1.svg").exists()
    );
    lab.ok("run e.toml --out again --threads 1");
    for file in ["summary.csv", "ranking.csv", "charts/overestimate-1.svg"] {
        assert_eq!(
            lab.read(&format!("again/{file}")),
            lab.read(&format!("out/{file}"))
        );
    }
    // Times are measured, so only the same stored runs give the same report.
    lab.ok("report out");
    assert_eq!(lab.read("out/report.md").replace('\\', ""), report);
}

#[test]
fn an_average_is_compared_with_each_of_its_parts_in_plain_words() {
    let lab = Lab::new();
    let text = "kind = 'game'\nboards = 7\npawns = 4\ntrials = 12\n[define]\na = '0'\n'größe' = '0'\n\
                same = 'average(a, größe)'\n\
                half = '1 / 9'\nnone = '0 * pawns'\nmixed = 'average(half, none)'";
    lab.write("e.toml", text).ok("run e.toml --out out");
    let report = lab.read("out/report.md").replace('\\', "");
    for words in [
        "from “a” and not clearly different from “größe”",
        "“mixed” is better than “none” and not clearly different from “half”",
        "A* can expand more nodes than BFS",
    ] {
        assert!(report.contains(words), "no `{words}` in:\n{report}");
    }
    let runs = std::fs::read(lab.path("out/runs.csv")).unwrap();
    assert!(runs.starts_with("\u{feff}board,".as_bytes()));
}

#[test]
fn runs_are_reused_by_formula_and_not_by_name() {
    let lab = Lab::new();
    let run = |text: String| {
        lab.write("e.toml", text)
            .ok("run e.toml --out out --no-report")
            .err
    };
    run(EXPERIMENT.to_owned());
    let renamed = EXPERIMENT.replace("bold", "Daring").replace(") / 3", ")/3");
    assert!(run(renamed).contains("Computed 0 runs"));
    assert!(run(EXPERIMENT.replace("/ 3", "/ 4")).contains("Computed 48 runs"));
}

#[test]
fn the_optima_need_no_other_search() {
    let lab = Lab::new();
    let text = "kind = 'game'\nboards = 9\npawns = 6\ntrials = 4\ncutoff = 2\nsearches = 'astar:sum(manhattan)'";
    lab.write("e.toml", text)
        .ok("run e.toml --out out --no-report");
    assert_eq!(lab.rows("out/summary.csv")[0]["overestimates"], "4");
}

#[test]
fn notes_stand_whole_on_the_page_or_are_refused_with_the_excess() {
    let lab = Lab::new();
    lab.write(
        "e.toml",
        format!("{EXPERIMENT}notes = 'notes.md'\npaper = 'Letter'"),
    );
    lab.refuses("run e.toml --out out", &["notes.md", "e.toml:13:"]);
    let notes = |lines: usize| "- My own words on A* <b>\r\n".repeat(lines);
    let refusal = lab
        .write("notes.md", notes(90))
        .exits(2, "run e.toml --out out")
        .err;
    let (_, excess) = refusal.split_once("too long by ").unwrap();
    let excess: usize = excess.split(' ').next().unwrap().parse().unwrap();
    assert!(!lab.path("out/report.pdf").exists() && !refusal.contains("words"));
    lab.write("notes.md", r"{\rtf1\ansi My own words}")
        .refuses("run e.toml --out out", &["notes.md is rich text"]);

    let said = lab
        .write("notes.md", notes(90 - excess))
        .ok("run e.toml --out out")
        .err;
    assert!(said.contains("Computed 0 runs") && said.contains("no room for the figures"));
    assert_eq!(
        lab.read("out/report.html")
            .matches("My own words on A* &lt;b&gt;")
            .count(),
        90 - excess
    );
    let pdf = std::fs::read(lab.path("out/report.pdf")).unwrap();
    let pdf = String::from_utf8_lossy(&pdf);
    assert!(pdf.contains("/Count 1") && pdf.contains("0 0 612 792"));

    // A refused report leaves no older report beside the new tables.
    lab.write("notes.md", notes(90))
        .exits(2, "run e.toml --out out");
    assert!(!lab.path("out/report.pdf").exists() && lab.path("out/summary.csv").exists());
}

#[test]
fn the_starter_has_two_weak_heuristics_and_their_average() {
    let lab = Lab::new();
    lab.ok("new assignment --from game");
    let smaller = lab
        .read("assignment.toml")
        .replace("[10, 30, 50]", "6")
        .replace("4, 6, 8, 10]", "4]");
    lab.write("assignment.toml", smaller)
        .ok("run assignment.toml --out out");
    let report = lab.read("out/report.md");
    assert!(report.contains("the combination “both” is") && report.contains("measured time"));

    // Three pawns share the square that the knight can reach.
    lab.write(
        "crowd.toml",
        "board = 5\nknights = [[1, 1]]\npawns = [{ at = [2, 3], other = [2, 4] },
        { at = [1, 3], other = [2, 3] }, { at = [3, 3], other = [2, 3] }]",
    );
    let starter: toml::Table = lab.read("assignment.toml").parse().unwrap();
    for name in ["first", "second"] {
        let formula = starter["define"][name].as_str().unwrap().replace(' ', "");
        let command = format!("game solve crowd.toml --format json --heuristic {formula}");
        let solved: Value = serde_json::from_str(&lab.ok(&command).out).unwrap();
        assert_eq!([&solved["estimate"], &solved["turns"]], [1, 1], "{formula}");
    }
    for motion in ["alternate", "flee", "still"] {
        let text = lab.read("assignment.toml");
        let text = text.replace("motion = \"alternate\"", &format!("motion = '{motion}'"));
        lab.write("e.toml", text).ok("run e.toml --out out");
        assert!(!lab.read("out/report.md").contains("not admissible"));
    }
}

#[test]
fn the_audit_tries_crowded_positions() {
    let lab = Lab::new();
    for (formula, motion) in [
        ("pawns / 2", "alternate"),
        ("pawns / 4", "alternate"),
        ("pawns / 2", "flee"),
    ] {
        let text = format!(
            "kind = 'game'\nboards = 20\npawns = 2\nmotion = '{motion}'\ndefine.mine = '{formula}'"
        );
        lab.write("e.toml", text).ok("run e.toml --out out");
        let report = lab.read("out/report.md");
        assert!(
            report.contains("It is not admissible"),
            "{formula}, {motion}"
        );
    }
}

#[test]
fn the_times_of_a_report_are_those_of_its_runs() {
    let lab = Lab::new();
    let game = "kind = 'game'\nboards = 8\npawns = 4\nsearches = 'bfs'\n";
    for (folder, setting) in [("plain", ""), ("stored", "report.times = 'estimated'")] {
        lab.write("e.toml", format!("{game}{setting}"));
        lab.ok(&format!("run e.toml --out {folder}"));
        let seconds = &lab.rows(&format!("{folder}/runs.csv"))[0]["seconds"];
        let measured = 1000.0 * seconds.parse::<f64>().unwrap();
        let report = lab.read(&format!("{folder}/report.md"));
        let (_, rest) = report.split_once("| 1 | BFS | 1 | ").unwrap();
        let shown = rest.split(" | ").nth(1).unwrap();
        let shown: f64 = shown.replace(',', "").parse().unwrap();
        assert!((shown / measured - 1.0).abs() < 0.051, "{shown} {measured}");
    }
}

#[test]
fn a_scenario_named_json_is_json_with_the_keys_of_the_toml() {
    for deal in ["--board 6x7 --knights 2", "--motion flee"] {
        let lab = Lab::new();
        lab.ok(&format!("game new {deal} -o x.toml"));
        lab.ok(&format!("game new {deal} -o x.json"));
        let from_toml: Value = toml::from_str(&lab.read("x.toml")).unwrap();
        let from_json: Value = serde_json::from_str(&lab.read("x.json")).unwrap();
        assert_eq!(from_json, from_toml);
    }
}

#[cfg(unix)]
#[test]
fn a_long_solve_shows_its_progress_and_gives_its_routes_when_interrupted() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let lab = Lab::new();
    lab.ok("game new --board 200 --pawns 300 -o g.toml");
    let mut command = lab.command("game solve g.toml --cutoff 1e12 --format json -o best.txt");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("nodes expanded, best")));
    let signal = Command::new("kill")
        .args(["-INT", &child.id().to_string()])
        .status();
    assert!(signal.unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    let squares = found["routes"][0].as_array().unwrap().len();
    assert_eq!(
        (&found["turns"], &found["optimal"]),
        (&json!(squares - 1), &json!(false))
    );
    assert!(lab.read("best.txt").contains("was interrupted"));
}
