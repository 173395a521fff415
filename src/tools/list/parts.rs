//! A pack's ready-made parts, as `moonrule list` shows them.

use pack::{Content, Labelled, Lang, Setting, Type, join, msg};
use serde_json::{Value as Json, json};
use table::play::{Reply, Tone};

pub fn as_json(content: &Content, lang: Lang) -> Json {
    let setting = |setting: &Setting| {
        let (id, default) = (setting.label.id.as_str(), super::as_json(&setting.default));
        let choices: Vec<&str> = setting.choices.ids().collect();
        json!({ "id": id, "prompt": setting.prompt.get(lang), "default": default, "choices": choices })
    };
    let parts = content.parts.iter().map(|part| {
        let settings: Vec<Json> = part.settings.iter().map(setting).collect();
        let (id, about) = (part.id().as_str(), part.label.about.get(lang));
        json!({ "id": id, "name": part.name(lang), "about": about, "settings": settings })
    });
    parts.collect()
}

pub fn add_to(reply: &mut Reply, content: &Content, lang: Lang) {
    let Some(first) = content.parts.ids().next() else { return };
    let heading = msg!(
        "\nready-made parts, for a role's action: does = \"{first}\"",
        "\npiezas listas, para la acción de un rol: does = \"{first}\""
    );
    reply.say(Tone::Heading, heading.get(lang));
    let mut rows = Vec::new();
    for part in content.parts.iter() {
        rows.push((Tone::Plain, [&part.id(), part.name(lang), part.label.about.get(lang)].map(String::from).to_vec()));
        for setting in &part.settings {
            let about = format!("{} {}", setting.prompt.get(lang), values(content, setting, lang));
            rows.push((Tone::Faint, vec![String::new(), format!("{} =", setting.label.id), about]));
        }
    }
    reply.table(rows);
}

/// What a setting can be, the default first.
fn values(content: &Content, setting: &Setting, lang: Lang) -> String {
    let default = super::as_json(&setting.default);
    match &setting.ty {
        Type::Bool => format!("{default}, {}", !setting.default.is_truthy()),
        Type::OneOf(words) => join(words.iter().map(|word| format!("\"{word}\""))),
        Type::Entry(category) => format!("\"{}\"", content.noun(*category, lang).to_uppercase()),
        _ => format!("{default}…"),
    }
}
