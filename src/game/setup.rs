//! A game before its first turn: the board, the knights and the pawns.

use std::fmt;
use std::str::FromStr;

use crate::board::{Board, MoveGraph, Piece, Square, Step};
use crate::input::diagnostic::{self, Diagnostic};
use crate::seed::Seed;

/// The most rows or columns that a game's board may have.
pub const MAX_SIDE: u32 = 1000;

/// The most knights in a game.
pub const MAX_KNIGHTS: usize = 8;

/// The most pawns in a game.
pub const MAX_PAWNS: usize = 1000;

/// A pawn's steps: up, right, down, left. A fleeing pawn prefers them in this order.
pub(super) const PAWN_STEPS: [Step; 4] = [
    Step::new(-1, 0),
    Step::new(0, 1),
    Step::new(1, 0),
    Step::new(0, -1),
];

/// How the pawns of a game move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Motion {
    /// Back and forth between two adjacent squares.
    #[default]
    Alternate,
    /// Away from the first knight's start, as far as the board allows.
    Flee,
    /// Not at all.
    Still,
}

impl Motion {
    /// Each motion, with its name.
    pub const ALL: [(&str, Self); 3] = [
        ("alternate", Self::Alternate),
        ("flee", Self::Flee),
        ("still", Self::Still),
    ];
}

impl FromStr for Motion {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        diagnostic::choose("motion", text, &Self::ALL)
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(Self::ALL[*self as usize].0)
    }
}

/// A pawn before the first turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pawn {
    /// Where it starts.
    pub at: Square,
    /// The square that it alternates with. Other pawns have none.
    pub other: Option<Square>,
}

/// A valid game. Read one from a scenario with [`str::parse`], or deal one with [`Game::random`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) graph: MoveGraph,
    pub(super) motion: Motion,
    pub(super) knights: Vec<Square>,
    pub(super) pawns: Vec<Pawn>,
    /// What fleeing pawns flee from: the first knight's start, even in a game that is resumed.
    pub(super) threat: Square,
}

impl Game {
    /// Deals the pieces onto different squares, uniformly at random.
    ///
    /// With the same seed, a game with more pawns keeps the knights and pawns of the smaller game.
    /// The starting squares do not depend on the motion.
    pub fn random(
        board: &Board,
        knights: usize,
        pawns: usize,
        motion: Motion,
        seed: Seed,
    ) -> Result<Self, Diagnostic> {
        Self::check_room(board, knights, pawns)?;
        let mut stream = seed.stream();
        let mut taken = foldhash::HashSet::default();
        let mut free_square = || loop {
            let square = board.square_at(stream.below(board.area()));
            if taken.insert(square) {
                return square;
            }
        };
        let knights: Vec<Square> = (0..knights).map(|_| free_square()).collect();
        let pawns = (0..pawns as u64).map(|number| {
            let at = free_square();
            let beside = Vec::from_iter(adjacent_squares(board, at));
            let other = *seed.with(number).stream().choose(&beside);
            let other = (motion == Motion::Alternate).then_some(other);
            Pawn { at, other }
        });
        Ok(Self {
            graph: MoveGraph::new(board.clone(), Piece::knight()),
            motion,
            threat: knights[0],
            knights,
            pawns: pawns.collect(),
        })
    }

    /// Deals a game in which up to five pawns crowd on and beside a square that the first knight
    /// can move to. Alternating pawns beside that square step onto it.
    ///
    /// There is no such game if the knight cannot move, or the pawns find too few free squares.
    pub(crate) fn crowded(
        board: &Board,
        knights: usize,
        pawns: usize,
        motion: Motion,
        seed: Seed,
    ) -> Option<Self> {
        let mut game = Self::random(board, knights, 0, motion, seed).ok()?;
        let moves: Vec<Square> = game.moves(game.knights[0]).collect();
        if moves.is_empty() {
            return None;
        }
        let centre = *seed.with_text("crowd").stream().choose(&moves);
        let beside = Vec::from_iter(adjacent_squares(board, centre));
        let mut crowd = vec![(centre, beside[0])];
        crowd.extend(beside.iter().map(|square| (*square, centre)));
        crowd.retain(|(at, _)| !game.knights.contains(at));
        for &(at, other) in crowd.get(..pawns)? {
            let other = (motion == Motion::Alternate).then_some(other);
            game.pawns.push(Pawn { at, other });
        }
        Some(game)
    }

    /// Whether [`Game::random`] can deal this many pieces onto `board`.
    pub fn check_room(board: &Board, knights: usize, pawns: usize) -> Result<(), Diagnostic> {
        check_board(board)?;
        check_knight_count(knights)?;
        check_count(pawns, "pawns", MAX_PAWNS)?;
        let pieces = knights + pawns;
        let squares = board.area();
        if pieces > squares {
            let message = format!("{pieces} pieces do not fit on the {squares} squares of {board}");
            return Err(Diagnostic::new(message).help("use fewer pawns or a larger board"));
        }
        Ok(())
    }

    /// The playing squares. The border lies outside them.
    pub fn board(&self) -> &Board {
        self.graph.board()
    }

    /// How the pawns move.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// Where the knights start.
    pub fn knights(&self) -> &[Square] {
        &self.knights
    }

    /// The pawns, before the first turn.
    pub fn pawns(&self) -> &[Pawn] {
        &self.pawns
    }

    /// The squares that a knight on `square` can move to, in the order of the moves' numbers.
    pub fn moves(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        self.graph.neighbours(square)
    }
}

/// The squares of `board` that are one pawn's step from `square`, in the order of [`PAWN_STEPS`].
pub(super) fn adjacent_squares(board: &Board, square: Square) -> impl Iterator<Item = Square> {
    let squares = PAWN_STEPS.map(|step| square.after(step));
    squares.into_iter().filter(|&next| board.contains(next))
}

pub(super) fn check_board(board: &Board) -> Result<(), Diagnostic> {
    if !board.is_rectangle() {
        return Err(Diagnostic::new(
            "the game is played on a board without holes",
        ));
    }
    if board.rows().max(board.cols()) > MAX_SIDE {
        let message =
            format!("{board} is larger than the game's limit of {MAX_SIDE} rows and columns");
        return Err(Diagnostic::new(message));
    }
    Ok(())
}

pub(super) fn check_knight_count(count: usize) -> Result<(), Diagnostic> {
    if count == 0 {
        return Err(Diagnostic::new("a game needs at least one knight"));
    }
    check_count(count, "knights", MAX_KNIGHTS)
}

pub(super) fn check_count(count: usize, pieces: &str, most: usize) -> Result<(), Diagnostic> {
    if count > most {
        let message = format!("{count} {pieces} are more than the limit of {most}");
        return Err(Diagnostic::new(message));
    }
    Ok(())
}
