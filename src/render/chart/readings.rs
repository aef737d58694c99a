//! The values that a web page shows when a reader points at a chart.
//!
//! A reading is the text and the place of one point, or of the cells of one heat map.
//! Places are in the units of the chart's SVG. document/script.js reads all this as JSON.

use std::collections::HashMap;

use serde::Serialize;

use super::content::{Axis, HeatMap, Plot, Point, Series};
use super::surface::fine_place;
use crate::render::svg::Place;

/// The significant digits of a value that is not a large number.
const DIGITS: usize = 6;

#[derive(Default, Serialize)]
pub struct Readings {
    pub points: Vec<PointReading>,
    pub maps: Vec<MapReading>,
}

#[derive(Serialize)]
pub struct PointReading {
    pub at: (i32, i32),
    pub text: String,
}

#[derive(Serialize)]
pub struct MapReading {
    corner: (i32, i32),
    size: (i32, i32),
    heading: String,
    label: String,
    rows: usize,
    cols: usize,
    block: usize,
    /// Each value that occurs, once.
    values: Vec<String>,
    /// The cells row by row, run-length encoded: `3*0 1*2` is `values[0]` three times, then `values[2]`.
    runs: String,
}

impl PointReading {
    pub fn new(plot: &Plot, series: &Series, point: &Point, place: Place) -> Self {
        let x = plot.x.text(Some(point.x), DIGITS);
        let y = plot.y.text(point.y, DIGITS);
        let mut text = format!(
            "{}\n{}: {x}\n{}: {y}",
            series.name, plot.x.label, plot.y.label
        );
        if let Some(band) = point.band {
            let [low, high] = [band.low, band.high].map(|end| plot.y.text(Some(end), DIGITS));
            text += &format!(" ({low} to {high})");
        }
        Self {
            at: fine_place(place),
            text,
        }
    }
}

impl MapReading {
    pub fn new(map: &HeatMap, axis: &Axis, corner: Place, size: Place) -> Self {
        let mut values = Vec::new();
        let mut indices = HashMap::new();
        let mut runs = Vec::new();
        for run in map.values.chunk_by(PartialEq::eq) {
            let index = indices.entry(run[0].map(f64::to_bits)).or_insert_with(|| {
                values.push(axis.text(run[0], DIGITS));
                values.len() - 1
            });
            runs.push(format!("{}*{index}", run.len()));
        }
        Self {
            corner: fine_place(corner),
            size: fine_place(size),
            heading: format!("{}, {}", map.title, map.subtitle),
            label: axis.label.clone(),
            rows: map.rows,
            cols: map.cols,
            block: map.block,
            values,
            runs: runs.join(" "),
        }
    }
}
