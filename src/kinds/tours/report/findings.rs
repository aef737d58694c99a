//! The findings, in a few plain sentences that are computed from the data.

use super::subject::Subject;
use super::{agreement, caveats};
use crate::kinds::tours::analysis::{MisleadingMean, Standing, StartRange, Study, Trend};
use crate::render::number::{counted, fixed, grouped, p_equals, percent, percent_range};
use crate::render::words::{listed, listed_briefly};

/// The most heuristics, or series, that get a sentence each.
const MOST_SENTENCES: usize = 5;

pub fn all(study: &Study) -> Vec<String> {
    let subject = Subject::new(study.summary);
    if study.ranking.is_empty() {
        let reason = match subject.progress().sentence() {
            Some(_) => "No board is finished yet, so nothing is ranked.",
            None => "No board has a reasonable square, so no run was made.",
        };
        return vec![reason.to_owned()];
    }
    let mut findings = vec![standings(study, subject)];
    findings.extend(caveats::all(subject));
    findings.extend(duel(study, subject));
    if study.ranking.len() <= MOST_SENTENCES {
        findings.extend(
            study
                .ranking
                .iter()
                .filter_map(|standing| trend(subject, standing.heuristic)),
        );
    }
    findings.extend(flattery(subject));
    findings.extend(orders(study, subject));
    findings.extend(starts(study, subject));
    findings.extend(agreement::all(study, subject));
    if !subject.plan.rejected.is_empty() {
        let names = listed(
            subject
                .plan
                .rejected
                .iter()
                .map(|rule| format!("“{}”", rule.name)),
        );
        findings.push(format!("Not ranked, for a mistake in the rule: {names}."));
    }
    findings
}

fn standings(study: &Study, subject: Subject) -> String {
    let look_alike = |a: &Standing, b: &Standing| {
        a.rank != b.rank && percent(a.success_rate) == percent(b.success_rate)
    };
    let result = |standing: &Standing| {
        let interval =
            (standing.interval).map(|ends| format!(" (95% interval {})", percent_range(ends)));
        let is_close = study
            .ranking
            .iter()
            .any(|other| look_alike(other, standing));
        let effort = match subject.cutoff() {
            Some(_) => format!(
                ", with a capped mean of {} calls",
                grouped(fixed(standing.capped_mean, 0))
            ),
            None if is_close || standing.success_rate == 0.0 => {
                format!(
                    ", and visits {} of the board on average",
                    percent(standing.visited)
                )
            }
            None => String::new(),
        };
        let (solved, interval) = (percent(standing.success_rate), interval.unwrap_or_default());
        format!("{solved} of the runs{interval}{effort}")
    };
    let sentence = |equals: &[Standing], place: &str| {
        let names = listed_briefly(
            equals
                .iter()
                .map(|standing| subject.quoted(standing.heuristic)),
            4,
        );
        match equals {
            [alone] => format!("{names} ranks {place}: it solves {}.", result(alone)),
            _ => {
                // Equals may differ in their intervals, and the widest holds for all.
                let width = |s: &&Standing| s.interval.map_or(0.0, |ends| ends.high - ends.low);
                let least_sure = equals.iter().max_by(|a, b| width(a).total_cmp(&width(b)));
                format!(
                    "{names} share {place} place: each solves {}.",
                    result(least_sure.unwrap_or(&equals[0]))
                )
            }
        }
    };
    let places: Vec<&[Standing]> = study.ranking.chunk_by(|a, b| a.rank == b.rank).collect();
    match places[..] {
        [[only]] => format!(
            "{} solves {}.",
            subject.quoted(only.heuristic),
            result(only)
        ),
        [first, .., last] => format!("{} {}", sentence(first, "first"), sentence(last, "last")),
        _ => sentence(places[0], "first"),
    }
}

/// The best heuristic against the runner-up.
fn duel(study: &Study, subject: Subject) -> Option<String> {
    let pair = study
        .comparisons
        .first()
        .filter(|pair| pair.verdicts.wins + pair.verdicts.losses > 0)?;
    let (first, second, verdicts) = (
        subject.quoted(pair.first),
        subject.quoted(pair.second),
        pair.verdicts,
    );
    let mut sentence = format!(
        "Run against run, {first} beats {second} {} and loses {}, with {} and {} undecided.",
        counted(verdicts.wins, "time"),
        counted(verdicts.losses, "time"),
        counted(verdicts.ties, "tie"),
        grouped(verdicts.undecided),
    );
    if let Some(test) = pair.test {
        let p = p_equals(test.corrected_p);
        sentence += &match test.first_is_better() {
            Some(is_first) => {
                let ahead = if is_first { first } else { second };
                format!(" That {ahead} wins more often is unlikely to be luck ({p}).")
            }
            None => format!(" The difference could be luck ({p})."),
        };
    }
    if verdicts.losses > verdicts.wins {
        sentence += " The ranking differs because it goes by the share solved and then by mean \
                     effort, while here every run counts alike, however narrowly it is won.";
    }
    Some(sentence)
}

/// How a heuristic fares as square boards grow.
fn trend(subject: Subject, heuristic: usize) -> Option<String> {
    let trend = Trend::of(subject.summary, heuristic)?;
    let name = subject.quoted(heuristic);
    let figures = |board| subject.summary.of(board, heuristic);
    let count = match trend.boards.len() {
        all if all == subject.summary.pooled_boards().count() => all.to_string(),
        some => format!("{some} other"),
    };
    let Some(&first_failure) = trend.failing.first() else {
        return Some(format!("{name} never fails on any of the {count} boards."));
    };
    let smallest = trend.boards[0];
    if trend.never_from == Some(smallest) {
        return Some(format!(
            "{name} finds no tour on any of the {count} boards."
        ));
    }
    if figures(smallest).made == 1 {
        let failing = trend.failing.iter().map(|board| subject.board(*board));
        let (failing, some) = (failing.len(), listed_briefly(failing, MOST_SENTENCES));
        return Some(format!(
            "{name} fails on {failing} of the {count} boards: {some}."
        ));
    }
    let fails = if first_failure == smallest {
        "has failures even"
    } else {
        "first fails"
    };
    let mut clauses = vec![format!("{fails} on {}", subject.board(first_failure))];
    for (board, later, what) in [
        (
            trend.under_half_from,
            trend.hardly_from,
            "under half of its runs",
        ),
        (trend.hardly_from, trend.never_from, "under 5%"),
        (trend.never_from, None, "none"),
    ] {
        if let Some(board) = board.filter(|_| board != later) {
            clauses.push(format!("solves {what} from {} on", subject.board(board)));
        }
    }
    if trend.under_half_from.is_none() {
        let solved = percent(figures(trend.worst).success_rate()?);
        if trend.worst == first_failure {
            clauses[0] += &format!(", where it solves {solved}, its worst");
        } else {
            let board = subject.board(trend.worst);
            clauses.push(format!("does worst on {board}, where it solves {solved}"));
        }
    }
    Some(format!("{name} {}.", listed(clauses)))
}

/// A case in which the average over solved runs favours the heuristic that fails more.
fn flattery(subject: Subject) -> Option<String> {
    let MisleadingMean {
        board,
        flattered,
        surest,
    } = MisleadingMean::find(subject.summary)?;
    let [worse, better] = [flattered, surest].map(|heuristic| subject.summary.of(board, heuristic));
    Some(format!(
        "The average over solved runs can mislead. On {}, {} averages {} calls and {} {}, yet they solve {} and {} of their runs.",
        subject.board(board),
        subject.quoted(flattered),
        grouped(worse.solved),
        subject.quoted(surest),
        grouped(better.solved),
        percent(worse.success_rate()?),
        percent(better.success_rate()?),
    ))
}

fn orders(study: &Study, subject: Subject) -> Vec<String> {
    let sentences = study.orders.iter().map(|orders| {
        let ((board, name), figures) = (
            subject.series(orders.series),
            &subject.summary.figures()[orders.series],
        );
        format!(
            "On {board}, “{name}” fails in {} of {}, and {} of the {} lead to a failure from some start.",
            grouped(figures.failed.weight()),
            counted(figures.runs(), "run"),
            grouped(orders.failing()),
            counted(orders.orders(), "move order"),
        )
    });
    sentences.filter(|_| study.orders.len() <= 3).collect()
}

/// How much the start matters to the best greedy heuristic, on the last board that is mapped.
fn starts(study: &Study, subject: Subject) -> Option<String> {
    let range = StartRange::of(study.summary, &study.maps, study.ranking[0].heuristic)?;
    let (board, name) = subject.series(range.series);
    let figures = &subject.summary.figures()[range.series];
    let [worst, best] = [range.worst, range.best]
        .map(|(at, rate)| format!("{} at {}", percent(rate), board.square_at(at)));
    let caveat = figures
        .interval()
        .map(|_| " Each is a sample, so chance widens this range.");
    Some(format!(
        "By start square, the success of “{name}” on {board} runs from {worst} to {best}.{}",
        caveat.unwrap_or_default()
    ))
}
