//! `knightlab verify`: judges the tours in a file that another program wrote.

use std::path::PathBuf;

use super::follow::HeuristicCheck;
use super::output::Output;
use super::{Exit, board_options, input, rule};
use crate::board::{Board, Piece};
use crate::render::board::summary;
use crate::tour::check::{Flaw, Verdict, verify};
use crate::tour::read::MAX_MEGABYTES;

/// Check a tour from any program, and name its first bad step
///
/// The file holds a numbered grid or a list of steps, as plain text, CSV, Markdown, LaTeX or JSON.
/// Its numbers may count from 0 or from 1.
///
/// The exit status is 0 if every tour in the file is valid, 1 if one is not, and 2 if the file
/// cannot be read as a tour. With --heuristic, the status is 0 only if every tour also follows the
/// heuristic, with no backtracking.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab verify mine.txt                   take the board's size from the file
  knightlab verify steps.csv --board 8        it must be a tour of 8x8
  python3 tour.py | knightlab verify -        read standard input
  knightlab verify mine.txt --heuristic warnsdorff
                                              it must follow Warnsdorff's rule")]
pub struct Verify {
    /// A file with the tour, or `-` for standard input
    file: PathBuf,

    /// The size or the shape file of the board [default: taken from the tour]
    #[arg(long)]
    board: Option<String>,

    /// The piece, by name or by leaps [default: knight]
    #[arg(long, value_name = "P")]
    piece: Option<String>,

    /// Accept only a closed tour
    #[arg(long)]
    closed: bool,

    /// Accept only a tour that follows this built-in heuristic, these keys, or this rule file
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    heuristic: Option<String>,

    /// A grid of numbers that the heuristic's keys can read
    #[arg(long, value_name = "NAME=FILE", requires = "heuristic")]
    table: Vec<String>,
}

impl Verify {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let board = self
            .board
            .as_deref()
            .map(board_options::read_board)
            .transpose()?;
        let piece = self.piece.as_deref().map(str::parse::<Piece>).transpose()?;
        let heuristic_check = match &self.heuristic {
            Some(name) => Some(HeuristicCheck {
                name,
                heuristic: rule::read(name, &self.table)?,
                closed: self.closed,
            }),
            None => None,
        };
        let text = input::read(&self.file, MAX_MEGABYTES)?;
        let verdicts = verify(&text, board.as_ref(), piece.as_ref())
            .map_err(|diagnostic| diagnostic.in_text(input::name(&self.file), &text))?;
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let line_ends = Vec::from_iter(text.match_indices(line_end).map(|(at, _)| at));
        let line_number = |offset| 1 + line_ends.partition_point(|&end| end < offset);
        let mut exit = Exit::Done;
        for verdict in &verdicts {
            let claim = &verdict.claim;
            let board = board.as_ref().unwrap_or(&claim.board);
            let (is_accepted, answer) = self.answer(verdict, board);
            if !is_accepted {
                exit = Exit::No;
            }
            let first = line_number(claim.span.start);
            let last = line_number(claim.span.end);
            let lines = if first == last {
                format!("line {first}")
            } else {
                format!("lines {first} to {last}")
            };
            Output::Standard.write(format!("{answer} Read {lines} as {}.\n", claim.reading))?;
            if let Some(check) = &heuristic_check
                && let Some(answer) = check.answer(verdict, board)?
            {
                Output::Standard.write(format!("{}\n", answer.text.trim_end()))?;
                if !answer.follows {
                    exit = Exit::No;
                }
            } else if let Some(note) = self.note(verdict) {
                say!("note: {note}");
            }
        }
        Ok(exit)
    }

    /// Whether the tour is accepted, and the sentence that says so.
    fn answer(&self, verdict: &Verdict, board: &Board) -> (bool, String) {
        let board = summary::board(board);
        match &verdict.tour {
            Ok(tour) if self.closed && !tour.is_closed() => (
                false,
                format!("Not a closed tour. {}", summary::route(tour)),
            ),
            Ok(tour) => (true, format!("Valid. {}", summary::route(tour))),
            Err(flaw) => (false, format!("Not a tour of {board}: {flaw}.")),
        }
    }

    /// A hint about the most common cause of this verdict, if there is one.
    fn note(&self, verdict: &Verdict) -> Option<&'static str> {
        Some(match verdict.tour {
            Err(Flaw::Repeated(0, ..)) => {
                "if your program writes 0 for an unvisited square, it must number the start 1"
            }
            Err(Flaw::NoMove(1 | 2, ..)) if self.piece.is_none() => {
                "for another piece, name it with --piece"
            }
            Err(Flaw::Unfinished(..)) if self.board.is_none() => {
                "for a board with holes, name its shape file with --board"
            }
            _ => return None,
        })
    }
}
