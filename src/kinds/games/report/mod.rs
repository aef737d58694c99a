//! The plan, runs, tables, charts and reports of a game experiment.

mod answers;
mod charts;
mod csv_files;
mod tables;
mod theory;
mod verdicts;

use crate::game::{Heuristic, Search};
use crate::kinds::games::analysis::{Grid, Study};
use crate::kinds::games::plan::GamePlan;
use crate::lab::Definition;
use crate::render::document::Document;
use crate::render::game::pawn_noun;
use crate::render::number::{counted, grouped};
use crate::render::report::{COMPARISONS, RANKING, Report};
use crate::render::table::Table;
use crate::render::words::Progress;
use crate::stats::LEVEL;

/// The median nodes of each search, cut down to a screenful of lineups.
pub fn table(study: &Study) -> Table {
    tables::medians(study, 40)
}

/// The time that each search took. It is for the terminal: a report is the same on every machine.
pub fn times(study: &Study) -> String {
    let time = |search: &Search| {
        let figures = study.rows.iter().filter_map(|row| row.of(*search));
        let microseconds: u64 = figures.map(|entry| entry.figures.microseconds).sum();
        format!("{search} {:.2}", microseconds as f64 / 1e6)
    };
    let times: Vec<String> = study.plan.protocol().searches.iter().map(time).collect();
    format!("Seconds spent: {}", times.join(", "))
}

/// How to sign the report, for whoever has not.
pub fn advice_on_signing(plan: &GamePlan, definition: &Definition) -> Option<String> {
    if plan.title_block.author.is_some() && plan.title_block.student_number.is_some() {
        return None;
    }
    let name = &definition.name;
    let mut advice =
        "To sign report.pdf, set `author` and `student_number` under [report].".to_owned();
    if Definition::shipped(name).is_ok_and(|shipped| shipped.text == definition.text) {
        advice += &format!(" For a file to edit: knightlab new mine --from {name}");
    }
    Some(advice)
}

/// Everything that is written about `study`, whose experiment is called `name`.
///
/// `version` is that of the knightlab that made the runs.
pub fn report(study: &Study, name: &str, version: &str) -> Report {
    let grids = study.grids();
    Report {
        table: tables::failures_and_means(study),
        csv_files: vec![
            (RANKING, csv_files::ranking(study)),
            (COMPARISONS, csv_files::comparisons(study)),
        ],
        document: write_up(study, &grids, name, version),
        printed: Some(one_page(study, &grids, name)),
    }
}

/// The page that the assignment asks for. What is not signed is left blank, for a pen.
fn one_page(study: &Study, grids: &[Grid], name: &str) -> Document {
    const BLANK: &str = "____________________";
    let mut page = opening(study, name);
    page.one_page = true;
    page.author.get_or_insert_with(|| format!("Name {BLANK}"));
    page.student_number.get_or_insert_with(|| BLANK.to_owned());
    theory::write(&mut page, study, grids);
    if let Some(reasons) = theory::reasons(study) {
        page.led_paragraph("Why these:", reasons);
    }
    page.heading("Results");
    page.paragraph(
        [vec![verdicts::best(study)], verdicts::combinations(grids)]
            .concat()
            .join(" "),
    );
    page.table(tables::medians_caption(study), tables::medians(study, 9));
    page.chart(charts::headline(study, grids));
    page
}

fn write_up(study: &Study, grids: &[Grid], name: &str, version: &str) -> Document {
    let mut document = opening(study, name);
    theory::write(&mut document, study, grids);
    answers::write(&mut document, study, grids);
    document.heading("Results");
    document.table(tables::medians_caption(study), tables::medians(study, 60));
    charts::all(study, grids)
        .into_iter()
        .for_each(|chart| document.chart(chart));
    document.heading("Methods");
    methods(&mut document, study, version);
    document
}

fn opening(study: &Study, name: &str) -> Document {
    let scope = "Every figure covers only those, so a search may get further than it seems to.";
    Document::report(&study.plan.title_block, name, progress(study), scope)
}

fn methods(document: &mut Document, study: &Study, version: &str) {
    let protocol = study.plan.protocol();
    document.led_paragraph(
        "Games.",
        format!(
            "Each row of the results stands for {}, from seed {}. The knights and pawns are dealt onto \
             different squares, uniformly at random, and every search faces the same games. A board's \
             size counts its playing squares; the border lies outside them.",
            counted(protocol.trials.into(), "game"),
            protocol.seed,
        ),
    );
    document.led_paragraph(
        "Searches.",
        format!(
            "Breadth-first search, depth-first search and A* all remember the states that they have met. \
             A node is expanded when its successors are generated. A run is cut off when it needs to \
             expand more than {}, or to store more than fit in {} MB.",
            counted(protocol.limits.cutoff, "node"),
            grouped(protocol.limits.megabytes),
        ),
    );
    let tests = match study.standings.ranking().len() {
        ..2 => "",
        _ => &format!(
            " Searches are compared game by game with the exact two-sided sign test, under Holm's \
             correction for all pairs on the same games. A difference is clear if p < {LEVEL}."
        ),
    };
    document.led_paragraph(
        "Statistics.",
        format!(
            "The median of an even number of runs is the lower of the two in the middle. A run that is cut \
             off counts as dearer than any that finishes, so a median is known while at least half of the \
             runs finish.{tests} The intervals in summary.csv are Wilson's, at 95%."
        ),
    );
    document.led_paragraph(
        "Repeating it.",
        format!(
            "The runs were made by knightlab {version}. Only their times depend on the machine. Beside this \
             report, manifest.toml holds the experiment's definition and runs.csv every run, with its time \
             and the seed from which \"knightlab game new\" deals its game."
        ),
    );
}

/// The heuristics with which A* ran, in plan order.
fn heuristics(study: &Study) -> Vec<Heuristic> {
    let searches = study.plan.protocol().searches.iter();
    searches.filter_map(|search| search.heuristic()).collect()
}

/// What the default solver is, if it ran.
fn default_solver(study: &Study) -> Option<&'static str> {
    study.standings.of(Search::Default).map(|_| {
        "The default solver, that of \"knightlab game solve\", plans capture by capture and proves its routes \
         shortest. It counts a thousand steps of arithmetic as a node, so it is not ranked by nodes."
    })
}

fn progress(study: &Study) -> Progress {
    Progress {
        made: study.made(),
        missing: study.missing(),
    }
}

/// `2 knights against fleeing pawns`.
fn variant(grid: &Grid) -> String {
    format!(
        "{} against {}s",
        counted(grid.knights as u64, "knight"),
        pawn_noun(grid.motion)
    )
}

/// What a report calls `search`.
fn label(search: Search) -> String {
    match search {
        Search::Default => "default solver".to_owned(),
        Search::Bfs => "BFS".to_owned(),
        Search::Dfs => "DFS".to_owned(),
        Search::AStar(heuristic) => format!("A* {heuristic}"),
    }
}

/// The same, for the middle of a sentence.
fn phrase(search: Search) -> String {
    match search {
        Search::Default => "the default solver".to_owned(),
        Search::AStar(heuristic) => format!("A* with {heuristic}"),
        blind => label(blind),
    }
}
