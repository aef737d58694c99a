//! Printing the events of a running experiment.

use std::sync::Mutex;
use std::time::Instant;

use indicatif::ProgressBar;

use super::output::{Output, note_moved_aside};
use super::progress::{self, MANY_CALLS};
use crate::lab::{Event, Progress};
use crate::render::number::{counted, grouped};

/// Shows an experiment's progress and notes on standard error, and its main table at the end.
pub struct Observer {
    began: Instant,
    pub bar: ProgressBar,
    /// Whether the reference engine makes the runs, as a check on the fast engine.
    uses_reference_engine: bool,
    /// The main table. It is printed after all the notes, so that it stays in view.
    table: Mutex<String>,
}

impl Observer {
    pub fn new(uses_reference_engine: bool) -> Self {
        Self {
            began: Instant::now(),
            bar: progress::new_bar(),
            uses_reference_engine,
            table: Mutex::default(),
        }
    }

    pub fn observe(&self, event: Event) {
        match event {
            Event::Progress(progress) => self.show_progress(progress),
            Event::Computed(progress) => self.sum_up(progress),
            Event::Kept(kept) => note_moved_aside(kept),
            Event::DamagedLog(log) => say!(
                "note: {} is damaged. Any runs in the damaged parts count as missing",
                log.display()
            ),
            Event::Note(note) => say!("{note}"),
            Event::Table(table) => *self.table.lock().expect("no holder panics") = table,
        }
    }

    /// Prints the main table, if there was one.
    pub fn finish(&self) -> anyhow::Result<()> {
        Output::Standard.write(&*self.table.lock().expect("no holder panics"))
    }

    fn show_progress(&self, made: Progress) {
        let runs = made.computed + made.reused + made.repeated;
        let mut message = counted(runs, made.noun);
        if made.most_calls >= MANY_CALLS {
            message += &format!(", the longest at {:.2e} calls", made.most_calls);
        }
        progress::show(&self.bar, made.share(), &message);
    }

    fn sum_up(&self, made: Progress) {
        self.bar.finish_and_clear();
        say!(
            "Computed {} in {:.2} s, and reused {}",
            counted(made.computed, made.noun),
            self.began.elapsed().as_secs_f64(),
            grouped(made.reused),
        );
        if made.reused > 0 && self.uses_reference_engine {
            say!(
                "note: the reference engine neither checked nor timed the reused runs. \
                 To compare the engines, choose a new folder with --out"
            );
        }
        if made.repeated > 0 {
            let runs = counted(made.repeated, made.noun);
            say!("Skipped {runs}, because the same search has more than one name");
        }
    }
}
