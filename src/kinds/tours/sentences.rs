//! Puts each finding into words.

use super::analysis::{
    Basis, Caveat, Claim, Exception, Failures, Measure, Observation, Ratios, Start, Summary,
    Yardstick,
};
use crate::render::number::{counted, factor, grouped, percent, percent_range};
use crate::render::words::{listed_briefly, quoted, when};
use crate::stats::Ratio;

/// The most boards or heuristics that a sentence names.
const MOST_NAMED: usize = 6;

/// A restart clearly helps only if it brings the mean calls down to this share. A smaller gain may
/// be due to chance.
const LITTLE_SAVED: f64 = 0.75;

/// An observation as a sentence or two that can stand alone.
pub fn sentence(summary: &Summary, observation: &Observation) -> String {
    let is_sample = observation.basis == Basis::Sample;
    let shared = when(
        !summary.protocol().left_out.is_empty(),
        " on the shared boards",
    );
    match &observation.claim {
        Claim::Best {
            heuristics,
            by_effort,
        } => {
            let verb = if heuristics.len() == 1 {
                "did best"
            } else {
                "tied for first place"
            };
            let effort = when(
                *by_effort && summary.can_fail(),
                " The next heuristic failed no more often, but needed more calls.",
            );
            format!("{} {verb}{shared}.{effort}", names(heuristics))
        }
        Claim::TooCloseToCall { heuristics } => {
            format!(
                "The sample cannot tell which of {} is best{shared}.",
                names(heuristics)
            )
        }
        Claim::Overall {
            heuristic,
            failures,
            capped_mean_calls,
        } => {
            let mut text = format!(
                "“{heuristic}” failed in {}{shared}.",
                failed_runs(*failures)
            );
            if let Some(calls) = capped_mean_calls {
                let included = when(failures.count > 0, ", failures included");
                text += &format!(" A run took {} calls on average{included}.", grouped(calls));
            }
            text
        }
        Claim::AgainstBaseline {
            heuristic,
            baseline,
            ratios,
        } => {
            format!(
                "Compared with “{baseline}”{shared}, “{heuristic}” {}.",
                multiples(ratios)
            )
        }
        Claim::Overtakes {
            heuristic,
            leader,
            boards,
        } => format!(
            "On {}, which the ranking leaves out, “{heuristic}” did better than “{leader}”.{}",
            listed_briefly(boards, MOST_NAMED),
            when(
                is_sample,
                " This is a sample, so the lead may be due to chance."
            )
        ),
        Claim::BestRestart {
            heuristic,
            board,
            capped_mean_calls,
            restart,
            estimated_calls,
            may_be_too_long,
        } => {
            let doubt = when(
                *may_be_too_long,
                " A shorter restart may be better, but that needs more trials to judge.",
            );
            let without_restart = capped_mean_calls.value().unwrap_or_default();
            if *estimated_calls > LITTLE_SAVED * without_restart {
                return format!(
                    "On {board}, the runs show no restart that would clearly help “{heuristic}”.{doubt}"
                );
            }
            format!(
                "On {board}, the runs suggest that “{heuristic}” should restart after about {} \
                 calls. A run would then take an estimated {} calls on average, instead of \
                 {}.{doubt}",
                grouped(restart),
                grouped(estimated_calls),
                grouped(capped_mean_calls)
            )
        }
        Claim::Identical { heuristics } => format!("{} are the same rule.", names(heuristics)),
        Claim::Caveat {
            caveat: reason,
            boards,
        } => caveat(summary, *reason, boards),
        Claim::FailingBoards {
            heuristic,
            boards,
            tried,
            hopeless,
        } => {
            let doubt = when(
                is_sample && boards.len() < *tried,
                " More trials might show more failures.",
            );
            format!(
                "“{heuristic}” failed on {}.{doubt}",
                failing_boards(boards, *tried, *hopeless)
            )
        }
        Claim::Decline {
            heuristic,
            over_half_up_to,
            under_half_from,
            under_a_twentieth_from,
        } => {
            let mut clauses = Vec::new();
            if let Some(board) = over_half_up_to {
                clauses.push(format!("above 50% up to {board}"));
            }
            if let Some(board) = under_half_from {
                clauses.push(format!("below 50% from {board} upward"));
            }
            if let Some(board) = under_a_twentieth_from {
                clauses.push(format!("below 5% from {board} upward"));
            }
            let sure = when(is_sample, " This holds with 95% confidence.");
            format!(
                "Among the solvable boards tried, the success rate of “{heuristic}” is {}.{sure}",
                clauses.join(". It is ")
            )
        }
        Claim::FailingOrders {
            heuristic,
            board,
            failing,
            orders,
        } => format!(
            "On {board}, “{heuristic}” had a failure under {} of the {}.",
            grouped(failing),
            counted(*orders, "move order")
        ),
        Claim::StartMatters {
            heuristic,
            board,
            lowest,
            highest,
        } => format!(
            "The start matters. On {board}, “{heuristic}” had a success rate of {} and {}.{}",
            from_start(lowest),
            from_start(highest),
            when(
                is_sample,
                " These are the worst and the best start in a sample, so the true gap may be \
                 smaller."
            )
        ),
        Claim::Agreement {
            heuristic,
            source,
            yardstick,
            figures,
            exceptions,
        } => {
            let source = source.as_deref().unwrap_or("the experiment's file");
            agreement(
                &format!("{source} for “{heuristic}”"),
                *yardstick,
                *figures,
                exceptions,
            )
        }
    }
}

/// Why failures on `boards` are not, or need not be, a heuristic's fault.
pub fn caveat(summary: &Summary, caveat: Caveat, boards: &[String]) -> String {
    let boards = listed_briefly(boards, MOST_NAMED);
    let tour = summary.protocol().goal();
    let which = match caveat {
        Caveat::NoStart => return format!("No run was made on {boards}, where no {tour} exists."),
        Caveat::Unknown => {
            return format!(
                "On {boards}, knightlab does not know whether a {tour} exists from every start. \
                 So a failure may not be the heuristic's fault."
            );
        }
        Caveat::AllImpossible => "any start that was tried",
        Caveat::SomeImpossible => "some of the starts",
    };
    format!(
        "On {boards}, no {tour} begins on {which}, so every heuristic must fail there. These runs count as failures."
    )
}

fn names(heuristics: &[String]) -> String {
    listed_briefly(heuristics.iter().map(|name| quoted(name)), MOST_NAMED)
}

/// `333 of 91,815 runs (0.36%)`, or `3 of 20 sampled runs (15.0%; 95% interval 5.2–36.0%)`.
fn failed_runs(failures: Failures) -> String {
    let noun = if failures.is_sample() {
        "sampled run"
    } else {
        "run"
    };
    let weighted = when(failures.is_weighted(), " once the runs are weighted");
    let mut share = percent(failures.share) + weighted;
    if let Some(ends) = failures.interval {
        share += &format!("; 95% interval {}", percent_range(ends));
    }
    format!(
        "{} of {} ({share})",
        grouped(failures.count),
        counted(failures.runs, noun)
    )
}

/// `failed 0.49 times as often (95% interval 0.43–0.56)`, and a similar clause for the calls.
fn multiples(ratios: &Ratios) -> String {
    let interval = |ratio: Ratio| match ratio.interval {
        Some(ends) => format!(" (95% interval {}–{})", factor(ends.low), factor(ends.high)),
        None => String::new(),
    };
    let mut clauses = Vec::new();
    if let Some(ratio) = ratios.failures {
        clauses.push(format!(
            "failed {} times as often{}",
            factor(ratio.value),
            interval(ratio)
        ));
    }
    if let Some(ratio) = ratios.geometric_mean_calls {
        clauses.push(format!(
            "took {} times as many calls by the geometric mean{}",
            factor(ratio.value),
            interval(ratio)
        ));
    }
    clauses.join(", and ")
}

/// `2 of the 396 boards: 74x74 and 248x248`.
fn failing_boards(boards: &[String], tried: usize, hopeless: usize) -> String {
    let all = format!(
        "the {tried} boards{}",
        when(hopeless > 0, " where a tour was possible")
    );
    match boards.len() {
        0 => format!("none of {all}"),
        count if count == tried => format!("each of {all} at least once"),
        count => format!("{count} of {all}: {}", listed_briefly(boards, MOST_NAMED)),
    }
}

fn from_start(start: &Start) -> String {
    format!(
        "{} from ({},{})",
        percent(start.success_rate),
        start.row,
        start.col
    )
}

/// Says how many of the published `figures` agree with our runs. `whose` names their source and
/// their heuristic.
fn agreement(
    whose: &str,
    yardstick: Yardstick,
    figures: usize,
    exceptions: &[Exception],
) -> String {
    let relation = match yardstick {
        Yardstick::Equality => "equal ours",
        Yardstick::Sweeps => "lie within the central 95% of our sweeps",
        Yardstick::TheirSample => "agree with ours, allowing for chance on both sides",
        Yardstick::OurSample => {
            "agree with ours, allowing for chance in our sample but not in theirs"
        }
        Yardstick::None => {
            return format!(
                "The figures of {whose} depend on chance. A test of them needs at least 40 \
                 trials, with symmetry switched off."
            );
        }
    };
    let agreeing = figures - exceptions.len();
    let text = format!("Figures of {whose} that {relation}: {agreeing} of {figures}");
    if exceptions.is_empty() || agreeing == 0 {
        return text + ".";
    }
    let mut names = Vec::new();
    for exception in exceptions {
        let what = match exception.measure {
            Measure::Failures => "failures",
            Measure::MeanCalls => "average",
            Measure::SuccessRate => "success rate",
        };
        names.push(format!("the {what} on {}", exception.board));
    }
    format!("{text}. The others: {}.", listed_briefly(names, MOST_NAMED))
}
