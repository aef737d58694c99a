//! Writing the answers of `count` in the format that the user chose.

use std::io;

use crate::cli::board_options::{FormattedOutput, OutputFormat};
use crate::render::board::counts::{self, Answer, Figure};
use crate::render::board::grid;
use crate::render::board::{heat_map, summary};
use crate::tour::construct::Failure;
use crate::tour::count::{self, BigUint, Question};

/// Writes the answer for a single board.
pub fn one(answer: &Answer, destination: FormattedOutput) -> anyhow::Result<()> {
    let board = answer.question.graph.board();
    let caption = [answer.sentence(), answer.convention()];
    match (&answer.figure, destination.format) {
        (_, OutputFormat::Json) => destination.output.write_with(|out| answer.json(out))?,
        (Figure::ByStart(counts), OutputFormat::Picture(format)) => {
            let picture = heat_map::of_counts(board, counts, &caption);
            destination.output.write(format.convert(&picture)?)?;
        }
        (Figure::ChanceByStart(_, chances), OutputFormat::Picture(format)) => {
            let picture = heat_map::of_chances(board, chances, &caption);
            destination.output.write(format.convert(&picture)?)?;
        }
        (Figure::ByStart(counts), OutputFormat::Grid(dialect)) => {
            let texts = Vec::from_iter(counts.iter().map(BigUint::to_string));
            destination
                .output
                .write_with(|out| grid::write_texts(out, dialect, board, &texts))?;
            say!("{}", caption.join("\n"));
        }
        (Figure::ChanceByStart(_, chances), OutputFormat::Grid(dialect)) => {
            let texts = Vec::from_iter(chances.iter().copied().map(counts::chance));
            destination
                .output
                .write_with(|out| grid::write_texts(out, dialect, board, &texts))?;
            say!("{}", caption.join("\n"));
        }
        (_, OutputFormat::TEXT) => destination.output.write(caption.join("\n") + "\n")?,
        _ => table(std::slice::from_ref(answer), destination)?,
    }
    if matches!(&answer.figure, Figure::Total(total) if *total.directed() == BigUint::ZERO) {
        explain_zero(&answer.question);
    }
    Ok(())
}

/// Writes answers as a table, or as a list in JSON.
pub fn table(answers: &[Answer], destination: FormattedOutput) -> anyhow::Result<()> {
    if destination.format == OutputFormat::Csv {
        say!("{}", counts::note(answers));
    }
    destination
        .output
        .write(table_text(answers, destination.format)?)
}

/// What [`table`] writes.
pub fn table_text(answers: &[Answer], format: OutputFormat) -> io::Result<Vec<u8>> {
    if format != OutputFormat::Json {
        return Ok(format.table(&counts::table(answers)).into());
    }
    let mut text = Vec::new();
    counts::json_list(&mut text, answers)?;
    Ok(text)
}

/// Says why there is no tour, if there is a short reason.
pub fn explain_zero(question: &Question) {
    let Question {
        graph, constraints, ..
    } = question;
    if let Some(obstacle) = count::obstacle(graph, constraints) {
        let failure = Failure::Impossible(obstacle);
        say!(
            "{}",
            summary::failure(graph, constraints, None, 0, &failure)
        );
    }
}
