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
        let caption = "Each rule that lasted through a race and did better than every shorter one, on the boards \
                       that choose. These figures helped to pick the rules, and so flatter them. The rules \
                       met different instances, so a small difference may be chance.";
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
         Only its winner is then tested, on {}.",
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
            "The test boards, starts and move orders make only {}, and the test says nothing of any others.",
            counted(instances, "different instance")
        );
        if results.has_census() {
            sentence +=
                " A rule without chance has exact figures, in which each board counts alike.";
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
            "Failures do not tell the winner from {name}, but {}it makes {fewer_or_more} calls; its mean is {} against {}.",
            words::when(!is_exact, "in most blocks of runs "),
            whole(best.capped_mean_calls),
            whole(baseline.capped_mean_calls),
        )
    };
    let mut sentence = match comparison.verdict {
        Verdict::FewerFailures => format!("The winner fails less often than {name}."),
        Verdict::MoreFailures => format!("The winner is worse than {name}."),
        Verdict::FewerCalls => calls("fewer"),
        Verdict::MoreCalls => calls("more"),
        Verdict::NoBetter => {
            format!("The winner is no better than {name}, as far as this test can tell.")
        }
    };
    sentence += &format!(
        " It failed in {} of {}, against {}",
        grouped(best.tally.failures),
        counted(best.tally.runs, "test run"),
        grouped(baseline.tally.failures)
    );
    if baseline.tally.runs != best.tally.runs {
        sentence += &format!(" of {}", grouped(baseline.tally.runs));
    }
    if let Some(ratio) = comparison.failure_ratio {
        sentence += &format!(": {} times as often", factor(ratio));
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
    let caption = "A rate has its 95% interval, unless it is exact.";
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
    let caption = "The leader at the end of each race, over all its runs on the boards that choose, later ones included.";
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
        "The search is by iterated racing, as in irace. In each heat the candidates run on the same fresh \
         instances, and the best third go on. Fewer failures are better, and then {tie_break}. "
    );
    if plan.template.is_some() {
        return text
            + "Newcomers are drawn from the parameters' ranges, ever nearer to the best so far.";
    }
    text += "Newcomers are mutations and crosses of the best so far, beginning with the baselines and Warnsdorff's \
             rule. A rule's length is its count of numbers, variables and operations, and each costs it half a per cent.";
    if !plan.backtracks() {
        text += " A walk that is stuck early counts for more than one failure.";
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
        " Those would repeat themselves, so a rule without chance is judged by one run on each different instance.",
    );
    document.led_paragraph(
        "Testing.",
        format!(
            "An instance is a board and a start, each drawn uniformly, so one may be drawn twice. The winner and \
             each baseline run on the same {} of the test boards.{census} A rate's interval is Wilson's. A ratio's \
             combines Clopper and Pearson's bounds by Donner and Zou's method, and a difference in failures is claimed \
             where it leaves out 1, for each baseline by itself.",
            counted(plan.test_runs, "instance"),
        ),
    );
    let repeating = words::repeating(version, plan.choosing.protocol().seed)
        + " best.txt is the winner as a rule file, and candidates.csv lists \
           every rule that was tried.";
    document.led_paragraph("Repeating it.", repeating);
}
