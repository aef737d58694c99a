//! The CSV files that programs read. What is undefined is empty.

use std::fmt::{self, Display, Write};

use crate::game::search::{Counters, Outcome};
use crate::kinds::games::analysis::{Figures, Row, Study, ToOptimum};
use crate::kinds::games::plan::GamePlan;
use crate::lab::RunSlice;
use crate::render::table::{Cell, Table};
use crate::stats::{Mean, Verdicts};

/// The first line of runs.csv. Only the last column depends on the machine.
pub const RUNS_HEADER: &str = "board,pawns,knights,motion,search,trial,game_seed,outcome,turns,optimal,lower_bound,estimate,expanded,generated,stored,seconds\n";

/// A line of runs.csv for each finished run of `slice`. No field holds a user's text.
pub fn run_lines(plan: &GamePlan, slice: &RunSlice<GamePlan>) -> Vec<u8> {
    let (protocol, mut lines) = (plan.protocol(), String::new());
    let lineup = &protocol.lineups[slice.series];
    let kind = format!(
        "{},{},{},{}",
        lineup.board, lineup.pawns, lineup.knights, lineup.motion
    );
    let blank_or = |number: Option<u32>| {
        fmt::from_fn(move |out| number.map_or(Ok(()), |number| number.fmt(out)))
    };
    for (run, record) in slice.finished() {
        let Counters {
            expanded,
            generated,
            stored,
        } = record.counters;
        let written = writeln!(
            lines,
            "{kind},{},{},{},{},{},{},{},{},{expanded},{generated},{stored},{}.{:06}",
            run.search,
            run.trial,
            lineup.game_seed(protocol.seed, run.trial),
            record.outcome.name(),
            blank_or(record.turns),
            record.optimum().is_some(),
            blank_or((record.outcome != Outcome::Exhausted).then_some(record.lower_bound)),
            blank_or(record.estimate),
            record.microseconds / 1_000_000,
            record.microseconds % 1_000_000,
        );
        written.expect("memory takes any write");
    }
    lines.into()
}

/// The headings of [`cells`].
const FIGURES: &str = "runs solved failures success_rate ci_low ci_high mean_expanded capped_mean_expanded \
    mean_turns turns_over_optimum estimate_over_optimum out_of_nodes out_of_memory exhausted max_stored";

fn cells(figures: &Figures) -> impl Iterator<Item = Cell> {
    let mean = |mean: Mean| Cell::text(format_args!("{mean:.2}"));
    let ratio = |ratio: ToOptimum| Cell::maybe(ratio.ratio(), |ratio| Cell::decimal(ratio, 4));
    let [low, high] = Cell::ends(figures.interval());
    [
        Cell::count(figures.runs()),
        Cell::count(figures.solved()),
        Cell::count(figures.runs() - figures.solved()),
        Cell::maybe(figures.success_rate(), Cell::share),
        low,
        high,
        mean(figures.expanded_when_solved),
        mean(figures.expanded),
        mean(figures.turns),
        ratio(figures.length),
        ratio(figures.estimate),
        Cell::count(figures.out_of_nodes),
        Cell::count(figures.out_of_memory),
        Cell::count(figures.exhausted()),
        Cell::maybe(
            (figures.runs() > 0).then_some(figures.most_stored),
            Cell::count,
        ),
    ]
    .into_iter()
}

/// summary.csv: a row for each lineup and search.
pub fn summary(study: &Study) -> Table {
    let mut table = Table::for_csv(&format!(
        "board pawns knights motion search {FIGURES} median_expanded runs_missing"
    ));
    let trials = u64::from(study.plan.protocol().trials);
    for Row {
        lineup, entries, ..
    } in &study.rows
    {
        for entry in entries {
            let names: [&dyn Display; 5] = [
                &lineup.board,
                &lineup.pawns,
                &lineup.knights,
                &lineup.motion,
                &entry.search,
            ];
            let last = [
                Cell::maybe(entry.median, Cell::count),
                Cell::count(trials - entry.figures.runs()),
            ];
            table.push(
                names
                    .map(Cell::text)
                    .into_iter()
                    .chain(cells(&entry.figures))
                    .chain(last),
            );
        }
    }
    table
}

/// ranking.csv: a row for each ranked search, best first.
pub fn ranking(study: &Study) -> Table {
    let mut table = Table::for_csv(&format!("rank search {FIGURES}"));
    for (rank, search, figures) in study.standings.ranking() {
        table.push(
            [Cell::text(rank), Cell::text(search)]
                .into_iter()
                .chain(cells(figures)),
        );
    }
    table
}

/// comparisons.csv: a row for each pair of searches.
pub fn comparisons(study: &Study) -> Table {
    let mut table = Table::for_csv("search against wins ties losses undecided p p_holm");
    for pair in study.standings.comparisons() {
        let Verdicts {
            wins,
            ties,
            losses,
            undecided,
        } = pair.test.sample;
        let searches = [pair.first, pair.second].map(Cell::text).into_iter();
        let p_values = [pair.test.p, pair.test.corrected_p].map(Cell::p_value);
        table.push(
            searches
                .chain([wins, ties, losses, undecided].map(Cell::count))
                .chain(p_values),
        );
    }
    table
}
