//! Writing what `count` found, in the form that was asked for.

use std::io;

use crate::cli::figure::{Form, Sheet};
use crate::render::board::counts::{self, Answer, Figure};
use crate::render::board::grid;
use crate::render::board::{heat_map, summary};
use crate::tour::construct::Failure;
use crate::tour::count::{self, BigUint, Question};

/// Writes the answer for a single board.
pub fn one(answer: &Answer, sheet: Sheet) -> anyhow::Result<()> {
    let board = answer.question.graph.board();
    let words = [answer.sentence(), answer.convention()];
    match (&answer.figure, sheet.form) {
        (_, Form::Json) => sheet.output.write_with(|out| answer.json(out))?,
        (Figure::ByStart(counts), Form::Picture(format)) => {
            let picture = heat_map::of_counts(board, counts, &words);
            sheet.output.write(format.convert(&picture)?)?;
        }
        (Figure::ChanceByStart(_, chances), Form::Picture(format)) => {
            let picture = heat_map::of_chances(board, chances, &words);
            sheet.output.write(format.convert(&picture)?)?;
        }
        (Figure::ByStart(counts), Form::Grid(dialect)) => {
            let texts = Vec::from_iter(counts.iter().map(BigUint::to_string));
            (sheet.output).write_with(|out| grid::write_texts(out, dialect, board, &texts))?;
            say!("{}", words.join("\n"));
        }
        (Figure::ChanceByStart(_, chances), Form::Grid(dialect)) => {
            let texts = Vec::from_iter(chances.iter().copied().map(counts::chance));
            (sheet.output).write_with(|out| grid::write_texts(out, dialect, board, &texts))?;
            say!("{}", words.join("\n"));
        }
        (_, Form::TEXT) => sheet.output.write(words.join("\n") + "\n")?,
        _ => table(std::slice::from_ref(answer), sheet)?,
    }
    if matches!(&answer.figure, Figure::Total(total) if *total.directed() == BigUint::ZERO) {
        explain_zero(&answer.question);
    }
    Ok(())
}

/// Writes answers as a table, or as a list in JSON.
pub fn table(answers: &[Answer], sheet: Sheet) -> anyhow::Result<()> {
    if sheet.form == Form::Csv {
        say!("{}", counts::note(answers));
    }
    sheet.output.write(table_text(answers, sheet.form)?)
}

/// What [`table`] writes.
pub fn table_text(answers: &[Answer], form: Form) -> io::Result<Vec<u8>> {
    if form != Form::Json {
        return Ok(form.table(&counts::table(answers)).into());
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
