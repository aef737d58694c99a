//! A scale fitted to some values: its ends, its ticks and their labels.
//!
//! Plotters' own log axes print rounding noise and can have no ticks at all, so it is given these.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::ScaleKind;
use super::surface::{TICK, coarse, fine};
use crate::render::{escape, number};

/// The most room that a name gets beside an axis.
const NAME_ROOM: f64 = 150.0;

/// How far a scale reaches beyond its values.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Not at all.
    Tight,
    /// To the next tick.
    Round,
    /// To the next tick, from zero, and over all of 0..1 for shares.
    Whole,
}

#[derive(Clone, Debug)]
pub struct Scale {
    start: f64,
    end: f64,
    is_log: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    /// A scale for `values` with at most about `most` ticks.
    pub fn new(kind: &ScaleKind, values: &[f64], reach: Reach, most: usize) -> Self {
        let drawn = values
            .iter()
            .copied()
            .filter(|value| can_place(*kind == ScaleKind::Log, *value));
        let low = drawn.clone().reduce(f64::min).unwrap_or(1.0);
        let high = drawn.clone().reduce(f64::max).unwrap_or(1.0);
        let most = most.max(2);
        match kind {
            ScaleKind::Names(names) => Self::named(names, most),
            ScaleKind::Log => Self::log(low, high, reach, most),
            ScaleKind::Share => {
                let whole = reach == Reach::Whole || low == high;
                let (low, high) = if whole { (0.0, 1.0) } else { (low, high) };
                let label = |share: f64| number::significant(100.0 * share, 9) + "%";
                Self::linear(low, high, Reach::Round, tick_step(high - low, most), label)
            }
            ScaleKind::Linear => {
                let low = if reach == Reach::Whole {
                    low.min(0.0)
                } else {
                    low
                };
                let step = tick_step(if low < high { high - low } else { 1.0 }, most);
                let are_whole = drawn.into_iter().all(|value| value.fract() == 0.0);
                let step = if are_whole { step.max(1.0) } else { step };
                Self::linear(low, high, reach, step, plain)
            }
        }
    }

    /// A scale for `values` whose labels stand side by side within `length`.
    pub fn across(kind: &ScaleKind, values: &[f64], reach: Reach, length: f64) -> Self {
        let is_clear = |scale: &Self| {
            scale.ticks.windows(2).all(|pair| {
                let apart = scale.fraction(pair[1].0) - scale.fraction(pair[0].0);
                let needed = (TICK.width(&pair[0].1) + TICK.width(&pair[1].1)) / 2.0 + 8.0;
                apart * (length - 2.0 * inset(length)) >= needed
            })
        };
        let mut scales = (2..=10)
            .rev()
            .map(|most| Self::new(kind, values, reach, most));
        scales.find(is_clear).unwrap_or_else(|| {
            let mut sparsest = Self::new(kind, values, reach, 2);
            sparsest.ticks.truncate(1);
            sparsest
        })
    }

    fn linear(low: f64, high: f64, reach: Reach, step: f64, label: impl Fn(f64) -> String) -> Self {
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
            ticks: values.map(|value| (value, label(value))).collect(),
        }
    }

    fn log(low: f64, high: f64, reach: Reach, most: usize) -> Self {
        let decades = libm::log10(low).floor() as i32..=libm::log10(high).ceil() as i32;
        let is_narrow = high / low < 100.0 && most >= 5;
        let digits: &[u8] = if is_narrow { &[1, 2, 5] } else { &[1] };
        let round = decades.flat_map(|power| {
            digits
                .iter()
                .map(move |d| (scientific(*d, power), *d, power))
        });
        let round: Vec<_> = round.collect();
        let below = round
            .iter()
            .rfind(|tick| tick.0 <= low)
            .map_or(low, |tick| tick.0);
        let above = round
            .iter()
            .find(|tick| tick.0 >= high)
            .map_or(high, |tick| tick.0);
        let end = if reach == Reach::Tight && !is_narrow {
            high
        } else {
            above
        };
        let inside: Vec<_> = round
            .iter()
            .filter(|tick| (below..=end).contains(&tick.0))
            .collect();
        let label = |&&(value, digit, power): &&(f64, u8, i32)| match digit {
            _ if below >= 1e-3 && end < 1e6 => (value, plain(value)),
            1 => (value, number::power_of_ten(power)),
            _ => (value, format!("{digit}×{}", number::power_of_ten(power))),
        };
        let stride = inside.len().div_ceil(most + 1).max(1);
        // Counting from the top keeps the tick of a round cutoff.
        let mut ticks: Vec<_> = inside.iter().rev().step_by(stride).map(label).collect();
        ticks.reverse();
        Self {
            start: below,
            end,
            is_log: true,
            ticks,
        }
    }

    /// Names read downwards, so this scale runs backwards.
    fn named(names: &[String], most: usize) -> Self {
        let label = |name: &String| escape::printable(&TICK.shorten(name, NAME_ROOM));
        let shown = names
            .iter()
            .enumerate()
            .step_by(names.len().div_ceil(most).max(1));
        Self {
            start: names.len() as f64 - 0.5,
            end: -0.5,
            is_log: false,
            ticks: shown
                .map(|(index, name)| (index as f64, label(name)))
                .collect(),
        }
    }

    pub fn can_place(&self, value: f64) -> bool {
        can_place(self.is_log, value)
    }

    /// How far along the scale `value` lies, from 0 to 1.
    pub fn fraction(&self, value: f64) -> f64 {
        let even = |value: f64| {
            if self.is_log {
                libm::log10(value.max(self.start))
            } else {
                value
            }
        };
        match self.start == self.end {
            true => 0.5,
            false => (even(value) - even(self.start)) / (even(self.end) - even(self.start)),
        }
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
        let inset = fine(inset(coarse(to - from).abs())) * (to - from).signum();
        let along = self.fraction(*value).clamp(0.0, 1.0) * f64::from(to - from - 2 * inset);
        from + inset + along.round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        match hint.weight().allow_light_points() {
            true => Vec::new(),
            false => self.ticks.iter().map(|(value, _)| *value).collect(),
        }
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

fn can_place(is_log: bool, value: f64) -> bool {
    value.is_finite() && (value > 0.0 || !is_log)
}

/// The least of 1, 2 and 5 times a power of ten that crosses `span` in `most` steps.
fn tick_step(span: f64, most: usize) -> f64 {
    let least = span / most as f64;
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

fn plain(value: f64) -> String {
    number::grouped(number::significant(value, 12))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(kind: ScaleKind, values: &[f64], reach: Reach) -> String {
        let ticks = Scale::new(&kind, values, reach, 6).ticks;
        let labels: Vec<_> = ticks.into_iter().map(|(_, label)| label).collect();
        labels.join(" ")
    }

    #[test]
    fn log_scales_have_round_ticks_on_any_range() {
        let log = |values| labels(ScaleKind::Log, values, Reach::Whole);
        assert_eq!(log(&[20.0, 80.0]), "20 50 100");
        assert_eq!(log(&[1e-5, 0.01]), "10⁻⁵ 10⁻⁴ 10⁻³ 10⁻²");
        assert_eq!(log(&[25.0, 1e18]), "10³ 10⁶ 10⁹ 10¹² 10¹⁵ 10¹⁸");
        assert_eq!(log(&[0.0, f64::NAN, f64::INFINITY, 64.0]), "50 100");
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
            labels(ScaleKind::Share, &[0.97], Reach::Whole),
            "0% 20% 40% 60% 80% 100%"
        );
    }
}
