//! How a table's rules differ from the usual ones.

use super::Table;
use super::typeset::Paragraph;
use pack::{Faults, GameOption, Labelled, Override, read_content};

/// Each option that is not at its default, and each value that `--set` put into the content at a path that `is_shown`.
///
/// The defaults are those of the game that the pack builds on, since a pack of house rules works by changing them.
pub fn house_rules(table: &Table, is_shown: fn(&str) -> bool) -> Vec<Paragraph> {
    let (setup, lang) = (table.plan.setup(), table.lang);
    let first_pack = setup.rules.sources.game();
    let original = read_content(&first_pack, &[], &[], &Faults::default());
    let changed = |option: &GameOption| {
        let usual = original.as_ref().and_then(|it| it.options.get(&option.id())).unwrap_or(option);
        let value = Some(setup.option_value(option)).filter(|value| **value != usual.default)?;
        let (value, about) = (table.game.words(lang).typed(value, &option.ty), option.label.about.get(lang));
        let rule = if about.is_empty() { option.name(lang) } else { about };
        Some(Paragraph::plain(rule).answered(&value))
    };
    let options = table.content().options.iter().filter_map(changed);
    let paths = setup.rules.overrides.iter().filter_map(Override::setting).filter(|it| is_shown(it.0));
    options.chain(paths.map(|(path, value)| Paragraph::plain(&in_words(table, path)).answered(value))).collect()
}

/// A path with names for its ids: `role.cop.action.check.uses` gives "Cop, Check, uses".
fn in_words(table: &Table, path: &str) -> String {
    let (catalog, keys) = (&table.content().catalog, path.split('.').collect::<Vec<_>>());
    let name = |pair: &[&str]| {
        let label = catalog.category(pair[0]).zip(pair.get(1)).and_then(|(category, id)| catalog.get(category, id));
        label.map_or_else(|| pair.join("."), |label| label.name(table.lang).to_owned())
    };
    pack::join(keys.chunks(2).map(name))
}
