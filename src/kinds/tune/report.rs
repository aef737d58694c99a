//! The tables, charts and report of a tuning experiment.

use super::analysis::{Comparison, Verdict};
use super::heat::{InstancePool, Tally};
use super::outline::boards_used;
use super::plan::TunePlan;
use super::results::{Results, Tested};
use crate::kinds::tours::sources_of;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point};
use crate::render::document::{Context, Document, NamedTable};
use crate::render::number::{counted, factor, grouped, whole};
use crate::render::report::Report;
use crate::render::sources::Source;
use crate::render::table::{Cell, Table, Tabulator, format};
use crate::render::words;

pub fn report(plan: &TunePlan, results: &Results, context: Context) -> Report {
    let mut document = Document::report(context, "There is no winner yet.");
    document.paragraph(question(plan, results));
    if let Some(winner) = &results.winner {
        document.heading("The winner");
        document.listing(winner);
        document.bullets(verdicts(plan, results));
        let title = "The winner and the baselines on the test boards";
        document.table(NamedTable::new("test", title, "", table(plan, results)));
        document.chart(test_chart(results));
    }
    document.notes_section();
    document.heading("The search");
    document.chart(progress_chart(plan, results));
    if plan.template.is_none() {
        let caption = "Only rules that reached the last heat of a race are compared. A rule is \
            listed if it did better than every shorter rule. The figures are from the boards that \
            were used to choose the rules, so they are probably too good. The rules ran on \
            different instances, so a small difference may be due to chance.";
        let title = "The best rule of each length";
        document.table(NamedTable::new(
            "lengths",
            title,
            caption,
            lengths(plan, results),
        ));
    }
    document.heading("Methods");
    methods(&mut document, plan, results, context.version);
    Report::new(table(plan, results), document)
}

fn question(plan: &TunePlan, results: &Results) -> String {
    let protocol = plan.choosing.protocol();
    let tour = protocol.goal();
    let search = match protocol.cutoff() {
        Some(cutoff) => format!("within {} of backtracking", counted(cutoff, "call")),
        None if protocol.backtracks() => "with backtracking and no cutoff".to_owned(),
        None => "without backtracking".to_owned(),
    };
    let form = match &plan.template {
        Some(template) => format!(" of the form “{}”", template.text()),
        None => String::new(),
    };
    format!(
        "Which rule{form} most often finds a {tour} for the {}, {search}? The search tried {} in {} on {}. \
         The best rule, called the winner, is then tested on {}.",
        words::listed(protocol.pieces.iter().map(|piece| piece.noun())),
        counted(results.candidates as u64, "rule"),
        counted(results.runs, "run"),
        boards_used(&plan.choosing),
        boards_used(&plan.testing),
    )
}

/// A sentence on how the winner compares with each baseline.
pub fn verdicts(plan: &TunePlan, results: &Results) -> Vec<String> {
    let Some((best, baselines)) = results.summary.split_first() else {
        return Vec::new();
    };
    let mut sentences = Vec::new();
    for (comparison, baseline) in results.comparisons.iter().zip(baselines) {
        sentences.push(verdict(comparison, best, baseline));
    }
    let instances = InstancePool::new(&plan.testing).instances();
    if instances <= plan.test_runs {
        let mut sentence = format!(
            "The test boards, starts and move orders give only {}. The test says nothing about \
             other instances.",
            counted(instances, "different instance")
        );
        if results.has_census() {
            sentence += " The figures are exact for a rule that makes no random choices. Every board has \
                 the same weight in them.";
        }
        sentences.push(sentence);
    }
    sentences
}

fn verdict(comparison: &Comparison, best: &Tested, baseline: &Tested) -> String {
    let name = format!("“{}”", comparison.baseline);
    let is_exact = best.interval.is_none() && baseline.interval.is_none();
    let calls = |fewer_or_more: &str| {
        format!(
            "The winner and {name} do not clearly differ in failures. But {}the winner makes \
             {fewer_or_more} calls. The mean is {} for the winner, and {} for {name}.",
            words::when(!is_exact, "in most blocks of runs "),
            whole(best.capped_mean_calls),
            whole(baseline.capped_mean_calls),
        )
    };
    let mut sentence = match comparison.verdict {
        Verdict::FewerFailures => format!("The winner fails less often than {name}."),
        Verdict::MoreFailures => format!("The winner fails more often than {name}."),
        Verdict::FewerCalls => calls("fewer"),
        Verdict::MoreCalls => calls("more"),
        Verdict::NoBetter => {
            format!("This test shows no clear difference between the winner and {name}.")
        }
    };
    sentence += &format!(
        " The winner failed in {} of {}, and {name} failed in {}",
        grouped(best.tally.failures),
        counted(best.tally.runs, "test run"),
        grouped(baseline.tally.failures)
    );
    if baseline.tally.runs != best.tally.runs {
        sentence += &format!(" of {}", grouped(baseline.tally.runs));
    }
    if let Some(ratio) = comparison.failure_ratio {
        sentence += &format!(". The ratio of their failure rates is {}", factor(ratio));
    }
    if let Some(ends) = comparison.interval {
        sentence += &format!(
            " (95% interval {} to {})",
            factor(ends.low),
            factor(ends.high)
        );
    }
    sentence + "."
}

/// The winner and the baselines on the test boards.
pub fn table(plan: &TunePlan, results: &Results) -> Table {
    let mut columns = Tabulator::new(&results.summary);
    columns.text("heuristic", |tested| Cell::text(&tested.heuristic));
    columns.number("runs", |tested| Cell::count(tested.tally.runs));
    columns.number("capped mean calls", |tested| {
        Cell::decimal(tested.capped_mean_calls, 0).only_if(plan.backtracks())
    });
    columns.number("failures", |tested| Cell::count(tested.tally.failures));
    columns.number("rate", |tested| Cell::share(tested.failure_rate));
    columns.number("95% interval of the rate", |tested| match tested.interval {
        None => Cell::text("exact"),
        interval => format::range(interval),
    });
    columns.finish()
}

fn lengths(plan: &TunePlan, results: &Results) -> Table {
    let mut names = vec!["length", "runs", "failures", "failure_rate"];
    if plan.backtracks() {
        names.push("capped_mean_calls");
    }
    names.push("keys");
    Table::of(&results.best_by_length).select(&names)
}

fn test_chart(results: &Results) -> Chart {
    let names = results.summary.iter().map(|tested| &tested.heuristic);
    let failures = Axis::log_share("runs that fail");
    let mut plot = Plot::new(Axis::names("heuristic", names), failures);
    let points = results.summary.iter().enumerate().map(|(index, tested)| {
        Point::new(index as f64, tested.failure_rate).within(tested.interval)
    });
    plot.add("test boards", Geometry::Points, points);
    let caption =
        "Each failure rate is drawn with its 95% interval. An exact rate has no interval.";
    Chart::new("failure", "Failures on the test boards", caption, plot)
}

fn progress_chart(plan: &TunePlan, results: &Results) -> Chart {
    let leaders = results.progress.iter();
    let never_fail = leaders
        .clone()
        .all(|(_, leader)| leader.tally.failures == 0);
    let (axis, measure): (Axis, fn(&Tally) -> f64) = if plan.backtracks() && never_fail {
        (Axis::log("capped mean calls"), Tally::capped_mean_calls)
    } else {
        (Axis::log_share("runs that fail"), Tally::failure_rate)
    };
    let mut plot = Plot::new(Axis::linear("runs made"), axis);
    let points = leaders.map(|(spent, leader)| Point::new(*spent as f64, measure(&leader.tally)));
    plot.add("leader", Geometry::Line, points);
    let caption = "Each point is the best rule at the end of one race. Its value comes from the \
        rule's runs in all races, including later races.";
    Chart::new("progress", "The progress of the search", caption, plot)
}

/// The paragraph on how the winner is chosen.
fn how_chosen(plan: &TunePlan) -> String {
    let tie_break = if plan.backtracks() {
        "fewer calls"
    } else {
        "longer walks"
    };
    let mut text = format!(
        "The method is iterated racing, as in the program irace. Each race has several rounds, \
         called heats. In a heat, all rules run on the same new instances, and the best third go \
         on to the next heat. Fewer failures are better. In a tie, {tie_break} are better. "
    );
    if plan.template.is_some() {
        return text
            + "New rules take random values from the parameters' ranges. As the search goes on, \
                the values are picked closer to those of the best rules.";
    }
    text += "The search begins with the baselines and Warnsdorff's rule. It makes new rules by \
        changing and combining the best rules so far. A rule's score is based on its failures, \
        and a lower score is better. A rule's length counts its numbers, variables and \
        operations. Each of these adds 0.5% to the score. In the middle of a walk, a rule should \
        begin with the same keys as a baseline. Otherwise its score is multiplied by 1.5.";
    if !plan.backtracks() {
        text += " Every 40 squares that a rule's walks miss count as one more failure.";
    }
    text
}

fn methods(document: &mut Document, plan: &TunePlan, results: &Results, version: &str) {
    if plan.template.is_none() {
        document.cite([Source::Warnsdorff]);
    }
    document.cite(sources_of(&plan.testing));
    document.cite([
        Source::LopezIbanez,
        Source::Wilson,
        Source::ClopperPearson,
        Source::DonnerZou,
    ]);
    document.led_paragraph("Choosing.", how_chosen(plan));
    let census = words::when(
        results.has_census(),
        " But there are few different instances, so a rule that makes no random choices is judged \
         by one run on each of them.",
    );
    document.led_paragraph(
        "Testing.",
        format!(
            "An instance is a board with a start and a move order. Each of these is drawn \
             uniformly from those that the experiment allows, so an instance may be drawn twice. \
             The winner and each baseline run on the same {} of the test boards.{census} A \
             failure rate has a Wilson interval. The interval of a ratio combines Clopper–Pearson \
             bounds by Donner and Zou's method. A difference in failures is clear if that \
             interval does not contain 1. There is no correction for comparing with several \
             baselines.",
            counted(plan.test_runs, "instance"),
        ),
    );
    let repeating = words::repeating(version, plan.choosing.protocol().seed)
        + " candidates.csv lists every rule that was tried. Once there is a winner, best.txt \
            holds it as a rule file.";
    document.led_paragraph("Repeating it.", repeating);
}
