//! `knightlab tour` and `knightlab board`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::lab::Lab;

const CROSS: &str =
    "##....##\n##....##\n........\n........\n........\n........\n##....##\n##....##\n";

#[test]
fn warnsdorff_gives_figure_1_of_shresthas_report() {
    let figure = " 1 16 27 22  3 18 47 56
26 23  2 17 46 57  4 19
15 28 25 62 21 48 55 58
24 35 30 45 60 63 20  5
29 14 61 34 49 44 59 54
36 31 38 41 64 53  6  9
13 40 33 50 11  8 43 52
32 37 12 39 42 51 10  7
";
    let reply = Lab::new().ok("tour 8 --heuristic warnsdorff");
    assert_eq!(reply.out, figure);
    assert!(reply.err.contains("solved after 64 calls"), "{}", reply.err);
}

#[test]
fn boards_on_which_backtracking_hangs_get_a_tour() {
    let lab = Lab::new();
    for side in [41, 52, 74] {
        lab.write("tour.txt", lab.ok(&format!("tour {side}")).out);
        lab.ok(&format!("verify tour.txt --board {side}"));
    }
}

#[test]
fn a_deep_search_ends_in_a_clean_cutoff() {
    let reply = Lab::new().exits(1, "tour 400 --heuristic warnsdorff --format json");
    let json: serde_json::Value = serde_json::from_str(&reply.out).unwrap();
    assert_eq!(json["outcome"], "cutoff");
    assert_eq!(json["calls"], 10_000_000);
    assert!(reply.err.contains("a tour exists"), "{}", reply.err);
}

#[test]
fn a_refusal_gives_its_reason_and_writes_nothing() {
    let lab = Lab::new();
    lab.write("old.csv", "kept");
    lab.write("lopsided.txt", "#....\n.....\n..#..\n.....\n....#");
    lab.write("comb.txt", ".##.\n....\n.##.");
    for (arguments, reason) in [
        ("5 --start 1,2", "the colour that has 13 squares"),
        ("7 --closed", "as many squares of one colour"),
        ("4x9 --start 2,5", "four squares wide"),
        ("3x7 --start 2,4", "known exceptions"),
        ("8 --piece camel", "disconnected"),
        (
            "lopsided.txt",
            "one colour has 12 squares and the other only 10",
        ),
        ("comb.txt --piece 0,1", "dead ends"),
        ("9 --piece zebra --start 1,1", "exists for the zebra"),
    ] {
        let reply = lab.exits(1, &format!("tour {arguments} -o old.csv"));
        assert!(reply.err.starts_with("No "), "{}", reply.err);
        assert!(reply.err.contains(reason), "{}", reply.err);
        assert_eq!((reply.out, lab.read("old.csv")), ("".into(), "kept".into()));
    }
}

#[test]
fn a_limit_is_not_called_a_proof() {
    let reply = Lab::new().exits(1, "tour 10 --piece zebra --cutoff 1");
    assert!(reply.err.starts_with("No tour was found within the limit"));
}

#[test]
fn the_start_is_a_row_and_a_column_or_a_chess_square() {
    let lab = Lab::new();
    let csv = lab.ok("tour 6x7 --start 2,7 --format csv").out;
    assert!(csv.starts_with("step,row,col\n1,2,7\n2,"), "{csv}");
    assert_eq!(csv, lab.ok("tour '6 X 7' --start G5 --format CSV").out);
}

#[test]
fn every_written_form_of_a_tour_is_verified() {
    let lab = Lab::new();
    lab.write("cross.txt", CROSS);
    for (board, piece) in [("5x6", "knight"), ("20", "zebra"), ("cross.txt", "knight")] {
        for file in ["t.txt", "t.md", "t.tex", "t.csv", "t.json"] {
            let options = format!("--closed --piece {piece}");
            let made = lab.ok(&format!("tour {board} {options} -o {file}"));
            let checked = lab.ok(&format!("verify {file} --board {board} {options}"));
            let answer = format!("Valid. {} Read line", made.err.trim_end());
            assert!(checked.out.starts_with(&answer), "{}", checked.out);
        }
        // JSON names its own board and piece.
        lab.ok("verify t.json --closed");
    }
}

#[test]
fn a_shape_is_read_as_people_save_it() {
    let lab = Lab::new();
    let clean = lab.write("cross.txt", CROSS).ok("tour cross.txt").out;
    for saved in [
        format!("\u{feff}{}\r\n", CROSS.replace('\n', " \r\n")),
        CROSS.replace('.', ". ").replace('#', "# "),
        CROSS.replace('.', ".,").replace('#', "#,"),
    ] {
        assert_eq!(
            lab.write("cross.txt", saved).ok("tour cross.txt").out,
            clean
        );
    }
    lab.write("cross.txt", CROSS.replace('#', " "));
    lab.refuses("tour cross.txt", &["cross.txt:3:1", "`#`"]);
}

#[test]
fn every_row_of_an_experiment_is_replayed() {
    let lab = Lab::new();
    for (search, option) in [
        ("cutoff = 1e9", "--cutoff 1e9"),
        ("search = 'greedy'", "--greedy"),
    ] {
        let experiment = format!(
            "boards = '7x8'\nheuristics = ['corner-first', 'mine']\nstarts = [[1, 1], [4, 5]]\n\
             move_order = '14852376'\nseed = 9\ntrials = 2\n{search}\n\
             [define]\nmine = 'degree > 2, -row'"
        );
        lab.write("few.toml", experiment)
            .ok("run few.toml --no-report --out out");
        let rows = lab.rows("out/runs.csv");
        assert_eq!(rows.len(), 6);
        for row in rows {
            let keys = row["heuristic"].replace("mine", "degree > 2, -row");
            let [board, order, r, c, trial] =
                ["board", "move_order", "row", "col", "trial"].map(|name| &row[name]);
            let reply = lab.exits(
                i32::from(row["outcome"] != "solved"),
                &format!(
                    "tour {board} --heuristic '{keys}' --move-order {order} --start {r},{c} \
                     --trial {trial} --seed 9 {option} --format json"
                ),
            );
            let json: serde_json::Value = serde_json::from_str(&reply.out).unwrap();
            assert_eq!(json["outcome"], row["outcome"]);
            assert_eq!(json["calls"].to_string(), row["calls"]);
        }
        std::fs::remove_dir_all(lab.path("out")).unwrap();
    }
}

#[test]
fn an_explanation_gives_the_keys_and_what_settled_each_choice() {
    let lab = Lab::new();
    lab.ok("tour 8 --heuristic 'degree, -row' --explain -o why.csv");
    let rows = lab.rows("why.csv");
    let first = ["candidate", "degree", "'-row", "choice"].map(|name| rows[0][name].as_str());
    assert_eq!(first, ["(3,2)", "5", "-3", "taken: settled by -row"]);
    let taken = rows.iter().filter(|row| row["choice"].starts_with("taken"));
    assert_eq!(taken.count(), 63);
}

#[test]
fn pictures_are_made_of_tours_stuck_runs_and_move_graphs() {
    let lab = Lab::new();
    lab.write("a&b.txt", CROSS);
    for (status, command, text) in [
        (0, "tour 12", ">144<"),
        (0, "tour 12 --no-numbers", "The path runs"),
        (0, "tour 400", "The path runs"),
        (0, "tour 700", "shaded by their step"),
        (1, "tour 8 --heuristic fixed --greedy", "not visited"),
        (0, "tour 'a&b.txt'", "a&amp;b"),
        (0, "board 8", "168 edges"),
        (0, "board 60", "shaded by their degree"),
    ] {
        lab.exits(status, &format!("{command} -o picture.svg"));
        assert!(lab.read("picture.svg").contains(text), "{command}");
    }
    for (file, signature) in [("t.png", b"\x89PNG"), ("t.PDF", b"%PDF")] {
        lab.ok(&format!("tour 5 -o {file}"));
        assert!(
            std::fs::read(lab.path(file))
                .unwrap()
                .starts_with(signature)
        );
    }
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let picture = Lab::new().ok("tour 8 --start e4 --format svg").out;
    let remedy = "run `knightlab tour 8 --start e4 -o docs/tour.svg`";
    assert!(
        picture
            .lines()
            .eq(include_str!("../../docs/tour.svg").lines()),
        "{remedy}"
    );
}

#[test]
fn a_board_shows_each_squares_degree() {
    let lab = Lab::new();
    let reply = lab.ok("board 3x4");
    assert_eq!(reply.out, "2 3 3 2\n2 2 2 2\n2 3 3 2\n");
    assert!(reply.err.contains("14 edges"), "{}", reply.err);
    lab.write("ring.txt", "...\n.#.\n...");
    assert_eq!(
        lab.ok("board ring.txt --piece 1,1").out,
        "0 2 0\n2 # 2\n0 2 0\n"
    );
    assert!(
        lab.ok("board 8 --format csv")
            .out
            .ends_with("8,7,3\n8,8,2\n")
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let lab = Lab::new();
    lab.write("cross.txt", CROSS);
    for (arguments, cause) in [
        ("tour 8 --start 0,0", "count from 1"),
        ("tour 6x7 --start 7,6", "6 rows and 7 columns"),
        ("tour cross.txt --start 1,1", "a hole"),
        ("tour cross.txt -o ./cross.txt", "this command's input"),
        ("tour eight", "a size such as"),
        ("tour 8 --piece zebar", "`zebra`"),
        ("tour 8 --heuristic 'degre, row'", "^^^^^"),
        ("tour 8 --heuristic roth --restart luby", "chance"),
        ("tour 8 --prune dead-ends", "--heuristic"),
        ("tour 8 -o tour.jpg", ".png"),
        ("tour 8 -o missing/tour.png", "cannot write"),
        ("tour 20000", "limit"),
        ("tour 4000 --piece zebra", "limit"),
        ("tour 3000 --heuristic roth", "limit"),
        ("tour 1000 --explain", "limit"),
        ("board 2000 -o graph.png", "limit"),
    ] {
        lab.refuses(arguments, &[cause]);
    }
    assert_eq!(lab.read("cross.txt"), CROSS);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let lab = Lab::new();
    let mut command = lab.command("tour 500 --format csv");
    let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first_line.unwrap().unwrap(), "step,row,col");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(said, lab.ok("tour 500 --format csv").err);
}

#[test]
#[cfg_attr(windows, ignore = "Windows allows no angle brackets in a file's name")]
fn a_shapes_name_is_no_markup_in_its_picture() {
    let lab = Lab::new();
    lab.write("a<b>.txt", CROSS);
    let picture = lab.ok("tour 'a<b>.txt' --format svg").out;
    assert!(picture.contains("a&lt;b&gt;"));
}

#[cfg(unix)]
#[test]
fn output_goes_through_a_link() {
    let lab = Lab::new();
    lab.write("real.txt", "old");
    std::os::unix::fs::symlink("real.txt", lab.path("link.txt")).unwrap();
    lab.ok("tour 1 -o link.txt");
    assert_eq!(lab.read("real.txt"), "1\n");
}
