//! What the page shows of a pack: its faults, its files, and the names in its menus.

use crate::built_in;
use engine::game::{Named, Setup};
use engine::script::Rules;
use pack::{Category, Fault, Labelled, Lang, Library, Mode, Result};
use serde_json::{Value as Json, json};
use std::rc::Rc;

/// The built-in games. Only the top file of each is read, so that the first screen comes at once.
pub fn games(lang: Lang) -> Json {
    let library = built_in::library();
    let about = |id: &str| {
        let layer = library.layer(id).ok()?;
        let top =
            layer.files.iter().find(|file| file.path.ends_with("/pack.toml"))?.text.parse::<toml::Table>().ok()?;
        top.get("about")?.get(lang.code())?.as_str().map(str::to_owned)
    };
    library.ids().iter().map(|id| json!({ "id": id, "name": library.name(id).get(lang), "about": about(id) })).collect()
}

/// If the pack loads, it takes the place of `last`.
pub fn check(library: &Library, pack: &str, last: &mut Option<Rc<Rules>>, lang: Lang) -> Result<Json> {
    let (faults, rules) = tools::check::faults(library, pack)?;
    let sources = rules.as_ref().map(|rules| rules.sources.clone()).or_else(|| library.read(pack).ok());
    let layers = sources.as_ref().map(|it| Vec::from_iter(it.layers.iter().rev()));
    let paths =
        layers.as_ref().map(|it| Vec::from_iter(it.iter().flat_map(|layer| &layer.files).map(|file| &file.path)));
    let shipped = built_in::library().ids();
    let base = layers.iter().flatten().map(|layer| &layer.id).find(|id| shipped.contains(id));
    let outline = rules.as_ref().map(|rules| outline(rules, lang));
    *last = rules.or(last.take());
    Ok(json!({
        "faults": Json::from_iter(faults.iter().map(|it| fault(it, lang))),
        "paths": paths,
        "base": base.map(|id| json!({ "id": id, "name": built_in::library().name(id).get(lang) })),
        "outline": outline,
    }))
}

fn fault(Fault { severity, message, place }: &Fault, lang: Lang) -> Json {
    let place = place.as_ref().map(|place| {
        // An editor in a browser counts as JavaScript does.
        let offset = |byte: usize| place.file.text.get(..byte).unwrap_or(&place.file.text).encode_utf16().count();
        json!({ "path": place.file.path, "line": place.line(), "from": offset(place.span.start), "to": offset(place.span.end) })
    });
    json!({ "severity": severity, "message": message.get(lang), "place": place })
}

fn outline(rules: &Rc<Rules>, lang: Lang) -> Json {
    let (content, setup) = (&rules.content, Setup::new(rules.clone()));
    let mode = |mode: &Mode| {
        let usual = Setup { mode: Some(mode.id()), ..setup.clone() }.default_players().ok();
        let sizes = if mode.cast.is_empty() { mode.table_sizes() } else { Vec::new() };
        json!({ "id": mode.id(), "name": mode.name(lang), "sizes": sizes, "usual": usual })
    };
    let roles = content.declared_roles().filter(|(_, role)| role.dealt).map(|(_, role)| Named::of(&role.label, lang));
    let kinds = [Category::Role, Category::Mode].map(|it| (it.key(), it.noun(lang)));
    let kinds = kinds.into_iter().chain(content.kinds.iter().map(|it| (it.id().as_str(), it.name(lang))));
    json!({
        "name": content.name(lang),
        "mode": setup.mode().ok().flatten().map(Labelled::id),
        "modes": Json::from_iter(content.modes.iter().map(mode)),
        "roles": Vec::from_iter(roles),
        "kinds": Json::from_iter(kinds.map(|(id, name)| json!({ "id": id, "name": name }))),
        "options": Vec::from_iter(content.options.iter().map(|option| server::option_screen(option, &setup, lang))),
    })
}
