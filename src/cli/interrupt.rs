//! Ending a command cleanly when a signal arrives.
//!
//! The signals are Ctrl-C, the SIGTERM that Slurm sends at a job's time limit, and the SIGHUP of a
//! closed terminal. They all have the same effect. First the command's handler, if it has set one,
//! saves the finished work. Then the drafts of unfinished files are removed, and the process exits.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::disk;

type Handler = Box<dyn FnOnce() + Send>;

const UNPOISONED: &str = "no holder panics";

/// The number of the signal that has arrived, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

static HANDLER: Mutex<Option<Handler>> = Mutex::new(None);

/// Runs `command`. If a signal arrives meanwhile, the process ends and this never returns.
pub fn watch<T>(command: impl FnOnce() -> T) -> io::Result<T> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }
    thread::Builder::new().spawn(|| {
        while received() == 0 {
            thread::sleep(Duration::from_millis(5));
        }
        end_process(received());
    })?;
    let result = command();
    if received() != 0 {
        await_exit();
    }
    Ok(result)
}

/// Sets the function that is called if a signal arrives.
pub fn on_interrupt(handler: impl FnOnce() + Send + 'static) {
    *HANDLER.lock().expect(UNPOISONED) = Some(Box::new(handler));
}

fn received() -> c_int {
    RECEIVED.load(Ordering::SeqCst) as c_int
}

fn end_process(signal: c_int) -> ! {
    let handler = HANDLER.lock().expect(UNPOISONED).take();
    let has_handler = handler.is_some();
    if let Some(handler) = handler {
        handler();
    }
    disk::discard_drafts();
    if cfg!(unix) && !has_handler {
        // A shell leaves a loop of commands only if the signal itself has killed a command.
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal)
}

/// Waits for the thread that caught the signal to end the process.
pub fn await_exit() -> ! {
    loop {
        thread::park();
    }
}

/// SIGHUP, unless the process was told to ignore that signal, as `nohup` does.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn hang_up() -> Option<c_int> {
    // SAFETY: all zeros are a valid `sigaction`. With no new action, the call only fills it in.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

/// An unfinished result that is saved if a signal arrives.
///
/// The result is built in steps. A signal waits for the current step to end.
pub struct PartialResult<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> PartialResult<T> {
    /// Holds `result`. If a signal arrives, `save` is called with the result so far.
    pub fn new(result: T, save: fn(T) -> anyhow::Result<()>) -> Self {
        let shared = Arc::new(Mutex::new(Some(result)));
        let for_handler = Arc::clone(&shared);
        on_interrupt(move || {
            let result = for_handler.lock().expect(UNPOISONED).take();
            if let Some(Err(error)) = result.map(save) {
                say!("error: {error:#}");
            }
        });
        Self(shared)
    }

    /// Lets `step` add to the result.
    pub fn update<R>(&self, step: impl FnOnce(&mut T) -> R) -> R {
        let outcome = self.0.lock().expect(UNPOISONED).as_mut().map(step);
        outcome.unwrap_or_else(|| await_exit())
    }

    /// Passes the finished result to `save`. A signal waits until `save` has returned.
    pub fn finish<R>(self, save: impl FnOnce(T) -> R) -> R {
        let outcome = self.0.lock().expect(UNPOISONED).take().map(save);
        outcome.unwrap_or_else(|| await_exit())
    }
}

/// After an error, this drops the result and so removes any draft that the result holds.
impl<T> Drop for PartialResult<T> {
    fn drop(&mut self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}
