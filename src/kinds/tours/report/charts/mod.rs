//! Lists the charts that suit an experiment, and draws those that pool all boards together.

mod boards;
mod maps;
mod sweeps;
mod tails;

use super::lengths;
use super::subject::{MOST_HEURISTICS, Subject};
use super::vary::{Measured, varied_charts};
use crate::kinds::tours::analysis::{Claim, Failures, Figures, Measure};
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point};
use crate::render::words::when;

/// A share of failures below this needs a log scale.
const RARE: f64 = 0.05;

/// The charts in their usual order. An entry gives `None` if it does not suit the experiment.
const CHARTS: &[fn(Subject) -> Option<Chart>] = &[
    |subject| Some(sweeps::spread(subject, Measure::MeanCalls)),
    |subject| Some(sweeps::spread(subject, Measure::Failures)),
    sweeps::orders,
    |subject| Some(boards::seconds(subject)),
    |subject| subject.backtracks().then(|| boards::calls(subject)),
    |subject| subject.backtracks().then(|| budget(subject)),
    lengths::chart,
    |subject| (!subject.backtracks()).then(|| unvisited(subject)),
    boards::visited,
    maps::ends,
    maps::missed,
    |subject| Some(boards::failure(subject)),
    |subject| Some(boards::success(subject)),
    ranking,
    maps::starts,
];

/// Every chart that has something to show. The first shows the result best, and the second explains
/// it best. Optional charts come last.
pub fn all(subject: Subject) -> Vec<Chart> {
    let mut charts = Vec::from_iter(CHARTS.iter().filter_map(|chart| chart(subject)));
    charts.extend(tails::survival(subject));
    charts.extend(varied(subject));
    charts.retain(Chart::is_worth_drawing);
    let leading = leading(subject);
    charts.sort_by_key(|chart| {
        let place = leading.iter().position(|name| *name == chart.name);
        (chart.is_optional, place.unwrap_or(leading.len()))
    });
    if subject.protocol.heuristics.len() > MOST_HEURISTICS {
        for chart in &mut charts {
            if !chart.name.starts_with("vary") {
                chart.caption +=
                    &format!(" Only the {MOST_HEURISTICS} best ranked heuristics are shown.");
            }
        }
    }
    charts
}

/// The names of the charts that matter most for these results, and so go before the usual order.
fn leading(subject: Subject) -> Vec<&'static str> {
    if subject.has_programs() {
        return vec!["success", "seconds"];
    }
    let mut names = vec!["vary", "spread-calls", "spread-failures", "orders"];
    let findings = &subject.results.findings;
    if findings
        .iter()
        .any(|finding| matches!(finding.claim, Claim::StartMatters { .. }))
    {
        names.push("starts");
    }
    let ranking = &subject.results.ranking;
    let seldom_failing = ranking.iter().filter(|place| place.failures.share < RARE);
    if 2 * seldom_failing.count() >= ranking.len() {
        names.push("failure");
    }
    if ranking.iter().any(|place| place.failures.count > 0) {
        names.push("success");
    }
    names
}

/// The ranking as a chart. With few heuristics or a single board, the chart of success is enough.
fn ranking(subject: Subject) -> Option<Chart> {
    let ranking = subject.results.ranking.iter().take(MOST_HEURISTICS);
    if ranking.len() <= 3 || subject.board_count() == 1 {
        return None;
    }
    let names = ranking.clone().map(|place| &place.heuristic);
    let mut plot = Plot::new(Axis::names("heuristic", names), Axis::share("runs solved"));
    let points = ranking
        .enumerate()
        .map(|(row, place)| Point::new(row as f64, place.success_rate).within(place.interval));
    plot.add("all boards", Geometry::Points, points);
    let caption = format!(
        "The share of the runs solved{}, best first.{}",
        pooling(subject),
        certainty(subject)
    );
    Some(Chart::new("ranking", "Ranking", &caption, plot).optional(!subject.summary.can_fail()))
}

/// The mean calls, or the failures of greedy walks, against each parameter under `[vary]`.
fn varied(subject: Subject) -> Vec<Chart> {
    let mut results = Vec::new();
    for heuristic in subject.all_heuristics() {
        results.extend(on_its_boards(subject, heuristic));
    }
    let pooling = when(subject.board_count() > 1, ", on their boards together");
    let (axis, caption) = if subject.backtracks() {
        let capped = when(
            subject.summary.has_cutoffs(),
            " A run that is cut off counts with the calls that it made.",
        );
        let caption = format!("The mean calls of the runs{pooling}.{capped}");
        (calls_axis(subject), caption)
    } else {
        let caption = format!(
            "The share of the walks that fail{pooling}.{}",
            certainty(subject)
        );
        (Axis::log_share("walks that fail"), caption)
    };
    varied_charts(subject.protocol, &results, &axis, &caption)
}

/// The result of `heuristic` on all the finished boards that it runs on. Each start counts once.
fn on_its_boards(subject: Subject, heuristic: usize) -> Option<Measured> {
    let mut finished = Vec::new();
    let mut calls = 0.0;
    let mut starts = 0.0;
    for board in 0..subject.board_count() {
        let figures = subject.summary.of(board, heuristic);
        if figures.is_whole() && subject.summary.on_board(board).all(Figures::is_finished) {
            finished.push(figures);
            calls += figures.starts() as f64 * figures.capped().value()?;
            starts += figures.starts() as f64;
        }
    }
    let failures = Failures::of(finished)?;
    let is_limited = subject
        .protocol
        .left_out
        .iter()
        .any(|&(_, limited)| limited == heuristic);
    Some(Measured {
        heuristic,
        board: is_limited.then(|| subject.boards_of(heuristic)),
        value: Some(if subject.backtracks() {
            calls / starts
        } else {
            failures.share
        }),
        interval: failures.interval.filter(|_| !subject.backtracks()),
    })
}

fn budget(subject: Subject) -> Chart {
    let plot = curves(
        subject,
        Axis::log("budget of calls"),
        Axis::share("runs solved"),
    );
    let end = " The curves stop at the cutoff, because no run went further.";
    let caption = format!(
        "The share of the runs{} that found a tour within a budget of calls.{}{}",
        pooling(subject),
        when(subject.summary.has_cutoffs(), end),
        subject.claims()
    );
    Chart::new("budget", "Success within a budget", &caption, plot)
}

fn unvisited(subject: Subject) -> Chart {
    let plot = curves(
        subject,
        Axis::log("squares left unvisited"),
        Axis::share("failed walks"),
    );
    let caption = format!(
        "The share of the failed walks{} that left at most a given number of squares unvisited.",
        pooling(subject)
    );
    Chart::new("unvisited", "What the failed walks missed", &caption, plot)
}

fn curves(subject: Subject, x: Axis, y: Axis) -> Plot {
    let curves = &subject.details.curves;
    let mut plot = Plot::new(x, y);
    // A heuristic with no curve gets an empty series, so that the others keep their colours.
    for heuristic in subject.shown_heuristics() {
        let shares = curves.shares[heuristic].iter().flatten();
        let points = curves
            .limits
            .iter()
            .zip(shares)
            .map(|(limit, share)| Point::new(*limit as f64, *share));
        plot.add(subject.name(heuristic), Geometry::Steps, points);
    }
    plot
}

fn calls_axis(subject: Subject) -> Axis {
    Axis::log(&format!("{} of calls", subject.mean()))
}

/// A sentence for a caption, which says whether the shares are exact.
fn certainty(subject: Subject) -> &'static str {
    if subject.has_chance() {
        return " Where there is chance, a bar or band is the 95% interval.";
    }
    when(
        !subject.has_programs(),
        " The shares are exact. They are not estimates from a sample.",
    )
}

/// A phrase for a caption, which says what boards are pooled.
fn pooling(subject: Subject) -> &'static str {
    if subject.has_gaps() {
        return " on the shared boards together";
    }
    when(subject.board_count() > 1, " on all boards together")
}
