//! The heat maps by start square.

use super::Charts;
use crate::render::chart::{Axis, Chart, HeatMap, HeatMaps};

/// Up to this many maps, boards are added. One board is shown for every heuristic in any case.
const MAPS: usize = 24;
const MOST_BOARDS: usize = 6;
const LONGEST_SIDE: u32 = 500;

impl Charts<'_> {
    /// As many of the mapped boards as a page shows well, evenly spaced and counted from the last.
    fn mapped_boards(&self) -> Vec<usize> {
        let (protocol, sweeps) = (self.subject.protocol, self.subject.plan.sweeps());
        let mut boards = Vec::from_iter(self.study.maps.iter().map(|map| sweeps[map.series].board));
        boards.dedup();
        boards.retain(|&at| {
            protocol.boards[at].rows().max(protocol.boards[at].cols()) <= LONGEST_SIDE
        });
        let stride = boards
            .len()
            .div_ceil((MAPS / protocol.heuristics.len()).clamp(1, MOST_BOARDS));
        boards
            .into_iter()
            .rev()
            .step_by(stride.max(1))
            .rev()
            .collect()
    }

    pub fn starts(&self) -> Option<Chart> {
        let (subject, backtracks) = (self.subject, self.subject.cutoff().is_some());
        let sweeps = subject.plan.sweeps();
        let boards = self.mapped_boards();
        let of = |&heuristic| {
            let series = boards
                .iter()
                .map(move |&board| subject.summary.series(board, heuristic));
            series.filter_map(|series| self.study.maps.iter().find(|map| map.series == series))
        };
        let shown = self.heuristics.iter().flat_map(of);
        let maps = shown.map(|map| {
            let (board, heuristic) = subject.series(map.series);
            let values = map.squares.iter().map(|square| {
                square.map(|runs| {
                    if backtracks {
                        runs.capped_mean
                    } else {
                        runs.success_rate
                    }
                })
            });
            HeatMap {
                title: heuristic.to_owned(),
                subtitle: board.to_string(),
                rows: board.rows() as usize,
                cols: board.cols() as usize,
                block: 1,
                values: values.collect(),
            }
        });
        let maps: Vec<HeatMap> = Some(maps.collect()).filter(|maps: &Vec<_>| !maps.is_empty())?;
        let boards = maps.len() / self.heuristics.len();
        let across = match (boards, maps.len()) {
            // Two heuristics share a line, which keeps the chart on half a page.
            (3, 13..) => 6,
            (3.., _) => boards,
            (_, ..=4) => 2,
            (_, ..=9) => 3,
            (_, ..=24) => 4,
            _ => 5,
        };
        let (axis, title, what) = match backtracks {
            true => (
                Axis::log("capped mean of calls"),
                "Calls by start square",
                "The capped mean of the calls",
            ),
            false => (
                Axis::share("runs solved"),
                "Success by start square",
                "The share of the runs solved",
            ),
        };
        let mut caption = format!("{what} from each start.");
        if boards < subject.protocol.boards.len() {
            caption += &format!(
                " This shows {boards} of the {} boards.",
                subject.protocol.boards.len()
            );
        }
        if maps.iter().any(|map| map.values.contains(&None)) {
            caption += " No run starts on a white square.";
        }
        if self
            .study
            .maps
            .iter()
            .any(|map| sweeps[map.series].reduction().symmetries().len() > 1)
        {
            caption += " Where symmetry spared runs, mirror-image squares share them.";
        }
        Some(Chart::new(
            "starts",
            title,
            &caption,
            HeatMaps {
                axis,
                maps,
                across,
                background: (!backtracks).then_some(1.0),
            },
        ))
    }
}
