//! `knightlab verify`.

use std::path::PathBuf;

use super::output::Output;
use super::{Exit, figure};
use crate::board::Piece;
use crate::disk;
use crate::render::board::summary;
use crate::solver::verify::{Flaw, MAX_MEGABYTES, Verdict, verify};

/// Check a tour from any program, and name its first bad step
///
/// The file holds a numbered grid or a list of steps: plain text, CSV, Markdown, LaTeX or JSON,
/// counted from 0 or from 1. The exit status is 0 for a tour, and 1 for anything else.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab verify mine.txt                   the board is the one that the file shows
  knightlab verify steps.csv --board 8        it must be a tour of 8x8
  python3 tour.py | knightlab verify -        read standard input")]
pub struct Verify {
    /// The tour, or `-` for standard input
    file: PathBuf,

    /// The size or the shape file of the board [default: the one that the file shows]
    #[arg(long)]
    board: Option<String>,

    /// The piece, by name or by leaps [default: knight]
    #[arg(long, value_name = "P")]
    piece: Option<String>,

    /// Accept only a closed tour
    #[arg(long)]
    closed: bool,
}

impl Verify {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let board = self.board.as_deref().map(figure::read_board).transpose()?;
        let piece = self.piece.as_deref().map(str::parse::<Piece>).transpose()?;
        let text = match self.file == *"-" {
            true => disk::read_text_from(std::io::stdin(), MAX_MEGABYTES)
                .map_err(disk::failed_to("read", "standard input".as_ref()))?,
            false => disk::read_text(&self.file, MAX_MEGABYTES)?,
        };
        let verdict = verify(&text, board.as_ref(), piece.as_ref())
            .map_err(|mistake| mistake.in_text(self.file.display(), &text))?;
        let (exit, answer) = match &verdict.tour {
            Ok(tour) if self.closed && !tour.is_closed() => (
                Exit::No,
                format!("Not a closed tour. {}", summary::route(tour)),
            ),
            Ok(tour) => (Exit::Done, format!("Valid. {}", summary::route(tour))),
            Err(flaw) => {
                let board = summary::board(verdict.graph.board());
                (Exit::No, format!("Not a tour of {board}: {flaw}."))
            }
        };
        Output::Standard.write(answer + "\n")?;
        if let Some(note) = self.note(&verdict) {
            anstream::eprintln!("note: {note}");
        }
        Ok(exit)
    }

    /// What most often lies behind such a verdict.
    fn note(&self, verdict: &Verdict) -> Option<&'static str> {
        Some(match verdict.tour {
            Err(Flaw::Repeated { step: 0, .. }) => {
                "a program that writes 0 for a square not visited must not write 0 for the start"
            }
            _ if verdict.counts_from_zero => {
                "the file counts rows and columns from 0, and this answer from 1"
            }
            Err(Flaw::NoMove { step: 1 | 2, .. }) if self.piece.is_none() => {
                "for another piece, name it with --piece"
            }
            Err(Flaw::Unfinished { .. }) if self.board.is_none() => {
                "for a board with holes, name its shape file with --board"
            }
            _ => return None,
        })
    }
}
