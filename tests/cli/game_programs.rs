//! The knight game for those who write their own program: its files, its verdicts and its traces.

use serde_json::Value;

use crate::lab::Lab;

const GAME: &str = "8 8 1 2 0\n1 2\n4 5 4 6\n6 6 7 6\n";

#[test]
fn every_form_of_a_game_is_solved_alike() {
    for deal in ["--board 6x7 --knights 2", "--motion flee", "--motion still"] {
        let lab = Lab::new();
        let results = ["g.toml", "g.json", "g.txt"].map(|name| {
            lab.ok(&format!("game new {deal} -o {name}"));
            lab.ok(&format!("game solve {name} --format json")).out
        });
        assert!(results[0] == results[1] && results[0] == results[2]);
        let numbers = lab.read("g.txt");
        assert!(
            numbers
                .split_whitespace()
                .all(|word| word.parse::<u32>().is_ok())
        );
    }
}

#[test]
fn bad_numbers_are_refused_with_their_line() {
    let lab = Lab::new();
    for (right, wrong, words) in [
        ("8 8 1 2 0", "8 1 2 0", ["g.txt:1:", "five numbers"]),
        (
            "1 2 0",
            "1 3 0",
            [
                "g.txt:1:",
                "1 + 3 more lines, one for each knight and each pawn, but found 3",
            ],
        ),
        ("1 2 0", "1 2 3", ["g.txt:1:", "0 (alternate)"]),
        ("1 2 0", "1 2 1", ["g.txt:3:", "square twice"]),
        ("8 8", "8 1001", ["g.txt:1:", "limit of 1000"]),
        ("\n1 2", "\n0 2", ["g.txt:2:", "(0,2)"]),
        ("4 5 4 6", "4 5", ["g.txt:3:", "four numbers"]),
        ("7 6", "7 7", ["g.txt:4:", "diagonal"]),
    ] {
        lab.write("g.txt", GAME.replace(right, wrong));
        lab.refuses("game solve g.txt", &words);
    }
}

#[test]
fn a_route_gets_a_verdict_and_its_status() {
    let lab = Lab::new();
    lab.write("g.txt", GAME);
    for (route, status, words) in [
        (
            "(1,2) (2,4) (4,5) (6,6)",
            0,
            "wins in 3 turns, the fewest possible",
        ),
        (
            "2 4 1 2 2 4 4 5 6 6",
            0,
            "wins in 5 turns; the fewest possible is 3",
        ),
        (
            "(2,4) (4,4)",
            1,
            "Turn 2 is illegal: the knight goes from (2,4) to (4,4)",
        ),
        ("(2,4) (2,4)", 1, "stays on (2,4)"),
        ("(2,4) (0,5)", 1, "off the 8x8 board"),
        ("(2,4) (4,5) (2,4)", 1, "1 pawn is left: pawn 2 on (7,6)"),
        ("(2,4) (4,5) (6,6) (4,5)", 1, "over after 3 turns"),
        ("(0,1) (1,3) (3,4) (5,5)", 1, "counted from 0"),
        ("(2,1) (4,2) (5,4) (6,6)", 1, "swapped"),
    ] {
        let said = lab
            .write("r.txt", route)
            .exits(status, "game verify g.txt r.txt")
            .out;
        assert!(said.contains(words), "{route}: {said}");
    }
    lab.write("r.txt", "no solution")
        .refuses("game verify g.txt r.txt", &["no route"]);
    lab.write("r.txt", "Path:\n2 4 4")
        .refuses("game verify g.txt r.txt", &["r.txt:2:"]);
}

#[test]
fn the_output_of_solve_is_verified() {
    let lab = Lab::new();
    for knights in [1, 2] {
        lab.ok(&format!(
            "game new --board 30 --pawns 4 --knights {knights} -o {knights}.txt"
        ));
        for options in ["-o r.txt", "-o r.json", "--search dfs -o r.txt"] {
            lab.ok(&format!("game solve {knights}.txt {options}"));
            let (_, file) = options.rsplit_once(' ').unwrap();
            let said = lab.ok(&format!("game verify {knights}.txt {file}")).out;
            assert_eq!(
                said.contains(", the fewest possible"),
                !options.contains("dfs")
            );
        }
    }
}

#[test]
fn a_trace_has_a_row_for_each_node_expanded() {
    let lab = Lab::new();
    lab.write("g.txt", GAME);
    for search in ["bfs", "dfs", "astar:farthest"] {
        let said = lab.ok(&format!(
            "game solve g.txt --search {search} --trace t.csv --format json"
        ));
        let found: Value = serde_json::from_str(&said.out).unwrap();
        let rows = lab.rows("t.csv");
        assert_eq!(found["expanded"], rows.len());
        let number = |row: usize, column: &str| rows[row][column].parse::<usize>().unwrap();
        assert_eq!(
            [number(0, "row"), number(0, "col"), number(0, "g")],
            [1, 2, 0]
        );
        assert_eq!(rows[0]["pawns"], "1 2");
        assert_eq!(rows[0]["f"].is_empty(), found["estimate"].is_null());
        for row in 1..rows.len() {
            let parent = number(row, "parent") - 1;
            let [down, across] =
                ["row", "col"].map(|axis| number(row, axis).abs_diff(number(parent, axis)));
            assert_eq!(
                [down * across, number(row, "g")],
                [2, number(parent, "g") + 1]
            );
        }
    }
    lab.refuses("game solve g.txt --trace t.csv", &["one search"]);
}

#[test]
fn an_experiment_plays_the_users_own_games() {
    let lab = Lab::new();
    lab.write("a, b.txt", GAME)
        .write("same.txt", GAME)
        .write("none.txt", "5 5 1 0 0\n1 1");
    lab.ok("game new --board 7 --pawns 3 --knights 2 --motion flee -o c.json");
    let text = "kind = 'game'\ntrials = 3\nsearches = ['bfs', 'astar:farthest']\n\
                scenarios = ['a, b.txt', 'same.txt', 'none.txt', 'c.json']\n";
    lab.write("e.toml", text).ok("run e.toml --out out");
    let runs = lab.rows("out/runs.csv");
    let alone = lab.ok("game solve c.json --search bfs --format json").out;
    let alone: Value = serde_json::from_str(&alone).unwrap();
    assert_eq!(runs.len(), 8);
    assert_eq!(
        [&runs[0]["scenario"], &runs[0]["game_seed"]],
        ["a, b.txt", ""]
    );
    assert_eq!(runs[6]["expanded"], alone["expanded"].to_string());
    assert_eq!(lab.rows("out/summary.csv")[7]["scenario"], "c.json");
    let report = lab.read("out/report.md");
    assert!(report.contains("cover 4 games") && !report.contains("uniformly at random"));

    let with_random = format!("{text}boards = 6\npawns = [1, 2]");
    let said = lab
        .write("e.toml", with_random)
        .ok("run e.toml --out out")
        .err;
    assert!(said.contains("Computed 12 runs"), "{said}");
    let said = lab
        .write("same.txt", GAME.replace("7 6", "5 6"))
        .ok("run e.toml --out out")
        .err;
    assert!(said.contains("Computed 2 runs"), "{said}");
    std::fs::remove_file(lab.path("c.json")).unwrap();
    lab.ok("report out");
    assert!(lab.read("out/report.md").contains("cover 10 games"));
    lab.refuses("run e.toml --out other", &["e.toml:4:", "c.json"]);
}
