//! Reads and checks the settings of a count experiment.

use crate::board::{Board, MoveGraph, Piece, SymmetryKind};
use crate::input::diagnostic::Diagnostic;
use crate::input::report::ReportSettings;
use crate::input::setting::{Setting, Settings};
use crate::kinds::boards;
use crate::lab::Definition;
use crate::tour::count::{MAX_SQUARES, Question, Subject, TooLarge};
use crate::tour::{Constraints, check};

const KEYS: [&str; 14] = [
    "kind",
    "boards",
    "piece",
    "closed",
    "start",
    "end",
    "prefix",
    "symmetric",
    "classes",
    "tree",
    "memory",
    "shares",
    "report",
    "charts",
];

/// Each key, with the keys that cannot be used together with it.
const CONFLICTS: [(&str, &[&str]); 3] = [
    ("tree", &["closed", "end", "symmetric", "classes"]),
    ("classes", &["start", "end", "prefix"]),
    ("prefix", &["start"]),
];

/// How a count is cut into shares depends on its memory, so the default is the same on every
/// computer.
const DEFAULT_MEGABYTES: u64 = 4_000;

/// A board is wide if both sides are at least this long. Narrower boards take minutes at most.
const WIDE_SIDE: u32 = 8;
/// The default number of shares on a wide board. Other boards have one share.
const SHARES_OF_A_WIDE_BOARD: u64 = 100;

const MAX_SHARES: u64 = 100_000;

/// A validated count experiment.
#[derive(Debug)]
pub struct CountPlan {
    /// A question for each board. They differ only in the board.
    pub(super) questions: Vec<Question>,
    pub(super) megabytes: u64,
    shares: Option<u64>,
    pub(super) report: ReportSettings,
}

pub fn read(settings: &Settings, definition: &mut Definition) -> Result<CountPlan, Diagnostic> {
    settings.allow_only(&KEYS)?;
    refuse_conflicts(settings)?;
    let report = ReportSettings::read(settings, &KEYS, &[], |path| definition.read_file(path))?;
    let piece = settings
        .read("piece", |piece| piece.parse(str::parse))?
        .unwrap_or_else(Piece::knight);
    let symmetric = settings.read("symmetric", |kind| {
        kind.text()
            .map_err(|_| kind.expected("\"half-turn\", \"quarter-turn\" or \"mirror\""))?;
        kind.choice("symmetry", &SymmetryKind::NAMES)
    })?;
    let classes = flag(settings, "classes")?;
    let subject = if flag(settings, "tree")? {
        Subject::Calls
    } else {
        Subject::Tours { symmetric, classes }
    };
    let mut questions = Vec::new();
    for (board, place) in boards::read(settings.require("boards", "\"6x5..12\"")?, definition)? {
        check_board(&board, symmetric).map_err(|refusal| place.blame(refusal))?;
        let graph = MoveGraph::new(board, piece.clone());
        questions.push(Question {
            constraints: read_constraints(settings, &graph, definition)?,
            graph,
            subject,
        });
    }
    let megabytes = settings.read("memory", |limit| limit.count("`memory`", 1..=1 << 30))?;
    Ok(CountPlan {
        questions,
        megabytes: megabytes.unwrap_or(DEFAULT_MEGABYTES),
        shares: settings.read("shares", |shares| shares.count("`shares`", 1..=MAX_SHARES))?,
        report,
    })
}

fn flag(settings: &Settings, key: &str) -> Result<bool, Diagnostic> {
    Ok(settings.read(key, Setting::flag)?.unwrap_or(false))
}

fn refuse_conflicts(settings: &Settings) -> Result<(), Diagnostic> {
    // A flag that is set to `false` conflicts with nothing.
    let in_use = |key| settings.get(key).filter(|value| value.flag() != Ok(false));
    for (key, others) in CONFLICTS {
        for other in others {
            if in_use(key).is_some()
                && let Some(value) = in_use(other)
            {
                let message = format!("`{other}` cannot be used with `{key}`");
                return Err(value.blame(Diagnostic::new(message)));
            }
        }
    }
    Ok(())
}

fn check_board(board: &Board, symmetric: Option<SymmetryKind>) -> Result<(), Diagnostic> {
    if board.area() > MAX_SQUARES {
        let message = format!("{board} is too large: {}", TooLarge::Squares);
        return Err(Diagnostic::new(message));
    }
    symmetric.map_or(Ok(()), |kind| kind.check(board))
}

fn read_constraints(
    settings: &Settings,
    graph: &MoveGraph,
    definition: &mut Definition,
) -> Result<Constraints, Diagnostic> {
    let read_square = |square| graph.board().read_square(square);
    let start = settings.read("start", read_square)?;
    let prefix = settings.read("prefix", |file| {
        file.parse(|path| definition.parse_file(path, |text| check::prefix(text, graph)))
    })?;
    Ok(Constraints {
        prefix: prefix.unwrap_or(Vec::from_iter(start)),
        end: settings.read("end", read_square)?,
        closed: flag(settings, "closed")?,
    })
}

impl CountPlan {
    pub(super) fn boards(&self) -> impl Iterator<Item = &Board> {
        self.questions.iter().map(|question| question.graph.board())
    }

    /// The number of shares into which each term of a count on `board` is cut.
    pub(super) fn shares(&self, board: &Board) -> u64 {
        let is_wide = board.rows().min(board.cols()) >= WIDE_SIDE;
        let default = if is_wide { SHARES_OF_A_WIDE_BOARD } else { 1 };
        self.shares.unwrap_or(default)
    }

    /// The side that grows from each board to the next, if the boards are such a sequence of
    /// rectangles.
    ///
    /// For example, this is 5, 6, 7 for the boards 3x5, 3x6, 3x7, and also for 5x5, 6x6, 7x7.
    pub(super) fn growing_sides(&self) -> Option<Vec<u32>> {
        let rows = Vec::from_iter(self.boards().map(Board::rows));
        let cols = Vec::from_iter(self.boards().map(Board::cols));
        let is_fixed = |sides: &[u32]| sides.iter().all(|&side| side == sides[0]);
        let sides = if rows == cols || is_fixed(&rows) {
            cols
        } else if is_fixed(&cols) {
            rows
        } else {
            return None;
        };
        let is_sequence = self.boards().all(Board::is_rectangle) && sides.is_sorted();
        is_sequence.then_some(sides)
    }
}
