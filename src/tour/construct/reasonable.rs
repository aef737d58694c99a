//! What is known about a board without searching: which starts are ruled out, and why.

use super::Obstacle;
use crate::board::{Board, Colouring, MoveGraph, Square};

/// The starts that no colour count or known theorem rules out.
///
/// For the knight on a rectangle these are exactly the squares from which a tour exists, and they
/// are known at once. Elsewhere they come from the move graph's connectivity, colours and dead
/// ends, in linear time. A symmetry of the board maps them onto themselves.
///
/// ```
/// use knightlab::board::{MoveGraph, Piece, Square};
/// use knightlab::tour::construct::Reasonable;
///
/// let reasonable = Reasonable::new(&MoveGraph::new("5".parse()?, Piece::knight()));
/// assert_eq!(reasonable.count(), 13);
/// assert!(!reasonable.contains(Square::new(1, 2)));
/// # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reasonable {
    board: Board,
    facts: Facts,
    /// Whether the tours must be closed.
    closed: bool,
}

#[derive(Clone, Debug)]
enum Facts {
    KnightOnRectangle,
    OtherGraph(GraphFacts),
    /// No tour starts anywhere.
    RuledOut(Obstacle),
}

impl Reasonable {
    /// Gathers what is known about `graph`.
    pub fn new(graph: &MoveGraph) -> Self {
        let facts = if Self::is_exact(graph) {
            Facts::KnightOnRectangle
        } else {
            GraphFacts::new(graph).map_or_else(Facts::RuledOut, Facts::OtherGraph)
        };
        Self {
            board: graph.board().clone(),
            facts,
            closed: false,
        }
    }

    /// The same, for tours that must be `closed` or need not be.
    #[must_use]
    pub fn with_closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Whether `graph` is the knight's on a rectangle, where every reasonable start has a tour.
    pub fn is_exact(graph: &MoveGraph) -> bool {
        graph.board().is_rectangle() && graph.piece().is_knight()
    }

    /// Whether `square` is on the board and is a reasonable start.
    pub fn contains(&self, square: Square) -> bool {
        self.board.contains(square) && self.obstacle_from(square).is_none()
    }

    /// The number of reasonable starts.
    pub fn count(&self) -> usize {
        let (short, long) = sides(&self.board);
        match (&self.facts, short, long) {
            _ if self.closed && self.obstacle_to_closing().is_some() => 0,
            (Facts::KnightOnRectangle, ..=2, 2..) => 0,
            (Facts::KnightOnRectangle, 4, 5..) => 2 * long as usize,
            (Facts::KnightOnRectangle, _, 9..) if short % 2 == 1 && long % 2 == 1 => {
                self.board.area().div_ceil(2)
            }
            (Facts::KnightOnRectangle, _, 9..) => self.board.area(),
            (Facts::RuledOut(_), ..) => 0,
            (Facts::OtherGraph(facts), ..) if facts.dead_ends.is_empty() => {
                match facts.colouring.counts() {
                    Some([a, b]) if a != b => a.max(b),
                    _ => self.board.square_count(),
                }
            }
            _ => self
                .board
                .squares()
                .filter(|&square| self.contains(square))
                .count(),
        }
    }

    /// The first reasonable start, row by row. Where there is none, the board's first square.
    pub fn first(&self) -> Square {
        // On a huge board with no start, the count is much faster than a scan.
        if self.count() > 0
            && let Some(first) = self.board.squares().find(|&square| self.contains(square))
        {
            return first;
        }
        self.board.first_square()
    }

    /// Why no tour starts on `start`, a square of the board, if a reason is known.
    pub fn obstacle_from(&self, start: Square) -> Option<Obstacle> {
        match &self.facts {
            _ if self.closed => self.obstacle_to_closing(),
            Facts::KnightOnRectangle => rectangle_obstacle(&self.board)
                .or_else(|| rectangle_start_obstacle(&self.board, start)),
            Facts::OtherGraph(facts) => facts.obstacle_from(start),
            Facts::RuledOut(obstacle) => Some(obstacle.clone()),
        }
    }

    /// Why there is no closed tour, if a reason is known.
    pub fn obstacle_to_closing(&self) -> Option<Obstacle> {
        match &self.facts {
            Facts::KnightOnRectangle => {
                rectangle_closing_obstacle(&self.board).or_else(|| rectangle_obstacle(&self.board))
            }
            Facts::OtherGraph(facts) => facts.obstacle_to_closing(),
            Facts::RuledOut(obstacle) => Some(obstacle.clone()),
        }
    }

    /// The colouring, if every move changes colour. `None` for the knight on a rectangle.
    pub(super) fn alternating_colours(&self) -> Option<&Colouring> {
        match &self.facts {
            Facts::OtherGraph(GraphFacts { colouring, .. }) => {
                colouring.counts().and(Some(colouring))
            }
            _ => None,
        }
    }

    /// Whether a tour from `start` might finish on `end`. Read backwards, it starts there.
    pub(super) fn may_end(&self, start: Square, end: Square) -> bool {
        let same_colour = match &self.facts {
            Facts::KnightOnRectangle => Some(start.has_corner_colour() == end.has_corner_colour()),
            _ => (self.alternating_colours()).map(|all| all.colour(start) == all.colour(end)),
        };
        let is_odd = self.board.square_count() % 2 == 1;
        end != start && same_colour.is_none_or(|same| same == is_odd) && self.contains(end)
    }
}

/// The shorter side and the longer.
fn sides(board: &Board) -> (u32, u32) {
    let rows = board.rows();
    let cols = board.cols();
    (rows.min(cols), rows.max(cols))
}

/// The squares of the corner's colour and of the other.
fn rectangle_colours(board: &Board) -> [usize; 2] {
    [board.area().div_ceil(2), board.area() / 2]
}

/// Why the knight has no tour at all on this rectangle, if that is so.
fn rectangle_obstacle(board: &Board) -> Option<Obstacle> {
    match sides(board) {
        (..=2, 2..) => Some(Obstacle::Disconnected([Square::CORNER, board.square_at(1)])),
        (3, 3) => Some(Obstacle::Disconnected([Square::CORNER, Square::new(2, 2)])),
        (3, 5 | 6) | (4, 4) => Some(Obstacle::Exception),
        _ => None,
    }
}

fn rectangle_start_obstacle(board: &Board, start: Square) -> Option<Obstacle> {
    let inside_four = |at: u32, size: u32| size == 4 && (at == 2 || at == 3);
    if inside_four(start.row, board.rows()) || inside_four(start.col, board.cols()) {
        return Some(Obstacle::FourWide);
    }
    let colour = usize::from(!start.has_corner_colour());
    if let Some(obstacle) = start_colour_obstacle(rectangle_colours(board), colour) {
        return Some(obstacle);
    }
    let mut across_and_along = (start.row, start.col);
    if board.rows() > board.cols() {
        across_and_along = (start.col, start.row);
    }
    match (sides(board), across_and_along) {
        ((3, 7), (2, 4)) | ((3, 8), (2, 3 | 6)) => Some(Obstacle::Exception),
        _ => None,
    }
}

/// Schwenk's theorem, for the boards that have an open tour.
fn rectangle_closing_obstacle(board: &Board) -> Option<Obstacle> {
    closing_colour_obstacle(rectangle_colours(board)).or(match sides(board) {
        (4, _) | (3, 4) => Some(Obstacle::FourWide),
        (3, 8) => Some(Obstacle::Exception),
        _ => None,
    })
}

fn start_colour_obstacle(counts: [usize; 2], colour: usize) -> Option<Obstacle> {
    let same = counts[colour];
    let other = counts[1 - colour];
    (same < other).then_some(Obstacle::StartColour(other, same))
}

fn closing_colour_obstacle([a, b]: [usize; 2]) -> Option<Obstacle> {
    (a != b).then_some(Obstacle::ClosedColours(a.max(b), a.min(b)))
}

/// Checks the colours of the dead ends, which must be ends of the tour.
///
/// The ends of a tour differ in colour. But if one colour has one square more, both ends have it.
fn dead_end_colour_obstacle(colouring: &Colouring, dead_ends: &[Square]) -> Option<Obstacle> {
    let counts = colouring.counts()?;
    let is_scarce = |colour: usize| counts[colour] < counts[1 - colour];
    if let [a, b] = *dead_ends
        && counts[0] == counts[1]
        && colouring.colour(a) == colouring.colour(b)
    {
        return Some(Obstacle::DeadEndsAlike([a, b]));
    }
    let scarce = dead_ends
        .iter()
        .find(|&&end| colouring.colour(end).is_some_and(is_scarce))?;
    Some(Obstacle::DeadEndScarce(*scarce))
}

/// What one pass over any move graph shows.
#[derive(Clone, Debug)]
struct GraphFacts {
    colouring: Colouring,
    /// The squares with fewer than two neighbours, of which there are at most two.
    dead_ends: Vec<Square>,
}

impl GraphFacts {
    /// Fails with what rules out every start, if anything does.
    fn new(graph: &MoveGraph) -> Result<Self, Obstacle> {
        let board = graph.board();
        if !graph.piece().is_free() && board.is_rectangle() && board.area() > 1 {
            return Err(Obstacle::Disconnected([Square::CORNER, board.square_at(1)]));
        }
        let colouring = graph.colouring();
        if let Some(squares) = colouring.separated() {
            return Err(Obstacle::Disconnected(squares));
        }
        if let Some([a, b]) = colouring.counts()
            && a.abs_diff(b) > 1
        {
            return Err(Obstacle::Colours(a.max(b), a.min(b)));
        }
        let mut dead_ends = Vec::new();
        if !graph.is_like_a_chessboard() {
            let is_dead_end = |&square: &Square| graph.neighbours(square).nth(1).is_none();
            dead_ends.extend(board.squares().filter(is_dead_end));
        }
        if let Some(&some) = dead_ends.first_chunk() {
            let count = dead_ends.len();
            return Err(Obstacle::DeadEnds { count, some });
        }
        if let Some(obstacle) = dead_end_colour_obstacle(&colouring, &dead_ends) {
            return Err(obstacle);
        }
        Ok(Self {
            colouring,
            dead_ends,
        })
    }

    fn obstacle_from(&self, start: Square) -> Option<Obstacle> {
        let mut others = self.dead_ends.iter().copied().filter(|&end| end != start);
        let end = others.next();
        if let Some(first) = end
            && let Some(second) = others.next()
        {
            return Some(Obstacle::StartBetweenDeadEnds([first, second]));
        }
        let counts = self.colouring.counts()?;
        let colour = self.colouring.colour(start)?;
        // With an even number of squares, the last square has the other colour.
        let last_colour = colour ^ usize::from(counts[0] == counts[1]);
        let misfit = end.filter(|&end| self.colouring.colour(end) != Some(last_colour));
        start_colour_obstacle(counts, colour).or(misfit.map(Obstacle::DeadEndColour))
    }

    fn obstacle_to_closing(&self) -> Option<Obstacle> {
        let by_colours = self.colouring.counts().and_then(closing_colour_obstacle);
        let dead_end = self.dead_ends.first().copied();
        by_colours.or(dead_end.map(Obstacle::ClosedDeadEnd))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Piece, Symmetry};

    fn knight_on(board: Board) -> Reasonable {
        Reasonable::new(&MoveGraph::new(board, Piece::knight()))
    }

    #[test]
    fn small_boards_have_the_known_counts() {
        for (size, count) in ["1", "4", "5", "6", "7", "3x7"]
            .iter()
            .zip([1, 0, 13, 36, 25, 10])
        {
            assert_eq!(knight_on(size.parse().unwrap()).count(), count, "{size}");
        }
    }

    #[test]
    fn the_count_is_that_of_the_squares_and_symmetries_keep_them() {
        for (rows, cols) in (1..=12).flat_map(|rows| (1..=12).map(move |cols| (rows, cols))) {
            let board = Board::rectangle(rows, cols).unwrap();
            let pieces = ["knight", "zebra", "0,1", "0,1+1,1"];
            for (piece, closed) in pieces.map(|piece| [(piece, false), (piece, true)]).concat() {
                let graph = MoveGraph::new(board.clone(), piece.parse().unwrap());
                let reasonable = Reasonable::new(&graph).with_closed(closed);
                let starts = || board.squares().filter(|&s| reasonable.contains(s));
                assert_eq!(reasonable.count(), starts().count(), "{board}");
                for symmetry in Symmetry::of(&board) {
                    assert!(starts().all(|s| reasonable.contains(symmetry.square(s, &board))));
                }
            }
        }
    }

    #[test]
    fn a_corridor_is_toured_only_from_its_ends() {
        let graph = MoveGraph::new("1x5".parse().unwrap(), "0,1".parse().unwrap());
        let reasonable = Reasonable::new(&graph);
        assert_eq!(reasonable.count(), 2);
        assert!(reasonable.contains(Square::new(1, 5)));
    }
}
