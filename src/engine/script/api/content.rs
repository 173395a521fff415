//! Looking content up, and the functions that scripts use while a pack loads.

use super::params::{Impersonal, Rest};
use super::{Api, ApiResult, Call};
use crate::script::{raising::text_of_map, to_script};
use pack::spelling::{self, script_name};
use pack::state::{Str, Value};
use pack::{Category, Content, Id, Labelled, Text, problem};
use rhai::{Array, Dynamic, Map};

pub fn define(api: &mut Api) {
    api.section("Content", "`kind` is `\"role\"` or one of the pack's kinds of content.");
    api.about("The ids of its entries");
    api.add("content(kind)", |c: &Call, kind: Category| {
        Ok(c.content().catalog.labels(kind).map(|label| label.id).collect::<Vec<_>>())
    });
    api.about("An entry as a map: `id`, `tags` and its fields. A role, which may have modifiers, has `side`, `groups` and its property values too");
    api.add("content(kind, id)", |c: &Call, kind: Category, id: Str| with_entry(c, kind, &id, Map::clone));
    api.about("One field of that map. It is quicker than making the map");
    api.add("content(kind, id, field)", |c: &Call, kind: Category, id: Str, field: Str| {
        with_entry(c, kind, &id, |map| field_of(map, &field))?
    });
    api.about("The ids of the roles that fit");
    api.add("roles(selector)", |c: &Call, Impersonal(selector)| {
        let roles = c.content().declared_roles().filter(|(role, _)| selector.fits_role(*role, c.content()));
        Ok(roles.map(|(_, role)| role.id()).collect::<Vec<_>>())
    });
    api.about("The same, and those with modifiers that are not hidden");
    api.add("cards(selector)", |c: &Call, Impersonal(selector)| {
        let cards = c.content().cards().filter(|(role, _)| selector.fits_role(*role, c.content()));
        Ok(cards.map(|(_, role)| role.id()).collect::<Vec<_>>())
    });
    api.about("Whether a role fits. False for `()` and for a word that is no role");
    api.add("role_has(role, selector)", |c: &Call, role: Value, Impersonal(selector)| {
        let role = role.as_str().and_then(|id| c.content().roles.position(id));
        Ok(role.is_some_and(|role| selector.fits_role(role, c.content())))
    });
    api.about("Calls a shared function by name, as a `function` field holds it");
    api.add("run(function, args...)", |c: &Call, name: Str, Rest(mut args)| {
        let (name, count) = (script_name("", &name), args.len());
        let result =
            c.reenter(|rules| rules.hook(None, &name, count).map(|hook| rules.invoke(&hook, &mut args)).transpose())?;
        result.ok_or_else(|| {
            problem!(
                "no shared function `{name}` takes {count} argument(s)",
                "ninguna función compartida `{name}` lleva {count} argumento(s)"
            )
        })
    });

    api.section("While a pack loads", "For `order_` and `audit_` functions, where no game is running.");
    api.about("The steps with one inserted or moved");
    api.add("steps.place_before(step, other)", |_: &Call, steps: Array, step: Str, other: Str| {
        place(steps, step, &other, 0)
    });
    api.add("steps.place_after(step, other)", |_: &Call, steps: Array, step: Str, other: Str| {
        place(steps, step, &other, 1)
    });
    api.about("The steps with one dropped. Its actions are no longer offered");
    api.add("steps.without(step)", |_: &Call, mut steps: Array, step: Str| {
        let _ = steps.remove(position(&steps, &step)?);
        Ok(steps)
    });
    api.about("Makes `check` report an error at that entry");
    api.add("fault(kind, id, message)", |c: &Call, kind: Str, id: Str, message: Str| {
        fault(c, &kind, &id, message.as_str().into())
    });
    api.about("The same in each language: `#{ en: \"...\", es: \"...\" }`");
    api.add("fault(kind, id, messages)", |c: &Call, kind: Str, id: Str, messages: Map| {
        let message = text_of_map(&messages).ok_or_else(|| {
            problem!(
                "a message is a text, or `#{{ en: \"...\", es: \"...\" }}`",
                "un mensaje es un texto, o `#{{ en: \"...\", es: \"...\" }}`"
            )
        })?;
        fault(c, &kind, &id, message)
    });
}

fn fault(c: &Call, kind: &str, id: &str, message: Text) -> ApiResult<()> {
    let catalog = &c.content().catalog;
    let category = catalog.category(kind).ok_or_else(|| catalog.unknown_category(["kind", "la clase"], kind, &[]))?;
    c.host.report(message, Some(catalog.require(category, id)?.latest.clone()));
    Ok(())
}

fn with_entry<T>(c: &Call, kind: Category, id: &str, read: impl FnOnce(&Map) -> T) -> ApiResult<T> {
    let id = match kind {
        Category::Role if id.contains('+') => c.content().roles[c.content().find_role(id)?].id(),
        _ => c.content().catalog.require(kind, id)?.id,
    };
    Ok(read(c.host.entries.borrow_mut().entry((kind, id)).or_insert_with(|| describe(c.content(), kind, id))))
}

fn field_of(entry: &Map, field: &str) -> ApiResult<Dynamic> {
    let unknown = || spelling::unknown(["field", "el campo"], field, entry.keys().map(|key| spelling::id_of(key)));
    entry.get(script_name("", field).as_str()).cloned().ok_or_else(|| unknown().into())
}

/// Fails if the entries of a kind have no such field.
pub fn check_field(content: &Content, kind: &str, field: &str) -> ApiResult<()> {
    let any = content.catalog.category(kind).and_then(|kind| Some((kind, content.catalog.labels(kind).next()?.id)));
    any.map_or(Ok(()), |(kind, id)| field_of(&describe(content, kind, id), field).map(drop))
}

fn describe(content: &Content, kind: Category, id: Id) -> Map {
    let ids = |ids: &[Id]| Value::List(ids.iter().map(|&id| id.into()).collect());
    let mut map = Map::new();
    let mut put = |key: &str, value: &Value| drop(map.insert(script_name("", key).into(), to_script(value)));
    put("id", &id.into());
    if let Some(ix) = content.roles.position(&id).filter(|_| kind == Category::Role) {
        let role = &content.roles[ix];
        put("side", &content.side_of(ix).id().into());
        put("tags", &ids(&role.tags));
        put("groups", &ids(&role.groups));
        for property in content.properties.iter().filter(|property| !property.on_game) {
            put(&property.id(), property.for_role(ix));
        }
    } else if let Some((kind, entry)) =
        content.kinds.get(kind.key()).and_then(|kind| Some((kind, kind.entries.get(&id)?)))
    {
        put("tags", &ids(&entry.tags));
        kind.fields.iter().zip(&entry.values).for_each(|((field, _), value)| put(field, value));
    }
    map
}

fn position(steps: &Array, step: &str) -> ApiResult<usize> {
    let names = || steps.iter().map(Dynamic::to_string);
    names().position(|name| name == step).ok_or_else(|| spelling::unknown(["step", "el paso"], step, names()).into())
}

fn place(mut steps: Array, step: Str, other: &str, offset: usize) -> ApiResult<Array> {
    steps.retain(|name| name.to_string() != step);
    steps.insert(position(&steps, other)? + offset, step.into());
    Ok(steps)
}
