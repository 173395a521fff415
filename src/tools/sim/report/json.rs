//! The report as JSON.

use super::tables::tables;
use super::{Report, figures::MeasureRow, wording::Topic};
use crate::sim::run::{Arm, RunResults};
use crate::sim::totals::uptake::Pickable;
use crate::sim::{Estimate, Measure, learning::Lesson, worth};
use engine::deduction::Power;
use pack::{Id, Labelled, Lang, RoleSlot};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

pub fn json(outcome: &RunResults) -> Value {
    let mut report = arm(&outcome.main);
    report["seed"] = json!(outcome.seed);
    report["verdict"] =
        outcome.summary(Lang::En).iter().map(|it| it.get(Lang::En)).collect::<Vec<_>>().join(" ").into();
    report["interrupted"] = json!(outcome.was_interrupted);
    if let Some(condition) = &outcome.condition {
        report["where"] = json!(condition);
    }
    if let Some(baseline) = &outcome.baseline {
        report["against"] = arm(baseline);
        let mut differences = json!({ "games": outcome.differing, "sides": {}, "roles": {} });
        for &measure in &outcome.main.measures {
            let is_idle = matches!(measure, Measure::Outcome { .. }) && outcome.arms().all(|arm| !arm.shows(measure));
            if let Some(difference) = outcome.difference(measure).filter(|_| !is_idle) {
                *place(&mut differences, measure) = figure("difference", Some(difference));
            }
            if let Measure::Side(side) = measure
                && let Some(verdict) = outcome.verdict(side)
            {
                place(&mut differences, measure)["direction"] = json!(verdict.id());
            }
        }
        report["differences"] = differences;
        let id = |(row, _): (MeasureRow, f64)| super::csv::key(row.measure).1;
        report["changed_most"] = outcome.movers(Lang::En).into_iter().map(id).collect();
        if !outcome.main.recipe.include.is_empty() {
            report["included"] = worth::included_json(&outcome.included.0);
        }
    }
    for (level, run) in &outcome.levels {
        report["skills"][level.to_string()] = json(run);
    }
    report["warnings"] = outcome.warnings().iter().map(|warning| warning.get(Lang::En)).collect();
    report
}

fn arm(arm: &Arm) -> Value {
    let (totals, content) = (&arm.totals, arm.content());
    let count = |measure| whole(arm.sums(measure).value);
    let mut report = json!({
        "pack": arm.recipe.sources.id(),
        "mode": arm.mode.map(|mode| mode.as_str()),
        "players": arm.players,
        "slots": RoleSlot::write_list(&arm.slots),
        "set": arm.recipe.changes,
        "bots": arm.recipe.bots.to_string(),
        "games": totals.games,
        "errors": totals.errors,
        "unfinished": count(Measure::Unfinished),
        "draws": count(Measure::Draws),
        "redeals": totals.redeals,
        "walkovers": totals.walkovers,
        "unguided": totals.misses.unguided(content),
        "ways": ways(arm.recipe.lessons.iter()),
        "people_margin": arm.recipe.bots.peoples_margin(content).map(|points| f64::from(points) / 100.0),
        "sides": {}, "roles": {}, "rates": {}, "rounds": {}, "metrics": {}, "actions": {}, "outcomes": {},
    });
    for &measure in &arm.measures {
        let sums = arm.sums(measure);
        let (value, weight) = (whole(sums.value), whole(sums.weight));
        let mut entry = match measure {
            Measure::Role(_) | Measure::Matches if sums.weight == 0 => continue,
            Measure::Action(_) | Measure::Entry { .. } | Measure::Outcome { .. } if sums.value == 0 => continue,
            Measure::Side(_) => json!({ "wins": value }),
            Measure::Role(_) => json!({ "dealt": weight, "wins": value }),
            Measure::Rounds | Measure::Metric(_) => json!({ "games": weight, "total": value }),
            _ => json!({ "count": value }),
        };
        let key = if Topic::of(measure).has_rates() { "rate" } else { "mean" };
        if let (Some(entry), Value::Object(more)) = (entry.as_object_mut(), figure(key, arm.estimate(measure))) {
            entry.extend(more);
        }
        *place(&mut report, measure) = entry;
    }
    if arm.sums(Measure::Matches).weight > 0 {
        report["matches"] = count(Measure::Matches);
    }
    let lengths: Map<_, _> = totals.lengths.iter().map(|(round, games)| (round.to_string(), json!(games))).collect();
    report["rounds"]["ended"] = lengths.into();
    for (action, &times) in content.actions.iter().zip(&totals.choices).filter(|(_, times)| **times > 0) {
        if let Some(owner) = action.owner {
            report["actions"][action.id().as_str()]["roles"][content.roles[owner].id().as_str()] = json!(times);
        }
    }
    // A game's seed is a string, because many readers of JSON round numbers as large as these.
    let failures =
        totals.failures.iter().map(|it| json!({ "seed": it.seed.to_string(), "error": it.error.to_string() }));
    report["failures"] = failures.collect();
    report["reports"] = pack_tables(arm);
    if content.sim_reports.len() > 0 {
        report["unused"] = unused(arm);
    }
    report
}

/// The pack's tables, by report, row and column.
fn pack_tables(arm: &Arm) -> Value {
    let mut reports = json!({});
    for table in tables(arm, None, Lang::En) {
        for row in &table.rows {
            for (column, cell) in table.report.columns.iter().zip(&row.cells) {
                reports[table.report.id().as_str()][row.key][column.label.id.as_str()] =
                    json!(cell.main.map(|ratio| rounded(ratio.value())));
            }
        }
    }
    reports
}

fn unused(arm: &Arm) -> Value {
    let (mut actions, mut entries) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for pickable in arm.totals.uptake.unused() {
        match pickable {
            Pickable::Action(id) => actions.push(id.as_str()),
            Pickable::Entry { kind, entry } => entries.entry(kind.as_str()).or_default().push(entry.as_str()),
        }
    }
    json!({ "actions": actions, "entries": entries })
}

/// Where a measure goes in a report, or among the differences.
fn place(report: &mut Value, measure: Measure) -> &mut Value {
    let (table, key) = match measure {
        Measure::Rounds => return &mut report["rounds"],
        Measure::Entry { action, entry, .. } => return &mut report["actions"][action.as_str()]["with"][entry.as_str()],
        Measure::Outcome { role, action, outcome } => {
            return &mut report["outcomes"][power_id(role, action)][outcome.id()];
        }
        Measure::Draws => ("rates", "draws"),
        Measure::Unfinished => ("rates", "unfinished"),
        Measure::Matches => ("rates", "matches"),
        Measure::Side(id) => ("sides", id.as_str()),
        Measure::Role(id) => ("roles", id.as_str()),
        Measure::Metric(id) => ("metrics", id.as_str()),
        Measure::Action(id) => ("actions", id.as_str()),
    };
    &mut report[table][key]
}

/// `ROLE.ACTION`, or the id alone for an action of every role.
pub fn power_id(role: Option<Id>, action: Id) -> String {
    role.map_or(action.to_string(), |role| Power { role, action }.to_string())
}

pub fn ways<'a>(lessons: impl Iterator<Item = &'a Lesson>) -> Value {
    lessons.map(|it| (it.power.to_string(), json!(it.way.id()))).collect::<Map<_, _>>().into()
}

/// An estimate under this key, with its `low` and `high`.
pub fn figure(key: &str, estimate: Option<Estimate>) -> Value {
    let part = |part: fn(Estimate) -> f64| estimate.map(|estimate| rounded(part(estimate)));
    json!({ key: part(|it| it.value), "low": part(|it| it.low), "high": part(|it| it.high) })
}

fn rounded(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 1e6).round() / 1e6 + 0.0
}

fn whole(sum: i128) -> Value {
    i64::try_from(sum).map_or_else(|_| json!(sum as f64), Value::from)
}
