//! Move orders: which of a piece's moves is preferred to which.

use std::fmt;

use super::{MAX_MOVES, Piece, Symmetry};
use crate::input::diagnostic::Diagnostic;
use crate::seed::Seed;

/// A permutation of a piece's moves, most preferred first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveOrder {
    moves: [u8; MAX_MOVES],
    len: u8,
}

impl MoveOrder {
    /// The moves in order of their numbers: `12345678` for the knight.
    pub fn clockwise(piece: &Piece) -> Self {
        Self::from_indices(0..piece.moves().len())
    }

    /// Every order of `piece`'s moves, in dictionary order.
    pub fn all(piece: &Piece) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(Self::clockwise(piece)), |order| {
            order.next_permutation()
        })
    }

    /// Reads an order for `piece`: digits such as `14852376`, numbers with commas or blanks,
    /// or steps of (row, col) such as `(2,1) (1,2) ...`.
    pub fn parse(text: &str, piece: &Piece) -> Result<Self, Diagnostic> {
        let count = piece.moves().len();
        // Steps have signs, and move numbers have none.
        let is_steps = text.contains('(') || text.contains('-') && text.contains(',');
        let names: Vec<String>;
        let help;
        if is_steps {
            let steps = piece.moves().iter();
            names = steps
                .map(|step| format!("({},{})", step.down, step.right))
                .collect();
            help = format!(
                "give each step once, as (rows down, columns right): `{}`",
                names.join(" ")
            );
        } else {
            names = (1..=count).map(|number| format!("move {number}")).collect();
            help = format!(
                "name each of the {count} moves once, as in `{}`",
                Self::clockwise(piece)
            );
        }
        let refuse =
            |why| Err(Diagnostic::new(format!("`{text}` is not a move order: {why}")).help(help));
        let mut indices = Vec::new();
        for typed in typed_moves(text, is_steps, count) {
            match names.iter().position(|name| *name == typed) {
                None if is_steps => return refuse(format!("{typed} is not a move of this piece")),
                None => return refuse(format!("there is no {typed}")),
                Some(index) if indices.contains(&index) => {
                    return refuse(format!("{typed} appears twice"));
                }
                Some(index) => indices.push(index),
            }
        }
        match (0..count).find(|index| !indices.contains(index)) {
            Some(index) => refuse(format!("{} is missing", names[index])),
            None => Ok(Self::from_indices(indices)),
        }
    }

    /// The order that lists these indices into [`Piece::moves`].
    ///
    /// # Panics
    /// Unless the indices are a permutation of `0..n`, with `n` at most [`MAX_MOVES`].
    pub fn from_indices(indices: impl IntoIterator<Item = usize>) -> Self {
        let mut moves = [0; MAX_MOVES];
        let mut len = 0;
        // A bit for each index seen so far.
        let mut listed = 0u64;
        for index in indices {
            let is_new = index < MAX_MOVES && listed >> index & 1 == 0;
            assert!(is_new, "not a permutation");
            listed |= 1 << index;
            moves[usize::from(len)] = index as u8;
            len += 1;
        }
        assert!(listed == (1 << len) - 1, "not a permutation");
        Self { moves, len }
    }

    /// Whether it orders as many moves as `piece` has.
    pub fn fits(&self, piece: &Piece) -> bool {
        usize::from(self.len) == piece.moves().len()
    }

    /// The indices into [`Piece::moves`], most preferred first.
    #[inline]
    pub fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        self.moves[..self.len.into()].iter().map(|&i| i.into())
    }

    /// The order's place in dictionary order, from 0.
    ///
    /// With more than twenty moves that number would not fit, so a hash is returned instead.
    pub fn number(&self) -> u64 {
        if self.len > 20 {
            let add = |seed: Seed, index| seed.with(index as u64);
            return self.indices().fold(Seed::new(0), add).bits();
        }
        // The Lehmer code of the order, read as a number in the factorial base.
        let mut number = 0u64;
        let mut used = 0u32;
        for (left, index) in (1..=u64::from(self.len)).rev().zip(self.indices()) {
            let smaller_unused = (!used & ((1 << index) - 1)).count_ones();
            number = number * left + u64::from(smaller_unused);
            used |= 1 << index;
        }
        number
    }

    /// The order that plays the same part on the board's image under `symmetry`.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry, piece: &Piece) -> Self {
        let images = self.indices().map(|i| symmetry.step(piece.moves()[i]));
        Self::from_indices(images.filter_map(|step| piece.move_index(step)))
    }

    fn next_permutation(mut self) -> Option<Self> {
        let moves = &mut self.moves[..self.len.into()];
        let pivot = moves.windows(2).rposition(|pair| pair[0] < pair[1])?;
        let larger = moves.iter().rposition(|&index| index > moves[pivot])?;
        moves.swap(pivot, larger);
        moves[pivot + 1..].reverse();
        Some(self)
    }
}

/// Splits `text` into moves, and names them as [`MoveOrder::parse`] does: `(2,-1)` if `is_steps`,
/// and otherwise `move 3`. The piece has `count` moves.
fn typed_moves(text: &str, is_steps: bool, count: usize) -> Vec<String> {
    let words = text
        .split(|c: char| c.is_whitespace() || "()[]{},;".contains(c))
        .filter(|word| !word.is_empty());
    if !is_steps && count <= 9 {
        let digits = words.flat_map(str::chars);
        return digits.map(|digit| format!("move {digit}")).collect();
    }
    // `+02` and `2` are the same number.
    let numbers = words.map(|word| {
        word.parse()
            .map_or(word.to_owned(), |number: i32| number.to_string())
    });
    if is_steps {
        let numbers = Vec::from_iter(numbers);
        return numbers
            .chunks(2)
            .map(|pair| format!("({})", pair.join(",")))
            .collect();
    }
    numbers.map(|number| format!("move {number}")).collect()
}

/// Plain digits for up to nine moves. With more moves, the numbers have spaces between them.
impl fmt::Display for MoveOrder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (place, index) in self.indices().enumerate() {
            let gap = if self.len > 9 && place > 0 { " " } else { "" };
            write!(out, "{gap}{}", index + 1)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_orders_are_numbered_in_turn() {
        let numbers = MoveOrder::all(&Piece::knight()).map(|order| order.number());
        assert!(numbers.eq(0..40_320));
    }

    #[test]
    fn an_order_reads_back_as_it_prints() {
        for (piece, text) in [
            ("knight", "14852376"),
            ("fiveleaper", "12 1 2 3 4 5 6 7 8 9 11 10"),
        ] {
            let order = MoveOrder::parse(text, &piece.parse().unwrap()).unwrap();
            assert_eq!(order.to_string(), text);
        }
    }

    #[test]
    fn only_a_permutation_is_an_order() {
        let is_order = |indices: &[usize]| {
            std::panic::catch_unwind(|| MoveOrder::from_indices(indices.iter().copied())).is_ok()
        };
        let too_many = Vec::from_iter(0..=MAX_MOVES);
        assert!(is_order(&[2, 0, 1]) && is_order(&too_many[..MAX_MOVES]));
        for indices in [&[0, 0, 1][..], &[0, 1, 3], &[1, 256], &too_many] {
            assert!(!is_order(indices), "{indices:?}");
        }
    }

    #[test]
    fn a_bad_order_names_the_move_at_fault() {
        for (text, cause) in [
            ("12345677", "move 7 appears twice"),
            ("1234567", "move 8 is missing"),
            ("(2,1) (1,2)", "(-2,1) is missing"),
            ("(2,1) (2, 1)", "(2,1) appears twice"),
            ("(2,2)", "(2,2) is not a move of this piece"),
            ("01234567", "there is no move 0"),
        ] {
            let diagnostic = MoveOrder::parse(text, &Piece::knight()).unwrap_err();
            assert!(diagnostic.message().ends_with(cause), "{diagnostic}");
        }
    }
}
