//! Changes an option in a pack's own TOML, and leaves the rest of the file as it was written.

use super::table_of;
use engine::game::Setup;
use pack::state::Value;
use pack::{Error, Labelled, Library, Result, SourceFile, Writing, msg};
use toml_edit::{DocumentMut, Item, Table};

/// Gives an option a typed value in the set-up's mode, and says which file now has it.
pub fn set_house_rule(library: &Library, setup: &Setup, option: &str, typed: &str) -> Result<String> {
    let ((id, value), pack) = (setup.rules.parse_option(option, typed)?, setup.rules.sources.id());
    let keys = match setup.mode()?.filter(|mode| mode.set.iter().any(|(set, _)| *set == id)) {
        Some(mode) => vec!["mode", mode.id().as_str(), "set", id.as_str()],
        None => vec!["option", id.as_str(), "default"],
    };
    // It goes where the pack has it already, or else in pack.toml.
    let opened = |file: &SourceFile| {
        let (outer, document) = (table_of(&file.path), file.text.parse::<DocumentMut>().ok()?);
        let inner = keys.get(outer.len()..).filter(|_| keys.starts_with(&outer))?;
        let has_it = inner.iter().try_fold(document.as_item(), |item, key| item.get(key)).is_some();
        (has_it || file.path == format!("content/{pack}/pack.toml"))
            .then(|| (has_it, file.path.clone(), inner, document))
    };
    let homes = library.layer(pack)?.files.iter().filter_map(|file| opened(file)).max_by_key(|home| home.0);
    let by_hand =
        || Error::input(msg!("change `{id}` in the pack's files.", "cambia `{id}` en los archivos del paquete."));
    let Some((_, path, [tables @ .., last], mut document)) = homes else { return Err(by_hand()) };

    let mut table = document.as_table_mut() as &mut dyn toml_edit::TableLike;
    for key in tables {
        let mut new = Table::new();
        new.set_implicit(true);
        table = table.entry(key).or_insert(Item::Table(new)).as_table_like_mut().ok_or_else(by_hand)?;
    }
    let (slot, mut value) = (table.entry(last).or_insert(Item::None), as_toml(&value).ok_or_else(by_hand)?);
    if let Some(old) = slot.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *slot = value.into();
    library.platform.write_text(&library.path(&path), &document.to_string(), Writing::Replace).map(|()| path)
}

fn as_toml(value: &Value) -> Option<toml_edit::Value> {
    match value {
        Value::Bool(flag) => Some((*flag).into()),
        Value::Int(number) => Some((*number).into()),
        Value::Text(text) => Some(text.as_str().into()),
        Value::List(items) => items.iter().map(as_toml).collect(),
        Value::Map(map) => map.iter().map(|(key, item)| Some((key.to_string(), as_toml(item)?))).collect(),
        _ => None,
    }
}
