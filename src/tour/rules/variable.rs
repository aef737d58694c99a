//! The facts about a candidate square that a key can name: what each means, and how it behaves.

use std::fmt;
use std::sync::Arc;

use super::chance::Chance;
use super::table::Table;
use crate::board::{MoveGraph, Square, Step, Symmetry};
use crate::expression::Interval;

/// A fact about a candidate square. [`VARIABLES`] declares every variable except tables.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the table below describes each, for users too")]
pub enum Variable {
    Degree,
    Lookahead,
    Edge,
    Corner,
    Centre,
    Random,
    Row,
    Col,
    Rows,
    Cols,
    Depth,
    Access,
    Least,
    Remaining,
    HereRow,
    HereCol,
    StartRow,
    StartCol,
    Move,
    LastMove,
    Closes,
    StartDegree,
    /// A table's number at the candidate.
    Table(Arc<Table>),
}

/// What is known of a variable. The engines and the planner rely on it, and a test checks it.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// The variable.
    pub variable: Variable,
    /// What keys call it.
    pub name: &'static str,
    /// What its value depends on, apart from the board and the piece.
    pub depends_on: Dependence,
    /// The symmetries that do not change its value, when they are applied to the path and the
    /// candidate.
    pub keeps: Keeps,
    /// What it means, for users.
    pub meaning: &'static str,
}

/// What a variable's value depends on. Each variant includes the variants before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependence {
    /// The candidate's square, so its values fit in a table.
    Square,
    /// The path so far.
    Path,
    /// The run's random numbers. A symmetry keeps only the distribution of such a value.
    Chance,
}

/// A set of symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeps {
    /// All of a board's.
    All,
    /// Those that leave each square in its row.
    Rows,
    /// Those that leave each square in its column.
    Cols,
    /// The identity alone.
    None,
}

/// Every variable.
#[rustfmt::skip]
pub static VARIABLES: [Declaration; 22] = {
    use {Dependence::*, Keeps::All, Variable::*};
    [
        declare(Degree,    "degree",    Path,   All,         "the number of its unvisited neighbours"),
        declare(Lookahead, "lookahead", Path,   All,         "the sum of the degrees of its unvisited neighbours, with the candidate still unvisited"),
        declare(Least,     "least",     Path,   All,         "the least degree among its unvisited neighbours, with the candidate still unvisited, or 0 if it has none"),
        declare(Access,    "access",    Square, All,         "the number of its neighbours on the empty board"),
        declare(Edge,      "edge",      Square, All,         "the distance to the nearest edge (0 for a square on the edge)"),
        declare(Corner,    "corner",    Square, All,         "the sum of the distances to the nearest horizontal edge and the nearest vertical edge"),
        declare(Centre,    "centre",    Square, All,         "the straight-line distance from the board's centre"),
        declare(Random,    "random",    Chance, All,         "a random order as a key of its own, or a random number in [0, 1) inside an expression"),
        declare(Row,       "row",       Square, Keeps::Rows, "its row, from 1 at the top"),
        declare(Col,       "col",       Square, Keeps::Cols, "its column, from 1 at the left"),
        declare(Rows,      "rows",      Square, All,         "the number of rows of the board"),
        declare(Cols,      "cols",      Square, All,         "the number of columns of the board"),
        declare(Depth,     "depth",     Path,   All,         "the number of squares visited so far"),
        declare(Remaining, "remaining", Path,   All,         "the number of unvisited squares, the candidate included"),
        declare(HereRow,   "here_row",  Path,   Keeps::Rows, "the row of the current square"),
        declare(HereCol,   "here_col",  Path,   Keeps::Cols, "the column of the current square"),
        declare(StartRow,  "start_row", Path,   Keeps::Rows, "the row of the start"),
        declare(StartCol,  "start_col", Path,   Keeps::Cols, "the column of the start"),
        declare(Move,      "move",      Path,   Keeps::None, "the number of the move to the candidate"),
        declare(LastMove,  "last_move", Path,   Keeps::None, "the number of the move to the current square, 0 at the start"),
        declare(Closes,    "closes",    Path,   All,         "1 if it is one move from the start, and otherwise 0"),
        declare(StartDegree, "start_degree", Path, All,      "the number of the start's unvisited neighbours, with the candidate still unvisited"),
    ]
};

const fn declare(
    variable: Variable,
    name: &'static str,
    depends_on: Dependence,
    keeps: Keeps,
    meaning: &'static str,
) -> Declaration {
    Declaration {
        variable,
        name,
        depends_on,
        keeps,
        meaning,
    }
}

/// A call whose candidates are being sorted. `P` is how its engine refers to a square.
#[derive(Clone, Copy)]
pub(in crate::tour) struct Node<P> {
    pub start: P,
    pub here: P,
    /// The number of the move that led here, from 1; or 0 at the start.
    pub last_move: usize,
    pub chance: Chance,
}

/// What variables need to know about a search in progress. Each engine implements it.
pub(in crate::tour) trait SearchState {
    /// How the engine refers to a square.
    type Place: Copy;

    fn graph(&self) -> &MoveGraph;
    fn square(&self, place: Self::Place) -> Square;
    fn visited_count(&self) -> usize;
    fn unvisited_neighbours(&self, place: Self::Place) -> impl Iterator<Item = Self::Place>;

    /// The number of unvisited neighbours of an unvisited square.
    fn degree(&self, place: Self::Place) -> usize {
        self.unvisited_neighbours(place).count()
    }
}

impl Variable {
    /// Its row of [`VARIABLES`], unless it is a table.
    fn declaration(&self) -> Option<&'static Declaration> {
        VARIABLES.iter().find(|declared| declared.variable == *self)
    }

    /// What its value depends on.
    pub fn depends_on(&self) -> Dependence {
        self.declaration()
            .map_or(Dependence::Square, |declared| declared.depends_on)
    }

    /// The symmetries that are sure to leave its value alone.
    pub fn keeps(&self) -> Keeps {
        self.declaration()
            .map_or(Keeps::None, |declared| declared.keeps)
    }

    /// Its value for the `candidate` that the move with this index reaches from `node`.
    #[inline(always)]
    pub(in crate::tour) fn value<S: SearchState>(
        &self,
        state: &S,
        node: &Node<S::Place>,
        move_index: usize,
        candidate: S::Place,
    ) -> f64 {
        let neighbours = || state.unvisited_neighbours(candidate);
        let degrees = || neighbours().map(|neighbour| state.degree(neighbour));
        match self {
            Self::Degree => state.degree(candidate) as f64,
            Self::Lookahead => degrees().sum::<usize>() as f64,
            Self::Least => degrees().min().unwrap_or(0) as f64,
            Self::Depth => state.visited_count() as f64,
            Self::Remaining => {
                (state.graph().board().square_count() - state.visited_count()) as f64
            }
            Self::HereRow => state.square(node.here).row.into(),
            Self::HereCol => state.square(node.here).col.into(),
            Self::StartRow => state.square(node.start).row.into(),
            Self::StartCol => state.square(node.start).col.into(),
            Self::Move => (move_index + 1) as f64,
            Self::LastMove => node.last_move as f64,
            Self::Closes => {
                let start = state.square(node.start);
                state.graph().joins(state.square(candidate), start).into()
            }
            Self::StartDegree => state.unvisited_neighbours(node.start).count() as f64,
            Self::Random => node.chance.fraction(move_index),
            _ => self.of_square(state.graph(), state.square(candidate)),
        }
    }

    /// Bounds on its value at a candidate of this `degree`. A table has none.
    pub(in crate::tour) fn bounds(&self, graph: &MoveGraph, degree: usize) -> Option<Interval> {
        let board = graph.board();
        let moves = graph.piece().moves().len();
        let up_to = |most: usize| Interval::around([0.0, most as f64]);
        match self {
            Self::Degree => Interval::around([degree as f64]),
            Self::Lookahead => up_to(degree * moves),
            Self::Least | Self::Access | Self::Move | Self::LastMove | Self::StartDegree => {
                up_to(moves)
            }
            Self::Random | Self::Closes => up_to(1),
            Self::Depth | Self::Remaining => up_to(board.square_count()),
            Self::HereRow | Self::StartRow => up_to(board.rows() as usize),
            Self::HereCol | Self::StartCol => up_to(board.cols() as usize),
            Self::Edge
            | Self::Corner
            | Self::Centre
            | Self::Row
            | Self::Col
            | Self::Rows
            | Self::Cols => {
                let middle = Square::new(board.rows().div_ceil(2), board.cols().div_ceil(2));
                let extremes = [
                    Square::CORNER,
                    middle,
                    Square::new(board.rows(), board.cols()),
                ];
                Interval::around(extremes.map(|square| self.of_square(graph, square)))
            }
            Self::Table(_) => None,
        }
    }

    /// The value of a variable that depends on the square alone. On a shape, the edges and the
    /// centre are those of the rectangle around the shape.
    #[inline(always)]
    pub(in crate::tour) fn of_square(&self, graph: &MoveGraph, square: Square) -> f64 {
        let board = graph.board();
        let [row, col, rows, cols] =
            [square.row, square.col, board.rows(), board.cols()].map(|number| number as i32);
        let vertical = (row - 1).min(rows - row);
        let horizontal = (col - 1).min(cols - col);
        match self {
            Self::Edge => vertical.min(horizontal).into(),
            Self::Corner => (vertical + horizontal).into(),
            Self::Centre => {
                let down = f64::from(2 * row - rows - 1) / 2.0;
                let right = f64::from(2 * col - cols - 1) / 2.0;
                (down * down + right * right).sqrt()
            }
            Self::Row => row.into(),
            Self::Col => col.into(),
            Self::Rows => rows.into(),
            Self::Cols => cols.into(),
            Self::Access => graph.degree(square) as f64,
            Self::Table(table) => table.at(square),
            _ => unreachable!("only a search knows `{self}`"),
        }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Table(table) => out.write_str(table.name()),
            _ => out.write_str(self.declaration().expect("it is declared").name),
        }
    }
}

impl Keeps {
    /// Whether `symmetry` is one of the set.
    pub fn contains(self, symmetry: Symmetry) -> bool {
        let keeps = |step| symmetry.step(step) == step;
        match self {
            Self::All => true,
            Self::Rows => keeps(Step::new(1, 0)),
            Self::Cols => keeps(Step::new(0, 1)),
            Self::None => symmetry == Symmetry::IDENTITY,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Piece;
    use crate::seed::{Seed, Stream};

    /// A path, and the candidate behind it.
    struct Walked<'a>(&'a MoveGraph, &'a [Square]);

    impl SearchState for Walked<'_> {
        type Place = Square;

        fn graph(&self) -> &MoveGraph {
            self.0
        }

        fn square(&self, place: Square) -> Square {
            place
        }

        fn visited_count(&self) -> usize {
            self.1.len()
        }

        fn unvisited_neighbours(&self, place: Square) -> impl Iterator<Item = Square> {
            self.0
                .neighbours(place)
                .filter(|next| !self.1.contains(next))
        }
    }

    /// The value for the last square of `path`, as a candidate.
    fn value(variable: &Variable, graph: &MoveGraph, path: &[Square], chance: u64) -> f64 {
        let index = |pair: &[Square]| graph.piece().move_between(pair[0], pair[1]).unwrap();
        let mut moves = path.windows(2).rev().map(index);
        let move_index = moves.next().unwrap();
        let (&candidate, path) = path.split_last().unwrap();
        let node = Node {
            start: path[0],
            here: path[path.len() - 1],
            last_move: moves.next().map_or(0, |index| index + 1),
            chance: Chance::new(Seed::new(chance)),
        };
        variable.value(&Walked(graph, path), &node, move_index, candidate)
    }

    fn any_path_to(end: Square, graph: &MoveGraph, stream: &mut Stream) -> Vec<Square> {
        let mut path = vec![end];
        for _ in 0..1 + stream.below(20) {
            let earlier = Vec::from_iter(Walked(graph, &path).unvisited_neighbours(path[0]));
            if !earlier.is_empty() {
                path.insert(0, *stream.choose(&earlier));
            }
        }
        path
    }

    #[test]
    fn each_variable_has_the_value_worked_out_by_hand() {
        let graph = MoveGraph::new("4x5".parse().unwrap(), Piece::knight());
        let path = [(1, 2), (2, 4), (4, 3), (2, 2)].map(|(row, col)| Square::new(row, col));
        // The candidate's unvisited neighbours are (1,4), (3,4) and (4,1), of degrees 3, 4 and 2.
        let expected = "degree=3 lookahead=9 least=2 access=4 edge=1 corner=2 row=2 col=2 rows=4 \
                cols=5 depth=3 remaining=17 here_row=4 here_col=3 start_row=1 start_col=2 \
                move=8 last_move=5 closes=0 start_degree=2";
        for (name, number) in expected.split(' ').filter_map(|pair| pair.split_once('=')) {
            let declared = VARIABLES.iter().find(|row| row.name == name).unwrap();
            let found = value(&declared.variable, &graph, &path, 1);
            assert_eq!(found.to_string(), number, "{name}");
        }
    }

    #[test]
    fn each_variable_behaves_exactly_as_it_is_declared() {
        let graph = MoveGraph::new("7".parse().unwrap(), Piece::knight());
        let mut stream = Seed::new(8).stream();
        for declared in &VARIABLES {
            let value = |path: &[Square], chance| value(&declared.variable, &graph, path, chance);
            let mut depends_on = Dependence::Square;
            let mut kept = Symmetry::ALL.to_vec();
            for end in graph.board().squares() {
                let [path, other] = [(); 2].map(|()| any_path_to(end, &graph, &mut stream));
                let degree = Walked(&graph, &path).unvisited_neighbours(end).count();
                let bounds = declared.variable.bounds(&graph, degree).unwrap();
                assert!((bounds.low..=bounds.high).contains(&value(&path, 1)));
                if value(&path, 1) != value(&path, 2) {
                    depends_on = Dependence::Chance;
                    continue;
                }
                if value(&path, 1) != value(&other, 1) {
                    depends_on = depends_on.max(Dependence::Path);
                }
                kept.retain(|symmetry| {
                    let image = path.iter().map(|&at| symmetry.square(at, graph.board()));
                    value(&Vec::from_iter(image), 1) == value(&path, 1)
                });
            }
            assert_eq!(depends_on, declared.depends_on, "{}", declared.name);
            let mut promised = Symmetry::ALL.to_vec();
            promised.retain(|&symmetry| declared.keeps.contains(symmetry));
            assert_eq!(kept, promised, "{}", declared.name);
        }
    }
}
