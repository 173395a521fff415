//! What whoever writes a role list should know of how the players are told it.

use pack::{Content, RoleSlot, Text, msg};

/// If a list has a hidden modifier, tells whoever wrote it what the players see.
pub(super) fn hidden_modifier_warning(list: &[RoleSlot], content: &Content) -> Option<Text> {
    list.iter().flat_map(|slot| slot.roles.iter()).find(|&&role| content.roles[role].face != role)?;
    Some(msg!(
        "The list has a hidden modifier, and everyone can read the list. The players see: {told}.",
        "La lista tiene un modificador oculto, y cualquiera puede leerla. Quienes juegan ven: {told}.",
        told = Text::each(|lang| RoleSlot::describe(&RoleSlot::as_told(list, list, content), content, lang))
    ))
}
