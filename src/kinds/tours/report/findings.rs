//! The findings, in a few plain sentences that are computed from the data.

use super::tables::{p_value, range};
use super::{Subject, agreement, caveats};
use crate::kinds::tours::analysis::{Figures, Standing, Study};
use crate::render::number::{counted, fixed, grouped, percent};
use crate::render::words::{listed, listed_briefly};

/// The most heuristics, or series, that get a sentence each.
const MOST_SENTENCES: usize = 5;

pub fn all(study: &Study) -> Vec<String> {
    let subject = Subject::new(study.summary);
    if study.ranking.is_empty() {
        let reason = match subject.progress() {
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
        let interval = (standing.interval).map(|ends| format!(" (95% interval {})", range(ends)));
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
        let p = p_value(test.corrected_p);
        let p = if p.starts_with('<') {
            p
        } else {
            format!("= {p}")
        };
        let ahead = if test.sample.wins > test.sample.losses {
            first
        } else {
            second
        };
        sentence += &match test.corrected_p < 0.05 {
            true => format!(" That {ahead} wins more often is unlikely to be luck (p {p})."),
            false => format!(" The difference could be luck (p {p})."),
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
    let pooled = subject.summary.pooled_boards();
    let mut boards = Vec::from_iter(
        pooled
            .clone()
            .filter(|b| !caveats::is_hopeless(subject, *b)),
    );
    if boards.len() < 3 || !subject.boards_are_square() {
        return None;
    }
    boards.sort_by_key(|board| subject.board(*board).rows());
    let (name, figures) = (subject.quoted(heuristic), |board| {
        subject.summary.of(board, heuristic)
    });
    let rate = |board: &usize| figures(*board).success_rate().unwrap_or_default();
    let failing: Vec<_> = boards
        .iter()
        .filter(|b| rate(b) < 1.0)
        .map(|b| subject.board(*b))
        .collect();
    let count = match boards.len() {
        all if all == pooled.count() => all.to_string(),
        some => format!("{some} other"),
    };
    let Some(first_failure) = failing.first() else {
        return Some(format!("{name} never fails on any of the {count} boards."));
    };
    if boards.iter().all(|board| rate(board) == 0.0) {
        return Some(format!(
            "{name} finds no tour on any of the {count} boards."
        ));
    }
    if figures(boards[0]).made == 1 {
        let some = listed_briefly(&failing, MOST_SENTENCES);
        return Some(format!(
            "{name} fails on {} of the {count} boards: {some}.",
            failing.len()
        ));
    }
    let mut clauses = vec![match *first_failure == subject.board(boards[0]) {
        true => format!("has failures even on {first_failure}"),
        false => format!("first fails on {first_failure}"),
    }];
    let from = |limit: fn(f64) -> bool| {
        let settled = boards.iter().rev().take_while(|board| limit(rate(board)));
        settled.last().map(|board| subject.board(*board))
    };
    let (under_half, hardly, never) = (from(|r| r < 0.5), from(|r| r < 0.05), from(|r| r == 0.0));
    for (board, later, what) in [
        (under_half, hardly, "under half of its runs"),
        (hardly, never, "under 5%"),
        (never, None, "none"),
    ] {
        clauses.extend(
            board
                .filter(|_| board != later)
                .map(|board| format!("solves {what} from {board} on")),
        );
    }
    if under_half.is_none() {
        let worst = boards.iter().min_by(|a, b| rate(a).total_cmp(&rate(b)))?;
        let (board, solved) = (subject.board(*worst), percent(rate(worst)));
        match board == *first_failure {
            true => clauses[0] += &format!(", where it solves {solved}, its worst"),
            false => clauses.push(format!("does worst on {board}, where it solves {solved}")),
        }
    }
    Some(format!("{name} {}.", listed(clauses)))
}

/// A case in which the average over solved runs favours the heuristic that fails more.
fn flattery(subject: Subject) -> Option<String> {
    subject.cutoff()?;
    let case = |board: usize| {
        let of = |heuristic| subject.summary.of(board, heuristic);
        let solving = subject
            .all_heuristics()
            .into_iter()
            .filter(|h| of(*h).solved.weight() > 0);
        let rate = |figures: &Figures| figures.success_rate().unwrap_or_default();
        let surest = solving
            .clone()
            .min_by(|a, b| rate(of(*b)).total_cmp(&rate(of(*a))))?;
        let cheaper = solving.filter(|h| of(*h).solved.value() < of(surest).solved.value());
        let flattered = cheaper.min_by(|a, b| rate(of(*a)).total_cmp(&rate(of(*b))))?;
        let gap = rate(of(surest)) - rate(of(flattered));
        (gap > 0.0).then_some((gap, board, flattered, surest))
    };
    let cases = subject.summary.pooled_boards().filter_map(case);
    let (_, board, flattered, surest) = cases.max_by(|a, b| a.0.total_cmp(&b.0))?;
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
    let is_best =
        |series: usize| subject.plan.sweeps()[series].heuristic == study.ranking[0].heuristic;
    let map = study
        .maps
        .iter()
        .rfind(|map| is_best(map.series))
        .filter(|_| subject.cutoff().is_none())?;
    let ((board, name), figures) = (
        subject.series(map.series),
        &subject.summary.figures()[map.series],
    );
    let rates = map
        .squares
        .iter()
        .enumerate()
        .filter_map(|(at, runs)| Some((at, (*runs)?.success_rate)));
    let worst = rates.clone().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let best = rates
        .min_by(|a, b| b.1.total_cmp(&a.1))
        .filter(|best| best.1 > worst.1 && figures.sweeps > 1)?;
    let [worst, best] =
        [worst, best].map(|(at, rate)| format!("{} at {}", percent(rate), board.square_at(at)));
    let caveat = figures
        .interval()
        .map(|_| " Each is a sample, so chance widens this range.");
    Some(format!(
        "By start square, the success of “{name}” on {board} runs from {worst} to {best}.{}",
        caveat.unwrap_or_default()
    ))
}
