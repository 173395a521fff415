//! The one error type.

use super::{Lang, Text};

/// What went wrong, in broad terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// An error with its message in every language. It displays in English.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .text.get(Lang::En))]
pub struct Error {
    kind: ErrorKind,
    text: Box<Text>,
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

    pub(crate) fn new(kind: ErrorKind, text: impl Into<Text>) -> Error {
        Error { kind, text: Box::new(text.into()) }
    }

    pub(crate) fn input(text: impl Into<Text>) -> Error {
        Error::new(ErrorKind::Input, text)
    }

    pub(crate) fn refused(text: impl Into<Text>) -> Error {
        Error::new(ErrorKind::Refused, text)
    }

    pub(crate) fn script(text: impl Into<Text>) -> Error {
        Error::new(ErrorKind::Script, text)
    }

    /// The same error, with where it happened in front.
    pub(crate) fn at(self, place: impl std::fmt::Display) -> Error {
        Error::new(self.kind, Text::each(|lang| format!("{place}: {}", self.message(lang))))
    }

    /// The same error, with a further sentence.
    pub(crate) fn then(self, more: Text) -> Error {
        Error::new(self.kind, self.text.then(more))
    }

    pub(crate) fn text(&self) -> &Text {
        &self.text
    }
}
