//! One tour in the many ways that programs write it, and the ways in which they get it wrong.

use crate::board::{Board, MoveGraph, Piece, Square};
use crate::input::diagnostic::Diagnostic;
use crate::seed::Seed;
use crate::tour::construct::{Goal, Route, solve};
use crate::tour::verify::check::{self, Flaw, Verdict};

/// The verdict on a text with one route.
fn verify(text: &str, board: Option<&Board>, piece: Option<&Piece>) -> Result<Verdict, Diagnostic> {
    let mut verdicts = check::verify(text, board, piece)?;
    assert_eq!(verdicts.len(), 1, "{text}");
    Ok(verdicts.remove(0))
}

fn tour_of(size: &str, start: Square) -> Route {
    let graph = MoveGraph::new(size.parse().unwrap(), Piece::knight());
    solve(&graph, Goal::from(start)).unwrap()
}

/// An open tour of 5 rows and 7 columns that starts in the middle.
fn sample() -> Route {
    tour_of("5x7", Square::new(3, 5))
}

/// The rows of the numbered grid, each written by `row` from its number and its cells.
fn grid(route: &Route, cell: fn(u32) -> String, row: fn(usize, Vec<String>) -> String) -> String {
    let numbers = route.numbers();
    let rows = (1..).zip(numbers.chunks(route.graph().board().cols() as usize));
    let line = |(place, own): (usize, &[u32])| row(place, own.iter().copied().map(cell).collect());
    rows.map(line).collect()
}

fn rows(row: fn(usize, Vec<String>) -> String) -> String {
    grid(&sample(), |number| number.to_string(), row)
}

fn cells(cell: fn(u32) -> String) -> String {
    grid(&sample(), cell, |_, cells| cells.join(" ") + "\n")
}

fn steps(step: fn(u32, u32, u32) -> String) -> String {
    let line = |(number, at): (u32, Square)| step(number, at.row, at.col);
    (1..).zip(sample().squares()).map(line).collect()
}

fn chess(row: u32, col: u32) -> String {
    format!("{}{}", char::from(b'a' + col as u8 - 1), 6 - row)
}

#[track_caller]
fn assert_all_are_the_sample(texts: &[String]) {
    for text in texts {
        let tour = verify(text, None, None).map(|verdict| verdict.tour);
        assert_eq!(tour, Ok(Ok(sample())), "{text}");
    }
}

fn flaw(text: &str) -> String {
    let verdict = verify(text, None, None).unwrap();
    verdict.tour.unwrap_err().to_string()
}

#[test]
fn grids_are_read_through_any_punctuation() {
    let plain = cells(|number| number.to_string());
    let piped = rows(|_, cells| format!("| {} |\n", cells.join(" | ")));
    let lists = rows(|_, cells| format!("[{}],", cells.join(", ")));
    let lists = lists.trim_end_matches(',');
    assert_all_are_the_sample(&[
        format!("Tour 2 of a 5x7 board, from (3,5):\n\n{plain}\nFound in 0.25 s, 35 moves.\n"),
        format!("5 7\n{plain}"),
        format!("5 x 7\n{plain}339\n"),
        plain.replace('\n', "\r"),
        format!("# Result\n\n| | | | | | | |\n|---|---|---|---|---|---|---|\n{piped}"),
        rows(|_, cells| cells.join(";") + ";\r\n") + ";;;;;;\r\n",
        rows(|_, cells| format!("\"{}\"\n", cells.join("\",\""))),
        rows(|_, cells| format!("+--+--+\n│{}│\n", cells.join("│"))),
        format!(
            "\\begin{{tabular}}{{*{{7}}{{c}}}}\n{}\\end{{tabular}}",
            rows(|_, cells| cells.join(" & ") + " \\\\ \\hline\n")
        ),
        format!("[{lists}]"),
        format!("board = [{}]", lists.replace("],", "],\n")),
        format!("[{lists}]").replace(',', ",\n"),
        format!(r#"{{"size": [5, 7], "calls": 35, "board": [{lists}]}}"#),
    ]);
}

#[test]
fn numbers_are_read_in_any_spelling_and_from_any_base() {
    assert_all_are_the_sample(&[
        cells(|number| (number - 1).to_string()),
        cells(|number| format!("{number:03}")),
        cells(|number| format!("{number}.")),
        cells(|number| format!("{:.3}e+01", f64::from(number) / 10.0)),
        cells(|number| format!("{number}E+00")),
        cells(|number| format!("[{number:2}]")),
        cells(|number| format!("\x1b[1;32m{number}\x1b[0m")),
        cells(|number| format!("**{number}**")),
    ]);
}

#[test]
fn labels_around_a_grid_are_no_part_of_it() {
    assert_all_are_the_sample(&[
        ",0,1,2,3,4,5,6\n".to_owned()
            + &rows(|row, cells| format!("{},{}\n", row - 1, cells.join(","))),
        "1 2 3 4 5 6 7\n".to_owned() + &cells(|number| number.to_string()),
        rows(|row, cells| format!("{0} | {1} | {0}\n", 6 - row, cells.join(" "))) + "a b c d e f g",
        rows(|row, cells| format!("Row {row}: {}\n", cells.join(" "))),
        "c1,c2,c3,c4,c5,c6,c7\n".to_owned() + &rows(|_, cells| cells.join(",") + "\n"),
    ]);
}

#[test]
fn lists_of_steps_are_read_in_any_layout() {
    let squares = Vec::from_iter(sample().squares());
    let both_ends = squares
        .array_windows()
        .map(|[from, to]| format!("{from} -> {to}\n"))
        .collect();
    let by_square = (sample().graph().board().squares().zip(sample().numbers()))
        .map(|(square, step)| format!("{} {} {step}\n", square.row, square.col))
        .collect();
    assert_all_are_the_sample(&[
        "Step, Row, Col\n".to_owned() + &steps(|step, row, col| format!("{step}, {row}, {col}\n")),
        "x,y\n".to_owned() + &steps(|_, row, col| format!("{col},{row}\n")),
        ",col,step,row\n".to_owned()
            + &steps(|step, row, col| format!("{},{col},{step},{row}\n", step - 1)),
        steps(|step, row, col| format!("{step}\t{row}\t{col}\n")),
        steps(|_, row, col| format!("{} {}\n", row - 1, col - 1)),
        steps(|step, row, col| format!("Move #{step}: ({row}, {col}).\n")),
        "Path: ".to_owned() + &steps(|_, row, col| format!("({row},{col}) -> ")),
        format!("[{}]", steps(|_, row, col| format!("[{row},{col}],"))),
        format!(
            "[{}]",
            steps(|_, row, col| format!(r#"{{"col": {col}, "row": {row}}},"#))
        ),
        "Tour from e3\n".to_owned() + &steps(|_, row, col| chess(row, col) + "-"),
        steps(|step, row, col| format!("{step}. N{} ", chess(row, col))),
        steps(|step, row, col| format!("{step}) {row}, {col}\n")),
        steps(|_, row, col| format!("{row}/{col} ")),
        both_ends,
        by_square,
    ]);
}

#[test]
fn a_title_or_a_size_is_not_taken_for_the_first_step() {
    let lines = steps(|_, row, col| format!("{row} {col}\n"));
    let pairs = steps(|_, row, col| format!("[{row},{col}],"));
    let object = format!(
        r#"{{"rows": 5, "cols": 7, "path": [{}]}}"#,
        pairs.trim_end_matches(',')
    );
    assert_all_are_the_sample(&[
        format!("5 7\n{lines}"),
        format!("# Exported: 2027-01-01\n{lines}"),
        format!("Tour from (3,5): {pairs}"),
        format!("// made 2027-01-01\n```json\n{object}\n```"),
        object.replace("]]", "],]"),
        object.replace('"', "'"),
    ]);
}

#[test]
fn one_line_of_numbers_needs_the_board() {
    let board = sample().graph().board().clone();
    for text in [
        cells(|number| number.to_string()).replace('\n', " "),
        steps(|_, row, col| format!("{}, ", 7 * (row - 1) + col - 1)),
        steps(|_, row, col| format!("{}\n", 7 * (row - 1) + col)),
    ] {
        let verdict = verify(&text, Some(&board), None).unwrap();
        assert_eq!(verdict.tour, Ok(sample()));
        let refusal = verify(&text, None, None).unwrap_err();
        assert!(refusal.message().contains("single line"));
    }
}

#[test]
fn a_grid_three_wide_is_not_taken_for_a_list_nor_the_other_way() {
    for size in ["4x3", "3x4", "400x3", "3x400"] {
        let tour = tour_of(size, Square::CORNER);
        let list = (1..)
            .zip(tour.squares())
            .map(|(step, s)| format!("{step} {} {}\n", s.row, s.col));
        for text in [
            grid(&tour, |n| n.to_string(), |_, cells| cells.join(" ") + "\n"),
            list.collect(),
        ] {
            let verdict = verify(&text, None, None).unwrap();
            assert_eq!(verdict.tour.as_ref(), Ok(&tour), "{size}");
        }
    }
}

#[test]
fn a_closed_tour_may_repeat_its_start() {
    let tour = tour_of("6", Square::new(6, 6));
    let squares = tour.squares().chain([tour.start()]);
    let text: String = squares.map(|square| square.to_string()).collect();
    assert_eq!(verify(&text, None, None).unwrap().tour, Ok(tour));
}

#[test]
fn the_first_flaw_is_named() {
    let swapped = cells(|n| [n, 41 - n][usize::from(n == 20 || n == 21)].to_string());
    assert!(flaw(&swapped).starts_with("19 to 20 is the first step that is not a knight's move"));
    let zero_twice = flaw(&cells(|number| ((number - 1) % 34).to_string()));
    assert!(zero_twice.starts_with("0 appears twice") && zero_twice.ends_with("34 is missing"));
    let mistyped = flaw(&cells(|n| if n == 30 { 3 } else { n }.to_string()));
    assert!(mistyped.starts_with("3 appears twice") && mistyped.ends_with("30 is missing"));
    let skipped = flaw(&cells(|n| if n == 9 { 99 } else { n }.to_string()));
    assert_eq!(skipped, "9 is missing");
    let stuck = cells(|n| if n > 30 { -1 } else { n as i32 }.to_string());
    assert!(flaw(&stuck).starts_with("it stops after 30 of the squares"));
    let returned = "step 3 returns to (3,1), which was visited at step 1";
    assert_eq!(flaw("a1 b3 a1"), returned);
}

#[test]
fn a_damaged_row_is_pointed_at_wherever_it_stands() {
    let plain = cells(|number| number.to_string());
    for line in plain.lines() {
        let (short, _) = line.rsplit_once(' ').unwrap();
        for damaged in [
            short.to_owned(),
            format!("{short} 1O"),
            format!("{short} N/A"),
            format!("NaN {short}"),
        ] {
            let text = plain.replace(line, &damaged);
            let span = verify(&text, None, None).unwrap_err().span().unwrap();
            assert_eq!(text[span], damaged);
        }
    }
}

#[test]
fn holes_come_from_the_grid_or_from_the_board_given() {
    let ring = Board::from_shape("ring", "...\n.#.\n...").unwrap();
    let check = |text, board| {
        verify(text, board, None)
            .unwrap()
            .tour
            .map(|tour| tour.is_closed())
    };
    assert_eq!(check("1 4 7\n6 # 2\n3 8 5", None), Ok(true));
    assert_eq!(check("1 4 7\n6 0 2\n3 8 5", Some(&ring)), Ok(true));
    assert!(check("1 4 7\n6 0 2\n3 8 5", None).is_err());
    assert_eq!(
        check("1 4 7\n6 9 2\n3 8 5", Some(&ring)),
        Err(Flaw::OffBoard(9, Square::new(2, 2)))
    );
    assert_eq!(check("1 2\n3 4", Some(&ring)), Err(Flaw::Size(2, 2)));
}

#[test]
fn no_text_causes_a_panic_or_a_tour_with_a_square_missing() {
    let pieces = "0|1|2|3|12|-1|-2147483648|2147483647|1.5|1e+|#|.| | |\n|\n|,|[|]|(|)|{|}|row|col|a1|Nz9|é|\x1b|\\|\"|-|_|...|/|FEN \"|N|09:41:07|from";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let boards = [None, None, "2".parse().ok(), "1x3".parse().ok()];
    let mut stream = Seed::new(4).stream();
    for _ in 0..50_000 {
        let text: String = (0..stream.below(20))
            .map(|_| *stream.choose(&pieces))
            .collect();
        match check::verify(&text, stream.choose(&boards).as_ref(), None) {
            Ok(verdicts) => {
                let mut tours = verdicts.iter().flat_map(|verdict| &verdict.tour);
                assert!(tours.all(Route::is_tour), "{text}");
            }
            Err(diagnostic) => assert!(!diagnostic.in_text("file", &text).to_string().is_empty()),
        }
    }
}

#[test]
fn logs_pairs_and_a_start_apart_are_read() {
    let pairs = steps(|_, row, col| format!("({row}, {col}), "));
    let later = steps(|step, row, col| {
        if step > 1 {
            format!("{}. N{} -- ", step - 1, chess(row, col))
        } else {
            String::new()
        }
    });
    let plain = cells(|number| number.to_string());
    assert_all_are_the_sample(&[
        format!("2031-12-01 23:05:59,120 INFO tour 4: [{pairs}]"),
        format!("Tour 12: {pairs}"),
        format!("Leaps: (2,1) (-1,2) (-2,-1)\n{plain}"),
        steps(|step, row, col| format!("{row},{col}{}", if step % 6 == 0 { "\n" } else { " " })),
        format!("[FEN \"7/7/4N2/7/7 w - - 0 1\"]\n\n{later}"),
        format!("Start: e3\n{later}"),
        format!("{}\n{plain}", cells(|_| "0".into())),
        format!("{}Solved:\n{plain}", cells(|_| "-1".into())),
        plain.replace('\n', "\n\n"),
        plain.replace(' ', " - "),
        "  A B C D E F G\n".to_owned()
            + &rows(|row, cells| format!("{} {}\n", char::from(64 + row as u8), cells.join(" "))),
    ]);
}

#[test]
fn each_of_several_tours_is_judged() {
    let pairs = |route: &Route| {
        String::from_iter(route.squares().map(|square| format!("{square} "))) + "\n"
    };
    let numbers = |route: &Route| grid(route, |n| n.to_string(), |_, cells| cells.join(" ") + "\n");
    for (size, between) in [
        ("5x7", ""),
        ("5x7", "\n"),
        ("5x7", "Tour 2:\n"),
        ("6x7", "\n"),
        ("8", "\n"),
    ] {
        let tours = [sample(), tour_of(size, Square::CORNER)];
        for text in [tours.each_ref().map(pairs), tours.each_ref().map(numbers)]
            .map(|two| two.join(between))
        {
            let verdicts = check::verify(&text, None, None).unwrap();
            let found = verdicts.into_iter().map(|verdict| verdict.tour);
            assert_eq!(Vec::from_iter(found), tours.clone().map(Ok), "{text}");
        }
    }
}

#[test]
fn fillers_are_squares_not_visited_unless_they_could_be_holes() {
    for text in [
        cells(|n| if n > 28 { "-".into() } else { n.to_string() }),
        cells(|n| if n > 28 { 0 } else { n }.to_string()),
    ] {
        assert!(flaw(&text).starts_with("it stops after 28"), "{text}");
    }
    let board = Board::from_shape("6x6", &format!("##....\n{}", "......\n".repeat(5))).unwrap();
    let tour = solve(&MoveGraph::new(board, Piece::knight()), Goal::default()).unwrap();
    let text = grid(
        &tour,
        |n| if n == 0 { "-".into() } else { n.to_string() },
        |_, cells| cells.join(" ") + "\n",
    );
    let doubt = verify("1 4 7\n6 - 2\n3 8 5", None, None).unwrap_err();
    assert!(doubt.message().contains("could be a hole"));
    let holes = "- - 2 9 30 19\n1 8 25 18 3 10\n26 17 - - 20 29\n\
                 7 14 27 24 11 4\n16 23 12 5 28 21\n13 6 15 22 - -";
    let doubt = verify(holes, None, None).unwrap_err();
    assert!(doubt.message().contains("either a valid tour of 6x6"));
    let board = tour.graph().board().clone();
    assert_eq!(verify(&text, Some(&board), None).unwrap().tour, Ok(tour));
}

#[test]
fn no_beginning_of_a_tour_is_valid_with_dashes_for_the_rest() {
    for size in ["5", "6", "5x6", "8"] {
        let board: Board = size.parse().unwrap();
        for start in board.squares().filter(|start| start.has_corner_colour()) {
            let numbers = tour_of(size, start).numbers();
            for last in 1..numbers.len() as u32 {
                let cell = |&n: &u32| if n > last { "-".into() } else { n.to_string() };
                let row = |row: &[u32]| Vec::from_iter(row.iter().map(cell)).join(" ") + "\n";
                let text = String::from_iter(numbers.chunks(board.cols() as usize).map(row));
                let verdicts = check::verify(&text, None, None).unwrap_or_default();
                assert!(verdicts.iter().all(|it| it.tour.is_err()), "{text}");
            }
        }
    }
}

#[test]
fn a_list_with_an_empty_column_is_bad_input() {
    for list in [
        steps(|step, _, col| format!("{step},,{col}\n")),
        steps(|step, row, _| format!("{step},{row},\n")),
    ] {
        for text in [format!("step,row,col\n{list}"), list] {
            let diagnostic = verify(&text, None, None).unwrap_err();
            assert!(diagnostic.message().contains("both a row and a column"));
        }
    }
}

#[test]
fn what_holds_no_tour_is_bad_input_with_its_cause() {
    for (text, cause) in [
        ("No solution from (0,0)", "no tour"),
        ("Tours found: 1", "no tour"),
        ("stuck at a1", "no tour"),
        ("0", "no route"),
        (
            "   7  2  9\n   4 11  6\n1  8  3 10\n5 14 12 13",
            "a blank does not count",
        ),
        ("[[1 8 ... 3 6]\n ...\n [9 2 ... 7 4]]", "shortened"),
        ("(1,1) (2,3) (3,5) ...", "shortened"),
        (r#"{"éé":1,"shape":["..x"]}"#, "no meaning"),
    ] {
        let diagnostic = check::verify(text, None, None)
            .unwrap_err()
            .in_text("file", text);
        assert!(diagnostic.to_string().contains(cause), "{diagnostic}");
    }
}

#[test]
fn a_tour_with_a_square_changed_added_or_dropped_is_never_valid() {
    let layouts: [fn(usize, Square) -> String; 5] = [
        |_, square| format!("{square}, "),
        |_, square| format!("{square}\n"),
        |step, s| format!("{},{}{}", s.row, s.col, [" ", "\n"][step % 8 / 7]),
        |step, square| format!("Move {step}: {square}\n"),
        |_, square| chess(square.row, square.col) + " ",
    ];
    let all = Vec::from_iter(sample().squares());
    let mut stream = Seed::new(12).stream();
    for _ in 0..4_000 {
        let (mut squares, other) = (all.clone(), *stream.choose(&all));
        let place = *stream.choose(&[0, 1, 7, 8, 20, 33, 34]);
        match stream.below(3) {
            0 if squares[place] != other => squares[place] = other,
            1 => squares.insert(place, other),
            _ => drop(squares.remove(place)),
        }
        let layout = stream.choose(&layouts);
        let list = (0..).zip(squares).map(|(step, at)| layout(step, at));
        let title = stream.choose(&["", "Route 1: ", "Found it\n"]);
        let text = format!("{title}{}", String::from_iter(list));
        let verdicts = check::verify(&text, None, None).unwrap_or_default();
        assert!(verdicts.iter().all(|own| own.tour.is_err()), "{text}");
    }
}

#[test]
fn a_damaged_first_step_is_not_skipped() {
    let text = steps(|step, row, col| format!("{step},{row},{col}\n"));
    for damaged in ["1,3,NaN", "1,,5", "NaN,3,5", "n/a,3,5", "about 1,3,5"] {
        let text = text.replacen("1,3,5", damaged, 1);
        let span = verify(&text, None, None).unwrap_err().span();
        assert_eq!(span, Some(0..damaged.len()));
    }
}

#[test]
fn a_prompt_is_no_part_of_the_first_row() {
    let plain = cells(|number| format!("{number:2}"));
    let prompts = ["Enter size: ", "Rows? Columns? ", "Size (5-9): Start> "];
    assert_all_are_the_sample(&prompts.map(|prompt| format!("{prompt}{plain}")));
}

#[test]
fn a_step_above_the_board_is_named() {
    for (row, shown) in [("-1", "(0,4)"), ("-2", "(-1,4)")] {
        let list = steps(|step, row, col| match step {
            11 => "? 3\n".into(),
            _ => format!("{} {}\n", row - 1, col - 1),
        });
        let flaw = flaw(&list.replace('?', row));
        assert!(
            flaw.starts_with(&format!("step 11 is on {shown}")),
            "{flaw}"
        );
    }
}

#[test]
fn a_second_block_of_numbers_is_never_passed_over() {
    let tour = cells(|number| number.to_string());
    let counting =
        String::from_iter((1..=35).map(|n| format!("{n}{}", [" ", "\n"][(n - 1) % 7 / 6])));
    for title in ["", "\nSecond\n", "\nRun 2\n"] {
        let verdicts = check::verify(&format!("{tour}{title}{counting}"), None, None).unwrap();
        assert!(
            verdicts[0].tour.is_ok() && verdicts[1].tour.is_err(),
            "{title}"
        );
    }
    let table = "2 3 4 4 4 3 2\n3 4 6 6 6 4 3\n4 6 8 8 8 6 4\n3 4 6 6 6 4 3\n2 3 4 4 4 3 2\n";
    let refusal = verify(&format!("{table}\n{tour}"), None, None).unwrap_err();
    assert!(refusal.message().contains("read as a route") && refusal.span() == Some(0..13));
}

#[test]
fn a_prefix_loses_no_step() {
    let graph = MoveGraph::new("8".parse().unwrap(), Piece::knight());
    for (text, steps) in [
        ("row,col\n2,1\n3,3\n4,5\n", 3),
        ("1,2\n2,4\n4,5\n", 3),
        ("Start: a1\nb3 c5", 3),
        ("Opening 1\n\n1,1\n2,3\n", 2),
        (r#"{"rows": 8, "path": [[1, 1], [2, 3]], "cols": 8}"#, 2),
    ] {
        let read = check::prefix(text, &graph).map(|squares| squares.len());
        assert_eq!(read, Ok(steps), "{text}");
    }
    for (text, cause) in [
        ("1,1\n2,3\n3,5\n4.7\n", "not written like"),
        ("a1 b3 c5 dd7", "not written like"),
        ("about 1,1\n2,3\n3,5\n", "not written like"),
        (",1\n2,3\n3,5\n", "not written like"),
        ("1,1\n2,3\n3,3\n4,5\n5,7", "2 to 3 is the first step"),
    ] {
        let refusal = check::prefix(text, &graph).unwrap_err();
        assert!(refusal.message().contains(cause), "{text}: {refusal}");
    }
}
