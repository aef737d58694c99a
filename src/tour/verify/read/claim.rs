//! A route as it is written in a text, and measures of how good a reading is.

use std::ops::Range;

use crate::board::{Board, Piece, Square};

/// A step's number, as the text writes it, and its square, counted from 1.
pub type Visit = (i32, Square);

/// A route as it is written in a text. It may be wrong or incomplete.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The board that was given, unless a grid shows a different board. If none was given, the
    /// smallest board that holds the route.
    pub board: Board,
    /// The piece that is to make the moves.
    pub piece: Piece,
    /// The visits, sorted by their steps.
    pub visits: Vec<Visit>,
    /// The bytes of the text that the route was read from.
    pub span: Range<usize>,
    /// What those bytes were read as, such as "a numbered grid".
    pub reading: String,
}

/// What is known before the text is read.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub board: Option<&'a Board>,
    pub piece: &'a Piece,
}

impl Given<'_> {
    /// Whether the piece can move between the squares, on any board.
    pub fn joins(self, from: Square, to: Square) -> bool {
        self.piece.move_between(from, to).is_some()
    }
}

/// One way to read some numbers.
pub struct Reading {
    pub claim: Claim,
    /// How many steps have the next number, and are a move to a square not yet visited.
    pub good_steps: usize,
    /// How many of the board's squares are visited.
    pub covered: usize,
}

impl Reading {
    pub fn new(
        given: Given,
        board: Board,
        mut visits: Vec<Visit>,
        span: Range<usize>,
        name: String,
    ) -> Self {
        visits.sort_unstable();
        let mut is_visited = vec![false; board.area()];
        let mut good_steps = 0;
        let mut covered = 0;
        let mut previous: Option<Visit> = None;
        for &(step, square) in &visits {
            let is_return = board.contains(square) && is_visited[board.index(square)];
            if board.contains(square) && !is_return {
                is_visited[board.index(square)] = true;
                covered += 1;
            }
            if let Some((step_before, from)) = previous
                && step.abs_diff(step_before) == 1
                && given.joins(from, square)
                && !is_return
            {
                good_steps += 1;
            }
            previous = Some((step, square));
        }
        let claim = Claim {
            board,
            piece: given.piece.clone(),
            visits,
            span,
            reading: name,
        };
        Self {
            claim,
            good_steps,
            covered,
        }
    }

    /// Whether this reading is a valid tour of several squares. A closed tour may repeat its start.
    pub fn is_tour(&self) -> bool {
        let [(_, first), .., (_, last)] = self.claim.visits[..] else {
            return false;
        };
        let length = self.claim.visits.len() - usize::from(first == last);
        self.covers_board() && length == self.covered && self.good_steps + 1 == length
    }

    pub fn covers_board(&self) -> bool {
        self.covered == self.claim.board.square_count()
    }

    /// Whether every step is good, although there may be too few.
    pub fn is_legal(&self) -> bool {
        self.good_steps + 1 == self.claim.visits.len()
    }

    /// Whether at least half of the steps are good.
    pub fn is_mostly_legal(&self) -> bool {
        self.good_steps > 0 && 2 * self.good_steps + 1 >= self.claim.visits.len()
    }

    /// Whether several steps have numbers too high for their count, so that rows must be missing.
    pub fn is_fragment(&self) -> bool {
        let visits = &self.claim.visits;
        let highest_due = visits.len() as i32 + 1;
        visits.iter().filter(|visit| visit.0 > highest_due).count() > 2
    }

    /// Whether the steps have consecutive numbers.
    pub fn is_numbered_in_order(&self) -> bool {
        counts_by_ones(self.claim.visits.iter().map(|visit| visit.0))
    }
}

/// Whether there are several `numbers`, which go up by one each, or down.
pub fn counts_by_ones(numbers: impl Iterator<Item = i32> + Clone) -> bool {
    let pairs = numbers.clone().zip(numbers.skip(1));
    let all_rise = |by| pairs.clone().all(|(a, b)| b.wrapping_sub(a) == by);
    // With fewer than two numbers, both are true.
    all_rise(1) != all_rise(-1)
}
