//! The tables that pool all boards: the ranking, the ratios to the baseline, and the paired runs.

use super::figures::{factor, factors};
use super::subject::Subject;
use crate::kinds::tours::analysis::{MAX_PAIRED_RUNS, Study};
use crate::render::font::Font;
use crate::render::number::{grouped, p_value, percent_range};
use crate::render::table::{Cell, Column, Table};
use crate::render::words::listed_briefly;
use crate::stats::Ratio;

/// A class's ranking shows each rule, in place of the finer figures.
pub fn ranking(study: &Study) -> (String, Table) {
    /// The room for a rule, in ems.
    const RULE_ROOM: f64 = 26.0;
    let subject = Subject::new(study.summary);
    let (is_class, backtracks) = (subject.plan.has_hand_ins, subject.cutoff().is_some());
    let numbers = [
        "failed",
        "of runs",
        "solved",
        "95% interval",
        "capped mean",
        "no backtracking",
        "board visited",
    ];
    let mut table = Table::headed(&["rank", "heuristic", "rule"], &numbers);
    let mut is_shortened = false;
    for standing in study
        .ranking
        .iter()
        .filter(|_| is_class || study.ranking.len() > 1)
    {
        let mut rule = subject.protocol.heuristics[standing.heuristic]
            .heuristic
            .to_string();
        if rule.is_empty() {
            rule += "(no keys)";
        }
        let shown = Font::regular(1.0).shorten(&rule, RULE_ROOM);
        is_shortened |= is_class && shown != rule;
        table.push([
            Cell::text(format_args!(
                "{}{}",
                standing.rank,
                if standing.may_lead_by_chance { "*" } else { "" }
            )),
            subject.label(standing.heuristic),
            Cell::text(shown).only_if(is_class),
            Cell::count(standing.failures.count),
            Cell::count(standing.failures.runs),
            Cell::share(standing.success_rate),
            Cell::maybe(standing.interval, |ends| Cell::text(percent_range(ends))),
            Cell::decimal(standing.capped_mean, 0).only_if(backtracks),
            Cell::share(standing.without_backtracking).only_if(backtracks && !is_class),
            Cell::share(standing.visited).only_if(!backtracks),
        ]);
    }
    if study.ranking.iter().any(|own| own.may_lead_by_chance) {
        table
            .notes
            .push("* The sample does not show that it fails less often than the next.".to_owned());
    }
    if study.ranking.iter().any(|own| own.failures.is_weighted()) {
        table.notes.push("A sample's counts are of the runs made; its share allows for the starts that symmetry spared.".to_owned());
    }
    if is_shortened {
        table
            .notes
            .push("Long rules are given in full under Methods.".to_owned());
    }
    let then = if backtracks {
        "the mean calls, capped at the cutoff"
    } else {
        "the mean share of the board that a walk visits"
    };
    (
        format!(
            "The ranking: by the share solved, and then by {then}. {}",
            subject.pooling()
        ),
        table,
    )
}

pub fn baseline(study: &Study) -> (String, Table) {
    let subject = Subject::new(study.summary);
    let mut table = Table::headed(&["heuristic"], &[]);
    for group in ["failures", "calls, geometric mean"] {
        table
            .columns
            .extend(["ratio", "95% interval"].map(|heading| Column::number(heading).under(group)));
    }
    table
        .columns
        .push(Column::number("ratio").under("capped mean"));
    let cells = |ratio: Option<Ratio>| {
        let interval = ratio.and_then(|ratio| ratio.interval);
        [
            ratio.map(|ratio| factor(ratio.value)),
            interval.map(factors),
        ]
    };
    for standing in &study.ranking {
        let Some(ratios) = standing.to_baseline else {
            continue;
        };
        let texts = [cells(ratios.failures), cells(ratios.geometric_mean_calls)]
            .into_iter()
            .flatten();
        let texts = texts.chain([ratios.capped_mean_calls.map(factor)]);
        let cells = texts.map(|text| Cell::maybe(text, Cell::text));
        if subject.cutoff().is_some() || ratios.failures.is_some() {
            table.push([subject.label(standing.heuristic)].into_iter().chain(cells));
        }
    }
    let name = subject
        .plan
        .baseline
        .map(|index| subject.quoted(index))
        .unwrap_or_default();
    let capped = if subject.cutoff().is_some() && subject.has_chance() {
        ", or is of capped means"
    } else {
        ""
    };
    let caption = format!(
        "Each heuristic as a multiple of {name}, so below 1 is better. A ratio with no interval involves no chance{capped}."
    );
    (caption, table)
}

pub fn comparisons(study: &Study) -> (String, Table) {
    const MOST_PAIRS: usize = 15;
    let subject = Subject::new(study.summary);
    let mut table = Table::headed(
        &["heuristic", "against"],
        &["wins", "ties", "losses", "undecided", "tested", "p (Holm)"],
    );
    let mut shown = Vec::from_iter(&study.comparisons);
    if shown.len() > MOST_PAIRS {
        let which = if let Some(baseline) = subject.plan.baseline {
            shown.retain(|pair| [pair.first, pair.second].contains(&baseline));
            "the pairs with the baseline"
        } else {
            shown.dedup_by_key(|pair| pair.first);
            "neighbours in the ranking"
        };
        table.notes.push(format!(
            "This shows {which}; comparisons.csv has every pair."
        ));
    }
    for pair in shown {
        let verdicts = pair.verdicts;
        table.push([
            subject.label(pair.first),
            subject.label(pair.second),
            Cell::count(verdicts.wins),
            Cell::count(verdicts.ties),
            Cell::count(verdicts.losses),
            Cell::count(verdicts.undecided),
            Cell::maybe(pair.test, |test| {
                Cell::text(format_args!(
                    "{} : {}",
                    grouped(test.sample.wins),
                    grouped(test.sample.losses)
                ))
            }),
            Cell::maybe(pair.test, |test| Cell::text(p_value(test.corrected_p))),
        ]);
    }
    if !study.uncompared.is_empty() {
        let boards = listed_briefly(
            study.uncompared.iter().map(|board| subject.board(*board)),
            5,
        );
        let most = grouped(MAX_PAIRED_RUNS);
        table.notes.push(format!(
            "Left out for having more than {most} runs: {boards}."
        ));
    }
    let mut caption = "Run against run, on the same boards and starts. ".to_owned();
    caption += match subject.cutoff() {
        Some(_) => "A win is a tour in fewer calls, or the only tour. ",
        None => "A win is the only tour, and a tie is two tours. ",
    };
    caption += "A pair is undecided when both runs fail.";
    if subject.has_chance() {
        caption +=
            " Where there is chance, the wins and losses among independent pairs are tested.";
    }
    (caption, table)
}
