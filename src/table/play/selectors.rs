//! Selectors in words.

use engine::game::Term;
use pack::{Category, Content, Lang, join, join_by};

const KEYWORDS: [(&str, &str); 10] = [
    ("anyone", "cualquiera"),
    ("nobody", "nadie"),
    ("living", "con vida"),
    ("dead", "sin vida"),
    ("self", "uno mismo"),
    ("other", "otra persona"),
    ("ally", "de su bando"),
    ("called", "a quien se llamó"),
    ("neighbour", "de al lado"),
    ("neighbor", "de al lado"),
];

/// What a selector says, with the selector itself after it: "con vida, no Mafia (`living !mafia`)".
pub fn describe_selector(content: &Content, selector: &str, lang: Lang) -> String {
    if !lang.is_spanish() {
        return format!("`{selector}`");
    }
    format!("{} (`{selector}`)", selector_words(content, selector, lang))
}

/// What a selector says, in Spanish.
pub fn selector_words(content: &Content, selector: &str, lang: Lang) -> String {
    let alternative = |text: &str| match text.strip_prefix('!') {
        Some(rest) => format!("no {}", atom(content, rest, lang)),
        None => atom(content, text, lang),
    };
    join(selector.split_whitespace().map(|word| match word.strip_prefix('!') {
        // A lone `!` covers every alternative.
        Some(rest) if !rest.contains("|!") => format!("no {}", join_by(" ni ", rest.split('|').map(alternative))),
        _ => join_by(" o ", word.split('|').map(alternative)),
    }))
}

fn atom(content: &Content, word: &str, lang: Lang) -> String {
    let entry = |category, id: &str| {
        content.catalog.get(category, id).filter(|label| !label.name.is_empty()).map(|label| label.name(lang))
    };
    let plain = |id: &str| {
        let keyword = KEYWORDS.iter().find(|(keyword, _)| *keyword == id).map(|(_, words)| *words);
        let categories = [Category::Side, Category::Group, Category::Role, Category::Modifier];
        (keyword.or_else(|| Term::Tag.find_name(content, id, lang)))
            .or_else(|| categories.into_iter().find_map(|category| entry(category, id)))
            .map_or_else(|| format!("`{id}`"), str::to_owned)
    };
    if let Some(shown) = word.strip_prefix("shown:") {
        format!("se muestra como {}", plain(shown))
    } else if let Some(believed) = word.strip_prefix("thinks:") {
        format!("cree ser {}", plain(believed))
    } else if let Some(model) = word.strip_prefix("like:").and_then(|id| entry(Category::Role, id)) {
        format!("{model} o una copia suya")
    } else if let Some(role) = word.strip_prefix("role:").and_then(|id| entry(Category::Role, id)) {
        role.to_owned()
    } else if let Some(property) = word.strip_prefix("my.") {
        format!("su {}", plain(property))
    } else if let Some((property, value)) = word.split_once('=') {
        format!("{} = {}", plain(property), Term::Value.name(content, value, lang))
    } else {
        word.split('+').map(plain).collect::<Vec<_>>().join(" + ")
    }
}
