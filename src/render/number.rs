//! Formats numbers for people: with commas, as percentages, and rounded.
//!
//! ```
//! use knightlab::render::number;
//!
//! assert_eq!(number::grouped(2_580_480), "2,580,480");
//! assert_eq!(number::percent(0.99996), "99.996%");
//! ```

use std::fmt::Display;

use crate::stats::Interval;

/// A number with commas between its thousands. Any decimals are kept as they are.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let sign_length = if text.starts_with('-') { 1 } else { 0 };
    let mut digits_left = text[sign_length..]
        .bytes()
        .take_while(u8::is_ascii_digit)
        .count();
    while digits_left > 3 {
        digits_left -= 3;
        text.insert(sign_length + digits_left, ',');
    }
    text
}

/// A share in 0..1 as a percentage with one decimal: `50.0%`.
///
/// Near 0% or 100% there are more decimals, so that the distance from that end has two digits:
/// `99.64%`.
pub fn percent(share: f64) -> String {
    let percent = 100.0 * share;
    let margin = percent.min(100.0 - percent);
    if margin <= 0.0 {
        return format!("{percent:.0}%");
    }
    let mut places = 1;
    let mut least = 0.995;
    while margin < least {
        places += 1;
        least /= 10.0;
    }
    let text = format!("{percent:.places$}");
    if places == 1 {
        return text + "%";
    }
    format!("{}%", text.trim_end_matches('0'))
}

/// A number rounded to `digits` significant digits, with no exponent and no trailing zeros.
pub fn significant(number: f64, digits: usize) -> String {
    let rounded = format!("{number:.*e}", digits.saturating_sub(1));
    rounded.parse().unwrap_or(number).to_string()
}

/// A float with `places` decimals. A very large one is rounded to 13 significant digits, because
/// a sum of floats is not more exact than that.
pub fn fixed(number: f64, places: usize) -> String {
    if number.abs() < 1e11 {
        return format!("{number:.places$}");
    }
    significant(number.round(), 13)
}

/// A float as a whole number with commas.
pub fn whole(number: f64) -> String {
    grouped(fixed(number, 0))
}

/// A ratio with two significant digits: `0.21`.
///
/// Near 1 there are more digits, so that the distance from 1 has two digits: `1.031`.
pub fn factor(ratio: f64) -> String {
    let mut digits = if (1.0..2.0).contains(&ratio) { 3 } else { 2 };
    let mut distance = (ratio - 1.0).abs();
    while distance < 0.1 && digits < 9 {
        distance *= 10.0;
        digits += 1;
    }
    grouped(significant(ratio, digits))
}

/// A count and its noun: `1 run`, `2,500 runs`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

/// An interval of shares: `96.3–100%`.
pub fn percent_range(interval: Interval) -> String {
    let low = percent(interval.low);
    format!("{}–{}", low.trim_end_matches('%'), percent(interval.high))
}

/// A p-value for a table: `0.032`, `< 0.001`.
pub fn p_value(p: f64) -> String {
    if p < 0.001 {
        "< 0.001".to_owned()
    } else {
        significant(p, 2)
    }
}

/// A p-value for a sentence: `p = 0.032`, `p < 0.001`.
pub fn p_equals(p: f64) -> String {
    format!("p = {}", p_value(p)).replace("= <", "<")
}

/// Ten to the `power`, with a raised exponent: `10⁻⁵`.
pub fn power_of_ten(power: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut text = "10".to_owned();
    for character in power.to_string().chars() {
        text.push(
            character
                .to_digit(10)
                .map_or('⁻', |digit| RAISED[digit as usize]),
        );
    }
    text
}

/// 1, 2, 5, 10, 20 and so on: the steps between ticks, and between the rows of a shortened table.
pub fn round_steps() -> impl Iterator<Item = u32> {
    (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        let shown = ["0", "999", "1000", "-123456.7891", "1234567"].map(grouped);
        assert_eq!(shown, ["0", "999", "1,000", "-123,456.7891", "1,234,567"]);
    }

    #[test]
    fn only_all_and_none_are_shown_as_such() {
        let shown = [0.0, 0.00001, 0.5, 0.99, 0.996_373, 0.9996, 1.0].map(percent);
        assert_eq!(
            shown,
            ["0%", "0.001%", "50.0%", "99.0%", "99.64%", "99.96%", "100%"]
        );
    }

    #[test]
    fn a_ratio_near_1_keeps_its_distance_from_1() {
        let shown = [0.2053, 0.9524, 1.0, 1.0312, 1.06, 1.0974, 1.523, 1234.0].map(factor);
        assert_eq!(
            shown,
            [
                "0.21", "0.952", "1", "1.031", "1.06", "1.097", "1.52", "1,200"
            ]
        );
    }

    #[test]
    fn significant_digits_are_rounded() {
        let shown = [0.012_345_6, 1.0, 987_654.0].map(|number| significant(number, 3));
        assert_eq!(shown, ["0.0123", "1", "988000"]);
    }
}
