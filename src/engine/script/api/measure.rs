//! Adding figures to the pack's reports.

use super::params::{Described, Param, SimReportIx};
use super::{Api, ApiResult, Call};
use crate::script::convert::{Val, from_script};
use crate::script::host::Host;
use pack::state::{Amount, Fields, Measurement, ROW_JOINER, State, Str, Value, text_of};
use pack::{Id, Labelled, Problem, limits, problem};
use rhai::Dynamic;
use smallvec::SmallVec;

pub fn define(api: &mut Api) {
    api.section("Reports", "`sim` shows a table for each `[sim-report.ID]`.");
    api.about("Adds a map of numbers to a row. A row is an entry or its id, a seat (for its role), a text, or an array of those");
    api.add("measure(report, row, figures)", measure);
}

fn measure(c: &Call, SimReportIx(report): SimReportIx, row: Value, Figures(given): Figures) -> ApiResult<()> {
    c.change(|state| {
        check_row(&row)?;
        // Outside `sim` nothing is kept, but a game must fail, and reach its limits, just as it would there.
        c.charge_memory(state, 1, row.weight());
        if state.log.measurements.is_none() {
            return Ok(());
        }
        let used = &c.content().sim_reports[report].figures;
        let place = |(name, amount)| Some((used.iter().position(|figure| *figure == name)?, amount));
        let figures: SmallVec<_> = given.into_iter().filter_map(place).collect();
        let row = row_key(c, state, &row);
        if let Some(kept) = state.log.measurements.as_mut().filter(|_| !figures.is_empty()) {
            kept.push_front_mut(Measurement { report, row, figures });
        }
        Ok(())
    })?
}

fn check_row(row: &Value) -> ApiResult<()> {
    match row {
        Value::Text(_) | Value::Seats(_) | Value::List(_) if !row.is_truthy() => {
            Err(problem!("a row cannot be empty", "una fila no puede estar vacía"))
        }
        Value::Text(_) | Value::Int(_) | Value::Seat(_) | Value::Seats(_) => Ok(()),
        Value::List(parts) => parts.iter().try_for_each(check_row),
        Value::Map(entry) if entry.contains_key("id") => check_row(&entry["id"]),
        other => Err(problem!(
            "a row is an entry, a seat, a text or an array of those, not {found}",
            "una fila es una entrada, un asiento, un texto o una lista de ellos, no {found}",
            found = other.type_text()
        )),
    }
}

/// The key of a row that [`check_row`] accepts.
fn row_key(c: &Call, state: &State, row: &Value) -> Str {
    match row {
        Value::Text(text) => text.clone(),
        Value::Int(number) => number.to_string().into(),
        Value::Seat(seat) => text_of(c.content().roles[state.seat(*seat).role].id()),
        Value::Map(entry) => row_key(c, state, &entry["id"]),
        Value::Seats(_) | Value::List(_) => {
            let parts: Vec<Str> = row.items().iter().map(|part| row_key(c, state, part)).collect();
            parts.join(ROW_JOINER).into()
        }
        _ => Str::default(),
    }
}

/// A map of numbers. Unlike [`Fields`], it may hold floats.
struct Figures(SmallVec<[(Id, Amount); 4]>);

impl Param for Figures {
    fn describe() -> Described {
        Fields::describe()
    }

    fn read(host: &Host, args: &mut [Val]) -> ApiResult<Self> {
        let figures: ApiResult<_> = match &args[0] {
            Val::Other(map) if let Ok(map) = map.as_map_ref() => {
                map.iter().map(|(name, value)| any_figure(host.id(name)?, value)).collect()
            }
            Val::Fields(fields) => fields.0.iter().map(|(name, value)| whole_figure(*name, value)).collect(),
            _ => Err(problem!(
                "the figures must be a map, such as `#{{ uses: 1 }}`",
                "las cifras deben ir en un mapa, como `#{{ uses: 1 }}`"
            )),
        };
        figures.map(Figures)
    }
}

fn any_figure(name: Id, value: &Dynamic) -> ApiResult<(Id, Amount)> {
    match value.as_float() {
        Ok(number) if number.abs() <= limits::METRIC as f64 => Ok((name, Amount::nearest(number))),
        Ok(_) => Err(out_of_range(name)),
        Err(_) => whole_figure(name, &from_script(value)?),
    }
}

fn whole_figure(name: Id, value: &Value) -> ApiResult<(Id, Amount)> {
    match value {
        Value::Int(number) if (-limits::METRIC..=limits::METRIC).contains(number) => Ok((name, Amount::whole(*number))),
        Value::Int(_) => Err(out_of_range(name)),
        other => Err(problem!(
            "the figure `{name}` must be a number, not {found}",
            "la cifra `{name}` debe ser un número, no {found}",
            found = other.type_text()
        )),
    }
}

fn out_of_range(name: Id) -> Problem {
    problem!(
        "the figure `{name}` must be a number from -{0} to {0}",
        "la cifra `{name}` debe ser un número de -{0} a {0}",
        limits::METRIC
    )
}
