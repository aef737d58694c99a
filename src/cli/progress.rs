//! The progress bar, which shows only on a terminal.

use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::lab::Progress;
use crate::render::number::counted;
use crate::tour::Setup;

/// The bar's length. Its position is a share of the plan's guessed cost.
const STEPS: u64 = 10_000;

/// The calls of a run that is long enough to be spoken of.
const MANY_CALLS: u64 = 100_000_000;

/// Does `work`, and meanwhile shows the time and the calls of the run of `setup` that it makes.
pub fn watch_calls<T>(setup: &Setup, work: impl FnOnce() -> T) -> T {
    let setup = setup.clone();
    let calls = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
        if setup.most_calls() >= MANY_CALLS {
            let _ = write!(out, "{:.2e} calls so far", setup.most_calls());
        }
    };
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3}  {calls}");
    let style = style
        .expect("the template is valid")
        .with_key("calls", calls);
    let spinner = ProgressBar::new_spinner().with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(200));
    let result = work();
    spinner.finish_and_clear();
    result
}

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed:>3}  {msg:<64}");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    /// Whether there is no terminal to show it.
    pub fn is_hidden(&self) -> bool {
        self.0.is_hidden()
    }

    /// Hides the bar while `print` writes to the terminal.
    pub fn hide_for<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    /// Begins again, for another piece of work.
    pub fn restart(&self) {
        self.0.reset_elapsed();
    }

    /// The time since it began.
    pub fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    /// The time that is left when this `share` is done, if the work goes on at the same pace.
    pub fn time_left(&self, share: f64) -> Option<Duration> {
        Duration::try_from_secs_f64(self.elapsed().as_secs_f64() * (1.0 - share) / share).ok()
    }

    /// Prints a line that stays on the screen, if the bar is shown.
    pub fn say_above(&self, line: &str) {
        self.0.println(line);
    }

    pub fn show(&self, progress: Progress) {
        let runs = progress.computed + progress.reused + progress.repeated;
        let mut words = counted(runs, progress.noun);
        if progress.most_calls >= MANY_CALLS {
            words += &format!(", the longest at {:.2e} calls", progress.most_calls);
        }
        self.show_share(progress.share(), &words);
    }

    /// Shows the `share` that is done, with some words about the work.
    pub fn show_share(&self, share: f64, words: &str) {
        self.0.set_message(match self.time_left(share) {
            Some(left) => format!("{words}, about {} left", HumanDuration(left)),
            None => words.to_owned(),
        });
        self.0.set_position((share * STEPS as f64) as u64);
    }
}
