//! The report's opening paragraph and its Methods section, which says enough to repeat the experiment.

use std::collections::BTreeSet;

use super::subject::Subject;
use crate::board::{Board, Piece};
use crate::kinds::programs;
use crate::kinds::tours::outline::starts_in_words;
use crate::kinds::tours::plan::{NamedHeuristic, Starts, TourPlan};
use crate::lab::Plan;
use crate::render::document::Document;
use crate::render::number::{counted, grouped};
use crate::render::sources::Source;
use crate::render::words::{
    boards, grouped_by, listed, listed_briefly, quoted, repeating, shape_lines, when,
};
use crate::tour::{BUILT_INS, BuiltIn, Heuristic, Prune, Restart, VARIABLES};

/// A few sentences that say what the experiment is, and what its results rest on.
pub fn outline(subject: Subject) -> String {
    let protocol = subject.protocol;
    let heuristics = protocol.first_program();
    let programs = counted(protocol.programs.len() as u64, "outside program");
    let basis = if subject.has_programs() {
        &format!("It also runs {programs}, once from each start")
    } else if !subject.has_chance() {
        "The results are exact"
    } else if (0..heuristics).all(|heuristic| subject.plan.has_chance(heuristic)) {
        "The runs involve chance, so they are a sample"
    } else {
        "If a heuristic uses no chance, its results are exact. If it uses chance, they are a sample"
    };
    let search = match subject.summary.cutoff() {
        Some(cutoff) => format!("backtracking for up to {}", counted(cutoff, "call")),
        None if subject.backtracks() => "backtracking and no cutoff".to_owned(),
        None => "no backtracking".to_owned(),
    };
    let starts = starts_in_words(protocol);
    let mut text = format!(
        "This experiment tries {} for {}s by the {}, with {search}. Runs start on {starts}, on {}. {basis}.",
        counted(heuristics as u64, "heuristic"),
        protocol.goal(),
        listed_briefly(protocol.pieces.iter().map(Piece::noun), 5),
        boards(&protocol.bare_boards()),
    );
    if let Some(gaps) = subject.gaps() {
        text +=
            &format!(" {gaps} The shared boards are the boards on which every heuristic is run.");
    }
    text
}

/// A note for each kind of reduction by symmetry, which names the heuristics and boards that have it.
/// `show` formats the name of a heuristic.
pub fn reductions(subject: Subject, show: fn(&str) -> String) -> Vec<String> {
    let sweeps = subject
        .plan
        .planned_sweeps()
        .filter(|(_, sweep)| !subject.protocol.is_program(sweep.heuristic))
        .map(|(_, sweep)| (sweep.reduction().to_string(), sweep));
    let mut notes = Vec::new();
    for (reduction, sweeps) in grouped_by(sweeps) {
        let heuristics: BTreeSet<usize> = sweeps.iter().map(|sweep| sweep.heuristic).collect();
        let boards: BTreeSet<usize> = sweeps.iter().map(|sweep| sweep.board).collect();
        let names = heuristics
            .iter()
            .map(|&heuristic| show(subject.name(heuristic)));
        let mut note = listed_briefly(names, 3);
        if boards.len() < subject.board_count() {
            let boards = boards.iter().map(|&board| subject.board(board));
            note += &format!(" on {}", listed_briefly(boards, 3));
        }
        notes.push(format!("{note}: {reduction}"));
    }
    notes
}

/// Writes the Methods section.
pub fn write(document: &mut Document, subject: Subject, version: &str) {
    document.led_paragraph("Runs.", runs(subject));
    for board in subject.protocol.bare_boards() {
        if !board.is_rectangle() {
            shape(document, &board);
        }
    }
    document.led_paragraph("Heuristics.", how_heuristics_work(subject));
    document.bullets(
        subject
            .protocol
            .heuristics_without_programs()
            .iter()
            .map(describe),
    );
    document.cite(sources_of(subject.plan));
    let symmetry = reductions(subject, quoted);
    document.led_paragraph("Symmetry.", format!("For {}.", symmetry.join(". For ")));
    statistics(document, subject);
    if subject
        .details
        .tails
        .values()
        .any(|tail| tail.restart.is_some())
    {
        document.led_paragraph(
            "The best restart.",
            "Suppose that a search restarts after every t calls. To estimate its mean calls, we \
             add up the calls of all runs, with at most t for each run. We divide that sum by the \
             number of runs that ended within t calls. We do this for each start, and for twenty \
             values of t in each power of ten. A value of t counts only if, from every start, ten \
             runs ended within t calls. To test the estimate, run the heuristic with that \
             restart.",
        );
        document.cite([Source::Luby]);
    }
    document.led_paragraph("Repeating it.", repeating(version, subject.protocol.seed));
    if subject.has_programs() {
        let checks = &subject.plan.programs.checks;
        document.led_paragraph("Programs.", programs::report::methods(checks));
    }
}

/// The sources of the built-in heuristics, restarts and published figures of `plan`.
pub fn sources_of(plan: &TourPlan) -> Vec<Source> {
    let mut sources = Vec::new();
    for named in plan.protocol().heuristics_without_programs() {
        sources.extend(built_in(named).and_then(|built_in| Source::named(built_in.source)));
        if named.heuristic.restart() == Restart::Luby {
            sources.push(Source::Luby);
        }
    }
    sources.extend(
        plan.sources()
            .into_iter()
            .flatten()
            .filter_map(Source::named),
    );
    sources
}

/// The built-in heuristic that has the same name and the same keys.
fn built_in(named: &NamedHeuristic) -> Option<BuiltIn> {
    if Heuristic::built_in(&named.name)?.keys() != named.heuristic.keys() {
        return None;
    }
    BUILT_INS
        .into_iter()
        .find(|built_in| built_in.name == named.name)
}

fn runs(subject: Subject) -> String {
    let protocol = subject.protocol;
    let search = if subject.backtracks() {
        "A run is a depth-first search. A call is one square entered, the start included."
    } else {
        "A run is a greedy walk: it always takes the best candidate, and never goes back."
    };
    let closed = when(
        protocol.closed,
        " A closed tour ends one move from its start.",
    );
    let orders = match protocol.listed_orders() {
        Some(orders) => listed_briefly(orders, 100),
        None => "all".to_owned(),
    };
    let mut text = format!(
        "{search}{closed} Squares are (row, col), with (1,1) at the top left. The piece's \
         moves are numbered from 1. As (rows down, columns right), they are {}. Move orders tried: \
         {orders}. The experiment has {}.",
        steps(&protocol.pieces),
        counted(subject.plan.run_count(), "run"),
    );
    if subject.has_chance() || protocol.starts == Starts::Random {
        text += &format!(
            " Each search that uses chance gets {}.",
            counted(protocol.trials.into(), "trial")
        );
    }
    text
}

/// The steps of each piece. If there are several pieces, each is named.
fn steps(pieces: &[Piece]) -> String {
    let mut parts = Vec::new();
    for piece in pieces {
        let mut steps = listed(
            piece
                .moves()
                .iter()
                .map(|step| format!("({},{})", step.down, step.right)),
        );
        if pieces.len() > 1 {
            steps += &format!(" for the {}", piece.noun());
        }
        parts.push(steps);
    }
    parts.join("; ")
}

/// Describes a board that is not a rectangle, and draws it if it is small.
fn shape(document: &mut Document, board: &Board) {
    const LARGEST_DRAWN: u32 = 40;
    let rows = board.rows();
    let cols = board.cols();
    let squares = grouped(board.square_count());
    let size = format!("The board {board} has {squares} squares in {rows} rows and {cols} columns");
    if rows.max(cols) > LARGEST_DRAWN {
        return document.paragraph(size + ".");
    }
    document.paragraph(size + ", with ■ for a hole:");
    let lines = shape_lines(board, '□', '■');
    document.listing(lines.join("\n") + "\n");
}

/// Explains keys, pruning and restarts, as far as the experiment's heuristics use them.
fn how_heuristics_work(subject: Subject) -> String {
    let heuristics = || {
        subject
            .protocol
            .heuristics
            .iter()
            .map(|named| &named.heuristic)
    };
    let mut meanings = Vec::new();
    for declared in VARIABLES.iter() {
        if heuristics()
            .flat_map(Heuristic::keys)
            .any(|key| key.uses(&declared.variable))
        {
            meanings.push(format!("{} is {}", declared.name, declared.meaning));
        }
    }
    let mut text =
        "A heuristic sorts the candidate squares by its keys, lowest first. The move order breaks \
         any remaining ties."
            .to_owned();
    if !meanings.is_empty() {
        text += &format!(" For a candidate, {}.", meanings.join("; "));
    }
    if heuristics().any(|heuristic| heuristic.prune() != Prune::NONE) {
        text += " A square that is pruned is entered and counted, but none of its moves is tried.";
        text += when(!subject.backtracks(), " A greedy walk fails there.");
    }
    if heuristics().any(|heuristic| heuristic.restart() != Restart::Never) {
        text += " A restart begins the search again with new random numbers. The calls of all \
            attempts are added up";
        text += when(
            !subject.summary.is_uncut(),
            ", and the cutoff applies to that sum",
        );
        text += ".";
    }
    text
}

/// A sentence for each table that `heuristic` reads, for its pruning, and for its restarts.
fn strategy(heuristic: &Heuristic) -> String {
    let mut text = String::new();
    for table in heuristic.tables() {
        text += &format!(
            " It reads the candidate's number in the table {}.",
            table.name()
        );
    }
    let prune = heuristic.prune();
    if prune.dead_ends {
        text += " It prunes where unvisited squares have too few ways in and out.";
    }
    if prune.disconnected {
        text += " It prunes where an unvisited square cannot be reached.";
    }
    let restarts = match heuristic.restart() {
        Restart::Never => return text,
        Restart::After(calls) => &format!("after {}", counted(calls.get(), "call")),
        Restart::PerSquare(calls) => &format!("after {calls} × n calls, on a board of n squares"),
        Restart::Stuck => "at the first dead end",
        Restart::Luby => {
            "after n, n, 2n, n, n, 2n, 4n, ... calls, on a board of n squares (Luby's sequence)"
        }
    };
    format!("{text} It restarts {restarts}.")
}

/// Describes one heuristic: its source, its keys, its pruning and its restarts.
fn describe(named: &NamedHeuristic) -> String {
    let heuristic = &named.heuristic;
    let keys: Vec<String> = heuristic.keys().iter().map(ToString::to_string).collect();
    let mut text = quoted(&named.name);
    if let Some(built_in) = built_in(named) {
        text += &format!(" ({})", built_in.source);
    }
    text += if keys.is_empty() {
        " has no keys"
    } else {
        " sorts by "
    };
    text += &keys.join(", then ");
    if heuristic.has_own_orders() {
        text += ", with Squirrel and Cull's move orders, which change during the walk";
    }
    text + "." + &strategy(heuristic)
}

fn statistics(document: &mut Document, subject: Subject) {
    let mut text = "Each start of each board has the same weight. If runs start in the corner or \
        on a random square, each board has the same weight. A run that represents n mirror images \
        counts n times."
        .to_owned();
    if subject.summary.cutoff().is_some() {
        document.cite([Source::Wildenberg]);
        text += " The average is the mean calls of the solved runs, as in Wildenberg's table. The \
            capped mean is the mean calls of all runs. A run that was cut off counts with the \
            calls that it made.";
    }
    if subject.protocol.starts == Starts::Random {
        text += " If a start is drawn twice, a rule without chance makes the same run twice. So \
            its sample size is the number of different starts.";
    }
    if subject.has_chance() && subject.summary.can_fail() {
        document.cite([
            Source::Wilson,
            Source::Kish,
            Source::ClopperPearson,
            Source::DonnerZou,
        ]);
        text += " A share has Wilson's 95% confidence interval, with Kish's effective sample \
            size. A finding that goes beyond the runs made holds with 95% confidence. Such a \
            finding uses Clopper and Pearson's bounds, combined by Donner and Zou's method.";
    }
    if subject.has_chance() && subject.protocol.heuristics.len() > 1 {
        document.cite([Source::Holm]);
        text += " Paired runs get the exact sign test, with Holm's correction.";
        if subject.backtracks() {
            document.cite([Source::FayFeuer]);
            text += " A lead in mean calls is clear if Fay and Feuer's intervals do not overlap. \
                These intervals allow for one long run that the sample may have missed.";
        }
    }
    document.led_paragraph("Statistics.", text);
}
