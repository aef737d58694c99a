//! Arranges the results by board and by number of pawns, to show how the work grows with each.

use super::study::{Row, Study};
use crate::game::Motion;

/// The results for one number of knights and one motion.
pub struct Grid<'a> {
    /// The number of knights.
    pub knights: usize,
    /// How the pawns move.
    pub motion: Motion,
    /// The rows of each board, smallest board first. Every board has the same numbers of pawns,
    /// fewest first.
    pub boards: Vec<Vec<&'a Row>>,
}

fn known_medians(rows: &[&Row]) -> usize {
    let entries = rows.iter().flat_map(|row| &row.entries);
    entries.filter_map(|entry| entry.median).count()
}

impl Study {
    /// A grid for each number of knights under each motion, in plan order. Grids hold only random
    /// games.
    pub fn grids(&self) -> Vec<Grid<'_>> {
        let (random, _) = self.random_and_scenarios();
        let variants = random.chunk_by(|a, b| a.lineup.variant() == b.lineup.variant());
        variants.map(Grid::new).collect()
    }
}

impl<'a> Grid<'a> {
    fn new(rows: &'a [Row]) -> Self {
        let mut boards = Vec::new();
        for on_board in rows.chunk_by(|a, b| a.lineup.board == b.lineup.board) {
            let mut on_board = Vec::from_iter(on_board);
            on_board.sort_by_key(|row| row.lineup.pawns);
            boards.push(on_board);
        }
        boards.sort_by_key(|on_board| on_board[0].lineup.board.area());
        Self {
            knights: rows[0].lineup.knights,
            motion: rows[0].lineup.motion,
            boards,
        }
    }

    /// The rows of the largest board.
    pub fn largest(&self) -> &[&'a Row] {
        &self.boards[self.boards.len() - 1]
    }

    /// One row of each board, all with the same number of pawns.
    ///
    /// That number is the one for which the most medians are known. A tie goes to more pawns.
    pub fn across_boards(&self) -> Vec<&'a Row> {
        let columns = (0..self.largest().len()).map(|index| self.column(index));
        columns
            .max_by_key(|rows| known_medians(rows))
            .unwrap_or_default()
    }

    /// The row at `index` of each board.
    fn column(&self, index: usize) -> Vec<&'a Row> {
        self.boards.iter().map(|rows| rows[index]).collect()
    }
}
