//! What a browser is told once: the pack's catalog, and how to invite others.

use super::hosted::{HostedRoom, Visitor};
use super::invite::Invite;
use engine::game::Named;
use pack::{Content, Group, Labelled, Lang, Modifier, Result, Role, Side};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Guide<'a> {
    pack: Named,
    /// Those that a player can pick.
    languages: Vec<Lang>,
    /// Whether this browser's is written from right to left.
    rtl: bool,
    modes: Vec<Named>,
    #[serde(flatten)]
    looks: Looks,
    groups: Vec<GroupGuide>,
    roles: Vec<RoleGuide>,
    modifiers: Vec<ModifierGuide>,
    /// The ids of the phases in which players choose in secret.
    secret_phases: Vec<&'static str>,
    invite: &'a Invite,
    /// Lets the organiser carry on from another device.
    organiser_invite: Option<Invite>,
}

/// The sides with their colours, and each role's icon by its id.
#[derive(Serialize)]
pub struct Looks {
    pub sides: Vec<SideGuide>,
    pub icons: BTreeMap<&'static str, String>,
}

#[derive(Serialize)]
pub struct SideGuide {
    #[serde(flatten)]
    side: Named,
    colour: String,
}

#[derive(Serialize)]
struct ModifierGuide {
    #[serde(flatten)]
    modifier: Named,
    /// Those that it cannot share a role with.
    clashes: Vec<&'static str>,
}

impl Looks {
    pub fn of(content: &Content, lang: Lang) -> Looks {
        let side = |(ix, it): (_, &Side)| SideGuide {
            side: Named::of(&it.label, lang),
            colour: content.colour_of(ix).to_string(),
        };
        let icon = |(ix, role): (_, &Role)| (role.id().as_str(), content.icon_of(ix).to_string());
        Looks {
            sides: content.sides.enumerate().map(side).collect(),
            icons: content.declared_roles().map(icon).collect(),
        }
    }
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
        let modifier = |(at, modifier): (usize, &Modifier)| {
            let fit = |other| content.declared_roles().any(|(role, _)| content.misfit(role, &[at, other]).is_none());
            let clashing = content.modifiers.enumerate().filter(|(other, _)| *other != at && !fit(*other));
            let clashes = clashing.map(|(_, other)| other.id().as_str()).collect();
            ModifierGuide { modifier: Named::of(&modifier.label, lang), clashes }
        };
        Ok(Guide {
            secret_phases: content.phases.iter().filter(|it| it.secret).map(|it| it.id().as_str()).collect(),
            pack: Named::of(&content.label, lang),
            languages: [&Lang::OWN[..], &content.other_languages].concat(),
            rtl: content.other_languages.contains(&lang) && tools::is_right_to_left(lang),
            modes: named(content.modes.iter(), lang),
            looks: Looks::of(content, lang),
            groups: content.groups.iter().map(group).collect(),
            roles: content.declared_roles().map(|(_, it)| role(it)).collect(),
            modifiers: content.modifiers.enumerate().map(modifier).collect(),
            invite,
            organiser_invite: visitor.is_organiser.then(|| Invite::to(self.organiser_link(&invite.url), invite.local)),
        })
    }
}
