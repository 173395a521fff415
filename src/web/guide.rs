//! What a browser is told once: the pack's catalog, and how to invite others.

use super::address::Invite;
use super::hosted::{HostedRoom, Visitor};
use crate::base::{Lang, Result};
use crate::game::Named;
use crate::pack::{Labelled, Role};
use serde::Serialize;

#[derive(Serialize)]
pub struct Guide<'a> {
    pack: Named,
    modes: Vec<Named>,
    sides: Vec<Named>,
    groups: Vec<Named>,
    roles: Vec<RoleGuide>,
    modifiers: Vec<Named>,
    invite: &'a Invite,
    /// Lets the organiser carry on from another device.
    organiser_invite: Option<Invite>,
}

#[derive(Serialize)]
struct RoleGuide {
    #[serde(flatten)]
    role: Named,
    side: &'static str,
    dealt: bool,
    /// Those that not every role has.
    actions: Vec<Named>,
}

fn named<'a, T: Labelled + 'a>(entries: impl Iterator<Item = &'a T>, lang: Lang) -> Vec<Named> {
    entries.map(|entry| Named::of(entry.label(), lang)).collect()
}

impl HostedRoom {
    pub(super) fn guide<'a>(&self, visitor: &Visitor, invite: &'a Invite) -> Result<Guide<'a>> {
        let (content, lang) = (self.room.content()?, visitor.lang);
        let role = |role: &Role| {
            let own = role.actions.iter().map(|&action| &content.actions[action]).filter(|it| it.owner.is_some());
            let side = content.sides[role.side].id().as_str();
            RoleGuide { role: Named::of(&role.label, lang), side, dealt: role.dealt, actions: named(own, lang) }
        };
        Ok(Guide {
            pack: Named::of(&content.label, lang),
            modes: named(content.modes.iter(), lang),
            sides: named(content.sides.iter(), lang),
            groups: named(content.groups.iter(), lang),
            roles: content.declared_roles().map(|(_, it)| role(it)).collect(),
            modifiers: named(content.modifiers.iter(), lang),
            invite,
            organiser_invite: visitor.is_organiser.then(|| Invite::to(self.organiser_link(&invite.url), invite.local)),
        })
    }
}
