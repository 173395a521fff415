//! `new`: a pack to start from.

mod starter;

use super::{NewFiles, example, id_for, name_for, next_steps, scenario_path};
use crate::Output;
use crate::schema::editors;
use engine::script::{HookKind, Rules};
use pack::state::Value;
use pack::{Error, GameOption, Labelled, Lang, Library, Result, msg};
use std::rc::Rc;
use table::play::{PackCache, quote};

pub fn new_pack(library: &Library, name: &str, base: Option<&str>, lang: Lang) -> Result<Output> {
    let id = id_for(name)?;
    if let Ok(taken) = library.find(&id) {
        return Err(Error::input(msg!(
            "there is already a pack `{taken}`. To build on it, pick another name and add `--from {taken}`.",
            "ya hay un paquete `{taken}`. Para partir de él, elige otro nombre y añade `--from {taken}`.",
        )));
    }
    let mut draft = NewFiles::new(library);
    match base {
        None => starter::files(lang).try_for_each(|(path, text)| {
            let text = text.replace(starter::ID, &id).replace(&name_for(starter::ID), &name_for(name));
            draft.create(&path.replace(starter::ID, &id), &text)
        })?,
        Some(base) => extend(&mut draft, &id, name, &Rules::load(library.platform, library.read(base)?, &[])?, lang)?,
    }
    // The pack is whole without the editors' files, so a failure to write those is only reported.
    let mut advice =
        editors::set_up(library, editors::Old::Kept, lang).unwrap_or_else(|error| vec![error.text().clone()]);
    advice.push(next_steps(&id));
    Ok(draft.keep(advice, lang))
}

fn extend(draft: &mut NewFiles, id: &str, name: &str, base: &Rc<Rules>, lang: Lang) -> Result<()> {
    let (base_id, name) = (base.sources.id(), name_for(name));
    let quoted = toml::Value::from(base_id);
    let intro = msg!(
        "# This pack is `{base_id}` with changes. Write only what differs.\n# `moonrule list {base_id}` shows what there is to change.",
        "# Este paquete es `{base_id}` con cambios. Escribe solo lo que cambie.\n# `moonrule listar {base_id}` muestra lo que se puede cambiar.",
    );
    let mut toml = format!("{}\nextends = {quoted}\nname = {name}\n", intro.get(lang));
    let option = base.content.options.iter().find_map(|option| Some((option, plain_default(base, option)?)));
    if let Some((option, value)) = &option {
        let about = option.label.about.get(lang).replace('\n', " ");
        let note = msg!(
            "# An example: a house rule, still as `{base_id}` has it. Try another value.",
            "# Un ejemplo: una regla de la casa, aún como en `{base_id}`. Prueba otro valor."
        );
        toml += &format!("\n{}\n# {about}\n[option.{}]\ndefault = {value}\n", note.get(lang), option.id());
    }
    draft.create(&format!("content/{id}/pack.toml"), &toml)?;
    draft.create(&format!("rules/{id}/rules.rhai"), &script(base, lang))?;

    let expectation = option.map(|(option, value)| format!("expect that option(\"{}\") == {value}", option.id()));
    let lines = example::start(&PackCache::frozen(draft.library.clone()), &quote(id), expectation)?;
    let title = lang
        .pick("# A game starts with this pack's house rule.", "# Una partida empieza con la regla de este paquete.");
    draft.create(&scenario_path(id, "house-rule"), &format!("{title}\n{}", example::translated(&lines, lang)))
}

/// An option's default as both TOML and Rhai write it, if it is simple and no mode sets another.
fn plain_default(rules: &Rules, option: &GameOption) -> Option<String> {
    let is_set = rules.content.modes.iter().flat_map(|mode| &mode.set).any(|(id, _)| *id == option.id());
    match &option.default {
        _ if is_set => None,
        Value::Bool(value) => Some(value.to_string()),
        Value::Int(number) => Some(number.to_string()),
        Value::Text(word) if word.chars().all(|c| c.is_alphanumeric() || c == '-') => Some(format!("\"{word}\"")),
        _ => None,
    }
}

/// A script of comments, which shows how to move a step of the base's longest phase.
fn script(base: &Rules, lang: Lang) -> String {
    let (id, hooks) = (base.sources.id(), base.hooks());
    let mut text = msg!(
        "// A function here replaces the one with the same name in `{id}`.\n",
        "// Una función escrita aquí sustituye a la del mismo nombre en `{id}`.\n"
    )
    .get(lang)
    .to_owned();
    if let Some((ix, phase)) = base.content.phases.enumerate().max_by_key(|(ix, _)| hooks.phase(*ix).steps.len())
        && let steps = &hooks.phase(ix).steps
        && let [first, second, ..] = steps[steps.len() / 3..]
    {
        let (function, first, second) =
            (HookKind::Order.name(&phase.id()), hooks.steps[first].id, hooks.steps[second].id);
        let code = format!("// fn {function}(steps) {{ steps.place_before(\"{second}\", \"{first}\") }}\n");
        text += lang.pick(
            "// To move a step, remove the slashes from the next line.\n",
            "// Para mover un paso, quita las barras de la línea siguiente.\n",
        );
        text += &code;
    }
    text
}
