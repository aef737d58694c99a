//! The messages of a count: its progress while it runs, and the reason if it is refused.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar};

use super::memory;
use crate::cli::progress;
use crate::render::board::summary;
use crate::render::number::percent;
use crate::tour::count::{Question, Resources, TooLarge};

/// Without a terminal there is no progress bar, so notes say how long the count will take.
/// The first note comes after this time. Each later note comes when the time has grown fourfold.
const FIRST_NOTE: Duration = Duration::from_secs(10);

/// Shows the progress of the counts for a list of boards.
pub struct CountMonitor<'a> {
    questions: &'a [Question],
    megabytes: u64,
    bar: ProgressBar,
    /// Whether the work goes at an even pace, so that the time left can be estimated.
    is_even_paced: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    boards_done: usize,
    /// When the next note is due. This is `None` while the count is still being planned.
    next_note: Option<Duration>,
}

impl<'a> CountMonitor<'a> {
    pub fn new(questions: &'a [Question], megabytes: u64, is_even_paced: bool) -> Self {
        Self {
            questions,
            megabytes,
            bar: progress::new_bar(),
            is_even_paced,
            state: Mutex::default(),
        }
    }

    /// Does `work` with a progress bar and the memory limit.
    ///
    /// If the work is too large, this prints the reason and returns `None`.
    pub fn within_limit<T>(
        &self,
        work: impl FnOnce(&Resources) -> Result<T, TooLarge>,
    ) -> Option<T> {
        let result = work(&Resources {
            megabytes: self.megabytes,
            progress: &|share| self.show(share),
        });
        self.bar.finish_and_clear();
        if let Err(refusal) = result {
            let cause = memory::explain(refusal, self.megabytes);
            say!("{} was not counted: {cause}", self.current_board());
        }
        result.ok()
    }

    /// Moves on to the next board. The bar is hidden while `print` writes the finished row.
    pub fn finish_board<T>(&self, print: impl FnOnce() -> T) -> T {
        self.state().boards_done += 1;
        self.bar.suspend(print)
    }

    /// The name of the board that is being counted.
    fn current_board(&self) -> String {
        let index = self.state().boards_done.min(self.questions.len() - 1);
        summary::board(self.questions[index].graph.board())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no thread panics with the lock")
    }

    fn show(&self, share: f64) {
        let board = self.current_board();
        let mut state = self.state();
        if share == 0.0 {
            state.next_note = None;
        } else if state.next_note.is_none() {
            // The time spent on planning says nothing about the pace of the counting.
            self.bar.reset_elapsed();
            state.next_note = Some(FIRST_NOTE);
        }
        progress::show(&self.bar, share, &board);
        let elapsed = self.bar.elapsed();
        if state.next_note.is_some_and(|due| elapsed > due) {
            state.next_note = Some(4 * elapsed);
            self.note_time(share);
        }
    }

    fn note_time(&self, share: f64) {
        if self.is_even_paced
            && self.bar.is_hidden()
            && let Some(left) = progress::time_left(&self.bar, share)
            && left > FIRST_NOTE
        {
            let work = match self.questions {
                [_] => "the count",
                _ => "the work on the next rows",
            };
            let done = percent(share);
            let left = HumanDuration(left);
            say!("note: {done} of {work} is done, and the rest needs roughly {left}");
        }
    }
}
