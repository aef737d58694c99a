//! The facts about a candidate square that a key can name: what each means, and how it behaves.

use std::fmt;

use super::chance::Chance;
use crate::board::{Board, Square, Step, Symmetry};

/// A fact about a candidate square. [`VARIABLES`] declares each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// What is known of a variable. The engines and the planner rely on it, and a test checks it.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// The variable.
    pub variable: Variable,
    /// What keys call it.
    pub name: &'static str,
    /// What its value depends on, beside the board and the piece.
    pub depends_on: Dependence,
    /// The symmetries that leave its value alone, when they move the path and the candidate.
    pub keeps: Keeps,
    /// What it means, for users.
    pub meaning: &'static str,
}

/// What a variable's value depends on. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependence {
    /// The candidate's square, so its values fit in a table.
    Square,
    /// The path so far.
    Path,
    /// The run's chance, which a symmetry keeps in distribution only.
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
}

/// Every variable, in the order of [`Variable`].
#[rustfmt::skip]
pub const VARIABLES: [Declaration; 11] = {
    use {Dependence::*, Keeps::All, Variable::*};
    [
        declare(Degree,    "degree",    Path,   All,         "the candidate's unvisited neighbours"),
        declare(Lookahead, "lookahead", Path,   All,         "the sum of their degrees, with the candidate still unvisited"),
        declare(Edge,      "edge",      Square, All,         "the distance to the nearest edge, 0 on it"),
        declare(Corner,    "corner",    Square, All,         "the distances to the nearest horizontal and vertical edge, added"),
        declare(Centre,    "centre",    Square, All,         "the straight-line distance from the board's centre"),
        declare(Random,    "random",    Chance, All,         "alone, a fresh uniform order; in an expression, a number in [0, 1)"),
        declare(Row,       "row",       Square, Keeps::Rows, "the candidate's row, from 1 at the top"),
        declare(Col,       "col",       Square, Keeps::Cols, "the candidate's column, from 1 at the left"),
        declare(Rows,      "rows",      Square, All,         "the number of rows of the board"),
        declare(Cols,      "cols",      Square, All,         "the number of columns of the board"),
        declare(Depth,     "depth",     Path,   All,         "the number of squares visited so far"),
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

/// A search in progress, as far as variables see it. Each engine has its own.
pub(super) trait SearchState {
    /// How the engine refers to a square.
    type Place: Copy;

    fn board(&self) -> &Board;
    fn square(&self, place: Self::Place) -> Square;
    fn visited_count(&self) -> usize;
    fn unvisited_neighbours(&self, place: Self::Place) -> impl Iterator<Item = Self::Place>;

    /// The number of unvisited neighbours of an unvisited square.
    fn degree(&self, place: Self::Place) -> usize {
        self.unvisited_neighbours(place).count()
    }
}

impl Variable {
    /// Its row of [`VARIABLES`].
    pub fn declaration(self) -> &'static Declaration {
        &VARIABLES[self as usize]
    }

    /// Its value for the `candidate` that a move reaches, from a call with this `chance`.
    #[inline(always)]
    pub(super) fn value<S: SearchState>(
        self,
        state: &S,
        candidate: S::Place,
        move_index: usize,
        chance: Chance,
    ) -> f64 {
        let neighbours = || state.unvisited_neighbours(candidate);
        let degrees = || neighbours().map(|neighbour| state.degree(neighbour));
        match self {
            Self::Degree => state.degree(candidate) as f64,
            Self::Lookahead => degrees().sum::<usize>() as f64,
            Self::Depth => state.visited_count() as f64,
            Self::Random => chance.fraction(move_index),
            _ => self.of_square(state.board(), state.square(candidate)),
        }
    }

    /// The value of a variable of the square alone.
    /// On a shape, edges and centre are those of its rectangle.
    #[inline(always)]
    pub(super) fn of_square(self, board: &Board, square: Square) -> f64 {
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
            _ => unreachable!("only a search knows `{self}`"),
        }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.declaration().name)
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
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{MoveGraph, Piece};
    use crate::seed::{Seed, Stream};

    /// A path, and the candidate behind it.
    struct Walked<'a>(&'a MoveGraph, &'a [Square]);

    impl SearchState for Walked<'_> {
        type Place = Square;

        fn board(&self) -> &Board {
            self.0.board()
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
    fn value(variable: Variable, graph: &MoveGraph, path: &[Square], chance: u64) -> f64 {
        let (&candidate, path) = path.split_last().unwrap();
        let step = path[path.len() - 1].step_to(candidate);
        let move_index = graph.piece().move_index(step).unwrap();
        let chance = Chance::new(Seed::new(chance));
        variable.value(&Walked(graph, path), candidate, move_index, chance)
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
    fn each_variable_behaves_exactly_as_it_is_declared() {
        let graph = MoveGraph::new("7".parse().unwrap(), Piece::knight());
        let mut stream = Seed::new(8).stream();
        for (place, declared) in VARIABLES.iter().enumerate() {
            assert_eq!(declared.variable as usize, place);
            let value = |path: &[Square], chance| value(declared.variable, &graph, path, chance);
            let mut depends_on = Dependence::Square;
            let mut kept = Symmetry::ALL.to_vec();
            for end in graph.board().squares() {
                let [path, other] = [(); 2].map(|()| any_path_to(end, &graph, &mut stream));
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
            for symmetry in Symmetry::ALL {
                let is_kept = kept.contains(&symmetry);
                assert_eq!(
                    is_kept,
                    declared.keeps.contains(symmetry),
                    "{}",
                    declared.name
                );
            }
        }
    }
}
