//! The solver against a plain check of its tours, and a plain search behind its refusals.

use super::*;
use crate::board::{Board, Piece, Square};
use crate::seed::{Seed, Stream};

fn knight_on(rows: u64, cols: u64) -> MoveGraph {
    MoveGraph::new(Board::rectangle(rows, cols).unwrap(), Piece::knight())
}

fn goals(start: Square) -> [Goal; 2] {
    [Goal::from(start), Goal::from(start).closed()]
}

fn random_square(board: &Board, stream: &mut Stream) -> Square {
    let mut squares = std::iter::repeat_with(|| board.square_at(stream.below(board.area())));
    squares.find(|&square| board.contains(square)).unwrap()
}

/// Whether there is a tour, having checked the one that was given. A cutoff fails the test.
#[track_caller]
fn has_tour(graph: &MoveGraph, goal: Goal) -> bool {
    let board = graph.board();
    let case = || format!("{} on {board:?}, {goal:?}", graph.piece());
    let route = match solve(graph, goal) {
        Ok(route) => route,
        Err(Failure::Impossible(_)) => return false,
        Err(failure) => panic!("{failure}: {}", case()),
    };
    // A route is made of the piece's moves, so it remains to see that it visits each square once.
    let mut visited = vec![false; board.area()];
    let is_new = |square| {
        board.contains(square) && !std::mem::replace(&mut visited[board.index(square)], true)
    };
    assert!(route.squares().all(is_new), "{}", case());
    assert_eq!(route.squares().count(), board.square_count(), "{}", case());
    assert_eq!(route.squares().next(), goal.start.or(Some(route.start())));
    let closes = graph.joins(route.end(), route.start());
    assert!(closes || !goal.closed, "{}", case());
    true
}

/// Whether `path` extends to a tour, by trying everything.
fn plain_search(graph: &MoveGraph, closed: bool, path: &mut Vec<Square>) -> bool {
    let last = path[path.len() - 1];
    if path.len() == graph.board().square_count() {
        return !closed || (path.len() > 2 && graph.joins(last, path[0]));
    }
    graph.neighbours(last).any(|next| {
        if path.contains(&next) {
            return false;
        }
        path.push(next);
        let found = plain_search(graph, closed, path);
        path.pop();
        found
    })
}

/// The published answer for the knight, written apart from [`Reasonable`].
fn is_known_to_exist(board: &Board, goal: Goal) -> bool {
    let (mut m, mut n, Square { mut row, mut col }) =
        (board.rows(), board.cols(), goal.start.unwrap());
    if m > n {
        (m, n, row, col) = (n, m, col, row);
    }
    match (m, n) {
        (1 | 2 | 4, _) | (3, 4 | 6 | 8) if goal.closed => false,
        _ if goal.closed => m * n % 2 == 0,
        (1, 1) => true,
        (1 | 2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
        (3, 4) => col == 1 || col == 4,
        (4, _) => row == 1 || row == 4,
        (3, 7) if (row, col) == (2, 4) => false,
        (3, 8) => row != 2 || (col != 3 && col != 6),
        _ => m * n % 2 == 0 || (row + col) % 2 == 0,
    }
}

#[track_caller]
fn assert_as_published(graph: &MoveGraph, start: Square) {
    for goal in goals(start) {
        let board = graph.board();
        let expected = is_known_to_exist(board, goal);
        assert_eq!(has_tour(graph, goal), expected, "{board} {goal:?}");
    }
}

#[test]
fn every_start_of_every_rectangle_up_to_20() {
    for (rows, cols) in (1..=20).flat_map(|rows| (1..=20).map(move |cols| (rows, cols))) {
        let graph = knight_on(rows, cols);
        for start in graph.board().squares() {
            assert_as_published(&graph, start);
        }
    }
}

#[test]
fn sampled_starts_of_every_square_board_up_to_400() {
    let mut stream = Seed::new(1).stream();
    for side in 21..=400 {
        let graph = knight_on(side, side);
        let Square { row, col } = random_square(graph.board(), &mut stream);
        // One of the two has the corner's colour.
        assert_as_published(&graph, Square::new(row, col));
        assert_as_published(&graph, Square::new(row, if col > 1 { col - 1 } else { 2 }));
    }
}

#[test]
fn long_thin_boards_both_ways_round() {
    let mut stream = Seed::new(2).stream();
    for width in 3..=5 {
        for length in (21..=60).chain([999, 1000, 20_001]) {
            for graph in [knight_on(width, length), knight_on(length, width)] {
                for _ in 0..8 {
                    assert_as_published(&graph, random_square(graph.board(), &mut stream));
                }
            }
        }
    }
}

/// A core is at most 17 long, so boards up to 33 long hold every core with every set of chains.
#[test]
#[ignore = "takes half a minute; it proves that every search of a core or block succeeds"]
fn every_core_that_any_rectangle_can_have() {
    for (rows, cols) in (3..=33).flat_map(|rows| (3..=33).map(move |cols| (rows, cols))) {
        let graph = knight_on(rows, cols);
        for start in graph.board().squares() {
            let expected = is_known_to_exist(graph.board(), start.into());
            assert_eq!(has_tour(&graph, start.into()), expected);
        }
    }
}

#[test]
fn a_plain_search_confirms_the_refusals_on_small_rectangles() {
    let sizes = (1..=8).flat_map(|rows| (rows..=8).map(move |cols| (rows, cols)));
    for (rows, cols) in sizes.filter(|(rows, cols)| rows * cols <= 25) {
        let graph = knight_on(rows, cols);
        // The other starts are mirror images, and a closed tour passes through any start.
        let in_quarter = |s: &Square| {
            u64::from(s.row) <= rows.div_ceil(2) && u64::from(s.col) <= cols.div_ceil(2)
        };
        let open = graph.board().squares().filter(in_quarter).map(Goal::from);
        for goal in open.chain([Goal::from(Square::CORNER).closed()]) {
            let expected = plain_search(&graph, goal.closed, &mut vec![goal.start.unwrap()]);
            assert_eq!(has_tour(&graph, goal), expected, "{rows}x{cols} {goal:?}");
        }
    }
}

pub(super) fn with_random_holes(rows: u64, cols: u64, holes: usize, stream: &mut Stream) -> Board {
    let mut is_hole = vec![false; (rows * cols) as usize];
    is_hole[..holes].fill(true);
    stream.shuffle(&mut is_hole);
    let rectangle = Board::rectangle(rows, cols).unwrap();
    rectangle.with_holes("shape", is_hole)
}

#[test]
fn small_shapes_get_the_answer_of_a_plain_search() {
    let mut stream = Seed::new(3).stream();
    let mut answers = [0; 2];
    for _ in 0..1500 {
        let (piece, most_rows, most_cols) = *stream.choose(&[
            ("knight", 4, 5),
            ("0,1", 5, 5),
            ("0,1+1,1", 3, 4),
            ("1,2+1,1", 3, 4),
            ("1,1+0,3", 4, 4),
        ]);
        let rows = most_rows - stream.below(2) as u64;
        let cols = most_cols - stream.below(2) as u64;
        let board = with_random_holes(rows, cols, stream.below(5), &mut stream);
        let graph = MoveGraph::new(board, piece.parse().unwrap());
        let reasonable = Reasonable::new(&graph);
        let can_start = |start| plain_search(&graph, false, &mut vec![start]);
        if graph.board().square_count() <= 16 {
            let expected = graph.board().squares().any(can_start);
            assert_eq!(has_tour(&graph, Goal::default()), expected, "{graph:?}");
        }
        let start = random_square(graph.board(), &mut stream);
        for goal in goals(start) {
            let expected = plain_search(&graph, goal.closed, &mut vec![start]);
            assert_eq!(has_tour(&graph, goal), expected, "{graph:?} {goal:?}");
            answers[usize::from(expected)] += 1;

            // Splicing finds nearly all of these tours, so the other search is also tried alone.
            if graph.board().square_count() > 2 {
                let search = TourSearch::new(&graph, &reasonable, goal).exhaustive(start);
                assert_eq!(search.finish().is_some(), expected, "{graph:?} {goal:?}");
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 500), "{answers:?}");
}

#[test]
fn without_a_start_the_reason_holds_for_every_start() {
    for (shape, reason) in [
        (".###\n..##\n....", "start and end on the other colour"),
        ("....\n..##\n....", "dead ends of the same colour"),
        (
            "..#..#..\n........\n###.####\n###..###\n###..###",
            "each reached through a single",
        ),
    ] {
        let board = Board::from_shape("shape", shape).unwrap();
        let graph = MoveGraph::new(board, "0,1".parse().unwrap());
        let refusal = solve(&graph, Goal::default()).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{shape}: {refusal}");
    }
}

#[test]
fn other_leapers_tour_as_published() {
    for (piece, size, closed, exists) in [
        ("camel", "8", false, false),
        ("zebra", "10", true, true),
        ("zebra", "14", true, true),
        ("giraffe", "9", false, true),
        ("giraffe", "10", true, true),
        ("fiveleaper", "8", true, true),
    ] {
        let graph = MoveGraph::new(size.parse().unwrap(), piece.parse().unwrap());
        let goal = Goal {
            closed,
            ..Goal::default()
        };
        assert_eq!(has_tour(&graph, goal), exists, "{piece} on {size}");
    }
}

#[test]
fn large_boards_are_toured_by_other_pieces() {
    for piece in ["zebra", "giraffe", "fiveleaper", "0,1", "0,1+1,1"] {
        let graph = MoveGraph::new("60".parse().unwrap(), piece.parse().unwrap());
        for goal in goals(Square::new(17, 30)) {
            assert!(has_tour(&graph, goal), "{piece}");
        }
    }
}

#[test]
fn a_cutoff_is_not_a_proof() {
    let graph = MoveGraph::new("10".parse().unwrap(), "zebra".parse().unwrap());
    let goal = Goal {
        cutoff: 1,
        ..Goal::from(Square::CORNER)
    };
    assert_eq!(solve(&graph, goal), Err(Failure::Cutoff));
}
