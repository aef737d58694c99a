//! Writing tours one by one, as they are found.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::board::Square;
use crate::cli::board_options::{FormattedOutput, OutputFormat};
use crate::cli::interrupt::PartialResult;
use crate::cli::output::Output;
use crate::cli::output_file::OutputFile;
use crate::disk::Draft;
use crate::render::board::counts::Lines;
use crate::render::number::counted;

/// A pipe is flushed at most this often.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// Writes one tour. It returns `Break` if the tour could not be written.
pub type TourWriter<'a> = &'a mut dyn FnMut(&[Square]) -> ControlFlow<()>;

/// Writes each tour that `make` passes to its [`TourWriter`].
///
/// Returns the number of tours, or `None` if the reader of a pipe left before the end.
pub fn write(
    destination: FormattedOutput,
    make: impl FnOnce(TourWriter) -> ControlFlow<()>,
) -> anyhow::Result<Option<u64>> {
    let lines = match destination.format {
        OutputFormat::Csv => Lines::Csv,
        OutputFormat::Json => Lines::Json,
        _ => Lines::Text,
    };
    match destination.output {
        Output::File(file) => to_file(file, lines, make).map(Some),
        output => to_reader(output, lines, make),
    }
}

/// A list of tours that is being written to a file.
struct TourFile {
    file: OutputFile,
    draft: Draft,
    tours: u64,
}

impl TourFile {
    /// Saves an unfinished list after an interrupt, unless the list is empty.
    fn save_early(self) -> anyhow::Result<()> {
        if self.tours > 0 {
            self.file.finish(self.draft)?;
            let path = self.file.path.display();
            let tours = counted(self.tours, "tour");
            say!("\nInterrupted. The list is unfinished: {path} holds its first {tours}.");
        }
        Ok(())
    }
}

fn to_file(
    file: OutputFile,
    lines: Lines,
    make: impl FnOnce(TourWriter) -> ControlFlow<()>,
) -> anyhow::Result<u64> {
    let draft = Draft::with_contents(&file.path, lines.heading())?;
    let list = TourFile {
        file,
        draft,
        tours: 0,
    };
    let list = PartialResult::new(list, TourFile::save_early);
    let tours = for_each_text(lines, make, |text| {
        list.update(|list| {
            list.tours += 1;
            list.draft.write_with(|out| out.write_all(text.as_bytes()))
        })
    })?;
    list.finish(|list| list.file.finish(list.draft))?;
    Ok(tours)
}

/// Writes to standard output or to a device, where someone may read the tours as they arrive.
fn to_reader(
    output: Output,
    lines: Lines,
    make: impl FnOnce(TourWriter) -> ControlFlow<()>,
) -> anyhow::Result<Option<u64>> {
    let is_terminal = output.is_terminal();
    let mut total = None;
    output.write_with(|out: &mut dyn Write| {
        out.write_all(lines.heading().as_bytes())?;
        let mut next_flush = Instant::now();
        total = Some(for_each_text(lines, make, |text| {
            out.write_all(text.as_bytes())?;
            if is_terminal || Instant::now() >= next_flush {
                out.flush()?;
                next_flush = Instant::now() + FLUSH_INTERVAL;
            }
            io::Result::Ok(())
        })?);
        Ok(())
    })?;
    Ok(total)
}

/// Calls `write` with the text of each tour from `make`. Returns the number of tours.
fn for_each_text<E>(
    lines: Lines,
    make: impl FnOnce(TourWriter) -> ControlFlow<()>,
    mut write: impl FnMut(&str) -> Result<(), E>,
) -> Result<u64, E> {
    let mut text = String::new();
    let mut number = 0;
    let mut written = Ok(());
    _ = make(&mut |tour| {
        number += 1;
        text.clear();
        lines.push(&mut text, number, tour);
        written = write(&text);
        match written {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    written.map(|()| number)
}
