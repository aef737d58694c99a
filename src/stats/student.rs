//! Student's t-distribution.

/// The number of standard errors that a 95% interval reaches to each side.
///
/// This is Fisher's expansion about the normal quantile (Abramowitz and Stegun 26.7.5). It needs 10
/// or more degrees of `freedom`.
///
/// ```
/// assert_eq!(format!("{:.4}", knightlab::stats::student_95(19.0)), "2.0930");
/// ```
pub fn student_95(freedom: f64) -> f64 {
    const TERMS: [f64; 5] = [1.959_964, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    TERMS.iter().rfold(0.0, |sum, term| sum / freedom + term)
}
