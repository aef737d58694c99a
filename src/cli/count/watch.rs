//! What a count says while it runs, and when it is refused.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use indicatif::HumanDuration;

use super::memory;
use crate::cli::progress::Bar;
use crate::render::board::summary;
use crate::render::number::percent;
use crate::tour::count::{Question, Resources, TooLarge};

/// Where no bar can be shown, notes say how long the count will take. The first comes after this
/// time, and each later one after four times as long.
const FIRST_NOTE: Duration = Duration::from_secs(10);

/// Follows the counts of some boards.
pub struct Watch<'a> {
    questions: &'a [Question],
    megabytes: u64,
    bar: Bar,
    /// Whether the pace so far tells the time that is left.
    is_even_paced: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    boards_done: usize,
    /// The time of the next note, once the count is planned and its counting has begun.
    next_note: Option<Duration>,
}

impl<'a> Watch<'a> {
    pub fn new(questions: &'a [Question], megabytes: u64, is_even_paced: bool) -> Self {
        Self {
            questions,
            megabytes,
            bar: Bar::new(),
            is_even_paced,
            state: Mutex::default(),
        }
    }

    /// Does `work` under a progress bar and the memory limit, and says so if it does not fit.
    pub fn within_limit<T>(
        &self,
        work: impl FnOnce(&Resources) -> Result<T, TooLarge>,
    ) -> Option<T> {
        let result = work(&Resources {
            megabytes: self.megabytes,
            progress: &|share| self.show(share),
        });
        self.bar.clear();
        if let Err(refusal) = result {
            let cause = memory::explain(refusal, self.megabytes);
            say!("{} was not counted: {cause}", self.next_board());
        }
        result.ok()
    }

    /// Goes on to the next board, and hides the bar while `print` writes this one's row.
    pub fn finish_board<T>(&self, print: impl FnOnce() -> T) -> T {
        self.state().boards_done += 1;
        self.bar.hide_for(print)
    }

    fn next_board(&self) -> String {
        let place = self.state().boards_done.min(self.questions.len() - 1);
        summary::board(self.questions[place].graph.board())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no thread panics with the lock")
    }

    fn show(&self, share: f64) {
        let board = self.next_board();
        let mut state = self.state();
        if share == 0.0 {
            state.next_note = None;
        } else if state.next_note.is_none() {
            // The time for planning says nothing of the pace.
            self.bar.restart();
            state.next_note = Some(FIRST_NOTE);
        }
        self.bar.show_share(share, &board);
        let elapsed = self.bar.elapsed();
        if state.next_note.is_some_and(|due| elapsed > due) {
            state.next_note = Some(4 * elapsed);
            self.note_time(share);
        }
    }

    fn note_time(&self, share: f64) {
        if self.is_even_paced
            && self.bar.is_hidden()
            && let Some(left) = self.bar.time_left(share)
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
