//! What can stand at the cursor: keys and values from the table of keys, the script API, or a scenario's next word.

use super::table_of;
use crate::typing::{Completions, complete};
use engine::script::reference;
use pack::keys::{self, Key, Shape};
use pack::{Category, Content, Label, Lang};
use serde::Serialize;
use table::play::{Command, Session, Verb};

#[derive(Default, Serialize)]
pub struct Suggestions<'a> {
    /// The end of the text, which any of them would replace.
    typed: &'a str,
    /// Each with what it means.
    words: Vec<(String, String)>,
}

impl<'a> Suggestions<'a> {
    /// For a line of the play language.
    pub fn in_game(session: &Session, line: &'a str) -> Suggestions<'a> {
        let Completions::Words(start, words) = complete(session, line) else { return Suggestions::default() };
        Suggestions { typed: &line[start..], words: words.into_iter().map(|word| (word, String::new())).collect() }
    }
}

/// `before` is a file's text up to the cursor, and `content` that of its pack when it last loaded.
pub fn suggest<'a>(like: &Session, content: Option<&Content>, path: &str, before: &'a str) -> Suggestions<'a> {
    let (earlier, line) = before.rsplit_once('\n').unwrap_or(("", before));
    let last_word = |sign| line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_' || c == sign).len();
    match path.rsplit('.').next() {
        Some("toml") if !line.contains('#') => {
            let (head, typed) = line.split_at(last_word('-'));
            Suggestions { typed, words: Toml { content, lang: like.lang }.words(table_of(path), earlier, head) }
        }
        Some("rhai") if !line.contains("//") => {
            let (head, typed) = line.split_at(last_word('_'));
            Suggestions { typed, words: reference::names(head.ends_with('.')) }
        }
        Some("play") if !line.contains('#') => {
            // The lines above are played, but for those that would touch a file.
            let is_harmless = |line: &&str| {
                !matches!(Command::parse(line), Err(_) | Ok(Command::Verb(Verb::Save | Verb::Record | Verb::Expect, _)))
            };
            let mut session = like.blank();
            let lines = earlier.lines().filter_map(|line| table::play::normalize(line).ok());
            lines.filter(|line| is_harmless(&&line[..])).for_each(|line| drop(session.execute(&line)));
            Suggestions::in_game(&session, line)
        }
        _ => Suggestions::default(),
    }
}

struct Toml<'a> {
    content: Option<&'a Content>,
    lang: Lang,
}

fn dotted(keys: &str) -> impl Iterator<Item = &str> {
    keys.split('.').map(|key| key.trim_matches([' ', '\t', '"', '[', ']'])).filter(|key| !key.is_empty())
}

impl Toml<'_> {
    /// `head` is the cursor's line before its last word. The file need not be valid TOML, as it seldom is while typing.
    fn words<'a>(&self, mut path: Vec<&'a str>, earlier: &'a str, head: &'a str) -> Vec<(String, String)> {
        let is_header = |line: &&str| line.starts_with('[');
        let section = earlier.lines().rev().take_while(|line| !is_header(line));
        let part =
            section.filter_map(|line| dotted(line.strip_prefix("does")?.split(['=', '#']).nth(1)?).next()).last();
        if !is_header(&head) {
            path.extend(
                earlier.lines().rfind(is_header).and_then(|it| it.split(']').next()).into_iter().flat_map(dotted),
            );
        }
        // Each inline table that is open adds its key, and of its own pairs only the last counts.
        let mut is_value = false;
        for level in open_tables(head) {
            let (keys, value) = level.rsplit_once('=').map_or((level, None), |(keys, value)| (keys, Some(value)));
            let is_next_key = value.is_some_and(|value| value.contains(',') && !value.contains('['));
            is_value = value.is_some() && !is_next_key;
            let keys = if is_next_key { level } else { keys };
            path.extend(dotted(keys.rsplit(',').next().unwrap_or_default()));
        }
        let Some(shape) = path.iter().try_fold(Shape::Keys(&keys::PACK), |shape, key| inside(shape, key)) else {
            return Vec::new();
        };
        if is_value { self.values(shape, &path, head.ends_with('"')) } else { self.keys(shape, &path, part) }
    }

    fn described(&self, label: &Label) -> (String, String) {
        let about = label.about.get(self.lang);
        (label.id.to_string(), if about.is_empty() { label.name(self.lang) } else { about }.to_owned())
    }

    fn entries(&self, category: Option<Category>) -> Vec<(String, String)> {
        let labels = self.content.zip(category).into_iter().flat_map(|(content, of)| content.catalog.labels(of));
        labels.filter(|label| !label.id.contains(['+', ':'])).map(|label| self.described(label)).collect()
    }

    fn keys(&self, shape: Shape, path: &[&str], part: Option<&str>) -> Vec<(String, String)> {
        let table = match shape {
            Shape::Options => return self.entries(Some(Category::Option)),
            Shape::ById(_) => return self.entries(self.content.and_then(|it| it.catalog.category(path.last()?))),
            Shape::Text => &keys::LANGUAGES,
            _ => match shape.table() {
                Some(table) => table,
                None => return Vec::new(),
            },
        };
        let meaning = |key: &Key| (key.name.to_owned(), key.meaning(self.lang));
        let mut words: Vec<_> = table.names().filter_map(|name| table.key(name)).map(meaning).collect();
        let settings =
            self.content.zip(part).and_then(|(content, part)| content.parts.get(part)).map(|it| &it.settings);
        words.extend(
            settings.into_iter().flatten().map(|it| (it.label.id.to_string(), it.prompt.get(self.lang).into())),
        );
        words.extend(self.entries(matches!(path, ["role", _]).then_some(Category::Property)));
        words
    }

    fn values(&self, shape: Shape, path: &[&str], is_quoted: bool) -> Vec<(String, String)> {
        let bare = |word: &str| (word.to_owned(), String::new());
        if let Shape::Flag = shape {
            return ["true", "false"].map(bare).into();
        }
        let mut words = self.entries(shape.find(|shape| match shape {
            Shape::Entry(category) => Some(category),
            Shape::Selector | Shape::Slots => Some(Category::Role),
            _ => None,
        }));
        words.extend(shape.keywords().iter().map(|(word, ..)| bare(word)));
        let parts = self.content.iter().filter(|_| path.last() == Some(&"does")).flat_map(|it| it.parts.iter());
        words.extend(parts.map(|part| self.described(&part.label)));
        words.into_iter().map(|(word, about)| (if is_quoted { word } else { format!("\"{word}\"") }, about)).collect()
    }
}

/// A line's text at each level of inline table that is still open at its end, the outermost first.
fn open_tables(head: &str) -> Vec<&str> {
    let mut starts = vec![0];
    for (at, brace) in head.match_indices(['{', '}']) {
        match brace {
            "{" => starts.push(at + 1),
            _ => starts.truncate(starts.len().max(2) - 1),
        }
    }
    starts.iter().map(|&start| head[start..].split('{').next().unwrap_or_default()).collect()
}

/// What one key of a table holds.
fn inside(shape: Shape, key: &str) -> Option<Shape> {
    if let Shape::ById(entry) = shape {
        return Some(*entry);
    }
    let table = shape.table()?;
    let other = || table.keys().into_iter().find(|it| it.name == keys::OTHERS);
    table.key(key).or_else(|| keys::HOISTED.key(key)).or_else(other).map(|key| key.shape)
}
