//! Ranges as people write them: `5..10`, `5..=10` or `2..12 step 2`. A range includes both ends.

use std::iter::StepBy;
use std::ops::RangeInclusive;

use super::count::parse_count;
use super::diagnostic::Diagnostic;

/// The parts of a range, with its ends still as text. A single value is both ends.
pub(crate) struct RangeText<'a> {
    pub first: &'a str,
    pub last: &'a str,
    pub step: usize,
}

impl<'a> RangeText<'a> {
    pub fn split(text: &'a str) -> Result<Self, Diagnostic> {
        let (ends, step) = split_step(text);
        let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
        let Ok(step @ 1..) = parse_count(step) else {
            return Err(Diagnostic::new("the step must be a whole number above 0"));
        };
        Ok(Self {
            first: first.trim(),
            last: last.trim_start_matches('=').trim(),
            step: step.try_into().unwrap_or(usize::MAX),
        })
    }
}

/// Splits `text` at the word `step`. Without that word, the step is `"1"`.
pub(crate) fn split_step(text: &str) -> (&str, &str) {
    match text.to_ascii_lowercase().find("step") {
        Some(at) if at > 0 => (&text[..at], &text[at + "step".len()..]),
        _ => (text, "1"),
    }
}

/// Reads a whole number, or a range of them.
pub(crate) fn parse_counts(text: &str) -> Result<StepBy<RangeInclusive<u64>>, Diagnostic> {
    let help = "write a number, a list such as `[2, 4, 8]`, or a range such as `\"2..12 step 2\"`";
    let number = |text| parse_count(text).map_err(|diagnostic| diagnostic.help(help));
    let range = RangeText::split(text)?;
    let counts = number(range.first)?..=number(range.last)?;
    if counts.is_empty() {
        let backwards = Diagnostic::new("this range runs backwards");
        return Err(backwards.help("put the smaller number first"));
    }
    Ok(counts.step_by(range.step))
}
