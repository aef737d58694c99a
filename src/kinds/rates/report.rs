//! The table and the report of a rate experiment.

use super::analysis::Decline;
use super::charts::{self, published, sources};
use super::evidence::RISK;
use super::method::{LEAST_POPULATIONS, Method};
use super::plan::RatePlan;
use super::results::{Ending, Results, Row};
use super::side::Side;
use super::stopping::LEAST_TRUSTED_RATE;
use crate::input::setting::distinct;
use crate::kinds::tours::plan::{Orders, Protocol};
use crate::kinds::tours::{sources_of, starts_in_words};
use crate::render::document::{Context, Document, NamedTable};
use crate::render::number::{grouped, significant};
use crate::render::report::Report;
use crate::render::sources::Source;
use crate::render::table::{Cell, Table, Tabulator};
use crate::render::words;
use crate::stats::Interval;

/// The most heuristics that the findings describe, and the most boards that a sentence names.
const MOST_NAMED: usize = 4;

pub fn report(plan: &RatePlan, results: &Results, context: Context) -> Report {
    let scope = "Only the rates that are already precise are given. The total number of runs may still grow.";
    let mut document = Document::report(context, scope);
    if let Some(warning) = results.warning {
        document.led_paragraph("Do not rely on these figures.", warning);
    }
    document.paragraph(question(plan, results));
    document.heading("Findings");
    document.bullets(findings(plan, results));
    let mut charts = charts::all(plan, results).into_iter();
    if let Some(first) = charts.next() {
        document.chart(first);
    }
    for chart in charts {
        document.attach_chart(chart);
    }
    document.notes_section();
    document.heading("Details");
    let verb = Side::of_all(results).verb();
    let title = format!("The share of the walks that {verb}");
    document.table(NamedTable::new("rates", &title, "", table(plan, results)));
    document.heading("Methods");
    methods(&mut document, plan, results);
    document.led_paragraph(
        "Repeating it.",
        words::repeating(context.version, plan.walks.protocol().seed),
    );
    Report::new(table(plan, results), document)
}

/// The opening paragraph, which says what the experiment measures.
fn question(plan: &RatePlan, results: &Results) -> String {
    let protocol = plan.walks.protocol();
    // Revision 1, which has the warning, took the precision as a share of the success rate.
    let base = if results.warning.is_some() {
        "the success rate"
    } else {
        "the success rate or the failure rate, whichever is smaller"
    };
    format!(
        "How often does the {} find a {} with no backtracking? Walks start on {}.{} A rate is \
         precise when half the width of its 95% interval is at most {}% of {base}.",
        words::listed(protocol.pieces.iter().map(|piece| piece.noun())),
        protocol.goal(),
        starts_in_words(protocol),
        move_orders(protocol),
        significant(100.0 * plan.precision, 3),
    )
}

/// A sentence on the move orders, unless every heuristic leaves its ties to chance.
fn move_orders(protocol: &Protocol) -> String {
    let mut heuristics = protocol.heuristics.iter();
    if heuristics.all(|named| named.heuristic.shuffles_ties()) {
        return String::new();
    }
    let order = match protocol.listed_orders().as_deref() {
        Some([only]) => format!("the move order {only}"),
        Some(_) if protocol.orders == Orders::Clockwise => "the clockwise move order".to_owned(),
        Some(orders) => format!("one of {} move orders, drawn for each walk", orders.len()),
        None => "a random move order, drawn for each walk".to_owned(),
    };
    format!(" Ties that the keys leave are settled by {order}.")
}

/// A row for each board and heuristic, and any published rate beside it.
pub fn table(plan: &RatePlan, results: &Results) -> Table {
    let rows = Vec::from_iter(results.summary.iter().zip(plan.walks.sweeps()));
    let mut columns = Tabulator::new(&rows);
    columns.text("board", |(row, _)| Cell::text(&row.board));
    columns.text("heuristic", |(row, _)| Cell::text(&row.heuristic));
    let side = Side::of_all(results);
    columns.number(&format!("{} rate", side.name()), |(row, _)| {
        match row.ending {
            Ending::Precise | Ending::Impossible => Cell::maybe(side.rate(row), rate_cell),
            Ending::Limit => Cell::text("limit reached"),
            Ending::Unfinished => Cell::text("unfinished"),
        }
    });
    columns.number("95% interval", |(row, _)| {
        Cell::maybe(side.interval(row).map(percentage_range), Cell::text)
            .only_if(row.ending != Ending::Impossible)
    });
    columns.number("moves", |(row, _)| Cell::count(row.moves));
    columns.number("published", |(_, sweep)| {
        Cell::maybe(published(plan, sweep, side), |rate| rate_cell(rate).aside())
    });
    columns.text("method", |(row, _)| {
        Cell::maybe(row.method.map(Method::name), Cell::text)
    });
    let mut table = columns.finish();
    if rows
        .iter()
        .any(|(_, sweep)| published(plan, sweep, side).is_some())
    {
        table
            .notes
            .push(format!("Published rates are from {}.", sources(plan)));
    }
    table
}

fn rate_cell(rate: f64) -> Cell {
    Cell::number(format!("{rate:.6e}"), percentage(rate))
}

/// Writes a rate as `35.2%`, `0.00057%` or `5.7e-9%`. It is always a percentage, so that a column
/// has one unit.
fn percentage(rate: f64) -> String {
    if rate > 0.0 && rate < 1e-8 {
        return format!("{:.1e}%", 100.0 * rate);
    }
    if rate < 1e-4 {
        return significant(100.0 * rate, 2) + "%";
    }
    // Near 100%, two more digits follow the leading nines, as in 99.9973%.
    let nines = (1..15)
        .take_while(|&nines| rate < 1.0 && 1.0 - rate <= libm::pow(0.1, f64::from(nines)))
        .count();
    significant(100.0 * rate, (nines + 2).max(3)) + "%"
}

fn percentage_range(ends: Interval) -> String {
    format!("{} to {}", percentage(ends.low), percentage(ends.high))
}

/// A bullet for each of the best heuristics, and one for the boards that have no tour.
fn findings(plan: &RatePlan, results: &Results) -> Vec<String> {
    let mut findings = Vec::new();
    let mut names = Vec::from_iter(
        plan.walks
            .protocol()
            .heuristics
            .iter()
            .map(|named| &named.name),
    );
    if names.len() > MOST_NAMED {
        names.sort_by(|a, b| {
            sum_of_lower_bounds(results, b).total_cmp(&sum_of_lower_bounds(results, a))
        });
        findings.push(format!(
            "The {MOST_NAMED} heuristics below have the highest lower bounds on their success \
             rates, summed over the boards. The table has all {}.",
            names.len()
        ));
    }
    for name in names.iter().take(MOST_NAMED) {
        findings.push(finding(results, name));
    }
    let impossible = results
        .summary
        .iter()
        .filter(|row| row.ending == Ending::Impossible);
    let boards = distinct(impossible.map(|row| &row.board).collect());
    if !boards.is_empty() {
        let boards = words::listed_briefly(boards, MOST_NAMED);
        findings.push(format!(
            "On {boards}, no such tour begins where the walks start. The success rate there is \
             exactly 0."
        ));
    }
    findings.retain(|finding| !finding.is_empty());
    findings
}

/// Adds up the lower bounds on the success rate of `heuristic`, over all boards.
fn sum_of_lower_bounds(results: &Results, heuristic: &str) -> f64 {
    let rows = results
        .summary
        .iter()
        .filter(|row| row.heuristic == heuristic);
    rows.filter_map(|row| Some(row.interval?.low)).sum()
}

/// Gives the rate of `heuristic` on its largest board, its declines, and the rows that reached a
/// limit.
fn finding(results: &Results, heuristic: &str) -> String {
    let rows = results
        .summary
        .iter()
        .filter(|row| row.heuristic == heuristic);
    let precise = rows.clone().filter(|row| row.ending == Ending::Precise);
    let largest = precise.max_by_key(|row| row.squares);
    let mut sentences = Vec::from_iter(largest.and_then(estimate_in_words));
    for decline in &results.declines {
        if decline.heuristic == heuristic {
            sentences.push(decline_in_words(decline));
        }
    }
    let limited = rows.filter(|row| row.ending == Ending::Limit);
    sentences.extend(limited.take(MOST_NAMED).filter_map(bounds_in_words));
    sentences.join(" ")
}

fn estimate_in_words(row: &Row) -> Option<String> {
    let side = Side::of_row(row);
    let rate = side.rate(row)?;
    let mut share = format!("about {} of the walks", percentage(rate));
    if (1e-12..0.01).contains(&rate) {
        share += &format!(", or one in {},", two_digits(1.0 / rate));
    }
    let ends = percentage_range(side.interval(row)?);
    Some(format!(
        "On {}, {share} {} under “{}” (95% interval {ends}).",
        row.board,
        side.verb(),
        row.heuristic
    ))
}

fn decline_in_words(decline: &Decline) -> String {
    format!(
        "From {} to {}, the success rate halves, on average, with every {} squares added (95% \
         interval {} to {}).",
        decline.from,
        decline.to,
        two_digits(decline.halving_squares),
        two_digits(decline.interval.low),
        two_digits(decline.interval.high),
    )
}

/// Rounds `number` to two significant digits, as in `1,200`.
fn two_digits(number: f64) -> String {
    grouped(significant(number, 2))
}

/// What is known of a row that reached its limit.
fn bounds_in_words(row: &Row) -> Option<String> {
    let side = Side::of_row(row);
    let ends = side.interval(row)?;
    let bound = if ends.low > 0.0 {
        format!("is from {}", percentage_range(ends))
    } else {
        format!("is below {}, and may be 0", percentage(ends.high))
    };
    let is_too_rare = ends.low > 0.0 && ends.low < RISK * LEAST_TRUSTED_RATE;
    let reason = if side == Side::Success && is_too_rare {
        "finds a tour too rarely for an estimate"
    } else {
        "reached the limit on moves or runs before its rate was precise"
    };
    Some(format!(
        "On {}, “{}” {reason}. With 95% confidence its {} rate {bound}.",
        row.board,
        row.heuristic,
        side.name()
    ))
}

fn methods(document: &mut Document, plan: &RatePlan, results: &Results) {
    let heuristics = plan.walks.protocol().heuristics.iter();
    let rules = heuristics.map(|named| format!("“{}” sorts by ({})", named.name, named.heuristic));
    let rules = words::listed_briefly(rules, 8);
    document.led_paragraph(
        "Rules.",
        format!(
            "A walk sorts the unvisited squares that it can reach, and moves to the first. {rules}."
        ),
    );
    document.cite(sources_of(&plan.walks));
    if results.warning.is_none() && plan.only_method != Some(Method::Splitting) {
        document.led_paragraph(
            "Plain sampling.",
            "This method makes independent walks. The success rate is the share of the walks that \
             find a tour, and it has a Clopper–Pearson interval. Walks are added until the rate \
             is precise, or a limit is reached.",
        );
        document.cite([Source::ClopperPearson]);
    }
    if results.summary.iter().any(|row| row.populations > 0) {
        let checks = " That mean is used only if the populations agree well enough, and if the \
            plain walks do not contradict it.";
        let text = format!(
            "A population of walks moves forward in stages. Walks that can no longer finish are \
             dropped, and the other walks are copied. Aldous and Vazirani call this “going with \
             the winners”. Each walk has a weight, and each copy gets a share of its parent's \
             weight. The total weight of the walks that become tours is an unbiased estimate of \
             the success rate. The reported rate is the mean of at least {LEAST_POPULATIONS} \
             independent populations, with Student's interval on a log scale.{}",
            words::when(results.warning.is_none(), checks)
        );
        document.led_paragraph("Splitting.", text);
        document.cite([Source::AldousVazirani]);
    }
}
