//! Why a function is off the fast path, and telling its author.

use crate::script::Rules;
use pack::state::Origin;
use pack::{Text, msg};
use rhai::Position;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub enum DetourCause {
    /// A keyword or a standard function.
    Uses(String),
    Closure,
    DecimalOrCharacter,
    Constant,
    NestedChange,
    UnusualValue,
    Heavy,
    Other,
}

/// Why and where the fast path gave up. The place is filled in while unwinding, and the innermost known one wins.
#[derive(Clone, Debug)]
pub struct Exit {
    pub reason: DetourCause,
    pub position: Position,
    /// A position among the pack's functions.
    pub function: Option<usize>,
}

impl Exit {
    pub fn new(reason: DetourCause) -> Exit {
        Exit { reason, position: Position::NONE, function: None }
    }

    pub fn locate(&mut self, position: Position, function: Option<usize>) {
        self.position = self.position.or_else(position);
        self.function = self.function.or(function);
    }
}

/// The lines that have kept functions off the fast path. It can cross threads.
#[derive(Debug, Default)]
pub struct Detours(BTreeMap<(String, usize), (String, DetourCause)>);

/// One such line, and a sentence about it.
pub struct Detour<'a> {
    pub file: &'a str,
    pub line: usize,
    pub text: Text,
}

impl Detours {
    pub(super) fn add(&mut self, rules: &Rules, exit: &Exit) {
        let Some(function) = exit.function.map(|function| &rules.scripts.functions[function]) else { return };
        let Some(Origin { file, line }) = rules.scripts.lines.origin(exit.position.or_else(function.position())) else {
            return;
        };
        self.0.entry((file.path.clone(), line)).or_insert((function.def.name.to_string(), exit.reason.clone()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn merge(&mut self, mut other: Detours) {
        self.0.append(&mut other.0);
    }

    /// By file and line.
    pub fn iter(&self) -> impl Iterator<Item = Detour<'_>> {
        self.0.iter().map(|((file, line), (function, reason))| {
            let Text { en, es, .. } = reason.text();
            let text = msg!(
                "{file}:{line}: this line {en}, so `{function}` runs outside the fast path of `sim`: with the same \
                 results, but more slowly.",
                "{file}:{line}: esta línea {es}, así que `{function}` queda fuera de la vía rápida de `sim`: da lo \
                 mismo, pero más despacio."
            );
            Detour { file, line: *line, text }
        })
    }
}

impl DetourCause {
    fn text(&self) -> Text {
        match self {
            DetourCause::Uses(word) => msg!("uses `{word}`", "usa `{word}`"),
            DetourCause::Closure => msg!("uses a closure", "usa una clausura (closure)"),
            DetourCause::DecimalOrCharacter => {
                msg!("uses a decimal number or a single character", "usa un número decimal o un carácter suelto")
            }
            DetourCause::Constant => msg!("calls a function on a `const`", "llama a una función sobre una `const`"),
            DetourCause::NestedChange => {
                msg!("changes a list or a map inside another value", "cambia una lista o un mapa dentro de otro valor")
            }
            DetourCause::UnusualValue => {
                msg!("gets an unusual or very large value", "recibe un valor inusual o muy grande")
            }
            DetourCause::Heavy => msg!("does a great deal of work in one move", "hace muchísimo trabajo en una jugada"),
            DetourCause::Other => msg!("does something that only Rhai can", "hace algo que solo Rhai sabe hacer"),
        }
    }
}
