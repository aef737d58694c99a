//! `knightlab verify`, on files as other programs and people write them.

use std::fs::File;

use crate::lab::Lab;

/// An open tour of 5x5 from (2,4) to (1,5).
const TOUR: [[u32; 5]; 5] = [
    [19, 16, 11, 6, 25],
    [10, 5, 18, 1, 12],
    [17, 20, 15, 24, 7],
    [4, 9, 22, 13, 2],
    [21, 14, 3, 8, 23],
];

/// The tour's rows, with `between` their numbers, which count from `first`.
fn rows(first: u32, between: &str) -> [String; 5] {
    TOUR.map(|row| row.map(|step| (step - 1 + first).to_string()).join(between))
}

#[track_caller]
fn answer(status: i32, text: &str) -> String {
    Lab::new()
        .write("tour", text)
        .exits(status, "verify tour")
        .out
}

#[test]
fn figure_2_of_wildenbergs_paper_is_a_tour() {
    let figure = "
        56 47 28  9 32  5 26  7
        29 10 57 46 27  8 33  4
        60 55 48 31 64 39  6 25
        11 30 61 58 45 24  3 34
        54 59 44 49 38 63 40 23
        15 12 53 62 41 20 35  2
        52 43 14 17 50 37 22 19
        13 16 51 42 21 18  1 36";
    assert!(answer(0, figure).contains("open knight's tour of 8x8, from (8,7)"));
}

#[test]
fn one_tour_gets_one_answer_however_it_is_written() {
    let mut steps = Vec::from_iter((0..25).map(|i| (TOUR[i / 5][i % 5], i / 5 + 1, i % 5 + 1)));
    steps.sort_unstable();
    let steps = steps
        .iter()
        .map(|(step, row, col)| format!("{step}, {row}, {col}\n"));
    for text in [
        format!(
            "My tour\n\n|a|b|c|d|e|\n|-|-|-|-|-|\n| {} |\n",
            rows(1, " | ").join(" |\n| ")
        ),
        format!("\u{feff}{}\r\n;;;;\r\n", rows(1, ";").join("\r\n")),
        format!("[[{}]]", rows(0, ", ").join("], [")),
        format!("STEP, ROW, COLUMN\n{}", String::from_iter(steps)),
    ] {
        let expected = "Valid. An open knight's tour of 5x5, from (2,4) to (1,5). Read line";
        assert!(answer(0, &text).starts_with(expected), "{text}");
    }
}

#[test]
fn rows_and_columns_are_spelt_out() {
    let text = "1 4 7 10\n8 11 2 5\n3 6 9 12";
    assert!(answer(0, text).contains("3x4 (3 rows, 4 columns)"));
}

#[test]
fn zero_for_both_the_start_and_an_unvisited_square_is_no_tour() {
    let answer = answer(1, &rows(0, " ").join("\n").replace("24", "0"));
    assert!(answer.contains("0 appears twice") && answer.contains("24 is missing"));
}

#[test]
fn the_first_bad_step_is_named() {
    let text = rows(1, " ").join("\n");
    let swapped = text
        .replace("17", "?")
        .replace("18", "17")
        .replace('?', "18");
    assert!(answer(1, &swapped).contains("16 to 17 is the first step that is not a knight's move"));
}

#[test]
fn a_tour_is_held_to_the_board_the_piece_and_the_closing_asked_for() {
    let lab = Lab::new();
    lab.write("tour", rows(1, " ").join("\n"));
    for (option, reason) in [
        ("--closed", "Not a closed tour"),
        ("--board 6", "the grid has 5 rows"),
        ("--piece 3,4", "not a (3,4)-leaper's move"),
    ] {
        let reply = lab.exits(1, &format!("verify tour {option}"));
        assert!(reply.out.contains(reason), "{}", reply.out);
    }
}

#[test]
fn standard_input_is_read() {
    let lab = Lab::new();
    let file = File::open(lab.write("tour", rows(1, " ").join("\n")).path("tour")).unwrap();
    let output = lab.command("verify -").stdin(file).output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"Valid."));
}

#[test]
fn a_file_that_cannot_be_read_is_bad_input_and_no_verdict() {
    let lab = Lab::new();
    lab.write("ragged", "1 4 7 10\n8 11 2\n3 6 9 12");
    lab.write("empty", "").write("picture", b"\x89PNG\r\n");
    lab.refuses("verify ragged", &["ragged:2:1", "3 entries"]);
    lab.write("rowless", "step,col\n1,1\n2,3\n3,5\n4,4\n");
    lab.refuses("verify rowless", &["both a row and a column"]);
    lab.refuses("verify empty", &["no numbers"]);
    lab.refuses("verify picture", &["UTF-8"]);
    lab.refuses("verify absent", &["cannot read absent"]);
}

#[test]
fn each_tour_is_judged_and_its_lines_are_named() {
    let (lab, good) = (Lab::new(), rows(1, " ").join("\n"));
    let bad = good.replace("25", "-");
    lab.write("two", format!("First\n{good}\n\nSecond\n{bad}\n"));
    let reply = lab.exits(1, "verify two");
    let answers = Vec::from_iter(reply.out.lines());
    assert!(answers[0].starts_with("Valid.") && answers[1].contains("stops after 24"));
    for note in ["lines 2 to 6 as a numbered grid", "lines 9 to 13"] {
        assert!(reply.out.contains(note), "{}", reply.out);
    }
}

#[test]
fn a_message_of_failure_is_no_tour() {
    let lab = Lab::new();
    lab.write("log", "Gave up at (1,1)\n");
    lab.refuses("verify log", &["no tour in it"]);
}

#[test]
fn every_list_that_count_writes_is_read_back() {
    let lab = Lab::new();
    for name in ["all.txt", "all.csv", "all.json"] {
        lab.ok(&format!("count 3x4 --list -o {name}"));
        let answers = lab.ok(&format!("verify {name}")).out;
        assert_eq!(answers.matches("Valid.").count(), 16, "{answers}");
    }
}

#[test]
fn a_shape_file_may_have_step_in_its_name() {
    let lab = Lab::new();
    lab.write("2-step.txt", "...\n.#.\n...")
        .write("tour", "1 4 7\n6 - 2\n3 8 5");
    lab.ok("verify tour --board 2-step.txt");
}
