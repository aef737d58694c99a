//! `run --dry-run`: says how many runs are left to compute, and how long they would take.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::HumanDuration;

use crate::lab::{Error, Forecast};
use crate::render::number::{counted, grouped};

/// How long to wait for the next forecast. A search cannot be stopped, so the thread of a slower
/// sample is abandoned.
const PATIENCE: Duration = Duration::from_secs(2);

/// Calls `make`, which reports better and better forecasts, and prints the last forecast.
///
/// The printed time assumes that `threads` threads share the runs.
pub fn tell(
    threads: u64,
    make: impl FnOnce(&dyn Fn(Forecast)) -> Result<(), Error> + Send + 'static,
) -> Result<(), Error> {
    let (sender, forecasts) = mpsc::channel();
    let maker = std::thread::spawn(move || make(&|forecast| _ = sender.send(forecast)));
    let mut last = Forecast::default();
    let is_complete = loop {
        match forecasts.recv_timeout(PATIENCE) {
            Ok(forecast) => last = forecast,
            // A large store is still being read.
            Err(RecvTimeoutError::Timeout) if last.missing == 0 => {}
            Err(RecvTimeoutError::Timeout) => break false,
            Err(RecvTimeoutError::Disconnected) => break true,
        }
    };
    if is_complete {
        maker.join().expect("a forecast does not panic")?;
    }
    say!("{} stored already.", counted(last.stored, "run"));
    if last.missing == 0 {
        say!("None is left to compute.");
        return Ok(());
    }
    let threads = threads.min(last.missing);
    let time = if !is_complete {
        format!(
            "an unknown time, because some runs take over {} s",
            PATIENCE.as_secs()
        )
    } else if let Some(seconds) = last.seconds {
        roughly(seconds / threads as f64) + " on " + &counted(threads, "thread")
    } else {
        "a time that cannot be estimated in advance".to_owned()
    };
    let missing = grouped(last.missing);
    if last.is_round {
        say!(
            "{missing} to compute in the next round, in {time}. \
             The results of that round decide how many more are needed."
        );
    } else {
        say!("{missing} to compute, in {time}. Writing the results takes extra time.");
    }
    Ok(())
}

fn roughly(seconds: f64) -> String {
    if seconds < 1.0 {
        return "about a second or less".into();
    }
    let time = Duration::from_secs_f64(seconds.min(1e15));
    format!("roughly {}", HumanDuration(time))
}
