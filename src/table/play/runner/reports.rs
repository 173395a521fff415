//! `EVENT FIELD=VALUE...`, as `report` takes it.

use crate::play::syntax::Cursor;
use crate::play::word::Word;
use engine::game::Game;
use engine::world::Eye;
use pack::spelling::{self, script_name};
use pack::state::{SeatId, Str, Value};
use pack::{Error, Labelled, Result, ResultForm, Text, Type, msg};
use std::{collections::BTreeMap, rc::Rc};

const ROUND: [&str; 2] = ["round", "ronda"];

/// The report on the rest of a line, or none if the line has ended.
pub fn read_report(game: &Game, seat: SeatId, words: &mut Cursor) -> Result<Option<Value>> {
    let Some(Word { text, .. }) = words.word()? else { return Ok(None) };
    let results = &game.content().evidence.results;
    let form = results.typed(&text).map(|at| &results[at]).ok_or_else(|| {
        let unknown = msg!(
            "`{text}` is not a result that can be reported.",
            "`{text}` no es un resultado del que se pueda informar."
        );
        Error::refused(unknown.then(game.legal_reports(None)))
    })?;
    let refuse = |problem: Text| Error::refused(problem.then(game.legal_reports(Some(form))));
    let (sight, mut report) = (game.sight(Eye::All), BTreeMap::from([(Str::from("event"), Value::from(form.id()))]));
    for (name, typed) in pairs(words).map_err(|error| refuse(error.into()))? {
        read_field(game, form, &name, &typed, &mut report).map_err(|error| refuse(error.into()))?;
    }
    let round = report.entry("round".into()).or_insert(Value::Int(sight.last_night().max(1))).as_int().unwrap_or(0);
    let now = game.rules().latest_round(game.state(), seat, form);
    if now == 0 {
        return Err(Error::refused(msg!("no night has passed yet.", "aún no ha pasado ninguna noche.")));
    }
    if !(1..=now).contains(&round) {
        return Err(refuse(msg!(
            "the round is from 1 to {now}, not {round}.",
            "la ronda va de 1 a {now}, y no {round}."
        )));
    }
    let is_given =
        |name: &str| report.get(script_name("", name).as_str()).is_some_and(|value| *value != Value::Nothing);
    if let Some(name) = form.fields.iter().find(|it| form.requires(it) && !is_given(&it.name)).map(|it| it.name) {
        return Err(refuse(msg!("the report has no `{name}`.", "al informe le falta `{name}`.")));
    }
    let whole = sight.report(&Value::Map(Rc::new(report)));
    let whole = whole.ok_or_else(|| refuse(msg!("a number is out of range.", "hay un número fuera de rango.")))?;
    Ok(Some(engine::deduction::report_value(&whole)))
}

/// Each name with its value. Spaces may stand around the `=`, and in a value.
fn pairs(words: &mut Cursor) -> Result<Vec<(String, String)>> {
    let (mut phrases, mut pairs) = (words.phrases()?.into_iter().peekable(), Vec::<(String, String)>::new());
    while let Some(mut word) = phrases.next() {
        word.text.extend(phrases.next_if(|next| !next.quoted && next.text.starts_with('=')).map(|next| next.text));
        match (word.text.split_once('='), pairs.last_mut()) {
            (Some((name, value)), _) => pairs.push((spelling::fold(name), value.to_owned())),
            (None, Some((_, value))) => *value = format!("{value} {}", word.text).trim().to_owned(),
            (None, None) => return Err(word.not_a_field()),
        }
    }
    Ok(pairs)
}

fn read_field(
    game: &Game,
    form: &ResultForm,
    name: &str,
    typed: &str,
    report: &mut BTreeMap<Str, Value>,
) -> Result<()> {
    let (sight, content) = (game.sight(Eye::All), game.content());
    if let Some(field) = form.field(name) {
        // A name with a comma in it is one seat.
        let one_seat = sight.find_seat(typed).ok().filter(|_| field.ty == Type::Seats);
        let value = one_seat.map_or_else(|| sight.parse(typed, &field.ty), |seat| Ok(Value::Seats(seat.into())))?;
        let held = report.entry(script_name("", name).into()).or_default();
        // A list may be given in parts, as a menu gives it.
        let is_list = matches!(field.ty, Type::Seats | Type::List(_));
        let new = value.items().into_iter().filter(|item| !held.items().contains(item));
        *held = if is_list { Value::List(held.items().into_iter().chain(new).collect()) } else { value };
        return Ok(());
    }
    if ROUND.contains(&name) {
        report.insert("round".into(), sight.parse(typed, &Type::ANY_INT)?);
        return Ok(());
    }
    // A list of roles that share a property may be given by that property's value.
    let mut shared = form.fields.iter().filter_map(|field| Some((field, &content.properties[field.same?])));
    let (field, property) = shared.find(|(_, property)| property.id() == name).ok_or_else(|| {
        Error::input(msg!("`{}` has no field `{name}`.", "`{}` no tiene el campo `{name}`.", form.id()))
    })?;
    let roles = content.roles_with(property, &sight.parse(typed, &property.ty)?);
    if !roles.is_truthy() {
        return Err(Error::input(msg!("no role has `{name}={typed}`.", "ningún rol tiene `{name}={typed}`.")));
    }
    report.entry(script_name("", &field.name).into()).or_insert(roles);
    Ok(())
}
