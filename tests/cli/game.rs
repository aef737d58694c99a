//! The knight game: its three commands, and its experiments.

use std::path::Path;

use knightlab::kinds::games::plan::GamePlan;
use knightlab::lab::Kind;
use serde_json::{Value, json};

use crate::lab::Lab;

const SCENARIO: &str = "board = 30
knights = [[1, 1]]
pawns = [{ at = [3, 4], other = [3, 5] }, { at = [9, 2], other = [8, 2] }]
";

fn solve(lab: &Lab, status: i32, arguments: &str) -> Value {
    let reply = lab.exits(status, &format!("game solve {arguments} --format json"));
    serde_json::from_str(&reply.out).unwrap()
}

#[test]
fn every_optimal_search_solves_a_new_game_alike() {
    let lab = Lab::new();
    lab.ok("game new --board 7x9 --pawns 4 --knights 2 --motion flee --seed 3 -o g.toml");
    let best = solve(&lab, 0, "g.toml");
    let turns = best["turns"].as_u64().unwrap() as usize;
    assert_eq!(best["routes"][1].as_array().unwrap().len(), turns + 1);
    for options in [
        "--search bfs",
        "--search astar",
        "--search astar --heuristic average",
    ] {
        let found = solve(&lab, 0, &format!("g.toml {options}"));
        assert_eq!(
            (&found["turns"], &found["optimal"]),
            (&best["turns"], &json!(true))
        );
    }
    assert_eq!(solve(&lab, 0, "g.toml --search dfs")["optimal"], false);
}

#[test]
fn a_solution_is_replayed_and_drawn() {
    let lab = Lab::new();
    let text = lab
        .write("g.toml", SCENARIO)
        .ok("game solve g.toml --replay -o route.svg")
        .out;
    assert!(text.contains("Turn 5: ") && text.contains("Won in 5 turns, the fewest possible."));
    assert!(text.contains("expanded") && !text.contains("stored"));
    assert!(!text.contains('\x1b') && lab.read("route.svg").contains("Won in 5 turns"));
}

#[test]
fn at_a_limit_the_default_solver_still_has_a_route_and_a_bound() {
    let lab = Lab::new();
    lab.ok("game new --board 50 --pawns 60 -o g.toml");
    let found = solve(&lab, 1, "g.toml --cutoff 100");
    assert_eq!(
        (&found["outcome"], &found["optimal"]),
        (&json!("cutoff"), &json!(false))
    );
    assert!(found["turns"].as_u64() > found["lower_bound"].as_u64());
    let blind = lab.exits(1, "game solve g.toml --search bfs --memory 1");
    assert!(blind.out.contains("memory limit") && blind.err.contains("--memory"));
}

#[test]
fn a_game_that_cannot_be_won_is_reported() {
    let lab = Lab::new();
    lab.write(
        "g.toml",
        "board = 3\nknights = [[2, 2]]\npawns = [{ at = [1, 1], other = [1, 2] }]",
    );
    let found = solve(&lab, 1, "g.toml");
    assert_eq!(
        (&found["outcome"], &found["turns"]),
        (&json!("exhausted"), &Value::Null)
    );
    assert!(
        lab.exits(1, "game play g.toml")
            .out
            .contains("the knight on (2,2) has no move")
    );
}

#[test]
fn a_game_without_pawns_is_won_at_once() {
    let lab = Lab::new();
    lab.ok("game new --board 1 --pawns 0 -o g.toml");
    for search in ["default", "bfs", "dfs", "astar"] {
        let found = solve(&lab, 0, &format!("g.toml --search {search} -o route.svg"));
        assert_eq!(
            (&found["turns"], &found["routes"]),
            (&json!(0), &json!([[[1, 1]]]))
        );
    }
    assert!(lab.ok("game play g.toml").out.contains("0 turns"));
}

#[test]
fn a_new_game_never_replaces_an_edited_one() {
    let lab = Lab::new();
    lab.ok("game new -o g.toml");
    lab.ok("game new -o g.toml");
    lab.write("g.toml", SCENARIO)
        .refuses("game new -o g.toml", &["exists already"]);
    assert_eq!(lab.read("g.toml"), SCENARIO);
}

#[test]
fn a_scenario_may_be_typed_loosely() {
    let lab = Lab::new();
    let loose = "\u{feff}Board = '30 x 30' \r\nMotion = 'Alternate'\r\nknights = [1, 1]\r\n\
                 [[pawns]]\r\nat = [3, 4.0]\r\nOther = [3, 5]\r\n[[pawns]]\r\nat = [9, 2]\r\nother = [8, 2]\r\n";
    lab.write("clean.toml", SCENARIO).write("loose.toml", loose);
    assert_eq!(solve(&lab, 0, "loose.toml"), solve(&lab, 0, "clean.toml"));
    lab.write(
        "one.toml",
        "board = 1e1\nknights = [1, 1]\npawns = { at = [2, 3], other = [2, 4] }",
    );
    assert_eq!(
        solve(&lab, 0, "one.toml")["routes"],
        json!([[[1, 1], [2, 3]]])
    );
}

#[test]
fn a_bad_scenario_is_refused_with_its_line() {
    let lab = Lab::new();
    for (right, wrong, words) in [
        ("[9, 2]", "[31, 2]", ["g.toml:3:", "(31,2)"]),
        ("[3, 5]", "[4, 5]", ["g.toml:3:", "diagonal"]),
        ("[3, 5]", "[3, 6]", ["g.toml:3:", "not adjacent"]),
        (", other = [3, 5]", "", ["g.toml:3:", "no `other`"]),
        ("[[1, 1]]", "[[1, 1], [1, 1]]", ["g.toml:2:", "two knights"]),
        ("[[1, 1]]", "[[3, 4]]", ["g.toml:3:", "a knight and a pawn"]),
        ("[3, 4]", "(3, 4)", ["g.toml:3:", "`at = [3, 4]`"]),
        ("30", "1001", ["g.toml:1:", "limit of 1000"]),
        ("knights", "nights", ["g.toml:2:", "`knights`"]),
    ] {
        lab.write("g.toml", SCENARIO.replace(right, wrong));
        lab.refuses("game solve g.toml", &words);
    }
    lab.refuses("game new --board 100 --pawns 1001", &["limit of 1000"]);
    lab.refuses("game new --board 3 --pawns 9", &["do not fit"]);
}

const EXPERIMENT: &str = r#"kind = "game"
boards = [6, 9]
pawns = "2..6 step 2"
trials = 7
cutoff = 400
[report]
author = "<The Author>"
student_number = 100200300
"#;

#[test]
fn an_experiment_writes_one_page_and_answers_six_questions() {
    let lab = Lab::new();
    lab.write("e.toml", EXPERIMENT).ok("run e.toml --out out");
    let pdf = std::fs::read(lab.path("out/report.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 1"));
    let report = lab.read("out/report.md");
    assert!(report.contains("&lt;The Author&gt;, student number 100200300"));
    assert!(
        report.contains("5,184 for the largest games"),
        "81 squares times 2^6"
    );
    assert_eq!(
        report
            .lines()
            .filter(|line| line.starts_with("## ") && line.ends_with('?'))
            .count(),
        6
    );

    let runs = lab.rows("out/runs.csv");
    for row in lab.rows("out/summary.csv") {
        let own = runs.iter().filter(|run| {
            ["board", "pawns", "search"]
                .iter()
                .all(|key| run[*key] == row[*key])
        });
        let solved = own.filter(|run| run["outcome"] == "solved");
        let mut nodes: Vec<u64> = solved.map(|run| run["expanded"].parse().unwrap()).collect();
        nodes.sort_unstable();
        assert_eq!(row["solved"], nodes.len().to_string());
        assert_eq!(
            row["median_expanded"],
            nodes.get(3).map_or(String::new(), u64::to_string)
        );
    }

    let run = runs.last().unwrap();
    lab.ok(&format!(
        "game new --board 9 --pawns 6 --seed {} -o g.toml",
        run["game_seed"]
    ));
    let alone = solve(&lab, 0, &format!("g.toml --search {}", run["search"]));
    assert_eq!(alone["generated"].to_string(), run["generated"]);
}

#[test]
fn a_higher_cutoff_reruns_only_what_was_cut_off() {
    let lab = Lab::new();
    lab.write("e.toml", EXPERIMENT)
        .ok("run e.toml --out out --no-report");
    let runs = lab.rows("out/runs.csv");
    let stopped = runs.iter().filter(|run| run["expanded"] == "400").count();
    lab.write("e.toml", EXPERIMENT.replace("400", "1e4"));
    let said = lab.ok("run e.toml --out out --no-report").err;
    assert!(
        stopped > 10 && said.contains(&format!("Computed {stopped} runs")),
        "{said}"
    );
    lab.ok("run e.toml --out fresh --no-report --threads 3");
    assert_eq!(lab.read("out/summary.csv"), lab.read("fresh/summary.csv"));
}

/// Checks what the report of an experiment with these `settings` says, and what it does not.
#[track_caller]
fn report_says(settings: &str, said: &[&str], unsaid: &[&str]) {
    let lab = Lab::new();
    let experiment = format!("kind = 'game'\n{}", settings.replace("; ", "\n"));
    lab.write("e.toml", experiment).ok("run e.toml --out out");
    let report = lab.read("out/report.md").replace('\\', "");
    for words in said {
        assert!(report.contains(words), "no `{words}` in:\n{report}");
    }
    for words in unsaid {
        assert!(!report.contains(words), "`{words}` in:\n{report}");
    }
    let pdf = std::fs::read(lab.path("out/report.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 1"));
}

#[test]
fn a_report_names_a_best_search_only_if_there_is_one() {
    report_says(
        "boards = 30; pawns = 1; searches = ['astar:farthest', 'astar:average', 'bfs']",
        &["tied for first place", "on several boards"],
        &["worked best,", "priced-path", "was cut off adds"],
    );
    report_says(
        "boards = 30; pawns = 8; cutoff = 10; searches = ['bfs', 'astar:farthest']",
        &["None is best"],
        &["worked best,", "tied"],
    );
    report_says(
        "boards = 12; pawns = 8; trials = 3; searches = ['dfs', 'bfs', 'astar:farthest', 'default']",
        &[
            "shortest routes, A* with “farthest” worked best",
            "| 3 | DFS | 3 |",
            "The default solver plans",
        ],
        &["| default solver | 3 |"],
    );
}

#[test]
fn a_report_copes_with_one_search_and_games_that_cannot_be_won() {
    report_says(
        "boards = 2; pawns = 1; searches = 'dfs'",
        &["of which 1 proved impossible to win.", "| DFS | 0 |"],
        &["admissible", "overestimate", "sign test"],
    );
    report_says(
        "boards = 3; pawns = 1; trials = 30; searches = 'bfs'",
        &["proved impossible to win"],
        &[],
    );
    report_says(
        "boards = 5; pawns = 1; searches = 'default'",
        &["is not ranked."],
        &["by rank"],
    );
}

#[test]
fn a_report_keeps_the_variants_apart() {
    report_says(
        "boards = 30; pawns = 1; motion = 'flee'; searches = 'bfs'",
        &["holds a clock", "That makes 106,200 "],
        &["alternating", "does matter"],
    );
    report_says(
        "boards = 6; pawns = 2; knights = [1, 2]",
        &[
            "Each extra knight multiplies",
            "2 knights against 2 alternating pawns on 6x6",
        ],
        &["leeing"],
    );
}

#[test]
fn a_student_hears_what_the_report_needs() {
    let lab = Lab::new();
    let experiment = "kind = 'game'\nboards = 5\npawns = 1\n[report]\nauthor = 'Zoë 王小王'";
    let said = lab.write("e.toml", experiment).ok("run e.toml").err;
    assert!(
        said.contains("report.pdf lacks your name or your student number"),
        "{said}"
    );
    assert!(said.contains("`student_number`"), "{said}");
}

#[test]
fn a_bad_experiment_is_refused_with_its_line() {
    let lab = Lab::new();
    for (right, wrong, words) in [
        ("[6, 9]", "[2, 9]", ["e.toml:2:", "do not fit"]),
        ("2..6 step 2", "6..2", ["e.toml:3:", "backwards"]),
        ("2..6 step 2", "2..1e9", ["e.toml:3:", "limit of 1000"]),
        (
            "trials = 7",
            "searches = 'farthest'",
            ["e.toml:4:", "`astar:farthest`"],
        ),
        ("kind = \"game\"", "", ["e.toml:3:", "kind = \"game\""]),
    ] {
        lab.write("e.toml", EXPERIMENT.replace(right, wrong));
        lab.refuses("run e.toml", &words);
    }
}

#[test]
fn no_p_value_is_zero() {
    let lab = Lab::new();
    let text =
        "kind = 'game'\nboards = 5\npawns = 3\nsearches = ['bfs', 'astar:farthest']\ntrials = 1500";
    lab.write("e.toml", text).ok("run e.toml --out out");
    let pair = &lab.rows("out/comparisons.csv")[0];
    assert_eq!([&pair["p"], &pair["p_holm"]], ["1.0000e-300"; 2]);
}

fn read_pinned(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pinned-games");
    std::fs::read(folder.join(name)).unwrap()
}

/// The rows of runs.csv for some pinned experiments, without their times.
fn pinned_runs(lab: &Lab, names: &[&str]) -> String {
    let mut found = String::new();
    for name in names {
        lab.write(name, read_pinned(name));
        lab.ok(&format!("run {name} --out {name}.out --no-report"));
        for line in lab.read(&format!("{name}.out/runs.csv")).lines().skip(1) {
            let (without_seconds, _) = line.rsplit_once(',').unwrap();
            found += &format!("{without_seconds}\n");
        }
    }
    found
}

/// Stored runs are reused within a revision, so nothing but their time may change within one. A
/// change that fails this test must raise `GamePlan::REVISION`, and pin its runs under that number.
#[test]
fn deals_and_node_counts_are_those_of_this_revision() {
    let lab = Lab::new();
    let mut first = pinned_runs(
        &lab,
        &["every-search.toml", "many-pawns.toml", "little-memory.toml"],
    );
    for motion in ["alternate", "flee"] {
        let deal = format!("game new --board 9 --pawns 4 --knights 2 --motion {motion} --seed 7");
        first += &lab.ok(&deal).out;
    }
    let later = pinned_runs(&lab, &["formulas.toml", "parity-cuts.toml"]);
    for (found, suffix) in [(first, ""), (later, "-additions")] {
        let pinned = read_pinned(&format!("revision-{}{suffix}.txt", GamePlan::REVISION));
        let pinned = String::from_utf8(pinned).unwrap();
        assert!(
            found.lines().eq(pinned.lines()),
            "the runs are now:\n{found}"
        );
    }
}

#[test]
fn a_large_game_from_before_parity_cuts_is_reported_but_solved_anew() {
    let lab = Lab::new();
    for name in ["manifest.toml", "store/main.runs"] {
        lab.write(
            &format!("old/{name}"),
            read_pinned(&format!("before-parity-cuts/{name}")),
        );
    }
    lab.ok("report old");
    assert_eq!(lab.rows("old/runs.csv")[0]["expanded"], "33241");
    lab.write("old.toml", read_pinned("parity-cuts.toml"));
    assert!(
        lab.ok("run old.toml --out old --no-report")
            .err
            .contains("Computed 1 run")
    );
    let run = &lab.rows("old/runs.csv")[0];
    assert!(run["turns"] == "69" && run["expanded"] != "33241");
}
