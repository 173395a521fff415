//! Text in both languages.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A language that players can read the game in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Spanish.
    Es,
}

impl Lang {
    /// Whichever of the two belongs to this language.
    pub(crate) fn pick<T>(self, en: T, es: T) -> T {
        match self {
            Lang::En => en,
            Lang::Es => es,
        }
    }
}

/// A sentence or a name. An empty language falls back to the other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub en: String,
    pub es: String,
}

/// A [`Text`] from an English and a Spanish format string.
macro_rules! msg {
    ($en:literal, $es:literal $(, $arg:expr)* $(,)?) => {
        $crate::base::Text { en: format!($en $(, $arg)*), es: format!($es $(, $arg)*) }
    };
}
pub(crate) use msg;

impl Text {
    /// Builds each language with the same function.
    pub fn each(write: impl Fn(Lang) -> String) -> Text {
        Text { en: write(Lang::En), es: write(Lang::Es) }
    }

    pub fn get(&self, lang: Lang) -> &str {
        let (wanted, other) = lang.pick((&self.en, &self.es), (&self.es, &self.en));
        if wanted.is_empty() { other } else { wanted }
    }

    pub fn is_empty(&self) -> bool {
        self.en.is_empty() && self.es.is_empty()
    }

    /// This text, a space, and the other.
    pub fn then(self, other: Text) -> Text {
        Text::each(|lang| format!("{} {}", self.get(lang), other.get(lang)).trim().to_owned())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text { en: text.clone(), es: text }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        text.to_owned().into()
    }
}

/// The items with commas between them.
pub fn join<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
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
