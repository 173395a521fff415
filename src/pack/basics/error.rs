//! The one error type.

use super::{Lang, Text};
use serde::{Deserialize, Serialize};

/// What went wrong, in broad terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A command, a name or a file was malformed or unknown.
    Input,
    /// The command was well formed, and the rules do not allow it now.
    Refused,
    /// A pack has faults and did not load.
    Pack,
    /// A rule script failed or ran away.
    Script,
    /// An `expect` did not hold.
    Expectation,
    /// In a room: the choice was for another seat, or for one that a bot plays.
    Forbidden,
    /// In a room: the choice was meant for a phase that has ended.
    Late,
    /// On the phone server: a message with this id has been carried out already.
    #[doc(hidden)]
    Repeated,
    /// In a room: the seat has taken that action too often in this phase.
    Flood,
}

impl ErrorKind {
    /// Whether the rules are at fault, and not what was asked of them.
    /// The message of such an error may quote secrets, so players must not be shown it.
    pub fn is_fault(self) -> bool {
        matches!(self, ErrorKind::Pack | ErrorKind::Script | ErrorKind::Expectation)
    }
}

/// A place in a pack's files, and what is wrong there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ErrorPlace {
    /// The file, such as `content/ours/pack.toml`.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The problem alone, in English.
    pub problem: String,
}

/// An error with its message in every language. It displays in English.
#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
#[error("{}", .text.get(Lang::En))]
pub struct Error {
    kind: ErrorKind,
    text: Box<Text>,
    places: Box<[ErrorPlace]>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// What went wrong, in broad terms.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message in one language.
    pub fn message(&self, lang: Lang) -> &str {
        self.text.get(lang)
    }

    /// Each fault of a pack that did not load, or the line at which a script failed. Other errors have none.
    pub fn places(&self) -> &[ErrorPlace] {
        &self.places
    }
}

/// For Moonrule's own crates.
#[doc(hidden)]
impl Error {
    pub fn new(kind: ErrorKind, text: impl Into<Text>) -> Error {
        Error { kind, text: Box::new(text.into()), places: Box::default() }
    }

    pub fn with_kind(self, kind: ErrorKind) -> Error {
        Error { kind, ..self }
    }

    pub fn with_places(self, places: impl IntoIterator<Item = ErrorPlace>) -> Error {
        Error { places: places.into_iter().collect(), ..self }
    }

    pub fn input(text: impl Into<Text>) -> Error {
        Error::new(ErrorKind::Input, text)
    }

    pub fn refused(text: impl Into<Text>) -> Error {
        Error::new(ErrorKind::Refused, text)
    }

    pub fn script(text: impl Into<Text>) -> Error {
        Error::new(ErrorKind::Script, text)
    }

    /// The same error, with where it happened in front.
    pub fn at(self, place: impl std::fmt::Display) -> Error {
        let text = Text::each_with(self.text.other_languages(), |lang| format!("{place}: {}", self.message(lang)));
        Error { text: Box::new(text), ..self }
    }

    /// The same error, with a further sentence.
    pub fn then(self, more: Text) -> Error {
        Error { text: Box::new(self.text.then(more)), ..self }
    }

    pub fn text(&self) -> &Text {
        &self.text
    }
}

impl From<Error> for Text {
    fn from(error: Error) -> Text {
        *error.text
    }
}

impl From<Error> for super::Problem {
    fn from(error: Error) -> super::Problem {
        error.text
    }
}
