//! Selectors with names in place of ids: `living Town Protective !Policía`.

use super::{Reading, SELECTED, could_be_any, only, split_into_names};
use crate::spelling::fold;
use crate::state::Value;
use crate::{Category, Content, Selector, Text, limits};

/// The most words that one name is looked for in.
const LONGEST_NAME: usize = 12;

impl Selector {
    /// A selector in a pack's TOML. Its `text` has ids, whatever was written.
    pub fn meant(text: &str, content: &Content) -> Result<Selector, Text> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let exact = Selector::parse(text, content);
        if exact.is_ok() || words.is_empty() || words.len() > limits::SEATS {
            return exact;
        }
        let is_exact = |word: &&str| Selector::parse(word, content).is_ok();
        // Words that are right as they stand are not joined into a name.
        let read = |run: &[&str]| match run {
            [_, _, ..] if run.iter().all(is_exact) => None,
            _ => word_with_ids(&run.join("-"), content).ok(),
        };
        match split_into_names(words.len(), LONGEST_NAME, |run| read(&words[run])) {
            Reading::Only(words) => Selector::parse(&words.join(" "), content),
            Reading::Several(ways) => Err(could_be_any(text, ways.map(|way| way.join(" ")))),
            Reading::Stuck(at) => word_with_ids(words[at], content).and(exact),
        }
    }

    /// A selector that is typed in a game, where a side, a group or a role may go by its name. The first that has it counts.
    pub fn typed(text: &str, content: &Content) -> Result<Selector, Text> {
        let id = |name: &str| {
            let of = |category| content.catalog.typed(category, name);
            let role = || of(Category::Role).map(|role| format!("role:{role}"));
            of(Category::Side).or_else(|| of(Category::Group)).map(|id| id.to_string()).or_else(role)
        };
        let part = |part: &str| {
            let name = part.trim_matches(['!', '|', ' ']);
            let id = id(name).filter(|_| Selector::parse(name, content).is_err());
            id.map_or(part.to_owned(), |id| part.replace(name, &id))
        };
        let with_ids = || id(text).unwrap_or_else(|| text.split_inclusive(['|', ' ']).map(part).collect());
        Selector::parse(text, content).or_else(|_| Selector::parse(&with_ids(), content))
    }
}

/// One word, with all its alternatives.
fn word_with_ids(word: &str, content: &Content) -> Result<String, Text> {
    let alternative = |part: &str| {
        let atom = part.trim_start_matches('!');
        Ok(format!("{}{}", &part[..part.len() - atom.len()], atom_with_ids(atom, content)?))
    };
    let word = word.split('|').map(alternative).collect::<Result<Vec<_>, Text>>()?.join("|");
    Selector::parse(&word, content).map(|_| word)
}

fn atom_with_ids(atom: &str, content: &Content) -> Result<String, Text> {
    if Selector::parse(atom, content).is_ok() {
        Ok(atom.to_owned())
    } else if let Some(name) = atom.strip_prefix("my.") {
        Ok(format!("my.{}", content.catalog.meant(Category::Property, name)?))
    } else if let Some((prefix @ ("shown" | "thinks"), name)) = atom.split_once(':') {
        Ok(format!("{prefix}:{}", modified_with_ids(name, content)?))
    } else if let Some(name) = atom.strip_prefix("like:") {
        Ok(format!("like:{}", content.catalog.meant(Category::Role, name)?))
    } else if let Some((name, value)) = atom.split_once('=') {
        let property = content.catalog.meant(Category::Property, name)?;
        let read = content.properties.get(&property).map(|it| it.ty.meant(Value::Text(value.into()), &content.catalog));
        Ok(format!("{property}={}", read.transpose()?.as_ref().and_then(Value::as_str).unwrap_or(value)))
    } else {
        modified_with_ids(atom, content)
    }
}

/// A name with any modifiers after it.
fn modified_with_ids(text: &str, content: &Content) -> Result<String, Text> {
    let mut parts = text.split('+');
    let first = parts.next().unwrap_or_default();
    let base = match first.strip_prefix("role:") {
        Some(role) => format!("role:{}", content.catalog.meant(Category::Role, role)?),
        None => bare_with_id(first, content)?,
    };
    parts.try_fold(base, |all, name| Ok(format!("{all}+{}", content.catalog.meant(Category::Modifier, name)?)))
}

/// A word that is right but for its letter case means what it does in lower case. A name that nothing has stays as it is.
fn bare_with_id(name: &str, content: &Content) -> Result<String, Text> {
    let folded = fold(name);
    if Selector::parse(&folded, content).is_ok() {
        return Ok(folded);
    }
    let mut words = indexmap::IndexSet::new();
    for category in SELECTED {
        let is_hidden = |id: &str| {
            SELECTED.iter().take_while(|it| **it != category).any(|it| content.catalog.get(*it, id).is_some())
                || content.roles.iter().any(|role| role.tags.iter().any(|tag| tag == id))
        };
        let called = content.catalog.labels(category).filter(|label| label.is_called(&folded));
        words.extend(called.filter_map(|label| match category {
            Category::Role if is_hidden(&label.id) => Some(format!("role:{}", label.id)),
            // No selector can name this one. A property comes before any tag.
            _ if category != Category::Property && is_hidden(&label.id) => None,
            _ => Some(label.id.to_string()),
        }));
    }
    Ok(only(name, words)?.unwrap_or_else(|| name.to_owned()))
}
