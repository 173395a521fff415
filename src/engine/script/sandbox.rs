//! A Rhai engine with its limits set, and without the standard functions that could get round them.

use super::{lexemes::Lexeme, raising::raise, rhai_errors, size::Size};
use pack::state::Str;
use pack::{Text, limits, msg, problem};
use rhai::{
    AST, Array, Dynamic, Engine, EvalAltResult, FuncRegistration, OptimizationLevel, ParseError, ParseErrorType,
    Position, Scope,
};
use std::cell::RefCell;

/// Rhai's own limit on nesting counts several levels for each bracket, and one for each operator in a row.
/// This leaves room for [`limits::NESTING`] brackets of any kind.
const PARSER_LEVELS: usize = 8 * limits::NESTING;

type Checked<T = ()> = Result<T, Box<EvalAltResult>>;

thread_local! {
    /// What the parser has read so far of the text that it is parsing.
    static LEXEMES: RefCell<Vec<(Lexeme, Position)>> = const { RefCell::new(Vec::new()) };
}

pub fn engine() -> Engine {
    let mut engine = Engine::new();
    // `optimise` is a step of its own.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_strict_variables(true);
    engine.set_max_call_levels(limits::CALL_DEPTH);
    engine.set_max_expr_depths(PARSER_LEVELS, PARSER_LEVELS);
    engine.set_max_string_size(limits::STRING_BYTES);
    engine.set_max_array_size(limits::COLLECTION_ITEMS);
    engine.set_max_map_size(limits::COLLECTION_ITEMS);
    engine.disable_symbol("eval").disable_symbol("curry");
    #[expect(deprecated, reason = "Rhai marks what may change between its versions, and ours is pinned")]
    engine.on_parse_token(|token, position, _| {
        LEXEMES.with_borrow_mut(|read| read.push((Lexeme::of(&token), position)));
        token
    });

    let no_sleep = || -> Checked {
        Err(raise(problem!("scripts cannot sleep", "un script no puede esperar con `sleep`"), Position::NONE))
    };
    engine.register_fn("sleep", move |_: i64| no_sleep()).register_fn("sleep", move |_: f64| no_sleep());
    engine.register_fn("parse_json", parse_json);
    let changer = |name| FuncRegistration::new(name).with_purity(false);
    changer("pad").register_into_engine(&mut engine, pad_text);
    changer("pad").register_into_engine(&mut engine, pad_array);
    changer("replace").register_into_engine(&mut engine, replace);
    changer("replace")
        .register_into_engine(&mut engine, |text: &mut Str, old: char, new: &str| replace(text, &old.to_string(), new));
    engine
}

/// Why a script does not compile.
pub enum SyntaxError {
    Rhai(ParseError),
    /// With the limit that it passes.
    TooDeep(Text, Position),
}

impl SyntaxError {
    pub fn position(&self) -> Position {
        match self {
            SyntaxError::Rhai(error) => error.position(),
            SyntaxError::TooDeep(_, position) => *position,
        }
    }

    pub fn text(&self) -> Text {
        match self {
            SyntaxError::Rhai(error) => rhai_errors::of_syntax(error.err_type()),
            SyntaxError::TooDeep(limit, _) => msg!(
                "this nests over the limit of {limit}. Move a part of it to a variable or a function",
                "esto anida más del límite de {limit}. Pasa una parte a una variable o a una función",
                limit = limit
            ),
        }
    }
}

/// A script's lexemes, and its tree as it was written. That has dead code too, whose names count as declared.
pub fn parse(engine: &Engine, variables: &Scope, text: &str) -> (Vec<(Lexeme, Position)>, Result<AST, SyntaxError>) {
    let parsed = engine.compile_with_scope(variables, text).map_err(|error| match error.err_type() {
        ParseErrorType::ExprTooDeep => {
            SyntaxError::TooDeep(msg!("{PARSER_LEVELS} levels", "{PARSER_LEVELS} niveles"), error.position())
        }
        _ => SyntaxError::Rhai(error),
    });
    let (lexemes, mut open) = (LEXEMES.take(), 0_usize);
    let too_deep = lexemes.iter().find(|(lexeme, _)| {
        open = (open + usize::from(*lexeme == Lexeme::Open)).saturating_sub(usize::from(*lexeme == Lexeme::Close));
        open > limits::NESTING
    });
    let brackets = || msg!("{} brackets", "{} paréntesis, corchetes o llaves", limits::NESTING);
    let parsed = too_deep.map_or(parsed, |(_, position)| Err(SyntaxError::TooDeep(brackets(), *position)));
    (lexemes, parsed)
}

/// The tree that runs, with constants worked out and dead code dropped.
pub fn optimise(engine: &Engine, variables: &Scope, written: &AST) -> AST {
    // `Full` would fold a roll of the dice into a constant.
    engine.optimize_ast(variables, written.clone(), OptimizationLevel::Simple)
}

/// Fails if a value of this size, which has yet to be made, would be too large.
fn require_room(items: usize, bytes: usize) -> Checked {
    let what = match (items > limits::COLLECTION_ITEMS, bytes > limits::STRING_BYTES) {
        (false, false) => return Ok(()),
        (true, _) => "Size of array/BLOB",
        (_, true) => "Length of string",
    };
    Err(EvalAltResult::ErrorDataTooLarge(what.into(), Position::NONE).into())
}

/// Replaces Rhai's `replace`, which builds the whole result before it checks its size.
fn replace(text: &mut Str, old: &str, new: &str) -> Checked {
    if !text.is_empty() {
        let found = text.matches(old).count();
        require_room(0, (text.len() - found * old.len()).saturating_add(found.saturating_mul(new.len())))?;
        *text = text.replace(old, new).into();
    }
    Ok(())
}

/// Replaces Rhai's `pad` for strings, which never returns if the padding is empty.
fn pad_text(text: &mut Str, length: i64, padding: &str) -> Checked {
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
    require_room(0, missing)?;
    if missing > 0 && padding.is_empty() {
        return Err(raise(
            problem!(
                "`pad` cannot fill a text with nothing: its padding is empty",
                "`pad` no puede rellenar un texto con nada: el relleno está vacío"
            ),
            Position::NONE,
        ));
    }
    text.make_mut().extend(padding.chars().cycle().take(missing));
    Ok(())
}

/// Replaces Rhai's `pad` for arrays, whose size check can overflow and leaves out the keys of maps.
fn pad_array(items: &mut Array, length: i64, item: Dynamic) -> Checked {
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(items.len());
    let each = Size::of(&item);
    require_room(missing.saturating_mul(each.map_items.max(each.array_items + 1)), missing.saturating_mul(each.bytes))?;
    items.resize(items.len() + missing, item);
    Ok(())
}

/// Replaces Rhai's `parse_json`, which runs the text as a script.
fn parse_json(text: &str) -> Checked<Dynamic> {
    fn convert(value: serde_json::Value) -> Dynamic {
        use serde_json::Value;
        match value {
            Value::Null => Dynamic::UNIT,
            Value::Bool(value) => value.into(),
            Value::Number(number) => number.as_i64().map_or(number.as_f64().unwrap_or(f64::NAN).into(), Into::into),
            Value::String(text) => text.into(),
            Value::Array(items) => Dynamic::from_array(items.into_iter().map(convert).collect()),
            Value::Object(map) => {
                Dynamic::from_map(map.into_iter().map(|(key, item)| (key.into(), convert(item))).collect())
            }
        }
    }
    serde_json::from_str(text).map(convert).map_err(|cause| {
        let es = format!("esto no es JSON: falla en la línea {}, columna {}", cause.line(), cause.column());
        raise(Box::new(Text::new(format!("this is not JSON: {cause}"), es)), Position::NONE)
    })
}
