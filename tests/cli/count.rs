//! `knightlab count`, and `tour` with an end or a prefix.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::lab::Lab;
use crate::process::Process;

#[track_caller]
fn object(lab: &Lab, arguments: &str) -> Value {
    let reply = lab.ok(&format!("count {arguments} --format json"));
    serde_json::from_str(&reply.out).unwrap()
}

#[test]
fn each_question_has_its_fields() {
    let lab = Lab::new();
    for (arguments, field, expected) in [
        ("5", "directed", json!("1728")),
        ("5", "undirected", json!("864")),
        ("1", "undirected", json!("1")),
        ("6 --closed", "directed", json!("19724")),
        ("6 --closed --threads 1", "undirected", json!("9862")),
        ("6 --closed --start c3", "directed", json!("19724")),
        ("5 --start 1,1", "directed", json!("304")),
        ("5 --start 1,1", "undirected", Value::Null),
        ("5 --end 3,3", "directed", json!("64")),
        ("5 --tree --start 1,2", "calls", json!("1829421")),
        ("8 --piece camel", "directed", json!("0")),
        ("6 --closed --classes", "classes", json!("1245")),
        ("6 --closed", "classes", Value::Null),
        (
            "6 --closed --symmetric half-turn",
            "undirected",
            json!("78"),
        ),
        (
            "3x10 --closed --symmetric mirror",
            "symmetric",
            json!("mirror"),
        ),
    ] {
        assert_eq!(object(&lab, arguments)[field], expected, "{arguments}");
    }
}

#[test]
fn the_answer_says_how_it_counts_and_why_it_is_zero() {
    let lab = Lab::new();
    let answer = lab.ok("count 5").out;
    assert!(answer.starts_with("Open knight's tours of 5x5: 1,728 directed, 864 undirected.\n"));
    let none = lab.ok("count 7 --closed");
    assert!(none.out.contains(": 0 directed") && none.err.contains("colour"));
}

#[test]
fn a_greedy_rule_has_an_exact_chance() {
    let lab = Lab::new();
    let answer = object(&lab, "7 --heuristic warnsdorff-random --start 1,1");
    assert!((answer["probability"].as_f64().unwrap() - 0.736_916_499).abs() < 1e-9);
    let reply = lab.exits(1, "count 10 --heuristic random --start 1,1 --memory 1");
    assert!(reply.err.contains("more memory than the limit of 1 MB"));
}

#[test]
fn a_range_gives_a_table_as_far_as_it_fits() {
    let lab = Lab::new();
    let table = "board,directed,undirected\n6x5,16,8\n6x6,19724,9862\n";
    assert_eq!(lab.ok("count 6x5..6 --closed --format csv").out, table);
    assert_eq!(object(&lab, "6x5..6 --closed")[1]["board"], "6x6");
    let reply = lab.exits(1, "count 6x5..12 --closed --format csv --memory 3");
    assert!(reply.out.starts_with(table) && !reply.out.contains("6x12"));
    assert!(reply.err.contains("would need about") && reply.err.contains("limit is 3 MB"));
}

#[test]
fn a_count_that_does_not_fit_is_made_in_parts() {
    // In one part it needs about 30 MB.
    let answer = object(&Lab::new(), "6x8 --memory 18");
    assert_eq!(answer["undirected"], "24964893804");
}

#[test]
fn counts_by_start_are_a_grid_or_a_picture() {
    let lab = Lab::new();
    let grid = lab.ok("count 5 --by-start").out;
    assert!(grid.starts_with("304   0  56   0 304\n  0  56   0  56   0\n 56   0  64"));
    assert_eq!(
        object(&lab, "5 --by-start")["directed_by_start"][2][2],
        "64"
    );
    assert!(
        lab.ok("count 5 --by-start --format svg")
            .out
            .contains(">304<")
    );
}

#[test]
fn chances_and_calls_by_start_are_those_of_each_start() {
    let lab = Lab::new();
    for (question, field) in [
        ("5x6 --heuristic warnsdorff", "probability"),
        ("5x6 --tree", "calls"),
        ("5x6 --symmetric half-turn", "directed"),
    ] {
        let grid = &object(&lab, &format!("{question} --by-start"))[format!("{field}_by_start")];
        for (row, col) in [(1, 1), (2, 5), (4, 3)] {
            let single = object(&lab, &format!("{question} --start {row},{col}"));
            assert_eq!(grid[row - 1][col - 1], single[field], "{question}");
        }
    }
    let map = lab.ok("count 7 --heuristic warnsdorff --by-start --format svg");
    assert!(map.out.contains(">0.7369<"));
}

#[test]
fn symmetric_tours_are_listed_drawn_and_found() {
    let lab = Lab::new();
    let question = "6 --closed --symmetric quarter-turn";
    let list = lab.ok(&format!("count {question} --list")).out;
    let all = BTreeSet::from_iter(list.lines());
    assert_eq!(all.len(), 20);
    lab.write("all.txt", &list).ok("verify all.txt");
    let drawn = lab.ok(&format!("count {question} --sample 9")).out;
    assert_eq!(drawn.lines().filter(|tour| all.contains(tour)).count(), 9);

    lab.ok("tour 14 --closed --symmetric quarter-turn --start 5,6 -o tour.txt");
    lab.ok("verify tour.txt");
    let picture = lab.ok(&format!("tour {question} --format svg")).out;
    assert!(picture.contains("quarter turn"));
    let none = lab.exits(1, "tour 8 --closed --symmetric quarter-turn").err;
    assert!(none.starts_with("No closed tour with quarter-turn symmetry exists"));
}

#[test]
fn listed_and_drawn_tours_pass_verify() {
    let lab = Lab::new();
    let list = lab.ok("count 4x5 --list").out;
    let all = BTreeSet::from_iter(list.lines());
    assert_eq!((all.len(), list.lines().count()), (164, 164));
    let verdicts = lab.write("all.txt", &list).ok("verify all.txt").out;
    assert_eq!(verdicts.matches("Valid.").count(), 164);

    let drawn = lab.ok("count 4x5 --sample 20").out;
    assert_eq!(drawn.lines().filter(|tour| all.contains(tour)).count(), 20);
    assert!(drawn.starts_with(&lab.ok("count 4x5 --sample 5 --threads 1").out));
    assert_ne!(drawn, lab.ok("count 4x5 --sample 20 --seed 2").out);
    lab.exits(1, "count 4 --sample 1");
}

#[test]
fn a_list_begins_and_goes_on_where_backtracking_alone_gets_lost() {
    let lab = Lab::new();
    for (question, tours) in [
        ("4x16", 3_000),
        ("40x4", 1_000),
        ("3x100", 1_000),
        ("30 --closed", 1_000),
        ("200", 10),
    ] {
        let mut process = Process::start_piped(&lab, &format!("count {question} --list"));
        let lines = process.first_lines(tours);
        assert_eq!(BTreeSet::from_iter(&lines).len(), tours, "{question}");
        for tour in [&lines[0], &lines[tours - 1]] {
            lab.write("tour.txt", tour).ok("verify tour.txt");
        }
    }
}

#[test]
fn json_keeps_the_digits_that_a_spreadsheet_drops_and_the_manual_says_so() {
    let answer = object(&Lab::new(), "6x12 --closed");
    assert_eq!(answer["directed"], "1929461213265032");
    assert!(include_str!("../../docs/count.md").contains("15 digits"));
}

#[test]
fn a_prefix_is_read_in_any_form_and_however_short() {
    let lab = Lab::new();
    for (prefix, tours) in [
        ("1,1\n", "304"),
        ("step,row,col\n1,1,1\n", "304"),
        ("1,1\n2,3\n", "152"),
        ("a5 c4", "152"),
        ("[[0, 0], [1, 2]]", "152"),
        ("step,row,col\n1,1,1\n2,2,3\n", "152"),
        (
            "1 . . . .\n. . 2 . .\n. . . . .\n. . . . .\n. . . . .\n",
            "152",
        ),
        (
            "1 0 0 0 0\n0 0 2 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n",
            "152",
        ),
        (
            "1 - - - -\n- - 2 - -\n- - - - -\n- - - - -\n- - - - -\n",
            "152",
        ),
    ] {
        lab.write("first", prefix);
        assert_eq!(
            object(&lab, "5 --prefix first")["directed"],
            tours,
            "{prefix}"
        );
    }
    lab.write("first", "1,1\n2,3\n3,5\n4,3\n");
    let listed = lab.ok("count 5 --prefix first --list").out.lines().count();
    assert_eq!(
        object(&lab, "5 --prefix first")["directed"],
        listed.to_string()
    );
}

#[test]
fn tour_takes_an_end_and_a_prefix() {
    let lab = Lab::new();
    lab.write("first", "1,1 2,3 3,5");
    for (arguments, words) in [
        ("8 --end 4,4", "to (4,4)"),
        ("30 --start 1,1 --end 1,2", "from (1,1) to (1,2)"),
        ("8 --prefix first --closed", "from (1,1) to (3,2)"),
        ("7 --prefix first --end 7,7", "from (1,1) to (7,7)"),
    ] {
        let reply = lab.ok(&format!("tour {arguments} -o tour.txt"));
        assert!(reply.err.contains(words), "{}", reply.err);
        lab.ok("verify tour.txt");
    }
    for (arguments, reason) in [
        ("8 --start a1 --end h8", "colour"),
        ("5 --end 1,2", "the reverse of such a tour"),
        ("8 --prefix first --end 2,3", "visited at the beginning"),
        ("8 --start 1,1 --end 1,2 --closed", "one move from (1,1)"),
    ] {
        let reply = lab.exits(1, &format!("tour {arguments}"));
        assert!(reply.err.contains(reason), "{}", reply.err);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let lab = Lab::new();
    lab.write("bad.txt", "a1 b3 c4").write("good.txt", "a1 b3");
    for (arguments, cause) in [
        ("5 --prefix bad.txt", "not a knight's move"),
        ("5 --prefix good.txt --start 1,1", "begins on (5,1)"),
        ("5 --prefix good.txt -o good.txt", "input"),
        ("5..7 --start 6,6", "off the board 5x5"),
        ("5..7 --list", "not a range"),
        ("5 -o count.png", "--by-start"),
        ("5 --tree --list", "cannot be used"),
        ("1000", "limit"),
        ("6x8 --symmetric quarter-turn", "no quarter-turn symmetry"),
        ("6 --classes --start 1,1", "cannot be used"),
        ("6 --classes --list", "cannot be used"),
        ("6 --symmetric mirror --tree", "cannot be used"),
        ("5 --heuristic 'degree + random'", "inside an expression"),
    ] {
        lab.refuses(&format!("count {arguments}"), &[cause]);
    }
}
