//! The plain readings of a block: a list of steps, a numbered grid, or one run of numbers.
//!
//! The first reading in which most steps are moves is the one that was meant. It is taken whole,
//! so a faulty step never makes way for a reading that leaves it out.

use std::ops::Range;

use super::records::{Record, Records};
use crate::board::{Board, Piece, Square};
use crate::input::diagnostic::Diagnostic;

pub const FORMS: &str = "write a grid with the number of each step on its square, or a list of \
                         squares such as `3,4` or `e4`; for another piece, name it with --piece";

/// A step's number, as the text writes it, and its square, counted from 1.
pub type Visit = (i32, Square);

/// A route as a text has it, right or wrong, whole or not.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The board that was given, unless a grid shows another; or the least that holds the route.
    pub board: Board,
    /// The visits, by their steps.
    pub visits: Vec<Visit>,
    /// The bytes that it was read from.
    pub span: Range<usize>,
    /// What they were read as, such as "a numbered grid".
    pub reading: String,
    pub(super) is_numbered: bool,
    /// The entries in each row of the block.
    pub(super) width: usize,
}

impl Claim {
    /// Whether most of its steps are moves, so that it is meant as a route.
    pub(super) fn is_mostly_moves(&self, piece: &Piece) -> bool {
        let is_move = |[from, to]: &&[Visit; 2]| from.0 != to.0 && joins(piece, from.1, to.1);
        let pairs = self.visits.array_windows();
        2 * pairs.clone().filter(is_move).count() > pairs.len()
    }
}

/// Records that are written alike, with the board and the piece that they are about.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub records: &'a Records<'a>,
    pub rows: &'a [&'a Record],
    pub board: Option<&'a Board>,
    pub piece: &'a Piece,
}

impl<'a> Block<'a> {
    /// The route in the block. There is none in prose, a heading, a table of leaps or an empty board.
    pub fn read(self) -> Result<Option<Claim>, Diagnostic> {
        let first = self.rows[0];
        let fits = |claim: &Claim| claim.is_mostly_moves(self.piece);
        let is_prose = self.records.is_prose(first);
        // A heading such as `c1,c2,c3` only looks like chess squares.
        let is_heading = first.is_chess
            && self.rows.len() > 2
            && counts_by_ones(self.cells().step_by(2))
            && self
                .cells()
                .skip(1)
                .step_by(2)
                .all(|file| file == self.records.cells(first)[1]);
        let is_leaps = first.width() == 2
            && 2 * self.cells().filter(|&cell| cell < 0).count() >= self.rows.len().max(3);
        if is_heading || is_leaps || self.is_empty_board() || (is_prose && self.rows.len() < 3) {
            return Ok(None);
        }
        if let Some(span) = self.records.ellipsis(self.span()).filter(|_| !is_prose) {
            let diagnostic =
                Diagnostic::new("the print is shortened with `...`, so steps are missing");
            return Err(diagnostic.at(span).help("print the whole tour"));
        }
        let named = self.named_columns()?;
        let (lists, is_table) = match (named, first.width()) {
            (Some(columns), _) => (vec![columns], false),
            _ if first.is_chess => (vec![(None, 0, 1)], false),
            (_, 2) => (vec![(None, 0, 1)], true),
            (_, 3) => (vec![(Some(0), 1, 2), (Some(2), 0, 1)], true),
            _ => (Vec::new(), true),
        };
        let is_line = self.rows.len().min(first.width()) == 1;
        let lists = lists.iter().filter_map(|&columns| self.as_list(columns));
        let grid = std::iter::once_with(|| self.as_grid())
            .flatten()
            .filter(|_| is_table && !is_line);
        let lines = std::iter::once_with(|| if is_table { self.as_line() } else { Vec::new() });
        let mut others = Vec::new();
        for claim in lists.chain(grid).chain(lines.flatten()) {
            if fits(&claim) {
                return Ok(Some(claim));
            }
            others.push(claim);
        }
        if is_prose && (named.is_none() || self.board.is_none()) {
            return Ok(None);
        }
        if self.is_lone_square(named.is_some()) {
            return Ok(Some(self.claim(
                Board::rectangle(1, 1)?,
                vec![(1, Square::CORNER)],
                "one square",
            )));
        }
        // A route gone badly wrong, or another piece's, still fills its board with distinct steps.
        let is_dense = |claim: &Claim| {
            let steps = claim.visits.chunk_by(|a, b| a.0 == b.0).count();
            let is_grid_or_list =
                !is_table || (!is_line && claim.visits.len() <= 2 * claim.board.area());
            let reach =
                i64::from(claim.visits[claim.visits.len() - 1].0) - i64::from(claim.visits[0].0);
            let is_filled = !is_table
                || (!claim.is_numbered && first.width() == 2 && self.rows.len() > 2)
                || 2 * steps > claim.board.square_count();
            is_grid_or_list
                && is_filled
                && steps > 1
                && 2 * steps > claim.visits.len()
                && reach < 2 * steps as i64
        };
        let claim = others
            .into_iter()
            .find(|claim| !claim.visits.is_empty() && is_dense(claim));
        let count = self.cells().count();
        let diagnostic = match (claim, self.board) {
            (Some(claim), _) if !self.is_staggered() => return Ok(Some(claim)),
            (Some(_), _) => Diagnostic::new("the rows are not in line, but a blank is no hole")
                .help("write `#` for a hole"),
            (_, None) if is_line && count > 3 => Diagnostic::new(format!(
                "{count} numbers stand in a single line, which shows no board"
            ))
            .help("give the board's size with --board"),
            _ => Diagnostic::new("these numbers are no route, as a grid or as a list").help(FORMS),
        };
        Err(diagnostic.at(first.span()))
    }

    /// Whether this is a board before the first step, with one filler on every square.
    pub fn is_empty_board(self) -> bool {
        self.rows.len() > 1 && self.cells().all(|cell| cell <= 0)
    }

    /// Whether the whole text is the tour of 1x1.
    fn is_lone_square(self, has_heading: bool) -> bool {
        let is_alone =
            self.records.list.len() == 1 + usize::from(has_heading) || self.records.is_latex;
        let is_asked_for = self.board.is_some_and(|board| board.area() == 1);
        (is_alone || is_asked_for) && self.rows.len() == 1 && self.cells().all(|cell| cell == 1)
    }

    /// Whether some row is set in by more than a number's width.
    fn is_staggered(self) -> bool {
        let indent = |row: &&Record| {
            self.records.text[..row.span().start]
                .bytes()
                .rev()
                .take_while(|&byte| byte == b' ')
                .count()
        };
        let indents = self.rows[1..]
            .iter()
            .map(indent)
            .chain([indent(&self.rows[0])]);
        let digits = self.cells().max().unwrap_or(0).to_string().len();
        indents.clone().max() > indents.min().map(|least| least + digits)
    }

    pub fn span(self) -> Range<usize> {
        self.rows[0].span().start..self.rows[self.rows.len() - 1].span().end
    }

    pub fn cells(self) -> impl Iterator<Item = i32> + Clone + 'a {
        self.rows
            .iter()
            .flat_map(|row| self.records.cells(row))
            .copied()
    }

    pub fn claim(self, board: Board, mut visits: Vec<Visit>, reading: &str) -> Claim {
        visits.sort_unstable();
        Claim {
            board,
            visits,
            span: self.span(),
            reading: reading.to_owned(),
            is_numbered: true,
            width: self.rows[0].width(),
        }
    }
}

/// Whether there are several `numbers`, which go up by one each, or down.
pub fn counts_by_ones(numbers: impl Iterator<Item = i32> + Clone) -> bool {
    let pairs = numbers.clone().zip(numbers.skip(1));
    let all_rise = |by| {
        pairs
            .clone()
            .all(|(a, b)| i64::from(b) - i64::from(a) == by)
    };
    all_rise(1) != all_rise(-1)
}

/// Whether `piece` can move between the squares, on any board.
pub fn joins(piece: &Piece, from: Square, to: Square) -> bool {
    piece.move_index(from.step_to(to)).is_some()
}
