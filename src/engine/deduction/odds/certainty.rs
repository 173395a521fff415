//! Which roles a seat could possibly have, going only by known roles and the role list. Claims and reports are ignored.

use super::prior::Prior;
use super::weights::Mask;
use pack::state::{RoleIx, SeatId, SideIx};

/// What is beyond doubt about a seat.
#[derive(Clone, Debug, PartialEq)]
pub enum Knowledge {
    Nothing,
    /// The seat is not knowingly of this side: the eye belongs to it, and has met all who are.
    NotOf(SideIx),
    /// The seat has one of these roles.
    Among(Mask),
    Role(RoleIx),
}

impl Knowledge {
    pub fn is_role(&self) -> bool {
        matches!(self, Knowledge::Role(_))
    }
}

pub struct Certainty {
    knowledge: Vec<Knowledge>,
    /// For each seat and slot, whether some valid assignment of all seats to slots puts the seat there. None if the
    /// list proves nothing.
    slots: Option<Vec<Vec<bool>>>,
}

impl Certainty {
    pub fn new(prior: &Prior, knowledge: &[Knowledge]) -> Certainty {
        let mut certainty = Certainty { knowledge: knowledge.to_vec(), slots: None };
        let suits = |known: &Knowledge| -> Vec<bool> {
            let suits = |slot: &[f32]| match *known {
                Knowledge::Role(role) => slot[usize::from(role)] > 0.0,
                _ => (0..slot.len()).any(|role| slot[role] > 0.0 && certainty.allows(prior, known, role.into())),
            };
            prior.slots.iter().map(suits).collect()
        };
        let suits: Vec<_> = knowledge.iter().take(prior.seats()).map(suits).collect();
        let by_list = prior.lists.iter().filter_map(|list| possible_slots(&suits, &list.copies));
        let in_any = by_list.reduce(|mut all, more| {
            all.iter_mut().flatten().zip(more.iter().flatten()).for_each(|(possible, also)| *possible |= also);
            all
        });
        certainty.slots = in_any.filter(|_| !prior.roles.has_surprises);
        certainty
    }

    fn allows(&self, prior: &Prior, known: &Knowledge, role: RoleIx) -> bool {
        let is_taken = || {
            !prior.roles.has_surprises
                && prior.unique.contains(&role)
                && self.knowledge.contains(&Knowledge::Role(role))
        };
        match known {
            Knowledge::Role(own) => *own == role,
            Knowledge::Among(roles) => roles[usize::from(role)] == 1.0,
            Knowledge::NotOf(side) => !prior.roles.content.is_knowingly_on(role, *side) && !is_taken(),
            Knowledge::Nothing => !is_taken(),
        }
    }

    /// Whether the seat could have some role that is `wanted`.
    pub fn may_have(&self, prior: &Prior, seat: SeatId, wanted: impl Fn(RoleIx) -> bool) -> bool {
        let slots = self.slots.as_ref().and_then(|slots| slots.get(seat.index()));
        let is_listed = |role: RoleIx| {
            let gives = |(slot, is_possible): (&[f32], &bool)| *is_possible && slot[usize::from(role)] > 0.0;
            slots.is_none_or(|possible| prior.slots.iter().zip(possible).any(gives))
        };
        let mut roles = prior
            .roles
            .content
            .roles
            .enumerate()
            .map(|(role, _)| role)
            .filter(|&it| prior.roles.all[usize::from(it)] == 1.0);
        roles.any(|role| wanted(role) && self.allows(prior, &self.knowledge[seat.index()], role) && is_listed(role))
    }
}

/// For each seat, the slots that it could hold. This first finds one full matching of seats to slots. A seat can then
/// take another slot if a chain of holders can each move on, the last of them into the seat's own slot.
fn possible_slots(suits: &[Vec<bool>], copies: &[usize]) -> Option<Vec<Vec<bool>>> {
    let mut holders = vec![Vec::new(); copies.len()];
    for seat in 0..suits.len() {
        seat_somewhere(seat, suits, copies, &mut holders, &mut vec![false; copies.len()]).then_some(())?;
    }
    let mut possible = suits.to_vec();
    for (own, seats) in holders.iter().enumerate() {
        let mut frees = vec![false; copies.len()];
        frees[own] = true;
        let mut waiting = vec![own];
        while let Some(free) = waiting.pop() {
            for slot in 0..copies.len() {
                if !frees[slot] && holders[slot].iter().any(|&holder| suits[holder][free]) {
                    frees[slot] = true;
                    waiting.push(slot);
                }
            }
        }
        for &seat in seats {
            possible[seat].iter_mut().zip(&frees).for_each(|(possible, frees)| *possible &= frees);
        }
    }
    Some(possible)
}

fn seat_somewhere(
    seat: usize,
    suits: &[Vec<bool>],
    copies: &[usize],
    holders: &mut [Vec<usize>],
    tried: &mut [bool],
) -> bool {
    let suited = || (0..copies.len()).filter(|&slot| suits[seat][slot]);
    if let Some(free) = suited().find(|&slot| holders[slot].len() < copies[slot]) {
        holders[free].push(seat);
        return true;
    }
    for slot in suited() {
        if std::mem::replace(&mut tried[slot], true) {
            continue;
        }
        for at in 0..copies[slot] {
            if seat_somewhere(holders[slot][at], suits, copies, holders, tried) {
                holders[slot][at] = seat;
                return true;
            }
        }
    }
    false
}
