//! The charts that suit an experiment. Each is there only if it has something to show.

mod boards;
mod maps;
mod sweeps;

use super::lengths;
use super::subject::{MOST_HEURISTICS, Subject, shown_heuristics};
use crate::kinds::tours::analysis::{Figures, Measure, Study};
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point, ScaleKind, Series};

/// A share of failures below this needs a log scale.
const RARE: f64 = 0.05;

/// The chart that shows the result best, and all others.
pub fn all(study: &Study) -> (Option<Chart>, Vec<Chart>) {
    let subject = Subject::new(study.summary);
    let charts = Charts {
        study,
        subject,
        heuristics: shown_heuristics(study),
    };
    let mut failure = charts.failure();
    if let Some(failure) = &mut failure {
        failure.is_optional = !charts.has_rare_failures();
    }
    let mut all = vec![failure, charts.success()];
    match subject.cutoff() {
        Some(cutoff) => all.extend([
            charts.calls(cutoff),
            charts.ranking(),
            charts.budget(cutoff),
            charts.starts(),
        ]),
        None => all.extend([
            charts.ranking(),
            charts.visited(),
            lengths::chart(study),
            charts.unvisited(),
            charts.starts(),
            charts.ends(),
            charts.missed(),
        ]),
    }
    all.push(charts.orders());
    all.extend([Measure::Failures, Measure::MeanCalls].map(|measure| charts.spread(measure)));
    let mut all: Vec<Chart> = all.into_iter().flatten().collect();
    if subject.protocol.heuristics.len() > MOST_HEURISTICS {
        let note = format!(" Only {MOST_HEURISTICS} of the heuristics are shown, the best ranked.");
        all.iter_mut().for_each(|chart| chart.caption += &note);
    }
    let has_failures = study.ranking.iter().any(|own| own.failures.count > 0);
    let seldom_failing = study.ranking.iter().filter(|own| own.failures.share < RARE);
    let are_most_rare = 2 * seldom_failing.count() >= study.ranking.len();
    let leads = |chart: &Chart| match chart.name.as_str() {
        _ if chart.is_optional || !chart.is_worth_drawing() => false,
        "failure" => are_most_rare,
        "success" => has_failures,
        name => name == "calls",
    };
    let leading = all.iter().position(leads).map(|index| all.remove(index));
    (leading, all)
}

struct Charts<'a> {
    study: &'a Study<'a>,
    subject: Subject<'a>,
    heuristics: Vec<usize>,
}

impl Charts<'_> {
    /// Whether some heuristic fails, but so seldom that a scale from 0% to 100% would not show it.
    /// With one run to a board it would, as a dot at 0%.
    fn has_rare_failures(&self) -> bool {
        let boards = self.subject.summary.pooled_boards().count() as u64;
        let mut all = self.study.ranking.iter().map(|own| own.failures);
        all.any(|own| own.count > 0 && own.share < RARE && own.runs > boards)
    }

    /// A few heuristics, or a single board, are compared well enough by the chart of success.
    fn ranking(&self) -> Option<Chart> {
        let ranking = &self.study.ranking[..self.study.ranking.len().min(MOST_HEURISTICS)];
        if ranking.len() <= 3 || self.subject.protocol.boards.len() == 1 {
            return None;
        }
        let names = ranking
            .iter()
            .map(|standing| self.subject.name(standing.heuristic).to_owned());
        let mut plot = Plot::new(
            Axis::new("heuristic", ScaleKind::Names(names.collect())),
            Axis::share("runs solved"),
        );
        let points = ranking.iter().zip(0..).map(|(standing, row)| {
            Point::new(f64::from(row), standing.success_rate).within(standing.interval)
        });
        plot.series
            .push(Series::new("all boards", Geometry::Points, points));
        let caption = format!(
            "The share of the runs solved on all boards together, best first.{}",
            self.certainty()
        );
        Some(Chart::new("ranking", "Ranking", &caption, plot))
    }

    fn budget(&self, cutoff: u64) -> Option<Chart> {
        let plot = self.curves(Axis::log("budget of calls"), Axis::share("runs solved"))?;
        let mut caption = format!(
            "The share of the runs{} that found a tour within a budget of calls.",
            self.pooling()
        );
        if self.reached(cutoff).is_some() {
            caption += " The curves stop at the cutoff, beyond which nothing is known.";
        }
        Some(Chart::new(
            "budget",
            "Success within a budget",
            &caption,
            plot,
        ))
    }

    fn unvisited(&self) -> Option<Chart> {
        let plot = self.curves(
            Axis::log("squares left unvisited"),
            Axis::share("failed walks"),
        )?;
        let caption = format!(
            "The share of the failed walks{} that left at most so many squares unvisited.",
            self.pooling()
        );
        Some(Chart::new(
            "unvisited",
            "What the failed walks missed",
            &caption,
            plot,
        ))
    }

    fn curves(&self, x: Axis, y: Axis) -> Option<Plot> {
        let (curves, mut plot) = (&self.study.curves, Plot::new(x, y));
        // A heuristic with no curve keeps its place, and so the others keep their colours.
        for &heuristic in &self.heuristics {
            let shares = curves
                .limits
                .iter()
                .zip(curves.shares[heuristic].iter().flatten());
            let points = shares.map(|(limit, share)| Point::new(*limit as f64, *share));
            plot.series.push(Series::new(
                self.subject.name(heuristic),
                Geometry::Steps,
                points,
            ));
        }
        drawable(plot)
    }

    /// The cutoff, if any run was cut off.
    fn reached(&self, cutoff: u64) -> Option<u64> {
        self.subject
            .summary
            .figures()
            .iter()
            .any(Figures::has_cutoffs)
            .then_some(cutoff)
    }

    fn certainty(&self) -> &'static str {
        match self.subject.has_chance() {
            true => " Where there is chance, a bar or band is the 95% interval.",
            false => " No run involves chance, so the shares are exact.",
        }
    }

    fn pooling(&self) -> &'static str {
        if self.subject.protocol.boards.len() > 1 {
            " on all boards together"
        } else {
            ""
        }
    }
}

fn drawable(plot: Plot) -> Option<Plot> {
    let mut points = plot.series.iter().flat_map(|series| &series.points);
    points.any(|point| point.y.is_some()).then_some(plot)
}
