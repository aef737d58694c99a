//! Judges the output of a program, and names the likely cause of a mistake.

use crate::board::{Board, MoveGraph, Square};
use crate::input::diagnostic::Diagnostic;
use crate::input::labelled_count;
use crate::kinds::programs::{Judgement, Verdict};
use crate::kinds::tours::plan::{PlayedBoard, ProgramStart, Protocol};
use crate::render::number::{counted, grouped};
use crate::tour::check::{self, Flaw};
use crate::tour::read::{Claim, read_any};

/// Judges the `output` that a program printed for one `start`.
pub fn judge(protocol: &Protocol, start: ProgramStart, output: &str) -> Judgement {
    let board = &protocol.boards[start.board];
    let mut judgement = match last_route(board, output) {
        Ok(Some(route)) => judge_route(&route, board, start.square, protocol.closed),
        Ok(None) => Judgement::new(Verdict::NoAnswer, "The program printed no tour."),
        Err(error) => wrong(unreadable(&error, output)),
    };
    judgement.claim = labelled_count(output, "calls");
    if judgement.verdict == Verdict::NoAnswer && start.is_impossible {
        judgement.note += " That is right, because no tour starts on this square.";
    }
    if let Some(cutoff) = protocol.cutoff()
        && judgement.verdict == Verdict::Valid
        && judgement.claim > Some(cutoff)
    {
        judgement.note = format!("Its calls pass the cutoff of {}.", grouped(cutoff));
    }
    judgement
}

/// Reads and checks the last route in `output`. Only the last counts, because a program may print
/// unfinished routes while it searches.
pub fn last_route(board: &PlayedBoard, output: &str) -> Result<Option<check::Verdict>, Diagnostic> {
    let claim = read_any(output, Some(board), Some(board.piece()))?.pop();
    Ok(claim.map(|claim| check::Verdict {
        tour: check::check(board, &claim),
        claim,
    }))
}

fn wrong(note: String) -> Judgement {
    Judgement::new(Verdict::Wrong, note)
}

fn unreadable(error: &Diagnostic, output: &str) -> String {
    let place = match error.span() {
        Some(span) => format!("Line {}", 1 + output[..span.start].matches('\n').count()),
        None => "The text".to_owned(),
    };
    format!(
        "{place} of the output cannot be read as part of a tour: {}.",
        error.message()
    )
}

fn judge_route(
    route: &check::Verdict,
    board: &PlayedBoard,
    start: Square,
    must_close: bool,
) -> Judgement {
    if let Some(note) = missing_start(&route.claim, start, board) {
        return wrong(note);
    }
    let is_legal = matches!(route.tour, Ok(_) | Err(Flaw::Unfinished(..)));
    let squares = Vec::from_iter(route.claim.visits.iter().map(|visit| visit.1));
    if is_legal && squares.first().is_some_and(|&first| first != start) {
        return wrong(other_start(&squares, start, board));
    }
    match &route.tour {
        Ok(tour) if must_close && !tour.is_closed() => wrong(format!(
            "The tour is not closed. It ends on {}, which is not one move from the start.",
            tour.end()
        )),
        Ok(_) => Judgement::new(Verdict::Valid, ""),
        Err(Flaw::Unfinished(..)) => unfinished(&board.graph(), &squares),
        Err(flaw) => wrong(not_a_tour(flaw, &route.claim, board)),
    }
}

/// If the route has every square except the start, says what is wrong with it.
///
/// A grid may number the start 0. If the first move is illegal, the reader takes that 0 for an
/// unvisited square. So the start is put back, and the route is checked again.
fn missing_start(claim: &Claim, start: Square, board: &Board) -> Option<String> {
    let visits = &claim.visits;
    if visits.len() + 1 != board.square_count() || visits.iter().any(|visit| visit.1 == start) {
        return None;
    }
    let start_number = visits.first()?.0.checked_sub(1)?;
    let mut whole = claim.clone();
    whole.visits.insert(0, (start_number, start));
    Some(match check::check(board, &whole) {
        Ok(_) => "The route leaves out its start. Print that square too.".to_owned(),
        Err(flaw) => not_a_tour(&flaw, &whole, board),
    })
}

/// Explains why a legal route may have begun on another square than `start`.
fn other_start(squares: &[Square], start: Square, board: &Board) -> String {
    let first = squares[0];
    let cause = if first == Square::new(start.row + 1, start.col + 1) {
        "The program seems to count from 0, but rows and columns count from 1. Change the program, or give it {row0} and {col0} with --args."
    } else if first == Square::new(start.col, start.row) {
        "The program seems to swap the row and the column."
    } else if squares.last() == Some(&start) {
        "The route ends there, so it seems to be printed backwards."
    } else if first == Square::new(board.rows() + 1 - start.row, start.col) {
        "The program seems to count rows from the bottom. Row 1 is the top row."
    } else {
        "Does the program read the start from its arguments?"
    };
    format!("The route begins on {first}, but the start is {start}. {cause}")
}

/// Judges a legal route that is too short. A route that is stuck is an honest failure. A route that
/// stops although it could go on shows a bug.
fn unfinished(graph: &MoveGraph, squares: &[Square]) -> Judgement {
    let [_, .., end] = *squares else {
        return Judgement::new(Verdict::NoAnswer, "The program printed no move.");
    };
    let length = format!(
        "{} of the {}",
        grouped(squares.len()),
        counted(graph.board().square_count() as u64, "square")
    );
    match graph.neighbours(end).find(|next| !squares.contains(next)) {
        Some(next) => wrong(format!(
            "The route stops on {end} after {length}, although it could go on to {next}. \
             Check the test for a finished tour. A program that gives up should print no route."
        )),
        None => Judgement::new(
            Verdict::NoAnswer,
            format!("The route is legal, but it is stuck on {end} after {length}."),
        ),
    }
}

/// States the `flaw`, and the mistake in a program that most often causes it.
fn not_a_tour(flaw: &Flaw, claim: &Claim, board: &Board) -> String {
    let cause = match *flaw {
        Flaw::Size(rows, cols) if (cols, rows) == (board.rows(), board.cols()) => {
            " The program seems to swap the rows and the columns."
        }
        Flaw::Size(..) => " Does the program read the size from its arguments?",
        Flaw::Repeated(0, ..) => " If 0 marks a square that is not visited, number the start 1.",
        Flaw::Repeated(..) => " Does the program clear a square when it takes a move back?",
        Flaw::Revisited(..) => " Does the program mark each square that it visits, the start too?",
        Flaw::OffBoard(..) => " Check the program's test for the edge of the board.",
        Flaw::NoMove(_, from, to, _) if wraps_around(from, to, claim, board) => {
            " This move leaves the board at one edge and comes back at the other. \
             Does the program refuse an index below 0?"
        }
        Flaw::NoMove(..) => " Check the program's list of moves.",
        Flaw::Missing(_) | Flaw::Unfinished(..) => "",
    };
    format!("This is not a tour: {flaw}.{cause}")
}

/// Whether the piece could move between the two squares if opposite edges were joined.
fn wraps_around(from: Square, to: Square, claim: &Claim, board: &Board) -> bool {
    let made = from.step_to(to);
    claim.piece.moves().iter().any(|step| {
        (made.down - step.down) % board.rows() as i32 == 0
            && (made.right - step.right) % board.cols() as i32 == 0
    })
}
