//! What a browser is told once: the pack's catalog, and how to invite others.

use super::address::Invite;
use super::hosted::{HostedRoom, Visitor};
use engine::game::Named;
use pack::{Group, Labelled, Lang, Result, Role};
use serde::Serialize;

#[derive(Serialize)]
pub struct Guide<'a> {
    pack: Named,
    /// Those that a player can pick.
    languages: Vec<Lang>,
    /// Whether this browser's is written from right to left.
    rtl: bool,
    modes: Vec<Named>,
    sides: Vec<Named>,
    groups: Vec<GroupGuide>,
    roles: Vec<RoleGuide>,
    modifiers: Vec<Named>,
    /// The ids of the phases in which players choose in secret.
    secret_phases: Vec<&'static str>,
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
    /// Those that it can take.
    modifiers: Vec<&'static str>,
}

#[derive(Serialize)]
struct GroupGuide {
    #[serde(flatten)]
    group: Named,
    roles: Vec<&'static str>,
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
            let fitting = content.modifiers.enumerate().filter(|(at, _)| content.misfit(role.plain, &[*at]).is_none());
            let modifiers = fitting.map(|(_, modifier)| modifier.id().as_str()).collect();
            RoleGuide {
                role: Named::of(&role.label, lang),
                side,
                dealt: role.dealt,
                actions: named(own, lang),
                modifiers,
            }
        };
        let group = |group: &Group| {
            let roles = content.declared_roles().filter(|(ix, role)| group.roles.contains(*ix) && role.dealt);
            GroupGuide { group: Named::of(&group.label, lang), roles: roles.map(|(_, it)| it.id().as_str()).collect() }
        };
        Ok(Guide {
            secret_phases: content.phases.iter().filter(|it| it.secret).map(|it| it.id().as_str()).collect(),
            pack: Named::of(&content.label, lang),
            languages: [&Lang::OWN[..], &content.other_languages].concat(),
            rtl: content.other_languages.contains(&lang) && tools::is_right_to_left(lang),
            modes: named(content.modes.iter(), lang),
            sides: named(content.sides.iter(), lang),
            groups: content.groups.iter().map(group).collect(),
            roles: content.declared_roles().map(|(_, it)| role(it)).collect(),
            modifiers: named(content.modifiers.iter(), lang),
            invite,
            organiser_invite: visitor.is_organiser.then(|| Invite::to(self.organiser_link(&invite.url), invite.local)),
        })
    }
}
