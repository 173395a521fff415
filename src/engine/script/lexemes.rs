//! A script's text as Rhai's own parser splits it, so that nothing else has to tell code from comments and strings.

use super::{compile::given_variables, sandbox};
use pack::ScriptWords;
use rhai::{Position, Token};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub enum Lexeme {
    Name(String),
    /// A text in quotes, or a piece of one between `${...}`.
    Text(String),
    Fn,
    Private,
    /// Any sort of bracket.
    Open,
    Close,
    Comma,
    Dot,
    Other,
}

impl Lexeme {
    pub fn is_name(&self, name: &str) -> bool {
        matches!(self, Lexeme::Name(own) if own == name)
    }

    pub(super) fn of(token: &Token) -> Lexeme {
        use Token::*;
        match token {
            Identifier(name) => Lexeme::Name(name.to_string()),
            StringConstant(text) | InterpolatedString(text) => Lexeme::Text(text.to_string()),
            Fn => Lexeme::Fn,
            Private => Lexeme::Private,
            LeftParen | LeftBracket | QuestionBracket | LeftBrace | MapStart => Lexeme::Open,
            RightParen | RightBracket | RightBrace => Lexeme::Close,
            Comma => Lexeme::Comma,
            Period | Elvis => Lexeme::Dot,
            _ => Lexeme::Other,
        }
    }
}

/// Adds what a script says to the words of its layer.
pub(super) fn collect_words(lexemes: &[(Lexeme, Position)], words: &mut ScriptWords) {
    for (at, (lexeme, _)) in lexemes.iter().enumerate() {
        match (lexeme, &lexemes[at + 1..]) {
            (Lexeme::Name(name), [(Lexeme::Open, _), (Lexeme::Text(id), _), ..]) if name == "grant" => {
                words.granted.push(id.clone());
            }
            (Lexeme::Name(name), _) if !words.names.contains(name) => drop(words.names.insert(name.clone())),
            (Lexeme::Text(text), _) => words.strings.push(text.clone()),
            _ => {}
        }
    }
}

/// Splits each script, as far as its syntax is right. A lexeme's bytes run up to the start of the next.
pub fn split_scripts<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Vec<(Lexeme, Range<usize>)>> {
    let engine = sandbox::engine();
    let split = |text: &str| {
        let (lexemes, _) = sandbox::parse(&engine, &given_variables(), text);
        // Rhai counts lines and characters. This has the byte at which each character of each line begins.
        let mut chars = text.char_indices().map(|(at, _)| at);
        let lines: Vec<Vec<usize>> =
            text.split_inclusive('\n').map(|line| chars.by_ref().take(line.chars().count()).collect()).collect();
        let offset = |at: Position| lines.get(at.line()? - 1)?.get(at.position()? - 1).copied();
        let starts: Vec<_> = lexemes.into_iter().filter_map(|(lexeme, at)| Some((lexeme, offset(at)?))).collect();
        let ends = starts.iter().skip(1).map(|(_, start)| *start).chain([text.len()]);
        starts.iter().zip(ends).map(|((lexeme, start), end)| (lexeme.clone(), *start..end.max(*start))).collect()
    };
    texts.into_iter().map(split).collect()
}
