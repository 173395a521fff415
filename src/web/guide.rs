//! What a browser is told once: the pack's catalog, and how to invite others.

use super::address::Invite;
use super::hosted::{HostedRoom, Visitor};
use crate::base::Result;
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

impl HostedRoom {
    pub(super) fn guide<'a>(&self, visitor: &Visitor, invite: &'a Invite) -> Result<Guide<'a>> {
        let (content, lang) = (self.room.content()?, visitor.lang);
        let role = |role: &Role| {
            let actions = role.actions.iter().map(|&action| &content.actions[action]);
            RoleGuide {
                role: Named::of(&role.label, lang),
                side: content.sides[role.side].id().as_str(),
                dealt: role.dealt,
                actions: actions
                    .filter(|action| action.owner.is_some())
                    .map(|action| Named::of(&action.label, lang))
                    .collect(),
            }
        };
        Ok(Guide {
            pack: Named::of(&content.label, lang),
            modes: content.modes.iter().map(|mode| Named::of(&mode.label, lang)).collect(),
            sides: content.sides.iter().map(|side| Named::of(&side.label, lang)).collect(),
            groups: content.groups.iter().map(|group| Named::of(&group.label, lang)).collect(),
            roles: content.roles.iter().map(role).collect(),
            invite,
            organiser_invite: visitor.is_organiser.then(|| Invite::to(self.organiser_link(&invite.url), invite.local)),
        })
    }
}
