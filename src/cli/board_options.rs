//! The arguments that `tour`, `count` and `board` share: which board, and how and where to show it.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::output::{self, Output};
use crate::board::{Board, MoveGraph, Piece};
use crate::disk;
use crate::input::diagnostic::Diagnostic;
use crate::render::board::drawing;
use crate::render::board::grid::{self, Dialect};
use crate::render::table::Table;
use crate::render::{escape, picture};

/// The size of the largest shape file.
const MAX_SHAPE_MEGABYTES: u64 = 32;

/// The most squares that are ever listed on a terminal.
const MOST_SQUARES_ON_A_TERMINAL: usize = 100 * 100;

const DIFFERENT_FORMATS: &str = "--format and the extension of -o name different formats";

#[derive(clap::Args)]
pub struct BoardOptions {
    /// A size such as `8`, or `6x7` for 6 rows and 7 columns, or a shape file
    board: String,

    /// The piece: knight, camel, zebra, giraffe, fiveleaper, king, wazir, or leaps such as `2,3`
    /// and `0,5+3,4`
    #[arg(long, value_name = "P", default_value = "knight")]
    piece: String,

    /// The output format [default: from the extension of -o, or else grid]
    #[arg(long, value_parser = format_parser(), ignore_case = true)]
    format: Option<OutputFormat>,

    /// Write to a file: .txt, .md, .tex, .csv, .json, .svg, .png or .pdf; for `tour` also .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Each format's name, its extension and its value.
const FORMATS: [(&str, &str, OutputFormat); 8] = [
    ("grid", "txt", OutputFormat::TEXT),
    ("markdown", "md", OutputFormat::Grid(Dialect::Markdown)),
    ("latex", "tex", OutputFormat::Grid(Dialect::Latex)),
    ("csv", "csv", OutputFormat::Csv),
    ("json", "json", OutputFormat::Json),
    ("svg", "svg", OutputFormat::Picture(picture::Format::Svg)),
    ("png", "png", OutputFormat::Picture(picture::Format::Png)),
    ("pdf", "pdf", OutputFormat::Picture(picture::Format::Pdf)),
];

/// Reads the name or the extension of a format, or `text`.
fn format_parser() -> impl TypedValueParser<Value = OutputFormat> {
    let names = FORMATS.map(|(name, extension, _)| PossibleValue::new(name).alias(extension));
    let text = PossibleValue::new("text").hide(true);
    PossibleValuesParser::new(names.into_iter().chain([text])).map(|typed| {
        let typed = typed.to_lowercase();
        for (name, extension, format) in FORMATS {
            if typed == name || typed == extension {
                return format;
            }
        }
        OutputFormat::TEXT
    })
}

/// An output format. The variants group the formats that are made in the same way.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputFormat {
    Grid(Dialect),
    Csv,
    Json,
    Picture(picture::Format),
}

impl OutputFormat {
    pub const TEXT: Self = Self::Grid(Dialect::Text);

    /// Writes `table` in this format. JSON and pictures have no tables, so they give plain text.
    pub fn table(self, table: &Table) -> String {
        match self {
            Self::Grid(Dialect::Markdown) => table.markdown(),
            Self::Grid(Dialect::Latex) => table.latex(),
            Self::Csv => table.csv(),
            _ => table.terminal(),
        }
    }
}

/// An open output, and the format to write to it.
pub struct FormattedOutput {
    pub format: OutputFormat,
    pub output: Output,
    /// Whether the user gave `--format`.
    is_chosen: bool,
    /// Whether the user gave neither `--format` nor `-o`.
    pub is_default: bool,
}

impl BoardOptions {
    pub fn graph(&self) -> anyhow::Result<MoveGraph> {
        let board = read_board(&self.board)?;
        Ok(MoveGraph::new(board, self.piece.parse()?))
    }

    /// Whether the board is given as a range of sizes.
    pub fn is_range(&self) -> bool {
        Board::is_meant_as_size(&self.board) && self.board.contains("..")
    }

    /// The graph, or one for each board of a range.
    pub fn graphs(&self) -> anyhow::Result<Vec<MoveGraph>> {
        if !self.is_range() {
            return Ok(vec![self.graph()?]);
        }
        let piece: Piece = self.piece.parse()?;
        let mut graphs = Vec::new();
        for board in Board::parse_sizes(&self.board)? {
            graphs.push(MoveGraph::new(board, piece.clone()));
        }
        Ok(graphs)
    }

    /// Opens the output if `-o` names a web page. As in [`Self::open`], it may not be an input.
    pub fn open_page(&self, inputs: &[&Path]) -> anyhow::Result<Option<Output>> {
        let Some(path) = &self.output else {
            return Ok(None);
        };
        if output::format_of(path, &[("html", ()), ("htm", ())]).is_err() {
            return Ok(None);
        }
        anyhow::ensure!(self.format.is_none(), DIFFERENT_FORMATS);
        let inputs = [&[Path::new(&self.board)], inputs].concat();
        Ok(Some(Output::open(Some(path), &inputs)?))
    }

    /// Opens the output. It may be neither the shape file nor one of the other `inputs`.
    ///
    /// For a picture, `board` may have at most `longest_drawn` squares on a side.
    pub fn open(
        &self,
        board: &Board,
        longest_drawn: u32,
        inputs: &[&Path],
    ) -> anyhow::Result<FormattedOutput> {
        let path = self.output.as_deref().filter(|path| *path != "-");
        let extensions = FORMATS.map(|(_, extension, format)| (extension, format));
        let named = path.map(|path| output::format_of(path, &extensions));
        let format = match (self.format, named) {
            (Some(asked), Some(Ok(named))) if asked != named && named != OutputFormat::TEXT => {
                anyhow::bail!(DIFFERENT_FORMATS)
            }
            (Some(asked), _) => asked,
            (None, Some(named)) => named?,
            (None, None) => OutputFormat::TEXT,
        };
        let output = Output::open(path, &[&[Path::new(&self.board)], inputs].concat())?;
        if let OutputFormat::Picture(_) = format {
            drawing::check_size(board, longest_drawn)?;
            anyhow::ensure!(
                !output.is_terminal(),
                "a picture needs a file: name one with -o"
            );
        }
        Ok(FormattedOutput {
            format,
            output,
            is_chosen: self.format.is_some(),
            is_default: self.format.is_none() && self.output.is_none(),
        })
    }
}

impl FormattedOutput {
    /// Whether the grid of `board` is too long or too wide for the terminal that would show it.
    ///
    /// `highest` is the largest number in the grid.
    pub fn is_too_large_for_terminal(&self, board: &Board, highest: usize) -> bool {
        let room = terminal_size::terminal_size().map_or(80, |(width, _)| width.0.into());
        let is_unwieldy = grid::line_length(board, highest) > room || board.rows() > 100;
        let is_huge = board.area() > MOST_SQUARES_ON_A_TERMINAL;
        self.output.is_terminal() && (is_huge || is_unwieldy && !self.is_chosen)
    }

    /// Prints `summary` in place of a grid that is too large, and suggests saving it as `file`.
    pub fn summarise(self, board: &Board, summary: &[String], file: &str) -> anyhow::Result<()> {
        let otherwise = if board.area() > MOST_SQUARES_ON_A_TERMINAL {
            "pipe it to another program"
        } else {
            "print it anyway with `--format grid`"
        };
        let summary = summary.join("\n");
        let board = escape::printable(&board.to_string());
        self.output.write(format!(
            "{summary}\n{board} is too large for this terminal.\n\
             Save it with `-o {file}` or `-o {}`, or {otherwise}.\n",
            Path::new(file).with_extension("txt").display()
        ))
    }
}

/// Reads a size, or else the shape file of that name.
pub fn read_board(argument: &str) -> anyhow::Result<Board> {
    if Board::is_meant_as_size(argument) {
        return Ok(argument.parse()?);
    }
    let path = Path::new(argument);
    let text = disk::read_text(path, MAX_SHAPE_MEGABYTES).map_err(|error| {
        Diagnostic::new(error.to_string())
            .help("a board is a size such as `8` or `6x7`, or a shape file")
    })?;
    let board = Board::from_shape(&crate::lab::stem(argument), &text);
    Ok(board.map_err(|diagnostic| diagnostic.in_text(argument, &text))?)
}
