//! Applies the user's choice of heuristics, ranges and scales to what a chart shows.

use super::content::{Axis, Content, Plot, ScaleKind, Series};
use crate::input::diagnostic::fold_name;
use crate::input::report::{AxisSettings, ChartSettings};
use crate::input::setting::distinct;
use crate::render::words::listed_briefly;
use crate::stats::Interval;

/// Returns a warning for each setting that cannot be applied.
pub fn content(content: &mut Content, settings: &ChartSettings) -> Vec<String> {
    let mut warnings = Vec::new();
    let wanted = &settings.heuristics;
    match content {
        Content::Plot(plot) => {
            choose_in_plot(plot, wanted, &mut warnings);
            // A horizontal plot has only one numeric axis, which people may call either x or y.
            let x = if plot.is_horizontal() {
                &mut plot.y
            } else {
                &mut plot.x
            };
            adjust_axis(x, &settings.x, &mut warnings);
            adjust_axis(&mut plot.y, &settings.y, &mut warnings);
        }
        Content::HeatMaps(maps) => {
            let titles = Vec::from_iter(maps.maps.iter().map(|map| map.title.as_str()));
            if let Some(chosen) = choose(&titles, wanted, &mut warnings) {
                maps.maps = chosen
                    .iter()
                    .map(|&index| maps.maps[index].clone())
                    .collect();
            }
            adjust_axis(&mut maps.axis, &settings.x, &mut warnings);
            adjust_axis(&mut maps.axis, &settings.y, &mut warnings);
        }
        Content::Picture(_) => warnings.push("a picture has nothing to adjust".to_owned()),
    }
    warnings
}

/// Keeps only the `wanted` heuristics. They may be the plot's series, or the names along its axis.
fn choose_in_plot(plot: &mut Plot, wanted: &[String], warnings: &mut Vec<String>) {
    let families: Vec<&[Series]> = plot.families().collect();
    let keys = Vec::from_iter(families.iter().map(|family| family[0].key.as_str()));
    let are_series = choose(&keys, wanted, &mut Vec::new()).is_some();
    if !are_series && let ScaleKind::Names(names) = plot.x.kind.clone() {
        let known = Vec::from_iter(names.iter().map(String::as_str));
        let Some(rows) = choose(&known, wanted, warnings) else {
            return;
        };
        for series in &mut plot.series {
            series.points.retain_mut(|point| {
                let row = rows.iter().position(|row| *row as f64 == point.x);
                point.x = row.unwrap_or_default() as f64;
                row.is_some()
            });
            series.points.sort_by(|a, b| a.x.total_cmp(&b.x));
        }
        plot.x.kind = ScaleKind::Names(rows.iter().map(|row| names[*row].clone()).collect());
    } else if let Some(chosen) = choose(&keys, wanted, warnings) {
        let families = chosen.iter().map(|index| families[*index]);
        plot.series = families.flatten().cloned().collect();
    }
}

/// The indices in `names` of the `wanted` heuristics, in the order of `wanted`. `None` if no name
/// matches.
fn choose(names: &[&str], wanted: &[String], warnings: &mut Vec<String>) -> Option<Vec<usize>> {
    let mut chosen = Vec::new();
    for heuristic in wanted {
        let has_exact_match = names.contains(&heuristic.as_str());
        let found_before = chosen.len();
        for (index, name) in names.iter().enumerate() {
            if name == heuristic || !has_exact_match && is_loose_match(name, heuristic) {
                chosen.push(index);
            }
        }
        if chosen.len() == found_before {
            let mut known = names.to_vec();
            known.dedup();
            let known = listed_briefly(known, 8);
            warnings.push(format!("this chart has no `{heuristic}`, only {known}"));
        }
    }
    (!chosen.is_empty()).then(|| distinct(chosen))
}

/// Whether the user may mean the series `name` by `wanted`.
///
/// For example, `roth` matches `roth, 8x8`, and `farthest` matches `astar:farthest`.
fn is_loose_match(name: &str, wanted: &str) -> bool {
    let before_comma = name.rsplit_once(", ").map_or(name, |(first, _)| first);
    let without_prefix = name.strip_prefix("astar:").unwrap_or(name);
    [name, before_comma, without_prefix]
        .map(fold_name)
        .contains(&fold_name(wanted))
}

fn adjust_axis(axis: &mut Axis, settings: &AxisSettings, warnings: &mut Vec<String>) {
    if let Some(label) = &settings.label {
        axis.label.clone_from(label);
    }
    if let Some(is_log) = settings.is_log {
        axis.kind = match (axis.is_share(), is_log) {
            (true, true) => ScaleKind::LogShare,
            (true, false) => ScaleKind::Share,
            (false, true) => ScaleKind::Log,
            (false, false) => ScaleKind::Linear,
        };
    }
    let Some([low, high]) = settings.range else {
        return;
    };
    if axis.is_log() && low < 0.0 {
        warnings
            .push("a log scale cannot go below 0, so the range that you set is ignored".to_owned());
    } else if axis.is_share() && high > 1.0 {
        warnings.push(
            "shares run from 0 to 1, so the range that you set is ignored; write 5% as 0.05"
                .to_owned(),
        );
    } else {
        axis.range = Some(Interval { low, high });
    }
}
