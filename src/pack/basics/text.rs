//! Text in several languages.

use super::Lang;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A sentence or a name. A language that it lacks falls back to English, or else to one that it has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    pub en: String,
    pub es: String,
    /// The further languages that a pack has written it in.
    pub others: Vec<(Lang, String)>,
}

/// A [`Text`] from an English and a Spanish format string. Named arguments are texts, and each string gets its own
/// language of them: `msg!("not {found}", "no {found}", found = value.type_text())`.
#[macro_export]
macro_rules! msg {
    ($en:literal, $es:literal $(, $name:ident = $text:expr)+ $(,)?) => {
        match ($(&$text,)+) {
            ($($name,)+) => $crate::Text::new(
                format!($en $(, $name = $name.get($crate::Lang::En))+),
                format!($es $(, $name = $name.get($crate::Lang::Es))+),
            ),
        }
    };
    ($en:literal, $es:literal $(, $arg:expr)* $(,)?) => {
        $crate::Text::new(format!($en $(, $arg)*), format!($es $(, $arg)*))
    };
}

/// Why something that a script asked for failed. It is boxed, to keep small the results that scripts' calls return.
pub type Problem = Box<Text>;

/// As [`msg!`], for a [`Problem`].
#[macro_export]
macro_rules! problem {
    ($($all:tt)*) => { Box::new($crate::msg!($($all)*)) };
}

impl Text {
    pub fn new(en: impl Into<String>, es: impl Into<String>) -> Text {
        Text { en: en.into(), es: es.into(), others: Vec::new() }
    }

    /// Builds English and Spanish with the same function.
    pub fn each(write: impl Fn(Lang) -> String) -> Text {
        Text::new(write(Lang::En), write(Lang::Es))
    }

    /// The same, in these further languages too.
    pub(crate) fn each_with(others: impl IntoIterator<Item = Lang>, write: impl Fn(Lang) -> String) -> Text {
        Text { others: others.into_iter().map(|lang| (lang, write(lang))).collect(), ..Text::each(&write) }
    }

    pub fn other_languages(&self) -> impl Iterator<Item = Lang> {
        self.others.iter().map(|(lang, _)| *lang)
    }

    /// It in each language that it has, English first.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        let others = self.others.iter().map(|(_, text)| text);
        [&self.en, &self.es].into_iter().chain(others).map(String::as_str).filter(|text| !text.is_empty())
    }

    pub fn get(&self, lang: Lang) -> &str {
        let wanted = match lang {
            Lang::En => &self.en,
            Lang::Es => &self.es,
            _ => self.others.iter().find(|(other, _)| *other == lang).map_or(&self.en, |(_, text)| text),
        };
        if wanted.is_empty() { self.all().next().unwrap_or_default() } else { wanted }
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// This text, a space, and the other.
    pub fn then(self, other: Text) -> Text {
        let added = other.other_languages().filter(|lang| self.other_languages().all(|own| own != *lang));
        Text::each_with(self.other_languages().chain(added), |lang| {
            format!("{} {}", self.get(lang), other.get(lang)).trim().to_owned()
        })
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text::new(text.clone(), text)
    }
}

impl From<Problem> for Text {
    fn from(problem: Problem) -> Text {
        *problem
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        text.to_owned().into()
    }
}

/// The items with commas between them.
pub fn join<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    join_by(", ", items)
}

pub fn join_by<T: std::fmt::Display>(separator: &str, items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Rising numbers with their runs shortened: "4-7, 9".
pub fn join_runs(numbers: &[usize]) -> String {
    join(numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        single => join(single),
    }))
}

/// Replaces the characters that could control a terminal: control codes other than `\n`, and bidirectional overrides.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.replace('\t', " ").replace(steers, "\u{fffd}").into()
}
