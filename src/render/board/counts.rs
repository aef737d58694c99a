//! The answers of `count`, as sentences, tables, grids and JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::data::{self, GraphFields, pair};
use super::summary;
use crate::board::{Square, SymmetryKind};
use crate::render::escape;
use crate::render::number::{grouped, significant};
use crate::render::table::{Cell, Table};
use crate::render::words::when;
use crate::tour::Constraints;
use crate::tour::count::{BigUint, Question, Subject, Total};

/// The digits of a chance that are shown. Its sum of floats is good for several more.
const CHANCE_DIGITS: usize = 9;

/// What was found out about one board.
pub struct Answer {
    /// What was asked. A chance is about the tours of this question.
    pub question: Question,
    /// The result.
    pub figure: Figure,
}

/// The result of a count.
pub enum Figure {
    /// The tours or the calls.
    Total(Total),
    /// The directed tours, or the calls, from each place of the board.
    ByStart(Vec<BigUint>),
    /// The chance that a greedy walk by the named heuristic is a tour.
    Chance(String, f64),
    /// That chance from each place of the board.
    ChanceByStart(String, Vec<f64>),
}

/// What `question` counts, on the board called `name`.
pub fn subject(question: &Question, name: &str) -> String {
    let piece = question.graph.piece().noun();
    let ends = summary::ends(&question.constraints);
    let Subject::Tours { symmetric, .. } = question.subject else {
        return format!("Calls in the {piece}'s whole search tree on {name}{ends}");
    };
    let kind = if question.constraints.closed {
        "Closed"
    } else {
        "Open"
    };
    let symmetry = summary::symmetry(symmetric);
    format!("{kind} {piece}'s tours of {name}{ends}{symmetry}")
}

/// Says what the total of `question` includes. Published figures often disagree on this.
fn convention(question: &Question) -> String {
    let Constraints { prefix, closed, .. } = &question.constraints;
    let Subject::Tours { symmetric, classes } = question.subject else {
        return match prefix.len() {
            0 => "A call is one square entered. This is the sum over every start.",
            1 => "A call is one square entered, the start included.",
            _ => "A call is one square entered. Of the given squares, only the last is counted.",
        }
        .to_owned();
    };
    let mut words = if !closed {
        "Tours that could close are included. A directed count counts a tour and its reverse \
         separately."
    } else if question.constraints.is_reversible() {
        "These are cycles, with no start. A directed count counts a cycle and its reverse \
         separately."
    } else {
        "A directed count counts a tour and its reverse separately."
    }
    .to_owned();
    if symmetric == Some(SymmetryKind::HalfTurn) && *closed {
        words += " Tours that also have quarter-turn symmetry are included.";
    } else if symmetric == Some(SymmetryKind::Mirror) {
        words += " The mirror may be any reflection of the board.";
    }
    if classes {
        words += " The tours of a class are rotations, reflections and reversals of each other.";
    }
    words
}

/// The numbers of `total`, for example `156 directed, 78 undirected, in 22 classes`.
fn numbers(total: &Total) -> String {
    let Total::Tours(count, classes) = total else {
        return grouped(total.directed());
    };
    let mut words = format!("{} directed", grouped(&count.directed));
    if let Some(undirected) = &count.undirected {
        words += &format!(", {} undirected", grouped(undirected));
    }
    if let Some(classes) = classes {
        let ending = when(*classes != BigUint::ONE, "es");
        words += &format!(", in {} class{ending}", grouped(classes));
    }
    words
}

/// A chance, as it is shown to a person.
pub fn chance(chance: f64) -> String {
    significant(chance, CHANCE_DIGITS)
}

impl Answer {
    /// The answer in words.
    pub fn sentence(&self) -> String {
        let subject = self.subject(&summary::board(self.question.graph.board()));
        match &self.figure {
            Figure::Total(total) => format!("{subject}: {}.", numbers(total)),
            Figure::Chance(_, value) => format!("{subject}: {}.", chance(*value)),
            Figure::ByStart(_) if self.question.subject != Subject::Calls => {
                format!("{subject}, directed, by their start.")
            }
            Figure::ByStart(_) | Figure::ChanceByStart(..) => format!("{subject}, by the start."),
        }
    }

    fn heuristic(&self) -> Option<&str> {
        match &self.figure {
            Figure::Chance(name, _) | Figure::ChanceByStart(name, _) => Some(name),
            Figure::Total(_) | Figure::ByStart(_) => None,
        }
    }

    /// What was counted, on the board called `name`.
    fn subject(&self, name: &str) -> String {
        let Some(heuristic) = self.heuristic() else {
            return subject(&self.question, name);
        };
        let piece = self.question.graph.piece().noun();
        let ends = summary::ends(&self.question.constraints);
        let kind = when(self.question.constraints.closed, "closed ");
        let rule = escape::printable(heuristic);
        format!("Chance of a {kind}{piece}'s tour of {name}{ends} by the rule \"{rule}\"")
    }

    /// Says what the figure includes.
    pub fn convention(&self) -> String {
        match &self.figure {
            Figure::Total(_) => convention(&self.question),
            Figure::ByStart(_) => {
                let mut from_one = self.question.clone();
                from_one.constraints.prefix = vec![Square::CORNER];
                convention(&from_one)
            }
            Figure::Chance(..) if self.question.constraints.prefix.is_empty() => {
                "Ties are broken uniformly at random, and all reasonable starts are equally \
                 likely."
                    .to_owned()
            }
            Figure::Chance(..) | Figure::ChanceByStart(..) => {
                "Ties are broken uniformly at random.".to_owned()
            }
        }
    }

    /// What the number of each start is called, in a table and in JSON.
    fn name_by_start(&self) -> &'static str {
        if self.heuristic().is_some() {
            "probability"
        } else if self.question.subject == Subject::Calls {
            "calls"
        } else {
            "directed"
        }
    }

    /// Writes it as one JSON object, in which each count is a string of digits.
    pub fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        data::json(out, &self.object())
    }

    fn object(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Object {
            #[serde(flatten)]
            graph: GraphFields,
            #[serde(flatten)]
            fields: Value,
        }
        let Question {
            graph, constraints, ..
        } = &self.question;
        let mut fields = json!({});
        fields["heuristic"] = json!(self.heuristic());
        let by_start = |entry: &dyn Fn(usize) -> Value| {
            let board = graph.board();
            let mut entries = vec![Value::Null; board.area()];
            for square in board.squares() {
                let index = board.index(square);
                entries[index] = entry(index);
            }
            json!(Vec::from_iter(entries.chunks(board.cols() as usize)))
        };
        let grid = format!("{}_by_start", self.name_by_start());
        match &self.figure {
            Figure::Total(total) => {
                for (name, count) in total.named() {
                    fields[name] = count.to_string().into();
                }
            }
            Figure::Chance(_, chance) => fields["probability"] = json!(chance),
            Figure::ByStart(counts) => {
                fields[grid] = by_start(&|index| counts[index].to_string().into())
            }
            Figure::ChanceByStart(_, chances) => {
                fields[grid] = by_start(&|index| chances[index].into())
            }
        }
        if let Subject::Tours { symmetric, .. } = self.question.subject {
            fields["symmetric"] = json!(symmetric.map(SymmetryKind::name));
        }
        let prefix = Vec::from_iter(constraints.prefix.iter().copied().map(pair));
        fields["closed"] = constraints.closed.into();
        fields["start"] = json!(prefix.first());
        fields["end"] = json!(constraints.end.map(pair));
        if prefix.len() > 1 {
            fields["prefix"] = json!(prefix);
        }
        if let Some(fields) = fields.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        let graph = GraphFields::of(graph);
        Object { graph, fields }
    }

    /// The rows of the answer in a table. Each cell comes with the heading of its column.
    fn rows(&self) -> Vec<Vec<(&'static str, Cell)>> {
        let board = self.question.graph.board();
        let by_start = |cell: &dyn Fn(usize) -> Cell| {
            board
                .squares()
                .map(|start| {
                    vec![
                        ("board", Cell::text(board)),
                        ("row", Cell::count(start.row.into())),
                        ("col", Cell::count(start.col.into())),
                        (self.name_by_start(), cell(board.index(start))),
                    ]
                })
                .collect()
        };
        let mut row = vec![("board", Cell::text(board))];
        match &self.figure {
            Figure::ByStart(counts) => return by_start(&|index| count_cell(&counts[index])),
            Figure::ChanceByStart(_, chances) => {
                return by_start(&|index| chance_cell(chances[index]));
            }
            Figure::Total(total) => {
                for (name, count) in total.named() {
                    row.push((name, count_cell(count)));
                }
            }
            Figure::Chance(_, chance) => row.push(("probability", chance_cell(*chance))),
        }
        vec![row]
    }
}

fn count_cell(count: &BigUint) -> Cell {
    Cell::number(count, grouped(count))
}

fn chance_cell(value: f64) -> Cell {
    Cell::number(value, chance(value))
}

/// A table with a row for each board or start. `answers` must not be empty, and must all answer the
/// same question.
pub fn table(answers: &[Answer]) -> Table {
    let rows = Vec::from_iter(answers.iter().flat_map(Answer::rows));
    let headings = Vec::from_iter(rows[0].iter().map(|(heading, _)| *heading));
    let mut table = Table::headed(&headings[..1], &headings[1..]);
    for row in rows {
        table.push(row.into_iter().map(|(_, cell)| cell));
    }
    table.notes.push(note(answers));
    table
}

/// The note under a table of `answers`, which says what its figures are.
pub fn note(answers: &[Answer]) -> String {
    let first = &answers[0];
    let squares = whose_squares(answers.iter().map(|answer| &answer.question));
    let subject = first.subject("each board");
    format!("{subject}{squares}. {}", first.convention())
}

/// The note under a table of totals, for `questions` that differ only in their board.
pub fn note_on(questions: &[Question]) -> String {
    let first = &questions[0];
    let squares = whose_squares(questions.iter());
    let subject = subject(first, "each board");
    format!("{subject}{squares}. {}", convention(first))
}

/// Words that name the first board, if the boards' given squares differ.
///
/// They can differ because a square such as `e4` lies in another row on each board.
fn whose_squares<'a>(mut questions: impl Iterator<Item = &'a Question>) -> String {
    let first = questions.next().expect("there is a board");
    if questions.all(|other| other.constraints == first.constraints) {
        return String::new();
    }
    format!(
        ". Those are the squares on {}. They differ on the other boards, \
         since a name such as a1 counts the rows from the bottom",
        first.graph.board()
    )
}

/// Writes `answers` as a JSON list of objects.
pub fn json_list(out: &mut dyn Write, answers: &[Answer]) -> io::Result<()> {
    data::json(out, &Vec::from_iter(answers.iter().map(Answer::object)))
}

/// How a stream of tours is written.
#[derive(Clone, Copy)]
pub enum Lines {
    /// A line for each tour, such as `1,1 2,3 3,1`.
    Text,
    /// A line for each tour, such as `[[1,1],[2,3],[3,1]]`.
    Json,
    /// A line of `tour,step,row,col` for each step.
    Csv,
}

impl Lines {
    /// What stands before the first tour.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Csv => "tour,step,row,col\n",
            Self::Text | Self::Json => "",
        }
    }

    /// Adds the tour with this `number`, from 1, to `text`.
    pub fn push(self, text: &mut String, number: u64, tour: &[Square]) {
        let [opening, between, closing] = match self {
            Self::Text => ["", " ", "\n"],
            Self::Json => ["[[", "],[", "]]\n"],
            Self::Csv => ["", "\n", "\n"],
        };
        // Only a line of CSV begins with the tour's number and the step.
        let skipped = if let Self::Csv = self { 0 } else { 2 };
        let mut digits = itoa::Buffer::new();
        for (step, square) in (1u64..).zip(tour) {
            text.push_str(if step == 1 { opening } else { between });
            let numbers = [number, step, square.row.into()];
            for &number in &numbers[skipped..] {
                text.push_str(digits.format(number));
                text.push(',');
            }
            text.push_str(digits.format(square.col));
        }
        text.push_str(closing);
    }
}
