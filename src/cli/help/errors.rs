//! Usage errors in Spanish.

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use pack::{Lang, join};
use std::num::{IntErrorKind, ParseIntError};

/// Nothing for help, for the version, and for errors too rare to have Spanish.
pub fn in_spanish(error: &Error) -> Option<String> {
    let quoted = |kind| match error.get(kind)? {
        ContextValue::String(one) => Some(format!("`{one}`")),
        ContextValue::Strings(all) if !all.is_empty() => Some(join(all.iter().map(|one| format!("`{one}`")))),
        _ => None,
    };
    let (arg, value) = (quoted(ContextKind::InvalidArg), quoted(ContextKind::InvalidValue));
    let mut text = match error.kind() {
        ErrorKind::InvalidSubcommand => format!("no existe la orden {}.", quoted(ContextKind::InvalidSubcommand)?),
        ErrorKind::UnknownArgument if arg.as_ref()?.starts_with("`-") => format!("no existe la opción {}.", arg?),
        ErrorKind::UnknownArgument => format!("sobra el argumento {}.", arg?),
        ErrorKind::MissingRequiredArgument => format!("falta indicar {}.", arg?),
        ErrorKind::InvalidValue if value.as_ref()? == "``" => format!("falta el valor de {}.", arg?),
        ErrorKind::InvalidValue => format!("{} no vale para {}.", value?, arg?),
        ErrorKind::ValueValidation => format!("{} no vale para {}: {}.", value?, arg?, cause(error)?),
        ErrorKind::TooManyValues => format!("sobra el valor {} en {}.", value?, arg?),
        ErrorKind::ArgumentConflict => match quoted(ContextKind::PriorArg) {
            prior if prior == arg => format!("{} solo se puede indicar una vez.", arg?),
            prior => format!("{} no se puede usar con {}.", arg?, prior.as_deref().unwrap_or("las demás opciones")),
        },
        ErrorKind::InvalidUtf8 => "algún argumento no es texto UTF-8.".to_owned(),
        _ => return None,
    };
    if let Some(values) = quoted(ContextKind::ValidValue) {
        text += &format!(" Valores posibles: {values}.");
    }
    let suggested = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let likeliest = suggested.into_iter().find_map(|kind| match error.get(kind)? {
        ContextValue::String(one) => Some(one),
        ContextValue::Strings(all) => all.last(),
        _ => None,
    });
    if let Some(meant) = likeliest {
        text += &format!(" ¿Quisiste decir `{meant}`?");
    }
    if let Some(usage) = error.get(ContextKind::Usage) {
        text += &format!("\n\nUso: {}", usage.to_string().trim_start_matches("Usage: "));
    }
    Some(text + "\n\nPara saber más, añade `--help`.")
}

/// Why a value could not be read.
fn cause(error: &Error) -> Option<String> {
    let cause = std::error::Error::source(error)?;
    if let Some(ours) = cause.downcast_ref::<pack::Error>() {
        return Some(ours.message(Lang::Es).trim_end_matches('.').to_owned());
    }
    let english = cause.to_string();
    Some(match (cause.downcast_ref::<ParseIntError>().map(ParseIntError::kind), english.split_once(" is not in ")) {
        (Some(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow), _) => "es demasiado grande".to_owned(),
        (Some(_), _) => "debe ser un número entero, escrito solo con cifras".to_owned(),
        (None, Some((_, range))) => match range.split_once("..")? {
            (least, most) if most.starts_with('=') => format!("debe estar entre {least} y {}", &most[1..]),
            (least, _) => format!("debe ser al menos {least}"),
        },
        (None, None) => english,
    })
}
