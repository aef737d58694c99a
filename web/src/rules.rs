//! The first screen: typed rules in Wildenberg's experiment.

use knightlab::kinds::AnyPlan;
use knightlab::lab::{InMemory, Kind};
use knightlab::render::document::Context;
use knightlab::{Definition, Diagnostic, Options, Results};
use serde::Deserialize;
use serde_json::json;
use toml::{Table, Value};
use wasm_bindgen::prelude::*;

use crate::draft::{self, Draft};
use crate::{Answer, experiments, to_json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Form {
    rules: Vec<Rule>,
    built_ins: Vec<String>,
    boards: String,
    search: String,
    cutoff: String,
    move_order: String,
}

#[derive(Deserialize)]
struct Rule {
    name: String,
    keys: String,
}

/// The experiment that the JSON `form` describes, without the fields that have a mistake.
#[wasm_bindgen(js_name = draftRules)]
pub fn draft_rules(form: &str) -> Answer {
    let form: Form = serde_json::from_str(form)?;
    let mut draft = Draft::new("rules", &Definition::shipped("wildenberg")?.text);
    draft.try_set("boards", &form.boards);
    draft.try_set("search", &form.search);
    draft.try_set("cutoff", &form.cutoff);
    draft.try_set("move_order", &form.move_order);
    draft.edit(|settings| {
        settings.remove("report");
        if !is_as_in_the_paper(settings) {
            settings.remove("published");
        }
    });
    if !form.built_ins.is_empty() {
        draft.try_edit("builtIns", "", |settings| {
            settings.insert("heuristics".to_owned(), form.built_ins.clone().into());
        });
    }

    // The user's rules stand first, where a narrow screen shows them.
    let mut names = Vec::new();
    for (index, rule) in form.rules.iter().enumerate() {
        let name = rule.name.trim();
        if rule.keys.trim().is_empty() {
            continue;
        }
        if name.is_empty() || names.contains(&name) {
            let why = Diagnostic::new("each rule needs a name of its own");
            draft.refuse(
                &format!("name{index}"),
                &rule.name,
                &why,
                0..rule.name.len(),
            );
            continue;
        }
        let add = |settings: &mut Table, keys: &str| {
            let built_ins = form.built_ins.iter().map(String::as_str);
            let all = Vec::from_iter(names.iter().copied().chain([name]).chain(built_ins));
            settings.insert("heuristics".to_owned(), all.into());
            draft::define(settings, name, keys);
        };
        // The name is tried with keys that are sound, so that each mistake gets its own field.
        let has_name = draft.would_take(&format!("name{index}"), &rule.name, |settings| {
            add(settings, "row")
        });
        if has_name
            && draft.try_edit(&format!("keys{index}"), &rule.keys, |settings| {
                add(settings, &rule.keys)
            })
        {
            names.push(name);
        }
    }
    Ok(to_json(&draft.finish()))
}

/// Whether the paper's figures are of the same kind of search.
fn is_as_in_the_paper(settings: &Table) -> bool {
    let cutoff = settings.get("cutoff").and_then(Value::as_str);
    let cutoff = cutoff.map(knightlab::input::parse_count);
    settings.get("search").and_then(Value::as_str) == Some("backtrack")
        && cutoff.is_none_or(|cutoff| cutoff == Ok(knightlab::tour::DEFAULT_CUTOFF))
}

/// The table and the ranking of a tour experiment, the list of its charts, and the one called `chart`.
#[wasm_bindgen]
pub fn overview(source: &str, log: &[u8], chart: &str) -> Answer {
    let experiment = experiments::read(source)?;
    let memory = InMemory {
        log,
        is_wanted: &|_| false,
    };
    let (results, _) = experiment.run_in_memory(memory, &Options::default())?;
    let (AnyPlan::Tours(plan), Results::Tours(results)) = (experiment.plan(), results) else {
        return Err(JsError::new("this is not a tour experiment"));
    };
    let context = Context {
        name: &experiment.definition().name,
        version: env!("CARGO_PKG_VERSION"),
        settings: plan.report_settings(),
        progress: plan.summary(&results).progress,
    };
    let report = plan.report(&results, context)?;
    let ranking = report
        .document()
        .tables()
        .find(|table| table.name == "ranking");
    let charts = Vec::from_iter(report.document().charts());
    let chosen = charts
        .iter()
        .find(|other| other.name == chart)
        .or(charts.first());
    Ok(to_json(&json!({
        "table": report.table(),
        "ranking": ranking.map(|ranking| json!({ "caption": ranking.caption, "table": ranking.body })),
        "charts": Vec::from_iter(charts.iter().map(|chart| [&chart.name, &chart.title])),
        "chart": chosen.map(|chart| json!({
            "name": chart.name,
            "svg": chart.svg(),
            "caption": chart.full_caption(),
        })),
    })))
}
