//! Lists the packs, or what one of them has.

mod parts;

use crate::Output;
use engine::game::{Term, step_ids};
use engine::script::Rules;
use pack::{Ancestry, Category, Content, Label, Labelled, Lang, join, msg, state::Value};
use serde_json::{Value as Json, json};
use table::play::{PackCache, Reply, Tone, write_value};

pub fn content(rules: &Rules, lang: Lang) -> Output {
    Output::new(content_as_text(rules, lang), content_as_json(rules, lang))
}

/// A pack that does not load is listed too, as such.
pub fn packs(cache: &PackCache, lang: Lang) -> Output {
    let (mut rows, mut packs) = (Vec::new(), Vec::new());
    for id in cache.library.ids() {
        match cache.load(&id) {
            Ok(rules) => {
                let label = &rules.content.label;
                let (name, about) = (label.name(lang), label.about.get(lang));
                let base = match &Ancestry::of(&rules.sources).direct_bases()[..] {
                    several @ [_, _, ..] => json!(several),
                    one => json!(one.first()),
                };
                packs.push(json!({ "id": id, "name": name, "about": about, "extends": base }));
                rows.push((Tone::Plain, vec![id, name.to_owned(), about.to_owned()]));
            }
            Err(error) => {
                packs.push(json!({ "id": id, "error": error.message(lang) }));
                let broken = msg!("It has faults: `moonrule check {id}`.", "Tiene fallos: `moonrule comprobar {id}`.");
                rows.push((Tone::Warning, vec![id, String::new(), broken.get(lang).to_owned()]));
            }
        }
    }
    let mut reply = Reply::default();
    reply.table(rows);
    Output::new(reply, json!({ "packs": packs }))
}

fn plural(category: Category) -> String {
    if category == Category::Property { "properties".into() } else { format!("{category}s") }
}

fn heading(content: &Content, category: Category, lang: Lang) -> String {
    match (category, lang) {
        (Category::Role, Lang::Es) => "roles".into(),
        (Category::Action, Lang::Es) => "acciones".into(),
        (Category::Modifier, Lang::Es) => "modificadores".into(),
        (Category::Option, Lang::Es) => "opciones".into(),
        (Category::Mode | Category::Side | Category::Group | Category::Phase, Lang::Es) => {
            format!("{}s", category.noun(lang))
        }
        // Only after a vowel is the plural sure.
        (Category::Kind(_), Lang::Es) => match content.noun(category, lang) {
            noun if noun.ends_with(['a', 'e', 'o']) => format!("{noun}s"),
            noun => noun.into(),
        },
        _ => plural(category),
    }
}

/// An entry's id, name and description, and the few facts that a list gives for its category.
pub fn summary(content: &Content, category: Category, label: &Label, lang: Lang) -> Json {
    let id = label.id.as_str();
    let mut entry = json!({ "id": id, "name": label.name(lang), "about": label.about.get(lang) });
    match category {
        Category::Role => {
            if let Some(role) = content.roles.get(id) {
                entry["side"] = content.sides[role.side].id().as_str().into();
                entry["groups"] = role.groups.iter().map(|group| group.as_str()).collect();
                entry["actions"] = role.actions.iter().map(|&action| content.actions[action].id().as_str()).collect();
            }
        }
        Category::Mode => entry["players"] = content.modes.get(id).map(|mode| mode.table_sizes()).into(),
        Category::Group => {
            let members = content.groups.get(id).into_iter().flat_map(|group| group.roles.iter());
            entry["roles"] = members.map(|role| content.roles[role].id().as_str()).collect();
        }
        Category::Option => {
            entry["default"] = content.options.get(id).map(|option| as_json(&option.default)).into();
        }
        _ => {}
    }
    entry
}

fn as_json(value: &Value) -> Json {
    match value {
        Value::Bool(value) => (*value).into(),
        Value::Int(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(as_json).collect(),
        Value::Map(map) => map.iter().map(|(key, item)| (key.to_string(), as_json(item))).collect(),
        _ => Json::Null,
    }
}

fn content_as_json(rules: &Rules, lang: Lang) -> Json {
    let content = &rules.content;
    let mut all =
        json!({ "id": rules.sources.id(), "name": content.name(lang), "about": content.label.about.get(lang) });
    for category in content.catalog.categories() {
        let labels = content.catalog.labels(category);
        all[plural(category)] = labels.map(|label| summary(content, category, label, lang)).collect();
    }
    let steps = content.phases.enumerate().flat_map(|(ix, phase)| {
        step_ids(rules, &[], ix).into_iter().map(|step| json!({ "id": step.as_str(), "phase": phase.id().as_str() }))
    });
    all["steps"] = steps.collect();
    all["ready-made"] = parts::as_json(content, lang);
    all
}

fn content_as_text(rules: &Rules, lang: Lang) -> Reply {
    let (content, pack, mut reply) = (&rules.content, rules.sources.id(), Reply::default());
    reply.say(Tone::Heading, content.name(lang));
    if !content.label.about.is_empty() {
        reply.say(Tone::Plain, content.label.about.get(lang));
    }
    for category in content.catalog.categories() {
        let row = |label: &std::rc::Rc<Label>| Some((Tone::Plain, row(rules, category, label, lang)?));
        let rows: Vec<_> = content.catalog.labels(category).filter_map(row).collect();
        if !rows.is_empty() {
            let steps = if category == Category::Phase { lang.pick(" and their steps", " y sus pasos") } else { "" };
            reply.say(Tone::Heading, format!("\n{}{steps}", heading(content, category, lang)));
            reply.table(rows);
        }
    }
    let advice =
        msg!("\n`moonrule show {pack} ID` explains any of them.", "\n`moonrule mostrar {pack} ID` explica cada uno.");
    reply.say(Tone::Faint, advice.get(lang));
    parts::add_to(&mut reply, content, lang);
    reply
}

/// An entry's cells, if its category is one that people choose from.
fn row(rules: &Rules, category: Category, label: &Label, lang: Lang) -> Option<Vec<String>> {
    let (content, id) = (&rules.content, label.id.as_str());
    let (name, about) = (label.name.get(lang).to_owned(), label.about.get(lang).to_owned());
    let cells = match category {
        Category::Role => {
            let role = content.roles.get(id)?;
            let verbs = join(content.own_actions(role).map(|action| engine::game::verb(action, lang)));
            vec![name, content.sides[role.side].name(lang).to_owned(), verbs]
        }
        Category::Mode => vec![name, content.modes.get(id)?.describe_sizes(), about],
        Category::Group => vec![name, join(&label.aliases)],
        Category::Phase => {
            let steps = step_ids(rules, &[], content.phases.position(id)?);
            vec![name, join(steps.iter().map(|step| Term::Step.beside_id(content, step, lang)))]
        }
        Category::Option => {
            let default = write_value(&Default::default(), &content.options.get(id)?.default);
            let is_long = default.chars().count() > 16;
            vec![if is_long { default.chars().take(15).chain(['…']).collect() } else { default }, about]
        }
        Category::Side | Category::Modifier | Category::Kind(_) => vec![name, about],
        Category::Action | Category::Property | Category::Event | Category::Word | Category::Metric => return None,
    };
    Some([vec![id.to_owned()], cells].concat())
}
