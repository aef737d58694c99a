//! Reads the `[[published]]` figures. The report shows them beside our results, which never depend
//! on them.

use super::Protocol;
use super::keys::KEYS;
use crate::board::Board;
use crate::input::diagnostic::Diagnostic;
use crate::input::setting::{Setting, Settings};
use crate::tour::MAX_CUTOFF;

/// What somebody else reported for one heuristic on one board.
#[derive(Clone, Debug, PartialEq)]
pub struct Published {
    /// Who reported the figures, such as `Wildenberg 2002`.
    pub source: Option<String>,
    /// The index of the board in the protocol.
    pub board: usize,
    /// The index of the heuristic in the protocol.
    pub heuristic: usize,
    /// Failures in one sweep of the starts.
    pub failures: Option<f64>,
    /// The mean calls of the solved runs.
    pub mean_calls: Option<f64>,
    /// The share of runs solved, from 0 to 1.
    pub success_rate: Option<f64>,
    /// The number of runs behind `success_rate`, if that rate comes from a sample.
    pub runs: Option<u64>,
}

/// The figures for the boards and heuristics of `protocol`. Other figures are validated and dropped.
pub fn read(
    settings: &Settings,
    protocol: &Protocol,
    known_names: &[String],
) -> Result<Vec<Published>, Diagnostic> {
    let mut figures = Vec::new();
    for item in settings
        .read("published", Setting::list)?
        .unwrap_or_default()
    {
        figures.extend(read_one(&item.table()?, protocol, known_names)?);
    }
    Ok(figures)
}

fn read_one(
    figure: &Settings,
    protocol: &Protocol,
    known_names: &[String],
) -> Result<Option<Published>, Diagnostic> {
    figure.refuse_strays("[[published]]", &KEYS)?;
    figure.allow_only(&[
        "source",
        "board",
        "heuristic",
        "failures",
        "mean_calls",
        "success_rate",
        "runs",
    ])?;
    let board = figure
        .require("board", "8")?
        .parse(|text| find_board(text, protocol))?;
    let heuristic = figure
        .require("heuristic", "\"random\"")?
        .parse(|name| find_heuristic(name, protocol, known_names))?;
    let number = |key, most| figure.read(key, |number| number.number(0.0..=most));
    let source = figure.read("source", Setting::text)?.map(str::to_owned);
    let failures = number("failures", MAX_CUTOFF as f64)?;
    let mean_calls = number("mean_calls", MAX_CUTOFF as f64)?;
    let success_rate = number("success_rate", 1.0)?;
    let runs = figure.read("runs", |runs| runs.count("`runs`", 1..=1_000_000_000_000))?;
    Ok(board.zip(heuristic).map(|(board, heuristic)| Published {
        source,
        board,
        heuristic,
        failures,
        mean_calls,
        success_rate,
        runs,
    }))
}

/// The index of the one heuristic that `name` stands for, if the experiment runs it.
fn find_heuristic(
    name: &str,
    protocol: &Protocol,
    known_names: &[String],
) -> Result<Option<usize>, Diagnostic> {
    let found = protocol.find_heuristics(name, known_names)?;
    if let [first, _, ..] = found[..] {
        let message = format!("`{name}` stands for several heuristics");
        let help = format!("name one of them, as in `{}`", protocol.name(first));
        return Err(Diagnostic::new(message).help(help));
    }
    Ok(found.first().copied())
}

/// The index of the board that `text` names, if the experiment has it. If there are several pieces,
/// `text` must name one, as in `8x8 zebra`.
fn find_board(text: &str, protocol: &Protocol) -> Result<Option<usize>, Diagnostic> {
    let (text, piece) = match &protocol.pieces[..] {
        [only] => (text, only.clone()),
        _ => {
            let (board, piece) = text.trim().rsplit_once(' ').ok_or_else(|| {
                Diagnostic::new("the experiment has several pieces, so this board must name one")
                    .help(format!("write it as in `{}`", protocol.boards[0]))
            })?;
            let leaps = piece.trim_end_matches("-leaper").trim_matches(['(', ')']);
            (board.trim(), leaps.parse()?)
        }
    };
    let boards = &protocol.boards;
    let by_name = boards
        .iter()
        .position(|played| *played.piece() == piece && played.board().to_string() == text);
    if by_name.is_some() {
        return Ok(by_name);
    }
    let size: Board = text.parse()?;
    Ok(boards
        .iter()
        .position(|played| *played.piece() == piece && *played.board() == size))
}
