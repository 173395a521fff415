//! Rhai's errors, reworded for someone who does not know Rhai.

use crate::base::Place;
use rhai::{Engine, EvalAltResult, LexError, ParseErrorType};

const SEATS_ARE_NO_ARRAY: &str = "Seats are a set, with `.len`, `.first` and `.only(\"SELECTOR\")`. \
    `.list` makes them an array, which has `map`, `filter` and `[0]`";

/// What went wrong while a script ran.
pub fn explain(error: &EvalAltResult, engine: &Engine) -> String {
    match error {
        EvalAltResult::ErrorFunctionNotFound(call, _)
            if call.starts_with(char::is_alphabetic) && call.contains(" (Seats") =>
        {
            format!("no function fits `{call}`. {SEATS_ARE_NO_ARRAY}")
        }
        EvalAltResult::ErrorIndexingType(types, _) if types.starts_with("Seats") => {
            format!("`[...]` does not work here. {SEATS_ARE_NO_ARRAY}")
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) if wanted == "bool" => {
            let found = engine.map_type_name(found);
            let instead = match found {
                "Seats" | "Records" | "array" => "To ask whether there are any, write `.len > 0`",
                "i64" => "Compare it, as in `> 0`",
                _ => "To ask whether there is one, write `!= ()`",
            };
            format!("a condition must be true or false, and this is `{found}`. {instead}")
        }
        other => other.to_string(),
    }
}

/// If a syntax error looks like a habit from another language, such as `and` for `&&`, how to write it in Rhai.
pub fn habit(error: &ParseErrorType, place: &Place) -> Option<&'static str> {
    let (before, rest) = place.file.text.split_at(place.span.start);
    match (error, &place.file.text[place.span.clone()]) {
        (_, "and") => Some("`and` is written `&&`"),
        (_, "or") => Some("`or` is written `||`"),
        (_, "not") => Some("`not` is written `!`"),
        (ParseErrorType::BadInput(LexError::MalformedChar(_)), _) => Some("a text goes in double quotes (\")"),
        _ if rest.starts_with("# ") => Some("in a script, a comment starts with `//`"),
        _ if rest.starts_with('=') && error.to_string().contains("'=='") => Some("`=` assigns. To compare, write `==`"),
        _ => {
            // `{ key: value }` is read as a block, which goes wrong at the key or at its colon.
            let is_key = |c: char| c.is_alphanumeric() || c == '_';
            let opening = before.trim_end_matches(is_key).trim_end();
            (rest.trim_start_matches(is_key).starts_with(':') && opening.ends_with('{') && !opening.ends_with("#{"))
                .then_some("fields go between `#{` and `}`, and the `#` is missing")
        }
    }
}
