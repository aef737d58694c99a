//! Uses the engines directly, which needs neither default feature.

use knightlab::board::{MoveGraph, MoveOrder, Piece, Square};
use knightlab::tour::construct::{Goal, solve};
use knightlab::tour::{Run, Search, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let large = MoveGraph::new("200".parse()?, Piece::knight());
    let tour = solve(&large, Goal::from(Square::new(17, 4)).closed())?;
    println!("A closed tour of {} squares", tour.squares().count());

    let chessboard = MoveGraph::new("8".parse()?, Piece::knight());
    let run = Run {
        order: MoveOrder::clockwise(chessboard.piece()),
        start: Square::CORNER,
        trial: 1,
    };
    let search = Search::Backtrack {
        cutoff: 1_000_000_000,
    };
    let setup = Setup::new(chessboard, "fixed".parse()?, search, 1)?;
    let record = setup.trace(&run).record;
    println!(
        "Plain backtracking: {} after {} calls",
        record.outcome.name(),
        record.calls
    );
    Ok(())
}
