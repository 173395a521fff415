//! Why a function is off the fast path, and telling its author.

use crate::base::{Place, Text, msg};
use crate::script::Rules;
use rhai::Position;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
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

/// Where the fast path stopped. The place is filled in on the way out, from the innermost that is known.
#[derive(Clone, Debug)]
pub struct Exit {
    pub reason: Reason,
    pub position: Position,
    /// A position among the pack's functions.
    pub function: Option<usize>,
}

impl Exit {
    pub fn new(reason: Reason) -> Exit {
        Exit { reason, position: Position::NONE, function: None }
    }

    pub fn locate(&mut self, position: Position, function: Option<usize>) {
        self.position = self.position.or_else(position);
        self.function = self.function.or(function);
    }
}

/// A line that keeps its function off the fast path.
#[derive(Clone, Debug)]
pub struct Detour {
    pub place: Place,
    function: String,
    reason: Reason,
}

impl Detour {
    pub(super) fn new(rules: &Rules, exit: &Exit) -> Option<Detour> {
        let function = &rules.scripts.functions[exit.function?];
        let place = rules.scripts.lines.place(exit.position.or_else(function.position()))?;
        Some(Detour { place, function: function.def.name.to_string(), reason: exit.reason.clone() })
    }

    /// A sentence, without the place.
    pub fn text(&self) -> Text {
        let Text { en, es } = match &self.reason {
            Reason::Uses(word) => msg!("uses `{word}`", "usa `{word}`"),
            Reason::Closure => msg!("uses a closure", "usa una clausura (closure)"),
            Reason::DecimalOrCharacter => {
                msg!("uses a decimal number or a single character", "usa un número decimal o un carácter suelto")
            }
            Reason::Constant => msg!("calls a function on a `const`", "llama a una función sobre una `const`"),
            Reason::NestedChange => {
                msg!("changes a list or a map inside another value", "cambia una lista o un mapa dentro de otro valor")
            }
            Reason::UnusualValue => msg!("gets an unusual or very large value", "recibe un valor inusual o muy grande"),
            Reason::Heavy => msg!("does a great deal of work in one move", "hace muchísimo trabajo en una jugada"),
            Reason::Other => msg!("does something that only Rhai can", "hace algo que solo Rhai sabe hacer"),
        };
        let function = &self.function;
        msg!(
            "this line {en}, so `{function}` runs outside the fast path: with the same results, but more slowly.",
            "esta línea {es}, así que `{function}` queda fuera de la vía rápida: da lo mismo, pero más despacio."
        )
    }
}
