//! The report as one table, with a row for each figure.

use super::json::power_id;
use super::tables::{Ratio, tables};
use super::wording::Topic;
use crate::sim::totals::uptake::Pickable;
use crate::sim::{Estimate, Measure, RunResults};
use pack::{Labelled, Lang, printable};

const COLUMNS: &str = "kind,id,name,count,out_of,value,low,high";
const COMPARING: &str = ",base_value,base_low,base_high,difference,difference_low,difference_high";

/// With `--skills`, the rows for weaker and stronger bots follow the main ones. The column `bots` tells them apart.
pub fn csv(outcome: &RunResults, lang: Lang) -> String {
    let heading =
        format!("{COLUMNS}{},pack,bots,seed,games,errors\n", if outcome.baseline.is_some() { COMPARING } else { "" });
    let runs = [outcome].into_iter().chain(outcome.levels.iter().map(|(_, run)| run));
    runs.fold(heading, |table, run| table + rows(run, lang).as_str())
}

fn rows(outcome: &RunResults, lang: Lang) -> String {
    let (main, is_paired) = (&outcome.main, outcome.baseline.is_some());
    let (pack, bots) = (cell(&main.title(Lang::En)), cell(&main.recipe.bots.to_string()));
    let run = format!("{pack},{bots},{},{},{}", outcome.seed, main.totals.games, main.totals.errors);
    let mut table = String::new();
    for row in Topic::ALL.into_iter().flat_map(|topic| outcome.rows(topic, lang)) {
        let (kind, id) = key(row.measure);
        // An action's name here is its id in every language.
        let name = if Topic::of(row.measure) == Topic::Actions { &id } else { &row.name };
        let figures = [row.main, row.baseline, row.difference].map(figure)[..if is_paired { 3 } else { 1 }].join(",");
        table +=
            &format!("{kind},{},{},{},{},{figures},{run}\n", cell(&id), cell(name), row.sums.value, row.sums.weight);
    }
    table + pack_rows(outcome, &run, lang).as_str()
}

/// A row for each cell of the pack's tables, and for each thing that was offered and never used. None has an interval.
fn pack_rows(outcome: &RunResults, run: &str, lang: Lang) -> String {
    let mut lines = String::new();
    let mut add = |kind: &str, id: &str, name: &str, main: Option<Ratio>, baseline: Option<Ratio>| {
        let counts = main.map_or(",".into(), |Ratio { total, per }| format!("{total},{per}"));
        let (main, baseline) = (main.map(Ratio::value), baseline.map(Ratio::value));
        let values = [main, baseline, main.zip(baseline).map(|(main, baseline)| main - baseline)];
        let figures = values.map(|value| value.map_or(",,".into(), |value| format!("{value:.6},,")));
        let figures = figures[..if outcome.baseline.is_some() { 3 } else { 1 }].join(",");
        lines += &format!("{kind},{},{},{counts},{figures},{run}\n", cell(id), cell(name));
    };
    for table in tables(&outcome.main, outcome.baseline.as_ref(), lang) {
        for row in &table.rows {
            for (column, it) in table.report.columns.iter().zip(&row.cells) {
                let id = format!("{} {} {}", table.report.id(), column.label.id, row.key);
                add("report", &id, &format!("{}: {}", row.name, column.label.name(lang)), it.main, it.baseline);
            }
        }
    }
    for pickable in outcome.main.totals.uptake.unused() {
        let (id, name) = match pickable {
            Pickable::Action(id) => (format!("action {id}"), id.to_string()),
            Pickable::Entry { kind, entry } => (format!("{kind} {entry}"), outcome.main.pickable_name(pickable, lang)),
        };
        add("unused", &id, &name, None, None);
    }
    lines
}

/// What sort of measure it is, and its id.
pub fn key(measure: Measure) -> (&'static str, String) {
    match measure {
        Measure::Draws => ("games", "draws".into()),
        Measure::Unfinished => ("games", "unfinished".into()),
        Measure::Matches => ("games", "matches".into()),
        Measure::Rounds => ("length", "rounds".into()),
        Measure::Side(id) => ("side", id.to_string()),
        Measure::Role(id) => ("role", id.to_string()),
        Measure::Metric(id) => ("metric", id.to_string()),
        Measure::Action(id) => ("action", id.to_string()),
        Measure::Entry { action, entry, .. } => ("action", format!("{action} {entry}")),
        Measure::Outcome { role, action, outcome } => {
            ("outcome", format!("{} {}", power_id(role, action), outcome.id()))
        }
    }
}

pub fn figure(estimate: Option<Estimate>) -> String {
    estimate.map_or(",,".into(), |Estimate { value, low, high }| format!("{value:.6},{low:.6},{high:.6}"))
}

/// Quotes a text for CSV, and guards it so that a spreadsheet never takes it for a formula.
pub fn cell(text: &str) -> String {
    let text = printable(text);
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"', '\n']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// A table as a file holds it: with RFC 4180's line ends, and the byte-order mark by which Excel knows UTF-8.
pub fn for_spreadsheets(table: &str) -> String {
    format!("\u{feff}{}", table.replace('\n', "\r\n"))
}
