//! The progress bar, which shows only on a terminal.

use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::lab::Progress;
use crate::render::number::counted;

/// The bar's length. Its position is a share of the plan's guessed cost.
const STEPS: u64 = 10_000;

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg:<40}");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    pub fn show(&self, progress: Progress) {
        let runs = counted(
            progress.computed + progress.reused + progress.repeated,
            "run",
        );
        self.show_share(progress.share(), &runs);
    }

    /// Shows the `share` that is done, with some words about the work.
    pub fn show_share(&self, share: f64, words: &str) {
        let seconds_left = self.0.elapsed().as_secs_f64() * (1.0 - share) / share;
        self.0
            .set_message(match Duration::try_from_secs_f64(seconds_left) {
                Ok(left) => format!("{words}, about {} left", HumanDuration(left)),
                Err(_) => words.to_owned(),
            });
        self.0.set_position((share * STEPS as f64) as u64);
    }
}
