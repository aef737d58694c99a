//! Reads which charts and pictures the user wants in the report.

use super::Protocol;
use crate::input::diagnostic::{Diagnostic, fold_name};
use crate::input::setting::{Setting, Settings, distinct};
use crate::kinds::boards;
use crate::lab::Definition;

/// More maps than this would be too small to read, and more pictures would fill the report.
const MOST_BOARDS: usize = 12;

/// The user's choice of figures. Each list is in the order written, and is empty by default.
#[derive(Debug, Default)]
pub struct FigureChoice {
    /// The names of the charts that stand in the report itself: `figures` under `[report]`.
    pub charts: Vec<String>,
    /// The indices of the boards that get a picture of a tour: `tours` under `[report]`.
    pub tour_boards: Vec<usize>,
    /// The indices of the boards that get a map of starts: `boards` under `[charts.starts]`.
    pub mapped_boards: Vec<usize>,
    /// The indices of the boards that get a chart of their tail: `boards` under `[charts.survival]`.
    pub survival_boards: Vec<usize>,
}

pub fn read(
    settings: &Settings,
    protocol: &Protocol,
    definition: &mut Definition,
) -> Result<FigureChoice, Diagnostic> {
    let mut choice = FigureChoice::default();
    if let Some(report) = settings.read("report", Setting::table)? {
        for name in report.read("figures", Setting::list)?.unwrap_or_default() {
            choice.charts.push(name.text()?.to_owned());
        }
        choice.charts = distinct(choice.charts);
        if let Some(list) = report.get("tours") {
            choice.tour_boards = read_boards(list, protocol, definition)?;
        }
    }
    if let Some(charts) = settings.read("charts", Setting::table)? {
        for chart in charts.entries() {
            let Some(list) = chart.value.table()?.get("boards") else {
                continue;
            };
            let boards = read_boards(list, protocol, definition)?;
            if fold_name(chart.key) == "starts" {
                choice.mapped_boards = boards;
            } else {
                choice.survival_boards = boards;
            }
        }
    }
    Ok(choice)
}

/// The indices in `protocol` of the boards in `list`.
fn read_boards(
    list: Setting,
    protocol: &Protocol,
    definition: &mut Definition,
) -> Result<Vec<usize>, Diagnostic> {
    let mut chosen = Vec::new();
    for (board, place) in boards::read(list, definition)? {
        let before = chosen.len();
        for (index, played) in protocol.boards.iter().enumerate() {
            if *played.board() == board {
                chosen.push(index);
            }
        }
        if chosen.len() == before {
            let message = format!("{board} is not among the experiment's `boards`");
            return Err(place.blame(Diagnostic::new(message)));
        }
        if chosen.len() > MOST_BOARDS {
            let message = format!("a report has room for {MOST_BOARDS} boards at most here");
            return Err(place.blame(Diagnostic::new(message)));
        }
    }
    Ok(chosen)
}
