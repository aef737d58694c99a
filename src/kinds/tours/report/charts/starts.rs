//! The heat maps by start square.

use super::Charts;
use crate::render::chart::{Axis, Chart, HeatMap, HeatMaps};

impl Charts<'_> {
    pub fn starts(&self) -> Option<Chart> {
        let (subject, backtracks) = (self.subject, self.subject.cutoff().is_some());
        let sweeps = subject.plan.sweeps();
        let of = |&heuristic| {
            self.study
                .maps
                .iter()
                .filter(move |map| sweeps[map.series].heuristic == heuristic)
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
                cols: board.cols() as usize,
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
            HeatMaps { axis, maps, across },
        ))
    }
}
