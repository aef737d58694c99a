//! The reasons for which a tour cannot exist, each in words that a reader can check.

use crate::board::{Pocket, Square};

/// Why there is no tour: none at all, none from one start, or no closed one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// The move graph falls apart.
    #[error("the board is disconnected: no sequence of moves leads from {} to {}", .0[0], .0[1])]
    Disconnected([Square; 2]),
    /// One colour has too many squares for any tour.
    #[error("every move changes colour, but one colour has {0} squares and the other only {1}")]
    Colours(usize, usize),
    /// The colours differ by one square, which leaves only open tours.
    #[error(
        "every move changes colour, so a closed tour needs as many squares of one colour as of \
         the other, but there are {0} and {1}"
    )]
    ClosedColours(usize, usize),
    /// The start has the colour with fewer squares.
    #[error(
        "every move changes colour, so a tour must start on the colour that has {0} squares, \
         and this start has the colour with {1}"
    )]
    StartColour(usize, usize),
    /// More than two squares have a single neighbour.
    #[error(
        "{count} squares are dead ends with a single neighbour, such as {}, {} and {}, but a \
         tour has only two ends", .some[0], .some[1], .some[2]
    )]
    DeadEnds {
        /// How many there are.
        count: usize,
        /// The first three.
        some: [Square; 3],
    },
    /// Two squares have a single neighbour, and the start is neither.
    #[error(
        "{} and {} are dead ends with a single neighbour, so a tour must start on one of them",
        .0[0], .0[1]
    )]
    StartBetweenDeadEnds([Square; 2]),
    /// Both ends of the tour would have one colour, although the colours are equally many.
    #[error(
        "{} and {} are dead ends of one colour, but every move changes colour, so the two ends of \
         a tour of an even number of squares differ", .0[0], .0[1]
    )]
    DeadEndsAlike([Square; 2]),
    /// A dead end has the colour with fewer squares.
    #[error(
        "{0} is a dead end with a single neighbour, but every move changes colour, so a tour must \
         start and end on the other colour, which has more squares"
    )]
    DeadEndScarce(Square),
    /// The tour would have to end in a dead end of the wrong colour.
    #[error(
        "{0} is a dead end with a single neighbour, so the tour must end there, but every move \
         changes colour and the last square has the other colour"
    )]
    DeadEndColour(Square),
    /// A closed tour cannot pass through a square with fewer than two neighbours.
    #[error("{0} has fewer than two neighbours, so no closed tour passes through it")]
    ClosedDeadEnd(Square),
    /// Two parts of the board each have one way in.
    #[error(
        "the part of the board around {} is reached only through {}, and the part around {} only \
         through {}; a tour can leave neither, and cannot end in both",
        .0[0].inside, .0[0].gate, .0[1].inside, .0[1].gate
    )]
    Pockets([Pocket; 2]),
    /// More than two parts of the board each have one way in.
    #[error(
        "the parts of the board around {}, {} and {} are each reached through a single square, so \
         each needs an end of the tour, but a tour has only two", .0[0].inside, .0[1].inside,
        .0[2].inside
    )]
    ManyPockets([Pocket; 3]),
    /// Without one square the move graph falls apart.
    #[error("{0} is the only way between two parts of the board, so a closed tour needs it twice")]
    Bottleneck(Square),
    /// Not even separate loops can cover the board.
    #[error(
        "a group of squares that includes {0} has too few neighbours for each of them to be \
         entered and left"
    )]
    Crowded(Square),
    /// The knight on a board four squares wide.
    #[error(
        "on a board four squares wide, the knight moves from the two outer lines only to the two \
         inner ones; with the colours, that makes every tour start and end on an outer line, and \
         leaves none closed"
    )]
    FourWide,
    /// One of the few small rectangles on which the knight is known to fail.
    #[error("this is one of the known exceptions on small boards, which a full search confirms")]
    Exception,
    /// The start and the end have the wrong colours for the number of squares.
    #[error(
        "every move changes colour, so the number of squares decides the colour on which a tour \
         from {0} ends, and {1} has the other"
    )]
    EndColour(Square, Square),
    /// The end is the start, or in the prefix.
    #[error("{0} is visited at the beginning, so it cannot be the last square")]
    EndVisited(Square),
    /// A closed tour cannot return to its first square.
    #[error("no square on which it could end is one move from {0}")]
    NoWayBack(Square),
    /// No tour starts on the end.
    #[error("backwards it would be a tour that starts on its end, but {0}")]
    AtEnd(Box<Obstacle>),
    /// No tour of the squares that a prefix leaves starts on its last square.
    #[error(
        "the rest would be a tour of the squares that are left, from the last one given, but {0}"
    )]
    AfterPrefix(Box<Obstacle>),
    /// A search ruled out every possibility.
    #[error("a complete search ruled out every possibility")]
    Searched,
}
