//! Rhai's own errors, with Spanish beside their English.

use pack::Text;
use rhai::{EvalAltResult, LexError, ParseErrorType};

pub fn of_syntax(error: &ParseErrorType) -> Text {
    use ParseErrorType::*;
    let es = match error {
        UnexpectedEOF => "el script termina a medias. ¿Falta cerrar una `}` o un `)`?".into(),
        BadInput(error) => bad_input(error),
        UnknownOperator(sign) => format!("no existe el operador `{sign}`"),
        MissingToken(token, purpose) => missing_token(token, purpose),
        MalformedIndexExpr(_) => "entre `[` y `]` va un número para una lista, o un texto para un mapa".into(),
        DuplicatedProperty(name) => format!("el campo `{name}` aparece dos veces"),
        DuplicatedVariable(name) | VariableExists(name) => format!("ya hay una variable `{name}`"),
        WrongSwitchIntegerCase => "en un `switch`, los números van antes que los intervalos".into(),
        WrongSwitchDefaultCase => "en un `switch`, el caso `_` va el último".into(),
        WrongSwitchCaseCondition => "este caso del `switch` no puede llevar una condición".into(),
        PropertyExpected => "aquí falta el nombre de una propiedad o de un campo".into(),
        VariableExpected => "aquí falta el nombre de una variable".into(),
        ForbiddenVariable(name) => format!("una variable no puede llamarse `{name}`"),
        Reserved(word) => format!("Rhai se reserva `{word}`, y aquí no se puede usar"),
        MismatchedType(wanted, found) => format!("aquí va {}, y no {}", expected(wanted), expected(found)),
        ExprExpected(wanted) => format!("aquí falta {}", expected(wanted)),
        WrongFnDefinition => "una función no puede ir dentro de otra. ¿Falta una `}` antes de esta?".into(),
        FnDuplicatedDefinition(name, count) => format!("ya hay una función `{name}` con {count} parámetro(s)"),
        FnMissingName => "después de `fn` falta el nombre de la función".into(),
        FnMissingParams(name) => format!("faltan los paréntesis, y un nombre no lleva guiones: `fn {name}(...)`"),
        FnDuplicatedParam(name, param) => format!("la función `{name}` tiene dos parámetros llamados `{param}`"),
        FnMissingBody(_) => "falta el cuerpo de la función, entre `{` y `}`".into(),
        AssignmentToConstant(_) => "una constante no se puede cambiar; declárala con `let`".into(),
        AssignmentToInvalidLHS(_) => "a esto no se le puede asignar un valor".into(),
        VariableUndefined(name) => format!("no existe la variable `{name}`"),
        LiteralTooLarge(_, most) => format!("este valor supera el límite de {most}"),
        LoopBreak => "`break` y `continue` solo valen dentro de un bucle".into(),
        _ => "Rhai no entiende lo que hay escrito aquí".into(),
    };
    Text::new(error.to_string(), es)
}

fn bad_input(error: &LexError) -> String {
    match error {
        LexError::UnexpectedInput(input) => format!("aquí no puede ir `{input}`. ¿Sobra, o falta algo antes?"),
        LexError::UnterminatedString => "faltan las comillas que cierran este texto".into(),
        LexError::StringTooLong(most) => format!("este texto supera el límite de {most}"),
        LexError::MalformedEscapeSequence(escape) => {
            format!("`{escape}` no vale dentro de un texto; una barra invertida se escribe doble")
        }
        LexError::MalformedNumber(number) => format!("`{number}` no es un número"),
        LexError::MalformedChar(_) => "un texto va entre comillas dobles (\")".into(),
        LexError::MalformedIdentifier(name) => format!("`{name}` no vale como nombre"),
        LexError::ImproperSymbol(sign, _) => match sign.as_str() {
            "===" => "`===` se escribe `==`".into(),
            "!==" => "`!==` se escribe `!=`".into(),
            ":=" => "`:=` se escribe `=`".into(),
            "=" => "`=` asigna. Para comparar, escribe `==`".into(),
            "#" => "un mapa empieza por `#{`, y un comentario por `//`".into(),
            _ => format!("aquí no puede ir `{sign}`"),
        },
        _ => "Rhai no entiende lo que hay escrito aquí".into(),
    }
}

/// Rhai says in English what the token is for.
fn missing_token(token: &str, purpose: &str) -> String {
    let advice = match token {
        "}" => " para cerrar un bloque o un mapa",
        "{" => " para abrir un bloque",
        ";" => " para terminar la instrucción anterior",
        ")" => " para cerrar el paréntesis",
        "]" => " para cerrar el corchete",
        ":" => " entre el nombre del campo y su valor",
        "," if purpose.contains("array") => " entre los elementos, o `]` para cerrar la lista",
        "," if purpose.contains("map") || purpose.contains("switch") => " entre los elementos, o `}` para cerrar",
        "," => " entre los argumentos, o `)` para cerrar el paréntesis",
        _ => "",
    };
    format!("aquí falta `{token}`{advice}")
}

/// What Rhai calls a sort of expression.
fn expected(english: &str) -> &'static str {
    const SORTS: [(&str, &str); 8] = [
        ("boolean", "una condición"),
        ("iterable", "algo que se pueda recorrer"),
        ("literal", "un valor escrito tal cual"),
        ("string", "un texto"),
        ("number", "un número"),
        ("array", "una lista"),
        ("map", "un mapa"),
        ("()", "`()`"),
    ];
    SORTS.iter().find(|(word, _)| english.contains(word)).map_or("un valor", |(_, es)| es)
}

pub fn of_running(error: &EvalAltResult) -> Text {
    use EvalAltResult::*;
    let es = match error {
        ErrorParsing(error, _) => of_syntax(error).es,
        ErrorVariableNotFound(name, _) => format!("no existe la variable `{name}`"),
        ErrorPropertyNotFound(name, _) => format!("este valor no tiene `{name}`"),
        ErrorIndexNotFound(index, _) => format!("no hay nada en `[{index}]`"),
        ErrorFunctionNotFound(call, _) => format!("ninguna función ni operador acepta estos tipos de valor: `{call}`"),
        ErrorUnboundThis(_) => "aquí no hay ningún `this`".into(),
        ErrorMismatchDataType(wanted, found, _) | ErrorMismatchOutputType(wanted, found, _) => {
            format!("aquí va un valor de tipo `{wanted}`, y este es `{found}`")
        }
        ErrorIndexingType(types, _) => format!("`[...]` no funciona con `{types}`"),
        ErrorArrayBounds(length, at, _) => {
            format!("la lista tiene {length} elemento(s) y no existe el `[{at}]`. El primero es `[0]`")
        }
        ErrorStringBounds(length, at, _) => format!("el texto tiene {length} letra(s) y no existe la `[{at}]`"),
        ErrorBitFieldBounds(_, at, _) => format!("esto es un número, no una lista, y no tiene `[{at}]`"),
        ErrorFor(_) => "`for` recorre una lista, unos asientos o un intervalo como `0..3`, y esto no lo es".into(),
        ErrorDataRace(name, _) => format!("`{name}` no se puede usar dentro de la clausura que se le pasa"),
        ErrorNonPureMethodCallOnConstant(name, _) => format!("`{name}` cambiaría una constante"),
        ErrorAssignmentToConstant(name, _) => format!("`{name}` es una constante y no se puede cambiar"),
        ErrorDotExpr(english, _) => no_property(english),
        ErrorArithmetic(english, _) => arithmetic(english),
        _ => "el script ha fallado aquí".into(),
    };
    Text::new(error.to_string(), es)
}

/// Rhai's message has the property and then the type, each in single quotes.
fn no_property(english: &str) -> String {
    match english.split('\'').skip(1).step_by(2).collect::<Vec<_>>()[..] {
        [name, "()", ..] => {
            format!("`()` no tiene `{name}`. `()` es nada, como una propiedad sin valor o el `first` de ningún asiento")
        }
        [name, ty, ..] if english.contains("setter") => {
            format!("a un valor de tipo `{ty}` no se le puede dar este `{name}`")
        }
        [name, ty, ..] => format!("un valor de tipo `{ty}` no tiene `{name}`"),
        _ => "este valor no tiene lo que se pide después del punto".into(),
    }
}

/// Rhai's message has the cause, a colon and the sum.
fn arithmetic(english: &str) -> String {
    match english.split_once(": ") {
        Some((cause, sum)) if cause.contains("by zero") => format!("no se puede dividir entre cero: {sum}"),
        Some((cause, sum)) if cause.contains("overflow") => format!("el resultado es demasiado grande: {sum}"),
        Some((cause, _)) if cause.contains("parsing") => "este texto no es un número".into(),
        _ => "esta operación no se puede hacer con estos números".into(),
    }
}
