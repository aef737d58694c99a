//! docs/columns.md is made from the declarations of the columns.

use std::path::Path;

use knightlab::kinds::{counts, games, rates, tours, tune};
use knightlab::render::table::Columns;

const OPENING: &str = "# Columns

These are the columns of the CSV files. A share lies between 0 and 1. A figure that is undefined, or
that does not apply, is empty. For runs.csv, see [tours](reports.md#runscsv),
[games](game.md#experiments), [rates](rates.md#results) and [counts](count.md#experiments).

<!-- tests/columns.rs writes this page. -->
";

fn section<R: Columns>(heading: &str) -> String {
    let mut text = format!("\n## {heading}\n\n| column | meaning |\n|---|---|\n");
    for field in R::declared() {
        let names = match field.names[..] {
            [] => continue,
            [first, _, _, _, _, _, _, .., last] => format!("`{first}` to `{last}`"),
            _ => format!("`{}`", field.names.join("`, `")),
        };
        text += &format!("| {names} |{} |\n", field.meaning.concat());
    }
    text
}

#[test]
fn the_manual_lists_every_column_as_it_is_declared() {
    let page = [
        OPENING.to_owned(),
        section::<tours::Row>("Tours: summary.csv"),
        section::<tours::Ranked>("Tours: ranking.csv"),
        section::<tours::Compared>("Tours: comparisons.csv"),
        section::<tours::WalkLengths>("Tours: lengths.csv"),
        section::<tours::Timed>("Tours: seconds.csv"),
        section::<tours::CheckedTour>("Tours: checks.csv"),
        section::<games::Row>("Games: summary.csv"),
        section::<games::Ranked>("Games: ranking.csv"),
        section::<games::Totals>("Games: the totals of a search"),
        section::<games::Pair>("Games: comparisons.csv"),
        section::<games::CheckedGame>("Games: checks.csv"),
        section::<rates::Row>("Rates: summary.csv"),
        section::<counts::Row>("Counts: summary.csv"),
        section::<tune::Tested>("Tuning: summary.csv"),
        section::<tune::Entry>("Tuning: candidates.csv"),
    ]
    .concat();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/columns.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let is_current = std::fs::read_to_string(path).is_ok_and(|text| text.lines().eq(page.lines()));
    assert!(
        is_current,
        "docs/columns.md is stale: run `UPDATE_DOCS=1 cargo test --test columns`"
    );
}
