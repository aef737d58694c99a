//! The table of counts for a range of boards. Its rows are written while later boards are counted.

use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use super::write;
use crate::cli::board_options::{FormattedOutput, OutputFormat};
use crate::cli::output::Output;
use crate::render::board::counts::{self, Answer};
use crate::render::number::counted;

/// A file is saved at most this often.
const SAVE_INTERVAL: Duration = Duration::from_millis(100);

/// The answers so far, and where they go.
///
/// A file is rewritten with the whole table as rows arrive, so the file is valid whenever the
/// command ends. Standard output gets text and CSV row by row, and other formats at the end.
pub struct RangeTable {
    destination: FormattedOutput,
    answers: Vec<Answer>,
    next_save: Instant,
    /// Whether the reader of standard output has left, as `head` does.
    pub reader_has_left: bool,
}

impl RangeTable {
    pub fn new(destination: FormattedOutput) -> Self {
        Self {
            destination,
            answers: Vec::new(),
            next_save: Instant::now(),
            reader_has_left: false,
        }
    }

    pub fn add(&mut self, answer: Answer) -> anyhow::Result<()> {
        self.answers.push(answer);
        if self.prints_rows() {
            match self.print_last_row() {
                Err(cause) if cause.kind() == ErrorKind::BrokenPipe => self.reader_has_left = true,
                printed => printed?,
            }
        } else if let Output::File(file) = &self.destination.output
            && Instant::now() >= self.next_save
        {
            match file.write(&write::table_text(&self.answers, self.destination.format)?) {
                // The user may have the file open in a spreadsheet. A later save tries again.
                Err(error) if error.concerns_one_file() => {}
                written => written?,
            }
            self.next_save = Instant::now() + SAVE_INTERVAL;
        }
        Ok(())
    }

    /// Writes whatever has not been written yet.
    pub fn finish(self) -> anyhow::Result<()> {
        if self.answers.is_empty() || self.reader_has_left {
            return Ok(());
        }
        if !self.prints_rows() {
            return write::table(&self.answers, self.destination);
        }
        let note = counts::note(&self.answers);
        if self.destination.format == OutputFormat::Csv {
            say!("{note}");
            return Ok(());
        }
        self.destination.output.write(format!("\n{note}\n"))
    }

    /// Finishes the table after an interrupt, and says how many boards were counted.
    pub fn finish_early(self) -> anyhow::Result<()> {
        let rows = counted(self.answers.len() as u64, "board");
        self.finish()?;
        say!("\nInterrupted after {rows}.");
        Ok(())
    }

    fn prints_rows(&self) -> bool {
        matches!(self.destination.output, Output::Standard)
            && matches!(
                self.destination.format,
                OutputFormat::TEXT | OutputFormat::Csv
            )
    }

    fn print_last_row(&self) -> io::Result<()> {
        let table = counts::table(&self.answers[self.answers.len() - 1..]);
        let text = match self.destination.format {
            OutputFormat::Csv => table.csv(),
            _ => table.terminal_in_fixed_columns(),
        };
        let new_part = if self.answers.len() == 1 {
            &text
        } else {
            // The last line is the row. The headings above it have been printed already.
            text.split_inclusive('\n').next_back().unwrap_or_default()
        };
        io::stdout().write_all(new_part.as_bytes())
    }
}
