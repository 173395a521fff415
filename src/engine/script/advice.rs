//! Rhai's errors, reworded for someone who does not know Rhai.

use pack::limits::{CALL_DEPTH, COLLECTION_ITEMS, STRING_BYTES};
use pack::{Place, Text, msg, spelling};
use rhai::{Engine, EvalAltResult, LexError, ParseErrorType};

fn seats_are_no_array() -> Text {
    msg!(
        "Seats are a set, with `.len`, `.first` and `.only(\"SELECTOR\")`. `.list` makes them an array, which has \
         `map`, `filter` and `[0]`",
        "Los asientos son un conjunto, con `.len`, `.first` y `.only(\"SELECTOR\")`. `.list` los convierte en una \
         lista, que tiene `map`, `filter` y `[0]`"
    )
}

/// What went wrong while a script ran.
pub fn explain(error: &EvalAltResult, engine: &Engine) -> Text {
    let mut text = reword(error, engine);
    // Some of Rhai's messages have a type's path in Rust, where scripts know it by another name.
    for message in [&mut text.en, &mut text.es] {
        let words = message.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).filter(|it| it.contains("::"));
        *message = words.fold(message.clone(), |all, path| all.replacen(path, engine.map_type_name(path), 1));
    }
    text
}

fn reword(error: &EvalAltResult, engine: &Engine) -> Text {
    use EvalAltResult::*;
    match error {
        ErrorStackOverflow(_) => msg!(
            "functions call each other over the limit of {CALL_DEPTH} deep",
            "las funciones se llaman unas a otras más del límite de {CALL_DEPTH} niveles"
        ),
        ErrorDataTooLarge(what, _) if what.contains("string") => msg!(
            "a text, or all the texts in one value, is over the limit of {STRING_BYTES} bytes",
            "un texto, o el total de los textos de un valor, supera el límite de {STRING_BYTES} bytes"
        ),
        ErrorDataTooLarge(..) => msg!(
            "an array or a map is over the limit of {COLLECTION_ITEMS} items",
            "una lista o un mapa supera el límite de {COLLECTION_ITEMS} elementos"
        ),
        ErrorRuntime(value, _) => super::raising::thrown(value),
        ErrorFunctionNotFound(call, _) if call.contains("()") => msg!(
            "no function fits `{call}`. A `()` there is nothing, such as an unset property or the `first` of no seats",
            "ninguna función encaja con `{call}`. Ahí `()` es nada, como una propiedad sin valor o el `first` de \
             ningún asiento"
        ),
        ErrorFunctionNotFound(call, _) if call.starts_with(char::is_alphabetic) && call.contains(" (Seats") => {
            msg!("no function fits `{call}`.", "ninguna función encaja con `{call}`.").then(seats_are_no_array())
        }
        ErrorIndexingType(types, _) if types.starts_with("Seats") => {
            msg!("`[...]` does not work here.", "`[...]` no funciona aquí.").then(seats_are_no_array())
        }
        ErrorMismatchDataType(wanted, found, _) if wanted == "bool" => {
            let found = engine.map_type_name(found);
            let instead = match found {
                "Seats" | "Records" | "array" => msg!(
                    "To ask whether there are any, write `.len > 0`",
                    "Para saber si hay alguno, escribe `.len > 0`"
                ),
                "i64" => msg!("Compare it, as in `> 0`", "Compáralo, como en `> 0`"),
                _ => msg!("To ask whether there is one, write `!= ()`", "Para saber si lo hay, escribe `!= ()`"),
            };
            msg!(
                "a condition must be true or false, and this is `{found}`.",
                "una condición debe valer true o false, y esto es `{found}`."
            )
            .then(instead)
        }
        other => super::rhai_errors::of_running(other),
    }
}

/// If a syntax error looks like a habit from another language, such as `and` for `&&`, how to write it in Rhai.
pub fn habit(error: &ParseErrorType, place: &Place) -> Option<Text> {
    if let Some(advice) = accented_name(place).or_else(|| spanish_keyword(place)) {
        return Some(advice);
    }
    let (before, rest) = place.file.text.split_at(place.span.start);
    // `{ key: value }` is read as a block, which goes wrong at the key or at its colon.
    let is_key = |c: char| c.is_alphanumeric() || c == '_';
    let opening = before.trim_end_matches(is_key).trim_end();
    let lacks_hash =
        rest.trim_start_matches(is_key).starts_with(':') && opening.ends_with('{') && !opening.ends_with("#{");
    Some(match (error, place.text()) {
        (_, "and") => msg!("`and` is written `&&`", "`and` se escribe `&&`"),
        (_, "or") => msg!("`or` is written `||`", "`or` se escribe `||`"),
        (_, "not") => msg!("`not` is written `!`", "`not` se escribe `!`"),
        (ParseErrorType::BadInput(LexError::MalformedChar(_)), _) => {
            msg!("a text goes in double quotes (\")", "un texto va entre comillas dobles (\")")
        }
        _ if rest.starts_with("# ") => {
            msg!("in a script, a comment starts with `//`", "en un script, un comentario empieza por `//`")
        }
        _ if rest.starts_with('=') && error.to_string().contains("'=='") => {
            msg!("`=` assigns. To compare, write `==`", "`=` asigna. Para comparar, escribe `==`")
        }
        _ if lacks_hash => msg!(
            "fields go between `#{{` and `}}`, and the `#` is missing",
            "los campos van entre `#{{` y `}}`, y falta el `#`"
        ),
        _ => return None,
    })
}

/// Words of Rhai, each after the Spanish that may be written for it.
const KEYWORDS: [(&str, &str); 14] = [
    ("si", "if"),
    ("sino", "else"),
    ("y", "&&"),
    ("o", "||"),
    ("no", "!"),
    ("verdadero", "true"),
    ("falso", "false"),
    ("funcion", "fn"),
    ("para", "for"),
    ("mientras", "while"),
    ("devolver", "return"),
    ("devuelve", "return"),
    ("sea", "let"),
    ("partida", "game"),
];

fn spanish_keyword(place: &Place) -> Option<Text> {
    let whole = place.widen_to_word(&['_']);
    let (word, code) = (whole.text(), &place.file.text[..whole.span.start]);
    let (_, rhai) = KEYWORDS.iter().find(|(spanish, _)| *spanish == spelling::fold(word))?;
    // A script may well have a variable called `y`.
    let function = code.rsplit("fn ").next().unwrap_or_default();
    let params = function.split(')').next().unwrap_or_default();
    let is_variable =
        function.contains(&format!("let {word} ")) || params.split(['(', ',', ' ']).any(|param| param == word);
    (!is_variable).then(|| msg!("`{word}` is written `{rhai}`", "`{word}` se escribe `{rhai}`"))
}

/// Rhai stops reading a name at its first letter outside a-z.
fn accented_name(place: &Place) -> Option<Text> {
    let whole = place.widen_to_word(&['_']);
    let word = Some(whole.text()).filter(|word| spelling::has_accents(word))?;
    let line = place.file.text[..whole.span.start].rsplit('\n').next().unwrap_or_default();
    let is_code = line.matches(['"', '`', '\'']).count().is_multiple_of(2) && !line.contains("//");
    is_code
        .then(|| spanish_keyword(place).unwrap_or_else(|| spelling::no_accents(word, &spelling::without_accents(word))))
}
