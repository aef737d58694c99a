//! The heat maps: by start square, and of where the failed walks end and what they miss.

use super::Charts;
use crate::kinds::tours::analysis::{Blocks, DeadEnds, StartFigures};
use crate::render::chart::{Axis, Chart, HeatMap, HeatMaps};
use crate::render::number::{counted, grouped};

/// Up to this many maps, boards are added. One board is shown for every heuristic in any case.
const MAPS: usize = 24;
const MOST_BOARDS: usize = 6;

impl Charts<'_> {
    pub fn starts(&self) -> Option<Chart> {
        let (subject, backtracks) = (self.subject, self.subject.cutoff().is_some());
        let boards = self.mapped_boards();
        let value = |runs: StartFigures| {
            if backtracks {
                runs.capped_mean
            } else {
                runs.success_rate
            }
        };
        let mut maps = Vec::new();
        for &heuristic in &self.heuristics {
            for &board in &boards {
                let series = subject.summary.series(board, heuristic);
                let map = self.study.maps.iter().find(|map| map.series == series)?;
                let values = map.cells.iter().map(|cell| cell.map(value));
                maps.push(self.map(series, map.blocks, values.collect()));
            }
        }
        let mut values = maps.iter().flat_map(|map| map.values.iter().flatten());
        let first = *values.next()?;
        let is_plain = values.all(|value| *value == first);
        let (axis, title, what) = if backtracks {
            (
                Axis::log("capped mean of calls"),
                "Calls by start square",
                "The capped mean of the calls",
            )
        } else {
            (
                Axis::share("runs solved"),
                "Success by start square",
                "The share of the runs solved",
            )
        };
        let mut caption = format!("{what} from each start.");
        if boards.len() < subject.protocol.boards.len() {
            caption += &format!(
                " This shows {} of the {} boards.",
                boards.len(),
                subject.protocol.boards.len()
            );
        }
        if maps.iter().any(|map| map.values.contains(&None)) {
            caption += " No run starts where a map is white.";
        }
        if boards.iter().any(|&board| subject.is_reduced(board)) {
            caption += " Where symmetry spared runs, mirror-image squares share them.";
        }
        if subject.has_chance() {
            caption += " Where there is chance, some of the pattern is noise.";
        }
        let across = across(boards.len(), maps.len());
        let background = (!backtracks).then_some(1.0);
        let chart = Chart::new(
            "starts",
            title,
            &caption,
            HeatMaps {
                axis,
                maps,
                across,
                background,
            },
        );
        Some(Chart {
            is_optional: is_plain,
            ..chart
        })
    }

    pub fn ends(&self) -> Option<Chart> {
        let title = "Where the failed walks ended";
        self.replayed("ends", title, "ended on", |walks| &walks.ends)
    }

    pub fn missed(&self) -> Option<Chart> {
        let title = "Which squares the failed walks missed";
        self.replayed("missed", title, "missed", |walks| &walks.missed)
    }

    fn replayed(
        &self,
        name: &str,
        title: &str,
        did: &str,
        values: fn(&DeadEnds) -> &Vec<Option<f64>>,
    ) -> Option<Chart> {
        let (subject, board) = (self.subject, self.study.worst_board?);
        let mut maps = Vec::new();
        let (mut replayed, mut failed) = (0, 0);
        for &heuristic in &self.heuristics {
            let series = subject.summary.series(board, heuristic);
            let Some(walks) = self
                .study
                .dead_ends
                .iter()
                .find(|walks| walks.series == series)
            else {
                continue;
            };
            let mut map = self.map(series, walks.blocks, values(walks).clone());
            map.subtitle += &format!(", {}", counted(walks.replayed, "walk"));
            maps.push(map);
            replayed += walks.replayed;
            failed += subject.summary.figures()[series].failed_made;
        }
        let mut caption = format!(
            "The share of the failed walks on {} that {did} each square. ",
            subject.board(board)
        );
        if replayed < failed {
            caption += &format!(
                "It comes from replaying a random sample, {} of the {} failed walks.",
                grouped(replayed),
                grouped(failed)
            );
        } else {
            caption += "Every failed walk there was replayed.";
        }
        if subject.is_reduced(board) {
            caption += " A walk that stands for its mirror images counts for them too.";
        }
        let axis = Axis::log_share("failed walks");
        let across = across(1, maps.len());
        Some(Chart::new(
            name,
            title,
            &caption,
            HeatMaps {
                axis,
                maps,
                across,
                background: Some(0.0),
            },
        ))
    }

    fn map(&self, series: usize, blocks: Blocks, values: Vec<Option<f64>>) -> HeatMap {
        let (board, heuristic) = self.subject.series(series);
        HeatMap {
            title: heuristic.to_owned(),
            subtitle: board.to_string(),
            rows: board.rows() as usize,
            cols: board.cols() as usize,
            block: blocks.side,
            values,
        }
    }

    /// As many of the mapped boards as a page shows well, evenly spaced and counted from the last.
    fn mapped_boards(&self) -> Vec<usize> {
        let (protocol, sweeps) = (self.subject.protocol, self.subject.plan.sweeps());
        let mut boards = Vec::from_iter(self.study.maps.iter().map(|map| sweeps[map.series].board));
        boards.dedup();
        // A large board needs more of the page.
        let longest = boards
            .iter()
            .map(|&board| protocol.boards[board].cols())
            .max();
        let most = if longest > Some(40) {
            MOST_BOARDS / 2
        } else {
            MOST_BOARDS
        };
        let stride = boards
            .len()
            .div_ceil((MAPS / protocol.heuristics.len()).clamp(1, most));
        boards
            .into_iter()
            .rev()
            .step_by(stride.max(1))
            .rev()
            .collect()
    }
}

/// How many of so many `maps`, of so many `boards` for each heuristic, stand side by side.
fn across(boards: usize, maps: usize) -> usize {
    match (boards, maps) {
        // Two heuristics share a line, which keeps the chart on half a page.
        (3, 13..) => 6,
        (3.., _) => boards,
        (1, 3..=4) => maps,
        (_, ..=4) | (2, ..=6) => 2,
        (1, ..=9) => 3,
        (_, ..=24) => 4,
        _ => 5,
    }
}
