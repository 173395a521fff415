//! The TOML parser's errors, reworded for someone who does not know TOML.

use crate::{Place, Text, msg, spelling, vocabulary};

/// The parser has no typed errors, so each is known by how its English begins.
const CAUSES: [(&[&str], &str); 19] = [
    (&["duplicate key"], "esta clave o este [encabezado] ya aparece más arriba; deja solo uno"),
    (&["unclosed array table"], "falta cerrar el encabezado con `]]`"),
    (&["unclosed table"], "falta cerrar el encabezado con `]`; dentro van puntos, y no espacios"),
    (&["unclosed array"], "falta cerrar la lista con `]`"),
    (&["unclosed inline table"], "falta cerrar la tabla con `}`"),
    (
        &["key with no value", "missing assignment", "invalid key-value pair"],
        "falta un `=`: se escribe `clave = valor`, y la clave no lleva espacios",
    ),
    (&["missing value"], "falta el valor después del `=`"),
    (&["extra `=`", "extra assignment", "unexpected `=`"], "aquí sobra un `=`, o falta cerrar algo antes"),
    (&["missing comma"], "falta una coma, o falta cerrar antes una lista con `]` o una tabla con `}`"),
    (&["extra comma"], "sobra una coma"),
    (
        &["string values must be quoted", "missing opening quote"],
        "aquí va un solo valor, y si es un texto, entre comillas",
    ),
    (
        &["invalid basic string", "invalid literal string", "invalid multi-line"],
        "faltan las comillas que cierran este texto. Un texto de varias líneas va entre tres: \"\"\"",
    ),
    (
        &["missing escaped value", "too few unicode", "invalid escape"],
        "dentro de un texto, una barra invertida se escribe doble: `\\\\`",
    ),
    (
        &["unexpected key or value", "unexpected content"],
        "sobra algo al final de la línea. Cada clave va en su línea, un comentario empieza por `#`, varios valores van \
         entre `[` y `]`, y las comillas dentro de un texto se escriben `\\\"`",
    ),
    (&["invalid unquoted key", "keys cannot be"], "una clave solo lleva letras de la a a la z, cifras y guiones"),
    (&["unquoted keys cannot be empty", "missing key"], "aquí falta una clave"),
    (&["cannot extend value"], "esta clave ya tiene un valor más arriba, y no se le puede añadir nada con un punto"),
    (
        &["missing array opening", "missing inline table opening", "missing table open"],
        "aquí se cierra algo que no se abrió",
    ),
    (
        &["invalid integer", "invalid float", "unexpected leading zero", "unexpected sign", "redundant", "`_` may"],
        "esto no es un número entero; si es un texto, va entre comillas",
    ),
];

/// What is wrong at a place, from the parser's own message.
pub(super) fn explain(message: &str, place: &Place) -> Text {
    let line = place.file.text.lines().nth(place.line() - 1).unwrap_or_default();
    let problem = bare_word(place).or_else(|| accented_key(message, place)).unwrap_or_else(|| {
        let cause = CAUSES.iter().find(|(beginnings, _)| beginnings.iter().any(|it| message.starts_with(it)));
        Text::new(
            message,
            cause.map_or("esto no es TOML válido: cada línea es `clave = valor` o un [encabezado]", |it| it.1),
        )
    });
    spelling::with_typography_hint(problem, line)
}

/// A key with ñ or an accent is either an id, or the Spanish for one of the packs' own keys.
fn accented_key(message: &str, place: &Place) -> Option<Text> {
    let whole = place.widen_to_word(&['-', '_']);
    let key =
        Some(whole.text()).filter(|key| message.starts_with("invalid unquoted key") && spelling::has_accents(key))?;
    let (before, after) = (&place.file.text[..whole.span.start], &place.file.text[whole.span.end..]);
    // In `[role.ID]` and `[role.ID.action.ID]`, every second part is an id.
    let header = before.rsplit('\n').next().unwrap_or_default().trim_start().strip_prefix('[');
    let is_id = header.is_some_and(|parts| parts.matches('.').count() % 2 == 1);
    let is_key = !is_id && after.trim_start().starts_with(['=', '.', ']']);
    Some(match vocabulary::meanings(key).first().filter(|_| is_key) {
        Some(english) => spelling::mistaken(spelling::KEY, key, english),
        None => spelling::no_accents(key, &spelling::fold(key)),
    })
}

/// Advice for a value that is an unquoted word. The parser's own error takes `town` for a misspelt `true`.
fn bare_word(place: &Place) -> Option<Text> {
    let (before, word) = (&place.file.text[..place.span.start], &place.file.text[place.span.clone()]);
    if !before.trim_end_matches([' ', '\t']).ends_with('=') || !word.starts_with(char::is_alphabetic) {
        return None;
    }
    let flag = match word.to_lowercase().as_str() {
        "true" | "yes" => Some("true"),
        "false" => Some("false"),
        _ => vocabulary::in_english(word, ["true", "false"]),
    };
    Some(match flag {
        Some(flag) => msg!("write `{flag}`, in lower case", "escribe `{flag}`, en inglés y en minúsculas"),
        None => msg!("a text needs quotes: \"{word}\"", "un texto va entre comillas: \"{word}\""),
    })
}
