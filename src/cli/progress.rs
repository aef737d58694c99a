//! Progress bars and spinners. They are shown only on a terminal.

use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::tour::Setup;

/// The length of a bar, in steps.
const STEPS: u64 = 10_000;

/// The calls of a run are shown once they reach this number.
pub const MANY_CALLS: u64 = 100_000_000;

/// Does `work`, which makes a run of `setup`. Meanwhile a spinner shows the time and the calls.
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

/// A bar at 0%. It disappears from the screen when it is finished or dropped.
pub fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed:>3}  {msg:<64}");
    ProgressBar::new(STEPS)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// The time that is left when `share` of the work is done, if the work goes on at the same pace.
pub fn time_left(bar: &ProgressBar, share: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(bar.elapsed().as_secs_f64() * (1.0 - share) / share).ok()
}

/// Moves `bar` to the `share` that is done, and shows `message` and the time left beside it.
pub fn show(bar: &ProgressBar, share: f64, message: &str) {
    bar.set_message(match time_left(bar, share) {
        Some(left) => format!("{message}, about {} left", HumanDuration(left)),
        None => message.to_owned(),
    });
    bar.set_position((share * STEPS as f64) as u64);
}
