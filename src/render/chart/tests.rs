//! What is drawn, read back from the SVG.

use super::*;
use crate::input::report::{AxisSettings, ReportSettings};
use crate::render::document::{Context, Document};
use crate::render::words::Progress;
use crate::stats::Interval;

fn chart(y: Axis, series: &[(&str, &[f64])]) -> Chart {
    let mut plot = Plot::new(Axis::linear("x"), y);
    for (name, ys) in series {
        let points = ys
            .iter()
            .zip(1..)
            .map(|(y, x)| Point::new(f64::from(x), *y));
        plot.series.push(Series::line(name, points));
    }
    Chart::new("test", "Title", "Caption.", plot)
}

/// The centres of the first series' markers. The last, which is the legend's, is left out.
fn circles(chart: &Chart) -> Vec<(i32, i32)> {
    let svg = chart.svg();
    let centre = |line: &str| {
        let parts: Vec<&str> = line.strip_prefix("<circle ")?.split('"').collect();
        Some((parts[1].parse().unwrap(), parts[3].parse().unwrap()))
    };
    let mut circles: Vec<_> = svg.lines().filter_map(centre).collect();
    circles.pop();
    circles
}

#[test]
fn other_series_shift_no_point() {
    let ys: &[f64] = &[1.0, 2.0, 3.0];
    let alone = chart(Axis::linear("y"), &[("a", ys)]);
    let among = chart(Axis::linear("y"), &[("a", ys), ("b", ys), ("c", ys)]);
    assert_eq!(circles(&alone).len(), 3);
    // The markers of the other two are rings around the same places.
    assert_eq!(circles(&alone).repeat(3), circles(&among));
}

#[test]
fn zero_stands_below_a_log_scale() {
    let chart = chart(Axis::log_share("y"), &[("a", &[0.0, 0.001, 0.1])]);
    let downs = Vec::from_iter(circles(&chart).iter().map(|(_, down)| *down));
    assert!(
        downs.len() == 3 && downs.is_sorted_by(|a, b| *a > b + 80),
        "{downs:?}"
    );
    assert!(chart.svg().contains("\n0\n") && chart.full_caption().contains("zeros are drawn"));
}

#[test]
fn a_point_outside_the_range_is_left_out_and_counted() {
    let mut chart = chart(
        Axis::log("y"),
        &[("b", &[5.0]), ("a", &[1.0, 20.0, 50.0, 900.0])],
    );
    let range = Some([10.0, 100.0]);
    let warnings = chart.adjust(&ChartSettings {
        heuristics: vec!["A".into(), "c".into()],
        y: AxisSettings {
            range,
            ..AxisSettings::default()
        },
        ..ChartSettings::default()
    });
    assert_eq!(
        warnings,
        ["[charts.test]: this chart has no `c`, only b and a"]
    );
    assert_eq!(circles(&chart).len(), 2);
    assert!(chart.full_caption().ends_with("leave out 2 points."));
}

#[test]
fn a_chart_has_the_size_that_is_asked_for_and_keeps_its_type() {
    let mut chart = chart(Axis::linear("y"), &[("a", &[1.0, 2.0])]);
    (chart.width, chart.height) = (Some(240.0), Some(160.0));
    let svg = chart.svg();
    assert!(svg.contains(r#"width="240pt" height="160pt" viewBox="0 0 2400 1600""#));
    for size in svg.split("font-size=\"").skip(1) {
        let tenths: f64 = size.split('"').next().unwrap().parse().unwrap();
        assert!(tenths >= 70.0, "{tenths}");
    }
}

#[test]
fn the_upright_label_of_a_low_chart_stays_under_its_title() {
    let mut chart = chart(Axis::log("runs that fail"), &[("a", &[1.0, 2.0])]);
    for height in [85.0, 113.0, 150.0] {
        (chart.width, chart.height) = (Some(238.0), Some(height));
        let svg = chart.svg();
        for upright in svg.split("<text ").filter(|text| text.contains("rotate(")) {
            let middle: i32 = upright.split('"').nth(3).unwrap().parse().unwrap();
            let length = surface::LABEL.width(upright.lines().nth(1).unwrap());
            assert!(surface::coarse(middle) - length / 2.0 > 20.0, "{upright}");
        }
    }
}

#[test]
fn a_series_with_nothing_to_show_is_not_in_the_legend() {
    let svg = chart(Axis::linear("y"), &[("bare", &[]), ("full", &[1.0, 2.0])]).svg();
    assert!(svg.contains("full") && !svg.contains("bare"));
}

#[test]
fn a_chart_of_an_unfinished_experiment_says_so_whatever_its_title() {
    for title in ["", "Mine"] {
        let progress = Progress {
            made: 1,
            missing: 1,
        };
        let chart_settings = ChartSettings {
            name: "test".into(),
            title: Some(title.into()),
            ..ChartSettings::default()
        };
        let settings = &ReportSettings {
            charts: vec![chart_settings],
            ..ReportSettings::default()
        };
        let mut document = Document::report(
            Context {
                name: "name",
                version: "",
                settings,
                progress,
            },
            "",
        );
        document.chart(chart(Axis::linear("y"), &[("a", &[1.0, 2.0])]));
        assert!(
            document
                .charts()
                .next()
                .unwrap()
                .svg()
                .contains(" (unfinished)\n")
        );
    }
}

#[test]
fn error_bars_that_would_hide_each_other_stand_side_by_side() {
    let mut plot = Plot::new(Axis::linear("x"), Axis::linear("y"));
    for index in 0..8 {
        let apart = f64::from(index);
        let points = [
            Point::new(1.0, 4.0).within(Interval {
                low: 1.0,
                high: 7.0,
            }),
            Point::new(2.0, apart).within(Interval {
                low: apart,
                high: apart + 0.5,
            }),
        ];
        plot.add(&index.to_string(), Geometry::Points, points);
    }
    let chart = Chart::new("test", "Title", "Caption.", plot);
    // Only error bars, and their ties, are drawn with this width.
    let mut columns = std::collections::BTreeSet::new();
    for rest in chart.svg().split(r#"stroke-width="8" points=""#).skip(1) {
        let numbers = Vec::from_iter(rest.split([',', ' ']).take(3));
        if numbers[0] == numbers[2] {
            columns.insert(numbers[0].to_owned());
        }
    }
    // Eight at x = 1, and one for those at x = 2, which do not overlap.
    assert_eq!(columns.len(), 9);
    let mut readings = Readings::default();
    chart.draw(&chart.page(), &mut readings);
    let mut firsts = readings.points.iter().step_by(2);
    assert!(firsts.all(|point| point.at == readings.points[0].at));
}

#[test]
fn a_reading_has_the_values_of_its_point_and_the_place_of_its_marker() {
    let chart = chart(Axis::share("solved"), &[("a", &[0.125, 1.0 / 3.0])]);
    let mut readings = Readings::default();
    chart.draw(&chart.page(), &mut readings);
    assert_eq!(readings.points[1].text, "a\nx: 2\nsolved: 33.3333%");
    let places = Vec::from_iter(readings.points.iter().map(|point| point.at));
    assert_eq!(places, circles(&chart));
}

#[test]
fn a_large_map_is_in_a_page_once() {
    let copies = |side: usize| {
        let map = HeatMap {
            title: "title".into(),
            subtitle: "subtitle".into(),
            remark: String::new(),
            rows: side,
            cols: side,
            block: 1,
            values: (0..side * side).map(|at| Some((at % 2) as f64)).collect(),
            marked: Vec::new(),
        };
        let maps = HeatMaps {
            axis: Axis::linear("value"),
            maps: vec![map],
            across: 1,
            background: None,
        };
        let mut document = Document::new("Title");
        document.chart(Chart::new("test", "Title", "Caption.", maps));
        document.html().matches("<svg").count()
    };
    assert_eq!([copies(10), copies(150)], [2, 1]);
}
