//! Intervals, censored summaries and paired tests. This module knows only numbers, and no chess.
//!
//! Results are the same on every machine. Sums are whole numbers where they can be, and logarithms
//! come from `libm` rather than from the system.

mod censored;
mod gamma;
mod geometric;
mod paired;
mod proportion;
mod ranking;
mod rate;
mod spread;
mod student;

pub use censored::{Censored, Mean};
pub use gamma::SampledSum;
pub use geometric::{GeometricMean, LogMoments};
pub use paired::{LEVEL, Score, SignTest, Verdicts, holm, sign_test};
pub use proportion::{Interval, effective_size, wilson};
pub use ranking::{Pair, Place, Ranking};
pub use rate::{Rate, Ratio};
pub use spread::Spread;
pub use student::student_95;
