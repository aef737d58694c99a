//! Runs searches one after another, while other threads can read their progress.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::game::search::Limits;
use crate::game::{Attempt, Game, Progress, Search};
use crate::render::number::{counted, grouped};

/// How often the progress line changes on a terminal.
const TICK: Duration = Duration::from_millis(250);

/// Without a terminal, a line is printed after this time, and again whenever the time has doubled.
const FIRST_LINE: Duration = Duration::from_secs(2);

/// Runs searches, and holds what they have found so far.
pub struct SearchMonitor {
    state: Mutex<State>,
    bar: ProgressBar,
    /// Whether to record how each search spreads over the board, for a replay page.
    records: bool,
}

#[derive(Default)]
struct State {
    finished: Vec<Attempt>,
    running: Option<Running>,
}

struct Running {
    search: Search,
    estimate: Option<u32>,
    progress: Progress,
    began: Instant,
}

impl Running {
    fn attempt(&self) -> Attempt {
        Attempt {
            search: self.search.clone(),
            solution: self.progress.snapshot(),
            estimate: self.estimate,
            time: self.began.elapsed(),
            spread: None,
        }
    }
}

impl SearchMonitor {
    pub fn new(records: bool) -> Self {
        Self {
            records,
            state: Mutex::default(),
            bar: ProgressBar::new_spinner(),
        }
    }

    /// Runs each of `searches`, and shows the progress of a long search on standard error.
    pub fn run(&self, game: &Game, searches: &[Search], limits: Limits) {
        std::thread::scope(|scope| {
            // The channel carries nothing. Dropping the sender tells the thread to stop.
            let (_sender, done) = mpsc::channel();
            scope.spawn(move || self.show_progress_until(&done));
            for search in searches {
                self.run_one(game, search, limits);
            }
        });
    }

    fn show_progress_until(&self, done: &mpsc::Receiver<()>) {
        let began = Instant::now();
        let mut next_line = FIRST_LINE;
        while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let Some(line) = self.line() else { continue };
            if std::io::stderr().is_terminal() {
                self.bar.set_message(line);
                self.bar.tick();
            } else if began.elapsed() >= next_line {
                say!("{line}");
                next_line *= 2;
            }
        }
    }

    fn run_one(&self, game: &Game, search: &Search, limits: Limits) {
        let estimate = search.heuristic().and_then(|guide| game.estimate(guide));
        let progress = Progress::default();
        let began = Instant::now();
        self.state().running = Some(Running {
            search: search.clone(),
            estimate,
            progress: progress.clone(),
            began,
        });
        let attempt = game.attempt(search, limits, &progress, self.records);
        let mut state = self.state();
        state.running = None;
        state.finished.push(Attempt {
            estimate,
            ..attempt
        });
    }

    /// Clears the progress line. Returns the finished searches, and then the one still running.
    pub fn close(&self) -> Vec<Attempt> {
        self.bar.finish_and_clear();
        let state = self.state();
        let running = state.running.as_ref().map(Running::attempt);
        state.finished.iter().cloned().chain(running).collect()
    }

    fn line(&self) -> Option<String> {
        let Attempt {
            search,
            solution,
            time,
            ..
        } = self.state().running.as_ref()?.attempt();
        let nodes = counted(solution.counters.expanded, "node");
        let mut line = format!("{search}: {} s, {nodes} expanded", time.as_secs());
        if let Some(turns) = solution.turns() {
            line += &format!(", best {}", counted(turns.into(), "turn"));
        }
        if solution.lower_bound > 0 {
            line += &format!(", lower bound {}", grouped(solution.lower_bound));
        }
        Some(line)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
