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
        "{} and {} are dead ends of the same colour, so a tour must have them as its ends. But \
         every move changes colour, so with an even number of squares the ends have different \
         colours", .0[0], .0[1]
    )]
    DeadEndsAlike([Square; 2]),
    /// A dead end has the colour with fewer squares.
    #[error(
        "{0} is a dead end with a single neighbour, so it must be an end of the tour. But every \
         move changes colour, so a tour must start and end on the other colour, which has more \
         squares"
    )]
    DeadEndScarce(Square),
    /// The tour would have to end in a dead end of the wrong colour.
    #[error(
        "{0} is a dead end with a single neighbour, so the tour must end there. But every move \
         changes colour, so the last square must have the other colour"
    )]
    DeadEndColour(Square),
    /// A closed tour cannot pass through a square with fewer than two neighbours.
    #[error("{0} has fewer than two neighbours, so no closed tour passes through it")]
    ClosedDeadEnd(Square),
    /// Two parts of the board each have one way in.
    #[error(
        "the part of the board around {} is reached only through {}, and the part around {} only \
         through {}. A tour that enters such a part cannot leave it, and a tour cannot end in \
         both parts",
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
    #[error(
        "{0} is the only way between two parts of the board, so a closed tour would have to \
         visit it twice"
    )]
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
         inner lines. Every move also changes colour. So every tour starts and ends on an outer \
         line, and no tour is closed"
    )]
    FourWide,
    /// One of the few small rectangles on which the knight is known to fail.
    #[error("this is one of the known exceptions on small boards, which a full search confirms")]
    Exception,
    /// The start and the end have the wrong colours for the number of squares.
    #[error(
        "every move changes colour, so the number of squares decides the colour on which a tour \
         from {0} ends, and {1} has the other colour"
    )]
    EndColour(Square, Square),
    /// The end is the start, or in the prefix.
    #[error("{0} is visited at the beginning, so it cannot be the last square")]
    EndVisited(Square),
    /// A closed tour cannot return to its first square.
    #[error("no possible last square is one move from {0}")]
    NoWayBack(Square),
    /// No tour starts on the end.
    #[error("the reverse of such a tour would start on its last square. No tour starts there: {0}")]
    AtEnd(Box<Obstacle>),
    /// No tour of the squares that a prefix leaves starts on its last square.
    #[error(
        "the rest of the tour must go from the last given square through all the squares that are \
         left. That is impossible: {0}"
    )]
    AfterPrefix(Box<Obstacle>),
    /// A search ruled out every possibility.
    #[error("a complete search ruled out every possibility")]
    Searched,
}
