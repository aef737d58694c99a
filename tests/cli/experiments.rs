//! Experiment files as people write them, right and wrong.

use knightlab::kinds::Experiment;
use knightlab::lab::Definition;

use crate::lab::Lab;

const CLEAN: &str = r#"boards = ["6x6", 5]
heuristics = ["mine"]
cutoff = 10_000
starts = [[1, 1], [3, 3]]
move_order = "14852376"
[define]
mine = "-centre, random"
"#;

fn runs(experiment: impl AsRef<[u8]>) -> String {
    let lab = Lab::new();
    lab.write("x.toml", experiment).ok("run x.toml --no-report");
    lab.read("results/x/runs.csv")
}

#[test]
fn a_file_as_typed_or_saved_gives_the_runs_of_the_clean_one() {
    let utf16 = format!("\u{feff}{CLEAN}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = runs(CLEAN);
    assert_eq!(runs(utf16), clean);
    assert_eq!(
        runs(format!("\u{feff}{}", CLEAN.replace('\n', "  \r\n"))),
        clean
    );
    for (from, to) in [
        ("6x6", "6 X 6"),
        ("10_000", "1e4"),
        ("centre", "Center"),
        (r#"["mine"]"#, "'Mine'"),
        (
            r#"move_order = "14852376""#,
            "Move-Order = [1, 4, 8, 5, 2, 3, 7, 6]",
        ),
        ("[[1, 1], [3, 3]]", "['1,1', '(3, 3)']"),
        (r#""-centre, random""#, "['-centre', 'random']"),
    ] {
        assert_eq!(runs(CLEAN.replace(from, to)), clean, "{to}");
    }
}

#[test]
fn a_start_may_be_a_chess_square_where_it_means_one_thing() {
    let experiment =
        |boards, start| format!("boards = {boards}\nheuristics = 'roth'\nstarts = {start}");
    assert_eq!(
        runs(experiment("8", "'e4'")),
        runs(experiment("8", "[5, 5]"))
    );
    let lab = Lab::new();
    lab.write("x.toml", experiment("[6, 8]", "'e4'"));
    lab.refuses("run x.toml", &["different rows"]);
}

#[test]
fn a_mistake_is_shown_in_its_line_before_anything_is_written() {
    for (from, to, line, said) in [
        ("cutoff", "cutof", 3, "did you mean `cutoff`?"),
        (
            r#"["mine"]"#,
            "'warnsdorf'",
            2,
            "did you mean `warnsdorff`?",
        ),
        (r#""6x6""#, "'9..6'", 1, "backwards"),
        ("[3, 3]", "[6, 6]", 4, "off the board"),
        ("10_000", "0", 3, "at least 1"),
        ("10_000", "2e18", 3, "limit"),
        ("14852376", "14852377", 5, "move 7 appears twice"),
        ("-centre", "-centr", 7, "did you mean `centre`?"),
        ("-centre", "(centre", 7, "never closed"),
        (r#""6x6""#, "5000", 1, "limit"),
        (r#"["mine"]"#, "'squirrel-cull'", 2, "not defined"),
        ("random\"", "random\"\ntrials = 3", 8, "move it above"),
    ] {
        let lab = Lab::new();
        lab.write("x.toml", CLEAN.replace(from, to));
        lab.refuses("run x.toml", &[&format!("x.toml:{line}:"), "^", said]);
        assert!(!lab.path("results").exists(), "{to}");
    }
}

#[test]
fn an_experiment_past_a_limit_is_refused() {
    for settings in [
        "boards = '5..400'\ntrials = 1e9",
        "boards = '5..2000'\npiece = 'zebra'",
        "boards = 8\npiece = 'fiveleaper'\nmove_order = 'all'",
    ] {
        let lab = Lab::new();
        lab.write("x.toml", format!("heuristics = 'random'\n{settings}"));
        lab.refuses("run x.toml", &["limit"]);
    }
}

#[test]
fn an_unwritable_folder_is_refused_before_the_search() {
    let lab = Lab::new();
    lab.write("file", "");
    let reply = lab.exits(2, "run wildenberg --out file/results");
    assert!(reply.err.contains("file/results") && !reply.err.contains("Computed"));
}

#[test]
fn every_shipped_experiment_can_be_copied_and_planned() {
    for (name, _) in Definition::all_shipped() {
        let lab = Lab::new();
        lab.ok(&format!("new class/{name} --from {name}"));
        let copy = Definition::open(&lab.path(&format!("class/{name}.toml"))).unwrap();
        let plan = Experiment::new(copy).unwrap().outline();
        if name == "game" {
            // Its copy is the assignment's starter.
            assert!(
                plan.contains("astar:first, astar:second and astar:both"),
                "{plan}"
            );
        } else {
            let original = Experiment::new(Definition::shipped(name).unwrap()).unwrap();
            assert_eq!(plan, original.outline());
        }
    }
    Lab::new().refuses("run wildenburg", &["did you mean `wildenberg`?"]);
}

#[test]
fn the_starter_runs_keeps_the_secret_and_never_overwrites() {
    let lab = Lab::new();
    lab.ok("new mine");
    let starter = lab.read("mine.toml").to_lowercase();
    assert!(!starter.contains("warnsdorff") && !starter.contains("degree"));
    assert!(lab.ok("run mine --no-report").out.contains("8x8"));
    lab.write("mine.toml", "my work");
    lab.refuses("new mine.toml", &["exists"]);
    lab.refuses("new folder/", &["not the name of a file"]);
    assert_eq!(lab.read("mine.toml"), "my work");
}

#[test]
fn a_broken_rule_is_named_and_the_others_are_ranked() {
    let lab = Lab::new();
    lab.write("class/x.toml", "boards = 6\nheuristics = 'rules'")
        .write("class/rules/weak.txt", "-corner")
        .write(
            "class/rules/strong.txt",
            "\u{feff}# Fewest exits\r\nDegree,\r\ncorner\r\n",
        )
        .write("class/rules/broken.txt", "# Mine\ncorner + egde\n");
    lab.refuses(
        "run class/x.toml",
        &["broken.txt:2:", "did you mean `edge`?"],
    );
    let ranking = lab.rows("results/x/ranking.csv");
    let names: Vec<&str> = ranking.iter().map(|row| &*row["heuristic"]).collect();
    assert_eq!(names[..2], ["strong", "weak"]);
}

#[test]
fn every_student_gets_one_row_under_a_name_of_their_own() {
    let lab = Lab::new();
    lab.write(
        "x.toml",
        "boards = 5\nheuristics = ['rules/', 'warnsdorff', 'rules/']",
    )
    .ok("new rules/starter");
    for file in [
        "a/mine.txt",
        "b/mine.txt",
        "J. Smith",
        "c.txt",
        "c.toml",
        "warnsdorff.txt",
    ] {
        lab.write(&format!("rules/{file}"), "corner");
    }
    for clutter in ["Thumbs.db", "README.md", "__MACOSX/c.txt", ".DS_Store"] {
        lab.write(&format!("rules/{clutter}"), "\0");
    }
    lab.ok("run x.toml --no-report");
    let summary = lab.read("results/x/summary.csv");
    let names: Vec<&str> = summary
        .lines()
        .skip(1)
        .filter_map(|row| row.split(',').nth(1))
        .collect();
    assert_eq!(
        names.join("|"),
        "J. Smith|a/mine|b/mine|rules/c.toml|rules/c.txt|starter|rules/warnsdorff.txt|warnsdorff"
    );
    lab.ok("run results/x/manifest.toml --out again --no-report");
    assert_eq!(lab.read("again/summary.csv"), summary);
    assert_eq!(
        lab.ok("tour 5 --heuristic rules/c.txt").out,
        lab.ok("tour 5 --heuristic corner").out
    );
}

#[cfg(unix)]
#[test]
fn no_rule_is_missed_without_a_word() {
    let lab = Lab::new();
    lab.write("x.toml", "boards = 5\nheuristics = 'rules'");
    lab.write("rules/a/b/c/deep.txt", "edge")
        .write("rules/readmer.txt", "corner");
    std::os::unix::fs::symlink("nowhere", lab.path("rules/dangling.txt")).unwrap();
    lab.refuses("run x.toml --no-report", &["dangling"]);
    assert_eq!(lab.rows("results/x/summary.csv").len(), 2);
}

#[test]
fn a_report_does_not_outlive_its_definition_unnoticed() {
    let lab = Lab::new();
    let edit = |keys| {
        lab.write(
            "x.toml",
            format!("boards = 6\nheuristics = 'a'\ndefine.a = '{keys}'"),
        )
    };
    edit("degree").ok("run x.toml");
    lab.ok("run x.toml --no-report");
    assert!(lab.path("results/x/report.md").exists());
    edit("2 * degree").ok("run x.toml --no-report");
    assert!(!lab.path("results/x/report.md").exists());
    edit("corner").ok("run x.toml --shard 1/2");
    assert!(lab.ok("report results/x").err.contains("another version"));
}

#[test]
fn the_manual_of_heuristics_names_every_built_in_and_variable() {
    let manual = Lab::new().ok("heuristics").out;
    let built_ins = knightlab::tour::BUILT_INS.map(|built_in| built_in.name);
    for name in built_ins
        .into_iter()
        .chain(knightlab::tour::VARIABLES.iter().map(|entry| entry.name))
    {
        assert!(manual.contains(&format!("\n{name} ")), "{name}");
    }
}
