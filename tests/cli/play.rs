//! `knightlab game play` with moves from a file, and the scenarios that it reads.

use std::fs::File;

use crate::lab::Lab;

/// A game that (2,3) and then (3,5) win.
const SCENARIO: &str = "board = 5\nknights = [1, 1]\npawns = { at = [3, 5], other = [4, 5] }";

/// All that is printed for these `moves`, which must end with `status`.
#[track_caller]
fn play(status: i32, scenario: &str, moves: &str) -> String {
    let lab = Lab::new();
    lab.write("game", scenario).write("moves", moves);
    let moves = File::open(lab.path("moves")).unwrap();
    let output = lab.command("game play game").stdin(moves).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}

#[test]
fn a_player_can_undo_take_a_hint_and_win() {
    let text = play(0, SCENARIO, "4\nundo\nhint\n\n2,3\n3 5\nquit\n");
    for said in [
        "The last move is undone.",
        "Hint: N to (2,3).",
        "You won in 2 turns, with 1 hint. That is the optimum",
    ] {
        assert!(text.contains(said), "no `{said}` in:\n{text}");
    }
    let text = play(0, SCENARIO, "3,2\n1,1\n2,3\n3,5\n");
    assert!(text.contains("The optimum is 2 turns: you took 2 more."));
}

#[test]
fn a_faulty_route_is_never_a_win() {
    for (moves, status, said) in [
        ("2,3\n3,3\n3,5\n", 1, "Line 2 is not a legal move"),
        ("9,9\n2,3\n3,5\n", 1, "cannot enter the border"),
        ("2,3\nnonsense\n3,5\n", 2, "line 2: `nonsense` is neither"),
        (
            "2,3\n3,5\n1,4\n",
            1,
            "Line 3 comes after the end of the game",
        ),
        ("2,3 3,5 1,4\n", 1, "the game is over before (1,4)"),
        (
            "2,3\n",
            1,
            "The game is not won. 1 turn played, 1 pawn left",
        ),
        ("2,3\nquit\n", 1, "The game is not won."),
    ] {
        let text = play(status, SCENARIO, moves);
        assert!(text.contains(said) && !text.contains("You won"), "{text}");
    }
}

#[test]
fn chess_names_work_in_a_scenario_and_in_moves() {
    let pawns = "board = 8\nmotion = 'still'\npawns = [{ at = 'c3' }, { at = 'e4' }]";
    for (knights, moves, said) in [
        ("['b1']", "c3\nE4\n", "You won in 2 turns"),
        ("'b1'", "c3 e4", "You won in 2 turns"),
        ("['b1', 'f2']", "c3\ne4\n", "You won in 1 turn"),
    ] {
        let scenario = format!("{pawns}\nknights = {knights}");
        assert!(play(0, &scenario, moves).contains(said));
    }
}

#[test]
fn a_scenario_may_be_json() {
    let json = r#"{
        "board": "5x5", "motion": "alternate",
        "knights": [[1, 1]],
        "pawns": [{"at": [3, 5], "other": [4, 5]}]
    }"#;
    assert_eq!(play(0, json, "2,3 3,5"), play(0, SCENARIO, "2,3 3,5"));
    let still = json.replace("alternate", "still").replace("[4, 5]", "null");
    assert!(play(0, &still, "2,3 3,5").contains("You won"));
    let off_board = play(2, &json.replace("[3, 5]", "[3, 6]"), "");
    assert!(off_board.contains("game:4:") && off_board.contains("off the board"));
    assert!(play(2, &json.replace("]]", "]"), "").contains("not valid JSON"));
}
