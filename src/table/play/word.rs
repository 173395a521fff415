//! One word of a line, and the keywords that it may be.

use engine::world::NoneWord;
use pack::{Error, msg, spelling};

/// Words that mean something where a name could stand.
const ALL: [&str; 2] = ["all", "todos"];
const GAME: [&str; 2] = ["game", "partida"];

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    /// Without its quotes.
    pub text: String,
    pub quoted: bool,
}

impl Word {
    /// Whether it is one of these keywords. A quoted word never is.
    pub fn is(&self, keywords: &[&str]) -> bool {
        !self.quoted && keywords.contains(&spelling::fold(&self.text).as_str())
    }

    pub fn is_all(&self) -> bool {
        self.is(&ALL)
    }

    /// Whether it is an unquoted word for "none" that wins over a name spelt the same.
    pub fn is_none(&self) -> bool {
        !self.quoted && NoneWord::find(&self.text).is_some_and(|word| word != NoneWord::Plain)
    }

    /// The error for a word that should be `FIELD=VALUE`.
    pub(super) fn not_a_field(&self) -> Error {
        Error::input(msg!("expected FIELD=VALUE, found `{}`.", "se esperaba CAMPO=VALOR, no `{}`.", self.text))
    }

    pub fn is_game(&self) -> bool {
        self.is(&GAME)
    }
}
