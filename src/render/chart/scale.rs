//! A scale that is fitted to some values: its ends, its ticks and their labels.
//!
//! This replaces the scales of plotters, whose log axes print rounding noise and can have no ticks.
//!
//! A log scale has no place for zero. If a value is zero, the scale gets a break, and zero stands
//! in a strip of its own before the break.

use std::convert::identity;
use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::content::{Axis, ScaleKind};
use super::surface::{TICK, coarse, fine};
use crate::render::{escape, number};

/// How far a scale reaches beyond its values.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Not at all.
    Tight,
    /// To the next tick.
    Round,
    /// To the next tick, and down to zero. Shares get all of 0..1, unless they all lie near one end.
    Whole,
}

#[derive(Clone, Debug)]
pub struct Scale {
    start: f64,
    end: f64,
    is_log: bool,
    /// The part of a log scale that is set aside for zero and the break above it.
    zero_room: f64,
    /// The value and the label of each tick.
    pub ticks: Vec<(f64, String)>,
}

/// A possible tick of a log scale. Its `value` is `digit` times ten to the `power`.
struct LogTick {
    value: f64,
    digit: u8,
    power: i32,
}

impl Scale {
    /// A scale for `values` with at most about `most_ticks` ticks.
    pub fn new(axis: &Axis, values: &[f64], mut reach: Reach, most_ticks: usize) -> Self {
        let is_placed = |value: &f64| axis.shows(*value) && (*value > 0.0 || !axis.is_log());
        let placed = values.iter().copied().filter(is_placed);
        let mut low = placed.clone().reduce(f64::min).unwrap_or(1.0);
        let mut high = placed.clone().reduce(f64::max).unwrap_or(1.0);
        let most_ticks = most_ticks.max(2);
        if let Some(range) = axis.range {
            reach = Reach::Tight;
            high = range.high;
            // A log scale cannot begin at zero, so it begins where its values do.
            low = if range.low > 0.0 || !axis.is_log() {
                range.low
            } else {
                low.min(high / 10.0)
            };
        }
        match &axis.kind {
            ScaleKind::Names(names) => Self::named(names, most_ticks),
            ScaleKind::Log | ScaleKind::LogShare => {
                let mut scale = Self::log(axis, low, high, reach, most_ticks);
                if values.contains(&0.0) {
                    scale.zero_room = (1.0 / most_ticks as f64).clamp(0.12, 0.3);
                    scale.ticks.insert(0, (0.0, "0".to_owned()));
                }
                scale
            }
            ScaleKind::Share => {
                if reach == Reach::Whole || low == high {
                    (low, high) = span_of_shares(low, high);
                }
                if axis.range.is_none() {
                    reach = Reach::Round;
                }
                Self::linear(axis, low, high, reach, tick_step(high - low, most_ticks))
            }
            ScaleKind::Linear => {
                if reach == Reach::Whole {
                    low = low.min(0.0);
                }
                let mut step = tick_step(if low < high { high - low } else { 1.0 }, most_ticks);
                if placed.chain([low, high]).all(|value| value.fract() == 0.0) {
                    step = step.max(1.0);
                }
                Self::linear(axis, low, high, reach, step)
            }
        }
    }

    /// A horizontal scale for `values`, with as many ticks as have room for labels within `length`.
    pub fn horizontal(axis: &Axis, values: &[f64], reach: Reach, length: f64) -> Self {
        let mut most_ticks = 10;
        let mut scale = Self::new(axis, values, reach, most_ticks);
        while most_ticks > 2 && scale.labels_overlap(length) {
            most_ticks -= 1;
            scale = Self::new(axis, values, reach, most_ticks);
        }
        // As a last resort, keep only the first tick and the last, and then only the first.
        if scale.labels_overlap(length) {
            scale.ticks.drain(1..scale.ticks.len() - 1);
        }
        if scale.labels_overlap(length) {
            scale.ticks.truncate(1);
        }
        scale
    }

    /// Whether two neighbouring labels come too close, if the scale is `length` points long.
    fn labels_overlap(&self, length: f64) -> bool {
        !self
            .ticks
            .array_windows()
            .all(|[(left, left_label), (right, right_label)]| {
                let distance = self.fraction(*right) - self.fraction(*left);
                let needed = (TICK.width(left_label) + TICK.width(right_label)) / 2.0 + 8.0;
                distance * (length - 2.0 * inset(length)) >= needed
            })
    }

    fn linear(axis: &Axis, low: f64, high: f64, reach: Reach, step: f64) -> Self {
        // Division leaves 0.3 / 0.1 just under 3.
        const SLACK: f64 = 1e-9;
        let (first, last) = match reach {
            Reach::Tight => ((low / step - SLACK).ceil(), (high / step + SLACK).floor()),
            _ => ((low / step + SLACK).floor(), (high / step - SLACK).ceil()),
        };
        let values = (first as i64..=last as i64).map(|count| count as f64 * step);
        Self {
            start: low.min(first * step),
            end: high.max(last * step),
            is_log: false,
            zero_room: 0.0,
            ticks: values
                .map(|value| (value, tick_label(axis, value)))
                .collect(),
        }
    }

    fn log(axis: &Axis, low: f64, high: f64, reach: Reach, most_ticks: usize) -> Self {
        let is_narrow = high / low < 100.0 && most_ticks >= 5;
        let digits: &[u8] = if is_narrow { &[1, 2, 5] } else { &[1] };
        let mut candidates = Vec::new();
        for power in libm::log10(low).floor() as i32..=libm::log10(high).ceil() as i32 {
            for &digit in digits {
                candidates.push(LogTick {
                    value: scientific(digit, power),
                    digit,
                    power,
                });
            }
        }
        let values = candidates.iter().map(|tick| tick.value);
        let mut start = low;
        let mut end = high;
        if axis.range.is_none() {
            start = values.clone().rfind(|tick| *tick <= low).unwrap_or(low);
            if reach != Reach::Tight || is_narrow {
                end = values.clone().find(|tick| *tick >= high).unwrap_or(high);
            }
        }
        candidates.retain(|tick| (start..=end).contains(&tick.value));

        let least_plain = if axis.is_share() { 1e-6 } else { 1e-3 };
        let stride = candidates.len().div_ceil(most_ticks + 1).max(1);
        let mut ticks = Vec::new();
        // Counting from the top keeps the tick of a round cutoff.
        for tick in candidates.iter().rev().step_by(stride) {
            let label = if start >= least_plain && end < 1e6 {
                tick_label(axis, tick.value)
            } else if tick.digit == 1 {
                number::power_of_ten(tick.power)
            } else {
                format!("{}×{}", tick.digit, number::power_of_ten(tick.power))
            };
            ticks.push((tick.value, label));
        }
        ticks.reverse();
        // A range with too few round values gets the ticks of a linear scale.
        if ticks.len() < 2 && start < end {
            let step = tick_step(end - start, most_ticks.min(4));
            ticks = Self::linear(axis, start, end, Reach::Tight, step).ticks;
            ticks.retain(|(value, _)| *value > 0.0);
        }
        Self {
            start,
            end,
            is_log: true,
            zero_room: 0.0,
            ticks,
        }
    }

    /// Names read downwards, so this scale runs backwards.
    fn named(names: &[String], most_ticks: usize) -> Self {
        let stride = names.len().div_ceil(most_ticks).max(1);
        let shown = names.iter().enumerate().step_by(stride);
        let ticks = shown.map(|(index, name)| (index as f64, escape::printable(name)));
        Self {
            start: names.len() as f64 - 0.5,
            end: -0.5,
            is_log: false,
            zero_room: 0.0,
            ticks: ticks.collect(),
        }
    }

    /// Cuts each label down to `room`.
    pub fn shorten_labels(&mut self, room: f64) {
        for (_, label) in &mut self.ticks {
            *label = TICK.shorten(label, room);
        }
    }

    /// Whether `value` lies beyond the break of a log scale.
    pub fn is_set_apart(&self, value: f64) -> bool {
        self.is_log && value == 0.0
    }

    /// The least value above the break, if the scale has one.
    pub fn above_break(&self) -> Option<f64> {
        (self.zero_room > 0.0).then_some(self.start)
    }

    /// The value of the scale that is nearest to `value`.
    pub fn nearest(&self, value: f64) -> f64 {
        if self.zero_room > 0.0 && value <= 0.0 {
            return 0.0;
        }
        value.clamp(self.start.min(self.end), self.start.max(self.end))
    }

    /// How far along the scale `value` lies: from 0 to 1, if it lies on it.
    pub fn fraction(&self, value: f64) -> f64 {
        if self.is_log && value <= 0.0 {
            return 0.0;
        }
        let transform = if self.is_log { libm::log10 } else { identity };
        let mut along = 0.5;
        if self.start != self.end {
            along = (transform(value) - transform(self.start))
                / (transform(self.end) - transform(self.start));
        }
        self.zero_room + (1.0 - self.zero_room) * along
    }

    pub fn widest_label(&self) -> f64 {
        let widths = self.ticks.iter().map(|(_, label)| TICK.width(label));
        widths.fold(0.0, f64::max)
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        // A value this far off the scale is only ever the unseen end of a line.
        const FAR: f64 = 1e4;
        let inset = fine(inset(coarse(to - from).abs())) * (to - from).signum();
        let along = self.fraction(*value).clamp(-FAR, FAR) * f64::from(to - from - 2 * inset);
        from + inset + along.round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        self.ticks.iter().map(|(value, _)| *value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.start..self.end
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(tick, _)| tick == value);
        tick.map(|(_, label)| label.clone()).unwrap_or_default()
    }
}

/// How far the ends of a scale stay from its frame, so that no marker sits on an axis.
fn inset(length: f64) -> f64 {
    (0.035 * length).clamp(5.0, 15.0)
}

/// The part of 0..1 in which shares from `low` to `high` can be told apart.
fn span_of_shares(low: f64, high: f64) -> (f64, f64) {
    if (0.85..1.0).contains(&low) && high <= 1.0 {
        (low, 1.0)
    } else if high > 0.0 && high <= 0.25 {
        (0.0, high)
    } else {
        (0.0, high.max(1.0))
    }
}

/// The smallest round step that covers `span` in `most_ticks` steps. A round step is 1, 2 or 5
/// times a power of ten.
fn tick_step(span: f64, most_ticks: usize) -> f64 {
    let least = span / most_ticks as f64;
    let power = libm::log10(least).floor() as i32;
    let mut steps = [1, 2, 5].into_iter().map(|digit| scientific(digit, power));
    steps
        .find(|step| *step >= least)
        .unwrap_or(scientific(10, power))
}

/// The float nearest to `digit` times ten to the `power`, which `powi` does not promise.
fn scientific(digit: u8, power: i32) -> f64 {
    format!("{digit}e{power}")
        .parse()
        .expect("this is a number")
}

fn tick_label(axis: &Axis, value: f64) -> String {
    if axis.is_share() {
        number::significant(100.0 * value, 9) + "%"
    } else {
        number::grouped(number::significant(value, 12))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(kind: ScaleKind, values: &[f64], reach: Reach) -> String {
        let ticks = Scale::new(&Axis::new("", kind), values, reach, 6).ticks;
        let labels: Vec<_> = ticks.into_iter().map(|(_, label)| label).collect();
        labels.join(" ")
    }

    #[test]
    fn log_scales_have_round_ticks_on_any_range() {
        let log = |values| labels(ScaleKind::Log, values, Reach::Whole);
        assert_eq!(log(&[20.0, 80.0]), "20 50 100");
        assert_eq!(log(&[1e-5, 0.01]), "10⁻⁵ 10⁻⁴ 10⁻³ 10⁻²");
        assert_eq!(log(&[25.0, 1e18]), "10³ 10⁶ 10⁹ 10¹² 10¹⁵ 10¹⁸");
        assert_eq!(log(&[0.0, f64::NAN, f64::INFINITY, 64.0]), "0 50 100");
        assert_eq!(
            labels(ScaleKind::LogShare, &[0.0, 2e-4, 0.1], Reach::Whole),
            "0 0.01% 0.1% 1% 10%"
        );
    }

    #[test]
    fn measured_scales_start_at_zero_and_counts_get_whole_ticks() {
        assert_eq!(
            labels(ScaleKind::Linear, &[2.0, 3.0], Reach::Whole),
            "0 1 2 3"
        );
        assert_eq!(
            labels(ScaleKind::Linear, &[5.0, 400.0], Reach::Tight),
            "100 200 300 400"
        );
        assert_eq!(
            labels(ScaleKind::Share, &[0.5, 0.97], Reach::Whole),
            "0% 20% 40% 60% 80% 100%"
        );
        assert_eq!(
            labels(ScaleKind::Share, &[0.991, 0.996], Reach::Whole),
            "99% 99.2% 99.4% 99.6% 99.8% 100%"
        );
    }
}
