//! Parses a pack's scripts. It comes before its content is read, which depends on what they mention.

use super::compile::{GAME, given_variables};
use super::lexemes::collect_words;
use super::sandbox::{self, SyntaxError};
use pack::state::Origin;
use pack::{Faults, PackFile, Place, ScriptWords, SourceFile, Sources, limits, msg, spelling};
use rhai::{AST, Engine, ParseErrorType, Position};
use std::sync::Arc;

/// Turns Rhai's positions into files and lines.
///
/// A position has no file, so each file is compiled as if it came after the one before, and a line number
/// alone tells them apart. Line 1 is kept for a typed expression.
#[derive(Debug, Default)]
pub struct Lines {
    /// Each file with the number of lines before it.
    files: Vec<(usize, Arc<SourceFile>)>,
}

impl Lines {
    pub fn origin(&self, position: Position) -> Option<Origin> {
        let line = position.line()?;
        let (before, file) = self.files[..self.files.partition_point(|(before, _)| *before < line)].last()?;
        Some(Origin { file: file.clone(), line: line - before })
    }

    pub fn place(&self, position: Position) -> Option<Place> {
        let Origin { file, line } = self.origin(position)?;
        Some(Place::at(&file, line, position.position().unwrap_or(1)))
    }

    /// The place of a position in this file, or the file's start for one that Rhai does not know.
    pub fn place_in(&self, file: &Arc<SourceFile>, position: Position) -> Place {
        self.place(position).unwrap_or_else(|| Place::new(file, 0..0))
    }
}

pub struct Parsed<'a> {
    pub lines: Lines,
    pub scripts: Vec<ParsedScript<'a>>,
    /// One for each layer.
    pub words: Vec<ScriptWords>,
}

pub struct ParsedScript<'a> {
    pub layer: usize,
    pub source: PackFile<'a>,
    /// The text that was parsed, which begins with a blank line for each line of the files before it.
    pub text: String,
    pub written: Result<AST, SyntaxError>,
}

impl Parsed<'_> {
    /// None if there are too many lines. Syntax errors wait, since a script that no role uses may have them.
    pub fn of<'a>(engine: &Engine, sources: &'a Sources, faults: &Faults) -> Option<Parsed<'a>> {
        let (mut parsed, mut before) = (Parsed { lines: Lines::default(), scripts: Vec::new(), words: Vec::new() }, 1);
        for (layer, files) in sources.layers.iter().enumerate() {
            let mut words = ScriptWords::default();
            for source in files.rhai() {
                let text = "\n".repeat(before) + source.file.text.as_str();
                parsed.lines.files.push((before, source.file.clone()));
                before += source.file.text.lines().count() + 1;
                if before - 1 > limits::SCRIPT_LINES {
                    let problem = msg!(
                        "this pack is over the limit of {} lines of Rhai",
                        "este paquete supera el límite de {} líneas de Rhai",
                        limits::SCRIPT_LINES
                    );
                    faults.error(&Place::new(source.file, 0..0), problem);
                    return None;
                }
                let (lexemes, written) = sandbox::parse(engine, &given_variables(), &text);
                collect_words(&lexemes, &mut words);
                parsed.scripts.push(ParsedScript { layer, source, text, written });
            }
            parsed.words.push(words);
        }
        Some(parsed)
    }

    /// For a pack whose content could not be read.
    pub fn report_syntax_errors(&self, faults: &Faults) {
        for script in &self.scripts {
            if let Err(error) = &script.written {
                report_syntax(error, &self.lines.place_in(script.source.file, error.position()), faults);
            }
        }
    }
}

pub fn report_syntax(error: &SyntaxError, place: &Place, faults: &Faults) {
    let error = match error {
        SyntaxError::Rhai(error) => error,
        SyntaxError::TooDeep(..) => return faults.syntax_error(place, error.text()),
    };
    let (text, habit) = (&place.file.text, super::advice::habit(error.err_type(), place));
    let before = &text[..place.span.start];
    let line = text.lines().nth(place.line() - 1).unwrap_or_default();
    let problem = match error.err_type() {
        _ if let Some(advice) = habit => advice,
        ParseErrorType::VariableUndefined(name) => {
            let function = before.rsplit("fn ").next().unwrap_or_default();
            let words = function.split(|c: char| !c.is_alphanumeric() && c != '_').chain([GAME]);
            let near = spelling::nearest(name, words.filter(|word| word != name && !word.is_empty()));
            let advice = msg!(
                "An id needs quotes, and a new variable is made with `let {name} = ...;`",
                "Un id va entre comillas, y una variable nueva se crea con `let {name} = ...;`"
            );
            msg!("unknown variable `{name}`.", "no existe la variable `{name}`.")
                .then(near.map_or(advice, spelling::suggest))
        }
        // Rhai reports a missing `;` at the next statement, so point to the end of the previous line of code instead.
        ParseErrorType::MissingToken(token, _)
            if token == ";" && before.rsplit('\n').next().is_some_and(|start| start.trim().is_empty()) =>
        {
            let code = before.lines().rev().map(|line| line.split("//").next().unwrap_or_default().trim_end());
            let (skipped, last) = code.enumerate().find(|(_, code)| !code.is_empty()).unwrap_or_default();
            let place = Place::at(&place.file, before.lines().count() - skipped, last.chars().count() + 1);
            let problem = msg!("a `;` is missing at the end of this line", "falta un `;` al final de esta línea");
            return faults.error(&place, problem);
        }
        ParseErrorType::AssignmentToInvalidLHS(_) => msg!(
            "this cannot be assigned to. Go through a variable: `let one = ...; one.hp = 3;`",
            "a esto no se le puede asignar un valor. Usa una variable: `let uno = ...; uno.hp = 3;`"
        ),
        ParseErrorType::Reserved(word) if word.starts_with(char::is_alphabetic) => msg!(
            "Rhai reserves the word `{word}`; pick another name",
            "Rhai se reserva la palabra `{word}`; elige otro nombre"
        ),
        other => spelling::with_typography_hint(super::rhai_errors::of_syntax(other), line),
    };
    faults.syntax_error(place, problem);
}
