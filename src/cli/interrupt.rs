//! Ctrl-C, and the SIGTERM that Slurm sends at a job's time limit.
//!
//! SIGHUP is left alone, so that `nohup` works.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

/// At either signal, calls `wind_up` and ends the process with the status that a shell would give.
pub fn on_interrupt(wind_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let received = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, received.clone(), signal as usize)?;
    }
    thread::spawn(move || {
        while received.load(Ordering::SeqCst) == 0 {
            thread::sleep(Duration::from_millis(5));
        }
        wind_up();
        std::process::exit(128 + received.load(Ordering::SeqCst) as i32)
    });
    Ok(())
}
