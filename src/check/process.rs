//! One run of an outside program, within limits of time and output.
//!
//! The program gets a process group on Unix, and a job object on Windows. When the run ends for any
//! reason, every process in that group or job is killed.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, RwLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::UNPOISONED;
use super::command::Invocation;

/// What a run may use.
#[derive(Clone, Copy)]
pub struct RunLimits {
    pub time: Duration,
    /// The most bytes on standard output. Standard error has a separate limit of the same size.
    pub bytes: usize,
}

/// Why a run ended.
pub enum Ending {
    /// The program ended by itself.
    Exited(ExitStatus),
    TimedOut,
    /// It printed more than the limit.
    TooMuchOutput,
    NotStarted(io::Error),
}

/// A run that has ended.
pub struct FinishedRun {
    pub ending: Ending,
    pub time: Duration,
    pub output: String,
    pub errors: String,
    /// Whether it read from its standard input.
    pub has_read: bool,
}

/// Starts programs, and can kill all the programs that are running.
#[derive(Default)]
pub struct Processes {
    is_stopped: AtomicBool,
    /// Each run holds a read lock while its processes live. So taking the write lock waits for
    /// all runs to end.
    running: RwLock<()>,
}

impl Processes {
    /// Ends every run, and returns when their processes are gone. No run starts afterwards.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::SeqCst);
        drop(self.running.write());
    }

    /// Whether [`Processes::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::SeqCst)
    }

    /// Runs a program until it ends or passes a limit.
    pub(super) fn run(
        &self,
        invocation: &Invocation,
        limits: RunLimits,
    ) -> io::Result<FinishedRun> {
        let _running = self.running.read();
        self.check_not_stopped()?;
        let mut input = input_file(invocation)?;
        let (output, output_end) = Capture::new(limits.bytes)?;
        let (errors, errors_end) = Capture::new(limits.bytes)?;
        let mut command = Command::new(&invocation.words[0]);
        command
            .args(&invocation.words[1..])
            .stdin(input.try_clone()?);
        command.stdout(output_end).stderr(errors_end);
        // On Windows, Python could otherwise print a chess piece to a terminal but not to us.
        command.env("PYTHONIOENCODING", "utf-8");
        let has_printed_too_much = || output.is_over_limit() || errors.is_over_limit();

        let began = Instant::now();
        let (mut ending, time) = match spawn(command) {
            Ok(mut tree) => {
                let ending = self.watch(&mut tree, began, limits, has_printed_too_much)?;
                (ending, began.elapsed())
            }
            Err(cause) => (Ending::NotStarted(cause), Duration::ZERO),
        };
        output.await_end();
        errors.await_end();
        if has_printed_too_much() {
            ending = Ending::TooMuchOutput;
        }
        Ok(FinishedRun {
            ending,
            time,
            output: output.text(),
            errors: errors.text(),
            has_read: input.stream_position()? > 0,
        })
    }

    /// Waits until the program ends or passes a limit.
    fn watch(
        &self,
        tree: &mut ProcessTree,
        began: Instant,
        limits: RunLimits,
        has_printed_too_much: impl Fn() -> bool,
    ) -> io::Result<Ending> {
        const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
        const LONGEST_PAUSE: Duration = Duration::from_millis(10);
        loop {
            if let Some(status) = tree.status()? {
                return Ok(Ending::Exited(status));
            }
            if has_printed_too_much() {
                return Ok(Ending::TooMuchOutput);
            }
            if began.elapsed() >= limits.time {
                return Ok(Ending::TimedOut);
            }
            self.check_not_stopped()?;
            // The pause adds about a hundredth to the time that is measured.
            thread::sleep((began.elapsed() / 50).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        }
    }

    /// Fails if [`Processes::stop`] has been called.
    fn check_not_stopped(&self) -> io::Result<()> {
        if self.is_stopped() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok(())
    }
}

/// A file that holds the standard input of `invocation`.
///
/// The program shares the file position with us, so the position shows whether the program has
/// read. That works only if there is something to read. So a run without input gets an empty line.
fn input_file(invocation: &Invocation) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(invocation.input.as_deref().unwrap_or("\n").as_bytes())?;
    file.rewind()?;
    Ok(file)
}

fn spawn(command: Command) -> io::Result<ProcessTree> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn().map(ProcessTree)
}

/// A program, and all the processes that it has started. Dropping this kills them all.
struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    /// The exit status of the program itself, if it has ended.
    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if cfg!(unix) && matches!(self.status(), Ok(None)) {
            kill_descendants(self.0.id());
        }
        // These fail only if there is nothing left to end.
        _ = self.0.start_kill();
        _ = self.0.wait();
    }
}

/// Kills every descendant of `program`.
///
/// On Unix a process can leave its group, as `timeout` and `setsid` do. It can still be found
/// through its parent.
fn kill_descendants(program: u32) {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    let Ok(mut system) = System::new() else {
        return;
    };
    let parents_only = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, parents_only);
    let mut parents = vec![Pid::from_u32(program)];
    while let Some(parent) = parents.pop() {
        for (&id, process) in system.processes() {
            if process.parent() == Some(parent) {
                process.kill();
                parents.push(id);
            }
        }
    }
}

/// Collects what a program prints to one stream. A thread reads up to one byte past the limit.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    limit: usize,
    /// Receives a message when the thread has read the last bytes.
    has_ended: mpsc::Receiver<()>,
}

impl Capture {
    /// Returns the capture, and the end of its pipe that the program writes to.
    fn new(limit: usize) -> io::Result<(Self, Stdio)> {
        let (reader, writer) = io::pipe()?;
        let (sender, has_ended) = mpsc::channel();
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let sink = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let mut reader = reader.take(limit as u64 + 1);
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                sink.lock().expect(UNPOISONED).extend(&buffer[..length]);
            }
            _ = sender.send(());
        })?;
        let capture = Self {
            bytes,
            limit,
            has_ended,
        };
        Ok((capture, writer.into()))
    }

    fn is_over_limit(&self) -> bool {
        self.bytes.lock().expect(UNPOISONED).len() > self.limit
    }

    /// Waits a short time for the last bytes. A process that escaped being killed may keep the pipe
    /// open for ever.
    fn await_end(&self) {
        _ = self.has_ended.recv_timeout(Duration::from_secs(2));
    }

    /// What has been printed, without the codes for colours.
    fn text(&self) -> String {
        let bytes = self.bytes.lock().expect(UNPOISONED);
        anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string()
    }
}
