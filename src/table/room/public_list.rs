//! A role list as the players are told it.
//!
//! The list is public, hidden modifiers included: Dethy's four Cops know that one is insane. But a list whose only Cop
//! is insane would tell that player so, and it is shown with a plain Cop.

use pack::state::RoleIx;
use pack::{Content, RoleSlot, Text, msg};

/// The list without any hidden modifier that its holder could read off it. `possible` has every slot that the table may
/// be dealt, from this list or another.
pub fn public_list(list: &[RoleSlot], possible: &[RoleSlot], content: &Content) -> Vec<RoleSlot> {
    let (face, seems) = (|role: &RoleIx| content.roles[*role].face, |role: &RoleIx| content.roles[*role].seems);
    let is_given_away = |role: &RoleIx| {
        let mut others = possible.iter().flat_map(|slot| slot.roles.iter()).filter(|other| *other != role);
        face(role) != *role && others.all(|other| seems(other) != seems(role))
    };
    let plain_word = |word: &str| {
        let (id, mut modifiers) = content.split_modifiers(word).unwrap_or((word, Vec::new()));
        modifiers.retain(|&at| !content.modifiers[at].is_hidden);
        content.modified_id(id, &modifiers)
    };
    let told = |slot: &RoleSlot| {
        if !slot.roles.iter().any(is_given_away) {
            return slot.clone();
        }
        let text = slot.text.split('|').map(plain_word).collect::<Vec<_>>().join("|");
        RoleSlot { text, roles: slot.roles.iter().map(face).collect() }
    };
    list.iter().map(told).collect()
}

/// If a list has a hidden modifier, tells whoever wrote it what the players see.
pub(super) fn hidden_modifier_warning(list: &[RoleSlot], content: &Content) -> Option<Text> {
    list.iter().flat_map(|slot| slot.roles.iter()).find(|&&role| content.roles[role].face != role)?;
    Some(msg!(
        "The list has a hidden modifier, and everyone can read the list. The players see: {told}.",
        "La lista tiene un modificador oculto, y cualquiera puede leerla. Quienes juegan ven: {told}.",
        told = Text::each(|lang| RoleSlot::describe(&public_list(list, list, content), content, lang))
    ))
}
