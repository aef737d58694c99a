//! Reading whole numbers, also in the forms that people use for large numbers.

use crate::input::diagnostic::Diagnostic;

/// Reads a whole number such as `250`, `10_000_000` or `2.5e6`, with no rounding on the way.
///
/// ```
/// assert_eq!(knightlab::input::parse_count("1e18"), Ok(1_000_000_000_000_000_000));
/// ```
pub fn parse_count(text: &str) -> Result<u64, Diagnostic> {
    exact_value(&text.trim().replace('_', "")).ok_or_else(|| {
        Diagnostic::new(format!(
            "`{text}` is not a whole number, or is negative or too large"
        ))
        .help("write a number such as `250`, `10_000_000` or `1e7`")
    })
}

/// The value of `text`, if it is a whole number that fits. For `2.5e6` that is 25 times 10^5.
fn exact_value(text: &str) -> Option<u64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = i64::from(exponent.parse::<i16>().ok()?) - fraction.len() as i64;
    let scale = 10u128.checked_pow(shift.unsigned_abs() as u32)?;
    let value = if shift >= 0 {
        digits.checked_mul(scale)?
    } else if digits.is_multiple_of(scale) {
        digits / scale
    } else {
        return None;
    };
    value.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_or_refused() {
        let exact = parse_count("1.23456789012345678E+17");
        assert_eq!(exact, Ok(123_456_789_012_345_678));
        assert_eq!(parse_count("100.0"), Ok(100));
        for text in [
            "", "-1", "1.5", "1e-1", "1e20", "inf", "nan", "1,000", "1e999999",
        ] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
