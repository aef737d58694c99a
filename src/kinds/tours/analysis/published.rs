//! Judges whether other people's published figures agree with our runs.

use std::collections::BTreeMap;

use serde::Serialize;

use super::sweeps::Spreads;
use super::{Figures, Summary};
use crate::kinds::tours::plan::Published;
use crate::stats::{Interval, LEVEL, Rate, Spread};

/// A number that may have been published.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The failures in one sweep of the starts.
    Failures,
    /// The mean calls of the solved runs.
    MeanCalls,
    /// The share of the runs that found a tour.
    SuccessRate,
}

impl Measure {
    /// Every measure.
    pub const ALL: [Self; 3] = [Self::Failures, Self::MeanCalls, Self::SuccessRate];

    /// The value of this measure in `published`.
    pub fn published(self, published: &Published) -> Option<f64> {
        match self {
            Self::Failures => published.failures,
            Self::MeanCalls => published.mean_calls,
            Self::SuccessRate => published.success_rate,
        }
    }

    /// The value of this measure in our own `figures`.
    pub fn ours(self, figures: &Figures) -> Option<f64> {
        match self {
            Self::Failures => figures.failures_per_sweep(),
            Self::MeanCalls => figures.with_calls()?.solved.value(),
            Self::SuccessRate => figures.success_rate(),
        }
    }

    /// The numbers that would be printed as `value`: 1.25 stands for 1.245 to 1.255.
    ///
    /// Trailing zeros of a mean are taken for rounding, but at least three digits count. So
    /// 3,100,000 stands for 3,095,000 to 3,105,000.
    fn rounding_to(self, value: f64) -> Interval {
        let text = value.to_string();
        let places = match (text.split_once('.'), self) {
            (Some((_, decimals)), Self::SuccessRate) => decimals.len().max(2) as i32,
            (Some((_, decimals)), _) => decimals.len() as i32,
            (None, Self::MeanCalls) => {
                let significant = text.trim_end_matches('0').len().max(3).min(text.len());
                significant as i32 - text.len() as i32
            }
            (None, _) => return Interval::around(value, 0.0),
        };
        Interval::around(value, libm::exp10(-f64::from(places)) / 2.0)
    }
}

/// The test by which a published number is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Yardstick {
    /// The number should equal our figure, which involves no chance.
    Equality,
    /// The number should lie among the central 95% of our sweeps.
    Sweeps,
    /// The number is a rate from a sample of known size. It should differ from our rate by no more
    /// than chance allows.
    TheirSample,
    /// The size of their sample is unknown. So the number is taken as exact, and only the chance in
    /// our sample is allowed for.
    OurSample,
    /// The number cannot be judged, because we have too few sweeps that involve chance.
    None,
}

/// One published number, compared with the runs of a finished series.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// Who published it, and for which board and heuristic.
    pub published: Published,
    /// What the number measures.
    pub measure: Measure,
    /// The number.
    pub value: f64,
    /// The numbers that it may have been rounded from.
    pub unrounded: Interval,
    /// Our figure in each sweep, where there are several full sweeps.
    pub spread: Option<Spread>,
    /// The test by which it is judged.
    pub yardstick: Yardstick,
    /// Whether the runs agree with it, if that can be judged.
    pub agrees: Option<bool>,
}

/// Compares each published number with our runs, if its series is finished.
pub fn place(summary: &Summary, spreads: &BTreeMap<usize, Spreads>) -> Vec<Placement> {
    let all = &summary.plan().published;
    // Bonferroni's correction: each rate is tested on two sides, and any miss is reported.
    let rates = all
        .iter()
        .filter(|published| published.success_rate.is_some());
    let risk = LEVEL / 2.0 / rates.count() as f64;
    let mut placements = Vec::new();
    for published in all {
        let series = summary.series(published.board, published.heuristic);
        let figures = &summary.figures()[series];
        if figures.is_whole() {
            for measure in Measure::ALL {
                placements.extend(place_one(
                    published,
                    measure,
                    figures,
                    spreads.get(&series),
                    risk,
                ));
            }
        }
    }
    placements
}

fn place_one(
    published: &Published,
    measure: Measure,
    figures: &Figures,
    spreads: Option<&Spreads>,
    risk: f64,
) -> Option<Placement> {
    let value = measure.published(published)?;
    let unrounded = measure.rounding_to(value);
    let spread = spreads.and_then(|spreads| match measure {
        Measure::Failures => spreads.failures.clone(),
        Measure::MeanCalls => spreads.mean_calls.clone(),
        Measure::SuccessRate => None,
    });
    let ours = figures.rate();
    let is_rate = measure == Measure::SuccessRate;
    let rates_agree = || {
        // Of the numbers that round to the published rate, take the closest to ours.
        let theirs = Rate {
            share: ours.share.clamp(unrounded.low, unrounded.high),
            size: published.runs.map(|runs| runs as f64),
        };
        !ours.is_clearly_below(theirs, risk) && !theirs.is_clearly_below(ours, risk)
    };
    let (yardstick, agrees) = if let Some(spread) = &spread {
        let Interval { low, high } = spread.central();
        (
            Yardstick::Sweeps,
            Some(low <= unrounded.high && unrounded.low <= high),
        )
    } else if is_rate && published.runs.is_some() {
        (Yardstick::TheirSample, Some(rates_agree()))
    } else if ours.size.is_none() {
        let is_equal = measure
            .ours(figures)
            .is_some_and(|ours| unrounded.contains(ours));
        (Yardstick::Equality, Some(is_equal))
    } else if is_rate {
        (Yardstick::OurSample, Some(rates_agree()))
    } else {
        (Yardstick::None, None)
    };
    Some(Placement {
        published: published.clone(),
        measure,
        value,
        unrounded,
        spread,
        yardstick,
        agrees,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_published_number_is_as_precise_as_it_was_printed() {
        let rounds_to = |measure: Measure, ours, value| measure.rounding_to(value).contains(ours);
        assert!(rounds_to(Measure::MeanCalls, 52_386.88, 52_387.0));
        assert!(rounds_to(Measure::MeanCalls, 3_103_188.37, 3_100_000.0));
        assert!(!rounds_to(Measure::MeanCalls, 3_120_000.0, 3_100_000.0));
        assert!(!rounds_to(Measure::MeanCalls, 36.0, 37.0));
        assert!(!rounds_to(Measure::Failures, 0.2, 0.0));
        assert!(!rounds_to(Measure::SuccessRate, 0.53, 0.5));
    }
}
