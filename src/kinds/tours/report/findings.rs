//! The findings in words. A fact stands in the present tense, and what a sample did in the past.

use super::figures::{failures, multiple};
use super::subject::Subject;
use crate::kinds::tours::analysis::{
    Basis, Caveat, Claim, Exception, Finding, Measure, Ratios, Start, Study, Yardstick,
};
use crate::kinds::tours::plan::Starts;
use crate::render::number::{counted, fixed, grouped, p_equals, percent};
use crate::render::words::{grouped_by, listed, listed_briefly};
use crate::stats::{SignTest, Verdicts};

/// Up to this many heuristics, or series, get sentences of their own.
const FEW: usize = 5;

/// What a bullet of the report is about.
#[derive(PartialEq)]
enum Topic<'a> {
    Ranking,
    Trend(&'a str),
    Own(usize),
}

/// The bullets of the report. Where heuristics are many, the tables stand in for most of them.
pub fn bullets(study: &Study) -> Vec<String> {
    let subject = Subject::new(study.summary);
    let (Some(first), Some(last)) = (study.ranking.first(), study.ranking.last()) else {
        let reason = match subject.progress().sentence() {
            Some(_) => "No board is finished yet, so nothing is ranked.",
            None => "No board has a square from which a tour could start, so no run was made.",
        };
        return vec![reason.to_owned()];
    };
    let are_few = study.ranking.len() <= FEW;
    let is_at_an_end = |name: &str| {
        [first, last]
            .iter()
            .any(|own| subject.name(own.heuristic) == name)
    };
    let mut sentences = Vec::new();
    for (index, finding) in study.findings.iter().enumerate() {
        let topic = match &finding.claim {
            Claim::Best { .. } | Claim::TooCloseToCall { .. } | Claim::Worst { .. } => {
                Some(Topic::Ranking)
            }
            Claim::Overall { heuristic, .. } => {
                let is_shown = study.ranking.len() <= 3 || is_at_an_end(heuristic);
                is_shown.then_some(Topic::Own(index))
            }
            Claim::AgainstBaseline { .. } => are_few.then_some(Topic::Own(index)),
            Claim::FailingBoards { heuristic, .. }
            | Claim::Decline { heuristic, .. }
            | Claim::NoTours { heuristic, .. }
            | Claim::WorstBoard { heuristic, .. } => are_few.then_some(Topic::Trend(heuristic)),
            Claim::FailingOrders { failing, .. } => {
                let is_telling = *failing > 0 || study.orders.len() == 1;
                (is_telling && study.orders.len() <= FEW).then_some(Topic::Own(index))
            }
            _ => Some(Topic::Own(index)),
        };
        sentences.extend(topic.map(|topic| (topic, finding)));
    }
    let bullet = |(topic, findings): (Topic, Vec<&Finding>)| {
        let mut sentences =
            Vec::from_iter(findings.iter().map(|finding| sentence(subject, finding)));
        if let Topic::Trend(name) = topic {
            for later in &mut sentences[1..] {
                let pronoun = if later.starts_with(&quoted(name)) {
                    "It"
                } else {
                    "it"
                };
                *later = later.replacen(&quoted(name), pronoun, 1);
            }
        }
        sentences.join(" ")
    };
    grouped_by(sentences).into_iter().map(bullet).collect()
}

/// `finding` as a sentence or two that can stand alone.
pub fn sentence(subject: Subject, finding: &Finding) -> String {
    let is_sample = finding.basis == Basis::Sample;
    let fails = if is_sample { "failed" } else { "fails" };
    match &finding.claim {
        Claim::Best {
            heuristics,
            by_effort,
        } => best(subject, heuristics, *by_effort, is_sample),
        Claim::TooCloseToCall { heuristics } => format!(
            "The sample cannot tell which of {} fails least often.",
            names(heuristics)
        ),
        Claim::Worst { heuristic } if is_sample => {
            format!("{} clearly fails most often.", quoted(heuristic))
        }
        Claim::Worst { heuristic } => format!("{} does worst.", quoted(heuristic)),
        Claim::Overall {
            heuristic,
            failures: own,
            capped_mean_calls,
            mean_share_visited,
        } => {
            let mut text = format!("{} {fails} in {}.", quoted(heuristic), failures(*own));
            if let Some(calls) = capped_mean_calls {
                let takes = if is_sample { "took" } else { "takes" };
                let capped = if own.count > 0 {
                    ", failures included"
                } else {
                    ""
                };
                text += &format!(
                    " A run {takes} {} calls on average{capped}.",
                    grouped(fixed(*calls, 0))
                );
            }
            if let Some(visited) = mean_share_visited.filter(|_| own.share > 0.5) {
                let covers = if is_sample { "covered" } else { "covers" };
                text += &format!(
                    " A walk {covers} {} of the board on average.",
                    percent(visited)
                );
            }
            text
        }
        Claim::AgainstBaseline {
            heuristic,
            baseline,
            ratios,
        } => against_baseline(heuristic, baseline, ratios, is_sample),
        Claim::HeadToHead {
            heuristic,
            against,
            verdicts,
            test,
        } => head_to_head([heuristic, against], *verdicts, *test),
        Claim::Identical {
            heuristics,
            have_same_keys: true,
        } => format!("{} are the same rule.", names(heuristics)),
        Claim::Identical { heuristics, .. } => {
            format!(
                "{} are not all written alike, but they made the same calls in every run.",
                names(heuristics)
            )
        }
        Claim::Caveat {
            caveat: which,
            boards,
        } => caveat(subject, *which, boards),
        Claim::FailingBoards {
            heuristic,
            boards,
            tried,
            hopeless,
        } => {
            let tried_boards = if *hopeless > 0 {
                format!("{tried} other boards")
            } else {
                format!("{tried} boards")
            };
            let from = if subject.protocol.starts == Starts::Corner {
                "From the corner, "
            } else {
                ""
            };
            let name = format!("{from}{}", quoted(heuristic));
            match &boards[..] {
                [] if is_sample => format!(
                    "{name} did not fail on any of the {tried_boards}, though more trials might show failures."
                ),
                [] => format!("{name} never fails on any of the {tried_boards}."),
                all if all.len() == *tried => {
                    format!("{name} {fails} at least once on each of the {tried_boards}.")
                }
                some if is_sample => format!(
                    "{name} failed at least once on {} of the {tried_boards}; more trials might show failures on the others too.",
                    some.len()
                ),
                some if some.len() <= FEW => format!(
                    "{name} fails on {} of the {tried_boards}: {}.",
                    some.len(),
                    listed(some)
                ),
                some => format!(
                    "{name} fails on {} of the {tried_boards}, the smallest being {}.",
                    some.len(),
                    some[0]
                ),
            }
        }
        Claim::Decline {
            heuristic,
            over_half_up_to,
            under_half_from,
            under_a_twentieth_from,
        } => {
            let clauses = [
                over_half_up_to
                    .as_ref()
                    .map(|board| format!("more than half of the time on the boards up to {board}")),
                under_half_from
                    .as_ref()
                    .map(|board| format!("less than half of the time from {board} on")),
                under_a_twentieth_from
                    .as_ref()
                    .map(|board| format!("less than 5% of the time from {board} on")),
            ];
            let sure = if is_sample {
                "With 95% confidence, "
            } else {
                ""
            };
            format!(
                "{sure}{} succeeds {}.",
                quoted(heuristic),
                listed(clauses.iter().flatten())
            )
        }
        Claim::NoTours {
            heuristic,
            from,
            runs,
        } if is_sample => format!(
            "{} found no tour in the {} on {from} and larger boards, which does not mean that it never can.",
            quoted(heuristic),
            counted(*runs, "sampled run")
        ),
        Claim::NoTours {
            heuristic, from, ..
        } => format!(
            "{} finds no tour on {from} or any larger board tried.",
            quoted(heuristic)
        ),
        Claim::WorstBoard {
            heuristic,
            board,
            failures: own,
        } => {
            format!(
                "{} does worst on {board}, where it {fails} in {}.",
                quoted(heuristic),
                failures(*own)
            )
        }
        Claim::MisleadingMean {
            board,
            flattered,
            surest,
        } => format!(
            "The average over solved runs can mislead. On {board}, {} averaged {} calls against {} for {}, \
             but it solved only {} of its runs against {}.",
            quoted(&flattered.heuristic),
            grouped(fixed(flattered.mean_calls, 0)),
            grouped(fixed(surest.mean_calls, 0)),
            quoted(&surest.heuristic),
            percent(flattered.success_rate),
            percent(surest.success_rate),
        ),
        Claim::FailingOrders {
            heuristic,
            board,
            failing,
            orders,
        } => {
            let orders = counted(*orders, "move order");
            let (name, sampled) = (
                quoted(heuristic),
                if is_sample { " in this sample" } else { "" },
            );
            match failing {
                0 => format!("On {board}, {name} {fails} under none of the {orders}{sampled}."),
                _ => format!(
                    "On {board}, {name} {fails} at least once under {} of the {orders}{sampled}.",
                    grouped(failing)
                ),
            }
        }
        Claim::StartMatters {
            heuristic,
            board,
            lowest,
            highest,
        } => {
            let from = |start: &Start| {
                format!(
                    "{} from ({},{})",
                    percent(start.success_rate),
                    start.row,
                    start.col
                )
            };
            let (name, lowest, highest) = (quoted(heuristic), from(lowest), from(highest));
            if is_sample {
                format!(
                    "The start matters. On {board}, {name} solved {lowest} and {highest}, a wider gap than chance \
                     would explain. These were the extremes of the sample, and need not be the true ones."
                )
            } else {
                format!(
                    "The start matters. On {board}, {name} solves as little as {lowest} and as much as {highest}."
                )
            }
        }
        Claim::Agreement {
            heuristic,
            source,
            yardstick,
            figures,
            exceptions,
        } => {
            let whose = match source {
                Some(source) => format!("that {source} gives for {}", quoted(heuristic)),
                None => format!("published for {}", quoted(heuristic)),
            };
            agreement(&whose, *yardstick, *figures, exceptions)
        }
    }
}

fn quoted(name: &str) -> String {
    format!("“{name}”")
}

fn names(heuristics: &[String]) -> String {
    listed_briefly(heuristics.iter().map(|name| quoted(name)), 8)
}

fn best(subject: Subject, heuristics: &[String], by_effort: bool, is_sample: bool) -> String {
    let (names, count) = (names(heuristics), subject.protocol.heuristics.len());
    let is_alone = heuristics.len() == 1;
    if heuristics.len() == count {
        return format!("{names} do equally well.");
    }
    let mut text = match count {
        _ if !is_alone => format!("{names} share first place"),
        2 => format!("{names} does better"),
        _ => format!("{names} does best"),
    };
    // Beside a heuristic without chance, it may lead by a single run.
    if is_sample && subject.plan.sweeps().iter().all(|sweep| sweep.has_chance()) {
        text += ", by more than chance would explain";
    }
    if by_effort {
        let rival = if count == 2 {
            "The other"
        } else {
            "The runner-up"
        };
        let why = if subject.cutoff().is_some() {
            "needs more calls"
        } else {
            "its walks end sooner"
        };
        text += &format!(". {rival} fails no more often, but {why}");
    }
    text + "."
}

fn against_baseline(heuristic: &str, baseline: &str, ratios: &Ratios, is_sample: bool) -> String {
    let (name, baseline) = (quoted(heuristic), quoted(baseline));
    let (fails, takes) = if is_sample {
        ("failed", "took")
    } else {
        ("fails", "takes")
    };
    let mut text = match ratios.failures {
        Some(ratio) => format!(
            "{name} {fails} {}.",
            multiple(ratio, &format!("as often as {baseline}"))
        ),
        None => format!("{baseline} had no failure to compare those of {name} with."),
    };
    if let Some(ratio) = ratios.geometric_mean_calls {
        let calls = multiple(ratio, &format!("as many calls as one of {baseline}"));
        text += &format!(" By the geometric mean, a run of {name} {takes} {calls}.");
    }
    text
}

fn head_to_head(heuristics: [&String; 2], verdicts: Verdicts, test: Option<SignTest>) -> String {
    let [first, second] = heuristics.map(|name| quoted(name));
    let (beats, loses) = if test.is_some() {
        ("beat", "lost")
    } else {
        ("beats", "loses")
    };
    let times = |count: u64| match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => counted(count, "time"),
    };
    let (wins, losses) = (times(verdicts.wins), times(verdicts.losses));
    let mut text = match (verdicts.wins, verdicts.losses) {
        (_, 0) => {
            format!("From the same starts, {first} {beats} {second} {wins} and never {loses}.")
        }
        (0, _) => {
            format!("From the same starts, {first} never {beats} {second}, and {loses} {losses}.")
        }
        _ => format!("From the same starts, {first} {beats} {second} {wins} and {loses} {losses}."),
    };
    if let Some(test) = test {
        let p = p_equals(test.corrected_p);
        text += &match test.first_is_better() {
            Some(is_first) => {
                let ahead = if is_first { &first } else { &second };
                format!(" Chance is unlikely to explain why {ahead} won more often ({p}).")
            }
            None => format!(" That could be chance ({p})."),
        };
    }
    if verdicts.losses > verdicts.wins {
        text +=
            " A narrow win counts as much as a wide one here, which it does not in the ranking.";
    }
    text
}

/// Why failures on `boards` are not, or need not be, a heuristic's fault.
pub fn caveat(subject: Subject, caveat: Caveat, boards: &[String]) -> String {
    let boards = listed_briefly(boards, 5);
    let tour = if subject.protocol.closed {
        "closed tour"
    } else {
        "tour"
    };
    match caveat {
        Caveat::NoStart => format!("No run was made on {boards}, where no {tour} exists."),
        Caveat::AllImpossible => format!(
            "On {boards}, no {tour} begins on any start that was tried, so every heuristic must \
             fail. These runs count as failures."
        ),
        Caveat::SomeImpossible => format!(
            "On {boards}, no {tour} begins on some of the starts, so every heuristic must fail \
             there. These runs count as failures."
        ),
        Caveat::Unknown => format!(
            "On {boards}, a reasonable square may still have no {tour}, so a failure need not be \
             the heuristic's fault."
        ),
    }
}

fn agreement(
    whose: &str,
    yardstick: Yardstick,
    figures: usize,
    exceptions: &[Exception],
) -> String {
    let relation = match yardstick {
        Yardstick::Equality => "equal to ours, to the digits given",
        Yardstick::Sweeps => "within the central 95% of our sweeps",
        Yardstick::TheirSample => "consistent with ours, allowing for chance on both sides",
        Yardstick::OurSample => "consistent with ours, allowing for chance in our sample",
        Yardstick::None => {
            return format!(
                "The failures and averages {whose} depend on chance, so ours cannot match them. \
                 Judging them takes several trials with symmetry switched off."
            );
        }
    };
    let mut text = match (figures, figures - exceptions.len()) {
        (1, 1) => format!("The figure {whose} is {relation}."),
        (1, _) => format!("The figure {whose} is not {relation}."),
        (2, 2) => format!("Both figures {whose} are {relation}."),
        (all, agreeing) if all == agreeing => format!("All {all} figures {whose} are {relation}."),
        (all, 0) => format!("None of the {all} figures {whose} is {relation}."),
        (all, 1) => format!("Of the {all} figures {whose}, 1 is {relation}."),
        (all, agreeing) => format!("Of the {all} figures {whose}, {agreeing} are {relation}."),
    };
    if (1..figures).contains(&exceptions.len()) {
        let name = |exception: &Exception| {
            let what = match exception.measure {
                Measure::Failures => "number of failures",
                Measure::MeanCalls => "average",
                Measure::SuccessRate => "success rate",
            };
            format!("the {what} on {}", exception.board)
        };
        let are = if exceptions.len() == 1 {
            "exception is"
        } else {
            "exceptions are"
        };
        text += &format!(
            " The {are} {}.",
            listed_briefly(exceptions.iter().map(name), 5)
        );
    }
    if yardstick == Yardstick::OurSample && !exceptions.is_empty() {
        text += " A published rate may itself be a sample, of a size not given here, so chance could still explain the difference.";
    }
    text
}
