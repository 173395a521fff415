//! Fits a role list to a table of another size.

use pack::state::SideIx;
use pack::{Content, Labelled, RoleSlot};
use std::cmp::Reverse;

/// The list for `players` seats, where it was written for `written_for`. Each side whose members meet keeps its share of
/// the table. The other slots stay, as many as there is room for.
pub fn stretch(slots: &[RoleSlot], written_for: usize, players: usize, content: &Content) -> Vec<RoleSlot> {
    let mut stretched = slots.to_vec();
    for (side, _) in content.sides.enumerate().filter(|(_, side)| side.meets) {
        let is_theirs = |slot: &RoleSlot| side_of(slot, content) == Some(side);
        let had = slots.iter().filter(|slot| is_theirs(slot)).count();
        let wanted = ((had * players + written_for / 2) / written_for.max(1)).max(1);
        let mut kept = 0;
        stretched.retain(|slot| {
            kept += usize::from(is_theirs(slot));
            !is_theirs(slot) || kept <= wanted
        });
        let one_more = plainest(slots, side, content).filter(|_| had > 0);
        stretched.extend(one_more.into_iter().cycle().take(wanted.saturating_sub(had)));
    }
    while stretched.len() > players {
        let is_spare = |slot: &RoleSlot| side_of(slot, content).is_none_or(|side| !content.sides[side].meets);
        stretched.remove(stretched.iter().rposition(is_spare).unwrap_or(stretched.len() - 1));
    }
    stretched
}

/// What spare seats get in a mode that has no `fill`: more of the pack's largest side whose members do not meet.
pub fn filler(slots: &[RoleSlot], content: &Content) -> Option<RoleSlot> {
    let roles = |side: SideIx| content.declared_roles().filter(move |(_, role)| role.side == side && role.dealt);
    let (largest, _) = content.sides.enumerate().min_by_key(|(ix, side)| (side.meets, Reverse(roles(*ix).count())))?;
    let simplest = || roles(largest).min_by_key(|(_, role)| role.actions.len());
    plainest(slots, largest, content).or_else(|| Some(RoleSlot::exactly(simplest()?.0, content)))
}

/// The widest group that gives only this side, or else the side's commonest slot in the list.
fn plainest(slots: &[RoleSlot], side: SideIx, content: &Content) -> Option<RoleSlot> {
    let is_theirs = |slot: &RoleSlot| side_of(slot, content) == Some(side);
    let groups = content.groups.iter().filter_map(|group| RoleSlot::parse(&group.id(), content).ok());
    let commonest = || RoleSlot::counted(slots).filter(|(slot, _)| is_theirs(slot)).min_by_key(|it| Reverse(it.1));
    groups.filter(is_theirs).max_by_key(|group| group.roles.len()).or_else(|| Some(commonest()?.0.clone()))
}

/// None if the slot can give several sides.
fn side_of(slot: &RoleSlot, content: &Content) -> Option<SideIx> {
    let side = content.roles[*slot.roles.first()?].side;
    slot.roles.iter().all(|&role| content.roles[role].side == side).then_some(side)
}
