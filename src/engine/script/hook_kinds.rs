//! The sorts of function that the host finds by name: a prefix, and then one of the pack's ids.

use pack::spelling::script_name;
use pack::{Text, msg};

/// Each one's prefix is its own name, and `_`.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum HookKind {
    Order,
    Before,
    At,
    Step,
    Chose,
    Commit,
    On,
    Sensible,
    Metric,
    Audit,
}

use HookKind::*;

impl HookKind {
    /// What a function's name makes it, and the rest of that name.
    pub fn of(name: &str) -> Option<(HookKind, &str)> {
        name.split_once('_').and_then(|(prefix, rest)| Some((prefix.parse().ok()?, rest)))
    }

    pub fn has(self, name: &str) -> bool {
        HookKind::of(name).is_some_and(|(kind, _)| kind == self)
    }

    /// The name of the function for an id.
    pub fn name(self, id: &str) -> String {
        script_name(&[self.into(), "_"].concat(), id)
    }

    /// Whether defining one is how a pack adds to a game. Such a function may call `base` though it replaces nothing.
    pub fn adds(self) -> bool {
        matches!(self, On | Before | Step | At | Chose)
    }

    /// How such a function is written, to follow "such a function".
    pub fn form(self) -> Text {
        match self {
            Before | Step | Audit | Order => msg!(
                "takes no arguments and stands in a shared script",
                "no lleva argumentos y va en un script compartido"
            ),
            At => msg!("takes `me` and stands in a role's script", "lleva `me` y va en el script de un rol"),
            Chose => msg!("takes `me` and the action's arguments", "lleva `me` y los argumentos de la acción"),
            Commit => msg!("takes `target, effect`", "lleva `target, effect`"),
            On => msg!("takes the seat first", "lleva el asiento en primer lugar"),
            Sensible => msg!("takes `me, options`", "lleva `me, options`"),
            Metric => msg!("takes no arguments", "no lleva argumentos"),
        }
    }
}
