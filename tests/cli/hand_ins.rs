//! `[hand_ins]`, and the CSV files of forms.

use crate::lab::Lab;

const GOOGLE: &str = r#""Timestamp","Username","What is your name?","Type it here, please","Explain your rule"
"2026/03/02 10:15:00 AM CET","ada@example.org","Ada L","-centre","far out"
"2026/03/02 10:16:00 AM CET","emmy@example.org","Émmy","Sort by: edge
Ties: corner","the rim, then corners"
"#;

const MICROSOFT: &str = "ID;Start time;Completion time;Email;Name;Your name;Your rule, as keys\r
1;3/2/26 10:15;3/2/26 10:16;anonymous;;Ada L;-centre\r
2;3/2/26 10:17;3/2/26 10:18;anonymous;;Émmy;edge, corner\r
;;;;;;\r
";

fn class(hand_ins: &str, settings: &str) -> Lab {
    let lab = Lab::new();
    let text = format!("boards = 5\nstarts = 'corner'\nheuristics = [{hand_ins}]\n{settings}");
    lab.write("class.toml", text);
    lab
}

/// Each name in ranking.csv with its keys, or else with its mistake, in the order of the names.
fn ranked(lab: &Lab) -> Vec<String> {
    let rows = lab.rows("results/class/ranking.csv").into_iter();
    let line =
        |row: crate::lab::Row| format!("{}: {}{}", row["heuristic"], row["keys"], row["note"]);
    let mut lines = Vec::from_iter(rows.map(line));
    lines.sort();
    lines
}

#[test]
fn a_form_is_read_as_it_is_exported_and_only_its_names_and_rules_are_stored() {
    let tabs = format!("\u{feff}{}", MICROSOFT.replace(';', "\t"));
    let utf_16 = Vec::from_iter(tabs.encode_utf16().flat_map(u16::to_le_bytes));
    let marked = format!("\u{feff}sep=;\r\n{MICROSOFT}");
    for file in [GOOGLE.into(), MICROSOFT.into(), marked.into(), utf_16] {
        let lab = class("'answers.csv'", "");
        lab.write("answers.csv", file).ok("run class.toml");
        let expected = ["Ada L: '-centre", "Émmy: edge, corner"];
        assert_eq!(ranked(&lab), expected);
        let manifest = lab.read("results/class/manifest.toml");
        assert!(!manifest.contains("example.org") && !manifest.contains("anonymous"));
        lab.write("answers.csv", "").ok("report results/class");
        assert_eq!(ranked(&lab), expected);
    }
}

#[test]
fn no_answer_of_a_form_is_lost() {
    let lab = class("'answers.csv'", "");
    let form = "name,rule\nAda,edge\nBo,\nada,corner\nRoth,row\n,col\nCy,edge\nCy,edge\nDi,egde\n";
    let said = lab
        .write("answers.csv", form)
        .exits(2, "run class.toml")
        .err;
    assert!(said.contains("answers.csv, row 9"), "{said}");
    let expected = [
        "Ada (row 2): edge",
        "Bo: not ranked: the answer is empty",
        "Cy: edge",
        "Di: not ranked: unknown name `egde`",
        "Roth (row 5): row",
        "ada (row 4): corner",
        "row 6: col",
    ];
    assert_eq!(ranked(&lab), expected);
}

#[test]
fn a_form_that_is_in_doubt_is_refused_with_the_cause() {
    for (form, cause) in [
        ("Name,Old,New\nAda,row,col\n", "any of `Old`, `New`"),
        ("First name,Last name,Rule\nAda,L,row\n", "name_column"),
        ("Time,Email,Rule\n1,a@example.org,row\n", "holds the names"),
        ("Ada,row\nBo,col\n", "first row holds a rule"),
        ("Name,Rule\nAda,row, col\n", "row 2 has more cells"),
        ("Name,Rule\nAda,\"row\nBo,col\n", "never closed"),
        ("Name,Rule\n", "not a table of names and rules"),
    ] {
        let lab = class("'answers.csv'", "");
        lab.write("answers.csv", form);
        lab.refuses("run class.toml", &["answers.csv", cause]);
    }
}

#[test]
fn the_columns_can_be_named() {
    let settings = "[hand_ins]\nname_column = ['First', 'last']\nrule_column = 'New'";
    let lab = class("'answers.csv'", settings);
    lab.write("answers.csv", "Last,First,Old,New\nL,Ada,row,col\n");
    lab.ok("run class.toml");
    lab.ok("report results/class");
    assert_eq!(ranked(&lab), ["Ada L: col"]);
}

#[test]
fn a_forbidden_rule_is_refused_at_its_place_and_the_others_run() {
    let settings = "[hand_ins]\nforbid = ['Degree', 'prune', 'restart']";
    let lab = class("'rules/', 'warnsdorff'", settings);
    let refused = [
        ("a.txt", "# no degree\nedge, 2*degree", "2:9"),
        ("b.txt", "Name: Pohl\nroth-endgame", "2:1"),
        (
            "c.txt",
            "heuristics = ['roth', 'x']\n[define]\nx = 'pohl'",
            "3:6",
        ),
        ("d.txt", "edge\nPrune: dead-ends", "2:1"),
        ("e.txt", "x = { keys = 'random', restart = 99 }", "1:24"),
    ];
    for (name, rule, _) in refused {
        lab.write(&format!("rules/{name}"), rule);
    }
    lab.write("rules/f.txt", "lookahead # not degree");
    let said = lab.exits(2, "run class.toml").err;
    for (name, _, place) in refused {
        assert!(said.contains(&format!("{name}:{place}")), "{name}: {said}");
    }
    let ranking = ranked(&lab);
    assert!(ranking[..5].iter().all(|line| line.ends_with("forbids")));
    assert_eq!(ranking[5..], ["f: lookahead", "warnsdorff: degree"]);
}

#[test]
fn pruning_that_the_experiment_sets_is_not_the_students() {
    let lab = class(
        "'rules/'",
        "prune = 'dead-ends'\n[hand_ins]\nforbid = 'prune'",
    );
    lab.write("rules/a.txt", "edge")
        .ok("run class.toml --no-report");
}

#[test]
fn a_misspelt_entry_is_an_error() {
    let lab = class("'roth'", "[hand_ins]\nforbid = ['degre']");
    lab.refuses("run class.toml", &["class.toml:5", "did you mean `degree`"]);
}
