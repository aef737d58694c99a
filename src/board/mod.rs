//! Squares, boards, pieces, the move graph and symmetry.
//!
//! ```
//! use knightlab::board::{Board, MoveGraph, Piece, Square};
//!
//! let graph = MoveGraph::new("6x7".parse::<Board>()?, Piece::knight());
//! assert_eq!(graph.degree(Square::new(1, 1)), 2);
//! # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
//! ```

mod graph;
mod notation;
mod order;
mod piece;
mod shape;
mod size;
mod square;
mod symmetry;

pub use graph::{Colouring, MoveGraph, Pocket};
pub(crate) use notation::file_and_rank;
pub use order::MoveOrder;
pub use piece::{MAX_LEAP, MAX_MOVES, Piece};
pub use shape::{Board, MAX_SQUARES};
pub(crate) use size::{MAX_BOARDS, too_many_boards};
pub use square::{Square, Step};
pub use symmetry::{Symmetry, SymmetryKind};
