//! Lists the starts of a board: one reasonable square from each orbit.
//!
//! A board may have a hundred million squares, so the list is not stored. Every 1,024th start is
//! kept as a bookmark, and the other starts are found by scanning on from a bookmark.

use std::sync::{Arc, OnceLock};

use crate::board::{Board, Square, Symmetry};
use crate::tour::construct::Reasonable;

/// How many starts lie between two bookmarks.
const BOOKMARK_GAP: usize = 1_024;

/// The first reasonable square of each orbit under a group of symmetries, row by row.
#[derive(Debug)]
pub struct StartList {
    board: Board,
    reasonable: Arc<Reasonable>,
    symmetries: Vec<Symmetry>,
    len: usize,
    bookmarks: OnceLock<Vec<Square>>,
}

impl StartList {
    pub fn new(board: &Board, reasonable: Arc<Reasonable>, symmetries: &[Symmetry]) -> Self {
        // Burnside's lemma: the number of orbits is the mean number of squares that a symmetry fixes.
        let mut fixed_squares = 0;
        for &symmetry in symmetries {
            fixed_squares += if symmetry == Symmetry::IDENTITY {
                reasonable.count()
            } else {
                symmetry
                    .fixed_squares(board)
                    .filter(|&square| reasonable.contains(square))
                    .count()
            };
        }
        Self {
            len: fixed_squares / symmetries.len(),
            board: board.clone(),
            reasonable,
            symmetries: symmetries.to_vec(),
            bookmarks: OnceLock::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The starts from number `index` on, each with the size of its orbit.
    pub fn starting_at(&self, index: usize) -> impl Iterator<Item = (Square, u32)> + '_ {
        let bookmark = match index / BOOKMARK_GAP {
            0 => Square::CORNER,
            number => self.bookmarks()[number],
        };
        self.onwards(bookmark).skip(index % BOOKMARK_GAP)
    }

    fn bookmarks(&self) -> &[Square] {
        self.bookmarks.get_or_init(|| {
            self.onwards(Square::CORNER)
                .map(|(start, _)| start)
                .step_by(BOOKMARK_GAP)
                .collect()
        })
    }

    fn onwards(&self, first: Square) -> impl Iterator<Item = (Square, u32)> + '_ {
        (self.board.index(first)..self.board.area())
            .map(|index| self.board.square_at(index))
            .filter(|&square| self.board.contains(square) && self.reasonable.contains(square))
            .filter_map(|square| Some((square, self.orbit_led_by(square)?)))
    }

    /// The size of the orbit of `square`, if `square` is the first square of that orbit.
    fn orbit_led_by(&self, square: Square) -> Option<u32> {
        let mut fixing_symmetries = 0;
        for symmetry in &self.symmetries {
            let image = symmetry.square(square, &self.board);
            if image < square {
                return None;
            }
            if image == square {
                fixing_symmetries += 1;
            }
        }
        Some((self.symmetries.len() / fixing_symmetries) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{MoveGraph, Piece};

    #[test]
    fn the_list_has_its_length_and_its_weights_cover_every_reasonable_square() {
        let sizes = (1..=9).flat_map(|rows| (1..=9).map(move |cols| (rows, cols)));
        let rectangles = sizes
            .chain([(131, 131), (60, 91)])
            .map(|(r, c)| Board::rectangle(r, c));
        let ring = Board::from_shape("ring", &format!("{0}{0}..#..\n{0}{0}", ".....\n"));
        for board in rectangles.chain([ring]).map(Result::unwrap) {
            let reasonable = Arc::new(Reasonable::new(&MoveGraph::new(
                board.clone(),
                Piece::knight(),
            )));
            for group in [vec![Symmetry::IDENTITY], Symmetry::of(&board)] {
                let list = StartList::new(&board, reasonable.clone(), &group);
                let all: Vec<_> = list.starting_at(0).collect();
                assert_eq!(all.len(), list.len(), "{board}");
                let weights = all.iter().map(|(_, weight)| *weight as usize);
                assert_eq!(weights.sum::<usize>(), reasonable.count(), "{board}");
                let late = all.len() * 3 / 4;
                assert!(
                    list.starting_at(late).eq(all[late..].iter().copied()),
                    "{board}"
                );
            }
        }
    }
}
